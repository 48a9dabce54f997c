"""Timelines as a figure."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from zyntru.errors import InputError
from zyntru.formats.images import literal
from zyntru.measure import timelines
from zyntru.measure.panels import WIDTH_INCHES
from zyntru.measure.results import PHASES
from zyntru.measure.timelines import ARM, JOBS, Span, Timeline

PHASE_COLOURS = {phase: f"C{number}" for number, phase in enumerate([*PHASES, "other"])}
PHASE_COLOURS |= {"erase": "C8", "other": "C7"}
# The ARM does no work of ours in these two, so they are pale.
PHASE_COLOURS |= {"wait": "#d9d9d9", "random": "#c6dbef"}
FABRIC_COLOUR, JOB_COLOUR = "#17becf", "#1b4f72"
# Of the time axis, that a letter of a command's name covers.
LETTER_SHARE = 0.0062


def _colour(span: Span) -> str:
    if span.lane == ARM:
        return PHASE_COLOURS[span.name]
    return JOB_COLOUR if span.lane == JOBS else FABRIC_COLOUR


def _draw(panel: Axes, timeline: Timeline, axis_microseconds: float) -> None:
    for row, spans in enumerate(timeline.lanes.values()):
        extents = [(span.start, span.end - span.start) for span in spans]
        # An edge keeps the shortest spans visible.
        colours = list(map(_colour, spans))
        panel.broken_barh(
            extents, (row - 0.4, 0.8), facecolors=colours, edgecolors=colours, linewidth=0.3
        )
        for span in spans if spans[0].lane not in (ARM, JOBS) else []:
            if (
                span.name.isupper()
                and span.end - span.start > LETTER_SHARE * axis_microseconds * len(span.name)
            ):
                middle = (span.start + span.end) / 2
                panel.text(middle, row, span.name, ha="center", va="center", fontsize=6)
    panel.set_yticks(range(len(timeline.lanes)), list(timeline.lanes), fontsize="small")
    panel.set(xlim=(0, axis_microseconds), ylim=(len(timeline.lanes) - 0.4, -0.6))
    panel.set_title(literal(timeline.title), loc="left", fontsize="medium")
    panel.spines[["top", "right"]].set_visible(False)


def timeline_lanes(shown: Timeline | Sequence[Timeline], same_scale: bool = False) -> Figure:
    """A panel for each timeline, with a row for each lane. Each has its own scale, by default."""
    every = [shown] if isinstance(shown, Timeline) else list(shown)
    if not every:
        raise InputError("there is no timeline to plot")
    heights = [0.05 + 0.2 * len(timeline.lanes) for timeline in every]
    figure = Figure(
        figsize=(WIDTH_INCHES, 0.8 + sum(heights) + 0.6 * len(every)), constrained_layout=True
    )
    key, *panels = figure.subplots(1 + len(every), gridspec_kw={"height_ratios": [0.3, *heights]})
    longest = max(timeline.microseconds for timeline in every)
    for panel, timeline in zip(panels, every, strict=True):
        _draw(panel, timeline, longest if same_scale else timeline.microseconds)
    panels[-1].set_xlabel(f"Microseconds. {timelines.basis_of(every)}")
    used = {span.name for timeline in every for span in timeline.lanes[ARM]}
    patches = [
        Patch(color=colour, label=phase) for phase, colour in PHASE_COLOURS.items() if phase in used
    ]
    key.legend(
        handles=patches,
        loc="center",
        ncol=len(patches),
        frameon=False,
        fontsize="small",
        columnspacing=1,
    )
    key.axis("off")
    return figure
