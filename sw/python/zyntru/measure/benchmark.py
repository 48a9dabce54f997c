"""Benchmarks the schemes: on this board if it is one, and otherwise on the virtual board."""

from collections.abc import Callable, Sequence

from zyntru import ports, scheme
from zyntru._system.progress import with_progress
from zyntru.context import OFFLOADED
from zyntru.errors import InputError, unknown_name
from zyntru.measure import identity, this_machine
from zyntru.measure.example_keys import RSA_SCHEMES
from zyntru.measure.operations import OPERATIONS
from zyntru.measure.results import Result
from zyntru.measure.virtual_board import VirtualBoard
from zyntru.offload import Offload, chosen

PATHS = ["portable", "neon", "coprocessor", "fabric"]


def bench(
    schemes: Sequence[str] = (),
    only: Sequence[str] = (),
    *,
    attachment: ports.Attachment | None = None,
    board: VirtualBoard | None = None,
    noncoherent: bool = False,
    interrupt: bool = False,
    progress: bool = False,
    offload: Offload | None = None,
    expand_seeds: bool = False,
    preset: str | None = None,
) -> list[Result]:
    """One result for each scheme, path and operation. Its `basis` says where it comes from.

    Parameters
    ----------
    schemes
        By default, all, with RSA from "rsa512" to "rsa2048".
    only
        Names of paths and operations. Of a kind that is not named, all are taken. Like `schemes`,
        it may be one string of names. The path "fabric" is taken for the KEMs and NTRUEncrypt, if
        the coprocessor has their units. Otherwise name it, and any scheme that is not a KEM.
    attachment
        A real coprocessor to measure. On a board, the default is the board's.
    board
        A virtual board to model on. Off a board, the default is one with its usual assumptions.
    noncoherent, interrupt
        On the virtual board: maintain the caches, and sleep instead of polling.
    progress
        Show a progress bar.
    offload, expand_seeds
        As for a `Context`. `offload` applies to the path "fabric".
    preset
        What the fabric holds, on every path. The virtual board builds one that it lacks, which
        takes a checkout and a minute. A real board must hold it already.
    """
    schemes, only = (
        names.split() if isinstance(names, str) else names for names in (schemes, only)
    )
    paths, operations = select(only)
    known = map(name_of, schemes or this_machine.usual_schemes())
    names = [name for name in known if set(operations_of(name)) & set(operations)]
    if not names:
        raise InputError(f"{schemes[0]} has none of the operations {', '.join(operations)}")
    if offload is not None and "fabric" not in paths:
        raise InputError('offload is only for the path "fabric"')
    words = setting_words(offload, expand_seeds)
    is_fabric_named = "fabric" in only or offload is not None

    def plan(units_for: Callable[[str], int]) -> list[tuple[str, list[str]]]:
        """The schemes and their paths, given the units of the bitstream that each would get."""

        def takes(name: str, path: str) -> bool:
            if path != "fabric" or (is_fabric_named and (schemes or this_machine.is_kem(name))):
                return True
            return this_machine.has_units_for(name, units_for(name))

        taken = ((name, [path for path in paths if takes(name, path)]) for name in names)
        if not (planned := [(name, its_paths) for name, its_paths in taken if its_paths]):
            raise InputError(f"no KEM has the operations {', '.join(operations)}: name the scheme")
        return planned

    if board is None and (attachment or ports.on_zynq()):
        used = (attachment or ports.attach()) if set(OFFLOADED) & set(paths) else None
        units = this_machine.units_of(used) if used else 0
        if used and preset:
            this_machine.require_preset(used, preset)
        runs = plan(lambda _: units)
        return [
            result
            for name, its_paths in with_progress(runs, len(runs), "scheme", progress)
            for result in this_machine.measure(name, its_paths, operations, used, words)
        ]
    model = board or VirtualBoard()
    model = model.with_preset(preset) if preset else model
    words += [word for word in only if word in OPERATIONS]
    words += model.port_words(noncoherent, interrupt)
    runs = plan(lambda name: identity.units_of(model.for_fabric(name).assumptions().get("preset")))
    return model.answer([[name, *its_paths, *words] for name, its_paths in runs], progress)


def setting_words(offload: Offload | None, expand_seeds: bool) -> list[str]:
    """These settings as words of the firmware's request."""
    mask = [] if offload is None else ["offload=" + ",".join(chosen(offload))]
    return mask + ["expand_seeds"] * expand_seeds


def name_of(typed: str) -> str:
    """A scheme's own name, or an RSA size's."""
    if typed in RSA_SCHEMES:
        return typed
    if str(typed).lower().startswith("rsa"):
        raise unknown_name("RSA size", typed, RSA_SCHEMES)
    return scheme.find(typed).name


def operations_of(name: str) -> list[str]:
    return this_machine.operations_of(name_of(name))


def select(only: Sequence[str]) -> tuple[list[str], list[str]]:
    """The paths and the operations that the words choose."""
    for word in only:
        if word not in PATHS + OPERATIONS:
            raise unknown_name("path or operation", word, PATHS + OPERATIONS)
    paths, operations = (
        [name for name in kind if name in only] or kind for kind in (PATHS, OPERATIONS)
    )
    return paths, operations
