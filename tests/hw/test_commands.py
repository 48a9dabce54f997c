"""Every command on every preset's shell, against the model and from a random initial state."""

import itertools
import random

import numpy as np
import pytest

from support.shell_model import MAX_N, SLOTS, Program, highest, lowest, random_polynomial
from synthesise import count_cycles
from zyntru import packet
from zyntru.interface import Fault, Opcode, Ring
from zyntru.rtl.builds import build_shell, read_presets
from zyntru.rtl.shell import Shell

# These have `default`'s engine, and tests/hw/units tries their other units in `make test`.
SLOW_PRESETS = {"full", "ntruencrypt"}
PRESETS = [
    pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW_PRESETS)) for name in read_presets()
]


@pytest.fixture(scope="module", params=PRESETS)
def preset(request):
    return request.param


@pytest.fixture(scope="module")
def program_file(preset):
    return build_shell(preset)


@pytest.fixture
def shell(program_file, request):
    with Shell(program_file, seed=1 + sum(request.node.name.encode())) as running:
        yield running


def check(shell, program):
    words, expected, commands = program.finish()
    reply = shell.run(words)
    assert (reply.fault, reply.commands) == (Fault.NONE, commands)
    assert reply.words == expected
    return reply.cycles


def check_product(shell, a, b, ring, q, ternary):
    program = Program()
    program.load(0, a, q)
    if ternary:
        program.load_ternary(1, b)
    else:
        program.load(1, b, q)
    program.multiply(2, 0, 1, ring, len(a), q, ternary)
    program.store(2, len(a), q)
    return check(shell, program)


KINDS = list(itertools.product(Ring, [False, True]))


def test_products_of_every_small_size(shell):
    generator = random.Random(1)
    for n, (ring, ternary) in itertools.product([*range(1, 42), 63, 64, 65, 127, 128, 129], KINDS):
        if n > 1 or ring != Ring.PRIME:
            q = generator.choice([2, 3, 4, 4591, 16383, 16384, 32767, generator.randint(2, 32767)])
            a, b = (random_polynomial(generator, n, m) for m in (q, 3 if ternary else q))
            check_product(shell, a, b, ring, q, ternary)


@pytest.mark.parametrize(("ring", "ternary"), KINDS)
def test_products_of_the_largest_sizes(shell, ring, ternary):
    generator = random.Random(2)
    for n, q in [(761, 4591), (MAX_N - 1, 8192), (MAX_N, 32767)]:
        a, b = (random_polynomial(generator, n, m) for m in (q, 3 if ternary else q))
        check_product(shell, a, b, ring, q, ternary)


def extremes(n, low, high):
    """Constant operands fill the sums, and sign patterns fill the adders of the three splits."""
    parity = np.array([bin(i % 8).count("1") % 2 for i in range(n)])
    alternating = np.arange(n) % 2
    return [
        np.where(pattern, low, high)
        for pattern in (parity * 0, parity * 0 + 1, parity, alternating)
    ]


@pytest.mark.parametrize("q", [2, 3, 16383, 16384, 16385, 32766, 32767])
def test_extreme_operands_take_the_same_time(shell, q):
    n = 150
    for ring, ternary in KINDS:
        seconds = extremes(n, -1, 1) if ternary else extremes(n, lowest(q), highest(q))
        cycles = {
            check_product(shell, a, b, ring, q, ternary)
            for a in [np.zeros(n, dtype=int), *extremes(n, lowest(q), highest(q))]
            for b in seconds
        }
        assert len(cycles) == 1


def test_the_largest_sums(shell):
    for q, sign in [(32767, 1), (32767, -1), (32766, 1)]:
        a = np.full(MAX_N, lowest(q))
        check_product(shell, a, sign * a, Ring.CYCLIC, q, ternary=False)


def test_chains_of_random_commands(shell):
    generator = random.Random(3)
    program = Program()
    for round_number in range(60):
        for _ in range(30):
            program.add_random_command(generator, MAX_N if round_number % 15 == 0 else 100)
        check(shell, program)


def test_a_wipe_and_a_reset_leave_every_slot_empty(shell):
    program = Program()
    for _ in range(2):
        for slot in range(SLOTS):
            program.store(slot, 40, 2)
            program.load(slot, [slot + 1] * 40, 100)
        program.wipe()
    check(shell, program)


def test_cycles_are_within_the_presets_limits(preset):
    cycles = count_cycles(preset)
    for name, limit in read_presets()[preset].cycle_limits.items():
        assert cycles[name] <= limit
    assert cycles["701/ternary"] < 0.7 * cycles["701/large"]


def test_a_short_second_operand_takes_fewer_passes(shell):
    a = random_polynomial(random.Random(4), 761, 4591)
    short, long = (check_product(shell, a, a[:n], Ring.CYCLIC, 4591, False) for n in (64, 761))
    assert short < long / 2


def product(opcode=Opcode.MULTIPLY, *, source=0, second=0, ring=0, engine=0, n=8, q=100):
    argument = packet.operands(second, ring, engine)
    return [packet.command(opcode, source=source, n=n, q=q, argument=argument)]


def one(opcode, **fields):
    return [packet.command(opcode, **({"n": 8, "q": 100} | fields))]


# Before each, slot 0 holds eight coefficients mod 100, and slot 1 eight trits.
REFUSED = {
    "opcode 0": ([0], Fault.OPCODE),
    "opcode 255": (one(0xFF), Fault.OPCODE),
    "END with a field": ([packet.command(Opcode.END, n=1)], Fault.PARAMETER),
    "WIPE with a slot": ([packet.command(Opcode.WIPE, target=1)], Fault.PARAMETER),
    "n = 0": (one(Opcode.REDUCE, n=0), Fault.PARAMETER),
    "n = 1537": (one(Opcode.REDUCE, n=MAX_N + 1), Fault.PARAMETER),
    "n = 2056": (one(Opcode.REDUCE, n=2056), Fault.PARAMETER),
    "q = 0": (one(Opcode.REDUCE, q=0), Fault.PARAMETER),
    "q = 1": (one(Opcode.REDUCE, q=1), Fault.PARAMETER),
    "q = 32768": (one(Opcode.REDUCE, q=32768), Fault.PARAMETER),
    "target 15": (one(Opcode.REDUCE, target=SLOTS), Fault.PARAMETER),
    "source 15": (one(Opcode.REDUCE, source=SLOTS), Fault.PARAMETER),
    "second 15": (one(Opcode.ADD, argument=SLOTS), Fault.PARAMETER),
    "product's second 15": (product(second=SLOTS), Fault.PARAMETER),
    "unused argument": (one(Opcode.REDUCE, argument=1), Fault.PARAMETER),
    "unused source": (one(Opcode.LOAD, source=1), Fault.PARAMETER),
    "unused target": (one(Opcode.STORE, target=1), Fault.PARAMETER),
    "reserved bits": (one(Opcode.MULTIPLY, argument=0x1000), Fault.PARAMETER),
    "ring 3": (product(ring=3), Fault.PARAMETER),
    "prime ring of n = 1": (product(ring=Ring.PRIME, n=1), Fault.PARAMETER),
    "trits mod 100": (one(Opcode.STORE_TERNARY, source=1), Fault.PARAMETER),
    "factor 50": (one(Opcode.SCALE, argument=50), Fault.PARAMETER),
    "factor -51": (one(Opcode.SCALE, argument=-51), Fault.PARAMETER),
    "exponent n": (one(Opcode.SUBSTITUTE, argument=9), Fault.PARAMETER),
    "exponent 0": (one(Opcode.SUBSTITUTE, argument=0), Fault.PARAMETER),
    "exponent not coprime": (one(Opcode.SUBSTITUTE, argument=6), Fault.PARAMETER),
    "shift 1537": (one(Opcode.SHIFT, argument=MAX_N + 1), Fault.PARAMETER),
    "shift -1537": (one(Opcode.SHIFT, argument=-MAX_N - 1), Fault.PARAMETER),
    "engine 1": (product(engine=1), Fault.UNSUPPORTED),
    "source mod more": (product(second=1, q=99), Fault.OPERAND),
    "second mod more": (product(source=1, q=99), Fault.OPERAND),
    "second not ternary": (product(Opcode.MULTIPLY_TERNARY), Fault.OPERAND),
    "store mod less": (one(Opcode.STORE, q=99), Fault.OPERAND),
    "store as trits": (one(Opcode.STORE_TERNARY, q=3), Fault.OPERAND),
    "1 mod 2": (packet.load(0, [0, 1], 2), Fault.COEFFICIENT),
    **{
        f"{value} at {at}": (packet.load(0, [0] * at + [value], 100), Fault.COEFFICIENT)
        for at in range(9)
        for value in (50, -51, -32768)
    },
    **{
        f"trit code 2 at {at}": (packet.load_ternary(0, [0] * at + [2, 0]), Fault.COEFFICIENT)
        for at in range(34)
    },
}


def prepared_program(shell):
    program = Program()
    program.load(0, [-50, 49, 1, 2, 3, 4, 5, 6], 100)
    program.load_ternary(1, [1, 0, -1, 1, 0, -1, 1, 0])
    check(shell, program)
    return program


def check_slots_are_intact(shell, program):
    program.store(0, 8, 100)
    program.store_ternary(1, 8)
    check(shell, program)


def test_a_refused_command_ends_its_packet_and_changes_no_slot(shell):
    program = prepared_program(shell)
    harmless, harmful = one(Opcode.REDUCE, target=2), one(Opcode.SHIFT, argument=1)
    for name, (words, fault) in REFUSED.items():
        reply = shell.run([*harmless, *words, *harmful, packet.END])
        assert (reply.fault, reply.commands, reply.words) == (fault, 1, []), name
        check_slots_are_intact(shell, program)


def test_a_packet_cut_anywhere_is_short(shell):
    program = prepared_program(shell)
    for words in packet.load(0, [7] * 13, 100), packet.load_ternary(0, [1] * 70):
        for length in range(1, len(words)):
            assert shell.run(words[:length]).fault == Fault.SHORT_PACKET
            check_slots_are_intact(shell, program)
    assert shell.run(one(Opcode.REDUCE, target=2)).fault == Fault.SHORT_PACKET
    assert shell.run(packet.load(2, [7] * 13, 100)).fault == Fault.SHORT_PACKET


def test_words_after_the_end_make_a_long_packet(shell):
    program = prepared_program(shell)
    for extra in (1, 2, 100):
        assert shell.run([packet.END, *one(Opcode.WIPE) * extra]).fault == Fault.LONG_PACKET
        check_slots_are_intact(shell, program)


def test_padding_is_ignored(shell):
    for opcode, q, bits in (Opcode.LOAD, 100, 16), (Opcode.LOAD_TERNARY, 3, 2):
        for n in range(1, 64 // bits):
            word = packet.pack([1] * n + [1 << (bits - 1)] * (64 // bits - n), bits)
            store = one(Opcode.STORE, n=32)
            reply = shell.run([*one(opcode, n=n, q=q), *word, *store, packet.END])
            assert packet.unpack(reply.words, 16) == [1] * n + [0] * (32 - n)


def test_the_time_of_a_load_does_not_show_where_it_is_bad(shell):
    loads = (packet.load(0, [0] * at + [99] + [0] * (99 - at), 100) for at in (0, 50, 99))
    assert len({shell.run([*words, packet.END]).cycles for words in loads}) == 1
