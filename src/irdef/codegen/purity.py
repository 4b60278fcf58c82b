"""Which of an op's methods depend on nothing but its attributes and the types of its values.

The runtime runs such a method once for all ops that are alike in those.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.definitions import Op, Phase, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.model.primitives import Reads
from irdef.model.reach import reachable


@functools.lru_cache(maxsize=1)
def has_pure_check(op: Op) -> bool:
    """Whether `_check` is pure."""
    rules = (rule.condition for rule in op.rules if rule.phase is Phase.LOCAL)
    return _are_pure(rules) and _are_pure(_of_fields(op))


def has_pure_constructor(op: Op) -> bool:
    return _is_leaf(op) and has_pure_check(op) and _are_pure(_of_steps(op.construction))


def has_pure_syntax(op: Op) -> bool:
    """Whether `_parse`, `_print` and `_result_names` are pure, given the names of the operands."""
    if op.format is None or "result_names" in op.hooks or not (_is_leaf(op) and has_pure_check(op)):
        return False
    elements = list(f.flatten(op.format.elements))
    steps = (step for each in elements if isinstance(each, f.Infer) for step in each.steps)
    return (
        not any(map(_hands_out_operands, elements))
        and _are_pure(_of_steps(steps))
        and _are_pure(op.default_types.values())
        and _are_pure(op.result_names.values())
    )


def _hands_out_operands(element: f.Element) -> bool:
    """A hook that is given values can look at more than their types."""
    arguments = element.arguments if isinstance(element, f.Custom) else ()
    return any(
        isinstance(each, f.Ref) or (isinstance(each, f.Slot) and each.field.is_value)
        for each in arguments
    )


def _is_leaf(op: Op) -> bool:
    return not (op.having(Role.REGION) or op.having(Role.SUCCESSOR))


def _of_fields(op: Op) -> Iterator[Expr]:
    for field in op.having(Role.OPERAND) + op.having(Role.RESULT) + op.having(Role.ATTRIBUTE):
        view = field.constraint.view
        parts = (field.constraint.test, field.default, view and view.unwrap, view and view.wrap)
        yield from filter(None, parts)


def _of_steps(steps: Iterable[f.Step]) -> Iterator[Expr]:
    for step in steps:
        if isinstance(step, f.SetType):
            yield step.value
        elif isinstance(step, f.CheckRule):
            yield step.rule.condition


def _are_pure(exprs: Iterable[Expr]) -> bool:
    return all(_is_pure(node) and _names_pure(node) for expr in exprs for node in e.walk(expr))


def _names_pure(node: Expr) -> bool:
    if isinstance(node, e.Satisfies):
        return _is_pure_throughout(node.constraint.test)
    body = node.function.body if isinstance(node, e.Call) else None
    return body is None or _is_pure_throughout(body)


@functools.lru_cache(maxsize=512)  # the same functions and constraints come up in many ops
def _is_pure_throughout(expr: Expr) -> bool:
    return all(map(_is_pure, reachable(expr)))


def _is_pure(node: Expr) -> bool:
    if node.kind in (Scalar.REGION, Scalar.BLOCK) or k.category_of(node.kind) is k.Category.OP:
        return False
    match node:
        case e.This():
            return False
        case e.FieldRef(_, field):
            return field.role not in (Role.REGION, Role.SUCCESSOR, Role.ARGUMENT)
        case e.Call():
            return not node.function.is_hook
        case e.Member(_, _, _, arguments):
            return arguments is None
        case e.Compare(_, _, left, right):
            return not (_holds_values(left.kind) and _holds_values(right.kind))
        case e.Intrinsic(_, primitive, arguments) if primitive.value.reads is not Reads.TYPES:
            return not any(_holds_values(each.kind) for each in arguments)
    return True


def _holds_values(kind: Kind) -> bool:
    if isinstance(kind, k.ListKind | k.OptionalKind):
        return _holds_values(kind.item)
    if isinstance(kind, k.TupleKind):
        return any(map(_holds_values, kind.items))
    return kind is Scalar.MIXED or isinstance(kind, k.ValueKind)
