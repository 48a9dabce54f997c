"""Every engine passes the common bench, within the cycles of its paper."""

import itertools
import math
import random

import pytest

from zyntru.engines import NTT_PRESETS, conformance, design
from zyntru.engines.cases import Case, product_of
from zyntru.errors import InputError
from zyntru.rtl import synthesis
from zyntru.rtl.shell import Shell, build_shell

slow = pytest.mark.slow
ANY_RING = ["comba", "symmetric-comba", "karatsuba"]


def cycles_of(chosen):
    """Transfers must explain the rest of the time, or the engine's own count would mean nothing."""
    counted = conformance.check(chosen, build_shell(chosen))
    for kind, (compute, slots) in counted.items():
        folding = chosen.parameters.get("folding", 1)
        transfers = {
            "toeplitz": 0,
            "xnet": 2 * (chosen.n // chosen.parameters.get("width", 1) + folding),
            "sparse": chosen.n + (1 + folding) * math.ceil(chosen.n / 8),
            "scope1": 2 * chosen.n,
            "scope2": 2 * chosen.n,
            **dict.fromkeys(ANY_RING, 3 * chosen.n),
            "ntt": (2 + (kind != "transform"))
            * chosen.n
            // min(8, chosen.parameters.get("butterflies", 1)),
        }[chosen.engine]
        assert slots - compute <= transfers + 48
    return {kind: cycles.compute for kind, cycles in counted.items()}


def limit_of(chosen):
    n, parameters = chosen.n, chosen.parameters
    folding = parameters.get("folding", 1)
    return {
        "xnet": folding * n + 8,
        "comba": n * n + 5,
        "symmetric-comba": n * (n + 1) // 2 + 5,
        "karatsuba": 3 * math.ceil(n / 2) ** 2 + 7,
        "sparse": folding * chosen.weight + 6,
        "scope1": n + 4,
        "scope2": math.ceil(n / 2) + 4,
    }.get(chosen.engine, math.inf)


SMALL = [
    design("toeplitz", n=43, q=32767, ring="prime"),
    design("xnet", n=19, q=8192),
    design("xnet", n=37, q=4591, ring="prime", operands="ternary", folding=3, width=4),
    *(
        design(engine, ring=ring, n=n, q=q)
        for engine in ANY_RING
        for ring, n, q in [
            *[("cyclic", 1, 7), ("prime", 2, 32767), ("prime", 43, 32767)],
            *[("cyclic", 19, 2), ("negacyclic", 19, 16384), ("negacyclic", 20, 16384)],
        ]
    ),
    design("sparse", n=21, weight=7),
    design("scope1", n=12, q=12289, ring="negacyclic"),
    design("scope2", n=13, q=8192),
    design("ntt", n=32, q=7681, butterflies=4),
    design("ntt", n=64, bits=40),
]
EDGES = [
    design("xnet", n=2, q=2, ring="prime"),
    design("xnet", n=1100, q=32767, ring="prime", folding=64, width=2),
    *(design(engine, n=1536, q=32767, ring="prime") for engine in ANY_RING),
    design("karatsuba", n=1535, q=32767, ring="negacyclic"),
    design("sparse", n=2, q=2, weight=1),
    design("sparse", n=32, q=32767, folding=1, level=0),
    design("scope1", n=4, q=3, ring="negacyclic"),
    design("scope2", n=5, q=7681, ring="negacyclic"),
    design("scope2", n=6, q=30721),
    # Its totals are too large to be multiplied by 2^m whole.
    design("scope1", n=160, q=16385, ring="negacyclic"),
    design("ntt", n=16, q=97, butterflies=8),
    design("ntt", n=256, q=65537, butterflies=128, pipeline="deep"),
]


@pytest.mark.parametrize("chosen", [*SMALL, *(pytest.param(d, marks=slow) for d in EDGES)], ids=str)
def test_small_and_extreme_designs(chosen):
    assert max(cycles_of(chosen).values()) <= limit_of(chosen)


@pytest.mark.parametrize("n", [32, 33, 64, pytest.param(677, marks=slow)])
def test_the_serial_engines_against_comba(n):
    cycles = {engine: cycles_of(design(engine, n=n)) for engine in ANY_RING}
    assert max(cycles["comba"].values()) <= limit_of(design("comba", n=n))
    for engine, share in ("karatsuba", 0.8), ("symmetric-comba", 0.55):
        assert cycles[engine]["large"] <= share * cycles["comba"]["large"], engine


@pytest.mark.parametrize("engine", ["karatsuba", "symmetric-comba"])
def test_a_second_operand_of_every_length(engine):
    """Their schedules change with that length. A full product comes before each, to leave sums."""
    generator = random.Random(1)
    with Shell(build_shell(design(engine))) as shell:
        for ring, n in itertools.product(["cyclic", "negacyclic", "prime"], [10, 11]):
            chosen = design(engine, ring=ring, n=n, q=32767)
            for length in (each for short in range(1, n) for each in (n, short)):
                a, b = ([generator.randint(-16383, 16383) for _ in range(k)] for k in (n, length))
                case = Case(f"{length} of {chosen}", "MULTIPLY", a, b, product_of(chosen, a, b))
                case.check(chosen, shell.complete(case.whole_packet(chosen)))


def random_design(generator):
    engine = generator.choice(["xnet", "xnet", "sparse", "scope2", "ntt"])
    n = generator.randint(2, 70)
    parameters = {
        "xnet": {"width": 2 ** generator.randrange(4), "folding": generator.randint(1, 7)},
        "sparse": {"weight": generator.randint(1, n), "folding": generator.randint(1, 7)},
        "ntt": {"bits": generator.randint(13, 60), "butterflies": 2 ** generator.randrange(4)},
    }.get(engine, {})
    if engine == "ntt":
        n, parameters["pipeline"] = (
            16 << generator.randrange(4),
            generator.choice(["deep", "short"]),
        )
    else:
        parameters["ring"] = generator.choice(["cyclic", "negacyclic", "prime"])
        parameters["q"] = generator.choice(
            [2 ** generator.randint(1, 14), 257, generator.randint(2, 32767)]
        )
    try:
        return design(engine, n=n, **parameters)
    except InputError:
        return random_design(generator)


@slow
@pytest.mark.parametrize("chosen", [random_design(random.Random(i)) for i in range(8)], ids=str)
def test_random_designs(chosen):
    assert max(cycles_of(chosen).values()) <= limit_of(chosen)


@slow
@pytest.mark.parametrize(
    ("chosen", "limit"),
    [
        (design("xnet", "ntruhps2048677", operands="ternary"), 677 + 8),
        (design("xnet", "ntruhrss701", width=4), 701 + 8),
        (design("sparse", "ees1499ep1", folding=3), 480),
        (design("sparse", "ees1087ep1", folding=3), 384),
        (design("scope1", "falcon512"), 516),
        (design("scope1", "ntruhrss701"), 705),
        (design("scope1", "ntruhps4096821"), 825),
        (design("scope2", "falcon512"), 260),
        (design("scope2", "ntruhrss701"), 355),
        (design("scope2", "ntruhps4096821"), 415),
    ],
    ids=str,
)
def test_the_papers_sizes(chosen, limit):
    assert max(cycles_of(chosen).values()) <= limit


@slow
@pytest.mark.parametrize(("engine", "slides"), [("scope1", 97_322), ("scope2", 157_686)])
def test_scope_for_falcon_is_near_the_slides_area(engine, slides):
    assert synthesis.of_engine(design(engine, "falcon512"))["lut"] <= 1.3 * slides


# Table 3 of Mert et al.: cycles of one transform with 1, 8 and 32 butterfly units.
TABLE_3 = {
    "kyber-round1": ((256, 13), [1056, 160, 64]),
    "dilithium": ((256, 23), [1096, 200, 104]),
    "falcon512": ((512, 14), [2340, 324, 108]),
    "newhope1024": ((1024, 14), [5160, 680, 200]),
    "qtesla-p-i": ((1024, 29), [5210, 730, 250]),
    "qtesla-p-iii": ((2048, 30), [11363, 1507, 451]),
    "cryptonets": ((4096, 60), [24708, 3276, 972]),
}


@slow
@pytest.mark.parametrize("column", range(3))
@pytest.mark.parametrize("preset", TABLE_3)
def test_the_ntt_papers_table(preset, column):
    (n, bits), limits = TABLE_3[preset]
    chosen = design("ntt", preset, butterflies=[1, 8, 32][column])
    assert (chosen.n, NTT_PRESETS[preset][1].bit_length()) == (n, bits)
    least = n // 2 * math.log2(n) / chosen.parameters["butterflies"]
    assert least < cycles_of(chosen)["transform"] <= limits[column]
