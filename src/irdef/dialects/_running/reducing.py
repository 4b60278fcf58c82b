"""Reductions of arrays, in far fewer steps of Python than there are elements."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from irdef.interpreter import Step
from irdef.interpreter.arrays import Array, masked, moved, np

# Each rounds, so the order counts.
_IN_ORDER = {
    "arith.addf": np.add,
    "arith.mulf": np.multiply,
    "complex.add": np.add,
}
ASSOCIATIVE = {
    *_IN_ORDER,
    *(f"arith.{name}i" for name in ("add", "mul", "and", "or", "xor")),
    *(f"arith.{end}{kind}" for end in ("min", "max") for kind in ("si", "ui", "imumf", "numf")),
}


def stacked(array: Array, axes: Sequence[int]) -> Array:
    """With these axes made into one, which comes first."""
    rest = [axis for axis in range(array.ndim) if axis not in axes]
    shape = [math.prod(array.shape[axis] for axis in axes), *(array.shape[axis] for axis in rest)]
    return array.transpose([*axes, *rest]).reshape(shape)


def joined(*arrays: Array) -> Array:
    return moved(lambda *parts: np.concatenate(parts), *arrays)


def pairwise(combine: Callable[..., Sequence[Array]], arrays: Sequence[Array]) -> list[Array]:
    """Reduce the first axis, which is not empty, by combining neighbours again and again.

    `combine` takes the left part of each array, then the right part of each.
    """
    while (count := len(arrays[0])) > 1:
        even = count - count % 2
        halves = combine(*(x[:even:2] for x in arrays), *(x[1:even:2] for x in arrays))
        arrays = [
            joined(half, x[even:]) if count % 2 else half
            for half, x in zip(halves, arrays, strict=True)
        ]
    return [x[0, ...] for x in arrays]


def reduced(name: str, combine: Step, start: Array, array: Array, axes: Sequence[int]) -> Array:
    """What a loop over `axes` would make of `start`, with one of the `ASSOCIATIVE` ops."""
    terms = stacked(array, axes)
    terms = joined(start.reshape(1, *terms.shape[1:]), terms)
    if name not in _IN_ORDER:
        return pairwise(lambda a, b: [combine(a, b)], [terms])[0]
    totals = _IN_ORDER[name].accumulate(np.asarray(terms), dtype=terms.dtype)
    return masked(totals[-1, ...].copy(), np.ma.is_masked(terms) and terms.mask.any(0))
