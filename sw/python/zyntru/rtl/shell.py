"""A design's bare shell, simulated: packets go in and replies come out."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from zyntru import packet
from zyntru.errors import CheckFailed
from zyntru.interface import Fault, Opcode
from zyntru.packet import Reply, read_reply
from zyntru.ring import RINGS
from zyntru.rtl import verilation, workshop
from zyntru.rtl.bare import BareSimulation
from zyntru.rtl.designs import Design

# The header that bsp/virtual/shell/run_packets.cpp describes.
ABORT_SHIFT, STALLS = 32, 1 << 63
SOURCE, SECOND, TARGET = 0, 1, 2


def build_shell(design: Design, rtl: Sequence[Path] = ()) -> Path:
    program = workshop.PROJECT / "bsp/virtual/shell/run_packets.cpp"
    return verilation.build(design, "zyntru_shell", [program], rtl)


def build_traced_shell(design: Design) -> Path:
    program = workshop.PROJECT / "bsp/virtual/shell/run_packets.cpp"
    linked, options = verilation.recording_parts(), ["-CFLAGS", "-DZYNTRU_TRACED"]
    return verilation.build(design, "zyntru_shell", [program], (), linked, options, traced=True)


class Rest(NamedTuple):
    computed_cycles: int
    state_digest: int


class Shell(BareSimulation):
    """A running simulation, which starts from a random state."""

    def _ask(self, words: Sequence[int], flags: int = 0) -> list[int]:
        self._write(words, flags)
        return self._read()

    def run(self, words: Sequence[int], stalls: bool = False) -> Reply:
        return read_reply(self._ask(words, STALLS * stalls))

    def complete(self, *commands: Sequence[int], stalls: bool = False) -> Reply:
        """Runs the commands as one packet, which must succeed."""
        reply = self.run([word for words in [*commands, [packet.END]] for word in words], stalls)
        if reply.fault != Fault.NONE:
            raise CheckFailed(f"the shell refused command {reply.commands}: {reply.fault.name}")
        return reply

    def abort(self, words: Sequence[int], cycles: int) -> None:
        """Starts a packet, and aborts it so many cycles later."""
        self._ask(words, cycles << ABORT_SHIFT)

    def rest(self) -> Rest:
        """Lets the shell go quiet. The cycles are those that it computed since it last rested."""
        return Rest(*self._ask([]))


def centred(values: Sequence[int], q: int) -> list[int]:
    return [(value + q // 2) % q - q // 2 for value in values]


def engine_command(design: Design, opcode: Opcode, target: int = TARGET) -> list[int]:
    """A product or a transform of SOURCE, in the design's ring."""
    second = 0 if opcode in (Opcode.TRANSFORM, Opcode.INVERSE) else SECOND
    argument = packet.operands(second, RINGS[design.ring])
    fields = {"target": target, "source": SOURCE, "n": design.n, "argument": argument}
    return packet.command_words(opcode, q=design.q, **fields)


def load_operands(design: Design, a: Sequence[int], b: Sequence[int], ternary: bool) -> list[int]:
    second = packet.load_ternary(SECOND, b) if ternary else packet.load(SECOND, b, design.q)
    return [*packet.load(SOURCE, a, design.q), *second]


def store_command(design: Design, slot: int = TARGET) -> list[int]:
    return packet.command_words(Opcode.STORE, source=slot, n=design.n, q=design.q)


def stored(design: Design, reply: Reply) -> list[int]:
    return packet.unpack(reply.words, packet.coefficient_bits(design.q))[: design.n]
