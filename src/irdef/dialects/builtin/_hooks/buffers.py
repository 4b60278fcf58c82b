"""Arrays and other buffers as the parameters of a type or attribute."""

from __future__ import annotations

import sys
from typing import Any

from irdef.dialects import builtin
from irdef.runtime import Context, VerifyError

from . import dense
from .friend import buffer_of, is_array

_NOT_INTEGERS = {
    "?": "i1",
    "e": "f16",
    "f": "f32",
    "d": "f64",
    "Zf": "complex<f32>",
    "Zd": "complex<f64>",
}
_LITTLE_ENDIAN = "<@=" if sys.byteorder == "little" else "<"


def with_buffers_read(cls: type, parameters: tuple[Any, ...], context: Context) -> tuple[Any, ...]:
    if cls is builtin.DenseElementsAttr:
        data, type_ = parameters
        is_ranked = isinstance(type_, builtin.RankedType)
        return (_data_of(data, type_), type_) if is_ranked else parameters
    declared = [cls.__annotations__.get(name, "") for name in vars(cls)["PARAMETERS"]]
    return tuple(
        as_elements(value, context) if is_array(value) and _is_attribute(annotation) else value
        for value, annotation in zip(parameters, declared, strict=True)
    )


def _is_attribute(annotation: str) -> bool:
    return "[" not in annotation and "Attr" in annotation


def as_elements(
    array: object, context: Context, type_: builtin.RankedType | None = None
) -> builtin.DenseElementsAttr:
    from .arrays import elements_of  # few programs need it

    return elements_of(array, context, type_)


def _data_of(data: object, type_: builtin.RankedType) -> object:
    if is_array(data) or hasattr(data, "dtype"):
        return as_elements(data, type_.context, type_).data
    view = buffer_of(data)
    if view is None:
        return data
    is_raw = isinstance(data, (bytes, bytearray, memoryview)) and view.format in "Bc"
    if not is_raw and not dense.holds(type_.element_type, _item_of(view)):
        raise VerifyError(
            f"the buffer's items, of format '{view.format}', are not the elements of {type_};"
            " convert them, or pass `bytes(...)` to take their bits"
        )
    if not is_raw and view.ndim > 1 and view.shape != type_.shape:
        raise VerifyError(f"the buffer's shape, {view.shape}, is not that of {type_}")
    return view.tobytes()


def _item_of(view: memoryview) -> str:
    code, width = view.format.lstrip(_LITTLE_ENDIAN), 8 * view.itemsize
    if code.lower() in tuple("bhilqn"):
        return f"i{width}" if code.islower() else f"ui{width}"
    return _NOT_INTEGERS.get(code, "")
