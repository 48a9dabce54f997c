"""docs/timelines.json: one call on three paths, as the manual's picture shows it."""

import json
from collections.abc import Sequence
from dataclasses import asdict

import zyntru
from zyntru.measure.records import Result
from zyntru.measure.timelines import Span, Timeline

FILE = "docs/timelines.json"
CALL, PATHS = ("sntrup761", "decaps"), ["neon", "coprocessor", "fabric"]


def measure() -> list[Timeline]:
    return [zyntru.timeline(*CALL, path) for path in PATHS]


def to_text(timelines: Sequence[Timeline]) -> str:
    """A line for each timeline's result, and one for its spans."""
    entries = (
        f"[{json.dumps(asdict(each.result))},\n {json.dumps(each.spans)}]" for each in timelines
    )
    return "[" + ",\n".join(entries) + "]\n"


def from_text(text: str) -> list[Timeline]:
    return [
        Timeline(Result(**result), [Span(*span) for span in spans])
        for result, spans in json.loads(text)
    ]
