"""The ports of the core without a CPU: results, refusals, time and residue."""

import itertools
import random

import pytest
from core_bench import (
    Exchange,
    assert_fails,
    check_equal_cycles,
    check_framing,
    check_no_residue,
    check_starvation,
    reset_after,
    source,
    wipe,
)

from support import sves_model
from support.kems import flipped, rejection_key
from zyntru.core import words
from zyntru.core.interface import Operation, Segment, Status

# Between them, these two have every kind of instruction.
QUICK_SETS = KEM, CIPHER = "ntruhps2048509", "ees401ep1"


@pytest.mark.parametrize("name", QUICK_SETS)
def test_keys_are_loaded_once_and_used_many_times(simulation, name):
    Exchange(name).load(simulation)
    for seed in range(6):
        Exchange(name, seed).check(simulation)


def test_an_inputs_padding_is_ignored(simulation):
    exchange = Exchange(KEM)
    for operation in Operation.LOAD_PUBLIC, Operation.LOAD_SECRET, Operation.DECAPS:
        pdi, sdi = exchange.streams(operation)
        (sdi or pdi)[-1] |= 0xFF << 56
        response = simulation.run(pdi, sdi)
    assert response.outputs == exchange.received
    exchange.check(simulation)


def test_keygen_leaves_its_keys_loaded(simulation):
    exchange = Exchange(KEM)
    response = simulation.run(*exchange.streams(Operation.KEYGEN), source("keys 0"))
    assert tuple(response.outputs.values()) == exchange.keys
    exchange.check(simulation)


def test_a_forgery_is_a_success_with_the_rejection_key(simulation):
    exchange = Exchange(KEM)
    exchange.load(simulation)
    forged = flipped(exchange.ciphertext, 5, 3)
    response = exchange.run(simulation, Operation.DECAPS, forged)
    expected = rejection_key(KEM, forged, exchange.keys.secret_key)
    assert (response.status, response.outputs) == (
        Status.SUCCESS,
        {Segment.SHARED_SECRET: expected},
    )
    exchange.check(simulation)


@pytest.mark.parametrize("name", QUICK_SETS)
def test_bad_framing_is_named_and_the_next_request_works(simulation, name):
    check_framing(simulation, Exchange(name))


@pytest.mark.parametrize("name", QUICK_SETS)
def test_a_starved_random_input_is_named_and_the_next_request_works(simulation, name):
    check_starvation(simulation, Exchange(name))


def test_a_refused_request_takes_its_inputs(simulation):
    exchange, other = Exchange(KEM), Exchange(CIPHER)
    assert_fails(exchange.run(simulation, Operation.DECAPS), Status.NO_KEY)
    exchange.load(simulation)
    for operation in Operation.ENCRYPT, Operation.DECRYPT:
        assert_fails(other.run(simulation, operation), Status.NO_KEY)
        assert_fails(exchange.run(simulation, operation), Status.UNSUPPORTED)
    for operation, number in itertools.product(Operation, [len(words.SETS) + 1, 255]):
        assert_fails(simulation.run(*words.streams(operation, number, b"abc")), Status.UNSUPPORTED)
    for code in 0, *range(max(Operation) + 1, 16):
        assert_fails(simulation.run([words.request(code, words.SETS[KEM]), 1]), Status.BAD_REQUEST)
    (request,), key = exchange.streams(Operation.LOAD_SECRET)
    for bit in 8, 31, 59:
        assert_fails(simulation.run([request | 1 << bit], key), Status.BAD_REQUEST)
    assert_fails(simulation.run([request]), Status.STALLED)
    assert_fails(simulation.run([request, 0], key), Status.LONG_STREAM)
    exchange.check(simulation)


def test_a_secret_input_waits_for_the_request_that_takes_it(simulation):
    exchange = Exchange(KEM)
    _, key = exchange.streams(Operation.LOAD_SECRET)
    response = simulation.run(exchange.streams(Operation.LOAD_PUBLIC)[0], key)
    assert (response.status, response.untaken) == (Status.SUCCESS, len(key))


def test_ntruencrypts_inputs_are_checked(simulation):
    exchange = Exchange(CIPHER, seed=1)
    for operation, key in zip(
        [Operation.LOAD_PUBLIC, Operation.LOAD_SECRET], exchange.keys, strict=True
    ):
        for at in range(5):
            assert_fails(exchange.run(simulation, operation, flipped(key, at, 0)), Status.BAD_KEY)
    assert_fails(exchange.run(simulation, Operation.ENCRYPT), Status.NO_KEY)
    exchange.load(simulation)
    block = exchange.block
    for bad in bytes([len(block)]) + block[1:], flipped(block, len(block) - 1, 7):
        assert_fails(exchange.run(simulation, Operation.ENCRYPT, bad), Status.BAD_MESSAGE)
    forged = flipped(exchange.ciphertext, 9, 0)
    assert_fails(exchange.run(simulation, Operation.DECRYPT, forged), Status.UNDECRYPTABLE)
    exchange.check(simulation)


def test_a_rejected_salt_is_drawn_again_and_64_of_them_end_the_request(simulation):
    exchange, of = Exchange(CIPHER), sves_model.SETS[CIPHER]
    exchange.load(simulation)
    salts = (source(number)(of.salt_bytes) for number in itertools.count())
    attempts = (
        (salt, *sves_model.attempt(of, exchange.keys.public_key, b"", salt)) for salt in salts
    )
    rejected = next(salt for salt, _, is_kept in attempts if not is_kept)
    kept, ciphertext = next((salt, made) for salt, made, is_kept in attempts if is_kept)
    for rejections in 1, 63, 64:
        drawn = iter([rejected] * rejections + [kept])
        response = simulation.run(*exchange.streams(Operation.ENCRYPT), lambda _, d=drawn: next(d))
        assert response.draws == [of.salt_bytes] * min(rejections + 1, 64)
        if rejections < 64:
            assert response.outputs == {Segment.CIPHERTEXT: ciphertext}
    assert_fails(response, Status.RANDOM_BROKEN)
    exchange.check(simulation)


def test_no_sequence_of_damaged_requests_upsets_it(simulation):
    generator = random.Random(1)
    exchanges = [Exchange(name) for name in QUICK_SETS]
    statuses = set()
    for _ in range(150):
        exchange = generator.choice(exchanges)
        streams = list(exchange.streams(generator.choice(list(Operation))))
        for stream in filter(None, streams):
            at = generator.choice([0, 1, generator.randrange(len(stream))]) % len(stream)
            stream[at] ^= generator.choice([0, 0, 1 << generator.randrange(64)])
            del stream[generator.choice([len(stream)] * 3 + [at + 1]) :]
        without_tlast = generator.choice([[]] * 8 + [["pdi"], ["sdi"]])
        response = simulation.run(*streams, generator.randbytes, without_tlast=without_tlast)
        assert response.status == Status.SUCCESS or not response.outputs
        statuses.add(response.status)
    assert len(statuses) >= 7
    assert Status.FAULT not in statuses
    for exchange in exchanges:
        exchange.load(simulation)
        exchange.check(simulation)


@pytest.mark.parametrize("name", QUICK_SETS)
def test_secrets_do_not_change_the_time(program, name):
    check_equal_cycles(program, name)


@pytest.mark.parametrize("name", QUICK_SETS)
@pytest.mark.parametrize(
    "ending",
    [wipe, reset_after(5), reset_after(150), reset_after(900)],
    ids=["wipe", "5", "150", "900"],
)
def test_a_wipe_or_a_reset_leaves_no_residue(program, name, ending):
    check_no_residue(program, name, ending)
