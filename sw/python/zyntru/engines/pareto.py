"""Area against delay, for a set of points."""

from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from zyntru.engines.points import ASIC, Point, pareto_front
from zyntru.engines.sweeping import NAMES
from zyntru.errors import InputError
from zyntru.formats.images import literal
from zyntru.rtl.catalogue import ENGINES

COLUMNS = 2


def _label(point: Point, others: Sequence[Point]) -> str:
    """The options that tell it from its engine's other points."""
    siblings = [other.options.split() for other in others if other.engine == point.engine]
    own = [option for option in point.options.split() if any(option not in s for s in siblings)]
    return " ".join(own) or "ternary" * (point.operands == "ternary")


def _draw(panel: Axes, points: Sequence[Point]) -> None:
    costs = [(point, cost) for point in points if (cost := point.cost)]
    best = pareto_front(points)
    for operands, line in ("large", "solid"), ("ternary", "dotted"):
        if front := sorted(cost for p, cost in costs if p in best and p.operands == operands):
            areas, delays = zip(*front, strict=True)
            label = "Pareto front" + f", {operands} operands" * (points[0].engine in ENGINES)
            panel.step(areas, delays, where="post", color="grey", linestyle=line, label=label)
            panel.scatter(areas, delays, s=150, facecolors="none", edgecolors="grey")
    for number, engine in enumerate(NAMES):
        if own := [cost for point, cost in costs if point.engine == engine]:
            areas, delays = zip(*own, strict=True)
            hazards = {each: None for p in points if p.engine == engine for each in p.hazards}
            label = f"{engine} ({', '.join(hazards)})" if hazards else engine
            panel.scatter(
                areas, delays, color=colormaps["tab10"](number % 10), label=label, zorder=3
            )
    for point, cost in costs:
        text = _label(point, points)
        panel.annotate(
            literal(text), cost, xytext=(4, 4), textcoords="offset points", fontsize="x-small"
        )
    area = "gate equivalents without memories" if points[0].target == ASIC else "equivalent LUTs"
    panel.set(xscale="log", yscale="log", xlabel=f"{area} (synthesised)")
    panel.set(ylabel="microseconds\n(exact cycles x synthesised logic delay)")
    panel.margins(0.2)
    panel.grid(alpha=0.3)
    panel.legend(fontsize="small")


def pareto_plot(points: Sequence[Point]) -> Figure:
    """A panel for each task, such as a product in one ring, since only those can be compared."""
    tasks = list(dict.fromkeys((point.task, point.target) for point in points if point.cost))
    if not tasks:
        raise InputError("no point is both correct and synthesised, so there is nothing to plot")
    columns = min(COLUMNS, len(tasks))
    rows = -(-len(tasks) // columns)
    figure = Figure(figsize=(6.5 * columns, 4.5 * rows), constrained_layout=True)
    for number, (task, target) in enumerate(tasks, 1):
        panel = figure.add_subplot(rows, columns, number)
        panel.set_title(literal(task), loc="left")
        _draw(
            panel,
            [
                point
                for point in points
                if point.cost and (point.task, point.target) == (task, target)
            ],
        )
    return figure
