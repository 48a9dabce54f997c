// What the parts of the unit for SHA-1 and SHA-256 share. The algorithms are those of FIPS 180-4.
`default_nettype none

package zyntru_sha32_pkg;

  typedef logic [31:0] word_t;

  localparam int unsigned BlockWords = 16;
  localparam int unsigned Sha1Words = 5, Sha256Words = 8;
  localparam int unsigned Sha1Rounds = 80, Sha256Rounds = 64;
  // With a, the first word, lowest. SHA-1 uses the first five.
  typedef word_t [Sha256Words-1:0] state_t;

  // Round r has its word scheduled in step r, K added in the next step, and h in the one after.
  localparam int unsigned ConstantStep = 1, LoadStep = 2, FirstRoundStep = 3;
  // SHA-256's words a to d run one step behind the others.
  localparam int unsigned Sha1LastStep = FirstRoundStep + Sha1Rounds - 1;
  localparam int unsigned Sha256LastStep = FirstRoundStep + Sha256Rounds;
  typedef logic [6:0] step_t;

  localparam int unsigned MaxSaltBytes = 32;
  typedef logic [$clog2(MaxSaltBytes):0] salt_length_t;

  // A word of a padded message. What it says of its block is sure only in the block's last word.
  typedef struct packed {
    logic  counts;   // the block belongs to the hash, which is secret
    logic  is_last;
    word_t word;
  } padded_t;

  typedef enum logic [1:0] {
    Choose,
    Parity,
    Majority
  } mixing_e;

  // What every lane does in a cycle.
  typedef struct packed {
    logic    clear;    // with both loads, once the chaining value is no secret
    logic    advance;
    logic advance_e;  // SHA-256's e to h, which rest in its last step
    logic    feed;     // schedule the block's own word
    logic    load;     // the state starts from the chaining value
    logic    late_load;  // the same for SHA-256's a to d, a step later
    logic    sha256;
    mixing_e mixing;   // of SHA-1's round
  } control_t;

  function automatic word_t rotated_right(word_t word, int unsigned distance);
    return word >> distance | word << 32 - distance;
  endfunction

  function automatic word_t choose(word_t x, word_t y, word_t z);
    return x & y | ~x & z;
  endfunction

  function automatic word_t majority(word_t x, word_t y, word_t z);
    return x & y | x & z | y & z;
  endfunction

  localparam state_t Sha1Initial = {
    96'b0, 32'hC3D2E1F0, 32'h10325476, 32'h98BADCFE, 32'hEFCDAB89, 32'h67452301
  };
  localparam word_t [3:0] Sha1Constants = {32'hCA62C1D6, 32'h8F1BBCDC, 32'h6ED9EBA1, 32'h5A827999};

  // SHA-256's constants are the upper halves of SHA-512's.
  function automatic state_t sha256_initial();
    state_t state;
    for (int i = 0; i < Sha256Words; i++) state[i] = zyntru_sha512_roots_pkg::InitialHash[i][63:32];
    return state;
  endfunction
  localparam state_t Sha256Initial = sha256_initial();

  // Each step's K. A round's is needed ConstantStep steps after its word.
  typedef word_t [2**$bits(step_t)-1:0] constants_t;
  function automatic constants_t constants_of(logic sha256);
    constants_t constants = '0;
    for (int round = 0; round < (sha256 ? Sha256Rounds : Sha1Rounds); round++) begin
      constants[round+ConstantStep] = sha256 ?
          zyntru_sha512_roots_pkg::RoundConstants[round][63:32] : Sha1Constants[round/20];
    end
    return constants;
  endfunction

endpackage

`default_nettype wire
