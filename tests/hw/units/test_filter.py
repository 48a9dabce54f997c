"""The filter sieves the mask's bytes, and repairs a message's padding."""

import random

import pytest

from hw.units.byte_bench import check_secrecy, cycles_of, fault_of, output_of, sets_flag
from hw.units.ees_sets import SETS
from support.models import filter as model
from zyntru.interface import Fault, Opcode
from zyntru.packet import MEMORY_BYTES, command, load_bytes, ranges, store_bytes, with_input

PRESET = "ntruencrypt"
# The cycles of the sieve, and of the repair.
CYCLES = {"ees401ep1": [209, 109], "ees1087ep1": [469, 253], "ees1499ep1": [589, 343]}


def sieve(wanted):
    return command(Opcode.SIEVE, argument=wanted)


def repair(salt_bytes, longest):
    return command(Opcode.REPAIR_PADDING, argument=256 * longest + salt_bytes)


def result_of(shell, word, data):
    return output_of(shell, len(data), with_input(word, data), stalls=True), sets_flag(shell)


def check_sieve(shell, data, wanted):
    """Returns whether too few bytes passed."""
    result = result_of(shell, sieve(wanted), data)
    assert result == model.sieve(data, wanted)
    return result[1]


def check_repair(shell, data, salt_bytes, longest):
    """Returns whether the padding was bad."""
    result = result_of(shell, repair(salt_bytes, longest), data)
    assert result == model.repair_padding(data, salt_bytes, longest), "a wrong repair"
    return result[1]


def test_the_digests_of_each_set_give_the_mask(shell):
    draws = random.Random(1)
    for of in SETS.values():
        assert not check_sieve(shell, draws.randbytes(of.mask_bytes), -(-of.n // 5))
    assert not check_sieve(shell, bytes(range(255, -1, -1)), 243)


def check_sieves(shell, counts):
    """The last byte decides, whatever the last word's padding and the earlier commands hold."""
    draws = random.Random(2)
    for wanted in counts:
        passing = [draws.randint(1, 242) for _ in range(wanted - 1)]
        mixed = passing + draws.choices(range(243, 256), k=draws.randrange(9))
        draws.shuffle(mixed)
        assert not check_sieve(shell, bytes([*mixed, 242]), wanted)
        assert check_sieve(shell, bytes([*mixed, 243]), wanted)


def test_one_byte_too_few_gives_zeros_and_the_flag(shell):
    check_sieves(shell, [*range(1, 11), 31, 32, 33, 64, 65, 256, 257, 319, model.MAX_WANTED])
    assert check_sieve(shell, b"\1", model.MAX_WANTED)


@pytest.mark.slow
def test_every_count_and_the_longest_input(shell):
    check_sieves(shell, range(1, model.MAX_WANTED + 1))
    assert not check_sieve(shell, b"\xff" * (MEMORY_BYTES - 1) + b"\1", 1)
    assert check_repair(shell, bytes(MEMORY_BYTES - 1) + b"\1", 255, 255)


def check_lengths(shell):
    draws = random.Random(3)
    for of in SETS.values():
        for length in 0, draws.randrange(of.longest), of.longest, of.longest + 1, 255:
            data = draws.randbytes(of.salt_bytes) + bytes([length]) + draws.randbytes(length)
            data = data.ljust(of.padded_bytes, b"\0")[: of.padded_bytes]
            assert check_repair(shell, data, of.salt_bytes, of.longest) == (length > of.longest)


def test_a_length_above_the_longest_becomes_zero(shell):
    check_lengths(shell)


def test_a_refusal_of_the_longest_message_is_found(faulty_shell):
    with pytest.raises(AssertionError, match="a wrong repair"):
        check_lengths(faulty_shell)


def test_any_bit_after_the_message_is_flagged_and_dropped(shell):
    good = b"salt\5hello" + bytes(14)
    for place in range(10, len(good)):
        for count in place + 1, len(good):
            data = good[:place] + bytes([1 << place % 8]) + good[place + 1 : count]
            assert check_repair(shell, data, 4, 5)


def test_the_input_may_end_anywhere(shell):
    for salt_bytes in 0, 7, 8:
        for count in range(1, 20):
            check_repair(shell, b"\6" * count, salt_bytes, 6)


def test_the_output_may_replace_the_input(shell):
    data = random.Random(4).randbytes(301)
    for word, (expected, _) in [
        (sieve(200), model.sieve(data, 200)),
        (repair(14, 255), model.repair_padding(data, 14, 255)),
    ]:
        commands = load_bytes(3, data), [word, ranges(301, start=3, to=3)], store_bytes(3, 301)
        assert output_of(shell, 301, *commands) == expected


def test_bad_fields_are_refused(shell):
    for wanted in 0, model.MAX_WANTED + 1, 513, 32769, 65535:
        assert fault_of(shell, with_input(sieve(wanted), bytes(8))) == Fault.UNSUPPORTED
    for opcode in Opcode.SIEVE, Opcode.REPAIR_PADDING:
        sized = command(opcode, n=8, q=3, argument=1)
        assert fault_of(shell, with_input(sized, bytes(8))) == Fault.PARAMETER


@pytest.mark.parametrize("name", CYCLES)
def test_the_cycles_of_a_set(shell, name):
    of = SETS[name]
    commands = [
        [sieve(-(-of.n // 5)), ranges(of.mask_bytes, to=0)],
        [repair(of.salt_bytes, of.longest), ranges(of.padded_bytes, to=0)],
    ]
    assert [cycles_of(shell, words) for words in commands] == CYCLES[name]


@pytest.mark.parametrize("word", [sieve(model.MAX_WANTED), sieve(9), repair(14, 200)])
def test_data_shows_in_neither_the_cycles_nor_the_residue(shell, word):
    inputs = bytes(360), b"\xff" * 360, random.Random(5).randbytes(360)
    loads = [load_bytes(0, data) for data in inputs]
    check_secrecy(shell, PRESET, loads, [[word, ranges(360, to=0)]])
