/* The units that work on bytes alone: the copier, the hashes and the filter. */
#include "steps/fabric/background.h"
#include "steps/fabric/units.h"

/* KECCAK's argument. */
enum { SHA3_256, SHAKE256, SHA3_512 };

static zyntru_offer offer_now(const zyntru_call *call, const zyntru_step *step) {
    (void)call, (void)step;
    return ZYNTRU_BRIEF;
}

static zyntru_offer offer_in_background(const zyntru_call *call, const zyntru_step *step) {
    (void)call, (void)step;
    return ZYNTRU_BACKGROUND;
}

static zyntru_offer offer_copy(const zyntru_call *call, const zyntru_step *step) {
    return zyntru_fabric_has_written(call, step->input) ? ZYNTRU_BRIEF : ZYNTRU_NEEDLESS;
}

static zyntru_offer offer_flag(const zyntru_call *call, const zyntru_step *step) {
    return call->program.background.flag == step->flag ? ZYNTRU_BRIEF : ZYNTRU_NEEDLESS;
}

static uint64_t command(zyntru_opcode_code opcode, int argument) {
    return zyntru_command(opcode, 0, 0, 0, 0, argument);
}

static unsigned input_address(zyntru_call *call, const zyntru_step *step, zyntru_turn turn) {
    return zyntru_send_bytes(call, step->input, step->input_address, turn);
}

static unsigned more_address(zyntru_call *call, const zyntru_step *step, zyntru_turn turn) {
    return zyntru_send_bytes(call, step->more, step->more_address, turn);
}

static void copy(zyntru_call *call, const zyntru_step *step) {
    const unsigned from = input_address(call, step, ZYNTRU_EARLY);
    zyntru_write_region(call, command(ZYNTRU_OPCODE_COPY, 0),
                        zyntru_ranges(from, 0, 0, step->output.count), step->output, ZYNTRU_EARLY);
}

/* The two regions follow each other, so later steps find them as one. */
static void join(zyntru_call *call, const zyntru_step *step) {
    const uint64_t word = command(ZYNTRU_OPCODE_COPY, 0);
    const size_t count = step->input.count;
    zyntru_rewrite_region(call, word, step->input_address, step->input,
                          zyntru_part(step->output, 0, count));
    zyntru_rewrite_region(call, word, step->more_address, step->more,
                          zyntru_after(step->output, count));
}

static void compare(zyntru_call *call, const zyntru_step *step) {
    const unsigned first = input_address(call, step, ZYNTRU_EARLY);
    const unsigned second = more_address(call, step, ZYNTRU_EARLY);
    zyntru_packet_insert(call, command(ZYNTRU_OPCODE_COMPARE, 0),
                         zyntru_ranges(first, second, ZYNTRU_OUTSIDE, step->input.count),
                         ZYNTRU_NO_BYTES, ZYNTRU_IN_TURN);
}

static void choose(zyntru_call *call, const zyntru_step *step) {
    const unsigned if_set = input_address(call, step, ZYNTRU_EARLY);
    const unsigned if_clear = more_address(call, step, ZYNTRU_EARLY);
    zyntru_write_region(call, command(ZYNTRU_OPCODE_SELECT, 0),
                        zyntru_ranges(if_clear, if_set, 0, step->output.count), step->output,
                        ZYNTRU_IN_TURN);
}

static void test_bits(zyntru_call *call, const zyntru_step *step) {
    const unsigned from = input_address(call, step, ZYNTRU_EARLY);
    zyntru_packet_insert(call, command(ZYNTRU_OPCODE_TEST_BITS, step->number),
                         zyntru_ranges(from, 0, ZYNTRU_OUTSIDE, step->input.count), ZYNTRU_NO_BYTES,
                         ZYNTRU_IN_TURN);
}

static void take_flag(zyntru_call *call, const zyntru_step *step) {
    zyntru_write_region(call, command(ZYNTRU_OPCODE_TAKE_FLAG, 0),
                        zyntru_ranges(0, 0, 0, step->output.count), step->output, ZYNTRU_IN_TURN);
    call->program.background.flag = NULL;
}

static void start_hash(zyntru_call *call, const zyntru_step *step, uint64_t start,
                       zyntru_turn turn) {
    zyntru_free_hash(call, turn);
    const unsigned first = input_address(call, step, turn), second = more_address(call, step, turn);
    zyntru_packet_insert(call, start,
                         zyntru_ranges(first, second, second + step->more.count, step->input.count),
                         ZYNTRU_NO_BYTES, turn);
}

static void hash(zyntru_call *call, const zyntru_step *step, uint64_t start,
                 zyntru_opcode_code take) {
    start_hash(call, step, start, step->flag ? ZYNTRU_IN_TURN : ZYNTRU_EARLY);
    zyntru_await_digest(call, step->output, take);
}

static void keccak(zyntru_call *call, const zyntru_step *step, int function) {
    zyntru_free_unit(call, ZYNTRU_KECCAK);
    hash(call, step, command(ZYNTRU_OPCODE_KECCAK, function), ZYNTRU_OPCODE_SQUEEZE);
}

static void sha3(zyntru_call *call, const zyntru_step *step) {
    keccak(call, step, SHA3_256);
}

static void sha3_512(zyntru_call *call, const zyntru_step *step) {
    keccak(call, step, SHA3_512);
}

static void shake(zyntru_call *call, const zyntru_step *step) {
    keccak(call, step, SHAKE256);
}

static void sha512(zyntru_call *call, const zyntru_step *step) {
    hash(call, step,
         command(step->flag ? ZYNTRU_OPCODE_SHA512_UNLESS : ZYNTRU_OPCODE_SHA512, step->number),
         ZYNTRU_OPCODE_TAKE_DIGEST);
}

static uint64_t own_command(const zyntru_step *step) {
    return command((zyntru_opcode_code)step->kind->in_fabric->opcode, step->number);
}

/* The argument's lowest bit chooses the hash, for both commands. */
static void expand_seed(zyntru_call *call, const zyntru_step *step) {
    start_hash(call, step, own_command(step), ZYNTRU_IN_TURN);
    zyntru_write_region(call, command(ZYNTRU_OPCODE_EXPAND_SEED, step->number & 1),
                        zyntru_ranges(0, 0, 0, step->output.count), step->output, ZYNTRU_IN_TURN);
}

static void filter(zyntru_call *call, const zyntru_step *step) {
    zyntru_rewrite_region(call, own_command(step), step->input_address, step->input, step->output);
}

const zyntru_fabric_side
    zyntru_fabric_copy = {offer_copy, copy, .units = ZYNTRU_UNITS_COPIER},
    zyntru_fabric_compare = {offer_now, compare, .units = ZYNTRU_UNITS_COPIER},
    zyntru_fabric_select = {offer_now, choose, .units = ZYNTRU_UNITS_COPIER},
    zyntru_fabric_test_bits = {offer_now, test_bits, .units = ZYNTRU_UNITS_COPIER},
    zyntru_fabric_take_flag = {offer_flag, take_flag, .units = ZYNTRU_UNITS_COPIER},
    zyntru_fabric_sha3 = {offer_in_background, sha3, .units = ZYNTRU_UNITS_KECCAK},
    zyntru_fabric_sha3_512 = {offer_in_background, sha3_512, .units = ZYNTRU_UNITS_KECCAK},
    zyntru_fabric_shake = {offer_in_background, shake, .units = ZYNTRU_UNITS_KECCAK},
    zyntru_fabric_sha512 = {offer_in_background, sha512, .units = ZYNTRU_UNITS_SHA512};

const zyntru_fabric_side zyntru_fabric_join = {offer_now, join, .units = ZYNTRU_UNITS_COPIER};
const zyntru_fabric_side zyntru_fabric_expand_seed = {
    offer_now, expand_seed, ZYNTRU_OPCODE_HASH_SEED, .units = ZYNTRU_UNITS_SHA32};
const zyntru_fabric_side zyntru_fabric_expand_spliced = {
    offer_now, expand_seed, ZYNTRU_OPCODE_HASH_SPLICED, .units = ZYNTRU_UNITS_SHA32};
const zyntru_fabric_side zyntru_fabric_sieve = {offer_now, filter, ZYNTRU_OPCODE_SIEVE,
                                                .units = ZYNTRU_UNITS_FILTER};
const zyntru_fabric_side zyntru_fabric_repair_padding = {
    offer_now, filter, ZYNTRU_OPCODE_REPAIR_PADDING, .units = ZYNTRU_UNITS_FILTER};
