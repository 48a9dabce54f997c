// Keeps the first bytes below 3^5, and then gives them in order, as words. They move along a shift
// register, so which bytes were dropped steers only its enable. Latency 2 from `gives_i`.
`default_nettype none

module zyntru_filter_sieve
  import zyntru_unit_pkg::*;
#(
    parameter int unsigned Words = 32  // an even number
) (
    input wire logic clk_i,

    input wire logic                                 start_i,
    input wire logic [$clog2(Words*WordBytes+1)-1:0] wanted_i,

    // After the last byte, `pads_i` for WordBytes - 1 cycles completes the last word. The first
    // `gives_i` may come two cycles later.
    input  wire logic       offers_i,
    input  wire logic [7:0] byte_i,
    input  wire logic       pads_i,
    output logic            is_short_o,

    input  wire logic                gives_i,
    output logic      [WordBits-1:0] word_o,   // zero once all have been given

    input wire logic flushes_i  // Words / 2 + 2 cycles of this erase it
);

  localparam logic [7:0] Limit = 3 ** 5;
  localparam int unsigned OffsetBits = $clog2(WordBytes);

  // The words go to two banks in turn, so that each fits one shift-register LUT for each bit.
  localparam int unsigned BankWords = Words / 2;

  // Stages 1 and 2: the bytes that are kept gather in a word.
  logic [$bits(wanted_i)-1:0] missing_q;
  logic [OffsetBits-1:0] gathered_q;
  logic [7:0] byte_q;
  logic [WordBits-1:0] word_q;
  logic keeps, fills, filled_bank_q;
  (* max_fanout = 64 *) logic gathers_q;
  logic [1:0] shifts_q;
  assign keeps = offers_i && byte_i < Limit && is_short_o;
  assign fills = gathers_q && gathered_q == '1;

  always_ff @(posedge clk_i) begin
    gathers_q <= keeps || pads_i;
    byte_q <= keeps ? byte_i : '0;
    if (keeps) {missing_q, is_short_o} <= {missing_q - 1'b1, missing_q != 1};
    if (gathers_q) {word_q, gathered_q} <= {byte_q, word_q[WordBits-1:8], gathered_q + 1'b1};
    if (fills) filled_bank_q <= !filled_bank_q;
    shifts_q <= flushes_i ? '1 : 2'(fills) << filled_bank_q;

    if (start_i) {missing_q, is_short_o} <= {wanted_i, 1'b1};
    if (start_i || flushes_i) {gathered_q, filled_bank_q} <= '0;
    if (flushes_i) {missing_q, is_short_o, word_q} <= '0;
  end

  // With enough bytes, the number of words is public, and so is the place of the oldest.
  typedef logic [$clog2(Words)-1:0] age_t;
  age_t age_q;
  (* max_fanout = 64 *) logic [$clog2(BankWords)-1:0] tap_q;
  logic has_words_q, next_bank_q;
  logic [1:0] is_held_q;
  logic [1:0][WordBits-1:0] tapped;

  always_ff @(posedge clk_i) begin
    if (gives_i) next_bank_q <= !next_bank_q;
    if (gives_i && age_q != 0) age_q <= age_q - 1'b1;
    if (gives_i && age_q == 0) has_words_q <= 1'b0;
    if (start_i) begin
      {has_words_q, next_bank_q} <= 2'b10;
      age_q <= age_t'((wanted_i - 1'b1) >> OffsetBits);
    end
    tap_q <= age_q[$bits(age_t)-1:1];
    // With too few, the register would still hold an earlier command's bytes.
    is_held_q <= 2'(gives_i && has_words_q && !is_short_o) << next_bank_q;
    word_o <= tapped[0] | tapped[1];
  end

  // Yosys makes shift-register LUTs only if the tap is a part-select, with no multiplexer after it.
  for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
    for (genvar plane = 0; plane < WordBits; plane++) begin : gen_plane
      logic [BankWords-1:0] bits_q;
      always_ff @(posedge clk_i) begin
        if (shifts_q[bank]) bits_q <= {bits_q[BankWords-2:0], word_q[plane]};
      end
      assign tapped[bank][plane] = bits_q[tap_q+:1] & is_held_q[bank];
    end
  end

endmodule

`default_nettype wire
