"""A design on the virtual board: a whole scheme's time, and the software NTT to compare with."""

import random
from pathlib import Path
from typing import Any

from zyntru._binding import parts
from zyntru.engines import reference
from zyntru.errors import CheckFailed
from zyntru.measure import benchmark
from zyntru.measure.virtual_board import VirtualBoard
from zyntru.rtl import workshop
from zyntru.rtl.boards import build_board
from zyntru.rtl.designs import Design

BOARD = workshop.BUILD / parts.VIRTUAL_BOARD.built_as
FIRMWARE = (workshop.BUILD / parts.FIRMWARE.built_as).parent
OPERATIONS = ["keygen", "encaps", "decaps", "encrypt", "decrypt"]


def time_scheme(design: Design, name: str, mhz: float) -> dict[str, Any]:
    """The unchanged firmware's calls, which must give the same bytes as NEON software."""
    program = build_board(design)
    operations = [each for each in OPERATIONS if each in benchmark.operations_of(name)]

    def find(_: Path) -> dict[str, Any]:
        board = VirtualBoard(("--fabric-mhz", str(mhz)), program, FIRMWARE)
        results = board.measure("bench", [name, "neon", "coprocessor", *operations])
        offloaded = [result for result in results if result.path == "coprocessor"]
        return {
            "scheme": name,
            "scheme_microseconds": {result.operation: result.microseconds for result in offloaded},
            "products_offloaded": round(sum(result.products_offloaded for result in offloaded)),
            "products_in_software": round(sum(result.products_in_software for result in offloaded)),
        }

    inputs: list[str | Path] = [program.name, name, str(mhz), workshop.built(FIRMWARE / "bench")]
    return dict(workshop.remembered("scheme", [*inputs, Path(__file__)], find))


def time_software_ntt(n: int, q: int, root: int) -> dict[str, float]:
    """The modelled microseconds of one transform on the Cortex-A9, for each of its kernels."""
    program, firmware = workshop.built(BOARD), workshop.built(FIRMWARE / "ntt")

    def find(_: Path) -> dict[str, float]:
        generator = random.Random(q)
        values = [q - 1, 0, *(generator.randrange(q) for _ in range(n - 2))]
        request = " ".join(map(str, [n, q, root, *values]))
        output = VirtualBoard((), program, FIRMWARE).console(firmware.name, request)
        times, expected = {}, reference.transform(values, q, root)
        for kernel, cycles, clock_hz, *results in map(str.split, output.splitlines()):
            if kernel == "error" or [int(result, 16) for result in results] != expected:
                raise CheckFailed(f"the {kernel} software NTT is wrong")
            times[kernel] = round(int(cycles) * 1e6 / int(clock_hz), 2)
        return times

    inputs: list[str | Path] = [f"{n} {q} {root}", program, firmware, Path(__file__)]
    return dict(workshop.remembered("software-ntt", inputs, find))
