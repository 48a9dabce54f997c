"""A module of the RTL by itself, with all that Yosys needs to read it."""

from dataclasses import dataclass, field
from pathlib import Path

from zyntru.rtl import synthesis, workshop


@dataclass(frozen=True)
class Circuit:
    """`rtl` replaces the checkout's, and `parameters` are the top module's."""

    top: str
    design: workshop.Packaged
    rtl: list[Path] = field(default_factory=list)
    parameters: dict[str, int] = field(default_factory=dict)

    @property
    def overrides(self) -> list[str]:
        """The parameters, as options of Yosys's front end and of Verilator."""
        return [f"-G{name}={value}" for name, value in self.parameters.items()]

    @property
    def inputs(self) -> list[str | Path]:
        """What any figure of it depends on."""
        return [self.top, self.design.package(), *self.overrides, *(self.rtl or workshop.sources())]

    def reading(self, folder: Path, *options: str) -> str:
        """The command that reads it, for a Yosys that runs in the folder."""
        sources = workshop.sources_of(self.design, folder, self.rtl)
        return synthesis.reading(self.top, sources, folder, " ".join([*self.overrides, *options]))


def area_on_fpga(circuit: Circuit) -> synthesis.Figures:
    def find(folder: Path) -> synthesis.Figures:
        steps = [circuit.reading(folder), synthesis.mapping(circuit.top)]
        return synthesis.measure(circuit.top, steps, folder)

    return dict(workshop.remembered("area", [*circuit.inputs, Path(synthesis.__file__)], find))
