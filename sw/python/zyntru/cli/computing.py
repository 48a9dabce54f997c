"""The commands that compute on files."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from zyntru import core, engines, key_formats, ports, ring, rsa, scheme
from zyntru._binding import native
from zyntru._system.progress import stopwatch
from zyntru.cli.console import say
from zyntru.context import Context
from zyntru.encryption import NtruEncrypt
from zyntru.errors import InputError, KeyCheckError
from zyntru.formats.coefficients import read_coefficients
from zyntru.formats.integers import integer_argument
from zyntru.formats.keys import read_key, read_seed
from zyntru.formats.reading import read_bytes
from zyntru.formats.streams import STANDARD_OUTPUT, shares_stream
from zyntru.formats.writing import Output, check_targets, write_all
from zyntru.kem import Kem
from zyntru.rtl.catalogue import MAX_NTT_LENGTH

# The backend that is no path of the library: the simulated core without a CPU.
CORE = "core"


def context_of(arguments: Namespace, scheme_name: str | None = None) -> Context:
    backend = arguments.backend or "software"
    return Context(
        backend,
        attachment=ports.attach_for(backend, scheme_name) if backend == "fabric" else None,
        offload=arguments.offload,
        expand_seeds=arguments.expand_seeds,
    )


def kem_of(arguments: Namespace) -> Kem:
    if arguments.backend == CORE:
        return core.CoreKem(arguments.scheme)
    return Kem(arguments.scheme, context_of(arguments))


def cipher_of(arguments: Namespace) -> NtruEncrypt:
    if arguments.backend == CORE:
        return core.CoreNtruEncrypt(arguments.scheme)
    return NtruEncrypt(arguments.scheme, context_of(arguments, arguments.scheme))


def deliver(arguments: Namespace, secret: bytes, outputs: Sequence[Output] = ()) -> None:
    if arguments.ss:
        write_all([*outputs, Output(arguments.ss, secret, secret=True)], arguments.force)
    else:
        write_all(outputs, arguments.force, printed=secret.hex())


@contextlib.contextmanager
def naming(key_file: Path) -> Iterator[None]:
    try:
        yield
    except KeyCheckError as error:
        raise KeyCheckError(f"{key_file}: {error}") from None


def keygen(arguments: Namespace) -> None:
    """Make a key pair.

    Key files are raw bytes, or with --format SubjectPublicKeyInfo and PKCS#8.
    With --seed, ML-KEM's keys come from the file's 64 bytes: d, then z.
    """
    chosen = scheme.find(arguments.scheme)
    key_formats.check_format(chosen, arguments.format)
    if arguments.seed:
        seed = read_seed(arguments.seed, chosen)
        check_targets([arguments.pk, arguments.sk], arguments.force, inputs=[arguments.seed])
        keys = kem_of(arguments).keygen_from_seed(seed, arguments.format)
    elif chosen.encrypts:
        keys = cipher_of(arguments).keygen()
    else:
        keys = kem_of(arguments).keygen(arguments.format)
    public = Output(arguments.pk, keys.public_key)
    write_all([Output(arguments.sk, keys.secret_key, secret=True), public], arguments.force)
    if chosen.standing != "standard":
        say(f"note that {chosen.name} is a {chosen.standing} set")


def convert(arguments: Namespace) -> None:
    """Write a KEM's key in another format.

    The key is read in any format. An ML-KEM secret key keeps its seed, except as raw bytes.
    """
    key_formats.check_format(scheme.find(arguments.scheme), arguments.format)
    kem, is_secret = Kem(arguments.scheme), arguments.sk is not None
    given = arguments.sk or arguments.pk
    key = read_key(given, kem.scheme, "secret key" if is_secret else "public key")
    check_targets([arguments.out], arguments.force, inputs=[given])
    with naming(given):
        converted = (kem.convert_secret_key if is_secret else kem.convert_public_key)(
            key, arguments.format
        )
    write_all([Output(arguments.out, converted, secret=is_secret)], arguments.force)


def encaps(arguments: Namespace) -> None:
    """Make a shared secret and its ciphertext from a public key.

    The secret is printed in hex, unless --ss names a file for its raw bytes.
    """
    public_key = read_key(arguments.pk, Kem(arguments.scheme).scheme, "public key")
    if not arguments.ss and shares_stream(arguments.ct, STANDARD_OUTPUT):
        raise InputError("the ciphertext takes standard output: give the secret a file with --ss")
    targets = [path for path in (arguments.ct, arguments.ss) if path]
    check_targets(targets, arguments.force, inputs=[arguments.pk])
    with naming(arguments.pk):
        ciphertext, secret = kem_of(arguments).encaps(public_key)
    deliver(arguments, secret, [Output(arguments.ct, ciphertext)])


def decaps(arguments: Namespace) -> None:
    """Recover the shared secret from a ciphertext.

    The secret is printed in hex, unless --ss names a file for its raw bytes.
    A wrong key or a forged ciphertext is no error: it gives another secret.
    An ML-KEM key that fails the standard's check is bad input.
    """
    chosen = Kem(arguments.scheme).scheme
    secret_key = read_key(arguments.sk, chosen, "secret key")
    ciphertext = read_key(arguments.ct, chosen, "ciphertext")
    if arguments.ss:
        check_targets([arguments.ss], arguments.force, inputs=[arguments.sk, arguments.ct])
    with naming(arguments.sk):
        secret = kem_of(arguments).decaps(secret_key, ciphertext)
    deliver(arguments, secret)


def encrypt(arguments: Namespace) -> None:
    """Encrypt a short message with NTRUEncrypt.

    The message is the file's bytes. `zyntru list` shows how many each set takes.
    """
    cipher = cipher_of(arguments)
    public_key = read_key(arguments.pk, cipher.scheme, "public key")
    kind = f"a message of {cipher.scheme.name}"
    message = read_bytes(arguments.input, cipher.scheme.max_message_bytes, kind)
    check_targets([arguments.out], arguments.force, inputs=[arguments.pk, arguments.input])
    write_all([Output(arguments.out, cipher.encrypt(public_key, message))], arguments.force)


def decrypt(arguments: Namespace) -> None:
    """Decrypt an NTRUEncrypt ciphertext.

    A damaged ciphertext or the wrong key is exit status 1, and nothing is written.
    """
    cipher = cipher_of(arguments)
    secret_key = read_key(arguments.sk, cipher.scheme, "secret key")
    ciphertext = read_key(arguments.input, cipher.scheme, "ciphertext")
    check_targets([arguments.out], arguments.force, inputs=[arguments.sk, arguments.input])
    message = cipher.decrypt(secret_key, ciphertext)
    write_all([Output(arguments.out, message, secret=True)], arguments.force)


def mul(arguments: Namespace) -> None:
    """Multiply two polynomials.

    A and B hold n integers each, constant term first, separated by commas, semicolons,
    spaces or lines. The product's n coefficients are printed in decimal, each in [0, Q).
    With --engine, that engine is built for this ring, n and Q, and its RTL is simulated.
    """
    if arguments.engine and arguments.backend == "software":
        raise InputError("an engine is part of the coprocessor: leave out --backend software")
    if arguments.engine and arguments.offload is not None:
        raise InputError("an engine always makes the product itself: leave out --offload")
    limit = MAX_NTT_LENGTH if arguments.engine == "ntt" else native.RING_MAX_N
    a, b = (
        read_coefficients(path, limit, int(arguments.radix)) for path in (arguments.a, arguments.b)
    )
    if len(a) != len(b):
        raise InputError(
            f"{arguments.a} has {len(a)} coefficients and {arguments.b} has {len(b)}, "
            "so n is unclear: pad the shorter with zeros"
        )
    where = {"ring": arguments.ring, "modulus": arguments.modulus}
    if arguments.engine:
        with stopwatch(shown=sys.stderr.isatty()):
            found = engines.multiply(arguments.engine, a, b, **where)
        if sys.stderr.isatty():
            say(f"{found.design} took {found.cycles:,} cycles (exact)")
        print(*found.coefficients)
    else:
        print(*ring.multiply(a, b, **where, context=context_of(arguments)))


def modexp(arguments: Namespace) -> None:
    """Raise a number to a power, modulo an odd number.

    The modulus has up to 4096 bits, and the base is below it. The result is printed in hex.
    Only fixed-window is for a secret exponent: the other methods take a time that reveals it.
    Give a secret as @FILE, since other users can read a command line.
    An RSA key in PEM or DER gives its modulus, or its exponent: d if it is private, or else e.
    This is the raw primitive, without padding.
    """
    names = "base", "exponent", "modulus"
    base, exponent, modulus = (integer_argument(name, getattr(arguments, name)) for name in names)
    power = rsa.modexp(
        base, exponent, modulus, method=arguments.method, context=context_of(arguments)
    )
    digits = 2 * -(-modulus.bit_length() // 8) if arguments.pad else 1
    print(f"{power:0{digits}x}")
