// Walks through the planned levels, and issues a step a cycle: from the first level to the root to
// encode, and back to decode. Latency 1.
//
// A level need not wait until all the digits that it reads have been stored. It reads at most a row
// a cycle, and the level before made at most a row a cycle. So if there are r rows after the first,
// it may start r cycles before the last of them is stored.
`default_nettype none

module zyntru_radix_walker
  import zyntru_pkg::*;
  import zyntru_radix_pkg::*;
(
    input wire logic clk_i,
    input wire logic stop_i,
    input wire logic encode_i,    // for one cycle, with stop_i
    input wire logic decode_i,    // for one cycle, when the plan and the bytes are complete
    input wire logic decoding_i,
    input wire logic wiping_i,    // steps that read the stores' first rows flush both pipelines

    // What a step may have to wait for.
    input wire depth_t levels_i,       // that have been planned
    input wire logic   row_arrives_i,  // from the slot; it cannot wait
    input wire logic   spacious_i,     // the output has room
    input wire logic   taking_i,       // the first level's digits have somewhere to go

    output depth_t      depth_o,
    input  wire level_t level_i,

    output logic  merge_o,
    output logic  split_o,
    output step_t step_o
);

  typedef enum logic [1:0] {
    StIdle,
    StWait,
    StPairs,
    StLastPair
  } state_e;

  // From one level's last step to the next one's first, even without waiting.
  localparam int unsigned TurnCycles = 2;
  localparam row_t MergeLead = row_t'(MergeLatency + UpdateLatency - TurnCycles);
  localparam row_t SplitLead = row_t'(SplitLatency + UpdateLatency - TurnCycles);

  state_e state_q;
  level_t level_q;  // its offset moves on with the steps
  row_t   row_q;
  row_t   lead_q;  // the r of the opening comment, plus the cycles waited

  logic first_level, root, last, lone, last_row;
  pair_t last_pair;
  assign first_level = depth_o == 0;
  assign root = level_q.top == 0;
  assign last = state_q == StLastPair;
  assign lone = last && !level_q.top[0];
  assign last_row = row_q == row_of(level_q.top);
  assign last_pair = level_q.top[LaneBits-1:1];

  logic stored, allowed, stepping;
  assign stored = lead_q >= (decoding_i ? SplitLead : MergeLead);
  assign allowed = decoding_i ? !first_level || taking_i : depth_o != levels_i;
  assign stepping = state_q inside {StPairs, StLastPair} &&
      (decoding_i || (first_level && !last ? row_arrives_i : spacious_i));

  function automatic step_bytes_t bytes_of(step_bytes_t pairs, shed_t shed);
    return shed[1] ? pairs << 1 : shed[0] ? pairs : '0;
  endfunction

  step_bytes_t row_bytes, last_row_bytes;
  assign row_bytes = bytes_of(step_bytes_t'(Pairs), level_q.shed);
  assign last_row_bytes = bytes_of(step_bytes_t'(last_pair), level_q.shed);

  // The last pair follows the others' bytes, but its step reckons as if they had shed as it does.
  // So its offset differs from its row's, in either direction.
  logic signed [$bits(step_bytes_t)-1:0] correction_q;
  step_bytes_t pairs_before;
  assign pairs_before = step_bytes_t'(level_i.top[LaneBits-1:1]);

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      StWait: begin
        level_q <= level_i;
        correction_q <= bytes_of(
            pairs_before, level_i.shed
        ) - bytes_of(
            pairs_before, level_i.last_shed
        );
        row_q <= '0;
        if (!stored) lead_q <= lead_q + 1'b1;
        else if (allowed) state_q <= StPairs;
      end
      StPairs: begin
        if (stepping) begin
          level_q.offset <= level_q.offset +
              (last_row ? offset_t'(correction_q) : offset_t'(row_bytes));
          if (last_row) state_q <= StLastPair;
          else row_q <= row_q + 1'b1;
        end
      end
      StLastPair: begin
        if (stepping) begin
          state_q <= (decoding_i ? first_level : root) ? StIdle : StWait;
          depth_o <= decoding_i ? depth_o - 1'b1 : depth_o + 1'b1;
          lead_q  <= decoding_i ? row_q : row_q >> 1;
        end
      end
      default: ;
    endcase

    if (stop_i || decode_i) begin
      state_q <= encode_i || !stop_i ? StWait : StIdle;
      depth_o <= stop_i ? '0 : levels_i - 1'b1;
      lead_q  <= '1;
    end
  end

  always_ff @(posedge clk_i) begin
    merge_o <= wiping_i || (stepping && !stop_i && !decoding_i);
    split_o <= wiping_i || (stepping && !stop_i && decoding_i);
    if (wiping_i) begin
      step_o <= '0;
    end else if (stepping) begin
      step_o <= '{
          first_level: first_level,
          odd_level: depth_o[0],
          root: root,
          last: last,
          lone: lone,
          row: row_q,
          from_pair: last ? last_pair : '0,
          lower_radix: lone ? level_q.last_radix : level_q.radix,
          upper_radix: last ? level_q.last_radix : level_q.radix,
          shed: last ? level_q.last_shed : level_q.shed,
          offset: level_q.offset,
          bytes: last ? step_bytes_t'(level_q.last_shed) : last_row ? last_row_bytes : row_bytes
      };
    end
  end

endmodule

`default_nettype wire
