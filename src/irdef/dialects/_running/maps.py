"""Affine expressions as Python functions, of integers or of NumPy arrays of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from irdef.dialects import builtin
from irdef.interpreter import UndefinedBehavior

_CODE = {
    "+": "{} + {}",
    "*": "{} * {}",
    "floordiv": "{} // {}",
    "ceildiv": "-(-{} // {})",
    "mod": "{} % {}",
}


def _positive(divisor: int) -> int:
    if divisor <= 0:
        raise UndefinedBehavior(f"an affine expression divides by {divisor}")
    return divisor


def affine_function(
    results: Sequence[builtin.AffineExpr], dimensions: int
) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    """It takes the dimensions and then the symbols, in one sequence."""
    names: dict[builtin.AffineExpr, str] = {}
    lines = ["def evaluate(given):"]
    for expr in (each for result in results for each in result.walk()):
        if expr in names:
            continue
        if expr.kind == "constant":
            names[expr] = f"({expr.value})"
            continue
        if expr.operands:
            left, right = (names[each] for each in expr.operands)
            is_safe = expr.operands[1].kind == "constant" and expr.operands[1].value > 0
            code = _CODE[expr.kind].format(
                left, right if expr.kind in "+*" or is_safe else f"positive({right})"
            )
        else:
            code = f"+given[{expr.value + dimensions * (expr.kind == 'symbol')}]"  # not poison
        names[expr] = f"x{len(names)}"
        lines.append(f" {names[expr]} = {code}")
    lines.append(f" return ({''.join(names[each] + ', ' for each in results)})")
    scope: dict[str, Any] = {"positive": _positive}
    exec("\n".join(lines), scope)
    function: Callable[[Sequence[Any]], tuple[Any, ...]] = scope["evaluate"]
    return function


def map_function(map_: builtin.AffineMapAttr) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    return affine_function(map_.results, map_.dimensions)
