"""Numbers where a pattern has values: they stand for constants."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from irdef.diagnostics import Span
from irdef.diagnostics.phrases import one_line
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.equations import equations_of
from irdef.model.expr import Expr
from irdef.model.kinds import Home, Kind, Scalar
from irdef.model.patterns import Reading
from irdef.model.subjects import typed_field
from irdef.parser import tree

from ... import bodies
from ...scope import Scope
from ...symbols import Module, Sort

NUMBERS = (Scalar.INT, Scalar.FLOAT, Scalar.BOOL)
CONSTANT = k.ValueKind(Scalar.NEVER)  # fits any operand, whose constructor then checks it


def is_value(kind: Kind) -> bool:
    """Not an item of a `Mixed` list, where a number is itself."""
    return isinstance(kind.item if isinstance(kind, k.OptionalKind) else kind, k.ValueKind)


def reading_of(node: tree.Expr, module: Module) -> Reading | None:
    """Whether it is `int(...)`, `uint(...)` or `float(...)`, and no op has that name."""
    if not (isinstance(node, tree.Call) and isinstance(node.callee, tree.Name)):
        return None
    found = next((each for each in Reading if each.value == node.callee.text), None)
    return None if found is None or module.find(Sort.OP, found.value) else found


def implied_type(op: Op, field: Field, given: Mapping[Field, Expr]) -> Expr | None:
    """The type of each of an operand's values, if it follows from a constructor's arguments."""
    types = {each: _types(each, value, each is field) for each, value in given.items()}

    def known(node: Expr) -> Expr:
        other = typed_field(node) if isinstance(node, e.Intrinsic) else None
        return (other and types.get(other)) or node

    for equation in equations_of(op.fields, op.rules):
        if equation.field is field and (equation.is_each or field.arity is not Arity.VARIADIC):
            for value in (e.transform(each, known) for each in equation.values):
                if not any(isinstance(x, e.FieldRef | e.This) for x in e.walk(value)):
                    return value
    return None


def _types(field: Field, argument: Expr, may_skip: bool) -> Expr | None:
    if field.role is Role.RESULT:
        return None if isinstance(argument.kind, k.OptionalKind) else argument
    if may_skip and isinstance(argument, e.Items):  # the other values of the same list
        others = [each for each in argument.items if not _is_waiting(each)]
        return fold.types_of(fold.items(others)) if others else None
    if field.role is not Role.OPERAND or _is_waiting(argument):
        return None
    if isinstance(argument.kind, k.ValueKind):
        return fold.type_of(argument)
    return fold.types_of(argument) if k.fits(argument.kind, k.ListKind(k.ANY_VALUE)) else None


def stand_in(span: Span) -> e.Variable:
    """For a constant whose type is not yet known."""
    return e.Variable(CONSTANT, f"#{span.start}")


def _is_waiting(value: Expr) -> bool:
    return any(isinstance(x, e.Variable) and x.name.startswith("#") for x in e.walk(value))


def makers(module: Module, preferred: Iterable[Home | None]) -> tuple[Home, ...]:
    """The dialects that can be asked for a constant: these, then the spec's own and its imports."""
    visible = {each.home: each for each in (module, *module.imports.values())}
    homes = dict.fromkeys(each for each in (*preferred, *visible) if each in visible)
    return tuple(each for each in homes if _makes_constants(visible[each]))


def _makes_constants(module: Module) -> bool:
    header = bodies.Body("dialect")
    if module.header:
        header.add_definition(module.header, Scope(module))
    return any(one_line(node.span) == "materialize_constant" for node, _ in header.listed("hook"))
