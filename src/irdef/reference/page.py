"""Lays out the reference: a section for each kind of definition, in the order of the spec."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Mapping, Sequence

from irdef.diagnostics.phrases import one_line
from irdef.model import Dialect
from irdef.model.constraint import Arity
from irdef.model.definitions import (
    Class,
    Concrete,
    Enum,
    Field,
    Fragment,
    Function,
    Implementation,
    Op,
    Phase,
    Table,
)
from irdef.model.patterns import Pattern
from irdef.model.recursion import room_to_recurse

from . import words
from .markdown import bullets, code, fenced, inline, prose, table

_WRAPPERS = {
    Arity.OPTIONAL: "Optional",
    Arity.VARIADIC: "Variadic",
    Arity.GROUPS: "VariadicOfVariadic",
    Arity.MIXED: "Mixed",
}


def reference(dialect: Dialect, examples: Mapping[str, str]) -> str:
    """`examples` has IR by the name of an op (`toy.neg`), type (`!toy.ptr`) or attribute."""
    with room_to_recurse():
        return "\n\n".join(filter(None, _page(dialect, examples))) + "\n"


def _page(dialect: Dialect, examples: Mapping[str, str]) -> Iterator[str]:
    yield f"# The {code(dialect.name)} dialect"
    yield from prose(dialect.doc)
    yield f"Version {dialect.version}." if dialect.version else ""
    yield _named("Imports", [each.name for each in dialect.imports])
    yield _named("Profiles", dialect.profiles)
    constraints = [[code(name), code(each.text)] for name, each in dialect.constraints.items()]
    sections = {
        "Ops": [part for each in dialect.ops for part in _class(each, examples)],
        "Types": [part for each in dialect.types for part in _class(each, examples)],
        "Attributes": [part for each in dialect.attributes for part in _class(each, examples)],
        "Enums": [part for each in dialect.enums for part in _enum(each)],
        "Interfaces": [part for each in dialect.interfaces for part in _class(each, examples)],
        "Implementations": [p for each in dialect.implementations for p in _implementation(each)],
        "Fragments": [part for each in dialect.fragments for part in _fragment(each)],
        "Patterns": [part for each in dialect.patterns for part in _pattern(each)],
        "Tables": [part for each in dialect.tables for part in _table(each)],
        "Constraints": [table(["Name", "Definition"], [r for r in constraints if r[0] != r[1]])],
        "Functions": [_functions("Function", dialect.functions)],
    }
    for title, parts in sections.items():
        if any(parts):
            yield f"## {title}"
            yield from parts


def _named(label: str, names: Sequence[str]) -> str:
    return f"{label}: {', '.join(map(code, names))}." if names else ""


def _class(definition: Class, examples: Mapping[str, str]) -> Iterator[str]:
    name = str(definition.ref)
    yield f"### {code(name)}"
    yield from prose(definition.doc)
    if isinstance(definition, Op) and definition.is_retired:
        yield "It is retired, and is replaced as it is loaded."
    if isinstance(definition, Concrete):
        yield from _syntax(definition)
    header = ["Name", "Role", "Constraint", "Default", "Description"]
    yield table(header, list(map(_field, definition.fields)))
    facts = [
        _named("Formerly", definition.formerly if isinstance(definition, Concrete) else ()),
        _named("Python", [definition.ref.python_name]),
        _named("Implements", [each.name for each in definition.ref.interfaces]),
    ]
    if isinstance(definition, Op):
        effects = [
            f"{x.kind}({x.target.name if x.target else x.text})".removesuffix("()")
            for x in definition.effects or ()
        ]
        facts += [_named("Traits", definition.traits), _named("Effects", effects)]
    yield " ".join(filter(None, facts))
    for field, implied in definition.implied_regions.items() if isinstance(definition, Op) else ():
        yield f"Unless it is given, {code(field.name)} is {code(one_line(implied.span))}."
    if isinstance(definition, Op) and definition.meaning:
        yield "Meaning, for one element:"
        yield fenced("\n".join(definition.meaning.text))
    if isinstance(definition, Concrete):
        yield from _rules(definition)
        yield _functions("Builder", definition.builders)
    yield _functions("Method", definition.methods)
    if name in examples:
        yield "Example:"
        yield fenced(examples[name], "mlir")


def _syntax(definition: Concrete) -> Iterator[str]:
    format = definition.format
    if "syntax" in definition.hooks:
        yield "Its syntax is written by hand."
    elif format is None:
        yield "It has only the generic form." if isinstance(definition, Op) else ""
    elif format.span != definition.span:  # else it has the default syntax
        yield "Syntax:"
        yield fenced(f"`{definition.ref}` {inspect.cleandoc(format.span.text)}")


def _fragment(fragment: Fragment) -> Iterator[str]:
    yield f"### {code(fragment.usage)}"
    yield from prose(fragment.doc)
    yield fenced(inspect.cleandoc(fragment.text))


def _field(field: Field) -> list[str]:
    constraint = field.constraint.text
    if field.constraint.is_property and not field.is_unit_property:
        constraint = f"Prop<{constraint}>"
    if field.constraint.is_discardable:
        constraint = f"Discardable<{constraint}>"
    if field.arity in _WRAPPERS:
        constraint = f"{_WRAPPERS[field.arity]}<{constraint}>"
    default = (words.sentence(field.default) or "computed") if field.default else ""
    name = _with_former(field.name, field.formerly)
    return [name, field.role.value, code(constraint), default, inline(field.doc)]


def _with_former(name: str, former: Sequence[str]) -> str:
    return code(name) + (f" (formerly {', '.join(map(code, former))})" if former else "")


def _rules(definition: Concrete) -> Iterator[str]:
    required = [words.rule(each) for each in definition.rules if each.phase is not Phase.VALIDATE]
    if any(hook.startswith("verify") for hook in definition.hooks):
        required.append("A hook checks more.")
    legal = [words.rule(each) for each in definition.rules if each.phase is Phase.VALIDATE]
    for title, lines in (("Rules:", required), ("Legal on a target if:", legal)):
        if lines:
            yield title
            yield bullets(list(dict.fromkeys(filter(None, lines))))


def _functions(noun: str, functions: Sequence[Function]) -> str:
    return table(
        [noun, "Description"], [[code(f.name + f.signature), inline(f.doc)] for f in functions]
    )


def _enum(enum: Enum) -> Iterator[str]:
    yield f"### {code(enum.ref.name)}"
    yield from prose(enum.doc)
    if enum.separator:
        yield f"A set of flags, separated by {code(enum.separator.strip())}."
    rows = [[_with_former(x.spelling, x.formerly), str(x.value), inline(x.doc)] for x in enum.cases]
    yield table(["Case", "Value", "Description"], rows)


def _implementation(implementation: Implementation) -> Iterator[str]:
    yield f"### {code(implementation.interface.name)} for {code(str(implementation.target))}"
    yield from prose(implementation.doc)
    yield _functions("Method", implementation.methods)


def _pattern(pattern: Pattern) -> Iterator[str]:
    yield f"### {code(pattern.name)}"
    yield from prose(pattern.doc)
    yield fenced(pattern.text)


def _table(definition: Table) -> Iterator[str]:
    yield f"### {code(definition.name)}"
    yield from prose(definition.doc)
    rows = [
        [*(code(cell.text) for cell in row.cells), " and ".join(map(code, row.profiles))]
        for row in definition.rows
    ]
    yield table([*map(code, definition.columns), "Profiles"], rows)
