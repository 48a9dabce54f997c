"""ML-KEM's accumulated digests, its random draws, and where its steps run."""

import hashlib
import io

import pytest

from support.kem_client import connect
from support.kems import MLKEM
from zyntru import Context, Kem, ports

# From mlkem-native, by the procedure of Go's tests, whose own digests those of mlkem768 are.
ACCUMULATED = {
    ("mlkem512", 100): "86b1b4703b8ffef6f7f3290c6dbce4ad954498a0673ded401a94828e8c519a59",
    ("mlkem768", 100): "1114b1b6699ed191734fa339376afa7e285c9e6acf6ff0177d346696ce564415",
    ("mlkem1024", 100): "800018fec3e2723f73f1d657fe239b4d5d8782efaade297e8cd448e54cc2ac00",
    ("mlkem512", 10_000): "e0112db334d4240ca6feed5b0beab1318925edd4ff7d840c2ebe6d61971fc14c",
    ("mlkem768", 10_000): "8a518cc63da366322a8e7a818c7a0d63483cb3528d34a4cf42f35d5ad73f22fc",
    ("mlkem1024", 10_000): "f1a3925c9cf8538bb104c56efb2f5ecb74cc3df25087460b73f6c873e96bcb6a",
}


def accumulate(client, kem, cases):
    """Each case reads d, z, m and a random ciphertext from one stream, in that order."""
    ciphertext_bytes = Kem(kem).scheme.ciphertext_bytes
    stream = io.BytesIO(hashlib.shake_128().digest(cases * (96 + ciphertext_bytes))).read
    digest = hashlib.shake_128()
    for _ in range(cases):
        public_key, secret_key = client.keygen(kem, stream)
        ciphertext, secret = client.encaps(kem, public_key, stream)
        assert client.decaps(kem, ciphertext, secret_key) == secret
        rejection = client.decaps(kem, stream(ciphertext_bytes), secret_key)
        digest.update(public_key + ciphertext + secret + rejection)
    return digest.hexdigest(32)


@pytest.mark.parametrize(
    ("place", "kem", "cases"),
    [
        *(("host/portable", kem, 100) for kem in MLKEM),
        *(pytest.param("board/neon", kem, 100, marks=pytest.mark.slow) for kem in MLKEM),
        *(pytest.param("host/portable", kem, 10_000, marks=pytest.mark.slow) for kem in MLKEM),
        pytest.param("board/fabric", "mlkem768", 100, marks=pytest.mark.slow),
    ],
)
def test_accumulated_digests(place, kem, cases):
    with connect(place) as client:
        assert accumulate(client, kem, cases) == ACCUMULATED[kem, cases]


@pytest.mark.parametrize("backend", ["software", "fabric"])
def test_the_source_gives_d_and_z_and_then_m_even_with_seed_expansion(backend):
    asked, stream = [], io.BytesIO(bytes(range(96)))

    def source(count):
        asked.append(count)
        return stream.read(count)

    kem = Kem("mlkem512", Context(backend, random=source, expand_seeds=True))
    keys = kem.keygen()
    secret = kem.encaps(keys.public_key).shared_secret
    assert asked == [64, 32]
    assert keys == kem.keygen_from_seed(bytes(range(64)))
    hashed = bytes(range(64, 96)) + hashlib.sha3_256(keys.public_key).digest()
    assert secret == hashlib.sha3_512(hashed).digest()[:32]


@pytest.mark.parametrize(
    ("backend", "preset", "offloaded"),
    [("coprocessor", "rsa", False), ("fabric", "rsa", False), ("coprocessor", "full", True)],
)
def test_the_profile_says_which_side_did_the_products(backend, preset, offloaded):
    keys = Kem("mlkem768").keygen_from_seed(bytes(64))
    context = Context(backend, attachment=ports.Simulation(preset=preset))
    with context.profile() as profile:
        ciphertext, secret = Kem("mlkem768", context).encaps(keys.public_key)
    assert Kem("mlkem768").decaps(keys.secret_key, ciphertext) == secret
    sides = profile.products_offloaded, profile.products_in_software
    assert sides == ((4, 0) if offloaded else (0, 4))
    assert (profile.jobs > 0, profile.steps_declined > 0) == (offloaded, backend == "fabric")
