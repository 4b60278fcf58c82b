"""IR in the making. Unlike the real thing, it may be changed freely and be invalid meanwhile."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

from irdef.model.constraint import Arity
from irdef.model.definitions import Concrete, Field, Op, Role
from irdef.runtime import Type


@attrs.frozen(eq=False)
class DraftValue:
    type: Type


@attrs.define(eq=False)
class DraftBlock:
    owner: Draft  # the op that holds it or, for a successor, the op that branches to it
    arguments: tuple[DraftValue, ...] = ()
    operations: tuple[Draft, ...] = ()

    @property
    def terminator(self) -> Draft | None:
        return next((op for op in self.operations[-1:] if op.has_trait("Terminator")), None)

    def add(self, op: Draft) -> None:
        """A terminator takes the place of the one that is there."""
        ending = (self.terminator,) if self.terminator else ()
        body = self.operations[: len(self.operations) - len(ending)]
        self.operations = (*body, op) if op.has_trait("Terminator") else (*body, op, *ending)
        op.parent = self.owner


@attrs.define(eq=False)
class DraftRegion:
    owner: Draft
    blocks: tuple[DraftBlock, ...] = ()


@attrs.define(eq=False)
class Draft:
    """An op, or the parameters of a type or an attribute."""

    model: Concrete
    values: dict[Field, Any] = attrs.Factory(dict)  # attributes as stored, None if absent
    parent: Draft | None = None
    symbols: dict[str, Draft] = attrs.Factory(dict)  # the ops that it refers to by name
    user: Draft | None = None  # the op that refers to it by name
    is_needed: bool = False  # it is the op to be sampled, or holds that

    @property
    def name(self) -> str:
        return self.model.ref.name

    def has_trait(self, name: str) -> bool:
        return isinstance(self.model, Op) and name in self.model.traits

    def field(self, name: str) -> Field | None:
        return next((field for field in self.model.fields if field.name == name), None)

    def flat(self, field: Field) -> tuple[Any, ...]:
        """A field's values, regions or successors as one list."""
        value = self.values[field]
        match field.arity:
            case Arity.ONE | Arity.OPTIONAL:
                return () if value is None else (value,)
            case Arity.GROUPS:
                return tuple(each for group in value for each in group)
        return tuple(each for each in value if not isinstance(each, int))

    def implied(self) -> list[Field]:
        """The regions that the op makes for itself, whatever the draft holds."""
        regions = self.model.implied_regions if isinstance(self.model, Op) else {}
        return [field for field, each in regions.items() if not each.has_payload]

    def every(self, role: Role) -> tuple[Any, ...]:
        return tuple(each for field in self.model.having(role) for each in self.flat(field))

    def derived(self) -> dict[Field, tuple[int, ...]]:
        """The integers of each attribute that follows from an operand."""
        return {
            field.companion: tuple(
                len(each) if field.arity is Arity.GROUPS else _as_integer(each, field.bits)
                for each in self.values[field]
            )
            for field in self.model.having(Role.OPERAND)
            if field.companion
        }

    def present(self) -> list[Field]:
        return [field for field, value in self.values.items() if value not in (None, ())]

    def blocks(self) -> list[DraftBlock]:
        return [block for region in self.every(Role.REGION) for block in region.blocks]

    def root(self) -> Draft:
        return self.parent.root() if self.parent else self

    def walk(self) -> Iterator[Draft]:
        """This op, those inside it, and those that any of them needs."""
        yield self
        for block in (*self.blocks(), *self.every(Role.SUCCESSOR)):
            for op in block.operations:
                yield from op.walk()
        for symbol in self.symbols.values():
            yield from symbol.walk()


def _as_integer(index: int | DraftValue, bits: int) -> int:
    return index if isinstance(index, int) else -1 << bits - 1
