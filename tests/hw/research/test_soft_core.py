"""The C transform on PicoRV32."""

import shutil

import pytest

from zyntru import engines
from zyntru.engines.studies import soft_core

# The processor and its compiler are installed only for those who ask for them.
pytestmark = pytest.mark.slow


def explored(with_synthesis=False, **parameters):
    (point,) = engines.explore(
        [engines.study("picorv32", **parameters)], with_synthesis=with_synthesis
    )
    return point


def test_it_is_the_papers_core_and_the_multiplier_makes_it_fast_and_constant():
    without, with_it = (explored(True, n=32, isa=isa) for isa in ("rv32i", "rv32im"))
    assert (without.correct, with_it.correct) == (True, True)
    # Table 5 of Mert et al.
    assert (without.dsp, with_it.dsp) == (0, 4)
    assert (without.lut, with_it.lut) == pytest.approx((870, 1053), rel=0.15)
    # A butterfly has over a dozen instructions, of at least 3 cycles.
    assert 16 * 5 * 36 < with_it.transform_cycles < without.transform_cycles / 10
    assert (without.hazards, with_it.hazards) == (["variable time"], [])


@pytest.mark.parametrize("preset", ["qtesla-p-iii", "cryptonets"])
def test_the_widest_modulus_of_each_kernel_and_the_longest_job(preset):
    point = explored(preset=preset)
    assert (point.correct, point.most_cycles) == (True, point.transform_cycles)


def test_a_wrong_transform_is_found(tmp_path, monkeypatch):
    folder = shutil.copytree(soft_core.CODE[0].parent, tmp_path / "ntt")
    code = folder / "transform.c"
    code.write_text(code.read_text().replace("a - product + 2 * q", "a - product + q"))
    monkeypatch.setattr(soft_core, "CODE", [folder / path.name for path in soft_core.CODE])
    point = explored(n=64, bits=30)
    assert (point.correct, "is wrong" in point.error) == (False, True)
