"""What the ARM, the bus and each unit did during one call, and when."""

import itertools
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from zyntru import interface
from zyntru.context import OFFLOADED
from zyntru.measure import report, settings
from zyntru.measure.records import Event, Result

ARM, JOBS = "ARM", "jobs"
# The virtual board's lanes, in the order in which they are shown.
BOARD_LANES = {
    "job": JOBS,
    "read": "bus: packet",
    "write": "bus: reply",
    **{
        f"unit{bit.bit_length() - 1}": name.removeprefix("UNITS_").lower()
        for name, bit in vars(interface).items()
        if name.startswith("UNITS_")
    },
    "wipe": "wipe",
}
BASES = {
    "modelled": "modelled on the virtual board, with the fabric's lanes from its RTL",
    "measured": "measured on a board by the profiling hooks, which see no bus and no units",
}
TEXT_COLUMNS = 64
# The ARM does no work of ours in these.
IDLE_PHASES = {"wait": ".", "random": "r"}


class Span(NamedTuple):
    """A stretch of one lane, in microseconds from the call's start."""

    lane: str
    name: str
    start: float
    end: float


@dataclass(frozen=True)
class Timeline:
    """One call. Its `result` has its settings, and its totals by phase."""

    result: Result
    spans: list[Span]

    @property
    def microseconds(self) -> float:
        """The whole call, with the caller's random source."""
        return max(span.end for span in self.spans)

    @property
    def lanes(self) -> dict[str, list[Span]]:
        """The lanes in which anything happened."""
        order = [ARM, *BOARD_LANES.values()]
        found = {lane: [span for span in self.spans if span.lane == lane] for lane in order}
        return {lane: spans for lane, spans in found.items() if spans}

    @property
    def title(self) -> str:
        """The call, its time and its settings."""
        result = self.result
        words = [
            f"{result.scheme} {result.operation} on {result.path}: {result.microseconds:,.0f} µs"
        ]
        words[0] += " a key" * (result.operation == "keygen_batch")
        words += [f"and {result.random_microseconds:,.0f} in the random source"] * (
            result.random_microseconds >= 0.5
        )
        if result.path in OFFLOADED:
            words += settings.describe({"preset": result.preset, "fabric_mhz": result.fabric_mhz})
        if result.offload is not None:
            words += settings.describe({"offload": settings.partition_name(result.offload)})
        return ", ".join(words)

    def __str__(self) -> str:
        rows = (
            [lane, self._drawn(spans), f"{_working(spans) / self.microseconds:.0%}"]
            for lane, spans in self.lanes.items()
        )
        scale = f"0{f'{self.microseconds:,.0f} µs':>{TEXT_COLUMNS - 1}}"
        return f"{self.title}\n{report.table(['lane', scale, 'working'], rows)}"

    def _drawn(self, spans: Sequence[Span]) -> str:
        """A character for what fills most of each column."""
        width = self.microseconds / TEXT_COLUMNS
        columns: list[dict[str, float]] = [{} for _ in range(TEXT_COLUMNS)]
        for span in spans:
            for at in range(int(span.start / width), min(int(span.end / width) + 1, TEXT_COLUMNS)):
                mark = IDLE_PHASES.get(span.name, "#")
                inside = min(span.end, (at + 1) * width) - max(span.start, at * width)
                columns[at][mark] = columns[at].get(mark, 0) + inside
        return "".join(max(marks, key=marks.__getitem__, default=" ") for marks in columns)


def _working(spans: Iterable[Span]) -> float:
    return sum(span.end - span.start for span in spans if span.name not in IDLE_PHASES)


def _phases(events: Sequence[Event], end: float) -> Iterator[Span]:
    changes = [
        (0.0, "other"),
        *((event.microseconds, event.name) for event in events if event.kind == "phase"),
    ]
    for (start, name), (stop, _) in itertools.pairwise([*changes, (end, "")]):
        if stop > start:
            yield Span(ARM, name, start, stop)


def _jobs(events: Sequence[Event], mhz: float | None) -> Iterator[Span]:
    """The ARM may see a job's end late, so its length is the fabric's own count where possible."""
    starts, ends = (
        [e for e in events if (e.kind, e.name) == ("job", name)] for name in ("started", "ended")
    )
    for number, (start, seen) in enumerate(zip(starts, ends, strict=False), 1):
        counted = start.microseconds + seen.cycles / mhz if mhz else seen.microseconds
        yield Span(JOBS, f"job {number}", start.microseconds, min(counted, seen.microseconds))


def _activity(lines: Iterable[str], mhz: float) -> Iterator[Span]:
    jobs = itertools.count(1)
    for lane, value, start, end in map(str.split, lines):
        name = interface.Opcode(int(value)).name if lane.startswith("unit") else lane
        name += f" {next(jobs)}" if lane == "job" else ""
        yield Span(BOARD_LANES[lane], name, int(start) / mhz, int(end) / mhz)


def assemble(
    result: Result, events: Sequence[Event], activity: Iterable[str] | None = None
) -> Timeline:
    """From the firmware's events, and from the lines of the virtual board's --activity if any."""
    # A batch's result is for one key, but its events are for all.
    end = max(result.microseconds + result.random_microseconds, events[-1].microseconds)
    if activity is None:
        fabric = _jobs(events, result.fabric_mhz)
    else:
        fabric = _activity(activity, result.assumptions["fabric_mhz"])
    # The wipe after an earlier call may reach into this one, though this one uses no fabric.
    spans = [*_phases(events, end), *(fabric if result.path in OFFLOADED else [])]
    rounded = (
        span._replace(start=round(span.start, 3), end=round(min(span.end, end), 3))
        for span in spans
    )
    return Timeline(result, [span for span in rounded if span.end > span.start])


def basis_of(timelines: Iterable[Timeline]) -> str:
    """Where their times come from, as a sentence."""
    bases = dict.fromkeys(timeline.result.basis for timeline in timelines)
    return f"Times are {', or '.join(BASES[basis] for basis in bases)}."


def _trace_events(timeline: Timeline, process: int) -> Iterator[Mapping[str, Any]]:
    def about(kind: str, thread: int, **arguments: object) -> Mapping[str, Any]:
        return {"ph": "M", "name": kind, "pid": process, "tid": thread, "args": arguments}

    yield about("process_name", 0, name=f"{timeline.title} ({timeline.result.basis})")
    # Perfetto takes a thread's number to be unique among all processes.
    for thread, (lane, spans) in enumerate(timeline.lanes.items(), 100 * process):
        yield about("thread_name", thread, name=lane)
        yield about("thread_sort_index", thread, sort_index=thread)
        for span in spans:
            times = {"ts": span.start, "dur": round(span.end - span.start, 3)}
            yield {
                "ph": "X",
                "name": span.name,
                "cat": lane,
                "pid": process,
                "tid": thread,
                **times,
            }


def to_chrome_trace(timelines: Sequence[Timeline]) -> str:
    """Chrome's trace-event JSON. Each timeline is a process, and each lane a thread."""
    events = (
        event for number, each in enumerate(timelines, 1) for event in _trace_events(each, number)
    )
    about = {"basis": basis_of(timelines), "results": [asdict(each.result) for each in timelines]}
    trace = {"displayTimeUnit": "ns", "otherData": about, "traceEvents": list(events)}
    return json.dumps(trace) + "\n"
