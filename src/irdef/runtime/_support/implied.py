"""Regions that a spec describes: making one, and telling whether a region is that one."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .._block import Block
from .._changes import announce, listening, place_block
from .._errors import VerifyError
from .._insertion import InsertionPoint
from .._making import inherit_location, stand_in
from .._operation import Operation
from .._region import Region
from .._uses import drop_uses
from .errors import UNDEFINED, undefined
from .pieces import later
from .recipes import Step, follow, recipe_of
from .values import types

if TYPE_CHECKING:
    from .._text import Parser, Printer
    from .._uniqued import Attribute, Type
    from .._values import Value
    from .fields import Field

    _Field = Field[Any, Any]


def entry_block(op: Operation, field: _Field) -> Block:
    return Block(*_entry_types(op, field))


def _entry_types(op: Operation, field: _Field) -> tuple[Type, ...]:
    assert field.formula
    try:
        return tuple(field.formula.of(op))
    except UNDEFINED as cause:
        raise undefined(f"region {field.name}", cause, {}) from cause


def has_payload(op: Operation, field: _Field) -> bool:
    """Whether its formula reads the region itself, for the op that the text names."""
    assert field.implied
    return any(getattr(type(op), name, None) is field for name in field.implied.names)


def implied_block(op: Operation, field: _Field) -> Block:
    entry = _entry_types(op, field)
    if (steps := _recipe(op, field, entry)) is not None:
        return follow(steps, entry, op)
    block = _sketch(op, field)
    for argument in block._arguments:
        argument._location, argument._offset = op._location, op._offset
    for inner in list(block.walk()):
        inherit_location(inner, op)
        announce(inner)
    return block


def _recipe(op: Any, field: _Field, entry: tuple[Type, ...]) -> list[Step] | None:
    """It is cached by types and attributes. There is none if it reads operands or a payload."""
    assert field.implied
    key: list[object] = [type(op), field, entry]
    for name in field.implied.names:
        read = op._SCHEMA.fields.get(name)
        if read is not None and read.role == "attribute":
            key.append(op._attributes.get(read.name))
        elif read is not None and read.role in ("operand", "region"):
            return None
        elif name != "context" and (read is None or read.role != "argument"):
            key += [each._type for each in op._operands + op._results]
            key += map(op._attributes.get, op.PROPERTIES)
    known: dict[object, list[Step] | None] = op._context._constants
    if (found := tuple(key)) not in known:
        _discard(block := _sketch(op, field))
        known[found] = recipe_of(block)
    return known[found]


def _sketch(op: Operation, field: _Field) -> Block:
    """The implied block, of which no listener has heard."""
    assert field.implied
    actual, block = field.__get__(op), entry_block(op, field)
    with listening(None), op._context:
        scratch = Region(block)
        twin = stand_in(op, op._operands, [each._type for each in op._results], op._attributes)
        twin._regions = tuple([scratch if each is actual else each for each in op._regions])
        arguments = [actual if each is scratch else each for each in field.implied.arguments(twin)]
        try:
            with InsertionPoint(block):
                field.implied.function(*arguments)
        except UNDEFINED as cause:
            _discard(block)
            message = f"the region `{field.name}` cannot be made"
            raise undefined("", cause, {}, message) from cause
        block.detach()
    return block


def _discard(block: Block) -> None:
    for op in block.walk():
        drop_uses(op, op._operands + op._successors)


def imply_regions(op: Any) -> None:
    """Fill in the regions that the text of an op has left out."""
    for field in op._SCHEMA.implied:
        old = field.__get__(op)
        if old._first is None:
            op._check()  # the formula may rely on the rules
            block, region = implied_block(op, field), Region()
            place_block(block, region)
            region._op = op
            op._regions = tuple([region if each is old else each for each in op._regions])


def is_implied(region: Region) -> bool:
    """Whether it computes what the implied one does.

    Passes merge equal pure ops and move constants out. That makes no difference.
    """
    op: Any = region._op
    fields = op._SCHEMA.implied if hasattr(op, "_SCHEMA") else ()
    field = next((each for each in fields if each.__get__(op) is region), None)
    if field is None or region._first is None:
        return False
    try:
        entry, block = _entry_types(op, field), region._first
        is_like = block is region._last and types(block._arguments) == entry
        if is_like and (steps := _recipe(op, field, entry)) and steps == recipe_of(block):
            return True
        numbers, outline = _implied_outline(op, field)
    except VerifyError:
        return False
    return _Outline(dict(numbers)).blocks(region.blocks) == outline


def _implied_outline(op: Any, field: _Field) -> tuple[dict[Hashable, int], Hashable]:
    block, numbers = _sketch(op, field), dict[Hashable, int]()
    _discard(block)
    return numbers, _Outline(numbers).blocks([block])


class _Outline:
    """Numbers ops so that two get one number if they do the same to the same values."""

    def __init__(self, numbers: dict[Hashable, int]) -> None:
        self._numbers = numbers
        self._values: dict[Value[Any], Hashable] = {}

    def blocks(self, blocks: Iterable[Block], depth: int = 0) -> Hashable:
        return tuple([self._block(block, depth) for block in blocks])

    def _block(self, block: Block, depth: int) -> Hashable:
        for position, argument in enumerate(block._arguments):
            self._values[argument] = "argument", depth, position
        pure: set[int] = set()
        ordered: list[int] = []
        for op in block.operations:
            if "ConstantLike" not in op.TRAITS:
                is_pure = "NoMemoryEffect" in op.TRAITS and op._next is not None
                number = self._op(op, depth, None if is_pure else len(ordered))
                (pure.add if is_pure else ordered.append)(number)
        return tuple([each._type for each in block._arguments]), frozenset(pure), tuple(ordered)

    def _op(self, op: Operation, depth: int, turn: int | None) -> int:
        key = (
            op.name,
            turn,
            frozenset(op._attributes.items()),
            tuple(map(self._value, op._operands)),
            tuple([each._type for each in op._results]),
            tuple([self.blocks(each.blocks, depth + 1) for each in op._regions]),
        )
        number = self._numbers.setdefault(key, len(self._numbers))
        for position, result in enumerate(op._results):
            self._values[result] = number, position
        return number

    def _value(self, value: Value[Any]) -> Hashable:
        owner = value._owner
        is_constant = isinstance(owner, Operation) and "ConstantLike" in owner.TRAITS
        if isinstance(owner, Operation) and is_constant and not owner._operands:
            self._op(owner, 0, None)
        return self._values.get(value, value)


def require_implied(region: Region) -> None:
    if not is_implied(region):
        raise VerifyError("the custom form holds only the implied region")


def require_block(region: Region) -> None:
    if region._first is None:
        raise VerifyError("an empty region would be read as the implied one")


# ---- The op that a text names


class _Named(Region):
    """Stands for a region of which only the payload has been read."""

    __slots__ = ("attributes", "cls")
    cls: type[Operation]
    attributes: dict[str, Attribute]


def payload(region: Region, operands: Sequence[Value], types: Sequence[Type]) -> Sequence[Value]:
    """The results of a new op with the name and the attributes of the first in `region`."""
    if isinstance(region, _Named):
        cls, attributes = region.cls, region.attributes
    else:
        first = region._first._first if region._first else None
        if first is None or not first._REGISTERED:
            raise VerifyError("it names no op")
        cls, attributes = type(first), first._attributes
    return Operation.create(cls, operands, types, attributes).results


def parse_payload(parser: Parser, *_: str) -> Region:
    start, region = parser.position, _Named()
    name = parser.keyword()
    cls = parser._look_up(parser.context._op_class, name, start)
    if cls is None:
        raise parser.error(f"the dialect of '{name}' is not loaded", start)
    region.cls, region.attributes = cls, {}
    parser.attr_dict(region.attributes)
    return region


@later
def payload_text(printer: Printer, region: Region, *quiet: str) -> str:
    """The attributes that are `quiet` are left out at their defaults."""
    require_implied(region)
    op = region.entry.operations[0]
    defaults = op._with_defaults({}, op._context)
    names = [n for n, a in op._attributes.items() if n not in quiet or a is not defaults.get(n)]
    return op.name + (f" {{{printer._entries_text(op._attributes, names)}}}" if names else "")
