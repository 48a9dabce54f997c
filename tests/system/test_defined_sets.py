"""Streamlined NTRU Prime with parameters that a user defines, against the model."""

import itertools

import pytest
from flint import fmpz

import zyntru
from support.kem_client import connect
from support.known_answers import DIGESTS, FIRST_SEED, digest_of, make_record
from support.sntrup_model import Model
from zyntru.kat import NistRandom

STANDARD = [
    *[(653, 4621, 288), (761, 4591, 286), (857, 5167, 322)],
    *[(953, 6343, 396), (1013, 7177, 448), (1277, 7879, 492)],
]
# Those of Marin Mojica's thesis on NTRU Prime in an FPGA, where w = 2t.
RESEARCH = [
    *[(467, 3911, 244), (569, 1579, 98), (619, 9397, 412), (677, 3251, 202)],
    *[(757, 3727, 232), (827, 19081, 550), (919, 14771, 612)],
]


def is_irreducible(p, q):
    _, factors = Model(p, q, 0).modulus(q).factor()
    return [(factor.degree(), power) for factor, power in factors] == [(p, 1)]


def first_valid(p, candidates, w):
    return next((p, q, w) for q in candidates if fmpz(q).is_prime() and is_irreducible(p, q))


def edge_sets():
    """The least and the largest q, at sizes around those of a vector and of a jump."""
    for p in 2, 3, 7, 17, 31, 67:
        yield first_valid(p, range(17, 32768), 1)
        yield first_valid(p, range(32767, 17, -1), 2 * p // 3)


@pytest.mark.parametrize("parameters", STANDARD)
def test_the_model_reproduces_the_published_digests(parameters):
    record, _ = Model(*parameters).record(NistRandom(FIRST_SEED))
    assert digest_of(record) == DIGESTS[f"sntrup{parameters[0]}"]


def check_sets(machine, paths, sets):
    """Defining a set takes longest, so one definition serves all the paths."""
    # Only the last path may be `fabric`, which decides what the board holds.
    with connect(f"{machine}/{paths[-1]}") as client:
        for parameters in sets:
            name = client.define(*parameters)
            expected, rejection = Model(*parameters).record(NistRandom(FIRST_SEED))
            for path in paths:
                client.open(path)
                assert make_record(client, name, NistRandom(FIRST_SEED)) == expected, (name, path)
                for forged in bytes([255]) * len(expected["ct"]), expected["ct"][:-1] + b"?":
                    secret = client.decaps(name, forged, expected["sk"])
                    assert secret == rejection(forged), (name, path)


def test_the_research_sets():
    check_sets("host", ["coprocessor"], RESEARCH)


@pytest.mark.slow
def test_the_research_sets_on_the_board():
    check_sets("board", ["neon", "coprocessor", "fabric"], RESEARCH)


@pytest.mark.parametrize(
    ("machine", "path"),
    [("host", "portable"), ("host", "fabric"), ("board", "neon"), ("board", "coprocessor")],
)
def test_edge_sets(machine, path):
    check_sets(machine, [path], [*edge_sets(), RESEARCH[0]])


@pytest.mark.parametrize(
    ("machine", "paths"),
    [("qemu", ["neon"]), pytest.param("board", ["coprocessor", "fabric"], marks=pytest.mark.slow)],
    ids=str,
)
def test_the_set_that_needs_the_most_memory(machine, paths):
    """The largest p, with a q that takes NEON's four-way split."""
    check_sets(machine, paths, [(1531, 9161, 572)])


def test_software_does_what_is_beyond_the_units_limits():
    """The inverter takes a q below 2^13, and the mixed-radix codec one below 2^14."""
    declined = []
    with connect("host/fabric") as client:
        for limit in 2**13, 2**14, 2**15:
            parameters = first_valid(31, range(limit - 1, 17, -1), 20)
            name = client.define(*parameters)
            client.count_jobs()
            expected, _ = Model(*parameters).record(NistRandom(FIRST_SEED))
            assert make_record(client, name, NistRandom(FIRST_SEED)) == expected
            declined.append(client.count_jobs()[1])
    assert 0 == declined[0] < declined[1] < declined[2]


def test_irreducibility_is_decided_as_flint_does():
    primes = [q for q in range(17, 400) if fmpz(q).is_prime()]
    verdicts = set()
    for p, q in itertools.product([2, 3, 5, 7, 11, 13, 17, 19], primes):
        verdicts.add(irreducible := is_irreducible(p, q))
        if irreducible:
            assert zyntru.Kem(f"sntrup-{p}-{q}-1").scheme.standing == "non-standard"
        else:
            with pytest.raises(zyntru.InputError, match="irreducible"):
                zyntru.Kem(f"sntrup-{p}-{q}-1")
    assert verdicts == {False, True}


@pytest.mark.parametrize(
    ("name", "condition"),
    [
        ("sntrup-1543-4591-286", "at most 1536"),
        ("sntrup-4294968057-4591-286", "at most 1536"),
        ("sntrup-761-32771-286", "at most 32767"),
        ("sntrup-763-4591-286", "p must be prime"),
        ("sntrup-1-4591-286", "p must be prime"),
        ("sntrup-761-4593-286", "q must be prime"),
        ("sntrup-761-4591-0", "at least 1"),
        ("sntrup-467-7879-312", "2p must be at least 3w"),
        ("sntrup-761-4591-287", "16w \\+ 1"),
        ("sntrup-761-4597-286", "irreducible"),
    ],
)
def test_invalid_parameters_name_their_condition(name, condition):
    with pytest.raises(zyntru.InputError, match=condition):
        zyntru.Kem(name)


@pytest.mark.parametrize("backend", ["coprocessor", "fabric"])
def test_a_defined_set_has_prepared_keys_and_batches(backend):
    context = zyntru.Context(backend)
    kem = zyntru.Kem("sntrup-467-3911-244", context)
    with context.drawing_from(NistRandom(FIRST_SEED)):
        singly = [kem.keygen() for _ in range(3)]
    with context.drawing_from(NistRandom(FIRST_SEED)):
        assert kem.keygen_batch(3) == singly
    ciphertext, secret = kem.encaps(kem.prepare_public_key(singly[2].public_key))
    assert kem.decaps(kem.prepare_secret_key(singly[2].secret_key), ciphertext) == secret
