"""The unit for SHA-1 and SHA-256 hashes a seed, whose length may be secret, and expands it."""

import random

import pytest

from hw.units.byte_bench import WIPE, check_secrecy, cycles_of, fault_of, output_of
from hw.units.ees_sets import SETS
from support.models import sha32 as model
from zyntru.interface import Fault, Opcode
from zyntru.packet import MEMORY_BYTES, command, load_bytes, store_bytes, with_message, with_output

PRESET = "ntruencrypt"
BLOCK_BYTES = 64
MEMORY = random.Random(1).randbytes(MEMORY_BYTES)
EITHER_HASH = pytest.mark.parametrize("sha256", [False, True])
# The cycles of r's seed and its expansion, and of the mask's.
CYCLES = {
    "ees401ep1": [287, 1961, 254, 380],
    "ees1087ep1": [438, 600, 458, 508],
    "ees1499ep1": [608, 768, 534, 600],
}


def hash_seed(sha256, first, second=range(0)):
    return with_message(command(Opcode.HASH_SEED, argument=sha256), first, second)


def hash_spliced(sha256, salt_bytes, count):
    """Of the memory's first bytes, in the two ranges that the scheme has."""
    word = command(Opcode.HASH_SPLICED, argument=sha256 + 2 * salt_bytes)
    cut = min(count, model.OID_BYTES + salt_bytes)
    return with_message(word, range(cut), range(cut, count))


def expand(sha256, count, **where):
    return with_output(command(Opcode.EXPAND_SEED, argument=sha256), count, **where)


def check_seed(shell, sha256, hashed, *commands, count=32, stalls=False):
    output = output_of(shell, count, *commands, expand(sha256, count), stalls=stalls)
    expected = model.expand(sha256, model.seed(sha256, hashed), count)
    assert output == expected, f"a wrong hash of {len(hashed)} bytes"


def message_of(draws, salt_bytes, length, room):
    before = draws.randbytes(model.OID_BYTES + 2 * salt_bytes)
    return before + bytes([length]) + draws.randbytes(room)


def check_spliced(shell, sha256, salt_bytes, message):
    commands = load_bytes(0, message), hash_spliced(sha256, salt_bytes, len(message))
    check_seed(shell, sha256, model.spliced(message, salt_bytes), *commands)


@EITHER_HASH
def test_the_padding_may_begin_anywhere_in_a_block(shell, sha256):
    shell.complete(load_bytes(0, MEMORY[:512]))
    for length in range(2 * BLOCK_BYTES + 2):
        check_seed(shell, sha256, MEMORY[:length], hash_seed(sha256, range(length)))


def test_a_message_is_any_two_ranges(shell):
    draws = random.Random(2)
    shell.complete(load_bytes(0, MEMORY[:1000]))
    for length in draws.sample(range(400), 20):
        sha256, cut = draws.random() < 0.5, draws.randint(0, length)
        one, other = draws.randrange(600), draws.randrange(600)
        first, second = range(one, one + cut), range(other + cut, other + length)
        message = bytes(MEMORY[at] for at in [*first, *second])
        check_seed(shell, sha256, message, hash_seed(sha256, first, second), stalls=True)


@pytest.mark.slow
@EITHER_HASH
def test_the_longest_message_and_the_longest_expansion(shell, sha256):
    commands = load_bytes(0, MEMORY), hash_seed(sha256, range(MEMORY_BYTES), range(MEMORY_BYTES))
    check_seed(shell, sha256, 2 * MEMORY, *commands, count=MEMORY_BYTES, stalls=True)


@EITHER_HASH
def test_an_expansion_may_end_anywhere_and_be_repeated(shell, sha256):
    shell.complete(hash_seed(sha256, range(0)))
    for count in *range(1, 90, 3), 940:
        check_seed(shell, sha256, b"", count=count, stalls=True)
    stored = output_of(shell, 99, expand(sha256, 99, to=5), store_bytes(5, 99))
    assert stored == model.expand(sha256, model.seed(sha256, b""), 99)


@EITHER_HASH
def test_the_seed_lasts_until_a_wipe_and_serves_either_hash(shell, sha256):
    shell.complete(hash_seed(not sha256, range(0)))
    other = model.seed(not sha256, b"")
    assert output_of(shell, 70, expand(sha256, 70)) == model.expand(sha256, other, 70)
    assert output_of(shell, 70, WIPE, expand(sha256, 70)) == model.expand(sha256, b"", 70)


def check_ends_of_blocks(shell):
    """The hashed bytes end on either side of each place where the padding changes."""
    draws = random.Random(3)
    for of in SETS.values():
        fixed, room = model.OID_BYTES + 2 * of.salt_bytes, of.padded_bytes - of.salt_bytes - 1
        edges = [at for at in range(of.longest) if (fixed + at) % BLOCK_BYTES in (55, 56, 63, 0)]
        for length in 0, *draws.sample(edges, 4), of.longest:
            message = message_of(draws, of.salt_bytes, length, room)
            check_spliced(shell, of.sha256, of.salt_bytes, message)


def test_the_seed_of_r_in_each_set(shell):
    check_ends_of_blocks(shell)


def test_a_block_beyond_the_message_is_found(faulty_shell):
    with pytest.raises(AssertionError, match="a wrong hash"):
        check_ends_of_blocks(faulty_shell)


@pytest.mark.slow
@pytest.mark.parametrize("name", SETS)
def test_the_seed_of_r_for_every_length(shell, name):
    draws, of = random.Random(4), SETS[name]
    for length in range(256):
        message = message_of(draws, of.salt_bytes, length, of.padded_bytes - of.salt_bytes - 1)
        check_spliced(shell, of.sha256, of.salt_bytes, message)


def test_any_salt_and_a_length_beyond_the_text(shell):
    draws = random.Random(5)
    for salt_bytes in range(1, model.MAX_SALT_BYTES + 1):
        room = draws.choice([0, draws.randrange(70)])
        message = message_of(draws, salt_bytes, draws.choice([1, room, room + 1, 255]), room)
        check_spliced(shell, salt_bytes % 2, salt_bytes, message)


def test_a_message_that_ends_before_its_length_shows_no_earlier_one(shell):
    for count in 0, 2, 3, 10, 35, 50, 67:
        outputs = set()
        for earlier in bytes(80), MEMORY[:80]:
            commands = load_bytes(0, earlier), hash_spliced(True, 32, 80)
            commands += load_bytes(0, MEMORY[100:180]), hash_spliced(True, 32, count)
            outputs.add(output_of(shell, 32, *commands, expand(True, 32)))
        assert len(outputs) == 1


def test_a_salt_is_declined_unless_it_is_spliced_and_fits(shell):
    for salt_bytes in 0, model.MAX_SALT_BYTES + 1, 65, 127:
        assert fault_of(shell, hash_spliced(True, salt_bytes, 300)) == Fault.UNSUPPORTED
    for argument, fault in (2, Fault.UNSUPPORTED), (129, Fault.UNSUPPORTED), (256, Fault.PARAMETER):
        assert fault_of(shell, hash_seed(argument, range(8))) == fault
        assert fault_of(shell, expand(argument, 8)) == fault
    assert fault_of(shell, hash_spliced(256, 1, 300)) == Fault.PARAMETER


@pytest.mark.parametrize("name", CYCLES)
def test_the_cycles_of_a_set(shell, name):
    of = SETS[name]
    count = model.OID_BYTES + of.salt_bytes + of.padded_bytes
    commands = [
        *(hash_spliced(of.sha256, of.salt_bytes, count), expand(of.sha256, of.index_bytes, to=0)),
        *(hash_seed(of.sha256, range(-(-of.n // 4))), expand(of.sha256, of.mask_bytes, to=0)),
    ]
    assert [cycles_of(shell, words) for words in commands] == CYCLES[name]


@EITHER_HASH
def test_data_shows_in_neither_the_cycles_nor_the_residue(shell, sha256):
    draws = random.Random(6)
    loads = [load_bytes(0, message_of(draws, 32, length, 100)) for length in (0, 53, 255)]
    for hashing in hash_spliced(sha256, 32, 168), hash_seed(sha256, range(168)):
        check_secrecy(shell, PRESET, loads, [hashing])
    check_secrecy(shell, PRESET, loads[:2], [hash_seed(sha256, range(8)), expand(sha256, 100)])
