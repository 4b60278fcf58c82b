"""What one part of the resolver may ask of another. Each answer is worked out on first use, once.

Declarations hold expressions, and expressions name declarations. The second half of that circle
goes through `Queries`, so that imports run one way. `answers.py` says who answers what.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar, TypeVarTuple

import attrs

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.model.constraint import Arity, Constraint
from irdef.model.definitions import Directive, Enum, Field, Function, ImpliedRegion, Op, Table
from irdef.model.expr import Expr
from irdef.model.kinds import ClassRef, Kind
from irdef.parser import tree

if TYPE_CHECKING:
    from .bodies import Body
    from .scope import Scope
    from .symbols import Symbol

T = TypeVar("T")
Details = TypeVarTuple("Details")

MAX_DEPTH = 50  # definitions that wait on each other, or expand into each other


@attrs.frozen
class Term:
    """A constraint, with what only a field can add to it."""

    constraint: Constraint
    arity: Arity = Arity.ONE
    companion: tree.Name | None = None  # the attribute that GROUPS and MIXED keep their integers in
    is_self_type: bool = False


@attrs.define
class Fields:
    by_name: dict[str, Field] = attrs.Factory(dict)
    derived: set[Field] = attrs.Factory(set)  # attributes that follow from an operand
    argument_types: dict[Field, Expr] = attrs.Factory(dict)
    argument_counts: dict[Field, Expr] = attrs.Factory(dict)
    entry_regions: list[Field] = attrs.Factory(list)  # regions that declare their arguments


@attrs.define(eq=False)
class Query(Generic[T, *Details]):
    """A question about a symbol. If the answer needs itself, that is reported, and `fallback`
    stands in for it.
    """

    compute: Callable[[Symbol, *Details], T]
    fallback: Callable[[Symbol], T]
    _answers: dict[tuple[Symbol, *Details], T] = attrs.Factory(dict)

    def __call__(self, symbol: Symbol, *details: *Details) -> T:
        key = (symbol, *details)
        if key not in self._answers:
            waiting, question = symbol.module.world.waiting, (self, key)
            if problem := _endless(waiting, question, symbol):
                symbol.module.world.report.add(problem)
                return self.fallback(symbol)
            waiting[question] = symbol
            try:
                self._answers[key] = self.compute(symbol, *details)
            finally:
                del waiting[question]
        return self._answers[key]

    def cycle(self, symbol: Symbol) -> list[Symbol]:
        """If asking this would close a cycle of such questions alone, the symbols in it."""
        found = []
        for question, other in reversed(symbol.module.world.waiting.items()):
            if question != (self, (other,)):
                break
            found.append(other)
            if other is symbol:
                return found
        return []


@attrs.frozen
class Queries:
    """An answer of None, or of an unknown kind, means that an error was reported."""

    body: Query[Body]
    ref: Query[ClassRef]
    layout: Query[Fields]
    members: Query[Mapping[str, bool]]  # each name, and whether it is a field's or a method's
    method: Query[Function | None, str]
    function: Query[Function | None]
    signature: Query[Function]  # a function without its body
    directive: Query[Directive]
    enum: Query[Enum]
    table: Query[Table | None]
    term: Query[Term]  # of a constraint that has no generics
    trait_attributes: Query[Mapping[str, Kind]]
    implied_regions: Query[Mapping[Field, ImpliedRegion]]
    op: Callable[[Symbol], Op]
    constraint: Callable[[tree.Expr, Scope], Constraint]  # for `is`; read anew in each scope

    def fields(self, symbol: Symbol) -> Mapping[str, Field]:
        return self.layout(symbol).by_name


def _endless(
    waiting: Mapping[Hashable, Symbol], question: Hashable, symbol: Symbol
) -> Diagnostic | None:
    if question in waiting:
        cycle = list(waiting.values())[list(waiting).index(question) :]
        others = dict.fromkeys(each for each in cycle if each is not symbol)
        return Diagnostic(
            Code.CYCLE,
            f"`{symbol.name.text}` is defined in terms of itself",
            Label(symbol.name.span, "the cycle starts here"),
            tuple(Label(other.name.span, "and passes through this") for other in others),
            help="break the cycle; only a `fn` outside any body can be recursive",
        )
    if len(waiting) > MAX_DEPTH and is_too_deep([*waiting.values(), symbol]):
        message = f"definitions build on each other past the limit of {MAX_DEPTH} levels"
        return Diagnostic(Code.LIMIT, message, Label(symbol.name.span))
    return None


def is_too_deep(chain: Iterable[Symbol]) -> bool:
    """The levels lie between the first and the last. The prelude and builtin take none."""
    return len({each for each in chain if not each.module.is_standard}) - 2 > MAX_DEPTH
