"""The command line of zyntru-board."""

import json
import struct
import subprocess

import pytest

from support import machines
from support.scenarios import EXIT_BAD_INPUT, on_board


def board(*arguments):
    return machines.run([str(machines.built("host", "zyntru-board")), *map(str, arguments)])


def assert_refused(result, complaint):
    assert result.returncode == EXIT_BAD_INPUT
    assert complaint in result.stderr.decode()


def test_the_default_assumptions_are_the_documented_ones():
    manual = (machines.ROOT / "docs/virtual-board.md").read_text()
    assumptions = json.loads(board("--assumptions-json").stdout)
    assert len(assumptions) > 10
    for name, value in assumptions.items():
        assert f"| `--{name.replace('_', '-')}` | {value} |" in manual


def test_overridden_assumptions_are_the_ones_printed():
    overrides = ("--port", "hp", "--fabric-mhz", "100", "--preset", "full")
    assumptions = json.loads(board("--assumptions-json", *overrides).stdout)
    assert (assumptions["port"], assumptions["fabric_mhz"]) == ("hp", 100)
    assert assumptions["preset"] == "full"
    assert b"--fabric-mhz 100 " in b" ".join(board("--assumptions", *overrides).stdout.split())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((), "no firmware file"),
        (("a.elf", "b.elf"), "more than one"),
        (("--turbo",), "unknown option --turbo"),
        (("--seed",), "--seed needs a value"),
        (("--observe", "main"), "--observe needs a value"),
        (("-x", "a.elf"), "unknown option -x"),
        (("--fast=1", "a.elf"), "unknown option --fast=1"),
        (("a.elf", "--", "--fast"), "more than one"),
        (("a.elf", "--seed", "-1"), "--seed takes a whole number"),
        (("--preset", "small"), "--preset takes rsa or full or ntruencrypt in this build, not"),
        (("--port", "gp"), "acp or hp"),
        (("--fabric-mhz", "0"), "number from 1 to 250"),
        (("--fabric-mhz", "nan"), "number from 1 to 250"),
        (("--bursts", "1.5"), "whole number"),
        (("--no-fabric", "--waveform", "a.vcd", "a.elf"), "cannot go with"),
        (("--depth", "2", "a.elf"), "--depth needs --waveform"),
        (("--jobs", "2", "a.elf"), "need --waveform"),
        (("--during", "main", "a.elf"), "--during needs"),
        (("--jobs", "0"), "whole number from 1"),
        (("--jobs", "5..4"), "whole number from 5"),
        (("--window", "5"), "FROM..TO"),
        (("--window", ".."), "takes a number"),
        (("missing.elf",), "cannot read missing.elf"),
        ((machines.ROOT,), "cannot read"),
        ((__file__,), "not an ELF file"),
    ],
)
def test_a_bad_command_line_is_refused(arguments, complaint):
    assert_refused(board(*arguments), complaint)


def test_an_unwritable_waveform_is_refused(tmp_path):
    command = machines.board("board_console", "--waveform", str(tmp_path / "absent/a.vcd"))
    assert_refused(machines.run(command), "cannot write")


@pytest.mark.parametrize("option", [("--waveform",), ("--observe", "main")])
def test_a_full_disk_is_an_error_and_no_crash(option):
    result = machines.run(machines.board("board_console", *option, "/dev/full"), b"start_up\n")
    assert (result.returncode, b"No space left" in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize("option", [("--waveform",), ("--observe", "main")])
def test_no_output_replaces_an_input_or_joins_the_uart(option, tmp_path):
    firmware = machines.built("arm", "board_console").read_bytes()
    (tmp_path / "a.elf").write_bytes(firmware)
    (tmp_path / "link").symlink_to("a.elf")
    for name in "a.elf", "link":
        assert_refused(board(*option, tmp_path / name, tmp_path / "a.elf"), "it is the firmware")
    assert (tmp_path / "a.elf").read_bytes() == firmware
    for name in "-", "/dev/stdout":
        assert_refused(board(*option, name, tmp_path / "a.elf"), "it is standard output")
    twice = ["--waveform", tmp_path / "out", "--observe", "main", tmp_path / "out"]
    assert_refused(board(*twice, tmp_path / "a.elf"), "named twice")


def test_a_waveform_is_added_to_a_redirected_stream(tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    command = machines.board("board_console", "--waveform", "/dev/stderr")
    with (tmp_path / "log").open("a") as log:
        subprocess.run(command, input=b"start_up\n", stdout=subprocess.PIPE, stderr=log, timeout=60)
    assert (tmp_path / "log").read_text().startswith("earlier\n$version")


def test_a_program_for_the_host_is_refused():
    assert_refused(board(machines.built("host", "zyntru-board")), "not a 32-bit ARM executable")


@pytest.mark.parametrize(
    ("offset", "value", "complaint"),
    [
        (24, 0x10, "no code at its entry point"),  # e_entry
        (28, 0xFFFFFFF0, "truncated or corrupt"),  # e_phoff
        (32, 0xFFFFFFF0, "truncated or corrupt"),  # e_shoff
        (52 + 12, 0xFFFFFFF0, "does not fit"),  # the first segment's p_paddr
    ],
)
def test_a_damaged_elf_is_refused(tmp_path, offset, value, complaint):
    image = bytearray(machines.built("arm", "board_console").read_bytes())
    struct.pack_into("<I", image, offset, value)
    (tmp_path / "damaged.elf").write_bytes(image)
    assert_refused(board(tmp_path / "damaged.elf"), complaint)


def test_the_audit_accepts_every_addressing_mode():
    result = machines.run(machines.board("board_addressing", "--audit"))
    assert (result.returncode, result.stderr) == (0, b"")


def test_the_audit_accepts_the_c_library_and_changes_nothing():
    audited, plain = (on_board("dma", "maintained", "--profile", *o) for o in (["--audit"], []))
    assert audited.status == 0
    assert audited == plain


def test_the_audit_catches_a_wrong_address():
    assert on_board("faults", "rewritten_load").status == 0
    assert "audit: the emulator made" in on_board("faults", "rewritten_load", "--audit").errors
