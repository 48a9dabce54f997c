// The point-wise multiplier of LUTs, and its accumulator: each digit of the held residue chooses one
// of the shared multiples, and two chains of adders sum them. Nothing is reduced here, since wider
// sums take fewer LUTs than reductions would.
// The product reaches the accumulator after ProductLatency, and is added to total_i if `shift_i`, or
// else to the lane's own total.
`default_nettype none

module zyntru_scope_lane
  import zyntru_engine_pkg::*;
  import zyntru_scope_pkg::*;
#(
    parameter int unsigned Q = 12289,
    parameter int unsigned TotalBits = sum_bits(Q, 512 * digits_of(Q)),
    parameter int unsigned Bits = residue_bits(Q)
) (
    input  wire logic                       clk_i,
    input  wire multiples_t                 multiples_i,
    input  wire logic       [     Bits-1:0] held_i,
    input  wire logic                       shift_i,
    input  wire logic       [TotalBits-1:0] total_i,
    output logic            [TotalBits-1:0] total_o
);

  localparam int unsigned Digits = digits_of(Q), Chains = 2;
  typedef logic [sum_bits(Q, ceil_div(Digits, Chains))-1:0] partial_t;
  typedef logic [sum_bits(Q, Digits)-1:0] product_t;
  typedef logic [TotalBits-1:0] total_t;

  // A carry chain takes one operand as it is, whereas the other's multiplexer fits into the adder's
  // LUTs. Written as a difference, the two cannot be swapped, and chained sums are not merged.
  function automatic total_t sum_of(total_t plain, total_t chosen);
    return total_t'(({plain, 1'b0} - {~chosen, 1'b1}) >> 1);
  endfunction

  logic [Digits-1:0][DigitBits-1:0] digits;
  assign digits = $bits(digits)'(held_i);

  // A digit's multiple goes to the sum of the digit that lies Chains below it.
  for (genvar digit = 0; digit < Digits; digit++) begin : gen_digit
    // Saying which bits are zero lets a lane be synthesised by itself.
    localparam logic [Bits-1:0] Varying = {Bits{1'b1}} << (is_power_of_two(
        Q
    ) ? DigitBits * digit : 0);
    residue_t [Choices-1:0] choices;
    logic [Bits-1:0] chosen;
    partial_t sum;
    assign choices = {multiples_i[digit][Choices-1:1], residue_t'(0)};
    assign chosen  = Bits'(choices[digits[digit]]) & Varying;
    if (digit < Chains) begin : gen_first
      assign sum = partial_t'(chosen);
    end else begin : gen_next
      assign sum = partial_t'(sum_of(total_t'(gen_digit[digit-Chains].sum), total_t'(chosen)));
    end
  end

  partial_t [Chains-1:0] partials_q;
  product_t product;
  assign product = product_t'(partials_q[0]) + product_t'(partials_q[1]);
  always_ff @(posedge clk_i) begin
    partials_q <= {gen_digit[Digits-1].sum, gen_digit[Digits-2].sum};
    total_o <= sum_of(total_t'(product), shift_i ? total_i : total_o);
  end

endmodule

`default_nettype wire
