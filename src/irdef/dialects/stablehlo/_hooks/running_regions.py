"""Reductions, windows and sorting, whose regions run on many elements at once."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from irdef.dialects import stablehlo
from irdef.dialects._running.reducing import pairwise, stacked
from irdef.interpreter import Body, Machine, Step, dtype_of
from irdef.interpreter.arrays import Array, defined, np
from irdef.runtime import Region, Value

from .running import padded
from .running_elements import converted

Arrays = Sequence[Array]
Numbers = Sequence[int]


def lifter(region: Region, machine: Machine) -> Callable[[Body], Body]:
    """What makes a region's body take arrays that broadcast, and give arrays of their shape."""
    is_vectorized, last = machine.vectorize(region), region.entry.last
    assert last is not None
    dtypes = [dtype_of(each.type) for each in last.operands]

    def lifted(body: Body, *arrays: Array) -> Arrays:
        shape = np.broadcast_shapes(*(each.shape for each in arrays))
        if is_vectorized:
            return [x if x.shape == shape else np.broadcast_to(x, shape) for x in body(*arrays)]
        results, spread = [np.empty(shape, dtype) for dtype in dtypes], np.broadcast_arrays(*arrays)
        for index in np.ndindex(shape):
            for result, value in zip(
                results, body(*(x[(*index, ...)] for x in spread)), strict=True
            ):
                result[index] = value
        return results

    return lambda body: lambda *arrays: lifted(body, *arrays)


def promoted(arrays: Arrays, results: Sequence[Value]) -> list[Array]:
    """A region may work on wider elements than the op is given."""
    return [converted(defined(x), each.type) for x, each in zip(arrays, results, strict=True)]


def reduce_op_run(op: stablehlo.ReduceOp, machine: Machine) -> Step:
    lift, axes = lifter(op.body, machine), sorted(op.dimensions)

    def run(inputs: Arrays, inits: Arrays, body: Body) -> Arrays:
        combine, inits = lift(body), promoted(inits, op.results)
        terms = [stacked(x, axes) for x in promoted(inputs, op.results)]
        if not len(terms[0]):
            return [np.broadcast_to(init, terms[0].shape[1:]) for init in inits]
        return combine(*inits, *pairwise(combine, terms))

    return run


def map_op_run(op: stablehlo.MapOp, machine: Machine) -> Step:
    lift = lifter(op.computation, machine)
    return lambda inputs, body: lift(body)(*inputs)[0]


def window_count(size: int, window: int, stride: int, dilation: int) -> int:
    return max((size - (window - 1) * dilation - 1) // stride + 1, 0) if size else 0


def _taps(shape: Numbers, window: Numbers, strides: Numbers, dilations: Numbers) -> list[Any]:
    """For each place in a window, in order, the NumPy index of that place in all windows."""
    counts = map(window_count, shape, window, strides, dilations)
    choices = [
        [slice(i * dilation, i * dilation + count * stride, stride) for i in range(size)]
        for size, count, stride, dilation in zip(window, counts, strides, dilations, strict=True)
    ]
    return [(*each, ...) for each in itertools.product(*choices)]


def _running_totals(combine: Body, arrays: Arrays) -> Arrays:
    """Along the first axis, by doubling."""
    done = 1
    while done < len(arrays[0]):
        later = combine(*(x[:-done] for x in arrays), *(x[done:] for x in arrays))
        arrays = [np.concatenate([x[:done], y]) for x, y in zip(arrays, later, strict=True)]
        done *= 2
    return arrays


def reduce_window_op_run(op: stablehlo.ReduceWindowOp, machine: Machine) -> Step:
    lift, window = lifter(op.body, machine), op.window_dimensions
    ones, edges = [1] * len(window), [tuple(each) for each in op.padding or [(0, 0)] * len(window)]
    strides, steps = op.window_strides or ones, op.base_dilations or ones
    dilations = op.window_dilations or ones
    wide = [axis for axis, size in enumerate(window) if size > 1 or any(edges[axis])]
    is_dense = len(wide) == 1 and {*strides, *steps, *dilations} == {1}

    def cumulative(combine: Body, inputs: Arrays, inits: Arrays, way: int) -> Arrays:
        """JAX's `cumsum` and its kin, which would otherwise take quadratic time."""
        totals = _running_totals(combine, [np.moveaxis(x, wide[0], 0)[::way] for x in inputs])
        return combine(*inits, *(np.moveaxis(x[::way], 0, wide[0]) for x in totals))

    def run(inputs: Arrays, inits: Arrays, body: Body) -> Arrays:
        combine, inputs, inits = (
            lift(body),
            promoted(inputs, op.results),
            promoted(inits, op.results),
        )
        if is_dense and (size := inputs[0].shape[wide[0]]) == window[wide[0]] and size > 1:
            way = {(size - 1, 0): 1, (0, size - 1): -1}.get((edges[wide[0]][0], edges[wide[0]][1]))
            if way:
                return cumulative(combine, inputs, inits, way)
        inputs = [padded(x, init, edges, steps) for x, init in zip(inputs, inits, strict=True)]
        totals: Sequence[Any] = inits
        for tap in _taps(inputs[0].shape, window, strides, dilations):
            totals = combine(*totals, *(x[tap] for x in inputs))
        return totals

    return run


def combine_at(combine: Body, targets: Arrays, places: Array, updates: Arrays) -> Arrays:
    """Copies of `targets`, with each update combined, in order, into the element at its flat place.

    Each round takes one update for every place that has any left.
    """
    flats = [np.array(each, order="C").reshape(-1) for each in targets]
    order = np.argsort(places, kind="stable")
    _, next_, counts = np.unique(places[order], return_index=True, return_counts=True)
    while len(next_):
        picked = order[next_]
        at = places[picked]
        news = combine(*(x[at] for x in flats), *(x[picked] for x in updates))
        for flat, new in zip(flats, news, strict=True):
            flat[at] = new
        next_, counts = next_[counts > 1] + 1, counts[counts > 1] - 1
    return [flat.reshape(each.shape) for flat, each in zip(flats, targets, strict=True)]


def select_and_scatter_op_run(op: stablehlo.SelectAndScatterOp, machine: Machine) -> Step:
    lift_select, lift_scatter = lifter(op.select, machine), lifter(op.scatter, machine)

    def run(x: Array, source: Array, init: Array, select: Body, scatter: Body) -> Array:
        ones, edges, x = [1] * x.ndim, op.padding or [(0, 0)] * x.ndim, defined(x)
        values = padded(x, np.zeros((), x.dtype), edges, ones)
        places = padded(np.arange(x.size).reshape(x.shape), np.array(-1), edges, ones)
        best, at = np.zeros(source.shape, x.dtype), np.full(source.shape, -1)
        for tap in _taps(
            values.shape, op.window_dimensions or ones, op.window_strides or ones, ones
        ):
            [stays] = lift_select(select)(best, values[tap])
            moves = (places[tap] >= 0) & ((at < 0) | ~stays)
            best, at = np.where(moves, values[tap], best), np.where(moves, places[tap], at)
        source, init = promoted([source, init], [op.result] * 2)
        blank = np.broadcast_to(init, x.shape)
        return combine_at(lift_scatter(scatter), [blank], at[at >= 0], [source[at >= 0]])[0]

    return run


def sort_op_run(op: stablehlo.SortOp, machine: Machine) -> Step:
    """A bitonic network, whose stages each compare many pairs at once. It is made stable."""
    lift, axis = lifter(op.comparator, machine), op.dimension

    def run(inputs: Arrays, comparator: Body) -> Arrays:
        rows = [np.moveaxis(defined(x), axis, 0).copy() for x in inputs]
        before, places = lift(comparator), np.arange(len(rows[0]))
        origins = np.indices(rows[0].shape, sparse=True)[0] + np.zeros(rows[0].shape, int)
        for level in range(max(len(places) - 1, 0).bit_length()):
            for flip in ((2 << level) - 1, *(1 << bit for bit in reversed(range(level)))):
                low = places[(places < places ^ flip) & (places ^ flip < len(places))]
                high = low ^ flip
                pairs = [(x[low], x[high]) for x in (*rows, origins)]
                [rises] = before(*(x for pair in pairs[:-1] for x in pair))
                [falls] = before(*(x for pair in pairs[:-1] for x in pair[::-1]))
                swaps = np.where(rises == falls, pairs[-1][0] > pairs[-1][1], falls)
                for x, (a, b) in zip((*rows, origins), pairs, strict=True):
                    x[low], x[high] = np.where(swaps, b, a), np.where(swaps, a, b)
        return [np.moveaxis(x, 0, axis) for x in rows]

    return run
