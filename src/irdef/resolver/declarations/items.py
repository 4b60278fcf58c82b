"""Types and attributes."""

from __future__ import annotations

import attrs

from irdef.diagnostics import Code
from irdef.diagnostics.phrases import one_line
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Plain
from irdef.model.definitions import Field, Item
from irdef.model.format import Format
from irdef.model.kinds import OptionalKind, Scalar
from irdef.parser import tree

from .. import bodies
from ..expressions import checking
from ..formats.item_format import ItemFormatReader
from ..scope import Scope
from ..symbols import Sort, Symbol
from . import encodings, functions, history, hooks, interfaces, rules
from .op_details import argument_of

_TEXTS = (f.Literal, f.Slot, f.Custom, f.Dimensions)
_ALIAS = OptionalKind(Scalar.STRING)


def item_of(symbol: Symbol) -> Item:
    ask = symbol.ask
    body, ref = ask.body(symbol), ask.ref(symbol)
    parameters = ask.fields(symbol)
    declared = hooks.declared_hooks(body, ref.python_name, symbol.module)
    self_type = _self_type(symbol, body)
    alias = body.setting("alias")
    if alias and "alias" in declared:
        alias[1].error(Code.MISPLACED, "`hook alias` already gives the alias", alias[0].span)
    if body.standard_trait("KeptAsWritten"):
        own = [name for name, field in parameters.items() if field is not self_type]
        has_syntax = "syntax" in declared or any(body.each(tree.Format))
        if own != ["kept_text"] or next(iter(parameters)) != "kept_text" or has_syntax:
            Scope(symbol.module).error(
                Code.MISPLACED,
                f"`{symbol.name.text}` is kept as written, so it has no parameters or syntax",
                symbol.name.span,
                help="remove the trait `KeptAsWritten` to give it those; or else put it first",
            )
    item = Item(
        ref=ref,
        fields=tuple(parameters.values()),
        interfaces=interfaces.base_classes(symbol),
        methods=functions.methods_of(symbol, "fn"),
        span=symbol.name.span,
        doc=symbol.declaration.doc,
        rules=tuple(rules.resolve_rules(body, lambda scope: scope.inside(symbol))),
        builders=functions.methods_of(symbol, "builder"),
        hooks=declared,
        formerly=history.former_names(symbol),
        format=_format(symbol, self_type, "syntax" in declared),
        self_type=self_type,
        encodings=tuple(encodings.encodings_of(symbol, body)),
        is_provisional=body.standard_trait("Provisional") is not None,
        alias=alias and checking.expect(alias[0].value, alias[1].inside(symbol), _ALIAS),
    )
    interfaces.check_conformance(symbol, (*item.fields, *item.methods))
    return attrs.evolve(item, named_by=_named_by(item, body))


def _named_by(item: Item, body: bodies.Body) -> Field | None:
    if (use := body.standard_trait("Named")) is None:
        return None
    node, scope = argument_of(use)
    if node is None:
        return None
    fields = {each.name: each for each in item.fields}
    field = fields.get(one_line(node.span))
    if item.ref.category is not k.Category.TYPE:
        scope.error(Code.MISPLACED, "only a type can be `Named`", node.span)
    elif field is None or field.default or field.constraint.spelling is not Plain.STRING:
        message = "`Named` takes the parameter that holds the name"
        hint = "declare it as `string` or `Optional<string>`, with no default"
        scope.error(Code.WRONG_KIND, message, node.span, help=hint)
    elif item.format and not _opens_with(item.format, field):
        message = "a named type's text must open with its name, so that its body can refer to it"
        hint = f"start the format with `` `<` ${field.name} ``"
        scope.error(Code.INVALID_FORMAT, message, item.format.span, help=hint)
    else:
        scope.refer(node.span, field)
        return field
    return None


def _opens_with(format_: Format, name: Field) -> bool:
    texts = (
        each
        for each in f.flatten(format_.elements)
        if isinstance(each, _TEXTS) or (isinstance(each, f.Params) and each.is_struct)
    )
    match list(texts)[:2]:
        case [f.Literal(_, "<"), f.Slot(_, field)]:
            return field is name
    return False


def _self_type(symbol: Symbol, body: bodies.Body) -> Field | None:
    for node, scope in (each for each in body.each(tree.Field) if bodies.is_self_type(each[0])):
        if symbol.sort is Sort.TYPE:
            scope.error(Code.MISPLACED, "only an attribute has a type of its own", node.span)
        return symbol.ask.fields(symbol).get(node.name.text)
    return None


def written_format(symbol: Symbol, has_hook: bool) -> tuple[tree.Format, Scope] | None:
    """The format that a definition has, unless its own `hook syntax` replaces a template's."""
    chosen = bodies.nearest(list(symbol.ask.body(symbol).each(tree.Format)), "`format`")
    if chosen and has_hook and not chosen[1].expanding:
        message = f"`{symbol.name.text}` has both a format and `hook syntax`"
        chosen[1].error(Code.MISPLACED, message, chosen[0].span, help="keep one")
    return None if has_hook or not chosen else (chosen[0], chosen[1].inside(symbol))


def _format(symbol: Symbol, self_type: Field | None, has_hook: bool) -> Format | None:
    if written := written_format(symbol, has_hook):
        return ItemFormatReader(symbol, self_type, written[1]).read(written[0])
    is_kept = symbol.ask.body(symbol).standard_trait("KeptAsWritten") is not None
    if has_hook or is_kept or symbol.module is symbol.module.world.builtin:
        return None
    scope = Scope(symbol.module).inside(symbol)
    return ItemFormatReader(symbol, self_type, scope).default(symbol.name.span)
