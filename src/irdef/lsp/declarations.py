"""The names that a spec's syntax declares, nested as they are written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import attrs

from irdef.diagnostics import Span
from irdef.parser import outline, tree

_NOUNS = {
    tree.Constraint: "constraint",
    tree.Enum: "enum",
    tree.Case: "case",
    tree.Table: "table",
    tree.Function: "fn",
    tree.DirectiveDefinition: "directive",
    tree.Local: "local",
    tree.Pattern: "pattern",
}


@attrs.frozen
class Declared:
    noun: str
    name: Span
    whole: Span
    doc: str = ""
    members: tuple[Declared, ...] = ()

    def walk(self) -> Iterator[Declared]:
        yield self
        for member in self.members:
            yield from member.walk()


def declared_in(statements: Iterable[tree.Statement]) -> Iterator[Declared]:
    for node in statements:
        members = (*_in_heading(node), *declared_in(outline.children(node)))
        match node:
            case tree.Simple(keyword="import"):
                pass
            case tree.Implement():
                title = node.interface.span.to(node.target.span)
                yield Declared("implement", title, node.span, node.doc, members)
            case tree.Extend(names=names):
                title = names[0].span.to(names[-1].span)
                yield Declared("extend", title, node.span, node.doc, members)
            case tree.Definition() | tree.Simple():
                yield Declared(node.keyword, node.name.span, node.span, node.doc, members)
            case tree.Field():
                yield Declared(node.role, node.name.span, node.span, node.doc, members)
            case _ if type(node) in _NOUNS:
                name: tree.Name = attrs.asdict(node, recurse=False)["name"]
                yield Declared(_NOUNS[type(node)], name.span, node.span, node.doc, members)


def _in_heading(node: tree.Statement) -> Iterator[Declared]:
    match node:
        case tree.Definition() | tree.Constraint():
            yield from (Declared("generic", each.name.span, each.span) for each in node.generics)
        case tree.Function(parameters=given) | tree.Field(arguments=given):
            yield from (Declared("argument", each.name.span, each.span) for each in given or ())
