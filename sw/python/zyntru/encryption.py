"""Public-key encryption of short messages, on `bytes`."""

from ctypes import c_size_t

from zyntru._binding.native import Memory
from zyntru.context import Context
from zyntru.errors import InputError
from zyntru.kem import Binding
from zyntru.scheme import BytesLike


class NtruEncrypt(Binding):
    """One of the NTRUEncrypt sets that `encryption_schemes` lists. Prefer a KEM in anything new.

    Parameters
    ----------
    name
        Such as "ees1087ep1".
    context
        Where it computes. By default, in software, with a context for each thread.
    """

    def __init__(self, name: str, context: Context | None = None) -> None:
        super().__init__(name, context, encrypts=True)

    def _checked_message(self, message: BytesLike) -> bytes:
        text = bytes(memoryview(message))
        if len(text) > self.scheme.max_message_bytes:
            raise InputError(
                f"the message has {len(text)} bytes, but {self.scheme.name} encrypts at most "
                f"{self.scheme.max_message_bytes}"
            )
        return text

    def encrypt(self, public_key: BytesLike, message: BytesLike) -> bytes:
        """The ciphertext of a message of at most `scheme.max_message_bytes`."""
        key, text = self._input("public key", public_key), self._checked_message(message)
        ciphertext = Memory(self.scheme.ciphertext_bytes)
        self._call(self._library.zyntru_pke_encrypt, *ciphertext.buffer, text, len(text), *key)
        return bytes(ciphertext)

    def decrypt(self, secret_key: BytesLike, ciphertext: BytesLike) -> bytes:
        """Raises `DecryptionError` for any ciphertext that was not made for this key."""
        key = self._input("secret key", secret_key)
        message, length = Memory(self.scheme.max_message_bytes), c_size_t()
        inputs = (*self._input("ciphertext", ciphertext), *key)
        self._call(self._library.zyntru_pke_decrypt, *message.buffer, length, *inputs)
        return bytes(message)[: length.value]
