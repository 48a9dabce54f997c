"""What is known of a design, and that as JSON or CSV."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from zyntru.rtl.catalogue import Value
from zyntru.rtl.designs import describe

BASIS = {"cycles": "exact", "area": "synthesised", "microseconds": "modelled"}
SEPARATORS = {"fits": " ", "hazards": ", "}
FPGA, ASIC = TARGETS = "fpga", "asic"


@dataclass(frozen=True)
class Point:
    """docs/exploring.md describes the members. One that was not found is None, or empty."""

    engine: str
    parameters: dict[str, Value]
    correct: bool | None = None
    error: str | None = None
    cycles: int | None = None
    slot_cycles: int | None = None
    transform_cycles: int | None = None
    lut: int | None = None
    ff: int | None = None
    dsp: int | None = None
    bram36: float | None = None
    logic_ns: float | None = None
    equivalent_luts: int | None = None
    area_delay: int | None = None
    fits: list[str] | None = None
    mhz: float | None = None
    scheme: str | None = None
    scheme_microseconds: dict[str, float] = field(default_factory=dict)
    products_offloaded: int | None = None
    products_in_software: int | None = None
    software_ntt_microseconds: dict[str, float] = field(default_factory=dict)
    basis: dict[str, str] = field(default_factory=BASIS.copy)
    operands_file: str | None = None
    target: str = FPGA
    gate_equivalents: int | None = None
    memory_bits: int | None = None
    period_ns: float | None = None
    unit_gate_equivalents: dict[str, int] = field(default_factory=dict)
    unit_memory_bits: dict[str, int] = field(default_factory=dict)
    most_cycles: int | None = None
    random_bits: int | None = None
    most_random_bits: int | None = None
    p_values: dict[str, float] = field(default_factory=dict)
    hazards: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return describe(self.engine, self.parameters)

    @property
    def ring(self) -> str:
        """Its ring, n and q, as text."""
        return " ".join(str(self.parameters.get(name, "?")) for name in ("ring", "n", "q"))

    @property
    def task(self) -> str:
        """What its cycles are spent on. Only points that agree in this and the operands compete."""
        if "ring" in self.parameters:
            work = "" if self.cycles else "one transform, "
            return "{}{}, n = {}, q = {}".format(work, *self.ring.split())
        weight = self.parameters.get("weight")
        return (
            f"{self.parameters.get('n')} trits of {f'weight {weight}' if weight else 'any weight'}"
        )

    @property
    def operands(self) -> str:
        """Of the product that was timed."""
        return (
            "ternary" if self.engine == "sparse" else str(self.parameters.get("operands", "large"))
        )

    @property
    def options(self) -> str:
        """Its other parameters, as text."""
        hidden = "ring", "n", "q", "root"
        return " ".join(f"{k}={v}" for k, v in self.parameters.items() if k not in hidden)

    @property
    def cost(self) -> tuple[float, float] | None:
        """Equivalent LUTs or gates, and the task's microseconds at the speed of the logic alone."""
        area, ns = self.equivalent_luts or self.gate_equivalents, self.logic_ns or self.period_ns
        cycles = self.cycles or self.transform_cycles
        return (area, cycles * ns / 1000) if self.correct and area and cycles and ns else None


def pareto_front(points: Sequence[Point]) -> list[Point]:
    """Those that no point with the same task beats in one cost and matches in the other."""
    costs = [(point, cost) for point in points if (cost := point.cost)]
    return [
        point
        for point, (area, delay) in costs
        if not any(
            (other.task, other.operands, other.target) == (point.task, point.operands, point.target)
            and cost != (area, delay)
            and cost[0] <= area
            and cost[1] <= delay
            for other, cost in costs
        )
    ]


def to_json(points: Iterable[Point]) -> str:
    """The points, as `zyntru explore --json` writes them."""
    return json.dumps([asdict(point) for point in points], indent=1) + "\n"


def _flattened(point: Point) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for name, value in asdict(point).items():
        if isinstance(value, Mapping):
            prefix = "" if name == "parameters" else f"{name}."
            cells |= {prefix + key: each for key, each in value.items()}
        else:
            cells[name] = SEPARATORS[name].join(value) if isinstance(value, list) else value
    return cells


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def to_csv(points: Iterable[Point]) -> str:
    """A column for each parameter, and for each entry of the other mappings."""
    listed = list(points)
    rows = list(map(_flattened, listed))
    parameters = [name for point in listed for name in point.parameters]
    columns = dict.fromkeys(["engine", *parameters, *(name for row in rows for name in row)])
    text = io.StringIO()
    table: list[list[Any]] = [list(columns), *([row.get(name) for name in columns] for row in rows)]
    csv.writer(text).writerows(map(_inert, cells) for cells in table)
    return text.getvalue()
