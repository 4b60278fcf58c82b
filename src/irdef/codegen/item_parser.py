"""`_parse` of a type or an attribute."""

from __future__ import annotations

from collections.abc import Iterable

from irdef.grammar import core as c
from irdef.model import kinds as k
from irdef.model.definitions import Field, Item

from .frame import Frame
from .literals import tuple_of
from .parsing import Form, ParseWriter


def own_type(frame: Frame, field: Field) -> str:
    """With no ` : type` after it, an attribute's type is its default, or missing."""
    if field.default:
        return f"type_ or {frame.code(field.default)}"
    frame.guard("type_ is None", 'raise parser.error("this attribute needs a type: add `: type`")')
    return "type_"


def absent(frame: Frame, field: Field) -> str:
    """The value of a parameter that the text leaves out."""
    empty = "()" if isinstance(field.kind, k.ListKind) else "None"
    return frame.code(field.default) if field.default else empty


class ItemParser(ParseWriter):
    owner: Item

    def write(self) -> None:
        item = self.owner
        optional = (c.Part(each) for each in item.fields if not each.is_required)
        unsure = (*optional, *c.unsure_parts(self.core))
        self.declare(each for each in unsure if each.target is not item.self_type)
        self.sequence(self.core)
        values = (self._own_type(f) if f is item.self_type else self.value(f) for f in item.fields)
        self.line(f"return {self.call('unique', 'cls', tuple_of(values), self.context)}")

    def _own_type(self, field: Field) -> str:
        """If the format derives it, a type after the attribute does not count."""
        steps = (node for node in self.core if isinstance(node, c.Assign))
        is_derived = any(step.part.target is field for step in steps)
        return self.value(field) if is_derived else own_type(self, field)

    def value(self, field: Field) -> str:
        return self.locals.name(field, field.python_name)

    def declare(self, parts: Iterable[c.Part]) -> None:
        for part in dict.fromkeys(parts):
            field = part.target
            assert isinstance(field, Field)
            self.loose.add(self.value(field))
            self.assign(self.value(field), absent(self, field))

    def target(self, part: c.Part, form: Form) -> str:
        return self.variable(part)

    def variable(self, part: c.Part) -> str:
        assert isinstance(part.target, Field)
        return self.value(part.target)

    def store(self, part: c.Part, code: str, form: Form) -> None:
        self.assign(self.target(part, form), code)

    def hook_input(self, argument: c.HookArgument) -> str:
        return self.target(argument.part, Form.ACCESSOR)

    def own_node(self, node: c.Dictionary | c.Infer) -> None:
        raise AssertionError("only the format of an op has these")
