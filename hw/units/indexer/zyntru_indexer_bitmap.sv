// A bit for each coefficient. In each cycle it gives one line, and may set bits in that line. The
// line's number is secret, so this is no memory: every bit is a flip-flop, and the number only
// steers their enables and a multiplexer. `marks_i` and `before_o` follow `line_i` by one cycle.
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

  if (Lines % 16 != 0 || Lines < 32) begin : gen_bad_size
    $error("MaxN must be a multiple of 512, from 1,024 on");
  end

  (* max_fanout = 64 *) line_t line_q;
  (* max_fanout = 64 *) logic clear_q;
  columns_t [Lines-1:0] bits_q;

  // A LUT chooses one of four. Left to itself, Yosys takes half as many LUTs again.
  (* keep = "true" *) columns_t [Lines/4-1:0] of_four;
  (* keep = "true" *) columns_t [Lines/16-1:0] of_sixteen;
  for (genvar group = 0; group < Lines / 4; group++) begin : gen_four
    columns_t [3:0] four;
    assign four = bits_q[4*group+:4];
    assign of_four[group] = four[line_q[1:0]];
  end
  for (genvar group = 0; group < Lines / 16; group++) begin : gen_sixteen
    columns_t [3:0] four;
    assign four = of_four[4*group+:4];
    assign of_sixteen[group] = four[line_q[3:2]];
  end
  assign before_o = of_sixteen[line_q[$bits(line_t)-1:4]];

  always_ff @(posedge clk_i) begin
    {line_q, clear_q} <= {line_i, clear_i};
    for (int unsigned line = 0; line < Lines; line++) begin
      if (clear_q) bits_q[line] <= '0;
      else if (line_q == line_t'(line)) bits_q[line] <= before_o | marks_i;
    end
  end

endmodule

`default_nettype wire
