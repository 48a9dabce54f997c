// Makes a ternary polynomial from a list of secret indices: NTRUEncrypt's r, or a stored F. It reads
// the whole input, an index or a word in each cycle, and then writes a row in each. One bitmap finds
// the repeats, and two more collect the 1s and the -1s.
`default_nettype none

module zyntru_indexer
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
  import zyntru_indexer_pkg::*;
(
    input  wire logic          clk_i,
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);

  localparam int unsigned ReducerLatency = 5, BitmapLatency = 2;
  localparam int unsigned RowsPerLine = $bits(columns_t) / Lanes;
  typedef logic [$bits(byte_count_t)+2:0] bit_count_t;

  typedef struct packed {
    logic [3:0] unused;
    logic [7:0] ones;
    logic [3:0] bits;
  } argument_t;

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
  logic splitting_q, input_ready, cuts, is_whole, has_field_q, ends_q;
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
    {has_field_q, ends_q} <= {cuts && is_whole, cuts && !is_whole};
  end

  logic is_index;
  length_t index;
  zyntru_indexer_reducer u_reducer (
      .clk_i,
      .n_i(n_q),
      .bits_i(bits_q),
      .reduces_i(distinct_q),
      .valid_i(has_field_q),
      .field_i(field),
      .valid_o(is_index),
      .index_o(index)
  );

  // Is the index new?
  columns_t seen;
  zyntru_indexer_bitmap u_seen (
      .clk_i,
      .clear_i (clear_q),
      .line_i  (line_t'(index >> ColumnBits)),
      .marks_i (columns_t'(is_index) << index[ColumnBits-1:0]),
      .before_o(seen)
  );

  logic looked_up, is_new_q, has_field, has_ended;
  length_t looked_up_index, index_q;
  zyntru_delay #(
      .Width (1 + $bits(length_t)),
      .Cycles(BitmapLatency)
  ) u_index (
      .clk_i,
      .value_i({is_index, index}),
      .value_o({looked_up, looked_up_index})
  );
  zyntru_delay #(
      .Width (2),
      .Cycles(ReducerLatency + BitmapLatency + 1)
  ) u_field (
      .clk_i,
      .value_i({has_field_q, ends_q}),
      .value_o({has_field, has_ended})
  );

  // Whose turn is it? In a stored list every field has one, and otherwise only a new index.
  logic [7:0] turns_left_q;
  logic [1:0] signs_q;  // which of the two bitmaps is being filled, if any
  always_ff @(posedge clk_i) begin
    is_new_q <= looked_up && !seen[looked_up_index[ColumnBits-1:0]];
    index_q  <= looked_up_index;
    if (distinct_q ? is_new_q : has_field) begin
      turns_left_q <= turns_left_q == 1 ? ones_q : turns_left_q - 1'b1;
      if (turns_left_q == 1) signs_q <= signs_q << 1;
    end
    if (clear_q) {turns_left_q, signs_q} <= {ones_q, 2'b01};
  end

  // The rows are read out through the same port.
  logic writing_q;
  row_t row_q;
  always_ff @(posedge clk_i) begin
    writing_q <= !request_i.halt && (has_ended || (writing_q && row_q != last_row_q));
    row_q <= writing_q && row_q != last_row_q ? row_q + 1'b1 : '0;
  end

  lanes_t [1:0][RowsPerLine-1:0] lines;
  for (genvar sign = 0; sign < 2; sign++) begin : gen_sign
    zyntru_indexer_bitmap u_marks (
        .clk_i,
        .clear_i(clear_q),
        .line_i(writing_q ? line_t'(row_q >> $clog2(RowsPerLine)) : line_t'(index_q >> ColumnBits)),
        .marks_i(columns_t'(is_new_q && signs_q[sign]) << index_q[ColumnBits-1:0]),
        .before_o(lines[sign])
    );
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

  lanes_t ones_of_row_q, minus_ones_of_row_q;
  logic sets_flag_q;
  always_ff @(posedge clk_i) begin
    place_q <= place;
    ones_of_row_q <= lines[0][place.row[$clog2(RowsPerLine)-1:0]];
    minus_ones_of_row_q <= lines[1][place.row[$clog2(RowsPerLine)-1:0]];
    sets_flag_q <= place.last && distinct_q && signs_q != 0;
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
      response_o.write.coefficients[lane] =
          minus_ones_of_row_q[lane] ? '1 : coefficient_t'(ones_of_row_q[lane]);
    end
  end

endmodule

`default_nettype wire
