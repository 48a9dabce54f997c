// Stands between the shell and the units of a design that has the byte memory. It fills in the
// request's bytes, message and flag, and carries the response's bytes to where they belong. A command
// with a RANGES word is done only once all its bytes have moved. Any other passes in the same cycle.
`default_nettype none

module zyntru_byte_streams
  import zyntru_interface_pkg::*;
  import zyntru_unit_pkg::*;
  import zyntru_bytes_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    input  wire ranges_t ranges_i,
    output logic         fit_o,
    output logic         blocked_o,

    input  wire unit_request_t  request_i,
    output unit_request_t       request_o,
    input  wire unit_response_t response_i,
    output unit_response_t      response_o
);

  // Cycles for which a wipe stops the streams: more than a reader's latency.
  localparam int unsigned StopCycles = 8;

  form_t  form;
  route_t route;
  logic   message_pending_q;
  assign form = request_i.command.form;

  zyntru_range_check u_check (
      .clk_i,
      .form_i(form),
      .ranges_i,
      .route_o(route),
      .fit_o,
      .start_i(request_i.start),
      .message_pending_i(message_pending_q),
      .blocked_o
  );

  (* max_fanout = 64 *) logic stop_q;
  logic stopped_enough, wiping_q, sweeping;
  zyntru_delay #(
      .Cycles(StopCycles)
  ) u_stop (
      .clk_i,
      .value_i(request_i.wipe),
      .value_o(stopped_enough)
  );
  always_ff @(posedge clk_i) begin
    stop_q <= request_i.halt || request_i.wipe || (stop_q && !stopped_enough);
  end

  bank_write_t write;
  message_t stored, message;
  logic stored_ready;

  zyntru_byte_reader u_input_reader (
      .clk_i,
      .stop_i(stop_q),
      .write_i(write),
      .start_i(request_i.start && route.from_memory),
      .prefixed_i(1'b0),
      .first_i(route.first),
      .second_i('0),
      .message_o(stored),
      .ready_i(stored_ready)
  );

  zyntru_byte_reader u_message_reader (
      .clk_i,
      .stop_i(stop_q),
      .write_i(write),
      .start_i(request_i.start && route.has_message),
      .prefixed_i(form.prefixed),
      .first_i(form.hashes ? route.first : '0),
      .second_i(route.second),
      .message_o(message),
      .ready_i(response_i.message_ready)
  );

  logic packet_ready, input_valid, taken, input_pending, starved;
  word_t input_word, taken_word;
  zyntru_byte_input u_input (
      .clk_i,
      .stop_i(stop_q),
      .start_i(request_i.start),
      .route_i(route),
      .unit_done_i(response_i.done),
      .packet_valid_i(request_i.word_valid),
      .packet_word_i(request_i.word),
      .packet_ended_i(request_i.packet_ended),
      .packet_ready_o(packet_ready),
      .stored_valid_i(stored.valid),
      .stored_word_i(stored.word),
      .stored_ready_o(stored_ready),
      .valid_o(input_valid),
      .word_o(input_word),
      .ready_i(response_i.input_ready),
      .taken_o(taken),
      .taken_word_o(taken_word),
      .pending_o(input_pending),
      .starved_o(starved)
  );

  logic moves_bytes_q, unit_done_q, refused_q, ends, ended, output_spacious, reply_push;
  byte_lanes_t written_lanes;
  word_t written_word, reply_word;
  assign ends = moves_bytes_q && (response_i.done || unit_done_q) && !input_pending;

  zyntru_byte_output u_output (
      .clk_i,
      .stop_i(stop_q),
      .start_i(request_i.start),
      .route_i(route),
      .push_i(form.has_output ? response_i.output_push : taken),
      .word_i(form.has_output ? response_i.output_word : taken_word),
      .spacious_o(output_spacious),
      .end_i(ends),
      .ended_o(ended),
      .stored_lanes_o(written_lanes),
      .stored_word_o(written_word),
      .reply_spacious_i(request_i.reply_spacious),
      .reply_push_o(reply_push),
      .reply_word_o(reply_word)
  );

  zyntru_byte_writer u_writer (
      .clk_i,
      .rst_i,
      .halt_i(request_i.halt),
      .start_i(request_i.start),
      .address_i(route.to),
      .lanes_i(written_lanes),
      .word_i(written_word),
      .wipe_i(request_i.wipe),
      .sweeping_o(sweeping),
      .write_o(write)
  );

  logic flag_q, wiped;
  assign wiped = wiping_q && !sweeping;

  always_ff @(posedge clk_i) begin
    moves_bytes_q <= form.has_input || form.has_output;
    unit_done_q   <= moves_bytes_q && (response_i.done || unit_done_q) && input_pending;
    if (response_i.done) refused_q <= response_i.refused;

    if (request_i.start && route.has_message) message_pending_q <= 1'b1;
    if (message.last && response_i.message_ready) message_pending_q <= 1'b0;
    flag_q   <= (flag_q || response_i.sets_flag) && !response_i.clears_flag;
    // The units have answered the wipe, and the sweep has yet to end.
    wiping_q <= !request_i.halt && (response_i.wiped || (wiping_q && sweeping));
    if (stop_q) {unit_done_q, message_pending_q, flag_q} <= '0;
  end

  always_comb begin
    request_o = request_i;
    request_o.command.bytes = route.first.count;
    request_o.command.words = route.words;
    request_o.input_valid = input_valid;
    request_o.input_word = input_word;
    request_o.output_spacious = output_spacious;
    request_o.message = message;
    request_o.flag = flag_q;
  end

  // The word for the reply is zero unless there is one.
  always_comb begin
    response_o = response_i;
    response_o.wiped = wiped;
    response_o.word_ready |= packet_ready;
    response_o.reply_push |= reply_push;
    response_o.reply_word |= reply_word;
    if (moves_bytes_q) begin
      response_o.done = ended;
      response_o.refused = refused_q;
      response_o.starved = starved;
    end
  end

endmodule

`default_nettype wire
