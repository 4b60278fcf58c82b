"""Expressions as terms, with functions and constraints written out.

Terms from two versions of a spec can be compared, since they hold no part of either.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Mapping, Sequence

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity, Constraint
from irdef.model.definitions import Concrete, Field, Function, Role
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Scalar
from irdef.model.partiality import can_fail

from .classes import class_of, is_a, narrows
from .outcomes import Outcome, after, all_have_values, choice, logic, outcome
from .terms import FALSE, NONE, TRUE, Bound, Term, conjunction, constant, is_written_out, make

_MAX_CALLS = 1_000  # written out in one formula; calls that nest can double at each level
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_FLOAT_BITS = 1024
_OP_PARTS = ("operands", "results", "regions", "successors", "name")
_SUBJECT = make("subject")


@attrs.frozen
class _Scope:
    subject: Term = _SUBJECT
    variables: Mapping[str, Term] = attrs.Factory(dict)
    depth: int = 0  # of loops, whose variables are known by it and not by their names


def _by_name(field: Field) -> Term:
    return make("field", value=field.name)


class Translator:
    """`stored` gives the term for what a field holds, and `names` what a member goes by.

    A parameter in `added` is at its default in all the IR that the terms are about.
    """

    def __init__(
        self,
        stored: Callable[[Field], Term] = _by_name,
        names: Callable[[str, k.Kind], str] = lambda name, owner: name,
        added: Container[Field] = (),
    ) -> None:
        self.stored = stored
        self._names = names
        self._added = added
        self.members: set[tuple[str, k.Kind]] = set()  # that were read, and from what
        self._tests: dict[tuple[Constraint, Term, int], Term] = {}
        self._bodies: dict[Function, Outcome] = {}
        self._open: set[Function] = set()  # a recursive call of one is as unknown as a hook
        self._calls = self._recursions = 0
        self._written: dict[Hashable, tuple[Outcome, int]] = {}  # with the calls that each took

    def outcome(self, expr: Expr) -> Outcome:
        self._calls = 0
        return self._outcome(expr, _Scope())

    def of(self, expr: Expr) -> Term:
        """Its value, where it has one."""
        return self.outcome(expr).value

    def holds(self, condition: Expr) -> Term:
        return self.outcome(condition).holds

    def body(self, function: Function) -> Outcome:
        self._calls = 0
        return self._body(function)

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
            self._tests[key] = self._outcome(constraint.test, _Scope(subject, {}, depth)).holds
        return self._tests[key]

    def _outcome(self, expr: Expr, scope: _Scope) -> Outcome:
        """The nodes that may leave an operand out, or compute more than their operands."""

        def of(part: Expr) -> Outcome:
            return self._outcome(part, scope)

        match expr:
            case e.FieldRef():
                return self._field(expr, scope)
            case e.Logic():
                return logic(expr.operator, [*map(of, expr.operands)])
            case e.Conditional():
                parts = of(expr.condition), of(expr.then), of(expr.otherwise)
                return choice(*parts, is_truth=expr.kind is Scalar.BOOL)
            case e.Let(_, target, bound, body):
                first = of(bound)
                inner = attrs.evolve(scope, variables={**scope.variables, target.name: first.value})
                return after(first.has_value, self._outcome(body, inner))
            case e.Comprehension():
                items, needed = self._loop(expr, scope)
                return outcome(items.value, make("and", needed, make("ALL", items.has_value)))
            case e.Intrinsic(_, Primitive.ALL | Primitive.ANY, (e.Comprehension() as loop,)):
                return _quantified(expr.primitive.name, *self._loop(loop, scope))
            case e.IsA(_, subject) | e.Satisfies(_, subject):
                # Generated code tests what stands inside the casts, and an op with no parent fails.
                tested = of(subject := e.bare(subject))
                is_parent = (
                    isinstance(subject, e.Intrinsic) and subject.primitive is Primitive.PARENT
                )
                needed = of(e.children(subject)[0]).has_value if is_parent else tested.has_value
                if isinstance(expr, e.IsA):
                    return outcome(is_a(tested.value, expr.wanted), needed)
                return outcome(self._test(expr.constraint, tested.value, scope.depth), needed)
        operands = [*map(of, e.children(expr))]
        values = [each.value for each in operands]
        if isinstance(expr, e.Call | e.Recursion):
            return after(all_have_values(operands), self._call(expr.function, values, scope))
        value = self._value(expr, values, scope)
        return outcome(value, make("and", all_have_values(operands), self._has_value(expr, values)))

    def _value(self, expr: Expr, operands: Sequence[Term], scope: _Scope) -> Term:
        match expr:
            case e.Const(Scalar.FLOAT, int(number)) if number.bit_length() < _FLOAT_BITS:
                return constant(float(number))
            case e.Const():
                return constant(expr.value)
            case e.Subject():
                return scope.subject
            case e.Variable():
                return scope.variables.get(expr.name) or make("variable", value=expr.name)
            case e.Narrow():
                return operands[0]
            case e.EnumCase():
                return constant(("case", expr.case.value))
            case e.Compare():
                return self._comparison(expr, *operands)
            case e.Construct():
                return self._construction(expr, operands, scope)
        head, value = self._head(expr)
        return make(head, *operands, value=value)

    def _has_value(self, expr: Expr, operands: Sequence[Term]) -> Term:
        """Given that its operands have theirs."""
        if not can_fail(expr):
            return TRUE
        match expr, operands:
            case e.Narrow(), (value,):
                is_needless = k.fits(expr.value.kind, expr.kind)
                return TRUE if is_needless else narrows(value, expr)
            case e.Intrinsic(_, Primitive.FAIL), _:
                return FALSE
            case e.Member(_, base, name), _ if name in _OP_PARTS and isinstance(base, e.This):
                return TRUE
            case e.Binary(Scalar.INT, "//" | "%"), (_, Term("constant", _, divisor)):
                return constant(divisor != 0)
            case e.Index(), (items, Term("constant", _, int(index))) if is_written_out(items):
                return constant(-len(items.parts) <= index < len(items.parts))
        return make("has value", *operands, value=self._head(expr))

    def _head(self, expr: Expr) -> tuple[str, Hashable]:
        if not isinstance(expr, e.Member):
            return _head_of(expr)
        return "member", self._member(expr.python_name, expr.base.kind)

    def _member(self, name: str, owner: k.Kind) -> str:
        self.members.add((name, owner))
        return self._names(name, owner)

    def _field(self, expr: e.FieldRef, scope: _Scope) -> Outcome:
        field, stored = expr.field, self.stored(expr.field)
        if expr.is_raw:
            return outcome(make("operands", stored) if field.arity is Arity.MIXED else stored)
        if field.arity is Arity.FLAG:
            return outcome(FALSE if stored is NONE else stored)
        absent = self._outcome(field.default or e.NONE, scope)
        view = field.constraint.view if field.role is Role.ATTRIBUTE else None
        if stored is NONE or not view:
            return absent if stored is NONE else outcome(stored)
        present = self._outcome(view.unwrap, attrs.evolve(scope, subject=stored))
        if not can_fail(expr):
            present = outcome(present.value)
        if field.arity is Arity.ONE:
            return present
        is_absent = outcome(make("==", stored, NONE))
        return choice(is_absent, absent, present, is_truth=expr.kind is Scalar.BOOL)

    def _comparison(self, expr: e.Compare, left: Term, right: Term) -> Term:
        word = expr.operator
        has_floats = any(k.holds(side.kind, Scalar.FLOAT) for side in e.children(expr))
        if word in ("==", "!=", "in", "not in"):
            if has_floats and NONE not in (left, right):
                holds = _among_numbers(left, right, is_list=word.endswith("in"))
            else:
                holds = make("in", left, right) if word.endswith("in") else _equal(left, right)
            return holds if word in ("==", "in") else make("not", holds)
        if left.head == "constant" or (right.head != "constant" and word[0] == ">"):
            word, left, right = _MIRRORED[word], right, left
        if right.head != "constant" or not isinstance(right.value, int | float):
            return make(word, left, right)
        shift = {"<": -1, ">": 1}.get(word, 0)
        bound = (
            Bound(right.value, shift, False) if has_floats else Bound(right.value + shift, 0, True)
        )
        return make("at most" if word[0] == "<" else "at least", left, value=bound)

    def _construction(self, expr: e.Construct, arguments: Sequence[Term], scope: _Scope) -> Term:
        given = dict(zip(expr.names, arguments, strict=True))
        values = {}
        for field in expr.values():
            default = self._outcome(field.default or e.NONE, scope).value
            value = given.get(field.python_name, default)
            if field not in self._added or value is not default:
                values[self._member(field.python_name, expr.kind)] = value
        # A builtin attribute wraps and rounds its numbers, so its parameters may not be these.
        is_literal = not (expr.ref.is_builtin and expr.ref.category is k.Category.ATTRIBUTE)
        return make("new", *values.values(), value=(class_of(expr.ref), tuple(values), is_literal))

    def _call(self, function: Function, arguments: Sequence[Term], scope: _Scope) -> Outcome:
        self._calls += 1
        if function.body is None or function in self._open or self._calls <= _MAX_CALLS:
            return self._written_out(function, arguments, scope)
        value, has_value, _ = self._body(function)
        is_defined = (
            has_value if has_value is TRUE else make("call", *arguments, value=(has_value,))
        )
        return outcome(make("call", *arguments, value=(value,)), is_defined)

    def _body(self, function: Function) -> Outcome:
        if function not in self._bodies:
            places = [make("parameter", value=index) for index in range(len(function.parameters))]
            self._bodies[function] = self._written_out(function, places, _Scope())
        return self._bodies[function]

    def _written_out(self, function: Function, arguments: Sequence[Term], scope: _Scope) -> Outcome:
        if function.body is None or function in self._open:
            self._recursions += function in self._open
            result = make("hook", *arguments, value=function.python_name)
            return outcome(result, make("has value", result, value=("hook", None)))
        key = function, *arguments, scope.subject, scope.depth
        if (known := self._written.get(key)) and self._calls + known[1] < _MAX_CALLS:
            self._calls += known[1]
            return known[0]
        calls, recursions = self._calls, self._recursions
        names = (parameter.name for parameter in function.parameters)
        variables = dict(zip(names, arguments, strict=True))
        self._open.add(function)
        found = self._outcome(function.body, attrs.evolve(scope, variables=variables))
        self._open.remove(function)
        if self._calls < _MAX_CALLS and self._recursions == recursions:  # nothing was left out
            self._written[key] = found, self._calls - calls
        return found

    def _loop(self, loop: e.Comprehension, scope: _Scope) -> tuple[Outcome, Term]:
        """Three lists, of each part of the items' outcomes, and what it takes to begin."""

        def inside(values: list[Term], depth: int) -> _Scope:
            bound = {target.name: value for target, value in zip(loop.targets, values, strict=True)}
            return _Scope(scope.subject, {**scope.variables, **bound}, depth)

        source, needed, _ = self._outcome(loop.source, scope)
        is_plain = len(loop.targets) == 1 and loop.condition is None
        if is_written_out(source) and (is_plain or not source.parts) and self._calls < _MAX_CALLS:
            self._calls += len(source.parts)
            items = [self._outcome(loop.item, inside([each], scope.depth)) for each in source.parts]
            return Outcome(*(make("list", *(each[i] for each in items)) for i in range(3))), needed
        variables = [make("item", value=(scope.depth, i)) for i in range(len(loop.targets))]
        inner = inside(variables, scope.depth + 1)
        item, test = self._outcome(loop.item, inner), self._outcome(loop.condition or e.TRUE, inner)
        # An item whose condition has no value is kept, as one that has none.
        kept = make("or", make("not", test.has_value), test.value)
        lists = (make("each", part, source, kept) for part in after(test.has_value, item))
        return Outcome(*lists), needed


def _quantified(word: str, items: Outcome, needed: Term) -> Outcome:
    """`all` and `any` stop at the first item that settles them, so later ones may have no value."""
    value, is_total = make(word, items.value), make("ALL", items.has_value)
    is_settled = value if word == "ANY" else make("not", value)
    stops = make("and", is_settled, make("stops early", items.value, items.has_value, value=word))
    has_value = make("or", is_total, stops)
    holds = make("ALL", items.holds) if word == "ALL" else make("and", has_value, value)
    return after(needed, Outcome(value, has_value, holds))


def _equal(left: Term, right: Term) -> Term:
    """To equal a type that is built on the spot is to have its class and its parameters."""
    if left.head == "new":
        left, right = right, left
    if right.head != "new":
        return make("==", left, right)
    class_, names, is_literal = right.value
    if left.head == "new":
        return make("==", left, right)
    if not is_literal:
        return make("and", make("is", left, value=class_), make("==", left, right))
    members = (make("member", left, value=name) for name in names)
    return make("and", make("is", left, value=class_), *map(_equal, members, right.parts))


def _among_numbers(left: Term, right: Term, is_list: bool) -> Term:
    """Equal floats are not one value, for 0.0 equals -0.0, and a NaN equals nothing."""
    if is_list and not (is_written_out(right) and all(p.head == "constant" for p in right.parts)):
        return make("among numbers", left, right)
    pairs = (sorted((left, each), key=_later) for each in (right.parts if is_list else [right]))
    return make("or", *(_same_number(*pair) for pair in pairs))


def _later(term: Term) -> tuple[bool, int]:
    return term.head == "constant", term.age


def _same_number(left: Term, right: Term) -> Term:
    if right.head != "constant" or not isinstance(right.value, int | float):
        return make("same number", left, right)
    bound = Bound(right.value, 0, False)
    return conjunction(make(side, left, value=bound) for side in ("at least", "at most"))


def _head_of(expr: Expr) -> tuple[str, Hashable]:
    match expr:
        case e.Unary() | e.Binary():
            return expr.operator, None
        case e.Intrinsic():
            return expr.primitive.name, None
        case e.Profile():
            return "profile", expr.name
        case e.Items():
            return "list", None
        case e.Slice():
            return "slice", expr.start is None
        case e.Construct():
            return "new", expr.ref.name
        case e.Build():
            return "make", (expr.ref.name, expr.names)
    return type(expr).__name__.lower(), None
