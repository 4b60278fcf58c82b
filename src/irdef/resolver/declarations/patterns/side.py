"""What the two sides of a pattern share: ops written as calls, and the steps so far."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from irdef.diagnostics import Code, Label, Span
from irdef.diagnostics.phrases import counted, suggest
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model import patterns as p
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.model.naming import snake_case
from irdef.model.patterns import Step
from irdef.parser import tree

from ...expressions import members
from ...scope import Scope
from ...symbols import Sort
from . import numbers
from .floats import Floats


@attrs.define
class Side:
    scope: Scope
    steps: list[Step] = attrs.Factory(list)
    floats: Floats = attrs.Factory(Floats)

    def op(self, call: tree.Call) -> Op | None:
        name = tree.Name(call.callee.span, members.dotted(call.callee) or call.callee.span.text)
        symbol = self.scope.find(name, Sort.OP)
        return self.scope.ask.op(symbol) if symbol else None

    def _names_op(self, node: tree.Expr, wanted: Kind) -> bool:
        """Where a value belongs, a call means an op, unless it names a function and no op."""
        if not isinstance(node, tree.Call) or not k.meet(wanted, k.ANY_VALUE):
            return False
        if numbers.reading_of(node, self.scope.module):
            return False
        path, module = members.global_path(node.callee, self.scope), self.scope.module
        return bool(path and (module.find(Sort.OP, path) or not module.find(Sort.FUNCTION, path)))

    def _variable(self, op: Op) -> e.Variable:
        stem = snake_case(op.ref.python_name)
        return e.Variable(k.Instance((op.ref,)), f"{stem}#{len(self.steps)}")

    def _reading(self, call: tree.Call, wanted: Kind) -> p.Reading | None:
        is_value = numbers.is_value(wanted) or wanted is Scalar.UNKNOWN
        reading = numbers.reading_of(call, self.scope.module) if is_value else None
        if reading and (call.keywords or len(call.arguments) not in (1, 2)):
            message = f"`{reading.value}` takes a number and, if you like, its type"
            hint = f"write `{reading.value}(n)` or `{reading.value}(n, type)`"
            self.scope.error(Code.WRONG_ARGUMENTS, message, call.span, help=hint)
        return reading

    def _single_result(self, op: Op, variable: e.Variable, wanted: Kind, span: Span) -> Expr:
        result = results_of(op, variable)
        if not isinstance(result.kind, k.ValueKind):
            message = f"`{op.ref}` does not have exactly one result, so it cannot be an operand"
            self.scope.error(Code.TYPE_MISMATCH, message, span)
            return e.UNKNOWN
        if not k.meet(result.kind, wanted):
            message = f"`{op.ref}` gives a `{result.kind}`, but a `{wanted}` belongs here"
            self.scope.error(Code.TYPE_MISMATCH, message, span)
        return result

    def _arguments(self, call: tree.Call, op: Op) -> Iterator[tuple[Field | None, tree.Expr]]:
        """Each argument with its field, as the constructor takes them; None after an error."""
        declared = [Label(op.span, "declared here")]
        positional = [f for f in op.fields if f.is_positional and is_argument(op, f)]
        if len(call.arguments) > len(positional):
            self.scope.error(
                Code.WRONG_ARGUMENTS,
                f"`{op.ref}` takes {counted(len(positional), 'argument')} by position, "
                f"but is given {len(call.arguments)}",
                call.span,
                see=declared,
                help="give optional fields by name",
            )
        for index, node in enumerate(call.arguments):
            yield positional[index] if index < len(positional) else None, node
        by_name = {spelling(field): field for field in op.fields if is_argument(op, field)}
        given = set(positional[: len(call.arguments)])
        for keyword in call.keywords:
            key, field = keyword.name, by_name.get(keyword.name.text)
            if field is None:
                message = f"`{op.ref}` takes no argument named `{key.text}`"
                fix = suggest(key.span, key.text, by_name)
                self.scope.error(Code.UNKNOWN_NAME, message, key.span, see=declared, fix=fix)
            elif field in given:
                self.scope.error(Code.WRONG_ARGUMENTS, f"`{key.text}` is given twice", key.span)
            else:
                given.add(field)
                end = key.span.start + len(field.name)  # a result is given as `NAME_type`
                self.scope.refer(Span(key.span.source, key.span.start, end), field)
            yield field, keyword.value


def is_argument(op: Op, field: Field) -> bool:
    return field.role not in (Role.REGION, Role.ARGUMENT) and field not in op.derived


def spelling(field: Field) -> str:
    return field.argument_name if field.role is Role.RESULT else field.name


def result_count(op: Op) -> int | None:
    results = op.having(Role.RESULT)
    return len(results) if all(field.arity is Arity.ONE for field in results) else None


def results_of(op: Op, variable: e.Variable) -> Expr:
    """The op's one result, or else the list of them."""
    if result_count(op) != 1:
        return members.op_part(variable, "results")
    (result,) = op.having(Role.RESULT)
    return e.Member(result.kind, variable, result.python_name)
