// The forward negacyclic NTT for high-level synthesis, with the result of the NTT engine's
// TRANSFORM.
//
// design.h comes from `zyntru explore hls --export`. It gives n, q, its bits, the style, and the
// factors: factor k is the root to the power of k's bits reversed. In the restructured style each
// is also multiplied by 2^bits. Residues are from 0 to q - 1.
#pragma once

#include "design.h"

void transform(residue values[n], const residue factors[n]);
