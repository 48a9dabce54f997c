"""zyntru's overlay."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pynq
from pynq import ps

from zyntru import ports
from zyntru._binding import parts
from zyntru.errors import DeviceError, InputError, MissingPart
from zyntru.measure import benchmark, sweeps, this_machine, tracing
from zyntru.measure.results import Result
from zyntru.measure.timelines import Timeline
from zyntru.measure.virtual_board import VirtualBoard
from zyntru.pynq import sharing
from zyntru.pynq.attachment import fabric_of
from zyntru.pynq.driver import Coprocessor
from zyntru.pynq.simulated import SimulatedDevice, shared_device

if TYPE_CHECKING:
    from pandas import DataFrame

CRYSTAL_PARAMETER = "PCW_CRYSTAL_PERIPHERAL_FREQMHZ"


def default_device(preset: str | None = None) -> Any:
    if not (ports.on_zynq() or ports.on_pynq()):
        return shared_device(preset)
    if os.geteuid() != 0 or "XILINX_XRT" not in os.environ:
        raise DeviceError("PYNQ needs root and its own environment: use Jupyter, or `sudo -i`")
    return pynq.Device.active_device


class Overlay(pynq.Overlay):  # type: ignore[misc]
    """Loads the coprocessor: into the fabric on a board, and into a simulation anywhere else.

    Parameters
    ----------
    bitfile
        A .bit, with its .hwh beside it and no .xsa of that name. By default, the one in the wheel.
    download
        True loads it, which ends other notebooks' use of the fabric. False shares it with the
        notebook that has loaded it. None loads it only if need be.
    device
        A `pynq.Device`. By default, the board or this process's `SimulatedDevice`.
    preset
        What the simulated fabric holds, such as "full". On a board, the bitstream must be of it.

    Attributes
    ----------
    coprocessor : Coprocessor
        The driver. A download replaces it.
    """

    coprocessor: Coprocessor

    def __init__(
        self,
        bitfile: str | Path | None = None,
        download: bool | None = True,
        device: Any = None,
        preset: str | None = None,
    ) -> None:
        if not pynq.__version__.startswith("3."):
            raise MissingPart(f"a Zynq-7000 needs PYNQ 3.1, and this is {pynq.__version__}")
        sharing.refuse_kernel_driver()
        device = device or default_device(preset)
        self.simulated = isinstance(device, SimulatedDevice)
        path = Path(bitfile or (device.bitfile if self.simulated else parts.BITSTREAM.require()))
        for needed in path, path.with_suffix(".hwh"):
            if not needed.is_file():
                raise InputError(f"{needed} is missing: PYNQ needs a .bit and a .hwh of one name")
        if (platform := path.resolve().with_suffix(".xsa")).exists():
            raise InputError(
                f"PYNQ cannot open a .bit that has an .xsa of the same name beside it: move "
                f"{platform} away, or copy the .bit and the .hwh to another folder"
            )
        super().__init__(str(path.resolve()), download=False, device=device)

        names = [name for name, ip in self.ip_dict.items() if ip["type"] in Coprocessor.bindto]
        if not names:
            raise InputError(f"{path} has no zyntru coprocessor: build it with `make bitstream`")
        self._name = names[0]
        self._fabric = fabric_of(device)
        self._correct_clocks()
        with self._fabric.locked():
            loaded = self._fabric.holds(self.bitfile_name)
            if download is False and not loaded:
                raise DeviceError(
                    f"{path} is not in the fabric: create the Overlay with download=True"
                )
            if download or not loaded:
                self._download()
            self._bind()
        if preset:
            this_machine.require_preset(self.coprocessor.attachment, preset)

    def _correct_clocks(self) -> None:
        """PYNQ assumes a crystal of 50 MHz, and has no public way to be told of another."""
        stated = list(ports.DEVICE_TREE.glob("*/slcr@f8000000/clkc@100/ps-clk-frequency"))
        if stated:
            crystal_mhz = int.from_bytes(stated[0].read_bytes(), "big") / 1e6
        else:
            blocks = (ip["parameters"] for ip in self.ip_dict.values())
            found = (block[CRYSTAL_PARAMETER] for block in blocks if CRYSTAL_PARAMETER in block)
            crystal_mhz = float(next(found, ps._ClocksZynq.DEFAULT_SRC_CLK_MHZ))
        pynq.Clocks._real_instance = ps._ClocksZynq(crystal_mhz, device=self.device)

    def _download(self, dtbo: str | None = None) -> None:
        sharing.refuse_kernel_driver()
        self._fabric.note_download(None)
        super().download(dtbo)
        self._fabric.note_download(self.bitfile_name)

    def _bind(self) -> None:
        self.coprocessor = Coprocessor({**self.ip_dict[self._name], "device": self.device})
        # Under its own name too, where PYNQ would keep the driver of an earlier download.
        setattr(self, self._name, self.coprocessor)

    def download(self, dtbo: str | None = None) -> None:
        """Loads the bitstream again, once no notebook has a job running."""
        with self._fabric.locked():
            self._download(dtbo)
            self._bind()

    @property
    def fabric_mhz(self) -> float:
        """The clock at which the fabric runs now."""
        return self.coprocessor.attachment.fabric_mhz

    @property
    def description(self) -> str:
        """What the overlay runs on, and so where its times come from."""
        if self.simulated:
            return (
                "No board: the coprocessor is its simulated RTL. Times are modelled on the virtual "
                f"board, with the fabric at {self.fabric_mhz:g} MHz."
            )
        return f"A board, with the fabric at {self.fabric_mhz:g} MHz. Times are measured."

    def _place(self) -> dict[str, Any]:
        """The options that have a measurement run on this overlay, or on a model of it."""
        if not self.simulated:
            return {"attachment": self.coprocessor.attachment}
        preset = self.device.simulation.preset
        board = VirtualBoard(["--preset", preset, "--fabric-mhz", f"{self.fabric_mhz:g}"])
        return {"board": board, "noncoherent": True}

    def bench(
        self,
        schemes: Sequence[str] = (),
        only: Sequence[str] = (),
        progress: bool = False,
        **options: Any,
    ) -> list[Result]:
        """As `zyntru.bench`: measured on a board, or modelled on this preset and clock."""
        return benchmark.bench(schemes, only, progress=progress, **self._place() | options)

    def sweep(
        self, schemes: Sequence[str], only: Sequence[str] = (), **options: Any
    ) -> "DataFrame":
        """As `zyntru.sweep`. On a board, the clock and the partition change without a download."""
        return sweeps.sweep(schemes, only, **self._place() | options)

    def timeline(
        self, scheme: str, operation: str, path: str = "coprocessor", **options: Any
    ) -> Timeline:
        """As `zyntru.timeline`. On a board, it has the ARM's lane and the jobs."""
        return tracing.timeline(scheme, operation, path, **self._place() | options)
