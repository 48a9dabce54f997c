// The random input. A draw takes exactly the words that hold its bytes. NTRU's second sampler begins
// in the middle of one of them, so the same words are also offered half a word later. Latency 1.
`default_nettype none

module zyntru_core_random
  import zyntru_core_pkg::*;
(
    input wire logic   clk_i,
    input wire logic   draw_i,
    input wire count_t draw_bytes_i,
    input wire logic   shut_i,

    input  wire logic  valid_i,
    input  wire word_t word_i,
    output logic       ready_o,
    output count_t     bytes_o,  // that the draw still lacks

    output inlet_t    aligned_o,
    output inlet_t    shifted_o,
    input  wire logic take_i
);

  localparam count_t WordBytes = count_t'(zyntru_unit_pkg::WordBytes);
  localparam int unsigned HalfBits = $bits(word_t) / 2;

  logic last;
  logic [HalfBits-1:0] upper_half_q;
  assign last = bytes_o <= WordBytes;

  always_ff @(posedge clk_i) begin
    if (valid_i && ready_o) bytes_o <= last ? '0 : bytes_o - WordBytes;
    if (draw_i) bytes_o <= draw_bytes_i;
    if (take_i && aligned_o.valid) upper_half_q <= aligned_o.word[HalfBits+:HalfBits];
    if (shut_i) {bytes_o, upper_half_q} <= '0;
  end

  zyntru_core_inlet u_inlet (
      .clk_i,
      .open_i (draw_i),
      .shut_i,
      .valid_i,
      .word_i,
      .last_i (last),
      .ready_o,
      .inlet_o(aligned_o),
      .take_i
  );

  // The draw's last half-word makes one more word, with no partner.
  assign shifted_o = '{
          valid: aligned_o.valid || aligned_o.ended,
          ended: 1'b0,
          word: {aligned_o.word[HalfBits-1:0], upper_half_q}
      };

endmodule

`default_nettype wire
