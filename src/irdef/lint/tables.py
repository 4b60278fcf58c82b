"""The rule `dead-row`: rows that make no difference to any look-up."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence

from irdef.diagnostics import Code, Diagnostic, Fix, Label
from irdef.model import Dialect
from irdef.model import expr as e
from irdef.model.definitions import Concrete, Row, Table
from irdef.model.reach import reachable

from .edits import removal
from .logic import Term, Translator, conjunction, implies, is_impossible
from .rule import Target

_MOST_RIVALS = 32  # cells that one is compared with, so that time is linear in a table's rows


def dead_rows(target: Target) -> Iterator[Diagnostic]:
    if not target.dialect.tables:
        return
    translator = Translator()
    lookups = _lookups(target.dialect)
    for table in target.dialect.tables:
        covers = _Covers(table, translator)
        # Each distinct look-up: what is known there, and what is looked up.
        uses = {
            (translator.fields_hold(owner), tuple(map(translator.of, call.arguments)))
            for owner, call in lookups.get(table.function, ())
        }
        for index, row in reversed(list(enumerate(table.rows))):
            if empty := [cell for cell in row.cells if is_impossible(translator.admits(cell))]:
                yield _finding(row, f"nothing can meet `{empty[0].text}`", is_safe=False)
            elif other := covers.take(index):
                see = Label(other.span, "this row allows all that it does")
                yield _finding(row, "another row covers it", see, is_safe=True)
            elif uses and not any(_can_match(row, *use, translator) for use in uses):
                reason = f"nothing that looks up `{table.name}` admits these"
                yield _finding(row, reason, is_safe=False)


def _finding(row: Row, reason: str, *see: Label, is_safe: bool) -> Diagnostic:
    """A row that can never match is more likely a slip than a leftover."""
    fix = Fix("remove the row", (removal(row.span),), is_safe and "//" not in row.span.text)
    return Diagnostic(
        Code.DEAD_ROW, f"this row has no effect: {reason}", Label(row.span), see, fix=fix
    )


def _can_match(row: Row, known: Term, values: Sequence[Term], translator: Translator) -> bool:
    return not is_impossible(conjunction([known, *map(translator.admits, row.cells, values)]))


def _lookups(dialect: Dialect) -> dict[object, list[tuple[Concrete, e.Call]]]:
    """The calls in rules, by function. One that is also called from elsewhere is left out."""
    owners = (*dialect.types, *dialect.attributes, *dialect.ops)
    calls: dict[object, list[tuple[Concrete, e.Call]]] = {}
    for owner in owners:
        for node in (node for rule in owner.rules for node in e.walk(rule.condition)):
            if isinstance(node, e.Call):
                calls.setdefault(node.function, []).append((owner, node))
    functions = [*dialect.functions, *(method for owner in owners for method in owner.methods)]
    constraints = {field.constraint for owner in owners for field in owner.fields}
    elsewhere = [
        *(function.body for function in functions if function.body),
        *(constraint.test for constraint in (*constraints, *dialect.constraints.values())),
    ]
    for node in (node for expr in elsewhere for node in reachable(expr)):
        if isinstance(node, e.Call):
            calls.pop(node.function, None)
    return calls


class _Covers:
    """Finds a row that covers another, with sets of rows held as the bits of a number."""

    def __init__(self, table: Table, translator: Translator) -> None:
        self._rows = table.rows
        self._translator = translator
        self._alive = (1 << len(table.rows)) - 1
        self._by_profiles: dict[frozenset[str], int] = {}
        self._by_cell: list[dict[Term, int]] = [{} for _ in table.columns]
        sizes: dict[Term, int] = {}
        self._implies = functools.cache(implies)
        for index, row in enumerate(table.rows):
            profiles = frozenset(row.profiles)
            self._by_profiles[profiles] = self._by_profiles.get(profiles, 0) | 1 << index
            for column, cell in zip(self._by_cell, row.cells, strict=True):
                test = translator.admits(cell)
                column[test] = column.get(test, 0) | 1 << index
                if not cell.fixed:  # a cell of one type covers only its equal
                    sizes[test] = cell.size
        self._wide = sorted(sizes, key=sizes.__getitem__)  # the simpler tend to admit more

    def take(self, index: int) -> Row | None:
        """A row that is covered covers no other, so that one of two equal rows stays."""
        row = self._rows[index]
        others = self._alive & ~(1 << index)
        others &= sum(rows for each, rows in self._by_profiles.items() if each <= {*row.profiles})
        for column, cell in zip(self._by_cell, row.cells, strict=True):
            test = self._translator.admits(cell)
            candidates = (each for each in self._wide if column.get(each, 0) & others)
            wider = {
                each
                for each in itertools.islice(candidates, _MOST_RIVALS)
                if self._implies(test, each)
            }
            others &= sum(column[each] for each in {test, *wider})
        if not others:
            return None
        self._alive &= ~(1 << index)
        return self._rows[(others & -others).bit_length() - 1]
