"""The unchanged ARM binary on each engine: the known answers, and how many products it offloads."""

import io

import pytest

from support import sves_model
from support.kem_client import connect
from support.known_answers import DIGESTS, FIRST_SEED, digest_of, make_record, vector_files
from zyntru.engines import NTT_PRESETS, design
from zyntru.engines.board import build_board, time_software_ntt
from zyntru.formats.rsp import read_records
from zyntru.kat import NistRandom

slow = pytest.mark.slow


def on_board(chosen):
    return connect("board/coprocessor", build_board(chosen))


def products(client):
    offloaded, in_software, counted_by_the_fabric = client.count_products()
    assert offloaded == counted_by_the_fabric
    return offloaded, in_software


# Products offloaded and in software, for a key pair, an encapsulation and a decapsulation.
# docs/engines.md states them.
@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        (design("xnet", "ntruhps2048509", operands="ternary", folding=8, width=8), (25, 9)),
        pytest.param(design("xnet", "ntruhrss701", folding=4, width=8), (34, 0), marks=slow),
        pytest.param(design("xnet", "sntrup761", folding=4, width=8), (5, 0), marks=slow),
        pytest.param(design("comba", "ntruhps2048509"), (34, 0), marks=slow),
        pytest.param(design("comba", "sntrup653"), (254, 0), marks=slow),
        pytest.param(design("symmetric-comba", "sntrup653"), (254, 0), marks=slow),
        pytest.param(design("karatsuba", "sntrup653"), (254, 0), marks=slow),
        pytest.param(design("sparse", "ntruhps2048509"), (25, 9), marks=slow),
        pytest.param(design("scope1", "ntruhrss701"), (34, 0), marks=slow),
        pytest.param(design("scope1", "ntruhps4096821"), (33, 0), marks=slow),
        pytest.param(design("scope2", "ntruhrss701"), (34, 0), marks=slow),
        pytest.param(design("scope2", "ntruhps4096821"), (33, 0), marks=slow),
    ],
    ids=str,
)
def test_a_kems_published_digest(chosen, expected):
    with on_board(chosen) as client:
        client.count_products()
        record = make_record(client, chosen.scheme, NistRandom(FIRST_SEED))
        assert digest_of(record) == DIGESTS[chosen.scheme]
        assert products(client) == expected


@slow
@pytest.mark.parametrize(
    ("name", "expected"), [("ees1499ep1", (3, 0)), ("ees1087ep1", (3, 0)), ("ees401ep1", (2, 1))]
)
def test_ntruencrypt_on_the_sparse_engine(name, expected):
    """ees401ep1's keys hold trits, of any weight if malformed, so that product is the ARM's."""
    of = sves_model.SETS[name]
    with on_board(design("sparse", name)) as client:
        pk, sk = client.keygen(name, NistRandom(FIRST_SEED))
        client.count_products()
        ciphertext = client.encrypt(name, pk, b"sparse", NistRandom(FIRST_SEED))
        assert ciphertext == sves_model.encrypt(of, pk, b"sparse", NistRandom(FIRST_SEED))
        assert client.decrypt(name, sk, ciphertext) == b"sparse"
        assert products(client) == expected

        for path in vector_files([name]):
            for fields in (record.fields for record in read_records(path, encrypts=True)):
                salts = io.BytesIO(fields["b"]).read
                assert client.encrypt(name, fields["pk"], fields["msg"], salts) == fields["ct"]
                assert client.decrypt(name, fields["sk"], fields["ct"]) == fields["msg"]


@slow
@pytest.mark.parametrize("preset", ["falcon512", "cryptonets"])
def test_an_engine_that_serves_no_kem_leaves_its_products_to_the_arm(preset):
    with on_board(design("ntt", preset, butterflies=2)) as client:
        client.count_products()
        for kem in "ntruhps2048509", "sntrup653":
            assert digest_of(make_record(client, kem, NistRandom(FIRST_SEED))) == DIGESTS[kem]
        offloaded, in_software = products(client)
        assert offloaded == 0 < in_software


@pytest.mark.parametrize("preset", ["kyber-round1", "qtesla-p-iii", "cryptonets"])
def test_the_software_ntt_is_right_and_neon_helps(preset):
    times = time_software_ntt(*NTT_PRESETS[preset], design("ntt", preset).parameters["root"])
    assert list(times) == ["portable", "neon"][: 1 + (preset != "cryptonets")]
    assert 0 < times.get("neon", 1) < times["portable"]
