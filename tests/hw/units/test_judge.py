"""The judge sets the flag for trits that are out of balance, and for polynomials that differ."""

import itertools
import random

import pytest

from hw.units.byte_bench import check_secrecy, cycles_of, fault_of, sets_flag
from hw.units.ees_sets import LENGTHS, SETS
from support.models import judge as model
from zyntru.interface import Fault, Opcode
from zyntru.packet import command, load, load_ternary

PRESET = "ntruencrypt"
SOURCE, SECOND = 1, 2
CYCLES = {"ees401ep1": 66, "ees1087ep1": 151, "ees1499ep1": 203}


def balance(n, least, q=3):
    return [command(Opcode.TEST_BALANCE, source=SOURCE, n=n, q=q, argument=least)]


def equal(n, q=2048, second=SECOND):
    return [command(Opcode.TEST_EQUAL, source=SOURCE, n=n, q=q, argument=second)]


def check_balance(shell, trits, least):
    """The slot gets more trits, which the command must not see."""
    loading = load_ternary(SOURCE, [*trits, -1, 1][:1536])
    is_flagged = sets_flag(shell, loading, balance(len(trits), least))
    assert is_flagged != model.is_balanced(trits, least), "a wrong verdict"


def check_limits(shell):
    draws = random.Random(1)
    for n, least in [(of.n, of.ones) for of in SETS.values()] + [(1536, 255)]:
        for rare, count in itertools.product(range(3), [least - 1, least]):
            counts = [least, n - least - count]
            counts.insert(rare, count)
            check_balance(shell, draws.sample([-1, 0, 1], counts=counts, k=n), least)


def test_one_too_few_of_any_trit_sets_the_flag(shell):
    check_limits(shell)


def test_a_strict_limit_is_found(faulty_shell):
    with pytest.raises(AssertionError, match="a wrong verdict"):
        check_limits(faulty_shell)


def test_any_size_and_any_limit(shell):
    draws = random.Random(2)
    for n in LENGTHS:
        trits = draws.choices([-1, 0, 1], k=n)
        rarest = min(254, *map(trits.count, (-1, 0, 1)))
        for least in rarest, rarest + 1, 255:
            check_balance(shell, trits, least)
    for trit, least in itertools.product([-1, 0, 1], [0, 1]):
        check_balance(shell, [trit] * 1536, least)


def test_a_difference_counts_only_below_n(shell):
    draws = random.Random(3)
    for n in LENGTHS:
        values = [draws.randrange(-1024, 1024) for _ in range(n)]
        loads = load(SOURCE, [*values, 1][:1536], 2048), load(SECOND, [*values, 2][:1536], 2048)
        assert not sets_flag(shell, *loads, equal(n))
        values[draws.choice([0, n - 1])] ^= 1
        assert sets_flag(shell, load(SECOND, values, 2048), equal(n))


def test_each_bit_of_each_lane_is_compared(shell):
    for lane, value in itertools.product(range(8), [-16383, *(1 << bit for bit in range(14))]):
        assert sets_flag(shell, load(SECOND, [0] * lane + [value], 32767), equal(8, 32767))
    assert not sets_flag(shell, load(SOURCE, [5] * 9, 2048), equal(20, second=SOURCE))


def test_bad_fields_are_refused(shell):
    for words in (
        balance(0, 1),
        balance(1537, 1),
        balance(8, 256),
        balance(8, 1, 5),
        equal(8, 3, 15),
    ):
        assert fault_of(shell, words) == Fault.PARAMETER
    assert fault_of(shell, load(SECOND, [0], 2049), equal(8)) == Fault.OPERAND
    for words in balance(8, 1), equal(8, 3, SOURCE):
        assert fault_of(shell, load(SOURCE, [0], 4), words) == Fault.OPERAND


@pytest.mark.parametrize("name", CYCLES)
def test_the_cycles_of_a_set(shell, name):
    of = SETS[name]
    assert {cycles_of(shell, each) for each in (balance(of.n, of.ones), equal(of.n))} == {
        CYCLES[name]
    }


@pytest.mark.parametrize("work", [balance(401, 113), equal(401)])
def test_data_shows_in_neither_the_cycles_nor_the_residue(shell, work):
    inputs = [0] * 401, [-1] * 401, random.Random(4).choices([-1, 0, 1], k=401)
    check_secrecy(shell, PRESET, [load_ternary(SOURCE, trits) for trits in inputs], [work])
