"""`vector.mask`, whose state holds the mask for the op inside it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdef.dialects import vector
from irdef.interpreter import Body, Machine, Step
from irdef.interpreter.arrays import Array, defined, moved, np
from irdef.runtime import Operation


def mask_around(op: Operation, machine: Machine) -> list[Array | None]:
    """A list whose one item is the mask, or None, each time that the op runs."""
    parent = op.parent
    return machine.state(parent, lambda: [None]) if isinstance(parent, vector.MaskOp) else [None]


def chosen(mask: Array, active: Array, otherwise: Array) -> Array:
    return moved(lambda a, b: np.where(mask, a, b), active, otherwise)


def mask_op_run(op: vector.MaskOp, machine: Machine) -> Step:
    current: list[Array | None] = machine.state(op, lambda: [None])

    def run(mask: Array, passthru: Array | None, body: Body) -> Sequence[Any]:
        current[0] = defined(mask)
        results = body()
        if passthru is None or not hasattr(passthru, "shape"):  # a scalar has no lanes to mask
            return results
        return [chosen(current[0], results[0], passthru)]

    return run
