// One input stream. From `open_i` on it takes words, up to the one with `last_i`, so it never holds
// a word of a later request. `shut_i` ends it early and erases what it holds. Latency 1.
`default_nettype none

module zyntru_core_inlet
  import zyntru_core_pkg::*;
(
    input wire logic clk_i,
    input wire logic open_i,
    input wire logic shut_i,

    input  wire logic  valid_i,
    input  wire word_t word_i,
    input  wire logic  last_i,
    output logic       ready_o,

    output inlet_t    inlet_o,
    input  wire logic take_i
);

  logic open_q, room, valid;
  word_t word;
  assign ready_o = open_q && room;
  assign inlet_o = '{valid: valid, ended: !open_q && !valid, word: word};

  always_ff @(posedge clk_i) begin
    if (open_i) open_q <= 1'b1;
    if (shut_i || (valid_i && ready_o && last_i)) open_q <= 1'b0;
  end

  zyntru_skid_buffer #(
      .Width($bits(word_t))
  ) u_buffer (
      .clk_i,
      .rst_i  (shut_i),
      .valid_i(valid_i && open_q),
      .data_i (word_i),
      .ready_o(room),
      .valid_o(valid),
      .data_o (word),
      .ready_i(take_i)
  );

endmodule

`default_nettype wire
