"""Ops."""

from __future__ import annotations

import re
from collections.abc import Iterator

from . import directives, fields, formats, hooks
from .catalog import Entry
from .constraints import Constraints
from .draft import Definition, Line, doc_of
from .fields import Field
from .items import head
from .notes import Gap, Note, Untranslatable
from .records import Record
from .traits import Traits, trait_lines

_INDEX_LIST = re.compile(r"custom<DynamicIndexList>\s*\(\s*\$(\w+)\s*,\s*\$(\w+)\s*\)")


def definition(entry: Entry, constraints: Constraints) -> Definition:
    op, scope = entry.record, constraints.scope
    every = fields.fields_of(op, constraints)
    text = formats.renamed(op.text("assemblyFormat"), {each.ods_name: each.name for each in every})
    text = _with_mixed_lists(formats.tidied(text), every)
    for field in every:
        if field.role != "successor" and not field.record.is_a("Property"):
            field.term = constraints.term(field.record)
    traits = Traits(op, every, constraints)
    traits.read()
    if text and not formats.directives(text):
        _fix_unspelled_types(text, traits)
    body = [*trait_lines(traits)]
    body += (line for field in every for line in fields.lines(field, constraints))
    body += traits.rules
    for flag, hook in (("hasVerifier", "verify"), ("hasRegionVerifier", "verify_regions")):
        if op.number(flag):
            body.append(hooks.verifier(scope.dialect, scope.names[entry], hook))
    body += _syntax(entry, text, every, constraints)
    if left := [*_other_code(op), *dict.fromkeys(traits.interfaces)]:
        body.append(Line(note=Note(Gap.CODE, f"left in C++: {', '.join(left)}")))
    subject = f"{scope.dialect}.{op.text('opName')}"
    return Definition(subject, Line(head(entry, scope)), body, doc_of(op))


def _other_code(op: Record) -> Iterator[str]:
    yield from ["folder"] * op.number("hasFolder")
    yield from ["canonicalizer"] * (
        op.number("hasCanonicalizer") | op.number("hasCanonicalizeMethod")
    )
    yield from ["builders"] * bool(op.records("builders"))
    yield from ["methods"] * bool(op.text("extraClassDeclaration").strip())


def _with_mixed_lists(text: str, every: list[Field]) -> str:
    """MLIR's own directive for `[0, %i]` is a kind of operand here."""
    by_name = {field.name: field for field in every}
    if formats.directives(_INDEX_LIST.sub("", text)):
        return text

    def mixed(found: re.Match[str]) -> str:
        values, integers = by_name.get(found[1]), by_name.get(found[2])
        if not values or not integers or values.arity != "Variadic<{}>" or integers.arity:
            return found[0]
        values.arity = f"Mixed<{{}}, {integers.name}>"
        every.remove(integers)
        return f"${values.name}"

    return _INDEX_LIST.sub(mixed, text)


def _fix_unspelled_types(text: str, traits: Traits) -> None:
    """Where a format leaves a type to the constraint's builder, no other type would survive."""
    typed = formats.typed(text)
    known = {
        field.name
        for field in traits.fields
        if not field.is_value or {f"${field.name}", f"{field.role}s"} & typed
    }
    for _ in traits.ties:
        known |= {name for tie in traits.ties if known.intersection(tie) for name in tie}
    for field in traits.fields:
        if field.name not in known and (built := traits.constraints.built(field.record)):
            field.term = built


def _syntax(entry: Entry, text: str, every: list[Field], constraints: Constraints) -> list[Line]:
    scope = constraints.scope

    def generic(gap: Gap, why: str) -> Line:
        note = Note(gap, f"uses the generic form, since {why}")
        return hooks.syntax(scope.dialect, scope.names[entry], note)

    if not text:
        is_custom = entry.record.number("hasCustomAssemblyFormat")
        return [generic(Gap.PARSER, "its syntax is written in C++")] if is_custom else []
    if names := formats.directives(text):
        why = f"its format needs {', '.join(names)}"
        try:
            waiting = formats.statement(directives.declared(text, every, scope))
        except Untranslatable:
            return [generic(Gap.DIRECTIVE, f"{why}: {text}")]
        return [Line(note=Note(Gap.DIRECTIVE, f"uses the generic form, since {why}"), hook=waiting)]
    for field in every:
        if field.has_own_syntax and field.name in formats.variables(text):
            return [generic(Gap.PARSER, f"C++ prints the property `{field.name}` in: {text}")]
        if field.keyword:
            text = re.sub(rf"\${field.name}\b\^?", rf"`{field.keyword}` `<` \g<0> `>`", text)
        if field.term.item and not _is_stripped(field, constraints):
            element = f"type(${field.name})" if field.is_value else f"${field.name}"
            text = text if field.is_value and field.arity else formats.qualify(text, element)

    def fallback(reason: str) -> Line:
        return generic(Gap.FORMAT, f"{reason}: {text}")

    return [Line(formats.statement(text), fallback=fallback)]


def _is_stripped(field: Field, constraints: Constraints) -> bool:
    """ODS leaves out the name of a type or attribute only where C++ holds it by its own class."""
    cpp_class = field.record.text("cppType" if field.is_value else "storageType")
    entry = constraints.scope.catalog.find(cpp_class, constraints.scope.dialect)
    return entry is not None and entry.sort in ("type", "attr")
