"""The bits of an array, read as other elements. The low bits come first."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.interpreter import RunError, dtype_of
from irdef.interpreter.arrays import Array, masked, np, wrapped
from irdef.runtime import Type


def width_of(element: Type) -> int:
    if isinstance(element, builtin.ComplexType):
        return 2 * width_of(element.element_type)
    return element.width if isinstance(element, builtin.IntegerType | builtin.FloatType) else 64


def bit_cast(array: Array, old: Type, new: Type, shape: Sequence[int]) -> Array:
    before, after, dtype = width_of(old), width_of(new), dtype_of(new)
    if "O" in (array.dtype.kind, dtype.kind):
        raise RunError("integers of more than 64 bits cannot be cast bit by bit")
    data = np.ascontiguousarray(array).reshape(-1)
    if (before, after) == (8 * data.itemsize, 8 * dtype.itemsize):
        result = data.view(dtype)
    else:
        octets = data.view(np.uint8).reshape(-1, data.itemsize)
        bits = np.unpackbits(octets, axis=1, bitorder="little")[:, :before].reshape(-1, after)
        bits = np.pad(bits, [(0, 0), (0, 8 * dtype.itemsize - after)])
        result = wrapped(np.packbits(bits, axis=1, bitorder="little").view(dtype), new)
    if np.ma.is_masked(array):
        result = masked(result.reshape(-1), array.mask.repeat(before).reshape(-1, after).any(1))
    return result.reshape(shape)
