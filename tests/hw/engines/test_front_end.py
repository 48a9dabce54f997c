"""Yosys reads each engine as Verilator does: its own elaboration of the RTL passes the same bench.

That covers the tables that are computed while the RTL is read, and the rules of signs. Yosys takes
a part-select for signed if its variable's type is a signed typedef, against the standard.
"""

import random
import subprocess

import pytest

from support.montgomery import check_products
from support.packets import fuzz
from zyntru import packet
from zyntru.engines import conformance, design
from zyntru.interface import Fault
from zyntru.rtl import synthesis, workshop
from zyntru.rtl.builds import read_presets
from zyntru.rtl.shell import Shell, build_shell
from zyntru.rtl.workshop import TOOLS

pytestmark = pytest.mark.slow

UNLINTED = "`verilator_config\nlint_off\nlint_off -rule UNOPTFLAT\n"


def elaborated(chosen, sources, folder):
    read, _ = synthesis.netlist_steps("zyntru_shell", sources, folder)
    # Verilator cannot take the long names that flattening makes.
    simplify = "proc; flatten; opt -nodffe -nosdff; bmuxmap; opt_clean -purge; rename -hide"
    script = f"{read}; {simplify}; write_verilog -noattr shell.v"
    subprocess.run([TOOLS / "yosys", "-qq", "-p", script], cwd=folder, check=True)
    (folder / "unlinted.vlt").write_text(UNLINTED)
    return build_shell(chosen, [folder / "unlinted.vlt", folder / "shell.v"])


@pytest.mark.parametrize(
    "chosen",
    [
        design("xnet", n=21, q=4591, ring="prime", folding=3, width=2),
        design("comba", n=19, q=32767, ring="negacyclic"),
        design("symmetric-comba", n=19, q=32767, ring="prime"),
        design("karatsuba", n=19, q=32767, ring="negacyclic"),
        design("sparse", n=21, q=4591, weight=7),
        design("scope1", n=6, q=2048, ring="negacyclic"),
        design("scope2", n=5, q=12289, ring="negacyclic"),
        design("ntt", n=64, bits=40, butterflies=16),
    ],
    ids=str,
)
def test_an_engine(chosen, tmp_path):
    program = elaborated(chosen, workshop.sources_of(chosen, tmp_path), tmp_path)
    assert conformance.check(chosen, program)["ternary"].compute > 0


def test_the_shell_and_the_montgomery_engine(tmp_path):
    with Shell(elaborated(design("toeplitz"), read_presets()["rsa"].sources, tmp_path)) as shell:
        fuzz(shell, random.Random(1), 300, montgomery=True)
        assert shell.run([*packet.load_ternary(0, [2]), packet.END]).fault == Fault.COEFFICIENT
        for rows in 1, 9, 33:
            check_products(shell, rows)
