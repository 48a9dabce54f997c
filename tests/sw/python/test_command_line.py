"""Help, exit statuses, and the commands that inspect, multiply and measure."""

import fcntl
import json
import os
import pty
import re
import shlex
import struct
import subprocess
import sys
import termios
from pathlib import Path

import pytest

import zyntru
from support.machines import ROOT
from zyntru import ports
from zyntru._binding import parts
from zyntru._system import progress
from zyntru.cli import inspecting, measuring
from zyntru.cli.parser import build_parser
from zyntru.measure import results

COMMANDS = [
    "list",
    "info",
    "doctor",
    "demo",
    "bench",
    "profile",
    "timeline",
    "sweep",
    "keygen",
    "convert",
    "encaps",
    "decaps",
    "encrypt",
    "decrypt",
    "kat",
    "mul",
    "modexp",
    "explore",
    "replay",
    "core",
]
# Set-up installs it beside the interpreter.
PROGRAM = Path(sys.executable).with_name("zyntru")
QUICK = "bench ntruhps2048509 --only encaps"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples_that_parse(run, command):
    assert re.search(rf"^ +{command} +\w", run("").out, re.MULTILINE)
    examples = run(f"{command} --help").out.split("examples:\n")[1].splitlines()
    for example in examples:
        assert build_parser().parse_args(shlex.split(example)[1:]).command == command


def test_the_manuals_commands_parse():
    text = (ROOT / "docs/command-line.md").read_text()
    lines = re.findall(r"^\$ zyntru (.*)", text, re.MULTILINE)
    assert {build_parser().parse_args(shlex.split(line)).command for line in lines} == set(COMMANDS)


def test_list_gives_the_sizes(run):
    kems, _, encryption = (
        [line.split() for line in table.splitlines()[1:]] for table in run("list").out.split("\n\n")
    )
    assert [row[0] for row in kems] == zyntru.schemes()
    assert ["sntrup761", "1158", "1763", "1039", "32", "2"] in kems
    # From the round 3 specifications, under NTRU's local model, and from FIPS 203.
    assert "".join(row[-1] for row in kems) == "135535" + "123445" + "135"
    assert [int(row[-1]) for row in encryption] == [112, 128, 192, 256] * 3
    assert [row[0] for row in encryption] == zyntru.encryption_schemes()
    assert ["ees401ep1", "legacy", "557", "638", "552", "60", "112"] in encryption


def test_missing_parts_are_named_with_their_remedy(run, tmp_path, monkeypatch):
    assert re.search("virtual board +present", run("info").out)
    environment = os.environ | {"ZYNTRU_BUILD": str(tmp_path)}
    for command, status in ("info", 0), ("demo", 3), ("list", 3):
        result = subprocess.run([PROGRAM, command], env=environment, capture_output=True, text=True)
        assert result.returncode == status
        assert re.search("missing:? +run `make setup`", result.stdout + result.stderr)

    monkeypatch.setattr(parts, "BUNDLE", tmp_path)
    Path("missing.json").write_text('{"firmware": "install the ARM compiler"}')
    assert re.search("firmware +missing +install the ARM compiler", run("info").out)


def test_doctor_runs_every_step_and_names_a_fault(run, monkeypatch):
    healthy = run("doctor")
    assert (healthy.status, healthy.out.count(" passed ")) == (0, 8)
    assert "simulated RTL" in healthy.out
    assert run("doctor --backend software").out.count(" passed ") == 1

    simulation = ports.Simulation()
    simulation.inject("write error")
    monkeypatch.setattr(ports, "attach", lambda: simulation)
    broken = run("doctor")
    assert (broken.status, broken.err) == (3, "zyntru: the dma step failed\n")

    monkeypatch.setattr(ports, "attach", lambda: ports.KernelDriver("absent"))
    absent = run("doctor")
    assert absent.status == 3
    assert re.search("identity +failed .*load the bitstream", absent.out)


@pytest.mark.parametrize("backend", ["software", "coprocessor"])
def test_mul_prints_the_product(run, backend):
    Path("a").write_text("[1, 2, 3, 4]")
    Path("b").write_text("0\n1\n0\n0\n")
    for ring, product in ("cyclic", "4 1 2 3"), ("negacyclic", "13 1 2 3"), ("prime", "4 5 2 3"):
        assert run(f"mul --ring {ring} --modulus 17 a b --backend {backend}").out == product + "\n"


def test_the_backend_is_the_one_asked_for(run, monkeypatch):
    simulation = ports.Simulation()
    simulation.inject("read error")
    monkeypatch.setattr(ports, "attach", lambda: simulation)
    Path("a").write_text("1 2")
    for line in "mul --ring cyclic --modulus 7 a a", "keygen sntrup653 --pk pk --sk sk":
        assert run(f"{line} --backend coprocessor").status == 3
        assert run(f"--backend coprocessor {line}").status == 3
        assert run(line).status == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("keygn", "did you mean 'keygen'?"),
        ("keygen sntrup761", "required: --pk, --sk"),
        ("mul --ring cylic --modulus 7 a a", "did you mean 'cyclic'?"),
        ("mul --ring cyclic --modulus 32768 a a", "from 2 to 32767"),
        ("mul --ring cyclic --modulus 7 a b", "a has 2 coefficients and b has 3"),
        ("mul --ring cyclic --modulus 7 a .", "Is a directory"),
        ("bench sntrup716", "did you mean 'sntrup761'?"),
        ("bench --only encap", "did you mean 'encaps'?"),
        ("bench --only neon --backend coprocessor", "names no path"),
        ("bench --json a", "pass --force"),
        ("bench --plot phases.txt", "must end in one of"),
        ("bench --log a", "no benchmark record"),
        ("demo --board absent", "no virtual board at absent"),
        ("demo --board-options '", "No closing quotation"),
        ("profile sntrup761 decap", "did you mean 'decaps'?"),
    ],
)
def test_bad_input_is_status_2(run, line, message):
    Path("a").write_text("1 2")
    Path("b").write_text("1 2 3")
    result = run(line)
    assert (result.status, message in result.err) == (2, True), result.err


@pytest.mark.parametrize(("exception", "status"), [(KeyError("x"), 3), (KeyboardInterrupt(), 130)])
def test_no_traceback_reaches_a_user(run, monkeypatch, exception, status):
    def fail(_):
        raise exception

    monkeypatch.delenv("ZYNTRU_DEBUG")
    monkeypatch.setattr(inspecting, "info", fail)
    result = run("info")
    assert (result.status, result.err.count("\n")) == (status, 1)


def test_a_closed_pipe_is_silent_and_a_full_disk_is_not():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed, Path("/dev/full").open("w") as full:
        results = [
            subprocess.run([PROGRAM, "list"], stdout=out, stderr=subprocess.PIPE, text=True)
            for out in (closed, full)
        ]
    assert [(result.returncode, result.stderr) for result in results] == [
        (141, ""),
        (2, "zyntru: [Errno 28] No space left on device\n"),
    ]


def test_bench_writes_its_results_and_their_plot(run):
    result = run(f"{QUICK} --backend software --json out.json --plot out.svg")
    assert (result.status, result.err) == (0, "")
    assert "\x1b" not in result.out
    written = [(r["path"], r["basis"]) for r in json.loads(Path("out.json").read_text())]
    assert written == [("portable", "modelled"), ("neon", "modelled")]
    assert "microseconds (modelled on the virtual board)" in Path("out.svg").read_text()
    Path("wide.json").write_text(Path("out.json").read_text(), encoding="utf-16")
    assert results.load("wide.json") == results.load("out.json")


def test_the_demo_keeps_to_a_backend(run, monkeypatch):
    monkeypatch.setattr(measuring, "DEMO_SCHEMES", ["ntruhps2048509"])
    printed = run("demo --backend coprocessor").out
    assert "on the coprocessor path" in printed
    assert "on the neon path" not in printed


def test_a_terminal_gets_a_progress_bar(run, monkeypatch):
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    os.set_blocking(screen, False)
    with os.fdopen(terminal, "w") as stderr, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stderr)
        patch.setattr(progress, "DELAY_SECONDS", 0)
        assert run(f"{QUICK} neon").status == 0
        assert b"0/1" in os.read(screen, 4096)
        assert "keccak" in run("profile ntruhps2048509 encaps neon").out
        assert b"running: 00:00" in os.read(screen, 4096)
    os.close(screen)
