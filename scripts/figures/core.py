"""The tables of the core without a CPU."""

from collections.abc import Iterator

from figures import others
from figures.store import AREA, Figures
from figures.tables import header, row, triple, whole
from figures.variants import EXCHANGE, MAIN_SCHEMES

SHOWN_SETS = [*MAIN_SCHEMES, "mlkem768", "sntrup-677-3251-202", "sntrup-757-3727-232"]
SHOWN_CIPHERS = ["ees401ep1", "ees1087ep1", "ees1499ep1"]
BUILDS = {
    "core": "everything",
    "core-ntruhps2048677": "`ntruhps2048677`, to encapsulate and decapsulate",
}


def _cycles(figures: Figures, name: str, operations: list[str]) -> str:
    return triple(figures.preset("core")["cycles"][f"{name}/{each}"] for each in operations)


def _operations(name: str) -> list[str]:
    return ["encrypt", "decrypt"] if name in SHOWN_CIPHERS else EXCHANGE


def core_cycles(figures: Figures) -> Iterator[str]:
    yield header(
        ["set"],
        ["loading the public / secret key", "keygen / encaps / decaps, or encrypt / decrypt"],
    )
    for name in SHOWN_SETS + SHOWN_CIPHERS:
        loads = _cycles(figures, name, ["load_public", "load_secret"])
        yield row(name, loads, _cycles(figures, name, _operations(name)))


def core_areas(figures: Figures) -> Iterator[str]:
    yield header(["build"], ["LUTs", "flip-flops", "DSPs", "block RAMs", "logic delay"])
    for name, title in BUILDS.items():
        lut, ff, dsp, bram36, logic_ns, _ = (figures.preset(name)[key] for key in AREA)
        yield row(title, whole(lut), whole(ff), dsp, f"{bram36:g}", f"{logic_ns:.2f} ns")
    yield row("the XC7Z020 has", *others.XC7Z020, "")


def core_comparison(figures: Figures) -> Iterator[str]:
    yield header(["design", "set", "our cycles", "theirs", "their area and conditions"], [])
    for design, results, conditions in others.WITHOUT_A_CPU:
        for index, (name, reported) in enumerate(results.items()):
            ours = _cycles(figures, name, _operations(name))
            yield row(design * (index == 0), name, ours, reported, conditions * (index == 0))
