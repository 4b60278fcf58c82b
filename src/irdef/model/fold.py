"""Constructors of expressions that simplify as they build.

Traits are written for any op, so much of what they say is settled once the op's fields are known.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import Any

from . import expr as e
from .expr import Expr, Primitive
from .kinds import (
    ANY_ATTRIBUTE,
    ANY_TYPE,
    Instance,
    Kind,
    ListKind,
    OptionalKind,
    Scalar,
    ValueKind,
    fits,
    join,
)

_MAX_BITS = 2048  # larger numbers are left to be worked out when they are needed

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge, "+": operator.add, "-": operator.sub, "*": operator.mul,
    "/": operator.truediv, "//": operator.floordiv, "%": operator.mod, "**": operator.pow,
    "<<": operator.lshift, ">>": operator.rshift, "&": operator.and_, "|": operator.or_,
    "^": operator.xor,
}  # fmt: skip
_OPPOSITES = {"==": "!=", "!=": "==", "in": "not in", "not in": "in"}
_INTEGER_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", **_OPPOSITES}


def truth(value: bool) -> Expr:
    return e.TRUE if value else e.FALSE


def integer(value: int) -> Expr:
    return e.Const(Scalar.INT, value)


def logic(word: str, operands: Iterable[Expr]) -> Expr:
    neutral, decisive = (e.TRUE, e.FALSE) if word == "and" else (e.FALSE, e.TRUE)
    flat: dict[Expr, None] = {}
    for operand in operands:
        if operand == decisive:
            return decisive
        is_alike = isinstance(operand, e.Logic) and operand.operator == word
        flat.update(dict.fromkeys(e.children(operand) if is_alike else [operand]))
    kept = tuple(operand for operand in flat if operand != neutral)
    return e.Logic(Scalar.BOOL, word, kept) if len(kept) > 1 else (*kept, neutral)[0]


def negate(condition: Expr) -> Expr:
    match condition:
        case e.Const(Scalar.BOOL, value):
            return truth(not value)
        case e.Unary(_, "not", operand):
            return operand
        case e.Compare(_, word, left, right):
            # With a NaN, a comparison and its opposite are both false.
            is_ordered = left.kind is right.kind is Scalar.INT
            if opposite := (_INTEGER_OPPOSITES if is_ordered else _OPPOSITES).get(word):
                return e.Compare(Scalar.BOOL, opposite, left, right)
    return e.Unary(Scalar.BOOL, "not", condition)


def compare(word: str, left: Expr, right: Expr) -> Expr:
    if isinstance(left, e.Const) and isinstance(right, e.Const) and word in OPERATORS:
        return truth(OPERATORS[word](left.value, right.value))
    if word in ("==", "!=") and isinstance(left, e.EnumCase) and isinstance(right, e.EnumCase):
        return truth((left == right) == (word == "=="))
    is_reflexive = isinstance(left, e.FieldRef | e.Variable | e.Subject) or _is_type_of_field(left)
    if is_reflexive and left == right and word in OPERATORS and left.kind is not Scalar.FLOAT:
        return truth(word in ("==", "<=", ">="))
    return e.Compare(Scalar.BOOL, word, left, right)


def _is_type_of_field(expr: Expr) -> bool:
    match expr:
        case e.Intrinsic(_, Primitive.TYPE_OF, (e.FieldRef(),)):
            return True
    return False


def binary(kind: Kind, word: str, left: Expr, right: Expr) -> Expr:
    match left, right:
        case e.Const(Scalar.INT, int(one)), e.Const(Scalar.INT, int(other)) if kind is Scalar.INT:
            is_power = word in ("**", "<<")
            bits = one.bit_length() * other + other if is_power else one.bit_length()
            is_undefined = (word in ("//", "%") and other == 0) or (
                word in ("**", "<<", ">>") and other < 0
            )
            if not is_undefined and bits + other.bit_length() < _MAX_BITS:
                return integer(OPERATORS[word](one, other))
    return e.Binary(kind, word, left, right)


def conditional(kind: Kind, condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if isinstance(condition, e.Const) or then == otherwise:
        return otherwise if condition == e.FALSE else then
    if then.kind is otherwise.kind is Scalar.BOOL:
        if isinstance(then, e.Const):
            is_true = then == e.TRUE
            first = condition if is_true else negate(condition)
            return logic("or" if is_true else "and", [first, otherwise])
        if isinstance(otherwise, e.Const):
            is_true = otherwise == e.TRUE
            first = negate(condition) if is_true else condition
            return logic("or" if is_true else "and", [first, then])
    return e.Conditional(kind, condition, then, otherwise)


def item_kind(kind: Kind) -> Kind:
    return kind.item if isinstance(kind, ListKind | OptionalKind) else Scalar.UNKNOWN


def items(members: Iterable[Expr]) -> Expr:
    """A list of members that have a common kind, with spread lists written out."""
    flat: list[Expr] = []
    for member in members:
        is_written = isinstance(member, e.Spread) and isinstance(member.items, e.Items)
        flat += e.children(e.children(member)[0]) if is_written else [member]
    kind: Kind = Scalar.NEVER
    for member in flat:
        kind = join(kind, member.kind) or Scalar.UNKNOWN
    is_joined = len(flat) > 1 and any(isinstance(member, e.Spread) for member in flat)
    if is_joined and isinstance(kind, Instance) and not kind.sole:
        # A type checker keeps no union through a spread.
        kind = next((base for base in (ANY_TYPE, ANY_ATTRIBUTE) if fits(kind, base)), kind)
    return e.Items(ListKind(kind), tuple(flat))


def spread(members: Expr) -> Expr:
    return e.Spread(item_kind(members.kind), members)


def listed(values: Expr) -> Expr:
    """One value, an optional one or groups of them, as a flat list."""
    match values.kind:
        case OptionalKind(item):
            return e.Intrinsic(ListKind(item), Primitive.LISTED, (values,))
        case ListKind(ListKind() as group):
            return e.Intrinsic(group, Primitive.FLATTEN, (values,))
        case ListKind(Scalar.MIXED) if isinstance(values, e.FieldRef):
            return e.FieldRef(values.field.raw_kind, values.field, is_raw=True)
        case ListKind():
            return values
    return items([values])


def type_of(value: Expr) -> Expr:
    kind = value.kind.type if isinstance(value.kind, ValueKind) else ANY_TYPE
    return e.Intrinsic(kind, Primitive.TYPE_OF, (value,))


def types_of(values: Expr) -> Expr:
    if isinstance(values, e.Items):
        return items(
            spread(types_of(value.items)) if isinstance(value, e.Spread) else type_of(value)
            for value in values.items
        )
    item = item_kind(values.kind)
    kind = item.type if isinstance(item, ValueKind) else ANY_TYPE
    return e.Intrinsic(ListKind(kind), Primitive.TYPES_OF, (values,))


def fixed_items(members: Expr) -> list[Expr]:
    """The members that a list is sure to have."""
    written = members.items if isinstance(members, e.Items) else ()
    return [member for member in written if not isinstance(member, e.Spread)]


def is_written_out(members: Expr) -> bool:
    return isinstance(members, e.Items) and len(fixed_items(members)) == len(members.items)


def length(members: Expr) -> Expr:
    if is_written_out(members):
        return integer(len(fixed_items(members)))
    return e.Intrinsic(Scalar.INT, Primitive.LEN, (members,))


def is_nonempty(members: Expr) -> Expr:
    if fixed_items(members) or is_written_out(members):
        return truth(bool(fixed_items(members)))
    return e.Intrinsic(Scalar.BOOL, Primitive.TRUTH, (members,))


def evaluate(condition: Expr, subject: Expr) -> Expr:
    """Simplify a constraint's test for one constant subject, as far as that goes."""

    def simplify(node: Expr) -> Expr:
        match node:
            case e.Subject():
                return subject
            case e.Narrow(_, e.Const() | e.Items() | e.EnumCase() as value):
                return value
            case e.Logic():
                return logic(node.operator, node.operands)
            case e.Compare() if e.NONE not in (node.left, node.right):
                return compare(node.operator, node.left, node.right)
            case e.Binary():
                return binary(node.kind, node.operator, node.left, node.right)
            case e.Unary(_, "not", operand):
                return negate(operand)
            case e.Intrinsic(_, Primitive.LEN, (members,)):
                return length(members)
        return node

    return e.transform(condition, simplify)
