/* A small task for each unit that hashes, samples, packs, checks, inverts or transforms, checked
 * against the CPU's result. Each task uses only its own unit, and so can name it. */
#include "api/state.h"
#include "steps/bytes.h"
#include "steps/expand.h"
#include "steps/hash.h"
#include "steps/mlkem_codec.h"
#include "steps/ntru_codec.h"
#include "steps/ntt.h"
#include "steps/placement.h"
#include "steps/ring.h"
#include "steps/sample.h"
#include "steps/sntrup_codec.h"
#include "steps/sves.h"

/* An odd length that ends inside a row, and whose input is two blocks of either hash. */
enum { LENGTH = 43, WEIGHT = 20, MLKEM_LENGTH = 256, FIELD_BITS = 11 };
enum { INPUT_BYTES_EACH = 4, RESULT_BYTES_EACH = 2, MOST_INPUT = INPUT_BYTES_EACH * MLKEM_LENGTH };

static const zyntru_ring_spec cyclic = {ZYNTRU_CYCLIC, LENGTH, 8192};
static const zyntru_ring_spec prime = {ZYNTRU_PRIME, LENGTH, 8191};
static const zyntru_ring_spec mlkem = {ZYNTRU_NEGACYCLIC, MLKEM_LENGTH, 3329};

static zyntru_polynomial filled(zyntru_call *call, zyntru_polynomial value, zyntru_bytes input) {
    zyntru_read_integers(call, value, input);
    return value;
}

static void compare_and_select(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    const zyntru_bytes first = zyntru_part(input, 0, result.count);
    const zyntru_bytes second = zyntru_part(input, 1, result.count);
    zyntru_flag different = zyntru_new_flag(call);
    zyntru_flag_if_different(call, different, first, second);
    zyntru_select(call, result, different, second, first);
    const uint32_t verdict = zyntru_read_flag(call, different);
    zyntru_set_bytes(call, zyntru_part(result, 0, 1), (uint16_t)verdict);
}

static void sha512(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_hash_sha512(call, result, 1, input, ZYNTRU_NO_BYTES);
}

static void sort(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_trits trits = zyntru_new_trits(call, prime);
    zyntru_sample_short_from(call, trits, input, WEIGHT);
    zyntru_save(call, result, trits);
}

static void sample(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_trits trits = zyntru_new_trits(call, cyclic);
    zyntru_sample_ternary(call, trits, input);
    zyntru_save(call, result, trits);
}

static void unpack(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial value = zyntru_new_polynomial(call, cyclic);
    zyntru_ntru_unpack_sum_zero(call, value, input);
    zyntru_save(call, result, value);
}

static void pack(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    const size_t bytes = ((LENGTH - 1u) * (unsigned)__builtin_ctz(cyclic.q) + 7) / 8;
    zyntru_ntru_pack(call, zyntru_part(result, 0, bytes),
                     filled(call, zyntru_new_polynomial(call, cyclic), input), NULL);
}

static void lift(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial lifted = zyntru_new_polynomial(call, cyclic);
    zyntru_hrss_lift(call, lifted, filled(call, zyntru_new_trits(call, cyclic), input));
    zyntru_save(call, result, lifted);
}

static void sample_small(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_trits trits = zyntru_new_trits(call, prime);
    zyntru_sample_small_from(call, trits, input);
    zyntru_save(call, result, trits);
}

static void unpack_small(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_trits trits = zyntru_new_trits(call, prime);
    zyntru_sntrup_decode_small(call, trits, input);
    zyntru_save(call, result, trits);
}

static void pack_small(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_sntrup_encode_small(call, result, filled(call, zyntru_new_trits(call, prime), input));
}

static void force_weight(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_trits trits = filled(call, zyntru_new_trits(call, prime), input);
    zyntru_sntrup_force_weight(call, trits, WEIGHT);
    zyntru_save(call, result, trits);
}

static void decode_and_encode(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial value = zyntru_new_polynomial(call, prime);
    zyntru_sntrup_decode(call, value, input);
    zyntru_sntrup_encode_rounded(call, zyntru_part(result, 0, zyntru_sntrup_rounded_bytes(prime)),
                                 value);
}

static void invert(zyntru_call *call, zyntru_bytes result, zyntru_polynomial value) {
    zyntru_ring_invert(call, value, value, NULL);
    zyntru_save(call, result, value);
}

static void invert_trits(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    invert(call, result, filled(call, zyntru_new_trits(call, cyclic), input));
}

static void invert_mod_q(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    invert(call, result, filled(call, zyntru_new_polynomial(call, prime), input));
}

static void transform(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial value = filled(call, zyntru_new_polynomial(call, mlkem), input);
    zyntru_polynomial square = zyntru_new_polynomial(call, mlkem);
    zyntru_ntt(call, value);
    zyntru_inner_product(call, square, value, value);
    zyntru_inverse_ntt(call, square);
    zyntru_save(call, result, square);
}

static void expand_row(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial row = zyntru_new_polynomial(call, mlkem);
    zyntru_expand_row(call, row, zyntru_part(input, 0, ZYNTRU_SEED_BYTES), 1);
    zyntru_save(call, result, row);
}

static void expand_noise(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial noise = zyntru_new_polynomial(call, mlkem);
    zyntru_expand_noise_vector(call, noise, zyntru_part(input, 0, ZYNTRU_SEED_BYTES), 1, 3);
    zyntru_save(call, result, noise);
}

static void compress(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_compress(call, zyntru_part(result, 0, zyntru_polynomial_bytes(FIELD_BITS)),
                    filled(call, zyntru_new_polynomial(call, mlkem), input), NULL, FIELD_BITS);
}

static void decompress(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial value = zyntru_new_polynomial(call, mlkem);
    zyntru_decompress(call, value, zyntru_part(input, 0, zyntru_polynomial_bytes(FIELD_BITS)),
                      FIELD_BITS);
    zyntru_save(call, result, value);
}

/* No real sets. The ARM reduces indices only for an n above 256. */
static const zyntru_pke with_sha1 = {
    .n = 263, .ones = 10, .candidate_bits = 11, .sha = &zyntru_sha1};
static const zyntru_pke with_sha256 = {
    .salt_bytes = 14, .max_message_bytes = 60, .sha = &zyntru_sha256};
static const zyntru_ring_spec ees = {ZYNTRU_CYCLIC, LENGTH, 1 << ZYNTRU_EES_MODULUS_BITS};
enum { PACKED_EES_BYTES = (LENGTH * ZYNTRU_EES_MODULUS_BITS + 7) / 8, MESSAGE_BYTES = 29 };

/* Into two bytes, counted from the result's end. */
static void note_verdict(zyntru_call *call, zyntru_bytes result, size_t back, zyntru_flag flag) {
    const uint32_t verdict = zyntru_read_flag(call, flag);
    zyntru_set_bytes(call, zyntru_part(result, result.count - back, 2), (uint16_t)verdict);
}

static void expand_seed(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_sves_expand(call, &with_sha1, zyntru_part(result, 0, 4 * zyntru_sha1.digest_bytes),
                       input);
}

static void expand_spliced(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    const size_t salt = with_sha256.salt_bytes,
                 bytes = salt + zyntru_sves_block_bytes(&with_sha256);
    uint8_t *salted = memcpy(zyntru_take_zeros(call, bytes), input.start, salt + 1 + MESSAGE_BYTES);
    salted[salt] = MESSAGE_BYTES;
    zyntru_sves_expand_spliced(
        call, &with_sha256, zyntru_part(result, 0, 2 * zyntru_sha256.digest_bytes),
        zyntru_part(input, bytes, ZYNTRU_EES_OID_BYTES + salt), zyntru_given(salted, bytes));
}

static void scatter(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_trits trits = zyntru_new_trits(call, (zyntru_ring_spec){ZYNTRU_CYCLIC, with_sha1.n, 3});
    zyntru_flag too_few = zyntru_new_flag(call);
    zyntru_sves_scatter(call, &with_sha1, trits, too_few, input);
    zyntru_save(call, result, trits);
    note_verdict(call, result, 2, too_few);
}

static void sieve(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_flag too_few = zyntru_new_flag(call);
    zyntru_copy(call, result, zyntru_part(input, 0, result.count));
    zyntru_sves_sieve(call, result, too_few, 3 * LENGTH / 2);
    note_verdict(call, result, 2, too_few);
}

static void unpack_msb(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial value = zyntru_new_polynomial(call, ees);
    zyntru_sves_unpack(call, value, zyntru_part(input, 0, PACKED_EES_BYTES));
    zyntru_save(call, result, value);
}

static void pack_msb(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_sves_pack(call, zyntru_part(result, 0, PACKED_EES_BYTES),
                     filled(call, zyntru_new_polynomial(call, ees), input));
}

/* Two checks that pass, and then one that fails. */
static void judge(zyntru_call *call, zyntru_bytes result, zyntru_bytes input) {
    zyntru_polynomial value = filled(call, zyntru_new_polynomial(call, ees), input);
    zyntru_polynomial other =
        filled(call, zyntru_new_polynomial(call, ees), zyntru_after(input, 2));
    zyntru_flag failed = zyntru_new_flag(call);
    zyntru_sves_flag_if_unbalanced(call, &with_sha1, failed,
                                   filled(call, zyntru_new_trits(call, ees), input));
    zyntru_sves_flag_if_different(call, failed, value, value);
    note_verdict(call, result, 2, failed);
    zyntru_sves_flag_if_different(call, failed, value, other);
    note_verdict(call, result, 4, failed);
}

typedef struct {
    void (*run)(zyntru_call *call, zyntru_bytes result, zyntru_bytes input);
    const char *complaint;
    uint16_t length, groups;
    uint32_t unit; /* as in the register UNITS. A device without it is spared the task */
} task;

/* Only the bring-up check reads it. */
#define WRONG(unit)                                                                                \
    ZYNTRU_IF(EVERYTHING,                                                                          \
              "the unit `" unit "` computes wrongly: the build missed timing at this clock")

/* The copier is first, because it carries the others' bytes. */
static const task tasks[] = {
    {compare_and_select, WRONG("copier"), LENGTH, ZYNTRU_UNIT_GROUPS, ZYNTRU_UNITS_COPIER},
    {zyntru_hash_sha3, WRONG("keccak"), LENGTH, ZYNTRU_UNIT_GROUPS, ZYNTRU_UNITS_KECCAK},
    {ZYNTRU_IF(SNTRUP, sha512), WRONG("sha512"), LENGTH, ZYNTRU_UNIT_GROUPS, ZYNTRU_UNITS_SHA512},
    {ZYNTRU_IF(RING_PRODUCTS, sort), WRONG("sorter"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_SORTER},
    {ZYNTRU_IF(NTRU, sample), WRONG("sampler"), LENGTH, ZYNTRU_UNIT_GROUPS, ZYNTRU_UNITS_SAMPLER},
    {ZYNTRU_IF(NTRU, unpack), WRONG("unpacker"), LENGTH, ZYNTRU_UNIT_GROUPS, ZYNTRU_UNITS_UNPACKER},
    {ZYNTRU_IF(NTRU, pack), WRONG("packer"), LENGTH, ZYNTRU_UNIT_GROUPS, ZYNTRU_UNITS_PACKER},
    {ZYNTRU_IF(NTRU, lift), WRONG("trits"), LENGTH, ZYNTRU_UNIT_GROUPS, ZYNTRU_UNITS_TRITS},
    {ZYNTRU_IF(SNTRUP, sample_small), WRONG("sampler"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_SAMPLER},
    {ZYNTRU_IF(SNTRUP, unpack_small), WRONG("unpacker"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_UNPACKER},
    {ZYNTRU_IF(SNTRUP, pack_small), WRONG("packer"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_PACKER},
    {ZYNTRU_IF(SNTRUP, force_weight), WRONG("trits"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_TRITS},
    {ZYNTRU_IF(SNTRUP, decode_and_encode), WRONG("radix"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_RADIX},
    {ZYNTRU_IF(RING_PRODUCTS, invert_trits), WRONG("trit_inverter"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_TRIT_INVERTER},
    {ZYNTRU_IF(SNTRUP, invert_mod_q), WRONG("inverter"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_INVERTER},
    {ZYNTRU_IF(MLKEM, transform), WRONG("transform"), MLKEM_LENGTH, ZYNTRU_OFFLOAD_PRODUCTS,
     ZYNTRU_UNITS_TRANSFORM},
    {ZYNTRU_IF(MLKEM, expand_row), WRONG("keccak"), MLKEM_LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_KECCAK},
    {ZYNTRU_IF(MLKEM, expand_noise), WRONG("keccak"), MLKEM_LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_KECCAK},
    {ZYNTRU_IF(MLKEM, compress), WRONG("compressor"), MLKEM_LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_COMPRESSOR},
    {ZYNTRU_IF(MLKEM, decompress), WRONG("decompressor"), MLKEM_LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_DECOMPRESSOR},
    {ZYNTRU_IF(EVERYTHING, expand_seed), WRONG("sha32"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_SHA32},
    {ZYNTRU_IF(EVERYTHING, expand_spliced), WRONG("sha32"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_SHA32},
    {ZYNTRU_IF(EVERYTHING, scatter), WRONG("indexer"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_INDEXER},
    {ZYNTRU_IF(EVERYTHING, sieve), WRONG("filter"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_FILTER},
    {ZYNTRU_IF(EVERYTHING, unpack_msb), WRONG("converter"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_CONVERTER},
    {ZYNTRU_IF(EVERYTHING, pack_msb), WRONG("converter"), LENGTH, ZYNTRU_UNIT_GROUPS,
     ZYNTRU_UNITS_CONVERTER},
    {ZYNTRU_IF(EVERYTHING, judge), WRONG("judge"), LENGTH, ZYNTRU_UNIT_GROUPS, ZYNTRU_UNITS_JUDGE},
};

static const uint8_t *result_of(zyntru_call *call, const task *tried, const uint8_t *input,
                                uint32_t offload) {
    const size_t length = tried->length;
    uint8_t *result = zyntru_take_zeros(call, RESULT_BYTES_EACH * length);
    call->offload = offload;
    zyntru_begin_program(call);
    tried->run(call, zyntru_writable(result, RESULT_BYTES_EACH * length),
               zyntru_given(input, INPUT_BYTES_EACH * length));
    zyntru_finish_program(call);
    return result;
}

typedef struct {
    uint32_t groups; /* those that the context's path may offload */
    const char **complaint;
} trial;

static void try_units(zyntru_call *call, const void *asked, const zyntru_buffer *unused) {
    (void)unused;
    const trial *wanted = asked;
    uint8_t *input = zyntru_new_coins(call, MOST_INPUT).start;
    for (uint32_t i = 0, state = 1; i < MOST_INPUT; i++) {
        state = zyntru_next_test_number(state);
        input[i] = (uint8_t)(state >> 24);
    }
    for (size_t i = 0; i < ZYNTRU_COUNT(tasks) && !zyntru_has_failed(call); i++) {
        if (!tasks[i].run || !(tasks[i].groups & wanted->groups) ||
            !(tasks[i].unit & call->device->units)) {
            continue;
        }
        const uint8_t *expected = result_of(call, &tasks[i], input, 0);
        const uint8_t *result = result_of(call, &tasks[i], input, tasks[i].groups);
        if (memcmp(result, expected, RESULT_BYTES_EACH * (size_t)tasks[i].length) != 0) {
            *wanted->complaint = tasks[i].complaint;
            zyntru_fail(call, ZYNTRU_ERROR_SELF_TEST);
        }
        zyntru_give_back(call, expected);
    }
}

zyntru_status zyntru_test_units(zyntru_context *context, const char **complaint) {
    const zyntru_state *state = zyntru_state_of(context);
    const bool uses_bytes =
        state->path == ZYNTRU_PATH_FABRIC && zyntru_has_byte_units(&state->device);
    const trial wanted = {
        (uses_bytes ? ZYNTRU_UNIT_GROUPS : 0U) |
            (state->device.units & ZYNTRU_UNITS_TRANSFORM ? ZYNTRU_OFFLOAD_PRODUCTS : 0U),
        complaint};
    return wanted.groups ? zyntru_run(context, try_units, &wanted, NULL, 0) : ZYNTRU_OK;
}
