"""The operators on Python's floats and complex numbers, as in IEEE 754: none of them raises."""

from __future__ import annotations

import cmath
import ctypes
import functools
import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from irdef._extras import import_extra
from irdef._meaning import floats as exact
from irdef._meaning.terms import NEAREST, Computation, Node
from irdef.dialects.builtin._hooks.floats import DOUBLE, Format
from irdef.runtime import VerifyError

from ._values import UndefinedBehavior

_NEVER_ROUND = ("choose", "c.re", "c.im", "f.of_parts", "from_bits", "f.min", "f.max", "f.abs")


def fit_python(computation: Computation) -> bool:
    """Whether a Python float can hold each of its floats."""
    tests = (test for test, _ in computation.undefined)
    return _fit([*tests, *computation.poison, *computation.results])


def _fit(nodes: Iterable[Node]) -> bool:
    return all(each.format.width <= 64 and _fit(each.arguments) for each in nodes)


def rounding_of(node: Node) -> Callable[[Any], Any] | None:
    """What must follow the operator, which computes in doubles."""
    if node.is_integer or node.name in _NEVER_ROUND or node.format is DOUBLE:
        return None
    to_format = _rounding(node.format)
    if node.sort == "complex":
        return lambda z: complex(to_format(z.real), to_format(z.imag))
    return to_format


def _rounding(format_: Format) -> Callable[[float], float]:
    if format_.name == "f32":
        single = ctypes.c_float
        return lambda x: single(x).value

    def rounded(x: float) -> float:
        try:
            return format_.round(x)
        except VerifyError:
            raise UndefinedBehavior(f"{format_.name} cannot hold {x}") from None

    return rounded


def function_of(node: Node) -> Callable[..., Any]:
    format_, source, rounding = node.format, node.arguments[0].format, node.detail
    match node.name:
        case "to_float" | "f.to_float" if rounding != NEAREST:
            return lambda x: _exactly(_number(x), format_, rounding)
        case "to_float":  # a double must not round it first
            return lambda n: float(n) if n.bit_length() <= 53 else _exactly(Fraction(n), format_)
        case "f.fma":
            return lambda *xs: _exactly(exact.fma(*map(_number, xs)), format_)
        case "f.integral":
            return lambda x: float(exact.integral(_number(x), rounding))
        case "f.is_normal":
            return lambda x: exact.is_normal(x, source)
        case "f.to_bits":
            return source.encode
        case "from_bits":
            return format_.decode
    return _FUNCTIONS[node.name]


def _number(x: float) -> exact.Number:
    return Fraction(x) if x and (isinstance(x, int) or math.isfinite(x)) else float(x)


def _exactly(number: exact.Number, format_: Format, rounding: str = NEAREST) -> float:
    """What the format lacks is left to the rounding that follows."""
    if (bits := exact.encode(number, format_, rounding)) is not None:
        return format_.decode(bits)
    return (
        float(number)
        if not (number > 1e308 or number < -1e308)
        else exact.sign_of(number) * math.inf
    )


def _divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def _choice(choose: Callable[..., float], a: float, b: float) -> float:
    if a != b:
        return choose(a, b) if a == a and b == b else a + b
    return choose(a, b, key=exact.sign_of)


def _power(a: float, b: float) -> float:
    try:
        return math.pow(a, b)
    except (OverflowError, ValueError) as error:
        if a and isinstance(error, ValueError):
            return math.nan
        return math.copysign(math.inf, a) if b % 2 == 1 else math.inf


def _total(name: str, poles: dict[float, float]) -> Callable[..., float]:
    function = getattr(math, name)

    def compute(*arguments: float) -> float:
        try:
            return float(function(*arguments))
        except ValueError:
            return poles.get(arguments[0], math.nan)
        except OverflowError:
            return math.copysign(math.inf, arguments[0]) if name == "sinh" else math.inf

    return compute


def _of_complex(name: str) -> Callable[..., Any]:
    """Where Python refuses, C's answer is the right one, and NumPy has it."""
    quick: dict[str, Any] = {"divide": complex.__truediv__, "power": complex.__pow__, "abs": abs}
    function: Callable[..., Any] | None = quick.get(name) or getattr(cmath, name, None)

    def compute(*arguments: complex) -> Any:
        try:
            if function:
                return function(*arguments)
        except (ArithmeticError, ValueError):
            pass
        numpy = import_extra("numpy", "numpy")
        with numpy.errstate(all="ignore"):
            return getattr(numpy, name)(*arguments).item()

    return compute


_POLES = {
    **dict.fromkeys(("log", "log2", "log10"), {0.0: -math.inf}),
    "log1p": {-1.0: -math.inf},
    "atanh": {-1.0: -math.inf, 1.0: math.inf},
}
_IN_MATH = (
    "copysign fmod sqrt exp expm1 log log1p log2 log10 cbrt erf erfc sin cos tan asin acos atan "
    "atan2 sinh cosh tanh asinh acosh atanh"
)
_IN_CMATH = "abs sqrt exp expm1 log log1p sin cos tan tanh"
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{f"f.{name}": _total(name, _POLES.get(name, {})) for name in _IN_MATH.split()},
    **{f"c.{name}": _of_complex(name) for name in _IN_CMATH.split()},
    "c.div": _of_complex("divide"),
    "c.pow": _of_complex("power"),
    "f.div": _divide,
    "f.pow": _power,
    "f.abs": abs,
    "f.min": functools.partial(_choice, min),
    "f.max": functools.partial(_choice, max),
    "f.is_nan": math.isnan,
    "f.is_infinite": math.isinf,
    "f.to_int": lambda x: int(x) if math.isfinite(x) else 0,
    "f.to_float": float,
    "f.of_parts": complex,
}
