// The core without a CPU: whole operations between five 64-bit AXI-Streams, which docs/core.md
// describes. Its design package has the programs, and names the units that they need.
`default_nettype none

module zyntru_core
  import zyntru_core_interface_pkg::*;
  import zyntru_core_pkg::*;
#(
    // DSPs in each of the multiplier's 27 chains.
    parameter int unsigned Taps = 4,
    // A request fails if an input keeps it waiting this long: 7 ms at 150 MHz. 0 waits for ever.
    parameter int unsigned StallCycles = 2 ** 20
) (
    input wire logic clk_i,
    input wire logic rst_i,

    input  wire logic        pdi_tvalid,
    input  wire logic [63:0] pdi_tdata,
    input  wire logic        pdi_tlast,
    output logic             pdi_tready,

    input  wire logic        sdi_tvalid,
    input  wire logic [63:0] sdi_tdata,
    input  wire logic        sdi_tlast,
    output logic             sdi_tready,

    input  wire logic        rdi_tvalid,
    input  wire logic [63:0] rdi_tdata,
    output logic             rdi_tready,
    output logic      [13:0] rdi_bytes_o,

    output logic             pdo_tvalid,
    output logic      [63:0] pdo_tdata,
    output logic             pdo_tlast,
    input  wire logic        pdo_tready,

    output logic             sdo_tvalid,
    output logic      [63:0] sdo_tdata,
    output logic             sdo_tlast,
    input  wire logic        sdo_tready
);

  inlet_t [Inputs-1:0] inlets;
  logic   [Inputs-1:0] take;
  sides_t opens, loaded, drop, put, room;
  address_t entry;
  status_e  refusal;
  count_t   draw_bytes;
  word_t packet_word, reply_word, put_word;
  logic takes_request, start, done, succeeded, draw, stalled, wiping, put_last;
  logic packet_valid, packet_last, packet_ready, reply_valid, reply_last, reply_ready;

  zyntru_core_inlet u_public_input (
      .clk_i,
      .open_i (opens[1'(PortPublic)]),
      .shut_i (rst_i || stalled),
      .valid_i(pdi_tvalid),
      .word_i (pdi_tdata),
      .last_i (pdi_tlast),
      .ready_o(pdi_tready),
      .inlet_o(inlets[PortPublic]),
      .take_i (take[PortPublic] || takes_request)
  );

  zyntru_core_inlet u_secret_input (
      .clk_i,
      .open_i (opens[1'(PortSecret)]),
      .shut_i (rst_i || stalled),
      .valid_i(sdi_tvalid),
      .word_i (sdi_tdata),
      .last_i (sdi_tlast),
      .ready_o(sdi_tready),
      .inlet_o(inlets[PortSecret]),
      .take_i (take[PortSecret])
  );

  // The packet's end is the request's, so no draw outlasts it.
  zyntru_core_random u_random_input (
      .clk_i,
      .draw_i(draw),
      .draw_bytes_i(draw_bytes),
      .shut_i(rst_i || packet_last),
      .valid_i(rdi_tvalid),
      .word_i(rdi_tdata),
      .ready_o(rdi_tready),
      .bytes_o(rdi_bytes_o),
      .aligned_o(inlets[PortRandom]),
      .shifted_o(inlets[PortShifted]),
      .take_i(take[PortRandom] || take[PortShifted])
  );

  zyntru_core_requests u_requests (
      .clk_i,
      .rst_i,
      .wiping_i(wiping),
      .open_o(opens),
      .valid_i(inlets[PortPublic].valid),
      .request_i(inlets[PortPublic].word),
      .take_o(takes_request),
      .start_o(start),
      .entry_o(entry),
      .refusal_o(refusal),
      .done_i(done),
      .succeeded_i(succeeded),
      .loaded_o(loaded),
      .drop_i(drop)
  );

  zyntru_core_sequencer #(
      .StallCycles(StallCycles)
  ) u_sequencer (
      .clk_i,
      .rst_i,
      .start_i(start),
      .entry_i(entry),
      .refusal_i(refusal),
      .done_o(done),
      .succeeded_o(succeeded),
      .loaded_i(loaded),
      .drop_o(drop),
      .inlets_i(inlets),
      .take_o(take),
      .draw_o(draw),
      .draw_bytes_o(draw_bytes),
      .stalled_o(stalled),
      .packet_valid_o(packet_valid),
      .packet_word_o(packet_word),
      .packet_last_o(packet_last),
      .packet_ready_i(packet_ready),
      .reply_valid_i(reply_valid),
      .reply_word_i(reply_word),
      .reply_last_i(reply_last),
      .reply_ready_o(reply_ready),
      .put_o(put),
      .put_word_o(put_word),
      .put_last_o(put_last),
      .room_i(room)
  );

  // verilator lint_off PINCONNECTEMPTY
  zyntru_shell #(
      .Taps(Taps),
      .StallCycles(0)
  ) u_shell (
      .clk_i,
      .rst_i,
      .abort_i(1'b0),
      .s_axis_tvalid(packet_valid),
      .s_axis_tdata(packet_word),
      .s_axis_tlast(packet_last),
      .s_axis_tready(packet_ready),
      .m_axis_tvalid(reply_valid),
      .m_axis_tdata(reply_word),
      .m_axis_tlast(reply_last),
      .m_axis_tready(reply_ready),
      .abilities_o(),
      .wiping_o(wiping),
      .multiplying_o(),
      .computing_o(),
      .product_done_o()
  );
  // verilator lint_on PINCONNECTEMPTY

  zyntru_skid_buffer #(
      .Width($bits(word_t) + 1)
  ) u_public_output (
      .clk_i,
      .rst_i,
      .valid_i(put[1'(PortPublic)]),
      .data_i ({put_last, put_word}),
      .ready_o(room[1'(PortPublic)]),
      .valid_o(pdo_tvalid),
      .data_o ({pdo_tlast, pdo_tdata}),
      .ready_i(pdo_tready)
  );

  zyntru_skid_buffer #(
      .Width($bits(word_t) + 1)
  ) u_secret_output (
      .clk_i,
      .rst_i,
      .valid_i(put[1'(PortSecret)]),
      .data_i ({put_last, put_word}),
      .ready_o(room[1'(PortSecret)]),
      .valid_o(sdo_tvalid),
      .data_o ({sdo_tlast, sdo_tdata}),
      .ready_i(sdo_tready)
  );

endmodule

`default_nettype wire
