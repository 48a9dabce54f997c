"""The indexer turns lists of indices into trits, and skips those that the standard skips."""

import random

import pytest

from hw.units.byte_bench import check_secrecy, cycles_of, fault_of, sets_flag, slot_after
from hw.units.ees_sets import LENGTHS, SETS
from support.models import indexer as model
from support.models.converter import pack
from zyntru.interface import Fault, Opcode
from zyntru.packet import MEMORY_BYTES, command, load_bytes, ranges, with_input

PRESET = "ntruencrypt"
TARGET = 2
# The cycles of r from its digests, and of a stored F.
CYCLES = {"ees401ep1": [675, 305], "ees1087ep1": [439, 290], "ees1499ep1": [570, 374]}


def word_for(opcode, n, ones, bits, q=3):
    return command(opcode, target=TARGET, n=n, q=q, argument=16 * ones + bits)


def check_both(shell, data, n, ones, bits, stalls=False):
    """Returns whether there were too few distinct indices."""
    results = []
    for opcode in Opcode.SCATTER, Opcode.SCATTER_DISTINCT:
        words = with_input(word_for(opcode, n, ones, bits), data)
        results.append((slot_after(shell, TARGET, n, 3, words, stalls=stalls), sets_flag(shell)))
    assert results[0] == (model.scatter(data, n, ones, bits), False), "a wrong list"
    assert results[1] == model.scatter_distinct(data, n, ones, bits), "a wrong choice"
    return results[1][1]


def test_the_digests_of_each_set_give_r(shell):
    draws = random.Random(1)
    for of in SETS.values():
        data = draws.randbytes(of.index_bytes)
        assert not check_both(shell, data, of.n, of.ones, of.index_bits, stalls=True)


def test_any_size_and_any_list(shell):
    draws = random.Random(2)
    for n in LENGTHS:
        bits, ones = draws.choice(model.INDEX_BITS), draws.randint(1, 12)
        span = draws.choice([n + 1, 9 * n, 2**bits])
        data = pack([draws.randrange(span) for _ in range(draws.randint(1, 40))], bits)
        check_both(shell, data, n, ones, bits, stalls=True)


def check_multiples(shell):
    for n, bits in {(of.n, of.index_bits) for of in SETS.values()} | {(512, 12), (1024, 13)}:
        edges = [n * times + near for times in range(9) for near in (-1 - times, times)]
        fields = [
            field for field in [*edges, 2**bits // n * n, 2**bits - 1] if 0 <= field < 2**bits
        ]
        check_both(shell, pack(fields[::-1], bits), n, 10, bits)


def test_fields_beside_the_multiples_of_n(shell):
    check_multiples(shell)


def test_a_biased_index_is_found(faulty_shell):
    with pytest.raises(AssertionError, match="a wrong choice"):
        check_multiples(faulty_shell)


def test_a_repeat_is_seen_at_any_distance_and_the_first_sign_wins(shell):
    for distance in range(1, 10):
        for ones in 1, 3, 5:
            check_both(shell, pack([*range(30, 30 + distance)] * 2 + [7, 8], 9), 70, ones, 9)


def test_the_last_whole_field_decides_the_flag(shell):
    for bits in model.INDEX_BITS:
        for ones in 1, 2, 3, 4:
            data = pack(range(1, 2 * ones + 1), bits)
            assert not check_both(shell, data, 64, ones, bits)
            assert check_both(shell, data[:-1], 64, ones, bits)


def test_the_most_indices_reach_every_coefficient(shell):
    indices = random.Random(3).sample(range(1536), 1536)
    for start in 0, 510, 1020, 1026:
        assert not check_both(shell, pack(indices[start:][:510], 11), 1536, 255, 11)


@pytest.mark.slow
def test_the_longest_input(shell):
    assert not check_both(shell, bytes(MEMORY_BYTES - 2) + b"\1\1", 512, 1, 9)


@pytest.mark.parametrize("opcode", [Opcode.SCATTER, Opcode.SCATTER_DISTINCT])
def test_bad_fields_are_refused(shell, opcode):
    for ones, bits in (0, 11), (256, 11), (257, 11), (2049, 11), (1, 0), (1, 8), (1, 14), (1, 15):
        words = with_input(word_for(opcode, 401, ones, bits), bytes(8))
        assert fault_of(shell, words) == Fault.UNSUPPORTED
    for n, q in (0, 3), (1537, 3), (401, 2), (401, 2048):
        assert fault_of(shell, with_input(word_for(opcode, n, 1, 9, q), b"a")) == Fault.PARAMETER


@pytest.mark.parametrize("name", CYCLES)
def test_the_cycles_of_a_set(shell, name):
    of = SETS[name]
    bits = of.n.bit_length()
    commands = [
        [word_for(Opcode.SCATTER_DISTINCT, of.n, of.ones, of.index_bits), ranges(of.index_bytes)],
        [word_for(Opcode.SCATTER, of.n, of.ones, bits), ranges(-(-2 * of.ones * bits // 8))],
    ]
    assert [cycles_of(shell, words) for words in commands] == CYCLES[name]


@pytest.mark.parametrize("opcode", [Opcode.SCATTER, Opcode.SCATTER_DISTINCT])
def test_data_shows_in_neither_the_cycles_nor_the_residue(shell, opcode):
    loads = [
        load_bytes(0, data) for data in (bytes(99), b"\xff" * 99, random.Random(4).randbytes(99))
    ]
    check_secrecy(shell, PRESET, loads, [[word_for(opcode, 401, 20, 9), ranges(99)]])
