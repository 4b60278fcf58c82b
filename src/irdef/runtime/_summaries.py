"""The one line that a debugger shows for a piece of IR. It needs no valid IR and no SSA names."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ._block import Block
    from ._operation import Operation
    from ._uniqued import Attribute, Type
    from ._values import Value

_LONGEST = 80  # characters of one list


def _short(texts: Iterable[str]) -> str:
    joined = ""
    for text in texts:
        joined += f", {text}" if joined else text
        if len(joined) > _LONGEST:
            return f"{joined[:_LONGEST]}..."
    return joined


def brief(item: Type | Attribute) -> str:
    return item.context._brief_text(item)


def _types(values: Sequence[Value[Any]]) -> str:
    return f"({_short(brief(value._type) for value in values)})"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def inside(op: Operation | None) -> str:
    return "" if op is None else f" in '{op.name}'"


def op_summary(op: Operation) -> str:
    if op._erased:
        return f"<erased op '{op.name}'>"
    parts = [f"op '{op.name}'"]
    if op._attributes:
        entries = (f"{name} = {brief(each)}" for name, each in op._attributes.items())
        parts.append(f"{{{_short(entries)}}}")
    if op._operands or op._results:
        parts.append(f": {_types(op._operands)} -> {_types(op._results)}")
    if (place := op.location._place()) is not None:
        parts.append(f"at {place.file}:{place.line}:{place.column}")
    return f"<{' '.join(parts)}>"


def block_summary(block: Block) -> str:
    if block._erased:
        return "<erased block>"
    size = counted(len(block.operations), "op")
    return f"<block{_types(block._arguments)} of {size}{inside(block.parent_op)}>"
