"""The options that several commands share, and the checks of how they are combined."""

import argparse
from pathlib import Path
from typing import Any

from zyntru import offload
from zyntru.cli import computing
from zyntru.cli.parsing import Parser
from zyntru.errors import InputError
from zyntru.formats.streams import STANDARD_INPUT, STANDARD_OUTPUT
from zyntru.measure.preset_traits import PRESET_TRAITS


def add_backend(
    command: Parser, meaning: str = "where to compute (default: software)", with_core: bool = False
) -> None:
    # Without a default, so that one given before the command's name stands.
    command.add_argument(
        "--backend",
        choices=["software", "coprocessor", "fabric", *[computing.CORE] * with_core],
        default=argparse.SUPPRESS,
        help=meaning,
    )


def add_offload(command: Parser) -> None:
    command.add_argument(
        "--offload",
        default=argparse.SUPPRESS,
        metavar="LIST",
        help=f"for the fabric backend, any of {','.join(offload.OFFLOADS)} (default: all)",
    )


def add_seed_expansion(command: Parser) -> None:
    command.add_argument(
        "--expand-seeds", action="store_true", help="draw 32 random bytes, and SHAKE256 the rest"
    )


def check_core(arguments: argparse.Namespace) -> None:
    if arguments.backend != computing.CORE:
        return
    if "takes_core" not in arguments:
        raise InputError("--backend core is for keygen, encaps, decaps, encrypt, decrypt and kat")
    if arguments.expand_seeds:
        raise InputError("the core draws every random byte: leave out --expand-seeds")


def check_offload(arguments: argparse.Namespace) -> None:
    if arguments.offload is None:
        return
    offload.chosen(arguments.offload)
    if "partitions" in arguments:
        raise InputError("a sweep takes --partition in place of --offload")
    # `profile` and `timeline` name paths in place of a backend, and `bench` may.
    is_named = "fabric" in (getattr(arguments, "only", None) or getattr(arguments, "paths", []))
    if getattr(arguments, "path", arguments.backend) != "fabric" and not is_named:
        needed = "the path fabric" if "operation" in arguments else "--backend fabric"
        raise InputError(f"--offload needs {needed}")


def source(word: str) -> Path:
    return STANDARD_INPUT if word == "-" else Path(word)


def target(word: str) -> Path:
    return STANDARD_OUTPUT if word == "-" else Path(word)


def number(word: str) -> str | Path:
    return source(word.removeprefix("@")) if word.startswith("@") or word == "-" else word


def check_standard_input(arguments: argparse.Namespace) -> None:
    given = (each if isinstance(each, list) else [each] for each in vars(arguments).values())
    if sum(values.count(STANDARD_INPUT) for values in given) > 1:
        raise InputError("standard input is named twice: it can stand for only one file")


def add_input(command: Parser, option: str, meaning: str, **settings: Any) -> None:
    usual: dict[str, Any] = {"metavar": "FILE", "required": True}
    command.add_argument(option, type=source, help=meaning, **usual | settings)


def add_output(command: Parser, option: str, meaning: str, required: bool = True) -> None:
    command.add_argument(option, type=target, metavar="FILE", required=required, help=meaning)


def add_force(command: Parser) -> None:
    command.add_argument("--force", action="store_true", help="replace output files that exist")


def add_scheme(command: Parser) -> None:
    command.add_argument("scheme", metavar="SCHEME", help="one that `zyntru list` shows")


def add_board(command: Parser, with_port: bool = True) -> None:
    group = command.add_argument_group("the virtual board")
    group.add_argument("--board", type=Path, metavar="PROGRAM", help="another build of it")
    group.add_argument(
        "--board-options", default="", metavar="TEXT", help="such as '--port hp --fabric-mhz 100'"
    )
    if with_port:
        group.add_argument("--noncoherent", action="store_true", help="maintain the caches")
        group.add_argument("--interrupt", action="store_true", help="sleep instead of polling")


def add_preset(command: Parser) -> None:
    meaning = "what the fabric holds: %(choices)s"
    command.add_argument("--preset", choices=PRESET_TRAITS, metavar="NAME", help=meaning)
