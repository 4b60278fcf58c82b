"""Takes a pattern through all its cases, and says what came of them."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence

import attrs

from irdef.model import Dialect
from irdef.model import meaning as m
from irdef.model import patterns as p
from irdef.model.definitions import Class, Enum, Op
from irdef.model.kinds import ClassRef
from irdef.model.meaning import Operator

from .cases import Case, NoMatchError, World
from .examples import Example
from .logic import Condition, Model, Solver, TooHardError, UntranslatableError, all_of
from .paths import paths
from .sources import (
    MOST_CASES,
    TOO_MANY_CASES,
    Slot,
    Source,
    Typer,
    op_of,
    sources_of,
    tells_shapes_apart,
)
from .types import Universe, is_narrow, name_of
from .values import Item

_HARD = (
    Operator.MUL, Operator.DIV, Operator.POW, Operator.FLOORDIV, Operator.MOD, Operator.TRUNCDIV,
    Operator.TRUNCREM, Operator.FMOD, Operator.FMA, Operator.SQRT,
)  # fmt: skip


@attrs.frozen
class Proof:
    """It is whole if it has neither an example nor an obstacle."""

    types: Sequence[str] = ()  # of the elements, in the cases that are proved
    too_wide: Sequence[str] = ()  # at which products or quotients were beyond the solver
    example: Example | None = None
    obstacle: str | None = None


class Prover:
    """Raises `ValueError` for an unfit name among `types`. `limit` is for each query."""

    def __init__(
        self, dialect: Dialect, builtin: Dialect, types: Sequence[str], limit: int
    ) -> None:
        dialects = [builtin, *dialect.with_imports()]
        classes: dict[ClassRef, Class | Enum] = {}
        for each in dialects:
            for group in (each.ops, each.types, each.attributes, each.enums):
                classes.update((x.ref, x) for x in group)
        self._world = World(classes, Typer(Universe(builtin, types), classes))
        self._limit = limit

    def prove(self, pattern: p.Pattern) -> Proof:
        try:
            return _Attempt(self._world, pattern, Solver(self._limit)).proof()
        except UntranslatableError as error:
            return Proof(obstacle=str(error))


class _Attempt:
    def __init__(self, world: World, pattern: p.Pattern, solver: Solver) -> None:
        self._world, self._pattern, self._solver = world, pattern, solver
        named = (each.op for each in pattern.steps if isinstance(each, p.Producer | p.Build))
        self._ops = [op_of(ref, world.classes) for ref in (pattern.op, *named)]
        self._count = itertools.count()
        self._matches: set[frozenset[Item]] = set()  # the types of cases that can come about
        self._obstacle: str | None = None

    def proof(self) -> Proof:
        failed: dict[frozenset[Item], None] = {}
        has_hard = any(map(_multiplies, self._ops))
        for source, types in self._typings():
            key = frozenset(types.values())
            if key in failed:
                continue
            try:
                if example := self._search(source, types, key):
                    return Proof(example=example)
            except TooHardError:
                failed[key] = None
        proved = [each for each in self._matches if each not in failed]
        wide = [x for each in failed for x in each if not is_narrow(x)]
        excused = has_hard and proved and not any(all(map(is_narrow, each)) for each in failed)
        if failed and not excused:
            names = ", ".join(self._names([x for each in failed for x in each]))
            return Proof(obstacle=f"the solver reached its `--limit` at {names}")
        if self._obstacle or not proved:
            return Proof(
                obstacle=self._obstacle or "it applies at none of the types that were tried"
            )
        too_wide = self._names(wide)
        names_proved = self._names([x for each in proved for x in each])
        return Proof([each for each in names_proved if each not in too_wide], too_wide)

    def _names(self, types: Sequence[Item]) -> list[str]:
        def order(name: str) -> tuple[bool, str, int]:
            digits = "".join(filter(str.isdigit, name))
            return "f" in name, name.rstrip("0123456789>"), int(digits or 0)

        return sorted(set(map(name_of, types)), key=order)

    def _typings(self) -> Iterator[tuple[Source, Mapping[Slot, Item]]]:
        typer = self._world.typer
        exprs = [x for step in self._pattern.steps for x in p.expressions_of(step)]
        exprs += (x for op in self._ops if op.meaning for x in op.meaning.expressions())
        shapes = tells_shapes_apart(exprs)
        exprs += (x.constraint.test for op in self._ops for x in op.fields if x.is_value)
        more = typer.named_in(exprs)
        for source in sources_of(self._pattern, self._world.classes):
            yield from ((source, types) for types in typer.typings(source, more, shapes))

    def _search(
        self, source: Source, types: Mapping[Slot, Item], key: frozenset[Item]
    ) -> Example | None:
        for path in paths():
            if next(self._count) > MOST_CASES:
                raise UntranslatableError(TOO_MANY_CASES)
            case = Case(self._world, self._pattern, path)
            try:
                wrongness = case.wrongness(source, types)
            except NoMatchError:
                continue
            except UntranslatableError as error:
                if not self._obstacle and self._solver.model(all_of(path.assumptions)) is not None:
                    self._obstacle = str(error)
                continue
            applies = all_of(path.assumptions)
            wrong = all_of([applies, wrongness])
            if (model := self._solver.model(wrong)) is not None:
                return case.example(self._plainest(case, wrong, model))
            if key not in self._matches and (
                applies is True or self._solver.model(applies) is not None
            ):
                self._matches.add(key)
        return None

    def _plainest(self, case: Case, wrong: Condition, model: Model) -> Model:
        for preference in case.plainness():
            with contextlib.suppress(TooHardError):
                if (
                    better := self._solver.model(all_of([wrong, preference]), share=0.1)
                ) is not None:
                    wrong, model = all_of([wrong, preference]), better
        return model


def _multiplies(op: Op) -> bool:
    terms = op.meaning.values.values() if op.meaning else ()
    return any(isinstance(x, m.Apply) and x.operator in _HARD for t in terms for x in m.walk(t))
