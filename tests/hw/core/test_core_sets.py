"""Every set of the core. tests/system has its known answers and its rejections."""

import io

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

import zyntru
from support.cycle_limits import CYCLE_LIMITS
from support.kems import flipped
from zyntru import core
from zyntru.core import words
from zyntru.core.interface import Operation, Status

pytestmark = pytest.mark.slow

NTRU_PRIME = [name for name in words.SETS if name.startswith("sntrup")]
# Small_random makes 0 of any word from here up to twice this, and no inverse of g = 0 exists.
THIRD = 2**30 // 3 + 1


def test_every_set_agrees_with_software_one_after_the_other(simulation):
    for name in words.SETS:
        exchange = Exchange(name, seed=3)
        if exchange.encrypts:
            exchange.load(simulation)
        else:
            response = simulation.run(*exchange.streams(Operation.KEYGEN), source("keys 0"))
            assert tuple(response.outputs.values()) == exchange.keys, name
        exchange.check(simulation)


@pytest.mark.parametrize("name", NTRU_PRIME)
@pytest.mark.parametrize("rejections", [1, 2])
def test_ntru_primes_retry_draws_the_specifications_bytes(simulation, name, rejections):
    p = zyntru.scheme.find(name).ring.n
    zeros = b"".join((THIRD + at).to_bytes(4, "little") for at in range(rejections * p))
    stream = zeros + source(name)(8 * p + (p + 3) // 4)
    # Portable C tests each g before it draws on, as the specification does.
    expected = zyntru.Kem(name, zyntru.Context("portable", random=io.BytesIO(stream).read)).keygen()
    response = simulation.run(*Exchange(name).streams(Operation.KEYGEN), io.BytesIO(stream).read)
    assert tuple(response.outputs.values()) == expected
    assert response.draws == [4 * p] * (rejections + 2) + [(p + 3) // 4]


def test_a_source_that_gives_only_one_bad_g_ends_the_request(simulation):
    exchange = Exchange("sntrup653")
    exchange.load(simulation)
    word = THIRD.to_bytes(4, "little")
    response = simulation.run(
        *exchange.streams(Operation.KEYGEN), lambda count: word * (count // 4)
    )
    assert_fails(response, Status.RANDOM_BROKEN)
    assert len(response.draws) == 65
    assert_fails(exchange.run(simulation, Operation.DECAPS), Status.NO_KEY)


def test_mlkems_keys_are_checked(simulation):
    exchange = Exchange("mlkem768")
    public_key, secret_key = exchange.keys
    exchange.run(simulation, Operation.LOAD_PUBLIC, b"\xff\xff" + public_key[2:])
    exchange.run(simulation, Operation.LOAD_SECRET, flipped(secret_key, len(secret_key) - 40, 0))
    for operation in Operation.ENCAPS, Operation.DECAPS:
        assert_fails(exchange.run(simulation, operation), Status.BAD_KEY)
    exchange.load(simulation)
    exchange.check(simulation)


@pytest.mark.parametrize("name", ["sntrup653", "mlkem512"])
def test_bad_input_in_the_other_families(simulation, name):
    check_framing(simulation, Exchange(name))
    check_starvation(simulation, Exchange(name))


@pytest.mark.parametrize("name", words.SETS)
def test_secrets_change_no_time_and_outlast_no_wipe(program, name):
    check_equal_cycles(program, name)
    check_no_residue(program, name, wipe)


@pytest.mark.parametrize("name", ["ntruhrss701", "sntrup761", "mlkem768", "ees1087ep1"])
def test_no_secret_outlasts_a_reset(program, name):
    check_no_residue(program, name, reset_after(1000))


def test_no_operation_takes_more_cycles_than_the_fabric_may():
    cycles = core.cycles(core.design())
    for name, limits in CYCLE_LIMITS.items():
        operations = ["keygen", "encaps", "decaps"] if len(limits) == 3 else ["encrypt", "decrypt"]
        for operation, limit in zip(operations, limits, strict=True):
            assert cycles[f"{name}/{operation}"] <= limit, (name, operation)


@pytest.mark.parametrize(
    ("name", "operation"), [("ntruhps2048677", "encaps"), ("mlkem512", "decaps")]
)
def test_a_small_build_does_its_one_operation_and_no_other(name, operation):
    exchange = Exchange(name)
    own = core.designs.OPERATIONS[operation]
    with core.Core(core.design([name], [operation]), stalls=True) as simulation:
        for each in Operation.KEYGEN, Operation.LOAD_PUBLIC, Operation.LOAD_SECRET:
            status = exchange.run(simulation, each).status
            assert status == (Status.SUCCESS if each in own else Status.UNSUPPORTED)
        outputs = exchange.run(simulation, own[0]).outputs
        assert outputs == (exchange.sent if operation == "encaps" else exchange.received)
        assert_fails(Exchange("sntrup761").run(simulation, own[1]), Status.UNSUPPORTED)
