"""The C library's port onto a coprocessor that PYNQ has loaded."""

import contextlib
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pynq
from pynq.pl_server import global_state

from zyntru import ports
from zyntru._binding import native
from zyntru.errors import DeviceError, InputError
from zyntru.pynq import sharing
from zyntru.pynq.simulated import SimulatedDevice

# A process's drivers take turns, so one buffer serves all those of one download.
_buffers: weakref.WeakValueDictionary[tuple[object, str], Any] = weakref.WeakValueDictionary()


def fabric_of(device: Any) -> sharing.Fabric:
    if isinstance(device, SimulatedDevice):
        return sharing.Fabric(device.folder, device.folder, device.interrupts)
    if not device.has_capability("MEMORY_MAPPED"):
        raise DeviceError("the C library cannot reach a remote device: run on the board itself")
    return sharing.Fabric(sharing.LOCK_FOLDER, Path(global_state.STATE_DIR), sharing.INTERRUPTS)


class PynqAttachment(ports.Attachment):
    """Every function of its port is C, so no Python runs during a call of the library."""

    def __init__(self, mmio: Any) -> None:
        self._mmio, device = mmio, mmio.device
        self._fabric = fabric_of(device)
        self._generation = self._fabric.generation()
        self._simulation = device.simulation if isinstance(device, SimulatedDevice) else None

        self.buffer = _buffers.get((device, self._generation))
        if self.buffer is None:
            words = native.PORT_DMA_BYTES // np.dtype(np.uint64).itemsize
            self.buffer = pynq.allocate((words,), np.uint64, target=device)
            _buffers[device, self._generation] = self.buffer

        if self._simulation:
            port = native.Port.from_buffer_copy(self._simulation.port)
            port.clock_hz = round(pynq.Clocks.fclk0_mhz * 1e6)
            port.wait_for_interrupt = None
        else:
            # `allocate` gives uncached memory: no maintenance is needed, and no coherence possible.
            port = native.Port.from_buffer_copy(native.library().zyntru_linux_clock_port().contents)
            native.pynq_port().zyntru_pynq_attach(port, mmio.array.ctypes.data)
        port.dma_memory, port.dma_bytes = self.buffer.ctypes.data, self.buffer.nbytes
        port.dma_address = self.buffer.device_address
        simulated = self._simulation is not None
        super().__init__(port, ports.SIMULATED if simulated else ports.THROUGH_PYNQ, simulated)

    @property
    def fabric_mhz(self) -> float:
        return round(float(pynq.Clocks.fclk0_mhz), 3)

    @contextlib.contextmanager
    def running_at(self, mhz: float) -> Iterator[None]:
        before = self.fabric_mhz
        if mhz > before:
            raise InputError(
                f"the fabric runs at {before:g} MHz, and its bitstream may fail at {mhz:g}: "
                "if it met timing at that clock, first raise pynq.Clocks.fclk0_mhz"
            )
        try:
            self._set_clock(mhz)
            yield
        finally:
            self._set_clock(before)

    def _set_clock(self, mhz: float) -> None:
        """Under the lock, so that no job of any notebook is running."""
        with self.exclusive():
            pynq.Clocks.fclk0_mhz = mhz

    @contextlib.contextmanager
    def exclusive(self) -> Iterator[None]:
        bus = self._simulation.exclusive() if self._simulation else contextlib.nullcontext()
        with self._fabric.locked(), bus:
            sharing.refuse_kernel_driver()
            if self._fabric.generation() != self._generation:
                raise DeviceError(
                    "the fabric has been reloaded, by this notebook or another: create the Overlay "
                    "again, with download=None to share it if it is still zyntru's"
                )
            yield
