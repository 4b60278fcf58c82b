"""The parts of assembly formats that take more than a line to read or write."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .._block import Block
from .._errors import VerifyError
from .._operation import Operation
from .._summaries import counted
from .._uniqued import Attribute, Type
from .layout import Layout, unmix
from .lookahead import ahead, separated_until
from .rules import mismatch

if TYPE_CHECKING:
    from .._context import Context
    from .._region import Region
    from .._text import Argument, OperandRef, Parser, Printer
    from .._values import Value

T = TypeVar("T")

_VISIBILITIES = ("public", "private", "nested")


def put(parser: Parser, attributes: dict[str, Any], name: str, value: Attribute | None) -> None:
    """Store an attribute that the dictionary before it may have given already."""
    if value is not None:
        if name in attributes:
            raise parser.error(f"the attribute '{name}' is given twice")
        attributes[name] = value


def only_type(types: Sequence[Type], what: str) -> Type:
    if len(types) != 1:
        raise VerifyError(f"{what} needs one type, but has {counted(len(types), 'type')}")
    return types[0]


def parse_type_of(parser: Parser, cls: type[Type], what: str, constraint: str) -> Any:
    """A field's type, which must be of the class that its constraint implies."""
    start = parser.position
    type_ = parser.type()
    if not isinstance(type_, cls):
        error = mismatch(what, constraint, type_)
        error.location = parser._source.location(start, parser.context)
        raise error
    return type_


def parse_type_list(parser: Parser) -> tuple[Type, ...]:
    """`a`, or any number of types as `(a, b)`."""
    return parser.delimited("(", ")", parser.type) if parser.peek("(") else (parser.type(),)


def type_list_text(printer: Printer, values: Sequence[Value[Any]]) -> str:
    text = printer.types_of(values)
    return text if len(values) == 1 and text[:1] != "(" else f"({text})"


def parse_size(parser: Parser) -> int | None:
    return None if parser.accept("?") else parser.integer()


def size_text(printer: Printer, size: int | None) -> str:
    return "?" if size is None else printer.integer_text(size)


def parse_groups(
    parser: Parser, group: Callable[[], Sequence[T]], *until: str
) -> list[Sequence[T]]:
    """`(a, b), (), (c)`"""

    def parenthesized() -> Sequence[T]:
        parser.expect("(")
        items = group()
        parser.expect(")")
        return items

    return list(separated_until(parser, parenthesized, *until)) if parser.peek("(") else []


def parse_mixed(parser: Parser) -> tuple[tuple[OperandRef, ...], tuple[int, ...]]:
    """`[0, %i]`"""

    def item() -> int | OperandRef:
        return parser.operand() if parser.at_operand() else parser.integer()

    return unmix(parser.delimited("[", "]", item))


def mixed_text(printer: Printer, items: Sequence[int | Value[Any]]) -> str:
    texts = [str(item) if isinstance(item, int) else printer.name_of(item) for item in items]
    return f"[{', '.join(texts)}]"


def parse_arguments(parser: Parser) -> tuple[Argument, ...]:
    return parser.separated(parser.argument) if parser.at_operand() else ()


def parse_bindings(
    parser: Parser, *until: str
) -> tuple[tuple[Argument, ...], tuple[OperandRef, ...]]:
    """`%a = %x, %b = %y`"""
    arguments, refs = [], []
    goes_on = parser.at_operand()
    while goes_on:
        arguments.append(parser.argument())
        parser.expect("=")
        refs.append(parser.operand())
        goes_on = parser.peek(",") and not ahead(parser, *until) and parser.accept(",")
    return tuple(arguments), tuple(refs)


def print_arguments(
    printer: Printer, arguments: Sequence[Value[Any]], bound_to: Sequence[Value[Any]] = ()
) -> None:
    """Names without locations, which MLIR's loops would not read."""
    if len(arguments) == len(bound_to) == 1:
        printer.write(f"{printer.name_of(arguments[0])} = {printer.name_of(bound_to[0])}")
        return
    names = map(printer.name_of, arguments)
    if bound_to:
        names = map("{} = {}".format, names, map(printer.name_of, bound_to))
    printer.write(", ".join(names))


def typed_arguments(arguments: Sequence[Argument], types: Sequence[Type]) -> Sequence[Argument]:
    if len(arguments) != len(types):
        wanted = counted(len(types), "argument")
        raise VerifyError(f"its region takes {wanted}, but {len(arguments)} are named")
    for index, argument in enumerate(arguments):
        argument.type = types[index]
    return arguments


def struct_keys(
    parser: Parser, required: Collection[str], optional: Collection[str] = ()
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


def clause_keys(parser: Parser, *keys: str, unless: Sequence[str] = ()) -> Iterator[str]:
    """Read the first word of each clause of an `oilist`. The caller reads the rest."""
    seen: set[str] = set()
    while key := next((each for each in keys if parser.peek(each)), None):
        if unless and ahead(parser, *unless):
            break
        if key in seen:
            raise parser.error(f"the clause '{key}' is given twice")
        parser.expect(key)
        seen.add(key)
        yield key


def parse_visibility(parser: Parser) -> str | None:
    return parser.keyword() if parser.peek_keyword() in _VISIBILITIES else None


def dictionaries(parser: Parser, entries: Sequence[Mapping[str, Attribute]]) -> Attribute | None:
    """The attributes of a function's arguments, or of its results, if any has some."""
    context = parser.context
    return context._core.to_attribute(list(entries), context) if any(entries) else None


def entries(dictionaries: Sequence[Attribute] | None) -> list[Mapping[str, Attribute]]:
    return [each.context._core.entries_of(each) or {} for each in dictionaries or ()]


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


def with_terminator(parser: Parser, region: Region, cls: type[Operation]) -> Region:
    """Add the terminator that the text may leave out."""
    block = region._last or with_block(region).entry
    if block._last is None or "Terminator" not in block._last.TRAITS:
        context = parser.context
        context._require_op(cls)
        block.append(parser.create(cls, (), (), _implicit_attributes(cls, context)))
    return region


def _implicit_attributes(cls: type[Operation], context: Context) -> dict[str, Any]:
    attributes = cls._with_defaults({}, context)
    for name in ("_OPERANDS", "_RESULTS"):
        if isinstance(layout := getattr(cls, name, None), Layout):
            attributes = layout.record_empty(attributes, context)
    return attributes


def shows_terminator(region: Region) -> bool:
    """Whether an implicit terminator holds anything that would be lost without it."""
    last = None if region._first is None else region._first._last
    if last is None or last._operands or last._results or last._regions:
        return True
    return bool(last._attributes)
