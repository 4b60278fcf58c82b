"""Fills the fields of drafts, and keeps each within its own constraint."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, Any

from irdef.dialects import builtin
from irdef.model.constraint import Arity
from irdef.model.definitions import Concrete, Field, Op, Role, Segments
from irdef.runtime import Type

from ._drafts import Draft, DraftBlock, DraftRegion, DraftValue
from ._refs import Stuck

if TYPE_CHECKING:
    from ._search import Search


class Shape(enum.Enum):
    """Which of the parts that may be left out are there."""

    TYPICAL = enum.auto()  # one of each value, but no optional attribute
    BARE = enum.auto()
    FULL = enum.auto()
    RANDOM = enum.auto()


class Fields:
    def __init__(self, search: Search) -> None:
        self._search = search
        # Rules that only a hook knows are most often met by types that are alike.
        self._types: list[Type] = []
        self._likeness = search.random.choice((0.3, 0.6, 1.0))

    def helper(self, model: Concrete) -> Draft:
        """An op that is only there for the sake of another."""
        return self.draft(model, Shape.BARE if self._search.chance(0.8) else Shape.TYPICAL)

    def draft(self, model: Concrete, shape: Shape) -> Draft:
        draft = Draft(model)
        derived = model.derived if isinstance(model, Op) else frozenset()
        with self._search.nested():
            for field in model.fields:
                if field.role is not Role.ARGUMENT and field not in derived:
                    self.redraw(draft, field, shape)
        return draft

    def redraw(self, draft: Draft, field: Field, shape: Shape) -> None:
        try:
            draft.values[field] = self._drawn(draft, field, shape)
        except Stuck:
            if field.is_required or shape is Shape.BARE:
                raise
            draft.values[field] = self._drawn(draft, field, Shape.BARE)

    def _count(self, draft: Draft, field: Field, shape: Shape) -> int:
        for other in self._same_length(draft, field):
            return len(draft.flat(other))
        is_data = field.role in (Role.ATTRIBUTE, Role.PARAMETER)
        counts = {Shape.BARE: 0, Shape.TYPICAL: 0 if is_data else 1, Shape.FULL: 2}
        return counts.get(shape, self._search.random.choice((0, 0, 1, 2, 3)))

    def _same_length(self, draft: Draft, field: Field) -> list[Field]:
        model = draft.model
        if not isinstance(model, Op) or model.segments.get(field.role) is not Segments.EQUAL:
            return []
        others = (each for each in model.having(field.role) if each is not field)
        return [each for each in others if each.arity is not Arity.ONE and each in draft.values]

    def _drawn(self, draft: Draft, field: Field, shape: Shape) -> Any:
        search = self._search
        count = 1 if field.is_required else self._count(draft, field, shape)

        def one() -> Any:
            return self._one(draft, field, shape)

        match field.arity:
            case Arity.VARIADIC:
                return tuple(one() for _ in range(count))
            case Arity.GROUPS:
                sizes = [self._count(draft, field, shape) for _ in range(count)]
                return tuple(tuple(one() for _ in range(size)) for size in sizes)
            case Arity.MIXED:
                return tuple(
                    one() if search.chance(0.4) else search.random.randint(1, 2)
                    for _ in range(count)
                )
        if count:
            return one()
        return (
            search.value(field.default) if field.role is Role.PARAMETER and field.default else None
        )

    def _one(self, draft: Draft, field: Field, shape: Shape) -> Any:
        search = self._search
        if field.role is Role.REGION:
            region = DraftRegion(draft)
            # The parser gives a `SingleBlock` op's empty region a block, as MLIR's does.
            may_be_empty = shape is Shape.BARE and not draft.has_trait("SingleBlock")
            self.set_blocks(region, int(not may_be_empty or search.chance(0.7)))
            return region
        if field.role is Role.SUCCESSOR:
            return DraftBlock(draft)
        if field.name == "sym_name" and field.constraint.view:
            name = builtin.StringAttr.get(search.symbol(), context=search.catalog.context)
            return search.mended(name, field.constraint)
        if not field.is_value:
            return search.draw(field.constraint)
        if self._types and search.chance(self._likeness):
            type_ = search.mended(search.random.choice(self._types), field.constraint)
        else:
            type_ = search.draw(field.constraint)
        self._types += [] if field.constraint.fixed else [type_]
        return DraftValue(type_)

    def store(self, draft: Draft, field: Field, wanted: Any) -> bool:
        """Set a field to the nearest thing that it admits, and say whether that changed it."""
        old = draft.values[field]
        if wanted is None and field.is_required and field.role is not Role.PARAMETER:
            return False
        draft.values[field] = self._admitted(draft, field, wanted)
        if field.arity is not Arity.ONE:
            for other in self._same_length(draft, field):
                if len(draft.flat(other)) != len(draft.flat(field)):
                    items = [self._one(draft, other, Shape.BARE) for _ in draft.flat(field)]
                    is_list = other.arity is Arity.VARIADIC
                    draft.values[other] = tuple(items) if is_list else next(iter(items), None)
        return bool(_by_type(old) != _by_type(draft.values[field]))

    def _admitted(self, draft: Draft, field: Field, wanted: Any) -> Any:
        search, constraint = self._search, field.constraint
        if field.role in (Role.ATTRIBUTE, Role.PARAMETER):
            may_lack = field.arity is not Arity.ONE or field.role is Role.ATTRIBUTE
            return None if wanted is None and may_lack else search.mended(wanted, constraint)
        if isinstance(wanted, tuple):
            return tuple(self._admitted(draft, field, each) for each in wanted)
        if isinstance(wanted, DraftValue) and not search.meets(wanted.type, constraint):
            return DraftValue(search.mended(wanted.type, constraint))
        is_new = wanted is None and field.role in (Role.REGION, Role.SUCCESSOR)
        return self._one(draft, field, Shape.TYPICAL) if is_new else wanted

    def set_blocks(self, region: DraftRegion, count: int) -> bool:
        lost = [op for block in region.blocks[count:] for op in block.operations]
        if count == len(region.blocks) or any(op.is_needed for op in lost):
            return False
        added = [DraftBlock(region.owner) for _ in range(count - len(region.blocks))]
        region.blocks = (*region.blocks[:count], *added)
        return True

    def end_blocks(self, draft: Draft) -> bool:
        """Give a terminator to each block of this op that needs one, and say if any did."""
        lacking = [
            (block, draft)
            for region in draft.every(Role.REGION)
            if len(region.blocks) > 1 or not draft.has_trait("NoTerminator")
            for block in region.blocks
        ]
        if draft.parent:
            lacking += [(block, draft.parent) for block in draft.every(Role.SUCCESSOR)]
        lacking = [(block, owner) for block, owner in lacking if not block.terminator]
        for block, owner in lacking:
            choices = self._search.catalog.terminators(owner.model)
            if not choices:
                raise Stuck(f"no terminator can end a block of '{owner.name}'")
            ending = self.draft(self._search.random.choice(choices), Shape.BARE)
            block.add(ending)
            ending.parent = owner
        return bool(lacking)


def _by_type(stored: Any) -> Any:
    if isinstance(stored, tuple):
        return tuple(map(_by_type, stored))
    return stored.type if isinstance(stored, DraftValue) else stored
