"""The commands that show where a call's time goes, and how it changes with the settings."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from zyntru import ports
from zyntru._system.progress import stopwatch
from zyntru.cli.console import keep_results, table_stream
from zyntru.cli.measuring import board_of, driving_words
from zyntru.errors import InputError
from zyntru.formats.images import check_image_name, image_file
from zyntru.formats.waveforms import recorded
from zyntru.formats.writing import Output, check_targets
from zyntru.measure import benchmark, real_board, report, sweeps, timelines, tracing
from zyntru.measure.timelines import Timeline
from zyntru.measure.virtual_board import FunctionCost

if TYPE_CHECKING:
    from pandas import DataFrame

KEY = "In the ARM's lane, # is work, . is waiting for the fabric, and r is the random source."


def _targets(arguments: Namespace, *names: str) -> list[Path]:
    check_image_name(arguments.plot)
    targets = [path for name in ["json", "plot", *names] if (path := getattr(arguments, name))]
    inputs = [getattr(arguments, "log", None), arguments.board]
    check_targets(targets, arguments.force, list(filter(None, inputs)))
    return targets


def _from_a_board(arguments: Namespace, request: list[str]) -> list[Timeline]:
    if arguments.waveform or arguments.preset:
        raise InputError("--waveform and --preset do not go with --serial or --log")
    if arguments.log:
        boots = real_board.boots_in_log(arguments.log)
    else:
        boots = real_board.boots_on_serial(
            arguments.serial, [*request, "timeline", *driving_words(arguments)]
        )
    scheme, operation, *paths = request
    found = {
        each.result.path: each
        for each in tracing.timelines_in(boots)
        if (each.result.scheme, each.result.operation) == (scheme, operation)
    }
    if missing := [path for path in paths if path not in found]:
        line = " ".join([scheme, operation, *missing, "timeline"])
        raise InputError(
            f"{arguments.log or arguments.serial} has no such events: send the firmware `{line}`"
        )
    return [found[path] for path in paths]


def _from_here(arguments: Namespace, request: list[str]) -> list[Timeline]:
    scheme, operation, *paths = request
    if arguments.waveform and len(paths) > 1:
        raise InputError("--waveform records one call: name one path")
    if arguments.depth is not None and not arguments.waveform:
        raise InputError("--depth needs --waveform")
    depth = ["--depth", arguments.depth] if arguments.depth is not None else []
    board = None if ports.on_zynq() else board_of(arguments).with_options(*depth)
    options = {
        name: getattr(arguments, name)
        for name in ("noncoherent", "interrupt", "expand_seeds", "preset")
    }
    with recorded(arguments.waveform, arguments.force) as waveform, stopwatch(sys.stderr.isatty()):
        return [
            tracing.timeline(
                scheme,
                operation,
                path,
                board=board,
                waveform=waveform,
                offload=arguments.offload if path == "fabric" else None,
                **options,
            )
            for path in paths
        ]


def _timeline_outputs(arguments: Namespace, found: Sequence[Timeline]) -> Iterator[Output]:
    if arguments.json:
        yield Output(arguments.json, timelines.to_chrome_trace(found).encode())
    if arguments.plot:
        # Matplotlib takes seconds to load on a board.
        from zyntru.measure.plots import timeline_lanes

        yield image_file(timeline_lanes(found), arguments.plot)


def timeline(arguments: Namespace) -> None:
    """Draw what the ARM, the bus and each unit do during one call.

    The virtual board shows every lane. A real board shows the ARM's phases and the jobs.
    The JSON is in Chrome's trace-event format, which Perfetto opens.
    """
    request = tracing.request_for(
        arguments.scheme, arguments.operation, list(dict.fromkeys(arguments.paths))
    )
    targets = _targets(arguments, "waveform")
    found = (_from_a_board if arguments.log or arguments.serial else _from_here)(arguments, request)
    parts = [*map(str, found), f"{KEY}\n{timelines.basis_of(found)}"]
    results = [each.result for each in found]
    parts += filter(None, [report.conditions(results)])
    parts += [report.assumed(each.assumptions for each in results)] * (
        results[0].basis == "modelled"
    )
    outputs = _timeline_outputs(arguments, found)
    keep_results(outputs, arguments.force, "\n\n".join(parts), table_stream(targets))


def _sweep_outputs(arguments: Namespace, table: "DataFrame") -> Iterator[Output]:
    if arguments.csv:
        yield Output(arguments.csv, table.to_csv(index=False).encode())
    if arguments.json:
        yield Output(arguments.json, table.to_json(orient="records", indent=1).encode() + b"\n")
    if arguments.plot:
        from zyntru.measure.plots import sweep_bars

        yield image_file(sweep_bars(table), arguments.plot)


def _printed(table: "DataFrame") -> str:
    formats = {"fabric_mhz": "{:g}", "microseconds": "{:,.1f}", "speed_up": "{:.1f}x"}
    shown = table.loc[:, :"speed_up"].dropna(axis="columns", how="all")
    rows = (
        [
            formats.get(name, "{}").format(value) if known else "-"
            for (name, value), known in zip(row.items(), row.notna(), strict=True)
        ]
        for _, row in shown.iterrows()
    )
    header = [{"speed_up": "vs neon"}.get(name, name) for name in shown.columns]
    return report.table(header, rows, len(header) - 2)


def sweep(arguments: Namespace) -> None:
    """Time schemes at every combination of clock, preset, port, partition and cache state.

    On a board under PYNQ, the clock and the partition change without a new bitstream.
    """
    targets = _targets(arguments, "csv")
    table = sweeps.sweep(
        list(dict.fromkeys(arguments.schemes)),
        arguments.only,
        mhz=arguments.mhz,
        presets=arguments.presets,
        ports=arguments.ports,
        partitions=arguments.partitions,
        caches=arguments.caches,
        board=None if ports.on_zynq() else board_of(arguments),
        noncoherent=arguments.noncoherent,
        interrupt=arguments.interrupt,
        progress=sys.stderr.isatty(),
    )
    parts = [_printed(table)]
    parts += [report.assumed(table.attrs["assumptions"])] * (table.basis[0] == "modelled")
    keep_results(
        _sweep_outputs(arguments, table), arguments.force, "\n\n".join(parts), table_stream(targets)
    )


def profile(arguments: Namespace) -> None:
    """Show one call's cost by function, on the virtual board.

    The call has warm caches, and its random source counts too.
    """
    if arguments.top < 0:
        raise InputError(f"--top takes a count of functions, or 0 for all, not {arguments.top}")
    words = tracing.request_for(arguments.scheme, arguments.operation, [arguments.path])
    board = board_of(arguments)
    if arguments.preset:
        board = board.with_preset(arguments.preset)
    elif arguments.path == "fabric":
        board = board.for_fabric(words[0])
    settings = benchmark.setting_words(arguments.offload, arguments.expand_seeds)
    settings += board.port_words(arguments.noncoherent, arguments.interrupt)
    with stopwatch(shown=sys.stderr.isatty()):
        total, *costs = board.profile(words + settings)
    shown, rest = costs[: arguments.top or None], costs[arguments.top or len(costs) :]
    sums = (
        sum(getattr(cost, name) for cost in rest) for name in ("instructions", "cycles", "share")
    )
    shown += [FunctionCost(f"({len(rest)} more: --top 0 lists them)", *sums)] * bool(rest)
    rows = (
        [cost.function, f"{cost.instructions:,.0f}", f"{cost.cycles:,.0f}", f"{cost.share:.1%}"]
        for cost in [*shown, total]
    )
    print(" ".join(words + settings))
    print(
        report.table(
            ["function", "instructions (exact)", "CPU cycles (modelled)", "share"], rows, 1
        )
    )
    print(f"\n{report.assumed([board.assumptions()])}")
