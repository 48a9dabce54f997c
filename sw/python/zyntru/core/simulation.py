"""The core's RTL, simulated: requests go into its ports, and responses come out."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from zyntru import packet
from zyntru._binding.randomness import RandomSource
from zyntru.core import designs, words
from zyntru.core.designs import CoreDesign
from zyntru.core.interface import Segment, Status
from zyntru.rtl import verilation, workshop
from zyntru.rtl.bare import BareSimulation

# The usual limit would take many seconds to simulate.
STALL_CYCLES = 4096
# The headers that bsp/virtual/core/run_requests.cpp describes.
RESET_SHIFT, UNTERMINATED, STALLS = 32, 1 << 62, 1 << 63


def build(design: CoreDesign, rtl: Sequence[Path] = ()) -> Path:
    """The program that simulates the design. `rtl` replaces the checkout's."""
    program = workshop.PROJECT / "bsp/virtual/core/run_requests.cpp"
    options = [f"-GStallCycles={STALL_CYCLES}"]
    return verilation.build(design, designs.TOP, [program], rtl or designs.sources(), (), options)


@dataclass(frozen=True)
class Response:
    """What a request gave. `cycles` are exact, from its first word to its last output.

    `draws` has the bytes of each draw, and `untaken` counts the input's words that were left.
    """

    status: Status
    outputs: dict[Segment, bytes] = field(repr=False)
    cycles: int
    draws: list[int]
    untaken: int


class Core(BareSimulation):
    """A running simulation, just after a reset. A design's first takes a minute to build.

    Parameters
    ----------
    design
        From `design`.
    stalls
        All five streams stall at random.
    seed
        Chooses the random state before the reset, and the stalls.
    """

    def __init__(self, design: CoreDesign | Path, *, stalls: bool = False, seed: int = 1) -> None:
        super().__init__(design if isinstance(design, Path) else build(design), seed)
        self.stalls = stalls

    def _exchange(
        self, pdi: Sequence[int], sdi: Sequence[int], random: RandomSource, flags: tuple[int, int]
    ) -> tuple[list[int], list[list[int]]]:
        if not pdi:
            raise ValueError("a request needs a word on pdi")
        self._write(pdi, flags[0] | STALLS * self.stalls)
        self._write(sdi, flags[1])
        draws, failures = [], []
        while draw := self._read():
            draws += draw
            try:
                self._write(packet.words_of(random(*draw)))
            except Exception as failure:
                # The core is starved, so that it stays in step for the next request.
                failures.append(failure)
                self._write([])
        answer = [self._read() for _ in range(3)]
        if failures:
            raise failures[0]
        return draws, answer

    def run(
        self,
        pdi: Sequence[int],
        sdi: Sequence[int] = (),
        random: RandomSource = os.urandom,
        *,
        without_tlast: Sequence[str] = (),
    ) -> Response:
        """Sends the words, with TLAST on the last of each input that `without_tlast` does not name.

        `random` is called once for each draw. If it gives too few bytes, the core is starved.
        """
        flags = UNTERMINATED * ("pdi" in without_tlast), UNTERMINATED * ("sdi" in without_tlast)
        draws, ((*pdo, last), sdo, (cycles, untaken)) = self._exchange(pdi, sdi, random, flags)
        kind, status = words.read_header(last)
        assert kind == (Segment.FAILURE if status else Segment.SUCCESS)
        outputs = words.read_segment(pdo) | words.read_segment(sdo)
        return Response(Status(status), outputs, cycles, draws, untaken)

    def reset_during(
        self,
        cycles: int,
        pdi: Sequence[int],
        sdi: Sequence[int] = (),
        random: RandomSource = os.urandom,
    ) -> None:
        """Starts a request, and resets the core so many cycles later unless it has ended."""
        self._exchange(pdi, sdi, random, (cycles << RESET_SHIFT, 0))

    def state_digest(self) -> int:
        """A hash of every register and memory."""
        self._write([])
        return self._read()[0]
