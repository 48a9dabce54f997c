// One of four samplers behind the same ports, for the explorer to simulate and synthesise. The two
// that are units of the coprocessor get only the commands that NTRU uses, so synthesis drops the rest.
// A trit's code is its residue mod 3.
`default_nettype none

module zyntru_compared_sampler
  import zyntru_interface_pkg::*;
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
#(
    // 0: modulo, 1: rejection, 2: sorting, 3: Fisher-Yates.
    parameter int unsigned Method = 0,
    parameter int unsigned Width  = 2
) (
    input wire logic    clk_i,
    input wire logic    rst_i,
    input wire logic    start_i,
    input wire length_t n_i,
    input wire length_t weight_i,
    // The sorter answers its first start with `done_o` alone, and delivers after a second, with this.
    input wire logic    take_i,

    input  wire logic                valid_i,
    input  wire logic [WordBits-1:0] word_i,
    output logic                     ready_o,

    output logic                    done_o,
    output lanes_t                  lanes_o,
    output row_t                    row_o,
    output logic   [Lanes-1:0][1:0] codes_o
);

  localparam int unsigned Modulo = 0, Rejection = 1, Sorting = 2, FisherYates = 3;

  place_t place_o;
  assign {lanes_o, row_o} = {place_o.lanes, place_o.row};

  if (Method == Rejection) begin : gen_rejection
    zyntru_rejection_sampler #(.Width(Width)) u_sampler (.*);
    assign done_o = place_o.last;
  end else if (Method == FisherYates) begin : gen_fisher_yates
    zyntru_fisher_yates_sampler u_sampler (.*);
    assign done_o = place_o.last;
  end else begin : gen_unit
    unit_request_t  request_i;
    unit_response_t response_o;

    always_comb begin
      request_i = '0;
      {request_i.halt, request_i.start} = {rst_i, start_i};
      {request_i.input_valid, request_i.input_word} = {valid_i, word_i};
      request_i.command.opcode = Method == Modulo ? OpcodeSampleTernary :
                                 take_i ? OpcodeTakeSorted : OpcodeSortFixedType;
      request_i.command.n = n_i;
      request_i.command.argument = narrow_t'(weight_i);
    end
    if (Method == Sorting) begin : gen_sorting
      zyntru_sorter u_sampler (.*);
    end else begin : gen_modulo
      zyntru_sampler u_sampler (.*);
    end

    assign {ready_o, done_o} = {response_o.input_ready, response_o.done};
    assign place_o = response_o.write.place;
    for (genvar lane = 0; lane < Lanes; lane++) begin : gen_code
      assign codes_o[lane] = response_o.write.coefficients[lane][1] ? 2'd2 :
                             2'(response_o.write.coefficients[lane][0]);
    end
  end

endmodule

`default_nettype wire
