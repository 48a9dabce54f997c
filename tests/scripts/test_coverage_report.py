"""The coverage report notices a line that did not run."""

import re
import subprocess

from coverage_report import c_counts, missed, needs_another_preset, percent, rtl_counts
from support.machines import ROOT

PROGRAM = """\
int main(int argc, char **argv) {
    if (argc > 1)
        return argv[1][0];
    return 0;
}
"""


def test_a_line_of_c_is_missed_until_it_runs(tmp_path):
    (tmp_path / "main.c").write_text(PROGRAM)
    subprocess.run(["gcc", "--coverage", tmp_path / "main.c"], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True)
    counts = c_counts(tmp_path.glob("*.gcno"))
    assert [place.rpartition("/")[2] for place in missed(counts)] == ["main.c:3"]
    assert percent(counts) == 75
    subprocess.run([tmp_path / "a.out", ""], check=True)
    assert percent(c_counts(tmp_path.glob("*.gcno"))) == 100


def test_the_counts_of_several_simulations_add_up(tmp_path):
    for name, counts in ("first", [5, 0, 0, 0]), ("second", [0, 1, 0, 1]):
        points = "".join(
            f"C '\x01f\x02/top.sv\x01l\x02{line}\x01t\x02line\x01page\x02v_line/top' {count}\n"
            for line, count in enumerate(counts, 1)
        )
        (tmp_path / f"{name}.dat").write_text("# SystemC::Coverage-3\n" + points)
    assert [place.rpartition("/")[2] for place in missed(rtl_counts(tmp_path))] == ["top.sv:3"]


def test_only_the_plain_port_is_given_the_instrumented_preset():
    ports = re.findall(r"zyntru_port \*(\w+)\(", (ROOT / "tests/support/test_port.h").read_text())
    assert len(ports) > 2
    assert [port for port in ports if not needs_another_preset(f"{port}(1, 0)")] == ["test_port"]
