// NTRUEncrypt's two checks of whole polynomials, which only set the flag. A row in each cycle.
// Latency ReadLatency + 4.
`default_nettype none

module zyntru_judge
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
(
    input  wire logic          clk_i,
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);

  typedef logic [LaneBits:0] lane_count_t;

  logic compares_q, clear_q;
  row_t last_row_q;
  length_t least_q, most_weight_q;
  logic is_impossible_q;
  always_ff @(posedge clk_i) begin
    compares_q <= request_i.command.opcode == OpcodeTestEqual;
    last_row_q <= row_of(request_i.command.n - 1'b1);
    least_q <= length_t'(request_i.command.argument);
    {is_impossible_q, most_weight_q} <= {1'b0, request_i.command.n} - {1'b0, least_q};
    clear_q <= request_i.start || request_i.wipe;
  end

  logic reading_q, arrived, has_ended;
  row_t row_q;
  always_ff @(posedge clk_i) begin
    reading_q <= !request_i.halt && (request_i.start || (reading_q && row_q != last_row_q));
    row_q <= reading_q ? row_q + 1'b1 : '0;
  end

  zyntru_delay #(
      .Width (2),
      .Cycles(ReadLatency)
  ) u_tags (
      .clk_i,
      .value_i({reading_q, reading_q && row_q == last_row_q}),
      .value_o({arrived, has_ended})
  );

  // Stage 1: each lane. Stage 2: the row. Stage 3: the totals. Stage 4: the verdict.
  lanes_t different_q, nonzero_q, negative_q;
  lane_count_t row_ones_q, row_minus_ones_q;
  length_t ones_q, minus_ones_q, weight_q;
  logic [3:0] ended_q;
  logic is_unbalanced, sets_flag_q;
  assign is_unbalanced = ones_q < least_q || minus_ones_q < least_q || weight_q > most_weight_q ||
      is_impossible_q;

  always_ff @(posedge clk_i) begin
    for (int lane = 0; lane < Lanes; lane++) begin
      different_q[lane] <= arrived && compares_q && request_i.window[lane] != request_i.row[lane];
      {negative_q[lane], nonzero_q[lane]} <= arrived ? 2'(request_i.window[lane]) : '0;
    end
    row_ones_q <= lane_count_t'($countones(nonzero_q & ~negative_q));
    row_minus_ones_q <= lane_count_t'($countones(negative_q));

    ones_q <= ones_q + length_t'(row_ones_q);
    minus_ones_q <= minus_ones_q + length_t'(row_minus_ones_q);
    weight_q <= weight_q + length_t'(row_ones_q) + length_t'(row_minus_ones_q);
    if (clear_q) {ones_q, minus_ones_q, weight_q} <= '0;

    ended_q <= {ended_q[2:0], has_ended};
    sets_flag_q <= different_q != 0 || (ended_q[2] && !compares_q && is_unbalanced);
  end

  always_comb begin
    response_o = '0;
    response_o.done = ended_q[3];
    response_o.wiped = request_i.wipe;
    response_o.sets_flag = sets_flag_q;
    response_o.window_request.valid = reading_q;
    response_o.window_request.index = index_t'({row_q, LaneBits'(0)});
    response_o.row_request = '{valid: reading_q && compares_q, row: row_q};
  end

endmodule

`default_nettype wire
