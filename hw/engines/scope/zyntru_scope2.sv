// SCOPE-II: SCOPE-I's multipliers behind one two-way split of the source's Toeplitz matrix T.
// With the second operand in halves d0 and d1, three products of half the size run side by side:
//
//     low half = middle * (d0 + d1) + above * d1        high half = middle * (d0 + d1) + below * d0
//
// For odd N, d1 ends with a zero and the high half with a sum that nobody reads. The sums stay in
// their lanes, and are then shifted out of the top. It computes for ceil(N / 2) + 4 cycles.
`default_nettype none

module zyntru_scope2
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
  localparam int unsigned Half = ceil_div(N, 2);
  localparam int unsigned TotalBits = sum_bits(Q, Half * digits_of(Q));
  localparam int unsigned Middle = 0, Above = 1, Below = 2, Products = 3;
  // The source waits this long, so that its first column meets the first multiples.
  localparam int unsigned SourceLag = MultiplesLatency;
  localparam int unsigned AdderLag = MultiplesLatency + ProductLatency;

  step_t load_step, loaded_step, counted_step, stream_step, arrived_step, added_step;
  step_t unload_step, unloaded_step;

  zyntru_walk #(
      .Lag(ReadLatency + SourceLag)
  ) u_load (
      .clk_i,
      .rst_i,
      .start_i(engine_i.start),
      .top_i(length_t'(2 * Half - 1)),
      .step_o(load_step),
      .lagged_o(loaded_step)
  );
  zyntru_walk u_stream (
      .clk_i,
      .rst_i,
      .start_i(load_step.last),
      .top_i(length_t'(Half - 1)),
      .step_o(counted_step),
      .lagged_o(arrived_step)
  );

  // The columns rise as the walk falls. d1 comes through the window, and d0 in whole rows.
  length_t column;
  logic [LaneBits-1:0] arrived_lane;
  assign column = length_t'(Half - 1) - counted_step.index;
  assign arrived_lane = LaneBits'(Half - 1) - LaneBits'(arrived_step.index);
  always_comb begin
    stream_step = counted_step;
    stream_step.index = length_t'(2 * Half - 1) - counted_step.index;
  end

  coefficient_t low_q, high_q, source;
  logic streaming_q, shifting_q;
  always_ff @(posedge clk_i) begin
    streaming_q <= arrived_step.valid;
    low_q <= arrived_step.valid ? engine_i.row[arrived_lane] : '0;
    high_q <= arrived_step.valid ? engine_i.window[0] : '0;
    shifting_q <= unload_step.valid && unload_step.block == 0;
  end

  zyntru_delay #(
      .Width ($bits(coefficient_t)),
      .Cycles(SourceLag)
  ) u_source (
      .clk_i,
      .value_i(engine_i.window[0]),
      .value_o(source)
  );
  zyntru_delay #(
      .Width ($bits(step_t)),
      .Cycles(1 + AdderLag)
  ) u_added (
      .clk_i,
      .value_i(arrived_step),
      .value_o(added_step)
  );
  zyntru_walk #(
      .Blocks(2),
      .BlockSize(Half),
      .Lag(1)
  ) u_unload (
      .clk_i,
      .rst_i,
      .start_i(added_step.last),
      .top_i(length_t'(Half - 1)),
      .step_o(unload_step),
      .lagged_o(unloaded_step)
  );

  logic [Half-1:0][Bits-1:0] columns[Products];
  zyntru_scope2_diagonals #(
      .Ring(Ring),
      .N(N),
      .Q(Q),
      .Bits(Bits)
  ) u_diagonals (
      .clk_i,
      .load_i(loaded_step.valid),
      .coefficient_i(source),
      .middle_o(columns[Middle]),
      .above_o(columns[Above]),
      .below_o(columns[Below])
  );

  logic [TotalBits-1:0] tops[Products];
  for (genvar product = 0; product < Products; product++) begin : gen_product
    multiples_t multiples;
    zyntru_scope_multiples #(
        .Q(Q),
        .Bound(product == Middle ? Q : Q / 2)
    ) u_multiples (
        .clk_i,
        .coefficient_i(product == Middle ? low_q + high_q : product == Above ? high_q : low_q),
        .multiples_o  (multiples)
    );

    // Lane i is at index i + 1.
    logic [TotalBits-1:0] totals[Half+1];
    assign totals[0] = '0;
    assign tops[product] = totals[Half];
    for (genvar lane = 0; lane < Half; lane++) begin : gen_lane
      zyntru_scope_lane #(
          .Q(Q),
          .TotalBits(TotalBits)
      ) u_lane (
          .clk_i,
          .multiples_i(multiples),
          .held_i(columns[product][lane]),
          .shift_i(shifting_q),
          .total_i(totals[lane]),
          .total_o(totals[lane+1])
      );
    end
  end

  logic [TotalBits:0] combined_q;
  always_ff @(posedge clk_i) begin
    combined_q <= {1'b0, tops[Middle]} + {1'b0, shifting_q ? tops[Below] : tops[Above]};
  end

  zyntru_deliver u_deliver (
      .clk_i,
      .step_i  (unloaded_step),
      .sums_i  (without_k(sum_t'(combined_q), Q)),
      .result_o(engine_o.result)
  );

  logic computing_q;
  always_ff @(posedge clk_i)
    computing_q <= !rst_i && (streaming_q || computing_q) && !added_step.last;

  assign engine_o.abilities = abilities_in(
      EngineScope2, Ring, 16'(N), 64'(Q), 16'(Products * Half)
  );
  assign engine_o.computing = streaming_q || computing_q;
  assign engine_o.refused = 1'b0;
  assign engine_o.window_request = request_of(load_step, stream_step);
  assign engine_o.row_request = '{valid: counted_step.valid, row: row_of(column)};

endmodule

`default_nettype wire
