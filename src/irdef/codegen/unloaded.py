"""Lets the types and attributes of a dialect that is not loaded pass for unknown interfaces."""

from __future__ import annotations

import functools

import attrs

from irdef.model import Dialect
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.expr import Expr, Primitive

_BUILTIN = k.Home("builtin", "builtin", is_bundled=True)
_OPAQUE = {
    category: k.ClassRef(category, _BUILTIN, name, "builtin.opaque")
    for category, name in ((k.Category.TYPE, "OpaqueType"), (k.Category.ATTRIBUTE, "OpaqueAttr"))
}


def admitting_unloaded(test: Expr, dialect: Dialect) -> Expr:
    """`test`, in which an opaque type or attribute implements what it must.

    Only a verifier may assume that. Where `test` asks that it does not, nothing changes.
    """
    opaque_for = _markers(dialect)

    def with_opaque(kind: k.Instance) -> k.Kind:
        more = [opaque_for[each] for each in kind.classes if each in opaque_for]
        return (k.join(kind, k.Instance((more[0],))) if more else None) or kind

    def widened(node: Expr) -> Expr:
        match node:
            case e.IsA(_, _, k.Instance() as wanted):
                return attrs.evolve(node, wanted=with_opaque(wanted))
            case e.Narrow(k.Instance() as kind):
                return attrs.evolve(node, kind=with_opaque(kind))
            case e.Comprehension(item=e.Narrow() as item):  # how a list of attributes is unwrapped
                return attrs.evolve(node, item=widened(item))
            case e.Satisfies(_, _, constraint):
                wider = attrs.evolve(constraint, test=widened(constraint.test))
                return attrs.evolve(node, constraint=wider)
            case e.Logic(_, _, operands):
                return attrs.evolve(node, operands=tuple(map(widened, operands)))
            case e.Conditional(_, _, then, otherwise):
                return attrs.evolve(node, then=widened(then), otherwise=widened(otherwise))
            case e.Intrinsic(_, Primitive.ALL | Primitive.ANY, (e.Comprehension() as items,)):
                return attrs.evolve(
                    node, arguments=(attrs.evolve(items, item=widened(items.item)),)
                )
        return node

    return widened(test) if opaque_for else test


@functools.lru_cache(maxsize=1)
def _markers(dialect: Dialect) -> dict[k.ClassRef, k.ClassRef]:
    """The opaque class for each interface that has no members, so that no rule can read any."""
    interfaces = [interface for each in dialect.with_imports() for interface in each.interfaces]
    with_members = [each.ref for each in interfaces if each.fields or each.methods]
    return {
        ref: _OPAQUE[ref.category]
        for ref in (each.ref for each in interfaces)
        if ref.category in _OPAQUE
        and not ref.is_builtin  # the opaque classes implement those themselves
        and not any(map(ref.derives_from, with_members))
    }
