"""What is known of a design, and that as a table, JSON or CSV."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from zyntru.measure import report
from zyntru.rtl.catalogue import Value
from zyntru.rtl.designs import describe

BASIS = {"cycles": "exact", "area": "synthesised", "microseconds": "modelled"}
LEGEND = """\
Cycles are exact, and leave out loading and unloading the engine. Area and logic delay are the
engine's alone, synthesised by Yosys without placement or routing. ELUT charges for DSPs and block
RAM, ADP is ELUT x cycles x logic delay in microseconds, and * marks the Pareto front of each ring,
for large and for ternary operands. `fits` is for the whole coprocessor.
Times are modelled on the virtual board."""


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

    def __str__(self) -> str:
        return describe(self.engine, self.parameters)

    @property
    def ring(self) -> str:
        """Its ring, n and q, as text."""
        return " ".join(str(self.parameters.get(name, "?")) for name in ("ring", "n", "q"))

    @property
    def operands(self) -> str:
        """Of the product that was timed. Only points that agree in these and the ring compete."""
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
        """Equivalent LUTs, and the microseconds of a product at the speed of the logic alone."""
        if not (self.correct and self.equivalent_luts and self.cycles and self.logic_ns):
            return None
        return self.equivalent_luts, self.cycles * self.logic_ns / 1000


def pareto_front(points: Sequence[Point]) -> list[Point]:
    """Those that no point with the same product beats in one cost and matches in the other."""
    costs = [(point, cost) for point in points if (cost := point.cost)]
    return [
        point
        for point, (area, delay) in costs
        if not any(
            (other.ring, other.operands) == (point.ring, point.operands)
            and cost != (area, delay)
            and cost[0] <= area
            and cost[1] <= delay
            for other, cost in costs
        )
    ]


def _cell(value: float | None, places: int = 0) -> str:
    return "-" if value is None else f"{value:,.{places}f}"


def _engines(points: Sequence[Point]) -> str:
    front = pareto_front(points)
    rows = (
        [
            *(point.engine + "*" * (point in front), point.ring, point.options or "-"),
            {True: "yes", False: "NO", None: "-"}[point.correct],
            *map(_cell, [point.cycles, point.lut, point.ff, point.dsp]),
            *(_cell(point.bram36, 1), _cell(point.logic_ns, 2)),
            *map(_cell, [point.equivalent_luts, point.area_delay]),
            "-" if point.fits is None else next(iter(point.fits), "neither"),
        ]
        for point in points
    )
    header = ["engine", "ring, n, q", "options", "correct", "cycles", "LUT", "FF", "DSP", "BRAM36"]
    return report.table([*header, "logic ns", "ELUT", "ADP", "fits"], rows, 4)


def _schemes(points: Sequence[Point]) -> str:
    names = list(dict.fromkeys(name for point in points for name in point.scheme_microseconds))
    rows = (
        [
            *(point.engine, point.options or "-", str(point.scheme), _cell(point.mhz)),
            *(_cell(point.scheme_microseconds.get(name)) for name in names),
            _cell(sum(point.scheme_microseconds.values())),
            *map(_cell, [point.products_offloaded, point.products_in_software]),
        ]
        for point in points
    )
    header = ["engine", "options", "scheme", "MHz", *names, "whole", "offloaded", "in software"]
    return "Microseconds (modelled), and where the products ran\n" + report.table(header, rows, 3)


def _transforms(points: Sequence[Point]) -> str:
    rows = (
        [
            *(point.ring, point.options, _cell(point.transform_cycles), _cell(point.mhz)),
            _cell(point.mhz and (point.transform_cycles or 0) / point.mhz, 2),
            *(_cell(point.software_ntt_microseconds.get(name), 1) for name in ("portable", "neon")),
        ]
        for point in points
    )
    header = ["ring, n, q", "options", "cycles", "MHz", "engine", "A9, portable", "A9, NEON"]
    return "One transform: exact cycles, and modelled microseconds\n" + report.table(header, rows)


def table(points: Sequence[Point]) -> str:
    """The points as plain-text tables, with a legend."""
    parts = [_engines(points)]
    if timed := [point for point in points if point.scheme_microseconds]:
        parts.append(_schemes(timed))
    if transforming := [point for point in points if point.transform_cycles]:
        parts.append(_transforms(transforming))
    return "\n\n".join([*parts, LEGEND])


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
            cells[name] = " ".join(value) if isinstance(value, list) else value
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
