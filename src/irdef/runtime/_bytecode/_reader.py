"""Reads the ops of a file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._block import Block
from .._changes import listening, place_block
from .._errors import IRError, VerifyError
from .._limits import MAX_NESTING, gc_paused, room_to_recurse
from .._locations import FileLineColLoc
from .._making import append_new, fill
from .._operation import NO_ATTRIBUTES, Operation, UnregisteredOp
from .._properties import all_attributes, drop_cache, entries_in
from .._region import Region
from .._uses import add_uses
from .._values import BlockArgument
from . import _format as f
from ._cursor import at_offset
from ._decoder import Decoder, unloaded
from ._format import Has, Section
from ._layouts import inferred_layout, is_all_attributes, layout_of, read_properties
from ._sections import File, OpName

if TYPE_CHECKING:
    from .._context import Context
    from .._uniqued import Attribute
    from .._values import Value

_Attributes = tuple[
    dict[str, "Attribute"], "Attribute | None"
]  # and an unregistered op's properties


def read_module(context: Context, data: bytes, name: str) -> Operation:
    """Read a file without verifying it. Anything but a single module is wrapped in one."""
    with gc_paused(), room_to_recurse(), listening(None):
        file = File(context, data)
        body = _Reader(file).top_level(file.section(Section.IR))
        module_class, only = context._core.module_class(), body._first
        if only is body._last and isinstance(only, module_class):
            only.detach()
            module = only
        else:
            module = object.__new__(module_class)
            fill(module, context, (), (), NO_ATTRIBUTES, (), (Region(body),))
            module._regions[0]._op = module
            module._location = FileLineColLoc.get(name, 0, 0, context=context)
    for region in module._regions[:1]:
        region._metadata = file.metadata
    return module


class _Scope:
    """A region that is being read. Its values are numbered after those around it."""

    __slots__ = ("block_count", "blocks", "end", "next", "values")

    def __init__(self, outer: _Scope | None, block_count: int, value_count: int) -> None:
        self.values: dict[int, Value[Any]] = outer.values if outer else {}  # or their stand-ins
        self.next: int = outer.end if outer else 0
        self.end: int = self.next + value_count
        self.blocks: dict[int, Block] = {}
        self.block_count = block_count

    def block(self, index: int) -> Block:
        if index not in self.blocks:
            self.blocks[index] = Block()
        return self.blocks[index]


class _Reader:
    def __init__(self, file: File) -> None:
        self._file = file
        self._context = file.tables.context
        self._version = file.tables.version
        self._classes: dict[OpName, type[Operation]] = {}
        self._known: dict[tuple[OpName, int, int], _Attributes] = {}
        self._arrived: dict[Value[Any], Value[Any]] = {}  # by their stand-ins
        self._depth = 0

    def top_level(self, decoder: Decoder) -> Block:
        block = Block()
        self._block(decoder, _Scope(None, 0, 0), block)
        decoder.finish("the ops")
        arrived = self._arrived
        for op in dict.fromkeys([op for stand_in in arrived for op in stand_in._users()]):
            add_uses(op, [arrived[value] for value in op._operands if value in arrived])
            op._operands = tuple([arrived.get(value, value) for value in op._operands])
        return block

    def _region(self, decoder: Decoder, outer: _Scope | None) -> Region:
        region = Region()
        if not (block_count := decoder.unsigned()):
            return region
        scope = _Scope(outer, block_count, decoder.unsigned())
        first = scope.next
        for index in range(block_count):
            place_block(block := scope.block(index), region)
            self._block(decoder, scope, block)
        if scope.next != scope.end:
            raise decoder.corrupt("a region has fewer values than it declares")
        for number in range(first, scope.end):
            del scope.values[number]
        return region

    def _block(self, decoder: Decoder, scope: _Scope, block: Block) -> None:
        count, has_arguments = decoder.flagged()
        if has_arguments:
            found = decoder.repeated(lambda: self._argument(decoder))
            block._arguments = tuple(
                [BlockArgument(type_, block, i, *place) for i, (type_, place) in enumerate(found)]
            )
            self._define(decoder, scope, block._arguments)
            if self._version >= f.USE_ORDERS and decoder.byte():
                _skip_use_orders(decoder, len(found))
        for _ in range(count):
            self._operation(decoder, scope, block)

    def _argument(self, decoder: Decoder) -> tuple[Any, Any]:
        if self._version < f.ELIDED_LOCATIONS:
            return decoder.type(), decoder.place()
        index, has_location = decoder.flagged()
        return decoder.type(index), decoder.place() if has_location else ()

    def _define(self, decoder: Decoder, scope: _Scope, values: tuple[Value[Any], ...]) -> None:
        if scope.next + len(values) > scope.end:
            raise decoder.corrupt("a region has more values than it declares")
        for value in values:
            if scope.next in scope.values:
                self._arrived[scope.values[scope.next]] = value
            scope.values[scope.next] = value
            scope.next += 1

    def _operand(self, decoder: Decoder, scope: _Scope, number: int) -> Value[Any]:
        """A stand-in for a value that is yet to be defined."""
        if number >= scope.end:
            raise decoder.corrupt(f"there is no value #{number}")
        untyped: Any = None
        return scope.values.setdefault(number, BlockArgument(untyped, Block(), 0))

    def _operation(self, decoder: Decoder, scope: _Scope, block: Block) -> None:
        start = decoder.position
        name = decoder.one_of(self._file.op_names, "name of an op")
        cls = self._classes.get(name) or self._class_of(name, start)
        mask, (location, offset) = decoder.byte(), decoder.place()
        if mask >> 7:
            raise decoder.corrupt(f"'{name.name}' has a part of an unknown kind", start)
        key = (
            name,
            decoder.unsigned() if mask & Has.ATTRIBUTES else -1,
            decoder.unsigned() if mask & Has.PROPERTIES else -1,
        )
        if key not in self._known:
            try:
                self._known[key] = self._attributes(decoder, cls, *key)
            except VerifyError as error:
                raise decoder.error(f"'{name.name}' op {error.message}", start) from None
        attributes, properties = self._known[key]
        types = decoder.repeated(decoder.type) if mask & Has.RESULTS else ()
        numbers = decoder.repeated(decoder.unsigned) if mask & Has.OPERANDS else ()
        values = scope.values
        operands = [values[n] if n in values else self._operand(decoder, scope, n) for n in numbers]
        successors = self._successors(decoder, scope, cls) if mask & Has.SUCCESSORS else ()
        if mask & Has.USE_ORDERS:
            _skip_use_orders(decoder, len(types))
        op = object.__new__(cls)
        fill(
            op, self._context, tuple(operands), types, attributes, successors, (), location, offset
        )
        if type(op) is UnregisteredOp:
            op._name, op._properties = name.name, properties
        add_uses(op, (*operands, *successors))
        if types:
            self._define(decoder, scope, op._results)
        if mask & Has.REGIONS:
            self._regions(decoder, scope, op)
        if "Caches" in cls.TRAITS and all(value._type for value in operands):
            drop_cache(op)
        append_new(op, block)

    def _class_of(self, name: OpName, start: int) -> type[Operation]:
        try:
            cls = self._classes[name] = self._context._op_class(name.name) or UnregisteredOp
        except IRError as error:
            raise type(error)(at_offset(start, error.message)) from None
        return cls

    def _successors(
        self, decoder: Decoder, scope: _Scope, cls: type[Operation]
    ) -> tuple[Block, ...]:
        if cls is not UnregisteredOp and "Terminator" not in cls.TRAITS:
            raise decoder.error(f"'{cls.NAME}' is not a terminator, so it cannot have successors")
        indices = decoder.repeated(decoder.unsigned)
        if max(indices, default=-1) >= scope.block_count:
            raise decoder.corrupt(f"there is no block #{max(indices)}")
        return tuple(map(scope.block, indices))

    def _regions(self, decoder: Decoder, scope: _Scope, op: Operation) -> None:
        if self._depth > MAX_NESTING:
            raise decoder.error(f"this passes the nesting limit of {MAX_NESTING:,} levels")
        self._depth += 1
        count, is_isolated = decoder.flagged()
        inner = decoder
        if is_isolated and self._version >= f.LAZY_REGIONS:
            section = decoder.section_of(Section.IR)
            inner = Decoder(decoder.tables, section.position, section.end)
        outer = None if is_isolated else scope
        op._regions = tuple(inner.repeated(lambda: self._region(inner, outer), count))
        for region in op._regions:
            region._op = op
        if inner is not decoder:
            inner.finish("an op's regions")
        self._depth -= 1

    def _attributes(
        self, decoder: Decoder, cls: type[Operation], name: OpName, others: int, properties: int
    ) -> _Attributes:
        context = self._context
        given = {} if others < 0 else context._core.entries_of(decoder.attribute(others))
        if given is None:
            raise decoder.corrupt(f"the attributes of '{name.name}' are not a dictionary")
        stored = None
        if properties >= 0:
            part = decoder.one_of(self._file.properties, "entry of properties", properties)
            stored = self._properties(Decoder(decoder.tables, part.position, part.end), cls, name)
        if cls is UnregisteredOp:
            if isinstance(stored, dict):
                stored = decoder.tables.builtin.dictionary(stored) if stored else None
            return given or NO_ATTRIBUTES, stored
        entries = stored if isinstance(stored, dict) else entries_in(stored)
        return all_attributes(context, cls, entries, given) or NO_ATTRIBUTES, None

    def _properties(
        self, decoder: Decoder, cls: type[Operation], name: OpName
    ) -> dict[str, Attribute] | Attribute:
        stored: dict[str, Attribute] | Attribute
        layout, dialect = self._file.layouts.get(name.name), name.name.partition(".")[0]
        what = f"the properties of '{name.name}'"
        if not name.was_registered:
            stored = decoder.attribute()
        elif cls._FORMERLY and layout is None:
            stored = read_properties(decoder, cls, inferred_layout(decoder, cls, self._version))
        elif cls is not UnregisteredOp or (layout and is_all_attributes(layout)):
            layout = self._file.layouts[name.name] = layout or layout_of(cls, self._version)
            stored = read_properties(decoder, cls, layout)
        elif dialect in self._context._dialects:
            raise decoder.error(f"cannot decode {what}: the dialect '{dialect}' has no such op")
        else:
            raise unloaded(decoder.position, what, dialect)
        if not decoder.at_end():
            raise decoder.error(f"{what} are more than the dialect '{dialect}' declares")
        return stored


def _skip_use_orders(decoder: Decoder, value_count: int) -> None:
    """Text does not keep the order of a value's uses either."""
    for _ in range(decoder.unsigned() if value_count > 1 else 1):
        if value_count > 1:
            decoder.unsigned()
        decoder.repeated(decoder.unsigned, decoder.flagged()[0])
