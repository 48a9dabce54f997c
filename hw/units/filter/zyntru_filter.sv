// The commands that judge and rewrite bytes one at a time: the sieve of NTRUEncrypt's mask generator,
// and the check of a message's padding. Nine cycles a word, and for the sieve one more.
`default_nettype none

module zyntru_filter
  import zyntru_interface_pkg::*;
  import zyntru_unit_pkg::*;
(
    input  wire logic          clk_i,
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);

  // Five trits for each byte, for the longest polynomial, in whole words.
  localparam int unsigned SieveWords = 40, MostWanted = SieveWords * WordBytes;
  localparam int unsigned SieveLatency = 2, FlushingCycles = SieveWords / 2 + 2;
  // Between the passes: stage 1, the padding of the sieve's last word, and its two stages.
  localparam int unsigned PadCycles = WordBytes - 1, PauseCycles = 1 + PadCycles + 2;
  typedef logic [$clog2(MostWanted+1)-1:0] wanted_t;

  logic [15:0] argument;
  logic [7:0] salt_bytes_q, longest_q;
  logic declines_q, sieves_q;
  byte_count_t last_q, count_q;
  assign argument = request_i.command.argument;

  always_ff @(posedge clk_i) begin
    sieves_q <= request_i.command.opcode == OpcodeSieve;
    declines_q <= request_i.command.opcode == OpcodeSieve &&
        (argument == 0 || argument > 16'(MostWanted));
    {longest_q, salt_bytes_q} <= argument;
    count_q <= request_i.command.bytes;
    last_q <= byte_count_t'({request_i.command.words - 1'b1, 3'b111});
  end

  // Both passes go on to the end of the last word. Only the sieve has the second, which is in words.
  logic
      reading_q, giving_q, input_ready, has_byte, reads, gives, has_read, has_read_word, has_given;
  logic [7:0] given;
  logic [PauseCycles-1:0] pausing_q;
  byte_count_t place_q;
  assign reads = has_byte && reading_q && request_i.output_spacious;
  assign gives = giving_q && request_i.output_spacious;
  assign has_read = reads && place_q == last_q;
  assign has_read_word = reads && place_q[$clog2(WordBytes)-1:0] == '1;
  assign has_given = gives && place_q < byte_count_t'(WordBytes);

  always_ff @(posedge clk_i) begin
    if (reads && !has_read) place_q <= place_q + 1'b1;
    if (gives) place_q <= place_q - byte_count_t'(WordBytes);
    pausing_q <= PauseCycles'({pausing_q, has_read && sieves_q});
    if (has_read) reading_q <= 1'b0;
    if (pausing_q[PauseCycles-1]) giving_q <= 1'b1;
    if (has_given) giving_q <= 1'b0;
    if (request_i.start) {reading_q, place_q} <= {1'b1, byte_count_t'(0)};
    if (request_i.halt) {reading_q, pausing_q, giving_q} <= '0;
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
  logic offers_q, is_salt_q, is_length_q, is_text_q;
  always_ff @(posedge clk_i) begin
    byte_q <= reads ? given : '0;
    offers_q <= reads && sieves_q && place_q < count_q;
    is_salt_q <= reads && !sieves_q && place_q < byte_count_t'(salt_bytes_q);
    is_length_q <= reads && !sieves_q && place_q == byte_count_t'(salt_bytes_q);
    is_text_q <= reads && !sieves_q && place_q > byte_count_t'(salt_bytes_q);
  end

  // Stage 2 of the padding. In stage 3 its bytes gather in a word.
  logic [7:0] text_left_q, checked_q;
  logic is_stray, has_stray_q;
  assign is_stray = is_length_q ? byte_q > longest_q : is_text_q && text_left_q == 0;

  always_ff @(posedge clk_i) begin
    if (is_length_q) text_left_q <= is_stray ? '0 : byte_q;
    if (is_text_q && !is_stray) text_left_q <= text_left_q - 1'b1;
    if (request_i.halt || request_i.wipe) text_left_q <= '0;
    checked_q   <= (is_salt_q || is_length_q || is_text_q) && !is_stray ? byte_q : '0;
    has_stray_q <= is_stray && byte_q != 0;
  end

  logic [$clog2(FlushingCycles)-1:0] flushes_left_q;
  (* max_fanout = 64 *) logic flushing_q;
  logic is_short;
  logic [WordBits-1:0] sieved;
  zyntru_filter_sieve #(
      .Words(SieveWords)
  ) u_sieve (
      .clk_i,
      .start_i(request_i.start && sieves_q),
      .wanted_i(wanted_t'(argument)),
      .offers_i(offers_q),
      .byte_i(byte_q),
      .pads_i(pausing_q[PadCycles:1] != 0),
      .is_short_o(is_short),
      .gives_i(gives),
      .word_o(sieved),
      .flushes_i(flushing_q)
  );

  always_ff @(posedge clk_i) begin
    flushes_left_q <= flushing_q ? flushes_left_q - 1'b1 : $bits(
        flushes_left_q
    )'(FlushingCycles - 1);
    flushing_q <= !request_i.halt && (request_i.wipe || (flushing_q && flushes_left_q != 0));
  end

  // Stage 3: the words.
  logic has_checked, ends_word, ends, pushes_q, done_q, sets_flag_q;
  logic [WordBits-1:0] word_q;
  zyntru_delay #(
      .Width (3),
      .Cycles(SieveLatency)
  ) u_tags (
      .clk_i,
      .value_i(sieves_q ? {1'b0, gives, has_given} : {reads, has_read_word, has_read}),
      .value_o({has_checked, ends_word, ends})
  );

  always_ff @(posedge clk_i) begin
    if (has_checked) word_q <= {checked_q, word_q[WordBits-1:8]};
    else if (sieves_q || flushing_q) word_q <= sieved;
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
