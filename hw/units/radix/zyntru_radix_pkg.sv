// The types and sizes that the parts of the mixed-radix unit share.
//
// NTRU Prime encodes n digits level by level. A level merges each pair of digits into the value
// lower + radix * upper, and sheds that value's low bytes into the encoding until what is left, the
// merged digit, has a radix below 2^14. The merged digits are the next level's digits. The last
// level, the root, has one digit and sheds all of it. Decoding splits the values again, from the
// root back to the first level.
//
// Only a level's last digit can have a radix of its own, so all its pairs are alike but the last.
// If the number of digits is odd, the last pair is lone: it has no upper digit.
`default_nettype none

package zyntru_radix_pkg;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;

  localparam int unsigned DigitBits = 14;
  localparam int unsigned ValueBits = 2 * DigitBits;
  // A value below 2^28 has lost enough after two bytes.
  localparam int unsigned MaxShed = 2;
  localparam int unsigned MaxLevels = $clog2(MaxN) + 1;
  // The pairs in a row of digits. They shed at most a word.
  localparam int unsigned Pairs = Lanes / 2;
  // The rows in use in each of the two stores.
  localparam int unsigned StoreRows = 2 * ((MaxN + 2 * Lanes - 1) / (2 * Lanes));

  // The planner multiplies by this many bits a cycle. Each level also takes a cycle to begin, and
  // one for each byte that it may shed.
  localparam int unsigned PlannedBitsPerCycle = 2;
  localparam int unsigned PlanCycles = 1 + DigitBits / PlannedBitsPerCycle + MaxShed;

  // Malformed bytes can push a quotient past its radix, though never to twice as much.
  localparam int unsigned DivisionSteps = DigitBits + 1;
  localparam int unsigned DivisionStepsPerCycle = 2;
  localparam int unsigned DivisionCycles =
      (DivisionSteps + DivisionStepsPerCycle - 1) / DivisionStepsPerCycle;

  // Cycles from a step to the update that it brings, and from there until a step may read it.
  localparam int unsigned MergeLatency = 4;
  localparam int unsigned GatherLatency = 3;
  localparam int unsigned SplitLatency = GatherLatency + DivisionCycles + 1;
  localparam int unsigned UpdateLatency = 2;

  typedef logic [DigitBits-1:0] digit_t;
  typedef digit_t [Lanes-1:0] digits_t;
  typedef logic [ValueBits-1:0] value_t;
  typedef logic [$clog2(MaxShed+1)-1:0] shed_t;
  typedef logic [$clog2(Pairs)-1:0] pair_t;
  typedef logic [$clog2(MaxLevels+1)-1:0] depth_t;
  typedef logic [WordBytes-1:0][7:0] word_bytes_t;
  typedef logic [$clog2(WordBytes+1)-1:0] step_bytes_t;
  // A byte's place in the encoding, which has less than two bytes for each of MaxN digits.
  typedef logic [RowBits+LaneBits:0] offset_t;

  typedef struct packed {
    length_t top;         // the index of the last digit
    digit_t  radix;
    digit_t  last_radix;  // of the last digit
    shed_t   shed;        // bytes, by each pair but the last
    shed_t   last_shed;
    offset_t offset;      // of the level's first byte
  } level_t;

  // One cycle's work on one row of a level's digits. The row that has the last pair takes two
  // steps: one for the pairs before it, and one for that pair, with its own radix and shed. A step
  // spoils the results of the pairs after those that it is meant for.
  typedef struct packed {
    logic        first_level;
    logic        odd_level;
    logic        root;
    logic        last;         // the step is for the last pair
    logic        lone;         // and that pair is lone
    row_t        row;
    pair_t       from_pair;    // the pairs before this one keep the results of the step before
    digit_t      lower_radix;
    digit_t      upper_radix;
    shed_t       shed;
    offset_t     offset;       // pair k of the row has its bytes from offset + k * shed on
    step_bytes_t bytes;        // that the step's own pairs shed
  } step_t;

  // New digits for a row of the digit store, from one lane on.
  typedef struct packed {
    logic                valid;
    logic                stored;     // otherwise the row only passes through
    row_t                address;
    logic [LaneBits-1:0] from_lane;
    digits_t             digits;
  } update_t;

  // The rows of odd and even levels alternate in the digit store, so that a level never overwrites
  // the one that it reads. These are the addresses of a step's digits, and of its merged digits,
  // which fill half a row.
  // verilator lint_off UNUSEDSIGNAL
  function automatic row_t digits_address(step_t step);
    return {step.row[RowBits-2:0], step.odd_level};
  endfunction

  function automatic row_t merged_address(step_t step);
    return {step.row[RowBits-1:1], !step.odd_level};
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  // One step of a long division by 3 takes a remainder and four more bits, so each bit of its
  // answer fits one LUT. The table has a column for each bit of {quotient, remainder}.
  localparam int unsigned NibbleBits = 4;
  localparam int unsigned ThirdBits = 2 + NibbleBits;
  typedef logic [ThirdBits-1:0][2**ThirdBits-1:0] thirds_t;

  function automatic thirds_t tabulate_thirds();
    thirds_t thirds;
    for (int dividend = 0; dividend < 2 ** ThirdBits; dividend++) begin
      logic [ThirdBits-1:0] answer;
      answer = {NibbleBits'(dividend / 3), 2'(dividend % 3)};
      for (int column = 0; column < ThirdBits; column++) thirds[column][dividend] = answer[column];
    end
    return thirds;
  endfunction

  localparam thirds_t Thirds = tabulate_thirds();

  // floor(dividend / 3), without a multiplier. Each step puts its answer in place of its input.
  // The first, on the top two bits, needs no table.
  function automatic digit_t third_of(digit_t dividend);
    logic [DigitBits+1:0] work;
    logic [ThirdBits-1:0] part;
    work = {
      dividend[DigitBits-1-:2] == 3 ? 4'b0100 : 4'(dividend[DigitBits-1-:2]),
      dividend[DigitBits-3:0]
    };
    for (int low = DigitBits - ThirdBits; low >= 0; low -= NibbleBits) begin
      part = work[low+:ThirdBits];
      for (int column = 0; column < ThirdBits; column++) work[low+column] = Thirds[column][part];
    end
    return work[DigitBits+1:2];
  endfunction

endpackage

`default_nettype wire
