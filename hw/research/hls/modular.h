// Arithmetic mod q without a branch or a division. The masks tell the compiler how many bits each
// operator needs, so that no vendor's header is needed for that.
#pragma once

#include "design.h"

constexpr uint64_t mask = (uint64_t{1} << bits) - 1;

// From a difference of two residues, which may have wrapped round, to a residue.
inline residue lifted(uint64_t difference) {
#pragma HLS INLINE
    const uint64_t is_negative = difference >> bits & 1;
    return static_cast<residue>((difference + (q & (0 - is_negative))) & mask);
}

// a b / 2^bits, rounded down. Factors of more than 32 bits are multiplied in halves.
inline uint64_t upper_product(uint64_t a, uint64_t b) {
#pragma HLS INLINE
    if (bits <= 32) {
        return (a & mask) * (b & mask) >> bits;
    }
    constexpr unsigned half = bits / 2;
    constexpr uint64_t lower = (uint64_t{1} << half) - 1;
    const uint64_t a_upper = (a & mask) >> half, b_upper = (b & mask) >> half;
    const uint64_t middle =
        a_upper * (b & lower) + (a & lower) * b_upper + ((a & lower) * (b & lower) >> half);
    return (a_upper * b_upper + (middle >> half)) >> bits % 2;
}

// a b / 2^bits mod q, by Montgomery's reduction: a b and m q agree in their lower bits.
inline residue montgomery_product(residue a, residue b) {
#pragma HLS INLINE
    const uint64_t m = ((a & mask) * (b & mask) & mask) * q_inverse & mask;
    return lifted(upper_product(a, b) - upper_product(m, q));
}
