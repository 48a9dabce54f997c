"""Each generated table of the manual, as its lines."""

from collections.abc import Iterable, Iterator

from figures import others
from figures.store import Figures
from figures.variants import ENCRYPTION, EXCHANGE, GENERATORS, MAIN_SCHEMES, MLKEM, NTRUENCRYPT
from zyntru.context import OFFLOADED
from zyntru.measure import report
from zyntru.measure.benchmark import PATHS
from zyntru.measure.boots import DEMO_SCHEMES
from zyntru.measure.operations import OPERATIONS
from zyntru.measure.preset_traits import PRESET_TRAITS

# The paths of every scheme. The KEMs and NTRUEncrypt are measured on "fabric" too.
COMMON_PATHS = ["portable", "neon", "coprocessor"]
CONFIGURATIONS = {
    "100 MHz": "100 MHz",
    "hp": "HP port, with cache maintenance",
    "interrupt": "interrupt, not polling",
}
KEM_OPERATIONS = {
    **{operation: operation for operation in EXCHANGE},
    "encaps_prepared": "encaps, prepared key",
    "decaps_prepared": "decaps, prepared key",
    "keygen_batch": "keygen, in a batch",
}
FAST_PATHS = ["neon", "coprocessor"]
PRESET_NOTES = {
    "rsa": ": `default` and the [Montgomery engine](rsa.md)",
    "full": ": `default` and the [units for bytes](units.md)",
    "mlkem": ": `small` and the units for [ML-KEM](ml-kem.md#bitstreams)",
    "ntruencrypt": ": six taps, and the units for [NTRUEncrypt](ntruencrypt.md#in-the-fabric)",
}
TIMES = "\N{MULTIPLICATION SIGN}"


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def header(words: Iterable[str], numbers: Iterable[str]) -> str:
    """The titles of the columns of words, and of those of numbers, which are aligned right."""
    words, numbers = list(words), list(numbers)
    return f"{row(*words, *numbers)}\n|{'---|' * len(words)}{'--:|' * len(numbers)}"


def whole(number: float) -> str:
    return f"{number:,.0f}"


def milliseconds(microseconds: float) -> str:
    """Three digits, or two decimals."""
    value = microseconds / 1000
    return f"{value:,.{2 if value < 9.995 else 1 if value < 99.95 else 0}f}"


def triple(numbers: Iterable[float]) -> str:
    """For keygen, encaps and decaps."""
    return " / ".join(map(whole, numbers))


def speed_up(figures: Figures, scheme: str, operation: str, path: str = "coprocessor") -> str:
    neon, offloaded = (
        figures.call(scheme, operation, each).microseconds for each in ("neon", path)
    )
    return f"{neon / offloaded:.1f}{TIMES}"


def times(figures: Figures, scheme: str, operation: str) -> list[str]:
    return [whole(figures.call(scheme, operation, path).microseconds) for path in COMMON_PATHS]


def headline(figures: Figures) -> Iterator[str]:
    """In the form and the order of the demo's output."""
    calls = [
        figures.call(s, each, path) for s in DEMO_SCHEMES for each in EXCHANGE for path in PATHS
    ]
    yield from ["```", report.times(calls), "```"]


def main_schemes(figures: Figures) -> Iterator[str]:
    yield header(
        ["scheme", "operation"],
        [*COMMON_PATHS, "speed-up", "waiting", "fabric", "speed-up", "DRBG"],
    )
    for scheme in MAIN_SCHEMES:
        for operation, title in KEM_OPERATIONS.items():
            offloaded = figures.call(scheme, operation)
            yield row(
                scheme if operation == "keygen" else "",
                title,
                *times(figures, scheme, operation),
                speed_up(figures, scheme, operation),
                whole(offloaded.wait_microseconds),
                whole(figures.call(scheme, operation, "fabric").microseconds),
                speed_up(figures, scheme, operation, "fabric"),
                whole(offloaded.random_microseconds),
            )


def other_kems(figures: Figures) -> list[str]:
    kems = (name.split()[0] for name in figures.calls if name.endswith(" encaps neon"))
    return [kem for kem in kems if kem not in MAIN_SCHEMES + MLKEM]


def other_schemes(figures: Figures) -> Iterator[str]:
    operations = [*EXCHANGE, "keygen_batch"]
    yield header(["scheme"], map(KEM_OPERATIONS.__getitem__, operations))
    for scheme in other_kems(figures):
        cells = (
            f"{whole(figures.call(scheme, each).microseconds)} ({speed_up(figures, scheme, each)})"
            for each in operations
        )
        yield row(scheme, *cells)


def cycles_in_fabric(figures: Figures, scheme: str) -> str:
    return triple(figures.call(scheme, each, "fabric").pl_cycles for each in EXCHANGE)


def fabric_schemes(figures: Figures) -> Iterator[str]:
    yield header(["scheme"], ["microseconds", "speed-up", "a key in a batch", "fabric cycles"])
    for scheme in other_kems(figures):
        yield row(
            scheme,
            triple(figures.call(scheme, each, "fabric").microseconds for each in EXCHANGE),
            " / ".join(speed_up(figures, scheme, each, "fabric") for each in EXCHANGE),
            whole(figures.call(scheme, "keygen_batch", "fabric").microseconds),
            cycles_in_fabric(figures, scheme),
        )


def hardware_cycles(figures: Figures) -> Iterator[str]:
    yield header(["scheme"], ["our `fabric`, exact", "fewest reported"])
    for scheme in MAIN_SCHEMES:
        yield row(scheme, cycles_in_fabric(figures, scheme), others.HARDWARE_CYCLES[scheme])


def configurations(figures: Figures) -> Iterator[str]:
    def time(scheme: str, operation: str, path: str, name: str) -> float:
        call = figures.call(scheme, operation, path)
        usual = {"usual": call.microseconds, "cold": call.cold_microseconds}
        return usual.get(name) or figures.variant(scheme, operation, path, name)[0]

    yield header(["path", "configuration"], MAIN_SCHEMES)
    for path in ["neon", *OFFLOADED]:
        titles = {"usual": "as usual", "cold": "cold caches"}
        for name, title in (titles | (CONFIGURATIONS if path != "neon" else {})).items():
            cells = (triple(time(s, each, path, name) for each in EXCHANGE) for s in MAIN_SCHEMES)
            yield row(f"`{path}`" if name == "usual" else "", title, *cells)


def seed_expansion(figures: Figures) -> Iterator[str]:
    yield header(["encapsulation, with the DRBG's time"], MAIN_SCHEMES)
    calls = (figures.call(scheme, "encaps", "fabric") for scheme in MAIN_SCHEMES)
    yield row(
        "every byte from the DRBG", *(whole(c.microseconds + c.random_microseconds) for c in calls)
    )
    expanded = (figures.variant(scheme, "encaps", "fabric", "expanded") for scheme in MAIN_SCHEMES)
    yield row("a seed, expanded on the Keccak unit", *(whole(sum(times)) for times in expanded))


def preset_areas(figures: Figures) -> Iterator[str]:
    titles = ["LUTs", "flip-flops", "DSPs", "36 Kb block RAMs", "logic delay, ns", "fan-out"]
    yield header(["preset (synthesised)"], titles)
    for name in PRESET_TRAITS:
        area = figures.preset(name)
        counts = (whole(area[kind]) for kind in ("lut", "ff", "dsp"))
        rest = f"{area['bram36']:g}", f"{area['logic_ns']:.2f}", area["fanout"]
        yield row(f"`{name}`{PRESET_NOTES.get(name, '')}", *counts, *rest)
    yield row("the XC7Z020 has", *others.XC7Z020, "", "")


def sizes_of(cycles: Iterable[str], kind: str) -> list[str]:
    """Cycles have names such as "509/ternary"."""
    return [name.partition("/")[0] for name in cycles if name.endswith(f"/{kind}")]


def product_cycles(figures: Figures) -> Iterator[str]:
    presets = {f"`{name}`": figures.preset(name)["cycles"] for name in ("small", "default", "fast")}
    yield header(["n"], presets)
    for n in sizes_of(presets["`default`"], "ternary"):
        pairs = (f"{each[f'{n}/ternary']:,} / {each[f'{n}/large']:,}" for each in presets.values())
        yield row(n, *pairs)


def montgomery_cycles(figures: Figures) -> Iterator[str]:
    cycles = figures.preset("rsa")["cycles"]
    sizes = sizes_of(cycles, "montgomery")
    yield header(["bits"], sizes)
    counts = (whole(cycles[f"{bits}/montgomery"]) for bits in sizes)
    yield row("cycles of a product, slot to slot (exact)", *counts)


def thousands_of_instructions(figures: Figures, scheme: str, operation: str, path: str) -> str:
    instructions = figures.call(scheme, operation, path).instructions
    assert instructions is not None
    return whole(instructions / 1000)


def peer_instructions(figures: Figures) -> Iterator[str]:
    yield header(["scheme"], ["PQClean", "best peer for each", "our `neon`", "our `coprocessor`"])
    for scheme, theirs in others.PEER_INSTRUCTIONS.items():
        ours = (
            " / ".join(thousands_of_instructions(figures, scheme, each, path) for each in EXCHANGE)
            for path in FAST_PATHS
        )
        yield row(scheme, *theirs, *ours)


def ntruencrypt_times(figures: Figures) -> Iterator[str]:
    titles = [*(f"{path}, µs" for path in COMMON_PATHS), "its instructions", "the reference's"]
    yield header(["set", "operation"], titles)
    for scheme, operations in others.REFERENCE_INSTRUCTIONS.items():
        for operation, reference in operations.items():
            yield row(
                scheme if operation == "keygen" else "",
                operation,
                *times(figures, scheme, operation),
                thousands_of_instructions(figures, scheme, operation, "coprocessor") + "k",
                reference,
            )


def ntruencrypt_partitions(figures: Figures) -> Iterator[str]:
    titles = ["1: nothing", "2: the products", "3: and the generators", "4: everything"]
    yield header(["set", "operation"], [*titles, "4 over 1", "4 over 2", "cycles of 4"])
    for scheme in NTRUENCRYPT:
        for operation in ENCRYPTION:
            neon, products, fabric = (
                figures.call(scheme, operation, path) for path in [*FAST_PATHS, "fabric"]
            )
            generators = figures.variant(scheme, operation, "fabric", GENERATORS)[0]
            spent = neon.microseconds, products.microseconds, generators, fabric.microseconds
            yield row(
                scheme if operation == "encrypt" else "",
                operation,
                *map(whole, spent),
                *(f"{slower / fabric.microseconds:.1f}{TIMES}" for slower in spent[:2]),
                whole(fabric.pl_cycles),
            )


def ntruencrypt_phases(figures: Figures) -> Iterator[str]:
    titles = ["thesis, software", "thesis, co-design", "our `neon`", "our `coprocessor`"]
    yield header(["work", "our phases"], titles)
    spent = [figures.call("ees401ep1", "encrypt", path).phases for path in FAST_PATHS]
    for work, phases, theirs in others.THESIS_ENCRYPTION:
        ours = (whole(sum(on_path[phase] for phase in phases)) for on_path in spent)
        yield row(work, ", ".join(phases), *theirs, *ours)
    yield row("total", "", *others.THESIS_ENCRYPTION_TOTAL, "as above", "as above")


def rsa_times(figures: Figures) -> Iterator[str]:
    titles = ["portable", "neon", "OpenSSL", "coprocessor", "speed-up over neon"]
    yield header(["bits", "operation"], [*titles, "thesis, software", "thesis, codesign"])
    for bits, openssl in others.OPENSSL.items():
        for operation in (each for each in OPERATIONS if each.startswith("modexp")):
            calls = (figures.call(f"rsa{bits}", operation, path) for path in COMMON_PATHS)
            *software, offloaded = (milliseconds(call.microseconds) for call in calls)
            yield row(
                bits if operation == "modexp" else "",
                f"`{operation}`",
                *software,
                openssl.get(operation, ""),
                offloaded,
                speed_up(figures, f"rsa{bits}", operation),
                *others.THESIS_RSA.get((bits, operation), ["", ""]),
            )
