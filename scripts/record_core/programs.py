"""Every program of the core. Only the loading of keys and the checks of inputs are written here."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import zyntru
from record_core.assembler import Assembler, OperationAssembler, port_of
from record_core.recording import Buffers, Command, RefusingTap, on_bytes, record
from record_packets import Draws
from zyntru import packet, scheme
from zyntru.core import words
from zyntru.core.designs import CoreDesign, Program
from zyntru.core.interface import Action, Operation, ParameterSet, Port, Segment, Status
from zyntru.interface import Opcode
from zyntru.offload import ENCRYPTION_PRESET, FULL_PRESET

HEADING = """\
// The core without a CPU, with every set and operation.
// Recorded from the schemes by `make generate`.
"""
# A tag, a length and an identifier, which the C library checks before it uses the key.
CIPHER_KEY_HEADER_BYTES = 5

Call = Callable[[Draws], Buffers]
Calls = Iterator[tuple[Operation, Buffers, Call]]


def wipe() -> Program:
    program = Assembler({})
    program.add(Action.CLOSE, port=Port.PUBLIC)
    for port in Port.PUBLIC, Port.SECRET:
        program.add(Action.DROP, port=port)
    program.send(Command(packet.command(Opcode.WIPE)))
    return program.finish(ParameterSet.NONE, Operation.WIPE)


def load(name: str, operation: Operation, key: bytes) -> Program:
    """The old key stays until the new one's header has passed."""
    kind = words.INPUTS[operation]
    program = Assembler({kind: len(key)})
    if port_of(kind) == Port.SECRET:
        program.add(Action.CLOSE, port=Port.PUBLIC)
    program.begin_input(kind)
    program.add(Action.DROP, port=port_of(kind))
    program.store(kind)
    if scheme.find(name).encrypts:
        beginning, address = key[:CIPHER_KEY_HEADER_BYTES], program.addresses[kind]
        compare = on_bytes(Opcode.COMPARE, len(beginning), start=packet.OUTSIDE, second=address)
        program.clear_flag()
        program.send(replace(compare, constant=beginning))
        program.fail_if_flagged(Status.BAD_KEY)
    return program.finish(words.SETS[name], operation)


def check_message(program: Assembler) -> None:
    count, address = program.sizes[Segment.MESSAGE], program.addresses[Segment.MESSAGE]
    argument = 256 * (count - 1)
    program.send(on_bytes(Opcode.REPAIR_PADDING, count, argument, start=address, to=address))
    program.fail_if_flagged(Status.BAD_MESSAGE)


def kem_calls(name: str, keys: zyntru.KeyPair, on_tap: Callable[[Draws], zyntru.Context]) -> Calls:
    public, secret = keys
    ciphertext, _ = zyntru.Kem(name, zyntru.Context(random=Draws())).encaps(public)

    def keygen(draws: Draws) -> Buffers:
        made = zyntru.Kem(name, on_tap(draws)).keygen()
        return {Segment.PUBLIC_KEY: made.public_key, Segment.SECRET_KEY: made.secret_key}

    def encaps(draws: Draws) -> Buffers:
        made = zyntru.Kem(name, on_tap(draws)).encaps(public)
        return {Segment.CIPHERTEXT: made.ciphertext, Segment.SHARED_SECRET: made.shared_secret}

    def decaps(draws: Draws) -> Buffers:
        return {Segment.SHARED_SECRET: zyntru.Kem(name, on_tap(draws)).decaps(secret, ciphertext)}

    yield Operation.KEYGEN, {}, keygen
    yield Operation.ENCAPS, {Segment.PUBLIC_KEY: public}, encaps
    yield Operation.DECAPS, {Segment.SECRET_KEY: secret, Segment.CIPHERTEXT: ciphertext}, decaps


def cipher_calls(
    name: str, keys: zyntru.KeyPair, on_tap: Callable[[Draws], zyntru.Context]
) -> Calls:
    public, secret = keys
    longest = scheme.find(name).max_message_bytes
    message = bytes(range(longest))
    block = words.message_block(message, longest)
    ciphertext = zyntru.NtruEncrypt(name, zyntru.Context(random=Draws())).encrypt(public, message)

    def encrypt(draws: Draws) -> Buffers:
        return {
            Segment.CIPHERTEXT: zyntru.NtruEncrypt(name, on_tap(draws)).encrypt(public, message)
        }

    def decrypt(draws: Draws) -> Buffers:
        text = zyntru.NtruEncrypt(name, on_tap(draws)).decrypt(secret, ciphertext)
        return {Segment.MESSAGE: words.message_block(text, longest)}

    yield Operation.ENCRYPT, {Segment.PUBLIC_KEY: public, Segment.MESSAGE: block}, encrypt
    yield Operation.DECRYPT, {Segment.SECRET_KEY: secret, Segment.CIPHERTEXT: ciphertext}, decrypt


def programs_of(name: str, tap: RefusingTap) -> Iterator[Program]:
    encrypts = scheme.find(name).encrypts
    software = zyntru.Context(random=Draws())
    keys = (zyntru.NtruEncrypt if encrypts else zyntru.Kem)(name, software).keygen()
    yield load(name, Operation.LOAD_PUBLIC, keys.public_key)
    yield load(name, Operation.LOAD_SECRET, keys.secret_key)

    context = zyntru.Context("fabric", attachment=tap, random=lambda count: sources[-1](count))
    sources: list[Draws] = []

    def on_tap(draws: Draws) -> zyntru.Context:
        sources.append(draws)
        return context

    for operation, inputs, call in (cipher_calls if encrypts else kem_calls)(name, keys, on_tap):
        program = OperationAssembler(record(tap, inputs, call))
        program.begin()
        if Segment.MESSAGE in inputs:
            check_message(program)
        program.run()
        yield program.finish(words.SETS[name], operation)


def package() -> str:
    taps = {False: RefusingTap(FULL_PRESET), True: RefusingTap(ENCRYPTION_PRESET)}
    programs = [wipe()]
    for name in words.SETS:
        programs += programs_of(name, taps[scheme.find(name).encrypts])
    _, body = CoreDesign(tuple(programs)).package().split("\n", 1)
    return HEADING + body
