"""How a format spells an attribute or a parameter."""

from __future__ import annotations

import attrs

from irdef.model import kinds as k
from irdef.model.constraint import Constraint, ItemSpelling, ListSpelling, Spelling

from ..expressions import standard, views
from ..symbols import World


def qualified(spelling: Spelling | None) -> Spelling | None:
    if isinstance(spelling, ListSpelling):
        return attrs.evolve(spelling, item=qualified(spelling.item) or spelling.item)
    return (
        attrs.evolve(spelling, stripped=None, unprefixed=None)
        if isinstance(spelling, ItemSpelling)
        else spelling
    )


def spelling_of(constraint: Constraint, is_qualified: bool, world: World) -> Spelling | None:
    view, spelling = constraint.view, _stripped(constraint, world)
    if not is_qualified:
        return spelling
    is_array = view and view.spelling and isinstance(view.kind, k.ListKind)
    return ItemSpelling(k.Category.ATTRIBUTE) if is_array else qualified(spelling)


def _stripped(constraint: Constraint, world: World) -> Spelling | None:
    view = constraint.view
    if view and view.spelling:
        return view.spelling
    value_type = views.value_type(constraint)
    if value_type is None and view and view.kind is k.Scalar.STRING:
        is_string = k.fits(constraint.kind, standard.constraint(world, "StrAttr").kind)
        if is_string and view.wrap is not None:
            value_type = standard.scalar_type(world, "none")
    if value_type:
        return ItemSpelling(k.Category.ATTRIBUTE, value_type=value_type)
    return constraint.spelling
