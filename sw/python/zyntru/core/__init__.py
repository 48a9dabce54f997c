"""The core without a CPU: its builds, and their simulation. docs/core.md describes it."""

from zyntru.core.designs import CoreDesign, design
from zyntru.core.measuring import area, cycles
from zyntru.core.schemes import CoreKem, CoreNtruEncrypt
from zyntru.core.simulation import Core, Response

__all__ = [
    "Core",
    "CoreDesign",
    "CoreKem",
    "CoreNtruEncrypt",
    "Response",
    "area",
    "cycles",
    "design",
]
