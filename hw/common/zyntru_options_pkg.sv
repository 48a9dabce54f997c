// What is chosen when the coprocessor is built. docs/engines.md gives each option's range.
// An option that the engine does not have is 0.
`default_nettype none

package zyntru_options_pkg;
  import zyntru_interface_pkg::*;

  typedef struct packed {
    engine_e engine;

    // The slots.
    int unsigned max_n;
    int unsigned modulus_bits;

    // The units that it has besides those that every design has, such as 1 << UnitMontgomery.
    unit_set_t optional_units;
    // Another way to name that one unit, which stored designs may use.
    bit        montgomery;
    // A core without a CPU also leaves out those of the usual units that its programs do not use.
    unit_set_t omitted_units;

    // The ring of an engine that is built for one.
    ring_e           ring;
    int unsigned     n;
    longint unsigned q;

    int unsigned     taps;            // toeplitz: if 0, the parameter Taps decides
    bit              large_products;  // xnet
    int unsigned     width;           // xnet
    int unsigned     folding;         // xnet, sparse
    int unsigned     weight;          // sparse
    int unsigned     level;           // sparse
    int unsigned     butterflies;     // ntt
    longint unsigned root;            // ntt
    bit              deep;            // ntt
  } design_t;

endpackage

`default_nettype wire
