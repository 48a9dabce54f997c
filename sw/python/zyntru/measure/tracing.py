"""Runs one call for its timeline: on this board if it is one, or else on the virtual board."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from zyntru import ports
from zyntru.context import OFFLOADED
from zyntru.errors import InputError, unknown_name
from zyntru.measure import benchmark, this_machine, timelines
from zyntru.measure.boots import Boot, read_boots, results_of
from zyntru.measure.timelines import Timeline
from zyntru.measure.virtual_board import WATCHED, VirtualBoard
from zyntru.offload import Offload


def request_for(scheme: str, operation: str, paths: Sequence[str]) -> list[str]:
    """The benchmark's words that name these calls."""
    name = benchmark.name_of(scheme)
    if operation not in benchmark.operations_of(name):
        raise InputError(f"{name} has no operation {operation}")
    for path in paths:
        if path not in benchmark.PATHS:
            raise unknown_name("path", path, benchmark.PATHS)
    return [name, operation, *paths]


def timelines_in(boots: Sequence[Boot], activity: Sequence[str] | None = None) -> list[Timeline]:
    """Those of the calls whose events the boots printed. Raises if a boot has failed."""
    results_of(boots)
    return [
        timelines.assemble(result, boot.events[call], activity)
        for boot in boots
        for result in boot.results
        if (call := (result.scheme, result.operation, result.path)) in boot.events
    ]


def timeline(
    scheme: str,
    operation: str,
    path: str = "coprocessor",
    *,
    attachment: ports.Attachment | None = None,
    board: VirtualBoard | None = None,
    noncoherent: bool = False,
    interrupt: bool = False,
    offload: Offload | None = None,
    expand_seeds: bool = False,
    preset: str | None = None,
    waveform: str | Path | None = None,
) -> Timeline:
    """One call with warm caches. Print it, or draw it with `plots.timeline_lanes`.

    The options are those of `bench`. On the virtual board, `waveform` also records the call's
    signals: as FST if the name ends in .fst, and otherwise as VCD.
    """
    if offload is not None and path != "fabric":
        raise InputError('offload is only for the path "fabric"')
    words = [*request_for(scheme, operation, [path]), "timeline"]
    words += benchmark.setting_words(offload, expand_seeds)
    if board is None and (attachment or ports.on_zynq()):
        if waveform:
            raise InputError("only the virtual board records a waveform")
        used = (attachment or ports.attach()) if path in OFFLOADED else None
        if used and preset:
            this_machine.require_preset(used, preset)
        return timelines_in(read_boots(this_machine.answer(words, used), "measured"))[0]

    model = board or VirtualBoard()
    if preset:
        model = model.with_preset(preset, traced=bool(waveform))
    elif path == "fabric":
        model = model.for_fabric(words[0])
    words += model.port_words(noncoherent, interrupt)
    with tempfile.NamedTemporaryFile("r") as activity:
        recording = ["--during", WATCHED, "--activity", activity.name]
        recording += ["--waveform", str(waveform)] if waveform else []
        output = model.with_options(*recording).console("bench", " ".join(words))
        boots = read_boots(output.splitlines(), "modelled", model.assumptions())
        return timelines_in(boots, activity.readlines())[0]
