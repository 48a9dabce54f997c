// The core without a CPU for Vivado's block designs.
`default_nettype none

module zyntru_core_stream #(
    // 1, 4 and 8 give the multipliers of the presets small, default and fast.
    parameter integer TAPS = 4,
    // A request fails if an input keeps it waiting this long. 0 waits for ever.
    parameter integer STALL_CYCLES = 1048576
) (
    // The formatter would join an attribute to the line of the port before its own.
    // verilog_format: off
    (* X_INTERFACE_INFO = "xilinx.com:signal:clock:1.0 aclk CLK" *)
    (* X_INTERFACE_PARAMETER = "ASSOCIATED_BUSIF pdi:sdi:rdi:pdo:sdo, ASSOCIATED_RESET aresetn" *)
    input wire aclk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 aresetn RST" *)
    (* X_INTERFACE_PARAMETER = "POLARITY ACTIVE_LOW" *)
    input wire aresetn,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 pdi TVALID" *)
    input wire pdi_tvalid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 pdi TREADY" *)
    output wire pdi_tready,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 pdi TDATA" *)
    input wire [63:0] pdi_tdata,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 pdi TLAST" *)
    input wire pdi_tlast,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 sdi TVALID" *)
    input wire sdi_tvalid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 sdi TREADY" *)
    output wire sdi_tready,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 sdi TDATA" *)
    input wire [63:0] sdi_tdata,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 sdi TLAST" *)
    input wire sdi_tlast,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 rdi TVALID" *)
    input wire rdi_tvalid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 rdi TREADY" *)
    output wire rdi_tready,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 rdi TDATA" *)
    input wire [63:0] rdi_tdata,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 pdo TVALID" *)
    output wire pdo_tvalid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 pdo TREADY" *)
    input wire pdo_tready,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 pdo TDATA" *)
    output wire [63:0] pdo_tdata,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 pdo TLAST" *)
    output wire pdo_tlast,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 sdo TVALID" *)
    output wire sdo_tvalid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 sdo TREADY" *)
    input wire sdo_tready,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 sdo TDATA" *)
    output wire [63:0] sdo_tdata,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 sdo TLAST" *)
    output wire sdo_tlast,
    (* X_INTERFACE_INFO = "xilinx.com:signal:data:1.0 rdi_bytes DATA" *)
    output wire [13:0] rdi_bytes
    // verilog_format: on
);

  reg reset_q;
  always @(posedge aclk) reset_q <= !aresetn;

  zyntru_core #(
      .Taps(TAPS),
      .StallCycles(STALL_CYCLES)
  ) u_core (
      .clk_i(aclk),
      .rst_i(reset_q),
      .pdi_tvalid(pdi_tvalid),
      .pdi_tready(pdi_tready),
      .pdi_tdata(pdi_tdata),
      .pdi_tlast(pdi_tlast),
      .sdi_tvalid(sdi_tvalid),
      .sdi_tready(sdi_tready),
      .sdi_tdata(sdi_tdata),
      .sdi_tlast(sdi_tlast),
      .rdi_tvalid(rdi_tvalid),
      .rdi_tready(rdi_tready),
      .rdi_tdata(rdi_tdata),
      .pdo_tvalid(pdo_tvalid),
      .pdo_tready(pdo_tready),
      .pdo_tdata(pdo_tdata),
      .pdo_tlast(pdo_tlast),
      .sdo_tvalid(sdo_tvalid),
      .sdo_tready(sdo_tready),
      .sdo_tdata(sdo_tdata),
      .sdo_tlast(sdo_tlast),
      .rdi_bytes_o(rdi_bytes)
  );

endmodule

`default_nettype wire
