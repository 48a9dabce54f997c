"""Each engine's parameters: their defaults, which values can work, and what the RTL calls them."""

import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from zyntru.errors import InputError
from zyntru.packet import MAX_NARROW_Q
from zyntru.ring import RINGS
from zyntru.rtl import primes

Value = int | str

SLOT_LENGTH = 1536
MAX_NTT_LENGTH = 4096
MAX_NTT_BITS = 60
MAX_FOLDING = 64
MAX_K = 15
OPERANDS = ["large", "ternary"]
# A ring that every engine but the NTT serves, and that is quick to build.
DEFAULT_N, DEFAULT_Q = 64, 2048
DEFAULT_NTT_N, DEFAULT_NTT_BITS = 256, 13


@dataclass
class Choices:
    """Takes the given parameters one at a time, and keeps each with its default filled in."""

    given: Mapping[str, Value]
    taken: dict[str, Value] = field(default_factory=dict)

    def number(self, name: str, default: int, low: int, high: int, reason: str = "") -> int:
        try:
            value = operator.index(self.given.get(name, default))  # type: ignore[arg-type]
        except TypeError:
            raise InputError(f"{name} must be an integer, not {self.given[name]!r}") from None
        if not low <= value <= high:
            raise InputError(f"{name} must be from {low} to {high}{reason}, not {value}")
        self.taken[name] = value
        return value

    def power_of_two(self, name: str, default: int, low: int, high: int, reason: str = "") -> int:
        value = self.number(name, default, low, high, reason)
        if not is_power_of_two(value):
            raise InputError(f"{name} must be a power of two, not {value}")
        return value

    def word(self, name: str, default: str, known: Collection[str], reason: str = "") -> str:
        value = self.given.get(name, default)
        if not isinstance(value, str) or value not in known:
            raise InputError(f"{name} must be {' or '.join(known)}{reason}, not {value}")
        self.taken[name] = value
        return value


def is_power_of_two(number: int) -> bool:
    return number.bit_count() == 1


def _narrow_ring(
    choices: Choices, least_n: int, rings: Collection[str] = RINGS, reason: str = ""
) -> dict[str, Value]:
    ring = choices.word("ring", "cyclic", rings, reason)
    n = choices.number("n", DEFAULT_N, max(least_n, 1 + (ring == "prime")), SLOT_LENGTH)
    q = choices.number("q", DEFAULT_Q, 2, MAX_NARROW_Q, " (only ntt takes a wider one)")
    return {"ring": ring, "n": n, "q": q}


def _toeplitz(choices: Choices) -> dict[str, Value]:
    _narrow_ring(choices, 1)
    choices.word("operands", "large", OPERANDS)
    return {"taps": choices.number("taps", 4, 1, 8)}


def _xnet(choices: Choices) -> dict[str, Value]:
    ring = _narrow_ring(choices, 2)
    return ring | {
        "large_products": choices.word("operands", "large", OPERANDS) == "large",
        "width": choices.power_of_two("width", 1, 1, 8),
        "folding": choices.number("folding", 1, 1, min(MAX_FOLDING, int(ring["n"]) - 1)),
    }


def _any_ring(choices: Choices) -> dict[str, Value]:
    _narrow_ring(choices, 1)
    return {}


def _sparse(choices: Choices) -> dict[str, Value]:
    ring = _narrow_ring(choices, 2, ["cyclic"], ", because the engine only rotates")
    n, q = int(ring["n"]), int(ring["q"])
    weight = choices.number("weight", n, 1, n)
    sum_bits = q.bit_length() - 1 if is_power_of_two(q) else (q // 2 * weight).bit_length() + 1
    stages = (n - 1).bit_length()
    return ring | {
        "weight": weight,
        "folding": choices.number("folding", min(3, sum_bits), 1, sum_bits, ", a sum's bits"),
        "level": choices.number("level", (stages + 1) // 2, 0, stages, ", the rotator's stages"),
    }


def _scope(choices: Choices) -> dict[str, Value]:
    ring = _narrow_ring(choices, 4, ["cyclic", "negacyclic"], ", as the feedback has one tap")
    q = int(ring["q"])
    m = primes.trailing_zeros(q - 1)
    if not is_power_of_two(q) and (m == 0 or (q - 1) >> m > MAX_K):
        raise InputError(
            f"q must be a power of two, or for K-RED k * 2^m + 1 with k up to {MAX_K} and m > 0: "
            f"{q} is {(q - 1) >> m} * 2^{m} + 1"
        )
    return ring


def _ntt_modulus(choices: Choices, n: int) -> int:
    default = primes.friendly_prime_above(n, 2 ** (DEFAULT_NTT_BITS - 1))
    if "bits" in choices.given:
        if "q" in choices.given:
            raise InputError("give either q or its bits")
        bits = choices.number("bits", 0, 2, MAX_NTT_BITS)
        del choices.taken["bits"]
        default = primes.largest_friendly_prime(n, bits) or 0
        if not default:
            raise InputError(f"no prime of {bits} bits has a root of unity of order {2 * n}")
    q = choices.number("q", default, 2, 2**MAX_NTT_BITS - 1)
    if q % (2 * n) != 1 or not primes.is_prime(q):
        flaw = f"has no root of unity of order {2 * n}" if primes.is_prime(q) else "is not prime"
        raise InputError(
            f"q = {q} {flaw}: it must be a prime that is 1 mod {2 * n}, "
            f"such as {primes.friendly_prime_above(n, min(q, 2 ** (MAX_NTT_BITS - 1)))}"
        )
    return q


def transform_ring(choices: Choices) -> tuple[str, int, int]:
    ring = choices.word("ring", "negacyclic", ["negacyclic"], ", as the transform is")
    n = choices.power_of_two("n", DEFAULT_NTT_N, 16, MAX_NTT_LENGTH)
    return ring, n, _ntt_modulus(choices, n)


def transform_root(choices: Choices, n: int, q: int) -> int:
    root = choices.number("root", primes.smallest_root(n, q), 2, q - 1)
    if pow(root, n, q) != q - 1:
        raise InputError(f"{root} is no root of unity of order {2 * n}: its power {n} is not -1")
    return root


def _ntt(choices: Choices) -> dict[str, Value]:
    ring, n, q = transform_ring(choices)
    butterflies = choices.power_of_two("butterflies", 1, 1, n // 2, ", half of n")
    root = transform_root(choices, n, q)
    # A stage of fewer than 16 steps would spend most of its time waiting for a deep pipeline.
    default = "deep" if n // (2 * butterflies) >= 16 else "short"
    return {
        "ring": ring,
        "n": n,
        "q": q,
        "butterflies": butterflies,
        "root": root,
        "deep": choices.word("pipeline", default, ["deep", "short"]) == "deep",
    }


@dataclass(frozen=True)
class Engine:
    """`choose` checks the parameters, and returns the members of the RTL's design_t.

    `lane` names a module that has so many identical instances that it is synthesised only once.
    """

    choose: Callable[[Choices], dict[str, Value]]
    options: tuple[str, ...] = ()
    lane: str = ""

    @property
    def parameters(self) -> tuple[str, ...]:
        return ("ring", "n", "q", *self.options)


ENGINES = {
    "toeplitz": Engine(_toeplitz, ("operands", "taps")),
    "xnet": Engine(_xnet, ("operands", "width", "folding")),
    "comba": Engine(_any_ring),
    "symmetric-comba": Engine(_any_ring),
    "karatsuba": Engine(_any_ring),
    "sparse": Engine(_sparse, ("weight", "folding", "level")),
    "scope1": Engine(_scope, lane="zyntru_scope_lane"),
    "scope2": Engine(_scope, lane="zyntru_scope_lane"),
    "ntt": Engine(_ntt, ("bits", "butterflies", "root", "pipeline")),
}
