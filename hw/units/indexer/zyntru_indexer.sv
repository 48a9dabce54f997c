// Makes a ternary polynomial from a list of secret indices: NTRUEncrypt's r, or a stored F. It reads
// the whole input, an index in each cycle, and then writes a row in each. One bitmap collects the
// indices of either sign, and so finds the repeats. Another collects those of the 1s.
`default_nettype none

module zyntru_indexer
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
  import zyntru_indexer_pkg::*;
  import zyntru_msb_pkg::SplitterLatency;
(
    input  wire logic          clk_i,
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);

  localparam int unsigned ReducerLatency = 5, BitmapLatency = 2;
  localparam int unsigned RowsPerLine = $bits(columns_t) / Lanes;
  typedef lanes_t [RowsPerLine-1:0] line_rows_t;
  typedef logic [$bits(byte_count_t)+2:0] bit_count_t;

  typedef struct packed {
    logic [3:0] unused;
    logic [7:0] ones;
    logic [3:0] bits;
  } argument_t;

  // The sign that the next new index gets, if any.
  typedef struct packed {
    logic plus;
    logic minus;
  } signs_t;

  argument_t argument;
  logic [3:0] bits_q;
  logic [7:0] ones_q;
  length_t n_q;
  row_t last_row_q;
  logic declines_q, distinct_q, clear_q;
  assign argument = request_i.command.argument;

  always_ff @(posedge clk_i) begin
    declines_q <= argument.unused != 0 || argument.ones == 0 ||
        argument.bits < 4'(LeastIndexBits) || argument.bits > 4'(MostIndexBits);
    {ones_q, bits_q} <= {argument.ones, argument.bits};
    distinct_q <= request_i.command.opcode == OpcodeScatterDistinct;
    n_q <= request_i.command.n;
    last_row_q <= row_of(request_i.command.n - 1'b1);
    clear_q <= request_i.start || request_i.wipe;
  end

  // The fields. The first cut that the input has no bits for ends the list.
  logic splitting_q, input_ready, cuts, is_whole, is_cut, is_end;
  bit_count_t bits_left_q;
  field_t field;
  zyntru_msb_splitter #(
      .Width(MostIndexBits)
  ) u_splitter (
      .clk_i,
      .running_i(splitting_q),
      .grains_i(bits_q),
      .valid_i(request_i.input_valid),
      .word_i(request_i.input_word),
      .ready_o(input_ready),
      .cuts_o(cuts),
      .bits_o(field)
  );

  assign is_whole = bits_left_q >= bit_count_t'(bits_q);
  always_ff @(posedge clk_i) begin
    if (cuts) {splitting_q, bits_left_q} <= {is_whole, bits_left_q - bit_count_t'(bits_q)};
    if (request_i.start) {splitting_q, bits_left_q} <= {1'b1, request_i.command.bytes, 3'b0};
    if (request_i.halt) splitting_q <= 1'b0;
  end

  zyntru_delay #(
      .Width (2),
      .Cycles(SplitterLatency)
  ) u_cut (
      .clk_i,
      .value_i({cuts && is_whole, cuts && !is_whole}),
      .value_o({is_cut, is_end})
  );

  logic is_index;
  length_t index;
  zyntru_indexer_reducer u_reducer (
      .clk_i,
      .n_i(n_q),
      .bits_i(bits_q),
      .reduces_i(distinct_q),
      .valid_i(is_cut),
      .field_i(field),
      .valid_o(is_index),
      .index_o(index)
  );

  logic has_field, has_ended;
  zyntru_delay #(
      .Width (2),
      .Cycles(ReducerLatency)
  ) u_field (
      .clk_i,
      .value_i({is_cut, is_end}),
      .value_o({has_field, has_ended})
  );

  // The rows are read out through the bitmaps' only port.
  logic  writing_q;
  row_t  row_q;
  line_t line;
  assign line = writing_q ? line_t'(row_q >> $clog2(RowsPerLine)) : line_t'(index >> ColumnBits);

  always_ff @(posedge clk_i) begin
    writing_q <= !request_i.halt && (has_ended || (writing_q && row_q != last_row_q));
    row_q <= writing_q && row_q != last_row_q ? row_q + 1'b1 : '0;
  end

  // Stage 1: the index is marked, unless those before it have used up the sign's turns.
  signs_t signs, signs_q;
  line_rows_t column_q, either, plus, either_q, plus_q;
  zyntru_indexer_bitmap u_either (
      .clk_i,
      .clear_i (clear_q),
      .line_i  (line),
      .marks_i (signs != '0 ? column_q : '0),
      .before_o(either)
  );
  zyntru_indexer_bitmap u_plus (
      .clk_i,
      .clear_i (clear_q),
      .line_i  (line),
      .marks_i (signs.plus ? column_q : '0),
      .before_o(plus)
  );

  // Stage 2: in a stored list every field takes a turn, and otherwise only a new index.
  logic [RowsPerLine-1:0] repeats_q;
  logic [7:0] turns_left_q;
  logic [1:0] competes_q;
  logic takes_turn, is_last_turn_q;
  assign takes_turn = competes_q[1] && repeats_q == 0;
  assign signs = takes_turn && is_last_turn_q ? signs_q >> 1 : signs_q;

  always_ff @(posedge clk_i) begin
    column_q   <= columns_t'(is_index) << index[ColumnBits-1:0];
    competes_q <= {competes_q[0], distinct_q ? is_index : has_field};
    for (int row = 0; row < RowsPerLine; row++) begin
      repeats_q[row] <= distinct_q && (either[row] & column_q[row]) != 0;
    end
    {either_q, plus_q, signs_q} <= {either, plus, signs};
    if (takes_turn) begin
      turns_left_q   <= is_last_turn_q ? ones_q : turns_left_q - 1'b1;
      is_last_turn_q <= is_last_turn_q ? ones_q == 1 : turns_left_q == 2;
    end
    if (clear_q) begin
      {turns_left_q, is_last_turn_q} <= {ones_q, ones_q == 1};
      signs_q <= '{plus: 1'b1, minus: 1'b0};
    end
  end

  place_t place, place_q;
  zyntru_delay #(
      .Width ($bits(place_t)),
      .Cycles(BitmapLatency)
  ) u_place (
      .clk_i,
      .value_i({{Lanes{writing_q}}, row_q, writing_q && row_q == last_row_q}),
      .value_o(place)
  );

  lanes_t either_of_row_q, plus_of_row_q;
  logic sets_flag_q;
  always_ff @(posedge clk_i) begin
    place_q <= place;
    either_of_row_q <= either_q[place.row[$clog2(RowsPerLine)-1:0]];
    plus_of_row_q <= plus_q[place.row[$clog2(RowsPerLine)-1:0]];
    sets_flag_q <= place.last && distinct_q && signs_q != '0;
  end

  always_comb begin
    response_o = '0;
    response_o.done = place_q.last;
    response_o.wiped = request_i.wipe;
    response_o.declines = declines_q;
    response_o.input_ready = input_ready;
    response_o.sets_flag = sets_flag_q;
    response_o.write.place = place_q;
    for (int lane = 0; lane < Lanes; lane++) begin
      response_o.write.coefficients[lane] = plus_of_row_q[lane] ?
          coefficient_t'(1) : {$bits(coefficient_t) {either_of_row_q[lane]}};
    end
  end

endmodule

`default_nettype wire
