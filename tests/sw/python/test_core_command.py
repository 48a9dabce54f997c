"""`zyntru core`, and the commands that take `--backend core`."""

import re
import subprocess
from pathlib import Path

import pytest

from support.known_answers import FIRST_SEED, first_record_text, needs_vector_files, vector_files
from support.machines import ROOT
from zyntru import Context, InputError, Kem, RandomError, core, kat
from zyntru.rtl import verilation, workshop

KEM, CIPHER = "ntruhps2048509", "ees401ep1"


def test_an_exchange_with_software(run):
    assert run(f"keygen {KEM} --pk pk --sk sk --backend core").status == 0
    for sender, receiver in ("core", "software"), ("software", "core"):
        sent = run(f"--backend {sender} encaps {KEM} --pk pk --ct ct --force")
        received = run(f"decaps {KEM} --sk sk --ct ct --backend {receiver}")
        assert len(sent.out) == 65
        assert sent == received


def test_a_message_and_a_damaged_one(run):
    refused = run(f"keygen {CIPHER} --pk pk --sk sk --backend core")
    assert (refused.status, "makes no NTRUEncrypt keys" in refused.err) == (2, True)
    run(f"keygen {CIPHER} --pk pk --sk sk")
    Path("note").write_bytes(b"a note\0")
    assert run(f"encrypt {CIPHER} --pk pk --in note --out ct --backend core").status == 0
    assert run(f"decrypt {CIPHER} --sk sk --in ct --out copy --backend core").status == 0
    assert Path("copy").read_bytes() == b"a note\0"
    Path("ct").write_bytes(Path("ct").read_bytes()[::-1])
    assert run(f"decrypt {CIPHER} --sk sk --in ct --out none --backend core").status == 1
    assert not Path("none").exists()


def test_known_answers_and_a_wrong_one(run, monkeypatch):
    request = kat.Record(0, {"seed": FIRST_SEED})
    record = kat.answer(Kem(KEM), request, kat.USUAL).fields
    Path("right.rsp").write_text(first_record_text(record))
    Path("wrong.rsp").write_text(first_record_text(record | {"ss": bytes(32)}))
    # Software can no longer answer in the core's place.
    monkeypatch.setattr(Context, "call", None)
    assert run(f"kat {KEM} right.rsp --backend core").status == 0
    assert run(f"kat {KEM} wrong.rsp --backend core").status == 1


@pytest.mark.slow
@needs_vector_files(["mlkem768"])
def test_mlkems_files_of_every_kind(run):
    assert run("kat mlkem768 --backend core", *vector_files(["mlkem768"])).status == 0


def test_a_failing_source_is_reported_and_the_core_works_on():
    with core.Core(core.design()) as simulation:
        with pytest.raises(RandomError):
            core.CoreKem(KEM, Context(random=lambda _: b""), simulation).keygen()
        kem = core.CoreKem(KEM, core=simulation)
        public_key, secret_key = kem.keygen_batch(2)[1]
        ciphertext, secret = kem.encaps(kem.convert_public_key(public_key, "pem"))
        assert Kem(KEM).decaps(secret_key, ciphertext) == secret
        with pytest.raises(InputError, match="no prepared key"):
            kem.encaps(kem.prepare_public_key(public_key))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--backend core bench", "--backend core is for keygen"),
        ("--backend core doctor", "--backend core is for keygen"),
        ("keygen mlkem512 --pk a --sk b --backend core --expand-seeds", "leave out --expand-seeds"),
        ("keygen mlkem512 --pk a --sk b --backend core --offload hash", "needs --backend fabric"),
        ("keygen sntrup-467-3911-244 --pk a --sk b --backend core", "no set of the core named"),
        ("core mlkem769", "did you mean 'mlkem768'"),
        ("core mlkem768 --only encapsulate", "did you mean 'encaps'"),
        ("core mlkem768 ees401ep1 --only decaps", "no decaps for ees401ep1"),
        ("core mlkem768 --only decaps decrypt", "no decrypt for mlkem768"),
        ("core --export core.v", "must end in .sv"),
    ],
)
def test_bad_input_is_named(run, line, message):
    result = run(line)
    assert (result.status, message in result.err) == (2, True), result.err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("choice", "units"),
    [
        ("mlkem768", "linear, copier, keccak, transform, compressor, decompressor"),
        ("sntrup761 --only encaps", "multiplier, copier, sha512, sorter, packer, radix"),
    ],
)
def test_a_build_has_only_the_units_that_it_needs(run, choice, units):
    (line,) = re.findall("units: (.*)", run(f"core {choice}").out)
    assert set(line.split(", ")) == set(units.split(", "))


@pytest.mark.slow
def test_the_cycles_of_a_build_are_printed(run):
    lines = run(f"core {KEM} {CIPHER} --cycles").out.splitlines()
    cycles = core.cycles(core.design([KEM, CIPHER]))
    (row,) = (line.split() for line in lines if line.startswith(CIPHER))
    assert row[3:] == ["-"] * 3 + [
        f"{cycles[f'{CIPHER}/{each}']:,}" for each in ("encrypt", "decrypt")
    ]


def test_the_manuals_instantiation_fits_an_exported_core(run):
    assert run("core mlkem512 --only encaps --export core.sv").status == 0
    assert run("core --export core.sv").status == 2
    (instance,) = re.findall(
        r"(?s)zyntru_core u_core .*?\);\n", (ROOT / "docs/core.md").read_text()
    )
    ports = ["input clk", "input rst"]
    for stream, signal in re.findall(r"\.(\w+)_t(\w+)", instance):
        is_input = stream.endswith("i") != (signal == "ready")
        width = "[63:0]" * (signal == "data")
        ports += [f"{'input' if is_input else 'output'} {width} {stream}_t{signal}"]
    Path("user.sv").write_text(f"module user ({', '.join(ports)});\n{instance}endmodule\n")
    sources = (
        workshop.with_package(Path("core.sv"), workshop.sources()) + core.designs.own_sources()
    )
    subprocess.run(verilation.command("user", "--lint-only", *sources, "user.sv"), check=True)
