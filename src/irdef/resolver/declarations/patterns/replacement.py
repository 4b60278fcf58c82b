"""The replacement of a pattern: the ops and constants that it makes."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import counted, one_line
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model import patterns as p
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.model.patterns import Build
from irdef.model.primitives import Primitive
from irdef.parser import tree

from ...expressions import building, checking, combinators, members
from ...expressions.building import result_count
from ...expressions.coercion import coerce, mismatch, to_float
from . import numbers
from .side import Side

# Makes a constant of a number, whose type may have to be inferred.
Maker = Callable[[Expr, Span], Expr]

_VALUES = k.ListKind(k.ANY_VALUE)


class Replacement(Side):
    def values(self, node: tree.Expr, root: Op, variable: e.Variable) -> Expr:
        results = root.having(Role.RESULT)
        count: int | None = None
        types = _result_types(root, variable)

        def maker(index: int) -> Maker:
            type_ = types[index] if index < len(types) else None
            return lambda number, span: self._make_number(number, type_, root, span)

        if isinstance(node, tree.Call) and self._names_op(node, k.ANY_VALUE):
            built = self._build(node, (root, variable))
            if built is None:
                return e.UNKNOWN
            values, count = members.op_part(built[1], "results"), result_count(built[0])
            if count == 1 == result_count(root):
                self._single_result(*built, results[0].kind, node.span)
        elif isinstance(node, tree.ListOf):
            values = fold.items(
                self._item(item, _VALUES, maker(index)) for index, item in enumerate(node.items)
            )
            count = len(node.items) if fold.is_written_out(values) else None
        else:
            values = self._checked(node, k.ANY_VALUE, maker(0))
            if isinstance(values.kind, k.ValueKind):
                wanted = results[0].kind if result_count(root) == 1 else k.ANY_VALUE
                values, count = (
                    fold.items([coerce(values, wanted, node.span, self.scope)]),
                    1,
                )
            else:
                values = coerce(values, _VALUES, node.span, self.scope)
        wanted_count = result_count(root)
        if count is not None and wanted_count is not None and count != wanted_count:
            self.scope.error(
                Code.WRONG_ARGUMENTS,
                f"`{root.ref}` has {counted(wanted_count, 'result')}, but this is "
                f"{counted(count, 'value')}",
                node.span,
                help="give a value for each result, in a list if there are several or none",
            )
        return values

    def _build(
        self, call: tree.Call, replaced: tuple[Op, e.Variable] | None = None
    ) -> tuple[Op, e.Variable] | None:
        op = self.op(call)
        if op is None:
            return None
        errors = self.scope.world.report.count
        olds = _result_types(*replaced) if replaced and result_count(op) else []
        given = self._given(call, op, dict(zip(op.having(Role.RESULT), olds, strict=False)))
        for field, (fits, type_) in (_kept_types(op, *replaced) if replaced else {}).items():
            if field in given or fits == e.FALSE:
                continue
            if op.needs_type_of(field):
                self.steps += [p.Guard(fits)] if fits != e.TRUE else []
                given[field] = type_
            else:
                given[field] = fold.conditional(k.optional(k.ANY_TYPE), fits, type_, e.NONE)
        if self.scope.world.report.count == errors:
            building.is_complete(op, given, call.span, self.scope)
        arguments = tuple(given[f] for f in op.fields if f.is_positional and f in given)
        keywords = tuple((f.argument_name, given[f]) for f in given if not f.is_positional)
        variable = self._variable(op)
        self.steps.append(Build(variable, op.ref, arguments, keywords))
        return op, variable

    def _given(self, call: tree.Call, op: Op, types: Mapping[Field, Expr]) -> dict[Field, Expr]:
        """The arguments. A number among the operands takes its type from the others, or `types`."""
        waiting: list[tuple[Field, Expr, Span]] = []

        def maker(field: Field) -> Maker:
            def later(number: Expr, span: Span) -> Expr:
                waiting.append((field, number, span))
                return numbers.stand_in(span)

            return later

        nodes = ((field, node) for field, node in building.arguments(call, op, self.scope) if field)
        given = {field: self._argument(op, field, node, maker(field)) for field, node in nodes}
        for field, number, span in waiting:
            type_ = numbers.implied_type(op, field, {**types, **given})
            made = self._make_number(number, type_, op, span)
            given[field] = _with(given[field], numbers.stand_in(span), made)
        return given

    def _make_number(self, number: Expr, type_: Expr | None, user: Op | None, span: Span) -> Expr:
        dialects = numbers.makers(self.scope.module, [user.ref.home] if user else [])
        if type_ is None:
            word = "float" if number.kind is Scalar.FLOAT else "int"
            call = one_line(span).removeprefix(f"{word}(")
            written = call[:-1] if call != one_line(span) else call
            message = "the type of this constant does not follow from the pattern"
            hint = f"give it, as in `{word}({written}, x.type)`"
            self.scope.error(Code.NOT_BUILDABLE, message, span, help=hint)
        elif not dialects and not self.scope.module.has_failed_import:
            hint = "declare `hook materialize_constant;` in the dialect, or `import arith;`"
            message = "no dialect here can make a constant of a number"
            self.scope.error(Code.MISSING_HOOKS, message, span, help=hint)
        variable = e.Variable(numbers.CONSTANT, f"constant#{len(self.steps)}")
        self.steps.append(p.MakeNumber(variable, number, type_ or e.UNKNOWN, dialects))
        return variable

    def _argument(self, op: Op, field: Field, node: tree.Expr, make: Maker) -> Expr:
        if field.role in (Role.OPERAND, Role.SUCCESSOR):
            return self._value(node, field.kind, make)
        value = building.argument(op, field, node, self.scope)
        return self.floats.passed(value, field) if field.role is Role.ATTRIBUTE else value

    def _value(self, node: tree.Expr, wanted: Kind, make: Maker) -> Expr:
        if isinstance(node, tree.Call) and self._names_op(node, wanted):
            built = self._build(node)
            return self._single_result(*built, wanted, node.span) if built else e.UNKNOWN
        if isinstance(node, tree.ListOf) and isinstance(wanted, k.ListKind):
            return fold.items(self._item(item, wanted, make) for item in node.items)
        return coerce(self._checked(node, wanted, make), wanted, node.span, self.scope)

    def _item(self, node: tree.Expr, wanted: k.ListKind, make: Maker) -> Expr:
        if isinstance(node, tree.Unary) and node.operator == "*":
            return fold.spread(self._value(node.operand, wanted, make))
        return self._value(node, wanted.item, make)

    def _checked(self, node: tree.Expr, wanted: Kind, make: Maker) -> Expr:
        """An expression, in which a number becomes a constant where a value belongs."""
        if not isinstance(node, tree.Call) or not (reading := self._reading(node, wanted)):
            value = checking.check(node, self.scope, wanted)
            is_number = value.kind in numbers.NUMBERS and numbers.is_value(wanted)
            return make(value, node.span) if is_number else value
        if not node.arguments:
            return e.UNKNOWN
        number = checking.check(node.arguments[0], self.scope)
        if number.kind not in numbers.NUMBERS:
            mismatch(number, "a number", node.arguments[0].span, self.scope)
        elif reading is p.Reading.FLOAT:
            number = to_float(number) if number.kind is not Scalar.FLOAT else number
        elif number.kind is Scalar.FLOAT:
            number = e.Intrinsic(Scalar.INT, Primitive.TO_INT, (number,))
        if len(node.arguments) == 1:
            return make(number, node.span)
        type_ = checking.expect(node.arguments[1], self.scope, k.ANY_TYPE)
        return self._make_number(number, type_, None, node.span)


def _result_types(op: Op, variable: e.Variable) -> list[Expr]:
    """One for each result, if their number is fixed."""
    results = op.having(Role.RESULT) if result_count(op) else ()
    return [fold.type_of(e.Member(each.kind, variable, each.python_name)) for each in results]


def _with(whole: Expr, part: Expr, replacement: Expr) -> Expr:
    return e.transform(whole, lambda node: replacement if node == part else node)


def _kept_types(op: Op, old: Op, variable: e.Variable) -> dict[Field, tuple[Expr, Expr]]:
    """For each result that is not inferred, whether the replaced type fits it, and that type."""
    results, olds = op.having(Role.RESULT), old.having(Role.RESULT)
    kept: dict[Field, tuple[Expr, Expr]] = {}
    if [field.arity for field in results] == [Arity.VARIADIC]:
        kept[results[0]] = e.TRUE, fold.types_of(members.op_part(variable, "results"))
    elif len(results) == len(olds):
        for field, was in zip(results, olds, strict=True):
            value = e.Member(was.kind, variable, was.python_name)
            if field.arity is was.arity is Arity.VARIADIC:
                kept[field] = e.TRUE, fold.types_of(value)
            elif was.arity is Arity.ONE and field.arity is not Arity.VARIADIC:
                type_ = fold.type_of(value)
                fits = combinators.satisfies(type_, field.constraint)
                kept[field] = e.TRUE if field.constraint == was.constraint else fits, type_
    return {field: each for field, each in kept.items() if field in op.given_results}
