// What a soft core needs around it in simulation: a clock, a reset, and a memory without wait states.
// The memory starts as before.hex. At the core's trap it is written to after.hex, and the cycles since
// the reset are printed.
`default_nettype none

module zyntru_soft_core_board (
    output logic             clk_o,
    output logic             rst_o,
    input  wire logic        trapped_i,
    input  wire logic [31:0] address_i,
    input  wire logic        write_i,
    input  wire logic [ 3:0] strobes_i,
    input  wire logic [31:0] data_i,
    output logic      [31:0] data_o
);

  localparam int unsigned WordAddressBits = 15;
  localparam int unsigned ResetCycles = 4;
  // Ten times what the longest transform takes without a multiplier.
  localparam longint Patience = 64'd4_000_000_000;

  logic [3:0][7:0] memory[2**WordAddressBits];
  logic [WordAddressBits-1:0] word;
  assign word = WordAddressBits'(address_i >> 2);

  always @(posedge clk_o) begin
    data_o <= memory[word];
    for (int lane = 0; lane < 4; lane++) begin
      if (write_i && strobes_i[lane] && !rst_o) memory[word][lane] <= data_i[8*lane+:8];
    end
  end

  task automatic tick();
    #1 clk_o = 1'b1;
    #1 clk_o = 1'b0;
  endtask

  initial begin
    automatic longint cycles;
    $readmemh("before.hex", memory);
    {clk_o, rst_o} = 2'b01;
    repeat (ResetCycles) tick();
    rst_o = 1'b0;
    for (cycles = 0; !trapped_i; cycles++) begin
      if (cycles == Patience) $fatal(1, "the program does not end");
      tick();
    end
    $writememh("after.hex", memory);
    $display("cycles %0d", cycles);
    $finish;
  end

endmodule

`default_nettype wire
