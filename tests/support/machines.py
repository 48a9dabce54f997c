"""The three machines that run our test programs: this host, the virtual board and QEMU.

`host`, `board` and `qemu` give the command line for a program, named as its CMake target. Builds
are looked for under `build/`, or under the folder that ZYNTRU_BUILD names. Anything missing fails
the test; nothing is skipped.
"""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from zyntru.rtl.workshop import BUILD

ROOT = Path(__file__).resolve().parents[2]
# With this setting, another build of the host's programs need not compile the RTL again.
BUILT_FABRIC = f"ZYNTRU_FABRIC_FROM={BUILD / 'host'}"
QEMU = "qemu-system-arm"


def built(preset: str, name: str) -> Path:
    """The path of a program that a CMake preset has built."""
    path = BUILD / preset / "bin" / name
    if not path.is_file():
        pytest.fail(f"{path} is not built: run `make setup`", pytrace=False)
    return path


def host(name: str) -> list[str]:
    """Runs a program on this machine, under the sanitizers."""
    return [str(built("sanitize", name))]


def board(name: str, *options: str) -> list[str]:
    """Runs firmware on the virtual board, which takes the options."""
    return [str(built("host", "zyntru-board")), *options, str(built("arm", name))]


def qemu(name: str) -> list[str]:
    """Runs firmware on QEMU's Zynq, which has no fabric.

    Like a real board, it drops input that arrives before the firmware has started its UART, so
    wait for some output before sending any.
    """
    if shutil.which(QEMU) is None:
        pytest.fail(f"{QEMU} is not installed: run `make setup`", pytrace=False)
    machine = "-M xilinx-zynq-a9 -m 512 -display none -monitor none -nic none -no-reboot"
    second_uart = "-serial null -serial stdio"
    return [QEMU, *machine.split(), *second_uart.split(), "-kernel", str(built("arm", name))]


def exit_status(command: list[str], return_code: int, output: bytes) -> int:
    """The program's own status. QEMU gives 0 for any reset, so there the last line tells."""
    failure = re.search(rb"exit status (\d+)\n\Z", output) if command[0] == QEMU else None
    return int(failure[1]) if failure else return_code


def run(
    command: list[str], stdin: bytes = b"", timeout: float = 300
) -> subprocess.CompletedProcess[bytes]:
    """Runs a command line to its end. The return code is the program's own on every machine."""
    result = subprocess.run(command, input=stdin, capture_output=True, timeout=timeout, check=False)
    result.returncode = exit_status(command, result.returncode, result.stdout)
    return result
