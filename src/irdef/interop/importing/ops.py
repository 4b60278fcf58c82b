"""Ops."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from . import directives, fields, formats, hooks
from .catalog import Entry
from .constraints import Constraints
from .draft import Definition, Line, doc_of
from .fields import Field
from .items import head
from .notes import Gap, Note, Untranslatable
from .records import Record
from .scope import Scope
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
    if "SameOperandsAndResultType" in traits.names:
        _match_dynamic_sizes(text, traits)
    if text and not formats.directives(text):
        _fix_unspelled_types(text, traits)
    body = [*trait_lines(traits)]
    body += (line for field in every for line in fields.lines(field, constraints))
    body += traits.rules
    for flag, hook in (("hasVerifier", "verify"), ("hasRegionVerifier", "verify_regions")):
        if op.number(flag):
            body.append(hooks.verifier(scope.dialect, scope.names[entry], hook))
    body += _syntax(entry, text, every, constraints)
    decorators = (f"the decorator {name} on `{f.name}`" for f in every for name in f.decorators)
    if left := [*_other_code(op), *decorators, *dict.fromkeys(traits.interfaces)]:
        body.append(Line(note=Note(Gap.CODE, f"left in C++: {', '.join(left)}")))
    subject = f"{scope.dialect}.{op.text('opName')}"
    return Definition(subject, Line(head(entry, scope)), body, doc_of(op))


def _other_code(op: Record) -> Iterator[str]:
    yield from ["folder"] * op.number("hasFolder")
    yield from ["canonicalizer"] * (
        op.number("hasCanonicalizer") | op.number("hasCanonicalizeMethod")
    )
    yield from ["builders"] * bool(op.records("builders"))
    yield from ["methods"] * bool(op.extra_code)
    yield from (f"the derived attribute `{name}`" for name in op.fields_of_class("DerivedAttr"))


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


def _unspelled(text: str, every: Sequence[Field]) -> list[Field]:
    """The values whose types a format leaves out."""
    typed = formats.typed(text)
    return [f for f in every if f.is_value and not {f"${f.name}", f"{f.role}s"} & typed]


def _match_dynamic_sizes(text: str, traits: Traits) -> None:
    """MLIR's `SameOperandsAndResultType` lets `?` match a size, and the prelude's does not."""
    values = [field for field in traits.fields if field.is_value]
    if not all(traits.constraints.admits_dynamic_sizes(field.record) for field in values):
        return
    if text and _unspelled(text, values):
        message = "its format infers types, so they must be equal, where MLIR lets `?` match a size"
        traits.rules.append(Line(note=Note(Gap.DIFFERENCE, message)))
        return
    traits.names[:] = (
        _compatible_types(traits.constraints.scope) if name == "SameOperandsAndResultType" else name
        for name in traits.names
    )
    if first := next((f for f in values if f.role == "operand" and not f.arity), None):
        results = (field for field in values if field.role == "result" and not field.arity)
        traits.rules += (Line(f"default {f.name}.type = {first.name}.type;") for f in results)


def _compatible_types(scope: Scope) -> str:
    def write(name: str) -> Definition:
        encodings = "[t.encoding for t in types(operands + results) if t is AnyRankedTensor]"
        body = [
            Line("traits SameOperandsAndResultElementType, SameOperandsAndResultShape;"),
            Line(f'require same({encodings}), "operands and results must have one encoding";'),
        ]
        return Definition(name, Line(f"trait {name}"), body, "One type, but `?` matches any size.")

    return scope.declare("compatible types", "CompatibleTypes", write)


def _fix_unspelled_types(text: str, traits: Traits) -> None:
    """Where a format leaves a type to the constraint's builder, no other type would survive."""
    known = {f.name for f in traits.fields} - {f.name for f in _unspelled(text, traits.fields)}
    for _ in traits.ties:
        known |= {name for tie in traits.ties if known.intersection(tie) for name in tie}
    for field in traits.fields:
        if field.name not in known and (built := traits.constraints.built(field.record)):
            if field.term.text != built.text:
                message = f"`{field.name}` must have the type that its format implies, {built}"
                traits.rules.append(Line(note=Note(Gap.DIFFERENCE, message)))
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
