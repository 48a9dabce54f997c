// Serial Karatsuba: one multiply-accumulator does the three half-size products that
// zyntru_karatsuba_pkg describes. Any ring, n and q.
//
// For odd n the source is loaded one place up, so that the product wraps round at degree 2h as it
// does for even n. With a second operand of length s > h, it computes for h * (h + s) + 7 cycles.
`default_nettype none

module zyntru_karatsuba
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
  import zyntru_karatsuba_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire to_engine_t engine_i,
    output from_engine_t    engine_o
);

  // From a term's indices to its sum: a factor takes 3, and the multiplier and the adder 1 each.
  localparam int unsigned SumLatency = 5;

  // A wipe is a product of full length with a second operand of one coefficient.
  length_t n, top_q;
  half_index_t half_q;
  logic odd_q;
  assign n = engine_i.command.wipe ? length_t'(MaxN) : engine_i.command.n;
  always_ff @(posedge clk_i) begin
    top_q  <= n - 1'b1;
    odd_q  <= n[0];
    half_q <= n[LengthBits-1:1] + half_index_t'(n[0]);
  end

  window_request_t request;
  step_t source_step, second_step;
  zyntru_fetch u_fetch (
      .clk_i,
      .rst_i,
      .start_i(engine_i.start),
      .top_i(top_q + length_t'(odd_q)),
      .request_o(request),
      .source_step_o(source_step),
      .second_step_o(second_step)
  );
  always_comb begin
    engine_o.window_request = request;
    engine_o.window_request.index -= index_t'(odd_q && !request.from_second);
  end

  term_t term, read_term_q, summed_term;
  half_index_t indices[2];
  zyntru_karatsuba_schedule u_schedule (
      .clk_i,
      .rst_i,
      .start_i(second_step.last),
      .half_i(half_q),
      .second_length_i(engine_i.command.second_length),
      .term_o(term),
      .source_index_o(indices[0]),
      .second_index_o(indices[1])
  );
  always_ff @(posedge clk_i) read_term_q <= term;
  zyntru_delay #(
      .Width ($bits(term_t)),
      .Cycles(SumLatency - 1)
  ) u_summed (
      .clk_i,
      .value_i(read_term_q),
      .value_o(summed_term)
  );

  coefficient_t factors[2];
  for (genvar second = 0; second < 2; second++) begin : gen_operand
    zyntru_karatsuba_operand u_operand (
        .clk_i,
        .write_i(second ? second_step.valid : source_step.valid),
        .address_i(address_of(second_step.valid ? second_step.index : source_step.index, half_q)),
        .coefficient_i(ModulusBits'(engine_i.window[0])),
        .index_i(indices[second]),
        .pass_i(read_term_q.pass),
        .factor_o(factors[second])
    );
  end

  logic signed [2*$bits(coefficient_t)-1:0] product_q;
  long_sum_t column_q, stored[2];
  logic combined, computing_q;
  always_ff @(posedge clk_i) begin
    product_q <= factors[0] * factors[1];
    column_q <= (summed_term.ends_column ? '0 : column_q) + long_sum_t'(product_q);
    computing_q <= !rst_i && (second_step.last || (computing_q && !combined));
  end

  length_t unload_index, low_index_q, high_index_q, addresses[2];
  always_ff @(posedge clk_i) begin
    {low_index_q, high_index_q} <= {unload_index + length_t'(odd_q), unload_index};
  end
  assign addresses = '{address_of(low_index_q, half_q), address_of(high_index_q, half_q)};

  zyntru_karatsuba_combiner u_combiner (
      .clk_i,
      .term_i(summed_term),
      .column_i(column_q),
      .done_o(combined),
      .addresses_i(addresses),
      .stored_o(stored)
  );
  zyntru_fold #(
      .ReadCycles(2)
  ) u_fold (
      .clk_i,
      .rst_i,
      .start_i(combined),
      .command_i(engine_i.command),
      .top_i(top_q),
      .index_o(unload_index),
      .low_i(stored[0]),
      .high_i(stored[1]),
      .result_o(engine_o.result)
  );

  assign engine_o.abilities = abilities_in_any_ring(EngineKaratsuba, 1);
  assign engine_o.computing = computing_q;
  assign engine_o.refused = 1'b0;
  assign engine_o.row_request = '0;

endmodule

`default_nettype wire
