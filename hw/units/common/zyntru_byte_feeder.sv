// Hands out the bytes of words one at a time, the lowest first. Each word takes one more cycle than it
// has bytes. It holds zeros while it is not running.
`default_nettype none

module zyntru_byte_feeder
  import zyntru_unit_pkg::*;
(
    input wire logic clk_i,
    input wire logic running_i,

    input  wire logic                       valid_i,
    input  wire logic [       WordBits-1:0] word_i,
    input  wire logic [$clog2(WordBytes):0] count_i,  // of the word's bytes, which may be 0
    output logic                            ready_o,

    output logic            valid_o,
    output logic      [7:0] byte_o,
    input  wire logic       take_i
);

  logic [WordBits-1:0] word_q;
  logic [$clog2(WordBytes):0] left_q;
  assign ready_o = running_i && !valid_o;
  assign byte_o  = word_q[7:0];

  always_ff @(posedge clk_i) begin
    if (!running_i) begin
      {word_q, left_q, valid_o} <= '0;
    end else if (!valid_o) begin
      word_q  <= word_i;
      left_q  <= count_i;
      valid_o <= valid_i && count_i != 0;
    end else if (take_i) begin
      word_q  <= word_q >> 8;
      left_q  <= left_q - 1'b1;
      valid_o <= left_q != 1;
    end
  end

endmodule

`default_nettype wire
