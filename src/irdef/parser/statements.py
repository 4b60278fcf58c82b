"""Builds statements. One that opens a body is built empty, and the reader fills it."""

from __future__ import annotations

import attrs

from irdef.diagnostics import Diagnostic, Span

from . import tree
from .cursor import StatementError
from .expressions import ExpressionBuilder
from .formats import parse_format
from .tree import Constant, Expr, Name

Exprs = tuple[Expr, ...]
Generics = tuple[tree.Generic, ...]
Names = tuple[Name, ...]
Parameters = tuple[tree.Parameter, ...]
Formerly = tuple[Name | Constant, ...] | None
OtherNames = tuple[Formerly, Name | None]  # and the name in Python


def _texts(formerly: Formerly) -> tuple[str, ...]:
    return tuple(n.text if isinstance(n, Name) else str(n.value) for n in formerly or ())


class StatementBuilder(ExpressionBuilder):
    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__()
        self._diagnostics = diagnostics

    def definition(
        self,
        span: Span,
        keyword: str,
        name: Name,
        generics: Generics | None,
        python_name: Name | None,
        bases: Exprs | None,
    ) -> tree.Definition:
        return tree.Definition(span, keyword, name, generics or (), python_name, bases or (), ())

    def concrete(
        self,
        span: Span,
        keyword: str,
        name: Name,
        generics: Generics | None,
        other_names: OtherNames | None,
        bases: Exprs | None,
    ) -> tree.Definition:
        formerly, python_name = other_names or (None, None)
        plain = self.definition(span, keyword, name, generics, python_name, bases)
        return attrs.evolve(plain, formerly=_texts(formerly))

    def other_names(self, span: Span, formerly: Formerly, python_name: Name | None) -> OtherNames:
        return formerly, python_name

    def swapped(self, span: Span, python_name: Name, formerly: Formerly) -> OtherNames:
        return formerly, python_name

    def extend(
        self, span: Span, keyword: str, names: Names, formerly: Formerly, bases: Exprs | None
    ) -> tree.Extend:
        return tree.Extend(span, keyword, names, bases or (), (), formerly=_texts(formerly))

    def fragment(
        self, span: Span, keyword: str, name: Name, names: Names | None
    ) -> tree.Definition:
        parameters = tuple(tree.Generic(each.span, each, variadic=False) for each in names or ())
        return tree.Definition(span, keyword, name, parameters, None, (), ())

    def foreign(self, span: Span, keyword: str, name: Name) -> tree.Definition:
        return tree.Definition(span, keyword, name, (), None, (), ())

    def constraint(
        self, span: Span, name: Name, generics: Generics | None, term: Expr
    ) -> tree.Constraint:
        return tree.Constraint(span, name, generics or (), term, ())

    def enum(
        self,
        span: Span,
        keyword: str,
        name: Name,
        storage: Expr | None,
        separator: Constant | None = None,
    ) -> tree.Enum:
        return tree.Enum(span, name, keyword == "flags", storage, separator, ())

    def case(
        self,
        span: Span,
        name: Name,
        spelling: Constant | None,
        formerly: Formerly,
        value: Expr | None,
    ) -> tree.Case:
        last = value or (formerly[-1] if formerly else spelling or name)
        return tree.Case(name.span.to(self.extent(last)), name, spelling, value, _texts(formerly))

    def table(self, span: Span, name: Name, columns: Names) -> tree.Table:
        return tree.Table(span, name, columns, ())

    def row(self, span: Span, cells: Exprs, profiles: Names | None) -> tree.Row:
        return tree.Row(span, cells, profiles or ())

    def implement(
        self, span: Span, interface: Name, target: Name | tree.SigilName
    ) -> tree.Implement:
        return tree.Implement(span, interface, target, ())

    def pattern(
        self,
        span: Span,
        name: Name,
        groups: Names | None,
        benefit: Constant | None,
        source: Expr,
        replacement: Expr,
        condition: Expr | None,
    ) -> tree.Pattern:
        return tree.Pattern(span, name, groups or (), benefit, source, replacement, condition)

    def field(
        self,
        span: Span,
        role: str,
        name: Name,
        formerly: Formerly,
        term: Expr,
        default: Expr | None,
    ) -> tree.Field:
        return tree.Field(span, role, name, term, default, None, None, _texts(formerly))

    def region(
        self,
        span: Span,
        role: str,
        name: Name,
        formerly: Formerly,
        arguments: Parameters | None,
        term: Expr | None,
    ) -> tree.Field:
        return tree.Field(span, role, name, term, None, arguments, None, _texts(formerly))

    def successor(
        self,
        span: Span,
        role: str,
        name: Name,
        formerly: Formerly,
        forwarded: Name | None,
        term: Expr | None,
    ) -> tree.Field:
        return tree.Field(span, role, name, term, None, None, forwarded, _texts(formerly))

    def format(self, span: Span, text_span: Span) -> tree.Format:
        try:
            return tree.Format(span, parse_format(text_span, self), text_span)
        except StatementError as error:
            self._diagnostics.append(error.diagnostic)
            return tree.Format(span, None, text_span)

    def function(
        self,
        span: Span,
        keyword: str,
        name: Name,
        parameters: Parameters | None,
        returns: Expr | None,
        body: Expr | None,
    ) -> tree.Function:
        is_hook = keyword == "hook"
        return tree.Function(span, name, parameters, returns, body, is_hook, is_builder=False)

    def builder(
        self, span: Span, keyword: str, name: Name, parameters: Parameters
    ) -> tree.Function:
        return tree.Function(span, name, parameters, None, None, is_hook=True, is_builder=True)

    def generic(self, span: Span, star: str | None, name: Name) -> tree.Generic:
        return tree.Generic(span, name, variadic=star is not None)

    # These rules have their node's fields as children, in order.
    assignment = tree.Assignment
    directive = tree.DirectiveDefinition
    listing = tree.Listing
    local = tree.Local
    parameter = tree.Parameter
    proviso = tree.Proviso
    rule = tree.Rule
    setting = tree.Setting
    simple = tree.Simple
