// The transform as software would have it. Each inner loop's bounds depend on the outer loop, and
// every reduction is a division, so a compiler can neither unroll it nor make it run in constant
// time. q is below 2^32.
#pragma once

#include "design.h"

inline void naive(residue values[n], const residue factors[n]) {
#pragma HLS INLINE
    unsigned k = 1;
    for (unsigned half = n / 2; half > 0; half /= 2) {
        for (unsigned block = 0; block < n; block += 2 * half, k++) {
            for (unsigned i = block; i < block + half; i++) {
                const uint64_t even = values[i];
                const uint64_t product = uint64_t{values[i + half]} * factors[k] % q;
                values[i] = static_cast<residue>((even + product) % q);
                values[i + half] = static_cast<residue>((even + q - product) % q);
            }
        }
    }
}
