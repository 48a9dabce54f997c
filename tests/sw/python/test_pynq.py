"""Runs the checks that need the real pynq package, in the environment that has it."""

import json
import subprocess
from pathlib import Path

import pytest

from support.machines import ROOT
from zyntru._binding import parts

PYTHON = ROOT / ".tools/pynq/bin/python"
CHECKS = Path(__file__).with_name("under_pynq")


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("simulated_checks.py", "not slow"),
        ("board_checks.py", "not slow"),
        ("notebook_checks.py", "not slow"),
        pytest.param("notebook_checks.py", "slow", marks=pytest.mark.slow),
    ],
)
def test_under_pynq(name, marks, tmp_path):
    assert PYTHON.exists(), "PYNQ is not installed: run `make pynq-tools`"
    options = ["-q", "-o", f"cache_dir={tmp_path}", "--basetemp", tmp_path / "inner", "-m", marks]
    command = [PYTHON, "-m", "pytest", *options, CHECKS / name]
    result = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr


def test_notebooks_hold_no_output_and_read_no_clock():
    notebooks = sorted((parts.PACKAGE / "notebooks").glob("*.ipynb"))
    assert len(notebooks) == 5
    for path in notebooks:
        for cell in json.loads(path.read_text())["cells"]:
            assert not cell.get("outputs"), path
            source = "".join(cell["source"])
            assert not any(clock in source for clock in ("import time", "%time", "perf_counter"))


def make_board_folder(design, boards):
    command = ["make", "-C", ROOT, "pynq-board", f"BOARD_BUILD={design}", f"PYNQ_BOARDS={boards}"]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_board_folder_is_what_the_image_builder_reads(tmp_path):
    assert "make bitstream" in make_board_folder(tmp_path, tmp_path / "boards").stderr
    for name in "zyntru.xsa", "zyntru.bit":
        (tmp_path / name).write_text(name)
    assert make_board_folder(tmp_path, tmp_path / "boards").returncode == 0

    board = tmp_path / "boards/Zed"
    rule = "all: ; @echo $(ARCH_Zed) $(BITSTREAM_Zed) $(BSP_Zed)"
    command = ["make", "-s", "-f", board / "Zed.spec", "--eval", rule, "all"]
    architecture, bitstream = subprocess.check_output(command, text=True).split()
    assert (architecture, (board / bitstream).read_text()) == ("arm", "zyntru.bit")
    assert (board / "petalinux_bsp/hardware_project/zyntru.xsa").exists()
    # The builder fails on a .bit this high up that has no Python file beside it.
    assert not [*board.glob("*.bit"), *board.glob("*/*.bit")]

    labels = "/ { gem0: ethernet { #address-cells = <1>; #size-cells = <0>; }; usb0: usb {}; };"
    (tmp_path / "system-conf.dtsi").write_text(labels)
    (fragment,) = board.rglob("system-user.dtsi")
    source = f'/dts-v1/;\n/include/ "{fragment}"\n'
    command = ["dtc", "-i", tmp_path, "-O", "dts"]
    assert "ethernet-phy@0" in subprocess.check_output(command, input=source, text=True)
