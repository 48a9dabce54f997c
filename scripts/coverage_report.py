"""Measures the line coverage of the C library and the RTL, and writes build/coverage.json.

The workload is what runs on the host: the C unit tests, and the fuzzing and known-answer tests on
the portable and coprocessor paths. The exit status is 1 if either figure is below the aim.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import c_library
from zyntru.rtl import verilation
from zyntru.rtl.builds import read_presets
from zyntru.rtl.workshop import BUILD, PROJECT, TOOLS

AIM_PERCENT = 95
FOLDER = BUILD / "coverage"
OBJECTS = FOLDER / "objects"
COUNTS = FOLDER / "counts"
# Where tests look for the host's programs, when ZYNTRU_BUILD names FOLDER.
PROGRAMS = FOLDER / "sanitize/bin"
UNITY = PROJECT / ".tools/unity"
INCLUDES = ["tests", "bsp/virtual/host_port/include", "bsp/linux/include"]
# The first two definitions are for the Linux port.
FLAGS = [*c_library.flags(), "-D_DEFAULT_SOURCE", "-DZYNTRU_PLATFORM"]
FLAGS += ["-DUNITY_SUPPORT_64", f"-I{UNITY}"]
FLAGS += [f"-I{PROJECT / folder}" for folder in INCLUDES]
PYTHON_TESTS = [
    "tests/system/fuzz/test_packets.py::test_packets_through_the_mover",
    "tests/system/fuzz/test_keys.py::test_all_paths_agree_on_malformed_input[host/coprocessor]",
    "tests/system/fuzz/test_rejection.py::test_a_sample_of_bytes[host/portable]",
]

# How often each line of each file ran.
Counts = Counter[tuple[str, int]]


def run(*command: str | Path, simulation: Path = FOLDER / "rtl") -> str:
    environment = os.environ | {"ZYNTRU_BUILD": str(FOLDER), "ZYNTRU_COVERAGE": str(COUNTS)}
    environment["LD_LIBRARY_PATH"] = str(simulation)
    result = subprocess.run(
        command, cwd=PROJECT, env=environment, capture_output=True, text=True, check=False
    )
    if result.returncode:
        sys.exit(f"{result.stdout[-3000:]}{result.stderr}\ncoverage: {command[0]} failed")
    return result.stdout


def build_rtl() -> Path:
    wrap = "-Wl,--wrap=_ZN19Vzyntru_coprocessorD1Ev"
    saver = PROJECT / "tests/system/fuzz/save_coverage.cpp"
    arguments: list[str | Path] = [
        "--coverage-line",
        "-LDFLAGS",
        wrap,
        *read_presets()["rsa"].sources,
        saver,
    ]
    return verilation.build_library(FOLDER / "rtl", arguments)


def compile_c(source: Path) -> Path:
    output = OBJECTS / ("_".join(source.relative_to(PROJECT).with_suffix("").parts) + ".o")
    measured = ["--coverage"] if source.is_relative_to(PROJECT / "sw") else []
    run("gcc", "-c", "-O1", "-fno-inline", *measured, *FLAGS, source, "-o", output)
    return output


def sources(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted(PROJECT.glob(pattern))]


def needs_another_preset(test: str) -> bool:
    """In test_port.h, only the plain `test_port` opens the preset that is instrumented."""
    return bool(re.search(r"\btest_port_\w+\(", test))


def run_unit_test(source: Path) -> None:
    if needs_another_preset(source.read_text()):
        run(PROGRAMS / source.stem, simulation=BUILD / "host/bsp/virtual/host_port")
    else:
        run(PROGRAMS / source.stem)


def run_workload() -> None:
    for folder in OBJECTS, COUNTS, PROGRAMS:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    parts = c_library.C_SOURCES + sources("sw/nist/*.c", "bsp/linux/port/*.c")
    parts += [PROJECT / "tests/support/test_port.c", UNITY / "unity.c"]
    unit_tests = sources("tests/sw/**/test_*.c")
    servers = sources("tests/support/kem_server.c", "tests/system/fuzz/run_jobs.c")
    archive = FOLDER / "library.a"
    archive.unlink(missing_ok=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        building = pool.submit(build_rtl)
        run("ar", "rcs", archive, *pool.map(compile_c, parts))
        programs = unit_tests + servers
        for source, compiled in zip(programs, list(pool.map(compile_c, programs)), strict=True):
            libraries = [archive, building.result()]
            run("gcc", "--coverage", compiled, *libraries, "-o", PROGRAMS / source.stem)
        testing = pool.submit(run, sys.executable, "-m", "pytest", "-q", *PYTHON_TESTS)
        list(pool.map(run_unit_test, unit_tests))
        testing.result()


def c_counts(notes: Iterable[Path]) -> Counts:
    """From gcov's notes, which also cover a file that never ran."""
    counts: Counts = Counter()
    for report in run("gcov", "--json-format", "--stdout", *notes).splitlines():
        for file in json.loads(report)["files"]:
            for line in file["lines"]:
                counts[file["file"], line["line_number"]] += line["count"]
    return counts


def rtl_counts(folder: Path) -> Counts:
    """Verilator merges the simulations, and the instances of each module."""
    merged = folder / "merged.info"
    run(TOOLS / "verilator_coverage", "--write-info", merged, *sorted(folder.glob("*.dat")))
    counts: Counts = Counter()
    file = ""
    for record in merged.read_text().splitlines():
        kind, _, value = record.partition(":")
        if kind == "SF":
            file = value
        elif kind == "DA":
            line, count = value.split(",")[:2]
            counts[file, int(line)] += int(count)
    return counts


def missed(counts: Counts) -> list[str]:
    lines = sorted(place for place, count in counts.items() if not count)
    return [f"{os.path.relpath(file, PROJECT)}:{line}" for file, line in lines]


def percent(counts: Counts) -> float:
    return 100 * (1 - len(missed(counts)) / len(counts))


def main() -> int:
    run_workload()
    measured = {"c": c_counts(sorted(OBJECTS.glob("*.gcno"))), "rtl": rtl_counts(COUNTS)}
    report = {
        name: {"lines": len(counts), "percent": percent(counts), "missed": missed(counts)}
        for name, counts in measured.items()
    }
    (BUILD / "coverage.json").write_text(json.dumps(report, indent=2) + "\n")
    for name, counts in measured.items():
        print(f"{name.upper():<4}{percent(counts):5.1f}% of {len(counts):,} lines")
    print(f"the missed lines are in {BUILD / 'coverage.json'}")
    return int(any(percent(counts) < AIM_PERCENT for counts in measured.values()))


if __name__ == "__main__":
    sys.exit(main())
