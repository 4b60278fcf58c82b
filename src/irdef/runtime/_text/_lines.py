"""Reads an op whose line is an earlier one's, apart from the names of values.

It declines whatever it is not sure of. The general parser then reads the op, and reports any error.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .._uses import add_uses
from .._values import OpResult
from ._tokens import BLANK, SUFFIX, WORD

if TYPE_CHECKING:
    from .._block import Block
    from .._operation import Operation
    from ._parser import Parser

KnownLines = dict[tuple[str | None, ...], "Operation"]
"""The first op that was read from each text around names."""

_MOST_OPERANDS = 4
_TEXT = r"([^%\n]{0,200}+)"
# What comes next is part of the key, since it is how an op sees that an optional part is absent.
_NEXT_TOKEN = rf'(?=([%}}^"]|{WORD}(?!\s*+=)))'
_OPERANDS = r"(?:(%[\w$.#-]++)" + _TEXT
# The groups alternate between names and text. The last name is a blank.
_line = re.compile(
    rf"(?:(%{SUFFIX}) = |){_TEXT}{_OPERANDS * _MOST_OPERANDS}{'|)' * _MOST_OPERANDS}"
    rf"()\n{BLANK}{_NEXT_TOKEN}",
    re.ASCII,
).match
_new = object.__new__


def parse_lines(
    parser: Parser, block: Block, parse_operation: Callable[[Parser, Block], Operation]
) -> None:
    """Read ops into `block`, up to a label or the end of the region."""
    text, source, context, known = parser.text, parser._source, parser.context, parser._lines
    defined, awaited = parser._values.defined, parser._values.awaited
    position = parser.position
    while True:
        line = _line(text, position)
        if line is not None:
            parts = line.groups()
            first = known.get(parts[1::2])
            name = parts[0]
            if first is not None and not awaited and name not in defined:
                operands = _like_operands(first._operands, parts, defined)
                if operands is not None and (name is None or first._results):
                    op = _new(type(first))
                    op._context = context
                    op._operands = operands
                    op._attributes = first._attributes
                    op._successors = op._regions = op._results = ()
                    op._location = source
                    op._offset = line.start(2)
                    op._erased = False
                    if first._results:
                        result = _new(OpResult)
                        result._type = first._results[0]._type
                        result._owner = op
                        result._index = 0
                        result._uses = None
                        op._results = (result,)
                        if name is not None:
                            defined[name] = result
                    add_uses(op, operands)
                    block._link(op, None)
                    position = line.end()
                    continue
        parser.position = position
        if text[position : position + 1] in "^}":
            return
        op = parse_operation(parser, block)
        position = parser.position
        if line is not None and line.end() == position and _stands_for_others(op, line, parser):
            known[parts[1::2]] = op


def _like_operands(
    earlier: tuple[Any, ...], parts: tuple[str, ...], defined: dict[str, Any]
) -> tuple[Any, ...] | None:
    """The values that a line names, if they are in sight and have the earlier operands' types."""
    try:
        if len(earlier) == 2:
            left, right = defined[parts[2]], defined[parts[4]]
            is_like = left._type is earlier[0]._type and right._type is earlier[1]._type
            return (left, right) if is_like else None
        operands: tuple[Any, ...] = ()
        for operand in earlier:
            value = defined[parts[2 + 2 * len(operands)]]
            if value._type is not operand._type:
                return None
            operands += (value,)
    except KeyError:
        return None
    return operands


def _stands_for_others(op: Operation, line: re.Match[str], parser: Parser) -> bool:
    """Whether the line says all about `op`, and the names in it are its operands, in order."""
    start = line.start(2)
    if not (op._PURE_SYNTAX or line[2].startswith('"')) or not op._REGISTERED:
        return False
    if op._regions or op._successors or len(op._results) > 1 or op._offset != start:
        return False
    if op._location is not parser._source or parser._last_lookahead >= start:
        return False
    if parser._awaited_locations and parser._awaited_locations[-1][0] is op:
        return False
    parts = line.groups()
    if parts[2] is None:
        return not op._operands
    # With a name repeated, one of its places might be in a string or a comment.
    names = [name for name in parts[2:-2:2] if name is not None]
    return (
        op._operands == tuple(map(parser._values.defined.get, names))
        and len(set(names)) == len(names)
        and not any(text.lstrip().startswith("#") for text in parts[3:-2:2] if text)
    )
