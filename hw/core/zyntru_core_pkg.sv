// Types that the parts of the core without a CPU share.
`default_nettype none

package zyntru_core_pkg;
  import zyntru_unit_pkg::WordBits;

  typedef logic [WordBits-1:0] word_t;
  typedef logic [$clog2(zyntru_design_pkg::Instructions)-1:0] address_t;
  // Enough for the bytes of any draw, and for the words of any key.
  typedef logic [13:0] count_t;

  localparam int unsigned Inputs = 4;  // one for each member of port_e
  // A bit for the public and one for the secret input, output or key.
  typedef logic [1:0] sides_t;

  typedef struct packed {
    logic  valid;
    logic  ended;  // its last word has been taken
    word_t word;
  } inlet_t;

endpackage

`default_nettype wire
