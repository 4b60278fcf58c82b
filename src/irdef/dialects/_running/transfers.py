"""Runs of elements in memory, which may go on from one row into the next."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.interpreter import MemRef, RunError, UndefinedBehavior


def reach(shape: Sequence[int], strides: Sequence[int]) -> int:
    """How far the last element is from the first, plus one."""
    if 0 in shape:
        return 0
    return 1 + sum([max((size - 1) * step, 0) for size, step in zip(shape, strides, strict=True)])


def window(memory: MemRef, indices: Sequence[int], shape: Sequence[int]) -> MemRef:
    """The block that starts at an element. It must end no later than the memref does."""
    strides = (*[0] * len(shape), *(memory.strides or [1]))[-len(shape) :] if shape else ()
    start = memory.position(indices)
    if start + reach(shape, strides) > memory.offset + reach(memory.shape, memory.strides):
        what = f"a block of the shape {list(shape)} at {list(indices)}"
        raise UndefinedBehavior(f"{what} is out of bounds for the shape {list(memory.shape)}")
    return memory.view(shape, strides, start)


def transfer(
    source: MemRef,
    source_at: Sequence[int],
    target: MemRef,
    target_at: Sequence[int],
    count: int,
    stride: Sequence[int],
) -> None:
    """A DMA, which is complete at once."""
    if stride:
        raise RunError("a DMA with a stride is not supported")
    window(target, target_at, [count]).write(window(source, source_at, [count]).read())
