"""What a study is, and what the explorer needs to know of each kind."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from zyntru.rtl.catalogue import Value
from zyntru.rtl.circuits import Circuit
from zyntru.rtl.designs import describe

# Members of a Point.
Findings = dict[str, Any]
Parameters = Mapping[str, Value]

VARIABLE_TIME, SECRET_ADDRESSES = "variable time", "secret addresses"


@dataclass(frozen=True)
class Study:
    """Made by `study`. `engine` is its name, as in a Point."""

    engine: str
    parameters: dict[str, Value]

    def __str__(self) -> str:
        return describe(self.engine, self.parameters)

    def number(self, name: str) -> int:
        """A parameter that is an integer."""
        return int(self.parameters[name])


@dataclass(frozen=True)
class Kind:
    """`choose` checks a set and the parameters, and fills in the defaults.

    `check` simulates a study, and raises CheckFailed if it is wrong. `circuit` is for synthesis.
    """

    parameters: tuple[str, ...]
    choose: Callable[[str | None, Parameters], dict[str, Value]]
    check: Callable[[Study], Findings] | None = None
    circuit: Callable[[Study], Circuit] | None = None
