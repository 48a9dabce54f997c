"""NTRUEncrypt on every machine and path: against the model, and the reference's own records."""

import hashlib
import io
import itertools
import random

import numpy as np
import pytest

from support import sves_model as model
from support.kem_client import Refused, connect
from support.known_answers import needs_vector_files, vector_files
from zyntru._binding.native import Status
from zyntru.formats.rsp import read_records

PLACES = ["host/portable", "host/coprocessor", "board/neon", "board/coprocessor", "qemu/neon"]
# With NTRUEncrypt's units: the host's RTL, and the ARM binary on the RTL.
FABRIC, BOARD_FABRIC = "host/fabric/ntruencrypt", "board/fabric/ntruencrypt"
PRODUCTS, HASH, SAMPLE, CODEC, INVERT = (1 << bit for bit in range(5))
ALL = 31
# For the inputs of test_the_references_digests: the ciphertexts came from Security Innovation's
# reference implementation (jschanck-si/NTRUEncrypt 3d36004), which also decrypted with these keys.
REFERENCE_DIGESTS = {
    "ees401ep1": "3f351b4a3d45fc41429ffb01658c250c39fa5f2e2edb43f39dea46de920e33ea",
    "ees449ep1": "9ec8b071fe11c7f74f3c0a4d6d3794ebb4e2180f81a1082760d916373825d98b",
    "ees677ep1": "7b3bcb7a3b75c4920de8850517cf006ae6b61f5b7909c8907edc5c1eafbf8fcb",
    "ees1087ep2": "32a85d46aba1ef0b7bd37db1febff3bb204fdad332bfa7d40dd4dc8b37a78651",
    "ees541ep1": "2e7484c667dc266e8e7c51297b957d6826077f2cb7a1a8245744cb551054204a",
    "ees613ep1": "c4f365fb4f1d4da0edb2b9ae6f45591ba44c39f84fe5624de7531d85e06bfda4",
    "ees887ep1": "3c4cfd2d8aa99456e5433f5be4f2c712a7f17f80f85691c143a098694b226e05",
    "ees1171ep1": "265615cef277ab32fb3f4ead25bd08d7b9e60d3f42d394af1bc9457df458eea4",
    "ees659ep1": "2f321af9e92dbb8df3e7063dae2569763cff66500402039dc5b320bee032281c",
    "ees761ep1": "50b0c90fdc06c0af47baaf3bf9ca431cef82a92b0e8aa9716207f90f1ad3ab01",
    "ees1087ep1": "f273308baf8e5c96500d19e74d34b3f75dfddc47e7c8e39ea147a93773b50738",
    "ees1499ep1": "f5cf7c5ebbbc7b4bf919b6c197d8694518d5bccb561c48658a64df5f7ceccd28",
}


def slow(*values, **options):
    return pytest.param(*values, marks=pytest.mark.slow, **options)


def source(seed):
    return random.Random(seed).randbytes


def check_key_pair(of, pk, sk):
    assert (pk[:5].hex(), sk[:5].hex()) == (f"0103{of.oid}", f"0203{of.oid}")
    assert sk[5 : len(pk)] == pk[5:]
    h, big_f = model.read_secret_key(of, sk)
    assert np.bincount(big_f + 1).tolist() == [of.d, of.n - 2 * of.d, of.d]
    three_g = model.centred(h + 3 * model.multiply(h, big_f), model.Q)
    assert [(three_g == value).sum() for value in (-3, 3)] == [of.n // 3, of.n // 3 + 1]
    assert set(three_g) == {-3, 0, 3}


@pytest.fixture(scope="module")
def keys():
    with connect("host/portable") as client:
        return {name: client.keygen(name, source(name)) for name in model.SETS}


@pytest.mark.parametrize("place", [*PLACES, slow("board/portable"), slow(BOARD_FABRIC)])
def test_keys_and_ciphertexts_are_the_models(place, keys):
    with connect(place) as client:
        for name, of in model.SETS.items():
            pk, sk = client.keygen(name, source(name))
            check_key_pair(of, pk, sk)
            assert [pk, sk] == keys[name]
            for length in 0, random.Random(place + name).randrange(of.longest), of.longest:
                message = source(length)(length)
                ciphertext = client.encrypt(name, pk, message, source(place))
                assert ciphertext == model.encrypt(of, pk, message, source(place)), name
                assert client.decrypt(name, sk, ciphertext) == message, name


@pytest.mark.parametrize("place", [*PLACES[:4], FABRIC, slow("core")])
def test_the_references_digests(place, keys):
    with connect(place) as client:
        for name, (pk, sk) in keys.items():
            longest, salts = model.SETS[name].longest, source("salts")
            digest = hashlib.sha256(pk + sk)
            for length in 0, 1, longest // 2, longest:
                ciphertext = client.encrypt(name, pk, source(length)(length), salts)
                assert client.decrypt(name, sk, ciphertext) == source(length)(length)
                digest.update(ciphertext)
            assert digest.hexdigest() == REFERENCE_DIGESTS[name], name


@pytest.mark.parametrize("place", ["host/portable", slow(FABRIC), slow("core")])
@pytest.mark.parametrize("name", ["ees449ep1", "ees677ep1"])
def test_every_length_of_message(name, place, keys):
    """The length moves the hash's padding across its blocks, and some salts are drawn again."""
    of, (pk, sk), draws = model.SETS[name], keys[name], []

    def counted(count):
        draws.append(source(len(draws))(count))
        return draws[-1]

    with connect(place) as client:
        for length in range(of.longest + 1):
            first, message = len(draws), bytes([0x80] * length)
            ciphertext = client.encrypt(name, pk, message, counted)
            assert ciphertext == model.encrypt(
                of, pk, message, io.BytesIO(b"".join(draws[first:])).read
            )
            assert client.decrypt(name, sk, ciphertext) == message
    assert (len(draws) > of.longest + 1) == (name == "ees449ep1")


def assert_fails(client, name, sk, ciphertext):
    with pytest.raises(Refused) as refusal:
        client.decrypt(name, sk, ciphertext)
    assert refusal.value.status == Status.DECRYPTION


def with_trits(at, values):
    def damage(trits):
        trits[at : at + len(values)] = values
        return trits

    return damage


def forgeries(of, pk):
    """Each is made to fail one check only."""
    salts = [source(number)(of.salt_bytes) for number in range(300)]

    def first(message=b"", balanced=True, **how):
        made = (model.attempt(of, pk, message, salt, **how) for salt in salts)
        return next(ciphertext for ciphertext, passed in made if passed == balanced)

    if of.d > 0.28 * of.n:
        yield first(balanced=False)
    past_the_message = (8 * (of.salt_bytes + 2) + 2) // 3 * 2
    yield first(damage=with_trits(past_the_message, [2, 2]))
    yield first(damage=with_trits(past_the_message, [0, 1]))
    # The reference implementation never looks at this trit's bits in ees1499ep1.
    yield first(damage=with_trits(of.n - 1, [1]))
    # Another message under the first one's blinding.
    yield first(b"\0\0", damage=with_trits(past_the_message, [0, 1]))
    valid = first()
    yield valid[:-1] + bytes([valid[-1] | 1])


@pytest.mark.parametrize("place", ["host/portable", "board/coprocessor", FABRIC, slow("core")])
def test_each_check_refuses_its_forgery(place, keys):
    with connect(place) as client:
        for name in "ees401ep1", "ees449ep1", "ees887ep1", "ees1499ep1":
            pk, sk = keys[name]
            for forged in forgeries(model.SETS[name], pk):
                assert_fails(client, name, sk, forged)


def test_every_altered_byte_fails(keys):
    generator = random.Random(1)
    with connect("host/portable") as client:
        pk, sk = keys["ees401ep1"]
        valid = client.encrypt("ees401ep1", pk, b"message", generator.randbytes)
        for at in range(len(valid)):
            altered = bytearray(valid)
            altered[at] ^= 1 << at % 8
            assert_fails(client, "ees401ep1", sk, bytes(altered))


@pytest.mark.parametrize(
    "place", ["host/portable", "board/neon", "board/coprocessor", slow(FABRIC), slow("core")]
)
def test_a_malformed_key_gives_the_models_bytes_or_fails_cleanly(place, keys):
    generator = random.Random(1)
    with connect(place) as client:
        for name, (pk, sk) in keys.items():
            for fill in generator.randbytes, bytes, lambda count: b"\xff" * count:
                malformed = pk[:5] + fill(len(pk) - 5)
                ciphertext = client.encrypt(name, malformed, b"", source(name))
                assert ciphertext == model.encrypt(model.SETS[name], malformed, b"", source(name))
                assert_fails(client, name, sk, ciphertext)
                assert_fails(
                    client, name, sk[:5] + fill(len(sk) - 5), generator.randbytes(len(ciphertext))
                )


def refused_salt(of, pk, message):
    salts = (source(number)(of.salt_bytes) for number in itertools.count())
    return next(salt for salt in salts if not model.attempt(of, pk, message, salt)[1])


# Every two groups meet on the same side, and on opposite sides. Nothing here inverts.
SAMPLE_OF_MASKS = [HASH | CODEC, PRODUCTS | HASH | SAMPLE, PRODUCTS | CODEC, SAMPLE | CODEC]


@pytest.mark.parametrize(
    ("place", "name", "masks"),
    [
        pytest.param(FABRIC, "ees449ep1", SAMPLE_OF_MASKS, id="sample"),
        slow(FABRIC, "ees449ep1", range(ALL + 1), id="every-sha1-trits"),
        slow(BOARD_FABRIC, "ees1087ep1", range(INVERT), id="every-sha256-indices"),
    ],
)
def test_masks_change_no_byte_and_no_verdict(place, name, masks, keys):
    """Where a salt can be refused at all often, the first one is."""
    of, (pk, sk), message = model.SETS[name], keys[name], b"message"
    salts = refused_salt(of, pk, message) if name == "ees449ep1" else b""
    salts += source(name)(10 * of.salt_bytes)
    expected = model.encrypt(of, pk, message, io.BytesIO(salts).read)
    malformed = sk[: len(pk)] + b"\xff" * (len(sk) - len(pk))
    refused = [*((sk, forged) for forged in forgeries(of, pk)), (malformed, expected)]
    with connect(place) as client:
        for mask in masks:
            client.partition(mask)
            assert client.encrypt(name, pk, message, io.BytesIO(salts).read) == expected, mask
            assert client.decrypt(name, sk, expected) == message, mask
            for key, ciphertext in refused:
                assert_fails(client, name, key, ciphertext)


def test_with_every_group_each_salt_and_each_decryption_is_one_job(keys):
    name = "ees449ep1"
    of, (pk, sk) = model.SETS[name], keys[name]
    salts = 2 * refused_salt(of, pk, b"") + source(name)(10 * of.salt_bytes)
    specified, ours = io.BytesIO(salts), io.BytesIO(salts)
    with connect(FABRIC) as client:
        client.count_jobs()
        ciphertext = client.encrypt(name, pk, b"", ours.read)
        assert ciphertext == model.encrypt(of, pk, b"", specified.read)
        assert ours.tell() == specified.tell() >= 3 * of.salt_bytes
        assert client.count_jobs() == (ours.tell() // of.salt_bytes, 0)
        assert client.decrypt(name, sk, ciphertext) == b""
        assert client.count_jobs() == (1, 0)


@pytest.mark.parametrize(
    ("place", "mask"), [("host/portable", None), (FABRIC, ALL), slow(FABRIC, ALL ^ HASH)]
)
def test_a_source_that_repeats_a_refused_salt_is_given_up(place, mask, keys):
    name = "ees449ep1"
    pk = keys[name][0]
    salts = io.BytesIO(100 * refused_salt(model.SETS[name], pk, b""))
    with connect(place) as client:
        if mask:
            client.partition(mask)
        with pytest.raises(Refused) as refusal:
            client.encrypt(name, pk, b"", salts.read)
    assert (refusal.value.status, salts.tell()) == (Status.RANDOM, 64 * model.SETS[name].salt_bytes)


@needs_vector_files(model.SETS)
def test_the_model_repeats_the_references_records():
    for path in vector_files(model.SETS):
        for record in read_records(path, encrypts=True):
            of, fields = model.SETS[path.stem], record.fields
            check_key_pair(of, fields["pk"], fields["sk"])
            salts = io.BytesIO(fields["b"]).read
            assert model.encrypt(of, fields["pk"], fields["msg"], salts) == fields["ct"]


@needs_vector_files(model.SETS)
@pytest.mark.parametrize("place", [*PLACES[:4], slow(FABRIC), slow("core")])
def test_the_references_records(place):
    with connect(place) as client:
        for path in vector_files(model.SETS):
            for record in read_records(path, encrypts=True):
                fields, salts = record.fields, io.BytesIO(record.fields["b"])
                ciphertext = client.encrypt(path.stem, fields["pk"], fields["msg"], salts.read)
                assert (ciphertext, salts.read()) == (fields["ct"], b""), path.name
                assert client.decrypt(path.stem, fields["sk"], ciphertext) == fields["msg"]
