"""Which expressions can lack a value, and which need more than their arguments to have one."""

from __future__ import annotations

import functools
from typing import assert_never

from . import expr as e
from .definitions import Role
from .expr import Expr, Primitive
from .kinds import Category, Scalar, category_of
from .reach import reachable

_REMEMBERED = 512  # answers, since each call of a function asks about its body again
_TOTAL_ON_INTEGERS = ("+", "-", "*", "&", "|", "^")


def is_constant(expr: Expr) -> bool:
    return all(
        isinstance(node, e.Const | e.EnumCase | e.Items | e.Construct) for node in e.walk(expr)
    )


@functools.lru_cache(maxsize=_REMEMBERED)
def is_partial(expr: Expr) -> bool:
    """Whether computing it can fail, as `rank(t)` does for a type that has none.

    A constraint with no answer is not met, so its test does not count.
    """
    return any(map(can_fail, e.walk(expr)))


def can_fail(node: Expr) -> bool:
    """Whether it can lack a value though its operands have theirs."""
    match node:
        case e.FieldRef(_, field, False) if field.role is Role.ATTRIBUTE and field.constraint.view:
            # A cast in an `unwrap` repeats what the constraint has tested.
            nodes = e.walk(field.constraint.view.unwrap)
            return any(can_fail(each) for each in nodes if not isinstance(each, e.Narrow))
        case e.Narrow():
            return not node.is_proven
        case e.Binary():
            is_exact = node.kind in (Scalar.INT, Scalar.SIZE, Scalar.BOOL, Scalar.STRING)
            return not is_exact or node.operator not in _TOTAL_ON_INTEGERS
        case e.Intrinsic(_, Primitive.TO_INT, (number,)):
            return category_of(number.kind) is None
        case e.Intrinsic():
            return not node.primitive.value.is_total
        case e.Member():
            is_call = node.is_computed or node.arguments is not None
            return is_call or category_of(node.base.kind) is Category.OP
        case e.Call():
            return node.function.is_hook or is_partial(node.function.body or e.NONE)
        case e.Construct():
            return not is_constant(node)
        case e.Index() | e.Recursion() | e.Build():
            return True
        case (
            e.Const() | e.Text() | e.Subject() | e.This() | e.Variable() | e.FieldRef()
            | e.EnumCase() | e.StoredCase() | e.Profile() | e.Unary() | e.Logic() | e.Compare()
            | e.IsA() | e.Satisfies() | e.Conditional() | e.Spread() | e.Items()
            | e.Comprehension() | e.Let() | e.Slice()
        ):  # fmt: skip
            return False
    assert_never(node)


@functools.lru_cache(maxsize=_REMEMBERED)
def needs_context(expr: Expr) -> bool:
    return any(isinstance(node, e.Construct) for node in reachable(expr))


@functools.lru_cache(maxsize=_REMEMBERED)
def profile_sets(expr: Expr) -> tuple[tuple[str, ...], ...]:
    """The sets of profiles that the expression asks for together."""
    found: dict[tuple[str, ...], None] = {}
    together: set[Expr] = set()
    for node in reachable(expr, through_constraints=False):
        if isinstance(node, e.Logic) and node.operator == "and":
            profiles = [each for each in node.operands if isinstance(each, e.Profile)]
            together.update(profiles)
            found[tuple(each.name for each in profiles)] = None
        elif isinstance(node, e.Profile) and node not in together:
            found[node.name,] = None
    return tuple(filter(None, found))
