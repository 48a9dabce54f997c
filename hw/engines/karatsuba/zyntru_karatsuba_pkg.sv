// One level of Karatsuba's method. With h = ceil(n / 2), a = a0 + a1 x^h, and likewise b:
//
//     a b = a0 b0 + ((a0 + a1) (b0 + b1) - a0 b0 - a1 b1) x^h + a1 b1 x^2h
//
// Columns i and h + i of a half-size product have h terms together, and are summed in one pass.
// The three passes for an i give the whole product's coefficients i, h + i, 2h + i and 3h + i.
`default_nettype none

package zyntru_karatsuba_pkg;
  import zyntru_pkg::*;

  // An index within a half. A memory's address has the half above it.
  typedef logic [LengthBits-2:0] half_index_t;

  // Which halves a pass multiplies, in the order of the passes. Bit 0 is the lower half.
  typedef enum logic [1:0] {
    PassLower = 2'b01,
    PassUpper = 2'b10,
    PassSums  = 2'b11
  } pass_e;

  // Term j of a pass is second[j] * source[(i - j) mod h]. Those of column i come first.
  typedef struct packed {
    pass_e       pass;
    logic        high;         // of column h + i
    logic        ends_column;
    logic        ends_pass;
    logic        ends_all;
    half_index_t i;
  } term_t;

  function automatic length_t address_of(length_t index, half_index_t half);
    length_t excess = index - length_t'(half);
    logic is_lower = excess[LengthBits-1];
    return {!is_lower, half_index_t'(is_lower ? index : excess)};
  endfunction

endpackage

`default_nettype wire
