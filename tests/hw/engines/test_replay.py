"""A wrong product in `zyntru explore` is saved, and the printed command replays it."""

import json
import shlex
from pathlib import Path

import pytest
import pywellen

from support.planted import Fault
from zyntru import cli
from zyntru.engines import cases, design
from zyntru.rtl import workshop

# Only the most extreme sums overflow.
OVERFLOW = Fault("zyntru_engine_pkg.sv", "$clog2(bound + 1) + 1", "$clog2(bound + 1)")


@pytest.mark.slow
def test_the_printed_command_shows_the_wrong_product_until_it_is_mended(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    faulty = OVERFLOW.plant(workshop.sources(), tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(workshop, "sources", lambda: faulty)
        words = "explore xnet --n 16 --q 4591 --operands ternary --no-synthesis --json p.json"
        assert cli.main(words.split()) == 1
        finding, advice, _ = capsys.readouterr().err.splitlines()
        program, *replay = shlex.split(advice.partition("signals: ")[2])
        assert (program, cli.main(replay)) == ("zyntru", 1)
        assert capsys.readouterr().err.removeprefix("zyntru: ").strip() in finding
    saved = json.loads(Path(json.loads(Path("p.json").read_text())[0]["operands_file"]).read_text())
    assert (saved["a"], saved["b"]) == ([-2295] * 16, [-1] * 16)
    variables = pywellen.Waveform("wrong.fst").all_vars()
    assert any(len(list(each.signal)) > 2 for each in variables if "xnet" in each.full_name)
    assert cli.main(replay[:2]) == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"opcode": "WIPE"}, "its opcode is none of"),
        ({"a": [0.5]}, "a is not a list"),
        ({"b": [0] * 22}, "at most 21 integers"),
        ({"engine": "spares"}, "did you mean 'sparse'"),
        ({"parameters": 3}, "is not a case"),
    ],
)
def test_a_damaged_case_is_refused(tmp_path, monkeypatch, capsys, change, message):
    monkeypatch.setenv("ZYNTRU_CACHE", str(tmp_path))
    chosen, case = (
        design("sparse", n=21, weight=7),
        cases.Case("it", "MULTIPLY_TERNARY", [1], [1], [1] * 21),
    )
    path = cases.save(chosen, case)
    assert cases.load(path) == (chosen, case)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert cli.main(["replay", str(path)]) == 2
    assert message in capsys.readouterr().err


def test_a_missing_member_is_named(tmp_path, capsys):
    (tmp_path / "case.json").write_text('{"engine": "comba"}')
    assert cli.main(["replay", str(tmp_path / "case.json")]) == 2
    assert "it has no member 'parameters'" in capsys.readouterr().err
