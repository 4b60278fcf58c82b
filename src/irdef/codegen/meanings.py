"""An op's meaning, as methods that the runtime calls with a term for each element."""

from __future__ import annotations

import keyword
from collections.abc import Iterator, Sequence

from irdef.model.definitions import Field, Op, Role
from irdef.model.meaning import Element, Known, Operator, Term

from .expressions import Emitter
from .frame import Frame
from .helpers import Helpers
from .literals import string
from .precedence import Level
from .views import FunctionView


def meaning_methods(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    """The provisos have a method of their own, since the ops of a template share most."""
    if op.meaning is None:
        return
    operands, meaning = op.having(Role.OPERAND), op.meaning
    writer = _Writer(helpers, operands)
    values = list(map(writer.code, meaning.values.values()))
    writer.frame.line(f"return {', '.join(values)}")
    yield writer.finish("_meaning", writer.frame.rt("Term"))

    writer = _Writer(helpers, (*operands, *meaning.values))
    for each in meaning.undefined:
        writer.frame.line(
            f"{writer.m}.undefined({writer.code(each.condition)}, {string(each.message)})"
        )
    for test in meaning.poison:
        writer.frame.line(f"{writer.m}.poison({writer.code(test)})")
    if writer.frame.lines:
        yield writer.finish("_provisos", "None")


class _Writer:
    def __init__(self, helpers: Helpers, fields: Sequence[Field]) -> None:
        self.frame = Frame(helpers, context="self.context")
        self.m = self.frame.locals.fresh("m")
        self.elements = {each: self.frame.locals.fresh(each.python_name) for each in fields}

    def finish(self, name: str, returns: str) -> FunctionView:
        terms = (f"{each}: {self.frame.rt('Term')}" for each in self.elements.values())
        parameters = ["self", f"{self.m}: {self.frame.rt('Meaning')}", *terms]
        return self.frame.finish(name, parameters, returns)

    def code(self, term: Term, level: Level = Level.CONDITIONAL) -> str:
        """What is known is tested by Python, so the other side is computed only if it counts."""
        if isinstance(term, Element):
            return self.elements[term.field]
        if isinstance(term, Known):
            return Emitter(self.frame).code(term.value, level)
        operator, (first, *rest) = term.operator, term.arguments
        if isinstance(first, Known) and operator in (Operator.AND, Operator.OR, Operator.CHOOSE):
            test, then = self.code(first, Level.NOT), self.code(rest[0], Level.NOT)
            if operator is Operator.CHOOSE:
                code = f"{then} if {test} else {self.code(rest[1])}"
            else:
                code = f"{test} {operator.value.spelling} {then}"
            return code if level is Level.CONDITIONAL else f"({code})"
        name = operator.name.lower() + "_" * keyword.iskeyword(operator.name.lower())
        arguments = _chain(term, operator) if operator is Operator.OR else term.arguments
        return f"{self.m}.{name}({', '.join(map(self.code, arguments))})"


def _chain(term: Term, operator: Operator) -> list[Term]:
    if isinstance(term, Element | Known) or term.operator is not operator:
        return [term]
    if isinstance(term.arguments[0], Known):
        return [term]
    return [part for each in term.arguments for part in _chain(each, operator)]
