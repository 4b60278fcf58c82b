"""The order of specs that import each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def in_import_order(root: T, imports_of: Callable[[T], Iterable[T]]) -> list[T]:
    """Each after its own imports, as far as cycles allow, and the root last."""
    order: list[T] = []
    seen = {root}

    def visit(spec: T) -> None:
        for imported in imports_of(spec):
            if imported not in seen:
                seen.add(imported)
                visit(imported)
        order.append(spec)

    visit(root)
    return order
