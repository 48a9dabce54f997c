#include "steps/fabric/ring.h"

#include "steps/fabric/engine.h"
#include "steps/fabric/inversion.h"
#include "steps/fabric/packet.h"
#include "steps/slots.h"

static zyntru_offer offer_linear(const zyntru_call *call, const zyntru_step *step) {
    return zyntru_fabric_holds(call->device, step->target->ring.n) ? ZYNTRU_BRIEF : ZYNTRU_DECLINED;
}

static void one_command(zyntru_call *call, const zyntru_step *step) {
    zyntru_packet_append(call, (zyntru_opcode_code)step->kind->in_fabric->opcode,
                         step->target->slot, step->first->slot,
                         step->second ? step->second->slot : 0, step->target->ring);
}

static void set_to_one(zyntru_call *call, const zyntru_step *step) {
    zyntru_packet_load_constant(call, step->target->slot, 1, 3);
}

static void subtract_from_number(zyntru_call *call, const zyntru_step *step) {
    const zyntru_ring_spec ring = step->target->ring;
    uint8_t number = 0;
    zyntru_find_spare_slots(call, step, &number, 1);
    zyntru_packet_load_constant(call, number, (int16_t)step->number, ring.q);
    zyntru_packet_append(call, ZYNTRU_OPCODE_SUBTRACT, step->target->slot, number,
                         step->first->slot, ring);
}

/* The KEMs scale only by 3. Without a packer, the ARM has the trits anyway. */
static zyntru_offer offer_triple(const zyntru_call *call, const zyntru_step *step) {
    return step->number == 3 ? offer_linear(call, step) : ZYNTRU_NEEDLESS;
}

static void triple(zyntru_call *call, const zyntru_step *step) {
    const unsigned target = step->target->slot, trits = step->first->slot;
    zyntru_packet_append(call, ZYNTRU_OPCODE_ADD, target, trits, (int)trits, step->target->ring);
    zyntru_packet_append(call, ZYNTRU_OPCODE_ADD, target, target, (int)trits, step->target->ring);
}

static void triple_difference(zyntru_call *call, const zyntru_step *step) {
    const unsigned target = step->target->slot;
    uint8_t shifted = 0;
    zyntru_find_spare_slots(call, step, &shifted, 1);
    triple(call, step);
    zyntru_packet_append(call, ZYNTRU_OPCODE_SHIFT, shifted, target, 1, step->target->ring);
    zyntru_packet_append(call, ZYNTRU_OPCODE_SUBTRACT, target, shifted, (int)target,
                         step->target->ring);
}

/* `number` is the second operand's sign. */
static void signed_sum(zyntru_call *call, const zyntru_step *step) {
    zyntru_packet_append(call, step->number > 0 ? ZYNTRU_OPCODE_ADD : ZYNTRU_OPCODE_SUBTRACT,
                         step->target->slot, step->first->slot, step->second->slot,
                         step->target->ring);
}

void zyntru_append_product(zyntru_call *call, unsigned target, unsigned first, unsigned second,
                           zyntru_ring_spec ring, bool ternary, size_t weight) {
    const uint16_t q = zyntru_engine_modulus(call->device, ring, ternary, weight);
    zyntru_profiler_count(&call->profiler.totals.products_offloaded);
    zyntru_packet_append(call, ternary ? ZYNTRU_OPCODE_MULTIPLY_TERNARY : ZYNTRU_OPCODE_MULTIPLY,
                         target, first, (int)second | (int)ring.kind << ZYNTRU_OPERANDS_RING_SHIFT,
                         zyntru_with_modulus(ring, q));
    if (q != ring.q) {
        zyntru_packet_append(call, ZYNTRU_OPCODE_REDUCE, target, target, 0, ring);
    }
}

static zyntru_offer offer_product(const zyntru_call *call, const zyntru_step *step) {
    const zyntru_ring_spec ring = step->target->ring;
    return zyntru_fabric_holds(call->device, ring.n) &&
                   zyntru_engine_modulus(call->device, ring, step->second->ternary,
                                         (size_t)step->number)
               ? ZYNTRU_PRODUCT
               : ZYNTRU_DECLINED;
}

static void multiply(zyntru_call *call, const zyntru_step *step) {
    zyntru_append_product(call, step->target->slot, step->first->slot, step->second->slot,
                          step->target->ring, step->second->ternary, (size_t)step->number);
}

static zyntru_offer offer_unblind(const zyntru_call *call, const zyntru_step *step) {
    const zyntru_ring_spec ring = step->first->ring;
    return zyntru_engine_modulus(call->device, ring, false, ring.n) ? offer_linear(call, step)
                                                                    : ZYNTRU_DECLINED;
}

/* The target's slot holds 3, then 3 second, then first + 3 second, and at last its trits. A product
 * by one coefficient takes about a cycle a row, where two additions would take four. The 3 is
 * unpacked like the operation's other inputs, so that the packet needs no loader. */
static void unblind(zyntru_call *call, const zyntru_step *step) {
    static const uint8_t packed_three[] = {0x00, 3 << 5}; /* 11 bits, from the top */
    const zyntru_ring_spec ring = step->first->ring;
    const unsigned target = step->target->slot;
    zyntru_packet_insert(call, zyntru_command(ZYNTRU_OPCODE_UNPACK_MSB, target, 0, 1, ring.q, 0),
                         zyntru_ranges(ZYNTRU_OUTSIDE, 0, ZYNTRU_OUTSIDE, sizeof packed_three),
                         zyntru_given(packed_three, sizeof packed_three), ZYNTRU_IN_TURN);
    zyntru_append_product(call, target, step->second->slot, target, ring, false, ring.n);
    zyntru_packet_append(call, ZYNTRU_OPCODE_ADD, target, target, step->first->slot, ring);
    zyntru_packet_append(call, ZYNTRU_OPCODE_REDUCE, target, target, 0, step->target->ring);
}

static zyntru_offer offer_transform(const zyntru_call *call, const zyntru_step *step) {
    return zyntru_fabric_holds(call->device, step->first->ring.n) ? ZYNTRU_PRODUCT
                                                                  : ZYNTRU_DECLINED;
}

static void inner_product(zyntru_call *call, const zyntru_step *step) {
    zyntru_profiler_count(&call->profiler.totals.products_offloaded);
    zyntru_packet_append(call, ZYNTRU_OPCODE_INNER_PRODUCT, step->target->slot, step->first->slot,
                         step->second->slot, step->first->ring);
}

/* Neither method finds a verdict, and both need a source that is already reduced. */
static zyntru_offer offer_inverse(const zyntru_call *call, const zyntru_step *step) {
    const zyntru_device *device = call->device;
    const zyntru_ring_spec ring = step->target->ring;
    if (step->flag || step->first->ring.q != ring.q) {
        return ZYNTRU_DECLINED;
    }
    if (ring.kind == ZYNTRU_CYCLIC && ring.q == 3 && zyntru_fabric_holds(call->device, ring.n) &&
        zyntru_engine_modulus(device, ring, true, ring.n)) {
        return ZYNTRU_LENGTHY;
    }
    const bool jumps = ring.kind == ZYNTRU_PRIME && ring.q > 3 && !zyntru_engine_is_fixed(device) &&
                       zyntru_engine_serves_kind(device, ZYNTRU_CYCLIC, false) &&
                       zyntru_fabric_holds(call->device, ring.n + ZYNTRU_JUMP_STEPS);
    return jumps ? ZYNTRU_ALONE : ZYNTRU_DECLINED;
}

static void invert(zyntru_call *call, const zyntru_step *step) {
    const bool by_powers = ZYNTRU_HAS_NTRU && (step->target->ring.q == 3 || !ZYNTRU_HAS_SNTRUP);
    (by_powers ? zyntru_invert_by_powers : zyntru_invert_by_jumps)(call, step);
}

const zyntru_fabric_side zyntru_fabric_sum = {offer_linear, one_command,
                                              .opcode = ZYNTRU_OPCODE_ADD};
const zyntru_fabric_side zyntru_fabric_difference = {offer_linear, one_command,
                                                     .opcode = ZYNTRU_OPCODE_SUBTRACT};
const zyntru_fabric_side zyntru_fabric_residue = {offer_linear, one_command,
                                                  .opcode = ZYNTRU_OPCODE_REDUCE};
const zyntru_fabric_side zyntru_fabric_residue_mod_phi = {offer_linear, one_command,
                                                          .opcode = ZYNTRU_OPCODE_REDUCE_PHI};
const zyntru_fabric_side zyntru_fabric_complement = {offer_linear, .append = subtract_from_number};
const zyntru_fabric_side zyntru_fabric_one = {offer_linear, .append = set_to_one};
const zyntru_fabric_side zyntru_fabric_triple = {offer_triple, triple,
                                                 .units = ZYNTRU_UNITS_PACKER};
const zyntru_fabric_side zyntru_fabric_triple_difference = {offer_triple, triple_difference,
                                                            .units = ZYNTRU_UNITS_PACKER};
const zyntru_fabric_side zyntru_fabric_product = {offer_product, .append = multiply};
const zyntru_fabric_side zyntru_fabric_inverse = {offer_inverse, .append = invert};
const zyntru_fabric_side zyntru_fabric_ntt = {offer_transform, one_command, ZYNTRU_OPCODE_NTT,
                                              .units = ZYNTRU_UNITS_TRANSFORM};
const zyntru_fabric_side zyntru_fabric_inverse_ntt = {
    offer_transform, one_command, ZYNTRU_OPCODE_INVERSE_NTT, .units = ZYNTRU_UNITS_TRANSFORM};
const zyntru_fabric_side zyntru_fabric_inner_product = {offer_transform, inner_product,
                                                        .units = ZYNTRU_UNITS_TRANSFORM};
const zyntru_fabric_side zyntru_fabric_vector_sum = {offer_linear, one_command, ZYNTRU_OPCODE_ADD,
                                                     .units = ZYNTRU_UNITS_TRANSFORM};
const zyntru_fabric_side zyntru_fabric_vector_difference = {
    offer_linear, one_command, ZYNTRU_OPCODE_SUBTRACT, .units = ZYNTRU_UNITS_TRANSFORM};
const zyntru_fabric_side zyntru_fabric_signed_sum = {offer_linear, .append = signed_sum};
const zyntru_fabric_side zyntru_fabric_unblind = {offer_unblind, unblind,
                                                  .units = ZYNTRU_UNITS_CONVERTER};
