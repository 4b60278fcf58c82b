"""The folds that accel.irdef declares. They quantize constant weights ahead of time."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from irdef.dialects import builtin, stablehlo
from irdef.runtime import Attribute, Operation, Type

from . import accel

LIMIT = np.float32(127)
LEAST_SCALE = np.finfo(np.float32).tiny  # so that a tensor of zeros is not divided by zero


def scale_op_fold(op: accel.ScaleOp, constants: Sequence[Attribute | None]) -> Attribute | None:
    (values,) = constants
    if not isinstance(values, builtin.DenseElementsAttr):
        return None
    largest = np.abs(values.to_numpy()).max(initial=0)
    return builtin.DenseElementsAttr.from_numpy(np.maximum(largest / LIMIT, LEAST_SCALE))


def quantize_op_fold(
    op: accel.QuantizeOp, constants: Sequence[Attribute | None]
) -> Attribute | None:
    arrays = [each.to_numpy() for each in constants if isinstance(each, builtin.DenseElementsAttr)]
    if len(arrays) < 2:
        return None
    steps = np.rint(arrays[0] / arrays[1]).clip(-LIMIT, LIMIT)
    return builtin.DenseElementsAttr.from_numpy(steps.astype(np.int8))


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    return stablehlo.ConstantOp(value) if isinstance(value, builtin.DenseElementsAttr) else None
