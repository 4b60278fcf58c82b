"""The class of a type or an attribute."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity, Constraint, Plain
from irdef.model.definitions import Class, Field, Item, Op
from irdef.model.kinds import Scalar
from irdef.model.partiality import is_constant, needs_context

from .annotations import HOOK_NAMES, union
from .constraints import parameter_constraint
from .encodings import encodings_table
from .frame import Frame
from .helpers import Helpers, write_result
from .item_syntax import has_syntax_table, syntax_table
from .literals import natural_key, string, strings, tuple_of
from .methods import answering, call_own_hook, declared_methods
from .round_trip import is_unproven
from .rules import item_rules
from .syntax import syntax_methods
from .views import Assignment, ClassView, FunctionView

_SAMPLE = re.compile(r"^```mlir sample\n.*?^```$\n*", re.MULTILINE | re.DOTALL)  # test input


def bases(helpers: Helpers, definition: Class) -> tuple[str, ...]:
    names, category = helpers.names, definition.ref.category
    interfaces = tuple(map(names.class_, definition.interfaces))
    if isinstance(definition, Item) and definition.named_by:
        return (names.support("NamedType"), *interfaces)
    if category is not k.Category.OP:
        is_first = definition.ref.is_open and not any(x.is_open for x in definition.ref.interfaces)
        mixin = [names.support("ItemInterface")] if is_first else []
        return (*mixin, *(interfaces or (names.runtime(category.value.title()),)))
    if definition.ref.is_abstract:
        return interfaces or (names.runtime("OpInterface"),)
    return (names.support("Op"), *interfaces)


def concrete_class(
    helpers: Helpers,
    owner: Op | Item,
    sections: tuple[tuple[Assignment, ...], ...],
    methods: tuple[FunctionView, ...],
) -> ClassView:
    ref, doc = owner.ref, _SAMPLE.sub("", owner.doc).strip()
    name = f"name={string(ref.name)}"
    return ClassView(ref.python_name, bases(helpers, owner), sections, methods, doc, (name,))


def parameter_annotations(helpers: Helpers, definition: Class) -> tuple[Assignment, ...]:
    frame = Frame(helpers)
    return tuple(
        Assignment(
            f"{field.python_name}: {frame.annotation(field.kind, is_stored=True)}", field.doc
        )
        for field in definition.fields
    )


def item_class(helpers: Helpers, item: Item) -> ClassView:
    slots = [field.python_name for field in item.fields]
    constants = [f"__slots__ = {strings(sorted(slots, key=natural_key))}"]
    constants += [f"SELF_TYPE = {string(item.self_type.python_name)}"] if item.self_type else []
    constants += ["_UNPROVEN_SYNTAX = True"] if is_unproven(helpers.grammars, item) else []
    constants += [f"_NAMED_BY = {string(item.named_by.python_name)}"] if item.named_by else []
    symbols = [field.python_name for field in item.fields if _holds_symbols(field.constraint)]
    constants += [f"_SYMBOLS = {strings(symbols)}"] if symbols else []
    alias = item.alias if isinstance(item.alias, e.Const) else None
    constants += [f"_ALIAS = {Frame(helpers).code(alias)}"] if alias else []
    constants += [_constraints(helpers, item)] if item.fields else []
    constants += item_rules(helpers, item)
    constants += encodings_table(helpers, item)
    has_table = has_syntax_table(helpers, item)
    constants += [syntax_table(helpers, item)] if has_table else []
    methods = (
        _get(helpers, item),
        *declared_methods(helpers, item.ref, item.methods, item.builders),
        *_protocol(helpers, item),
        *(() if has_table else syntax_methods(helpers, item)),
    )
    sections = (tuple(map(Assignment, constants)), parameter_annotations(helpers, item))
    return concrete_class(helpers, item, sections, methods)


def _constraints(helpers: Helpers, item: Item) -> str:
    entries = (
        f"{string(field.name)}: {parameter_constraint(helpers, field)}"
        + " | None" * (field.arity is Arity.OPTIONAL)
        for field in item.fields
    )
    table = f"lambda context: {{{', '.join(entries)}}}"
    return f"_CONSTRAINTS = {helpers.names.support('Constraints')}({table})"


def _holds_symbols(constraint: Constraint) -> bool:
    if not k.holds(constraint.kind, Scalar.STRING):
        return False
    parts = (node.constraint for node in e.walk(constraint.test) if isinstance(node, e.Satisfies))
    return constraint.spelling is Plain.SYMBOL or any(map(_holds_symbols, parts))


def _has_plain_default(frame: Frame, field: Field) -> bool:
    """Whether it can stand in the signature, before a module that imports this one is loaded."""
    if field.default is None or not is_constant(field.default) or needs_context(field.default):
        return False
    cases = (each for each in e.walk(field.default) if isinstance(each, e.EnumCase))
    return frame.names.partners.isdisjoint(each.enum.ref.home for each in cases)


def _is_converted(field: Field) -> bool:
    return bool(field.constraint.view and field.constraint.view.wrap)


def _get(helpers: Helpers, item: Item) -> FunctionView:
    names = [field.python_name for field in item.fields]
    frame = Frame(helpers, names)
    filled = [each for each in item.fields if each.default and not _has_plain_default(frame, each)]
    if filled:
        frame.line(f"context = {frame.call('context_of', 'context', *names)}")
    for field in filled:
        frame.guard(
            f"{field.python_name} is None",
            f"{field.python_name} = {frame.code(field.default or e.NONE)}",
        )
    values = (_argument(frame, field) for field in item.fields)
    maker = "converted" if any(map(_is_converted, item.fields)) else "unique"
    frame.line(f"return {frame.call(maker, 'cls', tuple_of(values), 'context')}")
    required_first = sorted(item.fields, key=lambda field: not field.is_required)
    parameters = [_parameter(frame, field) for field in required_first]
    parameters = [
        "cls",
        *parameters,
        "*",
        f"context: {helpers.names.runtime('Context')} | None = None",
    ]
    return frame.finish(
        "get", parameters, item.ref.python_name, [helpers.names.python("classmethod")]
    )


def _parameter(frame: Frame, field: Field) -> str:
    view = field.constraint.view
    kinds = [view.kind] if view and view.wrap else []
    parts = [frame.annotation(kind) for kind in (*kinds, field.constraint.kind)]
    if field.is_required:
        return f"{field.python_name}: {union(parts)}"
    if field.default and _has_plain_default(frame, field):
        return f"{field.python_name}: {union(parts)} = {frame.code(field.default)}"
    parts = [*(part.removesuffix(" | None") for part in parts), "None"]
    return f"{field.python_name}: {union(parts)} = None"


def _argument(frame: Frame, field: Field) -> str:
    holds_reals = k.holds(field.kind, Scalar.FLOAT) and not k.holds(field.kind, Scalar.INT)
    holds_reals &= not _is_converted(field)
    return frame.call("reals", field.python_name) if holds_reals else field.python_name


def _protocol(helpers: Helpers, item: Item) -> Iterator[FunctionView]:
    frame = Frame(helpers, context="self.context")
    if "verify" in item.hooks:
        frame.line(call_own_hook(frame, item.ref, "verify"))
    if frame.lines:
        yield frame.finish("_verify", ["self"])
    if "canonical" in item.hooks:
        frame = Frame(helpers)
        frame.line(
            f"return {call_own_hook(frame, item.ref, 'canonical', HOOK_NAMES.class_(item.ref))}"
        )
        yield frame.finish("_canonical", ["self"], item.ref.python_name)
    if (item.alias and not isinstance(item.alias, e.Const)) or "alias" in item.hooks:
        frame = Frame(helpers, context="self.context")
        if item.alias:
            with answering(frame, [item.alias], "alias"):
                write_result(frame, item.alias)
        else:
            frame.line(f"return {call_own_hook(frame, item.ref, 'alias', 'str | None')}")
        yield frame.finish("_alias", ["self"], f"{helpers.names.python('str')} | None")
