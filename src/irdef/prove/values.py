"""What expressions compute with, besides numbers, strings and tuples."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import attrs

from irdef.model.definitions import Case, Class, Enum, Field, Op, Role
from irdef.model.kinds import ClassRef

from .logic import UntranslatableError

Definitions = Mapping[ClassRef, Class | Enum]


class Named(int):
    """A case of an enum. A set of flags is any integer."""

    name: str

    def __new__(cls, case: Case) -> Named:
        self = super().__new__(cls, case.value)
        self.name = case.name
        return self


@attrs.frozen(cache_hash=True)
class Item:
    """A type or an attribute."""

    ref: ClassRef
    fields: tuple[Field, ...] = attrs.field(eq=False, repr=False)
    parameters: tuple[Any, ...]

    def get(self, python_name: str) -> Any:
        for field, value in zip(self.fields, self.parameters, strict=True):
            if field.python_name == python_name:
                return value
        return None

    def has(self, python_name: str) -> bool:
        return any(each.python_name == python_name for each in self.fields)


@attrs.frozen(eq=False)
class Opaque:
    """Something that can be passed on, but not looked into."""

    what: str

    def refuse(self, *_: object) -> NoReturn:
        raise UntranslatableError(f"it looks into {self.what}")

    __bool__ = __len__ = __iter__ = __getitem__ = __contains__ = __mul__ = refuse


@attrs.define(eq=False)
class Value:
    type: Item
    name: str = ""
    owner: Operation | None = None


@attrs.define(eq=False)
class Operation:
    model: Op
    values: dict[Field, Value]
    attributes: dict[Field, Any] = attrs.Factory(dict)  # as their accessors give them
    stored: dict[Field, Any] = attrs.Factory(dict)

    @classmethod
    def of_types(cls, model: Op, types: Mapping[Field, Item]) -> Operation:
        return cls(model, {field: Value(type_) for field, type_ in types.items()})

    def having(self, role: Role) -> Sequence[Value]:
        return tuple(self.values[each] for each in self.model.having(role))
