"""Reads an op whose line is an earlier one's, apart from the names of values.

It declines whatever it is not sure of. The general parser then reads the op, and reports any error.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from irdef._typing import TYPE_CHECKING, Any

from .._likeness import Likeness, can_have_likeness, type_of
from ._tokens import BLANK, SUFFIX, WORD

if TYPE_CHECKING:
    from .._block import Block
    from .._operation import Operation
    from .._values import Value
    from ._parser import Parser

KnownLines = dict[tuple[object, ...], Likeness]
"""What each text around names was read as, given the types of the values named."""

_NAME = r"(%[0-9A-Za-z_$.#-]++)"
# The groups are the result, the text up to the first operand, three operands, the rest of the line,
# and the next token. That is how an op sees that an optional part is absent.
_line = re.compile(
    rf"(?:(%{SUFFIX}) = |(?![}}^]))([ -$&-~]{{0,200}}+)"
    rf"(?:{_NAME}(?:, {_NAME}(?:, {_NAME}|)|)|)(.{{0,400}}+)"
    rf'(?<!\{{)\n{BLANK}(?=%|([}}^"]|{WORD}(?!\s*+=)))',
    re.ASCII,
).match
_split_at_names = re.compile(_NAME, re.ASCII).split
_new = object.__new__


def parse_lines(
    parser: Parser, block: Block, parse_operation: Callable[[Parser, Block], Operation]
) -> None:
    """Read ops into `block`, up to a label or the end of the region."""
    text, source, known, position = parser.text, parser._source, parser._lines, parser.position
    defined, awaited = parser._values.defined, parser._values.awaited
    op_names, dialect = parser.context._ops, parser._default_dialect
    key: tuple[object, ...]
    operands: tuple[Value[Any], ...] = ()
    while True:
        line = _line(text, position)
        if line is None:
            if text[position : position + 1] in "^}":
                parser.position = position
                return
        else:
            name, head, first, second, third, tail, after = line.groups()
            if after and after in op_names:
                after = ""  # no op reads another's name, whichever that is
            try:
                if "%" in tail:
                    pieces = _split_at_names(text[line.end(2) : line.end(6)])
                    operands = tuple(map(defined.__getitem__, pieces[1::2]))
                    key = (head,), after, *pieces[::2], *map(type_of, operands)
                elif third:
                    operands = one, two, three = defined[first], defined[second], defined[third]
                    key = head, tail, after, one._type, two._type, three._type
                elif second:
                    operands = one, two = defined[first], defined[second]
                    key = head, tail, after, one._type, two._type
                elif first:
                    operands = (defined[first],)
                    key = head, tail, after, operands[0]._type
                else:
                    operands = ()
                    key = head, tail, after
            except KeyError:
                line = None
            else:
                like = known.get(key) or known.get((dialect, key))
                if like is not None and (
                    name is None or not (like.result_type is None or awaited or name in defined)
                ):
                    result = like.append(
                        like, _new(like.cls), operands, block, source, line.start(2)
                    )
                    if name is not None:
                        defined[name] = result
                    position = line.end()
                    continue
        parser.position = position
        op = parse_operation(parser, block)
        position = parser.position
        if line is not None and line.end() == position and _says_all(line, op, operands, parser):
            is_name_whole = line[2].startswith((op.NAME, '"'))
            known[key if is_name_whole else (dialect, key)] = Likeness(op)


def _says_all(
    line: re.Match[str], op: Operation, named: tuple[Value[Any], ...], parser: Parser
) -> bool:
    """Whether the line says all about `op`, and the values that it names are the operands."""
    start, awaited = line.start(2), parser._awaited_locations
    if start != op._offset or op._location is not parser._source or parser._last_lookahead >= start:
        return False
    if op._operands != named or len(op._results) > 1 or (awaited and awaited[-1][0] is op):
        return False
    if not (op._PURE_SYNTAX or (line[2][:1] == '"' and op._REGISTERED and can_have_likeness(op))):
        return False
    # With a name repeated, one of its places might be in a string or a comment. And a result's
    # number may stand apart from its name.
    if len(named) > 1 and len(set(named)) < len(named):
        return False
    return "#" not in line[6] or not re.search(rf"{_NAME}\s++#", line[0])
