"""Four ways to draw trits: their RTL against a model, their cost, and their distribution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from zyntru.engines.studies import sampler_models as models
from zyntru.engines.studies import uniformity
from zyntru.engines.studies.kinds import (
    SECRET_ADDRESSES,
    VARIABLE_TIME,
    Findings,
    Parameters,
    Study,
)
from zyntru.errors import CheckFailed, InputError
from zyntru.rtl import designs, presets, verilation, workshop
from zyntru.rtl.bare import BareSimulation
from zyntru.rtl.catalogue import SLOT_LENGTH, Choices, Value
from zyntru.rtl.circuits import Circuit

TOP = "zyntru_compared_sampler"
PROGRAM = workshop.PROJECT / "bsp/virtual/sampler/draw_samples.cpp"
FOLDERS = "research/samplers", "units/sampler", "units/sorter", "engines/common", "common"
# Those of ntruhps2048677, whose last coefficient is always 0.
DEFAULT_N, DEFAULT_WEIGHT = 676, 254
# Enough to show the modulo's bias of 1 in 128.
TRITS, MOST_SAMPLES = 2**21, 2**15
MODELLED_SAMPLES = 16
# So short that each arrangement comes up some 200 times: n and the weight.
SHORT_SAMPLES, SHORT = 20_000, {False: (4, 0), True: (6, 4)}
SIGNIFICANCE = 1e-6
THIRDS = (1 / 3,) * 3


@dataclass(frozen=True)
class Method:
    model: Callable[[Sequence[int], int, int], list[int]]
    options: tuple[str, ...] = ()
    hazards: tuple[str, ...] = ()
    # Of each residue, where the weight is not fixed.
    chances: tuple[float, ...] = THIRDS


# In the order of the RTL's parameter Method.
METHODS = {
    "modulo": Method(models.modulo, chances=(86 / 256, 85 / 256, 85 / 256)),
    "rejection": Method(models.rejection, ("width",), (VARIABLE_TIME,)),
    "sorting": Method(models.sorting, ("weight",)),
    "fisher-yates": Method(models.fisher_yates, ("weight",), (VARIABLE_TIME, SECRET_ADDRESSES)),
}


def _sizes_of(preset: str, fixed_weight: bool) -> dict[str, Value]:
    ring = presets.ring_of(preset)
    if not preset.startswith("ntruhps" if fixed_weight else ("ntruhps", "ntruhrss")):
        schemes = "NTRU-HPS" if fixed_weight else "NTRU-HPS and NTRU-HRSS"
        raise InputError(f"it draws for {schemes}, not for {preset}")
    return {"n": int(ring["n"]) - 1, "weight": int(ring["q"]) // 8 - 2}


def choose(method: Method, preset: str | None, given: Parameters) -> dict[str, Value]:
    named = _sizes_of(preset, "weight" in method.options) if preset else {}
    if twice := named.keys() & given.keys():
        raise InputError(f"the parameter set gives n and the weight, so leave out {min(twice)}")
    choices = Choices({**named, **given})
    n = choices.number("n", DEFAULT_N, 2, SLOT_LENGTH)
    if "width" in method.options:
        choices.power_of_two("width", 2, 1, 8)
    if "weight" in method.options:
        alike = max(1, n * DEFAULT_WEIGHT // DEFAULT_N // 2)
        if choices.number("weight", 2 * alike, 2, n) % 2:
            raise InputError("weight must be even, for as many of 1 as of -1")
    return choices.taken


def circuit(study: Study) -> Circuit:
    packages = [path for path in workshop.sources() if path.stem.endswith("_pkg")]
    files = (
        path for folder in FOLDERS for path in sorted((workshop.HARDWARE / folder).glob("*.sv"))
    )
    parameters = {
        "Method": list(METHODS).index(study.engine),
        "Width": int(study.parameters.get("width", 1)),
    }
    return Circuit(
        TOP, designs.design("comba"), list(dict.fromkeys([*packages, *files])), parameters
    )


class Drawn(NamedTuple):
    """A row for each sample."""

    cycles: uniformity.Samples
    words: uniformity.Samples
    trits: uniformity.Samples


class Bench(BareSimulation):
    def __init__(self, method: Method, program: Path, seed: int) -> None:
        super().__init__(program, seed)
        self.method, self.random = method, np.random.default_rng(seed)

    def draw(self, count: int, n: int, weight: int, stalls: bool = False) -> Drawn:
        """Each sample must have its weight, and the first ones must be the model's."""
        words = self.random.integers(2**64, size=count * (n // 2 + 4), dtype=np.uint64).tolist()
        self._write([count, n, weight, stalls, *words])
        rows = np.array(self._read()).reshape(count, -1)
        drawn = Drawn(rows[:, 0], rows[:, 1], rows[:, 2:])

        start = 0
        for taken, trits in zip(drawn.words, drawn.trits[:MODELLED_SAMPLES], strict=False):
            if trits.tolist() != self.method.model(words[start : start + n + 64], n, weight):
                raise CheckFailed(f"a sample of {n} trits is not the model's")
            start += taken
        if weight and any(((drawn.trits == r).sum(axis=1) != weight // 2).any() for r in (1, 2)):
            raise CheckFailed("a sample has the wrong weight")
        return drawn

    def chances(self, n: int, weight: int) -> tuple[float, ...]:
        return (1 - weight / n, weight / n / 2, weight / n / 2) if weight else self.method.chances


def _p_values(bench: Bench, drawn: Drawn, weight: int) -> dict[str, float]:
    """A failed test raises CheckFailed, unless it shows a bias that the method is known to have."""
    fixed, short = bool(weight), SHORT[bool(weight)]
    short_samples = bench.draw(SHORT_SAMPLES, *short).trits
    found = {
        "places": uniformity.places(
            drawn.trits, bench.chances(drawn.trits.shape[1], weight), fixed
        ),
        "arrangements": uniformity.arrangements(short_samples, bench.chances(*short), fixed),
        **({} if fixed else {"balance": uniformity.balance(drawn.trits)}),
    }
    for test, p in found.items():
        if p < SIGNIFICANCE and (test != "balance" or bench.method.chances == THIRDS):
            raise CheckFailed(f"the test of {test} rejects the distribution: p = {p:.1e}")
    return found


def measure(study: Study, program: Path, seed: int = 1) -> Findings:
    method, n, weight = (
        METHODS[study.engine],
        study.number("n"),
        int(study.parameters.get("weight", 0)),
    )
    with Bench(method, program, seed) as bench:
        bench.draw(MODELLED_SAMPLES, n, weight, stalls=True)
        drawn = bench.draw(min(TRITS // n, MOST_SAMPLES), n, weight)
        p_values = _p_values(bench, drawn, weight)
    if drawn.cycles.min() != drawn.cycles.max() and VARIABLE_TIME not in method.hazards:
        raise CheckFailed("the cycles depend on the random input")
    return {
        "cycles": round(drawn.cycles.mean()),
        "most_cycles": int(drawn.cycles.max()),
        "random_bits": round(drawn.words.mean() * models.WORD_BITS),
        "most_random_bits": int(drawn.words.max()) * models.WORD_BITS,
        "p_values": p_values,
        "hazards": list(method.hazards),
    }


def build(of: Circuit) -> Path:
    return verilation.build(of.design, TOP, [PROGRAM], of.rtl, options=of.overrides)


def check(study: Study) -> Findings:
    program = build(circuit(study))
    bench = [Path(__file__), Path(models.__file__), Path(uniformity.__file__)]
    inputs: list[str | Path] = [program.name, str(study), *bench]
    return dict(workshop.remembered("samples", inputs, lambda _: measure(study, program)))
