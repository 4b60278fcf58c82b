"""Memory and its views. Only copies and initial values need NumPy."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from irdef.dialects import builtin, memref
from irdef.dialects._running import kinds, shapes
from irdef.dialects._running.transfers import transfer
from irdef.interpreter import Body, Machine, MemRef, RunError, Step, UndefinedBehavior
from irdef.runtime import Operation

Numbers = Sequence[int]


def _allocator(op: memref.AllocOp | memref.AllocaOp, kind: str) -> Step:
    type_ = op.memref.type

    def run(sizes: Numbers, symbols: Numbers) -> MemRef:
        shape, layout = shapes.shape_of(type_, sizes), type_.strides_and_offset()
        if not symbols or layout is None or not isinstance(type_.layout, builtin.StridedLayoutAttr):
            return MemRef.of_type(type_, shape, kind=kind)
        rest = iter(symbols)
        offset, *strides = (
            n if isinstance(n, int) else next(rest) for n in (layout[1], *layout[0])
        )
        return MemRef.allocate(type_.element_type, shape, strides, offset, kind=kind)

    return run


def alloc_op_run(op: memref.AllocOp, machine: Machine) -> Step:
    return _allocator(op, "heap")


def alloca_op_run(op: memref.AllocaOp, machine: Machine) -> Step:
    allocate = _allocator(op, "stack")

    def run(sizes: Numbers, symbols: Numbers) -> MemRef:
        machine.stack.append(allocate(sizes, symbols))
        return machine.stack[-1]

    return run


def alloca_scope_op_run(op: memref.AllocaScopeOp, machine: Machine) -> Step:
    def run(body: Body) -> Sequence[Any]:
        height, results = len(machine.stack), body()
        machine.unwind(height)
        return results

    return run


def realloc_op_run(op: memref.ReallocOp, machine: Machine) -> Step:
    def run(source: MemRef, size: int | None) -> MemRef:
        type_ = op.result.type
        result = MemRef.of_type(type_, shapes.shape_of(type_, [] if size is None else [size]))
        kept = min(source.shape, result.shape)
        result.view(kept).copy_from(source.view(kept))
        source.free()
        return result

    return run


def dealloc_op_run(op: memref.DeallocOp, machine: Machine) -> Step:
    return lambda memory: memory.free()


def get_global_op_run(op: memref.GetGlobalOp, machine: Machine) -> Step:
    definition = machine.symbol(op, op.name_)
    assert isinstance(definition, memref.GlobalOp)

    def make() -> MemRef:
        type_, initial = definition.type, definition.attributes.get("initial_value")
        if initial is None:
            raise RunError(f"@{op.name_} is only declared")
        memory = MemRef.of_type(type_, shapes.declared_shape(type_), kind="global")
        if not isinstance(initial, builtin.UnitAttr):
            memory.copy_from(initial)
        if definition.constant:
            memory.freeze()
        return memory

    memory = machine.state(definition, make)
    return lambda: memory


def load_op_run(op: memref.LoadOp, machine: Machine) -> Step:
    return MemRef.load


def store_op_run(op: memref.StoreOp, machine: Machine) -> Step:
    return lambda value, memory, indices: memory.store(value, indices)


def copy_op_run(op: memref.CopyOp, machine: Machine) -> Step:
    def run(source: MemRef, target: MemRef) -> None:
        shapes.require_same_shape(source.shape, target.shape)
        target.copy_from(source)

    return run


def atomic_rmw_op_run(op: memref.AtomicRMWOp, machine: Machine) -> Step:
    type_ = op.result.type
    name = kinds.arith_name(op.kind.name, type_)
    combine = None if name == "arith.assign" else kinds.meaning(name, *[type_] * 3, of_arrays=False)

    def run(value: Any, memory: MemRef, indices: Numbers) -> Any:
        old = memory.load(indices)
        memory.store(combine(old, value) if combine else value, indices)
        return old

    return run


def generic_atomic_rmw_op_run(op: memref.GenericAtomicRMWOp, machine: Machine) -> Step:
    def run(memory: MemRef, indices: Numbers, body: Body) -> Any:
        old = memory.load(indices)
        memory.store(body(old)[0], indices)
        return old

    return run


def dma_start_op_run(op: memref.DmaStartOp, machine: Machine) -> Step:
    target, tag, stride = op.target_at, op.tag_at, op.stride_at
    return lambda given: transfer(
        given[0],
        given[1:target],
        given[target],
        given[target + 1 : tag - 1],
        given[tag - 1],
        given[stride:],
    )


def nothing_run(op: Operation, machine: Machine) -> Step:
    return lambda *operands: None


def unchanged_run(op: Operation, machine: Machine) -> Step:
    return lambda operand: operand


def rank_op_run(op: memref.RankOp, machine: Machine) -> Step:
    return lambda memory: len(memory.shape)


def dim_op_run(op: memref.DimOp, machine: Machine) -> Step:
    return lambda memory, axis: shapes.dimension(memory.shape, axis)


def extract_aligned_pointer_as_index_op_run(
    op: memref.ExtractAlignedPointerAsIndexOp, machine: Machine
) -> Step:
    return lambda memory: memory.address


def extract_strided_metadata_op_run(op: memref.ExtractStridedMetadataOp, machine: Machine) -> Step:
    return lambda memory: (memory.view(()), memory.offset, *memory.shape, *memory.strides)


def cast_op_run(op: memref.CastOp, machine: Machine) -> Step:
    type_ = op.dest.type
    return lambda memory: memory.require_type(type_)


def reinterpret_cast_op_run(op: memref.ReinterpretCastOp, machine: Machine) -> Step:
    return lambda memory, offsets, sizes, strides: memory.view(sizes, strides, offsets[0])


def sub_view_op_run(op: memref.SubViewOp, machine: Machine) -> Step:
    kept = shapes.kept_axes(op.sizes, op.result.type)
    declared = (op.result.type.strides_and_offset() or ([None] * len(kept), 0))[0]

    def run(memory: MemRef, offsets: Numbers, sizes: Numbers, strides: Numbers) -> MemRef:
        shapes.slices(memory.shape, offsets, sizes, strides)
        offset = memory.offset + sum([a * b for a, b in zip(offsets, memory.strides, strict=True)])
        # Of several sizes of 1, only the type's strides say which were dropped.
        own = zip(kept, declared, strict=True)
        steps = [n if isinstance(n, int) else strides[i] * memory.strides[i] for i, n in own]
        return memory.view([sizes[axis] for axis in kept], steps, offset)

    return run


def view_op_run(op: memref.ViewOp, machine: Machine) -> Step:
    type_ = op.result.type

    def run(memory: MemRef, skip: int, sizes: Numbers) -> MemRef:
        return memory.reinterpreted(type_.element_type, shapes.shape_of(type_, sizes), skip)

    return run


def reshape_op_run(op: memref.ReshapeOp, machine: Machine) -> Step:
    def run(memory: MemRef, sizes: MemRef) -> MemRef:
        shape = [sizes.load([i]) for i in range(sizes.shape[0])]
        shapes.require_same_count(memory.shape, shape)
        shapes.require_shape(shape, op.result.type)
        return memory.view(shape, None, memory.offset)

    return run


def expand_shape_op_run(op: memref.ExpandShapeOp, machine: Machine) -> Step:
    groups = op.reassociation

    def run(memory: MemRef, shape: Numbers) -> MemRef:
        strides = [1] * len(shape)
        for group, size, stride in zip(groups, memory.shape, memory.strides, strict=True):
            shapes.require_same_count([size], [shape[axis] for axis in group])
            for axis in group:
                strides[axis] = stride * math.prod(shape[axis + 1 : group[-1] + 1])
        return memory.view(shape, strides, memory.offset)

    return run


def collapse_shape_op_run(op: memref.CollapseShapeOp, machine: Machine) -> Step:
    groups = op.reassociation

    def run(memory: MemRef) -> MemRef:
        sizes, steps, strides = memory.shape, memory.strides, []
        for group in groups:
            axes = [axis for axis in group if sizes[axis] != 1] or [group[-1]]
            pairs = zip(axes, axes[1:], strict=False)
            if 0 not in sizes and any(steps[a] != sizes[b] * steps[b] for a, b in pairs):
                raise UndefinedBehavior(f"the dimensions {list(group)} are not contiguous")
            strides.append(steps[axes[-1]])
        shape = [math.prod(sizes[axis] for axis in group) for group in groups]
        return memory.view(shape, strides, memory.offset)

    return run


def transpose_op_run(op: memref.TransposeOp, machine: Machine) -> Step:
    order = [each.value for each in op.permutation.results]

    def run(memory: MemRef) -> MemRef:
        shape, strides = ([each[axis] for axis in order] for each in (memory.shape, memory.strides))
        return memory.view(shape, strides, memory.offset)

    return run
