"""The kinds of step that the path "fabric" can give to the coprocessor."""

from collections.abc import Iterable

from zyntru.errors import unknown_name

# In the order of their bits in the C library's mask.
OFFLOADS = ["products", "hash", "sample", "codec", "invert"]
# The presets that have units for the KEMs' steps, and for NTRUEncrypt's.
FULL_PRESET = "full"
ENCRYPTION_PRESET = "ntruencrypt"

Offload = str | Iterable[str]


def preset_for(scheme: str | None) -> str:
    """The preset that suits the path "fabric" for the scheme of this name, or for none."""
    return ENCRYPTION_PRESET if scheme and scheme.startswith("ees") else FULL_PRESET


def chosen(offload: Offload) -> list[str]:
    """The names, in their usual order. One string holds them between commas, and may be empty."""
    if isinstance(offload, str):
        offload = [name.strip() for name in offload.split(",")] if offload else []
    names = list(offload)
    for name in names:
        if name not in OFFLOADS:
            raise unknown_name("offload", name, OFFLOADS)
    return [name for name in OFFLOADS if name in names]


def to_mask(offload: Offload) -> int:
    return sum(1 << OFFLOADS.index(name) for name in chosen(offload))


def from_mask(mask: int) -> list[str]:
    return [name for bit, name in enumerate(OFFLOADS) if mask >> bit & 1]
