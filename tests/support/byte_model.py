"""The exact effect of any command of the units that need the byte memory, legal or not."""

import math
from functools import partial
from typing import NamedTuple

from flint import fmpz

from support.models import (
    converter,
    indexer,
    inverter,
    judge,
    keccak,
    mlkem,
    packer,
    radix,
    sampler,
    sha32,
    sha512,
    sorter,
    trit_inverter,
    trits,
    unpacker,
)
from support.models import filter as byte_filter
from support.shell_model import MAX_N, SLOTS, canonical, fit, require
from zyntru import packet
from zyntru.interface import Fault, Opcode, Ring
from zyntru.packet import MEMORY_BYTES, OUTSIDE, WORD_BYTES

RANGED = range(0x80, 0xC0)
FIELD_MODULI = [2048, 4096, 8192, 16384]
INVERTIBLE_MODULI = range(5, 8192, 2)
RADIX_MODULI = range(3, 16384, 2)
ANY_Q, TRITS, NO_SIZE, VECTORS = range(2, 32768), (3,), (0,), (mlkem.Q,)


class Unspecified(Exception):
    """The manual does not say what the command leaves behind. It may name the fault."""


class Form(NamedTuple):
    """`uses` has a letter for each of: source, target, input, second input, output, hash."""

    uses: str
    legal_q: object
    served_q: object = ANY_Q
    argument: str = "zero"
    source_q: object = "own"  # the most that the source may have been written under


SAMPLERS = {
    Opcode.SAMPLE_ROW: mlkem.matrix_row,
    Opcode.SAMPLE_COLUMN: mlkem.matrix_column,
    Opcode.SAMPLE_NOISE_2: partial(mlkem.noise, eta=2),
    Opcode.SAMPLE_NOISE_3: partial(mlkem.noise, eta=3),
}
NTRUENCRYPT_FORMS = {
    Opcode.HASH_SEED: Form("h", NO_SIZE, argument="byte"),
    Opcode.HASH_SPLICED: Form("h", NO_SIZE, argument="byte"),
    Opcode.EXPAND_SEED: Form("o", NO_SIZE, argument="byte"),
    Opcode.SCATTER: Form("it", TRITS, argument="number"),
    Opcode.SCATTER_DISTINCT: Form("it", TRITS, argument="number"),
    Opcode.SIEVE: Form("io", NO_SIZE, argument="number"),
    Opcode.REPAIR_PADDING: Form("io", NO_SIZE, argument="number"),
    Opcode.UNPACK_MSB: Form("it", ANY_Q, (converter.Q,)),
    Opcode.BITS_TO_TRITS: Form("it", TRITS),
    Opcode.PACK_MSB: Form("so", ANY_Q, (converter.Q,)),
    Opcode.PACK_MOD_4: Form("so", ANY_Q, (converter.Q,)),
    Opcode.TRITS_TO_BITS: Form("so", TRITS),
    Opcode.TEST_BALANCE: Form("s", TRITS, argument="byte"),
    Opcode.TEST_EQUAL: Form("s", ANY_Q, argument="slot"),
}
FORMS = {
    Opcode.COPY: Form("io", NO_SIZE),
    Opcode.SELECT: Form("i2o", NO_SIZE),
    Opcode.COMPARE: Form("i2", NO_SIZE),
    Opcode.TEST_BITS: Form("i", NO_SIZE, argument="byte"),
    Opcode.TAKE_FLAG: Form("o", NO_SIZE),
    Opcode.KECCAK: Form("h", NO_SIZE, argument="byte"),
    Opcode.SQUEEZE: Form("o", NO_SIZE),
    Opcode.SHA512: Form("h", NO_SIZE, argument="byte"),
    Opcode.SHA512_UNLESS: Form("h", NO_SIZE, argument="byte"),
    Opcode.TAKE_DIGEST: Form("o", NO_SIZE),
    Opcode.SORT_FIXED_TYPE: Form("i", TRITS, argument="weight"),
    Opcode.SORT_SHORT: Form("i", TRITS, argument="weight"),
    Opcode.TAKE_SORTED: Form("t", TRITS),
    Opcode.SAMPLE_TERNARY: Form("it", TRITS),
    Opcode.SAMPLE_SMALL: Form("it", TRITS),
    Opcode.UNPACK: Form("it", ANY_Q, FIELD_MODULI),
    Opcode.UNPACK_SUM_ZERO: Form("it", ANY_Q, FIELD_MODULI),
    Opcode.UNPACK_BASE3: Form("it", TRITS),
    Opcode.UNPACK_SMALL: Form("it", TRITS),
    Opcode.PACK: Form("so", ANY_Q, FIELD_MODULI),
    Opcode.PACK_SUM: Form("so", ANY_Q, FIELD_MODULI, "slot"),
    Opcode.PACK_BASE3: Form("so", TRITS),
    Opcode.PACK_SMALL: Form("so", TRITS),
    Opcode.LIFT: Form("st", ANY_Q, range(5, 32768), source_q=3),
    Opcode.CORRELATE: Form("st", TRITS),
    Opcode.FORCE_WEIGHT: Form("st", TRITS, argument="weight"),
    Opcode.NARROW: Form("st", TRITS, source_q=max(ANY_Q)),
    Opcode.TEST_TYPE: Form("s", TRITS, argument="weight"),
    Opcode.TEST_ZERO: Form("s", TRITS),
    Opcode.ENCODE: Form("so", ANY_Q, RADIX_MODULI),
    Opcode.ENCODE_ROUNDED: Form("so", ANY_Q, RADIX_MODULI),
    Opcode.DECODE: Form("i", ANY_Q, RADIX_MODULI),
    Opcode.DECODE_TRIPLED: Form("i", ANY_Q, RADIX_MODULI),
    Opcode.TAKE_DECODED: Form("t", ANY_Q, RADIX_MODULI),
    Opcode.INVERT_TRITS: Form("s", ANY_Q, (2, 3), "ring", source_q=max(ANY_Q)),
    Opcode.TAKE_INVERSE_TRITS: Form("t", ANY_Q, (2, 3), "byte"),
    Opcode.INVERT: Form("s", ANY_Q, INVERTIBLE_MODULI),
    Opcode.TAKE_INVERSE: Form("t", ANY_Q, INVERTIBLE_MODULI),
    **dict.fromkeys(SAMPLERS, Form("h", ANY_Q, VECTORS, "byte")),
    Opcode.TAKE_SAMPLED: Form("t", ANY_Q, VECTORS),
    Opcode.NTT: Form("st", ANY_Q, VECTORS),
    Opcode.INVERSE_NTT: Form("st", ANY_Q, VECTORS),
    Opcode.INNER_PRODUCT: Form("st", ANY_Q, VECTORS, "slot"),
    Opcode.COMPRESS: Form("so", ANY_Q, VECTORS, "bits"),
    Opcode.COMPRESS_SUM: Form("so", ANY_Q, VECTORS, "slot and bits"),
    Opcode.DECOMPRESS: Form("it", ANY_Q, VECTORS, "bits"),
    Opcode.DECOMPRESS_CHECKED: Form("it", ANY_Q, VECTORS, "bits"),
    **NTRUENCRYPT_FORMS,
}
COPIER_COMMANDS = {Opcode.COPY, Opcode.SELECT, Opcode.COMPARE, Opcode.TEST_BITS, Opcode.TAKE_FLAG}
# Those that each preset with the byte memory carries out.
BUILT = {
    "full": set(FORMS) - set(NTRUENCRYPT_FORMS),
    "mlkem": {
        *(*COPIER_COMMANDS, Opcode.KECCAK, Opcode.SQUEEZE),
        *(opcode for opcode, form in FORMS.items() if form.served_q is VECTORS),
    },
    "ntruencrypt": {
        *(*COPIER_COMMANDS, *NTRUENCRYPT_FORMS),
        *(Opcode.UNPACK, Opcode.UNPACK_SUM_ZERO, Opcode.UNPACK_BASE3, Opcode.UNPACK_SMALL),
    },
}


class Ranges(NamedTuple):
    start: int = 0
    second: int = 0
    to: int = OUTSIDE
    count: int = 0

    def check(self, uses):
        def inside(start):
            return start + self.count <= MEMORY_BYTES

        if "h" in uses:
            require(inside(self.start) and self.second <= self.to <= MEMORY_BYTES)
            return
        require(0 < self.count <= MEMORY_BYTES and ("i" in uses or self.start == 0))
        require("2" in uses or self.second == 0)
        read = [self.start] * ("i" in uses and self.start != OUTSIDE) + [self.second] * (
            "2" in uses
        )
        require(all(map(inside, read)))
        if self.to != OUTSIDE:
            require(inside(self.to))
            require(not any(0 < abs(self.to - start) < self.count for start in read))


def check_fields(form, target, source, n, q, argument):
    require(q in form.legal_q and (1 <= n <= MAX_N if q else n == 0))
    require(target < (SLOTS if "t" in form.uses else 1))
    require(source < (SLOTS if "s" in form.uses else 1))
    if form.argument == "ring":
        require(argument & 0xF00F == 0 and argument >> 4 & 15 <= Ring.PRIME - (n == 1))
    elif form.argument.endswith("bits"):
        require(argument < 256 and argument & 15 < (SLOTS if "slot" in form.argument else 1))
    elif form.argument != "number":
        require(argument < {"zero": 1, "byte": 256, "weight": n, "slot": SLOTS}[form.argument])


def is_declined(opcode, n, q, argument, count):
    form = FORMS[opcode]
    if form.served_q is VECTORS and n not in mlkem.LENGTHS:
        return True
    if form.argument.endswith("bits") and argument >> 4 not in mlkem.FIELD_BITS:
        return True
    lists_fit = 1 <= argument >> 4 < 256 and argument & 15 in indexer.INDEX_BITS
    return (q and q not in form.served_q) or {
        Opcode.KECCAK: argument >= len(keccak.VARIANTS),
        Opcode.TAKE_DIGEST: count > 64,
        Opcode.LIFT: n % 3 == 0,
        Opcode.INVERT_TRITS: argument >> 4 not in (Ring.CYCLIC, Ring.PRIME),
        **dict.fromkeys([Opcode.HASH_SEED, Opcode.EXPAND_SEED], argument > 1),
        Opcode.HASH_SPLICED: not 1 <= argument >> 1 <= sha32.MAX_SALT_BYTES,
        **dict.fromkeys([Opcode.SCATTER, Opcode.SCATTER_DISTINCT], not lists_fit),
        Opcode.SIEVE: not 1 <= argument <= byte_filter.MAX_WANTED,
    }.get(opcode)


class Units:
    """The byte memory, the flag, NTRUEncrypt's seed, and the results that wait to be taken."""

    def __init__(self, built):
        self.built = built
        self.wipe()

    def wipe(self):
        self.memory, self.flag, self.results = bytearray(MEMORY_BYTES), False, {}
        self.seed = b""

    def execute(self, program, fields, words):
        """`words` are the rest of the packet."""
        opcode, target, source, n, q, argument = fields
        require(opcode not in RANGED or words, Fault.SHORT_PACKET)
        require(opcode in FORMS, Fault.OPCODE)
        require(opcode in self.built, Fault.UNSUPPORTED)
        form, ranges = FORMS[opcode], Ranges()
        if opcode in RANGED:
            ranges = Ranges(*(number % 65536 for number in packet.unpack([words.pop(0)], 16)))
            ranges.check(form.uses)
        check_fields(form, *fields[1:])
        require(not is_declined(opcode, n, q, argument, ranges.count), Fault.UNSUPPORTED)
        slots = [source] * ("s" in form.uses) + [argument & 15] * ("slot" in form.argument)
        most = q if form.source_q == "own" else form.source_q
        require(all(program.moduli[slot] <= most for slot in slots), Fault.OPERAND)

        data = self.take_input(form.uses, ranges, words)
        operands = [fit(program.slots[slot], n).tolist() for slot in slots]
        result = self.compute(opcode, n, q, argument, ranges.count, *data, *operands)
        if "o" in form.uses and ranges.to == OUTSIDE:
            program.expected += packet.words_of(result[: ranges.count])
        elif ranges.to != OUTSIDE and "h" not in form.uses:
            written = packet.bytes_of(packet.words_of(result if "o" in form.uses else data[0]))
            self.write(ranges.to, written[: ranges.count])
        if "t" in form.uses:
            program.slots[target], program.moduli[target] = canonical(result, q), q
        program.commands += 1

    def write(self, to, data):
        self.memory[to : to + len(data)] = data

    def take_input(self, uses, ranges, words):
        """The command's one or two inputs."""
        first, second = (bytes(self.memory[at : at + ranges.count]) for at in ranges[:2])
        if "h" in uses:
            return [first + self.memory[ranges.second : ranges.to]]
        needed = math.ceil(ranges.count / WORD_BYTES) * (ranges.start == OUTSIDE)
        if len(words) < needed:
            raise Unspecified(Fault.SHORT_PACKET)
        if needed:
            first = packet.bytes_of(words[:needed])[: ranges.count]
            del words[:needed]
        return [first] * ("i" in uses) + [second] * ("2" in uses)

    def take(self, unit, size):
        kept_size, result = self.results.pop(unit, (None, None))
        require(result is not None and kept_size == size, Fault.OPERAND)
        return result

    def flagged(self, result, is_bad):
        self.flag |= is_bad
        return result

    def compute(self, opcode, n, q, argument, count, *inputs):
        """Returns the output or the target, if the command has one."""
        first, size = inputs[0] if inputs else None, (n, q)
        match opcode:
            case Opcode.COPY | Opcode.SELECT:
                return inputs[-1 if self.flag else 0]
            case Opcode.COMPARE:
                self.flag |= first != inputs[1]
            case Opcode.TEST_BITS:
                self.flag |= any(byte & argument for byte in first)
            case Opcode.TAKE_FLAG:
                was_set, self.flag = self.flag, False
                return bytes([255 * was_set]) * count
            case Opcode.KECCAK:
                self.results["keccak"] = size, (argument, first, 0)
            case Opcode.SQUEEZE:
                variant, message, at = self.take("keccak", size)
                self.results["keccak"] = size, (variant, message, at + count + -count % WORD_BYTES)
                if len(output := keccak.squeeze(variant, message, at + count)[at:]) < count:
                    raise Unspecified
                return output
            case _ if opcode in SAMPLERS:
                self.results["keccak"] = size, SAMPLERS[opcode](first, n, argument)
            case Opcode.TAKE_SAMPLED:
                return self.take("keccak", size)
            case Opcode.COMPRESS:
                return mlkem.compress(first, argument >> 4)
            case Opcode.COMPRESS_SUM:
                return mlkem.compress_sum(*inputs, argument >> 4)
            case Opcode.DECOMPRESS | Opcode.DECOMPRESS_CHECKED:
                if opcode == Opcode.DECOMPRESS_CHECKED and argument >> 4 == 12:
                    self.flag |= not mlkem.is_reduced(first, n)
                return mlkem.decompress(first, n, argument >> 4)
            case Opcode.SHA512 | Opcode.SHA512_UNLESS:
                zeroed = self.flag and opcode == Opcode.SHA512_UNLESS
                self.results["sha512"] = size, sha512.sha512_unless(zeroed, argument, first, 64)
            case Opcode.TAKE_DIGEST:
                return self.take("sha512", size)
            case Opcode.SORT_FIXED_TYPE | Opcode.SORT_SHORT:
                sort = sorter.short if opcode == Opcode.SORT_SHORT else sorter.fixed_type
                self.results["sorter"] = size, sort(first, n, argument)
            case Opcode.TAKE_SORTED:
                return self.take("sorter", size)
            case Opcode.ENCODE | Opcode.ENCODE_ROUNDED:
                self.results.pop("radix", None)
                return (radix.encode if opcode == Opcode.ENCODE else radix.encode_rounded)(first, q)
            case Opcode.DECODE | Opcode.DECODE_TRIPLED:
                decode = radix.decode if opcode == Opcode.DECODE else radix.decode_tripled
                self.results["radix"] = size, decode(first, n, q)
            case Opcode.TAKE_DECODED:
                return self.take("radix", size)
            case Opcode.INVERT_TRITS:
                if q == 3 and max(map(abs, first)) > 1:
                    raise Unspecified
                self.results["trits"] = size, trit_inverter.invert_trits(first, q, argument == 0)
            case Opcode.TAKE_INVERSE_TRITS:
                inverse, has_none = self.take("trits", size)
                self.flag |= has_none and argument != 0
                return inverse
            case Opcode.INVERT:
                if not fmpz(q).is_prime():
                    raise Unspecified
                self.results["inverter"] = size, inverter.invert(first, q)
            case Opcode.TAKE_INVERSE:
                return self.take("inverter", size)
            case Opcode.NARROW:
                return self.flagged(*trits.narrow(first))
            case Opcode.TEST_TYPE:
                self.flag |= not trits.has_fixed_type(first, argument)
            case Opcode.TEST_ZERO:
                self.flag |= not any(first)
            case Opcode.HASH_SEED:
                self.seed = sha32.seed(argument, first)
            case Opcode.HASH_SPLICED:
                sha256, salt_bytes = argument & 1, argument >> 1
                if len(first) <= sha32.OID_BYTES + 2 * salt_bytes:
                    raise Unspecified
                self.seed = sha32.seed(sha256, sha32.spliced(first, salt_bytes))
            case Opcode.EXPAND_SEED:
                return sha32.expand(argument, self.seed, count)
            case Opcode.SCATTER_DISTINCT:
                return self.flagged(*indexer.scatter_distinct(first, n, *divmod(argument, 16)))
            case Opcode.SIEVE:
                return self.flagged(*byte_filter.sieve(first, argument))
            case Opcode.REPAIR_PADDING:
                longest, salt_bytes = divmod(argument, 256)
                return self.flagged(*byte_filter.repair_padding(first, salt_bytes, longest))
            case Opcode.TRITS_TO_BITS:
                return self.flagged(*converter.trits_to_bits(first)).ljust(count, b"\0")
            case Opcode.TEST_BALANCE:
                self.flag |= not judge.is_balanced(first, argument)
            case Opcode.TEST_EQUAL:
                self.flag |= first != inputs[1]
            case _:
                result = convert(opcode, n, q, argument, *inputs)
                return result.ljust(count, b"\0") if "o" in FORMS[opcode].uses else result
        return None


def convert(opcode, n, q, argument, *inputs):
    """The commands that leave nothing behind but their output or target."""
    function, *parameters = {
        Opcode.SAMPLE_TERNARY: (sampler.ternary, n),
        Opcode.SAMPLE_SMALL: (sampler.small, n),
        Opcode.UNPACK: (unpacker.unpack, n, q),
        Opcode.UNPACK_SUM_ZERO: (unpacker.unpack_sum_zero, n, q),
        Opcode.UNPACK_BASE3: (unpacker.unpack_base3, n),
        Opcode.UNPACK_SMALL: (unpacker.unpack_small, n),
        Opcode.PACK: (packer.pack, q),
        Opcode.PACK_SUM: (packer.pack_sum, q),
        Opcode.PACK_BASE3: (packer.pack_base3,),
        Opcode.PACK_SMALL: (packer.pack_small,),
        Opcode.LIFT: (trits.lift,),
        Opcode.CORRELATE: (trits.correlate,),
        Opcode.FORCE_WEIGHT: (trits.force_weight, argument),
        Opcode.NTT: (mlkem.ntt,),
        Opcode.INVERSE_NTT: (mlkem.inverse_ntt,),
        Opcode.INNER_PRODUCT: (mlkem.inner_product,),
        Opcode.SCATTER: (indexer.scatter, n, *divmod(argument, 16)),
        Opcode.UNPACK_MSB: (converter.unpack, n),
        Opcode.BITS_TO_TRITS: (converter.bits_to_trits, n),
        Opcode.PACK_MSB: (converter.pack, converter.FIELD_BITS),
        Opcode.PACK_MOD_4: (converter.pack, 2),
    }[opcode]
    return function(*inputs, *parameters)
