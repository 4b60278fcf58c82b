"""When a rule can be checked, by what it reads."""

from __future__ import annotations

import functools

from . import expr as e
from . import kinds as k
from .definitions import Phase, Role
from .expr import Expr
from .primitives import Reads
from .reach import reachable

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


def _tells_values_apart(node: Expr) -> bool:
    match node:
        case e.Call():
            return node.function.body is None or reads_values(node.function.body)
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
