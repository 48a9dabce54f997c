// Every multiple of a coefficient that a digit can stand for, reduced, for all lanes to choose from.
// The coefficient is at most Bound in size. Latency MultiplesLatency.
//
// K-RED (Longa and Naehrig) splits a value into high * 2^m + low. As k * 2^m is -1 mod q,
// k * low - high is k times the value, and lies within a few multiples of q.
`default_nettype none

module zyntru_scope_multiples
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
  import zyntru_scope_pkg::*;
#(
    parameter int unsigned Q = 12289,
    parameter int unsigned Bound = Q / 2
) (
    input  wire logic         clk_i,
    input  wire coefficient_t coefficient_i,
    output multiples_t        multiples_o
);

  localparam int unsigned Bits = residue_bits(Q);
  localparam int unsigned SmallBits = $clog2(Bound * Choices) + 1;

  typedef logic signed [SmallBits+Bits-1:0] value_t;

  logic signed [SmallBits-1:0] small_multiples[Choices];
  for (genvar factor = 0; factor < Choices; factor++) begin : gen_factor
    logic signed [SmallBits-1:0] multiple_q;
    always_ff @(posedge clk_i) multiple_q <= SmallBits'(times(sum_t'(coefficient_i), factor));
    assign small_multiples[factor] = multiple_q;
  end

  for (genvar digit = 0; digit < MaxDigits; digit++) begin : gen_digit
    localparam int unsigned Offset = DigitBits * digit;

    for (genvar factor = 0; factor < Choices; factor++) begin : gen_factor
      logic [Bits-1:0] residue_q;
      assign multiples_o[digit][factor] = residue_t'(residue_q);

      if (factor == 0 || factor << Offset >= 2 ** Bits) begin : gen_zero
        assign residue_q = '0;
      end else if (is_power_of_two(Q)) begin : gen_wrapped
        logic [Bits-1:0] shifted_q;
        always_ff @(posedge clk_i) shifted_q <= Bits'(small_multiples[factor]) << Offset;
        // A shift-register LUT would be too slow to drive the lanes.
        zyntru_copy #(
            .Width(Bits)
        ) u_residue (
            .clk_i,
            .value_i(shifted_q),
            .value_o(residue_q)
        );
      end else begin : gen_k_red
        localparam int unsigned M = m_of(Q);
        // `high` is at most this many times q in size.
        localparam int Reach = ceil_div(((Bound * factor) << Offset >> M) + 1, Q);
        typedef logic signed [$clog2((Reach+1)*Q):0] near_t;

        value_t value;
        logic [M-1:0] low;  // Yosys would extend the part-select's sign
        near_t near_q;
        logic [Bits-1:0] correction;
        assign value = value_t'(small_multiples[factor]) <<< Offset;
        assign low   = value[M-1:0];
        always_ff @(posedge clk_i)
          near_q <= near_t'(times(
              sum_t'(low), k_of(Q)
          )) - near_t'(value >>> M);

        always_comb begin
          correction = Bits'(Reach * Q);
          for (int multiple = 1 - Reach; multiple <= Reach; multiple++) begin
            if (near_q >= near_t'(multiple * int'(Q))) correction = Bits'(-multiple * Q);
          end
        end
        always_ff @(posedge clk_i) residue_q <= Bits'(near_q) + correction;
      end
    end
  end

endmodule

`default_nettype wire
