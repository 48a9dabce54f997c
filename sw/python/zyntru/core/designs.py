"""A build of the core: some of the recorded programs, and only the units that they need."""

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from zyntru import interface
from zyntru.core.interface import Operation, ParameterSet
from zyntru.core.words import SETS
from zyntru.errors import InputError, unknown_name
from zyntru.rtl import designs, workshop

FOLDER = workshop.HARDWARE / "core"
# The design with every program, which `make generate` records. Every other is cut from it.
EVERYTHING = FOLDER / "everything" / workshop.DESIGN_FILE
TOP = "zyntru_core"
# What a user may choose, and the request that loads the key for it.
OPERATIONS = {
    "keygen": [Operation.KEYGEN],
    "encaps": [Operation.ENCAPS, Operation.LOAD_PUBLIC],
    "decaps": [Operation.DECAPS, Operation.LOAD_SECRET],
    "encrypt": [Operation.ENCRYPT, Operation.LOAD_PUBLIC],
    "decrypt": [Operation.DECRYPT, Operation.LOAD_SECRET],
}
# The units that a coprocessor always has.
USUAL_UNITS = {"loader", "storer", "multiplier", "linear", "serial"}
INSTRUCTION = "72'h"
INDENT = " " * 6
TITLE = re.compile(
    rf"^{INDENT}// (\w+) (\w+), using:(.*)\n((?:{INDENT}{INSTRUCTION}.*//.*\n)+)", re.M
)
PROGRAMS = """\
  // hw/core/zyntru_core.rdl describes the instructions.
  localparam int unsigned Instructions = {count};
  localparam logic [71:0] Programs[Instructions] = '{{
      72'h0,
{listing}      72'h0
  }};

  // Where a request's program begins, or 0 if there is none.
  function automatic int unsigned entry_of(logic [7:0] set, logic [3:0] operation);
    case ({{set, operation}})
{entries}      default: return 0;
    endcase
  endfunction

endpackage
"""


@dataclass(frozen=True)
class Program:
    """`listing` is its lines of SystemVerilog. It runs at any address."""

    parameter_set: ParameterSet
    operation: Operation
    units: tuple[str, ...]
    listing: str

    def __len__(self) -> int:
        return self.listing.count(INSTRUCTION)

    @property
    def draws(self) -> int:
        """How many it makes, unless it must try again."""
        return self.listing.count("// draw\n")

    def __str__(self) -> str:
        units = "".join(f" {unit}" for unit in self.units)
        title = f"{self.parameter_set.name} {self.operation.name}, using:{units}"
        return f"{INDENT}// {title}\n{self.listing}"


@dataclass(frozen=True)
class CoreDesign:
    """Made by `design`."""

    programs: tuple[Program, ...]

    @property
    def units(self) -> list[str]:
        """Those that its programs use, in the order of the register UNITS."""
        used = {unit for program in self.programs for unit in program.units}
        return sorted(used, key=lambda unit: getattr(interface, f"UNITS_{unit.upper()}"))

    @property
    def instructions(self) -> int:
        """The length of its ROM."""
        return sum(map(len, self.programs)) + 2

    def package(self) -> str:
        """The SystemVerilog that selects it."""
        units = {
            "optional_units": [unit for unit in self.units if unit not in USUAL_UNITS],
            "omitted_units": sorted(USUAL_UNITS - set(self.units)),
        }
        members = {name: " ".join(named) for name, named in units.items()}
        shell = replace(designs.design("toeplitz"), members=dict(members)).package()
        entries, address = "", 1
        for program in self.programs:
            key = f"12'h{program.parameter_set:02X}{program.operation:X}"
            entries += f"{INDENT}{key}: return {address};\n"
            address += len(program)
        listing = "".join(map(str, self.programs))
        tail = PROGRAMS.format(count=self.instructions, listing=listing, entries=entries)
        return shell.removesuffix("endpackage\n") + tail


def own_sources() -> list[Path]:
    """The RTL that it has beyond the coprocessor's."""
    return [FOLDER / name for name in (FOLDER / "sources.f").read_text().split()]


def sources() -> list[Path]:
    """All its RTL, with the package of the design that has everything."""
    return workshop.with_package(EVERYTHING) + own_sources()


@functools.cache
def _recorded() -> list[Program]:
    workshop.require_checkout()
    return [
        Program(ParameterSet[name], Operation[operation], tuple(units.split()), listing)
        for name, operation, units, listing in TITLE.findall(EVERYTHING.read_text())
    ]


def _checked(kind: str, names: Sequence[str], known: Iterable[str]) -> list[str]:
    names, known = [names] if isinstance(names, str) else list(names), list(known)
    if unknown := next((name for name in names if name not in known), None):
        raise unknown_name(f"{kind} of the core named", unknown, known)
    return names


def design(sets: Sequence[str] = (), operations: Sequence[str] = ()) -> CoreDesign:
    """A core with these operations for these sets. Naming none means all that there are."""
    sets, operations = _checked("set", sets, SETS), _checked("operation", operations, OPERATIONS)
    recorded = {(each.parameter_set, each.operation) for each in _recorded()}
    pairs = [
        (name, operation)
        for name in sets or SETS
        for operation in operations or OPERATIONS
        if (SETS[name], OPERATIONS[operation][0]) in recorded
    ]
    for name in sets:
        if all(name != served for served, _ in pairs):
            raise InputError(f"the core has no {' or '.join(operations)} for {name}")
    for operation in operations:
        if all(operation != served for _, served in pairs):
            raise InputError(f"the core has no {operation} for {' or '.join(sets)}")
    wanted = {(SETS[name], each) for name, operation in pairs for each in OPERATIONS[operation]}
    wanted.add((ParameterSet.NONE, Operation.WIPE))
    return CoreDesign(tuple(p for p in _recorded() if (p.parameter_set, p.operation) in wanted))
