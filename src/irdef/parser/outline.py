"""Finds a spec's statements by their place."""

from __future__ import annotations

import bisect
from collections.abc import Sequence

from . import tree


def children(statement: tree.Statement) -> Sequence[tree.Statement]:
    match statement:
        case tree.Definition() | tree.Constraint() | tree.Implement() | tree.Extend():
            return statement.body
        case tree.Enum():
            return statement.cases
        case tree.Table():
            return statement.rows
    return ()


def count_before(statements: Sequence[tree.Statement], offset: int) -> int:
    """How many of the statements start at or before an offset."""
    return bisect.bisect_right(statements, offset, key=lambda each: each.span.start)


def statements_at(spec: tree.Spec, offset: int) -> list[tree.Statement]:
    """The statements that hold an offset, from the outside in."""
    found: list[tree.Statement] = []
    level: Sequence[tree.Statement] = spec.declarations
    while (count := count_before(level, offset)) and offset < level[count - 1].span.end:
        found.append(level[count - 1])
        level = children(found[-1])
    return found
