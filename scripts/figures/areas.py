"""The synthesised areas that the Python package carries, for `zyntru.partition_area`."""

import json

from figures.store import UNIT_AREA, Figures

FILE = "sw/python/zyntru/measure/area_figures.py"


def generate(figures: Figures) -> dict[str, str]:
    presets = {name: figures.preset(name) for name in ("default", "full", "mlkem")}
    text = '"""Yosys\'s areas. Generated from docs/figures.json by `make generate`."""\n'
    for title, areas in ("PRESET_AREAS", presets), ("UNIT_AREAS", figures.units):
        text += f"\n{title}: dict[str, dict[str, float]] = {{\n"
        for name, area in areas.items():
            text += f'    "{name}": {json.dumps({kind: area[kind] for kind in UNIT_AREA})},\n'
        text += "}\n"
    return {FILE: text}
