"""The names that a spec declares. What they mean is worked out on first use."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import attrs

from irdef.diagnostics import Code, Diagnostic, Label, Source, Span
from irdef.model.kinds import ClassRef, Home
from irdef.model.tag import Tag
from irdef.parser import tree

from .index import Index
from .report import Report

T = TypeVar("T")

MAX_DEPTH = 50  # definitions that wait on each other, or expand into each other


class Sort(Tag):
    OP = "op"
    TYPE = "type"
    ATTRIBUTE = "attribute"
    FUNCTION = "function"
    PROFILE = "profile"
    PATTERN = "pattern"
    CONSTRAINT = "constraint"
    ENUM = "enum"
    TEMPLATE = "template"
    TRAIT = "trait"
    INTERFACE = "interface"
    TABLE = "table"
    DIRECTIVE = "directive"
    FOREIGN = "hook class"

    @property
    def namespace(self) -> Sort:
        """Sorts that can stand in the same places share one."""
        return self if self in _APART else Sort.CONSTRAINT


_APART = {Sort.OP, Sort.TYPE, Sort.ATTRIBUTE, Sort.FUNCTION, Sort.PROFILE, Sort.PATTERN}
_SORTS = {
    "op": Sort.OP,
    "type": Sort.TYPE,
    "attr": Sort.ATTRIBUTE,
    "template": Sort.TEMPLATE,
    "trait": Sort.TRAIT,
    "interface op": Sort.INTERFACE,
    "interface type": Sort.INTERFACE,
    "interface attr": Sort.INTERFACE,
    "profile": Sort.PROFILE,
    "hook class": Sort.FOREIGN,
    "constraint": Sort.CONSTRAINT,
    "enum": Sort.ENUM,
    "flags": Sort.ENUM,
    "table": Sort.TABLE,
    "fn": Sort.FUNCTION,
    "hook fn": Sort.FUNCTION,
    "directive": Sort.DIRECTIVE,
    "pattern": Sort.PATTERN,
}


@attrs.define
class World:
    """What all the specs of one run share."""

    report: Report = attrs.Factory(Report)
    classes: dict[ClassRef, Symbol] = attrs.Factory(dict)
    waiting: list[tuple[Symbol, str]] = attrs.Factory(list)
    standard: list[Module] = attrs.Factory(list)  # the prelude and builtin, which all specs see
    index: Index | None = None
    # By the outermost use of a generic definition, or else by file: how often each node was read.
    readings: dict[Span | Source, dict[tree.Expr, int]] = attrs.Factory(dict)
    overrun: set[Span | Source] = attrs.Factory(set)

    @property
    def prelude(self) -> Module:
        return self.standard[0]

    @property
    def builtin(self) -> Module:
        return self.standard[1]


@attrs.define(eq=False, repr=False)
class Symbol:
    sort: Sort
    name: tree.Name
    _read: Callable[[], tree.Declaration]
    module: Module
    is_used: bool = False
    _results: dict[str, Any] = attrs.Factory(dict)

    @property
    def declaration(self) -> Any:
        """The statement that goes with the sort."""
        return self._read()

    @property
    def full_name(self) -> str:
        if self.module is self.module.world.prelude:
            return self.name.text
        return f"{self.module.home.name}.{self.name.text}"

    def known(self, aspect: str) -> Any:
        return self._results.get(aspect)

    def once(self, aspect: str, compute: Callable[[], T], fallback: T) -> T:
        """Work something out at most once. If it needs itself, report that and go on."""
        if aspect not in self._results:
            waiting = self.module.world.waiting
            if (self, aspect) in waiting or len(waiting) >= MAX_DEPTH:
                self._report_endless(aspect)
                return fallback
            waiting.append((self, aspect))
            try:
                self._results[aspect] = compute()
            finally:
                waiting.pop()
        result: T = self._results[aspect]
        return result

    def _report_endless(self, aspect: str) -> None:
        world, name = self.module.world, self.name.text
        if (self, aspect) not in world.waiting:
            message = f"definitions build on each other past the limit of {MAX_DEPTH} levels"
            world.report.add(Diagnostic(Code.LIMIT, message, Label(self.name.span)))
            return
        cycle = [symbol for symbol, _ in world.waiting[world.waiting.index((self, aspect)) :]]
        others = dict.fromkeys(symbol for symbol in cycle if symbol is not self)
        world.report.add(
            Diagnostic(
                Code.CYCLE,
                f"`{name}` is defined in terms of itself",
                Label(self.name.span, "the cycle starts here"),
                tuple(Label(other.name.span, "and passes through this") for other in others),
                help="break the cycle; what really is recursive can be a `hook fn`",
            )
        )


@attrs.define(eq=False)
class Module:
    """One spec file."""

    world: World
    spec: tree.Spec
    home: Home
    header: tree.Definition | None
    imports: dict[str, Module] = attrs.Factory(dict)
    has_failed_import: bool = False
    applied_constraints: dict[str, object] = attrs.Factory(dict)  # by their text
    hook_names: dict[str, Span] = attrs.Factory(dict)
    symbols: dict[Sort, dict[str, Symbol]] = attrs.Factory(lambda: {sort: {} for sort in Sort})

    def __attrs_post_init__(self) -> None:
        for heading in self.spec.headings:
            if sort := _SORTS.get(heading.keyword):
                self._declare(Symbol(sort, heading.name, heading.declaration, self))

    def _declare(self, symbol: Symbol) -> None:
        first = self.symbols[symbol.sort.namespace].setdefault(symbol.name.text, symbol)
        if first is not symbol:
            self.world.report.add(duplicate(symbol.sort.value, symbol.name, first.name.span))

    def declared(self, sort: Sort) -> list[Symbol]:
        return [symbol for symbol in self.symbols[sort.namespace].values() if symbol.sort is sort]

    def _visible(self) -> dict[str, Module]:
        return {"builtin": self.world.builtin, **self.imports, self.home.name: self}

    def find(self, sort: Sort, name: str) -> Symbol | None:
        """Look in this spec, then the prelude, then builtin and the imports."""
        namespace = sort.namespace
        visible = self._visible()
        places = [(self, name), (self.world.prelude, name)]
        dialect, _, rest = name.partition(".")
        if dialect in visible:
            places.append((visible[dialect], rest))
        if namespace not in (Sort.OP, Sort.TYPE, Sort.ATTRIBUTE):
            places += ((module, name) for module in visible.values())
        for module, key in places:
            if symbol := module.symbols[namespace].get(key):
                symbol.is_used = True
                return symbol
        return None

    def names(self, *sorts: Sort) -> Iterator[str]:
        """The spellings by which this spec can reach the symbols of some sorts."""
        for module in (self.world.prelude, *self._visible().values()):
            for sort in sorts:
                for symbol in module.declared(sort):
                    is_near = module is self or sort.namespace is Sort.CONSTRAINT
                    yield symbol.name.text if is_near else symbol.full_name

    def may_have_lost(self, name: str) -> bool:
        """Whether an error that was already reported may be why a name is unknown."""
        modules = self._visible().values()
        return self.has_failed_import or any(
            {name, name.partition(".")[2]} & module.spec.lost_names for module in modules
        )


def duplicate(noun: str, name: tree.Name, first: Span) -> Diagnostic:
    return Diagnostic(
        Code.DUPLICATE_NAME,
        f"the name `{name.text}` is declared twice",
        Label(name.span, f"this {noun} takes it again"),
        (Label(first, "first declared here"),),
        help="rename or remove one of them",
    )
