"""The patterns that tokens are made of."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from collections.abc import Callable
    from re import Match

# Blanks and comments. The empty branch spares the common case the cost of a repeated group.
BLANK = r"[ \n\t\r\0]*+(?://[^\n\r]*+(?:[ \n\t\r\0]*+//[^\n\r]*+)*[ \n\t\r\0]*+|)"
WORD = r"[A-Za-z_][\w$.]*+"
SUFFIX = r"(?:[0-9]++|[A-Za-z_$.-][\w$.-]*+)"  # what follows %, ^, # and !
STRING_START = r'"([^"\\\n\v\f]*+(?:\\(?:["\\nt]|[0-9A-Fa-f]{2})[^"\\\n\v\f]*+)*+)'
STRING = STRING_START + '"'


def compiled(pattern: str, method: str) -> Callable[..., Any]:
    """A method of a regular expression, which is compiled when it is first called."""

    def first_call(*arguments: object) -> Any:
        import re  # slow to import, and a program that reads no text does without

        cast("Any", call).__setstate__(
            (getattr(re.compile(pattern, re.ASCII), method), (), {}, None)
        )
        return call(*arguments)

    call = partial(first_call)  # later calls go through it without running Python code
    return call


def token(pattern: str) -> Callable[[str, int], Match[str] | None]:
    """A matcher for `pattern` and the blanks after it."""
    return compiled(pattern + BLANK, "match")
