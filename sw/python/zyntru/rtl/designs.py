"""A design is an engine with all its parameters. Only one that can work is ever made."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from zyntru.errors import InputError, unknown_name
from zyntru.packet import MAX_NARROW_Q
from zyntru.rtl import presets
from zyntru.rtl.catalogue import ENGINES, SLOT_LENGTH, Choices, Value

PACKAGE = """\
// Takes the place of hw/zyntru_design_pkg.sv. Written by zyntru.
package zyntru_design_pkg;
  import zyntru_interface_pkg::*;
  import zyntru_options_pkg::*;

  localparam design_t Design = '{{
{members}
      default: '0
  }};

endpackage
"""


def describe(engine: str, parameters: Mapping[str, Value]) -> str:
    return " ".join([engine, *(f"{name}={value}" for name, value in parameters.items())])


@dataclass(frozen=True)
class Design:
    """Made by `design`. For an engine that serves any ring, the ring is the one that is timed."""

    engine: str
    parameters: dict[str, Value]
    members: dict[str, Value] = field(repr=False)
    # The scheme to time, if the engine serves one.
    preset: str | None = None

    def __str__(self) -> str:
        return describe(self.engine, self.parameters)

    @property
    def ring(self) -> str:
        """The kind of ring: cyclic, negacyclic or prime."""
        return str(self.parameters["ring"])

    @property
    def n(self) -> int:
        """The ring's degree."""
        return int(self.parameters["n"])

    @property
    def q(self) -> int:
        """The coefficients' modulus."""
        return int(self.parameters["q"])

    @property
    def weight(self) -> int:
        """The most coefficients of a ternary operand that may be other than zero."""
        return int(self.parameters.get("weight", self.n))

    @property
    def fixed(self) -> bool:
        """It serves this ring, n and q alone."""
        return "n" in self.members

    @property
    def times_ternary(self) -> bool:
        """The product that is timed has a ternary operand."""
        return self.engine == "sparse" or self.parameters.get("operands") == "ternary"

    @property
    def serves_large(self) -> bool:
        """Whether it multiplies two operands of which neither is ternary."""
        return not (self.fixed and self.times_ternary)

    @property
    def transforms(self) -> bool:
        """Whether it has the number-theoretic transform."""
        return "root" in self.parameters

    @property
    def slots(self) -> dict[str, int]:
        """The length and width that the shell's slots need for it."""
        bits = max(self.q, MAX_NARROW_Q).bit_length()
        return {"max_n": max(self.n, SLOT_LENGTH), "modulus_bits": bits}

    @property
    def scheme(self) -> str | None:
        """The library's scheme whose ring this is."""
        if self.preset and self.preset not in presets.NTT_PRESETS:
            return (
                self.preset if int(presets.ring_of(self.preset)["weight"]) <= self.weight else None
            )
        return presets.scheme_in(self.ring, self.n, self.q, self.weight)

    def package(self) -> str:
        """The SystemVerilog that selects it."""
        members = {"engine": self.engine, "ring": "cyclic", **self.slots, **self.members}
        lines = (f"      {name}: {_literal(name, value)}," for name, value in members.items())
        return PACKAGE.format(members="\n".join(lines))


def _literal(name: str, value: Value) -> str:
    if name in ("optional_units", "omitted_units"):
        bits = (f"1 << Unit{unit.title().replace('_', '')}" for unit in str(value).split())
        return "unit_set_t'({})".format(" |\n          ".join(bits) or 0)
    if isinstance(value, str):
        return name.title() + value.title().replace("-", "")
    if isinstance(value, bool):
        return f"1'b{value:d}"
    return f"64'd{value}" if name in ("q", "root") else str(value)


def check_names(owner: str, given: Iterable[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            others = f", only {', '.join(known)}" if known else ""
            raise InputError(f"{owner} has no parameter {name}{others}")


def with_ring_of(preset: str | None, parameters: Mapping[str, Value]) -> dict[str, Value]:
    named = presets.ring_of(preset) if preset else {}
    if preset and (twice := parameters.keys() & {"ring", "n", "q", "bits"}):
        raise InputError(f"the parameter set gives the ring, n and q, so leave out {min(twice)}")
    return {**named, **parameters}


def design(engine: str, preset: str | None = None, **parameters: Value) -> Design:
    """Fills in the defaults. A parameter that cannot work raises InputError, with the reason.

    A preset names the ring, n and q: one of NTT_PRESETS, or one of the library's schemes.
    """
    if engine not in ENGINES:
        raise unknown_name("engine", engine, ENGINES)
    check_names(engine, parameters, ENGINES[engine].parameters)
    choices = Choices(with_ring_of(preset, parameters))
    try:
        members = ENGINES[engine].choose(choices)
    except InputError as reason:
        raise InputError(f"{engine} cannot be built: {reason}") from None
    return Design(engine, choices.taken, members, preset)
