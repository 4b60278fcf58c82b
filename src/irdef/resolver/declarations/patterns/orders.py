"""Which operands of a `Commutative` op a pattern tries in every order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irdef.diagnostics.phrases import one_line
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Expr
from irdef.parser import tree

MAX_ORDERS = 1024  # that one pattern tries on one op


def unordered(
    op: Op, variable: e.Variable, nodes: Mapping[Field | None, tree.Expr]
) -> list[tuple[Expr, tree.Expr | None]]:
    """The operands that may change places, each with what it is to match. Two or more, or none."""
    fields = op.having(Role.OPERAND)
    if "Commutative" not in op.traits or not fields:
        return []
    members = [e.Member(each.kind, variable, each.python_name) for each in fields]
    found: list[tuple[Expr, tree.Expr | None]] = []
    if all(each.arity is Arity.ONE and each.kind == fields[0].kind for each in fields):
        found += zip(members, map(nodes.get, fields), strict=True)
    elif len(fields) == 1 and isinstance(kind := members[0].kind, k.ListKind):
        items = node.items if isinstance(node := nodes.get(fields[0]), tree.ListOf) else ()
        found += (
            (e.Index(kind.item, members[0], fold.integer(index)), item)
            for index, item in enumerate(items if fields[0].arity is Arity.VARIADIC else ())
        )
    is_symmetric = len({one_line(node.span) if node else "_" for _, node in found}) < 2
    return [] if is_symmetric else found


def only_reorders(source: tree.Call, replacement: tree.Expr) -> bool:
    """Whether the replacement is the same op on the same operands, which would match for ever."""
    if not isinstance(replacement, tree.Call):
        return False
    matched, made = _arguments(source), _arguments(replacement)
    return one_line(source.callee.span) == one_line(replacement.callee.span) and all(
        any(_spellings(each) & _spellings(other) for other in made)
        for each in matched
        if one_line(each.span) != "_"
    )


def _arguments(call: tree.Call) -> Sequence[tree.Expr]:
    nodes = (*call.arguments, *(each.value for each in call.keywords))
    return [x for node in nodes for x in (node.items if isinstance(node, tree.ListOf) else [node])]


def _spellings(node: tree.Expr) -> set[str]:
    if isinstance(node, tree.Bind):
        return {node.name.text, *_spellings(node.value)}
    return {"".join(node.span.text.split())}
