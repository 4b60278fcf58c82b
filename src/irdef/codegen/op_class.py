"""The class of an op."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.definitions import Op, Role, Segments

from .helpers import Helpers
from .item_class import concrete_class
from .literals import mapping, string, strings
from .methods import declared_methods
from .op_constructor import constructor
from .op_fields import adaptor, declarations
from .op_methods import fixed_names, protocol_methods
from .round_trip import is_unproven
from .syntax import has_plain_syntax, syntax_methods
from .views import Assignment, ClassView


def op_class(helpers: Helpers, op: Op, rules: Iterable[str] = ()) -> ClassView:
    """Its sections are its constants, and then its fields."""
    fields = (*declarations(helpers, op), *adaptor(helpers, op))
    sections = tuple(map(Assignment, (*_constants(helpers, op), *rules))), fields
    methods = (
        constructor(helpers, op),
        *declared_methods(helpers, op.ref, op.methods, op.builders),
        *protocol_methods(helpers, op),
        *syntax_methods(helpers, op),
    )
    return concrete_class(helpers, op, sections, methods)


def _constants(helpers: Helpers, op: Op) -> Iterator[str]:
    yield "__slots__ = ()"
    if op.traits:
        yield f"TRAITS = {helpers.names.support('traits')}({', '.join(map(string, op.traits))})"
    if names := fixed_names(op):
        yield f"RESULT_NAMES = {strings(names)}"
    if sized := [role.value for role in op.segments if op.segments[role] is Segments.SIZED]:
        yield f"SIZED = {strings(sized)}"
    if plain := [each for each in op.fields if each.constraint.is_property]:
        refs = (k.sole_class(each.kind) if k.is_enum(each.kind) else None for each in plain)
        enums = (ref and helpers.names.class_(ref) for ref in refs)
        pairs = (f"{string(each.name)}: {enum}" for each, enum in zip(plain, enums, strict=True))
        frozen = helpers.names.imported("types", "MappingProxyType")
        yield f"_PLAIN_PROPERTIES = {frozen}({{{', '.join(pairs)}}})"
        elements = f.flatten(op.format.elements) if op.format else []
        listed = [each.name for each in plain if each not in f.fields_spelled(elements)]
        if listed and not any(isinstance(each, f.PropDict) for each in elements):
            yield f"_LISTED_PROPERTIES = {strings(listed)}"
    if flags := [each.name for each in op.fields if each.is_unit_property]:
        yield f"_UNIT_PROPERTIES = {strings(flags)}"
    if former := [
        (name, each.name) for each in op.having(Role.ATTRIBUTE) for name in each.formerly
    ]:
        frozen = helpers.names.imported("types", "MappingProxyType")
        yield f"_FORMERLY = {frozen}({mapping(former)})"
    if op.default_dialect:
        yield f"DEFAULT_DIALECT = {string(op.default_dialect)}"
    if is_unproven(helpers.grammars, op):
        yield "_UNPROVEN_SYNTAX = True"
    if not has_plain_syntax(op):
        yield "_PLAIN_SYNTAX = False"
    if words := helpers.grammars.last_words(op):
        yield f"_LAST_WORDS = {strings(words)}"
