"""Estimates the area of a bitstream that has only the units for one partition of a KEM."""

from collections.abc import Iterable, Mapping

from zyntru import scheme
from zyntru.errors import InputError
from zyntru.measure.area_figures import PRESET_AREAS, UNIT_AREAS
from zyntru.offload import FULL_PRESET, Offload, chosen

Area = Mapping[str, float]

KINDS = ["lut", "dsp", "bram36"]
# The units that each group of the NTRU family's steps needs, beyond the byte memory and its copier.
UNITS = {
    "hash": ["keccak", "sha512"],
    "sample": ["sorter", "sampler"],
    "codec": ["unpacker", "packer", "trits", "radix"],
    "invert": ["trit_inverter", "inverter"],
}
# Those that only ML-KEM needs. Its samplers are a part of the Keccak unit.
MLKEM_UNITS = {"products": ["transform"], "codec": ["compressor", "decompressor"]}


def _less(whole: Area, parts: Iterable[Area]) -> dict[str, float]:
    parts = list(parts)
    return {kind: whole[kind] - sum(part[kind] for part in parts) for kind in KINDS}


def for_ntru(
    groups: Iterable[str], presets: Mapping[str, Area], units: Mapping[str, Area]
) -> dict[str, float]:
    """The preset `full` less the units that these groups do not need, or else `default`."""
    if not (wanted := UNITS.keys() & set(groups)):
        return _less(presets["default"], [])
    spared = [*(UNITS[group] for group in UNITS.keys() - wanted), *MLKEM_UNITS.values()]
    return _less(presets[FULL_PRESET], (units[unit] for names in spared for unit in names))


def _for_mlkem(groups: list[str]) -> dict[str, float]:
    spared = [unit for group, names in MLKEM_UNITS.items() if group not in groups for unit in names]
    if "sample" in groups and "transform" in spared:
        spared.remove("transform")  # without which the Keccak unit has no samplers
    spared += ["keccak"] * (not {"hash", "sample"} & set(groups))
    return _less(PRESET_AREAS["mlkem"], (UNIT_AREAS[unit] for unit in spared))


def partition_area(name: str, offload: Offload) -> dict[str, float]:
    """The LUTs, DSPs and block RAMs that a KEM's partition needs: "lut", "dsp" and "bram36".

    It is an estimate from Yosys's figures: those of a preset, less the units that would be idle.
    """
    found, groups = scheme.find(name), chosen(offload)
    if found.encrypts:
        raise InputError("NTRUEncrypt has one preset, `ntruencrypt`, for all its partitions")
    if not set(groups) - ({"invert"} if found.seed_bytes else set()):
        return dict.fromkeys(KINDS, 0)
    return _for_mlkem(groups) if found.seed_bytes else for_ntru(groups, PRESET_AREAS, UNIT_AREAS)
