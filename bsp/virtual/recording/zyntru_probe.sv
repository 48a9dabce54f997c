// What the simulators watch inside the coprocessor, and what they add to its waveform. They bind it
// to the top module, so it is no part of any design. recorder.cpp finds its variables by name.
`default_nettype none

module zyntru_probe
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
(
    input wire logic clk_i
);

  // The function that the ARM is in, as ASCII.
  // verilator lint_off UNUSEDSIGNAL
  bit [8*48-1:0] arm_function  /* verilator public_flat_rw */;
  // verilator lint_on UNUSEDSIGNAL
  // Until this is set, the probe costs no time.
  bit watching  /* verilator public_flat_rw */;

  // The units that are at work although their command has ended.
  unit_set_t background;
  for (genvar unit = 0; unit < Units; unit++) begin : gen_unit
    if (!BuiltUnits[unit]) begin : gen_absent
      assign background[unit] = 1'b0;
    end else if (unit == 32'(UnitKeccak)) begin : gen_keccak
      assign background[unit] = u_shell.u_router.gen_keccak.u_unit.sampling ||
          u_shell.u_router.gen_keccak.u_unit.started_q &&
          !u_shell.u_router.gen_keccak.u_unit.squeezable;
    end else if (unit == 32'(UnitSha512)) begin : gen_sha512
      assign background[unit] = u_shell.u_router.gen_sha512.u_unit.started_q &&
          !u_shell.u_router.gen_sha512.u_unit.finished;
    end else if (unit == 32'(UnitSorter)) begin : gen_sorter
      assign background[unit] = u_shell.u_router.gen_sorter.u_unit.has_sort_q &&
          !u_shell.u_router.gen_sorter.u_unit.merged;
    end else if (unit == 32'(UnitRadix)) begin : gen_radix
      // The last level waits for the take.
      assign background[unit] = u_shell.u_router.gen_radix.u_unit.untaken_q &&
          u_shell.u_router.gen_radix.u_unit.depth != 0;
    end else if (unit == 32'(UnitTritInverter)) begin : gen_trit_inverter
      assign background[unit] = u_shell.u_router.gen_trit_inverter.u_unit.awake;
    end else if (unit == 32'(UnitInverter)) begin : gen_inverter
      assign background[unit] = u_shell.u_router.gen_inverter.u_unit.awake;
    end else begin : gen_foreground
      assign background[unit] = 1'b0;
    end
  end

  // Each is a cycle late. A unit shows the opcode that it works on, or 0.
  bit in_job_q  /* verilator public_flat_rd */;
  bit wiping_q  /* verilator public_flat_rd */;
  bit [7:0] opcodes_q[Units]  /* verilator public_flat_rd */;

  always_ff @(posedge clk_i) begin
    if (watching) begin
      in_job_q <= zyntru_coprocessor.busy;
      wiping_q <= zyntru_coprocessor.wiping;
      for (int unit = 0; unit < Units; unit++) begin
        if (u_shell.u_router.working_q[unit]) opcodes_q[unit] <= u_shell.command.opcode;
        else if (!background[unit] || zyntru_coprocessor.wiping) opcodes_q[unit] <= '0;
      end
    end
  end

endmodule

bind zyntru_coprocessor zyntru_probe u_probe (.clk_i);

`default_nettype wire
