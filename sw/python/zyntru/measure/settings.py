"""Tells apart results of the same call that were made under different settings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from zyntru.context import OFFLOADED
from zyntru.measure.records import Result

Settings = Mapping[str, Any]

SWITCHES = {
    "coherent": ("noncoherent", "coherent"),
    "interrupt": ("polling", "interrupt"),
    "expand_seeds": ("no seed expansion", "seed expansion"),
}
PATTERNS = {"preset": "preset {}", "port": "{} port", "run": "run {}"}


class Variant(NamedTuple):
    """A result, and those of its settings that tell it from others of the same call."""

    result: Result
    settings: Settings


def partition_name(offload: Sequence[str]) -> str:
    """The groups between commas, as --offload takes them."""
    return ",".join(offload) or "nothing"


def _words(name: str, value: Any) -> str:
    if name in SWITCHES:
        return SWITCHES[name][bool(value)]
    if name == "fabric_mhz":
        return f"{value:g} MHz" if value else "an unknown clock"
    if name == "offload":
        return f"offloading {value}"
    if value is None or value is True:
        return name if value else f"without {name}"
    return PATTERNS.get(name, name + "={}").format(value)


def describe(settings: Settings) -> list[str]:
    """A few words for each."""
    return [_words(name, value) for name, value in settings.items()]


def _all_settings(result: Result) -> dict[str, Any]:
    own = {name: getattr(result, name) for name in ["preset", "fabric_mhz", *SWITCHES]}
    offload = {} if result.offload is None else {"offload": partition_name(result.offload)}
    return {**own, **offload, **{k: v for k, v in result.assumptions.items() if k not in own}}


def _varying(among: Sequence[Settings]) -> list[str]:
    names = dict.fromkeys(name for settings in among for name in settings)
    return [name for name in names if any(each.get(name) != among[0].get(name) for each in among)]


def _variants_of_one_call(results: Sequence[Result]) -> list[Variant]:
    runs: Counter[str] = Counter()
    whole = []
    for result in results:
        settings = _all_settings(result)
        runs[same := f"{result.path}{settings}"] += 1
        whole.append(Variant(result, settings | {"run": runs[same]}))
    by_path = {
        path: _varying([each.settings for each in whole if each.result.path == path])
        for path in {result.path for result in results}
    }
    names = [
        name
        for name in _varying([each.settings for each in whole])
        if any(name in each for each in by_path.values())
    ]

    def tells(name: str, path: str) -> bool:
        """One software result may stand beside all the offloaded ones."""
        return (
            name in by_path[path] or path == "fabric" or (path in OFFLOADED and name != "offload")
        )

    return [
        Variant(result, {name: settings.get(name) for name in names if tells(name, result.path)})
        for result, settings in whole
    ]


def variants(results: Iterable[Result]) -> list[Variant]:
    """The results in their order, without exact repeats."""
    calls: dict[tuple[str, str, str, int], list[Result]] = {}
    distinct = []
    for result in results:
        call = calls.setdefault((result.scheme, result.operation, result.basis, result.boot), [])
        if result not in call:
            call.append(result)
            distinct.append(result)
    found = {
        id(each.result): each for call in calls.values() for each in _variants_of_one_call(call)
    }
    return [found[id(result)] for result in distinct]


def rows_of(call: Sequence[Variant]) -> list[tuple[Settings, dict[str, Result]]]:
    """Puts one call's results side by side, by path, wherever their settings agree."""
    rows: list[tuple[Settings, dict[str, Result]]] = []
    for result, settings in sorted(call, key=lambda each: -len(each.settings)):
        fitting = [paths for of_row, paths in rows if settings.items() <= of_row.items()]
        for paths in fitting:
            paths[result.path] = result
        if not fitting:
            rows.append((settings, {result.path: result}))
    return rows
