"""What memref's rules need from Python."""

from __future__ import annotations

from irdef.dialects import builtin, memref
from irdef.runtime import Operation, VerifyError


def order_of(permutation: builtin.AffineMapAttr) -> tuple[int, ...]:
    return tuple(result.value for result in permutation.results)


def generic_atomic_rmw_op_verify(op: memref.GenericAtomicRMWOp) -> None:
    culprit: Operation = op
    for inner in op.walk():  # as in MLIR, the innermost op is blamed
        if inner.parent is culprit and inner.memory_effects() != ():
            culprit = inner
    if culprit is not op:
        message = f"its body may run many times, so '{culprit.name}' must have no effects"
        raise VerifyError(message, culprit.location)
