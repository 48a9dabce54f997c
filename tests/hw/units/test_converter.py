"""The converter packs and unpacks NTRUEncrypt's polynomials, most significant bit first."""

import itertools
import random

import pytest

from hw.units.byte_bench import check_secrecy, cycles_of, fault_of, output_of, sets_flag, slot_after
from hw.units.ees_sets import LENGTHS, SETS
from support.models import converter as model
from support.models.converter import FIELD_BITS, Q
from zyntru.interface import Fault, Opcode
from zyntru.packet import MEMORY_BYTES, command, load, load_bytes, ranges, with_input, with_output

PRESET = "ntruencrypt"
SLOT = 1
# Each opcode's q, and the bits that it has for each coefficient.
FORMATS = {
    Opcode.UNPACK_MSB: (Q, FIELD_BITS),
    Opcode.BITS_TO_TRITS: (3, 1.5),
    Opcode.PACK_MSB: (Q, FIELD_BITS),
    Opcode.PACK_MOD_4: (Q, 2),
    Opcode.TRITS_TO_BITS: (3, 1.5),
}
UNPACKING = {Opcode.UNPACK_MSB: model.unpack, Opcode.BITS_TO_TRITS: model.bits_to_trits}
# In the order of FORMATS.
CYCLES = {
    "ees401ep1": [90, 72, 85, 68, 70],
    "ees1087ep1": [208, 157, 203, 152, 155],
    "ees1499ep1": [280, 209, 274, 204, 208],
}


def word_for(opcode, n, q=None, argument=0):
    slot = {"target" if opcode in UNPACKING else "source": SLOT}
    return command(opcode, n=n, q=q or FORMATS[opcode][0], argument=argument, **slot)


def bytes_for(opcode, n):
    return int(-(-n * FORMATS[opcode][1] // 8))


def drawn(draws, n, q):
    return [draws.randrange(q) - q // 2 for _ in range(n)]


def counts_near(draws, count):
    return count, draws.randint(1, count + 20)


def check_packing(shell, opcode, values, count):
    """The slot gets one more coefficient, which the command must not see."""
    q, bits = FORMATS[opcode]
    data, is_bad = model.trits_to_bits(values) if q == 3 else (model.pack(values, bits), False)
    commands = (
        load(SLOT, [*values, -1][:1536], q),
        with_output(word_for(opcode, len(values)), count),
    )
    assert output_of(shell, count, *commands, stalls=True) == data.ljust(count, b"\0")[:count]
    assert sets_flag(shell) == is_bad, "a wrong flag"


@pytest.mark.parametrize("opcode", UNPACKING)
def test_unpacking_any_number_of_bytes(shell, opcode):
    draws, (q, _) = random.Random(1), FORMATS[opcode]
    for n in LENGTHS:
        for data in map(draws.randbytes, counts_near(draws, bytes_for(opcode, n))):
            words = with_input(word_for(opcode, n), data)
            assert slot_after(shell, SLOT, n, q, words, stalls=True) == UNPACKING[opcode](data, n)
    assert not sets_flag(shell)


@pytest.mark.parametrize("opcode", [opcode for opcode in FORMATS if opcode not in UNPACKING])
def test_packing_into_any_number_of_bytes(shell, opcode):
    draws, (q, _) = random.Random(2), FORMATS[opcode]
    for n in LENGTHS:
        for count in counts_near(draws, bytes_for(opcode, n)):
            check_packing(shell, opcode, drawn(draws, n, q), count)
    for extreme in -(q // 2), (q - 1) // 2, -1:
        check_packing(shell, opcode, [extreme] * 70, bytes_for(opcode, 70))
    check_packing(shell, opcode, drawn(draws, 1536, q), 3000)


@pytest.mark.slow
def test_the_longest_output(shell):
    check_packing(shell, Opcode.PACK_MOD_4, [1] * 1536, MEMORY_BYTES)


def check_pairs(shell):
    for place, pair in itertools.product(range(5), itertools.product([-1, 0, 1], repeat=2)):
        check_packing(shell, Opcode.TRITS_TO_BITS, [0, 0] * place + [*pair], 3)
    check_packing(shell, Opcode.TRITS_TO_BITS, [0, -1, -1, 0, -1], 3)


def test_only_a_pair_of_minus_ones_sets_the_flag(shell):
    check_pairs(shell)


def test_a_pair_that_is_not_checked_is_found(faulty_shell):
    with pytest.raises(AssertionError, match="a wrong flag"):
        check_pairs(faulty_shell)


def test_the_flag_covers_all_n_trits_however_short_the_output_is(shell):
    for n in 50, 402, 1536:
        check_packing(shell, Opcode.TRITS_TO_BITS, [0] * (n - 2) + [-1, -1], 1)


@pytest.mark.parametrize("opcode", FORMATS)
def test_bad_fields_are_refused(shell, opcode):
    def fault_with(*before, n=8, **fields):
        return fault_of(shell, *before, [word_for(opcode, n, **fields), ranges(8)])

    q, _ = FORMATS[opcode]
    for other in 2, 1024, 2047, 2049, 4096, 6144:
        assert fault_with(q=other) == (Fault.PARAMETER if q == 3 else Fault.UNSUPPORTED)
    assert {fault_with(n=0), fault_with(n=1537), fault_with(argument=1)} == {Fault.PARAMETER}
    if opcode not in UNPACKING:
        assert fault_with(load(SLOT, [0], q + 1)) == Fault.OPERAND


@pytest.mark.parametrize("name", CYCLES)
def test_the_cycles_of_a_set(shell, name):
    n, cycles = SETS[name].n, []
    for opcode in FORMATS:
        where = {} if opcode in UNPACKING else {"to": 0}
        cycles.append(
            cycles_of(shell, [word_for(opcode, n), ranges(bytes_for(opcode, n), **where)])
        )
    assert cycles == CYCLES[name]


@pytest.mark.parametrize("opcode", FORMATS)
def test_data_shows_in_neither_the_cycles_nor_the_residue(shell, opcode):
    draws, (q, _), count = random.Random(3), FORMATS[opcode], bytes_for(opcode, 401)
    loads = [load(SLOT, values, q) for values in ([0] * 401, drawn(draws, 401, q))]
    if opcode in UNPACKING:
        loads = [load_bytes(0, data) for data in (bytes(count), draws.randbytes(count))]
    check_secrecy(shell, PRESET, loads, [[word_for(opcode, 401), ranges(count)]])
