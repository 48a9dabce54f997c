// Holds the units, and makes them look like one to the shell: the unit that the command's form
// names is started, and its response is passed on. A wipe goes to all, and has ended when all have
// answered. Requests and responses pass in the same cycle. The choice lags the command by one.
`default_nettype none

module zyntru_router
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
#(
    // verilator lint_off UNUSEDPARAM
    parameter int unsigned Taps = 4  // of the multiplier, if there is one
    // verilator lint_on UNUSEDPARAM
) (
    input  wire logic          clk_i,
    // verilator lint_off UNUSEDSIGNAL
    input  wire logic          rst_i,      // only for the assertions
    // verilator lint_on UNUSEDSIGNAL
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);

  unit_request_t  requests [Units];
  unit_response_t responses[Units];

  // Every unit has the same three ports, so each takes one line.
  // verilog_format: off
  // verilog_lint: waive-start module-port
  if (BuiltUnits[UnitLoader]) begin : gen_loader
    zyntru_loader u_unit (clk_i, requests[UnitLoader], responses[UnitLoader]);
  end
  if (BuiltUnits[UnitStorer]) begin : gen_storer
    zyntru_storer u_unit (clk_i, requests[UnitStorer], responses[UnitStorer]);
  end
  if (BuiltUnits[UnitMultiplier]) begin : gen_multiplier
    zyntru_multiplier #(.Taps(Taps)) u_unit (
        clk_i, requests[UnitMultiplier], responses[UnitMultiplier]);
  end
  if (BuiltUnits[UnitLinear]) begin : gen_linear
    zyntru_linear u_unit (clk_i, requests[UnitLinear], responses[UnitLinear]);
  end
  if (BuiltUnits[UnitSerial]) begin : gen_serial
    zyntru_serial u_unit (clk_i, requests[UnitSerial], responses[UnitSerial]);
  end
  if (BuiltUnits[UnitMontgomery]) begin : gen_montgomery
    zyntru_montgomery_unit u_unit (clk_i, requests[UnitMontgomery], responses[UnitMontgomery]);
  end
  if (BuiltUnits[UnitCopier]) begin : gen_copier
    zyntru_copier u_unit (clk_i, requests[UnitCopier], responses[UnitCopier]);
  end
  if (BuiltUnits[UnitKeccak]) begin : gen_keccak
    zyntru_keccak u_unit (clk_i, requests[UnitKeccak], responses[UnitKeccak]);
  end
  if (BuiltUnits[UnitSha512]) begin : gen_sha512
    zyntru_sha512 u_unit (clk_i, requests[UnitSha512], responses[UnitSha512]);
  end
  if (BuiltUnits[UnitSorter]) begin : gen_sorter
    zyntru_sorter u_unit (clk_i, requests[UnitSorter], responses[UnitSorter]);
  end
  if (BuiltUnits[UnitSampler]) begin : gen_sampler
    zyntru_sampler u_unit (clk_i, requests[UnitSampler], responses[UnitSampler]);
  end
  if (BuiltUnits[UnitUnpacker]) begin : gen_unpacker
    zyntru_unpacker u_unit (clk_i, requests[UnitUnpacker], responses[UnitUnpacker]);
  end
  if (BuiltUnits[UnitPacker]) begin : gen_packer
    zyntru_packer u_unit (clk_i, requests[UnitPacker], responses[UnitPacker]);
  end
  if (BuiltUnits[UnitTrits]) begin : gen_trits
    zyntru_trits u_unit (clk_i, requests[UnitTrits], responses[UnitTrits]);
  end
  if (BuiltUnits[UnitRadix]) begin : gen_radix
    zyntru_radix u_unit (clk_i, requests[UnitRadix], responses[UnitRadix]);
  end
  if (BuiltUnits[UnitTritInverter]) begin : gen_trit_inverter
    zyntru_trit_inverter u_unit (clk_i, requests[UnitTritInverter], responses[UnitTritInverter]);
  end
  if (BuiltUnits[UnitInverter]) begin : gen_inverter
    zyntru_inverter u_unit (clk_i, requests[UnitInverter], responses[UnitInverter]);
  end
  if (BuiltUnits[UnitTransform]) begin : gen_transform
    zyntru_transform u_unit (clk_i, requests[UnitTransform], responses[UnitTransform]);
  end
  if (BuiltUnits[UnitCompressor]) begin : gen_compressor
    zyntru_compressor u_unit (clk_i, requests[UnitCompressor], responses[UnitCompressor]);
  end
  if (BuiltUnits[UnitDecompressor]) begin : gen_decompressor
    zyntru_decompressor u_unit (clk_i, requests[UnitDecompressor], responses[UnitDecompressor]);
  end
  if (BuiltUnits[UnitSha32]) begin : gen_sha32
    zyntru_sha32 u_unit (clk_i, requests[UnitSha32], responses[UnitSha32]);
  end
  if (BuiltUnits[UnitIndexer]) begin : gen_indexer
    zyntru_indexer u_unit (clk_i, requests[UnitIndexer], responses[UnitIndexer]);
  end
  if (BuiltUnits[UnitFilter]) begin : gen_filter
    zyntru_filter u_unit (clk_i, requests[UnitFilter], responses[UnitFilter]);
  end
  if (BuiltUnits[UnitConverter]) begin : gen_converter
    zyntru_converter u_unit (clk_i, requests[UnitConverter], responses[UnitConverter]);
  end
  if (BuiltUnits[UnitJudge]) begin : gen_judge
    zyntru_judge u_unit (clk_i, requests[UnitJudge], responses[UnitJudge]);
  end
  // verilog_lint: waive-stop module-port
  // verilog_format: on

  // The unit whose command this is, if any. The reply's word gives one bit 64 loads.
  (* max_fanout = 64 *)unit_set_t chosen_q;
  unit_set_t wiped;
  always_ff @(posedge clk_i) chosen_q <= request_i.command.form.unit;

  for (genvar unit = 0; unit < Units; unit++) begin : gen_unit
    always_comb begin
      requests[unit] = request_i;
      requests[unit].start = request_i.start && chosen_q[unit];
    end
    if (!BuiltUnits[unit]) begin : gen_absent
      assign responses[unit] = '0;
    end
    assign wiped[unit] = responses[unit].wiped;
  end

  // The units that have yet to finish a wipe.
  unit_set_t awaited, awaited_q;
  assign awaited = request_i.wipe ? BuiltUnits : awaited_q;
  always_ff @(posedge clk_i) awaited_q <= request_i.halt ? '0 : awaited & ~wiped;

  // The chosen unit's response, ORed with zeros. What a unit never uses costs no logic here.
  unit_response_t chosen;
  abilities_t abilities;
  logic message_ready;
  always_comb begin
    chosen = '0;
    abilities = '0;
    message_ready = 1'b0;
    for (int unit = 0; unit < Units; unit++) begin
      if (BuiltUnits[unit]) begin
        if (chosen_q[unit]) chosen |= responses[unit];
        abilities |= responses[unit].abilities;
        message_ready |= responses[unit].message_ready;
      end
    end
  end

  // One register would have to steer hundreds of multiplexers, so each lane has its own choice.
  sums_t sums;
  coefficients_t coefficients;
  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    unit_set_t choice;
    sum_t sum;
    coefficient_t coefficient;
    zyntru_copy #(
        .Width(Units)
    ) u_choice (
        .clk_i,
        .value_i(request_i.command.form.unit),
        .value_o(choice)
    );
    always_comb begin
      sum = '0;
      coefficient = '0;
      for (int unit = 0; unit < Units; unit++) begin
        if (BuiltUnits[unit] && choice[unit]) begin
          sum |= responses[unit].result.sums[lane];
          coefficient |= responses[unit].write.coefficients[lane];
        end
      end
    end
    assign sums[lane] = sum;
    assign coefficients[lane] = coefficient;
  end

  always_comb begin
    response_o = chosen;
    response_o.result.sums = sums;
    response_o.write.coefficients = coefficients;
    response_o.abilities = abilities;
    response_o.message_ready = message_ready;
    response_o.wiped = awaited != 0 && (awaited & ~wiped) == 0;
  end

`ifndef SYNTHESIS
  // The rules of zyntru_unit_pkg. Before the first reset, and in a halt, a unit may do anything.
  bit   was_reset_q;
  logic checking;
  unit_set_t working_q, active;
  assign checking = was_reset_q && !request_i.halt;

  for (genvar unit = 0; unit < Units; unit++) begin : gen_active
    assign active[unit] = BuiltUnits[unit] && (
        responses[unit].window_request.valid || responses[unit].row_request.valid ||
        responses[unit].result.place.lanes != 0 || responses[unit].write.place.lanes != 0 ||
        responses[unit].word_ready || responses[unit].reply_push ||
        responses[unit].input_ready || responses[unit].output_push ||
        responses[unit].sets_flag || responses[unit].clears_flag);
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    if (request_i.start) working_q <= chosen_q;
    if (request_i.halt || response_o.done) working_q <= '0;

    if (checking && (request_i.start || request_i.wipe)) begin
      assert (working_q == 0 && awaited_q == 0)
      else $error("a command starts before the last has ended");
    end
    if (checking && response_o.done) begin
      assert (working_q == chosen_q)
      else $error("a unit is done with a command that it was not given");
    end
    if (checking) begin
      assert ((wiped & ~awaited) == 0)
      else $error("a unit answers a wipe that it was not given");
      assert (request_i.command.wipes || (active & ~chosen_q) == 0)
      else $error("an idle unit reads, writes or moves a word");
    end
  end
`endif

endmodule

`default_nettype wire
