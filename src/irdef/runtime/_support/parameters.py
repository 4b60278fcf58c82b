"""What the parameters of a generated type or attribute admit, and how they are stored."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Generic, Self, TypeVar

from irdef import runtime as ir

from .._uniqued import Attribute, Encodings, Uniqued, unique
from .building import context_of, per_context
from .constraints import AttrConstraint, Constraint
from .errors import UNDEFINED, mismatch

E = TypeVar("E")
U = TypeVar("U", bound=Uniqued)


class Constraints:
    """One for each parameter, by its name in the spec. They are defined after their classes."""

    def __init__(self, make: Callable[[ir.Context], Mapping[str, Constraint[Any]]]) -> None:
        self.named = per_context(make)

    def check(self, parameters: tuple[Any, ...], context: ir.Context) -> None:
        steps = context._constants.get(self)
        if steps is None:
            named = enumerate(self.named(context).values())
            steps = context._constants[self] = [(i, x.classes, x.where) for i, x in named]
        for position, classes, where in steps:
            value = parameters[position]
            try:  # as `Constraint.test` does, but without a call
                if isinstance(value, classes) and (where is None or where(value)):
                    continue
            except UNDEFINED:
                pass
            name, constraint = list(self.named(context).items())[position]
            raise mismatch(f"parameter `{name}`", constraint.text, value)


class Singleton(Uniqued):
    """A type or an attribute without parameters."""

    __slots__ = ()

    @classmethod
    def get(cls, *, context: ir.Context | None = None) -> Self:
        return unique(cls, (), context)


class Holder(Generic[E], Attribute):
    """An attribute that holds one case of an enum."""

    __slots__ = ("value",)

    value: E

    def __init_subclass__(cls, name: str = "") -> None:
        cls.PARAMETERS = ("value",)
        super().__init_subclass__(name=name)

    @classmethod
    def get(cls, value: E, *, context: ir.Context | None = None) -> Self:
        return unique(cls, (value,), context)


def encodings(make: Callable[[], Encodings]) -> Any:
    """`_encodings`, whose table may name functions that are defined later."""
    return staticmethod(make)


def converted(cls: type[U], given: tuple[Any, ...], context: ir.Context | None) -> U:
    """As `unique`, where a plain Python value may stand for an attribute."""
    context = context_of(context, *given)
    parameters = [
        each.convert(value, name, context)
        if isinstance(each, AttrConstraint) and each.wrap
        else value
        for (name, each), value in zip(cls._CONSTRAINTS.named(context).items(), given, strict=True)
    ]
    return unique(cls, tuple(parameters), context)
