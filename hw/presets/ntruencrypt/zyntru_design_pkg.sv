// The preset `ntruencrypt`.
// Generated from hw/presets.json by `make generate`.
package zyntru_design_pkg;
  import zyntru_interface_pkg::*;
  import zyntru_options_pkg::*;

  localparam design_t Design = '{
      engine: EngineToeplitz,
      ring: RingCyclic,
      max_n: 1536,
      modulus_bits: 15,
      taps: 6,
      optional_units: unit_set_t'(1 << UnitCopier |
          1 << UnitUnpacker |
          1 << UnitSha32 |
          1 << UnitIndexer |
          1 << UnitFilter |
          1 << UnitConverter |
          1 << UnitJudge),
      default: '0
  };

endpackage
