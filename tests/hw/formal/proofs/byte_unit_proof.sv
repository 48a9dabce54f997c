// A unit for bytes keeps the rules that streams_proof and wipe_proof assume of it: from any state
// and a halt, for any series of commands and wipes, and whatever it has left in the background.
module byte_unit_proof
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
#(
    parameter unit_e Unit = UnitCopier
) (
    input logic clk_i,
    input unit_request_t free_i
);

  // A halt lasts FlushCycles. That a shorter one suffices is the stronger claim.
  localparam int unsigned HaltCycles = 16;

  logic [$clog2(FlushCycles):0] age_q = '0;
  unit_request_t request_i;
  unit_response_t response_o;
  always_ff @(posedge clk_i) if (request_i.halt) age_q <= age_q + 1'b1;

  always_comb begin
    request_i = free_i;
    request_i.halt = age_q < HaltCycles;
    request_i.command.form = form_of(free_i.command.opcode, BuiltUnits);
    request_i.command.wipes = free_i.command.opcode == OpcodeWipe;
  end

  case (Unit)
    UnitCopier: begin : gen_copier
      zyntru_copier u_unit (.*);
    end
    UnitKeccak: begin : gen_keccak
      zyntru_keccak u_unit (.*);
    end
    UnitSha512: begin : gen_sha512
      zyntru_sha512 u_unit (.*);
    end
    UnitSorter: begin : gen_sorter
      zyntru_sorter u_unit (.*);
    end
    UnitSampler: begin : gen_sampler
      zyntru_sampler u_unit (.*);
    end
    UnitUnpacker: begin : gen_unpacker
      zyntru_unpacker u_unit (.*);
    end
    UnitPacker: begin : gen_packer
      zyntru_packer u_unit (.*);
    end
    UnitTrits: begin : gen_trits
      zyntru_trits u_unit (.*);
    end
    UnitTransform: begin : gen_transform
      zyntru_transform u_unit (.*);
    end
    UnitCompressor: begin : gen_compressor
      zyntru_compressor u_unit (.*);
    end
    UnitDecompressor: begin : gen_decompressor
      zyntru_decompressor u_unit (.*);
    end
    UnitSha32: begin : gen_sha32
      zyntru_sha32 u_unit (.*);
    end
    UnitIndexer: begin : gen_indexer
      zyntru_indexer u_unit (.*);
    end
    UnitFilter: begin : gen_filter
      zyntru_filter u_unit (.*);
    end
    UnitConverter: begin : gen_converter
      zyntru_converter u_unit (.*);
    end
    UnitJudge: begin : gen_judge
      zyntru_judge u_unit (.*);
    end
    default:
    begin : gen_unknown
      $error("this unit has no proof");
    end
  endcase

  // What the unit owes, and the words that it has pushed from the last cycle with room on.
  decoded_command_t command, command_q;
  logic working_q, owes_wipe_q, busy, holds_still;
  logic [$clog2(OutputMargin+1)-1:0] late_words_q;
  // Whether the unit was idle, and whether the command held still, in each of the last cycles.
  logic [3:0] idle_q = '0;
  logic still_q;
  assign command = request_i.command;
  assign busy = working_q || owes_wipe_q;
  assign holds_still = command == command_q;

  always_ff @(posedge clk_i) begin
    working_q <= request_i.start || (working_q && !response_o.done);
    owes_wipe_q <= (request_i.wipe || owes_wipe_q) && !response_o.wiped;
    late_words_q <= (request_i.output_spacious ? '0 : late_words_q) + response_o.output_push;
    if (request_i.halt) {working_q, owes_wipe_q, late_words_q} <= '0;
    idle_q <= {idle_q[2:0], !(request_i.halt || request_i.start || request_i.wipe || busy)};
    {command_q, still_q} <= {command, holds_still};
  end

  // The shell's side. It takes more than four cycles to fetch and decode a command.
  always_comb begin
    if (request_i.start || request_i.wipe) assume (idle_q == '1 && holds_still && still_q);
    if (busy && !request_i.halt) assume (holds_still);
    if (request_i.wipe) assume (command.wipes);
    if (request_i.start) begin
      assume (command.form.unit[Unit] && !response_o.declines);
      assume (command.form.sizeless || (command.n != 0 && command.n <= length_t'(MaxN)));
      assume (command.words != 0 || !(command.form.has_input || command.form.has_output));
    end
  end

  always_comb begin
    if (!request_i.halt) begin
      assert (!response_o.word_ready && !response_o.reply_push);
      if (!working_q) assert (!response_o.done && !response_o.output_push);
      if (response_o.wiped) assert (request_i.wipe || owes_wipe_q);
      if (response_o.output_push) assert (request_i.output_spacious || late_words_q < OutputMargin);
      assert (response_o.result.place.last == (response_o.done && command.form.reduced));
    end
    cover (working_q && response_o.done && !response_o.refused && !request_i.halt);
  end

endmodule
