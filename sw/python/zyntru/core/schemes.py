"""`Kem` and `NtruEncrypt`, computed by a simulated core."""

import sys
import weakref

from zyntru._binding.randomness import RandomSource
from zyntru._system.progress import stopwatch
from zyntru.context import Context
from zyntru.core import designs, words
from zyntru.core.interface import Operation, Segment, Status
from zyntru.core.simulation import Core
from zyntru.encryption import NtruEncrypt
from zyntru.errors import (
    DecryptionError,
    DeviceError,
    Error,
    InputError,
    KeyCheckError,
    RandomError,
)
from zyntru.kem import (
    Binding,
    Encapsulation,
    Kem,
    KeyData,
    KeyPair,
    PreparedPublicKey,
    PreparedSecretKey,
)
from zyntru.key_formats import Format
from zyntru.scheme import BytesLike

ERRORS: dict[Status, tuple[type[Error], str]] = {
    Status.BAD_KEY: (KeyCheckError, "the key fails the standard's check of it"),
    Status.UNDECRYPTABLE: (DecryptionError, "the ciphertext is damaged, or is for another key"),
    Status.RANDOM_BROKEN: (RandomError, "the random source keeps giving unusable bytes"),
    Status.UNSUPPORTED: (InputError, "this core does not have that operation for that set"),
}


class _OnCore(Binding):
    """Its context only supplies random bytes. `cycles` has each operation's latest."""

    def _attach(self, core: Core | None) -> None:
        self._core = core
        self.cycles: dict[str, int] = {}
        designs.design([self.scheme.name])

    @property
    def core(self) -> Core:
        """The core that it was given, or else one with everything, built when first used."""
        if self._core is None:
            with stopwatch(shown=sys.stderr.isatty()):
                self._core = Core(designs.design())
            weakref.finalize(self, self._core.close)
        return self._core

    def _request(
        self, operation: Operation, data: bytes = b"", random: RandomSource | None = None
    ) -> dict[Segment, bytes]:
        streams = words.streams(operation, words.SETS[self.scheme.name], data)
        response = self.core.run(*streams, random or self.context.random_bytes)
        self.cycles[operation.name.lower()] = response.cycles
        if response.status != Status.SUCCESS:
            fault = DeviceError, f"the core reports {response.status.name}"
            error, message = ERRORS.get(response.status, fault)
            raise error(message)
        return response.outputs

    def _keys(self, random: RandomSource | None = None) -> KeyPair:
        outputs = self._request(Operation.KEYGEN, random=random)
        return KeyPair(outputs[Segment.PUBLIC_KEY], outputs[Segment.SECRET_KEY])

    def keygen(self) -> KeyPair:
        """A new key pair, from the context's random source."""
        if self.scheme.encrypts:
            raise InputError("the core makes no NTRUEncrypt keys: use another backend for that")
        return self._keys()


class CoreKem(Kem, _OnCore):
    """A `Kem` on a simulated core. The context only supplies the random bytes."""

    def __init__(self, name: str, context: Context | None = None, core: Core | None = None) -> None:
        super().__init__(name, context)
        self._attach(core)

    def keygen_from_seed(self, seed: BytesLike, format: Format = "raw") -> KeyPair:
        """The seed is the core's one draw."""
        checked = self.scheme.checked_seed(seed)
        return self._in_format(self._keys(lambda _: checked), format, checked)

    def _batch(self, count: int) -> list[KeyPair]:
        return [self._keys() for _ in range(count)]

    def _raw(self, kind: str, key: KeyData | PreparedPublicKey | PreparedSecretKey) -> bytes:
        if isinstance(key, PreparedPublicKey | PreparedSecretKey):
            raise InputError("the core takes a key's bytes, and no prepared key")
        return self._read(kind, key).raw

    def encaps(self, public_key: KeyData | PreparedPublicKey) -> Encapsulation:
        """Loads the key, and encapsulates."""
        self._request(Operation.LOAD_PUBLIC, self._raw("public key", public_key))
        outputs = self._request(Operation.ENCAPS)
        return Encapsulation(outputs[Segment.CIPHERTEXT], outputs[Segment.SHARED_SECRET])

    def decaps(self, secret_key: KeyData | PreparedSecretKey, ciphertext: BytesLike) -> bytes:
        """Loads the key, and decapsulates."""
        checked = self.scheme.checked("ciphertext", ciphertext)
        self._request(Operation.LOAD_SECRET, self._raw("secret key", secret_key))
        return self._request(Operation.DECAPS, checked)[Segment.SHARED_SECRET]


class CoreNtruEncrypt(NtruEncrypt, _OnCore):
    """An `NtruEncrypt` on a simulated core. The context only supplies the random bytes."""

    def __init__(self, name: str, context: Context | None = None, core: Core | None = None) -> None:
        super().__init__(name, context)
        self._attach(core)

    def encrypt(self, public_key: BytesLike, message: BytesLike) -> bytes:
        """Loads the key, and encrypts."""
        block = words.message_block(self._checked_message(message), self.scheme.max_message_bytes)
        self._request(Operation.LOAD_PUBLIC, self.scheme.checked("public key", public_key))
        return self._request(Operation.ENCRYPT, block)[Segment.CIPHERTEXT]

    def decrypt(self, secret_key: BytesLike, ciphertext: BytesLike) -> bytes:
        """Loads the key, and decrypts."""
        checked = self.scheme.checked("ciphertext", ciphertext)
        self._request(Operation.LOAD_SECRET, self.scheme.checked("secret key", secret_key))
        block = self._request(Operation.DECRYPT, checked)[Segment.MESSAGE]
        return block[1 : 1 + block[0]]
