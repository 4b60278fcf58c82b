"""The parts of assembly formats that take more than a line to read or write."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .._block import Block
from .._errors import VerifyError
from .._making import append_new
from .._region import Region
from .._summaries import counted
from .._uniqued import Type
from .lookahead import ahead
from .op import Op
from .op_syntax import parsed, result_types
from .pieces import unfit

if TYPE_CHECKING:
    from .._text import Argument, OperandRef, Parser, Printer

T = TypeVar("T")


def parse_size(parser: Parser) -> int | None:
    return None if parser.accept("?") else parser.integer()


def parse_index(parser: Parser) -> int | OperandRef:
    return parser.operand() if parser.at_operand() else parser.integer()


def parallel(*lists: Sequence[Any] | None) -> Iterator[tuple[Any, ...]]:
    """Each position in some lists, with their items there."""
    if len(lengths := {len(each or ()) for each in lists}) > 1:
        raise unfit()
    return zip(range(max(lengths)), *(each or () for each in lists), strict=True)


def separated(printer: Printer, each: Iterable[T]) -> Iterator[T]:
    """Print the commas of a list."""
    for position, item in enumerate(each):
        printer.write(", " if position else "")
        yield item


def typed_arguments(*fields: tuple[Any, Any]) -> Sequence[Argument]:
    """A region's arguments, given the name and the type of each field, or lists of them."""
    found: list[Argument] = []
    for names, types in fields:
        names, types = ((names,), (types,)) if isinstance(types, Type) else (names, types)
        if len(names) != len(types):
            counts = f"{counted(len(types), 'type')} for {counted(len(names), 'name')}"
            raise VerifyError(f"needs as many types as it names arguments, but has {counts}")
        for argument, type_ in zip(names, types, strict=True):
            argument.type = type_
            found.append(argument)
    return found


def struct_keys(
    parser: Parser,
    required: Collection[str],
    optional: Collection[str] = (),
    formerly: Mapping[str, str] | None = None,
) -> Iterator[str]:
    """Read `key =` in any order. The caller reads each value."""
    seen: set[str] = set()
    keys = (*required, *optional)
    while len(seen) < len(keys):
        is_complete = seen.issuperset(required)
        before = parser.position
        if seen and not parser.accept(","):
            break
        start = parser.position
        key = parser.peek_keyword() and parser.keyword()
        if key and formerly:
            key = formerly.get(key, key)
        if is_complete and not (key and parser.peek("=")):
            parser.advance(before)  # what follows belongs to the rest of the format
            break
        if key in seen:
            raise parser.error(f"'{key}' is given twice", start)
        if key is None or key not in keys:
            choices = ", ".join(f"'{each}'" for each in keys if each not in seen)
            raise parser.error(f"expected one of {choices}", start)
        parser.expect("=")
        seen.add(key)
        yield key
    for key in required:
        if key not in seen:
            raise parser.error(f"'{key}' is missing: add `{key} = ...`")


def at_parameter(parser: Parser, start: int | None, at_value: Callable[[], bool]) -> bool:
    """Whether an optional one of `params` comes next. If so, its comma has been read."""
    before = parser.position
    if (before == start or parser.accept(",")) and at_value():
        return True
    parser.advance(before)
    return False


def clause_keys(
    parser: Parser,
    *keys: str,
    unless: Sequence[str] = (),
    formerly: Mapping[str, str] | None = None,
) -> Iterator[str]:
    """Read the first word of each clause of an `oilist`. The caller reads the rest."""
    seen: set[str] = set()
    words = (*keys, *formerly) if formerly else keys
    while word := next((each for each in words if parser.peek(each)), None):
        key = formerly.get(word, word) if formerly else word
        if unless and ahead(parser, *unless):
            break
        if key in seen:
            raise parser.error(f"the clause '{key}' is given twice")
        parser.expect(word)
        seen.add(key)
        yield key


def function_body(parser: Parser, arguments: Sequence[Argument]) -> Region:
    start = parser.position
    body = parser.region(arguments)
    if body._first is None:
        raise parser.error(
            "a function's body cannot be empty; to declare it, leave out `{}`", start
        )
    return body


def with_block(region: Region) -> Region:
    if region._first is None:
        region.append(Block())
    return region


def with_terminator(parser: Parser, region: Region, cls: type[Op]) -> Region:
    """Add the terminator that the text may leave out."""
    block = region._last or with_block(region).entry
    if block._last is None or "Terminator" not in block._last.TRAITS:
        parser.context._require_op(cls)
        schema = cls._SCHEMA
        attributes: dict[str, Any] = {}
        if schema.results.fields:
            result_types(parser, cls, [()] * len(schema.results.fields), attributes)
        nothing = [()] * len(schema.operands.fields)
        regions = [Region(Block()) for each in schema.regions.fields if each.arity == "one"]
        made = parsed(parser, cls, nothing, nothing, (), attributes, (), tuple(regions))
        append_new(made, block)
    return region


def shows_terminator(region: Region) -> bool:
    """Whether an implicit terminator holds anything that would be lost without it."""
    last = None if region._first is None else region._first._last
    if last is None or last._operands or last._results or last._attributes:
        return True
    # One with regions is there to give the op its results, and shows if there are any.
    is_plain = all(len(r.blocks) == 1 and not (r.arguments or r.entry.last) for r in last._regions)
    return not is_plain or bool(last._regions and region._op and region._op._results)
