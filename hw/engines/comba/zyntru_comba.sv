// Comba's method: one multiply-accumulator finishes the product a coefficient at a time, between a
// memory for each operand and one for the result. Any ring, n and q.
//
// Coefficient i sums the terms of degree n + i and then those of degree i. The negacyclic ring
// takes the former off again twice, and the prime ring adds them to coefficient i + 1 as well.
// It computes for n * (the second operand's length) + 5 cycles.
`default_nettype none

module zyntru_comba
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire to_engine_t engine_i,
    output from_engine_t    engine_o
);

  // From a term's addresses to its sum: the memories, a register, the multiplier and the adder.
  localparam int unsigned SumLatency = 4;

  typedef logic signed [ModulusBits-1:0] operand_t;

  typedef struct packed {
    logic    valid;
    logic    first;
    logic    high;   // of degree n or more
    logic    last;
    logic    last_of_all;
    length_t index;
  } term_t;

  // A wipe is a product of full length with a second operand of one coefficient.
  length_t top_q, second_top_q;
  logic negacyclic_q, prime_q;
  always_ff @(posedge clk_i) begin
    top_q <= (engine_i.command.wipe ? length_t'(MaxN) : engine_i.command.n) - 1'b1;
    second_top_q <= engine_i.command.second_length - length_t'(engine_i.command.second_length != 0);
    negacyclic_q <= engine_i.command.ring == RingNegacyclic;
    prime_q <= engine_i.command.ring == RingPrime;
  end

  step_t source_arrived_step, second_arrived_step, unload_step, unloaded_step;
  term_t term, multiplied, summed;
  step_t finished_step_q;

  zyntru_fetch u_fetch (
      .clk_i,
      .rst_i,
      .start_i(engine_i.start),
      .top_i(top_q),
      .request_o(engine_o.window_request),
      .source_step_o(source_arrived_step),
      .second_step_o(second_arrived_step)
  );
  zyntru_walk #(
      .Lag(2)
  ) u_unload (
      .clk_i,
      .rst_i,
      .start_i(finished_step_q.last),
      .top_i(top_q),
      .step_o(unload_step),
      .lagged_o(unloaded_step)
  );

  // Term j of coefficient i is second[j] * source[(i - j) mod n], with j falling.
  length_t i_q, j_q, source_index_q, next_start_q;
  logic running_q, first_q;

  function automatic length_t after(length_t index);
    return index == top_q ? '0 : index + 1'b1;
  endfunction

  assign term = '{
          valid: running_q,
          first: first_q,
          high: j_q > i_q,
          last: running_q && j_q == 0,
          last_of_all: running_q && j_q == 0 && i_q == top_q,
          index: i_q
      };

  always_ff @(posedge clk_i) begin
    running_q <= !rst_i && (second_arrived_step.last || (running_q && !term.last_of_all));
    first_q <= !running_q || term.last;
    j_q <= !running_q || term.last ? second_top_q : j_q - 1'b1;
    i_q <= running_q ? i_q + length_t'(term.last) : '0;
    if (term.last || second_arrived_step.last) begin
      source_index_q <= next_start_q;
      next_start_q   <= after(next_start_q);
    end else if (running_q) begin
      source_index_q <= after(source_index_q);
    end else begin
      next_start_q <= second_top_q == 0 ? '0 : top_q - second_top_q + 1'b1;
    end
  end

  operand_t source_read, second_read;
  zyntru_memory #(
      .Width(ModulusBits),
      .AddressBits(LengthBits)
  ) u_source_memory (
      .clk_i,
      .write_i(source_arrived_step.valid),
      .write_address_i(source_arrived_step.index),
      .data_i(operand_t'(engine_i.window[0])),
      .read_address_i(source_index_q),
      .data_o(source_read)
  );
  zyntru_memory #(
      .Width(ModulusBits),
      .AddressBits(LengthBits)
  ) u_second_memory (
      .clk_i,
      .write_i(second_arrived_step.valid),
      .write_address_i(second_arrived_step.index),
      .data_i(operand_t'(engine_i.window[0])),
      .read_address_i(j_q),
      .data_o(second_read)
  );

  zyntru_delay #(
      .Width ($bits(term_t)),
      .Cycles(SumLatency - 1)
  ) u_term (
      .clk_i,
      .value_i(term),
      .value_o(multiplied)
  );

  operand_t source_q, second_q;
  logic signed [2*ModulusBits-1:0] product_q;
  sum_t sum_q, high_q;
  long_sum_t correction_q, coefficient_q, stored, stored_q;

  always_ff @(posedge clk_i) begin
    source_q <= source_read;
    second_q <= second_read;
    product_q <= source_q * second_q;
    sum_q <= (multiplied.first ? '0 : sum_q) + sum_t'(product_q);
    summed <= multiplied;

    // A coefficient's last term is never a high one.
    if (summed.first) high_q <= '0;
    if (summed.high && prime_q) high_q <= sum_q;
    if (summed.high && negacyclic_q) correction_q <= -(long_sum_t'(sum_q) <<< 1);
    if (summed.last) correction_q <= long_sum_t'(high_q);
    if (!summed.valid) correction_q <= '0;
    coefficient_q <= long_sum_t'(sum_q) + correction_q;
    finished_step_q <= '{
        valid: summed.last,
        last: summed.last_of_all,
        block: '0,
        index: summed.index
    };
    stored_q <= stored;
  end

  zyntru_memory #(
      .Width($bits(long_sum_t)),
      .AddressBits(LengthBits)
  ) u_result_memory (
      .clk_i,
      .write_i(finished_step_q.valid),
      .write_address_i(finished_step_q.index),
      .data_i(coefficient_q),
      .read_address_i(unload_step.index),
      .data_o(stored)
  );

  zyntru_deliver u_deliver (
      .clk_i,
      .step_i  (unloaded_step),
      .sums_i  (shortened(stored_q, engine_i.command.modulus.q)),
      .result_o(engine_o.result)
  );

  logic computing_q;
  always_ff @(posedge clk_i) begin
    computing_q <= !rst_i && (second_arrived_step.last || (computing_q && !finished_step_q.last));
  end

  assign engine_o.abilities = abilities_in_any_ring(EngineComba, 1);
  assign engine_o.computing = computing_q;
  assign engine_o.refused = 1'b0;
  assign engine_o.row_request = '0;

endmodule

`default_nettype wire
