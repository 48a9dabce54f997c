// Requests the source and then the second operand, a coefficient in each cycle, from `top_i` down.
// The steps are those of the coefficients as they arrive in the window's first lane.
`default_nettype none

module zyntru_fetch
  import zyntru_pkg::*;
  import zyntru_engine_pkg::*;
(
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire logic       start_i,
    input  wire length_t    top_i,
    output window_request_t request_o,
    output step_t           source_step_o,
    output step_t           second_step_o
);

  step_t source_step, second_step;
  assign request_o = request_of(source_step, second_step);

  zyntru_walk u_source (
      .step_o  (source_step),
      .lagged_o(source_step_o),
      .*
  );
  zyntru_walk u_second (
      .start_i (source_step.last),
      .step_o  (second_step),
      .lagged_o(second_step_o),
      .*
  );

endmodule

`default_nettype wire
