"""The transform for high-level synthesis: its C simulation, and its script on a stand-in."""

import shutil

import pytest

from support.vendor import flow
from zyntru import engines
from zyntru.engines.studies import hls

slow = pytest.mark.slow


def explored(**parameters):
    (point,) = engines.explore([engines.study("hls", **parameters)])
    return point


@pytest.mark.parametrize(
    "parameters",
    [
        {"style": "naive", "n": 16, "bits": 32},
        {"preset": "kyber-round1", "butterflies": 8},
        {"n": 16, "bits": 59, "butterflies": 8, "storage": "registers"},
        *(pytest.param({"n": 64, "bits": bits}, marks=slow) for bits in (16, 17, 32, 33, 60)),
        *(pytest.param({"preset": name}, marks=slow) for name in engines.NTT_PRESETS),
    ],
    ids=str,
)
def test_it_is_right_and_claims_no_figures(parameters):
    point = explored(**parameters)
    assert (point.correct, point.error, point.transform_cycles, point.lut) == (
        True,
        None,
        None,
        None,
    )
    assert "It has not been synthesised" in engines.table([point])


def test_a_wrong_transform_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(hls, "FOLDER", shutil.copytree(hls.FOLDER, tmp_path / "hls"))
    code = hls.FOLDER / "restructured.h"
    code.write_text(code.read_text().replace("+ product - q", "+ product"))
    point = explored(n=16)
    assert (point.correct, "is wrong at coefficient" in point.error) == (False, True)


def make_hls(tmp_path, design, world=""):
    return flow.make(tmp_path, "hls", f"HLS_BUILD={tmp_path}/a b", f"DESIGN={design}", world=world)


@pytest.fixture
def design(tmp_path):
    (tmp_path / "it's $a.h").write_text(hls.header(engines.study("hls", n=16, butterflies=2)))
    return tmp_path / "it's $a.h"


def test_the_script_simulates_and_synthesises_an_exported_design(tmp_path, design):
    steps = flow.records(make_hls(tmp_path, design))
    assert steps[-3:] == ["csim_design: 7 transforms are right", "csynth_design", "cosim_design"]


def test_a_failure_is_noticed_whatever_the_tools_status(tmp_path, design):
    (tmp_path / "a b").mkdir()
    (tmp_path / "a b/finished").touch()
    flow.assert_refused(make_hls(tmp_path, design, "csim_design"), "Vitis HLS did not finish")


@pytest.mark.parametrize("name", ["", "missing.h", "README.md"])
def test_another_file_is_refused(tmp_path, name):
    flow.assert_refused(make_hls(tmp_path, name), "DESIGN must be an .h file")
