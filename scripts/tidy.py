"""The clang-tidy command for every C and C++ file. A file that has none is an error."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import c_library
from zyntru import core
from zyntru.engines import study
from zyntru.engines.studies import hls, samplers
from zyntru.rtl import verilation
from zyntru.rtl.builds import read_presets
from zyntru.rtl.workshop import BUILD, PROJECT, TOOLS, sources_of

CLANG_TIDY = Path(sys.executable).with_name("clang-tidy")
GENERATED = BUILD / "lint/include"
INCLUDED = [
    *("sw/include", "sw/src", "sw/apps/board", "sw/apps/measure", "tests", "bsp/linux/driver"),
    *(f"bsp/{name}/include" for name in ("baremetal", "linux", "virtual/host_port", "standalone")),
    *("bsp/virtual/fabric", "bsp/virtual/recording", "tests/bsp/standalone/libxil/include"),
]
THIRD_PARTY = [PROJECT / ".tools/unity", TOOLS.parent / "share/verilator/include", GENERATED]
ARM = ["--target=armv7a-none-eabihf"]
FIRMWARE = [*ARM, *c_library.CORTEX_A9]
TEMPLATE_SIZES = [f"-D{kind}_BYTES=1000" for kind in ("PUBLIC_KEY", "SECRET_KEY", "CIPHERTEXT")]

# Files that other builds than `make test`'s compile, with the flags that they need there.
BUILT_ELSEWHERE = {
    "bsp/virtual/core/*.cpp": [],
    "bsp/virtual/sampler/*.cpp": [],
    "bsp/virtual/shell/*.cpp": ["-DZYNTRU_TRACED"],
    "hw/research/hls/*.cpp": [],
    "sw/apps/board/on_libxil.c": FIRMWARE,
    "sw/apps/example/*.c": [],
    "sw/apps/ntt/soft_core.c": [],
    "sw/apps/openssl_*.c": FIRMWARE,
    "sw/apps/peer.c": [*FIRMWARE, "-DPEER_PREFIX=a", '-DPEER_SCHEME="a"', "-DPEER_LENGTH=uint64_t"],
    "sw/apps/ssh/*.c": [],
    "sw/apps/template/*.c": [*FIRMWARE, '-DKEM_NAME="a"', *TEMPLATE_SIZES],
    "tests/bsp/firmware/calibration.c": FIRMWARE,
    "tests/system/fuzz/key_fuzzer.c": [],
    "tests/system/fuzz/save_coverage.cpp": ["-DVM_COVERAGE=1"],
    "tests/bsp/linux/guest/*.c": ["-D_GNU_SOURCE", "-DUNITY_SUPPORT_64"],
    "tests/bsp/linux/guest/system_calls.c": ["-D_GNU_SOURCE", "-include", str(GENERATED / "arm.h")],
    "tests/system/peers/ssh_surroundings.c": [],
    "tests/system/harness.c": [f"-I{BUILD}/host/sw/nist/sets/sntrup761"],
    "tests/system/installed_client.c": [],
    "tests/system/trust/taint.c": c_library.flags(),
}
DRIVER = ["driver.h", "file.c", "hardware.c", "lease.c", "probe.c"]
EXCUSED = {
    f"bsp/linux/driver/{name}": "it needs a built kernel, so test_module.py checks it"
    for name in DRIVER
}


def newlib() -> list[str]:
    """Where its headers are, which clang does not know."""
    search = subprocess.run(
        ["arm-none-eabi-gcc", "-E", "-v", "-"], input="", capture_output=True, text=True, check=True
    ).stderr
    folders = re.findall(r"^ (/\S+)$", search, re.MULTILINE)
    return [f"-isystem{folder}" for folder in folders if (Path(folder) / "stdio.h").exists()]


def generate_headers() -> None:
    """Verilator's for the simulated tops, one for HLS, and stand-ins for two the host lacks."""
    GENERATED.mkdir(parents=True, exist_ok=True)
    tops = dict.fromkeys(["zyntru_shell", "zyntru_coprocessor"], read_presets()["small"].sources)
    small_core = core.design(["ees401ep1"], ["encrypt"])
    tops[core.designs.TOP] = sources_of(small_core, GENERATED, core.designs.sources())
    tops[samplers.TOP] = samplers.circuit(study("modulo")).rtl
    for top, sources in tops.items():
        options: list[str | Path] = ["--cc", "--trace-vcd", "--quiet", "--Mdir", GENERATED]
        command = verilation.command(top, *options, *sources)
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    (GENERATED / "design.h").write_text(hls.header(study("hls", n=16, butterflies=2)))
    sizes = {"PUBLICKEY": 1158, "SECRETKEY": 1763, "CIPHERTEXT": 1039, "": 32}
    lines = (f"#define crypto_kem_sntrup761_{kind}BYTES {size}\n" for kind, size in sizes.items())
    (GENERATED / "arm.h").write_text("struct user_regs { unsigned long uregs[18]; };\n")
    (GENERATED / "crypto_kem_sntrup761.h").write_text("".join(lines))


def commands(sources: Iterable[Path]) -> dict[Path, list[str]]:
    """Checks each file once: as ARM code if the firmware has it, since only that shows the NEON."""
    found, arm_headers = {}, newlib()
    search = [*(f"-I{PROJECT / each}" for each in INCLUDED), *(f"-isystem{f}" for f in THIRD_PARTY)]
    for pattern, flags in BUILT_ELSEWHERE.items():
        for path in PROJECT.glob(pattern):
            standard = "-std=gnu11" if path.suffix == ".c" else "-std=c++20"
            found[path] = ["--", standard, *flags, *search, *arm_headers * (ARM[0] in flags)]
    for preset, flags in ("host", []), ("arm", [*ARM, *arm_headers]):
        for entry in json.loads((BUILD / preset / "compile_commands.json").read_text()):
            extra = (f"--extra-arg={flag}" for flag in flags)
            found[Path(entry["file"])] = ["-p", str(BUILD / preset), *extra]
    return {
        path: [str(CLANG_TIDY), "--quiet", str(path), *found[path]]
        for path in sources
        if path in found
    }


def unseen(files: Iterable[Path], checked: Iterable[Path]) -> Iterator[str]:
    """The files that are neither checked, nor included by one that is, nor excused."""
    left, waiting = set(files), list(checked)
    while waiting:
        left.discard(path := waiting.pop())
        for name in re.findall(r'^#include [<"](?:\.\./)*(.*?)[">]', path.read_text(), re.M):
            included = {header for header in left if header.match(name)} - {*waiting}
            waiting += [header for header in included if header.suffix == ".h"]
    names = (str(path.relative_to(PROJECT)) for path in sorted(left))
    return (name for name in names if name not in EXCUSED)
