"""The formats that may not read back, whose text the runtime tries before it uses it."""

from __future__ import annotations

from typing import assert_never

from irdef.grammar import Grammars, OutOfStepsError, faults_of
from irdef.grammar import core as c
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import ItemSpelling
from irdef.model.definitions import Field, Item, Op


def is_unproven(grammars: Grammars, owner: Op | Item) -> bool:
    if owner.format is None:
        return False
    elements = list(f.flatten(owner.format.elements))
    by_value = f.fields_spelled([each for each in elements if _spells_values(each)])
    if any(_may_lose(field, field in by_value) for field in owner.fields):
        return True
    is_guarded = isinstance(owner, Item) and grammars.is_closed(owner) and not _has_colon(elements)
    spelled = () if is_guarded else f.fields_spelled(elements)
    if any(_may_be_opaque(field.constraint.kind) for field in spelled):
        return True
    if any(field.constraint.is_property for field in owner.fields) and any(
        isinstance(node, c.Dictionary) and node.enums for node in c.walk(grammars.core_of(owner))
    ):
        return True  # such a dictionary does not tell a property from its namesake
    try:
        return grammars.outruns_proof(owner) or bool(faults_of(grammars, owner))
    except OutOfStepsError:
        return True


def _may_be_opaque(kind: k.Kind) -> bool:
    """An unloaded dialect's attribute passes for a spec's interface, and takes a `:` after it."""
    return isinstance(kind, k.Instance) and any(
        ref.category is k.Category.ATTRIBUTE and ref.is_abstract and ref.home and not ref.is_builtin
        for ref in kind.classes
    )


def _has_colon(elements: list[f.Element]) -> bool:
    texts = (each.text for each in elements if isinstance(each, f.Literal))
    return ":" in texts or any(isinstance(each, f.Custom) for each in elements)


def _spells_values(element: f.Element) -> bool:
    """Whether its text goes by the Python values of its fields, rather than by their attributes."""
    match element:
        case f.Slot():
            return not isinstance(element.spelling, ItemSpelling)
        case f.Custom():
            return True
        case (
            f.Literal() | f.Whitespace() | f.Every() | f.Types() | f.FunctionalType()
            | f.AttrDict() | f.PropDict() | f.Group() | f.Oilist() | f.Flag() | f.Params()
            | f.Dimensions() | f.SymbolName() | f.Signature() | f.CallType() | f.Affine()
            | f.Fragment() | f.When() | f.Derived() | f.Either() | f.Repeat() | f.Entries()
            | f.Infer()
        ):  # fmt: skip
            return False
        case _:
            assert_never(element)


def _may_lose(field: Field, is_spelled_by_value: bool) -> bool:
    """Whether two attributes may have one Python value, and the text goes by that value."""
    view = field.constraint.view
    if view is None:
        return False
    if is_spelled_by_value:
        return not view.is_standard or k.holds(view.kind, k.Scalar.FLOAT)
    return not view.is_standard and field.default is not None
