"""Replacing many values at once. One at a time, an op with many operands would cost quadratic."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from irdef.runtime import Operation, Value
from irdef.runtime._changes import set_operands


def substitute(op: Operation, replacements: Mapping[Value[Any], Value[Any]]) -> None:
    old = op.operands
    set_operands(op, tuple(map(replacements.get, old, old)))
