"""Checks and measures designs, each as a job of its own. Every step of a job is cached."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from zyntru._system.processes import side_by_side
from zyntru.engines import board, cases, conformance, reference
from zyntru.engines.points import ASIC, FPGA, TARGETS, Point
from zyntru.engines.studies import STUDIES, Study
from zyntru.engines.studies.kinds import Findings
from zyntru.errors import CheckFailed, Error, InputError, unknown_name
from zyntru.rtl import asic, shell, synthesis, workshop
from zyntru.rtl.circuits import Circuit, area_on_fpga
from zyntru.rtl.designs import Design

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


def _study_findings(study: Study, with_synthesis: bool, target: str) -> Iterator[Findings]:
    kind = STUDIES[study.engine]
    if kind.check:
        yield {"correct": True, **kind.check(study)}
    if kind.circuit and with_synthesis and target == ASIC:
        yield asic.estimate(kind.circuit(study))
    elif kind.circuit and with_synthesis:
        area = area_on_fpga(kind.circuit(study))
        yield {**area, "equivalent_luts": synthesis.equivalent_luts(area)}


def _findings(design: Design, with_synthesis: bool, target: str) -> Iterator[Findings]:
    cycles = _cycles(design)
    yield {"correct": True, **cycles}
    if target == ASIC:
        yield asic.estimate(Circuit(synthesis.ENGINE_MODULE, design)) if with_synthesis else {}
        return
    area = _area(design, cycles["cycles"]) if with_synthesis else {"mhz": TARGET_MHZ}
    yield area
    if design.scheme:
        yield board.time_scheme(design, design.scheme, area["mhz"])
    if design.transforms:
        times = board.time_software_ntt(design.n, design.q, int(design.parameters["root"]))
        yield {"software_ntt_microseconds": times}


def evaluate(design: Design | Study, with_synthesis: bool = True, target: str = FPGA) -> Point:
    """A failure ends the job, and the point keeps what was found before it."""
    found: Findings = {}
    try:
        for findings in (
            _findings(design, with_synthesis, target)
            if isinstance(design, Design)
            else _study_findings(design, with_synthesis, target)
        ):
            found |= findings
    except cases.WrongResult as failure:
        assert isinstance(design, Design)
        operands = str(cases.save(design, failure.case))
        found |= {"correct": False, "error": str(failure), "operands_file": operands}
    except CheckFailed as failure:
        found |= {"correct": False, "error": str(failure)}
    except (Error, OSError) as failure:
        found |= {"error": str(failure)}
    return Point(design.engine, design.parameters, target=target, **found)


def explore(
    designs: Sequence[Design | Study],
    *,
    jobs: int | None = None,
    with_synthesis: bool = True,
    progress: bool = False,
    target: str = FPGA,
) -> list[Point]:
    """A point for each design, in their order. One that fails has an `error`; the rest go on.

    Parameters
    ----------
    designs
        From `design`, `study` or `sweep`.
    jobs
        How many to work on at a time. By default, one for each core.
    with_synthesis
        Without it there is no area or delay, and times are at the virtual board's usual clock.
    progress
        Show a progress bar.
    target
        What area and delay are for: "fpga", the 7 series, or "asic", open standard cells.
    """
    if target not in TARGETS:
        raise unknown_name("target", target, TARGETS)
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    workshop.require_checkout()
    work = partial(evaluate, with_synthesis=with_synthesis, target=target)
    return side_by_side(work, designs, jobs=jobs, unit="point" if progress else None)
