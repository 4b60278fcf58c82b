"""Expressions as terms, with functions and constraints written out.

Terms from two versions of a spec can be compared, since they hold no part of either.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity, Constraint
from irdef.model.definitions import Concrete, Field, Function, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Category, Scalar

from .terms import NONE, TRUE, Bound, Class, Term, conjunction, constant, is_written_out, make

_MAX_CALLS = 1_000  # written out in one formula; calls that nest can double at each level
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SUBJECT = make("subject")


@attrs.frozen
class _Scope:
    subject: Term = _SUBJECT
    variables: Mapping[str, Term] = attrs.Factory(dict)
    depth: int = 0  # of loops, whose variables are known by it and not by their names


def _by_name(field: Field) -> Term:
    return make("field", value=field.name)


class Translator:
    """`stored` gives the term for what a field holds."""

    def __init__(self, stored: Callable[[Field], Term] = _by_name) -> None:
        self.stored = stored
        self._tests: dict[tuple[Constraint, Term, int], Term] = {}
        self._bodies: dict[Function, Term] = {}
        self._calls = 0

    def of(self, expr: Expr) -> Term:
        self._calls = 0
        return self._term(expr, _Scope())

    def admits(self, constraint: Constraint, subject: Term = _SUBJECT) -> Term:
        self._calls = 0
        return self._test(constraint, subject, 0)

    def fields_hold(self, owner: Concrete) -> Term:
        """What the constraints say of the fields that are always there."""
        return conjunction(
            self.admits(field.constraint, self.constrained(field))
            for field in owner.fields
            if field.arity is Arity.ONE and field.role is not Role.ARGUMENT
        )

    def constrained(self, field: Field) -> Term:
        return make("TYPE_OF", self.stored(field)) if field.is_value else self.stored(field)

    def _test(self, constraint: Constraint, subject: Term, depth: int) -> Term:
        key = constraint, subject, depth
        if key not in self._tests:
            self._tests[key] = self._term(constraint.test, _Scope(subject, {}, depth))
        return self._tests[key]

    def _term(self, expr: Expr, scope: _Scope) -> Term:
        def term(part: Expr | None) -> Term:
            return NONE if part is None else self._term(part, scope)

        match expr:
            case e.Const():
                return constant(expr.value)
            case e.Subject():
                return scope.subject
            case e.Variable():
                return scope.variables.get(expr.name) or make("variable", value=expr.name)
            case e.FieldRef():
                return self._field(expr, scope)
            case e.Narrow():
                return term(expr.value)
            case e.EnumCase():
                return constant(("case", expr.case.value))
            case e.Satisfies():
                return self._test(expr.constraint, term(expr.subject), scope.depth)
            case e.IsA():
                return _is_a(term(expr.subject), expr.wanted)
            case e.Compare():
                return self._comparison(expr, term(expr.left), term(expr.right))
            case e.Conditional(Scalar.BOOL):
                test = term(expr.condition)
                otherwise = make("and", make("not", test), term(expr.otherwise))
                return make("or", make("and", test, term(expr.then)), otherwise)
            case e.Construct():
                return self._construction(expr, scope)
            case e.Call():
                return self._call(expr.function, [*map(term, expr.arguments)], scope)
            case e.Comprehension():
                return self._loop(expr, term(expr.source), scope)
            case e.Slice():
                return make("slice", term(expr.base), term(expr.start), term(expr.stop))
        head, value = _head_of(expr)
        return make(head, *map(term, e.children(expr)), value=value)

    def _field(self, expr: e.FieldRef, scope: _Scope) -> Term:
        field, stored = expr.field, self.stored(expr.field)
        view = field.constraint.view if field.role is Role.ATTRIBUTE else None
        if stored is NONE and not expr.is_raw:
            is_flag = field.arity is Arity.FLAG
            return self._term(field.default or (e.FALSE if is_flag else e.NONE), scope)
        if view and field.arity is Arity.ONE and not expr.is_raw:
            return self._term(view.unwrap, attrs.evolve(scope, subject=stored))
        return stored if expr.is_raw or not view else make("unwrapped", stored)

    def _comparison(self, expr: e.Compare, left: Term, right: Term) -> Term:
        word = expr.operator
        if word in ("==", "!=", "in", "not in"):
            holds = make("in", left, right) if word.endswith("in") else self._equal(left, right)
            return holds if word in ("==", "in") else make("not", holds)
        if left.head == "constant" or (right.head != "constant" and word[0] == ">"):
            word, left, right = _MIRRORED[word], right, left
        if right.head != "constant" or not isinstance(right.value, int | float):
            return make(word, left, right)
        shift = {"<": -1, ">": 1}.get(word, 0)
        is_integer = Scalar.FLOAT not in (expr.left.kind, expr.right.kind)
        bound = (
            Bound(right.value + shift, 0, True) if is_integer else Bound(right.value, shift, False)
        )
        return make("at most" if word[0] == "<" else "at least", left, value=bound)

    def _equal(self, left: Term, right: Term) -> Term:
        """To equal a type that is built on the spot is to have its class and its parameters."""
        if left.head == "new":
            left, right = right, left
        if right.head != "new" or left.head == "new":
            return make("==", left, right)
        class_, names = right.value
        members = (make("member", left, value=name) for name in names)
        return make("and", make("is", left, value=class_), *map(self._equal, members, right.parts))

    def _construction(self, expr: e.Construct, scope: _Scope) -> Term:
        values = {field.python_name: value or e.NONE for field, value in expr.values().items()}
        parts = (self._term(value, scope) for value in values.values())
        return make("new", *parts, value=(_class_of(expr.ref), tuple(values)))

    def _call(self, function: Function, arguments: list[Term], scope: _Scope) -> Term:
        if function.body is None:
            return make("hook", *arguments, value=function.python_name)
        names = [parameter.name for parameter in function.parameters]
        self._calls += 1
        if self._calls <= _MAX_CALLS:
            variables = dict(zip(names, arguments, strict=True))
            return self._term(function.body, attrs.evolve(scope, variables=variables))
        if function not in self._bodies:
            self._bodies[function] = self._term(function.body, _Scope())
        return make("call", *arguments, value=(self._bodies[function], tuple(names)))

    def _loop(self, loop: e.Comprehension, source: Term, scope: _Scope) -> Term:
        def inside(values: list[Term], depth: int) -> _Scope:
            bound = {target.name: value for target, value in zip(loop.targets, values, strict=True)}
            return _Scope(scope.subject, {**scope.variables, **bound}, depth)

        is_plain = len(loop.targets) == 1 and loop.condition is None
        if is_written_out(source) and (is_plain or not source.parts) and self._calls < _MAX_CALLS:
            self._calls += len(source.parts)
            items = (self._term(loop.item, inside([each], scope.depth)) for each in source.parts)
            return make("list", *items)
        variables = [make("item", value=(scope.depth, i)) for i in range(len(loop.targets))]
        inner = inside(variables, scope.depth + 1)
        condition = self._term(loop.condition, inner) if loop.condition else TRUE
        return make("each", self._term(loop.item, inner), source, condition)


def _head_of(expr: Expr) -> tuple[str, Hashable]:
    match expr:
        case e.Logic() | e.Unary() | e.Binary():
            return expr.operator, None
        case e.Intrinsic():
            return expr.primitive.name, None
        case e.Member():
            return "member", expr.python_name
        case e.Profile():
            return "profile", expr.name
        case e.Items():
            return "list", None
        case e.Conditional():
            return "if", None
    return type(expr).__name__.lower(), None


def _is_a(subject: Term, kind: k.Kind) -> Term:
    if isinstance(kind, k.Instance):
        return make("or", *(make("is", subject, value=_class_of(ref)) for ref in kind.classes))
    name = kind.value if isinstance(kind, Scalar) else type(kind).__name__
    bases = frozenset([Scalar.SIZE.value] if kind is Scalar.INT else [])
    return make("is", subject, value=Class(name, bases, is_open=True))


def _class_of(ref: k.ClassRef) -> Class:
    if ref.category in (Category.ENUM, Category.FLAGS):
        return Class("enum")  # its name is no part of the IR
    root = ref.category.value
    if ref.home is None:
        return Class(root, is_open=True)
    bases = frozenset([root, *(f"{root} {each.name}" for each in ref.interfaces)])
    # Any dialect may implement an interface for an op.
    return Class(f"{root} {ref.name}", bases, ref.is_abstract or ref.category is Category.OP)
