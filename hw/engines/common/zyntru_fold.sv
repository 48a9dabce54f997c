// Reduces a whole product in the ring, and delivers it. For each i from 0 up, it names the index,
// and takes the product's coefficients of degrees i and n + i ReadCycles later.
// Latency ReadCycles + 4.
`default_nettype none

module zyntru_fold
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
#(
    parameter int unsigned ReadCycles = 1
) (
    input  wire logic      clk_i,
    input  wire logic      rst_i,
    input  wire logic      start_i,
    input  wire product_t  command_i,
    input  wire length_t   top_i,
    output length_t        index_o,
    input  wire long_sum_t low_i,
    input  wire long_sum_t high_i,
    output result_t        result_o
);

  localparam int unsigned FoldLatency = ReadCycles + 3;

  step_t step, rising_step, folded_step;
  zyntru_walk #(
      .Lag(FoldLatency)
  ) u_walk (
      .step_o  (step),
      .lagged_o(folded_step),
      .*
  );
  assign index_o = top_i - step.index;
  always_comb begin
    rising_step = folded_step;
    rising_step.index = top_i - folded_step.index;
  end

  logic has_read;
  zyntru_delay #(
      .Cycles(ReadCycles)
  ) u_has_read (
      .clk_i,
      .value_i(step.valid),
      .value_o(has_read)
  );

  // x^n is 1, -1 or x + 1. The last adder takes the 1 that completes a negation, or the high
  // coefficient from one place below.
  long_sum_t low_q, high_q, previous_q, folded_q, carried_q, sum_q;
  logic negates_q, carries_q;
  always_ff @(posedge clk_i) begin
    negates_q <= command_i.ring == RingNegacyclic;
    carries_q <= command_i.ring == RingPrime;
    {low_q, high_q} <= has_read ? {low_i, high_i} : '0;
    folded_q <= low_q + (high_q ^ {$bits(high_q) {negates_q}});
    carried_q <= carries_q ? previous_q : long_sum_t'(negates_q);
    previous_q <= high_q;
    sum_q <= folded_q + carried_q;
  end

  zyntru_deliver u_deliver (
      .clk_i,
      .step_i(rising_step),
      .sums_i(shortened(sum_q, command_i.modulus.q)),
      .result_o
  );

endmodule

`default_nettype wire
