"""Turns a recording into the sequencer's instructions.

Keys lie at the top of the byte memory. Any other input or output streams between its port and its
commands if they take it in order, and otherwise waits in the memory above the commands' own bytes.
"""

from dataclasses import replace

from record_core.recording import Buffer, Command, Recording, on_bytes
from record_packets import OPCODES
from zyntru import packet
from zyntru.core import interface, words
from zyntru.core.designs import INDENT, INSTRUCTION, Program
from zyntru.core.interface import Action, Operation, ParameterSet, Port, Segment, Status
from zyntru.interface import Opcode
from zyntru.packet import MEMORY_BYTES, OUTSIDE, WORD_BYTES

# Room for the longest keys: those of ntruhrss1373 and of mlkem1024.
KEY_ROOM = {Segment.PUBLIC_KEY: 2408, Segment.SECRET_KEY: 3168}
KEY_ADDRESSES: dict[Buffer, int] = {
    Segment.PUBLIC_KEY: MEMORY_BYTES - sum(KEY_ROOM.values()),
    Segment.SECRET_KEY: MEMORY_BYTES - KEY_ROOM[Segment.SECRET_KEY],
}
HALF_WORD = WORD_BYTES // 2
FLAG_READERS = {Opcode.SELECT, Opcode.SHA512_UNLESS, Opcode.TAKE_FLAG}


def words_for(count: int) -> int:
    return -(-count // WORD_BYTES)


def port_of(buffer: Buffer) -> Port:
    if isinstance(buffer, str):
        return Port.RANDOM
    return Port.SECRET if buffer in words.SECRET_SEGMENTS else Port.PUBLIC


class Assembler:
    """Collects one program's instructions."""

    def __init__(self, sizes: dict[Buffer, int], first_free: int = 0) -> None:
        self.sizes, self.addresses = sizes, dict(KEY_ADDRESSES)
        self._free, self._units = first_free, {"copier"}
        self._lines: list[tuple[list[int], str]] = []
        if any(sizes.get(key, 0) > room for key, room in KEY_ROOM.items()):
            raise ValueError("a key needs more room")

    def __len__(self) -> int:
        return sum(len(instructions) for instructions, _ in self._lines)

    def add(self, action: Action, operand: int = 0, port: int = 0, last: bool = False) -> None:
        instruction = action << interface.INSTRUCTION_ACTION_SHIFT | operand
        instruction |= port << interface.INSTRUCTION_PORT_SHIFT | interface.INSTRUCTION_LAST * last
        self._lines.append(([instruction], action.name.lower()))

    def allocate(self, count: int) -> int:
        address, self._free = self._free, self._free + count
        if self._free > min(KEY_ADDRESSES.values()):
            raise ValueError("a program's bytes reach into the keys")
        return address

    def send(self, command: Command) -> None:
        opcode = OPCODES[command.opcode]
        self._units |= {unit.lower() for unit in [opcode.unit, *opcode.needs] if unit}
        ranges = [packet.ranges(**command.ranges)] if command.ranges else []
        sent = [command.word, *ranges, *packet.words_of(command.constant)]
        self._lines.append(
            ([Action.SEND << interface.INSTRUCTION_ACTION_SHIFT | w for w in sent], opcode.name)
        )

    def begin_input(self, buffer: Buffer) -> None:
        if isinstance(buffer, str):
            self.add(Action.DRAW, self.sizes[buffer])
        else:
            self.add(Action.EXPECT, words.header(buffer, self.sizes[buffer]), port_of(buffer))

    def feed(self, command: Command, buffer: Buffer, offset: int) -> None:
        self.send(command)
        port = Port.SHIFTED if offset % WORD_BYTES else port_of(buffer)
        self.add(Action.FEED, words_for(command.count), port)
        if offset + command.count == self.sizes[buffer] and not isinstance(buffer, str):
            self.add(Action.CLOSE, port=port)

    def store(self, buffer: Buffer) -> None:
        """An input that has begun goes into the memory."""
        if buffer not in self.addresses:
            self.addresses[buffer] = self.allocate(self.sizes[buffer])
        copy = on_bytes(Opcode.COPY, self.sizes[buffer], start=OUTSIDE, to=self.addresses[buffer])
        self.feed(copy, buffer, 0)

    def forward(self, count: int, kind: Buffer, offset: int) -> None:
        assert isinstance(kind, Segment)
        port = port_of(kind)
        if offset == 0:
            self.add(Action.EMIT, words.header(kind, self.sizes[kind]), port)
        # On pdo, the status word is the last.
        is_last = port == Port.SECRET and offset + count == self.sizes[kind]
        self.add(Action.FORWARD, words_for(count), port, is_last)

    def clear_flag(self) -> None:
        """An earlier request may have left it set."""
        self.send(on_bytes(Opcode.TAKE_FLAG, 1, to=0))

    def fail_if_flagged(self, status: Status) -> None:
        self.send(on_bytes(Opcode.TAKE_FLAG, 1))
        self.add(Action.CHECK, status)

    def finish(self, parameter_set: ParameterSet, operation: Operation) -> Program:
        self.add(Action.FINISH)
        listing = "".join(
            f"{INDENT}{' '.join(f'{INSTRUCTION}{each:X},' for each in instructions)}  // {name}\n"
            for instructions, name in self._lines
        )
        return Program(parameter_set, operation, tuple(sorted(self._units)), listing)


def _are_in_order(pieces: list[tuple[int, int]], size: int, alignment: int) -> bool:
    """Whether these offsets and counts follow each other through a buffer."""
    ends = [offset + count for offset, count in pieces]
    starts = [offset for offset, _ in pieces]
    return [*starts, size] == [0, *ends] and all(start % alignment == 0 for start in starts)


def _streams_in(recording: Recording, buffer: Buffer) -> bool:
    pieces = [
        (c.input.offset, c.count)
        for c in recording.commands
        if c.input and c.input.buffer == buffer
    ]
    is_draw = isinstance(buffer, str)
    is_used_again = buffer in recording.handed_on.values() or (recording.repeats and not is_draw)
    alignment = HALF_WORD if is_draw and len(pieces) == 2 else WORD_BYTES
    return not is_used_again and _are_in_order(pieces, recording.sizes[buffer], alignment)


def _streams_out(recording: Recording) -> bool:
    """No output may leave while the request can still fail."""
    commands = recording.commands
    first = next(index for index, command in enumerate(commands) if command.output)
    may_fail = any(
        command.opcode == Opcode.TAKE_FLAG
        or (
            command.input
            and command.input.buffer not in KEY_ADDRESSES
            and _streams_in(recording, command.input.buffer)
        )
        for command in commands[first:]
    )
    outputs = [(c.output, c.count) for c in commands if c.output]
    kinds = [place.buffer for place, _ in outputs]
    return (
        not may_fail
        and not KEY_ADDRESSES.keys() & set(kinds)
        and kinds == sorted(kinds, key=port_of)
        and all(
            _are_in_order(
                [(p.offset, count) for p, count in outputs if p.buffer == kind],
                recording.sizes[kind],
                WORD_BYTES,
            )
            for kind in recording.outputs
        )
    )


def _first_free(recording: Recording) -> int:
    writes = (c for c in recording.commands if c.ranges and "hashes" not in OPCODES[c.opcode].flags)
    return max([1, *(c.ranges["to"] + c.count for c in writes if c.ranges["to"] != OUTSIDE)])


class OperationAssembler(Assembler):
    """The program of a recorded operation."""

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording.sizes, _first_free(recording))
        self.recording, self.streams_out = recording, _streams_out(recording)

    def begin(self) -> None:
        """Checks the request, and stores the inputs that cannot stream."""
        recording = self.recording
        segments = [kind for kind in recording.inputs if kind not in KEY_ADDRESSES]
        if Port.PUBLIC not in map(port_of, segments):
            self.add(Action.CLOSE, port=Port.PUBLIC)
        for key in KEY_ROOM:
            if key in recording.inputs + recording.outputs:
                self.add(Action.NEED if key in recording.inputs else Action.DROP, port=port_of(key))
        if any(command.opcode in FLAG_READERS for command in recording.commands):
            self.clear_flag()
        for buffer in *segments, *recording.handed_on.values():
            self.begin_input(buffer)
            if not _streams_in(recording, buffer):
                self.store(buffer)
        for kind in [] if self.streams_out else recording.outputs:
            if kind not in self.addresses:
                self.addresses[kind] = self.allocate(self.sizes[kind])

    def _send_with_input(self, command: Command) -> None:
        if not command.input:
            self.send(command)
            return
        buffer, offset = command.input.buffer, command.input.offset
        if isinstance(buffer, str) and buffer not in self.addresses:
            if not _streams_in(self.recording, buffer):
                self.begin_input(buffer)
                self.store(buffer)
            elif offset == 0:
                self.begin_input(buffer)
        if buffer in self.addresses:
            self.send(command.with_ranges(start=self.addresses[buffer] + offset))
            return
        if earlier := self.recording.handed_on.get(buffer):
            if command.ranges["to"] != OUTSIDE:
                raise ValueError("a draw that is handed on has another copy already")
            command = command.with_ranges(to=self.addresses[earlier] + offset)
        self.feed(command, buffer, offset)

    def run(self) -> None:
        attempt = len(self)
        for command in self.recording.commands:
            if command.output and not self.streams_out:
                address = self.addresses[command.output.buffer] + command.output.offset
                command = replace(command, output=None).with_ranges(to=address)
            self._send_with_input(command)
            if command.output:
                self.forward(command.count, command.output.buffer, command.output.offset)
            elif command.replies and self.recording.refusal:
                self.add(Action.CHECK, self.recording.refusal)
            elif command.replies:
                self.add(Action.RETRY, len(self) + 1 - attempt)
        for kind in [] if self.streams_out else self.recording.outputs:
            self.send(on_bytes(Opcode.COPY, self.sizes[kind], start=self.addresses[kind]))
            self.forward(self.sizes[kind], kind, 0)
