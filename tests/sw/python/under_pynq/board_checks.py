"""The paths that only a board takes, on a device whose mapped registers are plain memory."""

import ctypes
import dataclasses
import mmap
import shutil
import time

import numpy as np
import pynq
import pytest
from pynq.buffer import PynqBuffer
from pynq.pl_server import embedded_device, global_state
from pynqmetadata.frontends.metadata import UnknownInputFileExtension

import zyntru
from support.linux import designs
from zyntru import DeviceError, DeviceTimeout, InputError, interface, ports
from zyntru._binding import native, parts
from zyntru.measure import benchmark
from zyntru.pynq import Overlay, SimulatedDevice, sharing
from zyntru.pynq.simulated import SLCR, SLCR_AT_BOOT

BUFFER_ADDRESS = 0x16840000
INTERRUPTS = """\
           CPU0       CPU1
 39:  {0:9}          0     GIC-0  82 Level     xuartps
 40:  {1:9}          0     GIC-0  40 Level     f8007000.devcfg
IPI1:         0          0  Timer broadcast interrupts
"""


class MappedDevice(pynq.Device):
    """Its coprocessor identifies itself, and never does a job.

    It reads designs and notes their downloads with the code of PYNQ's device for a board.
    """

    name, arch = "mapped", "armv7l"
    get_bitfile_metadata = embedded_device.EmbeddedDevice.get_bitfile_metadata
    gen_cache = embedded_device.EmbeddedDevice.gen_cache

    def __init__(self, interrupts):
        super().__init__(self.name)
        self.capabilities = {"MEMORY_MAPPED": True}
        self.downloads, self.interrupts = 0, interrupts
        interrupts.write_text(INTERRUPTS.format(0, 0))
        self.slcr, self.registers = np.zeros(1024, np.uint32), np.zeros(1024, np.uint32)
        for address, value in SLCR_AT_BOOT.items():
            self.slcr[(address - SLCR.start) // 4] = value
        self[interface.REGISTER_ID] = interface.ID_VALUE
        self[interface.REGISTER_VERSION] = interface.VERSION_MAJOR << 16
        self[interface.REGISTER_ABILITIES] = 0x37
        self[interface.REGISTER_LIMITS] = 15 << 24 | 15 << 16 | 1536

    def __getitem__(self, offset):
        return self.registers[offset // 4]

    def __setitem__(self, offset, value):
        self.registers[offset // 4] = value

    def mmap(self, address, _):
        return self.slcr if address == SLCR.start else self.registers

    def download(self, bitstream, parser):
        self.gen_cache(bitstream, parser)
        self.downloads += 1
        self.interrupts.write_text(INTERRUPTS.format(0, self.downloads))
        self.post_download(bitstream, parser)

    def allocate(self, shape, dtype):
        memory = mmap.mmap(-1, 1 << 15)
        return PynqBuffer(shape, dtype, buffer=memory, device_address=BUFFER_ADDRESS, coherent=True)


def another_design(folder):
    shutil.copy(folder / "zyntru.hwh", folder / "base.hwh")
    (folder / "base.bit").write_bytes(designs.bitstream("another"))
    return str(folder / "base.bit")


@pytest.fixture
def device(tmp_path, monkeypatch):
    """Makes this machine look like a PYNQ board with the wheel installed."""
    (tmp_path / "chosen").mkdir()
    (tmp_path / "chosen/pynq_board").write_text("Zed")
    (tmp_path / "compatible").write_text("xlnx,zynq-7000")
    bitfile = SimulatedDevice(tmp_path).bitfile
    bitfile.write_bytes(designs.bitstream())
    monkeypatch.setattr(parts, "BITSTREAM", parts.Part("bitstream", str(bitfile)))
    monkeypatch.setattr(ports, "DEVICE_TREE", tmp_path)
    monkeypatch.setattr(sharing, "LOCK_FOLDER", tmp_path)
    monkeypatch.setattr(global_state, "STATE_DIR", str(tmp_path))
    # PYNQ keeps its cache beside this module, and has an XRT program make the xclbin.
    monkeypatch.setattr(embedded_device, "__file__", str(tmp_path / "embedded_device.py"))
    monkeypatch.setattr(embedded_device, "_create_xclbin", lambda _: embedded_device.DEFAULT_XCLBIN)
    monkeypatch.setattr(sharing, "INTERRUPTS", tmp_path / "interrupts")
    monkeypatch.setattr("os.geteuid", lambda: 0)
    monkeypatch.setenv("XILINX_XRT", "/usr")
    pynq.Device.active_device = device = MappedDevice(sharing.INTERRUPTS)
    return device


def multiply(context):
    return zyntru.multiply([1], [1], ring="cyclic", modulus=3, context=context)


def test_c_drives_the_mapped_registers_with_no_python_between(device, monkeypatch):
    overlay = Overlay()
    assert "measured" in overlay.description
    monkeypatch.setattr(overlay.coprocessor.mmio, "read", None)
    monkeypatch.setattr(overlay.coprocessor.mmio, "write", None)
    device[interface.REGISTER_CONFIG] = 0xFF
    with pytest.raises(DeviceError, match="reply is damaged"):
        multiply(overlay.coprocessor.context)
    assert device[interface.REGISTER_PACKET_ADDRESS] == BUFFER_ADDRESS
    assert device[interface.REGISTER_CONFIG] == 0, "neither coherence nor the interrupt"


def test_waits_end_on_the_systems_clock(device):
    coprocessor = Overlay().coprocessor
    device[interface.REGISTER_STATUS] = interface.STATUS_BUSY
    in_c, in_python = lambda: coprocessor.context, lambda: coprocessor.run([1], timeout=0.05)
    for call, seconds in (in_c, 1), (in_python, 0.05):
        start = time.monotonic()
        with pytest.raises(DeviceTimeout):
            call()
        assert seconds <= time.monotonic() - start < 5


@pytest.mark.parametrize("noted", [True, False], ids=["noted by PYNQ", "not noted"])
def test_no_register_is_touched_once_another_design_is_loaded(device, tmp_path, noted):
    base = pynq.Overlay(another_design(tmp_path))
    if not noted:
        # Opened while it is loaded, so its description comes from PYNQ's cache.
        base = pynq.Overlay(base.bitfile_name, download=False)
    overlay = Overlay()
    base.download()
    assert (global_state.load_global_state().bitfile_name == base.bitfile_name) == noted
    before = device.registers.copy()
    for call in lambda: multiply(overlay.coprocessor.context), lambda: overlay.coprocessor.run([1]):
        with pytest.raises(DeviceError, match="reloaded"):
            call()
    with pytest.raises(DeviceError, match="not in the fabric"):
        Overlay(download=False)
    assert (device.registers == before).all()
    downloads = device.downloads
    Overlay(download=None)
    assert device.downloads == downloads + 1


def test_other_interrupts_are_not_taken_for_a_download(device):
    overlay = Overlay()
    device.interrupts.write_text(INTERRUPTS.format(99, device.downloads).replace(" 40:", "  40:"))
    assert overlay.coprocessor.limits["max_n"] == 1536


def test_a_kernel_that_does_not_count_downloads_is_refused(device):
    device.interrupts.write_text(INTERRUPTS.replace("devcfg", "other"))
    with pytest.raises(DeviceError, match="would go unnoticed"):
        Overlay()
    assert device.downloads == 0


@pytest.mark.parametrize("simulated", [False, True], ids=["board", "simulated"])
def test_an_xsa_beside_the_bitstream_is_named(device, tmp_path, simulated):
    bitfile = another_design(tmp_path)
    device = SimulatedDevice(tmp_path) if simulated else device
    (tmp_path / "base.xsa").touch()
    with pytest.raises(UnknownInputFileExtension):
        pynq.Overlay(bitfile, device=device)
    with pytest.raises(InputError, match=r"move .*base\.xsa away"):
        Overlay(bitfile, device=device)


def callbacks_into_python(port):
    """A ctypes callback lies in memory that libffi has allocated, and so in no shared library."""
    functions = ["clock", "read_register", "write_register", "flush", "invalidate"]
    functions += ["wait_for_interrupt", "lock", "unlock"]
    addresses = {name: ctypes.cast(getattr(port, name), ctypes.c_void_p) for name in functions}
    find_library, found = ctypes.CDLL(None).dladdr, (ctypes.c_void_p * 4)()
    return [
        name for name, address in addresses.items() if address and not find_library(address, found)
    ]


@pytest.mark.parametrize("simulated", [False, True], ids=["board", "simulated"])
def test_the_port_never_calls_back_into_python(device, simulated):
    """ctypes would drop such a call's exception, or a KeyboardInterrupt, and C would go on."""
    port = Overlay(device=SimulatedDevice() if simulated else device).coprocessor.attachment.port
    assert callbacks_into_python(port) == []
    planted = native.Port.from_buffer_copy(port)
    planted.clock = type(port.clock)(lambda _: 0)
    assert callbacks_into_python(planted) == ["clock"]


def test_the_command_line_loads_the_overlay_only_if_need_be(device, run):
    for _ in range(2):
        result = run("doctor")
        assert (result.status, device.downloads) == (3, 1)
        assert "through PYNQ" in result.out
        assert "a coprocessor of this version answers" in result.out


def test_a_board_is_measured_and_not_modelled(device, run):
    (result,) = Overlay().bench(["ntruhps2048509"], ["portable", "encaps"])
    assert result.basis == "measured"
    printed = run("bench ntruhps2048509 --only portable encaps").out
    assert ("measured" in printed, "modelled" in printed) == (True, False)


def test_a_sweep_changes_the_clock_and_puts_it_back(device, monkeypatch):
    """This device does no jobs, and this machine has no NEON, so portable C stands in for both."""
    overlay, measure = Overlay(), benchmark.bench
    clocks = []

    def bench(schemes, only, attachment, **_):
        clocks.append(attachment.fabric_mhz)
        if clocks[-1] == 20:
            raise KeyboardInterrupt
        (result,) = measure(schemes, ["portable", *only[1:]])
        return [dataclasses.replace(result, path=only[0], fabric_mhz=clocks[-1])]

    monkeypatch.setattr(benchmark, "bench", bench)
    table = overlay.sweep(["mlkem512"], "coprocessor encaps", mhz=[50, 71])
    # PYNQ takes the nearest clock that the chip can make, and the table says which.
    assert list(table.fabric_mhz) == [50, 71.429]
    with pytest.raises(KeyboardInterrupt):
        overlay.sweep(["mlkem512"], "coprocessor encaps", mhz=20)
    with pytest.raises(InputError, match="may fail at 125"):
        overlay.sweep(["mlkem512"], "coprocessor encaps", mhz=125)
    assert (overlay.fabric_mhz, device.downloads) == (100, 1)


def test_a_bitstream_of_another_preset_is_named(device):
    with pytest.raises(InputError, match="make bitstream PRESET=full"):
        Overlay(preset="full")


def test_the_device_trees_crystal_comes_first(device, tmp_path):
    clocks = tmp_path / "axi/slcr@f8000000/clkc@100"
    clocks.mkdir(parents=True)
    (clocks / "ps-clk-frequency").write_bytes((50_000_000).to_bytes(4, "big"))
    assert Overlay().fabric_mhz == 50 * 30 / 10


def test_a_plain_user_is_told_to_become_root(device, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    with pytest.raises(DeviceError, match="sudo -i"):
        Overlay()
