"""Bytes that other implementations produced, on every machine and path."""

import io

import pytest

from support.kem_client import connect, outcome
from support.kems import MLKEM
from support.known_answers import (
    DIGESTS,
    FIRST_SEED,
    KEMS,
    digest_of,
    make_record,
    needs_vector_files,
    scheme_of,
    vector_files,
)
from zyntru import Kem
from zyntru.formats.rsp import read_records
from zyntru.kat import NistRandom, word_by_word

ARM_PATHS = ["board/portable", "board/neon", "board/coprocessor", "board/fabric"]


@pytest.mark.parametrize(
    "place",
    [
        *(*ARM_PATHS, "board_hp/coprocessor", "host/portable", "host/coprocessor", "qemu/neon"),
        "core",
        pytest.param("board_hp/fabric", marks=pytest.mark.slow),
    ],
)
def test_published_digests(place):
    with connect(place) as client:
        for kem in KEMS:
            assert digest_of(make_record(client, kem, NistRandom(FIRST_SEED))) == DIGESTS[kem], kem


LENGTH, KEY_MODULUS, KEY_HASH = 2, 25, 26


def check_file(client, path, parts):
    """A file's "later keys" take most of the time, and its "sample" is all the rest."""
    kem = scheme_of(path)
    for index, entry in enumerate(read_records(path, is_mlkem=kem in MLKEM)):
        record, where = entry.fields, f"{path.name}, record {entry.count}"
        if ("later keys" if index > 0 and "seed" in record else "sample") not in parts:
            continue
        if record.keys() == {"pk"}:
            assert outcome(client.encaps, kem, record["pk"], bytes) in (KEY_MODULUS, LENGTH), where
        elif record.keys() == {"sk"}:
            ciphertext = bytes(Kem(kem).scheme.ciphertext_bytes)
            assert outcome(client.decaps, kem, ciphertext, record["sk"]) in (KEY_HASH, LENGTH), (
                where
            )
        elif "d" in record:
            keys = client.keygen(kem, io.BytesIO(record["d"] + record["z"]).read)
            assert keys == [record["pk"], record["sk"]], where
        elif "m" in record:
            sent = client.encaps(kem, record["pk"], io.BytesIO(record["m"]).read)
            assert sent == [record["ct"], record["ss"]], where
        elif "seed" not in record:
            assert client.decaps(kem, record["ct"], record["sk"]) == record["ss"], where
        else:
            random = NistRandom(record["seed"])
            made = make_record(
                client, kem, word_by_word(random) if ".rng4" in path.name else random
            )
            assert made == {name: record[name] for name in made}, where


# Portable C for the ARM runs on QEMU, because the board would need ten minutes.
VECTOR_RUNS = [
    ("host/portable", ["sample", "later keys"]),
    *((place, ["sample"]) for place in ("board/neon", "board/coprocessor")),
    *(
        pytest.param(place, ["later keys"], marks=pytest.mark.slow)
        for place in ("board/neon", "board/coprocessor")
    ),
    *(
        pytest.param(place, ["sample", "later keys"], marks=pytest.mark.slow)
        for place in ("qemu/portable", "board/fabric", "core")
    ),
]


@needs_vector_files()
@pytest.mark.parametrize(("place", "parts"), VECTOR_RUNS, ids=str)
def test_vector_files(place, parts):
    with connect(place) as client:
        for path in vector_files():
            check_file(client, path, parts)
