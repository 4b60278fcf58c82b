"""How commands talk to the user."""

from __future__ import annotations

import os
import sys

from irdef._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import TextIO


class UsageError(Exception):
    """The command cannot do its job as it was called. It ends with exit status 2."""


def write(stream: TextIO, text: str) -> None:
    """Characters that the stream's encoding lacks are written as escapes."""
    encoding = stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))


def complain(message: str) -> None:
    write(sys.stderr, f"irdef: error: {message}\n")


def progress(message: str) -> None:
    if sys.stderr.isatty():
        write(sys.stderr, f"{message}\n")


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
