"""Ops with the blocks that their constructors leave out."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin, gpu
from irdef.runtime import Block, Context, Region, Type, Value, VerifyError


def gpu_func_op_kernel(
    name: str, inputs: Sequence[Type], workgroup: Sequence[Type], private: Sequence[Type]
) -> gpu.GPUFuncOp:
    types = *inputs, *workgroup, *private
    context = types[0].context if types else Context.current()
    op = gpu.GPUFuncOp(
        name,
        builtin.FunctionType.get(inputs, (), context=context),
        workgroup_attributions=len(workgroup),
        body=Region(Block(*types)),
    )
    op.attributes["gpu.kernel"] = builtin.UnitAttr.get(context=context)
    return op


def launch_op_over(
    grid_size: Sequence[Value],
    block_size: Sequence[Value],
    workgroup: Sequence[Type],
    private: Sequence[Type],
) -> gpu.LaunchOp:
    if not len(grid_size) == len(block_size) == 3:
        raise VerifyError("a grid and a block each need a size along three axes")
    (gx, gy, gz), (bx, by, bz) = grid_size, block_size
    body = Region(Block(*[gx.type] * 12, *workgroup, *private))
    return gpu.LaunchOp(
        (), gx, gy, gz, bx, by, bz, workgroup_attributions=len(workgroup), body=body
    )
