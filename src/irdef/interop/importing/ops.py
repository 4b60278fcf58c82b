"""Ops."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from . import families, fields, formats, hooks
from .catalog import Entry
from .constraints import Constraints
from .directives import Directives
from .draft import Definition, Line, dispensable, doc_of
from .fields import Field
from .items import head
from .notes import Gap, Note
from .records import Record
from .scope import Scope
from .traits import Traits, trait_lines


def definition(entry: Entry, constraints: Constraints) -> Definition:
    op, scope = entry.record, constraints.scope
    every = fields.fields_of(op, constraints)
    text = formats.renamed(op.text("assemblyFormat"), {each.ods_name: each.name for each in every})
    directives = Directives(every, scope)
    text = directives.rewrite(formats.tidied(text))
    for field in every:
        if field.role != "successor" and not field.record.is_a("Property"):
            field.term = constraints.term(field.record)
    traits = Traits(op, every, constraints)
    traits.read()
    if families.has_cpp_syntax(op):
        text = families.as_function(traits)
    inferred = _inferred_types(text, traits) if text else {}
    if "SameOperandsAndResultType" in traits.names:
        inferred |= _match_dynamic_sizes(text, traits)
    body = [*trait_lines(traits)]
    body += (line for field in every for line in fields.lines(field, constraints))
    body += [*traits.rules, *(directives.lines or _result_names(traits))]
    for flag, hook in (("hasVerifier", "verify"), ("hasRegionVerifier", "verify_regions")):
        if op.number(flag):
            body.append(hooks.verifier(scope.dialect, scope.names[entry], hook))
    if text:
        body += (Line(note=note) for note in directives.unwritten.values())
        body.append(_format(entry, text, inferred, traits))
    elif families.has_cpp_syntax(op):
        body.append(_cpp_syntax(entry, every, scope))
    decorators = (f"the decorator {name} on `{f.name}`" for f in every for name in f.decorators)
    if left := [*_other_code(op), *decorators, *dict.fromkeys(traits.interfaces)]:
        body.append(Line(note=Note(Gap.CODE, f"left in C++: {', '.join(left)}")))
    bases = ", ".join(families.template(name, scope) for name in families.names(op))
    first = Line(head(entry, scope) + f": {bases}" * bool(bases))
    return Definition(f"{scope.dialect}.{op.text('opName')}", first, body, doc_of(op))


def _other_code(op: Record) -> Iterator[str]:
    yield from ["folder"] * op.number("hasFolder")
    yield from ["canonicalizer"] * (
        op.number("hasCanonicalizer") | op.number("hasCanonicalizeMethod")
    )
    yield from ["builders"] * bool(op.records("builders"))
    is_only_syntax = families.shared_parser(op) and not op.text("extraClassDeclaration").strip()
    yield from ["methods"] * bool(op.extra_code and not is_only_syntax)
    yield from (f"the derived attribute `{name}`" for name in op.fields_of_class("DerivedAttr"))


def _result_names(traits: Traits) -> list[Line]:
    """ODS names each of several results after its field, unless the op names them itself."""
    results = [field for field in traits.fields if field.role == "result"]
    is_named = len(results) > 1 and any(field.ods_name for field in results)
    if not is_named or "OpAsmOpInterface" in traits.interfaces:
        return []
    return [dispensable(f'name {field.name} = "{field.ods_name}";') for field in results]


def _unspelled(text: str, every: Sequence[Field]) -> list[Field]:
    """The values whose types a format leaves out."""
    typed = formats.typed(text)
    return [f for f in every if f.is_value and not {f"${f.name}", f"{f.role}s"} & typed]


def _match_dynamic_sizes(text: str, traits: Traits) -> dict[str, str]:
    """MLIR's `SameOperandsAndResultType` lets `?` match a size, and the prelude's does not.

    Gives the types that the format then has to infer.
    """
    values = [field for field in traits.fields if field.is_value]
    if not all(traits.constraints.admits_dynamic_sizes(field.record) for field in values):
        return {}
    unspelled = _unspelled(text, values) if text else []
    source = next((f for f in values if f not in unspelled and not f.arity), None)
    if unspelled and (not source or any(f.arity and f.role == "result" for f in unspelled)):
        message = "its format infers types, so they must be equal, where MLIR lets `?` match a size"
        traits.rules.append(Line(note=Note(Gap.DIFFERENCE, message)))
        return {}
    traits.names[:] = (
        _compatible_types(traits.constraints.scope) if name == "SameOperandsAndResultType" else name
        for name in traits.names
    )
    if first := next((f for f in values if f.role == "operand" and not f.arity), None):
        results = (field for field in values if field.role == "result" and not field.arity)
        traits.rules += (Line(f"default {f.name}.type = {first.name}.type;") for f in results)
    return {field.name: f"{source.name}.type" for field in unspelled} if source else {}


def _compatible_types(scope: Scope) -> str:
    def write(name: str) -> Definition:
        encodings = "[t.encoding for t in types(operands + results) if t is AnyRankedTensor]"
        body = [
            Line("traits SameOperandsAndResultElementType, SameOperandsAndResultShape;"),
            Line(f'require same({encodings}), "operands and results must have one encoding";'),
        ]
        return Definition(name, Line(f"trait {name}"), body, "One type, but `?` matches any size.")

    return scope.declare("compatible types", "CompatibleTypes", write)


def _inferred_types(text: str, traits: Traits) -> dict[str, str]:
    """Those that a format leaves to a constraint's builder, where the constraint admits more."""
    known = {f.name for f in traits.fields} - {f.name for f in _unspelled(text, traits.fields)}
    for _ in traits.ties:
        known |= {name for tie in traits.ties if known.intersection(tie) for name in tie}
    inferred = {}
    for field in traits.fields:
        built = None if field.name in known else traits.constraints.built(field.record)
        if built and field.term.text != built.text:
            inferred[field.name] = built.text
            if field.role == "result" and not field.arity:
                traits.rules.append(dispensable(f"default {field.name}.type = {built};"))
    return inferred


def _cpp_syntax(entry: Entry, every: Sequence[Field], scope: Scope) -> Line:
    message = "uses the generic form, since its syntax is written in C++"
    roles = {field.role for field in every}
    more = "".join(f" {role}s" for role in ("successor", "region") if role in roles)
    start = formats.statement(f"operands attr-dict `:` functional-type(operands, results){more}")
    if family := families.of_syntax(entry.record, scope):
        return Line(note=Note(Gap.PARSER, message, start, families.template(family, scope)))
    return hooks.syntax(scope.dialect, scope.names[entry], Note(Gap.PARSER, message, start))


def _format(entry: Entry, text: str, inferred: dict[str, str], traits: Traits) -> Line:
    """An op with other types than those that are `inferred` prints in the generic form."""
    constraints, scope = traits.constraints, traits.constraints.scope
    for field in traits.fields:
        if field.keyword:
            text = re.sub(rf"\${field.name}\b\^?", rf"`{field.keyword}` `<` \g<0> `>`", text)
        if field.term.item and not _is_stripped(field, constraints):
            element = f"type(${field.name})" if field.is_value else f"${field.name}"
            text = text if field.is_value and field.arity else formats.qualify(text, element)
    text += "".join(f" let(type(${name}) = {value})" for name, value in inferred.items())
    statement = formats.statement(text)

    def generic(why: str, gap: Gap = Gap.FORMAT) -> Line:
        note = Note(gap, f"uses the generic form, since {why}", statement)
        return hooks.syntax(scope.dialect, scope.names[entry], note)

    for field in traits.fields:
        if field.has_own_syntax and field.name in formats.variables(text):
            return generic(f"C++ prints the property `{field.name}`", Gap.PARSER)
    return Line(statement, fallback=generic)


def _is_stripped(field: Field, constraints: Constraints) -> bool:
    """ODS leaves out the name of a type or attribute only where C++ holds it by its own class."""
    cpp_class = field.record.text("cppType" if field.is_value else "storageType")
    entry = constraints.scope.catalog.find(cpp_class, constraints.scope.dialect)
    return entry is not None and entry.sort in ("type", "attr")
