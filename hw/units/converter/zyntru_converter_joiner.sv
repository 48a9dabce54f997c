// Encodes the source's rows into words. Each cycle either asks for a row or gives a word, until the
// output is full. Rows beyond n are zero. Latency ReadLatency + 2.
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
    logic                  joins;
    logic                  gives;
    logic                  last;
    logic [OffsetBits-1:0] offset;
  } tag_t;

  logic running_q, asks, gives;
  level_t level_q;
  word_count_t words_left_q;
  logic [RowBits:0] row_q;
  assign asks = running_q && level_q.words == 0;
  assign gives = running_q && level_q.words != 0 && spacious_i;
  assign request_o = '{valid: asks, from_second: 1'b0, index: index_t'({row_q, LaneBits'(0)})};

  always_ff @(posedge clk_i) begin
    if (asks) begin
      level_q <= level_q + level_t'(nibbles_of(encoding_i));
      if (!row_q[RowBits]) row_q <= row_q + 1'b1;
    end
    if (gives) begin
      level_q.words <= level_q.words - 1'b1;
      words_left_q <= words_left_q - 1'b1;
      running_q <= words_left_q != 1;
    end
    if (start_i)
      {running_q, words_left_q, level_q, row_q} <= {1'b1, words_i, level_t'(0), $bits(row_q)'(0)};
    if (halt_i) running_q <= 1'b0;
  end

  tag_t arrived;
  (* max_fanout = 64 *)tag_t encoded_q;
  zyntru_delay #(
      .Width ($bits(tag_t)),
      .Cycles(ReadLatency)
  ) u_tag (
      .clk_i,
      .value_i({asks, gives, gives && words_left_q == 1, level_q.nibbles}),
      .value_o(arrived)
  );

  logic [Pairs-1:0] bad_pairs;
  for (genvar pair = 0; pair < Pairs; pair++) begin : gen_pair
    assign bad_pairs[pair] = window_i[2*pair][1] && window_i[2*pair+1][1];
  end

  row_bits_t bits_q;
  logic [HeldBits-1:0] held_q;
  always_ff @(posedge clk_i) begin
    encoded_q <= arrived;
    bits_q <= arrived.joins ? encoded(window_i, encoding_i) : '0;
    has_bad_pair_o <= arrived.joins && encoding_i == TritPairs && bad_pairs != 0;

    if (clear_i) held_q <= '0;
    else if (encoded_q.gives) held_q <= held_q << WordBits;
    else
      held_q <= held_q | HeldBits'(bits_q) << HeldBits - MostRowBits >> NibbleBits * encoded_q.offset;
    word_o <= encoded_q.gives ? swapped(held_q[HeldBits-1-:WordBits]) : '0;
    {push_o, done_o} <= {encoded_q.gives, encoded_q.last};
  end

endmodule

`default_nettype wire
