"""Elementwise ops. None has undefined behaviour: where the spec is open, these do as XLA does."""

from __future__ import annotations

from collections.abc import Callable

from irdef.dialects import builtin, stablehlo
from irdef.dialects._running.bits import bit_cast, width_of
from irdef.dialects._running.shapes import element_type
from irdef.interpreter import Machine, Step, broadcasting, dtype_of
from irdef.interpreter.arrays import Array, defined, np, wrapped
from irdef.runtime import Operation, Type


def widened(x: Array) -> Array:
    """NumPy computes with floats of 32 bits or more, and the result is then rounded."""
    is_narrow = x.itemsize < 4 and x.dtype.kind not in "biu"
    return x.astype(np.float32) if is_narrow else x


def _is_integer(x: Array) -> bool:
    return x.dtype.kind in "iu"


def _unsigned(x: Array, width: int) -> Array:
    return x.astype(f"u{x.itemsize}") & (1 << width) - 1


def _divide(a: Array, b: Array) -> Array:
    if not _is_integer(a):
        return a / b
    divisor = np.where(b == 0, 1, b)
    return np.where(b == 0, ~b, (a - np.fmod(a, divisor)) // divisor)


def _power(a: Array, b: Array) -> Array:
    if not _is_integer(a):
        return np.power(a, b)
    return np.where((b < 0) & (abs(a) != 1), 0, np.power(a, np.where(b < 0, b & 1, b)))


def _extreme(pick: Callable[[Array, Array], Array], sign: Callable[[Array, Array], Array]) -> Step:
    """NumPy does not order the two zeros."""

    def extreme(a: Array, b: Array) -> Array:
        result = pick(a, b)
        if a.dtype.kind != "f" or result.all():
            return result
        zero = np.where(sign(np.signbit(a), np.signbit(b)), -abs(result), abs(result))
        return np.where(result == 0, zero, result)

    return extreme


_maximum, _minimum = _extreme(np.maximum, np.logical_and), _extreme(np.minimum, np.logical_or)


def _atan2(y: Array, x: Array) -> Array:
    if y.dtype.kind != "c":
        return np.arctan2(y, x)
    return -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y))


def _round_away(x: Array) -> Array:
    whole = np.trunc(x)
    return np.where(abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def _leading_zeros(width: int, x: Array) -> Array:
    bits = _unsigned(x, width)
    for shift in (1, 2, 4, 8, 16, 32):
        bits = bits | bits >> shift
    return width - np.bitwise_count(bits)


def _shift(move: Callable[[Array, Array], Array], is_logical: bool = True) -> Step:
    def shift(width: int, x: Array, count: Array) -> Array:
        count = _unsigned(count, width)
        within = np.minimum(count, width - 1)
        if is_logical:
            return np.where(count < width, move(_unsigned(x, width), within), 0)
        spare, signed = 8 * x.itemsize - width, f"i{x.itemsize}"
        return move(x.astype(signed) << spare >> spare, within.astype(signed))

    return shift


def _complex(real: Array, imaginary: Array) -> Array:
    result = np.empty(np.broadcast(real, imaginary).shape, np.result_type(real, np.complex64))
    result.real, result.imag = real, imaginary
    return result


FUNCTIONS: dict[str, Step] = {
    "abs": np.abs,
    "add": np.add,
    "and": np.bitwise_and,
    "atan2": _atan2,
    "cbrt": np.cbrt,
    "ceil": np.ceil,
    "clamp": lambda low, x, high: _minimum(_maximum(x, low), high),
    "complex": _complex,
    "cosine": np.cos,
    "divide": _divide,
    "exponential": np.exp,
    "exponential_minus_one": np.expm1,
    "floor": np.floor,
    "imag": np.imag,
    "is_finite": np.isfinite,
    "log": np.log,
    "log_plus_one": np.log1p,
    "logistic": lambda x: 1 / (1 + np.exp(-x)),
    "maximum": _maximum,
    "minimum": _minimum,
    "multiply": np.multiply,
    "negate": np.negative,
    "not": np.invert,
    "or": np.bitwise_or,
    "power": _power,
    "real": np.real,
    "remainder": lambda a, b: (
        np.where(b == 0, a, np.fmod(a, b)) if _is_integer(a) else np.fmod(a, b)
    ),
    "round_nearest_afz": _round_away,
    "round_nearest_even": np.rint,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "select": np.where,
    "sign": lambda x: np.where(x == 0, x, np.sign(x)),
    "sine": np.sin,
    "sqrt": np.sqrt,
    "subtract": np.subtract,
    "tan": np.tan,
    "tanh": np.tanh,
    "xor": np.bitwise_xor,
}
"""By the name of the op. Each may give a wider dtype than the op's result has."""

OF_WIDTH: dict[str, Step] = {
    "count_leading_zeros": _leading_zeros,
    "popcnt": lambda width, x: np.bitwise_count(_unsigned(x, width)),
    "shift_left": _shift(np.left_shift),
    "shift_right_arithmetic": _shift(np.right_shift, is_logical=False),
    "shift_right_logical": _shift(np.right_shift),
}
"""These first take the width of the integers."""


def function_named(name: str, type_: Type) -> Step:
    if name not in OF_WIDTH:
        return FUNCTIONS[name]
    width = width_of(element_type(type_))
    return lambda *operands: OF_WIDTH[name](width, *operands)


def elementwise(function: Step, type_: Type) -> Step:
    return broadcasting(lambda *xs: wrapped(function(*[widened(defined(x)) for x in xs]), type_))


def elementwise_run(op: Operation, machine: Machine) -> Step:
    type_ = op.results[0].type
    return elementwise(function_named(op.name.partition(".")[2], type_), type_)


def converted(x: Array, type_: Type) -> Array:
    """A float that an integer type cannot hold saturates, and NaN gives 0."""
    element, dtype, x = element_type(type_), dtype_of(type_), widened(x)
    if dtype.kind == "b":
        return np.asarray(x != 0)
    if x.dtype.kind == "c" and dtype.kind != "c":
        x = x.real
    if x.dtype.kind == "f" and isinstance(element, builtin.IntegerType):
        low = 0 if dtype.kind == "u" else -(1 << element.width - 1)
        beyond, x = low + (1 << element.width), x.astype(np.float64)
        inside = np.where((x >= low) & (x < beyond), x, 0).astype(dtype)
        x = np.where(x >= beyond, beyond - 1, np.where(x < low, low, inside))
    return wrapped(x, element)


def convert_op_run(op: stablehlo.ConvertOp, machine: Machine) -> Step:
    type_ = op.result.type
    return broadcasting(lambda x: converted(defined(x), type_))


def bitcast_convert_op_run(op: stablehlo.BitcastConvertOp, machine: Machine) -> Step:
    old, new = element_type(op.operand.type), element_type(op.result.type)
    before, after = width_of(old), width_of(new)

    def run(x: Array) -> Array:
        shape = x.shape[:-1] if after > before else (*x.shape, before // after)
        return bit_cast(x, old, new, x.shape if after == before else shape)

    return broadcasting(run) if after == before else run


def total_order(x: Array) -> Array:
    """Integers that sort as the floats do, with -0 before 0, and NaNs at the ends."""
    bits = np.asarray(x).view(f"i{x.itemsize}")
    return np.where(bits < 0, bits ^ np.iinfo(bits.dtype).max, bits)


_COMPARISONS = {
    "EQ": np.equal,
    "NE": np.not_equal,
    "GE": np.greater_equal,
    "GT": np.greater,
    "LE": np.less_equal,
    "LT": np.less,
}


def comparison(direction: str, kind: str | None) -> Step:
    compare = _COMPARISONS[direction]

    def key(x: Array) -> Array:
        if kind == "TOTALORDER" and x.dtype.kind == "f":
            return total_order(x)
        return x.astype(f"u{x.itemsize}") if kind == "UNSIGNED" and x.dtype.kind == "i" else x

    return lambda a, b: compare(key(a), key(b))


def compare_op_run(op: stablehlo.CompareOp, machine: Machine) -> Step:
    kind = None if op.compare_type is None else op.compare_type.name
    return elementwise(comparison(op.comparison_direction.name, kind), op.result.type)


def reduce_precision_op_run(op: stablehlo.ReducePrecisionOp, machine: Machine) -> Step:
    dropped, bias = max(52 - op.mantissa_bits, 0), 2 ** (min(op.exponent_bits, 11) - 1) - 1

    def reduce(x: Array) -> Array:
        bits = x.astype(np.float64).view(np.uint64)
        if dropped:
            bits = bits + ((1 << dropped - 1) - 1) + (bits >> dropped & 1) >> dropped << dropped
        y = np.asarray(bits).view(np.float64)
        if op.exponent_bits < np.finfo(x.dtype).nexp:
            size = np.where(
                abs(y) < 2.0 ** (1 - bias), 0, np.where(abs(y) >= 2.0 ** (bias + 1), np.inf, y)
            )
            y = np.copysign(size, y)
        return np.where(np.isnan(x), x, y)

    return elementwise(reduce, op.output.type)
