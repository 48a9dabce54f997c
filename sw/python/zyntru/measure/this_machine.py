"""Runs the firmware's benchmark inside this process, on this machine's clock."""

import contextlib
import ctypes
import itertools
from collections.abc import Sequence

from zyntru import ports
from zyntru._binding import native
from zyntru._system.turns import Turns
from zyntru.errors import DeviceError, InputError
from zyntru.interface import (
    REGISTER_ABILITIES,
    REGISTER_LIMITS,
    REGISTER_UNITS,
    UNITS_COPIER,
    UNITS_SHA32,
)
from zyntru.measure import identity
from zyntru.measure.operations import OPERATIONS
from zyntru.measure.results import Result, collect

# One operation prints a record of about 550 characters for each path, and a verdict.
OUTPUT_BYTES = 8192
# An event has at most 50, and there are at most 8,192 of them.
TIMELINE_BYTES = 1 << 19
# The library's statuses are numbered from 1, and stay below this.
STATUS_LIMIT = 256

_turns = Turns("benchmark")


def usual_schemes() -> list[str]:
    """Those that are measured when none is named."""
    names = map(native.benchmark().zyntru_benchmark_scheme_at, itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


def operations_of(name: str) -> list[str]:
    with _turns.take():
        offered = native.benchmark().zyntru_benchmark_operations(name.encode())
    return [operation for number, operation in enumerate(OPERATIONS) if offered >> number & 1]


def is_kem(name: str) -> bool:
    return "encaps" in operations_of(name)


def has_units_for(name: str, units: int) -> bool:
    """Whether a bitstream with this register UNITS has units for more than the scheme's products.

    The copier fills the byte memory, so no bitstream with units for the KEMs lacks it.
    """
    offered = operations_of(name)
    telling = UNITS_COPIER if "encaps" in offered else UNITS_SHA32 if "encrypt" in offered else 0
    return bool(units & telling)


def require_preset(attachment: ports.Attachment, preset: str) -> None:
    port = attachment.port
    with attachment.exclusive():
        offsets = REGISTER_ABILITIES, REGISTER_LIMITS, REGISTER_UNITS
        found = identity.preset_of(*(port.read_register(port.self, offset) for offset in offsets))
    if found != preset:
        raise InputError(
            f"the fabric holds the preset {found}: "
            f"load a bitstream from `make bitstream PRESET={identity.checked(preset)}`"
        )


def units_of(attachment: ports.Attachment) -> int:
    port = attachment.port
    with attachment.exclusive():
        return int(port.read_register(port.self, REGISTER_UNITS))


def measure(
    name: str,
    paths: Sequence[str],
    operations: Sequence[str],
    attachment: ports.Attachment | None = None,
    words: Sequence[str] = (),
) -> list[Result]:
    """Skips the operations that the scheme lacks. An offloaded path needs `attachment`."""
    # Ctrl-C, and other programs that want the coprocessor, get their turn between operations.
    runs = [
        collect(answer([name, operation, *paths, *words], attachment), "measured")
        for operation in operations_of(name)
        if operation in operations
    ]
    return [result for path in paths for run in runs for result in run if result.path == path]


def answer(words: Sequence[str], attachment: ports.Attachment | None) -> list[str]:
    """The lines that the benchmark prints for a request."""
    if attachment and attachment.simulated:
        raise InputError(
            "the simulated coprocessor has no processor to time: use the virtual board"
        )
    request = ctypes.create_string_buffer(" ".join(words).encode())
    output = ctypes.create_string_buffer(TIMELINE_BYTES if "timeline" in words else OUTPUT_BYTES)
    with _turns.take(), attachment.exclusive() if attachment else contextlib.nullcontext():
        port = attachment and attachment.port
        hertz = round(1e6 * ((attachment and attachment.fabric_mhz) or 0))
        native.benchmark().zyntru_benchmark_run(port, hertz, request, output, len(output))
        try:
            native.check(_status_in(output.value))
        except DeviceError:
            if attachment:
                attachment.reserve()
            raise
    return output.value.decode().splitlines()


def _status_in(output: bytes) -> int:
    """The status of the call that failed, which the benchmark reports in the library's words."""
    text_of = native.library().zyntru_status_text
    reported = (each for each in range(1, STATUS_LIMIT) if b" path: %s\n" % text_of(each) in output)
    return next(reported, 0)
