// A multiply-accumulator with its own copy of both operands. The sum includes a term 5 cycles after
// its indices, and `first_i` starts it anew. A column has at most MaxN terms, which sum_t holds.
`default_nettype none

module zyntru_symmetric_comba_lane
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
(
    input wire logic clk_i,

    input wire step_t                   source_step_i,
    input wire step_t                   second_step_i,
    input wire logic  [ModulusBits-1:0] coefficient_i,

    input  wire length_t source_index_i,
    input  wire length_t second_index_i,
    input  wire logic    first_i,
    output sum_t         sum_o
);

  // The address's register, the memory, the factor's register and the multiplier.
  localparam int unsigned ProductLatency = 4;

  logic signed [ModulusBits-1:0] factors[2];
  for (genvar second = 0; second < 2; second++) begin : gen_operand
    length_t address_q;
    logic [ModulusBits-1:0] read, factor_q;
    always_ff @(posedge clk_i) begin
      address_q <= second ? second_index_i : source_index_i;
      factor_q  <= read;
    end
    assign factors[second] = factor_q;

    zyntru_memory #(
        .Width(ModulusBits),
        .AddressBits(LengthBits)
    ) u_memory (
        .clk_i,
        .write_i(second ? second_step_i.valid : source_step_i.valid),
        .write_address_i(second ? second_step_i.index : source_step_i.index),
        .data_i(coefficient_i),
        .read_address_i(address_q),
        .data_o(read)
    );
  end

  logic starts;
  zyntru_delay #(
      .Cycles(ProductLatency)
  ) u_starts (
      .clk_i,
      .value_i(first_i),
      .value_o(starts)
  );

  logic signed [2*ModulusBits-1:0] product_q;
  always_ff @(posedge clk_i) begin
    product_q <= factors[0] * factors[1];
    sum_o <= (starts ? '0 : sum_o) + sum_t'(product_q);
  end

endmodule

`default_nettype wire
