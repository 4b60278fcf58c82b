"""The source of a pattern and its condition: the tests that an op must pass."""

from __future__ import annotations

import math
from collections.abc import Mapping

from irdef.diagnostics import Code, Span
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model import patterns as p
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.model.patterns import Dropped, Guard, Producer
from irdef.model.primitives import Primitive
from irdef.parser import tree

from ...expressions import building, checking, names, narrowing
from ...expressions.building import is_argument, results_of
from ...scope import Scope
from . import numbers, orders
from .floats import are_floats, stored, telling_zeros_apart
from .side import Side

Values = tuple[Expr, ...]

_FLOATS = k.ListKind(Scalar.FLOAT)


class Source(Side):
    """A name that the source binds stands for the path to its field, such as `op.lhs`."""

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self.orders = 1  # how many the steps so far may try
        # Each attribute, with the expressions of which any shows that it is not dropped.
        self.attributes: dict[Dropped, set[Expr]] = {}

    def root(self, node: tree.Pattern) -> tuple[Op, e.Variable] | None:
        source = node.source.value if isinstance(node.source, tree.Bind) else node.source
        if not isinstance(source, tree.Call):
            message = "a pattern starts with an op and its arguments, as in `add(x, y)`"
            is_not = isinstance(source, tree.Unary) and source.operator == "not"
            advice = "write an op named `not` with its dialect: `name.not(x)`" if is_not else None
            self.scope.error(Code.WRONG_KIND, message, source.span, help=advice)
            return None
        op = self.op(source)
        if op is None:
            return None
        root = e.Variable(k.Instance((op.ref,)), "op#")
        if isinstance(node.source, tree.Bind):
            self._bind(node.source.name, results_of(op, root))
        self._match_op(source, op, root, (), orders.only_reorders(source, node.replacement))
        if node.condition:
            self._guard(telling_zeros_apart(checking.condition(node.condition, self.scope)))
        return op, root

    def _guard(self, condition: Expr) -> None:
        if condition != e.TRUE:
            self.steps.append(Guard(condition))
            self.scope = narrowing.assuming(self.scope, condition)

    def _bind(self, name: tree.Name, value: Expr) -> None:
        if name.text in self.scope.variables:
            self._equate(value, name)
        elif name.text != "_":
            variables = {**self.scope.variables, name.text: value}
            self.scope = self.scope.naming([name]).but(variables=variables)

    def _equate(self, subject: Expr, node: tree.Expr) -> None:
        if numbers.is_value(subject.kind):
            other = checking.check(node, self.scope, subject.kind)
            if other.kind in numbers.NUMBERS:
                self.steps.append(p.IsNumber(self._present(subject), other))
                return
        scope = self.scope.but(variables={**self.scope.variables, "#": subject})
        comparison = tree.Compare(node.span, (tree.Name(node.span, "#"), node), ("==",))
        match checking.condition(comparison, scope):
            case e.Compare(_, "==", left, right) if are_floats(left, right):
                self._guard(self.floats.equal(left, right))
            case e.Compare(_, "==", flag, e.Const(Scalar.BOOL, is_set)) if flag.kind is Scalar.BOOL:
                self._guard(flag if is_set else fold.negate(flag))
            case condition:
                self._guard(condition)

    def _match_op(
        self, call: tree.Call, op: Op, variable: e.Variable, via: Values, is_ordered: bool = False
    ) -> None:
        """`via` has the values that lead from the outermost op to this one."""
        arguments = list(building.arguments(call, op, self.scope))
        ignored = [f for f, node in arguments if isinstance(node, tree.Name) and node.text == "_"]
        ignored += op.meaning.promises() if op.meaning else ()
        for each in op.having(Role.ATTRIBUTE):
            accessor = e.Member(each.kind, variable, each.python_name)
            self.floats.add(accessor, variable, each)
            if is_argument(op, each) and each not in ignored:
                dropped = Dropped(op.ref, each.name, call.callee.span)
                self.attributes[dropped] = {accessor, stored(variable, each), *via}
        moved = {} if is_ordered else self._any_order(op, variable, dict(arguments))
        for field, node in arguments:
            if field is None:
                self._match(node, e.UNKNOWN)
                continue
            subject: Expr = e.Member(field.kind, variable, field.python_name)
            if field.role is Role.RESULT:
                is_one = field.arity is Arity.ONE
                subject = fold.type_of(subject) if is_one else fold.types_of(fold.listed(subject))
            if moved and field.role is Role.OPERAND:
                items = node.items if isinstance(node, tree.ListOf) else ()
                for item in items if field.arity is Arity.VARIADIC else [node]:
                    self._match(item, moved[item.span], via)
            else:
                self._match(node, subject, via)

    def _any_order(
        self, op: Op, variable: e.Variable, nodes: Mapping[Field | None, tree.Expr]
    ) -> dict[Span, Expr]:
        """For the operands of a `Commutative` op, what each is to be matched against."""
        operands = orders.unordered(op, variable, nodes)
        count = self.orders * math.factorial(len(operands))
        if not operands or count > orders.MAX_ORDERS:
            return {}
        self.orders, fields = count, op.having(Role.OPERAND)
        if isinstance(first := operands[0][0], e.Index):
            self._guard(fold.compare("==", fold.length(first.base), fold.integer(len(operands))))
        stems = [each.python_name for each in fields] * (len(operands) // len(fields))
        variables = [
            e.Variable(first.kind, f"{stem}#{len(self.steps)}.{index}")
            for index, stem in enumerate(stems)
        ]
        self.steps.append(p.AnyOrder(tuple(variables), tuple(value for value, _ in operands)))
        pairs = zip(operands, variables, strict=True)
        return {node.span: each for (_, node), each in pairs if node}

    def _match(self, node: tree.Expr, subject: Expr, via: Values = ()) -> None:
        if isinstance(node, tree.Bind):
            self._bind(node.name, subject)
            self._match(node.value, subject, via)
        elif isinstance(node, tree.Name) and not self._is_constant(node, subject.kind):
            self._bind(node, subject)
        elif subject.kind in (_FLOATS, k.optional(_FLOATS)) and _binds_nothing(node):
            self._guard(self.floats.equal(subject, checking.expect(node, self.scope, _FLOATS)))
        elif isinstance(node, tree.ListOf) and isinstance(subject.kind, k.ListKind):
            length = e.Intrinsic(Scalar.INT, Primitive.LEN, (subject,))
            self._guard(fold.compare("==", length, e.Const(Scalar.INT, len(node.items))))
            for index, item in enumerate(node.items):
                self._match(item, e.Index(subject.kind.item, subject, fold.integer(index)), via)
        elif isinstance(node, tree.Call) and (reading := self._reading(node, subject.kind)):
            self._match_number(node, reading, self._present(subject))
        elif isinstance(node, tree.Call) and self._names_op(node, subject.kind):
            self._match_producer(node, subject, via)
        else:
            self._equate(subject, node)

    def _present(self, value: Expr) -> Expr:
        if isinstance(value.kind, k.OptionalKind):
            self._guard(fold.compare("!=", value, e.NONE))
        return narrowing.narrowed(self.scope, value)

    def _match_number(self, call: tree.Call, reading: p.Reading, value: Expr) -> None:
        kind = Scalar.FLOAT if reading is p.Reading.FLOAT else Scalar.INT
        number = e.Variable(kind, f"number#{len(self.steps)}")
        self.steps.append(p.ReadNumber(number, reading, value))
        for node, subject in zip(call.arguments, (number, fold.type_of(value)), strict=False):
            self._match(node, subject)

    def _is_constant(self, name: tree.Name, kind: Kind) -> bool:
        """Whether a name is a case, a type or the like that a field of this kind could be."""
        found = (
            None if name.text in self.scope.variables else names.find(name.text, self.scope, kind)
        )
        is_word = name.text in checking.CONSTANTS
        return found is not None and (is_word or k.meet(found.kind, kind) is not None)

    def _match_producer(self, call: tree.Call, value: Expr, via: Values) -> None:
        op = self.op(call)
        if op is None:
            for node in (*call.arguments, *(keyword.value for keyword in call.keywords)):
                self._match(node, e.UNKNOWN)
            return
        variable = self._variable(op)
        self._single_result(op, variable, value.kind, call.span)
        if value.kind is Scalar.MIXED:
            self._guard(e.IsA(Scalar.BOOL, value, k.ANY_VALUE))
        self.steps.append(Producer(variable, op.ref, self._present(value)))
        self._match_op(call, op, variable, (*via, value))


def _binds_nothing(node: tree.Expr) -> bool:
    """Whether it is a list that can be compared as a whole."""
    items = node.items if isinstance(node, tree.ListOf) else ()
    return bool(items) and not any(isinstance(item, tree.Name | tree.Bind) for item in items)
