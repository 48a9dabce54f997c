"""Every combination of some parameters' values, for engines and studies alike."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from zyntru.engines.studies import STUDIES, Study, study
from zyntru.errors import InputError, unknown_name
from zyntru.rtl import presets
from zyntru.rtl.catalogue import ENGINES, Value
from zyntru.rtl.designs import Design, design

MAX_POINTS = 10_000
NAMES = [*ENGINES, *STUDIES]


class Refusal(NamedTuple):
    engine: str
    parameters: dict[str, Value]
    reason: str


def _parameters_of(name: str) -> tuple[str, ...]:
    if name not in NAMES:
        raise unknown_name("engine", name, NAMES)
    return ("preset", *ENGINES[name].parameters) if name in ENGINES else STUDIES[name].parameters


def _combinations(
    engine: str, ranges: Mapping[str, Sequence[Value]]
) -> Iterator[tuple[str, dict[str, Value]]]:
    names = [name for name in ranges if name in _parameters_of(engine)]
    for values in itertools.product(*(ranges[name] for name in names)):
        yield engine, dict(zip(names, values, strict=True))


def _check_ranges(engines: Sequence[str], ranges: Mapping[str, Sequence[Value]]) -> None:
    known = {name for engine in engines for name in _parameters_of(engine)}
    for name, values in ranges.items():
        if name not in known:
            raise InputError(f"none of {', '.join(engines)} has a parameter {name}")
        if isinstance(values, str) or not isinstance(values, Sequence) or not values:
            raise InputError(f"{name} must be a list of values, not {values!r}")
    # The core also has sets that no engine serves, and names a wrong one itself.
    for preset in () if "core" in engines else ranges.get("preset", ()):
        presets.ring_of(str(preset))


def sweep(
    engines: Sequence[str] = (), **ranges: Sequence[Value]
) -> tuple[list[Design | Study], list[Refusal]]:
    """Every combination of the values, and those that cannot work.

    `engines` names engines and studies, and by default every engine. Each ignores the parameters
    that it does not have.
    """
    engines = list(
        dict.fromkeys([engines] if isinstance(engines, str) and engines else engines or ENGINES)
    )
    _check_ranges(engines, ranges)
    every = itertools.chain.from_iterable(_combinations(engine, ranges) for engine in engines)
    asked = list(itertools.islice(every, MAX_POINTS + 1))
    if len(asked) > MAX_POINTS:
        raise InputError(f"that is more than {MAX_POINTS:,} points")

    points: dict[tuple[str, str | None], Design | Study] = {}
    refusals = []
    for engine, parameters in asked:
        others = {name: value for name, value in parameters.items() if name != "preset"}
        preset = str(parameters.get("preset", "")) or None
        try:
            made = (design if engine in ENGINES else study)(engine, preset, **others)
            points.setdefault((str(made), made.scheme if isinstance(made, Design) else None), made)
        except InputError as error:
            refusals.append(Refusal(engine, parameters, str(error)))
    return list(points.values()), refusals
