// Draws trits of a fixed weight by the Fisher-Yates shuffle, from the inside out: trit i takes a
// uniform place j <= i, and what was there moves to i. The first weight / 2 trits are 1, and as many
// more are -1. A draw of j takes as many bits as i has, and is repeated while it exceeds i. It never
// spans two words. A trit takes 4 cycles, and each repeated draw 2 more.
//
// For research only: j is a secret address, the cycles and the words taken depend on the random
// input, and nothing wipes.
`default_nettype none

module zyntru_fisher_yates_sampler
  import zyntru_pkg::*;
  import zyntru_unit_pkg::WordBits;
(
    input wire logic    clk_i,
    input wire logic    rst_i,
    input wire logic    start_i,
    input wire length_t n_i,
    input wire length_t weight_i,

    input  wire logic                valid_i,
    input  wire logic [WordBits-1:0] word_i,
    output logic                     ready_o,

    output place_t                  place_o,
    output logic   [Lanes-1:0][1:0] codes_o
);

  typedef enum logic [2:0] {
    Idle,
    Fetching,
    Drawing,
    Checking,
    Moving,
    Placing,
    Delivering
  } state_e;

  state_e state_q;
  logic [WordBits-1:0] word_q;
  logic [$clog2(WordBits+LengthBits)-1:0] used_q, used_next;
  logic [$clog2(LengthBits+1)-1:0] draw_bits_q;
  length_t i_q, j_q, mask_q;
  logic is_top, placing_q;
  logic [1:0] code_q, read;

  assign ready_o = state_q == Fetching;
  assign used_next = used_q + $bits(used_q)'(draw_bits_q);
  assign is_top = i_q == n_i - 1'b1;

  always_ff @(posedge clk_i) begin
    // The new trit is written in the cycle after Moving, while the next draw is made.
    placing_q <= state_q == Moving;
    code_q <= i_q >= weight_i ? 2'd0 : i_q >= weight_i >> 1 ? 2'd2 : 2'd1;

    unique case (state_q)
      Fetching: begin
        {word_q, used_q} <= {word_i, $bits(used_q)'(0)};
        if (valid_i) state_q <= Drawing;
      end
      Drawing: begin
        j_q <= length_t'(word_q >> used_q) & mask_q;
        used_q <= used_next;
        state_q <= used_next > $bits(used_q)'(WordBits) ? Fetching : Checking;
      end
      Checking: state_q <= j_q > i_q ? Drawing : Moving;
      Moving: begin
        i_q <= is_top ? '0 : i_q + 1'b1;
        if (i_q == mask_q) {mask_q, draw_bits_q} <= {length_t'({mask_q, 1'b1}), draw_bits_q + 1'b1};
        state_q <= is_top ? Placing : Drawing;
      end
      Placing:  state_q <= Delivering;
      Delivering: begin
        i_q <= i_q + 1'b1;
        if (is_top) state_q <= Idle;
      end
      default: begin
        {i_q, mask_q, draw_bits_q} <= '0;
        state_q <= start_i ? Fetching : Idle;
      end
    endcase
    if (rst_i) state_q <= Idle;

    place_o <= '0;
    if (state_q == Delivering) begin
      place_o <= '{lanes: lane_of(i_q[LaneBits-1:0]), row: row_of(i_q), last: is_top};
    end
  end

  zyntru_memory #(
      .Width(2),
      .AddressBits(LengthBits)
  ) u_trits (
      .clk_i,
      .write_i(state_q == Moving || placing_q),
      .write_address_i(placing_q ? j_q : i_q),
      .data_i(placing_q ? code_q : read),
      .read_address_i(state_q == Delivering ? i_q : j_q),
      .data_o(read)
  );
  assign codes_o = {Lanes{read}};

endmodule

`default_nettype wire
