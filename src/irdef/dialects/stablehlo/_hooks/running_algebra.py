"""Dots, convolutions, transforms and solvers, each by NumPy's own routines."""

from __future__ import annotations

import math
from collections.abc import Sequence

from irdef.dialects import stablehlo
from irdef.interpreter import Machine, Step, dtype_of
from irdef.interpreter.arrays import Array, defined, np, require_room, wrapped
from irdef.runtime import Type

from .running import padded
from .running_elements import widened
from .running_regions import window_count

Numbers = Sequence[int]


def _matmul(lhs: Array, rhs: Array, type_: Type) -> Array:
    """It adds up in the wider of the operands' type and the result's."""
    lhs, rhs, result = map(widened, (defined(lhs), defined(rhs), np.zeros((), dtype_of(type_))))
    dtype = np.result_type(lhs, rhs, result)
    return wrapped(lhs.astype(dtype, copy=False) @ rhs.astype(dtype, copy=False), type_)


def _matrices(x: Array, batch: Numbers, contracted: Numbers) -> tuple[Array, list[int]]:
    """With the axes of the batch, one for the free dimensions, and one for the contracted."""
    free = [axis for axis in range(x.ndim) if axis not in (*batch, *contracted)]
    groups = [[x.shape[axis] for axis in each] for each in (batch, free, contracted)]
    shape = (*groups[0], math.prod(groups[1]), math.prod(groups[2]))
    return x.transpose([*batch, *free, *contracted]).reshape(shape), groups[1]


def dot_general_op_run(op: stablehlo.DotGeneralOp, machine: Machine) -> Step:
    dims = op.dot_dimension_numbers

    def run(lhs: Array, rhs: Array) -> Array:
        lhs, rows = _matrices(lhs, dims.lhs_batching_dimensions, dims.lhs_contracting_dimensions)
        rhs, columns = _matrices(rhs, dims.rhs_batching_dimensions, dims.rhs_contracting_dimensions)
        product = _matmul(lhs, rhs.swapaxes(-1, -2), op.result.type)
        return product.reshape((*lhs.shape[:-2], *rows, *columns))

    return run


def dot_op_run(op: stablehlo.DotOp, machine: Machine) -> Step:
    return lambda lhs, rhs: _matmul(lhs, rhs, op.result.type)


def _convolve(
    op: stablehlo.ConvolutionOp | stablehlo.DynamicConvOp,
    x: Array,
    kernel: Array,
    edges: Sequence[Numbers] | None,
) -> Array:
    """The windows are written out as the rows of a matrix, for each group."""
    dims, rank = op.dimension_numbers, x.ndim - 2
    ones = [1] * rank
    x = x.transpose(
        [dims.input_batch_dimension, *dims.input_spatial_dimensions, dims.input_feature_dimension]
    )
    kernel = kernel.transpose(
        [
            dims.kernel_input_feature_dimension,
            *dims.kernel_spatial_dimensions,
            dims.kernel_output_feature_dimension,
        ]
    )
    flipped = (axis for axis, flips in enumerate(op.window_reversal or (), 1) if flips)
    kernel, window = np.flip(kernel, tuple(flipped)), kernel.shape[1:-1]
    edges = [(0, 0), *(edges or [(0, 0)] * rank), (0, 0)]
    x = padded(defined(x), np.zeros((), x.dtype), edges, [1, *(op.lhs_dilation or ones), 1])
    strides, dilations = op.window_strides or ones, op.rhs_dilation or ones
    counts = list(map(window_count, x.shape[1:], window, strides, dilations))
    batch, features = len(x) // op.batch_group_count, kernel.shape[-1]
    if 0 in (batch, *counts, kernel.size):
        result = np.zeros((batch, *counts, features), dtype_of(op.result.type))
    else:
        spans = [(size - 1) * step + 1 for size, step in zip(window, dilations, strict=True)]
        rows = np.lib.stride_tricks.sliding_window_view(widened(x), spans, range(1, rank + 1))
        rows = rows[tuple([slice(None, None, step) for step in (1, *strides, 1, *dilations)])]
        require_room(rows.shape, rows.dtype)
        groups, depth = op.batch_group_count * op.feature_group_count, kernel.size // features
        rows = rows.reshape(op.batch_group_count, -1, op.feature_group_count, depth)
        rows = rows.swapaxes(1, 2).reshape(groups, -1, depth)
        columns = kernel.reshape(depth, groups, -1).swapaxes(0, 1)
        result = (
            _matmul(rows, columns, op.result.type).swapaxes(0, 1).reshape(batch, *counts, features)
        )
    order = [
        dims.output_batch_dimension,
        *dims.output_spatial_dimensions,
        dims.output_feature_dimension,
    ]
    return result.transpose(np.argsort(order))


def convolution_op_run(op: stablehlo.ConvolutionOp, machine: Machine) -> Step:
    return lambda x, kernel: _convolve(op, x, kernel, op.padding)


def dynamic_conv_op_run(op: stablehlo.DynamicConvOp, machine: Machine) -> Step:
    return lambda x, kernel, edges: _convolve(op, x, kernel, defined(edges).tolist())


def fft_op_run(op: stablehlo.FftOp, machine: Machine) -> Step:
    transform, lengths = getattr(np.fft, f"{op.fft_type.name.lower()}n"), op.fft_length
    return lambda x: wrapped(
        transform(defined(x), lengths, range(-len(lengths), 0)), op.result.type
    )


def cholesky_op_run(op: stablehlo.CholeskyOp, machine: Machine) -> Step:
    def factor(a: Array) -> Array:
        try:
            return np.linalg.cholesky(a, upper=not op.lower)
        except np.linalg.LinAlgError:  # not positive definite
            return np.full_like(a, np.nan) if a.ndim == 2 else np.stack(list(map(factor, a)))

    return lambda a: wrapped(factor(widened(defined(a))), op.result.type)


def triangular_solve_op_run(op: stablehlo.TriangularSolveOp, machine: Machine) -> Step:
    how = op.transpose_a.name

    def run(a: Array, b: Array) -> Array:
        a, b = widened(defined(a)), widened(defined(b))
        a = a.conj() if how == "ADJOINT" else a
        is_turned = (how != "NO_TRANSPOSE") == op.left_side
        a = a.swapaxes(-1, -2) if is_turned else a
        x = (b if op.left_side else b.swapaxes(-1, -2)).copy()
        size, is_lower = a.shape[-1], op.lower != is_turned
        for i in range(size) if is_lower else reversed(range(size)):
            row, known = slice(i, i + 1), slice(i) if is_lower else slice(i + 1, size)
            x[..., row, :] -= a[..., row, known] @ x[..., known, :]
            x[..., row, :] /= 1 if op.unit_diagonal else a[..., row, row]
        return wrapped(x if op.left_side else x.swapaxes(-1, -2), op.result.type)

    return run
