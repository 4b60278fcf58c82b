"""Results, written as attributes."""

from __future__ import annotations

from typing import Any

from irdef.dialects import builtin
from irdef.runtime import Type

from ._values import POISON


def text_of(value: Any, type_: Type) -> str:
    """For what `run` gives. A value that no attribute can hold is written as Python would."""
    if value is POISON:
        return "#ub.poison"
    if isinstance(type_, builtin.IntegerType | builtin.IndexType):
        return str(builtin.IntegerAttr.get(value, type_))
    if isinstance(type_, builtin.FloatType):
        return str(builtin.FloatAttr.get(value, type_))
    if isinstance(type_, builtin.ComplexType):
        parts = (text_of(each, type_.element_type) for each in (value.real, value.imag))
        return f"[{', '.join(parts)}]"
    if isinstance(type_, builtin.TupleType):
        return f"[{', '.join(map(text_of, value, type_.types))}]"
    if isinstance(type_, builtin.ShapedType):
        return _elements_text(value, type_)
    return str(value)


def _elements_text(array: Any, type_: builtin.ShapedType) -> str:
    from .arrays import np, scalar_at

    element: Type = type_.element_type
    element = element.element_type if isinstance(element, builtin.VectorType) else element
    own: builtin.RankedType = builtin.RankedTensorType.get(array.shape, element)
    if isinstance(type_, builtin.VectorType):
        own = builtin.VectorType.get(array.shape, element)
    is_integer = isinstance(element, builtin.IntegerType | builtin.IndexType)
    if np.ma.is_masked(array) or (array.dtype.kind == "O" and not is_integer):

        def rows(index: tuple[int, ...]) -> str:
            if len(index) == array.ndim:
                return text_of(scalar_at(array, index), element).removesuffix(f" : {element}")
            return f"[{', '.join(rows((*index, i)) for i in range(array.shape[len(index)]))}]"

        return f"dense<{rows(())}> : {own}"
    if is_integer:
        return str(builtin.DenseElementsAttr.of_integers(array.ravel().tolist(), own))
    return str(builtin.DenseElementsAttr.get(array.tobytes(), own))
