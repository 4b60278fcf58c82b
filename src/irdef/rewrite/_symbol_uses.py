"""The symbols that ops name, in any type or attribute at any depth."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from irdef.dialects import builtin
from irdef.runtime import Attribute, Operation, Type, UnregisteredOp
from irdef.runtime._inspection import attributes_of
from irdef.runtime._text._spelling import string_value

Item: TypeAlias = Type | Attribute
Path: TypeAlias = tuple[str, ...]

_NAME = re.compile(r'@(?:([\w$.]+)|"((?:[^"\\]|\\["\\nt]|\\[0-9a-fA-F]{2})*)")')
_PATH = re.compile(rf"{_NAME.pattern}(?:\s*::\s*{_NAME.pattern})*")
_OPAQUE = (builtin.OpaqueType, builtin.OpaqueAttr)
_ITEMS = (Type, Attribute)
_SHAPED = (builtin.MemRefType, builtin.RankedTensorType, builtin.VectorType)
_NUMERIC = (
    builtin.IntegerType,
    builtin.IndexType,
    builtin.FloatType,
    builtin.IntegerAttr,
    builtin.FloatAttr,
    builtin.DenseArrayAttr,
    builtin.AffineMapAttr,
    builtin.StridedLayoutAttr,
)


class SymbolUses:
    """Remembers what each type and attribute names."""

    def __init__(self) -> None:
        self._paths: dict[Item, list[Path]] = {}

    def paths_in(self, items: Iterable[Item]) -> Iterator[Path]:
        for item in items:
            yield from self.of(item)

    def of(self, item: Item) -> Sequence[Path]:
        paths = self._paths.get(item)
        if paths is None:
            parts = () if _is_numeric(item) else item.walk()
            paths = self._paths[item] = [path for part in parts for path in _own_paths(part)]
        return paths


def items_of(op: Operation) -> list[Item]:
    """The op's attributes, and the types of its operands and results."""
    items: list[Item] = [value.type for value in (*op.operands, *op.results)]
    items += attributes_of(op).values()
    if isinstance(op, UnregisteredOp) and op.properties is not None:
        items.append(op.properties)
    return items


def _is_numeric(item: object) -> bool:
    """Whether it is plainly made of numbers alone, as most are. That spares a walk."""
    if isinstance(item, builtin.DenseElementsAttr):
        item = item.type
    if isinstance(item, _SHAPED):
        return all(
            isinstance(each, _NUMERIC) for each in item.parameters if isinstance(each, _ITEMS)
        )
    return isinstance(item, _NUMERIC)


def _own_paths(item: Item) -> Iterator[Path]:
    if isinstance(item, builtin.SymbolRefAttr):
        yield (item.root, *item.nested)
    elif isinstance(item, _OPAQUE) or not item.NAME.startswith("builtin."):
        for name, value in zip(item.PARAMETERS, item.parameters, strict=True):
            for text in _strings(value):
                if name in item._SYMBOLS:
                    yield (text,)
                # It may be IR that is kept as written, where what looks like a reference is one.
                for path in _PATH.finditer(text):
                    yield tuple(bare or string_value(body) for bare, body in _NAME.findall(path[0]))


def _strings(parameter: object) -> Iterator[str]:
    pending = [parameter]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif type(value) is tuple:
            pending += value
