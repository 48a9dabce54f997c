// PicoRV32, with the ports and options that the explorer compares. It starts at address 0, and its
// memory must answer the look-ahead interface in the next cycle.
`default_nettype none

module zyntru_soft_core #(
    // With the multiplier on DSPs, and no divider.
    parameter bit Multiplies = 1'b0
) (
    input  wire logic        clk_i,
    input  wire logic        rst_i,
    output logic             trapped_o,
    output logic      [31:0] address_o,
    output logic             write_o,
    output logic      [ 3:0] strobes_o,
    output logic      [31:0] data_o,
    input  wire logic [31:0] data_i
);

  // The stack grows down from the end of zyntru_soft_core_board's memory.
  localparam logic [31:0] StackTop = 32'h2_0000;

  // verilator lint_off PINMISSING
  picorv32 #(
      .ENABLE_COUNTERS(1'b0),
      .ENABLE_FAST_MUL(Multiplies),
      .STACKADDR(StackTop)
  ) u_processor (
      .clk(clk_i),
      .resetn(!rst_i),
      .trap(trapped_o),
      .mem_ready(1'b1),
      .mem_rdata(data_i),
      .mem_la_write(write_o),
      .mem_la_addr(address_o),
      .mem_la_wdata(data_o),
      .mem_la_wstrb(strobes_o),
      .pcpi_wr(1'b0),
      .pcpi_rd('0),
      .pcpi_wait(1'b0),
      .pcpi_ready(1'b0),
      .irq('0)
  );
  // verilator lint_on PINMISSING

endmodule

`default_nettype wire
