// Cuts a command's input into fields, most significant bit first. Each cycle may take a word and cut
// a field. `bits_o` has the field at its top, and what follows it below. Latency 2 from `cuts_o`. It
// holds zeros while it is not running.
`default_nettype none

module zyntru_msb_splitter
  import zyntru_unit_pkg::*;
  import zyntru_msb_pkg::*;
#(
    parameter int unsigned Width = 8,  // of the longest field
    parameter int unsigned Grain = 1   // a power of two that divides every field's length
) (
    input wire logic clk_i,
    input wire logic running_i,
    input wire logic [$clog2(Width/Grain+1)-1:0] grains_i,  // a field's length

    input  wire logic                valid_i,
    input  wire logic [WordBits-1:0] word_i,
    output logic                     ready_o,

    output logic             cuts_o,
    output logic [Width-1:0] bits_o
);

  // A field may begin at the first word's last grain.
  localparam int unsigned Words = (WordBits - Grain + Width + WordBits - 1) / WordBits;
  localparam int unsigned WindowBits = Words * WordBits;
  localparam int unsigned OffsetBits = $clog2(WordBits / Grain);

  // Where the next field begins. The window must first move on by `words`.
  typedef struct packed {
    logic [$clog2(Words+1)-1:0] words;
    logic [OffsetBits-1:0]      grains;
  } position_t;

  position_t next_q, moved;
  logic [WindowBits-1:0] window_q;
  logic [  WordBits-1:0] word;
  (* max_fanout = 64 *)logic [OffsetBits-1:0] offset_q;
  (* max_fanout = 64 *) logic idle, moves;
  assign word = swapped(word_i);
  assign idle = !running_i;
  assign ready_o = running_i && next_q.words != 0;
  assign moves = ready_o && valid_i;
  assign moved = '{words: next_q.words - $bits(next_q.words)'(moves), grains: next_q.grains};
  assign cuts_o = running_i && moved.words == 0;

  always_ff @(posedge clk_i) begin
    next_q <= cuts_o ? position_t'(next_q.grains) + position_t'(grains_i) : moved;
    if (moves) window_q <= WindowBits'({window_q, word});
    if (idle) begin
      next_q   <= '{words: $bits(next_q.words)'(Words), grains: '0};
      window_q <= '0;
    end
    offset_q <= next_q.grains;
    bits_o   <= Width'(window_q << Grain * offset_q >> WindowBits - Width);
  end

endmodule

`default_nettype wire
