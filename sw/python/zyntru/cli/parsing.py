"""argparse, made to suggest the nearest choice and to show examples."""

import argparse
import textwrap
from collections.abc import Callable, Iterable
from typing import Any

from zyntru.errors import unknown_name


class Choices(dict[str, Any]):
    """An argument's choices. When argparse looks for a word that is absent, they suggest one."""

    def __init__(self, what: str, words: Iterable[str] = ()) -> None:
        super().__init__(dict.fromkeys(words))
        self._what = what

    def __contains__(self, word: object) -> bool:
        if not super().__contains__(word):
            raise unknown_name(self._what, word, self)
        return True


class Parser(argparse.ArgumentParser):
    """Keeps the examples' layout, takes no abbreviations, and suggests the nearest choice."""

    def __init__(self, **settings: Any) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(formatter_class=formatter, allow_abbrev=False, **settings)

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        action = super().add_argument(*names, **settings)
        if action.choices is not None:
            action.choices = Choices(action.dest, action.choices)
        return action


class Commands:
    def __init__(self, top: Parser) -> None:
        self._subparsers = top.add_subparsers(dest="command", metavar="COMMAND")
        self._subparsers.choices = Choices("command")

    def add(self, run: Callable[[argparse.Namespace], None], name: str, *examples: str) -> Parser:
        """The function's docstring is the help, and its first line the summary."""
        summary, _, details = (run.__doc__ or "").partition("\n")
        command: Parser = self._subparsers.add_parser(
            name,
            help=summary[:1].lower() + summary[1:].rstrip("."),
            description=f"{summary}\n{textwrap.dedent(details)}".strip(),
            epilog="examples:" + "".join(f"\n  zyntru {name} {e}".rstrip() for e in examples),
        )
        command.set_defaults(run=run)
        self._subparsers.choices[name] = command
        return command
