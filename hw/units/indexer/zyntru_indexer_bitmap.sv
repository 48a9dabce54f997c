// A bit for each coefficient. In each cycle it sets some bits of one line, and gives that line as it
// was. The line's number is secret, so this is no memory: every bit is a flip-flop, and the number
// only steers their enables and a multiplexer. Latency 2.
`default_nettype none

module zyntru_indexer_bitmap
  import zyntru_indexer_pkg::*;
(
    input wire logic clk_i,
    input wire logic clear_i,

    input  wire line_t    line_i,
    input  wire columns_t marks_i,
    output columns_t      before_o
);

  (* max_fanout = 64 *) line_t line_q;
  (* max_fanout = 64 *) logic clear_q;
  columns_t [Lines-1:0] bits_q;
  columns_t marks_q, chosen;
  assign chosen = bits_q[line_q];

  always_ff @(posedge clk_i) begin
    {line_q, marks_q, clear_q} <= {line_i, marks_i, clear_i};
    before_o <= chosen;
    for (int unsigned line = 0; line < Lines; line++) begin
      if (clear_q) bits_q[line] <= '0;
      else if (line_q == line_t'(line)) bits_q[line] <= chosen | marks_q;
    end
  end

endmodule

`default_nettype wire
