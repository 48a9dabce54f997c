"""A compiler's warning never stops a user's build, and always fails the tests."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from support.machines import built
from zyntru.rtl.workshop import BUILD, PROJECT

BUILDS = ["host", "arm", "sanitize", pytest.param("linux/library", marks=pytest.mark.slow)]
# Generated and third-party code is compiled without ZYNTRU_WARNINGS, of which this is one.
OURS = "-Wconversion"


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=1800, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def our_commands(folder):
    """For C and C++. CMake has no launcher for assembly."""
    entries = json.loads((folder / "compile_commands.json").read_text())
    commands = (entry["command"] for entry in entries if not entry["file"].endswith(".S"))
    return [command for command in commands if OURS in command.split()]


def warnings_in(folder):
    """What scripts/keep_warnings.sh has kept, for each of our files that has been compiled."""
    objects = [folder / re.search(r" -o (\S+)", command)[1] for command in our_commands(folder)]
    messages = [Path(f"{path}.warnings").read_text() for path in objects if path.exists()]
    assert messages, f"nothing is built in {folder}"
    return "".join(messages)


@pytest.mark.parametrize("name", BUILDS)
def test_no_compiler_has_warned(name):
    warnings = warnings_in(BUILD / name)
    assert not warnings, warnings


@pytest.mark.parametrize("name", BUILDS)
def test_no_build_stops_at_a_warning(name):
    assert "-Werror" not in " ".join(our_commands(BUILD / name))


def test_a_planted_warning_is_shown_and_kept_until_it_is_mended(tmp_path):
    header = tmp_path / "planted.h"
    header.write_text("static int planted;\n")
    environment = {**os.environ, "CFLAGS": f"-include {header}"}
    run("cmake", "--preset", "arm", "-B", tmp_path, cwd=PROJECT, env=environment)
    build = ["cmake", "--build", tmp_path, "--target", "test_port"]
    assert "-Wunused-variable" in run(*build)
    run(*build)
    assert "planted" in warnings_in(tmp_path)
    header.write_text("")
    run(*build)
    assert not warnings_in(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("version", ["10.3", "14.2"])
def test_the_oldest_and_the_newest_gcc_build_it_cleanly_and_rightly(version, tmp_path):
    folder = PROJECT / f".tools/gcc-{version}"
    assert folder.is_dir(), f"GCC {version} is missing: run `make gcc-tools`"
    settings = {
        "ZYNTRU_WERROR": "ON",
        # The other presets' models are only more generated code, which this test would not run.
        "ZYNTRU_SIMULATE_FULL": "OFF",
        # These compilers bring their own C library, and cannot use the system's OpenSSL.
        "CMAKE_DISABLE_FIND_PACKAGE_OpenSSL": "ON",
        "CMAKE_C_COMPILER": folder / "bin/x86_64-conda-linux-gnu-gcc",
        "CMAKE_CXX_COMPILER": folder / "bin/x86_64-conda-linux-gnu-g++",
        # Neither the linker nor the loader finds this compiler's C++ library by itself. The
        # system's zlib, which our simulation library needs, is found only by the loader.
        "CMAKE_EXE_LINKER_FLAGS": (
            f"-Wl,-rpath-link,{folder}/lib,-rpath,{folder}/lib,--allow-shlib-undefined"
        ),
    }
    options = ["-B", tmp_path, *(f"-D{name}={value}" for name, value in settings.items())]
    identified = run("cmake", "--preset", "host", *options, cwd=PROJECT)
    assert identified.count(f"compiler identification is GNU {version}.") == 2
    run("cmake", "--build", tmp_path, "--", "-k", "0")
    board = [tmp_path / "bin/zyntru-board", built("arm", "bench")]
    assert "agree=1" in run(*board, input="sntrup761 encaps neon coprocessor\n")
