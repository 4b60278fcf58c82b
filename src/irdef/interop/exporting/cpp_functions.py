"""A spec's functions and longer constraints, each written once, as members of the dialect's class.

TableGen has no place for a free function, and that class is declared before all the others.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Constraint
from irdef.model.definitions import Function
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar

from . import cpp_builtin, cpp_numbers, tablegen
from .cpp_body import Body
from .cpp_code import Code, cpp_type, fill, unboxed, unwrapped
from .cpp_signatures import declared, has_signature, passed, received, spelled
from .cpp_support import SUPPORT, WIDE
from .losses import InexpressibleError

if TYPE_CHECKING:
    from .cpp import Translator

_OF_A_DIALECT = re.compile(
    r"initialize|(add|parse|print)(Type|Attribute|Operation|Interface)s?|materializeConstant"
    r"|get(Context|(Dialect)?Namespace|TypeID)|verifyOperationAttribute|name"
)
_HOLDERS = (k.Category.TYPE, k.Category.ATTRIBUTE)
_NO_LIMIT = "has no limit on the depth of recursion"


@attrs.define
class _Definition:
    name: str
    # These hold for a call that it makes of itself, before its body is known.
    is_partial: bool = True
    takes_context: bool = False
    bits: int = 64
    is_recursive: bool = False
    losses: dict[str, None] = attrs.field(factory=dict)
    declaration: str = ""
    lines: Sequence[str] = ()


class Functions:
    def __init__(self, owner: str) -> None:
        self._owner = owner
        self._names: dict[Hashable, str] = {}
        self._defined: dict[Hashable, _Definition] = {}
        self._refused: dict[Hashable, InexpressibleError] = {}

    def call(self, cpp: Translator, function: Function, arguments: Sequence[Expr]) -> Code | None:
        """None if its parameters or its result have no C++ type, so that it must be written out."""
        if not has_signature(function):
            return None
        is_standard = function.home.name == "prelude"
        codes = []
        for argument, parameter in zip(arguments, function.parameters, strict=True):
            codes.append(passed(cpp, argument, parameter.kind, may_be_wide=not is_standard))
            is_integer = argument.kind is Scalar.INT and not isinstance(argument, e.Const)
            if parameter.kind is Scalar.SIZE and is_integer and codes[-1].bits >= 64:
                cpp.lose(f"takes -2 ** 63 for `?` in a call of `{function.name}`")
        widths = tuple(each.is_wide for each in codes)  # each combination is an overload
        found = self._once(
            (function, widths),
            self._name(function, function.name),
            lambda new: self._write_function(cpp, new, function, widths),
        )
        result = self._called(cpp, found, codes)
        return received(result, function.returns)

    def support(self, name: str) -> str:
        """The whole name of one of `SUPPORT`."""
        if name not in self._defined:
            doc, returns, parameters, body = SUPPORT[name]
            new = self._defined[name] = _Definition(name)
            self._finish(new, doc, returns, [parameters], [f"  {x}" for x in body.splitlines()])
            if returns.startswith("template"):  # each of its callers must see it whole
                template, _, type_ = returns.rpartition(" ")
                head = f"{template} static {type_} {name}({parameters}) {{"
                new.declaration, new.lines = "\n".join([new.lines[0], head, *new.lines[2:]]), ()
        return f"{self._owner}::{name}"

    def knows(self, constraint: Constraint) -> bool:
        return constraint in self._defined

    def test(self, cpp: Translator, constraint: Constraint, subject: Code) -> str | None:
        """None if it is about something else, or reads more than its subject."""
        if k.category_of(constraint.kind) not in _HOLDERS:
            return None
        name = self._name(constraint, f"is {tablegen.gist(constraint.text)}")
        try:
            found = self._once(constraint, name, lambda new: self._write_test(cpp, new, constraint))
        except InexpressibleError:
            return None
        return self._called(cpp, found, [subject]).text

    def used_in(self, text: str) -> tuple[list[str], list[str]]:
        """The declarations and the definitions of those that some text leads to."""
        mention = re.compile(rf"\b{self._owner}::(\w+)\(")
        names, pending = set[str](), {*mention.findall(text)}
        while pending:
            names |= pending
            bodies = (each.lines for each in self._defined.values() if each.name in pending)
            pending = {*mention.findall(" ".join(map(" ".join, bodies)))} - names
        used = [each for each in self._defined.values() if each.name in names]
        definitions = [line for each in used if each.lines for line in ("", *each.lines)]
        return [each.declaration for each in used], definitions[1:]

    def _name(self, key: Hashable, words: str) -> str:
        if key not in self._names:
            taken = {*self._names.values(), *SUPPORT}
            self._names[key] = tablegen.unused(
                tablegen.camel(words), lambda n: n in taken or bool(_OF_A_DIALECT.fullmatch(n))
            )
        return self._names[key]

    def _once(self, key: Hashable, name: str, write: Callable[[_Definition], None]) -> _Definition:
        if key in self._refused:
            raise InexpressibleError(*self._refused[key].args)
        if found := self._defined.get(key):
            if not found.lines:
                found.is_recursive, found.losses[_NO_LIMIT] = True, None
            return found
        count, new = len(self._defined), _Definition(name)
        self._defined[key] = new
        try:
            write(new)
        except InexpressibleError as reason:
            self._refused[key] = reason
            for each in list(self._defined)[count:] if new.is_recursive else [key]:
                del self._defined[each]
            raise
        return new

    def _called(self, cpp: Translator, found: _Definition, arguments: Sequence[Code]) -> Code:
        if found.takes_context:
            if cpp.context is None:
                raise InexpressibleError(f"a call of `{found.name}` in this place")
            arguments = [Code(cpp.context), *arguments]
        for how in list(found.losses):
            cpp.lose(how)
        call = call_of(f"{self._owner}::{found.name}", arguments, found.bits)
        if found.is_partial:
            value = unboxed(call)
            return attrs.evolve(value, presence=None).guarded(f"{call.text}.has_value()")
        return call

    def _write_test(self, cpp: Translator, new: _Definition, constraint: Constraint) -> None:
        body, type_ = Body(["self"]), cpp_type(constraint.kind)
        inside = cpp.inside("self.getContext()", new.losses.setdefault, {})
        inside = inside.about(Code("self", type=type_), constraint)
        body.give(inside, constraint.test, lambda cpp, expr: cpp(expr))
        if new.is_recursive:
            raise InexpressibleError(f"the recursive constraint `{constraint.text}`")
        new.is_partial = False
        self._finish(new, constraint.text, "bool", [f"{type_} self"], body.lines("return false;"))

    def _write_function(
        self, cpp: Translator, new: _Definition, function: Function, widths: Sequence[bool]
    ) -> None:
        body, kind = Body(), function.returns
        parameters, values = declared(function.parameters, body, widths)
        holders = (each for each in function.parameters if k.category_of(each.kind) in _HOLDERS)
        context = next((f"{values[each.name].text}.getContext()" for each in holders), "context")
        inside = cpp.inside(context, new.losses.setdefault, values)

        def result(cpp: Translator, expr: Expr) -> Code:
            return passed(cpp, expr, kind, may_be_wide=True)

        if function.home.name == "prelude" and function.name in cpp_builtin.FUNCTIONS:
            template, guard = cpp_builtin.FUNCTIONS[function.name]
            bits = cpp_builtin.BITS.get(function.name, 64)
            body.add(body.checked(fill(template, *values.values(), guard=guard, bits=bits)))
        else:
            assert function.body
            body.give(inside, function.body, result)
        bits = max((each.bits for each in body.results), default=64)
        if bits > 64 and new.is_recursive:
            body, bits = Body(re.findall(r"\w+", " ".join(parameters))), 64
            body.give(inside, function.body or e.NONE, lambda cpp, expr: passed(cpp, expr, kind))
        lines = body.lines("return std::nullopt;", cpp_numbers.widened if bits > 64 else _same)
        if context == "context" and any(re.search(r"\bcontext\b", each) for each in lines):
            if new.is_recursive:
                raise InexpressibleError(f"the recursive function `{function.name}`")
            new.takes_context = True
            parameters.insert(0, "::mlir::MLIRContext *context")
        new.is_partial, new.bits = body.is_partial or new.is_recursive, bits
        self._finish(new, function.doc, _returned(kind, new), parameters, lines)

    def _finish(
        self, new: _Definition, doc: str, type_: str, parameters: list[str], lines: list[str]
    ) -> None:
        signature = f"{new.name}({', '.join(parameters)})"
        new.declaration = f"static {type_} {signature};"
        head = f"{type_} {self._owner}::{signature} {{"
        new.lines = [*tablegen.cpp_comment(doc), head, *lines, "}"]


def call_of(name: str, arguments: Sequence[Code], bits: int = 64) -> Code:
    text = f"{name}({', '.join(unwrapped(each.text) for each in arguments)})"
    return Code(text, fill("", *arguments).guards, bits=bits)


def _same(code: Code) -> Code:
    return code


def _returned(kind: Kind, definition: _Definition) -> str:
    type_ = WIDE if definition.bits > 64 else spelled(kind)
    return f"std::optional<{type_}>" if definition.is_partial else type_
