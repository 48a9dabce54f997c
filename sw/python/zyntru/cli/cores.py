"""The command that chooses a build of the core without a CPU."""

import sys
from argparse import Namespace

from zyntru import core
from zyntru._system.progress import stopwatch
from zyntru.cli.console import keep_results, table_stream
from zyntru.cli.exploring import check_export_name, make_argument
from zyntru.core.interface import Operation
from zyntru.formats.writing import Output, check_targets
from zyntru.measure import report
from zyntru.rtl.synthesis import devices_that_hold


def _cycle_table(cycles: dict[str, int]) -> str:
    split = [name.split("/") for name in cycles]
    sets = dict.fromkeys(name for name, _ in split)
    served = {operation for _, operation in split}
    operations = [each.name.lower() for each in Operation if each.name.lower() in served]
    cells = {name: f"{count:,}" for name, count in cycles.items()}
    rows = ([name, *(cells.get(f"{name}/{each}", "-") for each in operations)] for name in sets)
    return report.table(["exact cycles", *operations], rows, 1)


def _area_line(area: dict[str, float]) -> str:
    return (
        f"synthesised: {area['lut']:,} LUTs, {area['ff']:,} flip-flops, {area['dsp']} DSPs, "
        f"{area['bram36']:g} block RAMs and {area['logic_ns']} ns of logic\n"
        f"it fits: {', '.join(devices_that_hold(area)) or 'no Z-7020'}"
    )


def choose(arguments: Namespace) -> None:
    """Choose a build of the core without a CPU.

    The build has the named operations for the named sets, and only the units that they need.
    Simulating a build for the first time takes a minute or two, and synthesising it several.
    """
    design = core.design(arguments.sets, arguments.only)
    check_export_name(arguments.export)
    targets = [arguments.export] if arguments.export else []
    check_targets(targets, arguments.force)
    parts = [f"units: {', '.join(design.units)}\nROM: {design.instructions:,} instructions"]
    with stopwatch(shown=sys.stderr.isatty()):
        parts += [_cycle_table(core.cycles(design))] if arguments.cycles else []
        parts += [_area_line(core.area(design))] if arguments.area else []
    parts += [f"To package it: make ip CORE={make_argument(path)}" for path in targets]
    outputs = [Output(path, design.package().encode()) for path in targets]
    keep_results(outputs, arguments.force, "\n\n".join(parts), table_stream(targets))
