"""Follows a page in one shell, as its reader would."""

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

from support.machines import ROOT
from system.manual.pages import blocks_of, set_up_named_in

MARK = "=== block ==="


def commands_of(block):
    if block.language == "console":
        return "\n".join(line[2:] for line in block.text.splitlines() if line.startswith("$ "))
    # This test is one of those that it would run.
    return re.sub(r"(?m)^make test(-full)? .*", "", block.text)


def shown_output(block):
    lines = block.text.splitlines() if block.language == "console" else []
    return [line.strip() for line in lines if not line.startswith(("$ ", "..."))]


def script_of(blocks):
    """A page's Python is one program, so it runs when the reader has reached its last part."""
    python = [block for block in blocks if block.language == "python"]
    yield "set -e -o pipefail"
    for block in blocks:
        yield f"echo {MARK}"
        if block.file:
            yield f"printf %s {shlex.quote(block.text)} >{block.file}"
        elif block.language in ("sh", "console"):
            # The shell would pass over the failure of `a` in `a && b`.
            for command in commands_of(block).replace("\\\n", "").splitlines():
                yield command
                yield "[ $? = 0 ]"
        elif python and block is python[-1]:
            yield f"python -c {shlex.quote(''.join(each.text for each in python))}"


def newcomers_environment(home):
    ours = (str(ROOT), str(Path(sys.executable).parent))
    path = [folder for folder in os.environ["PATH"].split(":") if not folder.startswith(ours)]
    unwanted = ("ZYNTRU_", "PYTHON", "PYTEST_", "MAKE", "MFLAGS", "VIRTUAL_ENV", "OPENSSL_CONF")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    return kept | {"PATH": ":".join(path), "HOME": str(home)}


def follow(text, folder, environment, log):
    """Raises if a command fails, or does not print what the page shows."""
    blocks = [*set_up_named_in(text), *blocks_of(text)]
    command = ["bash", "-c", "\n".join(script_of(blocks))]
    with log.open("w") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        shell = subprocess.Popen(
            command, cwd=folder, env=environment, start_new_session=True, **streams
        )
    try:
        status = shell.wait(timeout=3600)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGTERM)
    outputs = log.read_text(errors="replace").split(f"{MARK}\n")[1:]
    assert status == 0, f"this failed:\n{blocks[len(outputs) - 1].text}\n{outputs[-1][-3000:]}"
    for block, printed in zip(blocks, outputs, strict=True):
        lines = (re.sub(r"\d+", r"\\d+", re.escape(line)) for line in shown_output(block))
        pattern = ".*".join(rf"^\s*{line}\s*$" for line in lines)
        assert re.search(pattern, printed, re.M | re.S), (
            f"this printed\n{printed}\nfor\n{block.text}"
        )
