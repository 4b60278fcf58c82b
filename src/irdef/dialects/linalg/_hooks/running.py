"""Structured ops. Where it can, a body runs on whole arrays, with an axis for each loop."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from irdef.dialects import builtin, linalg
from irdef.dialects._running import shapes
from irdef.dialects._running.maps import map_function
from irdef.dialects._running.reducing import ASSOCIATIVE, reduced
from irdef.interpreter import (
    Body,
    Machine,
    MemRef,
    Step,
    UndefinedBehavior,
    array_function,
    broadcasting,
    dtype_of,
)
from irdef.interpreter.arrays import (
    Array,
    array_of,
    moved,
    np,
    require_room,
    scalar_at,
    updated,
    wrapped,
)
from irdef.runtime import Operation, OpResult, Value

_PRODUCTS = {"arith.addf": "arith.mulf", "arith.addi": "arith.muli", "complex.add": "complex.mul"}
_EXACT_POINTS = 2**20  # up to here, a sum of products is added up in the order of its loops
_BLOCK_POINTS = 2**22  # at a time, which bounds the memory that a reduction takes
_PRODUCT_BLOCK_POINTS = 2**28  # since only the factors are written out


def index_op_run(op: linalg.IndexOp, machine: Machine) -> Step:
    assert op.parent is not None
    point: list[Any] = machine.state(op.parent, list)
    axis = op.dim
    return broadcasting(lambda: point[axis])


def structured_run(op: Operation, machine: Machine) -> Step:
    return _Loops(op, machine).run


class _Reduction(NamedTuple):
    """An output that is only ever combined with a term. That may be a product, for a sum."""

    combiner: Operation
    product: Operation | None
    term: Value

    @property
    def needs(self) -> Sequence[Value]:
        return self.product.operands if self.product else [self.term]


def _sole_op(value: Value) -> Operation | None:
    """The op that gives a value, if it has one use and cannot overflow into poison."""
    if not isinstance(value, OpResult) or len(value.uses) != 1:
        return None
    return None if getattr(value.owner, "overflow_flags", None) else value.owner


def _reduction(element: Value, yielded: Value) -> _Reduction | None:
    combiner = _sole_op(yielded)
    if combiner is None or combiner.name not in ASSOCIATIVE or element.users != (combiner,):
        return None
    if len(element.uses) != 1:
        return None
    [term] = (each for each in combiner.operands if each is not element)
    product = _sole_op(term)
    is_product = product is not None and product.name == _PRODUCTS.get(combiner.name)
    return _Reduction(combiner, product if is_product else None, term)


def _plain_axes(map_: builtin.AffineMapAttr) -> list[int] | None:
    """The loops that a map names, if it has only distinct loops and constants."""
    axes = [each.value for each in map_.results if each.kind == "dimension"]
    is_plain = all(each.kind in ("dimension", "constant") for each in map_.results)
    return axes if is_plain and len(set(axes)) == len(axes) else None


def _out_of_bounds(index: int, size: int) -> UndefinedBehavior:
    return UndefinedBehavior(
        f"its loops reach the index {index}, out of bounds for the size {size}"
    )


class _Access:
    """How an operand is indexed."""

    def __init__(self, value: Value, map_: builtin.AffineMapAttr) -> None:
        self.results, self.axes, self.place = map_.results, _plain_axes(map_), map_function(map_)
        self.is_scalar = not isinstance(value.type, builtin.TensorType | builtin.BaseMemRefType)
        self.element = value.type if self.is_scalar else shapes.element_type(value.type)

    def whole(self, operand: Any) -> Array:
        if self.is_scalar:
            return array_of(operand, dtype_of(self.element))
        return operand.read() if isinstance(operand, MemRef) else operand

    def index(self, shape: Sequence[int], block: Sequence[range]) -> tuple[Any, ...]:
        """For a map with plain axes."""
        index: list[Any] = []
        for each, size in zip(self.results, shape, strict=True):
            if each.kind == "dimension":
                index.append(slice(block[each.value].start, block[each.value].stop))
            elif 0 <= each.value < size:
                index.append(each.value)
            else:
                raise _out_of_bounds(each.value, size)
        return (*index, ...)

    def spread(self, array: Array, block: Sequence[range]) -> Array:
        """The elements for a block of the loops. The axis of a loop that is not used has size 1."""
        if self.axes is not None:
            order = sorted(range(len(self.axes)), key=self.axes.__getitem__)
            part = array[self.index(array.shape, block)].transpose(order)
            return part[
                (*(slice(None) if i in self.axes else None for i in range(len(block))), ...)
            ]
        places = self.place(_grids(block))
        require_room(np.broadcast_shapes(*map(np.shape, places)), array.dtype)
        for each, size in zip(places, array.shape, strict=True):
            for end in (np.min(each), np.max(each)):
                if not 0 <= end < size:
                    raise _out_of_bounds(end, size)
        return moved(lambda x: x[places], array)


def _grids(block: Sequence[range]) -> Sequence[Array]:
    grids: Sequence[Array] = np.ix_(*(np.arange(each.start, each.stop) for each in block))
    return grids


def _blocks(sizes: Sequence[int], cut: Sequence[int], points: int) -> Iterator[list[range]]:
    """The loops in order, in blocks of about so many points. Only the loops in `cut` are cut."""
    lengths = list(sizes)
    room = points // math.prod(size for axis, size in enumerate(sizes) if axis not in cut)
    for axis in reversed(cut):
        lengths[axis] = max(min(sizes[axis], room), 1)
        room //= sizes[axis]
    for corner in shapes.points(
        [range(0, n, step) for n, step in zip(sizes, lengths, strict=True)]
    ):
        yield [
            range(i, min(i + step, n)) for i, step, n in zip(corner, lengths, sizes, strict=True)
        ]


class _Loops:
    def __init__(self, op: Operation, machine: Machine) -> None:
        structured: object = op
        assert isinstance(structured, linalg.LinalgOp)
        body, self.count = structured.body, len(structured.iterator_types)
        self.accesses = list(map(_Access, op.operands, structured.indexing_maps))
        self.split = len(structured.dps_inputs)
        self.outputs = self.accesses[self.split :]
        self.point: list[Any] = machine.state(op, list)
        self.reads_point = any(isinstance(each, linalg.IndexOp) for each in body.operations)
        axes = {None if each.axes is None else frozenset(each.axes) for each in self.outputs}
        kept = axes.pop() if len(axes) == 1 else None
        self.cut = [axis for axis in range(self.count) if axis not in (kept or ())]
        assert body.last is not None
        found = list(map(_reduction, body.arguments[self.split :], body.last.operands))
        self.reductions = [each for each in found if each] if self.cut and all(found) else []
        needs = [value for each in self.reductions for value in each.needs]
        is_worth_it = kept is not None and bool(kept or needs)
        self.is_vectorized = is_worth_it and machine.vectorize(op.regions[0], needs or None)

    def run(self, inputs: Any, outputs: Any, body: Body) -> Sequence[Array]:
        operands = [
            x for each in (inputs, outputs) for x in (each if type(each) is tuple else [each])
        ]
        sizes, outer = self._sizes(operands), self.point[:]
        results = operands[self.split :]
        if 0 not in sizes:
            results = self._results(operands, sizes, body)
        self.point[:] = outer  # its body may have called the function that it is in
        return [each for each in results if not isinstance(each, MemRef)]

    def _results(self, operands: Sequence[Any], sizes: Sequence[int], body: Body) -> list[Any]:
        if not self.is_vectorized:
            return self._one_by_one(operands, sizes, body)
        if self._sees_own_writes(operands):
            return self._one_by_one(operands, sizes, self._on_scalars(body))
        return self._at_once(operands, sizes, body)

    def _sizes(self, operands: Sequence[Any]) -> list[int]:
        sizes: dict[int, int] = {}
        for access, operand in zip(self.accesses, operands, strict=True):
            for axis, each in enumerate(access.results):
                size = operand.shape[axis]
                if each.kind == "dimension" and sizes.setdefault(each.value, size) != size:
                    raise UndefinedBehavior(
                        f"loop {each.value} has the sizes {sizes[each.value]} and {size}"
                    )
        return [sizes[axis] for axis in range(self.count)]

    def _sees_own_writes(self, operands: Sequence[Any]) -> bool:
        """Whether one point of the loops may touch memory that another has written."""
        for at, output in enumerate(operands[self.split :], self.split):
            if not isinstance(output, MemRef):
                continue
            if _repeats_elements(output):
                return True
            for access, other in zip(self.accesses[:at], operands, strict=False):
                if isinstance(other, MemRef) and other.overlaps(output):
                    is_in_step = access.results == self.accesses[at].results and not self.cut
                    if not (is_in_step and _layout(other) == _layout(output)):
                        return True
        return False

    def _on_scalars(self, body: Body) -> Body:
        """A vectorized body, for one point."""
        dtypes = [dtype_of(each.element) for each in self.accesses]

        def run(*scalars: Any) -> list[Any]:
            self.point[:] = map(np.array, self.point)
            arrays = list(map(array_of, scalars, dtypes))
            values = body(*arrays)
            if self.reductions:
                values = self._reduce(arrays[self.split :], iter(values), [1] * self.count, False)
            return list(map(scalar_at, values))

        return run

    def _one_by_one(self, operands: Sequence[Any], sizes: Sequence[int], body: Body) -> list[Any]:
        held = []
        for access, operand in zip(self.accesses, operands, strict=True):
            if access.is_scalar or isinstance(operand, MemRef):
                held.append(operand)
            else:
                held.append(MemRef.allocate(access.element, operand.shape))
                held[-1].write(operand)
        pairs = list(zip(self.accesses, held, strict=True))
        for point in shapes.points(list(map(range, sizes))):
            self.point[:] = point
            values = body(*[x if a.is_scalar else x.load(a.place(point)) for a, x in pairs])
            for (access, memory), value in zip(pairs[self.split :], values, strict=True):
                memory.store(value, access.place(point))
        outputs = zip(held[self.split :], operands[self.split :], strict=True)
        return [memory if memory is given else memory.read() for memory, given in outputs]

    def _at_once(self, operands: Sequence[Any], sizes: Sequence[int], body: Body) -> list[Any]:
        arrays = list(map(_Access.whole, self.accesses, operands))
        everything = list(map(range, sizes))
        inputs = list(zip(self.accesses[: self.split], arrays, strict=False))
        olds = arrays[self.split :]
        totals = [a.spread(x, everything) for a, x in zip(self.outputs, olds, strict=True)]
        is_product = bool(self.reductions) and all(
            each.product and _has_matmul(x) for each, x in zip(self.reductions, olds, strict=True)
        )
        is_product &= math.prod(sizes) > _EXACT_POINTS
        points = _PRODUCT_BLOCK_POINTS if is_product else _BLOCK_POINTS if self.reductions else 1
        for block in _blocks(sizes, self.cut, points):
            if self.reads_point:
                self.point[:] = _grids(block)
            values = body(*(access.spread(x, block) for access, x in inputs), *totals)
            if self.reductions:
                values = self._reduce(totals, iter(values), list(map(len, block)), is_product)
            totals = [_repeated(new, old.shape) for new, old in zip(values, totals, strict=True)]
        return list(map(self._stored, self.outputs, operands[self.split :], olds, totals))

    def _reduce(
        self, totals: Sequence[Array], values: Iterator[Array], shape: list[int], is_product: bool
    ) -> list[Array]:
        results = []
        for each, access, total in zip(self.reductions, self.outputs, totals, strict=True):
            combine, parts = _meaning(each.combiner), [next(values) for _ in each.needs]
            if is_product and not any(map(np.ma.isMaskedArray, parts)):
                sums = _sum_of_products(parts[0], parts[1], shape, self.cut)
                results.append(combine(total, wrapped(sums, access.element)))
                continue
            terms = _repeated(_meaning(each.product)(*parts) if each.product else parts[0], shape)
            result = reduced(each.combiner.name, combine, total, terms, self.cut)
            results.append(result.reshape(total.shape))
        return results

    def _stored(self, access: _Access, operand: Any, old: Array, total: Array) -> Any:
        axes = access.axes or []
        new = total.transpose([*axes, *self.cut]).reshape([total.shape[axis] for axis in axes])
        if len(axes) < old.ndim:
            new = updated(old, access.index(old.shape, list(map(range, total.shape))), new)
        if not isinstance(operand, MemRef):
            return new
        operand.write(new)
        return operand


def _layout(memory: MemRef) -> tuple[object, ...]:
    return memory.address, memory.offset, memory.shape, memory.strides, memory.element_type


def _repeats_elements(memory: MemRef) -> bool:
    """Whether two of its indices may name one element."""
    reach = 0
    for stride, size in sorted(zip(map(abs, memory.strides), memory.shape, strict=True)):
        if size > 1 and stride <= reach:
            return True
        reach += stride * (size - 1)
    return False


def _meaning(op: Operation) -> Step:
    function = array_function(op)
    assert function is not None  # since the body is vectorized
    return function


def _repeated(array: Array, shape: Sequence[int]) -> Array:
    return moved(lambda x: np.broadcast_to(x, shape), array)


def _has_matmul(array: Array) -> bool:
    return array.dtype.kind in "iuc" or array.dtype.name in ("float32", "float64")


def _sum_of_products(x: Array, y: Array, shape: Sequence[int], cut: Sequence[int]) -> Array:
    """By one batched matrix product. The loops that are `cut` get the size 1."""
    x, y = (each.reshape(each.shape or [1] * len(shape)) for each in (x, y))
    x, y = (
        np.broadcast_to(each, [n if i in cut else each.shape[i] for i, n in enumerate(shape)])
        for each in (x, y)
    )
    kept = [axis for axis in range(len(shape)) if axis not in cut]
    batch = [axis for axis in kept if x.shape[axis] == y.shape[axis]]
    rows = [axis for axis in kept if x.shape[axis] > y.shape[axis]]
    columns = [axis for axis in kept if x.shape[axis] < y.shape[axis]]
    sizes = [1 if i in cut else max(x.shape[i], y.shape[i]) for i in range(len(shape))]
    count, depth = math.prod(sizes[axis] for axis in batch), math.prod(shape[axis] for axis in cut)
    left = x.transpose([*batch, *rows, *columns, *cut]).reshape(count, -1, depth)
    right = y.transpose([*batch, *cut, *rows, *columns]).reshape(count, depth, -1)
    order = [*batch, *rows, *columns, *cut]
    return (left @ right).reshape([sizes[axis] for axis in order]).transpose(np.argsort(order))
