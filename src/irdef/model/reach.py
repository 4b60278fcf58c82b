"""Everything that an expression may run, through the functions and constraints that it names."""

from __future__ import annotations

from collections.abc import Iterator

from . import expr as e
from .expr import Expr


def reachable(expr: Expr, through_constraints: bool = True) -> Iterator[Expr]:
    seen: set[int] = set()
    pending = [expr]
    while pending:
        for node in e.walk(pending.pop()):
            yield node
            inner = None
            if isinstance(node, e.Call):
                inner = node.function.body
            elif isinstance(node, e.Satisfies) and through_constraints:
                inner = node.constraint.test
            if inner is not None and id(inner) not in seen:
                seen.add(id(inner))
                pending.append(inner)
