"""The rules that blame another op, and the order of a table of kernels."""

from __future__ import annotations

from irdef.dialects import builtin, gpu
from irdef.runtime import Attribute, Operation, VerifyError

_EXTENTS = "gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size"


def verify_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name in _EXTENTS and not (
        isinstance(value, builtin.DenseArrayAttr)
        and (str(value.element_type), len(value.values)) == ("i32", 3)
    ):
        raise VerifyError(f"needs an `array<i32>` of three sizes as its '{name}', but has {value}")
    is_container = name == "gpu.container_module" and isinstance(value, builtin.UnitAttr)
    if is_container and not isinstance(op, builtin.ModuleOp):
        raise VerifyError(f"cannot have '{name}', which is for a `builtin.module`")


def launch_op_verify_regions(op: gpu.LaunchOp) -> None:
    for block in op.body.blocks:
        last = block.last
        if last and not last.successors and not isinstance(last, gpu.TerminatorOp):
            message = "a block of a `gpu.launch` must end in `gpu.terminator` or in a branch"
            raise VerifyError(message).blame(last.name, last.location)


def kernel_table_attr_canonical(table: gpu.KernelTableAttr) -> gpu.KernelTableAttr:
    kernels = tuple(sorted(table.kernel_table, key=lambda kernel: kernel.name))
    is_sorted = kernels == table.kernel_table
    return table if is_sorted else gpu.KernelTableAttr.get(kernels, context=table.context)
