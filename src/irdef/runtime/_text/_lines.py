"""Reads an op whose line is an earlier one's, apart from the names of values.

It declines whatever it is not sure of. The general parser then reads the op, and reports any error.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .._per_class import PerClass
from .._uses import add_uses
from .._values import OpResult
from ._tokens import BLANK, SUFFIX, WORD

if TYPE_CHECKING:
    from .._block import Block
    from .._operation import Operation
    from .._values import Value
    from ._parser import Parser
    from ._scopes import ValueScope

KnownLines = dict[tuple[str | None, ...], "_Reading"]
"""What each text around names was read as."""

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


class _Reading:
    """All of an op but which values it uses. A hook may change the op itself later."""

    __slots__ = ("attributes", "cls", "context", "operand_types", "repeat", "result_type", "source")

    def __init__(self, op: Operation) -> None:
        self.cls = type(op)
        self.repeat = _REPEAT[type(op)]
        self.context = op._context
        self.source = op._location
        self.attributes = op._attributes
        self.operand_types = [value._type for value in op._operands]
        self.result_type = op._results[0]._type if op._results else None


def parse_lines(
    parser: Parser, block: Block, parse_operation: Callable[[Parser, Block], Operation]
) -> None:
    """Read ops into `block`, up to a label or the end of the region."""
    text, known, values = parser.text, parser._lines, parser._values
    position = parser.position
    while True:
        line = _line(text, position)
        if line is not None:
            parts = line.groups()
            first = known.get(parts[1::2])
            if first is not None and first.repeat(first, parts, line, values, block):
                position = line.end()
                continue
        parser.position = position
        if text[position : position + 1] in "^}":
            return
        op = parse_operation(parser, block)
        position = parser.position
        if (
            line is not None
            and line.end() == position
            and line.start(2) == op._offset
            and _stands_for_others(op, parts, parser)
        ):
            known[parts[1::2]] = _Reading(op)


def _repeat(
    first: _Reading, parts: tuple[str, ...], line: re.Match[str], values: ValueScope, block: Block
) -> bool:
    """Add an op like `first`, if the values named are in sight and have its operands' types."""
    defined, types, name = values.defined, first.operand_types, parts[0]
    if values.awaited or name in defined:
        return False
    operands: tuple[Value[Any], ...] = ()
    try:
        if len(types) == 2:
            operands = left, right = defined[parts[2]], defined[parts[4]]
            if left._type is not types[0] or right._type is not types[1]:
                return False
        else:
            for type_ in types:
                operands += (defined[parts[2 + 2 * len(operands)]],)
                if operands[-1]._type is not type_:
                    return False
    except KeyError:
        return False
    op = _new(first.cls)
    if first.result_type is not None:
        result = _new(OpResult)
        result._type = first.result_type
        result._owner = op
        result._index = 0
        result._uses = None
        op._results = (result,)
        if name is not None:
            defined[name] = result
    elif name is None:
        op._results = ()
    else:
        return False
    op._context = first.context
    op._operands = operands
    op._attributes = first.attributes
    op._successors = op._regions = ()
    op._location = first.source
    op._offset = line.start(2)
    op._erased = False
    op._block = block
    op._next = None
    op._previous = previous = block._last
    if previous is None:
        block._first = op
    else:
        previous._next = op
    block._last = op
    add_uses(op, operands)
    return True


_REPEAT = PerClass(_repeat)


def _stands_for_others(op: Operation, parts: tuple[str, ...], parser: Parser) -> bool:
    """Whether the line says all about `op`, and the names in it are its operands, in order."""
    if not (op._PURE_SYNTAX or parts[1].startswith('"')) or not op._REGISTERED:
        return False
    if op._regions or op._successors or len(op._results) > 1:
        return False
    if op._location is not parser._source or parser._last_lookahead >= op._offset:
        return False
    if parser._awaited_locations and parser._awaited_locations[-1][0] is op:
        return False
    if parts[2] is None:
        return not op._operands
    # With a name repeated, one of its places might be in a string or a comment.
    names = [name for name in parts[2:-2:2] if name is not None]
    return (
        op._operands == tuple(map(parser._values.defined.get, names))
        and len(set(names)) == len(names)
        and not [text for text in parts[3:-2:2] if text and text.lstrip().startswith("#")]
    )
