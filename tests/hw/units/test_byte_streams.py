"""The shell's side of a command on bytes: its ranges, its streams, and waiting for a hash."""

import hashlib
import random

import pytest

from hw.units.byte_bench import WIPE, cycles_of, fault_of, output_of, slot_after
from support.byte_model import BUILT
from support.packets import fuzz
from zyntru import packet
from zyntru.interface import Fault, Opcode
from zyntru.packet import (
    MEMORY_BYTES,
    OUTSIDE,
    command,
    load_bytes,
    ranges,
    store_bytes,
    with_input,
    with_message,
    with_output,
)

COPY, SELECT, KECCAK = command(Opcode.COPY), command(Opcode.SELECT), command(Opcode.KECCAK)
TAKE_DIGEST = with_output(command(Opcode.SQUEEZE), 32)
DATA = random.Random(1).randbytes(4000)
LAST = MEMORY_BYTES - 1

REFUSED = {
    "no bytes": [COPY, ranges(0)],
    "more than the memory": [COPY, ranges(MEMORY_BYTES + 1, start=OUTSIDE)],
    "an input past the end": [COPY, ranges(2, start=LAST)],
    "an input that wraps around": [COPY, ranges(3, start=OUTSIDE - 1)],
    "an output past the end": [COPY, ranges(2, to=LAST)],
    "a second input past the end": [SELECT, ranges(2, second=LAST)],
    "a second input in the packet": [SELECT, ranges(1, second=OUTSIDE)],
    "an unused FROM": [command(Opcode.TAKE_FLAG), ranges(1, start=1)],
    "an unused SECOND": [COPY, ranges(1, second=1)],
    "an unused n": [command(Opcode.COPY, n=1), ranges(1)],
    "an output that begins in its input": [COPY, ranges(9, start=0, to=8)],
    "an output that ends in its input": [COPY, ranges(9, start=8, to=0)],
    "an output in its second input": [SELECT, ranges(9, start=99, second=0, to=8)],
    "a message in the packet": [KECCAK, ranges(1, start=OUTSIDE, to=0)],
    "a message past the end": with_message(KECCAK, range(0), range(LAST, LAST + 2)),
    "a message that ends before it begins": with_message(KECCAK, range(0), range(9, 8)),
    "an argument that is no byte": [command(Opcode.TEST_BITS, argument=256), ranges(1)],
}


def test_bad_ranges_are_refused_and_change_nothing(shell):
    shell.complete(load_bytes(0, DATA[:128]))
    for name, words in REFUSED.items():
        assert fault_of(shell, words) == Fault.PARAMETER, name
    assert output_of(shell, 128, store_bytes(0, 128)) == DATA[:128]


def test_an_output_may_replace_its_input_or_touch_it(shell):
    moves = [[COPY, ranges(9, start=start, to=to)] for start, to in [(9, 9), (9, 18), (9, 0)]]
    moved = output_of(shell, 27, load_bytes(9, DATA[:9]), *moves, store_bytes(0, 27))
    assert moved == DATA[:9] * 3


def test_a_packet_cut_anywhere_is_short(shell):
    sample = command(Opcode.SAMPLE_TERNARY, n=20, q=3)
    for words in load_bytes(0, DATA[:30]), with_input(sample, DATA[:20]):
        for length in range(1, len(words)):
            assert shell.run(words[:length]).fault == Fault.SHORT_PACKET
            assert slot_after(shell, 0, 20, 3) == [0] * 20


@pytest.mark.parametrize("stalls", [False, True])
@pytest.mark.parametrize("count", [1, 13, 40, 300])
def test_an_input_is_padded_or_cut_and_copied_whole(shell, count, stalls):
    sample, data = command(Opcode.SAMPLE_TERNARY, n=40, q=3), DATA[:count]
    trits = [(byte + 1) % 3 - 1 for byte in data.ljust(40, b"\0")[:40]]
    assert slot_after(shell, 0, 40, 3, with_input(sample, data, to=5), stalls=stalls) == trits
    assert output_of(shell, count + 9, store_bytes(5, count + 9)) == data + bytes(9)
    # The bytes after the range are not zero now.
    shell.complete(load_bytes(5 + count, b"\1" * 40), packet.load_ternary(0, [0]))
    assert slot_after(shell, 0, 40, 3, [sample, ranges(count, start=5)]) == trits


def check_overwriting(shell):
    first, second = range(100, 2000), range(2100, 4000)
    digest = hashlib.sha3_256(DATA[100:2000] + DATA[2100:]).digest()
    hashing = [load_bytes(0, DATA), with_message(KECCAK, first, second)]
    for to, count, waits in [
        *((at, 1, True) for at in (3999, 2100, 1999, 100)),
        *((at, 100, False) for at in (0, 2000, 4000)),
        (99, 4000, True),
    ]:
        write = load_bytes(to, bytes(count))
        assert output_of(shell, 32, *hashing, write, TAKE_DIGEST) == digest, "a wrong hash"
        assert (cycles_of(shell, write, after=hashing) > 1000) == waits


def test_a_hash_reads_its_message_before_a_later_command_overwrites_it(shell):
    check_overwriting(shell)


def test_a_range_that_is_not_guarded_is_found(faulty_shell):
    with pytest.raises(AssertionError, match="a wrong hash"):
        check_overwriting(faulty_shell)


def test_the_fuzzer_finds_a_faulty_unit(faulty_shell):
    with pytest.raises(AssertionError, match="a wrong reply"):
        fuzz(faulty_shell, random.Random(1), 200, built=BUILT["full"])


def test_a_message_waits_for_the_one_before_it(shell):
    sha512 = with_message(command(Opcode.SHA512, argument=7), range(1000))
    takes = TAKE_DIGEST, with_output(command(Opcode.TAKE_DIGEST), 64)
    commands = load_bytes(0, DATA), with_message(KECCAK, range(4000)), sha512, *takes
    expected = hashlib.sha3_256(DATA).digest() + hashlib.sha512(b"\7" + DATA[:1000]).digest()
    assert output_of(shell, 96, *commands, stalls=True) == expected


def test_a_wipe_clears_all_that_was_written_and_sweeps_little_more(shell):
    everything = store_bytes(0, MEMORY_BYTES)
    assert output_of(shell, MEMORY_BYTES, everything) == bytes(MEMORY_BYTES)
    for to in 0, 505, 511, 4093, LAST - 7:
        written = load_bytes(to, b"\xff" * 8)
        assert output_of(shell, 8, written, WIPE, store_bytes(to, 8)) == bytes(8)
        assert cycles_of(shell, WIPE, after=[written]) < to / 8 + 300
