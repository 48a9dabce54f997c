"""ML-KEM and NTRU-family post-quantum cryptography for the Zynq-7000.

>>> kem = Kem("sntrup761", Context("coprocessor"))
>>> public_key, secret_key = kem.keygen()
>>> ciphertext, secret = kem.encaps(public_key)
>>> kem.decaps(secret_key, ciphertext) == secret
True
"""

import importlib
import sys
from typing import TYPE_CHECKING, Any

from zyntru import _aliases, ports
from zyntru.context import Context, Profile
from zyntru.encryption import NtruEncrypt
from zyntru.errors import (
    CheckFailed,
    DecryptionError,
    DeviceError,
    DeviceTimeout,
    Error,
    InputError,
    KeyCheckError,
    MissingPart,
    RandomError,
)
from zyntru.kem import Encapsulation, Kem, KeyPair, PreparedPublicKey, PreparedSecretKey
from zyntru.ring import multiply
from zyntru.rsa import RsaKey, modexp, rsa_private
from zyntru.scheme import Scheme, encryption_schemes, schemes

if TYPE_CHECKING:
    from zyntru.measure import plots as plots
    from zyntru.measure import report as report
    from zyntru.measure import results as results
    from zyntru.measure.areas import partition_area
    from zyntru.measure.benchmark import bench
    from zyntru.measure.results import Result
    from zyntru.measure.sweeps import sweep
    from zyntru.measure.timelines import Timeline
    from zyntru.measure.tracing import timeline

__version__ = "0.1.0"

__all__ = [
    "CheckFailed",
    "Context",
    "DecryptionError",
    "DeviceError",
    "DeviceTimeout",
    "Encapsulation",
    "Error",
    "InputError",
    "Kem",
    "KeyCheckError",
    "KeyPair",
    "MissingPart",
    "NtruEncrypt",
    "PreparedPublicKey",
    "PreparedSecretKey",
    "Profile",
    "RandomError",
    "Result",
    "RsaKey",
    "Scheme",
    "Timeline",
    "bench",
    "encryption_schemes",
    "modexp",
    "multiply",
    "partition_area",
    "rsa_private",
    "schemes",
    "sweep",
    "timeline",
]

# Most programs measure nothing, so these names load their modules only when they are first used.
_LAZY = {
    "bench": "benchmark",
    "partition_area": "areas",
    "Result": "results",
    "sweep": "sweeps",
    "Timeline": "timelines",
    "timeline": "tracing",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(importlib.import_module(f"{__name__}.measure.{_LAZY[name]}"), name)
    return _aliases.aliased_module(__name__, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})


def _attach_through_pynq() -> ports.Attachment:
    from zyntru.pynq import Overlay

    return Overlay(download=None).coprocessor.attachment


ports.ATTACHERS[ports.THROUGH_PYNQ] = _attach_through_pynq
sys.meta_path.insert(0, _aliases.AliasImporter())
