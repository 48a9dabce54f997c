// Keeps the first bytes below 3^5, and then gives them in order. They move along a shift register, so
// which bytes were dropped steers only its enable. Latency 2 from `gives_i`.
`default_nettype none

module zyntru_filter_sieve #(
    parameter int unsigned Depth = 32
) (
    input wire logic clk_i,

    input wire logic                       start_i,
    input wire logic [$clog2(Depth+1)-1:0] wanted_i,

    input  wire logic       offers_i,
    input  wire logic [7:0] byte_i,
    output logic            is_short_o,

    input wire logic gives_i,
    output logic [7:0] byte_o,  // zero once all have been given

    input wire logic flushes_i  // Depth cycles of this erase it
);

  localparam logic [7:0] Limit = 3 ** 5;
  typedef logic [$clog2(Depth+1)-1:0] count_t;

  count_t missing_q, held_q;
  logic [7:0] byte_q, oldest;
  logic is_held_q;
  (* max_fanout = 64 *) logic shifts_q;
  (* max_fanout = 64 *) logic [$clog2(Depth)-1:0] tap_q;
  logic keeps;
  assign keeps = offers_i && byte_i < Limit && is_short_o;

  always_ff @(posedge clk_i) begin
    shifts_q <= keeps || flushes_i;
    byte_q   <= keeps ? byte_i : '0;
    if (keeps) {missing_q, is_short_o} <= {missing_q - 1'b1, missing_q != 1};
    if (gives_i && held_q != 0) held_q <= held_q - 1'b1;
    if (start_i) {missing_q, held_q, is_short_o} <= {wanted_i, wanted_i, 1'b1};
    if (flushes_i) {missing_q, is_short_o} <= '0;

    tap_q <= held_q == 0 ? '0 : $bits(tap_q)'(held_q - 1'b1);
    // With too few, the register would still hold an earlier command's bytes.
    is_held_q <= gives_i && held_q != 0 && !is_short_o;
    byte_o <= is_held_q ? oldest : '0;
  end

  for (genvar plane = 0; plane < 8; plane++) begin : gen_plane
    logic [Depth-1:0] bits_q;
    always_ff @(posedge clk_i) if (shifts_q) bits_q <= {bits_q[Depth-2:0], byte_q[plane]};
    assign oldest[plane] = bits_q[tap_q];
  end

endmodule

`default_nettype wire
