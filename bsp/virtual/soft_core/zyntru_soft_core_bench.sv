// The soft core on its simulated board.
`default_nettype none

module zyntru_soft_core_bench #(
    parameter bit Multiplies = 1'b0
);

  logic clock, reset, trapped, write;
  logic [3:0] strobes;
  logic [31:0] address, written, read;

  // verilog_lint: waive-start module-port
  zyntru_soft_core_board u_board (
      clock,
      reset,
      trapped,
      address,
      write,
      strobes,
      written,
      read
  );
  zyntru_soft_core #(Multiplies) u_core (
      clock,
      reset,
      trapped,
      address,
      write,
      strobes,
      written,
      read
  );
  // verilog_lint: waive-stop module-port

endmodule

`default_nettype wire
