"""The rules that look at how an operand is defined, or that blame another op."""

from __future__ import annotations

from irdef.dialects import builtin, scf
from irdef.runtime import Operation, VerifyError

from .constants import known_integer


def _fault(op: Operation, message: str) -> VerifyError:
    return VerifyError(message).blame(op.name, op.location)


def parallel_op_verify(op: scf.ParallelOp) -> None:
    for step in map(known_integer, op.steps):
        if step is not None and step <= 0:
            raise VerifyError(f"a step must be positive, but one is {step}")
    reduce = op.body.entry.last
    if not isinstance(reduce, scf.ReduceOp):
        raise VerifyError("its body must end in `scf.reduce`")
    if len(reduce.regions) != len(op.results):
        raise VerifyError(
            f"its `scf.reduce` needs one reduction for each of {len(op.results)} result(s)"
        )
    for position, (value, result) in enumerate(zip(reduce.operands, op.results, strict=False)):
        if value.type is not result.type:
            message = f"operand #{position} is {value.type}, but the loop's result is {result.type}"
            raise _fault(reduce, message)


def reduce_return_op_verify(op: scf.ReduceReturnOp) -> None:
    arguments = op.parent_block.arguments if op.parent_block else ()
    if arguments and op.value.type is not arguments[0].type:
        raise VerifyError(
            f"must give {arguments[0].type}, as its region takes, not {op.value.type}"
        )


def forall_in_parallel_op_verify(op: scf.ForallInParallelOp) -> None:
    shared = op.parent.shared_outs if isinstance(op.parent, scf.ForallOp) else ()
    for inner in op.body.entry.operations:
        if not isinstance(inner, builtin.ParallelCombiningOpInterface):
            raise VerifyError(
                f"can hold only ops such as `tensor.parallel_insert_slice`, not '{inner.name}'"
            )
        if any(value not in shared for value in inner.destinations):
            raise _fault(inner, "can write only to one of the `shared_outs` of its `scf.forall`")
