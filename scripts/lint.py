"""Runs every linter over the project's files, or with --format every formatter."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tidy
from zyntru import core
from zyntru.engines import design, study
from zyntru.engines.studies import samplers, soft_core
from zyntru.rtl import verilation
from zyntru.rtl.builds import read_presets
from zyntru.rtl.workshop import BUILD, PROJECT, sources_of

Command = Sequence[str | Path]

PROGRAMS = Path(sys.executable).parent
SOURCE_FOLDERS = ["hw", "sw", "bsp", "boot", "tests", "scripts", ".ci"]
# What a release wrote must stay as it is.
STORED = PROJECT / "tests/released/stored"
TCL_PROGRAMS = [f"tests/support/vendor/tools/{name}" for name in ("vitis-run", "vivado", "xsdb")]
# Our variables are lower case, and our custom targets need no COMMENT.
CMAKE_RULES = ["--line-width", "100", "--disabled-codes", "C0103", "C0113"]
SHELL_LAYOUT = ["-i", "2", "-ci"]
# Between them, these take every branch of the engines' generate blocks.
LINTED_DESIGNS = [
    design("xnet", n=9),
    design("xnet", n=9, ring="prime", q=4591, operands="ternary", width=2, folding=2),
    design("comba"),
    design("symmetric-comba"),
    design("karatsuba"),
    design("sparse", n=9),
    design("scope1", n=5),
    design("scope2", n=5, ring="negacyclic", q=12289),
    design("ntt"),
    design("ntt", "cryptonets", butterflies=16, pipeline="short"),
]


def is_generated(path: Path) -> bool:
    return "by `make generate`" in path.read_text()[:300]


def files(*suffixes: str) -> list[Path]:
    found = (path for folder in SOURCE_FOLDERS for path in (PROJECT / folder).rglob("*"))
    written = (path for path in found if path.suffix in suffixes and STORED not in path.parents)
    return sorted(path for path in written if not is_generated(path))


def cmake_files() -> list[Path]:
    lists = (path for path in files(".txt") if path.name == "CMakeLists.txt")
    return [PROJECT / "CMakeLists.txt", *lists, *files(".cmake")]


def shell_scripts() -> list[Path]:
    return [*files(".sh"), PROJECT / ".ci/run"]


def formatters() -> Iterator[Command]:
    yield [PROGRAMS / "clang-format", "-i", *files(".c", ".h", ".cpp")]
    yield [PROGRAMS / "verible-verilog-format", "--inplace", *files(".sv", ".v")]
    yield [PROGRAMS / "ruff", "format", "-q"]
    yield [PROGRAMS / "shfmt", "-w", *SHELL_LAYOUT, *shell_scripts()]


def linters() -> Iterator[Command]:
    yield [PROGRAMS / "mypy"]
    yield [PROGRAMS / "ruff", "check", "-q"]
    yield [PROGRAMS / "ruff", "format", "-q", "--diff"]
    yield [PROGRAMS / "clang-format", "--dry-run", "-Werror", *files(".c", ".h", ".cpp")]
    yield [PROGRAMS / "shellcheck", *shell_scripts()]
    yield [PROGRAMS / "shfmt", "-d", *SHELL_LAYOUT, *shell_scripts()]
    yield [sys.executable, "scripts/generate.py", "--check"]
    yield [sys.executable, "-m", "layers"]
    yield [PROGRAMS / "verible-verilog-lint", *files(".sv")]
    for path in files(".sv", ".v"):
        yield [PROGRAMS / "verible-verilog-format", "--verify", path]
    for preset in read_presets().values():
        yield verilation.lint_command("zyntru_coprocessor", *preset.sources, verilation.PROBE)
    yield verilation.lint_command(core.designs.TOP, *core.designs.sources())
    for number, engine in enumerate(LINTED_DESIGNS):
        folder = BUILD / "lint" / str(number)
        folder.mkdir(parents=True, exist_ok=True)
        yield verilation.lint_command("zyntru_coprocessor", *sources_of(engine, folder))
    for name in samplers.METHODS:
        circuit = samplers.circuit(study(name))
        # A sampler uses few of the packages' constants.
        options = ["-Wno-UNUSEDPARAM", *circuit.overrides]
        yield verilation.lint_command(circuit.top, *options, *circuit.rtl)
    # The rest of the soft core needs the processor's package, so it is linted when it is built.
    yield verilation.lint_command(soft_core.BOARD.stem, "--timing", soft_core.BOARD)
    yield [PROJECT / ".tools/tclint/bin/tclint", *files(".tcl"), *TCL_PROGRAMS]
    yield [PROGRAMS / "cmake-lint", "--suppress-decorations", *CMAKE_RULES, "--", *cmake_files()]
    tidy.generate_headers()
    yield from tidy.commands(files(".c", ".cpp")).values()


def clang_tidy_sees_every_file() -> bool:
    unseen = list(tidy.unseen(files(".c", ".cpp", ".h"), tidy.commands(files(".c", ".cpp"))))
    for name in unseen:
        print(f"lint: clang-tidy does not see {name}: build it, or list it in scripts/tidy.py")
    return not unseen


def passes(command: Command) -> bool:
    result = subprocess.run(
        command, cwd=PROJECT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if result.returncode:
        print(f"lint: {Path(command[0]).name} failed\n{result.stdout}", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="store_true")
    formatting = parser.parse_args().format
    commands = list(formatters() if formatting else linters())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = sum(not passed for passed in pool.map(passes, commands))
    print(f"lint: {len(commands) - failures} of {len(commands)} passed")
    return int(failures > 0 or not (formatting or clang_tidy_sees_every_file()))


if __name__ == "__main__":
    sys.exit(main())
