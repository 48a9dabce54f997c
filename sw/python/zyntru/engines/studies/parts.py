"""The coprocessor's units and the core without a CPU, which the explorer only synthesises."""

from dataclasses import replace

from zyntru import core, interface
from zyntru.engines.studies.kinds import Parameters, Study
from zyntru.rtl import designs
from zyntru.rtl.catalogue import Value
from zyntru.rtl.circuits import Circuit

UNITS = [
    name.removeprefix("UNITS_").lower() for name in vars(interface) if name.startswith("UNITS_")
]
EVERY = "all"


def unit_circuit(study: Study) -> Circuit:
    """As a design that has every unit builds it."""
    top = "zyntru_montgomery_unit" if study.engine == "montgomery" else f"zyntru_{study.engine}"
    optional = " ".join(unit for unit in UNITS if unit not in core.designs.USUAL_UNITS)
    return Circuit(top, replace(designs.design("toeplitz"), members={"optional_units": optional}))


def _core_design(parameters: Parameters) -> core.CoreDesign:
    sets, operations = (
        [] if parameters[name] == EVERY else str(parameters[name]).split("+")
        for name in ("sets", "operations")
    )
    return core.design(sets, operations)


def choose_core(preset: str | None, given: Parameters) -> dict[str, Value]:
    parameters = {"sets": preset or EVERY, "operations": given.get("operations", EVERY)}
    _core_design(parameters)
    return parameters


def core_circuit(study: Study) -> Circuit:
    return Circuit(core.designs.TOP, _core_design(study.parameters), core.designs.sources())
