"""For the index: the names in statements that no op ends up with, as in templates and traits."""

from __future__ import annotations

from collections.abc import Iterable

from irdef.model import expr as e
from irdef.model.kinds import Scalar
from irdef.parser import tree

from ..expressions import checking, meanings, terms
from ..formats.item_format import ItemFormatReader
from ..formats.op_format import OpFormatReader
from ..overriding import Entry
from ..queries import Fields
from ..report import Report
from ..scope import Scope, standalone
from ..symbols import Module, Sort
from . import fields, functions


def index_templates(module: Module) -> None:
    """Findings are dropped: without an op, what is wrong here may be right."""
    report, module.world.report = module.world.report, Report()
    for symbol in (*module.declared(Sort.TEMPLATE), *module.declared(Sort.TRAIT)):
        body, found = fields.on_its_own(symbol)
        _index([*body.entries, *body.replaced], found)
    for symbol in module.declared(Sort.FRAGMENT):
        scope = standalone(symbol)
        _index(((item, scope) for item in symbol.declaration.body), Fields())
    for sort in (Sort.OP, Sort.TYPE, Sort.ATTRIBUTE):
        for symbol in module.declared(sort):
            _index(symbol.ask.body(symbol).replaced, symbol.ask.layout(symbol))
    module.world.report = report


def _index(entries: Iterable[Entry], found: Fields) -> None:
    for item, outer in entries:
        scope = outer.but(fields=found.by_name, this=e.This(Scalar.UNKNOWN), is_partial=True)
        match item:
            case tree.Format():
                _index_format(item.elements or (), scope)
            case tree.Field(term=term) if term:
                terms.term(term, scope)
            case tree.Local():
                terms.term(item.term, scope)
                checking.check(item.value, scope)
            case tree.Function():
                functions.resolve_function(item, item.name.text, scope)
            case tree.Proviso():
                meanings.condition(item.condition, scope)
            case tree.Assignment(keyword="meaning"):
                checking.check(item.target, scope)
                meanings.expect(item.value, scope)
            case tree.Assignment():
                checking.check(item.target, scope)
                checking.check(item.value, scope.but(is_building=True))
            case tree.Listing(keyword="effects"):
                for effect in item.items:
                    for target in effect.arguments if isinstance(effect, tree.Call) else ():
                        checking.check(target, scope)


def _index_format(elements: Iterable[tree.Element], scope: Scope) -> None:
    for element in elements:
        match element:
            case tree.Variable(span, name):
                scope.offer(span, "field", scope.fields)
                if name in scope.fields:
                    scope.refer(span, scope.fields[name])
                else:
                    scope.follow(tree.Name(span, name))
            case tree.Directive(_, word, arguments):
                every = (*OpFormatReader.DIRECTIVES, *ItemFormatReader.DIRECTIVES)
                if fragment := word.text not in every and scope.module.find(
                    Sort.FRAGMENT, word.text
                ):
                    scope.refer(word.span, fragment)
                scope.offer(word.span, "directive", (*every, *scope.module.names(Sort.FRAGMENT)))
                _index_format(arguments or (), scope)
            case tree.Custom(_, directive, given):
                scope.find(directive, Sort.DIRECTIVE)
                _index_format(given, scope)
            case tree.Computed(_, _, target, value):
                _index_format([target] if target else [], scope)
                checking.check(value, scope)
            case tree.Group(_, then, otherwise) | tree.Repeat(_, then, otherwise):
                _index_format(then + otherwise, scope)
            case tree.Oilist(_, clauses) | tree.Either(_, clauses):
                _index_format((each for clause in clauses for each in clause), scope)
