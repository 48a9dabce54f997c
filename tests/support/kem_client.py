"""The other end of kem_server.c, and the places where it can run."""

import contextlib
import dataclasses
import struct
import subprocess

from support import machines
from support.core_client import connect_to_core

QUIT, OPEN, KEYGEN, ENCAPS, DECAPS, DEFINE, COUNT, MODEXP, PARTITION = range(9)
METHODS = ["left-to-right", "right-to-left", "sliding-window", "fixed-window"]
WANT_RANDOM = 0xFF
PATHS = ["portable", "neon", "coprocessor", "fabric"]

# A place is a machine, a path and, for the coprocessor, how it is attached.
MACHINES = {
    "host": machines.host,
    "board": machines.board,
    "board_hp": lambda name: machines.board(name, "--port", "hp"),
    "qemu": machines.qemu,
}


class Refused(Exception):
    def __init__(self, status):
        super().__init__(f"status {status}")
        self.status = status


def outcome(call, *arguments):
    """What a client's call returns, or the status with which it is refused."""
    try:
        return call(*arguments)
    except Refused as refusal:
        return refusal.status


class Client:
    def __init__(self, process):
        self.process = process
        assert self._number() == 0

    def _read(self, count):
        data = self.process.stdout.read(count)
        assert len(data) == count, f"the server stopped with status {self.process.wait()}"
        return data

    def _number(self):
        return struct.unpack("<I", self._read(4))[0]

    def _write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def request(self, items, outputs=0, random=None):
        self._write(
            b"".join(
                struct.pack("<I", len(item)) + item
                if isinstance(item, bytes)
                else struct.pack("<I", item)
                for item in items
            )
        )
        while (status := self._number()) == WANT_RANDOM:
            self._write(random(self._number()))
        fields = [self._read(self._number()) for _ in range(outputs)]
        if status:
            raise Refused(status)
        return fields

    def open(self, path, is_hp=False, preset="full"):
        """It may be opened again, on another path. A defined set stays."""
        self.request([OPEN, PATHS.index(path), not is_hp, is_hp, preset == "ntruencrypt"])

    def keygen(self, kem, random):
        return self.request([KEYGEN, kem.encode() + b"\0"], 2, random)

    def encaps(self, kem, public_key, random):
        return self.request([ENCAPS, kem.encode() + b"\0", public_key], 2, random)

    def decaps(self, kem, ciphertext, secret_key):
        return self.request([DECAPS, kem.encode() + b"\0", ciphertext, secret_key], 1)[0]

    def define(self, p, q, w):
        self.request([DEFINE, p, q, w])
        return f"sntrup-{p}-{q}-{w}"

    def count_products(self):
        """Since the last call: offloaded, in software, and by the fabric's own counter."""
        return self._count()[:3]

    def count_jobs(self):
        """Since the last call: jobs, and steps that the fabric declined."""
        return self._count()[3:]

    def _count(self):
        (counts,) = self.request([COUNT], 1)
        return struct.unpack(f"<{len(counts) // 4}I", counts)

    def partition(self, groups, expand_seeds=False):
        self.request([PARTITION, groups, expand_seeds])

    def _exponentiate(self, method, modulus, numbers):
        """Numbers go without leading zeros, unless they are bytes already."""
        encoded = [
            n if isinstance(n, bytes) else n.to_bytes((n.bit_length() + 7) // 8, "big")
            for n in numbers
        ]
        (result,) = self.request([MODEXP, method, len(encoded[modulus]), *encoded], 1)
        return int.from_bytes(result, "big")

    def modexp(self, base, exponent, modulus, method="fixed-window"):
        return self._exponentiate(METHODS.index(method), 2, [base, exponent, modulus])

    def rsa_private(self, key, number):
        return self._exponentiate(len(METHODS), 1, [number, *dataclasses.astuple(key)])

    def encrypt(self, name, public_key, message, random):
        return self.request([ENCAPS, name.encode() + b"\0", public_key, message], 2, random)[0]

    def decrypt(self, name, secret_key, ciphertext):
        return self.decaps(name, ciphertext, secret_key)


@contextlib.contextmanager
def connect(place, board=None):
    """`place` is "machine/path". The HP board also uses the interrupt, where the others poll.

    The path `fabric` runs on the preset `full`, unless "/ntruencrypt" follows it.
    `board` is another build of the virtual board. The place "core" is the core without a CPU.
    """
    if place == "core":
        with connect_to_core(Refused) as client:
            yield client
        return
    machine, path, preset, *_ = *place.split("/"), "full"
    command = MACHINES[machine]("kem_server")
    command[0] = str(board or command[0])
    if machine.startswith("board") and path == "fabric":
        command[1:1] = ["--preset", preset]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            client = Client(process)
            client.open(path, machine == "board_hp", preset)
            yield client
            process.communicate(struct.pack("<I", QUIT), timeout=60)
            assert process.returncode == 0
        finally:
            process.kill()
