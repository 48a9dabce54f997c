"""What each sampler makes of its random words: n residues mod 3. A weight of 0 means any."""

import itertools
from collections.abc import Iterator, Sequence

from zyntru.packet import WORD_BYTES

WORD_BITS = 8 * WORD_BYTES
KEY_BITS = 30


def _fields(words: Sequence[int], bits: int) -> Iterator[int]:
    pool = available = 0
    for word in words:
        pool, available = pool | word << available, available + WORD_BITS
        while available >= bits:
            yield pool % 2**bits
            pool, available = pool >> bits, available - bits


def _unshuffled(n: int, weight: int) -> list[int]:
    return [1] * (weight // 2) + [2] * (weight // 2) + [0] * (n - weight)


def modulo(words: Sequence[int], n: int, weight: int) -> list[int]:
    return [byte % 3 for byte in itertools.islice(_fields(words, 8), n)]


def rejection(words: Sequence[int], n: int, weight: int) -> list[int]:
    return list(itertools.islice((pair for pair in _fields(words, 2) if pair != 3), n))


def sorting(words: Sequence[int], n: int, weight: int) -> list[int]:
    """NTRU's Fixed_Type, which compares its keys as signed numbers."""
    keys = (key ^ 2 ** (KEY_BITS - 1) for key in _fields(words, KEY_BITS))
    return [trit for _, trit in sorted(zip(keys, _unshuffled(n, weight), strict=False))]


def fisher_yates(words: Sequence[int], n: int, weight: int) -> list[int]:
    trits, at = _unshuffled(n, weight), 0
    for i in range(1, n):
        j, bits = n, i.bit_length()
        while j > i:
            word, used = divmod(at, WORD_BITS)
            fits = used + bits <= WORD_BITS
            j = (words[word] >> used) % 2**bits if fits else n
            at += bits if fits else WORD_BITS - used
        trits[i], trits[j] = trits[j], trits[i]
    return trits
