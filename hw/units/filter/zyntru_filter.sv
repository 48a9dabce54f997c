// The commands that judge and rewrite bytes one at a time: the sieve of NTRUEncrypt's mask generator,
// and the check of a message's padding. Nine cycles a word, and for the sieve eight more.
`default_nettype none

module zyntru_filter
  import zyntru_interface_pkg::*;
  import zyntru_unit_pkg::*;
(
    input  wire logic          clk_i,
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);

  // Five trits for each byte, for the longest polynomial.
  localparam int unsigned Depth = 320;
  localparam int unsigned SieveLatency = 2;
  typedef logic [$clog2(Depth+1)-1:0] depth_t;

  logic [15:0] argument;
  logic [7:0] salt_bytes_q, longest_q;
  logic declines_q, sieves_q;
  byte_count_t last_q, count_q;
  assign argument = request_i.command.argument;

  always_ff @(posedge clk_i) begin
    sieves_q <= request_i.command.opcode == OpcodeSieve;
    declines_q <= request_i.command.opcode == OpcodeSieve && (argument == 0 || argument > 16'(Depth));
    {longest_q, salt_bytes_q} <= argument;
    count_q <= request_i.command.bytes;
    last_q <= byte_count_t'({request_i.command.words - 1'b1, 3'b111});
  end

  // Both passes go on to the end of the last word. Only the sieve has the second.
  logic reading_q, giving_q, input_ready, has_byte, reads, gives, is_last;
  logic [7:0] given;
  byte_count_t place_q;
  assign reads   = has_byte && reading_q && request_i.output_spacious;
  assign gives   = giving_q && request_i.output_spacious;
  assign is_last = place_q == last_q;

  always_ff @(posedge clk_i) begin
    if (reads || gives) place_q <= is_last ? '0 : place_q + 1'b1;
    if (reads && is_last) {reading_q, giving_q} <= {1'b0, sieves_q};
    if (gives && is_last) giving_q <= 1'b0;
    if (request_i.start) {reading_q, place_q} <= {1'b1, byte_count_t'(0)};
    if (request_i.halt) {reading_q, giving_q} <= '0;
  end

  zyntru_byte_feeder u_feeder (
      .clk_i,
      .running_i(reading_q),
      .valid_i(request_i.input_valid),
      .word_i(request_i.input_word),
      .count_i($clog2(WordBytes + 1)'(WordBytes)),
      .ready_o(input_ready),
      .valid_o(has_byte),
      .byte_o(given),
      .take_i(reads)
  );

  // Stage 1: the byte, and where it stands.
  logic [7:0] byte_q;
  logic offers_q, is_salt_q, is_length_q, is_text_q, gives_q;
  always_ff @(posedge clk_i) begin
    byte_q <= reads ? given : '0;
    offers_q <= reads && sieves_q && place_q < count_q;
    gives_q <= gives;
    is_salt_q <= reads && !sieves_q && place_q < byte_count_t'(salt_bytes_q);
    is_length_q <= reads && !sieves_q && place_q == byte_count_t'(salt_bytes_q);
    is_text_q <= reads && !sieves_q && place_q > byte_count_t'(salt_bytes_q);
  end

  // Stages 2 and 3, of the padding.
  logic [7:0] text_left_q, checked_q, repaired_q;
  logic is_stray, has_stray_q;
  assign is_stray = is_length_q ? byte_q > longest_q : is_text_q && text_left_q == 0;

  always_ff @(posedge clk_i) begin
    if (is_length_q) text_left_q <= is_stray ? '0 : byte_q;
    if (is_text_q && !is_stray) text_left_q <= text_left_q - 1'b1;
    if (request_i.halt || request_i.wipe) text_left_q <= '0;
    checked_q   <= (is_salt_q || is_length_q || is_text_q) && !is_stray ? byte_q : '0;
    has_stray_q <= is_stray && byte_q != 0;
    repaired_q  <= checked_q;
  end

  // The same stages of the sieve.
  depth_t flushes_left_q;
  logic flushing_q, is_short;
  logic [7:0] sieved;
  zyntru_filter_sieve #(
      .Depth(Depth)
  ) u_sieve (
      .clk_i,
      .start_i(request_i.start),
      .wanted_i(depth_t'(argument)),
      .offers_i(offers_q),
      .byte_i(byte_q),
      .is_short_o(is_short),
      .gives_i(gives_q),
      .byte_o(sieved),
      .flushes_i(flushing_q)
  );

  always_ff @(posedge clk_i) begin
    flushes_left_q <= flushing_q ? flushes_left_q - 1'b1 : depth_t'(Depth);
    flushing_q <= !request_i.halt && (request_i.wipe || (flushing_q && flushes_left_q != 0));
  end

  // Stage 4: the words.
  logic emits, has_result, ends_word, ends, pushes_q, done_q, sets_flag_q;
  logic [WordBits-1:0] word_q;
  assign emits = sieves_q ? gives : reads;
  zyntru_delay #(
      .Width (3),
      .Cycles(1 + SieveLatency)
  ) u_tags (
      .clk_i,
      .value_i({emits, emits && place_q[2:0] == '1, emits && is_last}),
      .value_o({has_result, ends_word, ends})
  );

  always_ff @(posedge clk_i) begin
    if (has_result) word_q <= {sieved | repaired_q, word_q[WordBits-1:8]};
    if (flushing_q) word_q <= '0;
    {pushes_q, done_q} <= {ends_word, ends};
    sets_flag_q <= has_stray_q || (ends && sieves_q && is_short);
  end

  always_comb begin
    response_o = '0;
    response_o.done = done_q;
    response_o.wiped = flushing_q && flushes_left_q == 0;
    response_o.declines = declines_q;
    response_o.input_ready = input_ready;
    response_o.output_push = pushes_q;
    response_o.output_word = word_q;
    response_o.sets_flag = sets_flag_q;
  end

endmodule

`default_nettype wire
