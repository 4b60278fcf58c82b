"""A buffer, such as a NumPy array, as the data of dense elements."""

from __future__ import annotations

import sys

from irdef._typing import Any
from irdef.dialects import builtin
from irdef.runtime import Type, VerifyError

from .friend import buffer_of

_FLOATS = {"e": "f16", "f": "f32", "d": "f64", "Zf": "complex<f32>", "Zd": "complex<f64>"}
_LITTLE_ENDIAN = "<@=" if sys.byteorder == "little" else "<"


def with_buffer_read(cls: type, parameters: tuple[Any, ...]) -> tuple[Any, ...]:
    if cls is not builtin.DenseElementsAttr:
        return parameters
    data, type_ = parameters
    view = buffer_of(data)
    if view is None or not isinstance(type_, builtin.RankedType):
        return parameters
    is_raw = isinstance(data, (bytearray, memoryview)) and view.format in "Bc"
    if not is_raw and not _holds(view, type_.element_type):
        raise VerifyError(
            f"the buffer's items, of format '{view.format}', are not the elements of {type_};"
            " convert them, or pass `bytes(...)` to take their bits"
        )
    if not is_raw and view.ndim > 1 and view.shape != type_.shape:
        raise VerifyError(f"the buffer's shape, {view.shape}, is not that of {type_}")
    return view.tobytes(), type_


def _holds(view: memoryview, element: Type) -> bool:
    code, width = view.format.lstrip(_LITTLE_ENDIAN), 8 * view.itemsize
    if code in tuple("bhilqn"):
        return str(element) in (f"i{width}", f"si{width}", "index" if width == 64 else "")
    if code in tuple("BHILQN"):
        return str(element) in (f"i{width}", f"ui{width}")
    return str(element) == ("i1" if code == "?" else _FLOATS.get(code))
