"""Runs observed.c on the virtual board, and says how two runs differ."""

import json
import re
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support import machines
from support.kem_client import PATHS
from support.kems import MLKEM
from system.trust import compilers
from system.trust.sets import SETS
from zyntru.offload import preset_for

PLANTS = ["none", "branch", "lookup", "division", "length"]
PLANTS += ["stack", "context", "neon", "dma", "no_wipe"]
TRACES = ["flow", "addresses", "cycles", "handshakes", "divisions"]
STACK_TOP = 0x200000


@dataclass(frozen=True)
class Setup:
    """What is public, and so the same in the runs that are compared."""

    scheme: str
    path: str
    coherent: bool = True
    interrupt: bool = False
    plant: str = "none"
    firmware: Path | None = None
    offload: int = 31  # on the path fabric
    expand_seeds: bool = False
    is_alone: bool = False  # the firmware has no other set

    @property
    def program(self) -> Path:
        return self.firmware or machines.built("arm", "trust_observed")


@dataclass
class Run:
    steps: list[tuple[str, int]]
    summary: dict[str, int]
    observations: list[dict[str, Any]]


def observe(setup: Setup, seed: int, damage: int = 0, filler: int = 0, more: bytes = b"") -> Run:
    position = 0 if setup.is_alone else SETS.index(setup.scheme)
    public = position, PATHS.index(setup.path), setup.coherent, setup.interrupt
    groups = setup.offload | setup.expand_seeds << 5
    request = struct.pack("<8BQ", *public, PLANTS.index(setup.plant), damage, filler, groups, seed)
    # Without coherence, the caches evict and refill at every chance.
    options = [] if setup.coherent else ["--port", "hp", "--speculation-percent", "100"]
    # Only `full` does ML-KEM's products.
    if setup.path == "fabric" or (setup.path == "coprocessor" and setup.scheme in MLKEM):
        options += ["--preset", preset_for(setup.scheme)]
    with tempfile.TemporaryDirectory() as folder:
        # From a file, all input is there from the start, so both runs poll for it alike.
        given, record = Path(folder, "request"), Path(folder, "record")
        given.write_bytes(request + more)
        board = machines.built("host", "zyntru-board")
        with given.open() as stdin:
            command = [board, *options, "--observe", "done", record, setup.program]
            result = subprocess.run(command, stdin=stdin, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        observations = [json.loads(line) for line in record.read_text().splitlines()]
    steps = [(name, int(code)) for name, code in re.findall(r"^(\w+) (\d+)$", result.stdout, re.M)]
    summary = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", result.stdout)}
    return Run(steps, summary, observations)


def variables(program: Path) -> dict[str, range]:
    listing = subprocess.check_output(
        [compilers.tool("arm-none-eabi-nm"), "-S", program], text=True
    )
    rows = re.findall(r"^(\w+) (\w+) [bBdD] (\S+)$", listing, re.MULTILINE)
    found = {name: range(int(at, 16), int(at, 16) + int(size, 16)) for at, size, name in rows}
    return found | {"stack": range(STACK_TOP)}


def places_that_differ(first: dict, second: dict, names: dict[str, range]) -> set[str]:
    places = set()
    for page in first.keys() & second.keys():
        if first[page] == second[page]:
            continue
        pairs = zip(bytes.fromhex(first[page]), bytes.fromhex(second[page]), strict=True)
        for address, (one, other) in enumerate(pairs, int(page)):
            if one != other and address not in names["caller"]:
                places.add(next((n for n, span in names.items() if address in span), hex(address)))
    return places


def differences(setup: Setup, first: Run, second: Run) -> list[tuple[str, set[str]]]:
    """Each step after which the runs differ, and in what. The caller's own buffers may."""
    assert first.steps == second.steps
    names = variables(setup.program)
    found = []
    for (step, _), one, other in zip(
        first.steps, first.observations, second.observations, strict=True
    ):
        differing = {name for name in [*TRACES, "fabric"] if one[name] != other[name]}
        differing |= {r for r, value in one["registers"].items() if value != other["registers"][r]}
        differing |= places_that_differ(one["memory"], other["memory"], names)
        if not setup.coherent and "dma_memory" in places_that_differ(
            one["ddr"], other["ddr"], names
        ):
            differing.add("dma_memory in DDR")
        if differing:
            found.append((step, differing))
    return found
