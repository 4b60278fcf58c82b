"""One generated function while it is being written."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from irdef.model.definitions import Field
from irdef.model.expr import Expr
from irdef.model.kinds import Kind

from .conditions import merged_ifs, negated
from .expressions import Emitter
from .names import Locals
from .views import FunctionView
from .wrapping import INDENT

if TYPE_CHECKING:
    from .helpers import Helpers


class Frame:
    """Holds the lines so far, and knows how expressions reach the things that they name.

    By default a field is read through its accessor on `this`.
    """

    def __init__(
        self,
        helpers: Helpers,
        parameters: Iterable[str] = (),
        context: str = "context",
        this: str = "self",
    ) -> None:
        self.helpers = helpers
        self.names = helpers.names
        self.locals = Locals(helpers.names.possible, parameters)
        self.context = context
        self.this = this
        self.subject = "value"
        self.lines: list[str] = []
        self.compared_to_cases: set[Expr] = set()
        self._depth = 0

    def value(self, field: Field) -> str:
        """What the field's accessor returns."""
        return f"{self.this}.{field.python_name}"

    def flat_values(self, field: Field) -> str | None:
        """A field's values as one list, if this function holds them so."""
        return None

    def types(self, field: Field) -> str | None:
        """A field's type or types, if this function holds those and not its values."""
        return None

    def counted(self, field: Field) -> str | None:
        """A list as long as a field's values, if this function does not hold those."""
        return None

    def ssa_name(self, field: Field) -> str:
        """The name that a single value has in the text. Only a printer and a parser know it."""
        return self.call("printed_name", "printer", self.value(field))

    def code(self, expr: Expr) -> str:
        return Emitter(self).code(expr)

    def rt(self, name: str) -> str:
        return self.names.support(name)

    def call(self, name: str, *arguments: str) -> str:
        """A call of a function in the runtime's support module."""
        return f"{self.rt(name)}({', '.join(arguments)})"

    def annotation(self, kind: Kind, is_stored: bool = False) -> str:
        return self.names.annotation(kind, is_stored)

    def line(self, code: str) -> None:
        self.lines.append(INDENT * self._depth + code)

    @contextlib.contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        length = len(self.lines)
        self._depth += 1
        yield
        if len(self.lines) == length:
            self.line("pass")
        self._depth -= 1

    def extend(self, lines: Iterable[str]) -> None:
        self.lines += [INDENT * self._depth + line for line in lines]

    @contextlib.contextmanager
    def apart(self) -> Iterator[list[str]]:
        """Gives the lines that are written inside it, which are not yet the function's."""
        outer = self.lines, self._depth
        self.lines, self._depth = [], 0
        yield self.lines
        self.lines, self._depth = outer

    def branches(self, condition: str, then: Sequence[str], otherwise: Sequence[str]) -> None:
        if otherwise and not then:
            condition, then, otherwise = negated(condition), otherwise, then
        with self.block(f"if {condition}"):
            self.extend(then)
        heads = [line for line in otherwise if not line.startswith(INDENT)]
        if (
            heads
            and heads[0].startswith("if ")
            and all(x.startswith(("elif ", "else:")) for x in heads[1:])
        ):
            self.extend([f"el{otherwise[0]}", *otherwise[1:]])
        elif otherwise:
            with self.block("else"):
                self.extend(otherwise)

    def guard(self, condition: str, statement: str) -> None:
        self.line(f"if {condition}:")
        self.line(INDENT + statement)

    def finish(
        self,
        name: str,
        parameters: Sequence[str],
        returns: str = "None",
        decorators: Sequence[str] = (),
        doc: str = "",
    ) -> FunctionView:
        return FunctionView(
            name, tuple(parameters), returns, merged_ifs(self.lines), tuple(decorators), doc
        )
