// The function to synthesise.
#include "transform.h"

#include "naive.h"
#include "restructured.h"

void transform(residue values[n], const residue factors[n]) {
#if IN_REGISTERS
#pragma HLS ARRAY_PARTITION variable = values type = complete
#pragma HLS ARRAY_PARTITION variable = factors type = complete
#elif BUTTERFLIES > 1
#pragma HLS ARRAY_PARTITION variable = values type = block factor = BUTTERFLIES
#pragma HLS ARRAY_PARTITION variable = factors type = block factor = BUTTERFLIES
#endif
    if (is_restructured) {
        restructured(values, factors);
    } else {
        naive(values, factors);
    }
}
