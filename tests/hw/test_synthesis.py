"""The presets' area, logic delay, fan-outs and cycles against their limits."""

import re

import pytest

from fanout import effective_loads
from support.limits import SIMULATED_PRESET, check_limits
from synthesise import broken_limits, fanouts
from zyntru import DeviceError
from zyntru.rtl import synthesis
from zyntru.rtl.builds import read_presets
from zyntru.rtl.synthesis import area

PRESETS = read_presets()
FAST = PRESETS["fast"]
# Each control signal reaches all 150 flip-flops of a register.
WIDE_REGISTERS = """
module wide (
    input logic clk_i, enable_i, input logic [3:0] controls_i,
    input logic [149:0] value_i, output logic [4:0][149:0] values_o
);
  logic unmarked_q;
  (* max_fanout = 64 *) logic inverted_q, combined, from_outside;
  (* max_fanout = 140 *) logic loosely_marked_q;
  assign combined = controls_i[2] ^ controls_i[3];
  assign from_outside = enable_i;
  always_ff @(posedge clk_i) begin
    {unmarked_q, inverted_q, loosely_marked_q} <= controls_i[2:0];
    if (unmarked_q) values_o[0] <= value_i;
    values_o[1] <= inverted_q ? value_i : '0;
    if (combined) values_o[2] <= value_i;
    if (loosely_marked_q) values_o[3] <= value_i;
    if (from_outside) values_o[4] <= value_i;
  end
endmodule
"""


@pytest.mark.slow
@pytest.mark.parametrize("preset", [name for name in PRESETS if name != SIMULATED_PRESET])
def test_a_preset_keeps_its_limits(preset):
    check_limits(preset)


@pytest.mark.parametrize("name", [*FAST.limits, *FAST.cycle_limits])
def test_each_limit_is_checked(name):
    record = {"preset": "fast", **FAST.limits, "cycles": dict(FAST.cycle_limits)}
    record["nets"] = [{"net": "enable"}]
    assert broken_limits(record) == []
    (record if name in record else record["cycles"])[name] += 0.01
    assert len(broken_limits(record)) == 1


def test_memories_count_as_luts_and_an_unknown_cell_is_an_error():
    cells = {"LUT6": 1, "SRL16E": 10, "RAM64M": 100, "FDRE": 7, "RAMB18E1": 3}
    assert area(cells) == {"lut": 411, "ff": 7, "dsp": 0, "bram36": 1.5}
    with pytest.raises(DeviceError, match="LDCE"):
        area({"LDCE": 1})


def test_a_large_fanout_fails_unless_vivado_will_replicate_its_driver(tmp_path):
    source = tmp_path / "wide.sv"
    source.write_text(WIDE_REGISTERS)
    steps = [*synthesis.netlist_steps("wide", [source], tmp_path), "write_json netlist.json"]
    record = synthesis.measure("wide", steps, tmp_path) | fanouts(tmp_path / "netlist.json", "wide")
    assert {net["net"]: (net["loads"], effective_loads(net)) for net in record["nets"]} == {
        "unmarked_q": (150, 150),
        "enable_i": (150, 150),
        "loosely_marked_q": (150, 140),
        "inverted_q": (150, 64),
        "combined": (150, 64),
    }
    (line,) = broken_limits({"preset": "small", "cycles": {}, **record})
    assert re.match(
        r"small: fanout is 150, above the limit of 128: copy (unmarked_q|enable_i)", line
    )
