"""Logic, arithmetic and comparisons."""

from __future__ import annotations

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import one_line
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.model.scalars import scalar_name
from irdef.parser import tree

from ..scope import Scope
from ..symbols import Sort
from . import calls, checking, combinators, members, names, narrowing
from .coercion import describe, mismatch, to_float
from .combinators import satisfies

_NUMBERS = (Scalar.INT, Scalar.SIZE, Scalar.FLOAT)
_BITWISE = ("&", "|", "^", "<<", ">>")


def check_unary(node: tree.Unary, scope: Scope, expected: Kind | None) -> Expr:
    if node.operator == "not":
        return fold.negate(checking.condition(node.operand, scope))
    if node.operator == "*":
        scope.error(Code.MISPLACED, "`*` spreads a list only inside `[...]`", node.span)
        return e.UNKNOWN
    operand = checking.check(node.operand, scope, expected)
    match node.operator, operand:
        case "-", e.Const(kind, int() | float() as value) if kind is not Scalar.BOOL:
            return e.Const(kind, -value)
        case "-", e.Node(Scalar.SIZE):
            return e.Binary(Scalar.SIZE, "-", fold.integer(0), operand)
        case "-", e.Node(kind) if _is_affine(kind):
            return e.Binary(kind, "*", operand, fold.integer(-1))
        case (_, e.Node(Scalar.INT)) | ("-", e.Node(Scalar.FLOAT)):
            return e.Unary(operand.kind, node.operator, operand)
    mismatch(operand, "a number", node.operand.span, scope)
    return e.UNKNOWN


def check_binary(node: tree.Binary, scope: Scope, expected: Kind | None) -> Expr:
    if node.operator in ("and", "or"):
        before = scope.but(has_alternative=True) if node.operator == "or" else scope
        first = checking.condition(node.left, before)
        rest = narrowing.assuming(scope, first, holds=node.operator == "and")
        return fold.logic(node.operator, [first, checking.condition(node.right, rest)])
    left, right = _operands(node.left, node.right, scope, expected)
    return arithmetic(node.operator, left, right, node.span, scope)


def _operands(
    left: tree.Expr, right: tree.Expr, scope: Scope, expected: Kind | None = None
) -> tuple[Expr, Expr]:
    """Check two sides so that each can tell which enum a bare name on the other belongs to."""
    if _is_free_name(left, scope) and expected is None:
        second = checking.check(right, scope)
        return checking.check(left, scope, second.kind), second
    first = checking.check(left, scope, expected)
    return first, checking.check(right, scope, first.kind)


def _is_free_name(node: tree.Expr, scope: Scope) -> bool:
    if isinstance(node, tree.Binary):
        return _is_free_name(node.left, scope) and _is_free_name(node.right, scope)
    if not isinstance(node, tree.Name) or node.text in scope.generics:
        return False
    return names.find(node.text, scope) is None or node.text == "none"


def same_number_kind(left: Expr, right: Expr) -> tuple[Expr, Expr]:
    if (left.kind, right.kind) == (Scalar.INT, Scalar.FLOAT):
        return to_float(left), right
    if (left.kind, right.kind) == (Scalar.FLOAT, Scalar.INT):
        return left, to_float(right)
    return left, right


def arithmetic(operator: str, left: Expr, right: Expr, span: Span, scope: Scope) -> Expr:
    kinds = (left.kind, right.kind)
    if any(k.holds(kind, Scalar.UNKNOWN) for kind in kinds):
        return e.UNKNOWN
    if kind := _result_kind(operator, left.kind, right.kind):
        if operator == "+" and isinstance(kind, k.ListKind):
            return fold.items([fold.spread(left), fold.spread(right)])
        if isinstance(kind, k.ListKind) and left.kind is Scalar.INT:
            left, right = right, left
        if kind is Scalar.FLOAT:
            left, right = _known_size(left), _known_size(right)
        return fold.binary(kind, operator, left, right)
    word = "floordiv" if operator == "//" else operator
    described = " and ".join(map(describe, kinds))
    is_optional = any(isinstance(kind, k.OptionalKind) for kind in kinds)
    hint = "first make sure that it is there, with `... is None or ...`" if is_optional else None
    scope.error(Code.TYPE_MISMATCH, f"`{word}` does not apply to {described}", span, help=hint)
    return e.UNKNOWN


def _result_kind(operator: str, left: Kind, right: Kind) -> Kind | None:
    kinds = (left, right)
    if left in _NUMBERS and right in _NUMBERS:
        if Scalar.FLOAT in kinds or operator == "/":
            return None if operator in _BITWISE else Scalar.FLOAT
        return Scalar.SIZE if Scalar.SIZE in kinds else Scalar.INT
    if affine := next(filter(_is_affine, kinds), None):
        is_whole = all(kind in (affine, Scalar.INT) for kind in kinds)
        words = ("+", "-", "*", "//", "%") if left == affine else ("+", "-", "*")
        return affine if is_whole and operator in words else None
    is_list = [isinstance(kind, k.ListKind) for kind in kinds]
    if operator == "+" and (all(is_list) or left is right is Scalar.STRING):
        return k.join(left, right)
    if operator == "*" and any(is_list) and Scalar.INT in kinds:
        return left if is_list[0] else right
    is_set = left is Scalar.BOOL or k.category_of(left) is k.Category.FLAGS
    return left if is_set and left == right and operator in ("&", "|", "^") else None


def _is_affine(kind: Kind) -> bool:
    ref = k.sole_class(kind)
    return ref is not None and ref.is_builtin and ref.python_name == "AffineExpr"


def _known_size(value: Expr) -> Expr:
    return e.Narrow(Scalar.INT, value) if value.kind is Scalar.SIZE else value


def is_absent(subject: Expr) -> Expr:
    if isinstance(subject.kind, k.OptionalKind) or subject.kind in (Scalar.SIZE, Scalar.UNKNOWN):
        return e.Compare(Scalar.BOOL, "==", subject, e.NONE)
    return fold.truth(subject.kind is Scalar.NONE)


def check_comparison(node: tree.Compare, scope: Scope) -> Expr:
    links = zip(node.operators, node.operands, node.operands[1:], strict=False)
    return fold.logic("and", [_link(word, left, right, scope) for word, left, right in links])


def _link(word: str, left_node: tree.Expr, right_node: tree.Expr, scope: Scope) -> Expr:
    if word in ("in", "not in"):
        test = _membership(left_node, right_node, scope)
        return fold.negate(test) if word == "not in" else test
    left, right = _operands(left_node, right_node, scope)
    if k.holds(left.kind, Scalar.UNKNOWN) or k.holds(right.kind, Scalar.UNKNOWN):
        return checking.UNKNOWN_TRUTH
    if word in ("==", "!="):
        test = _equality(left, right, (left_node, right_node), scope)
        return fold.negate(test) if word == "!=" else test
    for side, node in ((left, left_node), (right, right_node)):
        if side.kind not in _NUMBERS and not left.kind is right.kind is Scalar.STRING:
            mismatch(side, "a number", node.span, scope)
            return checking.UNKNOWN_TRUTH
    return fold.compare(word, _known_size(left), _known_size(right))


def can_be_equal(left: Kind, right: Kind) -> bool:
    return (left in _NUMBERS and right in _NUMBERS) or k.meet(left, right) is not None


def _equality(left: Expr, right: Expr, nodes: tuple[tree.Expr, tree.Expr], scope: Scope) -> Expr:
    for subject, other in ((left, right), (right, left)):
        if isinstance(other, e.Const) and other.value is None:
            return is_absent(subject)
    if not can_be_equal(left.kind, right.kind):
        report_unequal(left.kind, right.kind, nodes[0].span.to(nodes[1].span), scope)
        return checking.UNKNOWN_TRUTH
    for subject, other, node in ((left, right, nodes[1]), (right, left, nodes[0])):
        if _is_constant_type(other) and not _is_constant_type(subject):
            text = scalar_name(other) or one_line(node.span)
            return satisfies(subject, combinators.exactly(other, text))
    return fold.compare("==", left, right)


def _is_constant_type(value: Expr) -> bool:
    is_scalar = isinstance(value, e.Construct) and value.ref.is_builtin
    return is_scalar and all(isinstance(a, e.Const | e.EnumCase) for a in e.children(value))


def report_unequal(left: Kind, right: Kind, span: Span, scope: Scope) -> None:
    has_value = any(k.meet(kind, k.ANY_VALUE) for kind in (left, right))
    scope.error(
        Code.TYPE_MISMATCH,
        f"{describe(left)} can never equal {describe(right)}",
        span,
        help="to compare a value's type, write `.type` after it" if has_value else None,
    )


def _membership(item_node: tree.Expr, group_node: tree.Expr, scope: Scope) -> Expr:
    target, inner = scope.follow(group_node)
    path = target and members.global_path(target, inner)
    symbol = inner.module.find(Sort.TABLE, path) if path else None
    if symbol and symbol.sort is Sort.TABLE:
        scope.refer((target or group_node).span, symbol)
        return calls.check_lookup(item_node, symbol, group_node.span, scope)
    if _is_free_name(item_node, scope):
        group = checking.check(group_node, scope)
        wanted = group.kind.item if isinstance(group.kind, k.ListKind) else group.kind
        item = checking.check(item_node, scope, wanted)
    else:
        item = checking.check(item_node, scope)
        is_set = k.category_of(item.kind) is k.Category.FLAGS and isinstance(group_node, tree.Name)
        group = checking.check(group_node, scope, item.kind if is_set else k.ListKind(item.kind))
    if isinstance(group.kind, k.TupleKind) and isinstance(group, e.Items):
        group = fold.items(group.items)
    if k.holds(item.kind, Scalar.UNKNOWN) or k.holds(group.kind, Scalar.UNKNOWN):
        return checking.UNKNOWN_TRUTH
    is_whole = group.kind is Scalar.STRING or k.category_of(group.kind) is k.Category.FLAGS
    if is_whole and item.kind == group.kind:
        return e.Compare(Scalar.BOOL, "in", item, group)
    if not isinstance(group.kind, k.ListKind):
        mismatch(group, "a list or a table", group_node.span, scope)
    elif not can_be_equal(item.kind, group.kind.item):
        message = f"`{one_line(item_node.span)}` can never be in {describe(group.kind)}"
        scope.error(Code.TYPE_MISMATCH, message, item_node.span.to(group_node.span))
    elif fold.is_nonempty(group) == e.FALSE:
        return e.FALSE
    return e.Compare(Scalar.BOOL, "in", item, group)
