"""Type-check an expression and turn it into the model's."""

from __future__ import annotations

import math

from irdef.diagnostics import Code, Span
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, Scalar
from irdef.parser import tree

from ..report import article, one_line
from ..scope import Scope
from . import calls, construction, lists, members, names, narrowing, operators, standard, terms
from .combinators import satisfies

CONSTANTS = {"true": e.TRUE, "True": e.TRUE, "false": e.FALSE, "False": e.FALSE, "None": e.NONE}
UNKNOWN_TRUTH = e.Variable(Scalar.BOOL, "?")  # a condition with errors, which nothing folds away
_LITERAL_KINDS = {int: Scalar.INT, float: Scalar.FLOAT, str: Scalar.STRING}


def describe(kind: Kind) -> str:
    for base, noun in (
        (k.ANY_TYPE, "a type"),
        (k.ANY_ATTRIBUTE, "an attribute"),
        (k.ANY_OP, "an op"),
    ):
        if isinstance(kind, k.Instance) and k.fits(kind, base):
            return noun if kind == base else f"{noun} (`{kind}`)"
    return f"{article(str(kind).lower()).split()[0]} `{kind}`"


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
            return standard.literal_type(node, scope)
        case tree.SigilName():
            return construction.check_construction(node, (), (), node.span, scope)
        case tree.Apply(_, tree.SigilName() as head, arguments):
            return construction.check_construction(head, arguments, (), node.span, scope)
        case tree.Call():
            return calls.check_call(node, scope)
        case tree.Member():
            return members.check_member(node, scope)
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
                check(subject, scope), terms.constraint(term, scope).kind, node.span, scope, True
            )
        case tree.Conditional():
            return _conditional(node, scope, expected)
    message = f"`{one_line(node.span)}` is a constraint, but a value belongs here"
    scope.error(Code.WRONG_KIND, message, node.span, help="to test a value, write `value is ...`")
    return e.UNKNOWN


def expect(node: tree.Expr, scope: Scope, wanted: Kind) -> Expr:
    return coerce(check(node, scope, wanted), wanted, node.span, scope)


def coerce(value: Expr, wanted: Kind, span: Span, scope: Scope, is_asked: bool = False) -> Expr:
    """Fit a value to a kind. Where only some of its kind fit, that is checked when it runs."""
    if k.fits(value.kind, wanted):
        return value
    inner = wanted.item if isinstance(wanted, k.OptionalKind) else wanted
    if value.kind is Scalar.INT and inner is Scalar.FLOAT:
        return to_float(value)
    if isinstance(value, e.Items) and isinstance(inner, k.ListKind) and fold.is_written_out(value):
        return fold.items(coerce(item, inner.item, span, scope) for item in value.items)
    if isinstance(value.kind, k.ListKind) and isinstance(inner, k.ListKind):
        item = e.Variable(value.kind.item, "item")
        if k.meet(item.kind, inner.item) and not isinstance(item.kind, k.OptionalKind):
            return e.Comprehension(inner, coerce(item, inner.item, span, scope), (item,), value)
    is_optional = isinstance(value.kind, k.OptionalKind)
    shared = k.meet(value.kind, inner)
    can_check = isinstance(shared, k.Instance | k.ValueKind | Scalar) or (is_optional and is_asked)
    if (
        shared
        and can_check
        and (is_asked or not is_optional)
        and value != e.Const(Scalar.SIZE, None)
    ):
        return e.Narrow(shared, e.bare(value))
    mismatch(value, describe(wanted), span, scope)
    return e.UNKNOWN


def to_float(value: Expr) -> Expr:
    if isinstance(value, e.Const) and isinstance(value.value, int) and abs(value.value) < 2**1000:
        return e.Const(Scalar.FLOAT, float(value.value))
    return e.Intrinsic(Scalar.FLOAT, Primitive.TO_FLOAT, (value,))


def mismatch(value: Expr, wanted: str, span: Span, scope: Scope) -> None:
    if k.holds(value.kind, Scalar.UNKNOWN):
        return
    text, hint = one_line(span), None
    if isinstance(value.kind, k.OptionalKind):
        hint = f"it may be absent: guard this with `{text} is None or ...`"
    elif isinstance(value.kind, k.ValueKind):
        hint = f"its type is `{text}.type`"
    elif isinstance(value.kind, k.ListKind) and isinstance(value.kind.item, k.ValueKind):
        hint = f"their types are `types({text})`"
    message = f"`{text}` is {describe(value.kind)}, but {wanted} belongs here"
    scope.error(Code.TYPE_MISMATCH, message, span, help=hint)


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
        if not (isinstance(target, tree.Name) and target.text in inner.fields):
            return e.Const(Scalar.STRING, terms.written(node, scope))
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
    if k.category_of(subject.kind) is k.Category.OP:
        return _is_op(subject, node.term, scope)
    return _satisfies(subject, node.term, scope)


def _satisfies(subject: Expr, term: tree.Expr, scope: Scope) -> Expr:
    constraint = terms.constraint(term, scope)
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
        name = e.Member(Scalar.STRING, subject, "name")
        return fold.compare("==", name, e.Const(Scalar.STRING, target.value))
    return _satisfies(subject, term, scope)


def _conditional(node: tree.Conditional, scope: Scope, expected: Kind | None) -> Expr:
    test = condition(node.condition, scope)
    then = check(node.then, narrowing.assuming(scope, test), expected)
    otherwise = check(node.otherwise, narrowing.assuming(scope, test, False), expected or then.kind)
    then, otherwise = operators.same_number_kind(then, otherwise)
    kind = k.join(then.kind, otherwise.kind)
    if kind is None:
        mismatch(otherwise, describe(then.kind), node.otherwise.span, scope)
        return e.UNKNOWN
    return fold.conditional(kind, test, then, otherwise)
