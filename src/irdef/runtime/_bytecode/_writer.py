"""Writes an op as a file, in one pass."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from .._errors import IRError
from .._limits import MAX_NESTING, gc_paused, room_to_recurse
from .._locations import UnknownLoc, resolve_location
from .._operation import Operation, UnregisteredOp
from .._text._spelling import to_bytes
from .._uniqued import Uniqued, parts_of
from . import MAGIC
from . import _format as f
from ._encoder import Encoder, Tables
from ._format import Blob, Has, Section
from ._layouts import Slot, layout_of, write_properties

if TYPE_CHECKING:
    from .._block import Block
    from .._core import Metadata
    from .._dialect import Dialect
    from .._region import Region
    from .._values import Value

_LARGEST_ALIGNMENT = 2**24


def write_op(op: Operation) -> bytes:
    """The op is not verified first."""
    if op._results or op._operands or op._successors:
        message = f"'{op.name}' has results, operands or successors, so it cannot be the top of a"
        raise IRError(f"{message} file; write the module that holds it", op.location)
    with gc_paused(), room_to_recurse():
        return _Writer(Tables(op._context)).file(op)


class _Writer:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._dialects: dict[str, int] = {}
        self._names: dict[tuple[str, bool], int] = {}  # each with whether it is registered
        self._layouts: dict[type[Operation], list[Slot]] = {}
        self._properties: dict[bytes, int] = {}
        self._known: dict[object, tuple[int | None, int | None]] = {}
        self._metadata: dict[Metadata, None] = {}
        self._values: dict[Value[Any], int] = {}  # those in scope
        self._blocks: dict[Block, int] = {}
        self._depth = 0

    def _encoder(self) -> Encoder:
        return Encoder(self._tables)

    def file(self, op: Operation) -> bytes:
        ir, properties, file = self._encoder(), self._encoder(), self._encoder()
        ir.flagged(1, False)
        self._operation(ir, op)
        properties.repeated(properties.blob, self._properties)
        file.raw(MAGIC)
        file.unsigned(f.VERSION)
        file.raw(f.PRODUCER + b"\0")
        self._entries(file)
        file.section(Section.IR, ir)
        file.section(Section.PROPERTIES, properties)
        self._resources(file)
        file.section(Section.DIALECTS, self._dialect_section())
        file.section(Section.STRINGS, self._string_section())
        return file.joined()

    # Ops

    def _operation(self, out: Encoder, op: Operation) -> None:
        others, properties = self._attributes(op)
        out.unsigned(self._names.setdefault((op.NAME or op.name, op._REGISTERED), len(self._names)))
        out.byte(
            Has.ATTRIBUTES * (others is not None)
            | Has.PROPERTIES * (properties is not None)
            | Has.RESULTS * bool(op._results)
            | Has.OPERANDS * bool(op._operands)
            | Has.SUCCESSORS * bool(op._successors)
            | Has.REGIONS * bool(op._regions)
        )
        out.item(op.location)
        for number in (others, properties):
            if number is not None:
                out.unsigned(number)
        if op._results:
            out.repeated(out.item, [result._type for result in op._results])
        try:
            if op._operands:
                out.repeated(out.unsigned, [self._values[each] for each in op._operands])
            if op._successors:
                out.repeated(out.unsigned, [self._blocks[each] for each in op._successors])
        except KeyError:
            message = f"'{op.name}' uses what is defined outside of the op that is being written"
            raise IRError(f"{message}; write the module that holds both", op.location) from None
        if op._regions:
            self._regions(out, op)

    def _attributes(self, op: Operation) -> tuple[int | None, int | None]:
        """The numbers of the op's dictionary and of its properties, where it has them."""
        cls, attributes, tables = type(op), op._attributes, self._tables
        whole = op._properties if isinstance(op, UnregisteredOp) else None
        key = cls, whole, *attributes.items()
        if key not in self._known:
            others = {name: a for name, a in attributes.items() if name not in cls.PROPERTIES}
            out = self._encoder()
            if whole is not None:
                out.item(whole)
            elif cls.PROPERTIES:
                if cls not in self._layouts:
                    self._layouts[cls] = layout_of(cls, f.VERSION)
                write_properties(out, op, attributes, self._layouts[cls])
            data = out.joined()
            self._known[key] = (
                tables.number_of(tables.builtin.dictionary(others)) if others else None,
                self._properties.setdefault(data, len(self._properties)) if data else None,
            )
        return self._known[key]

    def _regions(self, out: Encoder, op: Operation) -> None:
        if self._depth > MAX_NESTING:
            message = f"cannot write regions past the nesting limit of {MAX_NESTING:,} levels"
            raise IRError(message, op.location)
        self._depth += 1
        is_isolated, outside = "IsolatedFromAbove" in op.TRAITS, (self._values, self._blocks)
        out.flagged(len(op._regions), is_isolated)
        inner = out
        if is_isolated:
            inner, self._values = self._encoder(), {}
        for region in op._regions:
            self._region(inner, region)
        if is_isolated:
            out.section(Section.IR, inner)
        self._values, self._blocks = outside
        self._depth -= 1

    def _region(self, out: Encoder, region: Region) -> None:
        self._metadata[region._metadata] = None
        blocks = {block: block._listed() for block in region._listed()}
        out.unsigned(len(blocks))
        if not blocks:
            return
        self._blocks = {block: index for index, block in enumerate(blocks)}
        values, first = self._values, len(self._values)
        for block, ops in blocks.items():
            for value in (*block._arguments, *[each for op in ops for each in op._results]):
                values[value] = len(values)
        out.unsigned(len(values) - first)
        for block, ops in blocks.items():
            out.flagged(len(ops), bool(block._arguments))
            if block._arguments:
                out.repeated(lambda argument: self._argument(out, argument), block._arguments)
                out.byte(False)  # no order of uses
            for op in ops:
                self._operation(out, op)
        while len(values) > first:
            values.popitem()

    def _argument(self, out: Encoder, argument: Any) -> None:
        location = resolve_location(argument._location, argument._offset, self._tables.context)
        is_known = not isinstance(location, UnknownLoc)
        out.flagged(self._tables.number_of(argument._type), is_known)
        if is_known:
            out.item(location)

    # Tables

    def _groups(self, out: Encoder, rows: Sequence[Any], write: Callable[[Any], None]) -> None:
        """Each run of rows that start with the same dialect."""
        for dialect, group in groupby(rows, itemgetter(0)):
            out.unsigned(self._dialects.setdefault(dialect, len(self._dialects)))
            out.repeated(write, list(group))

    def _entries(self, file: Encoder) -> None:
        sizes, items, tables = self._encoder(), self._encoder(), self._tables

        def write(row: tuple[str, bool, Encoder]) -> None:
            sizes.flagged(row[2].size(), row[1])
            items.extend(row[2])

        sizes.unsigned(len(tables.attributes))
        sizes.unsigned(len(tables.types))
        self._groups(sizes, tables.attributes, write)
        self._groups(sizes, tables.types, write)
        file.section(Section.ITEM_SIZES, sizes)
        file.section(Section.ITEMS, items)

    def _resources(self, file: Encoder) -> None:
        sizes, values, builtin = self._encoder(), self._encoder(), self._tables.builtin
        alignments = [1]

        def write(row: tuple[str, str, f.ResourceValue]) -> None:
            _, key, value = row
            start = values.size()
            if isinstance(value, Blob):
                alignments.append(_write_blob(values, key, value))
            elif isinstance(value, str):
                values.string(value)
            elif value is not None:
                values.byte(value)
            sizes.string(key)
            sizes.unsigned(values.size() - start)
            sizes.byte(f.RESOURCE_KINDS.index(Blob if value is None else type(value)))

        external: dict[str, list[tuple[str, str, f.ResourceValue]]] = {}
        for tool, key, text in sum(self._metadata, ()):
            external.setdefault(tool, []).append((tool, key, builtin.metadata_value(text)))
        sizes.unsigned(len(external))
        for tool, rows in external.items():
            sizes.string(tool)
            sizes.repeated(write, rows)
        used = builtin.used_resources(self._tables.printer.state)
        self._groups(sizes, [("builtin", *each) for each in used], write)
        file.section(Section.RESOURCE_SIZES, sizes)
        file.section(Section.RESOURCES, values, max(alignments))

    def _dialect_section(self) -> Encoder:
        out, names, number_of = self._encoder(), self._encoder(), self._tables.string_number
        rows = [(*name.partition("."), is_registered) for name, is_registered in self._names]
        for dialect, dot, mnemonic, _ in rows:
            if dot and not mnemonic:
                raise IRError(f"bytecode cannot hold an op named '{dialect}.'; rename it")
        self._groups(names, rows, lambda row: names.flagged(number_of(row[2]), row[3]))
        out.repeated(lambda name: out.flagged(number_of(name), False), self._dialects)
        out.unsigned(len(rows))
        out.extend(names)
        return out

    def _notes(self) -> str:
        """What lets a later version of a dialect read the file."""
        lines = [["op", cls.NAME, *map(str, slots)] for cls, slots in self._layouts.items()]
        lines += (["dialect", each.name, str(each._version)] for each in self._versioned())
        return "\n".join(map(" ".join, lines))

    def _versioned(self) -> list[Dialect]:
        """Those that the file uses, if only inside the text of another dialect's type."""
        stated = [each for each in self._tables.context._dialects.values() if each._version]
        pending: list[Uniqued] = [*self._tables.numbers] if stated else []
        items = set(pending)
        while pending:
            pending += (parts := {*parts_of(pending.pop())} - items)
            items |= parts
        used = {*self._dialects, *(item.NAME.partition(".")[0] for item in items)}
        return sorted((each for each in stated if each.name in used), key=lambda each: each.name)

    def _string_section(self) -> Encoder:
        out = self._encoder()
        strings = [to_bytes(text) + b"\0" for text in (*self._tables.strings, self._notes())]
        out.repeated(out.unsigned, [len(each) for each in reversed(strings)])
        for each in strings:
            out.raw(each)
        return out


def _write_blob(out: Encoder, key: str, blob: Blob) -> int:
    """Gives its alignment."""
    alignment = blob.alignment or 1
    if alignment > _LARGEST_ALIGNMENT:
        limit = f"the limit of {_LARGEST_ALIGNMENT:,}"
        raise IRError(f"the alignment of the resource {key!r}, {alignment:,}, passes {limit}")
    out.unsigned(alignment)
    out.unsigned(len(blob.data))
    out.align(alignment)
    out.raw(blob.data)
    return alignment
