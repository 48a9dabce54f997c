// Names a term in each cycle, from the cycle after the start. A pass leaves out the terms beyond the
// second operand's length, but has at least one.
`default_nettype none

module zyntru_karatsuba_schedule
  import zyntru_pkg::*;
  import zyntru_karatsuba_pkg::*;
(
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    input  wire logic        start_i,
    input  wire half_index_t half_i,
    input  wire length_t     second_length_i,
    output term_t            term_o,
    output half_index_t      source_index_o,
    output half_index_t      second_index_o
);

  half_index_t top_q, lower_top_q, upper_top_q, pass_top, i_q;
  pass_e pass_q;
  logic running_q, ends_pass, ends_passes;

  always_ff @(posedge clk_i) begin
    top_q <= half_i - 1'b1;
    if (second_length_i > length_t'(half_i)) begin
      lower_top_q <= top_q;
      upper_top_q <= half_index_t'(second_length_i) - half_i - 1'b1;
    end else begin
      lower_top_q <= half_index_t'(second_length_i) - half_index_t'(second_length_i != 0);
      upper_top_q <= '0;
    end
  end

  assign pass_top = pass_q == PassUpper ? upper_top_q : lower_top_q;
  assign ends_pass = running_q && second_index_o == pass_top;
  assign ends_passes = ends_pass && pass_q == PassSums;
  assign term_o = '{
          pass: pass_q,
          high: second_index_o > i_q,
          ends_column: ends_pass || source_index_o == 0,
          ends_pass: ends_pass,
          ends_all: ends_passes && i_q == top_q,
          i: i_q
      };

  always_ff @(posedge clk_i) begin
    running_q <= !rst_i && (start_i || (running_q && !term_o.ends_all));
    if (!running_q) begin
      {i_q, source_index_o, second_index_o} <= '0;
      pass_q <= PassLower;
    end else if (ends_pass) begin
      {i_q, source_index_o} <= {2{i_q + half_index_t'(ends_passes)}};
      second_index_o <= '0;
      pass_q <= ends_passes ? PassLower : pass_q == PassLower ? PassUpper : PassSums;
    end else begin
      source_index_o <= source_index_o == 0 ? top_q : source_index_o - 1'b1;
      second_index_o <= second_index_o + 1'b1;
    end
  end

endmodule

`default_nettype wire
