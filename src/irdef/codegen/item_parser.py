"""`_parse` of a type or an attribute."""

from __future__ import annotations

from collections.abc import Iterable

from irdef.grammar import core as c
from irdef.model import kinds as k
from irdef.model.definitions import Field, Item

from .frame import Frame
from .literals import string, tuple_of
from .parsing import Form, ParseWriter, reader


def own_type(frame: Frame, field: Field) -> str:
    """With no ` : type` after it, an attribute's type is its default, or missing."""
    if field.default:
        return f"type_ or {frame.code(field.default)}"
    frame.guard("type_ is None", 'raise parser.error("this attribute needs a type: add `: type`")')
    return "type_"


def _is_table(node: c.Clauses) -> bool:
    """Whether it is a `struct` in which each parameter has one key and a plain value."""
    is_plain = all(list(map(type, each.body)) == [c.Value] for each in node.clauses)
    has_one_key = all(each.key and not each.token.former for each in node.clauses)
    return is_plain and node.has_commas and has_one_key


class ItemParser(ParseWriter):
    owner: Item

    def write(self) -> None:
        item = self.owner
        optional = (c.Part(each) for each in item.fields if not each.is_required)
        tables = (each for each in self.core if isinstance(each, c.Clauses) and _is_table(each))
        settled = {item.self_type, *(part.target for part in c.parts_in(list(tables)))}
        self.declare(p for p in (*optional, *c.unsure_parts(self.core)) if p.target not in settled)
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
            self.assign(self.value(field), self._absent(field))

    def _absent(self, field: Field) -> str:
        empty = "()" if isinstance(field.kind, k.ListKind) else "None"
        return self.code(field.default) if field.default else empty

    def _node(self, node: c.Node) -> None:
        if not (isinstance(node, c.Clauses) and _is_table(node) and node in self.core):
            return super()._node(node)
        entries, targets = [], []
        for clause in node.clauses:
            [value] = clause.body
            assert isinstance(value, c.Value) and isinstance(field := value.part.target, Field)
            absent = [] if clause.condition is None else [self._absent(field)]
            entries.append(tuple_of([string(clause.word), reader(self.read(value)), *absent]))
            targets.append(self.value(field))
        self.line(f"[{', '.join(targets)}] = {self.call('parse_struct', 'parser', *entries)}")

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
