"""Names a bitstream's preset from its registers."""

from zyntru import interface
from zyntru.errors import unknown_name
from zyntru.interface import Engine
from zyntru.measure.preset_traits import PRESET_TRAITS
from zyntru.packet import field

UNKNOWN = "unknown"
MULTIPLIERS_PER_TAP = 27


def checked(preset: str) -> str:
    if preset not in PRESET_TRAITS:
        raise unknown_name("preset", preset, PRESET_TRAITS)
    return preset


def units_of(preset: object) -> int:
    """The optional units of a preset, as in the register UNITS. A custom design has none."""
    names = next((each[-1] for name, each in PRESET_TRAITS.items() if name == preset), [])
    return sum(getattr(interface, f"UNITS_{name.upper()}") for name in names)


def preset_of(abilities: int, limits: int, units: int) -> str:
    """The one preset that has this engine, these limits and these units, or else "unknown"."""
    # The first release's bitstream and driver give 0 for the units, whatever there is.
    if units == 0 or field(abilities, "ABILITIES_ENGINE") != Engine.TOEPLITZ:
        return UNKNOWN
    optional = {unit for *_, names in PRESET_TRAITS.values() for unit in names}
    traits = (
        field(abilities, "ABILITIES_MULTIPLIERS") / MULTIPLIERS_PER_TAP,
        field(limits, "LIMITS_MAX_N"),
        field(limits, "LIMITS_MODULUS_BITS"),
        sorted(unit for unit in optional if units & getattr(interface, f"UNITS_{unit.upper()}")),
    )
    matches = [name for name, each in PRESET_TRAITS.items() if each == traits]
    return matches[0] if len(matches) == 1 else UNKNOWN
