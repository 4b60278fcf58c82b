"""From StableHLO to the accelerator's ops, and back."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from irdef.dialects import builtin, stablehlo
from irdef.rewrite import (
    ConversionTarget,
    Rewriter,
    apply_patterns,
    convert,
    cse,
    define_pass,
    inline,
    pattern,
    patterns_of,
)
from irdef.runtime import InsertionPoint, Operation, Type, Value

from . import accel
from .accel_hooks import LEAST_SCALE, LIMIT


@define_pass("offload", dialects=[accel])
def offload(module: Operation) -> None:
    """Turn matrix products, with their bias and ReLU, into 8-bit layers."""
    inline(module)  # JAX outlines `relu`, and a pattern cannot see across a call
    apply_patterns(module, patterns_of(accel, "offload"))
    cse(module)


@define_pass("lower-accel", dialects=[stablehlo])
def lower_accel(module: Operation) -> None:
    """Spell the accelerator's ops in StableHLO, so that XLA can run them."""
    target = ConversionTarget(legal=[stablehlo], illegal=[accel])
    convert(module, target, [lower_scale, lower_quantize, lower_linear])


@pattern
def lower_linear(op: accel.LinearOp, rewriter: Rewriter) -> bool:
    floats = op.result.type
    last = len(floats.shape) - 1
    numbers = stablehlo.DotDimensionNumbersAttr.get(
        lhs_contracting_dimensions=[last], rhs_contracting_dimensions=[0]
    )
    integers = builtin.RankedTensorType.get(floats.shape, builtin.IntegerType.get(32))
    sums = stablehlo.DotGeneralOp(op.input, op.weights, numbers, result_type=integers).result
    y: Value = stablehlo.ConvertOp(sums, result_type=floats).result
    y = stablehlo.MulOp(y, spread(op.scale, floats)).result
    if op.bias is not None:
        y = stablehlo.AddOp(y, spread(op.bias, floats, [last])).result
    if op.relu:
        y = stablehlo.MaxOp(y, spread(scalar(0), floats)).result
    rewriter.replace(op, y)
    return True


@pattern
def lower_quantize(op: accel.QuantizeOp, rewriter: Rewriter) -> bool:
    quotient = stablehlo.DivOp(op.input, spread(op.scale, op.input.type)).result
    steps = stablehlo.RoundNearestEvenOp(quotient).result
    clamped = stablehlo.ClampOp(scalar(-LIMIT), steps, scalar(LIMIT)).result
    rewriter.replace(op, stablehlo.ConvertOp(clamped, result_type=op.result.type))
    return True


@pattern
def lower_scale(op: accel.ScaleOp, rewriter: Rewriter) -> bool:
    every_dimension = range(len(op.input.type.shape))
    largest = stablehlo.ReduceOp([stablehlo.AbsOp(op.input).result], [scalar(0)], every_dimension)
    with InsertionPoint(largest.body.entry):
        stablehlo.ReturnOp([stablehlo.MaxOp(*largest.arguments).result])
    step = stablehlo.DivOp(largest.results[0], scalar(LIMIT)).result
    rewriter.replace(op, stablehlo.MaxOp(step, scalar(LEAST_SCALE)))
    return True


def scalar(number: float | np.float32) -> Value:
    return stablehlo.ConstantOp(np.array(number, np.float32)).output


def spread(value: Value, type_: Type, dimensions: Sequence[int] = ()) -> Value:
    return stablehlo.BroadcastInDimOp(value, dimensions, result_type=type_).result
