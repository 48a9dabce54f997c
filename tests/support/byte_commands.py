"""Random commands for the units that need the byte memory, most of them legal."""

from support.byte_model import FORMS, RANGED, SAMPLERS, VECTORS
from support.models import indexer, mlkem, sha32
from support.shell_model import random_polynomial
from zyntru import packet
from zyntru.interface import Opcode, Ring
from zyntru.packet import MEMORY_BYTES, OUTSIDE

# Few slots and few bytes, so that the commands often touch each other's.
SLOTS, BYTES = 4, 400
# A reader is up to 256 bytes ahead of its hash. Only a longer message can be spoiled by a write.
LONG_MESSAGE = 1500
MODULI = [2, 3, 5, 7, 2048, 3329, 4096, 4591, 7879, 8191, 8192, 16383, 16384]
TAKES = {
    **dict.fromkeys([Opcode.SHA512, Opcode.SHA512_UNLESS], Opcode.TAKE_DIGEST),
    **dict.fromkeys([Opcode.SORT_FIXED_TYPE, Opcode.SORT_SHORT], Opcode.TAKE_SORTED),
    **dict.fromkeys([Opcode.DECODE, Opcode.DECODE_TRIPLED], Opcode.TAKE_DECODED),
    **dict.fromkeys(SAMPLERS, Opcode.TAKE_SAMPLED),
    Opcode.KECCAK: Opcode.SQUEEZE,
    Opcode.INVERT_TRITS: Opcode.TAKE_INVERSE_TRITS,
    Opcode.INVERT: Opcode.TAKE_INVERSE,
}
# The takes of one unit, which holds a single result.
RIVALS = {Opcode.SQUEEZE: Opcode.TAKE_SAMPLED, Opcode.TAKE_SAMPLED: Opcode.SQUEEZE}
# Only an expansion shows what these leave behind.
SEEDS = {Opcode.HASH_SEED, Opcode.HASH_SPLICED}
# Those that need no command before them.
FIRST_COMMANDS = [opcode for opcode in FORMS if opcode not in TAKES.values()]


def random_ranges(random, uses, whole):
    """The word RANGES, and the input that follows it. `whole` is a further count to try."""
    count = random.choice([32, random.randint(1, 32), random.randint(1, 150), *whole])

    def address():
        return random.choice([random.randrange(BYTES)] * 9 + [MEMORY_BYTES - count])

    if "h" in uses:
        second = random.randrange(BYTES)
        to = second + random.choice([0, random.randrange(BYTES)])
        return [packet.ranges(count, start=address(), second=second, to=to)]
    start = random.choice([OUTSIDE, OUTSIDE, address()]) if "i" in uses else 0
    second, to = address() * ("2" in uses), random.choice([OUTSIDE, address()])
    data = random.randbytes(count) * (start == OUTSIDE)
    return [packet.ranges(count, start=start, second=second, to=to), *packet.words_of(data)]


def at_a_limit(random, word):
    """The word RANGES, with one field at or beside a limit of the memory or of an overlap."""
    *addresses, count = fields = [word >> at & 0xFFFF for at in range(0, 64, 16)]
    other = random.choice(addresses)
    limits = [0, MEMORY_BYTES, OUTSIDE, other]
    limits += [MEMORY_BYTES - count, MEMORY_BYTES - other, other - count, other + count]
    fields[random.randrange(4)] = (random.choice(limits) + random.randint(-1, 1)) % 65536
    start, second, to, count = fields
    return packet.ranges(count, start=start, second=second, to=to)


def overwritten_message(random):
    """A long message's RANGES, and then a write that touches or just misses an end of one range."""
    first, second = (
        range(start, start + random.randint(1, LONG_MESSAGE))
        for start in random.sample(range(BYTES, MEMORY_BYTES - BYTES - LONG_MESSAGE), 2)
    )
    part, data = random.choice([first, second]), random.randbytes(random.randint(1, 20))
    to = random.choice([part.start - len(data), part.stop]) + random.randint(-1, 1)
    _, word = packet.with_message(0, first, second)
    return [word, *packet.load_bytes(to, data)]


def random_product(random, max_n):
    """It may overwrite the slot from which a unit in the background took its operand."""
    n, q = random.randint(2, max_n), random.choice(MODULI[1:])
    source, second = random.sample(range(SLOTS), 2)
    target, operands = random.randrange(SLOTS), packet.operands(second, random.choice(list(Ring)))
    opcode = random.choice([Opcode.MULTIPLY, Opcode.MULTIPLY_TERNARY])
    return [
        *packet.load(source, random_polynomial(random, n, q), q),
        *packet.load_ternary(second, random_polynomial(random, n, 3)),
        packet.command(opcode, target=target, source=source, n=n, q=q, argument=operands),
        packet.command(Opcode.STORE, source=target, n=n, q=q),
    ]


def special_argument(random, opcode, n):
    """One that NTRUEncrypt's units serve, and under which the flag may or may not be set."""
    few = random.choice([1, random.randint(1, 8), random.randint(1, 60)])
    match opcode:
        case Opcode.HASH_SEED | Opcode.EXPAND_SEED:
            return random.randrange(2)
        case Opcode.HASH_SPLICED:
            return random.randrange(2) + 2 * min(few, sha32.MAX_SALT_BYTES)
        case Opcode.SCATTER | Opcode.SCATTER_DISTINCT:
            return 16 * few + random.choice(indexer.INDEX_BITS)
        case Opcode.SIEVE:
            return few
        case Opcode.REPAIR_PADDING:
            return 256 * random.randrange(256) + few - 1
        case Opcode.TEST_BALANCE:
            return min(255, random.randint(0, n // 3))
    return None


def random_command(random, opcode, n, q):
    """With a load of its source, often, and a store of its target."""
    form = FORMS[opcode]
    source, target = (random.randrange(SLOTS) * (use in form.uses) for use in "st")
    bits = random.choice(mlkem.FIELD_BITS)
    arguments = {
        "zero": 0,
        "byte": random.choice([0, 1, 3, random.randrange(4 if opcode == Opcode.KECCAK else 256)]),
        "weight": random.randrange(n or 1),
        "slot": source,
        "bits": packet.field_bits(bits),
        "slot and bits": packet.field_bits(bits, source),
        "ring": packet.operands(0, random.choice([Ring.CYCLIC, Ring.PRIME])),
    }
    if (argument := special_argument(random, opcode, n)) is None:
        argument = arguments[form.argument]
    if opcode == Opcode.TEST_EQUAL:
        argument = random.choice([source, random.randrange(SLOTS)])
    words = [packet.command(opcode, target=target, source=source, n=n, q=q, argument=argument)]
    if "h" in form.uses and random.random() < 0.5:
        words += overwritten_message(random)
    elif opcode in RANGED:
        words += random_ranges(random, form.uses, [n * bits // 8] * form.argument.endswith("bits"))
    if opcode in RANGED and random.random() < 0.1:
        words[1] = at_a_limit(random, words[1])
    if opcode in SEEDS and random.random() < 0.8:
        words += packet.with_output(packet.command(Opcode.EXPAND_SEED, argument=argument & 1), 8)
    if "s" in form.uses and random.random() < 0.9:
        modulus = {Opcode.LIFT: 3, Opcode.NARROW: random.choice([3, 5])}.get(opcode, q)
        values = [random.randrange(modulus) - modulus // 2 for _ in range(n)]
        words = [*packet.load(source, values, modulus), *words]
    return words + [packet.command(Opcode.STORE, source=target, n=n, q=q)] * ("t" in form.uses)


def random_work(random, opcode, n):
    """A command under a q that its unit serves, and the one that takes its result, if any does."""
    form = FORMS[opcode]
    served = [q for q in MODULI if q in form.legal_q and q in form.served_q]
    if form.served_q is VECTORS:
        n = random.choice([mlkem.N] * 8 + mlkem.LENGTHS)
    size = (n, random.choice(served)) if served else (0, 0)
    words = random_command(random, opcode, *size)
    return words, random_command(random, TAKES[opcode], *size) if opcode in TAKES else []


def random_commands(random, max_n, built):
    """A few commands, and apart from them those that take their work, in any order."""
    words, takes = [], {}
    weights = [20 if opcode in built else 1 for opcode in FIRST_COMMANDS]
    for opcode in random.choices(FIRST_COMMANDS, weights, k=3):
        work, take = random_work(random, opcode, random.randint(1, max_n))
        words += work
        if take:
            # A unit's second start abandons its first.
            takes.pop(RIVALS.get(TAKES[opcode]), None)
            takes[TAKES[opcode]] = take
        if takes and random.random() < 0.2:
            words += random_product(random, max_n)
    shuffled = random.sample(list(takes.values()), len(takes))
    return words, [word for take in shuffled for word in take]
