"""When a rule can be checked, by what it reads."""

from __future__ import annotations

import functools

from . import expr as e
from . import kinds as k
from .definitions import Op, Phase, Role
from .expr import Expr
from .primitives import Reads
from .reach import is_worth_remembering, reachable

_PHASES = {
    Reads.TYPES: Phase.LOCAL,
    Reads.ARGUMENTS: Phase.LOCAL,
    Reads.SURROUNDINGS: Phase.STRUCTURE,
    Reads.NESTED_OPS: Phase.REGIONS,
    Reads.SYMBOLS: Phase.SYMBOLS,
}
_NAMING = (e.Call, e.Recursion, e.Satisfies)
_STRUCTURAL = (Role.REGION, Role.SUCCESSOR, Role.ARGUMENT)


def phase_of(*parts: Expr | None) -> Phase:
    return max(map(_phase_of, filter(None, parts)))


@functools.lru_cache(maxsize=512)  # the same functions and constraints come up in many rules
def _phase_of(expr: Expr) -> Phase:
    return max(map(_own_phase, e.walk(expr)))


@functools.lru_cache(maxsize=512)
def reads_values(expr: Expr) -> bool:
    """Whether two ops with the same types and attributes may differ in a local expression."""
    return any(map(_tells_values_apart, e.walk(expr)))


def goes_by_types(op: Op, expr: Expr, inside: tuple[str, ...] = ()) -> bool:
    """Whether ops agree in it that have the same types, attributes and counts of blocks.

    The types include those of region arguments. `inside` names the methods that led here.
    """
    parts = e.children(expr)
    match expr:
        case e.Member(_, e.This(), name):
            body = next((each.body for each in op.methods if each.python_name == name), None)
            if body is None or name in inside or not goes_by_types(op, body, (*inside, name)):
                return False
            parts = list(expr.arguments or ())
        case e.Member(_, e.FieldRef(_, field), "arguments") if field.role is Role.REGION:
            return True
        case e.Intrinsic(
            _,
            e.Primitive.LEN | e.Primitive.TRUTH,
            [e.Intrinsic(_, e.Primitive.BLOCKS, [e.FieldRef()])],
        ):
            return True
        case e.FieldRef(_, field) if field.role is Role.ARGUMENT:
            return True
        case _ if _own_phase(expr) is not Phase.LOCAL or _tells_values_apart(expr):
            return False
    return all(goes_by_types(op, each, inside) for each in parts)


def _tells_values_apart(node: Expr) -> bool:
    match node:
        case e.Call():
            body = node.function.body
            return body is None or (reads_values(body) and not is_worth_remembering(node.function))
        case e.Recursion():
            inner = (x for x in reachable(node) if not isinstance(x, e.Recursion | e.Satisfies))
            return any(
                x.function.body is None if isinstance(x, e.Call) else _tells_values_apart(x)
                for x in inner
            )
        case e.Satisfies():
            return reads_values(node.constraint.test)
        case e.Intrinsic() if node.primitive.value.reads is Reads.TYPES:
            return False
        case e.Compare() if e.NONE in (node.left, node.right):
            return False
        case e.Intrinsic() | e.Compare() | e.Member():
            return any(_holds_values(each.kind) for each in e.children(node))
    return False


def _holds_values(kind: k.Kind) -> bool:
    match kind:
        case k.ListKind(item) | k.OptionalKind(item):
            return _holds_values(item)
        case k.TupleKind(items):
            return any(map(_holds_values, items))
    return isinstance(kind, k.ValueKind) or kind in (k.Scalar.MIXED, k.Scalar.UNKNOWN)


def _own_phase(node: Expr) -> Phase:
    match node:
        case e.Intrinsic():
            return _PHASES[node.primitive.value.reads]
        case e.FieldRef() if node.field.role in _STRUCTURAL:
            return Phase.STRUCTURE
        case e.This() if k.category_of(node.kind) is k.Category.OP:
            return Phase.STRUCTURE
        case e.Call():
            return _phase_of(node.function.body or e.NONE)
        case e.Recursion():
            leaves = (x for x in reachable(node) if not isinstance(x, _NAMING))
            return max(map(_own_phase, leaves), default=Phase.LOCAL)
        case e.Satisfies():
            return _phase_of(node.constraint.test)
    return Phase.LOCAL
