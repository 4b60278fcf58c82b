"""Lists, tuples, comprehensions and `let`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from irdef.diagnostics import Code
from irdef.diagnostics.phrases import counted
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, Scalar
from irdef.parser import tree

from ..scope import Scope
from . import checking, narrowing
from .coercion import describe, mismatch, to_float

# A loop over a few known fields is written out, so that each gives a plain rule of its own.
_MAX_UNROLLED_ITEMS = 16
_MAX_UNROLLED_DEPTH = 2


def check_list(
    nodes: Sequence[tree.Expr], scope: Scope, expected: Kind | None, spreads_all: bool = False
) -> Expr:
    expected = expected.item if isinstance(expected, k.OptionalKind) else expected
    wanted = expected.item if isinstance(expected, k.ListKind) else None
    members: list[Expr] = []
    for node in nodes:
        if isinstance(node, tree.Unary) and node.operator == "*":
            members.append(fold.spread(expect_list(node.operand, scope, is_spread=True)))
        else:
            member = checking.check(node, scope, wanted)
            members.append(fold.spread(fold.listed(member)) if spreads_all else member)
    if any(member.kind is Scalar.FLOAT for member in members):
        members = [_as_float(member) for member in members]
    kind: Kind = Scalar.NEVER
    for node, member in zip(nodes, members, strict=True):
        common = k.join(kind, member.kind)
        if common is None:
            mismatch(member, describe(kind), node.span, scope)
            return e.UNKNOWN
        kind = common
    return e.UNKNOWN if kind is Scalar.UNKNOWN else fold.items(members)


def _as_float(member: Expr) -> Expr:
    is_integer = member.kind is Scalar.INT and not isinstance(member, e.Spread)
    return to_float(member) if is_integer else member


def check_tuple(node: tree.TupleOf, scope: Scope, expected: Kind | None) -> Expr:
    if isinstance(expected, k.ListKind) or not node.items:
        return check_list(node.items, scope, expected)
    items = tuple(checking.check(item, scope) for item in node.items)
    return e.Items(k.TupleKind(tuple(item.kind for item in items)), items)


def expect_list(node: tree.Expr, scope: Scope, is_spread: bool = False) -> Expr:
    """`[]` counts as a list of integers, unless it is spread among other items."""
    members = checking.check(node, scope)
    if isinstance(members.kind, k.TupleKind) and isinstance(node, tree.TupleOf):
        return check_list(node.items, scope, None)
    if members.kind == k.ListKind(Scalar.NEVER) and not is_spread:
        return e.Intrinsic(k.ListKind(Scalar.INT), Primitive.RANGE, (fold.integer(0),))
    if isinstance(members.kind, k.ListKind):
        return members
    mismatch(members, "a list", node.span, scope)
    return e.UNKNOWN


def check_index(node: tree.Index, scope: Scope) -> Expr:
    base = checking.check(node.base, scope)
    index = checking.expect(node.index, scope, Scalar.INT)
    position = index.value if isinstance(index, e.Const) and isinstance(index.value, int) else None
    if isinstance(base.kind, k.TupleKind):
        kinds = base.kind.items
    elif isinstance(base.kind, k.ListKind):
        kinds = tuple(item.kind for item in fold.fixed_items(base))
        if position is None or not fold.is_written_out(base):
            return e.Index(base.kind.item, base, index)
    else:
        mismatch(base, "a list", node.base.span, scope)
        return e.UNKNOWN
    if position is not None and -len(kinds) <= position < len(kinds):
        is_written = isinstance(base, e.Items)
        return (
            fold.fixed_items(base)[position]
            if is_written
            else e.Index(kinds[position], base, index)
        )
    if index.kind is not Scalar.UNKNOWN:
        message = f"this has {counted(len(kinds), 'item')}: the index must be the number of one"
        scope.error(Code.INVALID_VALUE, message, node.index.span)
    return e.UNKNOWN


def check_slice(node: tree.Slice, scope: Scope) -> Expr:
    base = expect_list(node.base, scope)
    start, stop = (
        checking.expect(end, scope, Scalar.INT) if end else None for end in (node.start, node.stop)
    )
    return e.Slice(base.kind, base, start, stop)


def check_comprehension(node: tree.Comprehension, scope: Scope) -> Expr:
    parts = _parts(node, scope, checking.check)
    members = [fold.spread(p) if isinstance(p, _Loop) else p for p in parts]
    whole = parts[0] if len(parts) == 1 and isinstance(parts[0], _Loop) else fold.items(members)
    return fold.listed(whole) if node.has_inner_loop else whole


def check_let(node: tree.Let, scope: Scope, expected: Kind | None) -> Expr:
    value = checking.check(node.value, scope)
    (target,), inner = _declaring(scope.naming([node.name]), [node.name], [value.kind])
    body = checking.check(node.body, inner, expected)
    return e.Let(body.kind, target, value, body)


def check_quantifier(primitive: Primitive, node: tree.Expr, scope: Scope) -> Expr:
    """`all(...)` or `any(...)`."""
    if not isinstance(node, tree.Comprehension):
        members = checking.expect(node, scope, k.ListKind(Scalar.BOOL))
        return e.Intrinsic(Scalar.BOOL, primitive, (members,))
    neutral = fold.truth(primitive is Primitive.ALL)
    check = partial(check_quantifier, primitive) if node.has_inner_loop else checking.condition
    tests = [
        e.Intrinsic(Scalar.BOOL, primitive, (part,)) if isinstance(part, _Loop) else part
        for part in _parts(node, scope, check)
        if not (isinstance(part, _Loop) and part.item == neutral)
    ]
    return fold.logic("and" if primitive is Primitive.ALL else "or", tests)


_Loop = e.Comprehension
_Check = Callable[[tree.Expr, Scope], Expr]


def _parts(node: tree.Comprehension, scope: Scope, check: _Check) -> list[Expr]:
    """One expression for each known item of the source, and a loop for each run of the others."""
    source = expect_list(node.source, scope)
    scope.check_distinct("variable", node.targets)
    scope = scope.naming(node.targets)
    if (
        isinstance(source, e.Items)
        and 0 < len(source.items) <= _MAX_UNROLLED_ITEMS
        and scope.loop_depth < _MAX_UNROLLED_DEPTH
        and len(node.targets) == 1
        and node.condition is None
        and not isinstance(node.item, tree.Comprehension)
    ):
        return [
            _loop(node, item.items, scope, check)
            if isinstance(item, e.Spread)
            else _single(check(node.item, _binding(scope, {node.targets[0].text: item})))
            for item in source.items
        ]
    loop = _loop(node, source, scope, check)
    return [] if fold.is_nonempty(source) == e.FALSE else [loop]


def _single(item: Expr) -> Expr:
    """Keep an item that is itself a comprehension from being taken for a run of items."""
    return fold.items([fold.spread(item)]) if isinstance(item, _Loop) else item


def _binding(scope: Scope, variables: dict[str, Expr]) -> Scope:
    bound = {**scope.variables, **variables}
    return scope.but(variables=bound, loop_depth=scope.loop_depth + 1)


def _declaring(
    scope: Scope, names: Sequence[tree.Name], kinds: Sequence[Kind]
) -> tuple[tuple[e.Variable, ...], Scope]:
    """New variables. They hide none that the item of a loop that is written out still reads."""
    spelled = [name.text for name in names]
    others = (value for name, value in scope.variables.items() if name not in spelled)
    taken = set().union(*map(_variables_in, others))
    targets = []
    for name, kind in zip(spelled, kinds, strict=True):
        while name in taken:
            name += "_"
        taken.add(name)
        targets.append(e.Variable(kind, name))
    new = {target.name for target in targets}
    facts = {path: f for path, f in scope.facts.items() if new.isdisjoint(_variables_in(path))}
    return tuple(targets), _binding(
        scope.but(facts=facts), dict(zip(spelled, targets, strict=True))
    )


def _variables_in(expr: Expr) -> set[str]:
    return {node.name for node in e.walk(expr) if isinstance(node, e.Variable)}


def _loop(node: tree.Comprehension, source: Expr, scope: Scope, check: _Check) -> Expr:
    item = fold.item_kind(source.kind)
    kinds: Sequence[Kind] = [item]
    if len(node.targets) > 1:
        kinds = item.items if isinstance(item, k.TupleKind) else []
    if len(kinds) != len(node.targets):
        if item is not Scalar.UNKNOWN:
            message = f"each item is {describe(item)}, not {len(node.targets)} things"
            scope.error(Code.TYPE_MISMATCH, message, node.source.span)
        kinds = [Scalar.UNKNOWN] * len(node.targets)
    targets, inner = _declaring(scope, node.targets, kinds)
    test = checking.condition(node.condition, inner) if node.condition else None
    value = check(node.item, narrowing.assuming(inner, test) if test else inner)
    return e.Comprehension(k.ListKind(value.kind), value, targets, source, test)
