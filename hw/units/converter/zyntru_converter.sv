// NTRUEncrypt's conversions between bytes and polynomials. Each takes a cycle for each row or for
// each word, whichever are more.
`default_nettype none

module zyntru_converter
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
  import zyntru_converter_pkg::*;
  import zyntru_msb_pkg::SplitterLatency;
(
    input  wire logic          clk_i,
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);

  decoded_command_t command;
  assign command = request_i.command;

  (* max_fanout = 64 *) encoding_e encoding_q;
  (* max_fanout = 64 *) logic clear_q;
  logic declines_q, unpacks_q;
  row_t last_row_q;
  always_ff @(posedge clk_i) begin
    encoding_q <= command.form.ternary ? TritPairs :
        command.opcode == OpcodePackMod4 ? Residues : Fields;
    declines_q <= !command.form.ternary && command.modulus.q != 2 ** FieldBits;
    unpacks_q <= command.form.has_target;
    last_row_q <= row_of(command.n - 1'b1);
    clear_q <= request_i.start || request_i.wipe;
  end

  logic splitting_q, input_ready, cuts;
  row_t row_q;
  row_bits_t bits;
  zyntru_msb_splitter #(
      .Width(MostRowBits),
      .Grain(NibbleBits)
  ) u_splitter (
      .clk_i,
      .running_i(splitting_q),
      .grains_i(nibbles_of(encoding_q)),
      .valid_i(request_i.input_valid),
      .word_i(request_i.input_word),
      .ready_o(input_ready),
      .cuts_o(cuts),
      .bits_o(bits)
  );

  place_t place;
  coefficients_t coefficients, coefficients_q;
  assign coefficients = decoded(bits, encoding_q);

  always_ff @(posedge clk_i) begin
    if (cuts) {splitting_q, row_q} <= {row_q != last_row_q, row_q + 1'b1};
    if (request_i.start) {splitting_q, row_q} <= {unpacks_q, row_t'(0)};
    if (request_i.halt) splitting_q <= 1'b0;
    coefficients_q <= coefficients;
  end

  zyntru_delay #(
      .Width ($bits(place_t)),
      .Cycles(SplitterLatency + 1)
  ) u_place (
      .clk_i,
      .value_i({{Lanes{cuts}}, row_q, cuts && row_q == last_row_q}),
      .value_o(place)
  );

  window_request_t window_request;
  logic push, has_bad_pair, packed_all;
  logic [WordBits-1:0] word;
  zyntru_converter_joiner u_joiner (
      .clk_i,
      .halt_i(request_i.halt),
      .clear_i(clear_q),
      .start_i(request_i.start && !unpacks_q),
      .encoding_i(encoding_q),
      .words_i(command.words),
      .last_row_i(last_row_q),
      .request_o(window_request),
      .window_i(request_i.window),
      .spacious_i(request_i.output_spacious),
      .push_o(push),
      .word_o(word),
      .has_bad_pair_o(has_bad_pair),
      .done_o(packed_all)
  );

  always_comb begin
    response_o = '0;
    response_o.done = place.last || packed_all;
    response_o.wiped = request_i.wipe;
    response_o.declines = declines_q;
    response_o.input_ready = input_ready;
    response_o.window_request = window_request;
    response_o.output_push = push;
    response_o.output_word = word;
    response_o.sets_flag = has_bad_pair;
    response_o.write = '{place: place, coefficients: coefficients_q};
  end

endmodule

`default_nettype wire
