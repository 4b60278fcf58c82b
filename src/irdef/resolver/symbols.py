"""The names that a spec declares. What they mean is worked out on first use."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any

import attrs

from irdef.diagnostics import Code, Diagnostic, Edit, Fix, Label, Source, Span
from irdef.model.expr import Forward
from irdef.model.imports import in_import_order
from irdef.model.kinds import ClassRef, Home
from irdef.model.tag import Tag
from irdef.parser import tree

from .index import Index
from .queries import Queries, Term
from .report import Report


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
    FRAGMENT = "fragment"
    FOREIGN = "hook class"

    @property
    def namespace(self) -> Sort:
        """Sorts that can stand in the same places share one."""
        return self if self in _APART else Sort.CONSTRAINT


_APART = {
    Sort.OP,
    Sort.TYPE,
    Sort.ATTRIBUTE,
    Sort.FUNCTION,
    Sort.PROFILE,
    Sort.PATTERN,
    Sort.FRAGMENT,
}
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
    "fragment": Sort.FRAGMENT,
    "pattern": Sort.PATTERN,
}


@attrs.define
class World:
    """What all the specs of one run share."""

    ask: Queries
    report: Report = attrs.Factory(Report)
    classes: dict[ClassRef, Symbol] = attrs.Factory(dict)
    waiting: dict[Hashable, Symbol] = attrs.Factory(dict)  # the open queries, outermost first
    standard: list[Module] = attrs.Factory(list)  # the prelude, builtin and the library
    forwards: dict[Symbol, Forward] = attrs.Factory(dict)  # the functions that close a cycle
    used: set[Symbol] = attrs.Factory(set)
    index: Index | None = None
    renamed: dict[tuple[str, str], str] = attrs.Factory(dict)  # see `Resolver`
    extensions: dict[Source, Source] = attrs.Factory(dict)  # by the spec that each extends
    # By the outermost use of a generic definition, or else by file: how often each node was read.
    readings: dict[Span | Source, dict[tree.Expr, int]] = attrs.Factory(dict)
    overrun: set[Span | Source] = attrs.Factory(set)

    @property
    def prelude(self) -> Module:
        return self.standard[0]

    @property
    def builtin(self) -> Module:
        return self.standard[1]

    @property
    def library(self) -> Module:
        return self.standard[2]


# Stored specs may take these from an import. A name that the prelude or builtin gains belongs here.
_LOOKED_UP_LAST = {
    "AllowsUnknownOps", "Bytecode", "Caches", "DestinationStyleOpInterface", "KeepsConstants",
    "KeepsOperandOrder", "KeepsOps", "KeptAsWritten", "ListsBooleans", "LoopLikeOpInterface",
    "Named", "NumPyArray", "Retired", "Synonym", "UnitProp", "UnquotedName",
    "VerifiableTensorEncoding", "affine_constant", "affine_dim", "affine_symbol", "applied", "bind",
    "dense_integers",
}  # fmt: skip


@attrs.define(eq=False, repr=False)
class Symbol:
    sort: Sort
    name: tree.Name
    _read: Callable[[], tree.Declaration]
    module: Module

    @property
    def declaration(self) -> Any:
        """The statement that goes with the sort."""
        return self._read()

    @property
    def ask(self) -> Queries:
        return self.module.world.ask

    @property
    def full_name(self) -> str:
        if self.module in (self.module.world.prelude, self.module.world.library):
            return self.name.text
        return f"{self.module.home.name}.{self.name.text}"


@attrs.define(eq=False)
class Module:
    """One spec file, with the file beside it that extends it."""

    world: World
    spec: tree.Spec
    home: Home
    header: tree.Definition | None
    extension: tree.Spec | None = None
    # By a definition's name: what extends it, in order, and the name or pattern that matched.
    extends: dict[Span, dict[tree.Extend, tree.Name]] = attrs.Factory(dict)
    replaced: set[Span] = attrs.Factory(set)  # the statements that others stand in for
    imports: dict[str, Module] = attrs.Factory(dict)
    has_failed_import: bool = False
    applied_constraints: dict[str, Term] = attrs.Factory(dict)  # by their text
    directive_refs: dict[Symbol, list[bool]] = attrs.Factory(dict)  # which arguments are `ref`s
    hook_names: dict[str, Span] = attrs.Factory(dict)
    symbols: dict[Sort, dict[str, Symbol]] = attrs.Factory(lambda: {sort: {} for sort in Sort})

    def __attrs_post_init__(self) -> None:
        for heading in self.headings:
            if sort := _SORTS.get(heading.keyword):
                self._declare(Symbol(sort, heading.name, heading.declaration, self))

    def _declare(self, symbol: Symbol) -> None:
        symbols, name = self.symbols[symbol.sort.namespace], symbol.name
        first = symbols.setdefault(name.text, symbol)
        if first is symbol:
            return
        twice = duplicate(symbol.sort.value, name, first.name.span)
        if first.name.span.source is name.span.source:
            self.world.report.add(twice)
        elif symbol.sort in (Sort.OP, Sort.TYPE, Sort.ATTRIBUTE):
            start = attrs.evolve(symbol.declaration.span, end=symbol.declaration.span.start)
            fix = Fix.unsafe("add `extend`", Edit(start, "extend "))
            self.world.report.add(attrs.evolve(twice, help="extend it, or rename this", fix=fix))
        else:
            symbols[name.text] = symbol
            self.replaced.add(first.declaration.span)
            if self.world.index:
                self.world.index.refer(name.span, first.name.span)

    @property
    def specs(self) -> tuple[tree.Spec, ...]:
        return (self.spec, self.extension) if self.extension else (self.spec,)

    @property
    def headings(self) -> list[tree.Heading]:
        return [heading for spec in self.specs for heading in spec.headings]

    @property
    def is_standard(self) -> bool:
        return self in self.world.standard

    @property
    def is_first_import(self) -> bool:
        """Whether the first release's `irdef import` wrote it. Later ones word the line anew."""
        stamps = ("// Imported whole by irdef,", "// Imported in part by irdef,")
        return self.spec.source.text.startswith(stamps)

    def declared(self, sort: Sort) -> list[Symbol]:
        return [symbol for symbol in self.symbols[sort.namespace].values() if symbol.sort is sort]

    def other_imports(self) -> list[Module]:
        """Without builtin, which is always there."""
        return [each for each in self.imports.values() if each is not self.world.builtin]

    def with_imports(self) -> list[Module]:
        return in_import_order(self, Module.other_imports)

    def visible(self) -> dict[str, Module]:
        return {"builtin": self.world.builtin, **self.imports, self.home.name: self}

    def find(self, sort: Sort, name: str) -> Symbol | None:
        """Look in this spec, then the prelude, then builtin and the imports, then the library."""
        namespace = sort.namespace
        visible = self.visible()
        places = [(self, name), (self.world.prelude, name)]
        dialect, _, rest = name.partition(".")
        if dialect in visible:
            places.append((visible[dialect], rest))
        if namespace not in (Sort.OP, Sort.TYPE, Sort.ATTRIBUTE):
            places += ((module, name) for module in visible.values())
        if namespace is Sort.FUNCTION:
            places.append((self.world.library, name))
        if name in _LOOKED_UP_LAST:
            places.sort(key=lambda place: place[0].is_standard)
        for module, key in places:
            if symbol := module.symbols[namespace].get(key):
                self.world.used.add(symbol)
                return symbol
        return None

    def names(self, *sorts: Sort) -> Iterator[str]:
        """The spellings by which this spec can reach the symbols of some sorts."""
        for module in (self.world.prelude, *self.visible().values(), self.world.library):
            for sort in sorts:
                for symbol in module.declared(sort):
                    is_near = module is self or sort.namespace is Sort.CONSTRAINT
                    yield symbol.name.text if is_near else symbol.full_name

    def may_have_lost(self, name: str) -> bool:
        """Whether an error that was already reported may be why a name is unknown."""
        specs = (spec for module in self.visible().values() for spec in module.specs)
        return self.has_failed_import or any(
            {name, name.partition(".")[2]} & spec.lost_names for spec in specs
        )


def duplicate(noun: str, name: tree.Name, first: Span) -> Diagnostic:
    return Diagnostic(
        Code.DUPLICATE_NAME,
        f"the name `{name.text}` is declared twice",
        Label(name.span, f"this {noun} takes it again"),
        (Label(first, "first declared here"),),
        help="rename or remove one of them",
    )
