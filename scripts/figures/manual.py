"""Fills README.md and the pages in docs/ from docs/figures.json."""

from pathlib import Path

import generate_core_interface
import markers
from figures import core, mlkem, partitions, plot, store, tables
from figures.store import Figures
from figures.variants import EXCHANGE
from zyntru.errors import InputError

# Its markers are for scripts/generate_interface.py.
INTERFACE_PAGE = "docs/coprocessor.md"
TABLES = [
    tables.headline,
    tables.main_schemes,
    tables.other_schemes,
    tables.fabric_schemes,
    tables.configurations,
    tables.seed_expansion,
    tables.hardware_cycles,
    partitions.partitions,
    partitions.unit_areas,
    mlkem.mlkem_times,
    mlkem.mlkem_partitions,
    mlkem.handshake_times,
    tables.preset_areas,
    tables.product_cycles,
    tables.montgomery_cycles,
    tables.peer_instructions,
    tables.ntruencrypt_times,
    tables.ntruencrypt_partitions,
    tables.ntruencrypt_phases,
    tables.rsa_times,
    core.core_cycles,
    core.core_areas,
    core.core_comparison,
]


def phrases(figures: Figures) -> dict[str, str]:
    board, default, full = figures.board, figures.preset("default"), figures.preset("full")
    rsa, kem = figures.call("rsa2048", "modexp_crt"), figures.call("sntrup761", "decaps")
    return {
        "cpu_clock": f"{board['cpu_mhz']:.0f} MHz",
        "preset_and_clock": f"the `{board['preset']}` preset at {board['fabric_mhz']:.1f} MHz",
        "fabric_clock": f"{board['fabric_mhz']:.1f} MHz",
        "default_clock_times": tables.triple(
            figures.variant("sntrup761", each, "coprocessor", "100 MHz")[0] for each in EXCHANGE
        ),
        "full_area": f"{full['lut']:,} LUTs and {full['dsp']} DSPs",
        "default_area": f"{default['lut']:,} LUTs and {default['dsp']} DSPs",
        "rsa_over_kem": f"{rsa.microseconds / kem.microseconds:.0f} times",
    }


def contents(figures: Figures) -> dict[str, str]:
    """What goes after each marker. A table's marker has the name of its function."""
    return {table.__name__: "\n".join(table(figures)) for table in TABLES} | phrases(figures)


def generate(project: Path) -> dict[str, str]:
    figures = store.from_text((project / store.FILE).read_text())
    paths = [project / "README.md", *sorted(project.glob("docs/*.md"))]
    pages = {str(path.relative_to(project)): path.read_text() for path in paths}
    del pages[INTERFACE_PAGE]
    filling = contents(figures) | generate_core_interface.manual_tables()
    marked = {name for page in pages.values() for name in markers.names_in(page)}
    # Without its marker, a figure would quietly go stale.
    if unmatched := sorted(marked ^ filling.keys()):
        raise InputError(f"the manual's markers and scripts/figures differ in {unmatched}")
    files = {name: markers.refill(page, filling) for name, page in pages.items()}
    return files | plot.generate(figures, project)
