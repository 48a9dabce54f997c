"""A waveform as one of a command's outputs."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from zyntru.errors import CheckFailed
from zyntru.formats.writing import Output, write_all


@contextlib.contextmanager
def recorded(target: Path | None, force: bool) -> Iterator[Path | None]:
    """Gives a simulator a file to record into, which then becomes the target.

    The waveform of a wrong result is kept too. After any other failure, the target stays as it was.
    """
    if target is None:
        yield None
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "waveform" + target.suffix.lower())
        try:
            yield path
        except CheckFailed:
            write_all([Output(target, path.read_bytes())], force)
            raise
        write_all([Output(target, path.read_bytes())], force)
