"""The operands of a check, which are kept if it fails, and their replay with a waveform."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from zyntru import packet
from zyntru.engines import reference
from zyntru.errors import CheckFailed, InputError
from zyntru.formats.reading import read_lines
from zyntru.interface import Opcode
from zyntru.rtl import designs, shell, workshop
from zyntru.rtl.designs import Design
from zyntru.rtl.shell import SOURCE, TARGET, centred, engine_command

MAX_BYTES = 1 << 20
PRODUCTS = ["MULTIPLY", "MULTIPLY_TERNARY"]
TRANSFORMS = ["TRANSFORM", "INVERSE"]


@dataclass(frozen=True)
class Case:
    """A command on a, and on b if it is a product. A chained one is done twice, under stalls."""

    what: str
    opcode: str
    a: list[int]
    b: list[int]
    expected: list[int]
    chained: bool = False

    def loads(self, design: Design) -> list[int]:
        if self.opcode in TRANSFORMS:
            return packet.load(SOURCE, self.a, design.q)
        return shell.load_operands(design, self.a, self.b, self.opcode == "MULTIPLY_TERNARY")

    def commands(self, design: Design) -> list[int]:
        targets = [SOURCE, TARGET] if self.chained else [TARGET]
        return [
            word
            for target in targets
            for word in engine_command(design, Opcode[self.opcode], target)
        ]

    def whole_packet(self, design: Design) -> list[int]:
        return [*self.loads(design), *self.commands(design), *shell.store_command(design)]

    def check(self, design: Design, reply: packet.Reply) -> None:
        """The reply is that of the store."""
        found, wanted = shell.stored(design, reply), centred(self.expected, design.q)
        if len(found) != len(wanted):
            raise WrongResult(f"{self.what}: the result is cut short", self)
        for at, (value, right) in enumerate(zip(found, wanted, strict=True)):
            if value != right:
                raise WrongResult(f"{self.what}: coefficient {at} is {value}, not {right}", self)


class WrongResult(CheckFailed):
    def __init__(self, message: str, case: Case) -> None:
        super().__init__(message)
        self.case = case


def product_of(design: Design, a: Sequence[int], b: Sequence[int]) -> list[int]:
    first, second = ([*each, *[0] * (design.n - len(each))] for each in (a, b))
    return reference.product(first, second, design.ring, design.q)


def save(design: Design, case: Case) -> Path:
    """Into the build cache, under a name that its contents decide."""
    members = {"engine": design.engine, "parameters": design.parameters, **asdict(case)}
    text = (
        "{\n"
        + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in members.items())
        + "\n}\n"
    )
    path = workshop.cache_folder() / f"wrong-{workshop.digest([text])}.json"
    path.write_text(text)
    return path


def load(path: Path) -> tuple[Design, Case]:
    text = "\n".join(read_lines(path, MAX_BYTES, "a saved case"))
    try:
        members = dict(json.loads(text))
        if missing := [name for name in ("engine", "parameters") if name not in members]:
            raise ValueError(f"it has no member {missing[0]!r}")
        design = designs.design(members.pop("engine"), None, **members.pop("parameters"))
        case = Case(**members)
        if case.opcode not in PRODUCTS + TRANSFORMS:
            raise ValueError(f"its opcode is none of {', '.join(PRODUCTS + TRANSFORMS)}")
        for name in "a", "b", "expected":
            values = getattr(case, name)
            if len(values) > design.n or not all(isinstance(value, int) for value in values):
                raise ValueError(f"{name} is not a list of at most {design.n} integers")
    except (AttributeError, RecursionError, TypeError, ValueError) as cause:
        raise InputError(f"{path} is not a case that `zyntru explore` saved: {cause}") from None
    return design, case


def replay(design: Design, case: Case, waveform: Path | None = None) -> None:
    """Runs the case on a shell that has just been reset. A wrong result raises CheckFailed."""
    program = shell.build_traced_shell(design) if waveform else shell.build_shell(design)
    with shell.Shell(program, waveform=waveform) as simulation:
        reply = simulation.complete(case.whole_packet(design), stalls=case.chained)
    case.check(design, reply)
