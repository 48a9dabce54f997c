"""Benchmark results as figures. Every axis says whether it is modelled, measured or exact."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from matplotlib.figure import Figure

from zyntru.context import OFFLOADED
from zyntru.errors import InputError
from zyntru.formats.images import literal
from zyntru.measure import panels, settings, sweeps
from zyntru.measure.report import by_operation, origins
from zyntru.measure.results import PHASES, Result
from zyntru.measure.timeline_plot import PHASE_COLOURS
from zyntru.measure.timeline_plot import timeline_lanes as timeline_lanes

if TYPE_CHECKING:
    from pandas import DataFrame

BASELINES = {"neon": "NEON software", "portable": "portable C"}
# What the ARM still does when the coprocessor has the ring arithmetic. It also has less to erase.
KEPT_PHASES = ["sample", "encode", "hash"]
PATH_COLOURS = {"portable": "C7", "neon": "C0", "coprocessor": "C1", "fabric": "C2"}

Paths = Mapping[str, Result]


class _Row(NamedTuple):
    label: str
    paths: Paths


def _source(results: Sequence[Result]) -> str:
    return panels.source([result.basis for result in results])


def phase_bars(results: Sequence[Result], paths: Sequence[str] = ("neon", "coprocessor")) -> Figure:
    """Where the time goes: a stacked bar for each scheme on these paths, or else on any."""
    chosen = [result for result in results if result.path in paths] or list(results)
    if not chosen:
        raise InputError("there is no result to plot")
    names = origins(chosen)
    schemes = list(dict.fromkeys(result.scheme for result in chosen))
    bars: dict[str, dict[str, Result]] = {}
    for result, differences in sorted(
        settings.variants(chosen), key=lambda each: schemes.index(each.result.scheme)
    ):
        origin = [names[result.basis, result.boot]] * (len(names) > 1)
        label = ", ".join([result.scheme, result.path, *origin, *settings.describe(differences)])
        bars.setdefault(result.operation, {})[label] = result
    labels = {operation: list(rows) for operation, rows in bars.items()}
    figure, made = panels.panels(labels, 0.22, f"microseconds ({_source(chosen)})")
    for operation, panel in made.items():
        shown = list(bars[operation].values())
        starts = [0.0] * len(shown)
        for phase in [*PHASES, "other"]:
            widths = [result.phases.get(phase, 0) for result in shown]
            colour = PHASE_COLOURS[phase]
            last = panel.barh(range(len(shown)), widths, left=starts, label=phase, color=colour)
            starts = [start + width for start, width in zip(starts, widths, strict=True)]
        totals = [f"{result.microseconds:,.0f}" for result in shown]
        panel.bar_label(last, totals, padding=3, fontsize="small")
        panel.set_xlim(0, 1.2 * max(starts))
    return panels.legend(figure)


def speed_up(paths: Paths, baseline: str = "neon", path: str = "coprocessor") -> float:
    """The baseline's time over the path's."""
    return paths[baseline].microseconds / paths[path].microseconds


def amdahl_limit(software: Result, offloaded: Result | None = None) -> float:
    """The speed-up if only sampling, encoding and hashing took any time, or infinity without them.

    Caches make those phases a little shorter on one path than on another. With the call's result
    on the path "coprocessor", it takes the shorter of each, and is then never below that speed-up.
    """
    both = [software, offloaded or software]
    kept = sum(min(result.phases.get(phase, 0) for result in both) for phase in KEPT_PHASES)
    return software.microseconds / kept if kept > 0 else math.inf


def _compared(
    results: Sequence[Result], baseline: str, paths: Sequence[str]
) -> dict[str, list[_Row]]:
    """By operation, the rows that have the baseline and one of the paths."""
    groups = {
        key: found
        for key, found in by_operation(results).items()
        if baseline in found and found.keys() & paths
    }
    if not groups:
        raise InputError(
            f"a speed-up needs results on both the {baseline} and the {' or the '.join(paths)} path"
        )
    has_one_basis = len(origins(results)) == 1
    rows: dict[str, list[_Row]] = {}
    for (scheme, operation, origin), found in groups.items():
        label = ", ".join([scheme, *origin.split(", ")[has_one_basis:]])
        rows.setdefault(operation, []).append(_Row(label, found))
    return rows


def _labels(rows: Mapping[str, Sequence[_Row]]) -> dict[str, list[str]]:
    return {title: [row.label for row in its_rows] for title, its_rows in rows.items()}


def speed_up_bars(results: Sequence[Result], baseline: str = "neon") -> Figure:
    """How many times faster each offloaded path is than NEON software, or than "portable" C."""
    if baseline not in BASELINES:
        raise InputError(f"the baseline must be {' or '.join(BASELINES)}")
    rows = _compared(results, baseline, OFFLOADED)
    paths = [path for path in OFFLOADED if any(result.path == path for result in results)]
    quantity = f"times faster than {BASELINES[baseline]} ({_source(results)})"
    figure, made = panels.panels(_labels(rows), 0.1 + 0.12 * len(paths), quantity)
    thickness = 0.8 / len(paths)
    for operation, panel in made.items():
        for number, path in enumerate(paths):
            values = {
                place - 0.4 + (number + 0.5) * thickness: speed_up(row.paths, baseline, path)
                for place, row in enumerate(rows[operation])
                if path in row.paths
            }
            colour = PATH_COLOURS[path]
            bars = panel.barh(
                list(values), list(values.values()), thickness, label=path, color=colour
            )
            panel.bar_label(bars, fmt="%.1f", padding=3, fontsize="small")
        panel.axvline(1, color="black", linewidth=0.8, linestyle=":", label="no gain")
        panel.margins(x=0.15)
    return panels.legend(figure)


def amdahl_bars(results: Sequence[Result]) -> Figure:
    """The coprocessor's speed-up against NEON software, inside the most that it could be."""
    rows = _compared(results, "neon", ["coprocessor"])
    quantity = f"times faster than NEON software ({_source(results)})"
    figure, made = panels.panels(_labels(rows), 0.3, quantity)
    for operation, panel in made.items():
        achieved = [speed_up(row.paths) for row in rows[operation]]
        limits = [
            amdahl_limit(row.paths["neon"], row.paths["coprocessor"]) for row in rows[operation]
        ]
        pairs = list(zip(achieved, limits, strict=True))
        places, colour = range(len(pairs)), PATH_COLOURS["coprocessor"]
        panel.barh(places, achieved, 0.7, color=colour, label="achieved by the coprocessor")
        widths = [limit if limit < math.inf else value for value, limit in pairs]
        outlines = panel.barh(places, widths, 0.7, fill=False, label="Amdahl's limit")
        texts = (
            f"{value:.1f} of {limit:.1f}" if limit < math.inf else f"{value:.1f}, no limit"
            for value, limit in pairs
        )
        panel.bar_label(outlines, list(texts), padding=3, fontsize="small")
        panel.set_xlim(0, 1.4 * max(widths))
    return panels.legend(figure)


def rsa_beside_kems(results: Sequence[Result], rsa: str = "rsa2048") -> Figure:
    """The public-key and the secret-key operation of each KEM and of RSA, on a log scale."""
    sides = {
        "encapsulation, or RSA with e = 65537": ("encaps", "modexp_public"),
        "decapsulation, or RSA by the CRT": ("decaps", "modexp_crt"),
    }
    compared = _compared(results, "neon", ["coprocessor"])
    rows = {}
    for title, (of_kems, of_rsa) in sides.items():
        own = [row for row in compared.get(of_rsa, []) if row.paths["neon"].scheme == rsa]
        if not own:
            raise InputError(f"this needs results of {rsa} for modexp_public and modexp_crt")
        rows[title] = compared.get(of_kems, []) + own
    quantity = f"microseconds, on a log scale ({_source(results)})"
    figure, made = panels.panels(_labels(rows), 0.3, quantity)
    every = [
        result.microseconds
        for each in rows.values()
        for row in each
        for result in row.paths.values()
    ]
    for title, panel in made.items():
        # A bar's length would mean nothing on a scale without an origin.
        for path, side, offset in ("neon", "left", 7), ("coprocessor", "right", -7):
            times = [row.paths[path].microseconds for row in rows[title]]
            panel.plot(times, range(len(times)), "o", color=PATH_COLOURS[path], label=path)
            for place, time in enumerate(times):
                where: dict[str, Any] = {"textcoords": "offset points", "ha": side, "va": "center"}
                panel.annotate(
                    f"{time:,.0f}", (time, place), (offset, 0), fontsize="small", **where
                )
        panel.set(xscale="log", xlim=(min(every) / 3, max(every) * 4))
        panel.grid(axis="x", alpha=0.3)
    return panels.legend(figure)


def sweep_bars(table: "DataFrame") -> Figure:
    """A bar for each row of a table from `zyntru.sweep`, with its speed-up against NEON."""
    if table.empty:
        raise InputError("there is no result to plot")
    table = table.assign(label=sweeps.labels(table))
    groups = dict(list(table.groupby("operation", sort=False)))
    labels = {operation: list(rows.label) for operation, rows in groups.items()}
    figure, made = panels.panels(labels, 0.24, f"microseconds ({panels.source(list(table.basis))})")
    for operation, panel in made.items():
        for path, rows in groups[operation].reset_index().groupby("path", sort=False):
            bars = panel.barh(rows.index, rows.microseconds, color=PATH_COLOURS[path], label=path)
            gains = [f" ({gain:.1f}x)" * (path != "neon") for gain in rows.speed_up]
            texts = [
                f"{time:,.0f}{gain}" for time, gain in zip(rows.microseconds, gains, strict=True)
            ]
            panel.bar_label(bars, texts, padding=3, fontsize="small")
        panel.margins(x=0.5)
    return panels.legend(figure)


def cycles_against_n(lengths: Sequence[int], cycles: Mapping[str, Sequence[int]]) -> Figure:
    """A curve for each named series of the coprocessor's cycle counts."""
    figure = Figure(figsize=(8, 4.5), constrained_layout=True)
    panel = figure.subplots()
    curves = [
        panel.plot(lengths, counts, marker="o", markersize=4)[0] for counts in cycles.values()
    ]
    panel.set(xlabel="n (coefficients)", ylabel="fabric cycles (exact)")
    panel.set(xlim=(0, None), ylim=(0, None))
    panel.grid(alpha=0.3)
    # Named afterwards, because a legend leaves out a label that starts with an underscore.
    for text, name in zip(
        panel.legend(curves, [" "] * len(curves)).get_texts(), cycles, strict=True
    ):
        text.set_text(literal(str(name)))
    return figure
