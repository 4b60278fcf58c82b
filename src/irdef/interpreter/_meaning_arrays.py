"""The meaning of an op, on whole NumPy arrays.

An integer is computed in 64 bits where that is enough, and else as a Python int. Where only its
low bits count, as in most results, it wraps in a dtype of that size. A float of a format that
NumPy lacks is held in a double.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from irdef._extras import import_extra
from irdef._meaning.integers import OPERATORS
from irdef._meaning.terms import NEAREST, Computation, Node, computation_of
from irdef.runtime import Operation, VerifyError

from . import _meaning_floats as floats
from ._values import POISON, UndefinedBehavior, dtype_of

np = import_extra("numpy", "numpy")

Array: TypeAlias = Any

_NATIVE = {"f16": np.float16, "f32": np.float32, "f64": np.float64}
_RING = ("add", "sub", "mul", "neg", "bit_and", "bit_or", "bit_xor")  # low bits from low bits
_UFUNCS = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "neg": np.negative, "abs": np.abs,
    "div": np.divide, "min": np.minimum, "max": np.maximum, "eq": np.equal, "lt": np.less,
    "le": np.less_equal, "floordiv": np.floor_divide, "mod": np.remainder,
    "bit_and": np.bitwise_and, "bit_or": np.bitwise_or, "bit_xor": np.bitwise_xor,
    "shl": np.left_shift, "shr": np.right_shift, "is_nan": np.isnan, "is_infinite": np.isinf,
    "asin": np.arcsin, "acos": np.arccos, "atan": np.arctan, "atan2": np.arctan2,
    "asinh": np.arcsinh, "acosh": np.arccosh, "atanh": np.arctanh, "re": np.real, "im": np.imag,
    "pow": np.power,
}  # fmt: skip
_ONE_BY_ONE = ("f.erf", "f.erfc", "f.fma")  # NumPy has none of these


def on_arrays(op: Operation) -> Callable[..., Any] | None:
    computation = computation_of(op)
    if computation is None or not floats.fit_python(computation):
        return None
    try:
        takes, gives = ([dtype_of(x.type) for x in each] for each in (op.operands, op.results))
    except VerifyError:
        return None
    return functools.partial(_run, computation, takes, gives)


def _run(computation: Computation, takes: list[Any], gives: list[Any], *operands: Any) -> Any:
    arrays, masks = [], []
    for operand, dtype in zip(operands, takes, strict=True):
        mask = np.True_ if operand is POISON else getattr(operand, "mask", None)
        arrays.append(np.asarray(0 if operand is POISON else operand, dtype))
        masks.append(mask)
    shape = np.broadcast_shapes(*(each.shape for each in arrays))
    # With no dimension, NumPy would give scalars, which have other rules.
    run = _Run([np.atleast_1d(each) for each in arrays], masks)
    with np.errstate(all="ignore"):
        for test, message in computation.undefined if 0 not in shape else ():
            if np.any(run.mask(test)):
                raise UndefinedBehavior(f"with a poison operand, this may happen: {message}")
            if run.value(test).any():
                raise UndefinedBehavior(message)
        poison = _either(*(_either(run.value(x), run.mask(x)) for x in computation.poison))
        results = []
        for node, dtype in zip(computation.results, gives, strict=True):
            result = _shaped(run.value(node).astype(dtype, copy=False), shape)
            if (mask := _either(poison, run.mask(node))) is not None and mask.any():
                result = np.ma.MaskedArray(result, _shaped(mask, shape))
            results.append(result)
    return results[0] if len(results) == 1 else tuple(results)


def _shaped(array: Array, shape: tuple[int, ...]) -> Array:
    if array.shape == shape:
        return array
    return np.broadcast_to(array, shape).copy() if shape else np.asarray(array).reshape(())


def _either(*masks: Array | None) -> Array | None:
    present = [each for each in masks if each is not None]
    return functools.reduce(np.logical_or, present) if present else None


class _Run:
    def __init__(self, operands: Sequence[Array], masks: Sequence[Array | None]) -> None:
        self._operands = operands
        self._masks = masks if any(each is not None for each in masks) else None
        self._values: dict[Node, Array] = {}

    def mask(self, node: Node) -> Array | None:
        """Where it reads poison."""
        if self._masks is None:
            return None
        if node.name == "operand":
            return self._masks[node.detail]
        masks = list(map(self.mask, node.arguments))
        if node.name == "choose":
            arms = (False if each is None else each for each in masks[1:])
            return _either(masks[0], np.where(self.value(node.arguments[0]), *arms))
        return _either(*masks)

    def value(self, node: Node) -> Array:
        if node not in self._values:
            self._values[node] = self._compute(node)
        return self._values[node]

    def _compute(self, node: Node) -> Array:
        name = node.name
        if name == "number":
            return np.array([node.detail], bool if node.sort == "bool" else None)
        if name == "operand":
            operand = self._operands[node.detail]
            return operand.astype(_held(node), copy=False) if node.sort == "float" else operand
        if name in ("signed", "unsigned"):
            return self._wrapped(node.arguments[0], node.arguments[1].detail, name == "signed")
        values = list(map(self.value, node.arguments))
        if name == "not":
            return values[0] == 0
        if name == "choose":
            arms = _exact("choose", values[1:]) if node.sort == "int" else values[1:]
            return np.where(values[0], *arms)
        return _of_integers(name, values) if name in OPERATORS else _of_floats(node, values)

    def _wrapped(self, node: Node, width: int, is_signed: bool) -> Array:
        if width > 64:
            wrap = OPERATORS["signed" if is_signed else "unsigned"]
            return wrap(self.value(node).astype(object), width)
        size = next(each for each in (8, 16, 32, 64) if width <= each)
        low = self._low(node, np.dtype(f"{'int' if is_signed else 'uint'}{size}"))
        return low << size - width >> size - width if width < size else low

    def _low(self, node: Node, dtype: Any) -> Array:
        if node.name in _RING:
            return _UFUNCS[node.name](*(self._low(each, dtype) for each in node.arguments))
        if node.name == "shl":
            number, amount = self._low(node.arguments[0], dtype), self.value(node.arguments[1])
            return number << np.minimum(amount, 64).astype(dtype)
        value = self.value(node)
        if value.dtype == object:
            value = (value & (1 << 64) - 1).astype(np.uint64)
        return value.astype(dtype, copy=False)


def _bounds(array: Array) -> tuple[int, int]:
    return (int(array.min()), int(array.max())) if array.size else (0, 0)


def _exact(name: str, values: Sequence[Array]) -> list[Array]:
    """In a dtype that holds them all, and what the operator makes of them."""
    bounds = list(map(_bounds, values))
    numbers = [each for pair in bounds for each in pair]
    if name in ("add", "sub", "mul", "neg", "abs", "shl"):
        numbers += itertools.starmap(OPERATORS[name], itertools.product(*bounds))
    elif name in ("floordiv", "truncdiv", "truncrem") and min(numbers) < 0:
        numbers += [-each for each in numbers]
    low, high = min(numbers), max(numbers)
    fitting = (
        x for x in (np.int64, np.uint64) if np.iinfo(x).min <= low <= high <= np.iinfo(x).max
    )
    dtype = next(fitting, object)
    return [each.astype(dtype, copy=False) for each in values]


def _of_integers(name: str, values: Sequence[Array]) -> Array:
    dtypes = [each.dtype for each in values]
    if name in ("eq", "lt", "le", "min", "max") and dtypes[0] == dtypes[1]:
        return _UFUNCS[name](*values)
    first, *rest = _exact(name, values)
    if name in ("floordiv", "mod", "truncdiv", "truncrem"):
        divisor = rest[0] + (rest[0] == 0)  # such an element is in an arm that is not chosen
        if name in _UFUNCS:
            return _UFUNCS[name](first, divisor)
        quotient = first // divisor
        quotient += (quotient < 0) & (quotient * divisor != first)
        return quotient if name == "truncdiv" else first - quotient * divisor
    if name in _UFUNCS and name != "pow":
        return _UFUNCS[name](first, *rest)
    if name == "pow" or first.dtype == object:
        return _one_by_one(OPERATORS[name], [first, *rest])
    bits = np.abs(first).astype(np.uint64)
    for places in (1, 2, 4, 8, 16, 32) if name == "bit_length" else ():
        bits |= bits >> np.uint64(places)
    return np.unpackbits(bits[..., None].view(np.uint8), axis=-1).sum(-1, np.int64)


def _one_by_one(function: Callable[..., Any], values: Sequence[Array]) -> Array:
    return np.frompyfunc(function, len(values), 1)(*values)


def _fused(a: Array, b: Array, c: Array) -> Array:
    """For narrow floats in doubles. The sum is rounded to odd, so that it can be rounded again."""
    product = a * b
    total = product + c
    part = total - product
    lost = (product - (total - part)) + (c - part)
    is_off = np.isfinite(total) & (lost != 0) & (total.view(np.int64) & 1 == 0)
    return np.where(is_off, np.nextafter(total, np.copysign(np.inf, lost)), total)


def _held(node: Node) -> Any:
    return _NATIVE.get(node.format.name, np.float64)


def _of_floats(node: Node, values: Sequence[Array]) -> Array:
    name, first, source = node.name, values[0], node.arguments[0].format
    is_native = node.format.name in _NATIVE
    if name == "f.to_int":
        whole = np.trunc(np.nan_to_num(first.astype(np.float64), posinf=0, neginf=0))
        return (
            _one_by_one(int, [whole]) if (abs(whole) >= 2.0**63).any() else whole.astype(np.int64)
        )
    if name == "f.is_normal":
        return np.isfinite(first) & (abs(first) >= 2.0 ** (1 - source.bias))
    if name == "f.to_bits" and source.name in _NATIVE:
        return first.view(f"u{first.itemsize}")
    if name == "from_bits" and is_native:
        return first.astype(f"u{node.format.width // 8}", copy=False).view(_held(node))
    if name == "f.of_parts":
        whole = np.empty(np.broadcast(*values).shape, np.result_type(first, np.complex64))
        whole.real, whole.imag = values
        return whole
    if name == "f.fma" and node.format.name in ("f16", "f32"):
        return _fused(*(each.astype(np.float64) for each in values)).astype(_held(node))
    is_large = name == "to_float" and max(map(abs, _bounds(first))) > 1 << 53
    is_plain = (
        node.detail == NEAREST and node.format.name in ("f32", "f64") and first.dtype != object
    )
    if name in (*_ONE_BY_ONE, "f.to_bits", "from_bits") or (is_large and not is_plain):
        result = _one_by_one(floats.function_of(node), values)
        return result if node.is_integer else _rounded(result.astype(np.float64), node)
    if name.endswith("to_float"):
        if is_plain:
            return first.astype(_held(node))
        return _rounded(first.astype(np.float64), node, node.detail)
    if name == "f.integral":
        result = _integral(first, node.detail)
    else:
        result = (_UFUNCS.get(name[2:]) or getattr(np, name[2:]))(*values)
    if name in ("f.min", "f.max") and (zeros := (first == 0) & (values[1] == 0)).any():
        both = first + values[1] if name == "f.max" else -(-first - values[1])
        result = np.where(zeros, both, result)
    return result if is_native or node.sort != "float" else _rounded(result, node)


def _integral(x: Array, rounding: str) -> Array:
    if rounding == "to_nearest_away":
        whole = np.trunc(x)
        return np.copysign(abs(whole) + (abs(x - whole) >= 0.5), x)
    return {NEAREST: np.rint, "downward": np.floor, "upward": np.ceil}.get(rounding, np.trunc)(x)


def _rounded(x: Array, node: Node, rounding: str = NEAREST) -> Array:
    """Doubles, rounded to the node's format."""
    format_ = node.format
    exponent = np.maximum(np.frexp(x)[1] - 1, 1 - format_.bias) - format_.fraction_bits
    result = np.ldexp(_integral(np.ldexp(x, -exponent), rounding), exponent)
    if format_.name in _NATIVE and rounding == NEAREST:
        return result.astype(_held(node))
    # Each format has its own way with what lies at or beyond its ends.
    largest, is_signed = format_.decode(format_.largest), format_.sign < 1 << format_.width
    if (odd := ~((abs(result) <= largest) & (result != 0) & is_signed)).any():
        cast = Node("f.to_float", "float", node, format_=format_, detail=rounding)
        convert, settle = floats.function_of(cast), floats.rounding_of(cast) or float
        distinct, places = np.unique(x[odd].view(np.uint64), return_inverse=True)
        settled = [settle(convert(each)) for each in distinct.view(np.float64).tolist()]
        result[odd] = np.array(settled)[places]
    return result.astype(_held(node), copy=False)
