// The engine that the design names. Its abilities decide which commands it is given, so what
// software reads in the registers is what the shell enforces. `accepts_o` lags the command by one
// cycle.
`default_nettype none

module zyntru_engine
  import zyntru_interface_pkg::*;
  import zyntru_design_pkg::Design;
  import zyntru_pkg::*;
#(
    // verilator lint_off UNUSEDPARAM
    parameter int unsigned Taps = 4
    // verilator lint_on UNUSEDPARAM
) (
    input  wire logic       clk_i,
    input  wire logic       rst_i,
    input  wire to_engine_t engine_i,
    output from_engine_t    engine_o,
    output logic            accepts_o
);

  if (MaxN < 1536 || MaxN > 4096 || MaxN % Lanes != 0 || ModulusBits < NarrowBits ||
      ModulusBits > 60) begin : gen_bad_slots
    $error("slots hold 1536 to 4096 coefficients, in whole rows, under a modulus of 15 to 60 bits");
  end
  if (Design.engine != EngineNtt && (MaxN != 1536 || WideBuild)) begin : gen_bad_engine
    $error("only the NTT engine serves slots of more than 1536 coefficients or 15 bits");
  end
  if (Design.n > MaxN || Design.q >> ModulusBits != 0) begin : gen_bad_ring
    $error("the engine's n or q does not fit the slots");
  end

  if (Design.engine == EngineToeplitz) begin : gen_toeplitz
    zyntru_toeplitz #(.Taps(Design.taps != 0 ? Design.taps : Taps)) u_engine (.*);
  end else if (Design.engine == EngineXnet) begin : gen_xnet
    zyntru_xnet #(
        .Ring(Design.ring),
        .N(Design.n),
        .Q(32'(Design.q)),
        .Large(Design.large_products),
        .Width(Design.width),
        .Folding(Design.folding)
    ) u_engine (
        .*
    );
  end else if (Design.engine == EngineComba) begin : gen_comba
    zyntru_comba u_engine (.*);
  end else if (Design.engine == EngineSymmetricComba) begin : gen_symmetric_comba
    zyntru_symmetric_comba u_engine (.*);
  end else if (Design.engine == EngineKaratsuba) begin : gen_karatsuba
    zyntru_karatsuba u_engine (.*);
  end else if (Design.engine == EngineSparse) begin : gen_sparse
    zyntru_sparse #(
        .N(Design.n),
        .Q(32'(Design.q)),
        .Weight(Design.weight),
        .Folding(Design.folding),
        .Level(Design.level)
    ) u_engine (
        .*
    );
  end else if (Design.engine == EngineScope1) begin : gen_scope1
    zyntru_scope1 #(
        .Ring(Design.ring),
        .N(Design.n),
        .Q(32'(Design.q))
    ) u_engine (
        .*
    );
  end else if (Design.engine == EngineScope2) begin : gen_scope2
    zyntru_scope2 #(
        .Ring(Design.ring),
        .N(Design.n),
        .Q(32'(Design.q))
    ) u_engine (
        .*
    );
  end else if (Design.engine == EngineNtt) begin : gen_ntt
    zyntru_ntt #(
        .N(Design.n),
        .Q(Design.q),
        .Root(Design.root),
        .Butterflies(Design.butterflies),
        .Deep(Design.deep)
    ) u_engine (
        .*
    );
  end else begin : gen_unknown
    $error("there is no such engine");
  end

  product_t   command;
  abilities_t abilities;
  logic kind_served, size_served;
  assign {command, abilities} = {engine_i.command, engine_o.abilities};
  assign kind_served = command.transform ? abilities.transforms :
                       command.ternary ? abilities.ternary_products : abilities.large_products;
  assign size_served = abilities.n == 0 ||
      (abilities.n == 16'(command.n) && abilities.q == 64'(command.modulus.q));

  always_ff @(posedge clk_i) begin
    accepts_o <= kind_served && size_served && abilities.rings[2'(command.ring)];
  end

endmodule

`default_nettype wire
