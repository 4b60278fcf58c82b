"""Between tensors and memory. Each way makes a copy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdef.dialects import bufferization
from irdef.dialects._running import shapes
from irdef.interpreter import Machine, MemRef, Step
from irdef.runtime import Type


def _buffer(array: Any, shape: Sequence[int], type_: Type, kind: str) -> MemRef:
    memory = MemRef.of_type(type_, shape, kind=kind)
    memory.write(array)
    return memory


def alloc_tensor_op_run(op: bufferization.AllocTensorOp, machine: Machine) -> Step:
    from irdef.interpreter.arrays import filled

    def run(sizes: Sequence[int], copy: Any, hint: int | None) -> Any:
        type_ = op.result.type
        return filled(shapes.shape_of(type_, sizes), 0, type_) if copy is None else copy

    return run


def dealloc_tensor_op_run(op: bufferization.DeallocTensorOp, machine: Machine) -> Step:
    return lambda tensor: None


def clone_op_run(op: bufferization.CloneOp, machine: Machine) -> Step:
    return lambda memory: _buffer(memory.read(), memory.shape, op.output.type, "heap")


def dealloc_op_run(op: bufferization.DeallocOp, machine: Machine) -> Step:
    def run(
        memories: Sequence[MemRef], conditions: Sequence[int], retained: Sequence[MemRef]
    ) -> list[int]:
        owned = {m.address: m for m, holds in zip(memories, conditions, strict=True) if holds}
        for address in owned.keys() - {each.address for each in retained}:
            owned[address].free()
        return [int(each.address in owned) for each in retained]

    return run


def materialize_in_destination_op_run(
    op: bufferization.MaterializeInDestinationOp, machine: Machine
) -> Step:
    def run(source: Any, destination: Any) -> Sequence[Any]:
        shapes.require_same_shape(source.shape, destination.shape)
        if not isinstance(destination, MemRef):
            return [source]
        destination.write(source)
        return []

    return run


def to_tensor_op_run(op: bufferization.ToTensorOp, machine: Machine) -> Step:
    return lambda memory: memory.read()


def to_buffer_op_run(op: bufferization.ToBufferOp, machine: Machine) -> Step:
    def run(tensor: Any) -> MemRef:
        memory = _buffer(tensor, tensor.shape, op.buffer.type, "heap")
        if op.read_only:
            memory.freeze()
        return memory

    return run
