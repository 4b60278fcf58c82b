"""Tables: rows of constraints, each of which may hold only under some profiles."""

from __future__ import annotations

from irdef.diagnostics import Code
from irdef.diagnostics.phrases import counted
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.definitions import Function, Row, Table
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.model.naming import snake_case
from irdef.parser import tree

from ..expressions import terms
from ..expressions.coercion import describe
from ..expressions.combinators import satisfies
from ..scope import Scope
from ..symbols import Sort, Symbol


def resolve_table(symbol: Symbol) -> Table:
    node: tree.Table = symbol.declaration
    scope = Scope(symbol.module)
    scope.check_distinct("column", node.columns)
    kinds: list[Kind] = [Scalar.NEVER] * len(node.columns)
    rows = []
    for row in node.rows:
        for profile in row.profiles:
            scope.find(profile, Sort.PROFILE)
        if len(row.cells) != len(node.columns):
            has, needs = counted(len(row.cells), "cell"), counted(len(kinds), "column")
            message = f"this row has {has}, for {needs}"
            scope.error(Code.WRONG_ARGUMENTS, message, row.span)
            continue
        cells = tuple(terms.constraint(cell, scope) for cell in row.cells)
        for column, cell in enumerate(cells):
            if common := k.join(kinds[column], cell.kind):
                kinds[column] = common
            else:
                wanted = describe(kinds[column])
                message = f"`{cell.text}` is no constraint on {wanted}, as the cells above it are"
                scope.error(Code.WRONG_KIND, message, row.cells[column].span)
        profiles = tuple(profile.text.rpartition(".")[2] for profile in row.profiles)
        rows.append(Row(cells, profiles, row.span))
    columns = tuple(column.text for column in node.columns)
    parameters = tuple(map(e.Variable, map(_widest, kinds), columns))
    body = fold.logic("or", (_row_test(row, parameters) for row in rows))
    name, span = node.name.text, node.name.span
    function = Function(
        name,
        f"in_{snake_case(name)}",
        scope.module.home,
        parameters,
        Scalar.BOOL,
        body,
        span,
        node.doc,
    )
    return Table(name, columns, tuple(rows), function, span, node.doc)


def _widest(kind: Kind) -> Kind:
    """Any type may be looked up in a column of types."""
    bases: tuple[Kind, ...] = (k.ANY_TYPE, k.ANY_ATTRIBUTE, Scalar.SIZE)
    if kind is Scalar.NEVER:
        return Scalar.UNKNOWN
    return next((base for base in bases if k.fits(kind, base)), kind)


def _row_test(row: Row, parameters: tuple[e.Variable, ...]) -> Expr:
    profiles = (e.Profile(Scalar.BOOL, name) for name in row.profiles)
    return fold.logic("and", [*profiles, *map(satisfies, parameters, row.cells)])
