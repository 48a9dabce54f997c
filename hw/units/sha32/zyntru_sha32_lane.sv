// Compresses one block, a round in each step. Everything but the round's own functions is added up in
// the steps before, which keeps the longest sum to three words of 32 bits.
`default_nettype none

module zyntru_sha32_lane
  import zyntru_sha32_pkg::*;
(
    input wire logic clk_i,

    input wire control_t control_i,
    input wire word_t    word_i,
    input wire word_t    constant_i,
    input wire word_t [Sha1Words-1:0] sha1_chain_i,
    input wire state_t   sha256_chain_i,

    output state_t state_o
);

  function automatic word_t mixed(word_t word, int first, int second, int shift);
    return rotated_right(word, first) ^ rotated_right(word, second) ^ word >> shift;
  endfunction

  function automatic word_t spread(word_t word, int first, int second, int third);
    return rotated_right(word, first) ^ rotated_right(word, second) ^ rotated_right(word, third);
  endfunction

  // With one carry chain.
  function automatic word_t sum_of(word_t x, word_t y, word_t z);
    return (x ^ y ^ z) + (majority(x, y, z) << 1);
  endfunction

  // The schedule, with the newest word lowest. `older_q` is the part of SHA-256's next word that does
  // not depend on the last two.
  word_t [BlockWords-1:0] words_q;
  word_t older_q, keyed_q, sha1_word, sha256_word, older;
  assign sha1_word = rotated_right(words_q[2] ^ words_q[7] ^ words_q[13] ^ words_q[15], 31);
  assign sha256_word = mixed(words_q[1], 17, 19, 10) + older_q;
  assign older = sum_of(words_q[5], words_q[14], mixed(words_q[13], 7, 18, 3));

  always_ff @(posedge clk_i) begin
    if (control_i.clear) begin
      {words_q, older_q, keyed_q} <= '0;
    end else if (control_i.advance) begin
      words_q <= {
        words_q[BlockWords-2:0],
        control_i.feed ? word_i : control_i.sha256 ? sha256_word : sha1_word
      };
      older_q <= older;
      keyed_q <= words_q[0] + constant_i;
    end
  end

  // SHA-256. The words a to d run one step behind e to h. So the next round's h is this round's g,
  // and its d is what b now holds.
  state_t long_q;
  word_t a, b, c, e, f, g, next_h, next_d, with_d, with_h_q, with_d_q, spread_e, choice;
  word_t next_a, next_e, t1, t1_q;
  assign {g, f, e} = long_q[6:4];
  assign {c, b, a} = long_q[2:0];
  assign next_h = control_i.load ? sha256_chain_i[7] : g;
  assign next_d = control_i.load ? sha256_chain_i[3] : control_i.late_load ? sha256_chain_i[2] : b;
  assign with_d = sum_of(keyed_q, next_h, next_d);
  assign spread_e = spread(e, 6, 11, 25);
  assign choice = choose(e, f, g);
  assign t1 = sum_of(with_h_q, spread_e, choice);
  assign next_e = sum_of(with_d_q, spread_e, choice);
  assign next_a = sum_of(t1_q, spread(a, 2, 13, 22), majority(a, b, c));

  // SHA-1. The next round's e is this round's d.
  word_t [Sha1Words-1:0] short_q, next_short;
  word_t with_e_q, chosen, most, mixing;
  assign chosen = choose(short_q[1], short_q[2], short_q[3]);
  assign most = majority(short_q[1], short_q[2], short_q[3]);
  assign mixing = control_i.mixing == Choose ? chosen :
      control_i.mixing == Majority ? most : short_q[1] ^ short_q[2] ^ short_q[3];
  assign next_short = {
    short_q[3:2],
    rotated_right(short_q[1], 2),
    short_q[0],
    sum_of(with_e_q, rotated_right(short_q[0], 27), mixing)
  };

  always_ff @(posedge clk_i) begin
    if (control_i.advance) begin
      with_h_q <= keyed_q + next_h;
      with_d_q <= with_d;
      with_e_q <= keyed_q + (control_i.load ? sha1_chain_i[4] : short_q[3]);
      t1_q <= t1;
      long_q[3:0] <= {c, b, a, next_a};
      short_q <= next_short;
    end
    if (control_i.advance_e) long_q[7:4] <= {g, f, e, next_e};
    if (control_i.load) {long_q[7:4], short_q} <= {sha256_chain_i[7:4], sha1_chain_i};
    if (control_i.late_load) long_q[3:0] <= sha256_chain_i[3:0];
    if (control_i.clear) {with_h_q, with_d_q, with_e_q, t1_q} <= '0;
  end

  assign state_o = {
    long_q[Sha256Words-1:Sha1Words], control_i.sha256 ? long_q[Sha1Words-1:0] : short_q
  };

endmodule

`default_nettype wire
