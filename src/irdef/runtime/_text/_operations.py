"""The syntax of ops, blocks and regions."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .._block import Block
from .._changes import place_block, place_op
from .._errors import VerifyError
from .._making import append_new
from .._operation import NO_ATTRIBUTES, Operation, UnregisteredOp
from .._properties import all_attributes, drop_cache, entries_in
from .._region import Region
from .._values import BlockArgument
from ._location_syntax import parse_trailing_location
from ._repeated_lines import LONGEST_LINE, read_line
from ._scopes import BlockScope, value_key
from ._signatures import plain_arguments
from ._tokens import BLANK, SUFFIX, WORD, token

if TYPE_CHECKING:
    from .._uniqued import Attribute
    from ._parser import Parser
    from ._repeated_lines import ReadLines
    from ._signatures import Argument

# An op's class, what parses the text after its name, and such texts that were read before.
OpSyntax = tuple[type[Operation], Callable[["Parser"], Operation], "ReadLines | None"]
_ResultGroup = tuple[str, int, int]  # name, size and offset

value_name = token(f"(%{SUFFIX})")
block_label = token(rf"(\^{SUFFIX})")
# A result and a name. Then, unless it opens a region, the rest of the line and what follows it.
_plain_head = token(
    rf'(?:(%{SUFFIX}) = |)({WORD}|"[\w$.]++")'
    rf'(?=([^\n]{{0,{LONGEST_LINE}}}+)(?<!{{)\n{BLANK}(%(?={SUFFIX} = )|{WORD}|[}}^"])|)'
)
# From the operands to the type of a generic op that has at most properties, and those seen before.
_plain_middle = token(r"\) (?:<(\{[^{}]{0,400}+\})> |):")
_is_no_name = re.compile(r"|[su]?i[0-9]+").fullmatch  # as an integer type is not


def parse_operation(parser: Parser, block: Block) -> Operation:
    """Read one op and add it to `block`."""
    text = parser.text
    start = parser._results_start = parser.position
    head = _plain_head(text, start)
    groups: Sequence[_ResultGroup] = ()
    if head is not None and (syntax := parser._syntaxes.get(head[2])) is not None:
        result, _, line, following = head.groups()
        parser._op_start = head.start(2)
        parser.position = head.end()
    else:
        result, line, groups = None, None, parse_result_groups(parser)
        syntax = _parse_name(parser)
        if head is not None:
            parser._syntaxes[head[2]] = syntax
    parser._op_class, parse, lines = syntax
    try:
        if head is None or line is None or lines is None:
            op = parse(parser)
        elif " loc(" not in line:
            op = read_line(parser, parse, lines, line, following, head.start(4))
        else:
            located = line.index(" loc(")
            op = read_line(parser, parse, lines, line[:located], "loc", head.end(2) + located + 1)
    except VerifyError as error:
        raise parser._blamed(error) from None
    if op._block is None:
        append_new(op, block)
    else:  # a hook has built it at some insertion point
        place_op(op, block)
    if text[parser.position : parser.position + 2] == "lo":
        parser._relocate(op, parse_trailing_location(parser))
    if result is not None:
        values = parser._values
        if len(op._results) == 1 and result not in values.defined and result not in values.awaited:
            values.defined[result] = op._results[0]
        else:
            _name_results(parser, op, [(result, 1, start)])
    elif groups:
        _name_results(parser, op, groups)
    return op


def parse_result_groups(parser: Parser) -> Sequence[_ResultGroup]:
    if not parser.at_operand():
        return ()
    groups = parser.separated(lambda: _parse_result_group(parser))
    parser.expect("=")
    return groups


def _parse_result_group(parser: Parser) -> _ResultGroup:
    name = value_name(parser.text, parser.position)
    if name is None:
        raise parser.expected("the name of a result, such as %0")
    parser.position = name.end()
    size = 1
    if parser.accept(":"):
        start = parser.position
        if parser.peek("-") or not parser.at_integer():
            raise parser.expected("the number of results")
        size = parser.integer()
        if not 0 < size < 2**63:
            raise parser.error(
                "the number of results must be at least 1, and fit in 64 bits", start
            )
    return name[1], size, name.start()


def _name_results(parser: Parser, op: Operation, groups: Sequence[_ResultGroup]) -> None:
    named, count = sum(size for _, size, _ in groups), len(op._results)
    if named != count:
        has = f"{count or 'no'} result{'' if count == 1 else 's'}"
        raise parser.error(f"'{op.name}' has {has}, but the left side names {named}", groups[0][2])
    results = iter(op._results)
    for name, size, at in groups:
        for number in range(size):
            parser._values.define(value_key(name, number), next(results), at)


def _parse_name(parser: Parser) -> OpSyntax:
    start = parser._op_start = parser.position
    find = parser.context._op_class
    if parser.at_string():
        name = parser.string()
        if not name or "\0" in name:
            raise parser.error("the name of an op cannot be empty or hold a null character", start)
        cls = parser._look_up(find, name, start) or UnregisteredOp
        lines: ReadLines | None = None if "Caches" in cls.TRAITS else {}
        return cls, lambda _: _parse_generic(cls, name, parser), lines
    if _is_no_name(parser.peek_keyword() or ""):
        raise parser.expected("an op")
    word = name = parser.keyword()
    if "." not in word:
        if not parser._default_dialect:
            raise parser.error(
                f"unknown op '{word}'; write its dialect too: 'dialect.{word}'", start
            )
        name = f"{parser._default_dialect}.{word}"
    known = parser._look_up(find, name, start)
    if known is None:
        message = f"the dialect of '{name}' is not loaded, so the op must be in the generic form"
        raise parser.error(message, start)
    parse = getattr(known, "_parse", None)
    if parse is None:
        raise parser.error(f"'{name}' has no custom syntax; write it in the generic form", start)
    return known, parse, {} if known._PLAIN_SYNTAX else None


def _parse_generic(cls: type[Operation], name: str, parser: Parser) -> Operation:
    """`(operands)[successors] <properties> (regions) {attributes} : type`"""
    parser.expect("(")
    operands = parser.operands()
    successors: tuple[Block, ...] = ()
    regions: tuple[Region, ...] = ()
    attributes: dict[str, Attribute] = NO_ATTRIBUTES
    middle = _plain_middle(parser.text, parser.position)
    properties = parser._known_attributes.get(middle[1]) if middle else None
    if middle and (properties is not None or middle[1] is None):
        parser.position = middle.end()
    else:
        parser.expect(")")
        if parser.peek("["):
            if cls is not UnregisteredOp and "Terminator" not in cls.TRAITS:
                raise parser.error(f"'{name}' is not a terminator, so it cannot have successors")
            parser.expect("[")
            successors = parser.separated(parser.successor)
            parser.expect("]")
        if parser.accept("<"):
            properties = parser.attribute()
            parser.expect(">")
        if parser.accept("("):
            regions = _parse_generic_regions(parser, cls)
        if parser.peek("{"):
            attributes = {}
            parser.attr_dict(attributes)
        parser.expect(":")
    at = parser.position
    inputs, results = parser.function_type()
    if len(inputs) != len(operands):
        message = f"the op has {len(operands)} operand(s), but its type lists {len(inputs)}"
        raise parser.error(message, at)
    values = parser.resolve_all(operands, inputs)
    if cls is UnregisteredOp:
        op = parser.create(UnregisteredOp, values, results, attributes, successors, regions)
        op._name, op._properties = name, properties
        return op
    if attributes:
        attributes = all_attributes(parser.context, cls, entries_in(properties), attributes)
    elif (known := parser._known_properties.get((cls, properties))) is not None:
        attributes = known
    else:
        attributes = all_attributes(parser.context, cls, entries_in(properties), {})
        parser._known_properties[cls, properties] = attributes
    made = parser.create(cls, values, results, attributes, successors, regions)
    if "Caches" in cls.TRAITS:
        drop_cache(made)
    return made


def _parse_generic_regions(parser: Parser, cls: type[Operation]) -> tuple[Region, ...]:
    # Unlike a custom form, the generic one lets the default dialect of its surroundings in.
    dialect = cls.DEFAULT_DIALECT or parser._default_dialect
    regions = parser.separated(lambda: parse_region(parser, (), dialect))
    parser.expect(")")
    return regions


def parse_region(parser: Parser, arguments: Sequence[Argument], dialect: str | None) -> Region:
    """Read `{ ... }`, in which an op without a dialect's name belongs to `dialect`."""
    text, nesting, region = parser.text, parser._nesting, Region()
    if text[parser.position : parser.position + 2] == "{\n":
        parser.advance(parser.position + 2)
    else:
        parser.expect("{")
    if not arguments and text[parser.position : parser.position + 1] == "}":
        parser.advance(parser.position + 1)
        return region
    values, outer_dialect = parser._values, parser._default_dialect
    outside, visible = (
        (parser._op_class, parser._op_start, parser._results_start, parser._blocks),
        len(values.defined),
    )
    parser._blocks = blocks = BlockScope(parser)
    if dialect != outer_dialect:
        parser._enter_dialect(dialect)
    nesting.__enter__()  # a `with` would take twice as long
    try:
        block = region._first = region._last = _parse_entry(parser, arguments)
        block._region, region._length = region, 1
        while True:
            while (first := text[parser.position : parser.position + 1]) not in "^}":
                parse_operation(parser, block)
            if first == "}":
                parser.advance(parser.position + 1)
                break
            if not parser.at_successor():
                raise parser.expected("an op or '}'")
            place_block(block := _parse_block_header(parser), region)
    finally:
        nesting._depth -= 1
    blocks.finish()
    values.forget(visible)
    parser._op_class, parser._op_start, parser._results_start, parser._blocks = outside
    if dialect != outer_dialect:
        parser._enter_dialect(outer_dialect)
    return region


def _parse_entry(parser: Parser, arguments: Sequence[Argument]) -> Block:
    if parser.at_successor():
        if arguments:
            raise parser.error("the op has named this block's arguments, so it takes no label")
        return _parse_block_header(parser)
    block = Block()
    for argument in arguments if parser._values.awaited else ():
        if argument._name in parser._values.awaited:
            message = f"'{argument._name}' is used above, outside the region that it enters"
            raise parser.error(message, argument._start)
    if arguments:
        _bind_arguments(parser, block, arguments)
    return block


def _parse_block_header(parser: Parser) -> Block:
    label = block_label(parser.text, parser.position)
    if label is None:
        raise parser.expected("the label of a block")
    block = parser._blocks.define(label[1], parser.position)
    parser.position = label.end()
    if parser.peek("("):
        arguments = plain_arguments(parser) or _parse_arguments(parser)
        _bind_arguments(parser, block, arguments)
    parser.expect(":")
    return block


def _parse_arguments(parser: Parser) -> Sequence[Argument]:
    return parser.delimited("(", ")", lambda: parser.argument(typed=True))


def _bind_arguments(parser: Parser, block: Block, arguments: Sequence[Argument]) -> None:
    values: list[BlockArgument[Any]] = []
    scope = parser._values
    for index, argument in enumerate(arguments):
        name, at = argument._name, argument._start
        if argument.type is None:
            raise parser.error(f"the type of '{name}' is not known", at)
        value: BlockArgument[Any] = BlockArgument(argument.type, block, index, parser._source, at)
        if argument._location is not None:
            parser._relocate(value, argument._location)
        if name in scope.defined or name in scope.awaited:
            scope.define(name, value, at)
        else:
            scope.defined[name] = value
        values.append(value)
    block._arguments = tuple(values)
