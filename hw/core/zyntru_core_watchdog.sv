// Pulses `expired_o` once `waiting_i` has been high for so many cycles in a row. 0 waits for ever.
`default_nettype none

module zyntru_core_watchdog #(
    parameter int unsigned Cycles = 0
) (
    input  wire logic clk_i,
    input  wire logic waiting_i,
    output logic      expired_o
);

  localparam int unsigned Bits = $clog2(Cycles + 2);
  logic [Bits-1:0] waited_q;

  always_ff @(posedge clk_i) begin
    waited_q  <= waiting_i ? waited_q + 1'b1 : '0;
    expired_o <= Cycles != 0 && waiting_i && waited_q == Bits'(Cycles - 1);
  end

endmodule

`default_nettype wire
