"""The text of affine maps, integer sets and strided layouts."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from irdef.dialects import builtin
from irdef.runtime import OperandRef, Parser, Printer, Type, VerifyError

from .affine import OPERATORS, AffineExpr
from .integers import INT64_MAX
from .layouts import is_affine


class _Values:
    """The values in some affine expressions. Each is a dimension or a symbol, by its first use."""

    def __init__(self) -> None:
        self.dimensions: list[OperandRef] = []
        self.symbols: list[OperandRef] = []
        self._known: dict[str, AffineExpr] = {}

    def parse(self, parser: Parser) -> AffineExpr | None:
        is_symbol = parser.accept("symbol")
        if not (is_symbol or parser.at_operand()):
            return None
        name = parser.expect("(").operand() if is_symbol else parser.operand()
        if is_symbol:
            parser.expect(")")
        if name[1] not in self._known:
            own = self.symbols if is_symbol else self.dimensions
            make = AffineExpr.symbol if is_symbol else AffineExpr.dimension
            self._known[name[1]] = make(len(own))
            own.append(name)
        return self._known[name[1]]


_Names = Mapping[str, AffineExpr] | _Values


def parse_applied_map(
    parser: Parser, is_single: bool = False
) -> tuple[builtin.AffineMapAttr, tuple[OperandRef, ...]]:
    values = _Values()
    has_any = (
        parser.at_operand() or parser.at_integer() or any(map(parser.peek, ("(", "-", "symbol")))
    )
    results: Sequence[AffineExpr] = ()
    if is_single:
        results = (parse_sum(parser, values),)
    elif has_any:
        results = parser.separated(lambda: parse_sum(parser, values))
    counts = len(values.dimensions), len(values.symbols)
    map_ = builtin.AffineMapAttr.get(*counts, results, context=parser.context)
    return map_, (*values.dimensions, *values.symbols)


def applied_map_text(attr: builtin.AffineMapAttr, names: Sequence[str]) -> str:
    if len(names) != attr.dimensions + attr.symbols:
        raise VerifyError("a map needs a value for each of its dimensions and symbols")

    def name(match: re.Match[str]) -> str:
        position = int(match[2])
        return (
            names[position] if match[1] == "d" else f"symbol({names[attr.dimensions + position]})"
        )

    return re.sub(r"\b([ds])(\d+)", name, ", ".join(map(str, attr.results)))


def parse_map(parser: Parser, _: Type | None) -> builtin.AffineMapAttr:
    parser.expect("<")
    attr = parse_bare_map(parser)
    parser.expect(">")
    return attr


def parse_bare_map(parser: Parser) -> builtin.AffineMapAttr:
    names, dimensions = _parse_head(parser, "->", "a set; write `affine_set`")
    results = parser.delimited("(", ")", lambda: parse_sum(parser, names))
    symbols = len(names) - dimensions
    return builtin.AffineMapAttr.get(dimensions, symbols, results, context=parser.context)


def parse_set(parser: Parser, _: Type | None) -> builtin.IntegerSetAttr:
    parser.expect("<")
    names, dimensions = _parse_head(parser, ":", "a map; write `affine_map`")
    rows = parser.delimited("(", ")", lambda: _parse_constraint(parser, names))
    parser.expect(">")
    constraints, equalities = zip(*rows or [(AffineExpr.constant(0), True)], strict=True)
    return builtin.IntegerSetAttr.get(
        dimensions, len(names) - dimensions, constraints, equalities, context=parser.context
    )


def _parse_head(parser: Parser, separator: str, other: str) -> tuple[dict[str, AffineExpr], int]:
    """`<(i, j)[n]` and the separator: what each name stands for, and how many are dimensions."""
    names: dict[str, AffineExpr] = {}

    def declare(expr: AffineExpr) -> None:
        name = parser.peek_keyword()
        if name is None:
            raise parser.expected(f"a name for the {expr.kind}")
        if name in names:
            raise parser.error(f"`{name}` is declared twice; rename one")
        names[parser.keyword()] = expr

    start = parser.position
    parser.delimited("(", ")", lambda: declare(AffineExpr.dimension(len(names))))
    dimensions = len(names)
    if parser.peek("["):
        parser.delimited("[", "]", lambda: declare(AffineExpr.symbol(len(names) - dimensions)))
    if not parser.accept(separator):
        if parser.peek(":") or parser.peek("->"):
            raise parser.error(f"this is {other}", start)
        raise parser.expected(f"`{separator}`")
    return names, dimensions


def _parse_constraint(parser: Parser, names: _Names) -> tuple[AffineExpr, bool]:
    left = parse_sum(parser, names)
    relation = next((sign for sign in "<>=" if parser.accept(sign)), None)
    if relation is None or not parser.accept("="):
        raise parser.error("expected `>=`, `<=` or `==` in the constraint")
    right = parse_sum(parser, names)
    return right - left if relation == "<" else left - right, relation == "="


def parse_sum(parser: Parser, names: _Names) -> AffineExpr:
    total = _parse_product(parser, names)
    while True:
        if parser.accept("+"):
            total += _parse_product(parser, names)
        elif parser.accept("-"):
            total -= _parse_product(parser, names)
        else:
            return total


def _parse_product(parser: Parser, names: _Names) -> AffineExpr:
    left = _parse_operand(parser, names)
    while operator := _peek_product_operator(parser):
        start = parser.position
        parser.expect(operator)
        right = _parse_operand(parser, names)
        if not is_affine(operator, left, right):
            side = "one side" if operator == "*" else "the right side"
            # In a chain, MLIR points at the operator that follows.
            at = parser.position if _peek_product_operator(parser) else start
            raise parser.error(f"not affine: {side} of `{operator}` must have no dimension", at)
        left = OPERATORS[operator](left, right)
    return left


def _peek_product_operator(parser: Parser) -> str | None:
    operator = "*" if parser.peek("*") else parser.peek_keyword()
    return operator if operator in OPERATORS else None


def _parse_operand(parser: Parser, names: _Names) -> AffineExpr:
    if isinstance(names, _Values):
        if named := names.parse(parser):
            return named
    elif name := parser.peek_keyword():
        if name not in names:
            raise parser.expected(f"a dimension or symbol, but `{name}` is not listed as either")
        return names[parser.keyword()]
    if parser.accept("-"):
        with parser.nested():
            return -_parse_operand(parser, names)
    if parser.accept("("):
        with parser.nested():
            inner = parse_sum(parser, names)
        parser.expect(")")
        return inner
    start = parser.position
    if not parser.at_integer():
        raise parser.error("expected an affine expression: a name, an integer or `(`")
    if (value := parser.integer()) > INT64_MAX:
        raise parser.error("an affine constant must fit in a signed 64-bit integer", start)
    return AffineExpr.constant(value)


def map_text(_: Printer, attr: builtin.AffineMapAttr) -> str:
    return f"affine_map<{bare_map_text(attr)}>"


def bare_map_text(attr: builtin.AffineMapAttr) -> str:
    results = ", ".join(map(str, attr.results))
    return f"{_head_text(attr.dimensions, attr.symbols)} -> ({results})"


def set_text(_: Printer, attr: builtin.IntegerSetAttr) -> str:
    constraints = ", ".join(
        f"{expr} {'==' if is_equality else '>='} 0"
        for expr, is_equality in zip(attr.constraints, attr.equalities, strict=True)
    )
    return f"affine_set<{_head_text(attr.dimensions, attr.symbols)} : ({constraints})>"


def _head_text(dimensions: int, symbols: int) -> str:
    text = f"({', '.join(f'd{position}' for position in range(dimensions))})"
    if symbols:
        text += f"[{', '.join(f's{position}' for position in range(symbols))}]"
    return text


def parse_strided(parser: Parser, _: Type | None) -> builtin.StridedLayoutAttr:
    parser.expect("<")
    strides = parser.delimited("[", "]", lambda: _parse_stride(parser))
    offset: int | None = 0
    if parser.accept(","):
        if not parser.accept("offset"):
            raise parser.expected("'offset' after the strides")
        parser.expect(":")
        offset = _parse_stride(parser)
    parser.expect(">")
    return builtin.StridedLayoutAttr.get(strides, offset, context=parser.context)


def _parse_stride(parser: Parser) -> int | None:
    if parser.accept("?"):
        return None
    start = parser.position
    if not parser.at_integer() or abs(value := parser.integer()) > INT64_MAX:
        raise parser.error("expected `?` or an integer that fits in 64 bits, signed", start)
    return value


def strided_text(_: Printer, attr: builtin.StridedLayoutAttr) -> str:
    *strides, offset = ("?" if n is None else str(n) for n in (*attr.strides, attr.offset))
    return f"strided<[{', '.join(strides)}]{'' if attr.offset == 0 else f', offset: {offset}'}>"
