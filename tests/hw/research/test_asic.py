"""The estimates for standard cells, on circuits whose figures are known, and on the real ones."""

import pytest

from zyntru import engines
from zyntru.engines.tables import table
from zyntru.rtl import asic
from zyntru.rtl.circuits import Circuit

# The tools are installed only for those who ask for them.
pytestmark = pytest.mark.slow

# From the library's file: the areas of DFFPOSX1 and XOR2X1, over that of NAND2X1.
FLIP_FLOP, XOR = 96 / 24, 56 / 24
KNOWN = """
module register (input clk_i, input [99:0] d, output logic [99:0] q);
  always_ff @(posedge clk_i) q <= d;
endmodule
module store #(int Words = 0) (input clk_i, input [9:0] a, b, input [6:0] d, output logic [6:0] q);
  logic [6:0] memory[Words];
  always_ff @(posedge clk_i) memory[a % Words] <= d;
  always_ff @(posedge clk_i) q <= memory[b % Words];
endmodule
module known #(int Words = 1024, int Parity = 2) (
    input clk_i, input [99:0] d, output [99:0] q, output [6:0] read
);
  if (1) begin : gen_register
    register u_unit (clk_i, d, q);
  end
  // Only the memory's input has any logic before it.
  for (genvar i = 0; i < 1; i++) begin : gen_bank
    store #(Words) u_store (clk_i, d[9:0], d[19:10], {d[5:0], ^q[Parity-1:0]}, read);
  end
endmodule
"""


def estimate(tmp_path, **parameters):
    (tmp_path / "known.sv").write_text(KNOWN)
    return asic.estimate(
        Circuit("known", engines.design("comba"), [tmp_path / "known.sv"], parameters)
    )


def test_gates_and_memories_are_counted_apart_and_by_unit(tmp_path):
    found = estimate(tmp_path)
    assert found["unit_gate_equivalents"] == {
        "register": 100 * FLIP_FLOP,
        "rest": pytest.approx(XOR, abs=2),
    }
    assert found["gate_equivalents"] == sum(found["unit_gate_equivalents"].values())
    assert found["unit_memory_bits"] == {"register": 0, "rest": 7 * 1024}
    assert found["memory_bits"] == 7 * 1024


def test_a_small_memory_counts_as_gates(tmp_path):
    found = estimate(tmp_path, Words=16)
    assert found["memory_bits"] == 0
    assert found["unit_gate_equivalents"]["rest"] > 7 * 16 * FLIP_FLOP


def test_a_path_into_a_memory_is_timed(tmp_path):
    short, long = (estimate(tmp_path, Parity=bits)["period_ns"] for bits in (2, 64))
    # Five more levels of XOR, each of 0.05 to 0.25 ns in this process.
    assert 0.25 < long - short < 1.25


def test_an_engine_a_unit_a_sampler_and_a_core():
    designs = [
        engines.design("comba"),
        *map(engines.study, ["packer", "modulo"]),
        engines.study("core", "mlkem512", operations="encaps"),
    ]
    comba, packer, modulo, core = points = engines.explore(designs, target="asic", jobs=1)
    assert [point.error for point in points] == [None] * 4
    assert all(1 < point.period_ns < 20 and point.lut is None for point in points)
    # Two operands of 15 bits and a sum of 41, for 2,048 coefficients.
    assert (comba.cycles, comba.memory_bits) == (64 * 64 + 5, 2048 * (15 + 15 + 41))
    assert modulo.gate_equivalents < packer.gate_equivalents < core.gate_equivalents
    assert {"keccak", "transform", "rest"} <= core.unit_gate_equivalents.keys()
    assert "multiplier" not in core.unit_gate_equivalents
    assert f"{core.unit_gate_equivalents['keccak']:,}" in table(points)
