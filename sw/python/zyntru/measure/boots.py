"""Reads what the benchmark firmware prints, as a sequence of boots.

A verdict confirms only its own boot's records of its own scheme, and a boot that fails or never
ends confirms nothing. The firmware's words may follow a time stamp or any other prefix.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from zyntru.errors import CheckFailed, Error, InputError, UnfinishedBoot, quoted
from zyntru.measure.records import Basis, Event, Result, event_of, from_counters

# The demo has no prompt and no last line: it has ended once all its records have their verdicts.
DEMO_SCHEMES = ["mlkem768", "sntrup761", "ntruhps2048677", "ntruhrss701"]
DEMO_OPERATIONS = ["keygen", "encaps", "decaps"]
# Of each scheme: on three paths, or on four if the bitstream has units for bytes.
DEMO_RECORDS = (9, 12)
# The firmware's longest record has about 550 characters, and its longest error about 200.
MAX_LINE, MAX_QUOTED = 1000, 200

NOISE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\0")
BANNER = re.compile("zyntru: every key below")
WORDS = re.compile(
    r"(?<![A-Za-z])(?:(?P<record>record scheme=)|(?P<verdict>verdict scheme=)|(?P<event>event at=)"
    r"|(?P<prompt>ready for schemes)|(?P<check>check \w+ (?:passed|failed|skipped))"
    r"|(?P<refusal>error (?:'.{0,512}' is no scheme|the request is too long|a request names))"
    r"|(?P<error>error \S{1,80} on the \S{1,80} path)|(?P<fault>fault: |exit status \d)"
    r"|(?P<other_error>error )|(?P<end>finished$)|(?P<damaged>operation=|clock_hz=|agree=))"
)


@dataclass
class Boot:
    """`problem` is the first thing that went wrong. `notes` do not touch the results."""

    line: int
    announced: bool = False  # a run under Linux starts with its first record instead
    prompted: bool = False
    ended: bool = False
    problem: Error | None = None
    refusal: str | None = None
    notes: list[str] = field(default_factory=list)
    calls: set[tuple[str, str, str]] = field(default_factory=set)
    confirmed: list[Result] = field(default_factory=list)
    unconfirmed: dict[str, list[Result]] = field(default_factory=dict)
    # By scheme, operation and path. A call's events come before its record.
    events: dict[tuple[str, str, str], list[Event]] = field(default_factory=dict)

    @property
    def results(self) -> list[Result]:
        return [] if self.problem else self.confirmed

    @property
    def has_run(self) -> bool:
        return bool(self.calls or self.problem)

    @property
    def is_whole_demo(self) -> bool:
        schemes = {result.scheme for result in self.confirmed}
        # The first release's demo lacks the first scheme.
        has_all = schemes | {DEMO_SCHEMES[0]} == set(DEMO_SCHEMES) and not self.prompted
        return has_all and len(self.confirmed) / len(schemes) in DEMO_RECORDS

    def fail(self, problem: Error) -> None:
        """A failure outranks a damaged line, which the failure may have caused."""
        if not self.problem or self.problem.exit_status > problem.exit_status:
            self.problem = problem

    def close(self) -> None:
        if self.unconfirmed and not (self.problem and self.ended):
            scheme = quoted(next(iter(self.unconfirmed)))
            self.fail(UnfinishedBoot(f"it is unfinished: it ends before the verdict on {scheme}"))
        elif self.calls and not self.ended:
            self.fail(UnfinishedBoot("it is unfinished: it ends before the line 'finished'"))
        elif not (self.has_run or self.prompted or self.refusal):
            self.notes.append("it stops before it measures anything")


class Reader:
    """Takes the output a line at a time."""

    def __init__(self, basis: Basis, assumptions: dict[str, Any] | None = None) -> None:
        self._basis, self._assumptions = basis, assumptions or {}
        self._number = 0
        self._events: list[dict[str, str]] = []
        self.boots: list[Boot] = []

    def read(self, line: str) -> None:
        self._number += 1
        line = line and " ".join(NOISE.sub("", line).split())
        # A reset can start the next boot in the middle of a line.
        if banner := BANNER.search(line):
            self._take(line[: banner.start()].strip())
            self._begin(announced=True)
        elif line:
            self._take(line)

    def finish(self) -> list[Boot]:
        for boot in self.boots:
            boot.close()
        return self.boots

    def _begin(self, announced: bool = False, ended: bool = False) -> Boot:
        self.boots.append(Boot(self._number, announced, ended=ended))
        self._events = [] if announced else self._events
        return self.boots[-1]

    def _boot_for(self, kind: str, prefix: str) -> Boot | None:
        """The boot that such a line belongs to. Its first lines may be missing from the log."""
        last = self.boots[-1] if self.boots else None
        if last and kind == "prompt" and last.refusal and not last.has_run:
            last.ended = False
        if last and not last.ended and not (last.has_run and kind in ("prompt", "check")):
            return last
        if last and kind == "fault":
            return last
        # Between boots, a boot loader or Linux may speak of errors too, but after a name.
        if kind == "other_error":
            return None if re.search("[a-z]", prefix) else self._begin(ended=True)
        return None if kind in ("end", "damaged") else self._begin(kind in ("prompt", "check"))

    def _take(self, line: str) -> None:
        found = WORDS.search(line)
        if not found:
            return
        kind, text = str(found.lastgroup), line[found.start() :]
        if not (boot := self._boot_for(kind, line[: found.start()])):
            return
        report = f"on line {self._number}, the firmware reports {quoted(text, MAX_QUOTED)}"
        if kind in ("record", "verdict", "event", "damaged"):
            try:
                self._take_counters(boot, kind, text)
            except (ArithmeticError, KeyError, ValueError):
                what = "record" if kind == "damaged" else kind
                boot.fail(InputError(f"line {self._number} is a damaged {what}: {quoted(line)}"))
        elif kind == "refusal":
            boot.refusal = report
            boot.notes.append(f"it refused a request: {report}")
        elif kind == "check" and found[0].endswith("failed"):
            boot.notes.append(report)
        elif kind == "fault" and text.startswith("exit") and boot.refusal and not boot.has_run:
            boot.ended = True
        elif kind in ("error", "other_error", "fault"):
            boot.fail(CheckFailed(f"it failed: {report}"))
        boot.prompted |= kind == "prompt"
        boot.ended |= kind in ("end", "fault")

    def _take_counters(self, boot: Boot, kind: str, text: str) -> None:
        if kind == "damaged" or len(text) > MAX_LINE or not text.isprintable():
            raise ValueError("no firmware prints this")
        raw = dict(pair.split("=") for pair in text.split()[1:])
        if kind == "event":
            event_of(raw, clock_hz=1)
            self._events.append(raw)
            return
        scheme = raw["scheme"]
        if kind == "record":
            result = from_counters(raw, self._basis, self._assumptions)
            call = scheme, result.operation, result.path
            if call in boot.calls and not boot.announced:
                boot = self._begin()
            boot.calls.add(call)
            if self._events:
                boot.events[call] = [event_of(each, int(raw["clock_hz"])) for each in self._events]
                self._events = []
            boot.unconfirmed.setdefault(scheme, []).append(result)
        elif {"0": False, "1": True}[raw["agree"]]:
            boot.confirmed += boot.unconfirmed.pop(scheme, [])
            boot.ended |= boot.is_whole_demo
        else:
            cause = f"on line {self._number}, the secrets or the paths of {quoted(scheme)} disagree"
            boot.fail(CheckFailed(f"it failed: {cause}"))


@dataclass(frozen=True)
class Findings:
    """The boots of one or more logs, numbered in order. Every text names its boot."""

    results: list[Result]
    places: dict[int, str]
    notes: list[str]
    problem: Error | None


def weigh(logs: Sequence[tuple[str, Sequence[Boot]]]) -> Findings:
    """Takes each log's name and its boots. A log that has no result at all is a problem too."""
    results: list[Result] = []
    places: dict[int, str] = {}
    notes: list[str] = []
    problems: list[Error] = []
    for name, boots in logs:
        before, prefix = len(results) + len(problems), f"{name}: " * bool(name)
        for boot in boots:
            number = len(places) + 1
            places[number] = f"{name}, " * bool(name) + f"from line {boot.line}"
            called = f"boot {number} ({places[number]})"
            results += [replace(result, boot=number) for result in boot.results]
            notes += [f"{called}: {note}" for note in boot.notes]
            if boot.problem:
                problems.append(type(boot.problem)(f"{called} confirms nothing: {boot.problem}"))
        if len(results) + len(problems) == before:
            refusals = [CheckFailed(f"{prefix}{boot.refusal}") for boot in boots if boot.refusal]
            problems += refusals[-1:] or [InputError(f"{prefix}the output has no benchmark record")]
    worst = min(problems, key=lambda problem: problem.exit_status, default=None)
    problem = worst and type(worst)("\n".join(map(str, problems)))
    return Findings(results, places, notes, problem)


def read_boots(
    lines: Iterable[str], basis: Basis, assumptions: dict[str, Any] | None = None
) -> list[Boot]:
    reader = Reader(basis, assumptions)
    for line in lines:
        reader.read(line)
    return reader.finish()


def results_of(boots: Sequence[Boot], name: str = "") -> list[Result]:
    """Raises if any of the boots failed or is unfinished."""
    findings = weigh([(name, boots)])
    if findings.problem:
        raise findings.problem
    return findings.results
