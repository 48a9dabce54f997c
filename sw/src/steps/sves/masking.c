/* NTRUEncrypt's light arithmetic and its checks. They cost less than a trip to the fabric, so they
 * go there only with the packing. The loops here are written for the compiler to vectorise. */
#include "base/secret.h"
#include "kernels/codec/codecs.h"
#include "steps/bytes.h"
#include "steps/fabric/ring.h"
#include "steps/fabric/units.h"
#include "steps/placement.h"
#include "steps/sves.h"

static void apply_mask(zyntru_call *call, const zyntru_step *step) {
    const size_t padded = zyntru_padded(step->target->ring.n);
    int8_t *restrict trits = step->to;
    const int8_t *restrict mask = step->with, sign = (int8_t)step->number;
    for (size_t i = 0; i < padded; i++) {
        trits[i] = (int8_t)(3 + trits[i] + sign * mask[i]);
    }
    call->codecs->trits_of_bytes(trits, (const uint8_t *)trits, padded);
}

void zyntru_sves_apply_mask(zyntru_call *call, zyntru_trits trits, zyntru_trits mask, int8_t sign) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = apply_mask,
                                          &zyntru_fabric_signed_sum, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place_on_values(call, &kind, trits, trits, mask, sign, NULL);
}

static void add_trits(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    int16_t *sum = step->to;
    const int16_t *source = step->from;
    const int8_t *restrict trits = step->with, sign = (int8_t)step->number;
    for (size_t i = 0, n = zyntru_padded(step->target->ring.n); i < n; i++) {
        sum[i] = (int16_t)(source[i] + sign * trits[i]);
    }
}

void zyntru_sves_add_trits(zyntru_call *call, zyntru_polynomial target, zyntru_polynomial source,
                           zyntru_trits trits, int8_t sign) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = add_trits,
                                          &zyntru_fabric_signed_sum, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place_on_values(call, &kind, target, source, trits, sign, NULL);
}

static void unblind(zyntru_call *call, const zyntru_step *step) {
    const zyntru_ring_spec ring = step->first->ring;
    const int16_t *e = step->from, *product = step->with;
    int16_t *restrict a = zyntru_take_polynomial(call, ring.n);
    for (size_t i = 0; i < zyntru_padded(ring.n); i++) {
        a[i] = (int16_t)(e[i] + 3 * product[i]);
    }
    call->kernels->reduce(a, a, ring.n, ring.q);
    call->kernels->reduce(a, a, ring.n, 3);
    zyntru_narrow_trits(step->to, a, ring.n);
    zyntru_give_back(call, a);
}

void zyntru_sves_unblind(zyntru_call *call, zyntru_trits target, zyntru_polynomial e,
                         zyntru_polynomial product) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = unblind,
                                          &zyntru_fabric_unblind, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place_on_values(call, &kind, target, e, product, 0, NULL);
}

static void flag_if_unbalanced(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    const int8_t *trits = step->from;
    const uint16_t n = step->first->ring.n;
    const int32_t weight = (int32_t)zyntru_weight(trits, n), sum = zyntru_sum(trits, n);
    const int32_t least = step->number;
    step->flag->mask |= zyntru_mask_negative((n - weight - least) | (weight + sum - 2 * least) |
                                             (weight - sum - 2 * least));
}

void zyntru_sves_flag_if_unbalanced(zyntru_call *call, const zyntru_pke *pke, zyntru_flag flag,
                                    zyntru_trits trits) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = flag_if_unbalanced,
                                          &zyntru_fabric_test_balance, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place_on_values(call, &kind, NULL, trits, NULL, pke->ones, flag);
}

static void flag_if_different(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    const int16_t *first = step->from, *second = step->with;
    uint16_t difference = 0;
    for (size_t i = 0, n = step->first->ring.n; i < n; i++) {
        difference |= (uint16_t)(first[i] ^ second[i]);
    }
    step->flag->mask |= zyntru_mask_nonzero(difference % (1u << ZYNTRU_EES_MODULUS_BITS));
}

void zyntru_sves_flag_if_different(zyntru_call *call, zyntru_flag flag, zyntru_polynomial first,
                                   zyntru_polynomial second) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = flag_if_different,
                                          &zyntru_fabric_test_equal, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place_on_values(call, &kind, NULL, first, second, 0, flag);
}

/* n is odd, so the coefficients end inside a byte. */
void zyntru_sves_flag_if_padded(zyntru_call *call, const zyntru_pke *pke, zyntru_flag flag,
                                zyntru_bytes packed) {
    const size_t bits = pke->n * (size_t)ZYNTRU_EES_MODULUS_BITS;
    zyntru_flag_if_any_bit(call, flag, zyntru_part(packed, bits / 8, 1), UINT8_MAX >> bits % 8);
}

/* The inverse must also be 1 at x = 1, and adding the first modulus puts that right. Mod 2 a
 * coefficient is 0 or -1. */
static void extend_inverse(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    int8_t *inverse = step->to, even = -1;
    const size_t n = step->target->ring.n;
    for (size_t i = 0; i < zyntru_padded(n); i++) {
        even = (int8_t)(even ^ inverse[i]);
    }
    for (size_t i = 0; i < zyntru_padded(n); i++) {
        inverse[i] = (int8_t)(inverse[i] ^ even);
    }
    zyntru_pad_trits(inverse, n);
}

void zyntru_sves_extend_inverse(zyntru_call *call, zyntru_trits inverse) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_INVERT, .on_arm = extend_inverse};
    zyntru_place(call, &(zyntru_step){&kind, inverse, .first = inverse});
}
