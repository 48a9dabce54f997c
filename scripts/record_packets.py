"""Records the packets that the library builds for the standard sets, and writes them as C.

It runs the built library against the simulated presets `full` and `ntruencrypt`, and finds out
where each of a packet's bytes came from by looking for them among the call's arguments.
"""

import ctypes
import hashlib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import zyntru
from generate_interface import SOURCE, read_interface
from zyntru import interface, packet, ports, scheme
from zyntru._binding import native
from zyntru.interface import Opcode
from zyntru.kem import PreparedKey
from zyntru.offload import ENCRYPTION_PRESET, FULL_PRESET
from zyntru.packet import OUTSIDE, WORD_BYTES, field

PROJECT = Path(__file__).resolve().parents[1]
TABLE = PROJECT / "sw/src/steps/fabric/recorded_sets.c"
ENCRYPTION_TABLE = TABLE.with_name("recorded_pkes.c")
HEADING = """\
/* The packets of steps/fabric/recorded.h. Generated from the schemes by `make generate`. */
#include "steps/fabric/recorded.h"

#include "device/device.h"

"""
DRAWN = 3
RANGED = range(0x80, 0xC0)
PRODUCTS = [Opcode.MULTIPLY, Opcode.MULTIPLY_TERNARY, Opcode.INNER_PRODUCT]
# A prepared key begins with a pointer and a tag, which are not the family's.
PREPARED_HEADER_BYTES = ctypes.sizeof(ctypes.c_void_p) + 4
WORDS_IN_A_LINE = 4
OPCODES = {opcode.code: opcode for opcode in read_interface(PROJECT / SOURCE).units.opcodes}


class Tap(ports.Attachment):
    """The simulated coprocessor, which keeps each job's packet and the last reply."""

    def __init__(self, preset: str = FULL_PRESET) -> None:
        self.simulation = ports.Simulation(preset=preset)
        self.packets: list[bytes] = []
        self.reply = b""
        self.units: set[str] = set()  # that the recorded packets need
        self._registers: dict[int, int] = {}
        port = native.Port.from_buffer_copy(self.simulation.port)
        port.read_register = type(port.read_register)(self._read)
        port.write_register = type(port.write_register)(self._write)
        super().__init__(port, "a tap", simulated=True)

    def _read(self, handle: int, offset: int) -> int:
        value: int = self.simulation.port.read_register(handle, offset)
        # Without this unit, the library does not play the packets that it has already.
        return value & ~interface.UNITS_SERIAL if offset == interface.REGISTER_UNITS else value

    def _memory(self, address_register: int, length_register: int) -> bytes:
        offset = self._registers[address_register] - self.port.dma_address
        return ctypes.string_at(self.port.dma_memory + offset, self._registers[length_register])

    def _write(self, handle: int, offset: int, value: int) -> None:
        self._registers[offset] = value
        if offset == interface.REGISTER_CONTROL and value == interface.CONTROL_START:
            data = self._memory(interface.REGISTER_PACKET_ADDRESS, interface.REGISTER_PACKET_BYTES)
            self.packets.append(without_mark(data))
        elif offset == interface.REGISTER_CONTROL and self.packets:
            self.reply = self._memory(
                interface.REGISTER_REPLY_ADDRESS, interface.REGISTER_REPLY_CAPACITY
            )
        self.simulation.port.write_register(handle, offset, value)


class Draws:
    """A random source that gives the same bytes in every run, and keeps them."""

    def __init__(self) -> None:
        self.drawn: list[bytes] = []
        self._numbers = itertools.count()

    def __call__(self, count: int) -> bytes:
        self.drawn.append(hashlib.shake_128(b"%d" % next(self._numbers)).digest(count))
        return self.drawn[-1]


@dataclass
class Piece:
    words: list[int]
    buffer: int = 0
    offset: int = 0
    count: int = 0
    place: int = 0  # of its bytes in the packet


def commands(data: bytes) -> Iterator[tuple[list[int], int, int]]:
    """Each command's words up to END, and the place and count of the bytes that follow them."""
    words, at = packet.words_of(data), 0
    while (opcode := field(words[at], "COMMAND_OPCODE")) != Opcode.END:
        own, n = words[at : at + 1 + (opcode in RANGED)], field(words[at], "COMMAND_N")
        count = {Opcode.LOAD: 2 * n, Opcode.LOAD_TERNARY: -(-n // 32) * WORD_BYTES}.get(
            Opcode(opcode), 0
        )
        if opcode in RANGED and field(own[1], "RANGES_FROM") == OUTSIDE:
            count = field(own[1], "RANGES_COUNT")
        yield own, (at + len(own)) * WORD_BYTES, count
        at += len(own) + -(-count // WORD_BYTES)


def without_mark(data: bytes) -> bytes:
    """A job that others may follow ends by loading a mark. A recorded packet needs none."""
    *_, ((last, *_), place, _) = commands(data)
    if field(last, "COMMAND_OPCODE") == Opcode.LOAD and field(last, "COMMAND_N") == 1:
        return data[: place - WORD_BYTES] + data[-WORD_BYTES:]
    return data


def origin(data: bytes, buffers: Sequence[bytes]) -> tuple[int, int]:
    """The one buffer that has these bytes, and their offset there."""
    if sum(buffer.count(data) for buffer in buffers) != 1:
        raise ValueError(f"{len(data)} bytes are not in exactly one place of the call's buffers")
    return next((index, each.index(data)) for index, each in enumerate(buffers) if data in each)


def pieces_of(data: bytes, inputs: Sequence[bytes]) -> list[Piece]:
    pieces = [Piece([])]
    for words, place, count in commands(data):
        pieces[-1].words += words
        sent = data[place : place + count]
        if count >= WORD_BYTES:
            pieces[-1] = Piece(pieces[-1].words, *origin(sent, inputs), count, place)
            pieces.append(Piece([]))
        else:  # nothing, or a constant, such as a flag that is still clear
            pieces[-1].words += packet.words_of(sent)
    return pieces


def place_of_draw(pieces: list[Piece], drawn_bytes: int) -> int:
    """Where the draw's last piece needs no copy. The others must end before it."""
    drawn = [piece for piece in pieces if piece.count and piece.buffer == DRAWN]
    if not drawn:
        return 0
    *earlier, last = drawn
    place = last.place - last.offset
    is_intact = all(each.place + each.count <= place for each in earlier)
    if not is_intact or last.offset + last.count != drawn_bytes:
        raise ValueError("the packet would overwrite random bytes before it has used them")
    return place


def outputs_of(outputs: Sequence[bytes], sources: Sequence[bytes]) -> Iterator[Piece]:
    """The longest runs in which the outputs can be copied from the sources."""
    for rest in outputs:
        while rest:
            # Only a whole word cannot match by chance.
            counts = [len(rest), *range(len(rest) - len(rest) % WORD_BYTES, 0, -WORD_BYTES)]
            count = next(n for n in counts if any(rest[:n] in source for source in sources))
            index = next(at for at, source in enumerate(sources) if rest[:count] in source)
            yield Piece([], index, sources[index].index(rest[:count]), count)
            rest = rest[count:]


def place_of_verdict(data: bytes) -> int | None:
    """Where in the reply the packet puts the flag, if it does."""
    place = 0
    for (word, *ranges), _, _ in commands(data):
        opcode = OPCODES[field(word, "COMMAND_OPCODE")]
        if opcode.code == Opcode.TAKE_FLAG:
            return place
        if "has_output" in opcode.flags and field(ranges[0], "RANGES_TO") == OUTSIDE:
            place += -(-field(ranges[0], "RANGES_COUNT") // WORD_BYTES) * WORD_BYTES
    return None


def listed(pieces: Iterable[Piece]) -> str:
    members = (f"{{{len(p.words)}, {p.buffer}, {p.offset}, {p.count}}}" for p in pieces)
    return "(const zyntru_piece[]){" + ", ".join(members) + "}"


def as_c(
    tap: Tap,
    outputs: Sequence[bytes],
    inputs: Sequence[bytes],
    drawn: bytes = b"",
    refusal: str = "",
) -> str:
    """A zyntru_recorded_packet for the call that has just gone through the tap.

    `refusal` is the status of such a call if it takes the flag and finds it set.
    """
    (data,), tap.packets = tap.packets, []
    buffers = [*(b"" for _ in outputs), *inputs]
    pieces = pieces_of(data, [*buffers, drawn])
    words = [f"0x{word:016X}," for piece in pieces for word in piece.words]
    opcodes = [field(own[0], "COMMAND_OPCODE") for own, _, _ in commands(data)]
    tap.units.update(unit for opcode in opcodes for unit in OPCODES[opcode].needs)
    numbers = [
        len(opcodes),
        sum(opcode in PRODUCTS for opcode in opcodes),
        len(data) - WORD_BYTES,
        len(tap.reply) - WORD_BYTES,
        place_of_draw(pieces, len(drawn)),
        len(drawn),
    ]
    verdict = place_of_verdict(data)
    lines = [
        "{(const uint64_t[]){",
        *(
            "     " + " ".join(words[at : at + WORDS_IN_A_LINE])
            for at in range(0, len(words), WORDS_IN_A_LINE)
        ),
        " },",
        f" {listed(pieces)},",
        f" {', '.join(map(str, numbers))},",
        f" {listed(outputs_of(outputs, [*buffers, b'', tap.reply]))},",
        " ZYNTRU_OK, 0}," if verdict is None else f" ZYNTRU_ERROR_{refusal}, {verdict}}},",
    ]
    return "".join(f"        {line}\n" for line in lines)


def bytes_of(key: bytes | PreparedKey) -> bytes:
    if isinstance(key, bytes):
        return key
    return bytes(key._memory_for(key.scheme))[PREPARED_HEADER_BYTES:]


def packets_of(name: str, tap: Tap, draws: Draws, contexts: Sequence[zyntru.Context]) -> str:
    """`contexts` are one without seed expansion and one with it."""
    software = zyntru.Kem(name, zyntru.Context(random=draws))
    plain, expanding = (zyntru.Kem(name, context) for context in contexts)
    public, secret = software.keygen()
    text = ""
    for kem, title in (plain, "encapsulation"), (expanding, "encapsulation, expanding a seed"):
        text += f"      {{ /* {name}: {title} */\n"
        for public_key in public, software.prepare_public_key(public):
            draws.drawn = []
            outputs = kem.encaps(public_key)
            (drawn,) = draws.drawn
            text += as_c(tap, outputs, [bytes_of(public_key)], drawn, "KEY_MODULUS")
        text += "      },\n"
    text += f"      {{ /* {name}: decapsulation */\n"
    for secret_key in secret, software.prepare_secret_key(secret):
        shared = plain.decaps(secret_key, outputs.ciphertext)
        text += as_c(tap, [shared], [outputs.ciphertext, bytes_of(secret_key)], refusal="KEY_HASH")
    if plain.scheme.seed_bytes:
        seed = draws(plain.scheme.seed_bytes)
        text += f"      }},\n      {{ /* {name}: keys from a seed */\n"
        text += as_c(tap, plain.keygen_from_seed(seed), [seed])
    return text + "      }"


def encryption_packets_of(name: str, tap: Tap, draws: Draws, context: zyntru.Context) -> str:
    """One attempt at an encryption, and a decryption. Both have a block in place of the message."""
    public, secret = zyntru.NtruEncrypt(name, zyntru.Context(random=draws)).keygen()
    cipher = zyntru.NtruEncrypt(name, context)
    message = draws(cipher.scheme.max_message_bytes)
    block = bytes([len(message)]) + message
    while len(tap.packets) != 1:  # until the first salt is kept
        tap.packets = []
        ciphertext = cipher.encrypt(public, message)
    text = f"      /* {name}: encryption */\n"
    text += as_c(tap, [ciphertext], [block, public], draws.drawn[-1], "RANDOM")
    cipher.decrypt(secret, ciphertext)
    text += f"      /* {name}: decryption */\n"
    return text + as_c(tap, [block], [ciphertext, secret], refusal="DECRYPTION")


def units_of(tap: Tap) -> str:
    return " | ".join(f"ZYNTRU_UNITS_{unit}" for unit in sorted(tap.units))


def table() -> str:
    tap, draws = Tap(), Draws()
    contexts = [
        zyntru.Context("fabric", attachment=tap, random=draws, expand_seeds=expands)
        for expands in (False, True)
    ]
    text = HEADING + "const zyntru_recorded_set zyntru_recorded_sets[] = {\n"
    for name in zyntru.schemes():
        tap.packets, tap.units = [], set()
        packets = packets_of(name, tap, draws, contexts)
        units = units_of(tap)
        text += f"#if ZYNTRU_HAS_SET({name.upper()})\n"
        text += f"    {{{scheme.find(name).public_key_bytes},\n     {units}, {{\n{packets}}}}},\n"
        text += "#endif\n"
    return text + "    {0},\n};\n"


def encryption_table() -> str:
    tap, draws = Tap(ENCRYPTION_PRESET), Draws()
    context = zyntru.Context("fabric", attachment=tap, random=draws)
    text = HEADING + "const zyntru_recorded_pke zyntru_recorded_pkes[] = {\n"
    for name in zyntru.encryption_schemes():
        tap.packets, tap.units = [], set()
        packets = encryption_packets_of(name, tap, draws, context)
        text += f"    {{{scheme.find(name).secret_key_bytes},\n     {units_of(tap)}, {{\n"
        text += f"{packets}    }}}},\n"
    return text + "    {0},\n};\n"


if __name__ == "__main__":
    TABLE.write_text(table())
    ENCRYPTION_TABLE.write_text(encryption_table())
