"""The driver that PYNQ binds to the coprocessor's IP."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pynq

from zyntru import interface
from zyntru.context import Context
from zyntru.errors import DeviceError, DeviceTimeout, InputError
from zyntru.interface import Engine, Fault
from zyntru.packet import WORD_BITS, Reply, read_reply
from zyntru.pynq.attachment import PynqAttachment

WORD_BYTES = WORD_BITS // 8
COUNTER_TURN = 1 << 32


@dataclass(frozen=True)
class Job:
    """A packet's reply, and the fabric's cycles: in all, with memory's delays, and multiplying."""

    reply: Reply
    busy_cycles: int
    engine_cycles: int


class Coprocessor(pynq.DefaultIP):  # type: ignore[misc]
    """The coprocessor in any overlay: as a module reference, or as the IP from `make ip`."""

    bindto = ("xilinx.com:module_ref:zyntru_axi:1.0", "zyntru:crypto:zyntru_axi:1.0")

    def __init__(self, description: dict[str, Any]) -> None:
        # It polls. PYNQ's interrupts are served by Python, which takes longer than a job does.
        super().__init__({**description, "interrupts": {}})
        self.attachment = PynqAttachment(self.mmio)

    @property
    def buffer(self) -> Any:
        """The `allocate`d memory for packets and replies, which the C library also uses."""
        return self.attachment.buffer

    @functools.cached_property
    def context(self) -> Context:
        """For `zyntru.Kem` and `zyntru.multiply`."""
        return Context(self.attachment)

    @functools.cached_property
    def fabric_context(self) -> Context:
        """Like `context`, on the path "fabric": it uses every unit that the bitstream has."""
        return Context("fabric", attachment=self.attachment)

    def _field(self, register: str, name: str) -> int:
        value = self.read(getattr(interface, f"REGISTER_{register}"))
        shift, largest = (
            getattr(interface, f"{register}_{name}_{end}") for end in ("SHIFT", "MAX")
        )
        return int(value >> shift & largest)

    def _identify(self) -> None:
        identity = self.read(interface.REGISTER_ID)
        if (
            identity != interface.ID_VALUE
            or self._field("VERSION", "MAJOR") != interface.VERSION_MAJOR
        ):
            raise DeviceError(f"no zyntru coprocessor of this version answers: ID is {identity:#x}")

    @property
    def limits(self) -> dict[str, int]:
        """What this build can do, from its registers."""
        with self.attachment.exclusive():
            self._identify()
            limits = {
                name: self._field("LIMITS", name.upper())
                for name in ("max_n", "modulus_bits", "slots")
            }
            return {**limits, "multipliers": self._field("ABILITIES", "MULTIPLIERS")}

    @property
    def engine(self) -> dict[str, int | str]:
        """The multiplier's name, and the n, q and weight that it is built for, if it is."""
        with self.attachment.exclusive():
            self._identify()
            found: dict[str, int | str] = {
                "name": Engine(self._field("ABILITIES", "ENGINE")).name.lower().replace("_", "-")
            }
            if self.read(interface.REGISTER_ABILITIES) & interface.ABILITIES_FIXED:
                low, high = map(
                    self.read, [interface.REGISTER_FIXED_Q, interface.REGISTER_FIXED_Q_HIGH]
                )
                found["n"], found["q"] = self._field("FIXED_SIZE", "N"), high << 32 | low
                found["weight"] = self._field("FIXED_SIZE", "WEIGHT")
            return found

    def run(self, packet: Sequence[int], timeout: float = 1.0) -> Job:
        """Runs a packet of 64-bit words, then wipes the slots and the buffer.

        A command that the coprocessor refuses is no exception: see the reply's `fault`.
        """
        half = len(self.buffer) // 2
        if not 1 <= len(packet) <= half:
            raise InputError(f"a packet has 1 to {half} words, not {len(packet)}")
        if not all(0 <= operator.index(word) < 1 << WORD_BITS for word in packet):
            raise InputError(f"a packet's words are unsigned, of {WORD_BITS} bits")
        with self.attachment.exclusive():
            self._identify()
            self._reset(timeout)
            try:
                return self._job(packet, half, timeout)
            finally:
                self._reset(timeout)
                self.buffer.fill(0)
                self.buffer.flush()

    def _job(self, packet: Sequence[int], half: int, timeout: float) -> Job:
        self.buffer[: len(packet)] = np.array(packet, np.uint64)
        self.buffer.flush()
        counters = interface.REGISTER_BUSY_CYCLES, interface.REGISTER_ENGINE_CYCLES
        before = [self.read(counter) for counter in counters]
        address = int(self.buffer.device_address)
        self.write(interface.REGISTER_CONFIG, 0)
        self.write(interface.REGISTER_PACKET_ADDRESS, address)
        self.write(interface.REGISTER_PACKET_BYTES, len(packet) * WORD_BYTES)
        self.write(interface.REGISTER_REPLY_ADDRESS, address + half * WORD_BYTES)
        self.write(interface.REGISTER_REPLY_CAPACITY, half * WORD_BYTES)
        self.write(interface.REGISTER_CONTROL, interface.CONTROL_START)
        self._wait_while(interface.STATUS_BUSY, timeout)

        fault = Fault(self._field("STATUS", "FAULT"))
        if fault == Fault.REPLY_OVERFLOW:
            raise InputError(f"the packet's reply is longer than {half} words")
        if fault >= Fault.JOB:
            raise DeviceError(f"the job ended with the fault {fault.name}")
        self.buffer.invalidate()
        words = self.read(interface.REGISTER_REPLY_BYTES) // WORD_BYTES
        try:
            reply = read_reply(self.buffer[half : half + words].tolist())
        except ValueError as cause:
            raise DeviceError(f"the reply is damaged: {cause}") from cause
        busy, engine = (
            (self.read(counter) - start) % COUNTER_TURN
            for counter, start in zip(counters, before, strict=True)
        )
        return Job(reply, busy, engine)

    def _reset(self, timeout: float) -> None:
        """Waits for the wipe too, which would otherwise count among the next job's cycles."""
        self.write(interface.REGISTER_CONTROL, interface.CONTROL_RESET)
        self._wait_while(interface.STATUS_BUSY | interface.STATUS_WIPING, timeout)

    def _wait_while(self, bits: int, timeout: float) -> None:
        """On the port's clock, which in a simulation is the fabric's."""
        port = self.attachment.port
        ticks_left, last = timeout * port.clock_hz, port.clock(port.self)
        while self.read(interface.REGISTER_STATUS) & bits:
            if not ticks_left > 0:
                self.attachment.reserve()
                raise DeviceTimeout(
                    f"the coprocessor is still busy after {timeout:g} s: run `zyntru doctor`"
                )
            now = port.clock(port.self)
            ticks_left, last = ticks_left - (now - last) % COUNTER_TURN, now
