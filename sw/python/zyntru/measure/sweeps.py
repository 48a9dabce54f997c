"""Benchmarks every combination of some settings, and gives the results as one table."""

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from zyntru import ports as attachments
from zyntru._system.progress import with_progress
from zyntru.context import OFFLOADED
from zyntru.errors import InputError, unknown_name
from zyntru.measure import benchmark, settings, this_machine
from zyntru.measure.preset_traits import PRESET_TRAITS
from zyntru.measure.results import PHASES, Result
from zyntru.measure.virtual_board import VirtualBoard
from zyntru.offload import Offload, chosen

if TYPE_CHECKING:
    from pandas import DataFrame

PORTS, CACHES = ["acp", "hp"], ["warm", "cold"]
LEAST_MHZ, MOST_MHZ = 1, 250
MAX_POINTS = 1000
# The columns that say how a call was made. The first three mean nothing in software.
SETTINGS = ["preset", "fabric_mhz", "port", "partition", "cache"]

Value = TypeVar("Value")


class Point(NamedTuple):
    """None is whatever the board has."""

    preset: str | None
    mhz: float | None
    port: str | None


def _listed(values: Value | Iterable[Value]) -> list[Value]:
    """One value may stand for a list of it."""
    is_list = isinstance(values, Iterable) and not isinstance(values, str)
    return list(values) if is_list else [values]  # type: ignore[arg-type,list-item]


def _choices(kind: str, values: str | Iterable[str], known: Sequence[str]) -> list[str]:
    names: list[str] = _listed(values)
    for name in names:
        if name not in known:
            raise unknown_name(kind, name, known)
    return list(dict.fromkeys(names))


def _or_usual(values: Sequence[Any]) -> Sequence[Any]:
    return values or [None]


def _clocks(values: float | Iterable[float]) -> list[float]:
    clocks: list[float] = _listed(values)
    for clock in clocks:
        if isinstance(clock, str) or not LEAST_MHZ <= clock <= MOST_MHZ:
            raise InputError(
                f"a clock is a number of MHz from {LEAST_MHZ} to {MOST_MHZ}, not {clock!r}"
            )
    return list(dict.fromkeys(map(float, clocks)))


def _row(result: Result, cache: str, baseline: Result) -> dict[str, Any]:
    def time(of: Result) -> float:
        return of.microseconds if cache == "warm" else of.cold_microseconds or math.nan

    fabric = {
        "preset": result.preset,
        "fabric_mhz": result.fabric_mhz,
        "port": result.assumptions.get("port"),
    }
    # Only the warm call is timed by phase.
    details = {
        "pl_cycles": result.pl_cycles,
        "steps_declined": result.steps_declined,
    } | result.phases
    return {
        **{name: getattr(result, name) for name in ("scheme", "operation", "path", "basis")},
        **(fabric if result.path in OFFLOADED else {}),
        "partition": None if result.offload is None else settings.partition_name(result.offload),
        "cache": cache,
        "microseconds": time(result),
        "speed_up": time(baseline) / time(result),
        **(details if cache == "warm" else {}),
    }


def _table(
    results: Sequence[Result], software: Sequence[Result], caches: Sequence[str]
) -> "DataFrame":
    import pandas  # which takes seconds to load on a board

    baselines = {(each.scheme, each.operation): each for each in software}
    calls = list(baselines)
    ordered = sorted(results, key=lambda each: calls.index((each.scheme, each.operation)))
    rows = [
        _row(each, cache, baselines[each.scheme, each.operation])
        for each in ordered
        for cache in caches
    ]
    columns = ["scheme", "operation", "path", *SETTINGS, "basis", "microseconds", "speed_up"]
    table = pandas.DataFrame(
        rows, columns=[*columns, "pl_cycles", "steps_declined", *PHASES, "other"]
    )
    table.attrs["assumptions"] = [
        each.assumptions for each in results if each.path in OFFLOADED
    ] or [software[0].assumptions]
    return table


def labels(table: "DataFrame") -> list[str]:
    """For each row: its scheme, its path, and each setting that differs between rows."""
    named = [
        name for name in ["basis", *SETTINGS] if table.groupby("path")[name].nunique().max() > 1
    ]
    patterns = {
        "fabric_mhz": "{:g} MHz",
        "preset": "preset {}",
        "port": "{} port",
        "cache": "{} caches",
    }
    return [
        ", ".join(
            [
                row.scheme,
                row.path,
                *(
                    patterns.get(name, "{}").format(value)
                    for name, value in row[named].dropna().items()
                ),
            ]
        )
        for _, row in table.iterrows()
    ]


@contextlib.contextmanager
def _place(
    point: Point, attachment: attachments.Attachment | None, board: VirtualBoard | None
) -> Iterator[dict[str, Any]]:
    """The options that have `bench` run at the point."""
    if board:
        options = ["--fabric-mhz", f"{point.mhz:.10g}"] if point.mhz else []
        yield {
            "board": board.with_options(*options, *["--port", point.port or ""] * bool(point.port))
        }
        return
    with attachment.running_at(point.mhz) if attachment and point.mhz else contextlib.nullcontext():
        yield {"attachment": attachment}


def sweep(
    schemes: Sequence[str],
    only: Sequence[str] = (),
    *,
    mhz: float | Iterable[float] = (),
    presets: str | Iterable[str] = (),
    ports: str | Iterable[str] = (),
    partitions: str | Iterable[Offload] = (),
    caches: str | Iterable[str] = "warm",
    attachment: attachments.Attachment | None = None,
    board: VirtualBoard | None = None,
    noncoherent: bool = False,
    interrupt: bool = False,
    progress: bool = False,
) -> "DataFrame":
    """A pandas table, with a row for each call at each combination of the values.

    The fabric's settings do not affect software, which has one row for each cache state. `speed_up`
    is against NEON in the same cache state. The other parameters are those of `bench`.

    Parameters
    ----------
    mhz
        Clocks of the fabric. A real board needs PYNQ, and takes only those up to its present one.
    presets, ports
        A port is "acp" or "hp". A real board has those of its bitstream.
    partitions
        Each is an `offload` for the path "fabric", such as "products,hash".
    caches
        "warm" or "cold". Only the virtual board can empty its caches.
    """
    only = only.split() if isinstance(only, str) else only
    paths, _ = benchmark.select(only)
    operations = [word for word in only if word not in benchmark.PATHS]
    if operations == list(only):
        paths = [path for path in paths if path != "portable"]
    named: list[Offload] = _listed(partitions)
    masks = list(dict.fromkeys(",".join(chosen(each)) for each in named))
    if masks and "fabric" not in paths:
        raise InputError('partitions are only for the path "fabric"')
    states = _choices("cache state", caches, CACHES) or CACHES[:1]
    presets, ports = (
        _choices("preset", presets, list(PRESET_TRAITS)),
        _choices("port", ports, PORTS),
    )
    clocks = _clocks(mhz)
    axes = _or_usual(presets), _or_usual(clocks), _or_usual(ports)
    if math.prod(map(len, [*axes, _or_usual(masks)])) > MAX_POINTS:
        raise InputError(f"that is more than {MAX_POINTS:,} points")
    points = itertools.starmap(Point, itertools.product(*axes))

    if board is None and (attachment or attachments.on_zynq()):
        if ports or "cold" in states:
            raise InputError(
                "a real board has its bitstream's port, and Linux cannot empty the caches"
            )
        if set(paths) & set(OFFLOADED):
            attachment = attachment or attachments.attach()
            for preset in presets:
                this_machine.require_preset(attachment, preset)
    else:
        board = board or VirtualBoard()

    def run(point: Point, words: Sequence[str], mask: str | None = None) -> list[Result]:
        with _place(point, attachment, board) as place:
            place |= {"noncoherent": noncoherent, "interrupt": interrupt}
            return benchmark.bench(
                schemes,
                [*words, *operations],
                preset=point.preset,
                offload=mask,
                **place,
            )

    software = run(Point(None, None, None), ["neon", *["portable"] * ("portable" in paths)])
    runs = [
        (point, path, mask)
        for point in points
        for path in paths
        if path in OFFLOADED
        for mask in _or_usual(masks if path == "fabric" else [])
    ]
    results = [result for result in software if result.path in paths]
    for point, path, mask in with_progress(runs, len(runs), "run", progress):
        results += run(point, [path], mask)
    return _table(results, [result for result in software if result.path == "neon"], states)
