"""The checkout's RTL and tools, and a cache of what they have made."""

import contextlib
import fcntl
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

from zyntru._binding import parts
from zyntru._system import processes
from zyntru.errors import DeviceError, MissingPart

PROJECT = Path(os.environ.get("ZYNTRU_CHECKOUT", parts.PACKAGE.parents[2])).resolve()
HARDWARE = PROJECT / "hw"
TOOLS = PROJECT / ".tools/hdl/bin"
BUILD = Path(os.environ.get("ZYNTRU_BUILD", PROJECT / "build")).resolve()
DESIGN_FILE = "zyntru_design_pkg.sv"
# conda-forge's Verilator names the compilers and the Python of the machine that built it.
MAKE_OVERRIDES = ["CXX=g++", "LINK=g++", "AR=ar", f"PYTHON3={sys.executable}"]
# A tool's pinned version is in here.
TOOL_PINS = PROJECT / "scripts/install_hdl_tools.py"


class Packaged(Protocol):
    """A design of the coprocessor, or of the core without a CPU."""

    def package(self) -> str: ...


def require_checkout() -> None:
    if not (HARDWARE / "sources.f").is_file():
        raise MissingPart(
            "building the RTL needs zyntru's sources: use a checkout after `make setup`, "
            "or name one with ZYNTRU_CHECKOUT"
        )
    for program in TOOLS / "verilator", TOOLS / "yosys", "g++", "make":
        if not shutil.which(program):
            raise MissingPart(f"{Path(program).name} is missing: run `make setup` in {PROJECT}")


def built(path: Path) -> Path:
    """A product of `make setup`."""
    if not path.is_file():
        raise MissingPart(f"{path} is missing: run `make setup` in {PROJECT}")
    return path


def optional_tools(part: str) -> Path:
    """The folder of tools that only some points need. They are installed on first use."""
    require_checkout()
    installer: list[str | Path] = [PROJECT / "scripts/install_explorer_tools.sh", part]
    result = processes.run(installer, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        raise MissingPart(f"the tools of {part} could not be installed: {result.stdout.strip()}")
    return PROJECT / ".tools" / part


def sources() -> list[Path]:
    return [HARDWARE / name for name in (HARDWARE / "sources.f").read_text().split()]


def with_package(package: Path, rtl: Sequence[Path] = ()) -> list[Path]:
    """The RTL, with this design package in place of its own. `rtl` replaces the checkout's."""
    return [package if path.name == DESIGN_FILE else path for path in rtl or sources()]


def sources_of(design: Packaged, folder: Path, rtl: Sequence[Path] = ()) -> list[Path]:
    """The same, with the design's package written into the folder."""
    (folder / DESIGN_FILE).write_text(design.package())
    return with_package(folder / DESIGN_FILE, rtl)


def digest(inputs: Iterable[str | Path]) -> str:
    """Of texts, and of the contents of files."""
    running = hashlib.sha256()
    for each in [*inputs, TOOL_PINS]:
        data = each.read_bytes() if isinstance(each, Path) else each.encode()
        running.update(hashlib.sha256(data).digest())
    return running.hexdigest()[:16]


def cache_folder() -> Path:
    cache = Path(os.environ.get("ZYNTRU_CACHE", BUILD / "engines")).resolve()
    cache.mkdir(parents=True, exist_ok=True)
    return cache


@contextlib.contextmanager
def _exclusively(name: str) -> Iterator[Path]:
    cache = cache_folder()
    with (cache / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield cache / name


def cached_build(kind: str, inputs: Iterable[str | Path], make: Callable[[Path], Path]) -> Path:
    """The path of a product in the build cache. If these inputs have none yet, `make` builds it.

    `make` is given an empty folder, and returns the file or folder in it that is worth keeping.
    Only the finished product is moved into place, so an interrupted build is never taken for one.
    A failed build's folder stays, with its log.
    """
    with _exclusively(f"{kind}-{digest(inputs)}") as product:
        if not product.exists():
            folder = product.with_suffix(".work")
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder).replace(product)
            shutil.rmtree(folder)
        return product


def remembered(kind: str, inputs: Iterable[str | Path], find: Callable[[Path], Any]) -> Any:
    """The same for figures: what `find` returns is cached as JSON."""

    def write(folder: Path) -> Path:
        (folder / "figures.json").write_text(json.dumps(find(folder)))
        return folder / "figures.json"

    inputs = list(inputs)
    path = cached_build(kind, inputs, write)
    try:
        return json.loads(path.read_text())
    except ValueError:
        path.unlink()
        return json.loads(cached_build(kind, inputs, write).read_text())


def run(command: Sequence[str | Path], folder: Path) -> None:
    """Runs a tool, whose output goes to a log in the folder."""
    log = folder / "log.txt"
    # A make that called us must not lend its jobs or its variables.
    environment = {name: value for name, value in os.environ.items() if name != "MAKEFLAGS"}
    # Huge pages take about a tenth off Yosys's time.
    environment.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
    with log.open("a") as output:
        tool = processes.run(command, cwd=folder, env=environment, stdout=output, stderr=output)
    if status := tool.returncode:
        lines = log.read_text(errors="replace").splitlines()
        cause = next(
            (line for line in lines if re.search("error:|ERROR|%Error|%Warning", line)),
            f"status {status}",
        )
        if status == -signal.SIGKILL:
            cause = "it was killed, perhaps for lack of memory"
        raise DeviceError(f"{Path(command[0]).name} failed: {cause.strip()} (see {log})")
