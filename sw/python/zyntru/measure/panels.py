"""The layout that the plots share: a panel for each operation, under one legend."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from zyntru.formats.images import literal

WIDTH_INCHES, MOST_COLUMNS = 10, 3
SOURCES = {"modelled": "modelled on the virtual board", "measured": "measured on a board"}


def source(bases: Sequence[str]) -> str:
    return " and ".join(SOURCES[basis] for basis in sorted(set(bases)))


def _bands(labels: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Panels with the same rows stand side by side."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for title, rows in labels.items():
        alike.setdefault(tuple(rows), []).append(title)
    return [
        titles[at : at + MOST_COLUMNS]
        for titles in alike.values()
        for at in range(0, len(titles), MOST_COLUMNS)
    ]


def panels(
    labels: Mapping[str, Sequence[str]], inches_a_row: float, quantity: str
) -> tuple[Figure, dict[str, Axes]]:
    """Takes the labels of each panel's rows, by its title. The last axes are for `legend`."""
    bands = _bands(labels)
    heights = [0.3 + inches_a_row * len(labels[band[0]]) for band in bands]
    size = WIDTH_INCHES, 0.7 + sum(heights) + 0.7 * len(bands)
    figure = Figure(figsize=size, constrained_layout=True)
    # The legend has a row of its own, since PYNQ's Matplotlib makes no room for a figure's legend.
    grid = figure.add_gridspec(1 + len(bands), 6, height_ratios=[0.45, *heights])
    made = {}
    for row, band in enumerate(bands, 1):
        span = 6 // len(band)
        for column, title in enumerate(band):
            made[title] = panel = figure.add_subplot(grid[row, column * span : (column + 1) * span])
            rows = labels[title]
            panel.set_yticks(range(len(rows)), [literal(each) * (column == 0) for each in rows])
            panel.set_ylim(len(rows) - 0.4, -0.6)
            panel.set_title(literal(title), loc="left")
            panel.set_xlabel(quantity.replace(" (", "\n(") if len(band) > 1 else quantity)
            panel.spines[["top", "right"]].set_visible(False)
    figure.add_subplot(grid[0, :]).axis("off")
    return figure, made


def legend(figure: Figure) -> Figure:
    """Each name that any panel has used, once."""
    handles: dict[str, Any] = {}
    for panel in figure.axes:
        shown, names = panel.get_legend_handles_labels()
        handles |= dict(zip(names, shown, strict=True))
    spacing: dict[str, Any] = {"handlelength": 1, "handletextpad": 0.4, "columnspacing": 1}
    key = figure.axes[-1].legend(
        handles.values(), handles, loc="center", ncol=len(handles), frameon=False, **spacing
    )
    key.set_in_layout(False)  # or a wide one would squeeze the panels
    return figure
