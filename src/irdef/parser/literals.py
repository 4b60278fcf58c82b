"""The values of numbers, strings and type literals."""

from __future__ import annotations

import math
import re

from irdef.diagnostics import Code, Edit, Fix, Span

from . import tree
from .cursor import StatementError

_MAX_DIGITS = 1000
TYPE_LITERAL_HELP = (
    "type literals are scalars, and tensors, vectors and complex numbers of those, as in "
    "`tensor<4x?xf32>`; other types go by name, as in `MemRefOf<f32>` or `!ptr`"
)

ESCAPE = r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]{1,3}|[\s\S])"
_ESCAPED = dict(zip("abfnrtv\\'\"", "\a\b\f\n\r\t\v\\'\"", strict=True)) | {"\n": ""}
_CONTAINER = re.compile(r"(\w+)<((?:\s*(?:\d+|[?*]|\[\d+\])\s*x)*)\s*")
_DIMENSION = re.compile(r"(\[?)(\d+|[?*])")


def number(span: Span) -> int | float:
    text = span.text
    base = {"0x": 16, "0b": 2}.get(text[:2].lower(), 10)
    if len(text.replace("_", "")) > _MAX_DIGITS + (0 if base == 10 else 2):
        message = f"this number has more than {_MAX_DIGITS:,} digits"
        raise StatementError(span, message, code=Code.LIMIT)
    try:
        value = float(text) if base == 10 and re.search("[.eE]", text) else int(text, base)
    except ValueError:
        help = TYPE_LITERAL_HELP if re.match(r"[1-9]\d*x", text) else None
        raise StatementError(span, f"`{text}` is not a number", help=help) from None
    if value == math.inf:
        raise StatementError(span, f"`{text}` is too large for a float", code=Code.INVALID_VALUE)
    return value


def between_quotes(span: Span) -> Span:
    text = span.text
    prefix = text.index('"')
    quotes = 3 if text.startswith('"""', prefix) else 1
    return span.part(prefix + quotes, len(text) - quotes)


def unescape(span: Span) -> str:
    return re.sub(ESCAPE, lambda match: _escaped(span.part(*match.span())), span.text)


def _escaped(span: Span) -> str:
    code = span.text[1:]
    if code in _ESCAPED:
        return _ESCAPED[code]
    if code[0] in "01234567":
        return chr(int(code, 8))
    if len(code) == 1:
        fix = Fix.unsafe("for a backslash, write two", Edit(span.part(0, 0), "\\"))
        raise StatementError(span, f"`{span.text}` is not an escape", fix=fix)
    point = int(code[1:], 16)
    if 0xD800 <= point <= 0xDFFF or point > 0x10FFFF:
        raise StatementError(span, f"`{span.text}` is not a character", code=Code.INVALID_VALUE)
    return chr(point)


def type_literal(span: Span) -> tree.TypeLiteral:
    text = span.text
    head = _CONTAINER.match(text)
    assert head is not None
    inside = span.part(head.end(), len(text[:-1].rstrip()))
    element = tree.Name(inside, inside.text) if "<" not in inside.text else type_literal(inside)
    container = head[1]
    dimensions = list(_DIMENSION.finditer(text, *head.span(2)))
    for dimension in dimensions:
        if problem := _bad_dimension(container, dimension, len(dimensions)):
            raise StatementError(span.part(*dimension.span(2)), problem, code=Code.INVALID_VALUE)
    if container == "complex" or "*" in head[2]:
        return tree.TypeLiteral(span, container, None, (), element)
    shape = tuple(
        None if each[2] == "?" else int(number(span.part(*each.span(2)))) for each in dimensions
    )
    return tree.TypeLiteral(span, container, shape, tuple(bool(d[1]) for d in dimensions), element)


def _bad_dimension(container: str, dimension: re.Match[str], rank: int) -> str | None:
    is_scalable, size = dimension.groups()
    if container == "complex":
        return "a complex type has no shape"
    if container == "vector":
        return None if size.strip("0*?") else "a vector's sizes are positive numbers"
    if is_scalable:
        return "only a vector has scalable sizes"
    return "`*` stands for the whole shape" if size == "*" and rank > 1 else None
