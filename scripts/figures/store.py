"""docs/figures.json: what the manual needs of one run of `make bench` and one of `make synth`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from zyntru.errors import InputError
from zyntru.measure.results import PHASES, Result
from zyntru.offload import OFFLOADS, preset_for

FILE = "docs/figures.json"
ALL_PHASES = [*PHASES, "other"]
# A call's row. The first two are exact, and the others are modelled microseconds.
COLUMNS = ["instructions", "cycles", "microseconds", "cold", "random", *ALL_PHASES]
AREA = ["lut", "ff", "dsp", "bram36", "logic_ns", "fanout"]
UNIT_AREA = ["lut", "dsp", "bram36"]


@dataclass(frozen=True)
class Figures:
    board: dict[str, Any]  # its clocks, and its preset for every path but "fabric"
    calls: dict[str, list[Any]]  # by "scheme operation path"
    presets: dict[str, dict[str, Any]]  # area and cycles
    units: dict[str, dict[str, Any]]  # the area of each that only `full` has
    variants: dict[str, list[float]]  # see variants.py

    def call(self, scheme: str, operation: str, path: str = "coprocessor") -> Result:
        if (name := f"{scheme} {operation} {path}") not in self.calls:
            raise InputError(f"the benchmark lacks {name}: run a plain `make bench`")
        instructions, cycles, time, cold, random, *spent = self.calls[name]
        phases = dict(zip(ALL_PHASES, spent, strict=True))
        return Result(
            scheme,
            operation,
            path,
            "modelled",
            instructions,
            time,
            phases["wait"],
            cycles,
            phases,
            random,
            preset=preset_for(scheme) if path == "fabric" else self.board["preset"],
            cold_microseconds=cold,
        )

    def variant(self, scheme: str, operation: str, path: str, name: str) -> list[float]:
        return self.variants[f"{scheme} {operation} {path} {name}"]

    def preset(self, name: str) -> dict[str, Any]:
        if name not in self.presets:
            raise InputError(f"the synthesis lacks the preset {name}: run `make synth`")
        return self.presets[name]


def take(
    results: Sequence[Result],
    synthesised: Sequence[dict[str, Any]],
    assumptions: dict[str, Any],
    variants: Iterable[tuple[str, list[float]]],
) -> Figures:
    """Refuses results that are not from the usual board, which has these assumptions."""
    if not all(is_usual(result, assumptions) for result in results):
        raise InputError("the benchmark ran with other settings: run a plain `make bench`")
    units = {name: area for each in synthesised for name, area in each.get("units", {}).items()}
    return Figures(
        {key: assumptions[key] for key in ("preset", "cpu_mhz", "fabric_mhz")},
        {f"{each.scheme} {each.operation} {each.path}": row_of(each) for each in results},
        {each["preset"]: {key: each[key] for key in [*AREA, "cycles"]} for each in synthesised},
        {name: {key: area[key] for key in UNIT_AREA} for name, area in units.items()},
        dict(variants),
    )


def is_usual(result: Result, assumptions: dict[str, Any]) -> bool:
    preset = preset_for(result.scheme) if result.path == "fabric" else assumptions["preset"]
    return (
        (result.basis, result.coherent, result.interrupt) == ("modelled", True, False)
        and (result.preset, result.assumptions) == (preset, assumptions | {"preset": preset})
        and result.offload in (None, OFFLOADS)
        and not result.expand_seeds
    )


def row_of(result: Result) -> list[Any]:
    times = result.microseconds, result.cold_microseconds, result.random_microseconds
    spent = (result.phases[phase] for phase in ALL_PHASES)
    return [result.instructions, result.pl_cycles, *times, *spent]


def to_text(figures: Figures) -> str:
    """JSON with a line for each call and each preset, so that a diff shows what moved."""

    def lines(members: dict[str, Any]) -> str:
        return ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in members.items())

    return f"""{{
 "notice": "Written by `make figures`.",
 "board": {json.dumps(figures.board)},
 "presets": {{\n{lines(figures.presets)}\n }},
 "units": {{\n{lines(figures.units)}\n }},
 "variants": {{\n{lines(figures.variants)}\n }},
 "columns": {json.dumps(COLUMNS)},
 "calls": {{\n{lines(figures.calls)}\n }}
}}
"""


def from_text(text: str) -> Figures:
    members = json.loads(text)
    return Figures(*(members[key] for key in ("board", "calls", "presets", "units", "variants")))
