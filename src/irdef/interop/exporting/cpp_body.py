"""An expression as the statements of a C++ function, which return early where it has no value."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.expr import Expr

from . import tablegen
from .cpp_code import Code, negated, unwrapped
from .losses import InexpressibleError

if TYPE_CHECKING:
    from .cpp import Translator

_CALL = re.compile(r"(\w+::(\w+)\(.*)\.has_value\(\)")
_BRACKETED = re.compile(r'"[^"]*"|(?<![\w>\])}])(?<!if )\((\*\w+)\)(?![.\[(]|->)')
_IN_USE = re.compile(r"(each|list)\d+|one|context|location|adaptor|types|fail")


class Body:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._steps: list[tuple[int, str | Code | None]] = []  # a line, a result, or no value
        self._depth = 1
        self._known: dict[str, str] = {}  # the variables that hold the results of calls
        self._met: set[str] = set()

    @property
    def results(self) -> list[Code]:
        return [step for _, step in self._steps if isinstance(step, Code)]

    @property
    def is_partial(self) -> bool:
        return any(step is None for _, step in self._steps)

    def lines(self, failure: str, result: Callable[[Code], Code] = lambda code: code) -> list[str]:
        def text(step: str | Code | None) -> str:
            if isinstance(step, Code):
                return f"return {unwrapped(result(step).text)};"
            return failure if step is None else step

        return ["  " * depth + _BRACKETED.sub(_bare, text(step)) for depth, step in self._steps]

    def fresh(self, words: str) -> str:
        name = tablegen.unused(
            tablegen.camel(words), lambda each: each in self._taken or bool(_IN_USE.fullmatch(each))
        )
        self._taken.add(name)
        return name

    def add(self, step: str | Code | None, condition: str | None = None) -> None:
        if condition:
            self._steps.append((self._depth, f"if ({unwrapped(condition)})"))
        self._steps.append((self._depth + bool(condition), step))

    def checked(self, code: Code) -> Code:
        """Write out its guards. What a guard calls is called once."""
        for guard in map(self._shortened, code.guards):
            if call := _CALL.fullmatch(guard):
                name = self._known[call[1]] = self.fresh(call[2])
                self.add(f"auto {name} = {call[1]};")
                self.add(None, f"!{name}")
                self._met.add(f"{name}.has_value()")
            elif guard not in self._met and guard != "true":
                self.add(None, negated(guard))
                self._met.add(guard)
        presence = code.presence and self._shortened(code.presence)
        return attrs.evolve(code, text=self._shortened(code.text), guards=(), presence=presence)

    def _shortened(self, text: str) -> str:
        for call, name in self._known.items():
            text = text.replace(call, name)
        return text

    def give(self, cpp: Translator, expr: Expr, result: Callable[[Translator, Expr], Code]) -> None:
        match expr:
            case e.Let(_, target, value, body):
                names = {**cpp.names, target.name: self._variable(cpp, target.name, value)}
                self.give(attrs.evolve(cpp, names=names), body, result)
            case e.Conditional(_, condition, then, otherwise):
                self._branch(self.checked(cpp(condition)), lambda: self.give(cpp, then, result))
                self.give(cpp, otherwise, result)
            case e.Logic(_, word, (*first, last)) if cpp(expr).guards:
                for operand in first:
                    test = self.checked(cpp(operand)).text
                    decided = cpp.unbounded(e.TRUE if word == "or" else e.FALSE)
                    self.add(decided, test if word == "or" else negated(test))
                self.give(cpp, last, result)
            case _ if expr.kind is k.Scalar.NEVER:
                self.add(None)
            case _:
                self.add(self.checked(result(cpp, expr)))

    def _variable(self, cpp: Translator, name: str, value: Expr) -> Code:
        code = cpp.exact(value) if isinstance(value, e.Items) else cpp.unbounded(value)
        if code.presence:
            return self.checked(code)
        try:
            code = code if code.is_wide else cpp.exact(value)  # a view might outlive its list
        except InexpressibleError:
            return self.checked(code)
        code, name = self.checked(code), self.fresh(name)
        self.add(f"auto {name} = {unwrapped(code.text)};")
        return attrs.evolve(code, text=name)

    def _branch(self, condition: Code, write: Callable[[], None]) -> None:
        start, known, met = len(self._steps), dict(self._known), set(self._met)
        self._depth += 1
        write()
        self._depth -= 1
        self._known, self._met = known, met
        is_block = len(self._steps) > start + 1
        head = f"if ({unwrapped(condition.text)}){' {' * is_block}"
        self._steps.insert(start, (self._depth, head))
        if is_block:
            self.add("}")


def _bare(found: re.Match[str]) -> str:
    return found[1] or found[0]


def predicate(cpp: Translator, condition: Expr) -> str:
    """Whether it has a value and is true, as a lambda if that is shorter."""
    plain = cpp(condition).holds
    body = Body(re.findall(r"(?<![:\w])\w+", plain))
    body.give(cpp, condition, lambda cpp, each: cpp(each))
    steps = " ".join(line.strip() for line in body.lines("return false;"))
    return min(plain, f"[&]() -> bool {{ {steps} }}()", key=len)
