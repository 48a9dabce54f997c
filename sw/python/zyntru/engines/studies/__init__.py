"""What the explorer compares besides the engines. None of it is in a preset or in the library."""

from functools import partial

from zyntru.engines.studies import hls, parts, samplers, soft_core
from zyntru.engines.studies.kinds import Kind, Study
from zyntru.errors import InputError, unknown_name
from zyntru.rtl.catalogue import Value
from zyntru.rtl.designs import check_names

__all__ = ["STUDIES", "Study", "study"]

TRANSFORM = "preset", "ring", "n", "q", "bits", "root"
STUDIES = {
    **{
        name: Kind(
            ("preset", "n", *method.options),
            partial(samplers.choose, method),
            samplers.check,
            samplers.circuit,
        )
        for name, method in samplers.METHODS.items()
    },
    "picorv32": Kind((*TRANSFORM, "isa"), soft_core.choose, soft_core.check, soft_core.circuit),
    "hls": Kind((*TRANSFORM, "style", "butterflies", "storage"), hls.choose, hls.check),
    **{unit: Kind((), lambda *_: {}, circuit=parts.unit_circuit) for unit in parts.UNITS},
    "core": Kind(("preset", "operations"), parts.choose_core, circuit=parts.core_circuit),
}


def study(name: str, preset: str | None = None, **parameters: Value) -> Study:
    """Like `design`, for a sampler, another method for the NTT, a unit or the core."""
    if name not in STUDIES:
        raise unknown_name("study", name, STUDIES)
    check_names(name, [*["preset"] * bool(preset), *parameters], STUDIES[name].parameters)
    try:
        return Study(name, STUDIES[name].choose(preset, parameters))
    except InputError as reason:
        raise InputError(f"{name} cannot be built: {reason}") from None
