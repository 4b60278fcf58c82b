"""What an op passes to its successors."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any

from .lists import listed

if TYPE_CHECKING:
    from .._operation import Operation
    from .._values import Value
    from .fields import Field


def branch_methods(fields: Collection[Field[Any, Any]]) -> dict[str, Callable[..., Any]]:
    """Those of `successor_operands` and `_pass_to` that the fields allow."""
    named = {each.name: each for each in fields}
    pairs = [(each, named.get(each.companion)) for each in fields if each.role == "successor"]

    def passed(op: Operation) -> list[Any]:
        lists: list[Any] = []
        for successor, operand in pairs:
            values = operand.__get__(op) if operand else None
            if successor.arity != "one":
                lists += [None] * len(successor.__get__(op)) if values is None else values
            else:
                is_single = operand is not None and operand.arity in ("one", "optional")
                lists.append(listed(values) if is_single else values)
        return lists

    def pass_to(op: Operation, index: int, values: Sequence[Value]) -> None:
        lists = passed(op)
        lists[index] = values
        for position, (successor, operand) in enumerate(pairs):
            if operand:
                operand.__set__(
                    op, lists[position] if successor.arity == "one" else lists[position:]
                )

    if not any(operand for _, operand in pairs):
        return {}
    methods: dict[str, Callable[..., Any]] = {
        "successor_operands": lambda op, index: passed(op)[index]
    }
    are_lists = all(operand and operand.arity in ("variadic", "groups") for _, operand in pairs)
    if are_lists and all(successor.arity == "one" for successor, _ in pairs[:-1]):
        methods["_pass_to"] = pass_to
    return methods
