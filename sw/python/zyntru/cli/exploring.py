"""The commands that compare engines, and replay a wrong result."""

import math
import re
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from zyntru import engines
from zyntru._system.progress import stopwatch
from zyntru.cli.console import keep_results, say, table_stream
from zyntru.engines import Design, Point, Study, cases
from zyntru.engines.studies import hls
from zyntru.engines.sweeping import MAX_POINTS, NAMES
from zyntru.errors import CheckFailed, DeviceError, InputError, quoted
from zyntru.formats.images import check_image_name, image_file
from zyntru.formats.streams import is_stream
from zyntru.formats.waveforms import recorded
from zyntru.formats.writing import Output, check_targets
from zyntru.rtl.catalogue import Value, is_power_of_two
from zyntru.rtl.designs import describe

PARAMETERS = {
    "preset": f"a ring by name: a scheme of `zyntru list`, or {', '.join(engines.NTT_PRESETS)}",
    "ring": "cyclic, negacyclic or prime",
    "n": "coefficients; a range doubles",
    "q": "the modulus",
    "operands": "toeplitz, xnet: large or ternary",
    "taps": "toeplitz: DSPs in each of its 27 chains",
    "width": "xnet: coefficients loaded in a cycle. rejection: trits tried in one. A range doubles",
    "folding": "xnet, sparse: cycles for each step",
    "weight": "sparse: the most non-zero coefficients. sorting, fisher-yates: their number",
    "level": "sparse: rotator stages before its register, or 0 for none",
    "bits": "ntt, picorv32, hls: in place of q, the largest fit prime of this size",
    "butterflies": "ntt, hls: butterfly units; a range doubles",
    "root": "ntt, picorv32, hls: the root of unity (default: the smallest)",
    "pipeline": "ntt: deep or short",
    "isa": "picorv32: rv32im, or rv32i without a multiplier",
    "style": "hls: restructured or naive",
    "storage": "hls: ram or registers",
    "operations": "core: those of one build, joined by +, such as encaps+decaps",
}
WORDS = {"preset", "ring", "operands", "pipeline", "isa", "style", "storage", "operations"}
DOUBLING = {"n", "width", "butterflies"}
NUMBER = "[0-9]{1,30}"


def _numbers(name: str, word: str) -> Iterator[int]:
    if not (found := re.fullmatch(rf"({NUMBER})(?:\.\.({NUMBER}))?", word)):
        raise InputError(
            f"--{name} takes whole numbers, or ranges such as 1..8, not {quoted(word)}"
        )
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise InputError(f"--{name} {word} runs backwards")
    if name in DOUBLING and first < last:
        if not first or last % first or not is_power_of_two(last // first):
            raise InputError(f"--{name} {word} doubles from {first}, and never reaches {last}")
        yield from (first << step for step in range((last // first).bit_length()))
    elif last - first >= MAX_POINTS:
        raise InputError(f"--{name} {word} is more than {MAX_POINTS:,} points")
    else:
        yield from range(first, last + 1)


def values_of(name: str, texts: Sequence[str]) -> list[Value]:
    words = [word for text in texts for word in re.split(r"[,\s]+", text) if word]
    if misplaced := set(words) & set(NAMES):
        raise InputError(f"{min(misplaced)} is an engine: name it before --{name}")
    return list(words) if name in WORDS else [n for word in words for n in _numbers(name, word)]


def check_export_name(path: Path | None, suffix: str = ".sv") -> None:
    if path and path.suffix != suffix and not is_stream(path):
        raise InputError(f"{path} must end in {suffix}, for AMD's tools to read it")


def make_argument(path: Path, suffix: str = ".sv") -> str:
    """An exported design's file, as the value of one of make's variables."""
    # make would expand a lone dollar sign.
    return shlex.quote(
        f"FILE{suffix}" if is_stream(path) else str(path.resolve()).replace("$", "$$")
    )


def _check_findings(arguments: Namespace, designs: Sequence[Design | Study]) -> None:
    """Refuses a run that could not give what was asked for."""
    kinds = {each.engine: engines.STUDIES.get(each.engine) for each in designs}
    for name, kind in kinds.items():
        if kind and not kind.check and arguments.no_synthesis:
            raise InputError(f"{name} is only synthesised: leave out --no-synthesis")
        if kind and name != "hls" and arguments.export:
            raise InputError(f"--export writes an engine or hls, not {name}")
    if arguments.plot and not any(
        not kind or (kind.check and kind.circuit) for kind in kinds.values()
    ):
        raise InputError(f"--plot needs both cycles and area, which {', '.join(kinds)} cannot give")


def _checked_targets(arguments: Namespace, designs: Sequence[Design | Study]) -> list[Path]:
    _check_findings(arguments, designs)
    check_image_name(arguments.plot)
    if arguments.plot and arguments.no_synthesis:
        raise InputError("--plot shows area and delay: leave out --no-synthesis")
    check_export_name(arguments.export, ".sv" if isinstance(designs[0], Design) else ".h")
    if arguments.export and len(designs) > 1:
        raise InputError(
            f"--export writes one point, and these are {len(designs)}: "
            "name one engine, and one value of each parameter"
        )
    targets = list(filter(None, [arguments.json, arguments.csv, arguments.plot, arguments.export]))
    check_targets(targets, arguments.force)
    return targets


def _outputs(
    arguments: Namespace, designs: Sequence[Design | Study], points: list[Point]
) -> Iterator[Output]:
    if arguments.json:
        yield Output(arguments.json, engines.to_json(points).encode())
    if arguments.csv:
        yield Output(arguments.csv, engines.to_csv(points).encode(errors="backslashreplace"))
    if arguments.export and not points[0].error:
        text = designs[0].package() if isinstance(designs[0], Design) else hls.header(designs[0])
        yield Output(arguments.export, text.encode())
    if arguments.plot and any(point.cost for point in points):
        # Matplotlib takes seconds to load.
        from zyntru.engines.pareto import pareto_plot

        yield image_file(pareto_plot(points), arguments.plot)


def _how_to_build(path: Path, point: Point) -> str:
    if point.engine == "hls":
        return f"To synthesise it with Vitis HLS: make hls DESIGN={make_argument(path, '.h')}"
    # The fabric's clock has a period of whole nanoseconds.
    clock = f" MHZ={1000 // math.ceil(1000 / point.mhz)}" if point.mhz and point.logic_ns else ""
    command = f"make bitstream DESIGN={make_argument(path)}{clock}"
    return f"{'It fits no Z-7020, but to try' if point.fits == [] else 'To build it'}: {command}"


def explore(arguments: Namespace) -> None:
    """Build multiplier engines, samplers or other designs, and compare them.

    Every combination of the parameters is a point, which is checked, counted and synthesised.
    If its ring is a scheme's, the firmware is also timed on it. An engine ignores the parameters
    that it does not have. A value is a number, a list (1,2,8) or a range (1..8).
    A point can take many minutes. Finished steps are kept, so a second run resumes.
    picorv32 and --target asic download their tools into the checkout when they are first used.
    """
    given = {name: texts for name in PARAMETERS if (texts := getattr(arguments, name))}
    ranges = {name: values_of(name, texts) for name, texts in given.items()}
    designs, refusals = engines.sweep(arguments.engines, **ranges)
    if not designs:
        raise InputError("\n".join(dict.fromkeys(each.reason for each in refusals)))
    stream = table_stream(_checked_targets(arguments, designs))
    for engine, parameters, reason in refusals:
        say(f"leaving out {describe(engine, parameters)}: {reason}")

    points = engines.explore(
        designs,
        jobs=arguments.jobs,
        with_synthesis=not arguments.no_synthesis,
        progress=sys.stderr.isatty(),
        target=arguments.target,
    )
    refused = [
        Point(engine, parameters, error=reason, target=arguments.target)
        for engine, parameters, reason in refusals
    ]
    outputs = _outputs(arguments, designs, points + refused)
    keep_results(outputs, arguments.force, engines.table(points), stream)

    if failed := [point for point in points if point.error]:
        for point in failed:
            say(f"{point}: {point.error}")
            if point.operands_file:
                command = shlex.join(
                    ["zyntru", "replay", point.operands_file, "--waveform", "wrong.fst"]
                )
                say(f"its operands are saved. To see its signals: {command}")
        wrong = any(point.correct is False for point in failed)
        raise (CheckFailed if wrong else DeviceError)(
            f"{len(failed)} of {len(points)} points failed"
        )
    if arguments.export:
        print(f"\n{_how_to_build(arguments.export, points[0])}", file=stream)


def replay(arguments: Namespace) -> None:
    """Run an engine again on the operands that it got wrong in `zyntru explore`.

    The engine is built from the RTL as it is now. A result that is still wrong is exit status 1.
    """
    design, case = cases.load(arguments.case)
    check_targets(list(filter(None, [arguments.waveform])), arguments.force, [arguments.case])
    with recorded(arguments.waveform, arguments.force) as waveform, stopwatch(sys.stderr.isatty()):
        cases.replay(design, case, waveform)
    say(f"{design}: {case.what} is right")
