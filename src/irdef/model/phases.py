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
