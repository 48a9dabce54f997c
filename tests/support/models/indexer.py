"""What SCATTER and SCATTER_DISTINCT make of bytes."""

from support.models.converter import fields_of

INDEX_BITS = range(9, 14)
# SCATTER_DISTINCT skips a field from this multiple of n on.
MAX_QUOTIENT = 8


def indices_of(data, bits):
    return fields_of(data, 8 * len(data) // bits, bits)


def trits_at(indices, n, ones):
    plus, minus = set(indices[:ones]), set(indices[ones : 2 * ones])
    return [1 if place in plus else -(place in minus) for place in range(n)]


def scatter(data, n, ones, bits):
    return trits_at(indices_of(data, bits), n, ones)


def scatter_distinct(data, n, ones, bits):
    """The trits, and whether the flag is set."""
    limit = n * min(2**bits // n, MAX_QUOTIENT)
    indices = list(dict.fromkeys(field % n for field in indices_of(data, bits) if field < limit))
    return trits_at(indices, n, ones), len(indices) < 2 * ones
