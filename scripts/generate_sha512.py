"""SHA-512's constants for the RTL: the fractions of the first primes' roots.

They are a table, so that no synthesis tool has to find the roots as it reads the design.
"""

from itertools import count, islice

from flint import fmpz

FILE = "hw/units/common/zyntru_sha512_roots_pkg.sv"
WORD_BITS = 64
# Each table's length and the degree of its roots, from FIPS 180-4, sections 5.3.5 and 4.2.3.
TABLES = {"InitialHash": (8, 2), "RoundConstants": (80, 3)}


def fractions(length: int, degree: int) -> list[int]:
    primes = islice((number for number in count(2) if fmpz(number).is_prime()), length)
    roots = (fmpz(prime << degree * WORD_BITS).root(degree) for prime in primes)
    return [int(root) % (1 << WORD_BITS) for root in roots]


def generate() -> dict[str, str]:
    lines = [
        "// SHA-512's constants, with the first one lowest.",
        "// Generated from scripts/generate_sha512.py by `make generate`.",
        "package zyntru_sha512_roots_pkg;",
    ]
    for name, (length, degree) in TABLES.items():
        words = (f"    64'h{word:016x}" for word in reversed(fractions(length, degree)))
        lines += [f"\n  localparam logic [{length - 1}:0][63:0] {name} = {{", ",\n".join(words)]
        lines.append("  };")
    return {FILE: "\n".join([*lines, "\nendpackage\n"])}
