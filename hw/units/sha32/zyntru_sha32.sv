// SHA-1 and SHA-256 as NTRUEncrypt uses them: it hashes a seed, and expands that in counter mode.
// A block takes a cycle for each round, and for each word of its digest. Meanwhile a seed's next
// block is padded. An expansion makes HashLanes digests at a time.
`default_nettype none

module zyntru_sha32
  import zyntru_interface_pkg::*;
  import zyntru_unit_pkg::*;
  import zyntru_sha32_pkg::*;
  import zyntru_msb_pkg::*;
(
    input  wire logic          clk_i,
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);

  localparam int unsigned HashLanes = 2;
  localparam constants_t Sha1Table = constants_of(1'b0), Sha256Table = constants_of(1'b1);
  localparam word_t Mark = 32'h8000_0000;
  typedef logic [$clog2(Sha256Words)-1:0] word_index_t;
  typedef logic [$clog2(HashLanes)-1:0] lane_index_t;

  // The command. Its argument is twice the salt's length, plus 1 for SHA-256.
  logic [6:0] salt_bytes;
  logic declines_q, splices_q;
  (* max_fanout = 64 *) logic sha256_q, expands_q, clear_q;
  salt_length_t salt_bytes_q;
  assign salt_bytes = request_i.command.argument[7:1];

  always_ff @(posedge clk_i) begin
    declines_q <= request_i.command.opcode == OpcodeHashSpliced ?
        salt_bytes == 0 || salt_bytes > 7'(MaxSaltBytes) : salt_bytes != 0;
    splices_q <= request_i.command.opcode == OpcodeHashSpliced;
    expands_q <= request_i.command.opcode == OpcodeExpandSeed;
    sha256_q <= request_i.command.argument[0];
    salt_bytes_q <= salt_length_t'(salt_bytes);
    clear_q <= request_i.halt || request_i.wipe;
  end

  // A block's steps, and then the words of its digests.
  (* max_fanout = 64 *) logic hashing_q;
  logic compressing_q, reading_q, feeding, takes, padded;
  logic advances, reads, compressed, digest_ends, all_read, finishes;
  (* max_fanout = 64 *) step_t step_q;
  word_index_t index_q, last_index;
  lane_index_t lane_q;
  padded_t next;
  logic counts_q, is_last_block_q;
  logic [$bits(word_count_t):0] halves_left_q;
  byte_count_t counter_q;

  assign last_index = word_index_t'((sha256_q ? Sha256Words : Sha1Words) - 1);
  assign feeding = step_q < step_t'(BlockWords);
  assign takes = compressing_q && feeding && padded;
  assign advances = compressing_q && (expands_q || padded || !feeding);
  assign compressed = compressing_q && step_q == step_t'(sha256_q ? Sha256LastStep : Sha1LastStep);
  assign reads = reading_q && request_i.output_spacious;
  assign digest_ends = reads && index_q == last_index;
  assign all_read = digest_ends && (!expands_q || lane_q == lane_index_t'(HashLanes - 1));
  assign finishes = expands_q ? reads && halves_left_q == 1 : all_read && is_last_block_q;

  always_ff @(posedge clk_i) begin
    if (takes) {counts_q, is_last_block_q} <= {next.counts, next.is_last};
    if (!hashing_q) counts_q <= 1'b0;
    if (advances) step_q <= step_q + 1'b1;
    if (!compressing_q) step_q <= '0;
    if (reads) begin
      index_q <= digest_ends ? '0 : index_q + 1'b1;
      lane_q <= lane_q + lane_index_t'(digest_ends);
      halves_left_q <= halves_left_q - 1'b1;
    end
    if (!reading_q) {index_q, lane_q} <= '0;

    if (compressed) {compressing_q, reading_q} <= 2'b01;
    if (all_read) {compressing_q, reading_q} <= 2'b10;
    if (all_read) counter_q <= counter_q + byte_count_t'(HashLanes);
    if (request_i.start) begin
      {hashing_q, compressing_q} <= {!expands_q, 1'b1};
      halves_left_q <= {request_i.command.words, 1'b0};
      counter_q <= '0;
    end
    if (finishes || clear_q) {hashing_q, compressing_q, reading_q} <= '0;
  end

  logic message_ready, spacious, has_word;
  padded_t word;
  zyntru_sha32_padder u_padder (
      .clk_i,
      .running_i(hashing_q),
      .splices_i(splices_q),
      .salt_bytes_i(salt_bytes_q),
      .message_i(request_i.message),
      .message_ready_o(message_ready),
      .spacious_i(spacious),
      .valid_o(has_word),
      .word_o(word)
  );

  zyntru_fifo #(
      .Width ($bits(padded_t)),
      .Depth (BlockWords),
      .Margin(1)
  ) u_words (
      .clk_i,
      .rst_i(clear_q),
      .sample_i(has_word),
      .push_i(has_word),
      .data_i(word),
      .spacious_o(spacious),
      .valid_o(padded),
      .data_o(next),
      .ready_i(takes)
  );

  // The chaining value, which ends as the seed. A block of the expansion is the seed, a counter, the
  // padding's mark, and at its end its length in bits.
  state_t seed_q, initial_state;
  step_t digest_words;
  word_t common_word;
  assign initial_state = sha256_q ? Sha256Initial : Sha1Initial;
  assign digest_words  = step_t'(sha256_q ? Sha256Words : Sha1Words);

  always_comb begin
    common_word = '0;
    if (step_q < digest_words) common_word = seed_q[word_index_t'(step_q)];
    if (step_q == digest_words + 1'b1) common_word = Mark;
    if (step_q == step_t'(BlockWords - 1)) common_word = 32 * (word_t'(digest_words) + 1);
  end

  function automatic mixing_e mixing_in(step_t step);
    if (step < step_t'(FirstRoundStep + 20)) return Choose;
    if (step < step_t'(FirstRoundStep + 40)) return Parity;
    return step < step_t'(FirstRoundStep + 60) ? Majority : Parity;
  endfunction

  // The lanes run one cycle behind the steps.
  (* max_fanout = 64 *) control_t control_q;
  word_t constant_q;
  always_ff @(posedge clk_i) begin
    control_q <= '{
        clear: clear_q,
        advance: advances,
        advance_e: advances && !compressed,
        feed: feeding,
        load: step_q == step_t'(LoadStep) || clear_q,
        late_load: step_q == step_t'(LoadStep + 1) || clear_q,
        sha256: sha256_q,
        mixing: mixing_in(step_q)
    };
    constant_q <= sha256_q ? Sha256Table[step_q] : Sha1Table[step_q];
  end

  state_t states[HashLanes];
  for (genvar lane = 0; lane < HashLanes; lane++) begin : gen_lane
    // Only the first lane hashes the seed, and so starts from anything but a constant.
    logic  chains;
    word_t word_q;
    assign chains = lane == 0 && !expands_q;
    always_ff @(posedge clk_i) begin
      word_q <= step_q == digest_words ? word_t'(counter_q) + lane : common_word;
      if (chains) word_q <= next.word;
    end

    zyntru_sha32_lane u_lane (
        .clk_i,
        .control_i(control_q),
        .word_i(word_q),
        .constant_i(constant_q),
        .sha1_chain_i(chains ? seed_q[Sha1Words-1:0] : Sha1Initial[Sha1Words-1:0]),
        .sha256_chain_i(chains ? seed_q : Sha256Initial),
        .state_o(states[lane])
    );
  end

  // A digest is the state plus the chaining value, a word in each cycle.
  typedef struct packed {
    logic        valid;
    logic        counts;
    logic        last;
    word_index_t index;
  } tag_t;

  (* max_fanout = 64 *) tag_t chosen_q;
  (* max_fanout = 64 *) lane_index_t chosen_lane_q;
  tag_t picked_q, summed_q;
  word_t state_word_q, chain_word_q, sum_q, half_q;
  logic has_half_q, pushes_q, done;
  logic [WordBits-1:0] halves, output_q;
  (* max_fanout = 64 *) logic restarts_q;
  assign halves = swapped({half_q, sum_q});

  always_ff @(posedge clk_i) begin
    chosen_q <= '{valid: reads, counts: reads && counts_q, last: finishes, index: index_q};
    chosen_lane_q <= lane_q;
    {picked_q, summed_q} <= {chosen_q, picked_q};
    state_word_q <= states[chosen_lane_q][chosen_q.index];
    chain_word_q <= expands_q ? initial_state[chosen_q.index] : seed_q[chosen_q.index];
    sum_q <= state_word_q + chain_word_q;

    restarts_q <= request_i.start && !expands_q;
    for (int unsigned index = 0; index < Sha256Words; index++) begin
      if (summed_q.counts && summed_q.index == word_index_t'(index)) seed_q[index] <= sum_q;
    end
    if (restarts_q) seed_q <= initial_state;

    if (summed_q.valid) {half_q, has_half_q} <= {sum_q, !has_half_q};
    if (request_i.start) has_half_q <= 1'b0;
    pushes_q <= summed_q.valid && expands_q && has_half_q;
    output_q <= summed_q.valid ? halves : '0;
    if (clear_q) {seed_q, half_q} <= '0;
  end

  // As the end of a shift-register LUT it would come too late for the shell.
  zyntru_copy u_done (
      .clk_i,
      .value_i(summed_q.last),
      .value_o(done)
  );

  always_comb begin
    response_o = '0;
    response_o.done = done;
    response_o.wiped = request_i.wipe;
    response_o.declines = declines_q;
    response_o.message_ready = message_ready;
    response_o.output_push = pushes_q;
    response_o.output_word = output_q;
  end

endmodule

`default_nettype wire
