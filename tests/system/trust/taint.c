/* taint PLANT SET...: makes every call with its secrets marked as undefined, so that Valgrind
 * reports each branch and address that depends on one.
 *
 * The RTL's simulation does branch on data, so the coprocessor here is a stand-in, which answers
 * every job with secret values. That covers the CPU's side of the path. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <valgrind/memcheck.h>

#include "api/state.h"
#include "base/secret.h"
#include "system/trust/operations.h"

enum { WORD_BYTES = 8, SLOTS = 15, MODULUS_BITS = 15, TRITS_A_WORD = 32, COEFFICIENTS_A_WORD = 4 };

static zyntru_context context;
static holdings held;
static unsigned declassified;

static _Alignas(ZYNTRU_PORT_DMA_ALIGNMENT) uint64_t memory[ZYNTRU_PORT_DMA_BYTES / WORD_BYTES];
static uint32_t registers[32] = {
    [ZYNTRU_REGISTER_ID / 4] = ZYNTRU_ID_VALUE,
    [ZYNTRU_REGISTER_VERSION / 4] = ZYNTRU_VERSION_MAJOR << ZYNTRU_VERSION_MAJOR_SHIFT,
    [ZYNTRU_REGISTER_LIMITS / 4] = ZYNTRU_RING_MAX_N | SLOTS << ZYNTRU_LIMITS_SLOTS_SHIFT |
                                   MODULUS_BITS << ZYNTRU_LIMITS_MODULUS_BITS_SHIFT,
    [ZYNTRU_REGISTER_ABILITIES / 4] =
        ZYNTRU_ABILITIES_RINGS_MAX | ZYNTRU_ABILITIES_TERNARY | ZYNTRU_ABILITIES_LARGE,
    [ZYNTRU_REGISTER_INTEGERS / 4] = ZYNTRU_RSA_MAX_BITS,
    [ZYNTRU_REGISTER_UNITS / 4] = UINT32_MAX,
};

uint32_t zyntru_note_declassified(uint32_t mask) {
    declassified++;
    VALGRIND_MAKE_MEM_DEFINED(&mask, sizeof mask);
    return mask;
}

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "taint: %s failed\n", what);
        exit(2);
    }
}

void zyntru_note_declassified_bytes(const void *bytes, size_t count) {
    require(holds_mlkem(&held) && count == MLKEM_SEED_BYTES, "declassifying only a matrix's seed");
    VALGRIND_MAKE_MEM_DEFINED(bytes, count);
}

static size_t words_for(uint64_t command, size_t a_word) {
    return (size_t)(ZYNTRU_FIELD(command, COMMAND_N) + a_word - 1) / a_word;
}

static bool writes_bytes(uint64_t opcode) {
    return opcode == ZYNTRU_OPCODE_COPY || opcode == ZYNTRU_OPCODE_SELECT ||
           opcode == ZYNTRU_OPCODE_TAKE_FLAG || opcode == ZYNTRU_OPCODE_SQUEEZE ||
           opcode == ZYNTRU_OPCODE_TAKE_DIGEST || opcode == ZYNTRU_OPCODE_COMPRESS ||
           opcode == ZYNTRU_OPCODE_COMPRESS_SUM || opcode == ZYNTRU_OPCODE_EXPAND_SEED ||
           opcode == ZYNTRU_OPCODE_SIEVE || opcode == ZYNTRU_OPCODE_REPAIR_PADDING ||
           (opcode >= ZYNTRU_OPCODE_PACK && opcode <= ZYNTRU_OPCODE_ENCODE_ROUNDED);
}

/* For a command on bytes, whose RANGES come next. Every output reads as zeros. */
static void move_bytes(uint64_t opcode, const uint64_t **next, uint64_t **reply) {
    (void)VALGRIND_CHECK_MEM_IS_DEFINED(*next, sizeof **next);
    const uint64_t ranges = *(*next)++;
    const size_t words = (size_t)(ZYNTRU_FIELD(ranges, RANGES_COUNT) + WORD_BYTES - 1) / WORD_BYTES;
    if (ZYNTRU_FIELD(ranges, RANGES_FROM) == ZYNTRU_RANGES_FROM_MAX) {
        *next += words;
    }
    if (writes_bytes(opcode) && ZYNTRU_FIELD(ranges, RANGES_TO) == ZYNTRU_RANGES_TO_MAX) {
        memset(*reply, 0, words * WORD_BYTES);
        VALGRIND_MAKE_MEM_UNDEFINED(*reply, words * WORD_BYTES);
        *reply += words;
    }
}

/* Every polynomial reads as 1. A command word steers the fabric's time, so all of it must be
 * public, and so must the last slot, which holds the library's mark. */
static void run_job(void) {
    uint64_t *reply = memory + registers[ZYNTRU_REGISTER_REPLY_ADDRESS / 4] / WORD_BYTES;
    uint64_t commands = 0;
    for (const uint64_t *next = memory; *next != ZYNTRU_OPCODE_END; commands++) {
        (void)VALGRIND_CHECK_MEM_IS_DEFINED(next, sizeof *next);
        const uint64_t command = *next++, opcode = ZYNTRU_FIELD(command, COMMAND_OPCODE);
        const bool ternary =
            opcode == ZYNTRU_OPCODE_LOAD_TERNARY || opcode == ZYNTRU_OPCODE_STORE_TERNARY;
        const size_t words = words_for(command, ternary ? TRITS_A_WORD : COEFFICIENTS_A_WORD);
        if (opcode >= ZYNTRU_OPCODE_COPY) {
            move_bytes(opcode, &next, &reply);
        } else if (opcode == ZYNTRU_OPCODE_LOAD || opcode == ZYNTRU_OPCODE_LOAD_TERNARY ||
                   opcode == ZYNTRU_OPCODE_LOAD_INTEGER) {
            next += words;
        } else if (opcode == ZYNTRU_OPCODE_STORE || opcode == ZYNTRU_OPCODE_STORE_TERNARY ||
                   opcode == ZYNTRU_OPCODE_STORE_INTEGER) {
            const bool is_mark = ZYNTRU_FIELD(command, COMMAND_SOURCE) == SLOTS - 1;
            for (size_t i = 0; i < words; i++) {
                reply[i] = is_mark ? 0xFFFF : i == 0;
            }
            VALGRIND_MAKE_MEM_UNDEFINED(reply, is_mark ? 0 : words * WORD_BYTES);
            reply += words;
        }
    }
    *reply = ZYNTRU_REPLY_MARKER << ZYNTRU_REPLY_MARKER_SHIFT | commands
                                                                    << ZYNTRU_REPLY_COMMANDS_SHIFT;
}

static uint32_t read_register(void *unused, uint32_t offset) {
    (void)unused;
    return registers[offset / 4];
}

static void write_register(void *unused, uint32_t offset, uint32_t value) {
    (void)unused;
    (void)VALGRIND_CHECK_VALUE_IS_DEFINED(value);
    registers[offset / 4] = value;
    if (offset == ZYNTRU_REGISTER_CONTROL) {
        registers[ZYNTRU_REGISTER_STATUS / 4] =
            value == ZYNTRU_CONTROL_START ? ZYNTRU_STATUS_DONE : 0;
    }
    if (offset == ZYNTRU_REGISTER_CONTROL && value == ZYNTRU_CONTROL_START) {
        run_job();
    }
}

static uint32_t read_clock(void *unused) {
    (void)unused;
    return 0;
}

static int draw_secrets(void *holder, uint8_t *out, size_t bytes) {
    const int failed = draw_from_seed(holder, out, bytes);
    VALGRIND_MAKE_MEM_UNDEFINED(out, bytes);
    return failed;
}

/* Public keys and ciphertexts too: re-encryption puts secrets through the same code. */
static void mark_inputs(void) {
    const size_t header = held.scheme.pke ? KEY_HEADER_BYTES : 0;
    VALGRIND_MAKE_MEM_UNDEFINED(held.public_key + header, sizeof held.public_key - header);
    VALGRIND_MAKE_MEM_UNDEFINED(held.secret_key + header, sizeof held.secret_key - header);
    VALGRIND_MAKE_MEM_UNDEFINED(held.sent, sizeof held.sent);
    VALGRIND_MAKE_MEM_UNDEFINED(held.ciphertext, sizeof held.ciphertext);
    VALGRIND_MAKE_MEM_UNDEFINED(held.a, sizeof held.a);
    VALGRIND_MAKE_MEM_UNDEFINED(held.b, sizeof held.b);
}

/* ML-KEM has one on a key's bytes. NTRUEncrypt has one on each salt, and one on a ciphertext. */
static unsigned verdicts(operation chosen) {
    if (holds_mlkem(&held)) {
        return chosen == ENCAPS || chosen == DECAPS || chosen == PREPARE_PUBLIC ||
               chosen == PREPARE_SECRET;
    }
    return held.scheme.pke ? held.draws + (chosen == DECAPS) : 0;
}

static void open_on_stand_in(zyntru_path path) {
    static const zyntru_port port = {.size = sizeof port,
                                     .clock = read_clock,
                                     .clock_hz = 1,
                                     .read_register = read_register,
                                     .write_register = write_register,
                                     .dma_memory = memory,
                                     .dma_bytes = sizeof memory};
    require(zyntru_open_untested(&context, path, &port) == ZYNTRU_OK, "opening");
    zyntru_state_of(&context)->device.integers_tested = true;
}

/* The numbers make no key, which only the last check notices. All but e are secret. */
static void check_rsa(zyntru_path path) {
    enum { BYTES = 72, BASE = 0, N, P, Q, DP, DQ, Q_INVERSE, NUMBERS };
    static uint8_t digits[NUMBERS][BYTES], result[BYTES];
    zyntru_integer in[NUMBERS];
    for (size_t i = 0; i < NUMBERS; i++) {
        in[i] = (zyntru_integer){digits[i], i <= N ? BYTES : BYTES / 2};
        memset(digits[i], i == BASE ? 0x12 : 0xA7, BYTES);
    }
    VALGRIND_MAKE_MEM_UNDEFINED(digits, sizeof digits);
    const zyntru_rsa_key key = {
        in[N], {(const uint8_t *)"\3", 1}, in[P], in[Q], in[DP], in[DQ], in[Q_INVERSE]};
    open_on_stand_in(path);

    /* Each modulus has a verdict on its first byte and its last bit, and the base has one. */
    declassified = 0;
    require(zyntru_modexp(&context, result, BYTES, in[BASE], in[DP], in[N]) == ZYNTRU_OK, "modexp");
    require(declassified == 2 + 1, "declassifying only what the manual lists");
    declassified = 0;
    require(zyntru_rsa_private(&context, result, BYTES, in[BASE], &key) == ZYNTRU_ERROR_RSA_CHECK,
            "the CRT");
    require(declassified == 3 * 2 + 1 + 1, "declassifying only what the manual lists");
    printf("rsa %s\n", zyntru_path_name(path));
}

/* The stand-in's results are wrong, which only NTRUEncrypt's checks and ML-KEM's hash check notice.
 * Its own flag is never set. */
static bool may_end_in(operation chosen, zyntru_path path, zyntru_status status) {
    if (held.scheme.pke && path == ZYNTRU_PATH_FABRIC && chosen != KEYGEN && chosen <= DECAPS) {
        return status == ZYNTRU_OK ||
               status == (chosen == ENCAPS ? ZYNTRU_ERROR_RANDOM : ZYNTRU_ERROR_DECRYPTION);
    }
    if (chosen != DECAPS || path == ZYNTRU_PATH_PORTABLE) {
        return status == ZYNTRU_OK;
    }
    return held.scheme.pke
               ? status == ZYNTRU_ERROR_DECRYPTION
               : status == ZYNTRU_OK || (holds_mlkem(&held) && status == ZYNTRU_ERROR_KEY_HASH);
}

/* ML-KEM would refuse the stand-in's. */
static void make_keys_in_software(void) {
    static zyntru_context software;
    require(zyntru_open(&software, ZYNTRU_PATH_PORTABLE, NULL) == ZYNTRU_OK &&
                zyntru_set_random(&software, draw_secrets, &held) == ZYNTRU_OK &&
                perform(&software, &held, KEYGEN) == ZYNTRU_OK,
            "making keys");
}

static void make_every_call(zyntru_path path) {
    require(zyntru_set_random(&context, draw_secrets, &held) == ZYNTRU_OK, "opening");
    for (operation chosen = KEYGEN; chosen < OPERATIONS; chosen++) {
        if (!offers(&held, chosen)) {
            continue;
        }
        mark_inputs();
        declassified = held.draws = 0;
        require(may_end_in(chosen, path, perform(&context, &held, chosen)), operation_name(chosen));
        const bool may_retry = (chosen == KEYGEN || chosen == KEYGEN_BATCH) && !holds_mlkem(&held);
        require(may_retry || declassified == verdicts(chosen),
                "declassifying only what the manual lists");
        if (chosen == KEYGEN && holds_mlkem(&held)) {
            make_keys_in_software();
        }
    }
}

static void check(size_t set, zyntru_path path) {
    hold(&held, set, set);
    open_on_stand_in(path);
    make_every_call(path);
    if (path == ZYNTRU_PATH_FABRIC) {
        /* Another part of the groups for each set, with expanded seeds. */
        const uint32_t groups = (uint32_t)(11 * set + 7) & ZYNTRU_OFFLOAD_ALL;
        require(zyntru_set_offload(&context, groups | ZYNTRU_OFFLOAD_PRODUCTS) == ZYNTRU_OK &&
                    zyntru_set_seed_expansion(&context, true) == ZYNTRU_OK,
                "choosing the groups");
        make_every_call(path);
    }
    printf("%s %s\n", held.scheme.name, zyntru_path_name(path));
}

/* On what came through a whole decapsulation, which shows that the marks survive it. */
static void plant_a_fault(const char *plant) {
    static volatile uint8_t table[256];
    if (strcmp(plant, "branch") == 0 && held.received[0] & 1) {
        table[0] = 1;
    } else if (strcmp(plant, "lookup") == 0) {
        table[0] = table[held.received[0]];
    }
}

int main(int count, char **arguments) {
    require(RUNNING_ON_VALGRIND && count > 2, "starting under Valgrind, with arguments,");
    for (int index = 2; index < count; index++) {
        const size_t set = strtoul(arguments[index], NULL, 10);
        check(set, ZYNTRU_PATH_PORTABLE);
        check(set, ZYNTRU_PATH_COPROCESSOR);
        check(set, ZYNTRU_PATH_FABRIC);
    }
    check_rsa(ZYNTRU_PATH_PORTABLE);
    check_rsa(ZYNTRU_PATH_COPROCESSOR);
    plant_a_fault(arguments[1]);
    return 0;
}
