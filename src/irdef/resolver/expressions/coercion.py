"""Fit a checked value to a kind or to a constraint, or say why it does not fit."""

from __future__ import annotations

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import article, one_line
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Constraint
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, Scalar

from ..scope import Scope
from . import standard


def describe(kind: Kind) -> str:
    for base, noun in (
        (k.ANY_TYPE, "a type"),
        (k.ANY_ATTRIBUTE, "an attribute"),
        (k.ANY_OP, "an op"),
    ):
        if isinstance(kind, k.Instance) and k.fits(kind, base):
            return noun if kind == base else f"{noun} (`{kind}`)"
    return f"{article(str(kind).lower()).split()[0]} `{kind}`"


def coerce(value: Expr, wanted: Kind, span: Span, scope: Scope, is_asked: bool = False) -> Expr:
    """Fit a value to a kind. Where only some of its kind fit, that is checked when it runs."""
    if k.fits(value.kind, wanted):
        return value
    inner = wanted.item if isinstance(wanted, k.OptionalKind) else wanted
    if value.kind is Scalar.INT and inner is Scalar.FLOAT:
        return to_float(value)
    if isinstance(value, e.Items) and isinstance(inner, k.ListKind) and fold.is_written_out(value):
        return fold.items(coerce(item, inner.item, span, scope) for item in value.items)
    if isinstance(value.kind, k.ListKind) and isinstance(inner, k.ListKind):
        item = e.Variable(value.kind.item, "item")
        if k.meet(item.kind, inner.item) and not isinstance(item.kind, k.OptionalKind):
            return e.Comprehension(inner, coerce(item, inner.item, span, scope), (item,), value)
    is_optional = isinstance(value.kind, k.OptionalKind)
    shared = k.meet(value.kind, inner)
    can_check = isinstance(shared, k.Instance | k.ValueKind | Scalar) or (is_optional and is_asked)
    if (
        shared
        and can_check
        and (is_asked or not is_optional)
        and value != e.Const(Scalar.SIZE, None)
    ):
        return e.Narrow(shared, e.bare(value))
    mismatch(value, describe(wanted), span, scope)
    return e.UNKNOWN


def to_float(value: Expr) -> Expr:
    if isinstance(value, e.Const) and isinstance(value.value, int) and abs(value.value) < 2**1000:
        return e.Const(Scalar.FLOAT, float(value.value))
    return e.Intrinsic(Scalar.FLOAT, Primitive.TO_FLOAT, (value,))


def mismatch(value: Expr, wanted: str, span: Span, scope: Scope) -> None:
    if k.holds(value.kind, Scalar.UNKNOWN):
        return
    text, hint = one_line(span), None
    if isinstance(value.kind, k.OptionalKind):
        hint = f"it may be absent: guard this with `{text} is None or ...`"
    elif isinstance(value.kind, k.ValueKind):
        hint = f"its type is `{text}.type`"
    elif isinstance(value.kind, k.ListKind) and isinstance(value.kind.item, k.ValueKind):
        hint = f"their types are `types({text})`"
    message = f"`{text}` is {describe(value.kind)}, but {wanted} belongs here"
    scope.error(Code.TYPE_MISMATCH, message, span, help=hint)


def check_constant(value: Expr, constraint: Constraint, span: Span, scope: Scope) -> None:
    """Refuse a constant that the constraint is known to refuse."""
    if value.kind is Scalar.UNKNOWN or not isinstance(value, e.Const | e.EnumCase | e.Items):
        return
    view = constraint.view
    tests = view.conditions if view else (constraint.test,)
    if any(fold.evaluate(test, value) == e.FALSE for test in tests):
        message = f"`{one_line(span)}` does not meet `{constraint.text}`"
        scope.error(Code.INVALID_VALUE, message, span)
    elif view and view.wrap and not _fits_its_type(view.wrap, value):
        message = f"`{one_line(span)}` is out of range for `{constraint.text}`"
        scope.error(Code.INVALID_VALUE, message, span)


def _fits_its_type(wrap: Expr, value: Expr) -> bool:
    """Whether constant integers are in range for the attribute that is to hold them."""
    type_ = next(filter(None, map(standard.integer_width, e.walk(wrap))), None)
    if type_ is None:
        return True
    low, high = standard.integer_bounds(*type_)
    numbers = (node.value for node in e.walk(value) if isinstance(node, e.Const))
    return all(low <= number < high for number in numbers if isinstance(number, int))
