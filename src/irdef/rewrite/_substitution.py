"""Replacing many values at once. One at a time, an op with many operands would cost quadratic."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdef.runtime._uses import add_uses, drop_uses

if TYPE_CHECKING:
    from collections.abc import Mapping

    from irdef.runtime import Operation, Value


def substitute(op: Operation, replacements: Mapping[Value[Any], Value[Any]]) -> None:
    old = op._operands
    op._operands = new = tuple(map(replacements.get, old, old))
    drop_uses(op, old)
    add_uses(op, new)
