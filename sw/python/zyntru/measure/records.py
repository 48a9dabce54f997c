"""One benchmark result, and how it follows from the firmware's raw counters."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from zyntru.measure.identity import UNKNOWN, preset_of
from zyntru.offload import from_mask

Basis = Literal["modelled", "measured"]
PATHS = ["peer", "portable", "neon", "coprocessor", "fabric"]

# The library's phases, but for the caller's random source, which is no part of a call's time.
PHASES = ["sample", "encode", "hash", "multiply", "invert", "transfer", "wait", "erase"]


@dataclass(frozen=True)
class Result:
    """One operation on one path. For a batch, every figure is per key.

    `boot` tells apart the boots of a real board, whose results are never compared with each other.
    `cold_microseconds` is the same call after the caches and the branch predictor were emptied,
    which only firmware can do. `offload` is None on every path but "fabric".
    """

    scheme: str
    operation: str
    path: str
    basis: Basis
    instructions: int | None
    microseconds: float
    wait_microseconds: float
    pl_cycles: int
    phases: dict[str, float]
    random_microseconds: float = 0
    engine_cycles: int = 0
    products_offloaded: float = 0
    products_in_software: float = 0
    coherent: bool = True
    interrupt: bool = False
    assumptions: dict[str, Any] = field(default_factory=dict)
    boot: int = 1
    preset: str = UNKNOWN
    fabric_mhz: float | None = None
    cold_microseconds: float | None = None
    offload: list[str] | None = None
    expand_seeds: bool = False
    steps_declined: float = 0


class Event(NamedTuple):
    """A "phase" of this name begins, or a "job" has "started" or "ended" after so many cycles."""

    microseconds: float
    kind: str
    name: str
    cycles: int


def event_of(raw: dict[str, str], clock_hz: int) -> Event:
    """Raises KeyError or ValueError for an event that no firmware prints."""
    kind = "job" if "job" in raw else "phase"
    if raw[kind] not in (["started", "ended"] if kind == "job" else [*PHASES, "random", "other"]):
        raise ValueError("a name is damaged")
    return Event(int(raw["at"]) * 1e6 / clock_hz, kind, raw[kind], int(raw.get("cycles", 0)))


def from_counters(raw: dict[str, str], basis: Basis, assumptions: dict[str, Any]) -> Result:
    """Raises KeyError, ValueError or ArithmeticError for counters that no firmware prints."""
    names = "scheme", "operation", "path"
    if raw["path"] not in PATHS or not all(raw[key].isdecimal() for key in raw.keys() - names):
        raise ValueError("a value is damaged")
    count = int(raw["count"])

    def microseconds(ticks: int) -> float:
        return round(ticks * 1e6 / int(raw["clock_hz"]) / count, 2)

    ticks = int(raw["ticks"]) - int(raw["random"])
    phases = {phase: int(raw[phase]) for phase in PHASES}
    phases["other"] = ticks - sum(phases.values())
    if ticks <= 0 or microseconds(ticks) <= 0:
        raise ValueError("the call took no time")

    def later(name: str) -> int:
        """A counter that the first release's firmware does not print."""
        return int(raw.get(name, 0))

    registers = map(later, ["abilities", "limits", "units"])
    return Result(
        scheme=raw["scheme"],
        operation=raw["operation"],
        path=raw["path"],
        basis=basis,
        # A real Cortex-A9 also counts instructions that it speculates and drops.
        instructions=round(int(raw["instructions"]) / count) if basis == "modelled" else None,
        microseconds=microseconds(ticks),
        wait_microseconds=microseconds(phases["wait"]),
        pl_cycles=round(int(raw["pl_cycles"]) / count),
        phases={phase: microseconds(spent) for phase, spent in phases.items()},
        random_microseconds=microseconds(int(raw["random"])),
        engine_cycles=round(int(raw["engine_cycles"]) / count),
        products_offloaded=int(raw["products_offloaded"]) / count,
        products_in_software=int(raw["products_in_software"]) / count,
        coherent=raw["coherent"] == "1",
        interrupt=raw["interrupt"] == "1",
        assumptions=assumptions,
        preset=assumptions.get("preset") or preset_of(*registers),
        fabric_mhz=assumptions.get("fabric_mhz") or round(later("fabric_hz") / 1e6, 1) or None,
        cold_microseconds=microseconds(later("cold_ticks")) or None,
        offload=from_mask(int(raw["offload"])) if raw["path"] == "fabric" else None,
        expand_seeds=bool(later("expand_seeds")),
        steps_declined=later("steps_declined") / count,
    )
