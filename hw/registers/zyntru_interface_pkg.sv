// Command words, error codes, and each opcode's unit and form.
// Generated from hw/registers/zyntru.rdl by `make generate`.
package zyntru_interface_pkg;

  typedef enum logic [7:0] {
    OpcodeEnd = 8'h1,
    OpcodeWipe = 8'h2,
    OpcodePad = 8'h3,
    OpcodeLoad = 8'h10,
    OpcodeLoadTernary = 8'h11,
    OpcodeStore = 8'h12,
    OpcodeStoreTernary = 8'h13,
    OpcodeMultiply = 8'h20,
    OpcodeMultiplyTernary = 8'h21,
    OpcodeTransform = 8'h22,
    OpcodeInverse = 8'h23,
    OpcodeAdd = 8'h30,
    OpcodeSubtract = 8'h31,
    OpcodeScale = 8'h32,
    OpcodeReduce = 8'h33,
    OpcodeReducePhi = 8'h34,
    OpcodeSubstitute = 8'h35,
    OpcodeShift = 8'h36,
    OpcodeLoadInteger = 8'h40,
    OpcodeStoreInteger = 8'h41,
    OpcodeSetModulus = 8'h42,
    OpcodeMontgomery = 8'h43,
    OpcodeTakeSorted = 8'h60,
    OpcodeLift = 8'h61,
    OpcodeCorrelate = 8'h62,
    OpcodeForceWeight = 8'h63,
    OpcodeNarrow = 8'h64,
    OpcodeTestType = 8'h65,
    OpcodeTestZero = 8'h66,
    OpcodeTestBalance = 8'h67,
    OpcodeTakeDecoded = 8'h68,
    OpcodeTestEqual = 8'h69,
    OpcodeInvertTrits = 8'h70,
    OpcodeTakeInverseTrits = 8'h71,
    OpcodeInvert = 8'h72,
    OpcodeTakeInverse = 8'h73,
    OpcodeNtt = 8'h74,
    OpcodeInverseNtt = 8'h75,
    OpcodeInnerProduct = 8'h76,
    OpcodeTakeSampled = 8'h78,
    OpcodeCopy = 8'h80,
    OpcodeSelect = 8'h81,
    OpcodeCompare = 8'h82,
    OpcodeTestBits = 8'h83,
    OpcodeTakeFlag = 8'h84,
    OpcodeSieve = 8'h85,
    OpcodeRepairPadding = 8'h86,
    OpcodeKeccak = 8'h88,
    OpcodeSqueeze = 8'h89,
    OpcodeSha512 = 8'h8C,
    OpcodeSha512Unless = 8'h8D,
    OpcodeTakeDigest = 8'h8E,
    OpcodeSortFixedType = 8'h90,
    OpcodeSortShort = 8'h91,
    OpcodeScatter = 8'h92,
    OpcodeScatterDistinct = 8'h93,
    OpcodeSampleTernary = 8'h94,
    OpcodeSampleSmall = 8'h95,
    OpcodeUnpack = 8'h98,
    OpcodeUnpackSumZero = 8'h99,
    OpcodeUnpackBase3 = 8'h9A,
    OpcodeUnpackSmall = 8'h9B,
    OpcodeUnpackMsb = 8'h9C,
    OpcodeBitsToTrits = 8'h9D,
    OpcodePack = 8'hA0,
    OpcodePackSum = 8'hA1,
    OpcodePackBase3 = 8'hA2,
    OpcodePackSmall = 8'hA3,
    OpcodePackMsb = 8'hA4,
    OpcodePackMod4 = 8'hA5,
    OpcodeTritsToBits = 8'hA6,
    OpcodeEncode = 8'hA8,
    OpcodeEncodeRounded = 8'hA9,
    OpcodeDecode = 8'hAA,
    OpcodeDecodeTripled = 8'hAB,
    OpcodeSampleRow = 8'hB0,
    OpcodeSampleColumn = 8'hB1,
    OpcodeSampleNoise2 = 8'hB2,
    OpcodeSampleNoise3 = 8'hB3,
    OpcodeCompress = 8'hB4,
    OpcodeCompressSum = 8'hB5,
    OpcodeDecompress = 8'hB8,
    OpcodeDecompressChecked = 8'hB9,
    OpcodeHashSeed = 8'hBA,
    OpcodeHashSpliced = 8'hBB,
    OpcodeExpandSeed = 8'hBC
  } opcode_e;

  typedef enum logic [3:0] {
    RingCyclic = 4'h0,
    RingNegacyclic = 4'h1,
    RingPrime = 4'h2
  } ring_e;

  typedef enum logic [7:0] {
    FaultNone = 8'h0,
    FaultOpcode = 8'h1,
    FaultParameter = 8'h2,
    FaultCoefficient = 8'h3,
    FaultOperand = 8'h4,
    FaultUnsupported = 8'h5,
    FaultShortPacket = 8'h6,
    FaultLongPacket = 8'h7,
    FaultUnterminated = 8'h8,
    FaultJob = 8'h10,
    FaultBusRead = 8'h11,
    FaultBusWrite = 8'h12,
    FaultReplyOverflow = 8'h13,
    FaultAborted = 8'h14
  } fault_e;

  typedef enum logic [7:0] {
    EngineToeplitz = 8'h0,
    EngineXnet = 8'h1,
    EngineComba = 8'h2,
    EngineSparse = 8'h3,
    EngineScope1 = 8'h4,
    EngineScope2 = 8'h5,
    EngineNtt = 8'h6,
    EngineKaratsuba = 8'h7,
    EngineSymmetricComba = 8'h8
  } engine_e;

  typedef struct packed {
    logic [15:0] argument;
    logic [15:0] q;
    logic [15:0] n;
    logic [3:0] source;
    logic [3:0] target;
    logic [7:0] opcode;
  } command_t;

  typedef struct packed {
    logic [3:0] engine;
    logic [3:0] ring;
    logic [3:0] second;
  } operands_t;

  typedef struct packed {
    logic [15:0] count;
    logic [15:0] to;
    logic [15:0] second;
    logic [15:0] from;
  } ranges_t;

  typedef struct packed {
    logic [31:0] cycles;
    logic [15:0] commands;
    logic [7:0] marker;
    logic [7:0] fault;
  } reply_t;
  localparam logic [7:0] ReplyMarker = 'h5A;

  typedef enum logic [4:0] {
    UnitLoader,
    UnitStorer,
    UnitMultiplier,
    UnitLinear,
    UnitSerial,
    UnitMontgomery,
    UnitCopier,
    UnitKeccak,
    UnitSha512,
    UnitSorter,
    UnitSampler,
    UnitUnpacker,
    UnitPacker,
    UnitTrits,
    UnitRadix,
    UnitTritInverter,
    UnitInverter,
    UnitTransform,
    UnitCompressor,
    UnitDecompressor,
    UnitSha32,
    UnitIndexer,
    UnitFilter,
    UnitConverter,
    UnitJudge
  } unit_e;
  localparam int unsigned Units = 25;
  typedef logic [Units-1:0] unit_set_t;
  localparam unit_set_t OptionalUnits = unit_set_t'(1 << UnitMontgomery | 1 << UnitCopier | 1 << UnitKeccak | 1 << UnitSha512 | 1 << UnitSorter | 1 << UnitSampler | 1 << UnitUnpacker | 1 << UnitPacker | 1 << UnitTrits | 1 << UnitRadix | 1 << UnitTritInverter | 1 << UnitInverter | 1 << UnitTransform | 1 << UnitCompressor | 1 << UnitDecompressor | 1 << UnitSha32 | 1 << UnitIndexer | 1 << UnitFilter | 1 << UnitConverter | 1 << UnitJudge);

  typedef enum logic [3:0] {
    ArgumentNone,
    ArgumentSecond,
    ArgumentProduct,
    ArgumentRing,
    ArgumentFactor,
    ArgumentExponent,
    ArgumentDistance,
    ArgumentByte,
    ArgumentBits,
    ArgumentSecondAndBits,
    ArgumentNumber
  } argument_e;
  localparam int unsigned ArgumentForms = 11;

  // zyntru.rdl explains the members from `argument` on.
  typedef struct packed {
    logic known;  // this design carries the opcode out
    logic missing;  // only a design with more units does
    unit_set_t unit;  // one bit, or none if the sequencer carries it out
    argument_e argument;
    fault_e refusal;
    logic from_trits;
    logic has_input;
    logic has_output;
    logic has_second_input;
    logic has_source;
    logic has_target;
    logic hashes;
    logic integers;
    logic prefixed;
    logic product;
    logic reads_beyond_n;
    logic reads_twice;
    logic reduced;
    logic sizeless;
    logic strict;
    logic sums_vector;
    logic ternary;
    logic whole_rows;
  } form_t;

  // `built` is the set of units that the design has.
  function automatic form_t form_of(logic [7:0] opcode, unit_set_t built);
    form_t form;
    form = '0;
    case (opcode)
      OpcodeEnd: begin
        form.known = 1'b1;
      end
      OpcodeWipe: begin
        form.known = 1'b1;
      end
      OpcodePad: begin
        form.known = 1'b1;
      end
      OpcodeLoad: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitLoader);
        form.argument = ArgumentNone;
        form.refusal = FaultCoefficient;
        form.has_target = 1'b1;
      end
      OpcodeLoadTernary: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitLoader);
        form.argument = ArgumentNone;
        form.refusal = FaultCoefficient;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeStore: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitStorer);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeStoreTernary: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitStorer);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeMultiply: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitMultiplier);
        form.argument = ArgumentProduct;
        form.refusal = FaultOperand;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.product = 1'b1;
        form.reduced = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeMultiplyTernary: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitMultiplier);
        form.argument = ArgumentProduct;
        form.refusal = FaultOperand;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.product = 1'b1;
        form.reduced = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeTransform: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitMultiplier);
        form.argument = ArgumentRing;
        form.refusal = FaultOperand;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.product = 1'b1;
        form.reduced = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeInverse: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitMultiplier);
        form.argument = ArgumentRing;
        form.refusal = FaultOperand;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.product = 1'b1;
        form.reduced = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeAdd: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitLinear);
        form.argument = ArgumentSecond;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reduced = 1'b1;
      end
      OpcodeSubtract: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitLinear);
        form.argument = ArgumentSecond;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reduced = 1'b1;
      end
      OpcodeScale: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSerial);
        form.argument = ArgumentFactor;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reduced = 1'b1;
      end
      OpcodeReduce: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitLinear);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reduced = 1'b1;
      end
      OpcodeReducePhi: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitLinear);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reduced = 1'b1;
      end
      OpcodeSubstitute: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSerial);
        form.argument = ArgumentExponent;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reduced = 1'b1;
      end
      OpcodeShift: begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitLinear);
        form.argument = ArgumentDistance;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reads_beyond_n = 1'b1;
        form.reduced = 1'b1;
      end
      OpcodeLoadInteger:
      if ((unit_set_t'(1 << UnitMontgomery) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitLoader);
        form.argument = ArgumentNone;
        form.refusal = FaultCoefficient;
        form.has_target = 1'b1;
        form.integers = 1'b1;
      end
      OpcodeStoreInteger:
      if ((unit_set_t'(1 << UnitMontgomery) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitStorer);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.integers = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeSetModulus:
      if ((unit_set_t'(1 << UnitMontgomery) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitMontgomery);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.integers = 1'b1;
        form.whole_rows = 1'b1;
      end
      OpcodeMontgomery:
      if ((unit_set_t'(1 << UnitMontgomery) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitMontgomery);
        form.argument = ArgumentSecond;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.integers = 1'b1;
        form.product = 1'b1;
        form.whole_rows = 1'b1;
      end
      OpcodeTakeSorted:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSorter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSorter);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeLift:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitTrits) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTrits);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.from_trits = 1'b1;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reads_twice = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeCorrelate:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitTrits) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTrits);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reads_twice = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeForceWeight:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitTrits) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTrits);
        form.argument = ArgumentExponent;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.reads_twice = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeNarrow:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitTrits) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTrits);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeTestType:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitTrits) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTrits);
        form.argument = ArgumentExponent;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.reads_twice = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeTestZero:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitTrits) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTrits);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.reads_twice = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeTestBalance:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitJudge) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitJudge);
        form.argument = ArgumentByte;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeTakeDecoded:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitRadix) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitRadix);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_target = 1'b1;
        form.reduced = 1'b1;
      end
      OpcodeTestEqual:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitJudge) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitJudge);
        form.argument = ArgumentSecond;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeInvertTrits:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitTritInverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTritInverter);
        form.argument = ArgumentRing;
        form.refusal = FaultOperand;
        form.has_source = 1'b1;
      end
      OpcodeTakeInverseTrits:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitTritInverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTritInverter);
        form.argument = ArgumentByte;
        form.refusal = FaultOperand;
        form.has_target = 1'b1;
      end
      OpcodeInvert:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitInverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitInverter);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeTakeInverse:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitInverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitInverter);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_target = 1'b1;
      end
      OpcodeNtt:
      if ((unit_set_t'(1 << UnitTransform) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTransform);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeInverseNtt:
      if ((unit_set_t'(1 << UnitTransform) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTransform);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeInnerProduct:
      if ((unit_set_t'(1 << UnitTransform) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitTransform);
        form.argument = ArgumentSecond;
        form.refusal = FaultParameter;
        form.has_source = 1'b1;
        form.has_target = 1'b1;
        form.product = 1'b1;
        form.strict = 1'b1;
        form.sums_vector = 1'b1;
      end
      OpcodeTakeSampled:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitKeccak | 1 << UnitTransform) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitKeccak);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_target = 1'b1;
      end
      OpcodeCopy:
      if ((unit_set_t'(1 << UnitCopier) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitCopier);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_output = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeSelect:
      if ((unit_set_t'(1 << UnitCopier) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitCopier);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_output = 1'b1;
        form.has_second_input = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeCompare:
      if ((unit_set_t'(1 << UnitCopier) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitCopier);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_second_input = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeTestBits:
      if ((unit_set_t'(1 << UnitCopier) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitCopier);
        form.argument = ArgumentByte;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeTakeFlag:
      if ((unit_set_t'(1 << UnitCopier) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitCopier);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeSieve:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitFilter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitFilter);
        form.argument = ArgumentNumber;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_output = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeRepairPadding:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitFilter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitFilter);
        form.argument = ArgumentNumber;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_output = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeKeccak:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitKeccak) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitKeccak);
        form.argument = ArgumentByte;
        form.refusal = FaultOperand;
        form.hashes = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeSqueeze:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitKeccak) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitKeccak);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_output = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeSha512:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSha512) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSha512);
        form.argument = ArgumentByte;
        form.refusal = FaultOperand;
        form.hashes = 1'b1;
        form.prefixed = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeSha512Unless:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSha512) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSha512);
        form.argument = ArgumentByte;
        form.refusal = FaultOperand;
        form.hashes = 1'b1;
        form.prefixed = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeTakeDigest:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSha512) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSha512);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_output = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeSortFixedType:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSorter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSorter);
        form.argument = ArgumentExponent;
        form.refusal = FaultOperand;
        form.has_input = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeSortShort:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSorter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSorter);
        form.argument = ArgumentExponent;
        form.refusal = FaultOperand;
        form.has_input = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeScatter:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitIndexer) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitIndexer);
        form.argument = ArgumentNumber;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeScatterDistinct:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitIndexer) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitIndexer);
        form.argument = ArgumentNumber;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeSampleTernary:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSampler) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSampler);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeSampleSmall:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSampler) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSampler);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeUnpack:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitUnpacker) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitUnpacker);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
      end
      OpcodeUnpackSumZero:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitUnpacker) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitUnpacker);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
      end
      OpcodeUnpackBase3:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitUnpacker) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitUnpacker);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeUnpackSmall:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitUnpacker) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitUnpacker);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeUnpackMsb:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitConverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitConverter);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
      end
      OpcodeBitsToTrits:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitConverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitConverter);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodePack:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitPacker) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitPacker);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodePackSum:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitPacker) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitPacker);
        form.argument = ArgumentSecond;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodePackBase3:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitPacker) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitPacker);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodePackSmall:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitPacker) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitPacker);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodePackMsb:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitConverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitConverter);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodePackMod4:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitConverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitConverter);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeTritsToBits:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitConverter) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitConverter);
        form.argument = ArgumentNone;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
        form.ternary = 1'b1;
      end
      OpcodeEncode:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitRadix) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitRadix);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeEncodeRounded:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitRadix) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitRadix);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeDecode:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitRadix) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitRadix);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_input = 1'b1;
      end
      OpcodeDecodeTripled:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitRadix) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitRadix);
        form.argument = ArgumentNone;
        form.refusal = FaultOperand;
        form.has_input = 1'b1;
      end
      OpcodeSampleRow:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitKeccak | 1 << UnitTransform) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitKeccak);
        form.argument = ArgumentByte;
        form.refusal = FaultOperand;
        form.hashes = 1'b1;
      end
      OpcodeSampleColumn:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitKeccak | 1 << UnitTransform) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitKeccak);
        form.argument = ArgumentByte;
        form.refusal = FaultOperand;
        form.hashes = 1'b1;
      end
      OpcodeSampleNoise2:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitKeccak | 1 << UnitTransform) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitKeccak);
        form.argument = ArgumentByte;
        form.refusal = FaultOperand;
        form.hashes = 1'b1;
      end
      OpcodeSampleNoise3:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitKeccak | 1 << UnitTransform) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitKeccak);
        form.argument = ArgumentByte;
        form.refusal = FaultOperand;
        form.hashes = 1'b1;
      end
      OpcodeCompress:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitCompressor) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitCompressor);
        form.argument = ArgumentBits;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeCompressSum:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitCompressor) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitCompressor);
        form.argument = ArgumentSecondAndBits;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.has_source = 1'b1;
        form.strict = 1'b1;
      end
      OpcodeDecompress:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitDecompressor) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitDecompressor);
        form.argument = ArgumentBits;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
      end
      OpcodeDecompressChecked:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitDecompressor) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitDecompressor);
        form.argument = ArgumentBits;
        form.refusal = FaultParameter;
        form.has_input = 1'b1;
        form.has_target = 1'b1;
      end
      OpcodeHashSeed:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSha32) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSha32);
        form.argument = ArgumentByte;
        form.refusal = FaultParameter;
        form.hashes = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeHashSpliced:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSha32) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSha32);
        form.argument = ArgumentByte;
        form.refusal = FaultParameter;
        form.hashes = 1'b1;
        form.sizeless = 1'b1;
      end
      OpcodeExpandSeed:
      if ((unit_set_t'(1 << UnitCopier | 1 << UnitSha32) & ~built) != 0) form.missing = 1'b1;
      else begin
        form.known = 1'b1;
        form.unit = unit_set_t'(1 << UnitSha32);
        form.argument = ArgumentByte;
        form.refusal = FaultParameter;
        form.has_output = 1'b1;
        form.sizeless = 1'b1;
      end
      default: ;
    endcase
    return form;
  endfunction

endpackage
