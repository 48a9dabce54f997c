"""Checks and measures designs, each as a job of its own. Every step of a job is cached."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from zyntru._system.processes import side_by_side
from zyntru.engines import board, cases, conformance, reference
from zyntru.engines.points import Point
from zyntru.errors import CheckFailed, Error, InputError
from zyntru.rtl import shell, synthesis, workshop
from zyntru.rtl.designs import Design

Findings = dict[str, Any]

# The clock that the presets' limit on logic delay stands for.
TARGET_MHZ = 150.0


def _cycles(design: Design) -> Findings:
    program = shell.build_shell(design)
    bench = [Path(str(module.__file__)) for module in (cases, conformance, reference, shell)]
    counts = workshop.remembered(
        "cycles", [program.name, str(design), *bench], lambda _: conformance.check(design, program)
    )
    cycles, slot_cycles = counts["ternary" if design.times_ternary else "large"]
    transform_cycles, _ = counts.get("transform", (None, None))
    return {"cycles": cycles, "slot_cycles": slot_cycles, "transform_cycles": transform_cycles}


def _area(design: Design, cycles: int) -> Findings:
    engine, rest = synthesis.of_engine(design), synthesis.of_surroundings(design)
    luts = synthesis.equivalent_luts(engine)
    # The presets' rule: routing may take as long again as the logic.
    credible_mhz = math.floor(1000 / (2 * max(engine["logic_ns"], rest["logic_ns"])))
    return {
        **engine,
        "equivalent_luts": luts,
        "area_delay": round(luts * cycles * engine["logic_ns"] / 1000),
        "fits": synthesis.devices_that_hold(engine, rest),
        "mhz": min(TARGET_MHZ, credible_mhz),
    }


def _findings(design: Design, with_synthesis: bool) -> Iterator[Findings]:
    cycles = _cycles(design)
    yield {"correct": True, **cycles}
    area = _area(design, cycles["cycles"]) if with_synthesis else {"mhz": TARGET_MHZ}
    yield area
    if design.scheme:
        yield board.time_scheme(design, design.scheme, area["mhz"])
    if design.transforms:
        times = board.time_software_ntt(design.n, design.q, int(design.parameters["root"]))
        yield {"software_ntt_microseconds": times}


def evaluate(design: Design, with_synthesis: bool = True) -> Point:
    """A failure ends the job, and the point keeps what was found before it."""
    found: Findings = {}
    try:
        for findings in _findings(design, with_synthesis):
            found |= findings
    except cases.WrongResult as failure:
        operands = str(cases.save(design, failure.case))
        found |= {"correct": False, "error": str(failure), "operands_file": operands}
    except CheckFailed as failure:
        found |= {"correct": False, "error": str(failure)}
    except (Error, OSError) as failure:
        found |= {"error": str(failure)}
    return Point(design.engine, design.parameters, **found)


def explore(
    designs: Sequence[Design],
    *,
    jobs: int | None = None,
    with_synthesis: bool = True,
    progress: bool = False,
) -> list[Point]:
    """A point for each design, in their order. One that fails has an `error`; the rest go on.

    Parameters
    ----------
    designs
        From `design` or `sweep`.
    jobs
        How many to work on at a time. By default, one for each core.
    with_synthesis
        Without it there is no area or delay, and times are at the virtual board's usual clock.
    progress
        Show a progress bar.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    workshop.require_checkout()
    work = partial(evaluate, with_synthesis=with_synthesis)
    return side_by_side(work, designs, jobs=jobs, unit="point" if progress else None)
