// Turns the message into padded blocks, a byte in each cycle.
//
// With a salt of s bytes, the message is an OID of 3 bytes, s bytes of the public key, the salt, a
// length, and room for a text. What is hashed is the OID, `length` bytes of the text, the salt and the
// key's bytes. That length is secret. So the salt and the key wait in shift registers, and there are
// always as many blocks as the longest text needs. Each says whether it belongs to the hash.
`default_nettype none

module zyntru_sha32_padder
  import zyntru_unit_pkg::*;
  import zyntru_sha32_pkg::*;
(
    input wire logic         clk_i,
    input wire logic         running_i,    // after MaxSaltBytes cycles without, it holds zeros
    input wire logic         splices_i,
    input wire salt_length_t salt_bytes_i,

    input  wire message_t message_i,
    output logic          message_ready_o,

    input  wire logic spacious_i,
    output logic      valid_o,
    output padded_t   word_o
);

  localparam int unsigned OidBytes = 3, BlockBytes = 4 * BlockWords, LengthBytes = 8;
  localparam logic [7:0] Mark = 8'h80;
  typedef logic [$clog2(2*MaxSaltBytes+LengthBytes+2)-1:0] count_t;

  typedef enum logic [2:0] {
    Oid,
    Key,
    Salt,
    Length,
    Text,
    Beyond
  } phase_e;

  logic has_byte, takes, ended_q;
  logic [7:0] given;
  zyntru_byte_feeder u_feeder (
      .clk_i,
      .running_i(running_i),
      .valid_i(message_i.valid),
      .word_i(message_i.word),
      .count_i({!message_i.last, message_i.last ? message_i.bytes : 3'b0}),
      .ready_o(message_ready_o),
      .valid_o(has_byte),
      .byte_o(given),
      .take_i(takes)
  );

  // What is public: the phase, the bytes that are left of it, and the place in the block.
  phase_e phase_q;
  count_t left_q, tail_bytes;
  logic [$clog2(BlockBytes)-1:0] place_q;
  logic filling_q, finished_q, passes, emits, finishes;
  assign tail_bytes = count_t'({salt_bytes_i, 1'b0});
  assign passes = phase_q inside {Oid, Text};
  assign takes = has_byte && (filling_q || !passes);
  assign emits = filling_q && (phase_q == Beyond || (passes && has_byte));
  assign finishes = emits && place_q == '1 && phase_q == Beyond && left_q <= 1;

  always_ff @(posedge clk_i) begin
    if (message_ready_o && message_i.last) ended_q <= 1'b1;
    if (finishes) finished_q <= 1'b1;
    filling_q <= spacious_i && !finishes && !finished_q;
    if (emits) place_q <= place_q + 1'b1;

    if (phase_q == Beyond) begin
      if (emits && left_q != 0) left_q <= left_q - 1'b1;
    end else if (ended_q && !has_byte) begin
      phase_q <= Beyond;
      left_q  <= tail_bytes + count_t'(1 + LengthBytes);
    end else if (takes && phase_q != Text) begin
      left_q <= left_q == 1 ? count_t'(salt_bytes_i) : left_q - 1'b1;
      if (left_q == 1 || phase_q == Length) phase_q <= phase_e'(phase_q + 1'b1);
    end

    if (!running_i) begin
      {ended_q, filling_q, finished_q, place_q} <= '0;
      phase_q <= splices_i ? Oid : Text;
      left_q <= count_t'(OidBytes);
    end
  end

  // What is secret: how much of the text and of the tail is left, and how far the padding is.
  logic [7:0] text_left_q;
  count_t tail_left_q;
  logic [$bits(byte_count_t):0] hashed_q;  // of two ranges
  logic has_text_q, has_tail_q, marked_q, closes_q, counts_q, from_input, from_tail;
  assign from_input = phase_q == Oid || (phase_q == Text && has_text_q);
  assign from_tail  = emits && !from_input && has_tail_q;

  always_ff @(posedge clk_i) begin
    if (takes && phase_q == Length) {text_left_q, has_text_q} <= {given, given != 0};
    if (takes && phase_q == Text && splices_i && has_text_q) begin
      {text_left_q, has_text_q} <= {text_left_q - 1'b1, text_left_q != 1};
    end
    if (from_tail) {tail_left_q, has_tail_q} <= {tail_left_q - 1'b1, tail_left_q != 1};
    if (emits && (from_input || has_tail_q)) hashed_q <= hashed_q + 1'b1;
    if (emits && !from_input && !has_tail_q) marked_q <= 1'b1;
    if (emits && place_q == 0) counts_q <= !closes_q;
    if (emits && place_q == $bits(place_q)'(BlockBytes - LengthBytes)) closes_q <= marked_q;

    if (!running_i) begin
      {text_left_q, hashed_q, marked_q, closes_q, counts_q} <= '0;
      {has_text_q, has_tail_q, tail_left_q} <= {!splices_i, splices_i, tail_bytes};
    end
  end

  // The key's bytes follow the salt's out, and then zeros erase both: the last block's rounds take
  // longer than that. Yosys makes shift-register LUTs only if the tap is a part-select, and if the
  // zeros do not look like a reset.
  logic [$clog2(MaxSaltBytes)-1:0] tap_q;
  logic [7:0] key_byte, salt_byte, next_key_byte, next_salt_byte;
  logic erases, key_moves, salt_moves;
  assign erases = !running_i || !has_tail_q;
  assign key_moves = erases || from_tail || (takes && phase_q == Key);
  assign salt_moves = erases || from_tail || (takes && phase_q == Salt);
  assign next_key_byte = given & {8{!erases && phase_q == Key}};
  assign next_salt_byte = (phase_q == Salt ? given : key_byte) & {8{!erases}};
  always_ff @(posedge clk_i) tap_q <= $bits(tap_q)'(salt_bytes_i - 1'b1);

  for (genvar plane = 0; plane < 8; plane++) begin : gen_plane
    logic [MaxSaltBytes-1:0] key_q, salt_q;
    always_ff @(posedge clk_i) begin
      if (key_moves) key_q <= {key_q[MaxSaltBytes-2:0], next_key_byte[plane]};
      if (salt_moves) salt_q <= {salt_q[MaxSaltBytes-2:0], next_salt_byte[plane]};
    end
    assign key_byte[plane]  = key_q[tap_q+:1];
    assign salt_byte[plane] = salt_q[tap_q+:1];
  end

  // The length in bits fits the block's last word.
  logic [7:0] emitted;
  logic closing_word;
  word_t word_q;
  assign emitted = from_input ? given : has_tail_q ? salt_byte : marked_q ? '0 : Mark;
  assign closing_word = place_q == '1 && closes_q;
  assign word_o = '{counts: counts_q, is_last: finished_q, word: word_q};

  always_ff @(posedge clk_i) begin
    valid_o <= emits && place_q[1:0] == '1;
    if (emits) word_q <= closing_word ? word_t'({hashed_q, 3'b0}) : {word_q[23:0], emitted};
    if (!running_i) {valid_o, word_q} <= '0;
  end

endmodule

`default_nettype wire
