"""Every byte of a ciphertext is altered in turn, and must give exactly the rejection key."""

import random

import pytest

from support.kem_client import connect
from support.kems import flipped, forged, rejection_key
from support.known_answers import KEMS
from support.planted import Fault
from support.planted_library import connect_to_faulty


def check_rejections(client, kem, stride):
    generator = random.Random(kem)
    public_key, secret_key = client.keygen(kem, generator.randbytes)
    ciphertext, secret = client.encaps(kem, public_key, generator.randbytes)
    assert client.decaps(kem, ciphertext, secret_key) == secret

    forgeries = [forged(kem, ciphertext, at) for at in range(0, len(ciphertext), stride)]
    # The last byte has NTRU's padding bits, and the end of NTRU Prime's confirmation.
    forgeries += [flipped(ciphertext, len(ciphertext) - 1, bit) for bit in range(8)]
    for forgery in forgeries:
        answer = client.decaps(kem, forgery, secret_key)
        assert answer == rejection_key(kem, forgery, secret_key), f"not rejected: {forgery.hex()}"


@pytest.mark.slow
@pytest.mark.parametrize("kem", KEMS)
def test_every_byte_under_the_sanitizers(kem):
    with connect("host/portable") as client:
        check_rejections(client, kem, stride=1)


@pytest.mark.parametrize(
    "place",
    [
        "host/portable",
        "board/neon",
        *(pytest.param(each, marks=pytest.mark.slow) for each in ("board/fabric", "core")),
    ],
)
def test_a_sample_of_bytes(place):
    with connect(place) as client:
        for kem in KEMS:
            check_rejections(client, kem, stride=211)


COMPARED = "ciphertext, expected);"


@pytest.mark.parametrize(
    ("kem", "fault", "message"),
    [
        (
            "ntruhps2048509",
            Fault("ntru/kem.c", "zyntru_flag_if_padded(call, fail, ciphertext, kem->ring);", ""),
            "not rejected",
        ),
        (
            "sntrup653",
            Fault(
                "sntrup/kem.c",
                COMPARED,
                "zyntru_part(ciphertext, 0, expected.count - 1), expected);",
            ),
            "not rejected",
        ),
        (
            "sntrup653",
            Fault(
                "sntrup/kem.c",
                COMPARED,
                "zyntru_part(ciphertext, 0, expected.count + 8), expected);",
            ),
            "the server stopped",
        ),
        (
            "mlkem512",
            Fault("mlkem/kem.c", "c, expected);", "zyntru_part(c, 0, c.count - 1), expected);"),
            "not rejected",
        ),
    ],
    ids=["unchecked padding", "short comparison", "read out of bounds", "ML-KEM's last byte"],
)
def test_a_planted_fault_is_caught(kem, fault, message, tmp_path):
    with pytest.raises(AssertionError, match=message), connect_to_faulty(fault, tmp_path) as client:
        check_rejections(client, kem, stride=211)
