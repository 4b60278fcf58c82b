"""What the two sides of a pattern share: ops written as calls, and the steps so far."""

from __future__ import annotations

import attrs

from irdef.diagnostics import Code, Span
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model import patterns as p
from irdef.model.definitions import Op
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.model.naming import snake_case
from irdef.model.patterns import Step
from irdef.parser import tree

from ...expressions import members
from ...expressions.building import results_of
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
