"""Floats in patterns, which go by their bits.

Python has `0.0 == -0.0`, and its floats cannot hold every number or NaN that an attribute can.
"""

from __future__ import annotations

import attrs

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field
from irdef.model.expr import Expr
from irdef.model.kinds import Scalar
from irdef.model.partiality import is_constant
from irdef.model.primitives import Primitive

from ...expressions.coercion import to_float


@attrs.define
class Floats:
    """The attributes of the matched ops whose accessors give floats."""

    _fields: dict[Expr, tuple[e.Variable, Field]] = attrs.Factory(dict)

    def add(self, accessor: Expr, op: e.Variable, field: Field) -> None:
        has_view = field.constraint.view and field.constraint.view.wrap
        if has_view and k.holds(field.kind, Scalar.FLOAT):
            self._fields[accessor] = op, field

    def passed(self, value: Expr, target: Field) -> Expr:
        """The very attribute that a value was read from, if `target` would store it alike."""
        raw = self._stored(value, like=target)
        if raw is None:
            return value
        kind, field = target.constraint.kind, self._fields[e.bare(value)][1]
        if field.arity is Arity.ONE or value.kind != field.kind:  # a test has shown it is there
            return e.Narrow(kind, raw)
        is_absent = fold.compare("==", raw, e.NONE)
        return e.Conditional(
            k.optional(kind), is_absent, field.default or e.NONE, e.Narrow(kind, raw)
        )

    def equal(self, subject: Expr, other: Expr) -> Expr:
        """A number is rounded to the attribute's type first, as it is in IR text."""
        if other.kind is Scalar.INT:
            other = to_float(other)
        _, field = self._fields.get(e.bare(subject), (None, None))
        if field and (raw := self._stored(subject, like=field)):
            wanted = _wrapped(field, other) if is_constant(other) else self._stored(other, field)
            if wanted and not any(map(self._has_unstored_default, (subject, other))):
                return fold.compare("==", raw, wanted)
        return _identical(subject, other)

    def exactness(self, read: Expr) -> Expr:
        """Whether an accessor's value tells all of the attribute. True of anything else."""
        if read not in self._fields:
            return e.TRUE
        field = self._fields[read][1]
        raw = self._stored(read, like=field) or e.NONE
        value = e.Narrow(read.kind.item, read) if isinstance(read.kind, k.OptionalKind) else read
        is_exact = fold.compare("==", raw, _wrapped(field, value))
        if field.arity is Arity.ONE:
            return is_exact
        return fold.logic("or", [fold.compare("==", raw, e.NONE), is_exact])

    def _has_unstored_default(self, value: Expr) -> bool:
        _, field = self._fields.get(e.bare(value), (None, None))
        return bool(field and field.default and field.arity is Arity.OPTIONAL)

    def _stored(self, value: Expr, like: Field) -> Expr | None:
        op, field = self._fields.get(e.bare(value), (None, None))
        if op is None or field is None or _wrap(field) != _wrap(like):
            return None
        return stored(op, field)


def stored(op: e.Variable, field: Field) -> Expr:
    """The attribute behind an accessor."""
    name = e.Const(Scalar.STRING, field.name)
    return e.Intrinsic(k.optional(k.ANY_ATTRIBUTE), Primitive.ATTRIBUTE, (op, name))


def telling_zeros_apart(condition: Expr) -> Expr:
    """`==` and `in` also ask for the same bits, so that neither holds for another number."""

    def change(node: Expr) -> Expr:
        match node:
            case e.Compare(_, "==", left, right) if are_floats(left, right):
                return fold.logic("and", [node, _identical(left, right)])
            case e.Compare(_, "in", left, right) if k.holds(left.kind, Scalar.FLOAT):
                item = e.Variable(fold.item_kind(right.kind), "item#")
                test = change(e.Compare(Scalar.BOOL, "==", left, item))
                tests = e.Comprehension(k.ListKind(Scalar.BOOL), test, (item,), right)
                return e.Intrinsic(Scalar.BOOL, Primitive.ANY, (tests,))
        return node

    return e.transform(condition, change)


def are_floats(left: Expr, right: Expr) -> bool:
    return e.NONE not in (left, right) and any(k.holds(x.kind, Scalar.FLOAT) for x in (left, right))


def _identical(*sides: Expr) -> Expr:
    numbers = (to_float(side) if side.kind is Scalar.INT else side for side in sides)
    return fold.negate(e.Intrinsic(Scalar.BOOL, Primitive.DIFFERS, tuple(numbers)))


def _wrap(field: Field) -> Expr | None:
    return field.constraint.view.wrap if field.constraint.view else None


def _wrapped(field: Field, value: Expr) -> Expr:
    return e.with_subject(_wrap(field) or e.NONE, value)
