"""A client like kem_client's, whose calls go through the ports of the core without a CPU."""

import contextlib

from zyntru import core, scheme
from zyntru._binding.native import Status as LibraryStatus
from zyntru.core import words
from zyntru.core.interface import Operation, Segment, Status


class CoreClient:
    """`refused` is the exception to raise, with the status that the library would give."""

    def __init__(self, simulation, refused):
        self.core, self.refused = simulation, refused

    def _request(self, operation, name, data=b"", random=None):
        response = self.core.run(*words.streams(operation, words.SETS[name], data), random)
        assert response.untaken == 0
        if response.status == Status.SUCCESS:
            return response.outputs
        assert response.outputs == {}
        key_check = "KEY_MODULUS" if operation == Operation.ENCAPS else "KEY_HASH"
        names = {"BAD_HEADER": "LENGTH", "BAD_KEY": key_check, "UNDECRYPTABLE": "DECRYPTION"}
        raise self.refused(LibraryStatus[names[response.status.name]])

    def keygen(self, name, random):
        return list(self._request(Operation.KEYGEN, name, random=random).values())

    def encaps(self, name, public_key, random):
        self._request(Operation.LOAD_PUBLIC, name, public_key)
        return list(self._request(Operation.ENCAPS, name, random=random).values())

    def decaps(self, name, ciphertext, secret_key):
        self._request(Operation.LOAD_SECRET, name, secret_key)
        return self._request(Operation.DECAPS, name, ciphertext)[Segment.SHARED_SECRET]

    def encrypt(self, name, public_key, message, random):
        self._request(Operation.LOAD_PUBLIC, name, public_key)
        block = words.message_block(message, scheme.find(name).max_message_bytes)
        return self._request(Operation.ENCRYPT, name, block, random)[Segment.CIPHERTEXT]

    def decrypt(self, name, secret_key, ciphertext):
        self._request(Operation.LOAD_SECRET, name, secret_key)
        block = self._request(Operation.DECRYPT, name, ciphertext)[Segment.MESSAGE]
        message = block[1 : 1 + block[0]]
        assert block == words.message_block(message, scheme.find(name).max_message_bytes)
        return message


@contextlib.contextmanager
def connect_to_core(refused):
    """The core with everything, under random stalls on all five streams."""
    with core.Core(core.design(), stalls=True) as simulation:
        yield CoreClient(simulation, refused)
