"""Affine maps, integer sets and strided layouts: their rules, and a memref's strides."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from irdef.dialects import builtin
from irdef.runtime import VerifyError

from .affine import AffineExpr
from .integers import INT64_MAX

Size: TypeAlias = int | None
# The coefficient of each dimension, by position, with the constant term under `_OFFSET`.
_Linear: TypeAlias = dict[int, Size]
_OFFSET = -1


def affine_map_attr_verify(attr: builtin.AffineMapAttr) -> None:
    _check_names(attr.results, attr.dimensions, attr.symbols)


def affine_map_attr_is_identity(attr: builtin.AffineMapAttr) -> bool:
    return _positions(attr) == list(range(attr.dimensions))


def affine_map_attr_is_permutation(attr: builtin.AffineMapAttr) -> bool:
    return attr.symbols == 0 and sorted(_positions(attr)) == list(range(attr.dimensions))


def _positions(attr: builtin.AffineMapAttr) -> list[int]:
    return [result.value if result.kind == "dimension" else -1 for result in attr.results]


def integer_set_attr_verify(attr: builtin.IntegerSetAttr) -> None:
    if not attr.constraints:
        raise VerifyError("a set needs a constraint; `0 == 0` admits every point")
    if len(attr.equalities) != len(attr.constraints):
        raise VerifyError("`equalities` needs one flag for each constraint")
    _check_names(attr.constraints, attr.dimensions, attr.symbols)


def _check_names(exprs: Sequence[AffineExpr], dimensions: int, symbols: int) -> None:
    if dimensions < 0 or symbols < 0:
        raise VerifyError("the numbers of dimensions and symbols cannot be negative")
    counts = {"dimension": dimensions, "symbol": symbols}
    for expr in exprs:
        for part in expr.walk():
            if part.kind in counts and not 0 <= part.value < counts[part.kind]:
                raise VerifyError(f"{part} is used, but there are {counts[part.kind]} {part.kind}s")
            if part.operands and not is_affine(part.kind, *part.operands):
                raise VerifyError(f"`{part}` is not affine: a factor or divisor has no dimension")


def is_affine(operator: str, left: AffineExpr, right: AffineExpr) -> bool:
    return operator == "+" or right.is_symbolic or (operator == "*" and left.is_symbolic)


def strided_layout_attr_verify(attr: builtin.StridedLayoutAttr) -> None:
    if any(abs(number or 0) > INT64_MAX for number in (*attr.strides, attr.offset)):
        raise VerifyError("strides and offsets must fit in a signed 64-bit integer")


def mem_ref_type_strides_and_offset(
    type_: builtin.MemRefType,
) -> tuple[tuple[Size, ...], Size] | None:
    layout = type_.layout
    if layout is None:
        return _row_major_strides(type_.shape), 0
    if isinstance(layout, builtin.StridedLayoutAttr):
        return layout.strides, layout.offset
    if not isinstance(layout, builtin.AffineMapAttr) or len(layout.results) != 1:
        return None
    linear = layout.results[0].fold(_linearize)
    if linear is None:
        return None
    strides = tuple(linear.get(position, 0) for position in range(layout.dimensions))
    return strides, linear.get(_OFFSET, 0)


def _row_major_strides(shape: Sequence[Size]) -> tuple[Size, ...]:
    """As in MLIR, a size of 0 makes the strides outside it unknown."""
    strides: list[Size] = []
    stride: Size = 1
    for size in reversed(shape):
        strides.append(stride)
        stride = stride * size if stride and size else None
    return tuple(reversed(strides))


def _linearize(expr: AffineExpr, operands: list[_Linear | None]) -> _Linear | None:
    if expr.kind == "dimension":
        return {expr.value: 1}
    if not operands:
        return {_OFFSET: expr.value if expr.kind == "constant" else None}
    left, right = operands
    if expr.kind == "*" and left is not None:
        factor = expr.operands[1].value if expr.operands[1].kind == "constant" else None
        return {key: value * factor if value and factor else None for key, value in left.items()}
    if expr.kind != "+" or left is None or right is None:
        return None
    total = dict(left)
    for key, value in right.items():
        other = total.get(key, 0)
        total[key] = None if value is None or other is None else value + other
    return total
