"""Time against area for the partitions of a KEM between the ARM and the fabric."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from figures.store import Figures
from figures.tables import header, row, triple, whole
from figures.variants import ALONE, EXCHANGE, GROWING, MAIN_SCHEMES, partition
from zyntru.measure.areas import MLKEM_UNITS, UNITS, for_ntru


@dataclass(frozen=True)
class Point:
    groups: Sequence[str]  # beside the products
    area: dict[str, float]
    times: dict[str, list[float]]  # of each scheme's keygen, encaps and decaps


def point(figures: Figures, groups: Sequence[str]) -> Point:
    def time(scheme: str, operation: str) -> float:
        if 0 < len(groups) < len(UNITS):
            return figures.variant(scheme, operation, "fabric", partition(groups))[0]
        return figures.call(scheme, operation, "fabric" if groups else "coprocessor").microseconds

    times = {scheme: [time(scheme, each) for each in EXCHANGE] for scheme in MAIN_SCHEMES}
    return Point(groups, for_ntru(groups, figures.presets, figures.units), times)


def growing(figures: Figures) -> list[Point]:
    return [point(figures, groups) for groups in [[], *GROWING]]


def partitions(figures: Figures) -> Iterator[str]:
    yield header(
        ["in the fabric, beside the products"], ["LUTs", "DSPs", "block RAMs", *MAIN_SCHEMES]
    )
    for groups in [[], *ALONE, *GROWING[1:]]:
        found = point(figures, groups)
        area = whole(found.area["lut"]), whole(found.area["dsp"]), f"{found.area['bram36']:g}"
        yield row(", ".join(groups) or "nothing", *area, *map(triple, found.times.values()))


def unit_areas(figures: Figures) -> Iterator[str]:
    yield header(["group", "unit (synthesised alone)"], ["LUTs", "DSPs", "block RAMs"])
    for_mlkem = {f"ML-KEM's {group}": units for group, units in MLKEM_UNITS.items()}
    for group, units in (UNITS | for_mlkem).items():
        for unit in units:
            area = figures.units[unit]
            yield row(
                group if unit == units[0] else "",
                f"`{unit}`",
                *(whole(area["lut"]), area["dsp"], f"{area['bram36']:g}"),
            )
