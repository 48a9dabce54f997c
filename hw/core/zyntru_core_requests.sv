// Takes one request at a time from the public input, finds its program, and remembers which set's
// keys are loaded. Latency 2, from the request's word to `start_o`.
`default_nettype none

module zyntru_core_requests
  import zyntru_core_interface_pkg::*;
  import zyntru_core_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,
    input wire logic wiping_i,

    output sides_t        open_o,
    input  wire logic     valid_i,
    input  wire request_t request_i,
    output logic          take_o,

    output logic      start_o,
    output address_t  entry_o,
    output status_e   refusal_o,
    input  wire logic done_i,
    input  wire logic succeeded_i, // with done_i

    output sides_t      loaded_o,  // the key is of the request's set
    input  wire sides_t drop_i
);

  typedef enum logic [2:0] {
    StClosed,
    StAwait,
    StLookUp,
    StStart,
    StBusy
  } state_e;

  state_e state_q;
  logic [$bits(request_i.operation)-1:0] operation_q;
  logic [$bits(request_i.set)-1:0] set_q;
  logic is_known_q;

  assign take_o = state_q == StAwait;
  assign start_o = state_q == StStart;
  assign open_o[1'(PortPublic)] = state_q == StClosed && !wiping_i;
  // Even a refused request takes its secret input, so that the next one does not find it there.
  assign open_o[1'(PortSecret)] = state_q == StLookUp &&
      operation_q inside {OperationLoadSecret, OperationEncrypt};

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      StClosed: if (!wiping_i) state_q <= StAwait;
      StAwait:  if (valid_i) state_q <= StLookUp;
      StLookUp: state_q <= StStart;
      StStart:  state_q <= StBusy;
      default:  if (done_i) state_q <= StClosed;
    endcase
    if (rst_i) state_q <= StClosed;
  end

  always_ff @(posedge clk_i) begin
    if (take_o) begin
      operation_q <= request_i.operation;
      set_q <= request_i.set;
      is_known_q <= request_i.reserved == 0 &&
          request_i.operation inside {[OperationLoadPublic : OperationWipe]};
    end
    entry_o <= address_t'(zyntru_design_pkg::entry_of(set_q, operation_q));
  end
  // No program begins at address 0.
  assign refusal_o = !is_known_q ? StatusBadRequest :
      entry_o == 0 ? StatusUnsupported : StatusSuccess;

  for (genvar side = 0; side < $bits(sides_t); side++) begin : gen_keys
    logic [$bits(set_q)-1:0] key_set_q;
    logic dropped_q;
    always_ff @(posedge clk_i) begin
      dropped_q <= !start_o && (dropped_q || drop_i[side]);
      if (done_i && succeeded_i && dropped_q) key_set_q <= set_q;
      if (rst_i || drop_i[side]) key_set_q <= ParameterSetNone;
      loaded_o[side] <= key_set_q == set_q;
    end
  end

endmodule

`default_nettype wire
