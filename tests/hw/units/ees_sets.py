"""What the tests of NTRUEncrypt's units need to know of its parameter sets."""

import hashlib
from typing import NamedTuple

from support import sves_model

# How many digests the library draws for r's indices, and for the mask.
DIGESTS = {
    "ees401ep1": (41, 7),
    "ees449ep1": (47, 8),
    "ees677ep1": (32, 8),
    "ees1087ep2": (27, 11),
    "ees541ep1": (16, 9),
    "ees613ep1": (18, 10),
    "ees887ep1": (16, 9),
    "ees1171ep1": (25, 12),
    "ees659ep1": (11, 10),
    "ees761ep1": (14, 12),
    "ees1087ep1": (14, 11),
    "ees1499ep1": (18, 14),
}


class Sizes(NamedTuple):
    n: int
    ones: int
    index_bits: int
    sha256: bool
    salt_bytes: int
    longest: int
    padded_bytes: int
    index_bytes: int
    mask_bytes: int


def sizes_of(name):
    of = sves_model.SETS[name]
    streams = (count * hashlib.new(of.hash_name).digest_size for count in DIGESTS[name])
    sha256, padded_bytes = of.hash_name == "sha256", 3 * -(-of.n // 16)
    return Sizes(of.n, of.d, of.c, sha256, of.salt_bytes, of.longest, padded_bytes, *streams)


SETS = {name: sizes_of(name) for name in sves_model.SETS}
# Each length of a last row, and the sets' own.
LENGTHS = [*range(1, 18), 63, 64, 65, *sorted({of.n for of in SETS.values()}), 1535, 1536]
