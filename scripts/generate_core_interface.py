"""The SystemVerilog, Python and manual tables for the ports of the core without a CPU."""

import functools
from pathlib import Path

from systemrdl.node import RegNode

import generate_interface

SOURCE = "hw/core/zyntru_core.rdl"
MANUAL = "docs/core.md"
SUBJECT = "The core's requests, headers, statuses and instructions."
NOTICE = f"Generated from {SOURCE} by `make generate`."
# The rest describes the ROM, which users need not know.
SHOWN = ["request", "operation", "header", "segment", "status"]


def set_numbers(sets: generate_interface.Enumeration) -> str:
    named = (each for each in sets.members if each.value)
    return ", ".join(f"{each.value} `{each.name.lower().replace('_', '-')}`" for each in named)


@functools.cache
def _read(source: Path) -> tuple[list[RegNode], list[generate_interface.Enumeration]]:
    words = list(generate_interface.compiled(source).elaborate("zyntru_core_words").top.registers())
    return words, generate_interface.enumerations_in(words)


def manual_tables() -> dict[str, str]:
    """By their markers, which begin with core_."""
    words, enumerations = _read(Path(__file__).resolve().parents[1] / SOURCE)
    tables = generate_interface.word_tables(words, enumerations)
    (sets,) = (each for each in enumerations if each.name == "parameter_set")
    shown = {f"core_{name}": "\n".join(tables[name]) for name in SHOWN}
    return shown | {f"core_{sets.name}": set_numbers(sets)}


def generate(project: Path) -> dict[str, str]:
    words, enumerations = _read(project / SOURCE)
    numbers = generate_interface.field_constants(words)
    package = [
        f"// {SUBJECT}\n// {NOTICE}\npackage zyntru_core_interface_pkg;",
        *generate_interface.systemverilog_types(words, enumerations),
        "\nendpackage\n",
    ]
    module = [
        f'"""{SUBJECT}\n\n{NOTICE}\n"""\n',
        *generate_interface.python_definitions(numbers, enumerations, MANUAL),
        "",
    ]
    return {
        "hw/core/zyntru_core_interface_pkg.sv": "\n".join(package),
        "sw/python/zyntru/core/interface.py": "\n".join(module),
    }
