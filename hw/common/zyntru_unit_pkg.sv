// The interface of a unit: a part that carries out the commands of some opcodes.
//
// A unit is a module with the ports clk_i, request_i and response_o. Its cycle count, and where it
// reads and writes, may depend on `command` and on the streams' pauses, but never on data.
// zyntru_router asserts the rules below in every simulation.
//
// A unit may answer `done` early, and go on in the background while other units' commands run. It
// then works from its own copy of the command and of its operands, and touches nothing but the
// message. A later command takes the result, and waits for it if need be. A command that starts new
// work abandons the old, as a halt and a wipe do.
`default_nettype none

package zyntru_unit_pkg;
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;

  // A word of a packet or a reply.
  localparam int unsigned WordBits = 64;
  // A coefficient on the wire under a narrow modulus, and a command's argument.
  typedef logic signed [NarrowBits:0] narrow_t;
  localparam int unsigned CoefficientsPerWord = WordBits / $bits(narrow_t);
  localparam int unsigned TritBits = 2;
  localparam int unsigned TritRowsPerWord = WordBits / (TritBits * Lanes);

  localparam int unsigned WordBytes = WordBits / 8;
  localparam int unsigned MemoryBytes = 16384;
  typedef logic [$clog2(MemoryBytes/WordBytes+1)-1:0] word_count_t;
  // Up to MemoryBytes, and a word more.
  typedef logic [$clog2(MemoryBytes):0] byte_count_t;
  // Words that a unit may still push after it has seen `output_spacious` low.
  localparam int unsigned OutputMargin = 20;

  // A word of a message, with its first byte lowest. Every word is full but the last, which has
  // `bytes` of them, perhaps none, and then zeros. Without `valid` all is zero.
  typedef struct packed {
    logic                         valid;
    logic                         last;
    logic [$clog2(WordBytes)-1:0] bytes;
    logic [WordBits-1:0]          word;
  } message_t;

  // From sums to their write: a register, a stage for each bit of the quotient, and recentring.
  localparam int unsigned WriteBackLatency = 1 + QuotientBits + RecentreLatency;

  // A command whose fields have been checked against its opcode's form.
  typedef struct packed {
    opcode_e     opcode;
    form_t       form;
    logic        wipes;          // the opcode is WIPE, and every other field is zero
    logic        wide;           // a word holds one coefficient
    ring_e       ring;
    length_t     n;
    length_t     second_length;  // the second operand is zero from here on
    modulus_t    modulus;
    narrow_t     argument;
    byte_count_t bytes;          // its COUNT
    word_count_t words;          // that those fill
  } decoded_command_t;

  // In both types the rows of coefficients come last, where a simulator finds them aligned.
  typedef struct packed {
    // The unit stops. After FlushCycles of this it is idle, whatever its state was.
    logic             halt;
    // For one cycle: carry out `command`, which is one of this unit's.
    logic             start;
    // For one cycle, and for all units at once: erase what was kept, and then answer `wiped`.
    logic             wipe;
    // It holds still from two cycles before `start` or `wipe` until the unit answers. An idle unit
    // sees other units' commands here, and their reads below.
    decoded_command_t command;

    // The packet's next word, or that there will be none.
    logic                word_valid;
    logic [WordBits-1:0] word;
    logic                packet_ended;
    // The reply has room for a word that is pushed up to ReadLatency + 2 cycles from now.
    logic                reply_spacious;

    // With `has_input`: the command's bytes, with the first lowest, and then zeros without end.
    // Without `input_valid` the word is zero. The shell drops what the unit has not taken at `done`.
    logic                input_valid;
    logic [WordBits-1:0] input_word;
    // With `has_output`: see OutputMargin. The shell drops the bytes beyond the command's COUNT.
    logic                output_spacious;
    // With `hashes` or `has_second_input`. The unit must take all of it, and no other unit any.
    message_t            message;
    // A secret verdict, which units set. It is up to date at `start`.
    logic                flag;

    // The answers to the response's requests, ReadLatency cycles later. In a wipe they are zero.
    coefficients_t window;
    coefficients_t row;
  } unit_request_t;

  // A unit sets what it does not use to zero. While idle, it reads, writes and moves nothing.
  typedef struct packed {
    // For one cycle, with its last output or after it. With sums, it comes with the last of them.
    logic done;
    // With `done`, and with sums until the next start: the data was bad, so the command fails with
    // its form's `refusal`.
    logic refused;
    // With `done`: the packet ended before the command had all its words.
    logic starved;
    // For one cycle, with `wipe` or after it: the unit keeps nothing any more. The wipe lasts
    // another WriteBackLatency cycles, so a unit need not wait for a shorter pipeline to fill with
    // zeros.
    logic wiped;
    // One cycle after `command`: the unit cannot serve it, so it fails as UNSUPPORTED.
    logic declines;

    // Takes the packet's word, and appends one to the reply.
    logic                word_ready;
    logic                reply_push;
    logic [WordBits-1:0] reply_word;

    // The same for bytes. Each `ready` steers a row of flip-flops, so it should come from a register.
    logic                input_ready;
    logic                output_push;
    logic [WordBits-1:0] output_word;
    logic                message_ready;
    // Up to `done`.
    logic                sets_flag;
    logic                clears_flag;

    // For the registers and the explorer: the constant bits that the unit sets in ABILITIES, and
    // whether it multiplies, as opposed to loading or unloading its operands.
    abilities_t abilities;
    logic       computing;

    // Rows and writes share a memory port: the last row request comes before the first write.
    window_request_t window_request;
    row_request_t    row_request;
    // What goes to the target: `result` if the opcode's form is `reduced`, and otherwise `write`.
    result_t         result;
    write_t          write;
  } unit_response_t;

endpackage

`default_nettype wire
