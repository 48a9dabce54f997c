"""Stores the figures of `make bench` and `make synth`, and the variants, in docs/figures.json.

The timelines go into docs/timelines.json.
"""

import json
import sys
from pathlib import Path

from figures import manual, store, timelines, variants
from zyntru.errors import Error, InputError
from zyntru.measure import results
from zyntru.measure.virtual_board import VirtualBoard

PROJECT = Path(__file__).resolve().parents[2]


def main(bench: Path, synth: Path, target: Path) -> None:
    for path in bench, synth:
        if not path.exists():
            raise InputError(f"{path} is missing: run `make {path.stem}`")
    found, presets = results.load(bench), json.loads(synth.read_text())
    figures = store.take(found, presets, VirtualBoard().assumptions(), variants.measure())
    # A partial run must not replace a whole one, so find out first whether it fills the manual.
    manual.contents(figures)
    target.write_text(store.to_text(figures))


if __name__ == "__main__":
    try:
        main(PROJECT / "build/bench.json", PROJECT / "build/synth.json", PROJECT / store.FILE)
        (PROJECT / timelines.FILE).write_text(timelines.to_text(timelines.measure()))
    except Error as error:
        sys.exit(f"figures: {error}")
