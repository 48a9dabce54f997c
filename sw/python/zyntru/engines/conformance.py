"""The one bench that every engine must pass, through the shell. It also counts the cycles."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from zyntru import packet
from zyntru.engines import reference
from zyntru.engines.cases import Case, product_of
from zyntru.errors import CheckFailed
from zyntru.interface import Fault, Opcode
from zyntru.ring import RINGS
from zyntru.rtl.designs import Design
from zyntru.rtl.shell import (
    SECOND,
    TARGET,
    Shell,
    centred,
    engine_command,
    load_operands,
    store_command,
    stored,
)

Polynomial = list[int]


class Cycles(NamedTuple):
    """`compute` leaves out loading and unloading the engine, and `slots` is from slot to slot."""

    compute: int
    slots: int


def _require(condition: bool, failure: str) -> None:
    if not condition:
        raise CheckFailed(failure)


def _product_opcode(ternary: bool) -> Opcode:
    return Opcode.MULTIPLY_TERNARY if ternary else Opcode.MULTIPLY


class Operands:
    def __init__(self, design: Design, generator: random.Random) -> None:
        self.design, self.random = design, generator

    def any_of(self, values: Sequence[int], weight: int | None = None) -> Polynomial:
        """`weight` coefficients from the values, at random places among zeros."""
        n = self.design.n
        chosen = [self.random.choice(values) for _ in range(n if weight is None else weight)]
        return self.random.sample([*chosen, *[0] * (n - len(chosen))], n)

    def any_operands(self, ternary: bool) -> tuple[Polynomial, Polynomial]:
        q = self.design.q
        residues = range(-(q // 2), q - q // 2)
        second = self.any_of([-1, 1], self.design.weight) if ternary else self.any_of(residues)
        return self.any_of(residues), second

    def cases(self, ternary: bool) -> Iterator[tuple[str, Polynomial, Polynomial]]:
        n, q, weight = self.design.n, self.design.q, self.design.weight
        low, high = -(q // 2), (q - 1) // 2
        least, most = (-1, 1) if ternary else (low, high)
        yield "random operands", *self.any_operands(ternary)
        yield "the largest sums", self.any_of([low]), self.any_of([least], weight)
        yield "the smallest sums", self.any_of([low]), self.any_of([most], weight)
        yield "mixed extremes", self.any_of([low, high]), self.any_of([least, 0, most], weight)
        yield "the largest residues", self.any_of([-1]), self.any_of([-1], weight)
        yield "one term", self.any_operands(ternary)[0], [*[0] * (n - 1), least]
        yield "zero", self.any_of([low]), [0] * n


class Bench(Operands):
    def __init__(self, design: Design, shell: Shell, seed: int) -> None:
        super().__init__(design, random.Random(seed))
        self.shell = shell

    def timed(self, case: Case) -> Cycles:
        self.shell.complete(case.loads(self.design))
        self.shell.rest()
        cycles = self.shell.complete(case.commands(self.design)).cycles
        computed = self.shell.rest().computed_cycles
        case.check(self.design, self.shell.complete(store_command(self.design)))
        return Cycles(computed, cycles - self.shell.complete().cycles)

    def products(self, ternary: bool) -> Cycles:
        counts, opcode = set(), _product_opcode(ternary).name
        for name, a, b in self.cases(ternary):
            what = f"a {'ternary' if ternary else 'large'} product of {name}"
            counts.add(self.timed(Case(what, opcode, a, b, product_of(self.design, a, b))))
        return _constant(counts)

    def transforms(self) -> Cycles:
        counts, q, root = set(), self.design.q, int(self.design.parameters["root"])
        for name, _, values in self.cases(ternary=False):
            spectrum = centred(reference.transform(values, q, root), q)
            counts.add(
                self.timed(Case(f"the transform of {name}", "TRANSFORM", values, [], spectrum))
            )
            counts.add(self.timed(Case(f"the inverse of {name}", "INVERSE", spectrum, [], values)))
        return _constant(counts)

    def stalled_chain(self, ternary: bool) -> None:
        """Short operands, then a product into its own source, in one packet on halting streams."""
        design, opcode = self.design, _product_opcode(ternary).name
        a, b = (each[: self.random.randint(1, design.n)] for each in self.any_operands(ternary))
        expected = product_of(design, product_of(design, a, b), b)
        case = Case("two products under stalls", opcode, a, b, expected, chained=True)
        case.check(design, self.shell.complete(case.whole_packet(design), stalls=True))

    def unserved_commands(self) -> Iterator[tuple[str, list[int]]]:
        design = self.design

        def product(ring: str = design.ring, n: int = design.n, q: int = design.q) -> list[int]:
            argument = packet.operands(SECOND, RINGS[ring])
            return packet.command_words(
                Opcode.MULTIPLY_TERNARY, target=TARGET, n=n, q=q, argument=argument
            )

        if not design.transforms:
            yield "a transform", engine_command(design, Opcode.TRANSFORM)
        if not design.serves_large:
            yield "a large product", engine_command(design, Opcode.MULTIPLY)
        if design.fixed:
            yield "another n", product(n=design.n - 1 if design.n > 2 else 3)
            yield "another q", product(q=design.q ^ 1)
            for ring in RINGS.keys() - {design.ring}:
                yield f"the {ring} ring", product(ring)

    def refusals(self) -> None:
        """What the engine does not serve is refused, and the target stays as it was."""
        design = self.design
        a, b = self.any_operands(ternary=True)
        self.shell.complete(load_operands(design, a, b, True), packet.load(TARGET, a, design.q))
        refused = [(name, words, Fault.UNSUPPORTED) for name, words in self.unserved_commands()]
        if design.weight < design.n:
            heavy = packet.load_ternary(SECOND, self.any_of([-1, 1], design.weight + 1))
            words = [*heavy, *engine_command(design, Opcode.MULTIPLY_TERNARY)]
            refused.append(("too heavy an operand", words, Fault.OPERAND))
        for name, words, fault in refused:
            found = self.shell.run([*words, packet.END]).fault
            _require(found == fault, f"{name} ends with {found.name}, not {fault.name}")
        target = stored(design, self.shell.complete(store_command(design)))
        _require(target == a, "a refused command has changed its target")

    def states_after_wipes(self, ternary: bool, slot_cycles: int) -> Iterator[tuple[str, int]]:
        """Digests of the RTL's state after each kind of wipe."""
        product = engine_command(self.design, _product_opcode(ternary))

        def load() -> list[int]:
            return load_operands(self.design, *self.any_operands(ternary), ternary)

        self.shell.complete(load(), product, [packet.command(Opcode.WIPE)])
        yield "WIPE", self.shell.rest().state_digest
        for tenths in 2, 5, 8:
            self.shell.complete(load())
            self.shell.abort([*product, packet.END], slot_cycles * tenths // 10)
            yield f"an abort after {tenths}/10 of a product", self.shell.rest().state_digest


def _constant(counts: set[Cycles]) -> Cycles:
    _require(len(counts) == 1, f"the cycles depend on the operands: {sorted(counts)}")
    cycles = counts.pop()
    _require(0 < cycles.compute <= cycles.slots, f"the cycles are miscounted: {cycles}")
    return cycles


def _check_wipes(design: Design, program: Path, slot_cycles: int, seed: int) -> None:
    """Two copies with different secrets must agree in every bit once they are wiped."""
    ternary = design.times_ternary
    with Shell(program, seed) as first, Shell(program, seed) as second:
        twins = Bench(design, first, seed), Bench(design, second, seed + 1)
        states = (twin.states_after_wipes(ternary, slot_cycles) for twin in twins)
        for (when, state), (_, other) in zip(*states, strict=True):
            _require(state == other, f"a secret is left after {when}")
        twins[0].stalled_chain(ternary)


def check(design: Design, program: Path, seed: int = 1) -> dict[str, Cycles]:
    """The cycles of each kind of command that the engine serves. A failure raises CheckFailed."""
    with Shell(program, seed) as shell:
        bench = Bench(design, shell, seed)
        cycles = {"ternary": bench.products(ternary=True)}
        if design.serves_large:
            cycles["large"] = bench.products(ternary=False)
        if design.transforms:
            cycles["transform"] = bench.transforms()
        bench.refusals()
        bench.stalled_chain(ternary=True)
    _check_wipes(
        design, program, cycles["ternary" if design.times_ternary else "large"].slots, seed
    )
    return cycles
