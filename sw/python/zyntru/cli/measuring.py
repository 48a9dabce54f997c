"""The commands that time the schemes."""

import shlex
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from zyntru import ports
from zyntru._binding import parts
from zyntru._system.progress import stopwatch
from zyntru.cli.console import keep_results, say, table_stream
from zyntru.errors import InputError, quoted
from zyntru.formats.images import check_image_name, image_file
from zyntru.formats.reading import read_bytes
from zyntru.formats.writing import Output, check_targets
from zyntru.measure import benchmark, real_board, report, results
from zyntru.measure.boots import DEMO_SCHEMES, Findings, weigh
from zyntru.measure.results import Result
from zyntru.measure.virtual_board import VirtualBoard

MAX_FIRMWARE_BYTES = 64 << 20
BACKEND_PATHS = {
    "software": ["portable", "neon"],
    "coprocessor": ["coprocessor"],
    "fabric": ["fabric"],
}


def board_of(arguments: Namespace) -> VirtualBoard:
    try:
        options = shlex.split(arguments.board_options)
    except ValueError as cause:
        raise InputError(f"cannot read --board-options: {cause}") from cause
    return VirtualBoard(options, arguments.board or VirtualBoard.program)


def demo(arguments: Namespace) -> None:
    """Run three KEMs on every path, and compare them.

    Off a board, the ARM firmware runs against the coprocessor's RTL on the virtual board.
    """
    if not ports.on_zynq():
        print("Booting the Cortex-A9 firmware against the coprocessor's RTL.\n", flush=True)
    if ports.on_zynq() or arguments.backend:
        found = run_here(arguments, DEMO_SCHEMES, selection(arguments))
    else:
        with stopwatch(shown=sys.stderr.isatty()):
            found = board_of(arguments).demo()
    print(report.summary(found))


def selection(arguments: Namespace) -> list[str]:
    """--only, narrowed to the paths of --backend."""
    paths, operations = benchmark.select(arguments.only)
    if arguments.backend:
        paths = [path for path in paths if path in BACKEND_PATHS[arguments.backend]]
        if not paths:
            raise InputError(f"--only names no path of --backend {arguments.backend}")
        return [*paths, *operations]
    return list(arguments.only)


def driving_words(arguments: Namespace) -> list[str]:
    """The settings, as words for a real board's firmware."""
    driving = ["noncoherent"] * arguments.noncoherent + ["interrupt"] * arguments.interrupt
    return driving + benchmark.setting_words(arguments.offload, arguments.expand_seeds)


def read_boards(arguments: Namespace, words: Sequence[str]) -> Findings:
    logs = [(str(log), real_board.boots_in_log(log)) for log in arguments.log]
    if arguments.serial:
        request = [*words, *driving_words(arguments)]
        logs.append((arguments.serial, real_board.boots_on_serial(arguments.serial, request)))
    return weigh(logs)


def is_known(name: str) -> bool:
    try:
        return bool(benchmark.name_of(name))
    except InputError:
        say(f"{quoted(name)} is none of our schemes, so no model stands beside it")
        return False


def run_beside(
    arguments: Namespace, named: Sequence[str], only: Sequence[str], measured: Sequence[Result]
) -> list[Result]:
    """Our own run: of the named schemes, or else of those that a board has measured."""
    if measured and not (arguments.board or parts.VIRTUAL_BOARD.present):
        return []
    names = named or list(filter(is_known, dict.fromkeys(result.scheme for result in measured)))
    if measured and not names:
        return []
    if not arguments.peer:
        return run_here(arguments, names, only)
    board = board_of(arguments)
    board = board.with_preset(arguments.preset) if arguments.preset else board
    words = [*names, *only, *board.port_words(arguments.noncoherent, arguments.interrupt)]
    words += benchmark.setting_words(arguments.offload, arguments.expand_seeds)
    if "fabric" in only:
        board = board.for_fabric()
    if arguments.peer.is_file():
        return board.measure(str(arguments.peer.resolve()), words)
    with tempfile.NamedTemporaryFile(suffix=".elf") as copy:
        Path(copy.name).write_bytes(read_bytes(arguments.peer, MAX_FIRMWARE_BYTES, "firmware"))
        return board.measure(copy.name, words)


def run_here(arguments: Namespace, names: Sequence[str], only: Sequence[str]) -> list[Result]:
    return benchmark.bench(
        names,
        only,
        board=None if ports.on_zynq() else board_of(arguments),
        noncoherent=arguments.noncoherent,
        interrupt=arguments.interrupt,
        progress=sys.stderr.isatty(),
        offload=arguments.offload,
        expand_seeds=arguments.expand_seeds,
        preset=arguments.preset,
    )


def outputs_of(arguments: Namespace, found: Sequence[Result]) -> Iterator[Output]:
    if arguments.json:
        yield Output(arguments.json, results.to_json(found).encode())
    if arguments.plot:
        # Matplotlib takes seconds to load on a board.
        from zyntru.measure.plots import phase_bars

        yield image_file(phase_bars(found, ("neon", "coprocessor", "fabric")), arguments.plot)


def bench(arguments: Namespace) -> None:
    """Time the schemes on every path.

    Times are measured on a board, and modelled on the virtual board anywhere else.
    The schemes are those that `zyntru list` shows, and rsa512, rsa1024, rsa1536, rsa2048, rsa3072
    and rsa4096. NTRUEncrypt has keygen, encrypt and decrypt, and RSA the modexp operations.
    """
    named = [benchmark.name_of(name) for name in dict.fromkeys(arguments.schemes)]
    only = selection(arguments)
    check_image_name(arguments.plot)
    targets = [path for path in (arguments.json, arguments.plot) if path]
    inputs = [*arguments.log, *filter(None, [arguments.peer, arguments.board])]
    check_targets(targets, arguments.force, inputs)

    boards = read_boards(arguments, [*named, *only])
    for note in boards.notes:
        say(note)
    if boards.problem and not boards.results:
        raise boards.problem
    found = run_beside(arguments, named, only, boards.results) + boards.results
    table = report.summary(found, complete=not boards.problem)
    if len(shown := dict.fromkeys(result.boot for result in boards.results)) > 1 or boards.problem:
        table += "\n" + "".join(f"\nBoot {boot} is in {boards.places[boot]}." for boot in shown)
    keep_results(outputs_of(arguments, found), arguments.force, table, table_stream(targets))
    if boards.problem:
        raise boards.problem
