"""A `pynq.Device` whose fabric is the coprocessor's simulated RTL."""

import ctypes
import functools
import struct
import tempfile
import weakref
from pathlib import Path
from typing import Any

import numpy as np
import pynq
from pynq.buffer import PynqBuffer
from pynq.metadata.runtime_metadata_parser import RuntimeMetadataParser
from pynqmetadata.frontends import Metadata

from zyntru.errors import DeviceError
from zyntru.ports import Simulation, simulated_presets
from zyntru.pynq.sharing import CONFIGURATION_PORT

HANDOFF = Path(__file__).with_name("simulated.hwh")
WORD = struct.Struct("<I")

SLCR = range(0xF8000000, 0xF8001000)
PLL_MULTIPLIER_SHIFT, DIVISOR_SHIFT, SECOND_DIVISOR_SHIFT = 12, 8, 20
# The clock registers as a Zedboard boots, from its crystal of 33.33 MHz.
SLCR_AT_BOOT = {
    0xF8000100: 40 << PLL_MULTIPLIER_SHIFT,  # the ARM's PLL: 1333 MHz
    0xF8000104: 32 << PLL_MULTIPLIER_SHIFT,  # DDR's: 1067 MHz
    0xF8000108: 30 << PLL_MULTIPLIER_SHIFT,  # I/O's: 1000 MHz
    0xF8000120: 2 << DIVISOR_SHIFT,  # the CPU: 667 MHz
    **dict.fromkeys(
        range(0xF8000170, 0xF80001B0, 0x10),  # FCLK0 to FCLK3: 50 MHz
        20 << DIVISOR_SHIFT | 1 << SECOND_DIVISOR_SHIFT,
    ),
}


class SimulatedDevice(pynq.Device):  # type: ignore[misc]
    """Stands in for a Zedboard. Each download powers up a new simulation.

    Its memory is one block of 32 KiB, which the coprocessor sees only after a `flush`.

    Parameters
    ----------
    folder
        For the files that a board would share between processes. By default, a private one.
    preset
        What a download puts into the fabric, as for `zyntru.ports.Simulation`.
    """

    name, arch = "zyntru-simulation", "armv7l"

    def __init__(self, folder: Path | None = None, preset: str | None = None) -> None:
        super().__init__(self.name)
        self.preset = preset
        self.capabilities = {"REGISTER_RW": True}
        self._private = tempfile.TemporaryDirectory(prefix="zyntru-")
        self.folder = folder or Path(self._private.name)
        # PYNQ wants a bitstream's file, with the design's description beside it.
        self.bitfile = self.folder / "zyntru.bit"
        self.bitfile.touch()
        self.bitfile.with_suffix(".hwh").write_text(HANDOFF.read_text())
        # Stands in for /proc/interrupts.
        self.interrupts = self.folder / "interrupts"
        if not self.interrupts.exists():
            self.interrupts.write_text(f"0 {CONFIGURATION_PORT}\n")
        self._slcr = dict(SLCR_AT_BOOT)
        self._simulation: Simulation | None = None
        self._allocated: weakref.WeakSet[Simulation] = weakref.WeakSet()
        self._registers = range(0)

    @property
    def simulation(self) -> Simulation:
        if self._simulation is None:
            raise DeviceError("the simulated fabric is blank: download the overlay")
        return self._simulation

    def get_bitfile_metadata(self, bitfile_name: str, partial: bool = False) -> Any:
        path = Path(bitfile_name)
        # As on a board, an .xsa beside the .bit has PYNQ take the .bit for one, which fails.
        description = path if path.with_suffix(".xsa").exists() else path.with_suffix(".hwh")
        parser = RuntimeMetadataParser(Metadata(input=description))
        parser.refresh_hierarchy_dict()
        return parser

    def download(self, bitstream: Any, parser: Any = None) -> None:
        self._simulation = Simulation(hp_port=True, preset=self.preset)
        ours = [ip for ip in parser.ip_dict.values() if ":zyntru_axi:" in ip["type"]]
        start, span = (ours[0]["phys_addr"], ours[0]["addr_range"]) if ours else (0, 0)
        self._registers = range(start, start + span)
        # Only the kernel's count shows this download, since a board's PYNQ may not note it either.
        downloads = int(self.interrupts.read_text().split()[0]) + 1
        self.interrupts.write_text(f"{downloads} {CONFIGURATION_PORT}\n")
        self.post_download(bitstream, parser, self.name)

    def _access(self, address: int, value: int | None = None) -> int:
        if address in SLCR:
            if value is not None:
                self._slcr[address] = value
            return self._slcr.get(address, 0)
        if address not in self._registers:
            raise DeviceError(f"nothing answers at {address:#010x}: a board could hang here")
        simulation, offset = self.simulation, address - self._registers.start
        port = simulation.port
        with simulation.exclusive():
            if value is None:
                return int(port.read_register(port.self, offset))
            port.write_register(port.self, offset, value)
            return value

    def read_registers(self, address: int, length: int) -> bytes:
        addresses = range(address, address + length, WORD.size)
        return b"".join(WORD.pack(self._access(at)) for at in addresses)

    def write_registers(self, address: int, data: bytes) -> None:
        for index, (value,) in enumerate(WORD.iter_unpack(bytes(data))):
            self._access(address + index * WORD.size, value)

    def allocate(self, shape: Any, dtype: Any, **_: object) -> Any:
        simulation = self.simulation
        port = simulation.port
        if (
            simulation in self._allocated
            or np.prod(shape) * np.dtype(dtype).itemsize > port.dma_bytes
        ):
            raise DeviceError(
                f"the simulated device has memory for one buffer of {port.dma_bytes} bytes: "
                "use the driver's, which is its `buffer`"
            )
        memory = (ctypes.c_uint8 * port.dma_bytes).from_address(port.dma_memory)
        self._allocated.add(simulation)
        # This also keeps the simulation alive for as long as any view of its memory is.
        weakref.finalize(memory, self._allocated.discard, simulation)
        return PynqBuffer(
            shape, dtype, buffer=memory, device=self, device_address=port.dma_address, bo=simulation
        )

    # Like XRT's, these two work on the whole buffer.
    def flush(self, simulation: Simulation, *_: int) -> None:
        port = simulation.port
        port.flush(port.self, port.dma_memory, port.dma_bytes)

    def invalidate(self, simulation: Simulation, *_: int) -> None:
        port = simulation.port
        port.invalidate(port.self, port.dma_memory, port.dma_bytes)


@functools.cache
def _device_with(preset: str) -> SimulatedDevice:
    return SimulatedDevice(preset=preset)


def shared_device(preset: str | None = None) -> SimulatedDevice:
    """This process's device for a preset. It becomes PYNQ's active one, as for `Clocks`."""
    pynq.Device.active_device = device = _device_with(preset or simulated_presets()[0])
    return device
