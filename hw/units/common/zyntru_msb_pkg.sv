// NTRUEncrypt's order of bits: the first byte's top bit comes first.
`default_nettype none

package zyntru_msb_pkg;
  import zyntru_unit_pkg::*;

  localparam int unsigned SplitterLatency = 2;

  // Between a word of the streams, whose first byte is lowest, and one whose first bit is highest.
  function automatic logic [WordBits-1:0] swapped(logic [WordBytes-1:0][7:0] word);
    logic [WordBytes-1:0][7:0] result;
    for (int lane = 0; lane < WordBytes; lane++) result[lane] = word[WordBytes-1-lane];
    return result;
  endfunction

endpackage

`default_nettype wire
