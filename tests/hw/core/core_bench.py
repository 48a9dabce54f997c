"""What must hold of any core. The tests run these on sound cores, and on cores with a fault."""

import itertools
import random
from dataclasses import dataclass

import zyntru
from zyntru import core
from zyntru.core import words
from zyntru.core.interface import Operation, Segment, Status

WIPE = words.streams(Operation.WIPE)


def source(seed):
    return random.Random(seed).randbytes


def software(name, seed):
    kind = zyntru.NtruEncrypt if zyntru.scheme.find(name).encrypts else zyntru.Kem
    return kind(name, zyntru.Context(random=source(seed)))


@dataclass
class Exchange:
    """A key pair and a ciphertext from software, and the requests that repeat them."""

    name: str
    seed: int = 0
    key_seed: int = 0

    def __post_init__(self):
        self.keys = software(self.name, f"keys {self.key_seed}").keygen()
        sender = software(self.name, self.seed)
        self.encrypts = sender.scheme.encrypts
        if self.encrypts:
            longest = sender.scheme.max_message_bytes
            message = source(self.seed)(self.seed * 37 % (longest + 1))
            self.block = words.message_block(message, longest)
            self.ciphertext = sender.encrypt(self.keys.public_key, message)
            self.sent = {Segment.CIPHERTEXT: self.ciphertext}
            self.received = {Segment.MESSAGE: self.block}
        else:
            self.block = b""
            self.ciphertext, secret = sender.encaps(self.keys.public_key)
            self.received = {Segment.SHARED_SECRET: secret}
            self.sent = {Segment.CIPHERTEXT: self.ciphertext} | self.received
        self.sending = Operation.ENCRYPT if self.encrypts else Operation.ENCAPS
        self.receiving = Operation.DECRYPT if self.encrypts else Operation.DECAPS

    def streams(self, operation, data=None):
        usual = {
            Segment.PUBLIC_KEY: self.keys.public_key,
            Segment.SECRET_KEY: self.keys.secret_key,
            Segment.CIPHERTEXT: self.ciphertext,
            Segment.MESSAGE: self.block,
        }.get(words.INPUTS.get(operation), b"")
        return words.streams(operation, words.SETS[self.name], usual if data is None else data)

    def run(self, simulation, operation, data=None):
        return simulation.run(*self.streams(operation, data), source(self.seed))

    def load(self, simulation):
        for operation in Operation.LOAD_PUBLIC, Operation.LOAD_SECRET:
            assert self.run(simulation, operation).status == Status.SUCCESS

    def check(self, simulation):
        """With the keys that are loaded."""
        for operation, outputs in (self.sending, self.sent), (self.receiving, self.received):
            response = self.run(simulation, operation)
            assert (response.status, response.untaken) == (Status.SUCCESS, 0), self.name
            assert response.outputs == outputs, self.name


def assert_fails(response, status):
    assert (response.status, response.outputs, response.untaken) == (status, {}, 0), status.name


def check_framing(simulation, exchange):
    """Each way to spoil each input, and after each a request that works."""
    exchange.load(simulation)
    for operation in (
        Operation.LOAD_PUBLIC,
        Operation.LOAD_SECRET,
        exchange.sending,
        exchange.receiving,
    ):
        streams = dict(zip(["pdi", "sdi"], exchange.streams(operation), strict=True))
        port = "sdi" if streams["sdi"] else "pdi"
        good, header = streams[port], int(port == "pdi")
        cases = [(Status.LONG_STREAM, [*good, 0], []), (Status.LONG_STREAM, good, [port])]
        if operation in words.INPUTS:
            for bit in 0, 3, 16, 59, 60, 63:
                spoilt = [*good[:header], good[header] ^ 1 << bit, *good[header + 1 :]]
                cases += [(Status.BAD_HEADER, spoilt, [])]
            for count in 1, header + 1, len(good) // 2, len(good) - 1:
                cases += [
                    (Status.SHORT_STREAM, good[:count], []),
                    (Status.STALLED, good[:count], [port]),
                ]
        for status, sent, without_tlast in cases:
            response = simulation.run(**streams | {port: sent}, without_tlast=without_tlast)
            assert_fails(response, status)
            # A key is lost once its successor's header has passed.
            if (
                operation.name.startswith("LOAD")
                and len(sent) > header
                and status != Status.BAD_HEADER
            ):
                user = exchange.sending if port == "pdi" else exchange.receiving
                assert_fails(exchange.run(simulation, user), Status.NO_KEY)
                exchange.load(simulation)
            exchange.check(simulation)


def check_starvation(simulation, exchange):
    exchange.load(simulation)
    (count, *_) = exchange.run(simulation, exchange.sending).draws
    for given in 0, count // 4, (count - 1) // 8 * 8:
        response = simulation.run(*exchange.streams(exchange.sending), lambda _, n=given: bytes(n))
        assert_fails(response, Status.RANDOM_STARVED)
        exchange.check(simulation)


class Secrets:
    """One of two sets of secrets for a parameter set, with which no attempt is rejected."""

    def __init__(self, simulation, name, which):
        # ML-KEM's public matrix may change the time, so its keys stay the same.
        self.shares_matrix = name.startswith("mlkem")
        for seed in itertools.count(100 * which):
            self.exchange = Exchange(name, seed, key_seed=0 if self.shares_matrix else seed)
            programs = core.design([name]).programs
            draws = sum(program.draws for program in programs)
            if sum(len(response.draws) for response in self.use(simulation)) == draws:
                break

    def _keygen_source(self):
        own = source(self.exchange.seed)
        return (lambda count: bytes(count // 2) + own(count // 2)) if self.shares_matrix else own

    def use(self, simulation):
        """Every operation of the set."""
        exchange, responses = self.exchange, []
        if not exchange.encrypts:
            responses += [
                simulation.run(*exchange.streams(Operation.KEYGEN), self._keygen_source())
            ]
        loads = Operation.LOAD_PUBLIC, Operation.LOAD_SECRET
        operations = [*loads, exchange.sending, exchange.receiving]
        return responses + [exchange.run(simulation, operation) for operation in operations]


def two_secrets(program, name):
    with core.Core(program) as simulation:
        return [Secrets(simulation, name, which) for which in (1, 2)]


def check_equal_cycles(program, name):
    """A KEM's forgery takes as long as a valid ciphertext, and any two forgeries take as long."""
    seen = []
    for secrets in two_secrets(program, name):
        exchange = secrets.exchange
        forged = source(exchange.seed)(len(exchange.ciphertext))
        with core.Core(program) as simulation:
            cycles = [response.cycles for response in secrets.use(simulation)]
            cycles += [exchange.run(simulation, exchange.receiving, forged).cycles]
        assert exchange.encrypts or cycles[-1] == cycles[-2], "a forgery takes another time"
        seen += [cycles]
    assert seen[0] == seen[1], "secrets change the time"


def wipe(simulation, _):
    assert simulation.run(*WIPE).status == Status.SUCCESS


def reset_after(cycles):
    def reset(simulation, exchange):
        simulation.reset_during(cycles, *exchange.streams(exchange.sending), source(exchange.seed))

    return reset


def check_no_residue(program, name, ending):
    """Two simulations that differ only in their secrets must end in the same state."""
    before, after = set(), set()
    for secrets in two_secrets(program, name):
        with core.Core(program) as simulation:
            secrets.use(simulation)
            before.add(simulation.state_digest())
            ending(simulation, secrets.exchange)
            after.add(simulation.state_digest())
            for operation in secrets.exchange.sending, secrets.exchange.receiving:
                assert_fails(secrets.exchange.run(simulation, operation), Status.NO_KEY)
    assert len(before) == 2, "the digest does not see the secrets"
    assert len(after) == 1, "a secret outlasts the wipe"
