// Turns a field into an index below n, or drops it. With `reduces_i` it takes the field mod n, and
// drops those from the last whole multiple of n on, which would bias the result. It also drops a field
// of 8 n or more, which no set has. Latency 5.
`default_nettype none

module zyntru_indexer_reducer
  import zyntru_pkg::*;
  import zyntru_indexer_pkg::*;
(
    input wire logic clk_i,

    input wire length_t       n_i,
    input wire logic    [3:0] bits_i,
    input wire logic          reduces_i,

    input  wire logic   valid_i,
    input  wire field_t field_i,  // at the top
    output logic        valid_o,
    output length_t     index_o   // 0 unless it is valid
);

  localparam int unsigned Stages = 3;
  typedef logic [MostIndexBits:0] number_t;

  // `room` is what the field's range has left above the multiple of n that has been taken away.
  typedef struct packed {
    logic    valid;
    number_t rest;
    number_t room;
  } stage_t;

  stage_t [Stages:0] stages_q;
  logic is_kept;
  assign is_kept = stages_q[Stages].valid && stages_q[Stages].rest < number_t'(n_i) &&
      (stages_q[Stages].room >= number_t'(n_i) || !reduces_i);

  always_ff @(posedge clk_i) begin
    stages_q[0] <= '{
        valid: valid_i,
        rest: number_t'(field_i) >> 4'(MostIndexBits) - bits_i,
        room: number_t'(1) << bits_i
    };
    for (int unsigned stage = 0; stage < Stages; stage++) begin
      automatic number_t multiple = number_t'(n_i) << Stages - 1 - stage;
      stages_q[stage+1] <= stages_q[stage];
      if (reduces_i && stages_q[stage].rest >= multiple) begin
        stages_q[stage+1].rest <= stages_q[stage].rest - multiple;
        stages_q[stage+1].room <= stages_q[stage].room - multiple;
      end
    end
    valid_o <= is_kept;
    index_o <= is_kept ? length_t'(stages_q[Stages].rest) : '0;
  end

endmodule

`default_nettype wire
