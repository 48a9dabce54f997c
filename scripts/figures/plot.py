"""The manual's plots: time by phase, time against area, and one call's timelines."""

import hashlib
import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from figures import partitions, timelines
from figures.store import Figures
from figures.variants import EXCHANGE, MAIN_SCHEMES
from zyntru.measure.results import Result
from zyntru.measure.timelines import Timeline

# Matplotlib is slow to load, and lint seldom needs it. So each drawing imports it.
if TYPE_CHECKING:
    from matplotlib.figure import Figure

SEAL = "<!-- Drawn by `make generate`. The SHA-256 of its figures and the text above: "
PATHS = ["neon", "coprocessor", "fabric"]


def sealed(drawing: str, shown: object) -> str:
    digest = hashlib.sha256(f"{shown}{drawing}".encode()).hexdigest()
    return f"{drawing}{SEAL}{digest} -->\n"


def svg(present: Path, shown: object, draw: Callable[[], "Figure"]) -> str:
    """Each version of Matplotlib writes other bytes, so a file whose seal still fits is kept."""
    text = present.read_text() if present.exists() else ""
    if text == sealed(text.partition(SEAL)[0], shown):
        return text
    drawing = io.StringIO()
    draw().savefig(drawing, format="svg", metadata={"Date": None})
    return sealed(drawing.getvalue(), shown)


def draw_phases(calls: Sequence[Result]) -> "Figure":
    from zyntru.measure.plots import phase_bars

    return phase_bars(calls, PATHS)


def draw_timelines(shown: Sequence[Timeline]) -> "Figure":
    from zyntru.measure.plots import timeline_lanes

    return timeline_lanes(shown)


def draw_partitions(points: Sequence[partitions.Point]) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4), constrained_layout=True)
    thousands = [point.area["lut"] / 1000 for point in points]
    names = [f"+ {point.groups[-1]}" if point.groups else "products" for point in points]
    for index, panel in enumerate(figure.subplots(1, len(EXCHANGE))):
        for scheme in MAIN_SCHEMES:
            times = [point.times[scheme][index] for point in points]
            panel.plot(thousands, times, marker="o", markersize=4, label=scheme)
        panel.set(xlabel="thousands of LUTs (from synthesis)", ylim=(0, None))
        panel.set_title(EXCHANGE[index], loc="left")
        panel.secondary_xaxis("top").set_xticks(thousands, names, rotation=90, fontsize="small")
        panel.grid(alpha=0.3)
    figure.axes[0].set_ylabel("microseconds (modelled)")
    figure.axes[0].legend(frameon=False, fontsize="small", loc="center left")
    return figure


def generate(figures: Figures, project: Path) -> dict[str, str]:
    calls = [
        figures.call(scheme, operation, path)
        for scheme in MAIN_SCHEMES
        for path in PATHS
        for operation in EXCHANGE
    ]
    bars = [(call.scheme, call.operation, call.microseconds, call.phases) for call in calls]
    points = partitions.growing(figures)
    phases, areas = "docs/phases.svg", "docs/partitions.svg"
    lanes, stored = "docs/timelines.svg", (project / timelines.FILE).read_text()
    return {
        lanes: svg(project / lanes, stored, lambda: draw_timelines(timelines.from_text(stored))),
        phases: svg(project / phases, bars, lambda: draw_phases(calls)),
        areas: svg(project / areas, points, lambda: draw_partitions(points)),
    }
