// Joins the bytes that the steps shed, up to a word at a time, into whole words. After the root it
// pads the last word with zeros, and is done. Latency 3, and one more for that last word.
`default_nettype none

module zyntru_radix_joiner
  import zyntru_unit_pkg::*;
  import zyntru_radix_pkg::*;
(
    input wire logic        clk_i,
    input wire logic        stop_i,
    input wire logic        valid_i,
    // verilator lint_off UNUSEDSIGNAL
    input wire step_t       step_i,
    // verilator lint_on UNUSEDSIGNAL
    input wire word_bytes_t bytes_i,

    output logic        push_o,
    output word_bytes_t word_o,
    output logic        done_o
);

  typedef logic [$clog2(WordBytes)-1:0] position_t;

  function automatic word_bytes_t rotate(word_bytes_t bytes, position_t distance);
    word_bytes_t rotated;
    for (int i = 0; i < WordBytes; i++) rotated[i] = bytes[position_t'(position_t'(i)-distance)];
    return rotated;
  endfunction

  // Each byte is rotated to the position that it has in its word: first by half a word or not, and
  // then by the rest. Each of the two stages is one LUT deep.
  typedef struct packed {
    logic        valid;
    logic        ends;
    step_bytes_t count;
  } tag_t;

  tag_t coarse_tag_q, tag_q;
  logic [1:0] rest_q;
  word_bytes_t coarse_q, rotated_q;
  always_ff @(posedge clk_i) begin
    coarse_tag_q <= valid_i ? '{1'b1, step_i.root && step_i.last, step_i.bytes} : '0;
    tag_q <= coarse_tag_q;
    rest_q <= step_i.offset[1:0];
    if (valid_i) coarse_q <= rotate(bytes_i, {step_i.offset[2], 2'b0});
    if (coarse_tag_q.valid) rotated_q <= rotate(coarse_q, {1'b0, rest_q});
  end

  // The first `filled_q` bytes of `held_q` wait for their word to fill. The new bytes follow them,
  // and those that wrap around begin the next word.
  word_bytes_t held_q;
  position_t filled_q, filled;
  logic [WordBytes-1:0] waiting_q;
  logic full, padding_q;
  assign {full, filled} = step_bytes_t'(filled_q) + tag_q.count;

  always_ff @(posedge clk_i) begin
    filled_q <= stop_i ? '0 : filled;
    waiting_q <= stop_i ? '0 : ~({WordBytes{1'b1}} << filled);
    padding_q <= tag_q.ends;
    push_o <= full || (padding_q && waiting_q[0]);
    done_o <= padding_q;

    if (tag_q.valid || padding_q) begin
      for (int i = 0; i < WordBytes; i++) begin
        word_o[i] <= waiting_q[i] ? held_q[i] : padding_q ? '0 : rotated_q[i];
        if (full || !waiting_q[i]) held_q[i] <= rotated_q[i];
      end
    end
  end

endmodule

`default_nettype wire
