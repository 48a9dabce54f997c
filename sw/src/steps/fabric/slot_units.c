/* The units that sample, pack, check and invert. Each reads or writes a slot. */
#include "steps/fabric/background.h"
#include "steps/fabric/engine.h"
#include "steps/fabric/units.h"

/* The units' limits. */
enum {
    LEAST_PACKED_Q = 2048,
    MOST_PACKED_Q = 16384,
    MOST_RADIX = 16383,
    LEAST_WIDE_Q = 5,
    MOST_INVERTED_Q = 8191
};

/* What zyntru_narrow leaves after a failed check are no trits if the ARM did it, and could not be
 * loaded. So the packer is used only beside the unit that narrows. */
enum { PACKER = ZYNTRU_UNITS_PACKER | ZYNTRU_UNITS_TRITS };

static zyntru_ring_spec ring_of(const zyntru_step *step) {
    return (step->target ? step->target : step->first)->ring;
}

static zyntru_offer offer_if(const zyntru_call *call, const zyntru_step *step, bool is_served) {
    if (!is_served || !zyntru_fabric_holds(call->device, ring_of(step).n)) {
        return ZYNTRU_DECLINED;
    }
    return step->kind->in_fabric->take ? ZYNTRU_BACKGROUND : ZYNTRU_BRIEF;
}

static zyntru_offer offer_any(const zyntru_call *call, const zyntru_step *step) {
    return offer_if(call, step, true);
}

static zyntru_offer offer_packed(const zyntru_call *call, const zyntru_step *step) {
    const uint16_t q = ring_of(step).q;
    return offer_if(call, step, q >= LEAST_PACKED_Q && q <= MOST_PACKED_Q);
}

static zyntru_offer offer_radix(const zyntru_call *call, const zyntru_step *step) {
    return offer_if(call, step, ring_of(step).q <= MOST_RADIX);
}

static zyntru_offer offer_trit_inverse(const zyntru_call *call, const zyntru_step *step) {
    const zyntru_ring_spec ring = ring_of(step);
    return offer_if(call, step,
                    ring.kind != ZYNTRU_NEGACYCLIC && (ring.q == 2 || step->first->ternary));
}

static zyntru_offer offer_inverse(const zyntru_call *call, const zyntru_step *step) {
    const zyntru_ring_spec ring = ring_of(step);
    return offer_if(call, step,
                    ring.kind == ZYNTRU_PRIME && ring.q >= LEAST_WIDE_Q &&
                        ring.q <= MOST_INVERTED_Q && step->first->ring.q == ring.q && !step->flag);
}

/* The step's command, with its ring and its source, but without a target. */
static uint64_t command(const zyntru_step *step, unsigned opcode, int argument) {
    const zyntru_extent extent = step->kind->in_fabric->extent;
    const zyntru_ring_spec ring = ring_of(step);
    const size_t n = extent == ZYNTRU_NUMBER_OF_THEM
                         ? (size_t)step->number
                         : ring.n - (size_t)(extent == ZYNTRU_ALL_BUT_THE_TOP);
    return zyntru_command((zyntru_opcode_code)opcode, 0, step->first ? step->first->slot : 0, n,
                          ring.q, argument);
}

static uint64_t own_command(const zyntru_step *step, int argument) {
    return command(step, step->kind->in_fabric->opcode, argument);
}

static uint64_t into_target(const zyntru_step *step, uint64_t word) {
    return word | (unsigned)(step->target ? step->target->slot : 0) << ZYNTRU_COMMAND_TARGET_SHIFT;
}

/* A key or a ciphertext is likely to be hashed or compared too, and a copy costs no time. */
static void read_bytes(zyntru_call *call, const zyntru_step *step, uint64_t word,
                       zyntru_turn turn) {
    const zyntru_bytes input = step->input;
    const bool is_sent = step->input_address == ZYNTRU_OUTSIDE;
    const bool is_kept = is_sent && input.is_constant && !step->target->ternary;
    const unsigned copy = is_kept ? zyntru_keep_copy(call, input) : ZYNTRU_OUTSIDE;
    zyntru_packet_insert(call, word, zyntru_ranges(step->input_address, 0, copy, input.count),
                         is_sent ? input : ZYNTRU_NO_BYTES, turn);
}

static void unpack(zyntru_call *call, const zyntru_step *step) {
    read_bytes(call, step, into_target(step, own_command(step, 0)), ZYNTRU_IN_TURN);
}

/* It keeps no copy, and `number` is the command's argument. */
static void unpack_once(zyntru_call *call, const zyntru_step *step) {
    zyntru_packet_insert(call, into_target(step, own_command(step, step->number)),
                         zyntru_ranges(step->input_address, 0, ZYNTRU_OUTSIDE, step->input.count),
                         step->input_address == ZYNTRU_OUTSIDE ? step->input : ZYNTRU_NO_BYTES,
                         ZYNTRU_IN_TURN);
}

static void sample_and_correlate(zyntru_call *call, const zyntru_step *step) {
    const zyntru_value *trits = step->target;
    unpack(call, step);
    zyntru_packet_append(call, ZYNTRU_OPCODE_CORRELATE, trits->slot, trits->slot, 0, trits->ring);
}

static void write_bytes(zyntru_call *call, const zyntru_step *step, uint64_t word) {
    const uint32_t sources = step->first->bit | (step->second ? step->second->bit : 0);
    zyntru_write_region(call, word, zyntru_ranges(0, 0, 0, step->output.count), step->output,
                        call->packet.written & sources ? ZYNTRU_IN_TURN : ZYNTRU_EARLY);
}

static void pack(zyntru_call *call, const zyntru_step *step) {
    write_bytes(call, step,
                step->second ? command(step, ZYNTRU_OPCODE_PACK_SUM, step->second->slot)
                             : own_command(step, 0));
}

static void encode(zyntru_call *call, const zyntru_step *step) {
    zyntru_free_unit(call, ZYNTRU_RADIX);
    write_bytes(call, step, own_command(step, 0));
}

/* `number` is the command's argument, unless it is the extent. */
static void on_trits(zyntru_call *call, const zyntru_step *step) {
    const bool is_extent = step->kind->in_fabric->extent == ZYNTRU_NUMBER_OF_THEM;
    zyntru_packet_add(call, into_target(step, own_command(step, is_extent ? 0 : step->number)));
}

static void on_two_slots(zyntru_call *call, const zyntru_step *step) {
    zyntru_packet_add(call, own_command(step, step->second->slot));
}

static void await(zyntru_call *call, const zyntru_step *step, zyntru_background_unit unit,
                  int argument) {
    const uint64_t source = (uint64_t)ZYNTRU_COMMAND_SOURCE_MAX << ZYNTRU_COMMAND_SOURCE_SHIFT;
    zyntru_await_value(call, unit, step->target,
                       command(step, step->kind->in_fabric->take, argument) & ~source);
}

static void start_on_bytes(zyntru_call *call, const zyntru_step *step,
                           zyntru_background_unit unit) {
    zyntru_free_unit(call, unit);
    read_bytes(call, step, own_command(step, step->number), ZYNTRU_EARLY);
    await(call, step, unit, 0);
}

static void sort(zyntru_call *call, const zyntru_step *step) {
    start_on_bytes(call, step, ZYNTRU_SORTER);
}

static void decode(zyntru_call *call, const zyntru_step *step) {
    start_on_bytes(call, step, ZYNTRU_RADIX);
}

static void expand(zyntru_call *call, const zyntru_step *step) {
    zyntru_free_hash(call, ZYNTRU_EARLY);
    zyntru_free_unit(call, ZYNTRU_KECCAK);
    const unsigned seed = zyntru_send_and_keep(call, step->input, step->input_address);
    zyntru_packet_insert(call, own_command(step, step->number),
                         zyntru_ranges(seed, 0, 0, step->input.count), ZYNTRU_NO_BYTES,
                         ZYNTRU_EARLY);
    await(call, step, ZYNTRU_KECCAK, 0);
}

static int field_bits(const zyntru_step *step) {
    return step->number << ZYNTRU_OPERANDS_RING_SHIFT;
}

static void compress(zyntru_call *call, const zyntru_step *step) {
    write_bytes(call, step,
                step->second ? command(step, ZYNTRU_OPCODE_COMPRESS_SUM,
                                       field_bits(step) | step->second->slot)
                             : command(step, ZYNTRU_OPCODE_COMPRESS, field_bits(step)));
}

static void decompress(zyntru_call *call, const zyntru_step *step) {
    const unsigned opcode =
        step->flag ? ZYNTRU_OPCODE_DECOMPRESS_CHECKED : ZYNTRU_OPCODE_DECOMPRESS;
    read_bytes(call, step, into_target(step, command(step, opcode, field_bits(step))),
               ZYNTRU_IN_TURN);
}

static void invert_trits(zyntru_call *call, const zyntru_step *step) {
    zyntru_free_unit(call, ZYNTRU_TRIT_INVERTER);
    zyntru_packet_add(call,
                      own_command(step, (int)ring_of(step).kind << ZYNTRU_OPERANDS_RING_SHIFT));
    await(call, step, ZYNTRU_TRIT_INVERTER, step->flag != NULL);
}

static void invert(zyntru_call *call, const zyntru_step *step) {
    zyntru_free_unit(call, ZYNTRU_INVERTER);
    zyntru_packet_add(call, own_command(step, 0));
    await(call, step, ZYNTRU_INVERTER, 0);
}

const zyntru_fabric_side zyntru_fabric_ternary = {offer_any, unpack, ZYNTRU_OPCODE_SAMPLE_TERNARY,
                                                  .units = ZYNTRU_UNITS_SAMPLER,
                                                  .extent = ZYNTRU_ALL_BUT_THE_TOP};
const zyntru_fabric_side zyntru_fabric_ternary_plus = {
    offer_any, sample_and_correlate, ZYNTRU_OPCODE_SAMPLE_TERNARY,
    .units = ZYNTRU_UNITS_SAMPLER | ZYNTRU_UNITS_TRITS, .extent = ZYNTRU_ALL_BUT_THE_TOP};
const zyntru_fabric_side zyntru_fabric_small = {offer_any, unpack, ZYNTRU_OPCODE_SAMPLE_SMALL,
                                                .units = ZYNTRU_UNITS_SAMPLER};
const zyntru_fabric_side zyntru_fabric_fixed_type = {offer_any,
                                                     sort,
                                                     ZYNTRU_OPCODE_SORT_FIXED_TYPE,
                                                     .units = ZYNTRU_UNITS_SORTER,
                                                     .extent = ZYNTRU_ALL_BUT_THE_TOP,
                                                     .take = ZYNTRU_OPCODE_TAKE_SORTED};
const zyntru_fabric_side zyntru_fabric_short = {offer_any, sort, ZYNTRU_OPCODE_SORT_SHORT,
                                                .units = ZYNTRU_UNITS_SORTER,
                                                .take = ZYNTRU_OPCODE_TAKE_SORTED};

const zyntru_fabric_side zyntru_fabric_unpack_base3 = {
    offer_any, unpack, ZYNTRU_OPCODE_UNPACK_BASE3, .units = ZYNTRU_UNITS_UNPACKER,
    .extent = ZYNTRU_NUMBER_OF_THEM};
const zyntru_fabric_side zyntru_fabric_unpack_mod_phi = {offer_packed, unpack, ZYNTRU_OPCODE_UNPACK,
                                                         .units = ZYNTRU_UNITS_UNPACKER,
                                                         .extent = ZYNTRU_ALL_BUT_THE_TOP};
const zyntru_fabric_side zyntru_fabric_unpack_sum_zero = {
    offer_packed, unpack, ZYNTRU_OPCODE_UNPACK_SUM_ZERO, .units = ZYNTRU_UNITS_UNPACKER};
const zyntru_fabric_side zyntru_fabric_decode_small = {
    offer_any, unpack, ZYNTRU_OPCODE_UNPACK_SMALL, .units = ZYNTRU_UNITS_UNPACKER};
const zyntru_fabric_side zyntru_fabric_pack_base3 = {
    offer_any, pack, ZYNTRU_OPCODE_PACK_BASE3, .units = PACKER, .extent = ZYNTRU_NUMBER_OF_THEM};
const zyntru_fabric_side zyntru_fabric_pack = {offer_packed, pack, ZYNTRU_OPCODE_PACK,
                                               .units = PACKER, .extent = ZYNTRU_ALL_BUT_THE_TOP};
const zyntru_fabric_side zyntru_fabric_encode_small = {offer_any, pack, ZYNTRU_OPCODE_PACK_SMALL,
                                                       .units = PACKER};

const zyntru_fabric_side zyntru_fabric_lift = {offer_any, on_trits, ZYNTRU_OPCODE_LIFT,
                                               .units = ZYNTRU_UNITS_TRITS};
const zyntru_fabric_side zyntru_fabric_narrow = {offer_any, on_trits, ZYNTRU_OPCODE_NARROW,
                                                 .units = ZYNTRU_UNITS_TRITS};
const zyntru_fabric_side zyntru_fabric_force_weight = {
    offer_any, on_trits, ZYNTRU_OPCODE_FORCE_WEIGHT, .units = ZYNTRU_UNITS_TRITS};
const zyntru_fabric_side zyntru_fabric_test_type = {offer_any, on_trits, ZYNTRU_OPCODE_TEST_TYPE,
                                                    .units = ZYNTRU_UNITS_TRITS};
const zyntru_fabric_side zyntru_fabric_test_zero = {offer_any, on_trits, ZYNTRU_OPCODE_TEST_ZERO,
                                                    .units = ZYNTRU_UNITS_TRITS,
                                                    .extent = ZYNTRU_NUMBER_OF_THEM};

const zyntru_fabric_side zyntru_fabric_encode = {offer_radix, encode, ZYNTRU_OPCODE_ENCODE,
                                                 .units = ZYNTRU_UNITS_RADIX};
const zyntru_fabric_side zyntru_fabric_encode_rounded = {
    offer_radix, encode, ZYNTRU_OPCODE_ENCODE_ROUNDED, .units = ZYNTRU_UNITS_RADIX};
const zyntru_fabric_side zyntru_fabric_decode = {offer_radix, decode, ZYNTRU_OPCODE_DECODE,
                                                 .units = ZYNTRU_UNITS_RADIX,
                                                 .take = ZYNTRU_OPCODE_TAKE_DECODED};
const zyntru_fabric_side zyntru_fabric_decode_tripled = {
    offer_radix, decode, ZYNTRU_OPCODE_DECODE_TRIPLED, .units = ZYNTRU_UNITS_RADIX,
    .take = ZYNTRU_OPCODE_TAKE_DECODED};

#define EXPANDER(opcode)                                                                           \
    {offer_any, expand, opcode, .units = ZYNTRU_UNITS_KECCAK | ZYNTRU_UNITS_TRANSFORM,             \
     .take = ZYNTRU_OPCODE_TAKE_SAMPLED}
const zyntru_fabric_side zyntru_fabric_matrix_row = EXPANDER(ZYNTRU_OPCODE_SAMPLE_ROW);
const zyntru_fabric_side zyntru_fabric_matrix_column = EXPANDER(ZYNTRU_OPCODE_SAMPLE_COLUMN);
const zyntru_fabric_side zyntru_fabric_noise_2 = EXPANDER(ZYNTRU_OPCODE_SAMPLE_NOISE_2);
const zyntru_fabric_side zyntru_fabric_noise_3 = EXPANDER(ZYNTRU_OPCODE_SAMPLE_NOISE_3);
const zyntru_fabric_side zyntru_fabric_compress = {offer_any, compress,
                                                   .units = ZYNTRU_UNITS_COMPRESSOR};
const zyntru_fabric_side zyntru_fabric_decompress = {offer_any, decompress,
                                                     .units = ZYNTRU_UNITS_DECOMPRESSOR};

const zyntru_fabric_side zyntru_fabric_trit_inverter = {
    offer_trit_inverse, invert_trits, ZYNTRU_OPCODE_INVERT_TRITS,
    .units = ZYNTRU_UNITS_TRIT_INVERTER, .take = ZYNTRU_OPCODE_TAKE_INVERSE_TRITS};
const zyntru_fabric_side zyntru_fabric_inverter = {offer_inverse, invert, ZYNTRU_OPCODE_INVERT,
                                                   .units = ZYNTRU_UNITS_INVERTER,
                                                   .take = ZYNTRU_OPCODE_TAKE_INVERSE};

const zyntru_fabric_side zyntru_fabric_scatter = {offer_any, unpack_once, ZYNTRU_OPCODE_SCATTER,
                                                  .units = ZYNTRU_UNITS_INDEXER};
const zyntru_fabric_side zyntru_fabric_scatter_distinct = {
    offer_any, unpack_once, ZYNTRU_OPCODE_SCATTER_DISTINCT, .units = ZYNTRU_UNITS_INDEXER};
const zyntru_fabric_side zyntru_fabric_unpack_msb = {offer_any, unpack, ZYNTRU_OPCODE_UNPACK_MSB,
                                                     .units = ZYNTRU_UNITS_CONVERTER};
const zyntru_fabric_side zyntru_fabric_unpack_msb_once = {
    offer_any, unpack_once, ZYNTRU_OPCODE_UNPACK_MSB, .units = ZYNTRU_UNITS_CONVERTER};
const zyntru_fabric_side zyntru_fabric_bits_to_trits = {
    offer_any, unpack, ZYNTRU_OPCODE_BITS_TO_TRITS, .units = ZYNTRU_UNITS_CONVERTER};
const zyntru_fabric_side zyntru_fabric_pack_msb = {offer_any, pack, ZYNTRU_OPCODE_PACK_MSB,
                                                   .units = ZYNTRU_UNITS_CONVERTER};
const zyntru_fabric_side zyntru_fabric_pack_mod_4 = {offer_any, pack, ZYNTRU_OPCODE_PACK_MOD_4,
                                                     .units = ZYNTRU_UNITS_CONVERTER};
const zyntru_fabric_side zyntru_fabric_trits_to_bits = {
    offer_any, pack, ZYNTRU_OPCODE_TRITS_TO_BITS, .units = ZYNTRU_UNITS_CONVERTER};
const zyntru_fabric_side zyntru_fabric_test_balance = {
    offer_any, on_trits, ZYNTRU_OPCODE_TEST_BALANCE, .units = ZYNTRU_UNITS_JUDGE};
const zyntru_fabric_side zyntru_fabric_test_equal = {
    offer_any, on_two_slots, ZYNTRU_OPCODE_TEST_EQUAL, .units = ZYNTRU_UNITS_JUDGE};
