"""Runs Verilator by the recipe in hw/verilator.f, to lint the RTL or to simulate it."""

import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from zyntru.rtl import workshop

Arguments = Sequence[str | Path]

RECIPE = workshop.HARDWARE / "verilator.f"
WAIVERS = workshop.HARDWARE / "waivers.vlt"
SIMULATION = workshop.PROJECT / "bsp/virtual/fabric"
RECORDING = workshop.PROJECT / "bsp/virtual/recording"
PROBE = RECORDING / "zyntru_probe.sv"
HOST_PORT = workshop.PROJECT / "bsp/virtual/host_port"
LIBRARY = "libzyntru_simulation.so.0"
# Verilator's makefile refuses a folder whose whole path has a space, though it never uses that.
MAKE = ["make", "CURDIR=.", *workshop.MAKE_OVERRIDES, "OPT_FAST=-O1", "OPT_GLOBAL=-O1"]
RUNTIME = ["verilated.o", "verilated_threads.o", "verilated_vcd_c.o"]
# Parsing Verilator's header would be a quarter of a small design's build, so it is precompiled.
HEADER = "precompiled.h"
PRECOMPILED = f"{HEADER}.gch"
PRECOMPILING = f"{PRECOMPILED}: ; $(CXX) $(OPT_FAST) $(CXXFLAGS) $(CPPFLAGS) {HEADER} -o $@"


def command(top: str, *arguments: str | Path) -> list[str | Path]:
    return [workshop.TOOLS / "verilator", "-F", RECIPE, "--top-module", top, *arguments]


def lint_command(top: str, *arguments: str | Path) -> list[str | Path]:
    return command(top, "--lint-only", "-Wall", *arguments)


def listed_parts(listing: str) -> list[Path]:
    """The objects and libraries that CMake has built and listed."""
    return [
        workshop.built(Path(name))
        for name in workshop.built(workshop.BUILD / "host" / listing).read_text().splitlines()
    ]


def recording_parts() -> list[Path]:
    return listed_parts("recording-parts.txt")


def _verilate(
    top: str, arguments: Arguments, folder: Path, files: int = 1, traced: bool = False
) -> None:
    """Writes the model, as so many C++ files, and a makefile that links it as `program`."""
    # The board can record waveforms, so it needs the tracing functions, but they may be empty.
    (folder / "untraced.vlt").write_text('`verilator_config\ntracing_off -file "*"\n')
    options = [
        *("--cc", "--exe", "--quiet", "--no-MMD", "--Mdir", ".", "-o", "program"),
        *("--output-groups", str(files), "-CFLAGS", f"-std=c++20 -I{SIMULATION} -I{RECORDING}"),
        *("--trace-vcd", *["untraced.vlt"] * (not traced)),
    ]
    workshop.run(command(top, *options, *arguments), folder)


def _runtime(folder: Path) -> Path:
    """Verilator's own library takes as long to compile as a small design, so it is done once."""
    (folder / "empty.sv").write_text("module empty; endmodule\n")
    (folder / HEADER).write_text('#include "verilated.h"\n')
    _verilate("empty", ["empty.sv"], folder)
    workshop.run([*MAKE, "-f", "Vempty.mk", "--eval", PRECOMPILING, *RUNTIME, PRECOMPILED], folder)
    (folder / "objects").mkdir()
    for name in *RUNTIME, HEADER, PRECOMPILED:
        (folder / name).replace(folder / "objects" / name)
    return folder / "objects"


def build(
    design: workshop.Packaged,
    top: str,
    files: Sequence[Path],
    rtl: Sequence[Path] = (),
    linked: Sequence[Path] = (),
    options: Sequence[str] = (),
    traced: bool = False,
) -> Path:
    """A program that simulates the design.

    `files` are the C++ or the bench around it, `linked` objects and libraries, and `options` more
    of Verilator's. `rtl` replaces the checkout's. Unless `traced`, its waveforms are empty.
    """
    workshop.require_checkout()

    def make(folder: Path) -> Path:
        runtime = workshop.cached_build("runtime", [Path(__file__), RECIPE], _runtime)
        sources = [*workshop.sources_of(design, folder, rtl), *files]
        names = [each.name if each.parent == folder else each for each in sources]
        _verilate(top, [*options, "-CFLAGS", f"-include {HEADER}", *names], folder, traced=traced)
        for name in HEADER, PRECOMPILED:
            (folder / name).symlink_to(runtime / name)
        for name in RUNTIME:
            shutil.copyfile(runtime / name, folder / name)
        shared = [f"-Wl,-rpath,{path.parent}" for path in linked if ".so" in path.suffixes]
        link = "LDLIBS=" + shlex.join([*map(str, linked), *shared, "-pthread"])
        up_to_date = [f"--old-file={name}" for name in RUNTIME]
        workshop.run([*MAKE, "-f", f"V{top}.mk", "VM_PARALLEL_BUILDS=0", link, *up_to_date], folder)
        return folder / "program"

    headers = sorted([*SIMULATION.glob("*.h"), *RECORDING.glob("*.h")])
    code = [Path(__file__), RECIPE, WAIVERS, *files, *linked, *headers]
    inputs: list[str | Path] = [
        design.package(),
        str(traced),
        *options,
        *(rtl or workshop.sources()),
        *code,
    ]
    return workshop.cached_build(top.removeprefix("zyntru_"), inputs, make)


def build_library(folder: Path, arguments: Arguments, *make_variables: str) -> Path:
    """Another libzyntru_simulation, around a netlist or instrumented RTL.

    `arguments` are Verilator's, with the sources of zyntru_coprocessor among them. A program that
    was linked to the ordinary library uses this one when LD_LIBRARY_PATH names the folder.
    """
    folder.mkdir(parents=True, exist_ok=True)
    options = [
        *("-CFLAGS", f"-fPIC -I{HOST_PORT}/include -I{workshop.PROJECT}/sw/include"),
        *("-LDFLAGS", f"-shared -Wl,-soname,{LIBRARY}"),
    ]
    code = [*sorted(SIMULATION.glob("*.cpp")), HOST_PORT / "host_port.cpp"]
    _verilate("zyntru_coprocessor", [*options, *arguments, *code], folder, files=2)
    make = [*MAKE, "-j2", "-f", "Vzyntru_coprocessor.mk", "OPT_GLOBAL=-O0", *make_variables]
    workshop.run([*make, "LOADLIBES=" + shlex.join(map(str, recording_parts()))], folder)
    return (folder / "program").replace(folder / LIBRARY)
