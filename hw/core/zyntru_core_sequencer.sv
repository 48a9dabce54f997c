// Runs a request's program, which makes one packet for the shell and passes on its reply. An
// instruction takes at least three cycles, and moves a word in each.
//
// Every request ends alike, whether it failed or not: the packet gets its END, the rest of the
// reply and of the inputs is discarded, and the status word goes out.
`default_nettype none

module zyntru_core_sequencer
  import zyntru_interface_pkg::OpcodeEnd;
  import zyntru_interface_pkg::FaultNone;
  import zyntru_core_interface_pkg::*;
  import zyntru_core_pkg::*;
#(
    parameter int unsigned StallCycles = 0
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input  wire logic     start_i,
    input  wire address_t entry_i,
    input  wire status_e  refusal_i,
    output logic          done_o,
    output logic          succeeded_o,
    input  wire sides_t   loaded_i,
    output sides_t        drop_o,

    input  wire inlet_t [Inputs-1:0] inlets_i,
    output logic        [Inputs-1:0] take_o,
    output logic                     draw_o,
    output count_t                   draw_bytes_o,
    output logic                     stalled_o,     // an input has kept it waiting too long

    output logic      packet_valid_o,
    output word_t     packet_word_o,
    output logic      packet_last_o,
    input  wire logic packet_ready_i,

    input  wire logic  reply_valid_i,
    input  wire word_t reply_word_i,
    input  wire logic  reply_last_i,
    output logic       reply_ready_o,

    output sides_t      put_o,
    output word_t       put_word_o,
    output logic        put_last_o,
    input  wire sides_t room_i
);

  // As in the C library. So many rejections in a row mean a broken random source.
  localparam int unsigned Attempts = 64;
  // Longer than any program takes.
  localparam int unsigned ReplyCycles = 2 ** 20;

  typedef enum logic [2:0] {
    StIdle,
    StFetch,
    StRun,
    StStop,
    StDrain,
    StReport
  } state_e;

  state_e state_q;
  status_e status_q, failure;
  address_t address_q;
  // verilator lint_off UNUSEDSIGNAL
  instruction_t fetched, instruction_q;  // one bit is reserved
  // verilator lint_on UNUSEDSIGNAL
  logic [1:0] settled_q;  // the ROM's stages that have seen the address
  count_t words_left_q;
  logic [$clog2(Attempts)-1:0] retries_q;
  logic end_due_q, reply_due_q;

  zyntru_core_rom u_rom (
      .clk_i,
      .address_i(address_q),
      .instruction_o(fetched)
  );

  action_e action;
  inlet_t  inlet;
  word_t   operand;
  logic side, running, draining, reporting;
  assign action = action_e'(instruction_q.action);
  assign operand = instruction_q.operand;
  assign inlet = inlets_i[instruction_q.port];
  assign side = instruction_q.port[0];
  assign {running, draining, reporting} = {
    state_q == StRun, state_q == StDrain, state_q == StReport
  };

  // What the action needs, and whether it can move a word in this cycle.
  logic reads_input_q, reads_reply_q, writes_packet_q, writes_output_q;
  logic has_word, has_room, moves, is_last;
  always_ff @(posedge clk_i) begin
    if (state_q == StFetch) begin
      reads_input_q   <= fetched.action inside {ActionExpect, ActionFeed};
      reads_reply_q   <= fetched.action inside {ActionForward, ActionCheck, ActionRetry};
      writes_packet_q <= fetched.action inside {ActionSend, ActionFeed};
      writes_output_q <= fetched.action inside {ActionEmit, ActionForward};
    end
    if (state_q == StStop) {reads_input_q, reads_reply_q} <= '0;
  end
  assign has_word = (!reads_input_q || inlet.valid) && (!reads_reply_q || reply_valid_i);
  assign has_room = (!writes_packet_q || packet_ready_i) && (!writes_output_q || room_i[side]);
  assign moves = running && has_word && has_room;
  assign is_last = words_left_q == 1;

  assign packet_valid_o = running && writes_packet_q && has_word || draining && end_due_q;
  assign packet_word_o = reads_input_q ? inlet.word : operand;
  assign packet_last_o = draining;
  assign reply_ready_o = running && reads_reply_q && has_room || draining;
  assign put_o = sides_t'(running && writes_output_q && has_word || reporting) << side;
  assign put_word_o = reads_reply_q ? reply_word_i : operand;
  assign put_last_o = instruction_q.last && (is_last || reporting);
  assign take_o = Inputs'(running && reads_input_q && has_room) << instruction_q.port |
      {Inputs{draining}};
  assign draw_o = running && action == ActionDraw;
  assign draw_bytes_o = count_t'(operand);
  assign drop_o = sides_t'(running && action == ActionDrop) << side;
  assign done_o = reporting && room_i[side];
  assign succeeded_o = status_q == StatusSuccess;

  logic inputs_ended, inputs_silent, shell_stalled;
  assign inputs_ended  = inlets_i[PortPublic].ended && inlets_i[PortSecret].ended;
  assign inputs_silent = !inlets_i[PortPublic].valid && !inlets_i[PortSecret].valid;

  logic awaits_input;
  assign awaits_input = draining ? !inputs_ended && inputs_silent :
      running && reads_input_q && !has_word;

  zyntru_core_watchdog #(
      .Cycles(StallCycles)
  ) u_input_watchdog (
      .clk_i,
      .waiting_i(awaits_input),
      .expired_o(stalled_o)
  );

  // After a fault the shell says nothing until its packet ends.
  zyntru_core_watchdog #(
      .Cycles(ReplyCycles)
  ) u_reply_watchdog (
      .clk_i,
      .waiting_i(running && reads_reply_q && !has_word),
      .expired_o(shell_stalled)
  );

  // The flag is a verdict that docs/security.md lists as declassified.
  logic flagged, retries;
  assign flagged = reply_valid_i && reply_word_i[0];
  assign retries = running && action == ActionRetry && flagged;

  always_comb begin
    failure = StatusSuccess;
    case (action)
      ActionClose: if (!inlet.ended) failure = StatusLongStream;
      ActionCheck: if (flagged) failure = status_e'(operand);
      ActionRetry: if (flagged && retries_q == '1) failure = StatusRandomBroken;
      ActionNeed: if (!loaded_i[side]) failure = StatusNoKey;
      default: ;
    endcase
    if (reads_input_q && inlet.ended) failure = StatusShortStream;
    if (stalled_o) failure = instruction_q.port < PortRandom ? StatusStalled : StatusRandomStarved;
    if (shell_stalled) failure = StatusFault;
  end

  // A failure stops the program in the next cycle, which is before any further instruction runs.
  logic bad_header_q, stops;
  assign stops = bad_header_q || !succeeded_o;

  logic fetches, drained;
  assign fetches = state_q == StFetch && settled_q == '1;
  assign drained = draining && !reply_due_q && inputs_ended;

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      StIdle:  if (start_i) state_q <= StFetch;
      StFetch: begin
        if (stops) state_q <= StStop;
        else if (fetches) state_q <= StRun;
      end
      StRun: begin
        if (stops || action == ActionFinish) state_q <= StStop;
        else if (moves && is_last) state_q <= StFetch;
      end
      StStop:  state_q <= StDrain;
      StDrain: if (drained) state_q <= StReport;
      default: if (done_o) state_q <= StIdle;
    endcase
    if (rst_i) state_q <= StIdle;
  end

  // The next instruction is read while this one runs.
  always_ff @(posedge clk_i) begin
    if (start_i) address_q <= entry_i;
    else if (fetches) address_q <= address_q + 1'b1;
    else if (retries) address_q <= address_q - address_t'(operand);
    settled_q <= start_i || fetches || retries ? '0 : {settled_q[0], 1'b1};

    if (state_q == StIdle) retries_q <= '0;
    else if (retries) retries_q <= retries_q + 1'b1;

    if (state_q == StFetch) begin
      words_left_q <= fetched.action inside {ActionFeed, ActionForward} ?
          count_t'(fetched.operand) : count_t'(1);
    end else if (moves) begin
      words_left_q <= words_left_q - 1'b1;
    end
  end

  header_t status_word;
  assign status_word = '{
          kind: succeeded_o ? SegmentSuccess : SegmentFailure,
          reserved: '0,
          length: status_q
      };

  // END and the status word travel as the operands of two more instructions.
  always_ff @(posedge clk_i) begin
    if (state_q == StFetch) instruction_q <= fetched;
    if (state_q == StStop) instruction_q <= '{operand: word_t'(OpcodeEnd), default: '0};
    if (drained) instruction_q <= '{operand: status_word, last: 1'b1, default: '0};
  end

  // A packet that was cut short ends in a fault of its own, which is no news.
  logic replied;
  assign replied = draining && reply_valid_i && reply_last_i;

  always_ff @(posedge clk_i) begin
    end_due_q   <= !draining || (end_due_q && !packet_ready_i);
    reply_due_q <= !draining || (reply_due_q && !replied);
    if (start_i) status_q <= refusal_i;
    if (running && succeeded_o) status_q <= failure;
    bad_header_q <= running && action == ActionExpect && inlet.valid && inlet.word != operand;
    if (bad_header_q && succeeded_o) status_q <= StatusBadHeader;
    if (replied && succeeded_o && reply_word_i[7:0] != FaultNone) status_q <= StatusFault;
  end

endmodule

`default_nettype wire
