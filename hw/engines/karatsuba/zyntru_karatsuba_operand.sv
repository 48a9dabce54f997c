// An operand's two halves. A read gives the coefficient of either half or the sum of both, as the
// pass needs. The pass follows its index by a cycle, and the factor by three.
`default_nettype none

module zyntru_karatsuba_operand
  import zyntru_pkg::*;
  import zyntru_karatsuba_pkg::*;
(
    input wire logic clk_i,

    input wire logic                      write_i,
    input wire length_t                   address_i,
    input wire logic    [ModulusBits-1:0] coefficient_i,

    input  wire half_index_t index_i,
    input  wire pass_e       pass_i,
    output coefficient_t     factor_o
);

  logic signed [ModulusBits-1:0] halves[2];
  for (genvar upper = 0; upper < 2; upper++) begin : gen_half
    logic [ModulusBits-1:0] read, read_q;
    always_ff @(posedge clk_i) read_q <= pass_i[upper] ? read : '0;
    assign halves[upper] = read_q;

    zyntru_memory #(
        .Width(ModulusBits),
        .AddressBits($bits(half_index_t))
    ) u_memory (
        .clk_i,
        .write_i(write_i && address_i[LengthBits-1] == upper),
        .write_address_i(half_index_t'(address_i)),
        .data_i(coefficient_i),
        .read_address_i(index_i),
        .data_o(read)
    );
  end

  always_ff @(posedge clk_i) factor_o <= coefficient_t'(halves[0]) + coefficient_t'(halves[1]);

endmodule

`default_nettype wire
