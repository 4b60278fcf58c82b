"""The names from `typing` that the runtime uses. Importing that would be a fifth of its start.

A type checker sees the real ones. At run time each is the least that lets a module load.
"""

from collections import namedtuple
from types import GenericAlias

__all__ = [
    "TYPE_CHECKING",
    "Any",
    "ClassVar",
    "Generic",
    "NamedTuple",
    "NoReturn",
    "Protocol",
    "Self",
    "TypeAlias",
    "TypeVar",
    "final",
    "overload",
]

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import (
        Any,
        ClassVar,
        Generic,
        NamedTuple,
        NoReturn,
        Protocol,
        Self,
        TypeAlias,
        TypeVar,
        final,
        overload,
    )
else:
    Any = NoReturn = Protocol = Self = TypeAlias = object

    class Generic:
        __slots__ = ()
        __class_getitem__ = classmethod(GenericAlias)

    class ClassVar(Generic):
        pass

    def TypeVar(name, *constraints, **options):
        return object

    def final(definition):
        return definition

    overload = final

    class _TupleMaker(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            fields = body["__annotations__"]
            defaults = [body.pop(field) for field in fields if field in body]
            made = namedtuple(name, fields, defaults=defaults)
            for member, value in body.items():
                setattr(made, member, value)
            return made

    class NamedTuple(metaclass=_TupleMaker):
        pass
