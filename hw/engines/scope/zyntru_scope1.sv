// SCOPE-I: Horner's rule on N multipliers of LUTs, which hold the source while the second operand
// streams past. The sums move up a lane in every cycle: round the ring while it computes, and out
// of the top afterwards, which leaves zeros behind. It computes for N + 4 cycles.
`default_nettype none

module zyntru_scope1
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
  import zyntru_scope_pkg::*;
#(
    parameter ring_e Ring = RingNegacyclic,
    parameter int unsigned N = 512,
    parameter int unsigned Q = 12289
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire to_engine_t engine_i,
    output from_engine_t    engine_o
);

  if (Ring == RingPrime || N < 4 || !is_served(Q)) begin : gen_bad_ring
    $error("SCOPE needs x^N +- 1 with N >= 4, and Q = 2^m or k * 2^m + 1 with k <= 15");
  end

  localparam int unsigned Bits = residue_bits(Q);
  // The negacyclic ring's feedback makes totals negative.
  localparam int unsigned TotalBits = sum_bits(Q, 2 * N * digits_of(Q));

  step_t load_step, loaded_step, stream_step, streamed_step, added_step, unload_step, unused_step;

  zyntru_walk u_load (
      .clk_i,
      .rst_i,
      .start_i(engine_i.start),
      .top_i(length_t'(N - 1)),
      .step_o(load_step),
      .lagged_o(loaded_step)
  );
  zyntru_walk u_stream (
      .clk_i,
      .rst_i,
      .start_i(load_step.last),
      .top_i(length_t'(engine_i.command.wipe ? 0 : N - 1)),
      .step_o(stream_step),
      .lagged_o(streamed_step)
  );
  zyntru_delay #(
      .Width ($bits(step_t)),
      .Cycles(MultiplesLatency + ProductLatency)
  ) u_added (
      .clk_i,
      .value_i(streamed_step),
      .value_o(added_step)
  );
  zyntru_walk u_unload (
      .clk_i,
      .rst_i,
      .start_i(added_step.last),
      .top_i(length_t'(N - 1)),
      .step_o(unload_step),
      .lagged_o(unused_step)
  );

  coefficient_t coefficient;
  multiples_t   multiples;
  assign coefficient = engine_i.window[0];

  zyntru_scope_multiples #(
      .Q(Q)
  ) u_multiples (
      .clk_i,
      .coefficient_i(streamed_step.valid ? coefficient : '0),
      .multiples_o  (multiples)
  );

  // Lane i is at index i + 1.
  logic [Bits-1:0] held[N+1];
  logic [TotalBits-1:0] totals[N+1];
  assign held[0]   = Bits'(coefficient) + (coefficient < 0 ? Bits'(Q) : '0);
  assign totals[0] = !added_step.valid ? '0 : Ring == RingCyclic ? totals[N] : -totals[N];

  for (genvar lane = 0; lane < N; lane++) begin : gen_lane
    logic [Bits-1:0] held_q;
    always_ff @(posedge clk_i) if (loaded_step.valid) held_q <= held[lane];
    assign held[lane+1] = held_q;

    zyntru_scope_lane #(
        .Q(Q),
        .TotalBits(TotalBits)
    ) u_lane (
        .clk_i,
        .multiples_i(multiples),
        .held_i(held_q),
        .shift_i(1'b1),
        .total_i(totals[lane]),
        .total_o(totals[lane+1])
    );
  end

  zyntru_deliver u_deliver (
      .clk_i,
      .step_i  (unload_step),
      .sums_i  (without_k(sum_t'(signed'(totals[N])), Q)),
      .result_o(engine_o.result)
  );

  assign engine_o.abilities = abilities_in(EngineScope1, Ring, 16'(N), 64'(Q), 16'(N));
  assign engine_o.computing = streamed_step.valid || added_step.valid;
  assign engine_o.refused = 1'b0;
  assign engine_o.window_request = request_of(load_step, stream_step);
  assign engine_o.row_request = '0;

endmodule

`default_nettype wire
