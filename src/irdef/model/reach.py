"""Everything that an expression may run, through the functions and constraints that it names."""

from __future__ import annotations

from collections.abc import Iterator

from . import expr as e
from . import kinds as k
from .definitions import Function
from .expr import Expr


def reachable(expr: Expr, through_constraints: bool = True) -> Iterator[Expr]:
    seen: set[int] = set()
    pending = [expr]
    while pending:
        for node in e.walk(pending.pop()):
            yield node
            inner = None
            if isinstance(node, e.Call) or isinstance(node, e.Recursion) and node.callee.function:
                inner = node.function.body
            elif isinstance(node, e.Satisfies) and through_constraints:
                inner = node.constraint.test
            if inner is not None and id(inner) not in seen:
                seen.add(id(inner))
                pending.append(inner)


def is_recursive(function: Function) -> bool:
    """Whether a cycle of calls closes at this function."""
    nodes = reachable(function.body or e.NONE, through_constraints=False)
    return any(isinstance(node, e.Recursion) and node.function is function for node in nodes)


def makes_ops(expr: Expr) -> bool:
    return any(isinstance(node, e.Build) or is_payload(node) for node in reachable(expr, False))


def is_payload(node: Expr) -> bool:
    return isinstance(node, e.Intrinsic) and node.primitive is e.Primitive.PAYLOAD


def is_worth_remembering(function: Function) -> bool:
    """Whether it makes affine maps, or tensor types in a loop, and only of constant data."""
    nodes = list(reachable(function.body or e.NONE))
    made = {each.ref.name for each in nodes if isinstance(each, e.Construct)}
    has_loop = any(isinstance(each, e.Comprehension) for each in nodes)
    is_slow = "builtin.affine_map" in made or (has_loop and "builtin.ranked_tensor" in made)
    is_constant = all(_is_constant_data(each.kind) for each in function.parameters)
    return is_slow and is_constant and not any(isinstance(each, e.Build) for each in nodes)


def _is_constant_data(kind: k.Kind) -> bool:
    if isinstance(kind, k.ListKind | k.OptionalKind):
        return _is_constant_data(kind.item)
    is_uniqued = k.category_of(kind) in (k.Category.TYPE, k.Category.ATTRIBUTE)
    return is_uniqued or kind in (k.Scalar.INT, k.Scalar.SIZE, k.Scalar.STRING, k.Scalar.BOOL)
