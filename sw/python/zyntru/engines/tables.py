"""Points as plain text: a table for each kind of them, and a legend for those that are shown."""

from collections.abc import Callable, Iterator, Sequence

from zyntru.engines.points import ASIC, TARGETS, Point, pareto_front
from zyntru.engines.studies.samplers import METHODS
from zyntru.measure import report
from zyntru.rtl.catalogue import ENGINES

ENGINES_LEGEND = """\
Cycles are exact, and leave out loading and unloading the engine. Area and logic delay are the
engine's alone, synthesised by Yosys without placement or routing. ELUT charges for DSPs and block
RAM, ADP is ELUT x cycles x logic delay in microseconds, and * marks the Pareto front of each ring,
for large and for ternary operands. `fits` is for the whole coprocessor.
Times are modelled on the virtual board."""
SAMPLERS_LEGEND = """\
A sample's cycles and random bits are exact: the mean and the most, over a seeded run. Bits are
taken in words of 64. The p-values are from chi-squared tests. `balance` is against exact thirds,
and shows the bias of modulo. A sampler with a hazard is for research, and is in no preset."""
METHODS_LEGEND = """\
A soft core's cycles are exact, with a memory that never waits, and its area is without that memory.
hls is checked by C simulation only. It has not been synthesised, so it has no cycles or area."""
FPGA_LEGEND = "Area and logic delay are synthesised by Yosys, without placement or routing."
ASIC_LEGEND = """\
Gate equivalents (GE) are synthesised by Yosys, for the OSU cells of 180 nm, and leave out the
memories. The period is from OpenSTA, without wires, a clock tree or the memories' access times.
Cycles are exact, and leave out loading and unloading an engine. Compare only ratios with other
processes."""
NTT_METHODS = "picorv32", "hls"
VERDICTS = {True: "yes", False: "NO", None: "-"}

Columns = Callable[[Point], dict[str, str]]


def _cell(value: float | None, places: int = 0) -> str:
    return "-" if value is None else f"{value:,.{places}f}"


def _area(point: Point) -> dict[str, str]:
    """By the columns' titles."""
    if point.target == ASIC:
        gates, bits = _cell(point.gate_equivalents), _cell(point.memory_bits)
        return {"GE": gates, "memory bits": bits, "period ns": _cell(point.period_ns, 2)}
    counts = {"LUT": _cell(point.lut), "FF": _cell(point.ff), "DSP": _cell(point.dsp)}
    return counts | {"BRAM36": _cell(point.bram36, 1), "logic ns": _cell(point.logic_ns, 2)}


def _listing(title: str, points: Sequence[Point], columns: Columns) -> str:
    """Each point's name and parameters, then the columns, its area, and any hazards."""
    rows = []
    for point in points:
        parameters = (
            f"{name}={value}" for name, value in point.parameters.items() if name != "root"
        )
        row = {title: point.engine, "parameters": " ".join(parameters) or "-"}
        hazards = {"hazards": ", ".join(point.hazards) or "-"}
        rows.append(
            row
            | columns(point)
            | _area(point)
            | (hazards if any(each.hazards for each in points) else {})
        )
    return report.table(list(rows[0]), (list(row.values()) for row in rows))


def _product(point: Point) -> dict[str, str]:
    return {"correct": VERDICTS[point.correct], "cycles": _cell(point.cycles)}


def _sample(point: Point) -> dict[str, str]:
    bits = {"random bits": _cell(point.random_bits), "most bits": _cell(point.most_random_bits)}
    return _product(point) | {"most": _cell(point.most_cycles)} | bits


def _transform(point: Point) -> dict[str, str]:
    return {"correct": VERDICTS[point.correct], "cycles": _cell(point.transform_cycles)}


def _distributions(points: Sequence[Point]) -> str:
    tests = ["places", "arrangements", "balance"]
    rows = (
        [str(point), *(f"{point.p_values[t]:.2g}" if t in point.p_values else "-" for t in tests)]
        for point in points
    )
    return report.table(["p-values", *tests], rows, 1)


def _units(point: Point) -> str:
    rows = (
        [
            unit,
            _cell(gates),
            f"{gates / (point.gate_equivalents or 1):.1%}",
            _cell(point.unit_memory_bits[unit]),
        ]
        for unit, gates in point.unit_gate_equivalents.items()
    )
    return f"{point}\n" + report.table(["unit", "GE", "share", "memory bits"], rows, 1)


def _engines(points: Sequence[Point]) -> str:
    front = pareto_front(points)
    rows = (
        [
            *(point.engine + "*" * (point in front), point.ring, point.options or "-"),
            VERDICTS[point.correct],
            *(_cell(point.cycles), *_area(point).values()),
            *map(_cell, [point.equivalent_luts, point.area_delay]),
            "-" if point.fits is None else next(iter(point.fits), "neither"),
        ]
        for point in points
    )
    header = ["engine", "ring, n, q", "options", "correct", "cycles", *_area(points[0])]
    return report.table([*header, "ELUT", "ADP", "fits"], rows, 4)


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


def _parts_for(target: str, points: Sequence[Point]) -> Iterator[tuple[str, str]]:
    """Each table, and its legend."""
    legend = ASIC_LEGEND if target == ASIC else FPGA_LEGEND
    engines, samplers, methods = (
        [point for point in points if point.engine in names]
        for names in (ENGINES, METHODS, NTT_METHODS)
    )
    if engines and target == ASIC:
        yield _listing("engine", engines, _product), legend
    elif engines:
        yield _engines(engines), ENGINES_LEGEND
        if timed := [point for point in engines if point.scheme_microseconds]:
            yield _schemes(timed), ENGINES_LEGEND
        if transforming := [point for point in engines if point.transform_cycles]:
            yield _transforms(transforming), ENGINES_LEGEND
    if samplers:
        yield _listing("sampler", samplers, _sample), legend
        yield _distributions(samplers), SAMPLERS_LEGEND
    if methods:
        yield _listing("one transform", methods, _transform), f"{METHODS_LEGEND}\n{legend}"
    if others := [point for point in points if point not in [*engines, *samplers, *methods]]:
        yield _listing("part", others, lambda _: {}), legend
    yield from ((_units(point), legend) for point in points if point.unit_gate_equivalents)


def table(points: Sequence[Point]) -> str:
    """The points as plain-text tables, with a legend."""
    parts = [
        part
        for target in TARGETS
        for part in _parts_for(target, [point for point in points if point.target == target])
    ]
    legend = dict.fromkeys(line for _, legend in parts for line in legend.splitlines())
    return "\n\n".join([*(text for text, _ in parts), "\n".join(legend)])
