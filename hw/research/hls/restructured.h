// The transform restructured as in algorithm 4 of Mert et al., "An Extensive Study of Flexible
// Design Methods for the Number Theoretic Transform". Every loop has a fixed count. The middle one
// is pipelined, and the four inside it are unrolled into BUTTERFLIES units.
#pragma once

#include "modular.h"

inline void restructured(residue values[n], const residue factors[n]) {
#pragma HLS INLINE
    for (unsigned stage = 0; stage < stages; stage++) {
        const unsigned half_bits = stages - 1 - stage, half = 1U << half_bits;

        for (unsigned first = 0; first < n / 2; first += BUTTERFLIES) {
#pragma HLS PIPELINE
            unsigned even_at[BUTTERFLIES], factor_at[BUTTERFLIES];
            residue even[BUTTERFLIES], odd[BUTTERFLIES], factor[BUTTERFLIES];

            for (unsigned unit = 0; unit < BUTTERFLIES; unit++) {
#pragma HLS UNROLL
                const unsigned block = (first + unit) >> half_bits;
                even_at[unit] = (block << (half_bits + 1)) + ((first + unit) & (half - 1));
                factor_at[unit] = (1U << stage) + block;
            }
            for (unsigned unit = 0; unit < BUTTERFLIES; unit++) {
#pragma HLS UNROLL
                even[unit] = values[even_at[unit]];
                odd[unit] = values[even_at[unit] + half];
                factor[unit] = factors[factor_at[unit]];
            }
            for (unsigned unit = 0; unit < BUTTERFLIES; unit++) {
#pragma HLS UNROLL
                const uint64_t product = montgomery_product(odd[unit], factor[unit]);
                odd[unit] = lifted(even[unit] - product);
                even[unit] = lifted(even[unit] + product - q);
            }
            for (unsigned unit = 0; unit < BUTTERFLIES; unit++) {
#pragma HLS UNROLL
                values[even_at[unit]] = even[unit];
                values[even_at[unit] + half] = odd[unit];
            }
        }
    }
}
