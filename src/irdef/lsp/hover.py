"""What a name is: its declaration, its docs, its Python, and where an inferred type comes from."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from irdef.codegen.annotations import HOOK_NAMES, annotation
from irdef.codegen.helpers import Helpers
from irdef.codegen.item_class import item_class
from irdef.codegen.op_class import op_class
from irdef.codegen.views import ClassView
from irdef.diagnostics import Span
from irdef.model import Dialect
from irdef.model import format as f
from irdef.model.definitions import Field, Function, Item, Op
from irdef.model.recursion import room_to_recurse
from irdef.reference.markdown import code, fenced

from .navigation import Names

_MAX_LINES = 20
_MAX_OWNERS = 3  # of a template's field


def describe(names: Names, name: Span) -> str:
    """In Markdown."""
    target = name if name in names.declared else names.definitions(name)[0]
    declared = names.declared.get(target)
    parts = [fenced(_excerpt(declared.whole if declared else target), "irdef")]
    parts += [declared.doc] if declared and declared.doc else []
    for source in dict.fromkeys([name.source, target.source]):
        module = names.modules[source]
        dialect = module.header and names.resolver.resolve(source.path).dialect
        with room_to_recurse():
            generated = list(_generated(names, dialect, target)) if dialect else []
        if generated:
            return "\n\n".join(parts + generated[:_MAX_OWNERS])
    return "\n\n".join(parts)


def _excerpt(span: Span) -> str:
    indent = " " * (span.source.position(span.start)[1] - 1)
    lines = textwrap.dedent(indent + span.text).split("\n")
    return "\n".join(lines if len(lines) <= _MAX_LINES else [*lines[:_MAX_LINES], "  ..."])


def _generated(names: Names, dialect: Dialect, target: Span) -> Iterator[str]:
    """A section for each class that a declaration ends up in."""
    for enum in dialect.enums:
        if enum.span == target:
            base = "IntFlag" if enum.separator else "IntEnum"
            yield fenced(f"class {enum.ref.python_name}({base})", "python")
        for case in enum.cases:
            if case.span == target:
                yield fenced(f"{enum.ref.python_name}.{case.python_name} = {case.value}", "python")
    owners: list[Op | Item] = [*dialect.ops, *dialect.types, *dialect.attributes]
    for owner in owners:
        if owner.span == target:
            made_by = "__init__" if isinstance(owner, Op) else "get"
            yield _section(dialect, owner, made_by, owner.fields)
        members: list[Field | Function] = [*owner.fields, *owner.methods, *owner.builders]
        for member in members:
            if names.index.name_of(member) == target:
                fields = (member,) if isinstance(member, Field) else ()
                yield _section(dialect, owner, member.python_name, fields)


def _section(dialect: Dialect, owner: Op | Item, member: str, fields: tuple[Field, ...]) -> str:
    helpers = Helpers(dialect)
    view = op_class(helpers, owner) if isinstance(owner, Op) else item_class(helpers, owner)
    lines = [f"class {view.name}({', '.join(view.bases)}):"]
    lines += (f"    {line}" for line in _signature(view, member, fields))
    origins = _origins(owner, fields) if isinstance(owner, Op) else ()
    return "\n\n".join([fenced("\n".join(lines), "python"), *origins])


def _signature(view: ClassView, name: str, fields: tuple[Field, ...]) -> list[str]:
    for method in view.methods:
        if method.name == name:
            return [*(f"@{each.lstrip('@')}" for each in method.decorators), f"{method.header} ..."]
    kinds = (field.kind for field in fields if field.python_name == name)
    return [f"{name}: {annotation(kind, HOOK_NAMES, is_stored=True)}" for kind in kinds] or ["..."]


def _origins(op: Op, fields: tuple[Field, ...]) -> Iterator[str]:
    elements = f.flatten(op.format.elements) if op.format else ()
    parsing = [step for each in elements if isinstance(each, f.Infer) for step in each.steps]
    users: dict[tuple[str, str], dict[str, None]] = {}
    for user, steps in ("the parser", parsing), ("the constructor", op.construction):
        for step in steps:
            if isinstance(step, f.SetType) and step.field in fields:
                users.setdefault((step.field.name, step.reason), {})[user] = None
    for (name, reason), who in users.items():
        yield f"In {' and '.join(who)}, the type of `{name}` comes from {code(reason)}."
