"""hw/sources.f: the RTL's files, in an order in which every tool can read them.

hw/core/sources.f has the further files of the core without a CPU.
"""

import re
from collections.abc import Iterable
from pathlib import Path

# The packages of the presets and of the core take the place of hw/zyntru_design_pkg.sv.
# Only the explorer builds what is in research/.
UNLISTED = {"presets", "core", "research"}


def packages_used(path: Path) -> list[str]:
    code = re.sub(r"//.*", "", path.read_text())
    return sorted(set(re.findall(r"\b(\w+_pkg)::", code)) - {path.stem})


def listing(files: Iterable[Path], folder: Path) -> str:
    """The packages come first, each after those that it uses."""
    paths = sorted(files)
    waiting = {path.stem: path for path in paths if path.stem.endswith("_pkg")}
    packages = []

    def place(name: str) -> None:
        if path := waiting.pop(name, None):
            for used in packages_used(path):
                place(used)
            packages.append(path)

    for name in list(waiting):
        place(name)
    ordered = [*packages, *(path for path in paths if path not in packages)]
    return "".join(f"{path.relative_to(folder)}\n" for path in ordered)


def generate(project: Path) -> dict[str, str]:
    hardware, core = project / "hw", project / "hw/core"
    every = hardware.rglob("*.sv")
    listed = (path for path in every if path.relative_to(hardware).parts[0] not in UNLISTED)
    return {
        "hw/sources.f": listing(listed, hardware),
        "hw/core/sources.f": listing(core.glob("*.sv"), core),
    }
