// The 7 series' block RAM, which Yosys's cell library declares but does not model. Only the
// arrangements that the design takes are here, on one clock and without output resets or output
// registers. Any other stops the elaboration.
// verilog_lint: waive-start module-filename
// verilog_lint: waive-start parameter-name-style
// verilog_lint: waive-start explicit-parameter-storage-type

// 512 words, with one port that writes bytes and one that reads. Each byte has a parity bit.
// Unless the mode is READ_FIRST, a collision reads what the device leaves undefined.
module wide_block_ram #(
    parameter int unsigned Bytes = 4,
    parameter bit ReadsFirst = 1'b0,
    // A ROM's contents, with the first word lowest. Any other memory starts with random ones.
    parameter bit IsRom = 1'b0,
    parameter logic [511:0][8*Bytes-1:0] Data = '0,
    parameter logic [511:0][Bytes-1:0] Parity = '0
) (
    input  logic                  clk_i,
    input  logic [Bytes-1:0]      write_i,
    input  logic [      8:0]      write_address_i,
    input  logic [Bytes-1:0][7:0] data_i,
    input  logic [Bytes-1:0]      parity_i,
    input  logic                  read_i,
    input  logic [      8:0]      read_address_i,
    output logic [Bytes-1:0][7:0] data_o,
    output logic [Bytes-1:0]      parity_o
);

  // The test's planted fault, which needs no second build: one output bit is stuck at 1.
  logic stuck;
  initial stuck = $c1("(std::getenv(\"ZYNTRU_STUCK_BIT\") != nullptr)");

  logic [Bytes-1:0][7:0] data[512];
  logic [Bytes-1:0] parity[512];
  logic [9*Bytes-1:0] stored;
  logic undefined;
  assign stored = IsRom ? {Parity[read_address_i], Data[read_address_i]} :
      {parity[read_address_i], data[read_address_i]};
  assign undefined = !ReadsFirst && write_i != 0 && read_address_i == write_address_i;

  always_ff @(posedge clk_i) begin
    for (int lane = 0; lane < Bytes; lane++) begin
      if (write_i[lane]) begin
        data[write_address_i][lane]   <= data_i[lane];
        parity[write_address_i][lane] <= parity_i[lane];
      end
    end
    if (read_i) {parity_o, data_o} <= (undefined ? ~stored : stored) | (9 * Bytes)'(stuck);
  end

endmodule

// 512 x 36, written by port B and read by port A. Or 2048 x 9 or 1024 x 18, the other way round.
// Or a ROM of 1024 x 18, read by port A, whose INIT and INITP are as in RAMB36E1 below.
module RAMB18E1 #(
    parameter logic [1023:0][15:0] INIT = '0,
    parameter logic [1023:0][1:0] INITP = '0,
    parameter DOA_REG = 0,
    parameter DOB_REG = 0,
    parameter RAM_MODE = "",
    parameter READ_WIDTH_A = 0,
    parameter READ_WIDTH_B = 0,
    parameter WRITE_WIDTH_A = 0,
    parameter WRITE_WIDTH_B = 0,
    parameter WRITE_MODE_A = "",
    parameter WRITE_MODE_B = ""
) (
    input logic CLKARDCLK,
    CLKBWRCLK,
    ENARDEN,
    ENBWREN,
    REGCEAREGCE,
    REGCEB,
    input logic RSTRAMARSTRAM,
    RSTRAMB,
    RSTREGARSTREG,
    RSTREGB,
    input logic [13:0] ADDRARDADDR,
    ADDRBWRADDR,
    input logic [15:0] DIADI,
    DIBDI,
    input logic [1:0] DIPADIP,
    DIPBDIP,
    WEA,
    input logic [3:0] WEBWE,
    output logic [15:0] DOADO,
    DOBDO,
    output logic [1:0] DOPADOP,
    DOPBDOP
);

  localparam bit Registered = DOA_REG || DOB_REG;
  localparam bit ReadsFirst = WRITE_MODE_A == "READ_FIRST" && WRITE_MODE_B == "READ_FIRST";

  if (RAM_MODE == "SDP" && READ_WIDTH_A == 36 && WRITE_WIDTH_B == 36 && !Registered)
  begin : gen_wide
    wide_block_ram #(
        .Bytes(4),
        .ReadsFirst(ReadsFirst)
    ) u_memory (
        .clk_i(CLKARDCLK),
        .write_i(ENBWREN ? WEBWE : '0),
        .write_address_i(ADDRBWRADDR[13:5]),
        .data_i({DIBDI, DIADI}),
        .parity_i({DIPBDIP, DIPADIP}),
        .read_i(ENARDEN),
        .read_address_i(ADDRARDADDR[13:5]),
        .data_o({DOBDO, DOADO}),
        .parity_o({DOPBDOP, DOPADOP})
    );

  end else if (RAM_MODE == "TDP" && READ_WIDTH_A == 0 && READ_WIDTH_B == 9 && WRITE_WIDTH_A == 9 &&
               WRITE_WIDTH_B == 0 && ReadsFirst && !Registered) begin : gen_narrow
    logic [8:0] memory[2048];
    logic [8:0] b_q;
    assign {DOPADOP, DOADO} = '0;
    assign {DOPBDOP, DOBDO} = {1'b0, b_q[8], 8'b0, b_q[7:0]};

    always_ff @(posedge CLKARDCLK) begin
      if (ENARDEN && WEA[0]) memory[ADDRARDADDR[13:3]] <= {DIPADIP[0], DIADI[7:0]};
      if (ENBWREN) b_q <= memory[ADDRBWRADDR[13:3]];
    end

  end else if (RAM_MODE == "TDP" && READ_WIDTH_A == 0 && READ_WIDTH_B == 18 &&
               WRITE_WIDTH_A == 18 && WRITE_WIDTH_B == 0 && ReadsFirst &&
               !Registered) begin : gen_two_bytes
    logic [1:0][8:0] memory[1024];
    logic [1:0][8:0] b_q;
    assign {DOPADOP, DOADO} = '0;
    assign {DOPBDOP, DOBDO} = {b_q[1][8], b_q[0][8], b_q[1][7:0], b_q[0][7:0]};

    always_ff @(posedge CLKARDCLK) begin
      for (int lane = 0; lane < 2; lane++) begin
        if (ENARDEN && WEA[lane])
          memory[ADDRARDADDR[13:4]][lane] <= {DIPADIP[lane], DIADI[8*lane+:8]};
      end
      if (ENBWREN) b_q <= memory[ADDRBWRADDR[13:4]];
    end

  end else if (RAM_MODE == "TDP" && READ_WIDTH_A == 18 && READ_WIDTH_B == 0 && WRITE_WIDTH_A == 0 &&
               WRITE_WIDTH_B == 0 && !Registered) begin : gen_rom
    assign {DOPBDOP, DOBDO} = '0;
    always_ff @(posedge CLKARDCLK) begin
      if (ENARDEN) {DOPADOP, DOADO} <= {INITP[ADDRARDADDR[13:4]], INIT[ADDRARDADDR[13:4]]};
    end

  end else begin : gen_unknown
    $error("this arrangement of RAMB18E1 is not modelled");
  end

endmodule

// 512 x 72, written by port B, if at all, and read by port A. Or 4096 x 9, where port A reads before
// it writes and port B only reads. INIT and INITP are the device's INIT_xx and INITP_xx, joined.
module RAMB36E1 #(
    parameter logic [32767:0] INIT = '0,
    parameter logic [4095:0] INITP = '0,
    parameter DOA_REG = 0,
    parameter DOB_REG = 0,
    parameter RAM_EXTENSION_A = "",
    parameter RAM_EXTENSION_B = "",
    parameter RAM_MODE = "",
    parameter READ_WIDTH_A = 0,
    parameter READ_WIDTH_B = 0,
    parameter WRITE_WIDTH_A = 0,
    parameter WRITE_WIDTH_B = 0,
    parameter WRITE_MODE_A = "",
    parameter WRITE_MODE_B = ""
) (
    input logic CLKARDCLK,
    CLKBWRCLK,
    ENARDEN,
    ENBWREN,
    REGCEAREGCE,
    REGCEB,
    input logic RSTRAMARSTRAM,
    RSTRAMB,
    RSTREGARSTREG,
    RSTREGB,
    input logic [15:0] ADDRARDADDR,
    ADDRBWRADDR,
    input logic [31:0] DIADI,
    DIBDI,
    input logic [3:0] DIPADIP,
    DIPBDIP,
    WEA,
    input logic [7:0] WEBWE,
    output logic [31:0] DOADO,
    DOBDO,
    output logic [3:0] DOPADOP,
    DOPBDOP
);

  localparam bit Registered = DOA_REG || DOB_REG;
  localparam bit ReadsFirst = WRITE_MODE_A == "READ_FIRST";

  if (RAM_MODE == "SDP" && READ_WIDTH_A == 72 && WRITE_WIDTH_B inside {0, 72} && !Registered)
  begin : gen_wide
    wide_block_ram #(
        .Bytes(8),
        .ReadsFirst(ReadsFirst && WRITE_MODE_B == "READ_FIRST"),
        .IsRom(WRITE_WIDTH_B == 0),
        .Data(INIT),
        .Parity(INITP)
    ) u_memory (
        .clk_i(CLKARDCLK),
        .write_i(ENBWREN ? WEBWE : '0),
        .write_address_i(ADDRBWRADDR[14:6]),
        .data_i({DIBDI, DIADI}),
        .parity_i({DIPBDIP, DIPADIP}),
        .read_i(ENARDEN),
        .read_address_i(ADDRARDADDR[14:6]),
        .data_o({DOBDO, DOADO}),
        .parity_o({DOPBDOP, DOPADOP})
    );

  end else if (RAM_MODE == "TDP" && READ_WIDTH_A == 9 && READ_WIDTH_B == 9 && WRITE_WIDTH_A == 9 &&
               WRITE_WIDTH_B == 0 && ReadsFirst && !Registered) begin : gen_narrow
    logic [8:0] memory[4096];
    logic [8:0] a_q, b_q;
    assign {DOPADOP, DOADO} = {3'b0, a_q[8], 24'b0, a_q[7:0]};
    assign {DOPBDOP, DOBDO} = {3'b0, b_q[8], 24'b0, b_q[7:0]};

    always_ff @(posedge CLKARDCLK) begin
      if (ENARDEN && WEA[0]) memory[ADDRARDADDR[14:3]] <= {DIPADIP[0], DIADI[7:0]};
      if (ENARDEN) a_q <= memory[ADDRARDADDR[14:3]];
      if (ENBWREN) b_q <= memory[ADDRBWRADDR[14:3]];
    end

  end else begin : gen_unknown
    $error("this arrangement of RAMB36E1 is not modelled");
  end

endmodule
