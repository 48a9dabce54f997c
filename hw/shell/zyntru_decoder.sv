// Checks a command word, which holds still, against its opcode's form and against the slots.
// The decoded command and its operands are complete after two cycles, and the fault that forbids
// the command, if any, after DecodeLatency. The forms come from hw/registers/zyntru.rdl.
`default_nettype none

module zyntru_decoder
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
  import zyntru_shell_pkg::*;
  import zyntru_montgomery_pkg::MaxDigits;
(
    input wire logic                    clk_i,
    input wire command_t                command_i,
    input wire logic     [WordBits-1:0] q_i,

    output slot_t second_slot_o,
    input wire entry_t source_i,
    input wire entry_t second_i,
    input wire logic declined_i,  // by the command's unit
    input wire logic ranges_fit_i,

    output decoded_command_t decoded_o,
    output operand_t         source_o,
    output operand_t         second_o,
    output fault_e           fault_o
);

  // A field that names no slot must be zero.
  function automatic logic slot_fits(slot_t slot, logic used);
    return used ? slot < slot_t'(Slots) : slot == 0;
  endfunction

  // Whether a slot holds a polynomial where an integer is wanted, or the other way round. An empty
  // slot, whose q is 0, is both the polynomial and the integer zero.
  function automatic logic is_other_kind(logic [ModulusBits-1:0] slot_q, logic wants_integer);
    return wants_integer ? slot_q > IntegerMark : slot_q == IntegerMark;
  endfunction

  function automatic operand_t cut(operand_t operand, length_t n);
    return '{operand.buffer, operand.length < n ? operand.length : n};
  endfunction

  localparam int unsigned OperandsBits = $bits(operands_t);

  form_t form;
  operands_t operands;
  narrow_t argument;
  coefficient_t q;
  assign form = form_of(command_i.opcode, BuiltUnits);
  assign operands = operands_t'(command_i.argument);
  assign argument = command_i.argument;
  assign q = coefficient_t'(q_i);
  assign second_slot_o = operands.second;

  logic ring_exists, ring_fits, polynomial_fits, integer_fits, rows_fit;
  assign ring_exists = operands.ring < RingPrime ||
      (operands.ring == RingPrime && command_i.n >> 1 != 0);
  assign ring_fits = ring_exists && command_i.argument >> OperandsBits == 0;
  assign polynomial_fits = command_i.n <= 16'(MaxN) &&
      q_i >> 1 != 0 && q_i >> ModulusBits == 0 && command_i.q >> NarrowBits == 0;
  assign integer_fits = command_i.n <= 16'(MaxDigits) && command_i.q == 0;
  assign rows_fit = !form.whole_rows || command_i.n[LaneBits-1:0] == 0;

  // Stage 1: each field by itself.
  (* max_fanout = 64 *) form_t form_q;
  modulus_t modulus_q;
  opcode_e opcode_q;
  ring_e ring_q;
  length_t n_q;
  narrow_t argument_q;
  logic wipes_q, wide_q, size_fits_q, sizeless_q, modulus_is_three_q;
  logic [ArgumentForms-1:0] argument_fits_q;
  always_ff @(posedge clk_i) begin
    form_q <= form;
    // The units lie all over the chip, so they get copies, and not the command register itself.
    opcode_q <= opcode_e'(command_i.opcode);
    ring_q <= ring_e'(operands.ring);
    n_q <= length_t'(command_i.n);
    argument_q <= argument;
    wipes_q <= command_i.opcode == OpcodeWipe;
    wide_q <= has_wide_modulus(command_i.n, command_i.q);
    modulus_q <= '{q: q, minus_q: -q, lowest: -(q >> 1), highest: (q - 1'b1) >> 1};
    if (form.integers) begin
      // Any digit is in range.
      modulus_q.lowest  <= coefficient_t'(1) << ModulusBits;
      modulus_q.highest <= ~(coefficient_t'(1) << ModulusBits);
    end

    size_fits_q <= command_i.n != 0 && rows_fit && (form.integers ? integer_fits : polynomial_fits);
    sizeless_q <= command_i.n == 0 && command_i.q == 0;
    modulus_is_three_q <= q == 3;

    // The argument is tried in every form at once, and stage 2 picks the opcode's.
    argument_fits_q[ArgumentNone] <= argument == 0;
    argument_fits_q[ArgumentSecond] <= command_i.argument < 16'(Slots);
    argument_fits_q[ArgumentProduct] <= ring_fits && slot_fits(operands.second, 1'b1);
    argument_fits_q[ArgumentRing] <= ring_fits && slot_fits(operands.second, 1'b0);
    argument_fits_q[ArgumentFactor] <= 1'b1;  // stage 2 has the modulus's bounds
    argument_fits_q[ArgumentNumber] <= 1'b1;
    argument_fits_q[ArgumentExponent] <= command_i.argument < command_i.n;
    argument_fits_q[ArgumentByte] <= command_i.argument < 256;
    argument_fits_q[ArgumentBits] <= command_i.argument < 256 && slot_fits(operands.second, 1'b0);
    argument_fits_q[ArgumentSecondAndBits] <= command_i.argument < 256 && slot_fits(
        operands.second, 1'b1
    );
    argument_fits_q[ArgumentDistance] <=
        argument <= narrow_t'(MaxN) && argument >= -narrow_t'(MaxN);
  end

  // Stage 2: the fields against the opcode's form, and against the slots.
  logic has_second, size_fits, target_slot_fits, source_slot_fits, trits_fit;
  assign has_second = form_q.argument inside {ArgumentSecond, ArgumentProduct} ||
      form_q.argument == ArgumentSecondAndBits;
  assign size_fits = form_q.unit != 0 && !form_q.sizeless ? size_fits_q : sizeless_q;
  assign target_slot_fits = slot_fits(command_i.target, form_q.has_target);
  assign source_slot_fits = slot_fits(command_i.source, form_q.has_source);
  assign trits_fit = !form_q.ternary || has_second || modulus_is_three_q;

  // What the slot table says of an operand.
  typedef struct packed {
    logic other_kind;
    logic too_large;   // it was written under a larger modulus than the command allows
    logic wide;        // it was written under a wide modulus
  } findings_t;

  findings_t source_q, second_q;
  logic fields_fit_q, factor_fits_q;
  always_ff @(posedge clk_i) begin
    source_o <= cut(source_i.operand, form_q.reads_beyond_n ? '1 : n_q);
    second_o <= cut(form_q.reads_twice ? source_i.operand : second_i.operand, n_q);

    fields_fit_q <= size_fits && target_slot_fits && source_slot_fits && trits_fit &&
        argument_fits_q[form_q.argument];
    factor_fits_q <= coefficient_t'(argument) >= signed'(modulus_q.lowest) &&
        coefficient_t'(argument) <= signed'(modulus_q.highest);

    source_q.other_kind <= is_other_kind(source_i.q, form_q.integers);
    source_q.too_large <= source_i.q > (form_q.from_trits ? 3 : ModulusBits'(modulus_q.q));
    source_q.wide <= source_i.q >> NarrowBits != 0;
    second_q.other_kind <= is_other_kind(second_i.q, form_q.integers);
    second_q.too_large <= second_i.q > (form_q.ternary ? 3 : ModulusBits'(modulus_q.q));
    second_q.wide <= second_i.q >> NarrowBits != 0;
  end

  assign decoded_o = '{
          opcode: opcode_q,
          form: form_q,
          wipes: wipes_q,
          wide: wide_q && !form_q.ternary,
          ring: ring_q,
          n: n_q,
          second_length: second_o.length,
          modulus: modulus_q,
          argument: argument_q,
          words: '0,
          bytes: '0
      };

  // An integer has no modulus to compare. A polynomial from under a larger modulus is no use to a
  // strict opcode. The others reduce it, which the reducers can do only if it is narrow.
  function automatic logic is_unfit(findings_t operand, logic integers, logic strict);
    return operand.other_kind || (!integers && operand.too_large && (strict || operand.wide));
  endfunction

  // Stage 3: the first fault.
  logic factor_unfit, engine_absent, source_unfit, second_unfit;
  assign factor_unfit = form_q.argument == ArgumentFactor && !factor_fits_q;
  assign engine_absent = form_q.argument inside {ArgumentProduct, ArgumentRing} &&
      operands.engine != 0;
  assign source_unfit = form_q.has_source && is_unfit(source_q, form_q.integers, form_q.strict);
  assign second_unfit = has_second && is_unfit(second_q, form_q.integers, form_q.strict);

  always_ff @(posedge clk_i) begin
    if (!form_q.known) fault_o <= form_q.missing ? FaultUnsupported : FaultOpcode;
    else if (!fields_fit_q || factor_unfit || !ranges_fit_i) fault_o <= FaultParameter;
    else if (engine_absent || declined_i) fault_o <= FaultUnsupported;
    else if (source_unfit || second_unfit) fault_o <= FaultOperand;
    else fault_o <= FaultNone;
  end

endmodule

`default_nettype wire
