"""The ways to reach a coprocessor, and which of them this machine has."""

import contextlib
import ctypes
import itertools
import os
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path

from zyntru._binding import native
from zyntru._system.turns import Turns
from zyntru.errors import DeviceError, InputError, unknown_name
from zyntru.offload import preset_for

DEVICE_FILE = Path("/dev/zyntru")
DEVICE_TREE = Path("/proc/device-tree")

THROUGH_DRIVER = "the fabric, through the kernel driver"
THROUGH_PYNQ = "the fabric, through PYNQ"
SIMULATED = "the simulated RTL"


def on_zynq() -> bool:
    """Whether this machine is a Zynq-7000."""
    compatible = DEVICE_TREE / "compatible"
    return compatible.exists() and b"xlnx,zynq-7000" in compatible.read_bytes()


def on_pynq() -> bool:
    """Whether this machine runs PYNQ's image."""
    return (DEVICE_TREE / "chosen/pynq_board").exists()


class Attachment:
    """A port onto a coprocessor. It owns whatever the port points to."""

    def __init__(self, port: native.Port, description: str, simulated: bool) -> None:
        self.port, self.description, self.simulated = port, description, simulated
        self._turns = Turns("attachment")

    @property
    def fabric_mhz(self) -> float | None:
        """The fabric's clock, if this way of reaching it tells."""
        return None

    def running_at(self, mhz: float) -> contextlib.AbstractContextManager[object]:
        """Slows the fabric's clock to about this for a block, if this way of reaching it can."""
        raise InputError(f"only PYNQ can change the fabric's clock, and this is {self.description}")

    def exclusive(self) -> contextlib.AbstractContextManager[object]:
        """To be held around every use of the port."""
        return self._turns.take()

    def reserve(self) -> None:
        """Never frees the DMA memory from now on: a failed job may still write to it."""
        _reserved.add(self)


_reserved: set[Attachment] = set()


def simulated_presets() -> list[str]:
    """The builds of the coprocessor that a `Simulation` can be."""
    names = map(native.simulation().zyntru_simulation_preset_name, itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


class Simulation(Attachment):
    """The coprocessor's RTL, simulated on this machine. Each instance is a fabric of its own.

    Parameters
    ----------
    hp_port
        Attach it to an HP port, without cache coherence, in place of the ACP.
    waveform
        A VCD file to record, which must not exist. A call that cannot add to it raises InputError.
    preset
        One of `simulated_presets()`. The default is the first. "full" has the units for the KEMs,
        and "ntruencrypt" those for NTRUEncrypt.
    """

    FAULTS = (None, "read error", "write error", "stall")

    def __init__(
        self,
        *,
        hp_port: bool = False,
        waveform: str | Path | None = None,
        preset: str | None = None,
    ) -> None:
        presets = simulated_presets()
        self.preset = presets[0] if preset is None else preset
        if self.preset not in presets:
            raise unknown_name("simulated preset", preset, presets)
        if waveform and Path(waveform).exists():
            raise InputError(f"{waveform} exists")
        simulation = native.simulation()
        options = native.SimulationOptions(1, hp_port, True, waveform and os.fsencode(waveform))
        self._handle = simulation.zyntru_simulation_open_preset(options, self.preset.encode())
        if not self._handle:
            raise InputError(f"cannot write {waveform}") if waveform else MemoryError()
        closer = weakref.finalize(self, simulation.zyntru_simulation_close, self._handle)
        # At exit another thread may still be inside it, so close it only to finish a waveform.
        closer.atexit = bool(waveform)
        port = simulation.zyntru_simulation_port(self._handle).contents
        super().__init__(port, SIMULATED, simulated=True)
        self._waveform = waveform

    @contextlib.contextmanager
    def exclusive(self) -> Iterator[None]:
        with self._turns.take():
            yield
            if number := native.simulation().zyntru_simulation_flush(self._handle):
                raise InputError(f"cannot write {self._waveform}: {os.strerror(number)}")

    def inject(self, fault: str | None) -> None:
        """Gives memory one of `FAULTS` until the next call, for trying out error handling."""
        if fault not in self.FAULTS:
            raise unknown_name("fault", fault, filter(None, self.FAULTS))
        with self._turns.take():
            native.simulation().zyntru_simulation_inject(self._handle, self.FAULTS.index(fault))


class KernelDriver(Attachment):
    """The coprocessor behind zyntru's Linux driver, which arbitrates between processes."""

    def __init__(self, device: str | Path | None = None) -> None:
        library, port = native.library(), ctypes.POINTER(native.Port)()
        name = str(device or DEVICE_FILE)
        if status := library.zyntru_linux_open(os.fsencode(name), ctypes.byref(port)):
            reason = os.strerror(ctypes.get_errno())
            text = library.zyntru_status_text(status).decode()
            raise DeviceError(f"{text} ({name}: {reason})")
        weakref.finalize(self, library.zyntru_linux_close, port).atexit = False
        super().__init__(port.contents, name, simulated=False)

    @property
    def fabric_mhz(self) -> float | None:
        return round(int(native.library().zyntru_linux_fabric_hz(self.port)) / 1e6, 3) or None


# The package adds the way through PYNQ, whose code lies in a layer above this one.
ATTACHERS: dict[str, Callable[[], Attachment]] = {
    THROUGH_DRIVER: KernelDriver,
    SIMULATED: Simulation,
}


def route() -> str:
    """How this machine reaches a coprocessor. A board never falls back on the simulation."""
    if DEVICE_FILE.exists() or (on_zynq() and not on_pynq()):
        return THROUGH_DRIVER
    return THROUGH_PYNQ if on_pynq() else SIMULATED


def attach() -> Attachment:
    """This machine's coprocessor, by the way that `route` names."""
    return ATTACHERS[route()]()


def attach_for(path: str, scheme: str | None = None) -> Attachment:
    """Like `attach`, but a simulation has the preset that suits the path and the named scheme.

    A board has the preset of its bitstream.
    """
    if path == "fabric" and route() == SIMULATED:
        return Simulation(preset=preset_for(scheme))
    return attach()
