"""Builds, checks and compares the multiplier engines. It needs a checkout, for the RTL and tools.

>>> designs, refused = sweep(["ntt"], preset=["falcon512"], butterflies=[1, 8])
>>> print(table(explore(designs)))
"""

from types import ModuleType

from zyntru._aliases import aliased_module
from zyntru.engines.explorer import explore
from zyntru.engines.points import Point, to_csv, to_json
from zyntru.engines.products import multiply
from zyntru.engines.studies import STUDIES, Study, study
from zyntru.engines.sweeping import sweep
from zyntru.engines.tables import table
from zyntru.rtl.catalogue import ENGINES
from zyntru.rtl.designs import Design, design
from zyntru.rtl.presets import NTT_PRESETS

__all__ = [
    "ENGINES",
    "NTT_PRESETS",
    "STUDIES",
    "Design",
    "Point",
    "Study",
    "design",
    "explore",
    "multiply",
    "study",
    "sweep",
    "table",
    "to_csv",
    "to_json",
]


def __getattr__(name: str) -> ModuleType:
    return aliased_module(__name__, name)
