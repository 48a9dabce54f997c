"""The RTL keeps to its layers, and the check finds what does not."""

import shutil

import pytest

from layers.rtl import violations
from zyntru.rtl.workshop import HARDWARE


@pytest.fixture
def hardware(tmp_path):
    return shutil.copytree(HARDWARE, tmp_path / "hw")


def test_the_rtl_has_no_violation():
    assert list(violations(HARDWARE)) == []


@pytest.mark.parametrize(
    ("file", "used", "line"),
    [
        ("engines/montgomery/zyntru_montgomery.sv", "zyntru_shell_pkg", "import {}::write_t;"),
        ("units/loader/zyntru_loader.sv", "zyntru_shell_pkg", "{}::slot_t slot;"),
        ("units/loader/zyntru_loader.sv", "zyntru_reducer", "{} u_reducer (.*);"),
        ("units/loader/zyntru_loader.sv", "zyntru_storer", "{} u_storer (.*);"),
        ("engines/comba/zyntru_comba.sv", "zyntru_linear", "{} #(1) u_linear (.*);"),
        ("engines/comba/zyntru_comba.sv", "zyntru_ntt_pkg", "import {}::*;"),
        ("engines/common/zyntru_walk.sv", "zyntru_comba", "{} u_comba (.*);"),
        ("common/zyntru_fifo.sv", "zyntru_memory", "{} u_memory (.*);"),
        ("mover/zyntru_counters.sv", "zyntru_shell_pkg", "import {}::*;"),
        ("shell/zyntru_shell.sv", "zyntru_coprocessor", "{} u_top (.*);"),
        ("presets/rsa/zyntru_design_pkg.sv", "zyntru_pkg", "import {}::*;"),
        ("registers/zyntru_register_port.sv", "zyntru_design_pkg", "import {}::*;"),
    ],
)
def test_a_planted_use_is_found_unless_it_is_a_comment(hardware, file, used, line):
    path, line = hardware / file, line.format(used)
    path.write_text(f"// {line}\n/* {line}\n*/ {line}\n{path.read_text()}")
    (found,) = violations(hardware)
    assert found.startswith(f"{file}:3: ")
    assert f"may not use {used}," in found


def test_a_new_unit_has_a_layer_and_a_new_kind_of_folder_needs_one(hardware):
    for folder in "units/negator", "bridge":
        (hardware / folder).mkdir()
        (hardware / folder / "part.sv").write_text("zyntru_delay u_delay (.*);\n")
    assert list(violations(hardware)) == [
        "bridge/part.sv: give it a layer in scripts/layers/rtl.py"
    ]
