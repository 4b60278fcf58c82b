"""How commands talk to the user."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import TextIO


class UsageError(Exception):
    """The command cannot do its job as it was called. It ends with exit status 2."""


def output(result: str | bytes) -> None:
    """The one way to stdout: in UTF-8 whatever the locale, and all of it or else an error."""
    if sys.stdout is None:
        raise UsageError("cannot write the result: stdout is closed")
    data = result.encode(errors="backslashreplace") if isinstance(result, str) else result
    rest = memoryview(data)
    sys.stdout.flush()  # what a hook or a pass has printed
    while rest:  # unbuffered, as under `python -u`, it may take only a part
        rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.flush()


def write(stream: TextIO, text: str) -> None:
    """For messages. Characters that the stream's encoding lacks are written as escapes."""
    encoding = stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))


def complain(message: str) -> None:
    write(sys.stderr, f"irdef: error: {message}\n")


def progress(message: str) -> None:
    if sys.stderr.isatty():
        write(sys.stderr, f"{message}\n")


def has_colour(stream: TextIO | None) -> bool:
    return (
        bool(stream and stream.isatty())
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
    )
