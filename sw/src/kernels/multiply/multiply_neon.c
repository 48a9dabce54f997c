/* Chooses the NEON arithmetic under a Toeplitz product. Wrapping arithmetic, mod 2^16, is the
 * cheaper. Where that would lose the answer, elements are residues mod q. */
#include "kernels/multiply/multiply.h"

#include "base/secret.h"
#include "base/selection.h"

#ifdef ZYNTRU_NEON

#include <arm_neon.h>

#include "kernels/multiply/toom_neon.h"

zyntru_elementwise zyntru_wrapping_add_neon, zyntru_wrapping_subtract_neon;
zyntru_elementwise zyntru_residue_add_neon, zyntru_residue_subtract_neon;

#define FOR_EACH_LEAF_SIZE(kind)                                                                   \
    zyntru_##kind##_leaf_28_neon, zyntru_##kind##_leaf_32_neon, zyntru_##kind##_leaf_36_neon,      \
        zyntru_##kind##_leaf_40_neon, zyntru_##kind##_leaf_44_neon, zyntru_##kind##_leaf_48_neon

zyntru_leaf FOR_EACH_LEAF_SIZE(wrapping), FOR_EACH_LEAF_SIZE(residue);

/* The leaves are unrolled, and large. So a build for one KEM keeps only the size that suits its n,
 * and for NTRU Prime the largest too, on which its inversion jumps. */
enum {
    ONLY_LEAF = ZYNTRU_HAS_SET(NTRUHPS4096821) || ZYNTRU_HAS_SET(SNTRUP857)                     ? 28
    : ZYNTRU_HAS_SET(NTRUHPS2048509) || ZYNTRU_HAS_SET(SNTRUP953) || ZYNTRU_HAS_SET(SNTRUP1013) ? 32
    : ZYNTRU_HAS_SET(NTRUHPS40961229) || ZYNTRU_HAS_SET(SNTRUP1277)                             ? 40
    : ZYNTRU_HAS_SET(SNTRUP761)                                                                 ? 48
                                                                                                : 44
};
#define IF_KEPT(kind, size, also)                                                                  \
    (ZYNTRU_HAS_EVERYTHING || (size) == ONLY_LEAF || (also) ? zyntru_##kind##_leaf_##size##_neon   \
                                                            : NULL)
#define LEAVES(kind, keeps_largest)                                                                \
    IF_KEPT(kind, 28, false), IF_KEPT(kind, 32, false), IF_KEPT(kind, 36, false),                  \
        IF_KEPT(kind, 40, false), IF_KEPT(kind, 44, false), IF_KEPT(kind, 48, keeps_largest)

static zyntru_leaf *const wrapping_leaves[] = {LEAVES(wrapping, false)};
static zyntru_leaf *const residue_leaves[] = {LEAVES(residue, ZYNTRU_HAS_SNTRUP)};

static size_t leaf_index(size_t leaf_size) {
    return (leaf_size - ZYNTRU_LEAF_MIN) / ZYNTRU_LEAF_STEP;
}

static void wrapping_lift(uint16_t *out, const int16_t *in, size_t n, uint32_t q) {
    (void)q;
    zyntru_copy_bytes(out, in, n * sizeof *in);
}

/* A negative coefficient, read as unsigned, is larger than its residue. */
static void residue_lift(uint16_t *out, const int16_t *in, size_t n, uint32_t q) {
    const uint16x8_t modulus = vdupq_n_u16((uint16_t)q);
    for (const int16_t *end = in + n; in < end; in += 16, out += 16) {
        const uint16x8_t low = vreinterpretq_u16_s16(vld1q_s16(in));
        const uint16x8_t high = vreinterpretq_u16_s16(vld1q_s16(in + 8));
        vst1q_u16(out, vminq_u16(low, vaddq_u16(low, modulus)));
        vst1q_u16(out + 8, vminq_u16(high, vaddq_u16(high, modulus)));
    }
}

/* For moduli whose sums would overflow a residue leaf. It takes the vector a byte at a time, which
 * keeps them below 48 * 2^15 * 2^8 < 2^29. */
static void two_digit_leaf(uint16_t *out, const uint16_t *diagonals, const uint16_t *vector,
                           const zyntru_arithmetic *arithmetic) {
    const size_t size = arithmetic->leaf_size;
    const uint32_t q = arithmetic->modulus.q;
    zyntru_leaf *const leaf = residue_leaves[leaf_index(size)];
    _Alignas(8) uint16_t low[ZYNTRU_LEAF_MAX + 16];
    _Alignas(8) uint16_t high[ZYNTRU_LEAF_MAX + 16];
    for (size_t i = 0; i < size; i += 4) {
        vst1_u16(low + i, vand_u16(vld1_u16(vector + i), vdup_n_u16(0xff)));
        vst1_u16(high + i, vshr_n_u16(vld1_u16(vector + i), 8));
    }
    leaf(low, diagonals, low, arithmetic);
    leaf(high, diagonals, high, arithmetic);
    for (unsigned bit = 0; bit < 8; bit++) {
        zyntru_residue_add_neon(high, high, high, size, q);
    }
    zyntru_residue_add_neon(out, low, high, size, q);
}

/* Arithmetic mod 2^bits is right if q divides that, or if the product over the integers fits. One
 * of its coefficients has n terms, or fewer than 2n in the prime ring. */
static bool may_wrap(zyntru_ring_spec ring, bool ternary, unsigned bits) {
    if ((ring.q & (ring.q - 1u)) == 0) {
        return ring.q <= 1u << bits;
    }
    const uint32_t largest = ring.q / 2u;
    const uint32_t terms = ring.kind == ZYNTRU_PRIME ? 2u * ring.n : ring.n;
    return (uint64_t)terms * largest * (ternary ? 1 : largest) < 1u << (bits - 1);
}

zyntru_arithmetic zyntru_residue_arithmetic_neon(uint16_t q, size_t leaf_size) {
    return (zyntru_arithmetic){
        .modulus = zyntru_modulus_of(q),
        .leaf_size = leaf_size,
        .lift = residue_lift,
        .add = zyntru_residue_add_neon,
        .subtract = zyntru_residue_subtract_neon,
        .leaf =
            q <= ZYNTRU_RESIDUE_LEAF_MAX_Q ? residue_leaves[leaf_index(leaf_size)] : two_digit_leaf,
        .split = zyntru_toeplitz_halve,
        .reduce = zyntru_reduce_neon,
    };
}

void zyntru_multiply_neon(zyntru_arena *arena, int16_t *product, const int16_t *a, const int16_t *b,
                          zyntru_ring_spec ring, bool ternary) {
    const size_t leaf_size = ZYNTRU_HAS_EVERYTHING ? zyntru_toeplitz_leaf_size(ring.n) : ONLY_LEAF;
    const bool is_large = ring.n > 4 * leaf_size;
    zyntru_arithmetic arithmetic = {
        .leaf_size = leaf_size, .split = zyntru_toeplitz_halve, .reduce = zyntru_reduce_neon};
    if (may_wrap(ring, ternary, 16)) {
        arithmetic.lift = wrapping_lift;
        arithmetic.add = zyntru_wrapping_add_neon;
        arithmetic.subtract = zyntru_wrapping_subtract_neon;
        arithmetic.leaf = wrapping_leaves[leaf_index(leaf_size)];
        if (is_large && may_wrap(ring, ternary, ZYNTRU_WRAPPING_TOOM_BITS)) {
            arithmetic.split = zyntru_wrapping_toom_neon;
        }
    } else {
        arithmetic = zyntru_residue_arithmetic_neon(ring.q, leaf_size);
        if (is_large && ring.q <= ZYNTRU_RESIDUE_LEAF_MAX_Q && ring.q % 2 != 0 && ring.q % 3 != 0 &&
            ring.q % 5 != 0) {
            arithmetic.split = zyntru_residue_toom_neon;
        }
    }
    zyntru_toeplitz_multiply(arena, product, a, b, ring, &arithmetic);
}

#endif
