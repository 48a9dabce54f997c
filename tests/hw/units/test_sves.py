"""Together, NTRUEncrypt's units give the ciphertext that the standard describes."""

import random

import pytest

from hw.units.byte_bench import output_of, sets_flag
from hw.units.ees_sets import SETS
from support import sves_model
from support.sves_model import Q
from zyntru.interface import Opcode
from zyntru.packet import command, load_bytes, operands, ranges, with_message, with_output

PRESET = "ntruencrypt"
H, R, E, MASKED = range(4)
# Places in the byte memory. The OID comes right before h, as in a key.
OID, PACKED_H, PADDED, STREAM = 2, 5, 3000, 4000


def encryption(of, ciphertext_bytes):
    def on_slots(opcode, q, **fields):
        return command(opcode, n=of.n, q=q, **fields)

    def expansion(count):
        return with_output(command(Opcode.EXPAND_SEED, argument=of.sha256), count, to=STREAM)

    splice = command(Opcode.HASH_SPLICED, argument=of.sha256 + 2 * of.salt_bytes)
    scatter = on_slots(Opcode.SCATTER_DISTINCT, 3, target=R, argument=16 * of.ones + of.index_bits)
    residue_bytes, base3_bytes = -(-of.n // 4), -(-of.n // 5)
    residues, padded = (
        range(STREAM, STREAM + residue_bytes),
        range(PADDED, PADDED + of.padded_bytes),
    )
    sieve = command(Opcode.SIEVE, argument=base3_bytes)
    return [
        [on_slots(Opcode.UNPACK_MSB, Q, target=H), ranges(ciphertext_bytes, start=PACKED_H)],
        with_message(splice, range(OID, PACKED_H + of.salt_bytes), padded),
        expansion(of.index_bytes),
        [scatter, ranges(of.index_bytes, start=STREAM)],
        [on_slots(Opcode.MULTIPLY_TERNARY, Q, target=E, source=H, argument=operands(R))],
        with_output(on_slots(Opcode.PACK_MOD_4, Q, source=E), residue_bytes, to=STREAM),
        with_message(command(Opcode.HASH_SEED, argument=of.sha256), residues),
        expansion(of.mask_bytes),
        [sieve, ranges(of.mask_bytes, start=STREAM, to=STREAM)],
        [on_slots(Opcode.UNPACK_BASE3, 3, target=R), ranges(base3_bytes, start=STREAM)],
        [on_slots(Opcode.BITS_TO_TRITS, 3, target=MASKED), ranges(len(padded), start=PADDED)],
        [on_slots(Opcode.ADD, 3, target=MASKED, source=MASKED, argument=R)],
        [on_slots(Opcode.TEST_BALANCE, 3, source=MASKED, argument=of.ones)],
        [on_slots(Opcode.ADD, Q, target=E, source=E, argument=MASKED)],
        with_output(on_slots(Opcode.PACK_MSB, Q, source=E), ciphertext_bytes),
    ]


@pytest.mark.parametrize("name", SETS)
def test_an_encryption_in_one_packet(shell, name):
    draws, of, parameters = random.Random(name), SETS[name], sves_model.SETS[name]
    key = b"\1\3" + bytes.fromhex(parameters.oid) + draws.randbytes(-(-11 * of.n // 8))
    salt, message = draws.randbytes(of.salt_bytes), draws.randbytes(draws.randint(0, of.longest))
    padded = (salt + bytes([len(message)]) + message).ljust(of.padded_bytes, b"\0")
    expected, is_balanced = sves_model.attempt(parameters, key, message, salt)

    shell.complete(load_bytes(0, key), load_bytes(PADDED, padded))
    assert output_of(shell, len(expected), *encryption(of, len(expected))) == expected
    assert sets_flag(shell) != is_balanced
