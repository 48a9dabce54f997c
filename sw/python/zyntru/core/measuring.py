"""A core's exact cycles, and its synthesised area."""

import random
from pathlib import Path

from zyntru import scheme
from zyntru.context import Context
from zyntru.core import designs, words
from zyntru.core.designs import CoreDesign, Program
from zyntru.core.interface import Operation, Segment, Status
from zyntru.core.simulation import Core
from zyntru.encryption import NtruEncrypt
from zyntru.errors import CheckFailed
from zyntru.kem import Kem
from zyntru.rtl import synthesis, workshop

Samples = dict[Segment, bytes]


def _samples(name: str) -> Samples:
    """An input of each kind, from software."""
    chosen, context = scheme.find(name), Context(random=random.Random(name).randbytes)
    public, secret = (NtruEncrypt if chosen.encrypts else Kem)(name, context).keygen()
    if chosen.encrypts:
        ciphertext = NtruEncrypt(name, context).encrypt(public, b"")
    else:
        ciphertext = Kem(name, context).encaps(public).ciphertext
    return {
        Segment.PUBLIC_KEY: public,
        Segment.SECRET_KEY: secret,
        Segment.CIPHERTEXT: ciphertext,
        Segment.MESSAGE: words.message_block(b"", chosen.max_message_bytes),
    }


def _cycles_of(core: Core, program: Program, samples: Samples) -> int:
    """Those of a request whose first attempt succeeds."""
    kind = words.INPUTS.get(program.operation)
    streams = words.streams(
        program.operation, program.parameter_set, samples[kind] if kind else b""
    )
    source = random.Random(program.parameter_set)
    while True:
        response = core.run(*streams, source.randbytes)
        if response.status != Status.SUCCESS:
            raise CheckFailed(
                f"the core answers {program.operation.name} with {response.status.name}"
            )
        if len(response.draws) == program.draws:
            return response.cycles


def cycles(design: CoreDesign) -> dict[str, int]:
    """From each request's first word to its last output, by names such as "sntrup761/encaps"."""
    found = {}
    with Core(design) as core:
        for name, number in words.SETS.items():
            programs = [each for each in design.programs if each.parameter_set == number]
            # KEYGEN replaces the loaded keys.
            for program in sorted(programs, key=lambda each: each.operation != Operation.KEYGEN):
                found[f"{name}/{program.operation.name.lower()}"] = _cycles_of(
                    core, program, _samples(name)
                )
    return found


def netlist_steps(design: CoreDesign, folder: Path) -> list[str]:
    """The commands that make its netlist, for a Yosys that runs in the folder."""
    sources = workshop.sources_of(design, folder, designs.sources())
    return synthesis.netlist_steps(designs.TOP, sources, folder)


def area(design: CoreDesign) -> synthesis.Figures:
    """LUTs, flip-flops, DSPs, block RAMs and logic delay, by Yosys."""

    def find(folder: Path) -> synthesis.Figures:
        return synthesis.measure(designs.TOP, netlist_steps(design, folder), folder)

    inputs: list[str | Path] = [design.package(), *designs.sources(), Path(synthesis.__file__)]
    return dict(workshop.remembered("core-area", inputs, find))
