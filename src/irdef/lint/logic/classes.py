"""The terms that say of what class or kind something is."""

from __future__ import annotations

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.kinds import Category, Scalar

from .terms import NONE, Class, Term, make


def is_a(subject: Term, kind: k.Kind) -> Term:
    if isinstance(kind, k.Instance):
        return make("or", *(make("is", subject, value=class_of(ref)) for ref in kind.classes))
    name = kind.value if isinstance(kind, Scalar) else type(kind).__name__
    bases = frozenset([Scalar.SIZE.value] if kind is Scalar.INT else [])
    return make("is", subject, value=Class(name, bases, is_open=True))


def narrows(subject: Term, cast: e.Narrow) -> Term:
    """Whether a cast has a value."""
    kind = cast.kind
    if cast.value.kind in (k.OptionalKind(kind), Scalar.SIZE):
        return make("or", is_a(subject, kind), make("not", make("==", subject, NONE)))
    if isinstance(kind, k.ValueKind):
        return is_a(make("TYPE_OF", subject), kind.type)
    return is_a(subject, kind)


def class_of(ref: k.ClassRef) -> Class:
    if ref.category in (Category.ENUM, Category.FLAGS):
        return Class("enum")  # its name is no part of the IR
    root = ref.category.value
    if ref.home is None and ref.is_abstract:
        return Class(root, is_open=True)
    bases = frozenset([root, *(f"{root} {each.name}" for each in ref.interfaces)])
    # Any dialect may implement an interface for an op.
    is_open = ref.is_abstract or ref.category is Category.OP
    return Class(f"{root} {ref.name}", bases, is_open, ref.is_open)
