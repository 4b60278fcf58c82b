"""Drafts a spec for each dialect that was asked for, and for each that those use."""

from __future__ import annotations

import re
from collections.abc import Iterator

from . import enums, items, mlir, ops
from .catalog import Entry
from .constraints import Constraints
from .draft import Definition, Draft, Line, doc_of
from .notes import Gap, Note
from .scope import Project, Scope, mnemonic

_DIALECT_CODE = {
    "hasConstantMaterializer": "constant materializer",
    "hasCanonicalizer": "canonicalizer",
    "hasOperationAttrVerify": "verifier of its attributes on other ops",
    "hasRegionArgAttrVerify": "verifier of its attributes on arguments",
    "hasRegionResultAttrVerify": "verifier of its attributes on results",
    "hasOperationInterfaceFallback": "interfaces that it gives to ops",
    "isExtensible": "definitions that are added at run time",
}


def drafts(project: Project) -> Iterator[Draft]:
    """A dialect comes after those that it imports."""
    done: set[str] = set()

    def visit(dialect: str) -> Iterator[Draft]:
        if dialect in project.catalog.dialects.keys() - done and not project.bundled(dialect):
            done.add(dialect)
            scope = project.scope(dialect)
            draft = _draft(scope)
            for imported in sorted(scope.imports):
                yield from visit(imported)
            yield draft

    for dialect in project.catalog.named:
        yield from visit(dialect)


def _draft(scope: Scope) -> Draft:
    constraints, definitions = Constraints(scope), []
    is_named = scope.dialect in scope.catalog.named
    for entry in scope.entries:
        if entry in scope.names and (is_named or entry.sort != "op"):
            definitions.append((entry.sort == "op", _definition(entry, constraints)))
    is_completed = is_named and scope.project.is_mlir
    imports, completion = mlir.completion(scope.dialect) if is_completed else ([], [])
    # Without one of them, the parts that need it are left out.
    scope.imports.update(
        n for n in imports if n in scope.catalog.dialects or scope.project.bundled(n)
    )
    record = scope.catalog.dialects[scope.dialect]
    settings = [Line("traits Provisional;"), *(Line(note=note) for note in _notes(scope))]
    header = [Definition(scope.dialect, Line(f"dialect {scope.dialect}"), settings, doc_of(record))]
    if scope.imports:
        statements = "\n".join(f"import {name};" for name in sorted(scope.imports))
        header.append(Definition(scope.dialect, Line(statements)))
    in_order = [each for _, each in sorted(definitions, key=lambda pair: pair[0])]
    hooks = mlir.completion_hooks(scope.dialect) if is_completed else ""
    return Draft(
        scope.dialect,
        [*header, *scope.helpers, *in_order],
        sorted(scope.imports),
        completion,
        hooks,
    )


def _notes(scope: Scope) -> Iterator[Note]:
    """What is left behind of the dialect as a whole."""
    record, sorts = scope.catalog.dialects[scope.dialect], {each.sort for each in scope.entries}
    left = [what for flag, what in _DIALECT_CODE.items() if record.number(flag)]
    left += ["methods"] * bool(record.extra_code)
    left += ["discardable attributes"] * bool(record.entries("discardableAttrs"))
    left += ["rewrite patterns"] * any(record.dump.instances("Pattern"))
    for sort, noun in (("type", "Type"), ("attr", "Attribute")):
        flag = f"useDefault{noun}PrinterParser"
        if sort in sorts and record.has(flag) and not record.number(flag):
            left.append(f"its parser of {noun.lower()}s")
    left += (
        f"the interface {each.cpp_name[-1]}"
        for each in scope.entries
        if each.sort == "interface" and each not in scope.names
    )
    if left:
        yield Note(Gap.CODE, f"left in C++: {', '.join(left)}")
    if scope.dialect not in scope.catalog.named and "op" in sorts:
        yield Note(Gap.DIFFERENCE, "its ops are left out; name their file to import them")
    for dump in scope.catalog.unread:
        if dump.unread_for == scope.dialect:
            message = (
                f"{dump.root} cannot be evaluated alone, so what it defines is kept as written"
            )
            yield Note(Gap.DIFFERENCE, message)
    if not record.number("usePropertiesForAttributes") and record.has("usePropertiesForAttributes"):
        message = "the generic form prints declared attributes as properties, unlike MLIR's"
        yield Note(Gap.DIFFERENCE, message)


def _definition(entry: Entry, constraints: Constraints) -> Definition:
    name = constraints.scope.names[entry]
    if entry.sort == "op" and not re.fullmatch(r"\w[\w$]*(\.[\w$]+)*", mnemonic(entry), re.ASCII):
        lost = Note(Gap.DIFFERENCE, f"the op `{mnemonic(entry)}` is left out: no spec can name it")
        return Definition(f"{entry.dialect}.{mnemonic(entry)}", Line(note=lost))
    if entry.sort == "enum":
        return enums.definition(entry.record, name)
    if entry.sort == "interface":
        sort = "type" if entry.record.is_a("TypeInterface") else "attr"
        note = (
            Note(Gap.CODE, "left in C++: its methods") if entry.record.records("methods") else None
        )
        return Definition(name, Line(f"interface {sort} {name};", note), doc=doc_of(entry.record))
    write = ops.definition if entry.sort == "op" else items.definition
    return write(entry, constraints)
