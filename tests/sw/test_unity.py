"""Runs every Unity program on the host, under the sanitizers, and on ARM."""

import re
from pathlib import Path

import pytest

from support import machines

SOURCES = sorted(Path(__file__).parent.rglob("test_*.c"))

# What the virtual board's fabric must hold, for a program that asks for this port.
PRESETS = {"test_port_with_units": "full", "test_port_for_encryption": "ntruencrypt"}

# QEMU has no fabric.
RUNS = [
    pytest.param(machine, source, id=f"{source.stem}-{machine.__name__}")
    for source in SOURCES
    for machine in (machines.host, machines.board, machines.qemu)
    if machine is not machines.qemu or "test_port" not in source.read_text()
]


@pytest.mark.parametrize(("machine", "source"), RUNS)
def test_unity_program(machine, source):
    text = source.read_text() if machine is machines.board else ""
    options = [
        word for port, name in PRESETS.items() if port in text for word in ("--preset", name)
    ]
    result = machines.run(machine(source.stem, *options))
    output = (result.stdout + result.stderr).decode(errors="replace")
    assert result.returncode == 0, output
    assert re.search(r"^[1-9]\d* Tests 0 Failures 0 Ignored", output, re.MULTILINE), output
