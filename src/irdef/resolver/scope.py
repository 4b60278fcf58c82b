"""What names mean at one place in a spec, and how errors there are reported."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from irdef.diagnostics import Code, Diagnostic, Fix, Label, Span
from irdef.diagnostics.phrases import article, counted, listing, one_line, suggest
from irdef.model.definitions import Field
from irdef.model.expr import Expr, Narrow, This
from irdef.model.kinds import Instance
from irdef.parser import tree

from .ods_names import ODS_ADVICE
from .queries import MAX_DEPTH, Queries, is_too_deep
from .symbols import Module, Sort, Symbol, World, duplicate

_MAX_READINGS = 10_000
_MAX_SUGGESTIONS = 200  # in one run, since each compares a name with all the others


@attrs.frozen
class Bound:
    """The argument for a generic: text to be read where it was written, as often as it is used."""

    name: tree.Name  # of the generic
    node: tree.Expr | None  # None while a definition is checked on its own
    scope: Scope
    is_variadic: bool = False
    is_let: bool = False


class Scope(NamedTuple):
    module: Module
    generics: Mapping[str, Bound] = {}
    variables: Mapping[str, Expr] = {}
    binders: Mapping[str, Span] = {}  # where the variables are named; kept only for an index
    fields: Mapping[str, Field] = {}
    this: Expr | None = None  # the op, type or attribute whose body this is
    facts: Mapping[Expr, Narrow] = {}
    expanding: tuple[tuple[Symbol, Span], ...] = ()  # each with where it was named, outermost first
    extended: Span | None = None  # in an `extend` that serves several: the name of the one at hand
    is_validating: bool = False
    is_format: bool = False
    is_building: bool = False  # a call may make an op
    is_partial: bool = False  # the owner may have fields that are not known here
    has_alternative: bool = False  # before an `or`, where a test may be one that never holds
    loop_depth: int = 0

    @property
    def world(self) -> World:
        return self.module.world

    @property
    def ask(self) -> Queries:
        return self.module.world.ask

    @property
    def in_trait(self) -> bool:
        return bool(self.expanding) and self.expanding[-1][0].sort is Sort.TRAIT

    @property
    def in_fragment(self) -> bool:
        return bool(self.expanding) and self.expanding[-1][0].sort is Sort.FRAGMENT

    @property
    def is_shared(self) -> bool:
        """Whether other definitions may read the same text."""
        return bool(self.expanding or self.extended)

    def but(self, **changes: Any) -> Scope:
        return self._replace(**changes)

    def within(self, user: Scope) -> Scope:
        """This scope, with what `user` knows of the owner."""
        return self.but(
            fields=user.fields,
            this=user.this,
            facts=user.facts,
            is_validating=user.is_validating,
            is_format=user.is_format,
            is_building=user.is_building,
            is_partial=user.is_partial,
        )

    def inside(self, owner: Symbol) -> Scope:
        """The scope of a statement, with the fields of the definition that it ends up in."""
        return self.but(
            fields=self.ask.fields(owner),
            this=This(Instance((self.ask.ref(owner),))),
            is_partial=not self.ask.body(owner).is_whole,
        )

    def closed(self) -> Scope:
        """This scope for a constraint, which must not depend on any op or variable."""
        return Scope(self.module, self.generics, expanding=self.expanding)

    def site(self, span: Span) -> Span:
        """The span itself or, if it was reached by way of another file, where that way began."""
        if not self.expanding:
            return span
        use = self.expanding[0][1]
        return span if span.source in (use.source, self.world.extensions.get(use.source)) else use

    def error(
        self,
        code: Code,
        message: str,
        span: Span,
        label: str = "",
        *,
        see: Iterable[Label] = (),
        help: str | None = None,
        fix: Fix | None = None,
    ) -> None:
        primary, secondary = Label(span, label), tuple(see)
        if self.expanding:
            symbol, use = self.expanding[0]
            through = Label(use, f"in this use of `{symbol.name.text}`")
            if self.site(span) is use:
                primary, secondary, fix = through, (primary, *secondary), None
            elif use != symbol.name.span:
                secondary += (through,)
        if self.extended:
            secondary += (Label(self.extended, "as it applies to this"),)
            fix = fix and attrs.evolve(fix, is_safe=False)
        self.world.report.add(
            Diagnostic(code, message, primary, secondary, help, fix), self.extended
        )

    def may_read(self, node: tree.Expr) -> bool:
        """A generic's argument is read at each use, and the middle of `a < b < c` twice."""
        owner = self.expanding[0][1] if self.expanding else self.extended or node.span.source
        world = self.module.world
        if world.overrun and owner in world.overrun:
            return False
        counts = world.readings.setdefault(owner, {})
        counts[node] = count = counts.get(node, 0) + 1
        if count > _MAX_READINGS:
            world.overrun.add(owner)
            message = f"written out, this is repeated past the limit of {_MAX_READINGS:,} times"
            self.error(Code.LIMIT, message, node.span, help="move what repeats it into a `fn`")
        return count <= _MAX_READINGS

    def declare(self, thing: Hashable, name: tree.Name) -> None:
        if self.world.index:
            self.world.index.declare(thing, name.span)

    def refer(self, use: Span, thing: Hashable) -> None:
        """Note what a name stands for: a symbol, another name's span, or something declared."""
        if not (index := self.world.index):
            return
        if isinstance(thing, Symbol):
            header, start = thing.module.header, use.start + use.text.startswith(("!", "#"))
            if header and use.text.lstrip("!#") == thing.full_name != thing.name.text:
                dialect = Span(use.source, start, start + len(header.name.text))
                index.refer(dialect, header.name.span)
            thing = thing.name.span
        index.refer(use, thing)

    def offer(self, use: Span, noun: str, names: Iterable[str]) -> None:
        """Note what could stand in place of a name that was not found."""
        if self.world.index:
            self.world.index.offer(use, noun, names)

    def naming(self, variables: Iterable[tree.Name]) -> Scope:
        """This scope, knowing where the variables that it is about to get are named."""
        if not self.world.index:
            return self
        binders = {name.text: name.span for name in variables}
        for span in binders.values():
            self.refer(span, span)
        return self.but(binders={**self.binders, **binders})

    def find(self, name: tree.Name | tree.SigilName, *sorts: Sort) -> Symbol | None:
        """The symbol that a name stands for, which must be of one of the sorts."""
        symbol = self.module.find(sorts[0], name.text)
        if symbol and symbol.sort in sorts:
            self.refer(name.span, symbol)
            return symbol
        self.report_unknown(name, *sorts)
        return None

    def report_unknown(
        self, name: tree.Name | tree.SigilName, *sorts: Sort, also: Iterable[str] = ()
    ) -> None:
        also = list(also)
        for sort in sorts:
            self.offer(name.span, sort.value, self.module.names(sort))
        self.offer(name.span, sorts[0].value, also)
        if self.module.may_have_lost(name.text):
            return
        noun = sorts[0].value
        sigil = name.sigil if isinstance(name, tree.SigilName) else ""
        for other in (sorts[0], Sort.CONSTRAINT, Sort.TYPE, Sort.ATTRIBUTE, Sort.OP, Sort.FUNCTION):
            if found := self.module.find(other, name.text):
                self._report_wrong_sort(name, found, sorts)
                return
        dialect, dot, _ = name.text.partition(".")
        known = (self.module.home.name, "builtin", *self.module.imports)
        is_foreign, advice = dot and dialect not in known, ODS_ADVICE.get(name.text)
        self.error(
            Code.UNKNOWN_NAME,
            f"there is no {noun} named `{sigil}{name.text}`",
            name.span,
            "not found",
            help=advice
            or (f"if `{dialect}` is a dialect, add `import {dialect};`" if is_foreign else None),
            fix=None
            if advice or self.world.report.count > _MAX_SUGGESTIONS
            else suggest(name.span, name.text, [*self.module.names(*sorts), *also], sigil),
        )

    def _report_wrong_sort(
        self, name: tree.Name | tree.SigilName, found: Symbol, sorts: Sequence[Sort]
    ) -> None:
        wanted = article(sorts[0].value)
        if sorts[0] is Sort.CONSTRAINT:
            wanted = "a type, an attribute or a constraint"
        sigil = {Sort.TYPE: "!", Sort.ATTRIBUTE: "#"}.get(found.sort)
        can_mark = sigil and sorts[0] in (Sort.CONSTRAINT, Sort.TYPE, Sort.ATTRIBUTE)
        self.error(
            Code.WRONG_KIND,
            f"`{name.text}` is {article(found.sort.value)}, but {wanted} belongs here",
            name.span,
            see=[Label(found.name.span, f"the {found.sort.value} is declared here")],
            help=f"{article(found.sort.value)} is written `{sigil}{name.text}`"
            if can_mark
            else None,
        )

    def follow(self, node: tree.Expr) -> tuple[tree.Expr | None, Scope]:
        """What a generic stands for, and where that was written. Anything else is itself."""
        target: tree.Expr | None = node
        scope = self
        while isinstance(target, tree.Name) and target.text in scope.generics:
            bound = scope.generics[target.text]
            self.refer(target.span, bound.name.span)
            target, scope = bound.node, bound.scope.within(self)
        return target, scope

    def written(self, node: tree.Expr) -> str:
        """An argument's text, with the generic that it names written out."""
        return one_line((self.follow(node)[0] or node).span)

    def expand(self, symbol: Symbol, use: Span, arguments: Sequence[tree.Expr]) -> Scope | None:
        """The scope for the body of a generic definition that is named here."""
        generics: tuple[tree.Generic, ...] = symbol.declaration.generics
        if any(symbol is outer for outer, _ in self.expanding):
            message = f"`{symbol.name.text}` is defined in terms of itself"
            self.error(Code.CYCLE, message, use, help="remove this use")
            return None
        if len(self.expanding) > MAX_DEPTH and is_too_deep([symbol, *dict(self.expanding)]):
            message = f"definitions expand into each other past the limit of {MAX_DEPTH} levels"
            self.error(Code.LIMIT, message, use)
            return None
        has_rest = bool(generics) and generics[-1].variadic
        if len(arguments) < len(generics) or (len(arguments) > len(generics) and not has_rest):
            self._report_arity(symbol, use, len(arguments), has_rest)
            return None
        outside = self.but(variables={})
        bound = {
            g.name.text: Bound(g.name, a, outside)
            for g, a in zip(generics, arguments, strict=False)
        }
        if has_rest:
            rest = tuple(arguments[len(generics) - 1 :])
            packed = tree.ListOf(rest[0].span.to(rest[-1].span), rest)
            is_packed = len(rest) == 1 and isinstance(self.follow(rest[0])[0], tree.ListOf)
            last = generics[-1].name
            bound[last.text] = Bound(last, rest[0] if is_packed else packed, outside, True)
        expanding = (*self.expanding, (symbol, use))
        return Scope(symbol.module, bound, expanding=expanding, extended=self.extended)

    def _report_arity(self, symbol: Symbol, use: Span, given: int, has_rest: bool) -> None:
        names = [generic.name.text for generic in symbol.declaration.generics]
        wanted = ("at least " if has_rest else "") + counted(len(names), "argument")
        self.error(
            Code.WRONG_ARGUMENTS,
            f"`{symbol.name.text}` takes {wanted}, but is given {given}",
            use,
            see=[Label(symbol.name.span, "declared here")],
            help=f"give {listing(names)} between `<` and `>`" if names else "remove the `<...>`",
        )

    def check_distinct(self, noun: str, names: Iterable[tree.Name]) -> None:
        seen: dict[str, tree.Name] = {}
        for name in names:
            if (first := seen.setdefault(name.text, name)) is not name:
                self.world.report.add(duplicate(noun, name, first.span))


def standalone(symbol: Symbol) -> Scope:
    """The scope in which to check a generic definition without a use of it."""
    generics: tuple[tree.Generic, ...] = symbol.declaration.generics
    outside = Scope(symbol.module)
    bound = {generic.name.text: Bound(generic.name, None, outside) for generic in generics}
    return Scope(symbol.module, bound, expanding=((symbol, symbol.name.span),), is_partial=True)


def split_application(node: tree.Expr) -> tuple[tree.Expr, tuple[tree.Expr, ...]]:
    return (node.head, node.arguments) if isinstance(node, tree.Apply) else (node, ())
