"""Lark's parsers for the two grammars, kept between runs in the user's cache folder."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
import zlib
from pathlib import Path

import lark

_STARTS = {"spec": ["declaration", "item", "case", "row", "interpolation"], "format": ["format"]}

_GAP = r"(?:\s|\/\/[^\n]*)*+"
_INFIX = rf"(?:and|or|not\s+in|in|is|if|else|for|as|where)(?![\w$]){_GAP}"
# After a word, `[` and `(` with no space before them, and `-` with one after it, carry on from it.
_START = r'(?:[\w"?~#]|![A-Za-z_]|(?<!\w)[\[(]|-[^\s>])'
# Words such as `in` are names or operators. The two alternate, so such words are skipped in pairs.
_OPERAND = rf"{_GAP}(?:{_INFIX}{_INFIX}(?={_START}))*+(?!{_INFIX}{_START})(?:[(]|-(?!>)|{_START})"


@functools.cache
def parser_for(name: str) -> lark.Lark:
    """The parser of `name.lark`."""
    grammar = Path(__file__).with_name(f"{name}.lark").read_text(encoding="utf-8")
    grammar = grammar.replace("{{gap}}", _GAP).replace("{{operand}}", _OPERAND)

    # Lark checks that its cache is current. The key only keeps installations from taking turns.
    key = zlib.crc32(f"{grammar}{lark.__version__}{sys.version}".encode())
    cache = _cache_file(f"{name}-{key:08x}.cache") or False
    return lark.Lark(
        grammar, parser="lalr", start=_STARTS[name], propagate_positions=True, cache=cache
    )


def _cache_file(name: str) -> str | None:
    """A file that only this user can write, if there can be one."""
    with contextlib.suppress(OSError, RuntimeError):  # the latter: the user has no home
        path = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "irdef", name)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _is_private(path.parent):
            if not (path.exists() and _is_private(path)):
                path.unlink(missing_ok=True)
                path.touch(0o600)
            return str(path)
    return None


def _is_private(path: Path) -> bool:
    """Lark's cache is a pickle, so whoever can write it can run code."""
    status = path.stat()
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
