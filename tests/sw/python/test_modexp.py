"""RSA from Python and the command line, and in the benchmark."""

import dataclasses
import re
import subprocess
import textwrap
from pathlib import Path

import flint
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zyntru
from support.machines import ROOT
from support.rsa_keys import openssl, openssl_key
from zyntru import CheckFailed, Context, InputError, RsaKey, rsa
from zyntru.formats.integers import read_integer
from zyntru.measure import benchmark, plots, this_machine
from zyntru.measure.example_keys import RSA_SCHEMES, example_key


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.integers(1, 4096),
    st.randoms(use_true_random=True),
    st.integers(0, 2**70),
    st.sampled_from(rsa.METHODS),
)
def test_it_is_pow(bits, random, exponent, method):
    modulus = random.getrandbits(bits) | 1
    base = random.randrange(modulus)
    if bits > 1024:
        method = "sliding-window"
    assert zyntru.modexp(base, exponent, modulus, method=method) == pow(base, exponent, modulus)


def test_the_default_method_does_not_show_the_exponents_length():
    def products(exponent, **method):
        with Context("coprocessor") as context, context.profile() as profile:
            assert zyntru.modexp(3, exponent, 2**127 - 1, context=context, **method) == pow(
                3, exponent, 2**127 - 1
            )
        return profile.products_offloaded, profile.fabric_busy_cycles

    assert products(0) == products(1) == products(2**127 - 2)
    assert products(1, method="left-to-right") < products(2**126, method="left-to-right")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((1, 1, 0), "modulus is zero"),
        ((1, 1, 10), "modulus is even"),
        ((1, 1, 2**4096 + 1), "limit is 4096 bits"),
        ((11, 1, 11), "not below the modulus"),
        ((-1, 1, 11), "base must not be negative"),
        ((2, -1, 11), "exponent must not be negative"),
        ((2, 1, -11), "modulus must not be negative"),
    ],
)
def test_a_refusal_names_its_reason(run, arguments, reason):
    with pytest.raises(InputError, match=reason):
        zyntru.modexp(*arguments)
    result = run("modexp --", *(f"{number:x}" for number in arguments))
    assert (result.status, result.out) == (2, "")
    assert reason in result.err


def test_a_key_keeps_its_secrets_and_is_checked():
    key, d = example_key("rsa512")
    assert zyntru.rsa_private(key, 5) == pow(5, d, key.n)
    assert str(key.p) not in repr(key)
    with pytest.raises(CheckFailed, match="failed its check"):
        zyntru.rsa_private(dataclasses.replace(key, dq=key.dp), 5)
    for p, q, e in (7, 7, 5), (7, 11, 3), (1, 11, 3):
        with pytest.raises(InputError, match="make no key"):
            RsaKey.from_primes(p, q, e)
    with pytest.raises(TypeError):
        zyntru.modexp(2.0, 1, 7)
    with pytest.raises(InputError, match="did you mean 'sliding-window'"):
        zyntru.modexp(2, 1, 7, method="sliding")


@pytest.mark.parametrize("name", RSA_SCHEMES)
def test_the_benchmarks_keys_are_real_and_their_exponents_of_full_length(name):
    key, d = example_key(name)
    assert key.n.bit_length() == d.bit_length() == RSA_SCHEMES[name]
    assert all(flint.fmpz(prime).is_probable_prime() for prime in (key.p, key.q))


@pytest.mark.parametrize("method", rsa.METHODS)
@pytest.mark.parametrize("backend", ["software", "coprocessor"])
def test_the_command_takes_and_gives_hex(run, method, backend):
    result = run(f"modexp 0xC0FFEE 01:00:01 f00d_babe_1 --method {method} --backend {backend}")
    assert (result.status, result.out) == (0, f"{pow(0xC0FFEE, 0x10001, 0xF00DBABE1):x}\n")


@pytest.mark.parametrize(
    "saved",
    [
        b"0xABCDEF01\r\n",
        b"\xef\xbb\xbfabcdef01",
        "ab cd ef 01\n".encode("utf-16"),
        b"# the base\n\nabc\ndef\n01\n",
        b"Modulus=ABCDEF01\n",
        b"privateExponent:\n    00:ab:cd:\n    ef:01\n",
        b"d: abcdef01\n",
        b"d:abcdef01",
        b"e:\n ab:cd:ef:01",
        b"dp = 0xabcd_ef01",
        b"abcd:ef01",
        b"publicExponent: 2882400001 (0xabcdef01)\n",
        "abcdef01".encode("utf-16-be"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(run, saved):
    Path("base").write_bytes(saved)
    assert run("modexp @base 1 ffffffffff").out == "abcdef01\n"


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (b"", "has no number"),
        (b"Modulus=\n", "has no number"),
        (b"abcd\n12g4\n", "line 2: the number has 'g'"),
        (b"0xab\n0xcd\n", "line 2: the number has 'x'"),
        (b"10001\nabcdef01\n", "may hold several numbers"),
        (b"abcdef\nf00d01\n", "line 2: .* may hold several numbers"),
        (b"abcd" * 64 + b"\n10001", "may hold several numbers"),
        (b"n=abcdef\nf00d01\n", "may hold several numbers"),
        (b"abcdef f00d01", "may be several numbers"),
        (b"d1: abcdef", "may be several numbers"),
        (b"d:ab:cd", "may be its name or a digit"),
        (b"0000000 ab cd\n0000002\n", "line 1: .* offsets"),
        (b"000000 abcdef01\n000004\n", "line 2: .* offsets"),
        (b"00000000: abcd ef01", "offsets"),
        (b"00: ab cd\n02: ef 01", "offsets"),
        (b"e: 65539 (0x10001)", "not the same in decimal and in hex"),
        (b"-----BEGIN PRIVATE KEY-----\n", "looks like PEM, but holds no whole RSA key"),
        (bytes(range(256)), "no hex digit"),
        (b"1" * 70_000, "too large"),
        (None, "cannot read"),
    ],
    ids=lambda value: None if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_without_its_digits(run, saved, reason):
    if saved is not None:
        Path("d").write_bytes(saved)
    result = run("modexp 2 @d 7")
    assert (result.status, result.out) == (2, "")
    assert re.search(reason, result.err), result.err
    assert "abcd" not in result.err


@pytest.mark.parametrize(("word", "reason"), [("0x", "is empty"), ("12.5", "has '.'")])
def test_a_bad_word_is_named(run, word, reason):
    assert f"the exponent {reason}" in run("modexp 2", word, "7").err


def test_what_openssl_prints_is_read(run):
    key, _ = openssl_key(1024, "key.pem")
    Path("n").write_bytes(openssl("rsa", "-in", "key.pem", "-modulus", "-noout"))
    text = openssl("rsa", "-in", "key.pem", "-text", "-noout").decode()
    Path("d").write_text(text[text.index("privateExponent") : text.index("prime1")])
    assert run("modexp", f"{pow(0xABC, key.e, key.n):x}", "@d", "@n").out == "abc\n"


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.binary(min_size=129, max_size=512), st.sampled_from([32, 60, 64, 76]))
def test_a_wrapped_number_reads_back(tmp_path_factory, digits, width):
    path = tmp_path_factory.getbasetemp() / "wrapped"
    for text in digits.hex(), (bytes(-len(digits) % 4) + digits).hex(" ", 4), digits.hex(" "):
        path.write_text(textwrap.fill(text, width))
        assert read_integer(path) == int.from_bytes(digits, "big")


def test_keys_give_their_numbers_and_pad_gives_openssls_bytes(run):
    key, _ = openssl_key(1024, "key.pem")
    message = bytes(2) + b"\x05" * 126
    raw = ["-inkey", "key.pem", "-pkeyopt", "rsa_padding_mode:none"]
    ciphertext = openssl("pkeyutl", "-encrypt", *raw, data=message).hex()
    converted = ["rsa", "-in", "key.pem"]
    for form in ("-outform", "PEM"), ("-outform", "DER"):
        certificate = ["req", "-x509", "-key", "key.pem", "-subj", "/CN=test"]
        for public in [*converted, "-pubout"], [*converted, "-RSAPublicKey_out"], certificate:
            Path("k").write_bytes(openssl(*public, *form))
            assert run(f"modexp {message.hex()} @k @k --pad").out == ciphertext + "\n"
        for private in converted, [*converted, "-traditional"]:
            Path("k").write_bytes(openssl(*private, *form))
            assert run(f"modexp {ciphertext} @k @k --pad").out == message.hex() + "\n"
    Path("k").write_text(openssl(*converted, "-text").decode(), "utf-16", newline="\r\n")
    assert run("modexp 2 401 @k").out == f"{pow(2, 0x401, key.n):x}\n"
    assert (run("modexp 0 1 101 --pad").out, run("modexp 0 1 101").out) == ("0000\n", "0\n")

    assert "but no base" in run("modexp @key.pem 1 7").err
    for command, complaint in [
        ([*converted, "-aes128", "-passout", "pass:test"], "is an encrypted key"),
        (["genpkey", "-algorithm", "ed25519"], "not for RSA"),
    ]:
        Path("k").write_bytes(openssl(*command))
        result = run("modexp 2 1 @k")
        assert (result.status, complaint in result.err) == (2, True), result.err


def test_the_benchmark_has_every_method_on_every_path():
    modelled = zyntru.bench(["rsa512"])
    measured = this_machine.measure("rsa512", ["portable"], benchmark.OPERATIONS)
    methods = [*zyntru.rsa.VARIABLE_TIME_METHODS, "crt", "public"]
    operations = ["modexp", *(f"modexp_{method}" for method in methods)]
    assert [each.operation for each in modelled] == 3 * operations
    assert [each.operation for each in measured] == operations
    portable, neon, offloaded = (each for each in modelled if each.operation == "modexp")
    assert portable.microseconds > neon.microseconds > offloaded.microseconds
    assert neon.products_in_software > 512 < offloaded.products_offloaded

    kem = zyntru.bench(["ntruhps2048509"], ["neon", "coprocessor", "encaps", "decaps"])
    public, secret, _ = plots.rsa_beside_kems(kem + modelled, "rsa512").axes
    assert [label.get_text() for label in public.get_yticklabels()] == ["ntruhps2048509", "rsa512"]
    (crt,) = (each for each in modelled if (each.operation, each.path) == ("modexp_crt", "neon"))
    assert list(secret.lines[0].get_xdata()) == [kem[1].microseconds, crt.microseconds]
    with pytest.raises(InputError, match="needs results of rsa2048"):
        plots.rsa_beside_kems(kem + modelled)
    with pytest.raises(InputError, match="did you mean 'rsa2048'"):
        zyntru.bench(["RSA-2048"])


@pytest.mark.slow
def test_openssl_runs_beside_ours():
    command = ["make", "-C", ROOT, "--old-file=setup", "bench-openssl", "ARGS=rsa512"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    (row, *_) = (
        line.split() for line in printed.splitlines() if line.startswith("rsa512  modexp ")
    )
    peer, neon, offloaded = (int(cell.replace(",", "")) for cell in row[3:6])
    assert offloaded < peer < 3 * neon
