"""Lark's parsers for the two grammars, kept between runs in the user's cache folder."""

from __future__ import annotations

import contextlib
import functools
import io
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
    """The parser of `name.lark`. The cache only saves time: whatever is wrong with it, we build."""
    grammar = Path(__file__).with_name(f"{name}.lark").read_text(encoding="utf-8")
    grammar = grammar.replace("{{gap}}", _GAP).replace("{{operand}}", _OPERAND)
    key = zlib.crc32(f"{grammar}{_STARTS[name]}{lark.__version__}{sys.version}".encode())
    file_name = f"{name}-{key:08x}.tables"
    with contextlib.suppress(Exception):  # unpickling can raise anything
        return _load(_cache_folder() / file_name)
    parser = lark.Lark(grammar, parser="lalr", start=_STARTS[name], propagate_positions=True)
    with contextlib.suppress(OSError, RuntimeError):  # the latter: the user has no home
        _save(parser, _cache_folder() / file_name)
    return parser


def _cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "irdef")


def _load(path: Path) -> lark.Lark:
    with path.open("rb") as file:
        if sys.platform != "win32":
            status = os.fstat(file.fileno())
            if status.st_uid != os.getuid() or status.st_mode & 0o022:
                raise PermissionError("a pickle that another user could have written")
        return lark.Lark.load(io.BytesIO(zlib.decompress(file.read())))


def _save(parser: lark.Lark, path: Path) -> None:
    """Readers see the whole file or none, and zlib's checksum catches later damage."""
    import tempfile

    tables = io.BytesIO()
    parser.save(tables)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(zlib.compress(tables.getvalue()))
        draft.chmod(0o600)
        draft.replace(path)
