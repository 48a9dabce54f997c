/* The loops here are written for the compiler to vectorise. */
#include "steps/ntru_codec.h"

#include "base/modulus.h"
#include "base/secret.h"
#include "kernels/codec/codecs.h"
#include "steps/bytes.h"
#include "steps/fabric/units.h"
#include "steps/placement.h"

static unsigned modulus_bits(zyntru_ring_spec ring) {
    return (unsigned)__builtin_ctz(ring.q);
}

static void pack_base3(zyntru_call *call, const zyntru_step *step) {
    call->codecs->pack_base3(step->output.start, step->from, (size_t)step->number);
}

void zyntru_pack_base3(zyntru_call *call, zyntru_bytes target, zyntru_trits trits, size_t count) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = pack_base3,
                                          &zyntru_fabric_pack_base3, ZYNTRU_OFFLOAD_CODEC};
    target = zyntru_part(target, 0, zyntru_packed_base3_bytes(count));
    zyntru_place(call,
                 &(zyntru_step){&kind, .first = trits, .output = target, .number = (int32_t)count});
}

static void unpack_base3(zyntru_call *call, const zyntru_step *step) {
    int8_t *trits = step->to;
    const size_t count = (size_t)step->number;
    call->codecs->unpack_base3(trits, step->input.start, count);
    zyntru_erase(trits + count, zyntru_padded(step->target->ring.n - count));
    step->target->length = (uint16_t)count; /* the engine is quicker with a short factor */
}

void zyntru_unpack_base3(zyntru_call *call, zyntru_trits target, zyntru_bytes source,
                         size_t count) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = unpack_base3,
                                          &zyntru_fabric_unpack_base3, ZYNTRU_OFFLOAD_CODEC};
    source = zyntru_part(source, 0, zyntru_packed_base3_bytes(count));
    zyntru_place(call, &(zyntru_step){&kind, target, .input = source, .number = (int32_t)count});
}

static void add(int16_t *restrict sum, const int16_t *restrict a, const int16_t *restrict b,
                size_t n) {
    for (size_t i = 0; i < zyntru_padded(n); i++) {
        sum[i] = (int16_t)(a[i] + b[i]);
    }
}

static void add_trits(int16_t *restrict sum, const int16_t *restrict a, const int8_t *restrict b,
                      size_t n) {
    for (size_t i = 0; i < zyntru_padded(n); i++) {
        sum[i] = (int16_t)(a[i] + b[i]);
    }
}

/* Packing takes the low bits, so the sum needs no reduction. */
static void pack(zyntru_call *call, const zyntru_step *step) {
    const zyntru_ring_spec ring = step->first->ring;
    int16_t *sum = zyntru_take_polynomial(call, step->second ? ring.n : 0);
    if (step->second && step->second->ternary) {
        add_trits(sum, step->from, step->with, ring.n);
    } else if (step->second) {
        add(sum, step->from, step->with, ring.n);
    }
    call->codecs->pack_bits(step->output.start, step->second ? sum : step->from, ring.n - 1u,
                            modulus_bits(ring));
    zyntru_give_back(call, sum);
}

void zyntru_ntru_pack(zyntru_call *call, zyntru_bytes target, zyntru_polynomial polynomial,
                      zyntru_polynomial addend) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = pack, &zyntru_fabric_pack,
                                          ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call,
                 &(zyntru_step){&kind, .first = polynomial, .second = addend, .output = target});
}

static void unpack_mod_phi(zyntru_call *call, int16_t *to, const uint8_t *from,
                           zyntru_ring_spec ring) {
    call->codecs->unpack_bits(to, from, ring.n - 1u, modulus_bits(ring));
    to[ring.n - 1] = 0;
}

void zyntru_ntru_unpack_mod_phi(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, NULL, &zyntru_fabric_unpack_mod_phi,
                                          ZYNTRU_OFFLOAD_CODEC};
    zyntru_place_decoder(call, &kind, unpack_mod_phi, target, source);
}

static void unpack_sum_zero(zyntru_call *call, int16_t *to, const uint8_t *from,
                            zyntru_ring_spec ring) {
    const int32_t q = ring.q;
    const int32_t sum = call->codecs->unpack_bits(to, from, ring.n - 1u, modulus_bits(ring));
    to[ring.n - 1] = (int16_t)(((q / 2 - sum) & (q - 1)) - q / 2);
}

void zyntru_ntru_unpack_sum_zero(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, NULL, &zyntru_fabric_unpack_sum_zero,
                                          ZYNTRU_OFFLOAD_CODEC};
    zyntru_place_decoder(call, &kind, unpack_sum_zero, target, source);
}

/* The lift is (x - 1) b, where b = m / (x - 1) mod (3, Phi). So (x - 1) b = m + k Phi mod 3, in
 * which x = 1 gives k = -m(1) / n = -m(1) n, and -b is the running sum of m + k. */
static void lift(zyntru_call *call, const zyntru_step *step) {
    const size_t n = step->target->ring.n;
    const int32_t minus_n = 3 - (int32_t)(n % 3);
    const uint32_t k =
        zyntru_signed_residue(zyntru_sum(step->from, n) * minus_n, zyntru_modulus_of(3));
    int8_t *minus_b = zyntru_take(call, zyntru_padded(n));
    call->codecs->running_sums(minus_b, step->from, zyntru_padded(n),
                               zyntru_trit_of_digit((uint8_t)k));
    minus_b[n - 1] = 0;
    zyntru_differences(step->to, minus_b, n, -1);
    zyntru_give_back(call, minus_b);
}

void zyntru_hrss_lift(zyntru_call *call, zyntru_polynomial target, zyntru_trits m) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = lift, &zyntru_fabric_lift,
                                          ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, target, .first = m});
}

void zyntru_flag_if_padded(zyntru_call *call, zyntru_flag flag, zyntru_bytes packed,
                           zyntru_ring_spec ring) {
    const int32_t used = (ring.n - 1) * (int32_t)modulus_bits(ring) - 8 * (packed.count - 1);
    zyntru_flag_if_any_bit(call, flag, zyntru_after(packed, packed.count - 1u),
                           (uint8_t)(UINT8_MAX << used));
}

static void flag_unless_fixed_type(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    const size_t n = step->first->ring.n;
    const uint32_t wrong_weight = zyntru_weight(step->from, n) ^ (uint32_t)step->number;
    step->flag->mask |= zyntru_mask_nonzero((uint16_t)zyntru_sum(step->from, n) | wrong_weight);
}

void zyntru_flag_unless_fixed_type(zyntru_call *call, zyntru_flag flag, zyntru_trits trits,
                                   uint16_t weight) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = flag_unless_fixed_type,
                                          &zyntru_fabric_test_type, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, .first = trits, .flag = flag, .number = weight});
}

/* Negative unless `runs` times 16 coefficients are all trits, for which neither 1 - r nor 1 + r is.
 */
static __attribute__((noinline)) int16_t narrow_runs(int8_t *restrict trits,
                                                     const int16_t *restrict wide, size_t runs) {
    int16_t signs = 0;
    for (size_t i = 0; i < (uint16_t)(16 * runs); i++) {
        signs = (int16_t)(signs | (1 - wide[i]) | (1 + wide[i]));
        trits[i] = (int8_t)wide[i];
    }
    return signs;
}

/* The last run overlaps the others, so that nothing beyond the polynomial is judged. */
static void narrow(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    int8_t *trits = step->to;
    const int16_t *wide = step->from;
    const size_t n = step->target->ring.n;
    step->flag->mask |= zyntru_mask_negative(narrow_runs(trits, wide, n / 16) |
                                             narrow_runs(trits + n - 16, wide + n - 16, 1));
}

void zyntru_narrow(zyntru_call *call, zyntru_trits target, zyntru_flag flag,
                   zyntru_polynomial source) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = narrow,
                                          &zyntru_fabric_narrow, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, target, source, .flag = flag});
}
