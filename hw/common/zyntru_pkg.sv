// The sizes and types that all parts share, and the interface of a multiplier's engine.
`default_nettype none

package zyntru_pkg;
  import zyntru_interface_pkg::*;

  localparam int unsigned MaxN = zyntru_design_pkg::Design.max_n;
  localparam int unsigned ModulusBits = zyntru_design_pkg::Design.modulus_bits;
  localparam unit_set_t BuiltUnits = ~(OptionalUnits | zyntru_design_pkg::Design.omitted_units) |
      zyntru_design_pkg::Design.optional_units |
      unit_set_t'(zyntru_design_pkg::Design.montgomery) << UnitMontgomery;
  localparam bit HasByteMemory = BuiltUnits[UnitCopier];
  localparam int unsigned Slots = 15;

  // A modulus of more bits than these is wide: it does not fit a command word.
  localparam int unsigned NarrowBits = 15;
  localparam bit WideBuild = ModulusBits > NarrowBits;

  // Polynomials move in rows of eight coefficients.
  localparam int unsigned Lanes = 8;
  localparam int unsigned LaneBits = $clog2(Lanes);
  localparam int unsigned RowBits = $clog2(MaxN / Lanes);
  localparam int unsigned LengthBits = $clog2(MaxN + 1);

  // Coefficients in one of ML-KEM's polynomials.
  localparam int unsigned MlkemDegree = 256;

  // A narrow product's coefficient is at most 1536 * (q / 2)^2 < 2^24 * q in size.
  localparam int unsigned QuotientBits = 24;
  localparam int unsigned SumBits = ModulusBits + 1 + QuotientBits;

  // Cycles from a read request to its row.
  localparam int unsigned ReadLatency = 5;
  localparam int unsigned RecentreLatency = 2;
  // No unit's pipeline, from its state to the slots, may be longer.
  localparam int unsigned FlushCycles = 64;

  typedef logic signed [ModulusBits:0] coefficient_t;
  typedef coefficient_t [Lanes-1:0] coefficients_t;
  typedef logic signed [SumBits-1:0] sum_t;
  typedef sum_t [Lanes-1:0] sums_t;
  typedef logic [Lanes-1:0] lanes_t;
  typedef logic [RowBits-1:0] row_t;
  typedef logic [LengthBits-1:0] length_t;
  // From -2 * MaxN to 2 * MaxN, which shifts and wrapped diagonals reach.
  typedef logic signed [LengthBits+1:0] index_t;

  // A coefficient is canonical from `lowest`, -floor(q / 2), to `highest`, lowest + q - 1.
  // Tools disagree on whether a struct's member keeps its sign. So these two's-complement numbers
  // are declared without one, and a comparison must cast them.
  typedef struct packed {
    logic [ModulusBits:0] q;
    logic [ModulusBits:0] minus_q;
    logic [ModulusBits:0] lowest;
    logic [ModulusBits:0] highest;
  } modulus_t;

  // Asks for the eight coefficients from `index` on. Those outside the operand read as zero, as
  // does everything in a cycle without a request.
  typedef struct packed {
    logic   valid;
    logic   from_second;
    index_t index;
  } window_request_t;

  // The same for one aligned row of the second operand.
  typedef struct packed {
    logic valid;
    row_t row;
  } row_request_t;

  // Where a result goes. No lanes means no result. Lanes from n on may hold anything.
  typedef struct packed {
    lanes_t lanes;
    row_t   row;
    logic   last;
  } place_t;

  // Sums from -2^24 * q up to 2^24 * q, which the shell reduces and writes to the target.
  typedef struct packed {
    place_t place;
    sums_t  sums;
  } result_t;

  // Canonical coefficients, or an integer's digits, which go to the target as they are.
  typedef struct packed {
    place_t        place;
    coefficients_t coefficients;
  } write_t;

  // An engine that serves any n and q has 0 for both, and for the weight.
  typedef struct packed {
    logic [63:0] q;
    logic [15:0] weight;            // the most non-zero coefficients in a ternary operand
    logic [15:0] n;
    logic [15:0] multipliers;
    engine_e     engine;
    logic        transforms;
    logic        large_products;
    logic        ternary_products;
    logic [3:0]  rings;
  } abilities_t;

  // An engine is a module with the ports clk_i, rst_i, engine_i and engine_o. Its cycle count may
  // depend on `command` alone. After FlushCycles of rst_i it must request and deliver nothing.
  //
  // It gets only commands that its abilities cover, and while it is idle the window shows other
  // units' reads.
  //
  // A command holds still from two cycles before `start` until its last result. A wipe is a command
  // in which every read gives zero: the engine overwrites all its state, and gives a last result.
  typedef struct packed {
    logic     wipe;
    logic     transform;      // of the source alone
    logic     inverse;        // the transform's direction
    logic     ternary;        // the second operand is in {-1, 0, 1}
    ring_e    ring;
    length_t  n;
    length_t  second_length;  // the second operand is zero from here on
    modulus_t modulus;
  } product_t;

  typedef struct packed {
    product_t      command;
    logic          start;
    coefficients_t window;
    coefficients_t row;
  } to_engine_t;

  // Results and row requests share a memory port: the last request comes before the first result.
  typedef struct packed {
    abilities_t      abilities;
    logic            computing;       // not just loading or unloading
    logic            refused;         // the operand was too heavy; it holds until the next start
    window_request_t window_request;
    row_request_t    row_request;
    result_t         result;
  } from_engine_t;

  function automatic row_t row_of(length_t position);
    return row_t'(position >> LaneBits);
  endfunction

  function automatic lanes_t lane_of(logic [LaneBits-1:0] lane);
    return lanes_t'(1) << lane;
  endfunction

endpackage

`default_nettype wire
