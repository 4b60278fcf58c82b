"""Check the expression of a meaning, in which an operand or a result stands for one element.

Each largest part that reads no element is an ordinary expression, and is checked as one.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import counted, listing, one_line, suggest
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model import meaning as m
from irdef.model.definitions import Field, Phase
from irdef.model.kinds import Scalar
from irdef.model.meaning import Apply, Element, Known, Operator, Term
from irdef.model.phases import phase_of, reads_values
from irdef.model.subjects import field_ref
from irdef.parser import tree

from ..scope import Bound, Scope
from ..symbols import Sort, Symbol
from . import checking, intrinsics, members, narrowing
from .coercion import describe

UNKNOWN = Known(e.UNKNOWN)

_SPELLED = {each.value.spelling: each for each in Operator if each.value.spelling}
_CONVERSIONS = ("int", "uint", "float", "bitcast")
_FUNCTIONS = [*(x for x in _SPELLED if x.isidentifier() and x not in ("and", "or")), *_CONVERSIONS]
_ANY = ~m.Sort(0)
_OF_KINDS = {
    Scalar.BOOL: m.INT, Scalar.INT: m.INT, Scalar.SIZE: m.INT, Scalar.FLOAT: m.FLOAT,
    Scalar.STRING: m.TEXT, Scalar.UNKNOWN: _ANY, Scalar.NEVER: _ANY,
}  # fmt: skip
_OF_TYPES = {
    "builtin.integer": m.INT, "builtin.index": m.INT, "builtin.float": m.FLOAT,
    "builtin.complex": m.COMPLEX,
}  # fmt: skip
_NOUNS = {
    m.INT: "an integer", m.FLOAT: "a float", m.COMPLEX: "a complex number", m.TYPE: "a type",
    m.TEXT: "a string",
}  # fmt: skip


def expect(node: tree.Expr, scope: Scope, wanted: m.Sort = m.NUMBER) -> Term:
    term = _term(node, scope) if scope.may_read(node) else UNKNOWN
    if sort_of(term) & wanted:
        return term
    found = describe(term.value.kind) if isinstance(term, Known) else _noun(sort_of(term))
    message = f"this is {found}, but {_noun(wanted)} belongs here"
    scope.error(Code.TYPE_MISMATCH, message, node.span)
    return UNKNOWN


def condition(node: tree.Expr, scope: Scope) -> Term:
    if _varies(node, scope):
        return expect(node, scope, m.INT)
    return _known(checking.condition(node, scope), node.span, scope)


def _truth(term: Term) -> Term:
    """As 0 or 1. After a known condition, `and` and `or` are Python's, which pass numbers on."""
    tests = (Operator.EQ, Operator.LT, Operator.LE, Operator.NOT, Operator.AND, Operator.OR)
    if isinstance(term, Known) or (isinstance(term, Apply) and term.operator in tests):
        return term
    is_test = isinstance(term, Apply) and term.operator.value.spelling.startswith("is_")
    return term if is_test else Apply(Operator.NOT, (Apply(Operator.NOT, (term,)),))


def _noun(sort: m.Sort) -> str:
    return " or ".join(_NOUNS[each] for each in sort)


@functools.lru_cache(maxsize=512)
def sort_of(term: Term) -> m.Sort:
    if isinstance(term, Known):
        kind = term.value.kind
        if isinstance(kind, Scalar):
            return _OF_KINDS.get(kind, m.Sort(0))
        return m.TYPE if k.fits(kind, k.ANY_TYPE) else m.Sort(0)
    if isinstance(term, Element):
        kind = term.field.constraint.kind
        names = [each.name for each in kind.classes] if isinstance(kind, k.Instance) else [""]
        return functools.reduce(operator.or_, (_OF_TYPES.get(each, m.NUMBER) for each in names))
    record, sorts = term.operator.value, [sort_of(each) & m.NUMBER for each in term.arguments]
    gives: m.Sort | None = record.gives
    # An integer beside a float is a float, and a float beside a complex number is complex.
    least = max((min(each.value for each in sort) for sort in sorts if sort), default=0)
    possible = (each for sort in sorts for each in sort if each.value >= least)
    return gives or functools.reduce(operator.or_, possible)


def _field(node: tree.Expr, scope: Scope) -> Field | None:
    target, inner = scope.follow(node)
    field = inner.fields.get(target.text) if isinstance(target, tree.Name) else None
    return field if field and field.is_value else None


def _varies(node: tree.Expr, outer: Scope) -> bool:
    """Whether it reads an element, or calls a function that only meanings have."""
    target, scope = outer.follow(node)
    parts: Sequence[tree.Expr] = ()
    if target is not node and not scope.may_read(node):
        return False
    match target:
        case tree.Name():
            return _field(target, scope) is not None
        case tree.Unary(_, _, operand):
            parts = [operand]
        case tree.Binary(_, _, left, right):
            parts = left, right
        case tree.Compare(_, operands, _):
            parts = operands
        case tree.Conditional(_, test, then, otherwise):
            parts = test, then, otherwise
        case tree.Let(_, name, value, body):
            return _varies(body, _letting(scope, name, value, scope))
        case tree.Call(_, callee, parts, _):
            if isinstance(callee, tree.Name) and _is_own(callee.text, len(parts), scope):
                return True
    return any(_varies(each, scope) for each in parts)


def _is_own(name: str, count: int, scope: Scope) -> bool:
    if name not in _FUNCTIONS or _users_function(name, scope):
        return False
    if name in ("int", "float", "complex"):
        return count > 1
    is_general = name in intrinsics.INTRINSICS or scope.module.find(Sort.FUNCTION, name)
    return name == "width" or not is_general


def _users_function(path: str, scope: Scope) -> Symbol | None:
    """A `fn` to write out. The standard ones are not, if a meaning has an operator for them."""
    symbol, world = scope.module.find(Sort.FUNCTION, path), scope.world
    is_standard = symbol and symbol.module in (world.library, world.prelude)
    return None if is_standard and path in _FUNCTIONS else symbol


def _letting(scope: Scope, name: tree.Name, value: tree.Expr, of_value: Scope) -> Scope:
    bound = Bound(name, value, of_value, is_let=True)
    return scope.but(generics={**scope.generics, name.text: bound})


def _known(value: e.Expr, span: Span, scope: Scope) -> Known:
    has_error = any(each.kind is Scalar.UNKNOWN for each in e.walk(value))
    if has_error or (phase_of(value) is Phase.LOCAL and not reads_values(value)):
        return Known(value)
    message = "a meaning can read only the op's elements, attributes and types"
    scope.error(Code.MISPLACED, message, span)
    return UNKNOWN


def _term(node: tree.Expr, outer: Scope) -> Term:
    target, scope = outer.follow(node)
    if target is None or not _varies(target, scope):
        return _known(checking.check(node, outer), node.span, outer)
    if field := _field(target, scope):
        scope.refer(target.span, field)
        return Element(field)
    match target:
        case tree.Unary(_, "not", operand):
            return Apply(Operator.NOT, (condition(operand, scope),))
        case tree.Unary(_, "-", operand):
            return Apply(Operator.NEG, (expect(operand, scope),))
        case tree.Unary(_, "~", operand):
            return Apply(Operator.BIT_XOR, (expect(operand, scope, m.INT), Known(fold.integer(-1))))
        case tree.Binary(_, "and" | "or" as word, left, right):
            first = condition(left, scope)
            rest = condition(right, _assuming(scope, first, word == "and"))
            return Apply(_SPELLED[word], (first, _truth(rest)))
        case tree.Binary(_, symbol, left, right):
            return _apply(_SPELLED[symbol], (left, right), scope)
        case tree.Compare(_, sides, words) if not {"in", "not in"} & {*words}:
            tests = (_compare(word, sides[at : at + 2], scope) for at, word in enumerate(words))
            return functools.reduce(lambda *both: Apply(Operator.AND, both), tests)
        case tree.Conditional(_, test, then, otherwise):
            chooser = condition(test, scope)
            first = expect(then, _assuming(scope, chooser, True))
            second = expect(otherwise, _assuming(scope, chooser, False))
            return Apply(Operator.CHOOSE, (chooser, first, second))
        case tree.Let(_, name, value, body):
            scope.refer(name.span, name.span)
            return _term(body, _letting(scope, name, value, scope))
        case tree.Call():
            return _call(target, scope)
    scope.error(Code.MISPLACED, "a meaning has no lists of elements", target.span)
    return UNKNOWN


def _assuming(scope: Scope, test: Term, holds: bool) -> Scope:
    return narrowing.assuming(scope, test.value, holds) if isinstance(test, Known) else scope


def _compare(word: str, sides: Sequence[tree.Expr], scope: Scope) -> Term:
    if word == "!=":
        return Apply(Operator.NOT, (_apply(Operator.EQ, sides, scope),))
    return _apply(_SPELLED[word.replace(">", "<")], sides[:: -1 if ">" in word else 1], scope)


def _apply(chosen: Operator, nodes: Sequence[tree.Expr], scope: Scope) -> Term:
    pairs = zip(nodes, chosen.value.takes, strict=True)
    arguments = tuple(_argument(node, wanted, scope) for node, wanted in pairs)
    if chosen is Operator.DIV and all(sort_of(each) is m.INT for each in arguments):
        hint = "use `floordiv`, `ceildiv` or `truncdiv`"
        span = nodes[0].span.to(nodes[1].span)
        scope.error(Code.TYPE_MISMATCH, "`/` does not apply to two integers", span, help=hint)
    return Apply(chosen, arguments)


def _argument(node: tree.Expr, wanted: m.Sort, scope: Scope) -> Term:
    if wanted is m.TYPE and _field(node, scope):
        return _type_of(node, scope)
    term = expect(node, scope, wanted)
    if wanted is m.TEXT and isinstance(term, Known):
        for text in _texts(term.value):
            if text not in m.ROUNDINGS:
                message = f'there is no rounding named "{text}"'
                hint = f"use one of {listing(m.ROUNDINGS)}"
                scope.error(Code.INVALID_VALUE, message, node.span, help=hint)
    return term


def _texts(value: e.Expr) -> list[str]:
    if isinstance(value, e.Conditional):
        return _texts(value.then) + _texts(value.otherwise)
    return [value.value] if isinstance(value, e.Const) and isinstance(value.value, str) else []


def _type_of(node: tree.Expr, scope: Scope) -> Known:
    if field := _field(node, scope):
        _term(node, scope)  # for the index
        return Known(fold.type_of(field_ref(field)))
    message = "this has no type of its own, as only an operand or a result does"
    hint = "give the type too, as in `uint(n, result.type)`"
    scope.error(Code.TYPE_MISMATCH, message, node.span, help=hint)
    return UNKNOWN


def _call(node: tree.Call, scope: Scope) -> Term:
    callee, given = node.callee, node.arguments
    name = callee.text if isinstance(callee, tree.Name) else members.global_path(callee, scope)
    symbol = _users_function(name, scope) if name else None
    if symbol:
        scope.refer(callee.span, symbol)
        counts: Sequence[int] = [len(symbol.declaration.parameters or ())]
    elif name in _FUNCTIONS and name:
        spans = {"int": (1, 2), "uint": (1, 2), "float": (2, 3), "bitcast": (2,)}
        counts = spans.get(name) or [len(_SPELLED[name].value.takes)]
    else:
        scope.offer(callee.span, "function", _FUNCTIONS)
        message = f"`{one_line(callee.span)}` is not a function of elements"
        fix = suggest(callee.span, callee.span.text, _FUNCTIONS)
        scope.error(Code.UNKNOWN_NAME, message, callee.span, fix=fix)
        return UNKNOWN
    if node.keywords or len(given) not in counts:
        wanted = " or ".join([*map(str, counts[:-1]), counted(counts[-1], "argument")])
        scope.error(Code.WRONG_ARGUMENTS, f"`{name}` takes {wanted} here", node.span)
        return UNKNOWN
    if symbol:
        return _written_out(symbol, node, scope)
    if name in _CONVERSIONS:
        return _conversion(str(name), given, scope)
    return _apply(_SPELLED[str(name)], given, scope)


def _conversion(name: str, given: Sequence[tree.Expr], scope: Scope) -> Term:
    if name == "bitcast":
        types = _type_of(given[0], scope), _argument(given[1], m.TYPE, scope)
        return Apply(Operator.BITCAST, (expect(given[0], scope), *types))
    if name == "float":
        nearest = tree.Constant(given[0].span, m.ROUNDINGS[0])
        return _apply(Operator.TO_FLOAT, [*given, nearest][:3], scope)
    if len(given) == 2:
        return _apply(Operator.SIGNED if name == "int" else Operator.UNSIGNED, given, scope)
    if name == "int":
        return _apply(Operator.TO_INT, given, scope)
    return Apply(Operator.UNSIGNED, (expect(given[0], scope, m.INT), _type_of(given[0], scope)))


def _written_out(symbol: Symbol, call: tree.Call, scope: Scope) -> Term:
    """The body of a `fn`, in which each parameter stands for its argument."""
    declared: tree.Function = symbol.declaration
    if declared.body is None or any(symbol is outer for outer, _ in scope.expanding):
        problem = "is recursive" if declared.body else "is a hook"
        message = f"`{symbol.name.text}` {problem}, so a meaning cannot pass it an element"
        scope.error(Code.MISPLACED, message, call.callee.span)
        return UNKNOWN
    expanding = (*scope.expanding, (symbol, call.callee.span))
    inner = Scope(symbol.module, expanding=expanding, extended=scope.extended).within(scope)
    for parameter, argument in zip(declared.parameters or (), call.arguments, strict=True):
        inner = _letting(inner, parameter.name, argument, scope)
    return expect(declared.body, inner)
