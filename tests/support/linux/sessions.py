"""Known answers for a board with a slow serial line: a recorded session with kem_server.

The host's server gives the published digests, while all that goes in and out is recorded. A board's
server that is given the same input must give the same output.
"""

import hashlib
import stat
import struct
import subprocess

import root_file_system
from support import machines
from support.kem_client import OPEN, PATHS, QUIT, Client
from support.known_answers import DIGESTS, FIRST_SEED, digest_of, make_record
from support.linux.console import LINUX, required
from zyntru.kat import NistRandom


class Recorder(Client):
    sent = received = b""

    def _read(self, count):
        data = super()._read(count)
        self.received += data
        return data

    def _write(self, data):
        self.sent += data
        super()._write(data)


def opening(path):
    return [OPEN, PATHS.index(path), 0, 0, 0]


def record_session(kems, path):
    """Returns the input as a file for the board, and the SHA-256 of the right output."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(machines.host("kem_server"), **pipes) as server:
        client = Recorder(server)
        client.request(opening("portable"))
        client.sent = struct.pack("<5I", *opening(path))
        for kem in kems:
            assert digest_of(make_record(client, kem, NistRandom(FIRST_SEED))) == DIGESTS[kem], kem
        server.communicate(struct.pack("<I", QUIT), timeout=60)
    session = root_file_system.Entry(stat.S_IFREG | 0o644, client.sent + struct.pack("<I", QUIT))
    return session, hashlib.sha256(client.received).hexdigest()


def guest_program(name):
    return root_file_system.program(required(LINUX / "guest" / name))
