"""Memory, and the memrefs that look into it. Loads and stores of plain numbers need no NumPy."""

from __future__ import annotations

import itertools
import math
import operator
import struct
from collections.abc import Sequence
from typing import Any, final

from irdef.dialects import builtin
from irdef.runtime import Attribute, Type

from ._values import (
    MAX_BYTES,
    NUMBER_TYPES,
    POISON,
    RunError,
    UndefinedBehavior,
    dtype_of,
    fits,
    require_bytes,
    value_of,
)

_ADDRESSES = itertools.count(2 * MAX_BYTES, 2 * MAX_BYTES)
_MOST_OVERLAP_WORK = 10_000
_FLOAT_CODES = {builtin.FloatFormat.F32: "f", builtin.FloatFormat.F64: "d"}


@final
class _Element:
    """How memory holds one element: as a number that `struct` knows, or else through NumPy."""

    __slots__ = ("code", "dtype", "lanes", "size", "type")

    def __init__(self, type_: Type) -> None:
        self.type, self.code = type_, _struct_code(type_)
        lanes: Any = type_.shape if isinstance(type_, builtin.VectorType) else ()
        self.lanes: tuple[int, ...] = lanes
        self.dtype: Any = None
        if self.code:
            self.size = struct.calcsize(self.code)
        else:
            self.size = self.numpy_dtype().itemsize * math.prod(lanes)

    def numpy_dtype(self) -> Any:
        from .arrays import np

        if self.dtype is None:
            is_numeric = isinstance(self.type, (*NUMBER_TYPES, builtin.VectorType))
            self.dtype = dtype_of(self.type) if is_numeric else np.dtype(object)
        return self.dtype


def _struct_code(type_: Type) -> Any:
    if isinstance(type_, builtin.IntegerType) and type_.width <= 64:
        code = next(c for c in "bhiq" if type_.width <= 8 * struct.calcsize(c))
        return code.upper() if type_.signedness is builtin.Signedness.UNSIGNED else code
    if isinstance(type_, builtin.FloatType):
        return _FLOAT_CODES.get(type_.format)
    return "q" if isinstance(type_, builtin.IndexType) else None


@final
class _Allocation:
    __slots__ = ("address", "data", "is_plain", "kind", "poison", "size")

    def __init__(self, data: Any, size: int, kind: str) -> None:
        self.data = data  # bytes, or an array of objects; None once it is freed
        self.address = next(_ADDRESSES)
        self.size = size
        self.kind = kind
        self.poison: bytearray | None = None  # a mark at the first byte of each such number
        self.is_plain = True  # whether it is live and writable, and never held poison


def _row_major(shape: Sequence[int]) -> tuple[int, ...]:
    return tuple([math.prod(shape[i + 1 :]) for i in range(len(shape))])


@final
class MemRef:
    """A strided view of an allocation. An access that has no meaning is `UndefinedBehavior`."""

    __slots__ = ("_allocation", "_element", "_items", "_start", "offset", "shape", "strides")

    def __init__(
        self,
        allocation: _Allocation,
        element: _Element,
        start: int,
        items: Any,
        shape: Sequence[int],
        strides: Sequence[int] | None = None,
        offset: int = 0,
    ) -> None:
        if shape and min(shape) < 0:
            raise UndefinedBehavior(f"the shape {list(shape)} has a negative size")
        self._allocation, self._element, self._start = allocation, element, start
        if items is None and element.code and allocation.data is not None:
            end = allocation.size - (allocation.size - start) % element.size
            items = memoryview(allocation.data)[start:end].cast(element.code)
        self._items = items
        self.shape = tuple(shape)
        self.strides = _row_major(shape) if strides is None else tuple(strides)
        self.offset = operator.index(offset)

    @staticmethod
    def allocate(
        element_type: Type,
        shape: Sequence[int],
        strides: Sequence[int] | None = None,
        offset: int = 0,
        *,
        kind: str = "heap",
    ) -> MemRef:
        """New memory, full of zeros. Only that of the kind `heap` can be freed by the program."""
        element = _Element(element_type)
        steps = _row_major(shape) if strides is None else strides
        reach = sum([max((size - 1) * step, 0) for size, step in zip(shape, steps, strict=True)])
        size = (max(offset + reach, 0) + 1 if min(shape, default=1) > 0 else 0) * element.size
        require_bytes(size)
        data: Any
        if element.code is None and element.dtype.kind == "O":
            from .arrays import np

            blank = 0 if isinstance(element_type, (*NUMBER_TYPES, builtin.VectorType)) else POISON
            data = np.full(size // element.dtype.itemsize, blank, object)
        else:
            data = bytearray(size)
        return MemRef(_Allocation(data, size, kind), element, 0, None, shape, steps, offset)

    @staticmethod
    def of_type(type_: Type, shape: Sequence[int], *, kind: str = "heap") -> MemRef:
        """New memory with the layout of a memref type. What that leaves open is contiguous."""
        assert isinstance(type_, builtin.BaseMemRefType)
        if not isinstance(type_, builtin.MemRefType) or type_.layout is None:
            return MemRef.allocate(type_.element_type, shape, kind=kind)
        layout = type_.strides_and_offset()
        if layout is None:
            raise RunError(f"the layout of {type_} is not strided")
        strides, reach = list(layout[0]), 1
        for axis in sorted(range(len(shape)), key=lambda i: (not isinstance(strides[i], int), -i)):
            stride = strides[axis]
            strides[axis] = step = stride if isinstance(stride, int) else reach
            reach = max(reach, shape[axis] * abs(step))
        steps = [each for each in strides if isinstance(each, int)]
        offset = layout[1] if isinstance(layout[1], int) else 0
        return MemRef.allocate(type_.element_type, shape, steps, offset, kind=kind)

    @property
    def is_live(self) -> bool:
        return self._allocation.data is not None

    @property
    def element_type(self) -> Type:
        return self._element.type

    @property
    def address(self) -> int:
        """A number that is the same for the memrefs that share a base pointer, and only those."""
        return self._allocation.address + self._start

    def __repr__(self) -> str:
        return f"<MemRef {'x'.join(map(str, [*self.shape, self.element_type]))}>"

    def view(
        self, shape: Sequence[int], strides: Sequence[int] | None = None, offset: int = 0
    ) -> MemRef:
        """Another layout of the same memory. `offset` counts from the base pointer."""
        return MemRef(
            self._allocation, self._element, self._start, self._items, shape, strides, offset
        )

    def reinterpreted(self, element_type: Type, shape: Sequence[int], skip: int = 0) -> MemRef:
        """The bytes from `skip` on, as contiguous elements of another type."""
        element = _Element(element_type)
        start = self._start + self.offset * self._element.size + skip
        if not 0 <= start <= self._allocation.size - math.prod(shape) * element.size:
            raise UndefinedBehavior("the view reaches outside its allocation")
        if any(each.code is None and each.dtype.kind == "O" for each in (element, self._element)):
            raise RunError(f"memory of {self.element_type} cannot be seen as {element_type}")
        return MemRef(self._allocation, element, start, None, shape)

    def require_type(self, type_: Type) -> MemRef:
        """Itself, if its sizes and its layout are those that the type promises."""
        if isinstance(type_, builtin.MemRefType):
            strides, offset = type_.strides_and_offset() or (self.strides, self.offset)
            # Where there is only one element, its stride means nothing.
            own = zip(strides, self.strides, self.shape, strict=False)
            steps = [actual if size > 1 else declared for declared, actual, size in own]
            is_laid_out = 0 in self.shape or fits([self.offset, *steps], [offset, *strides])
            if not (is_laid_out and fits(self.shape, type_.shape)):
                layout = f"sizes {list(self.shape)}, strides {list(self.strides)}"
                raise UndefinedBehavior(f"a memref of {layout}, offset {self.offset} is no {type_}")
        return self

    def overlaps(self, other: MemRef) -> bool:
        """Whether the two may have an element in common."""
        from .arrays import np

        if self._allocation is not other._allocation or not self.is_live:
            return False
        data = self._allocation.data
        arrays = [each._array(data, each._element.numpy_dtype()) for each in (self, other)]
        try:
            return bool(np.shares_memory(*arrays, max_work=_MOST_OVERLAP_WORK))
        except RuntimeError:  # NumPy gave up
            return True

    def freeze(self) -> None:
        """Make every later write to its allocation undefined."""
        self._allocation.kind, self._allocation.is_plain = "constant", False

    def free(self, kind: str = "heap") -> None:
        allocation = self._allocation
        if allocation.data is None:
            raise UndefinedBehavior("the memory was already freed")
        if allocation.kind != kind:
            raise UndefinedBehavior(f"{allocation.kind} memory cannot be freed")
        allocation.data, allocation.poison, allocation.is_plain = None, None, False

    def position(self, indices: Sequence[int]) -> int:
        """How many elements past the base pointer an element is."""
        at, shape, strides = self.offset, self.shape, self.strides
        for axis, index in enumerate(indices):
            if not 0 <= index < shape[axis]:
                message = f"the index {list(indices)} is out of bounds for the shape {list(shape)}"
                raise UndefinedBehavior(message)
            at += index * strides[axis]
        return at

    def load(self, indices: Sequence[int]) -> Any:
        at, items, allocation = self.position(indices), self._items, self._allocation
        if items is not None and 0 <= at < len(items):
            if allocation.is_plain:
                return items[at]
            if allocation.data is not None:
                marks = allocation.poison
                return POISON if marks and marks[self._start + at * items.itemsize] else items[at]
        element = self.view((), (), at).read()
        from .arrays import scalar_at

        return element if isinstance(self.element_type, builtin.VectorType) else scalar_at(element)

    def store(self, value: Any, indices: Sequence[int]) -> None:
        at, items, allocation = self.position(indices), self._items, self._allocation
        if items is None or not 0 <= at < len(items):
            from .arrays import array_of

            self.view((), (), at).write(array_of(value, self._element.numpy_dtype()))
        elif allocation.is_plain and value is not POISON:
            items[at] = value
        else:
            self._require_writable()
            self._marks()[self._start + at * items.itemsize] = value is POISON
            items[at] = 0 if value is POISON else value

    def read(self, index: Any = ...) -> Any:
        """A copy of the elements, or of those at a NumPy index. A vector adds its dimensions."""
        self._require_live()
        from .arrays import masked, np

        data, marks = self._allocation.data, self._allocation.poison
        dtype = self._element.numpy_dtype()
        array = np.array(self._array(data, dtype)[index], dtype, order="C")
        return array if marks is None else masked(array, self._array(marks, bool)[index])

    def write(self, array: Any, index: Any = ...) -> None:
        """Set the elements, or those at a NumPy index."""
        from .arrays import np

        self._require_writable()
        data = np.asarray(array)
        target = self._array(self._allocation.data, self._element.numpy_dtype())
        target[index] = data if data.ndim or index is ... else data[()]
        if self._allocation.poison is not None or np.ma.is_masked(array):
            self._array(self._marks(), bool)[index] = np.ma.getmaskarray(array)

    def copy_from(self, source: MemRef | Attribute) -> None:
        """Set the elements to those of a memref of its shape, or of an attribute."""
        own = self._bytes()
        if isinstance(source, MemRef):
            if own is None or (data := source._bytes()) is None:
                return self.write(source.read())
            own[:] = data
        elif own and isinstance(source, builtin.DenseElementsAttr) and _fills_bytes(self._element):
            own[:] = source.data * (len(own) // len(source.data))
        else:
            self.write(value_of(source))

    def _bytes(self) -> memoryview | None:
        """Those of its elements, if they are plain numbers that lie in order and in bounds."""
        if self._items is None or not self._allocation.is_plain:
            return None
        end = self.offset + math.prod(self.shape)
        if self.strides != _row_major(self.shape) or not 0 <= self.offset < end <= len(self._items):
            return None
        data: memoryview = self._items[self.offset : end].cast("B")
        return data

    def _require_live(self) -> None:
        if self._allocation.data is None:
            raise UndefinedBehavior("the memory was freed")

    def _require_writable(self) -> None:
        self._require_live()
        if self._allocation.kind == "constant":
            raise UndefinedBehavior("the memory is constant")

    def _marks(self) -> bytearray:
        allocation = self._allocation
        if allocation.poison is None:
            allocation.poison, allocation.is_plain = bytearray(allocation.size), False
        return allocation.poison

    def _array(self, buffer: Any, dtype: Any) -> Any:
        from .arrays import np

        element, size = self._element, self._element.size
        shape = (*self.shape, *element.lanes)
        require_bytes(math.prod(max(n, 1) for n in self.shape) * size)
        if 0 in shape:
            return np.empty(shape, dtype)
        spans = [(n - 1) * stride for n, stride in zip(self.shape, self.strides, strict=True)]
        low, high = (self.offset + sum(pick(span, 0) for span in spans) for pick in (min, max))
        if low < 0 or self._start + (high + 1) * size > self._allocation.size:
            raise UndefinedBehavior("the access reaches outside its allocation")
        lane = size // math.prod(element.lanes)
        strides = [n * size for n in self.strides] + [n * lane for n in _row_major(element.lanes)]
        return np.ndarray(shape, dtype, buffer, self._start + self.offset * size, strides)


def _fills_bytes(element: _Element) -> bool:
    return (
        not isinstance(element.type, builtin.IntegerType) or element.type.width == 8 * element.size
    )
