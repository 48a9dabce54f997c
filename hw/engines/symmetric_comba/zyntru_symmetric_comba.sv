// Comba's method from both ends of the product. Column k from the bottom has as many terms as column
// k from the top, so two lanes share one schedule: the second reads both operands backwards.
// Any ring, n and q.
//
// With a second operand of length s, it computes for n * s - s * (s - 1) / 2 + 5 cycles.
`default_nettype none

module zyntru_symmetric_comba
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire to_engine_t engine_i,
    output from_engine_t    engine_o
);

  // From a term's indices to its column's sum.
  localparam int unsigned SumLatency = 5;

  // A wipe is a product of full length with a second operand of one coefficient.
  length_t top_q, second_top_q;
  always_ff @(posedge clk_i) begin
    top_q <= (engine_i.command.wipe ? length_t'(MaxN) : engine_i.command.n) - 1'b1;
    second_top_q <= engine_i.command.second_length - length_t'(engine_i.command.second_length != 0);
  end

  step_t source_step, second_step;
  zyntru_fetch u_fetch (
      .clk_i,
      .rst_i,
      .start_i(engine_i.start),
      .top_i(top_q),
      .request_o(engine_o.window_request),
      .source_step_o(source_step),
      .second_step_o(second_step)
  );

  // Term j of column k is second[j] * source[k - j].
  length_t k_q, j_q, source_index_q;
  logic running_q, column_ends;
  step_t column_step, summed_step;
  assign column_ends = running_q && (source_index_q == 0 || j_q == second_top_q);
  assign column_step = '{
          valid: column_ends,
          last: column_ends && k_q == top_q,
          block: 0,
          index: k_q
      };

  always_ff @(posedge clk_i) begin
    running_q <= !rst_i && (second_step.last || (running_q && !column_step.last));
    j_q <= column_ends ? '0 : j_q + 1'b1;
    k_q <= k_q + length_t'(column_ends);
    source_index_q <= column_ends ? k_q + 1'b1 : source_index_q - 1'b1;
    if (!running_q) {k_q, j_q, source_index_q} <= '0;
  end

  zyntru_delay #(
      .Width ($bits(step_t)),
      .Cycles(SumLatency)
  ) u_summed (
      .clk_i,
      .value_i(column_step),
      .value_o(summed_step)
  );

  // Column k from the top has the degree n + (s - 2 - k). From k = s - 1 on, it only repeats the
  // other lane's work, and zeros go to the places above the product's degree instead.
  length_t high_index_q, unload_index;
  logic repeating_q, computing_q;
  always_ff @(posedge clk_i) begin
    computing_q <= !rst_i && (second_step.last || (computing_q && !summed_step.last));
    if (!computing_q) begin
      high_index_q <= second_top_q == 0 ? top_q : second_top_q - 1'b1;
      repeating_q  <= second_top_q == 0;
    end else if (summed_step.valid) begin
      high_index_q <= high_index_q == 0 ? top_q : high_index_q - 1'b1;
      repeating_q  <= repeating_q || high_index_q == 0;
    end
  end

  sum_t stored[2];
  for (genvar backwards = 0; backwards < 2; backwards++) begin : gen_lane
    sum_t sum;
    zyntru_symmetric_comba_lane u_lane (
        .clk_i,
        .source_step_i(source_step),
        .second_step_i(second_step),
        .coefficient_i(ModulusBits'(engine_i.window[0])),
        .source_index_i(backwards ? top_q - source_index_q : source_index_q),
        .second_index_i(backwards ? second_top_q - j_q : j_q),
        .first_i(j_q == 0),
        .sum_o(sum)
    );
    zyntru_memory #(
        .Width(SumBits),
        .AddressBits(LengthBits)
    ) u_columns (
        .clk_i,
        .write_i(summed_step.valid),
        .write_address_i(backwards ? high_index_q : summed_step.index),
        .data_i(backwards && repeating_q ? '0 : sum),
        .read_address_i(unload_index),
        .data_o(stored[backwards])
    );
  end

  zyntru_fold u_fold (
      .clk_i,
      .rst_i,
      .start_i(summed_step.last),
      .command_i(engine_i.command),
      .top_i(top_q),
      .index_o(unload_index),
      .low_i(long_sum_t'(stored[0])),
      .high_i(long_sum_t'(stored[1])),
      .result_o(engine_o.result)
  );

  assign engine_o.abilities = abilities_in_any_ring(EngineSymmetricComba, 2);
  assign engine_o.computing = computing_q;
  assign engine_o.refused = 1'b0;
  assign engine_o.row_request = '0;

endmodule

`default_nettype wire
