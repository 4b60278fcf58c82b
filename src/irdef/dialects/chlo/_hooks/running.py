"""Elementwise ops, those that first broadcast their operands, and `top_k`."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import chlo
from irdef.dialects._running.bits import width_of
from irdef.dialects._running.shapes import element_type
from irdef.dialects.stablehlo._hooks.running import broadcast_in_dim
from irdef.dialects.stablehlo._hooks.running_elements import (
    comparison,
    elementwise,
    function_named,
    total_order,
    widened,
)
from irdef.interpreter import Machine, Step, broadcasting, dtype_of, value_of
from irdef.interpreter.arrays import Array, defined, np, wrapped
from irdef.runtime import Operation, Type

from . import special

_FUNCTIONS: dict[str, Step] = {
    "acos": np.arccos,
    "acosh": np.arccosh,
    "asin": np.arcsin,
    "asinh": np.arcsinh,
    "atan": np.arctan,
    "atanh": np.arctanh,
    "bessel_i1e": special.bessel_i1e,
    "conj": np.conj,
    "cosh": np.cosh,
    "digamma": special.digamma,
    "erf": special.erf,
    "erf_inv": special.erf_inv,
    "erfc": special.erfc,
    "is_inf": np.isinf,
    "is_neg_inf": np.isneginf,
    "is_pos_inf": np.isposinf,
    "lgamma": special.lgamma,
    "polygamma": special.polygamma,
    "sinh": np.sinh,
    "square": np.square,
    "zeta": special.zeta,
}


def _function(op: Operation, type_: Type) -> Step:
    name = op.name.partition(".")[2].removeprefix("broadcast_")
    if isinstance(op, chlo.BroadcastCompareOp):
        kind = None if op.compare_type is None else op.compare_type.name
        return comparison(op.comparison_direction.name, kind)
    if name == "next_after":  # in the result's own format, however narrow
        return lambda x, y: np.nextafter(wrapped(x, type_), wrapped(y, type_))
    if name == "mulhi":
        width = width_of(element_type(type_))
        return lambda x, y: np.asarray(x.astype(object) * y.astype(object) >> width, object)
    return _FUNCTIONS.get(name) or function_named(name, type_)


def elementwise_run(op: Operation, machine: Machine) -> Step:
    type_ = op.results[0].type
    step = elementwise(_function(op, type_), type_)
    axes = getattr(op, "broadcast_dimensions", None)
    if not axes:
        return step

    def spread(x: Array, rank: int) -> Array:
        if x.ndim == rank:
            return x
        sizes = dict(zip(axes, x.shape, strict=True))
        return broadcast_in_dim(x, axes, [sizes.get(axis, 1) for axis in range(rank)])

    return lambda x, y: step(*(spread(each, max(x.ndim, y.ndim)) for each in (x, y)))


def constant_like_op_run(op: chlo.ConstantLikeOp, machine: Machine) -> Step:
    value = np.array(value_of(op.value), dtype_of(op.result.type))
    return broadcasting(lambda x: np.broadcast_to(value, x.shape))


def top_k_op_run(op: chlo.TopKOp, machine: Machine) -> Step:
    def run(x: Array) -> Sequence[Array]:
        keys = widened(defined(x))
        keys = total_order(keys) if keys.dtype.kind == "f" else keys
        order = np.argsort(~keys, kind="stable")[..., : op.k]
        return np.take_along_axis(x, order, -1), order.astype(np.int32)

    return run
