"""Type-check an expression and turn it into the model's."""

from __future__ import annotations

import math

from irdef.diagnostics import Code
from irdef.diagnostics.phrases import one_line
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, Scalar
from irdef.parser import tree

from ..scope import Scope
from . import calls, construction, lists, names, narrowing, operators
from .coercion import coerce, describe, mismatch
from .combinators import satisfies

CONSTANTS = {"true": e.TRUE, "True": e.TRUE, "false": e.FALSE, "False": e.FALSE, "None": e.NONE}
UNKNOWN_TRUTH = e.Variable(Scalar.BOOL, "?")  # a condition with errors, which nothing folds away
_LITERAL_KINDS = {int: Scalar.INT, float: Scalar.FLOAT, str: Scalar.STRING}


def check(node: tree.Expr, scope: Scope, expected: Kind | None = None) -> Expr:
    """`expected` only helps to read a bare enum case; `expect` insists on it."""
    if not scope.may_read(node):
        return e.UNKNOWN
    return narrowing.narrowed(scope, _check(node, scope, expected))


def _check(node: tree.Expr, scope: Scope, expected: Kind | None) -> Expr:
    match node:
        case tree.Name():
            return names.check_name(node, scope, expected)
        case tree.Constant(_, value):
            if isinstance(value, float) and not math.isfinite(value):
                scope.error(Code.INVALID_VALUE, "this number is too large for a float", node.span)
            return e.Const(_LITERAL_KINDS[type(value)], value)
        case tree.Dynamic():
            return e.Const(Scalar.SIZE, None)
        case tree.FString(_, parts):
            return _text(parts, scope)
        case tree.TypeLiteral():
            return construction.literal_type(node, scope)
        case tree.SigilName():
            return construction.check_construction(node, (), (), node.span, scope)
        case tree.Apply(_, tree.SigilName() as head, arguments):
            return construction.check_construction(head, arguments, (), node.span, scope)
        case tree.Call():
            return calls.check_call(node, scope)
        case tree.Member():
            return names.check_member(node, scope)
        case tree.Index():
            return lists.check_index(node, scope)
        case tree.Slice():
            return lists.check_slice(node, scope)
        case tree.ListOf(_, items):
            return lists.check_list(items, scope, expected)
        case tree.TupleOf():
            return lists.check_tuple(node, scope, expected)
        case tree.Comprehension():
            return lists.check_comprehension(node, scope)
        case tree.Let():
            return lists.check_let(node, scope, expected)
        case tree.Unary():
            return operators.check_unary(node, scope, expected)
        case tree.Binary():
            return operators.check_binary(node, scope, expected)
        case tree.Compare():
            return operators.check_comparison(node, scope)
        case tree.Is():
            test = _is(node, scope)
            return fold.negate(test) if node.negated else test
        case tree.As(_, subject, term):
            return coerce(
                check(subject, scope),
                scope.ask.constraint(term, scope).kind,
                node.span,
                scope,
                True,
            )
        case tree.Conditional():
            return _conditional(node, scope, expected)
    message = f"`{one_line(node.span)}` is a constraint, but a value belongs here"
    scope.error(Code.WRONG_KIND, message, node.span, help="to test a value, write `value is ...`")
    return e.UNKNOWN


def expect(node: tree.Expr, scope: Scope, wanted: Kind) -> Expr:
    return coerce(check(node, scope, wanted), wanted, node.span, scope)


def condition(node: tree.Expr, scope: Scope) -> Expr:
    """As in Python, an empty list and an absent value count as false."""
    value = check(node, scope)
    match value.kind:
        case Scalar.BOOL | Scalar.NEVER:
            return value
        case k.ListKind():
            return fold.is_nonempty(value)
        case k.OptionalKind(k.ValueKind() | k.Instance() as item) if not k.is_enum(item):
            return fold.compare("!=", value, e.NONE)
        case k.Instance() if value.kind.category is k.Category.FLAGS:
            return e.Intrinsic(Scalar.BOOL, Primitive.TRUTH, (value,))
    mismatch(value, "a condition", node.span, scope)
    return UNKNOWN_TRUTH


def _text(parts: tuple[str | tree.Expr, ...], scope: Scope) -> Expr:
    checked = [e.Const(Scalar.STRING, p) if isinstance(p, str) else _shown(p, scope) for p in parts]
    if all(isinstance(part, e.Const) and part.kind is Scalar.STRING for part in checked):
        texts = (str(part.value) for part in checked if isinstance(part, e.Const))
        return e.Const(Scalar.STRING, "".join(texts))
    return e.Text(Scalar.STRING, tuple(checked))


def _shown(node: tree.Expr, scope: Scope) -> Expr:
    """In a message, a generic that stands for a constraint or an op reads as it was written."""
    if isinstance(node, tree.Name) and node.text in scope.generics:
        target, inner = scope.follow(node)
        is_field = isinstance(target, tree.Name) and target.text in inner.fields
        if not (is_field or scope.generics[node.text].is_let):
            return e.Const(Scalar.STRING, scope.written(node))
    return check(node, scope)


def _is(node: tree.Is, scope: Scope) -> Expr:
    subject = check(node.subject, scope)
    if isinstance(node.term, tree.Name):
        absent = ("None",) if k.meet(subject.kind, k.ANY_TYPE) else ("None", "none")
        if node.term.text in absent:
            return operators.is_absent(subject)
        if case := names.find_case(node.term.text, subject.kind, scope):
            names.refer_to_value(node.term, case, scope.closed())
            return fold.compare("==", subject, case)
    if subject.kind == k.optional(k.ANY_OP) or k.category_of(subject.kind) is k.Category.OP:
        return _is_op(subject, node.term, scope)
    return _satisfies(subject, node.term, scope)


def _satisfies(subject: Expr, term: tree.Expr, scope: Scope) -> Expr:
    constraint = scope.ask.constraint(term, scope)
    if k.join(subject.kind, constraint.kind) is None:
        scope.error(
            Code.TYPE_MISMATCH,
            f"`{constraint.text}` is a constraint on {describe(constraint.kind)}, "
            f"but what it tests here is {describe(subject.kind)}",
            term.span,
            help="test its `.type`" if isinstance(subject.kind, k.ValueKind) else None,
        )
    return satisfies(subject, constraint)


def _is_op(subject: Expr, term: tree.Expr, scope: Scope) -> Expr:
    """An op of a dialect that is not imported is named by a string."""
    target, inner = scope.follow(term)
    options = target.items if isinstance(target, tree.ListOf) else ()
    if any(isinstance(inner.follow(option)[0], tree.Constant) for option in options):
        return fold.logic("or", (_is_op(subject, option, inner) for option in options))
    if isinstance(target, tree.Constant) and isinstance(target.value, str):
        is_there = fold.negate(operators.is_absent(subject))
        op = subject if is_there == e.TRUE else e.Narrow(k.ANY_OP, subject)
        name, wanted = e.Member(Scalar.STRING, op, "name"), e.Const(Scalar.STRING, target.value)
        return fold.logic("and", [is_there, fold.compare("==", name, wanted)])
    return _satisfies(subject, term, scope)


def _conditional(node: tree.Conditional, scope: Scope, expected: Kind | None) -> Expr:
    test = condition(node.condition, scope)
    then = check(node.then, narrowing.assuming(scope, test), expected)
    otherwise = check(node.otherwise, narrowing.assuming(scope, test, False), expected or then.kind)
    then, otherwise = operators.same_number_kind(then, otherwise)
    kind = k.join(then.kind, otherwise.kind)
    if (
        kind is None
        and expected
        and k.fits(then.kind, expected)
        and k.fits(otherwise.kind, expected)
    ):
        kind = expected  # an integer and a value, where either will do
    if kind is None:
        mismatch(otherwise, describe(then.kind), node.otherwise.span, scope)
        return e.UNKNOWN
    return fold.conditional(kind, test, then, otherwise)
