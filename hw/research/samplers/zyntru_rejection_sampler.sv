// Draws uniform trits by rejection: each two random bits are 0, 1 or -1, and the fourth code is
// dropped. It tries Width candidates in a cycle, and writes whole rows.
//
// For research only: the cycles and the words taken depend on the random input, and nothing wipes.
`default_nettype none

module zyntru_rejection_sampler
  import zyntru_pkg::*;
  import zyntru_unit_pkg::WordBits;
#(
    parameter int unsigned Width = 2
) (
    input wire logic    clk_i,
    input wire logic    rst_i,
    input wire logic    start_i,
    input wire length_t n_i,

    input  wire logic                valid_i,
    input  wire logic [WordBits-1:0] word_i,
    output logic                     ready_o,

    output place_t                  place_o,
    output logic   [Lanes-1:0][1:0] codes_o
);

  if (Width == 0 || Lanes % Width != 0) begin : gen_bad_width
    $error("Width must divide a row");
  end

  localparam int unsigned Steps = WordBits / (2 * Width);
  localparam logic [1:0] Rejected = 2'b11;
  typedef logic [$clog2(Width+1)-1:0] count_t;

  logic [WordBits/2-1:0][1:0] candidates_q;
  logic [$clog2(Steps+1)-1:0] steps_left_q;
  logic running_q;
  assign ready_o = running_q && steps_left_q <= 1;

  always_ff @(posedge clk_i) begin
    candidates_q <= ready_o ? word_i : candidates_q >> 2 * Width;
    steps_left_q <= steps_left_q - $bits(steps_left_q)'(steps_left_q != 0);
    if (ready_o && valid_i) steps_left_q <= $bits(steps_left_q)'(Steps);
    if (!running_q) steps_left_q <= '0;
  end

  // The accepted candidates, moved together.
  logic [Width-1:0][1:0] accepted, accepted_q;
  count_t count, count_q;
  always_comb begin
    {accepted, count} = '0;
    for (int at = Width - 1; at >= 0; at--) begin
      if (candidates_q[at] != Rejected) begin
        accepted = $bits(accepted)'({accepted, candidates_q[at]});
        count++;
      end
    end
  end
  always_ff @(posedge clk_i) begin
    {accepted_q, count_q} <= running_q && steps_left_q != 0 ? {accepted, count} : '0;
  end

  // They join the row that is being filled. Those beyond its end begin the next.
  logic [1:0][Lanes-1:0][1:0] rows;
  logic [Lanes-1:0][1:0] row_q;
  logic [LaneBits-1:0] filled, filled_q;
  row_t index_q;
  logic is_full, is_last;
  assign rows = $bits(rows)'(row_q) | $bits(rows)'(accepted_q) << 2 * filled_q;
  assign {is_full, filled} = (LaneBits + 1)'(filled_q) + (LaneBits + 1)'(count_q);
  assign is_last = index_q == row_of(n_i - 1'b1);

  always_ff @(posedge clk_i) begin
    running_q <= !rst_i && (start_i || (running_q && !(is_full && is_last)));
    {row_q, filled_q} <= running_q ? {rows[is_full], filled} : '0;
    index_q <= running_q ? index_q + row_t'(is_full) : '0;
    place_o <= running_q && is_full ? '{lanes: '1, row: index_q, last: is_last} : '0;
    codes_o <= rows[0];
  end

endmodule

`default_nettype wire
