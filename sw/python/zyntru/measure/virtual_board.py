"""Runs the demo and benchmark firmware on the virtual board."""

import contextlib
import json
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from zyntru._binding import parts
from zyntru._system import processes
from zyntru.errors import DeviceError, InputError
from zyntru.measure import identity
from zyntru.measure.boots import DEMO_OPERATIONS, DEMO_SCHEMES
from zyntru.measure.records import PATHS
from zyntru.measure.results import Result, collect
from zyntru.offload import preset_for
from zyntru.rtl import boards, builds, workshop

# The board's exit statuses of its own, and the dynamic loader's.
BAD_INPUT, FAULT, NOT_LOADED = 2, 125, 127

# The benchmark's function around each call that it repeats, or whose events it prints.
WATCHED = "measure_watched_call"

# One run of a board, not yet started.
Boot = Callable[[], list[Result]]


@dataclass(frozen=True)
class FunctionCost:
    """One function's instructions (exact) and CPU cycles (modelled) in a call."""

    function: str
    instructions: float
    cycles: float
    share: float = 0  # of the call's cycles


@dataclass(frozen=True)
class VirtualBoard:
    """`options` are zyntru-board's, such as ("--fabric-mhz", "100")."""

    options: Sequence[str] = ()
    program: Path = parts.VIRTUAL_BOARD.path
    firmware: Path = parts.FIRMWARE.path.parent

    def _run(self, *arguments: str, request: str = "") -> subprocess.CompletedProcess[str]:
        if self.program == parts.VIRTUAL_BOARD.path:
            parts.VIRTUAL_BOARD.require()
        elif not self.program.is_file():
            raise InputError(f"there is no virtual board at {self.program}")
        if self.firmware == parts.FIRMWARE.path.parent:
            parts.FIRMWARE.require()
        command = [str(self.program.absolute()), *self.options, *arguments]
        run = processes.run(command, request + "\n", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        if run.returncode == BAD_INPUT:
            raise InputError(run.stderr.strip())
        if run.returncode in (FAULT, NOT_LOADED) or run.returncode < 0:
            raise DeviceError(run.stderr.strip() or "the virtual board crashed")
        return run

    def assumptions(self) -> dict[str, Any]:
        """The clocks and latencies on which its modelled times rest."""
        return dict(json.loads(self._run("--assumptions-json").stdout))

    def console(self, name: str, request: str) -> str:
        """Boots the named firmware, sends it a line, and gives all that it prints."""
        return self._run(str(self.firmware / name), request=request).stdout

    def measure(self, name: str, words: Sequence[str] = ()) -> list[Result]:
        """Boots the named firmware. The benchmark reads `words` as its request."""
        output = self.console(name, " ".join(words))
        return collect(output.splitlines(), "modelled", self.assumptions())

    def port_words(self, noncoherent: bool = False, interrupt: bool = False) -> list[str]:
        """The request's words for how to drive the coprocessor. An HP port is never coherent."""
        noncoherent = noncoherent or self.assumptions()["port"] == "hp"
        return ["noncoherent"] * noncoherent + ["interrupt"] * interrupt

    def with_options(self, *options: str) -> "VirtualBoard":
        """A board with these options too, which override its own."""
        return replace(self, options=[*self.options, *options])

    def with_preset(self, preset: str, traced: bool = False) -> "VirtualBoard":
        """A board whose fabric holds this preset. A checkout builds one that is lacking.

        That build records waveforms only if it is `traced`, which takes twice as long.
        """
        named = self.with_options("--preset", identity.checked(preset))
        traced = traced or any(word.startswith("--waveform") for word in self.options)
        with contextlib.suppress(InputError):
            named.assumptions()
            return named
        self.assumptions()
        workshop.require_checkout()
        return replace(
            named, program=boards.build_board(builds.read_presets()[preset].design, preset, traced)
        )

    def for_fabric(self, scheme: str | None = None) -> "VirtualBoard":
        """The board for the path "fabric": this one with the scheme's preset, if that is possible.

        Options that name a preset stand. So do those that name a file, which two would share.
        """
        if any(
            word.startswith(("--preset", "--waveform", "--activity", "--observe"))
            for word in self.options
        ):
            return self
        suited = self.with_options("--preset", preset_for(scheme))
        try:
            return suited if suited.assumptions() != self.assumptions() else self
        except InputError:
            return self

    def bench(
        self, schemes: Sequence[str], words: Sequence[str] = (), progress: bool = False
    ) -> list[Result]:
        """Boots a board for each scheme, on all cores."""
        return self.answer([[scheme, *words] for scheme in schemes], progress)

    def answer(self, requests: Sequence[Sequence[str]], progress: bool = False) -> list[Result]:
        """Gives each request to the benchmark, on all cores.

        "fabric" runs on `for_fabric` of the request's first word, which should be its scheme.
        """
        boots = [boot for words in requests for boot in self._boots(words)]
        # The last requests of a whole benchmark are its longest, and must not end up running alone.
        runs = processes.side_by_side(
            lambda boot: boot(), boots[::-1], unit="boot" if progress else None
        )
        return [result for run in runs[::-1] for result in run]

    def _boots(self, words: Sequence[str]) -> Iterator[Boot]:
        apart = self.for_fabric(words[0]) if "fabric" in words else self
        if apart is self:
            yield lambda: self.measure("bench", words)
            return
        if any(word in PATHS and word != "fabric" for word in words):
            yield lambda: self.measure("bench", [word for word in words if word != "fabric"])
        yield lambda: apart._measure_fabric(words)

    def _measure_fabric(self, words: Sequence[str]) -> list[Result]:
        """The firmware compares the bytes of one boot's paths, so NEON runs beside it."""
        request = [*(word for word in words if word not in PATHS), "neon", "fabric"]
        return [result for result in self.measure("bench", request) if result.path == "fabric"]

    def demo(self) -> list[Result]:
        """The demo firmware's results, and the same calls on the path "fabric"."""
        boots: list[Boot] = [lambda: self.measure("demo")]
        if (apart := self.for_fabric()) is not self:
            words = [*DEMO_SCHEMES, *DEMO_OPERATIONS, *apart.port_words()]
            boots.append(lambda: apart._measure_fabric(words))
        runs = processes.side_by_side(lambda boot: boot(), boots)
        return [result for run in runs for result in run]

    def profile(self, words: Sequence[str], repeats: int = 4) -> list[FunctionCost]:
        """What a call with warm caches costs by function, after the total. It is a mean."""
        request = " ".join([*words, f"repeat={repeats}"])
        run = self._run(
            "--profile", "--during", WATCHED, str(self.firmware / "bench"), request=request
        )
        collect(run.stdout.splitlines(), "modelled")
        rows = re.findall(r"^ *(\d+) +(\d+) +[\d.]+% +(.+)$", run.stderr, re.MULTILINE)
        total = max(int(cycles) for _, cycles, _ in rows) or 1
        costs = (
            FunctionCost(
                name, int(instructions) / repeats, int(cycles) / repeats, int(cycles) / total
            )
            for instructions, cycles, name in [rows[-1], *rows[:-1]]
        )
        return list(costs)
