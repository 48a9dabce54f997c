"""The pipe to a program that is built on bsp/virtual/fabric/bare_simulation.h."""

import array
import contextlib
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from zyntru.errors import CheckFailed
from zyntru.packet import WORD_BYTES

Simulation = TypeVar("Simulation", bound="BareSimulation")


class BareSimulation:
    """A running simulation. The seed chooses its random initial state, and its stalls.

    A program that was built with tracing needs a waveform's file, and any other ignores it.
    """

    def __init__(self, program: Path, seed: int = 1, waveform: Path | None = None) -> None:
        environment = os.environ | ({"ZYNTRU_WAVEFORM": str(waveform)} if waveform else {})
        self.process = subprocess.Popen(
            [program, str(seed)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )

    def close(self) -> None:
        """Ends the simulation."""
        with contextlib.suppress(BrokenPipeError):
            self.process.communicate()

    def __enter__(self: Simulation) -> Simulation:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read_words(self, count: int) -> list[int]:
        assert self.process.stdout
        data = self.process.stdout.read(WORD_BYTES * count)
        if len(data) != WORD_BYTES * count:
            raise CheckFailed("the simulation of the RTL stopped")
        return array.array("Q", data).tolist()

    def _read(self) -> list[int]:
        return self._read_words(*self._read_words(1))

    def _write(self, words: Sequence[int], flags: int = 0) -> None:
        assert self.process.stdin
        self.process.stdin.write(array.array("Q", [len(words) | flags, *words]).tobytes())
        self.process.stdin.flush()
