"""The statements of a definition, with its templates and traits written out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import attrs

from irdef.diagnostics import Code, Label, Span
from irdef.diagnostics.phrases import article, listing, one_line
from irdef.parser import tree
from irdef.parser.errors import ODS_LET

from .overriding import SYNTAX, Entry, merged, subjects
from .scope import Bound, Scope, split_application
from .symbols import Sort, Symbol, duplicate

S = TypeVar("S", bound=tree.BodyItem)

MAX_STATEMENTS = 10_000

_ITEM = "param traits implements require format alias hook fn builder let local"
_ALLOWED = {
    owner: frozenset(words.split())
    for owner, words in {
        "op": "operand result attr region successor traits implements effects require validate "
        "default name format hook fn builder let local meaning poison undefined either_zero",
        "type": _ITEM,
        "attr": _ITEM,
        "interface op": "implements require fn",
        "interface type": "param implements require fn",
        "interface attr": "param implements require fn",
        "implementation": "fn",
        "hook class": "fn",
        "dialect": "traits hooks hook version",
        "fragment": "local format",
        "constraint": "unwrap wrap spelled",
    }.items()
}
_ALLOWED["template"] = _ALLOWED["trait"] = _ALLOWED["op"] | _ALLOWED["type"]


def statements_of(owner: str) -> list[str]:
    """The words that can start a statement in a body."""
    return sorted(_ALLOWED.get(owner, frozenset()) - {"builder"})


def _keyword_of(item: tree.BodyItem) -> str:
    match item:
        case tree.Field():
            return item.role
        case tree.Format():
            return "format"
        case tree.Local():
            return "local"
        case tree.Function():
            return "builder" if item.is_builder else "fn"
    return item.keyword


@attrs.frozen
class TraitUse:
    symbol: Symbol
    scope: Scope  # of its body, where its generics are bound


@attrs.define
class Body:
    owner: str
    entries: list[tuple[tree.BodyItem, Scope]] = attrs.Factory(list)
    traits: dict[tuple[str, ...], TraitUse] = attrs.Factory(dict)
    interfaces: dict[Symbol, Span] = attrs.Factory(dict)
    replaced: list[Entry] = attrs.Factory(list)  # by an `extend`
    is_whole: bool = True  # else an error took part of it, and what is missing is no news

    @classmethod
    def of(cls, owner: str, entries: Iterable[tuple[tree.BodyItem, Scope]]) -> Body:
        body = cls(owner)
        for item, scope in entries:
            body.add(item, scope)
        return body

    def each(self, kind: type[S], keyword: str | None = None) -> Iterator[tuple[S, Scope]]:
        for item, scope in self.entries:
            if isinstance(item, kind) and (keyword is None or keyword == _keyword_of(item)):
                yield item, scope

    def listed(self, keyword: str) -> Iterator[tuple[tree.Expr, Scope]]:
        for item, scope in self.each(tree.Listing, keyword):
            yield from ((node, scope) for node in item.items)

    def setting(self, keyword: str) -> tuple[tree.Setting, Scope] | None:
        return nearest(list(self.each(tree.Setting, keyword)), f"`{keyword}`")

    def standard_trait(self, name: str) -> TraitUse | None:
        return next((use for use in self.traits.values() if use.symbol.full_name == name), None)

    def add(self, item: tree.BodyItem, scope: Scope) -> None:
        keyword = _keyword_of(item)
        if keyword not in _ALLOWED[self.owner]:
            self._report_misplaced(keyword, item.span, scope)
        elif isinstance(item, tree.Listing) and keyword == "traits":
            for node in item.items:
                self.include(node, scope, Sort.TRAIT)
        elif isinstance(item, tree.Listing) and keyword == "implements":
            for node in item.items:
                self._implement(node, scope)
        else:
            self.entries.append((item, scope))

    def _report_misplaced(self, keyword: str, span: Span, scope: Scope) -> None:
        self.is_whole = False
        allowed = listing(statements_of(self.owner))
        message = f"`{keyword}` has no place in {article(self.owner)}"
        scope.error(Code.MISPLACED, message, span, help=f"it can hold {allowed}")

    def add_definition(self, definition: tree.Definition, scope: Scope) -> None:
        start, name = len(self.entries), definition.name.span
        is_enum_attribute = definition.keyword == "attr" and enum_base(definition, scope)
        self._add_all(definition, () if is_enum_attribute else definition.bases, scope)
        for node, match in scope.module.extends.get(name, {}).items():
            is_shared = len(node.names) > 1 or "*" in match.text
            self._extend(node, start, scope.but(extended=name) if is_shared else scope)

    def _add_all(
        self, node: tree.Definition | tree.Extend, bases: Sequence[tree.Expr], scope: Scope
    ) -> None:
        self.is_whole &= node.is_whole
        for base in bases:
            self.include(base, scope, Sort.TEMPLATE, Sort.TRAIT)
        for item in node.body:
            match item:
                case tree.Assignment(keyword="let", target=tree.Name() as name) if (
                    "let" in _ALLOWED[self.owner]
                ):
                    scope = _naming(name, item.value, node, scope)
                case _:
                    self.add(item, scope)

    def _extend(self, node: tree.Extend, start: int, scope: Scope) -> None:
        """The entries from `start` on are those of the definition that it extends."""
        middle = len(self.entries)
        self._add_all(node, node.bases, scope)
        old, new = self.entries[start:middle], self.entries[middle:]
        self.entries[start:], replaced = merged(old, new, scope)
        self.replaced += replaced
        scope.module.replaced.update(item.span for item, _ in replaced)
        if any(_gives_syntax(item) for item, inner in new if not inner.in_trait):
            self._stop_keeping()
            for item in node.body:  # which may ask for `Provisional` itself
                if _keyword_of(item) == "traits":
                    self.add(item, scope)

    def _stop_keeping(self) -> None:
        """Take away the trait `KeptAsWritten`, with all that it brought."""
        if kept := self.standard_trait("KeptAsWritten"):

            def stays(scope: Scope) -> bool:
                return kept.symbol not in dict(scope.expanding)

            self.entries = [entry for entry in self.entries if stays(entry[1])]
            self.entries.sort(key=lambda entry: is_self_type(entry[0]))
            self.traits = {key: use for key, use in self.traits.items() if stays(use.scope)}

    def include(self, node: tree.Expr, scope: Scope, *sorts: Sort) -> None:
        target, scope = scope.follow(node)
        if isinstance(target, tree.ListOf):
            for item in target.items:
                self.include(item, scope, *sorts)
            return
        head, arguments = split_application(target) if target else (None, ())
        symbol = self._find(head, scope, *sorts)
        inner = scope.expand(symbol, (target or node).span, arguments) if symbol else None
        if len(self.entries) + len(self.traits) > MAX_STATEMENTS:
            if self.is_whole:
                message = f"written out, this is past the limit of {MAX_STATEMENTS:,} statements"
                scope.error(
                    Code.LIMIT, message, scope.expanding[0][1] if scope.expanding else node.span
                )
            inner = None
        if symbol is None or inner is None:
            self.is_whole = False
            return
        key = (symbol.full_name, *(_identity(argument, scope) for argument in arguments))
        if key not in self.traits:
            self.traits[key] = TraitUse(symbol, inner)
            self.add_definition(symbol.declaration, inner)

    def _implement(self, node: tree.Expr, scope: Scope) -> None:
        target, scope = scope.follow(node)
        symbol = self._find(target, scope, Sort.INTERFACE)
        if symbol is None:
            self.is_whole = False
            return
        wanted = self.owner.removeprefix("interface ")
        actual = symbol.declaration.keyword.removeprefix("interface ")
        if wanted not in (actual, "trait", "template"):
            scope.error(
                Code.WRONG_KIND,
                f"`{symbol.name.text}` is for {article(actual)}, not for {article(wanted)}",
                node.span,
                see=[Label(symbol.name.span, "the interface is declared here")],
            )
        elif (inner := scope.expand(symbol, node.span, ())) and symbol not in self.interfaces:
            self.interfaces[symbol] = scope.site(node.span)
            self._inherit(symbol.declaration, inner)

    def _inherit(self, interface: tree.Definition, scope: Scope) -> None:
        """An interface brings its rules, and the interfaces that it implements."""
        for item in interface.body:
            if _keyword_of(item) in ("require", "implements"):
                self.add(item, scope)

    def _find(self, node: tree.Expr | None, scope: Scope, *sorts: Sort) -> Symbol | None:
        if isinstance(node, tree.Name):
            return scope.find(node, *sorts)
        if node:
            message = f"`{one_line(node.span)}` is not the name of {article(sorts[0].value)}"
            scope.error(Code.WRONG_KIND, message, node.span)
        return None


def is_self_type(item: tree.BodyItem) -> bool:
    term = item.term if isinstance(item, tree.Field) else None
    while isinstance(term, tree.Where):
        term = term.base
    head = term and split_application(term)[0]
    return isinstance(head, tree.Name) and head.text == "SelfType"


def _gives_syntax(item: tree.BodyItem) -> bool:
    is_parameter = isinstance(item, tree.Field) and not is_self_type(item)
    return is_parameter or SYNTAX in subjects(item)


def _naming(
    name: tree.Name, value: tree.Expr, owner: tree.Definition | tree.Extend, scope: Scope
) -> Scope:
    """The scope after a `let`. Its value is read at each use, as a generic's argument is."""
    fields = (item.name for item in owner.body if isinstance(item, tree.Field))
    for other in (*(bound.name for bound in scope.generics.values()), *fields):
        if other.text == name.text:
            scope.world.report.add(duplicate("`let`", name, other.span))
    # What nothing uses is never checked, so ODS's `let summary = "..."` would pass in silence.
    later = name.span.source.text[value.span.end : owner.span.end]
    if owner.is_whole and not re.search(rf"\b{name.text}\b", later):
        scope.error(
            Code.MISPLACED, f"nothing after this uses `{name.text}`", name.span, help=ODS_LET
        )
    scope.refer(name.span, name.span)
    return scope.but(generics={**scope.generics, name.text: Bound(name, value, scope, is_let=True)})


def _identity(node: tree.Expr, scope: Scope) -> str:
    """A key for an argument: the same key means the same meaning."""
    target, inner = scope.follow(node)
    is_plain = isinstance(target, tree.Name | tree.Constant) or not inner.generics
    place = (id(target), *(id(use) for _, use in inner.expanding))
    return scope.written(node) if is_plain else str(place)


def enum_base(definition: tree.Definition, scope: Scope) -> Symbol | None:
    """The enum of `attr checks: Checks`."""
    match definition.bases:
        case (tree.Name(_, name),):
            symbol = scope.module.find(Sort.ENUM, name)
            return symbol if symbol and symbol.sort is Sort.ENUM else None
    return None


def resolve_body(symbol: Symbol) -> Body:
    body, scope = Body(symbol.declaration.keyword), Scope(symbol.module)
    if symbol.sort is Sort.INTERFACE:  # so that implementing itself is a cycle
        scope = scope.but(expanding=((symbol, symbol.name.span),))
    body.add_definition(symbol.declaration, scope)
    return body


def nearest(entries: Sequence[tuple[S, Scope]], what: str) -> tuple[S, Scope] | None:
    """Of several statements that say one thing, an op's own replaces its template's."""
    if not entries:
        return None
    chosen = min(reversed(entries), key=lambda entry: len(entry[1].expanding))
    for item, scope in entries:
        if item is not chosen[0] and scope.expanding == chosen[1].expanding:
            see = [Label(item.span, "first given here")]
            message = f"{what} is given twice"
            scope.error(Code.DUPLICATE_NAME, message, chosen[0].span, see=see, help="keep one")
    return chosen
