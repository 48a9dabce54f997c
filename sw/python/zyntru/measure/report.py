"""Benchmark results as plain-text tables."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from zyntru.context import OFFLOADED
from zyntru.measure import settings
from zyntru.measure.identity import UNKNOWN
from zyntru.measure.records import PATHS, Result


def table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 2) -> str:
    """Aligns the first `text_columns` columns to the left, and the rest to the right."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if index < text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(line, widths, strict=True))
        ).rstrip()
        for line in lines
    )


def origins(results: Iterable[Result]) -> dict[tuple[str, int], str]:
    """What to call each basis and boot. The boot is named only if its basis has several."""
    found = dict.fromkeys((result.basis, result.boot) for result in results)
    boots = Counter(basis for basis, _ in found)
    return {(basis, boot): basis + f", boot {boot}" * (boots[basis] > 1) for basis, boot in found}


def by_operation(results: Iterable[Result]) -> dict[tuple[str, str, str], dict[str, Result]]:
    """Groups the paths of each scheme, operation and origin, with the origins side by side.

    An origin names a basis, and then any boot or setting that tells it from another of that call.
    """
    results = list(results)
    names = origins(results)
    calls: dict[tuple[str, str], dict[str, list[settings.Variant]]] = {}
    for variant in settings.variants(results):
        result = variant.result
        bases = calls.setdefault((result.scheme, result.operation), {})
        bases.setdefault(names[result.basis, result.boot], []).append(variant)
    return {
        (*call, ", ".join([basis, *settings.describe(differences)])): paths
        for call, bases in calls.items()
        for basis, variants in bases.items()
        for differences, paths in settings.rows_of(variants)
    }


def speed_up(paths: dict[str, Result], baseline: str, path: str = "coprocessor") -> str:
    """The baseline's time over the path's, or a dash if either is missing."""
    if baseline not in paths or path not in paths:
        return "-"
    return f"{paths[baseline].microseconds / paths[path].microseconds:.1f}x"


def present_paths(results: Sequence[Result]) -> list[str]:
    """The paths that have a result, in the order of the tables' columns."""
    return [path for path in PATHS if any(result.path == path for result in results)]


def times(results: Sequence[Result]) -> str:
    """Each operation's microseconds on each path. Speed-ups follow the path that they are of."""
    shown = present_paths(results)
    # A column has a path, and the baseline if it is a speed-up.
    columns = [(path, "") for path in shown if path != "fabric"]
    if "coprocessor" in shown or "fabric" not in shown:
        columns += [("coprocessor", "neon"), ("coprocessor", "portable")]
    columns += [("fabric", ""), ("fabric", "neon")] * ("fabric" in shown)

    def cell(paths: dict[str, Result], path: str, baseline: str) -> str:
        if baseline:
            return speed_up(paths, baseline, path)
        return f"{paths[path].microseconds:,.0f}" if path in paths else "-"

    rows = (
        [*key, *(cell(paths, *column) for column in columns)]
        for key, paths in by_operation(results).items()
    )
    titles = (f"vs {baseline}" if baseline else path for path, baseline in columns)
    header = ["scheme", "operation", "basis", *titles]
    return "Microseconds, and the speed-up of each offloaded path\n" + table(header, rows, 3)


def conditions(results: Sequence[Result]) -> str:
    """A line for each preset and clock on which an offloaded path ran."""
    names = origins(results)

    def line(result: Result) -> str:
        preset = "an unknown preset" if result.preset == UNKNOWN else f"the preset {result.preset}"
        clock = f"{result.fabric_mhz:.1f} MHz" if result.fabric_mhz else "an unknown clock"
        text = f"{result.path} ({names[result.basis, result.boot]}): {preset} at {clock}"
        if result.offload is not None:
            text += f", offloading {', '.join(result.offload) or 'nothing'}"
        text += ", with seed expansion" * result.expand_seeds
        return (
            text
            + ", maintaining the caches" * (not result.coherent)
            + ", on interrupts" * result.interrupt
        )

    offloaded = (result for result in results if result.path in OFFLOADED)
    return "\n".join(dict.fromkeys(map(line, offloaded)))


def counts(results: Sequence[Result]) -> str:
    """Each operation's instructions on each path, and its fabric cycles."""
    shown = present_paths(results)
    offloaded = [path for path in shown if path in OFFLOADED]
    groups = {
        key: paths for key, paths in by_operation(results).items() if key[2].startswith("modelled")
    }
    texts = 2 + (len({basis for *_, basis in groups}) > 1)
    rows = (
        [
            *key[:texts],
            *(f"{paths[path].instructions:,}" if path in paths else "-" for path in shown),
            *(f"{paths[path].pl_cycles:,}" if path in paths else "-" for path in offloaded),
        ]
        for key, paths in groups.items()
    )
    header = [
        *["scheme", "operation", "basis"][:texts],
        *shown,
        *(f"cycles: {path}" for path in offloaded),
    ]
    return "ARM instructions and fabric cycles (exact)\n" + table(header, rows, texts)


def phases(results: Sequence[Result], path: str) -> str:
    """Each operation's microseconds on one path, by phase."""
    chosen = {
        key: paths[path].phases for key, paths in by_operation(results).items() if path in paths
    }
    every = list(chosen.values())
    names = [name for name in every[0] if any(spent.get(name) for spent in every)]
    rows = (
        [*key, *(f"{spent.get(name, 0):,.0f}" for name in names)] for key, spent in chosen.items()
    )
    header = ["scheme", "operation", "basis", *names]
    return f"Where the microseconds go on the {path} path\n" + table(header, rows, 3)


def assumed(assumptions: Iterable[Mapping[str, object]]) -> str:
    """A paragraph on what modelled times rest on. Where the boards differ, it has each value."""
    values: dict[str, dict[str, None]] = {}
    for name, value in (pair for each in assumptions for pair in each.items()):
        values.setdefault(name, {})[str(value)] = None
    listed = ", ".join(f"{name}={' or '.join(each)}" for name, each in values.items())
    note = "Modelled times come from the virtual board, not from a real one. It assumes"
    return textwrap.fill(f"{note} {listed}.", 96)


def summary(results: Sequence[Result], complete: bool = True) -> str:
    """Unless `complete`, other results have failed, and it does not say that all is well."""
    parts = list(filter(None, [times(results), conditions(results)]))
    parts += [phases(results, path) for path in present_paths(results) if path in PATHS[2:]]
    if modelled := [result for result in results if result.basis == "modelled"]:
        parts += [counts(modelled), assumed(result.assumptions for result in modelled)]
    parts += ["All secrets agree, and all paths gave the same bytes."] * complete
    return "\n\n".join(parts)
