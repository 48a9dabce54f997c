// The core's requests, headers, statuses and instructions.
// Generated from hw/core/zyntru_core.rdl by `make generate`.
package zyntru_core_interface_pkg;

  typedef enum logic [7:0] {
    ParameterSetNone = 8'h0,
    ParameterSetNtruhps2048509 = 8'h1,
    ParameterSetNtruhps2048677 = 8'h2,
    ParameterSetNtruhps4096821 = 8'h3,
    ParameterSetNtruhps40961229 = 8'h4,
    ParameterSetNtruhrss701 = 8'h5,
    ParameterSetNtruhrss1373 = 8'h6,
    ParameterSetSntrup653 = 8'h7,
    ParameterSetSntrup761 = 8'h8,
    ParameterSetSntrup857 = 8'h9,
    ParameterSetSntrup953 = 8'hA,
    ParameterSetSntrup1013 = 8'hB,
    ParameterSetSntrup1277 = 8'hC,
    ParameterSetMlkem512 = 8'hD,
    ParameterSetMlkem768 = 8'hE,
    ParameterSetMlkem1024 = 8'hF,
    ParameterSetSntrup6773251202 = 8'h10,
    ParameterSetSntrup7573727232 = 8'h11,
    ParameterSetEes401Ep1 = 8'h12,
    ParameterSetEes449Ep1 = 8'h13,
    ParameterSetEes677Ep1 = 8'h14,
    ParameterSetEes1087Ep2 = 8'h15,
    ParameterSetEes541Ep1 = 8'h16,
    ParameterSetEes613Ep1 = 8'h17,
    ParameterSetEes887Ep1 = 8'h18,
    ParameterSetEes1171Ep1 = 8'h19,
    ParameterSetEes659Ep1 = 8'h1A,
    ParameterSetEes761Ep1 = 8'h1B,
    ParameterSetEes1087Ep1 = 8'h1C,
    ParameterSetEes1499Ep1 = 8'h1D
  } parameter_set_e;

  typedef enum logic [3:0] {
    OperationLoadPublic = 4'h1,
    OperationLoadSecret = 4'h2,
    OperationKeygen = 4'h3,
    OperationEncaps = 4'h4,
    OperationDecaps = 4'h5,
    OperationEncrypt = 4'h6,
    OperationDecrypt = 4'h7,
    OperationWipe = 4'h8
  } operation_e;

  typedef enum logic [15:0] {
    StatusSuccess = 16'h0,
    StatusBadRequest = 16'h1,
    StatusUnsupported = 16'h2,
    StatusNoKey = 16'h3,
    StatusBadHeader = 16'h4,
    StatusShortStream = 16'h5,
    StatusLongStream = 16'h6,
    StatusStalled = 16'h7,
    StatusRandomStarved = 16'h8,
    StatusRandomBroken = 16'h9,
    StatusBadKey = 16'hA,
    StatusBadMessage = 16'hB,
    StatusUndecryptable = 16'hC,
    StatusFault = 16'hD
  } status_e;

  typedef enum logic [3:0] {
    SegmentPublicKey = 4'h1,
    SegmentSecretKey = 4'h2,
    SegmentCiphertext = 4'h3,
    SegmentSharedSecret = 4'h4,
    SegmentMessage = 4'h5,
    SegmentSuccess = 4'hE,
    SegmentFailure = 4'hF
  } segment_e;

  typedef enum logic [1:0] {
    PortPublic = 2'h0,
    PortSecret = 2'h1,
    PortRandom = 2'h2,
    PortShifted = 2'h3
  } port_e;

  typedef enum logic [3:0] {
    ActionSend = 4'h0,
    ActionExpect = 4'h1,
    ActionFeed = 4'h2,
    ActionClose = 4'h3,
    ActionDraw = 4'h4,
    ActionEmit = 4'h5,
    ActionForward = 4'h6,
    ActionCheck = 4'h7,
    ActionRetry = 4'h8,
    ActionNeed = 4'h9,
    ActionDrop = 4'hA,
    ActionFinish = 4'hB
  } action_e;

  typedef struct packed {
    logic [3:0] operation;
    logic [51:0] reserved;
    logic [7:0] set;
  } request_t;

  typedef struct packed {
    logic [3:0] kind;
    logic [43:0] reserved;
    logic [15:0] length;
  } header_t;

  typedef struct packed {
    logic [3:0] action;
    logic [0:0] last;
    logic [0:0] reserved;
    logic [1:0] port;
    logic [63:0] operand;
  } instruction_t;

endpackage
