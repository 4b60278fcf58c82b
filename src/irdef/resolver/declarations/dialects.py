"""A whole spec, resolved."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.diagnostics import Code, Span
from irdef.model import expr as e
from irdef.model.definitions import Declared, Dialect, Fragment
from irdef.model.kinds import Scalar
from irdef.parser import tree

from .. import bodies
from ..expressions import terms
from ..scope import Scope, standalone
from ..symbols import Module, Sort, Symbol
from . import (
    encodings,
    fields,
    functions,
    history,
    hooks,
    implementations,
    interfaces,
    items,
    patterns,
    python_names,
    rules,
)
from .unexpanded import index_templates

_GENERIC_SORTS = (Sort.CONSTRAINT, Sort.TEMPLATE, Sort.TRAIT)
_CLASS_SORTS = (Sort.ENUM, Sort.INTERFACE, Sort.TYPE, Sort.ATTRIBUTE, Sort.OP)
_MODULE_NAMES = ("dialect", "hooks")


def dialect_of(module: Module, imports: Sequence[Dialect], with_patterns: bool) -> Dialect:
    """Meaningful only if nothing was reported."""
    header = bodies.Body("dialect")
    if module.header:
        _check_heading(module.header, Scope(module))
        header.add_definition(module.header, Scope(module))
    for sort in (*_CLASS_SORTS[1:], Sort.TEMPLATE, Sort.TRAIT):
        for symbol in module.declared(sort):
            _check_heading(symbol.declaration, Scope(module))
    declared, ask = module.declared, module.world.ask
    plain = [symbol for symbol in declared(Sort.CONSTRAINT) if not symbol.declaration.generics]
    for symbol in declared(Sort.FOREIGN):
        hooks.claim(symbol.name.text, symbol.name.span, Scope(module), module)
        functions.methods_of(symbol, "fn")
    written = [s for s in declared(Sort.DIRECTIVE) if s.declaration.parameters is not None]
    own_interfaces = map(interfaces.interface_of, declared(Sort.INTERFACE))
    dialect = Dialect(
        home=module.home,
        spec=module.spec,
        extension=module.extension,
        replaced=module.replaced,
        span=module.header.name.span if module.header else Span(module.spec.source, 0, 0),
        names=tuple(
            Declared(sort.value, s.name.text, s.name.span) for sort in Sort for s in declared(sort)
        ),
        doc=module.header.doc if module.header else "",
        imports=imports,
        profiles=tuple(symbol.name.text for symbol in declared(Sort.PROFILE)),
        enums=tuple(map(ask.enum, declared(Sort.ENUM))),
        interfaces=tuple(sorted(own_interfaces, key=lambda each: len(each.ref.interfaces))),
        types=tuple(map(items.item_of, declared(Sort.TYPE))),
        attributes=tuple(map(items.item_of, declared(Sort.ATTRIBUTE))),
        ops=tuple(map(ask.op, declared(Sort.OP))),
        implementations=implementations.implementations_of(module),
        constraints={symbol.name.text: ask.term(symbol).constraint for symbol in plain},
        functions=tuple(filter(None, map(ask.function, declared(Sort.FUNCTION)))),
        tables=tuple(filter(None, map(ask.table, declared(Sort.TABLE)))),
        directives=tuple(map(ask.directive, written)),
        foreign_classes=tuple(map(ask.ref, declared(Sort.FOREIGN))),
        fragments=tuple(map(_fragment, declared(Sort.FRAGMENT))),
        patterns=patterns.patterns_of(module) if with_patterns else (),
        is_provisional=_is_provisional(header, module),
        allows_unknown_ops=header.standard_trait("AllowsUnknownOps") is not None,
        version=history.version_of(header),
        hooks=hooks.declared_hooks(header, None, module),
        hooks_module=hooks.hooks_module(header, module),  # last, when every hook is known
    )
    for group in (dialect.types, dialect.attributes):
        encodings.check_codes(group, Scope(module))
    history.check_former_names(dialect, Scope(module))
    for sort in _GENERIC_SORTS:
        for symbol in declared(sort):
            if symbol not in module.world.used and symbol not in plain:
                _check_unused(symbol)
    if module.world.index:
        index_templates(module)
    _check_python_names(module, dialect)
    return dialect


def _fragment(symbol: Symbol) -> Fragment:
    definition: tree.Definition = symbol.declaration
    names = [each.name for each in definition.generics]
    Scope(symbol.module).check_distinct("parameter", names)
    usage = f"{symbol.name.text}({', '.join(f'${each.text}' for each in names)})"
    texts = (each.text_span.text for each in definition.body if isinstance(each, tree.Format))
    return Fragment(usage, next(texts, ""), definition.doc)


def _is_provisional(header: bodies.Body, module: Module) -> bool:
    marked = header.standard_trait("Provisional")
    allowed = marked, header.standard_trait("AllowsUnknownOps")
    if module.header and any(use not in allowed for use in header.traits.values()):
        message = "the only traits of a dialect are `Provisional` and `AllowsUnknownOps`"
        Scope(module).error(Code.MISPLACED, message, module.header.name.span)
    return marked is not None or module.is_first_import


def _check_heading(definition: tree.Definition, scope: Scope) -> None:
    is_generic = definition.keyword in ("template", "trait")
    scope.check_distinct("generic", (generic.name for generic in definition.generics))
    if definition.generics and not is_generic:
        message = "only a template, a trait or a constraint has generics"
        scope.error(Code.MISPLACED, message, definition.generics[0].span)
    for generic in definition.generics[:-1]:
        if generic.variadic:
            scope.error(
                Code.MISPLACED, "only the last generic can take many arguments", generic.span
            )
    if definition.python_name and (is_generic or definition.keyword == "dialect"):
        scope.error(Code.MISPLACED, "this has no Python class to name", definition.python_name.span)


def _check_unused(symbol: Symbol) -> None:
    """A generic definition is checked wherever it is used. With no use, check what can be."""
    if symbol.sort is Sort.CONSTRAINT:
        terms.declared(symbol, standalone(symbol), symbol.name.text)
        return
    body, found = fields.on_its_own(symbol)
    this = e.This(Scalar.UNKNOWN)
    rules.resolve_rules(
        body, lambda inner: inner.but(fields=found.by_name, this=this, is_partial=True)
    )


def _check_python_names(module: Module, dialect: Dialect) -> None:
    report = module.world.report
    top = python_names.Namespace(report, "rename one, or give it a Python name with `as`")
    for sort in _CLASS_SORTS:
        for symbol in module.declared(sort):
            python_name = symbol.ask.ref(symbol).python_name
            span = (getattr(symbol.declaration, "python_name", None) or symbol.name).span
            python_names.check_class_name(python_name, span, report)
            top.claim(python_name, f"{sort.value} {symbol.name.text}", span)
    for symbol in module.declared(Sort.FOREIGN):
        python_names.check_class_name(symbol.name.text, symbol.name.span, report)
    for function in dialect.functions:
        if function.is_hook:
            top.claim(function.python_name, function.name, function.span)
            if function.python_name in _MODULE_NAMES:
                message = f"the generated module needs the name `{function.python_name}` itself"
                Scope(module).error(Code.PYTHON_NAME, message, function.span, help="rename this")
    for definition in (*dialect.interfaces, *dialect.types, *dialect.attributes, *dialect.ops):
        python_names.check_members(definition, report)
