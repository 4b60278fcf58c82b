"""The functions that the prelude cannot define, because they work on many kinds."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from irdef.diagnostics import Code
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, Scalar
from irdef.model.subjects import named_field
from irdef.parser import tree

from ..scope import Scope
from . import calls, checking, lists, operators
from .coercion import coerce, mismatch

_Nodes = Sequence[tree.Expr]
_NUMBERS = (Scalar.INT, Scalar.SIZE, Scalar.FLOAT, Scalar.NEVER)
_SEARCHES = {"index": Primitive.INDEX_OF, "count": Primitive.COUNT}


def check_intrinsic(name: str, node: tree.Call, scope: Scope) -> Expr:
    parameters, check = INTRINSICS[name]
    required = [word for word in parameters.split() if word[-1] not in "?."]
    most = len(node.arguments) if parameters.endswith("...") else len(parameters.split())
    if node.keywords or not len(required) <= len(node.arguments) <= most:
        calls.report_count(name, parameters.split(), node, scope)
        return e.UNKNOWN
    return check(node.arguments, scope)


def check_method(base: Expr, name: str, node: tree.Call, scope: Scope) -> Expr | None:
    """A method of lists or of integers, if there is such a one."""
    if name in _SEARCHES and isinstance(base.kind, k.ListKind):
        if node.keywords or len(node.arguments) != 1:
            calls.report_count(name, ["item"], node, scope)
            return e.UNKNOWN
        item = checking.check(node.arguments[0], scope, base.kind.item)
        if not operators.can_be_equal(item.kind, base.kind.item):
            operators.report_unequal(item.kind, base.kind.item, node.span, scope)
        return e.Intrinsic(Scalar.INT, _SEARCHES[name], (base, item))
    if name == "bit_length" and base.kind in (Scalar.INT, Scalar.SIZE):
        if node.keywords or node.arguments:
            calls.report_count(name, [], node, scope)
        number = coerce(base, Scalar.INT, node.span, scope)
        return e.Intrinsic(Scalar.INT, Primitive.BIT_LENGTH, (number,))
    return None


def _len(nodes: _Nodes, scope: Scope) -> Expr:
    value = checking.check(nodes[0], scope)
    if isinstance(value.kind, k.OptionalKind) and isinstance(value.kind.item, k.ValueKind):
        value = fold.listed(value)
    if isinstance(value.kind, k.ListKind) or value.kind in (Scalar.STRING, Scalar.BYTES):
        return fold.length(value)
    mismatch(value, "a list or a string", nodes[0].span, scope)
    return e.UNKNOWN


def _types(nodes: _Nodes, scope: Scope) -> Expr:
    given = checking.check(nodes[0], scope)
    values = fold.listed(given)
    if given.kind is not Scalar.UNKNOWN and k.fits(values.kind, k.ListKind(k.ANY_VALUE)):
        return fold.types_of(values)
    mismatch(given, "a list of values", nodes[0].span, scope)
    return e.UNKNOWN


def _numbers(nodes: _Nodes, scope: Scope) -> Expr:
    is_listed = len(nodes) == 1
    members = (
        lists.expect_list(nodes[0], scope) if is_listed else lists.check_list(nodes, scope, None)
    )
    if fold.item_kind(members.kind) in _NUMBERS:
        return members
    mismatch(members, "a list of numbers", nodes[0].span.to(nodes[-1].span), scope)
    return e.UNKNOWN


def _reduce(primitive: Primitive, nodes: _Nodes, scope: Scope) -> Expr:
    members = _numbers(nodes, scope)
    kind = fold.item_kind(members.kind)
    return e.Intrinsic(Scalar.INT if kind is Scalar.NEVER else kind, primitive, (members,))


def _sorted(nodes: _Nodes, scope: Scope) -> Expr:
    members = _numbers(nodes, scope)
    if members.kind == k.ListKind(Scalar.SIZE):
        members = coerce(members, k.ListKind(Scalar.INT), nodes[0].span, scope)
    return e.Intrinsic(members.kind, Primitive.SORTED, (members,))


def _reversed(nodes: _Nodes, scope: Scope) -> Expr:
    members = lists.expect_list(nodes[0], scope)
    return e.Intrinsic(members.kind, Primitive.REVERSED, (members,))


def _flatten(nodes: _Nodes, scope: Scope) -> Expr:
    groups = lists.expect_list(nodes[0], scope)
    if isinstance(fold.item_kind(groups.kind), k.ListKind):
        return fold.listed(groups)
    mismatch(groups, "a list of lists", nodes[0].span, scope)
    return e.UNKNOWN


def _abs(nodes: _Nodes, scope: Scope) -> Expr:
    value = checking.check(nodes[0], scope)
    if value.kind is not Scalar.FLOAT:
        value = coerce(value, Scalar.INT, nodes[0].span, scope)
    return e.Intrinsic(value.kind, Primitive.ABS, (value,))


def _int(nodes: _Nodes, scope: Scope) -> Expr:
    value = checking.check(nodes[0], scope)
    if k.is_enum(value.kind) or value.kind in (Scalar.BOOL, Scalar.FLOAT, Scalar.STRING):
        return e.Intrinsic(Scalar.INT, Primitive.TO_INT, (value,))
    return coerce(value, Scalar.INT, nodes[0].span, scope)


def _float(nodes: _Nodes, scope: Scope) -> Expr:
    return checking.expect(nodes[0], scope, Scalar.FLOAT)


def _floordiv(nodes: _Nodes, scope: Scope) -> Expr:
    left, right = (checking.check(node, scope) for node in nodes)
    return operators.arithmetic("//", left, right, nodes[0].span.to(nodes[1].span), scope)


def _zip(nodes: _Nodes, scope: Scope) -> Expr:
    sources = tuple(lists.expect_list(node, scope) for node in nodes)
    row = k.TupleKind(tuple(fold.item_kind(source.kind) for source in sources))
    return e.Intrinsic(k.ListKind(row), Primitive.ZIP, sources)


def _enumerate(nodes: _Nodes, scope: Scope) -> Expr:
    members = lists.expect_list(nodes[0], scope)
    positions = e.Intrinsic(k.ListKind(Scalar.INT), Primitive.RANGE, (fold.length(members),))
    row = k.TupleKind((Scalar.INT, fold.item_kind(members.kind)))
    return e.Intrinsic(k.ListKind(row), Primitive.ZIP, (positions, members))


def _range(nodes: _Nodes, scope: Scope) -> Expr:
    bounds = tuple(checking.expect(node, scope, Scalar.INT) for node in nodes)
    return e.Intrinsic(k.ListKind(Scalar.INT), Primitive.RANGE, bounds)


def _same(nodes: _Nodes, scope: Scope) -> Expr:
    members = lists.expect_list(nodes[0], scope)
    fixed = fold.fixed_items(members)
    shared: Kind = fold.item_kind(members.kind)
    for member in fixed:
        common = shared if operators.can_be_equal(shared, member.kind) else None
        if common is None and scope.has_alternative and scope.in_trait:
            return e.FALSE
        if common is None:
            operators.report_unequal(shared, member.kind, nodes[0].span, scope)
            return e.UNKNOWN
        shared = k.meet(shared, member.kind) or shared
    if fold.is_written_out(members) and len(set(fixed)) < 2:
        return e.TRUE
    return e.Intrinsic(Scalar.BOOL, Primitive.SAME, (members,))


def _distinct(nodes: _Nodes, scope: Scope) -> Expr:
    return e.Intrinsic(Scalar.BOOL, Primitive.DISTINCT, (lists.expect_list(nodes[0], scope),))


def _as_recorded(primitive: Primitive, nodes: _Nodes, scope: Scope) -> Expr:
    pairs = zip(nodes, primitive.value.takes, strict=True)
    arguments = tuple(checking.expect(node, scope, wanted) for node, wanted in pairs)
    if primitive is Primitive.SSA_NAME and not (scope.is_format and named_field(arguments[0])):
        hint = "only text has names: use it in a format, on a single operand, result or argument"
        scope.error(Code.MISPLACED, "this value has no name here", nodes[0].span, help=hint)
    return e.Intrinsic(primitive.value.gives, primitive, arguments)


def _of_op(primitive: Primitive, nodes: _Nodes, scope: Scope) -> Expr:
    op = checking.expect(nodes[0], scope, k.ANY_OP) if len(nodes) > 1 else scope.this
    if op is None or not k.fits(op.kind, k.ANY_OP):
        hint = "give the op as a first argument"
        scope.error(Code.MISPLACED, "only an op can look this up", nodes[0].span, help=hint)
        return e.UNKNOWN
    key = checking.check(nodes[-1], scope)
    if primitive is Primitive.ATTRIBUTE or not k.fits(key.kind, k.ANY_ATTRIBUTE):
        key = coerce(key, Scalar.STRING, nodes[-1].span, scope)
    return e.Intrinsic(primitive.value.gives, primitive, (op, key))


def _quantifier(primitive: Primitive, nodes: _Nodes, scope: Scope) -> Expr:
    return lists.check_quantifier(primitive, nodes[0], scope)


INTRINSICS: dict[str, tuple[str, Callable[[_Nodes, Scope], Expr]]] = {
    "abs": ("number", _abs),
    "all": ("conditions", partial(_quantifier, Primitive.ALL)),
    "any": ("conditions", partial(_quantifier, Primitive.ANY)),
    "attribute": ("op? name", partial(_of_op, Primitive.ATTRIBUTE)),
    "distinct": ("list", _distinct),
    "enumerate": ("list", _enumerate),
    "flatten": ("lists", _flatten),
    "float": ("number", _float),
    "floordiv": ("dividend divisor", _floordiv),
    "int": ("number", _int),
    "len": ("list", _len),
    "lookup": ("op? symbol", partial(_of_op, Primitive.LOOKUP)),
    "max": ("numbers ...", partial(_reduce, Primitive.MAX)),
    "min": ("numbers ...", partial(_reduce, Primitive.MIN)),
    "product": ("numbers", partial(_reduce, Primitive.PRODUCT)),
    "range": ("start stop? step?", _range),
    "reversed": ("list", _reversed),
    "same": ("list", _same),
    "sorted": ("numbers", _sorted),
    "sum": ("numbers", partial(_reduce, Primitive.SUM)),
    "types": ("values", _types),
    "zip": ("first second ...", _zip),
}
INTRINSICS |= {
    call[1]: (call[2].replace(",", ""), partial(_as_recorded, primitive))
    for primitive in Primitive
    if (call := re.fullmatch(r"(\w+)\((.*)\)", primitive.value.spelling))
}
