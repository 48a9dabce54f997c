// NTRUEncrypt's encodings of a row. Each fills whole nibbles, and has its first coefficient highest.
`default_nettype none

package zyntru_converter_pkg;
  import zyntru_pkg::*;

  localparam int unsigned FieldBits = 11, PairBits = 3, Pairs = Lanes / 2;
  localparam int unsigned NibbleBits = 4, MostRowBits = Lanes * FieldBits;
  typedef logic [MostRowBits-1:0] row_bits_t;
  typedef logic [$clog2(MostRowBits/NibbleBits+1)-1:0] nibbles_t;

  typedef enum logic [1:0] {
    Fields,
    Residues,  // mod 4
    TritPairs
  } encoding_e;

  function automatic nibbles_t nibbles_of(encoding_e encoding);
    if (encoding == Fields) return nibbles_t'(MostRowBits / NibbleBits);
    return nibbles_t'((encoding == Residues ? 2 * Lanes : PairBits * Pairs) / NibbleBits);
  endfunction

  // Three bits are a number of two digits in base 3, and the digit 2 is the trit -1.
  function automatic coefficient_t trit_of(logic [PairBits-1:0] pair, logic is_second);
    logic [7:0] ones, twos;
    {ones, twos} = is_second ? {8'b1001_0010, 8'b0010_0100} : {8'b0011_1000, 8'b1100_0000};
    return twos[pair] ? '1 : coefficient_t'(ones[pair]);
  endfunction

  // A trit's two lowest bits are 0, 1 or 3. The pair -1, -1 would be 8, and gives 0.
  function automatic logic [PairBits-1:0] pair_of(logic [1:0] first, logic [1:0] second);
    logic [PairBits-1:0] high, low;
    high = first[1] ? 3'd6 : first[0] ? 3'd3 : 3'd0;
    low  = second[1] ? 3'd2 : PairBits'(second[0]);
    return high + low;
  endfunction

  function automatic coefficients_t decoded(row_bits_t bits, encoding_e encoding);
    coefficients_t row;
    for (int lane = 0; lane < Lanes; lane++) begin
      row[lane] = coefficient_t'(signed'(bits[MostRowBits-1-FieldBits*lane-:FieldBits]));
      if (encoding == TritPairs) begin
        row[lane] = trit_of(bits[MostRowBits-1-PairBits*(lane/2)-:PairBits], lane % 2 == 1);
      end
    end
    return row;
  endfunction

  function automatic row_bits_t encoded(coefficients_t row, encoding_e encoding);
    row_bits_t fields, residues = '0, pairs = '0;
    for (int lane = 0; lane < Lanes; lane++) begin
      fields[MostRowBits-1-FieldBits*lane-:FieldBits] = FieldBits'(row[lane]);
      residues[MostRowBits-1-2*lane-:2] = 2'(row[lane]);
    end
    for (int pair = 0; pair < Pairs; pair++) begin
      pairs[MostRowBits-1-PairBits*pair-:PairBits] = pair_of(2'(row[2*pair]), 2'(row[2*pair+1]));
    end
    return encoding == Fields ? fields : encoding == Residues ? residues : pairs;
  endfunction

endpackage

`default_nettype wire
