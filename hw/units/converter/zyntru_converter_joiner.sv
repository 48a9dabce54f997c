// Encodes the source's rows into words. Each cycle may give a word and ask for a row, until the
// output is full and every row has been checked. Rows beyond n are zero. Latency ReadLatency + 2.
`default_nettype none

module zyntru_converter_joiner
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
  import zyntru_converter_pkg::*;
  import zyntru_msb_pkg::*;
(
    input wire logic clk_i,
    input wire logic halt_i,
    input wire logic clear_i,

    input wire logic        start_i,
    input wire encoding_e   encoding_i,
    input wire word_count_t words_i,
    input wire row_t        last_row_i,

    output window_request_t    request_o,
    input  wire coefficients_t window_i,

    input  wire logic                spacious_i,
    output logic                     push_o,
    output logic      [WordBits-1:0] word_o,
    output logic                     has_bad_pair_o,
    output logic                     done_o
);

  localparam int unsigned OffsetBits = $clog2(WordBits / NibbleBits);
  localparam int unsigned HeldBits = WordBits - NibbleBits + MostRowBits;

  // How much is held: whole words, which must go first, and then nibbles.
  typedef struct packed {
    logic [1:0]            words;
    logic [OffsetBits-1:0] nibbles;
  } level_t;

  typedef struct packed {
    logic                  gives;
    logic                  last;
    logic [OffsetBits-1:0] offset;
  } tag_t;

  logic running_q, has_rows_q, asks, gives, finishes;
  level_t level_q;
  word_count_t words_left_q;
  row_t row_q;
  assign gives = running_q && level_q.words != 0 && spacious_i;
  assign asks = running_q && level_q.words == 2'(gives);
  assign finishes = gives && words_left_q == 1 && !has_rows_q;
  assign request_o = '{
          valid: asks && has_rows_q,
          from_second: 1'b0,
          index: index_t'({row_q, LaneBits'(0)})
      };

  always_ff @(posedge clk_i) begin
    if (gives) level_q.words <= level_q.words - 1'b1;
    if (gives && words_left_q != 1) words_left_q <= words_left_q - 1'b1;
    if (asks) begin
      level_q <= level_t'(level_q.nibbles) + level_t'(nibbles_of(encoding_i));
      row_q   <= row_q + 1'b1;
      if (row_q == last_row_i) has_rows_q <= 1'b0;
    end
    if (start_i) begin
      {running_q, has_rows_q, words_left_q} <= {2'b11, words_i};
      {level_q, row_q} <= '0;
    end
    if (finishes || halt_i) running_q <= 1'b0;
  end

  logic has_row;
  tag_t arrived;
  (* max_fanout = 64 *)tag_t encoded_q;
  zyntru_delay #(
      .Width (1 + $bits(tag_t)),
      .Cycles(ReadLatency)
  ) u_tag (
      .clk_i,
      .value_i({request_o.valid, gives, finishes, level_q.nibbles}),
      .value_o({has_row, arrived})
  );

  logic [Pairs-1:0] bad_pairs;
  for (genvar pair = 0; pair < Pairs; pair++) begin : gen_pair
    assign bad_pairs[pair] = window_i[2*pair][1] && window_i[2*pair+1][1];
  end

  row_bits_t bits, bits_q;
  logic [HeldBits-1:0] held_q, placed;
  logic [WordBits-1:0] word;
  assign bits   = encoded(window_i, encoding_i);
  assign placed = HeldBits'(bits_q) << HeldBits - MostRowBits >> NibbleBits * encoded_q.offset;
  assign word   = swapped(held_q[HeldBits-1-:WordBits]);

  always_ff @(posedge clk_i) begin
    encoded_q <= arrived;
    bits_q <= has_row ? bits : '0;
    has_bad_pair_o <= has_row && encoding_i == TritPairs && bad_pairs != 0;

    held_q <= clear_i ? '0 : (encoded_q.gives ? held_q << WordBits : held_q) | placed;
    word_o <= encoded_q.gives ? word : '0;
    {push_o, done_o} <= {encoded_q.gives, encoded_q.last};
  end

endmodule

`default_nettype wire
