// The arithmetic that SCOPE-I and SCOPE-II share. q is a power of two, or k * 2^m + 1 with a small k.
// Residues are from 0 to q - 1.
`default_nettype none

package zyntru_scope_pkg;
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;

  // A held residue is cut into digits. A choice among three multiples and zero shares its LUTs with
  // the adder that follows. The slides' digits of 4 and 3 bits pay off only with the slices' wide
  // multiplexers, which Yosys does not infer.
  localparam int unsigned DigitBits = 2;
  localparam int unsigned Choices = 2 ** DigitBits;
  localparam int unsigned MaxDigits = ceil_div(NarrowBits, DigitBits);
  // K-RED's result lies within about k times q, and one of that many candidates is chosen.
  localparam int unsigned MaxK = 15;

  // From a streamed coefficient to its multiples, and from those to a lane's adder.
  localparam int unsigned MultiplesLatency = 3;
  localparam int unsigned ProductLatency = 1;

  // Wide enough for any q. Synthesis drops the bits that a smaller one leaves zero.
  typedef logic [NarrowBits:0] residue_t;
  typedef residue_t [MaxDigits-1:0][Choices-1:0] multiples_t;

  // A lane needs at least two digits.
  function automatic int unsigned residue_bits(int unsigned q);
    return q < Choices ** 2 ? 2 * DigitBits : $clog2(q);
  endfunction

  function automatic int unsigned digits_of(int unsigned q);
    return ceil_div(residue_bits(q), DigitBits);
  endfunction

  // A sum of so many residues. Mod a power of two it may wrap.
  function automatic int unsigned sum_bits(int unsigned q, int unsigned residues);
    int unsigned exact = $clog2(residues * q);
    return is_power_of_two(q) || exact < residue_bits(q) ? residue_bits(q) : exact;
  endfunction

  function automatic int unsigned m_of(int unsigned q);
    return $clog2((q - 1) & ~(q - 2));
  endfunction

  function automatic int unsigned k_of(int unsigned q);
    return (q - 1) >> m_of(q);
  endfunction

  function automatic bit is_served(int unsigned q);
    return q >= 2 && (is_power_of_two(q) || (q % 2 == 1 && k_of(q) <= MaxK));
  endfunction

  // By shifts and adders, so that no tool takes a DSP for it.
  function automatic sum_t times(sum_t value, int unsigned factor);
    sum_t product = '0;
    for (int place = 0; place < NarrowBits; place++) begin
      if (factor[place]) product += value <<< place;
    end
    return product;
  endfunction

  // K-RED leaves a factor k in every product, and 1 / k is -2^m. A whole total times that could be
  // too large for the shell's reducers, so its upper part is multiplied by a residue instead.
  function automatic sum_t without_k(sum_t total, int unsigned q);
    int unsigned cut = QuotientBits - 1 - m_of(q) + $clog2(q) - 1;
    sum_t lower = total & ((sum_t'(1) << cut) - 1);
    int unsigned weight = 32'((64'd1 << (cut + m_of(q))) % 64'(q));
    if (is_power_of_two(q)) return total;
    return -(lower <<< m_of(q)) - times(total >>> cut, weight);
  endfunction

endpackage

`default_nettype wire
