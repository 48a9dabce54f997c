"""The transform in C++ for high-level synthesis, which is checked here by C simulation alone."""

import json
import textwrap
from collections.abc import Iterable
from pathlib import Path

from zyntru.engines.studies import transforms
from zyntru.engines.studies.kinds import VARIABLE_TIME, Findings, Parameters, Study
from zyntru.errors import CheckFailed, DeviceError, InputError
from zyntru.rtl import workshop
from zyntru.rtl.catalogue import Value

FOLDER = workshop.HARDWARE / "research/hls"
# Vitis HLS compiles C++14.
COMPILER = ["g++", "-std=c++14", "-O1", "-Wall", "-Wextra", "-Werror", "-Wno-unknown-pragmas"]
NARROW_BITS = 32
HEADER = """\
// A design for hw/research/hls, and its bench's cases: {study}. Written by zyntru.
#pragma once

#include <stdint.h>

#define BUTTERFLIES {butterflies}
#define IN_REGISTERS {in_registers:d}

typedef uint{word_bits}_t residue;

constexpr bool is_restructured = {is_restructured};
constexpr unsigned stages = {stages}, n = 1U << stages, bits = {bits};
// q times its inverse is 1 mod 2^bits.
constexpr uint64_t q = {q}, q_inverse = {q_inverse};

#ifndef __SYNTHESIS__
const residue design_factors[n] = {factors};

constexpr unsigned cases = {cases};
const char *const case_names[cases] = {names};
const residue inputs[cases][n] = {inputs};
const residue expected[cases][n] = {expected};
#endif
"""


def choose(preset: str | None, given: Parameters) -> dict[str, Value]:
    choices, n, q = transforms.choose_ring(preset, given)
    if choices.word("style", "restructured", ["naive", "restructured"]) == "naive":
        choices.number("butterflies", 1, 1, 1, " in the naive style")
        if q >= 2**NARROW_BITS:
            raise InputError(
                f"the naive style divides 64-bit products, so q must be below 2^{NARROW_BITS}"
            )
    else:
        choices.power_of_two("butterflies", 1, 1, n // 2, ", half of n")
    choices.word("storage", "ram", ["ram", "registers"])
    return choices.taken


def _braced(items: Iterable[object]) -> str:
    return "{\n" + textwrap.fill(", ".join(map(str, items)), 100) + "}"


def header(study: Study) -> str:
    """design.h, which selects it."""
    n, q, cases = study.number("n"), study.number("q"), transforms.cases(study)
    bits, is_restructured = q.bit_length(), study.parameters["style"] == "restructured"
    scale = 2**bits if is_restructured else 1
    return HEADER.format(
        study=study,
        butterflies=study.parameters["butterflies"],
        in_registers=study.parameters["storage"] == "registers",
        word_bits=next(size for size in (16, 32, 64) if bits <= size),
        is_restructured=json.dumps(is_restructured),
        stages=n.bit_length() - 1,
        bits=bits,
        q=q,
        q_inverse=pow(q, -1, 2**bits),
        factors=_braced(factor * scale % q for factor in transforms.factors(study)),
        cases=len(cases),
        names="{" + json.dumps(list(cases))[1:-1] + "}",
        inputs=_braced(_braced(values) for values, _ in cases.values()),
        expected=_braced(_braced(results) for _, results in cases.values()),
    )


def check(study: Study) -> Findings:
    """It has no cycles and no area, which only an HLS compiler could give."""
    design, sources = header(study), sorted(FOLDER.glob("*.cpp"))

    def find(folder: Path) -> Findings:
        (folder / "design.h").write_text(design)
        workshop.run([*COMPILER, "-I.", *sources, "-o", "bench"], folder)
        try:
            workshop.run([folder / "bench"], folder)
        except DeviceError as failure:
            raise CheckFailed((folder / "log.txt").read_text().strip() or str(failure)) from None
        return {"hazards": [VARIABLE_TIME] * (study.parameters["style"] == "naive")}

    inputs: list[str | Path] = [design, *COMPILER, *sources, *sorted(FOLDER.glob("*.h"))]
    return dict(workshop.remembered("c-simulation", inputs, find))
