"""Affine expressions, which simplify as they are built, exactly as far as MLIR's do."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeAlias, TypeVar, final

from irdef.runtime import VerifyError

from .friend import as_index, own_key, reads_slots

Kind: TypeAlias = Literal["constant", "dimension", "symbol", "+", "*", "floordiv", "ceildiv", "mod"]

_T = TypeVar("_T")

MAX_DEPTH = 1000
# The range is symmetric, since a negative constant is spelled as a minus and a positive one.
_MAX_CONSTANT = (1 << 63) - 1


@final
@own_key
@reads_slots(kind="_kind", operands="_operands", value="_value")
class AffineExpr:
    """An integer expression over dimensions and symbols. It is immutable and compares by value.

    Start from `dimension`, `symbol` or `constant`, and combine with `+`, `-`, `*`, `//`, `%` and
    `ceildiv`. A leaf has a `value`: the constant, or its position. The others have two `operands`.
    """

    __slots__ = ("_depth", "_divisor", "_hash", "_is_symbolic", "_kind", "_operands", "_value")
    _depth: int
    _divisor: int  # a number that is known to divide the value
    _is_symbolic: bool

    def __init__(self, kind: Kind, value: int = 0, operands: tuple[AffineExpr, ...] = ()) -> None:
        self._kind = kind
        self._value = value
        self._operands = operands
        self._hash = hash((kind, value, operands))
        if not operands:
            self._depth = 1
            self._is_symbolic = kind != "dimension"
            self._divisor = abs(value) if kind == "constant" else 1
            return
        left, right = operands
        self._depth = 1 + max(left._depth, right._depth)
        self._is_symbolic = left._is_symbolic and right._is_symbolic
        self._divisor = _known_divisor(kind, left, right)
        if self._depth > MAX_DEPTH:
            raise VerifyError(
                f"an affine expression nests past the limit of {MAX_DEPTH} operations; split it"
            )

    @staticmethod
    def constant(value: int) -> AffineExpr:
        value = as_index(value, "an integer or an AffineExpr")
        if abs(value) > _MAX_CONSTANT:
            raise VerifyError("an affine constant must fit in a signed 64-bit integer")
        return _leaf("constant", int(value))

    @staticmethod
    def dimension(position: int) -> AffineExpr:
        return _leaf("dimension", as_index(position, "the position of a dimension"))

    @staticmethod
    def symbol(position: int) -> AffineExpr:
        return _leaf("symbol", as_index(position, "the position of a symbol"))

    @property
    def kind(self) -> Kind:
        return self._kind

    @property
    def value(self) -> int:
        return self._value

    @property
    def operands(self) -> tuple[AffineExpr, ...]:
        return self._operands

    @property
    def is_symbolic(self) -> bool:
        """Whether it is free of dimensions."""
        return self._is_symbolic

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        right = _lift(other)
        return _simpler_sum(self, right) or _commutative("+", self, right)

    def __radd__(self, other: int) -> AffineExpr:
        return self + other

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -_lift(other)

    def __rsub__(self, other: int) -> AffineExpr:
        return -self + other

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        right = _lift(other)
        return _simpler_product(self, right) or _commutative("*", self, right)

    def __rmul__(self, other: int) -> AffineExpr:
        return self * other

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return _quotient("floordiv", self, _lift(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return _quotient("ceildiv", self, _lift(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return _remainder(self, _lift(other))

    def walk(self) -> Iterator[AffineExpr]:
        """Every subexpression, operands first. One object that is used twice comes once."""
        return self._walk_branch() if self._operands else iter((self,))

    def _walk_branch(self) -> Iterator[AffineExpr]:
        seen: set[int] = set()
        pending = [(self, False)]
        while pending:
            expr, is_ready = pending.pop()
            if is_ready:
                yield expr
            elif id(expr) not in seen:
                seen.add(id(expr))
                pending.append((expr, True))
                pending += [(operand, False) for operand in reversed(expr._operands)]

    def fold(self, combine: Callable[[AffineExpr, list[_T]], _T]) -> _T:
        """Compute from the leaves up: `combine` gets a subexpression and its operands' results."""
        if not self._operands:
            return combine(self, [])
        results: dict[int, _T] = {}
        for expr in self.walk():
            results[id(expr)] = combine(expr, [results[id(part)] for part in expr._operands])
        return results[id(self)]

    def substitute(
        self, dimensions: Sequence[AffineExpr | int] = (), symbols: Sequence[AffineExpr | int] = ()
    ) -> AffineExpr:
        """Replace the first dimensions and symbols, leave the rest, and simplify."""

        def rebuild(expr: AffineExpr, operands: list[AffineExpr]) -> AffineExpr:
            if operands:
                return OPERATORS[expr._kind](operands[0], operands[1])
            given = {"dimension": dimensions, "symbol": symbols}.get(expr._kind, ())
            return _lift(given[expr._value]) if 0 <= expr._value < len(given) else expr

        return self.fold(rebuild)

    def evaluate(self, dimensions: Sequence[int] = (), symbols: Sequence[int] = ()) -> int | None:
        """The value; None if an input is missing, a divisor is invalid or 64 bits overflow."""
        return _constant(self.substitute(dimensions, symbols))

    def __deepcopy__(self, memo: object) -> AffineExpr:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """The hash is worked out again, since that of a string differs between processes."""
        return AffineExpr, (self._kind, self._value, self._operands)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AffineExpr):
            return NotImplemented
        if self._hash != other._hash:
            return False
        pending = [(self, other)]
        while pending:
            first, second = pending.pop()
            if first is second:
                continue
            if first._kind != second._kind or first._value != second._value:
                return False
            pending += zip(first._operands, second._operands, strict=True)
        return True

    def __str__(self) -> str:
        return self.fold(_spell)[0]

    def __repr__(self) -> str:
        return f"<AffineExpr {self}>"


_leaf = functools.lru_cache(1024)(AffineExpr)  # one object compares equal without a call

affine_dim = AffineExpr.dimension
affine_symbol = AffineExpr.symbol
affine_constant = AffineExpr.constant

OPERATORS: dict[str, Callable[[AffineExpr, AffineExpr], AffineExpr]] = {
    "+": AffineExpr.__add__,
    "*": AffineExpr.__mul__,
    "floordiv": AffineExpr.__floordiv__,
    "ceildiv": AffineExpr.ceildiv,
    "mod": AffineExpr.__mod__,
}


def _lift(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else AffineExpr.constant(value)


def _constant(expr: AffineExpr) -> int | None:
    return expr.value if expr.kind == "constant" else None


def _folded(value: int) -> AffineExpr | None:
    return AffineExpr("constant", value) if abs(value) <= _MAX_CONSTANT else None


def _with_constant(kind: Kind, expr: AffineExpr) -> tuple[AffineExpr, int] | None:
    """`x` and `c`, if the expression is `x <kind> c` for a constant `c`."""
    if expr.kind == kind and expr.operands[1].kind == "constant":
        return expr.operands[0], expr.operands[1].value
    return None


def _known_divisor(kind: Kind, left: AffineExpr, right: AffineExpr) -> int:
    if kind == "*":
        product = left._divisor * right._divisor
        return product if product <= _MAX_CONSTANT else 1
    if kind in ("+", "mod"):
        return math.gcd(left._divisor, right._divisor)
    by = _constant(right)
    return abs(left._divisor // by) if by and left._divisor % by == 0 else 1


def _commutative(kind: Kind, left: AffineExpr, right: AffineExpr) -> AffineExpr:
    """Two bare names are put in order: dimensions before symbols, then by position."""
    names = ("dimension", "symbol")
    if left.kind in names and right.kind in names:
        left, right = sorted((left, right), key=lambda name: (name.kind, name.value))
    return AffineExpr(kind, 0, (left, right))


def _simpler_sum(left: AffineExpr, right: AffineExpr) -> AffineExpr | None:
    addend = _constant(right)
    if left.kind == "constant":
        return right + left if addend is None else _folded(left.value + addend)
    if left.is_symbolic and not right.is_symbolic:
        return right + left
    if addend == 0:
        return left
    shifted = _with_constant("+", left)
    if shifted and addend is not None:
        total = _folded(shifted[1] + addend)
        return total and shifted[0] + total
    term, times = _with_constant("*", left) or (left, 1)
    other_term, other_times = _with_constant("*", right) or (right, 1)
    if term == other_term and (total := _folded(times + other_times)):
        return term * total
    if shifted:
        return shifted[0] + right + shifted[1]
    return _as_remainder(left, right)


def _as_remainder(left: AffineExpr, right: AffineExpr) -> AffineExpr | None:
    """`x - (x floordiv q) * q` is `x mod q`."""
    if right.kind != "*":
        return None
    scaled, factor = right.operands
    if scaled.kind == "*" and _constant(factor) == -1:
        quotient, by = scaled.operands
        return (
            left % by if quotient.kind == "floordiv" and quotient.operands == (left, by) else None
        )
    if scaled.kind != "floordiv":
        return None
    dividend, by = scaled.operands
    if by.kind == "constant" and by.value > 0 and left == dividend and by == -factor:
        return left % by
    if left.kind == "+" and (tail := _simpler_sum(left.operands[1], right)):
        return left.operands[0] + tail
    return None


def _simpler_product(left: AffineExpr, right: AffineExpr) -> AffineExpr | None:
    factor = _constant(right)
    if left.kind == "constant":
        return right * left if factor is None else _folded(left.value * factor)
    if not right.is_symbolic:
        return right * left if left.is_symbolic else None
    if factor in (0, 1):
        return left if factor else right
    scaled = _with_constant("*", left)
    if scaled is None:
        return None
    if factor is None:
        return scaled[0] * right * scaled[1]
    product = _folded(scaled[1] * factor)
    return product and scaled[0] * product


def _quotient(kind: Kind, left: AffineExpr, right: AffineExpr) -> AffineExpr:
    if by := _constant(right):
        if left.kind == "constant":
            return _lift(left.value // by if kind == "floordiv" else -(-left.value // by))
        if by == 1:
            return left
        scaled = _with_constant("*", left)
        if scaled and scaled[1] % by == 0:
            return scaled[0] * (scaled[1] // by)
        if kind == "floordiv" and left.kind == "+":
            first, second = left.operands
            if first._divisor % by == 0 or second._divisor % by == 0:
                return _quotient(kind, first, right) + _quotient(kind, second, right)
    return AffineExpr(kind, 0, (left, right))


def _remainder(left: AffineExpr, right: AffineExpr) -> AffineExpr:
    by = _constant(right)
    if by is not None and by > 0:
        if left.kind == "constant":
            return _lift(left.value % by)
        if left._divisor % by == 0:
            return _lift(0)
        if left.kind == "+":
            first, second = left.operands
            if first._divisor % by == 0:
                return _remainder(second, right)
            if second._divisor % by == 0:
                return _remainder(first, right)
        inner = _with_constant("mod", left)
        if inner and inner[1] > 0 and inner[1] % by == 0:
            return _remainder(inner[0], right)
    return AffineExpr("mod", 0, (left, right))


def _spell(expr: AffineExpr, operands: list[tuple[str, str]]) -> tuple[str, str]:
    """The expression's text, and its text as the second term of a sum, sign included."""
    if expr.kind == "constant":
        return str(expr.value), f"- {-expr.value}" if expr.value < 0 else f"+ {expr.value}"
    if not operands:
        text = f"{expr.kind[0]}{expr.value}"
    elif expr.kind == "+":
        text = f"{operands[0][0]} {operands[1][1]}"
    else:
        left, right = (
            f"({spelled[0]})" if operand.operands else spelled[0]
            for operand, spelled in zip(expr.operands, operands, strict=True)
        )
        text = f"{left} {expr.kind} {right}"
        term, factor = _with_constant("*", expr) or (expr, 1)
        if factor == -1:
            return f"-{left}", f"- {left if term.kind == '+' else operands[0][0]}"
        if factor < 0:
            return text, f"- {left} * {-factor}"
    return text, f"+ {text}"
