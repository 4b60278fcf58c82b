"""What stands for a value while IR runs.

An integer is an int in its signed reading, but an i1 is 0 or 1 and an unsigned type is unsigned.
A float is a float rounded to its format, and a complex number is a complex. A tensor or a vector
is a NumPy array that nothing changes. It is a masked array only if some element is poison.
"""

from __future__ import annotations

import enum
from typing import Any, Final

from irdef.dialects import builtin
from irdef.runtime import IRError, Type


class RunError(IRError):
    """The run cannot go on. The interpreter adds the op and its location."""


class UndefinedBehavior(RunError):
    """The program did something that has no meaning, such as a division by zero."""


class _Poison(enum.Enum):
    POISON = "poison"

    def __repr__(self) -> str:
        return "poison"

    __str__ = __repr__

    def __bool__(self) -> bool:
        raise UndefinedBehavior("depends on poison")


POISON: Final = _Poison.POISON


def dtype_of(type_: Type) -> Any:
    """The NumPy dtype for a scalar type, or for the elements of a shaped one.

    An integer of a width that NumPy lacks gets the next wider dtype, or `object` past 64 bits.
    """
    from irdef._extras import import_extra
    from irdef.dialects.builtin._hooks.arrays import _dtype_of

    element = type_.element_type if isinstance(type_, builtin.ShapedType) else type_
    if not isinstance(element, builtin.IntegerType):
        return _dtype_of(element)
    np = import_extra("numpy", "numpy")
    if element.width == 1 and element.signedness is builtin.Signedness.SIGNLESS:
        return np.dtype(bool)
    kind = "uint" if element.signedness is builtin.Signedness.UNSIGNED else "int"
    return np.dtype(next((f"{kind}{n}" for n in (8, 16, 32, 64) if element.width <= n), object))
