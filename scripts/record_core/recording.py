"""Watches one call of the library, and finds where its packet's bytes come from and go to."""

import ctypes
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import record_packets
from record_packets import OPCODES, Draws, Tap
from zyntru import interface, packet
from zyntru.core.interface import Segment, Status
from zyntru.errors import DecryptionError, KeyCheckError
from zyntru.interface import Opcode
from zyntru.packet import OUTSIDE, WORD_BYTES

# A segment, or the draw with this number.
Buffer = Segment | str
Buffers = Mapping[Segment, bytes]
REFUSALS = {KeyCheckError: Status.BAD_KEY, DecryptionError: Status.UNDECRYPTABLE}


@dataclass(frozen=True)
class Place:
    buffer: Buffer
    offset: int


@dataclass(frozen=True)
class Command:
    """A command word, with its RANGES if it has any."""

    word: int
    ranges: dict[str, int] = field(default_factory=dict)
    constant: bytes = b""  # that follows it in the packet
    input: Place | None = None  # of the bytes that follow it otherwise
    output: Place | None = None  # of those that it puts into the reply

    @property
    def opcode(self) -> Opcode:
        return Opcode(packet.field(self.word, "COMMAND_OPCODE"))

    @property
    def count(self) -> int:
        return self.ranges["count"]

    @property
    def replies(self) -> bool:
        return "has_output" in OPCODES[self.opcode].flags and self.ranges["to"] == OUTSIDE

    def with_ranges(self, **changes: int) -> "Command":
        return replace(self, ranges=self.ranges | changes)


def on_bytes(opcode: Opcode, count: int, argument: int = 0, **ranges: int) -> Command:
    usual = {"count": count, "start": 0, "second": 0, "to": OUTSIDE}
    return Command(packet.command(opcode, argument=argument), usual | ranges)


@dataclass(frozen=True)
class Recording:
    """One attempt at an operation. If its flag is set, it fails with `refusal`, or else repeats.

    The next attempt makes its draws anew, but for those that `handed_on` maps a draw to. There it
    uses that draw's bytes again.
    """

    commands: list[Command]
    sizes: dict[Buffer, int]
    inputs: list[Segment]
    outputs: list[Segment]
    refusal: Status | None = None
    handed_on: dict[Buffer, Buffer] = field(default_factory=dict)
    repeats: bool = False


class RefusingTap(Tap):
    """If told to, it sets the flag in the next job's reply."""

    def __init__(self, preset: str) -> None:
        self.refuses = False
        super().__init__(preset)

    def _read(self, handle: int, offset: int) -> int:
        value = super()._read(handle, offset)
        is_done = offset == interface.REGISTER_STATUS and value & interface.STATUS_DONE
        if is_done and self.refuses and self.packets:
            self.refuses = False
            reply = self._registers[interface.REGISTER_REPLY_ADDRESS] - self.port.dma_address
            place = record_packets.place_of_verdict(self.packets[-1]) or 0
            ctypes.memset(self.port.dma_memory + reply + place, 0xFF, 4)
        return value


def _commands(data: bytes, sources: Mapping[Buffer, bytes]) -> Iterator[Command]:
    for (word, *rest), place, count in record_packets.commands(data):
        names = {"count": "COUNT", "start": "FROM", "second": "SECOND", "to": "TO"}
        ranges = {k: packet.field(each, f"RANGES_{v}") for each in rest for k, v in names.items()}
        sent = data[place : place + count]
        if count < WORD_BYTES:
            yield Command(word, ranges, constant=sent)
        else:
            index, offset = record_packets.origin(sent, list(sources.values()))
            yield Command(word, ranges, input=Place(list(sources)[index], offset))


def _is_for_the_arm(command: Command) -> bool:
    """Padding, and the ARM's own flag while it is clear."""
    is_clear_flag = command.opcode == Opcode.TEST_BITS and command.constant == bytes(command.count)
    return command.opcode == Opcode.PAD or is_clear_flag


def _with_outputs(
    commands: list[Command], reply: bytes, outputs: Buffers, sources: Mapping[Buffer, bytes]
) -> list[Command]:
    """What the ARM copies from a draw to an output, a further command copies."""
    commands, replied, at = list(commands), {}, 0
    for index, command in enumerate(commands):
        if command.replies:
            replied[index] = reply[at : at + command.count]
            at += -(-command.count // WORD_BYTES) * WORD_BYTES
    for kind, data in outputs.items():
        offset = 0
        while rest := data[offset:]:
            found = [index for index, part in replied.items() if rest.startswith(part)]
            found = [index for index in found if commands[index].opcode != Opcode.TAKE_FLAG]
            if found:
                commands[found[0]] = replace(commands[found[0]], output=Place(kind, offset))
                offset += len(replied.pop(found[0]))
                continue
            index, start = record_packets.origin(rest[:WORD_BYTES], list(sources.values()))
            name = list(sources)[index]
            count = len(sources[name]) - start
            if rest[:count] != sources[name][start:]:
                raise ValueError("an output has bytes that are neither a reply nor a draw's end")
            copy = on_bytes(Opcode.COPY, count, start=OUTSIDE)
            commands.append(replace(copy, input=Place(name, start), output=Place(kind, offset)))
            offset += count
    if any(commands[index].opcode != Opcode.TAKE_FLAG for index in replied):
        raise ValueError("a command's output is in none of the call's outputs")
    return commands


def _named(draws: Draws) -> dict[Buffer, bytes]:
    return {f"draw {number}": data for number, data in enumerate(draws.drawn)}


def _draws_in(data: bytes, sources: Mapping[Buffer, bytes]) -> list[Buffer]:
    places = (command.input for command in _commands(data, sources))
    return list(dict.fromkeys(p.buffer for p in places if p and isinstance(p.buffer, str)))


def record(tap: RefusingTap, inputs: Buffers, call: Callable[[Draws], Buffers]) -> Recording:
    """`call` runs the operation on the tap, with this random source, and returns its outputs."""
    draws = Draws()
    tap.packets = []
    while len(tap.packets) != 1:  # the first attempt may be rejected
        tap.packets, draws.drawn = [], []
        outputs = call(draws)
    sources: dict[Buffer, bytes] = {**dict(inputs.items()), **_named(draws)}
    kept = [each for each in _commands(tap.packets[0], sources) if not _is_for_the_arm(each)]
    commands = _with_outputs(kept, tap.reply, outputs, sources)
    sizes = {name: len(data) for name, data in [*sources.items(), *outputs.items()]}
    recording = Recording(commands, sizes, list(inputs), list(outputs))
    if record_packets.place_of_verdict(tap.packets[0]) is None:
        return recording

    tap.packets, tap.refuses, draws.drawn = [], True, []
    try:
        call(draws)
    except (KeyCheckError, DecryptionError) as error:
        return replace(recording, refusal=REFUSALS[type(error)])
    first, second = (
        _draws_in(data, {**dict(inputs.items()), **_named(draws)}) for data in tap.packets[:2]
    )
    handed_on = {
        later: earlier for earlier, later in zip(first, second, strict=True) if later in first
    }
    return replace(recording, repeats=True, handed_on=handed_on)
