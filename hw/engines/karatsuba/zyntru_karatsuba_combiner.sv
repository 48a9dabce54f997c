// Combines the passes' columns into the whole product, and keeps that. With L and H for columns i
// and h + i of the passes lower, upper and sums, the product's quarters are
//
//     L(lower)        H(lower) - L(lower) - L(upper) + L(sums)
//     H(upper)        L(upper) - H(lower) - H(upper) + H(sums)
//
// The first row is the memory for degrees below 2h. A pass is stored 2 cycles after its last column.
// The sums may wrap on the way, because long_sum_t holds every coefficient of the product.
`default_nettype none

module zyntru_karatsuba_combiner
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
  import zyntru_karatsuba_pkg::*;
(
    input  wire logic      clk_i,
    input  wire term_t     term_i,
    input  wire long_sum_t column_i,
    output logic           done_o,

    input  wire length_t addresses_i[2],
    output long_sum_t    stored_o   [2]
);

  term_t term_q, stored_term_q;
  long_sum_t low_q, high_q;
  always_ff @(posedge clk_i) begin
    {term_q, stored_term_q} <= {term_i, term_q};
    if (!term_i.high) low_q <= column_i;
    high_q <= term_i.high ? column_i : '0;
  end
  assign done_o = stored_term_q.ends_all;

  // The middle quarters so far, and what each memory takes after this pass.
  long_sum_t second_q, third_q, quarters_q[2];
  always_ff @(posedge clk_i) begin
    if (term_q.ends_pass && term_q.pass == PassLower) begin
      {second_q, third_q} <= {high_q - low_q, -high_q};
    end else if (term_q.ends_pass) begin
      {second_q, third_q} <= {second_q - low_q, third_q + low_q - high_q};
    end
    quarters_q[0] <= low_q + (term_q.pass == PassSums ? second_q : '0);
    quarters_q[1] <= high_q + (term_q.pass == PassSums ? third_q : '0);
  end

  for (genvar upper = 0; upper < 2; upper++) begin : gen_memory
    logic is_middle;
    assign is_middle = stored_term_q.pass == PassSums;

    zyntru_memory #(
        .Width($bits(long_sum_t)),
        .AddressBits(LengthBits)
    ) u_memory (
        .clk_i,
        .write_i(stored_term_q.ends_pass && stored_term_q.pass[upper]),
        .write_address_i({is_middle != upper, stored_term_q.i}),
        .data_i(quarters_q[upper]),
        .read_address_i(addresses_i[upper]),
        .data_o(stored_o[upper])
    );
  end

endmodule

`default_nettype wire
