"""The command line: every failure ends as one message and an exit status."""

import os
import signal
import sys
from collections.abc import Sequence

from zyntru.cli import console
from zyntru.cli.options import check_core, check_offload, check_standard_input
from zyntru.cli.parser import build_parser
from zyntru.errors import DeviceError, Error, InputError

KILLED_BY_SIGNAL = 128


def _fail(message: object, status: int) -> int:
    console.discard_unwritten(sys.stdout)
    console.say(message)
    return status


def main(words: Sequence[str] | None = None) -> int:
    console.open_closed_streams()
    try:
        arguments = build_parser().parse_args(words)
        check_standard_input(arguments)
        check_offload(arguments)
        check_core(arguments)
        arguments.run(arguments)
        sys.stdout.flush()
    except Error as error:
        return _fail(error, error.exit_status)
    except KeyboardInterrupt:
        return _fail("interrupted", KILLED_BY_SIGNAL + signal.SIGINT)
    except BrokenPipeError:
        console.discard_unwritten(sys.stdout)
        return KILLED_BY_SIGNAL + signal.SIGPIPE
    except OSError as error:
        return _fail(error, InputError.exit_status)
    except Exception as error:
        if os.environ.get("ZYNTRU_DEBUG"):
            raise
        advice = "set ZYNTRU_DEBUG=1 to see where"
        return _fail(
            f"unexpected {type(error).__name__}: {error} ({advice})", DeviceError.exit_status
        )
    return 0
