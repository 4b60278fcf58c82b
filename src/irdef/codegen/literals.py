"""Python's spelling of constants. A user's text stays text in all of them."""

from __future__ import annotations

import functools
import re
import textwrap
from collections.abc import Iterable

from .wrapping import INDENT, WIDTH


def _escaped(text: str) -> str:
    return "".join(
        character if character.isprintable() and character != "\\" else ascii(character)[1:-1]
        for character in text
    )


@functools.lru_cache(maxsize=1024)
def string(text: str) -> str:
    escaped = _escaped(text)
    if '"' in text and "'" not in text:
        return f"'{escaped}'"
    return '"' + escaped.replace('"', '\\"') + '"'


def constant(value: float | str | None) -> str:
    if isinstance(value, str):
        return string(value)
    return hex(value) if isinstance(value, int) and value.bit_length() > 2000 else repr(value)


def tuple_of(items: Iterable[str]) -> str:
    parts = list(items)
    if len(parts) == 1:
        return parts[0][1:] if parts[0].startswith("*") else f"({parts[0]},)"
    return f"({', '.join(parts)})"


def strings(texts: Iterable[str]) -> str:
    return tuple_of(map(string, texts))


def mapping(pairs: Iterable[tuple[str, str]]) -> str:
    return f"{{{', '.join(f'{string(key)}: {string(value)}' for key, value in pairs)}}}"


def comment(text: str) -> str:
    """Text for one line of a comment, which must not declare the file's encoding either."""
    return _escaped(text).replace("coding:", "coding_").replace("coding=", "coding_")


def docstring(text: str, depth: int) -> str:
    margin = INDENT * depth
    lines = [_escaped(line.expandtabs(4).rstrip()) for line in text.strip().split("\n")]
    body = "\n".join(part for line in lines for part in _filled(line, WIDTH - len(margin) - 6))
    body = re.sub(r'"(?=""|\Z)', r'\\"', body)
    quoted = f'"""{body}\n"""' if "\n" in body else f'"""{body}"""'
    return textwrap.indent(quoted, margin)


def _filled(line: str, width: int) -> list[str]:
    if len(line) <= width:
        return [line]
    return textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)


def sorted_names(names: Iterable[str]) -> list[str]:
    """In the order that linters want: constants, classes, then the rest, with 2 before 10."""
    return sorted(names, key=lambda name: (name_rank(name), natural_key(name)))


def name_rank(name: str) -> int:
    stem = name.lstrip("_")
    return 0 if len(stem) > 1 and stem.isupper() else 1 if stem[:1].isupper() else 2


def natural_key(name: str) -> str:
    return re.sub(r"[1-9]\d*", lambda digits: f"1{len(digits[0]):04}{digits[0]}", name)
