// What the engines that keep their own copy of an operand share: they load, compute and unload.
`default_nettype none

package zyntru_engine_pkg;
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;

  localparam int unsigned MaxFolding = 64;

  // One cycle of a zyntru_walk.
  typedef struct packed {
    logic                          valid;
    logic                          last;
    logic [$clog2(MaxFolding)-1:0] block;
    length_t                       index;
  } step_t;

  // A sum that may be half as large again as the reducers allow, as in the ring mod x^n - x - 1.
  typedef logic signed [SumBits:0] long_sum_t;

  // Moves it towards zero by q * 2^23.
  function automatic sum_t shortened(long_sum_t sum, coefficient_t q);
    long_sum_t multiple = long_sum_t'(q) <<< (QuotientBits - 1);
    return sum_t'(sum[SumBits] ? sum + multiple : sum - multiple);
  endfunction

  function automatic int unsigned ceil_div(int unsigned dividend, int unsigned divisor);
    return (dividend + divisor - 1) / divisor;
  endfunction

  function automatic bit is_power_of_two(int unsigned value);
    return value != 0 && (value & (value - 1)) == 0;
  endfunction

  // Sums mod a power of two may wrap. Others are exact, and are at most `bound` in size.
  function automatic int unsigned accumulator_bits(int unsigned q, longint unsigned bound);
    return is_power_of_two(q) ? $clog2(q) : $clog2(bound + 1) + 1;
  endfunction

  // The request of whichever walk is under way.
  function automatic window_request_t request_of(step_t source_step, step_t second_step);
    length_t index = second_step.valid ? second_step.index : source_step.index;
    return
    '{
        valid: source_step.valid || second_step.valid,
        from_second: second_step.valid,
        index: index_t'(index)
    }
    ;
  endfunction

  // An engine that multiplies any two polynomials of one ring.
  function automatic abilities_t abilities_in(engine_e engine, ring_e ring, logic [15:0] n,
                                              longint unsigned q, logic [15:0] multipliers);
    return
    '{
        q: q,
        weight: n,
        n: n,
        multipliers: multipliers,
        engine: engine,
        transforms: 1'b0,
        large_products: 1'b1,
        ternary_products: 1'b1,
        rings: 4'(1) << ring
    }
    ;
  endfunction

  // An engine that takes the ring, n and q from each command.
  function automatic abilities_t abilities_in_any_ring(engine_e engine, logic [15:0] multipliers);
    abilities_t abilities = abilities_in(engine, RingCyclic, 0, 0, multipliers);
    abilities.rings = 4'(1 << RingCyclic | 1 << RingNegacyclic | 1 << RingPrime);
    return abilities;
  endfunction

endpackage

`default_nettype wire
