// The programs of the design's package, in block RAM. Latency 2.
`default_nettype none

module zyntru_core_rom
  import zyntru_core_interface_pkg::instruction_t;
  import zyntru_core_pkg::*;
(
    input  wire logic     clk_i,
    input  wire address_t address_i,
    output instruction_t  instruction_o
);

  (* rom_style = "block" *) logic [$bits(instruction_t)-1:0] memory[2**$bits(address_t)];
  initial begin
    for (int unsigned at = 0; at < $size(memory); at++) begin
      memory[at] = at < zyntru_design_pkg::Instructions ? zyntru_design_pkg::Programs[at] : '0;
    end
  end

  instruction_t read_q;
  always_ff @(posedge clk_i) begin
    read_q <= memory[address_i];
    instruction_o <= read_q;
  end

endmodule

`default_nettype wire
