"""Installs the pinned Verilator and Yosys from conda-forge into a folder, without conda.

Pins that follow the folder are installed in their place.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

# Verilator's FST writer needs the two compressors.
SIMULATOR = ["verilator ==5.052", "lz4-c ==1.9.4", "lz4-c-static ==1.9.4", "zlib"]
PINS = [*SIMULATOR, "yosys ==0.69"]


async def install_into(prefix: Path, pins: list[str]) -> None:
    records = await solve(["conda-forge"], pins, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=prefix, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(install_into(Path(sys.argv[1]).resolve(), sys.argv[2:] or PINS))
    # A thread of rattler's may still use the interpreter, and would abort it while it shuts down.
    os._exit(0)
