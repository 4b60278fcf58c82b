"""The bounds of `affine.parallel`. Each is read as a map of its own, and then they are merged."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks.affine import AffineExpr
from irdef.dialects.builtin._hooks.affine_syntax import applied_map_text, parse_applied_map
from irdef.runtime import OperandRef, Parser, Printer, Value

_Map = builtin.AffineMapAttr
_Numbers = tuple[int, ...]
_Names = tuple[OperandRef, ...]


def bounds_parse(parser: Parser) -> tuple[_Map, _Numbers, _Map, _Numbers, _Names]:
    lower, lower_groups, first = _parse_side(parser, "max")
    upper, upper_groups, second = _parse_side(parser.expect("to"), "min")
    return lower, lower_groups, upper, upper_groups, first + second


def _parse_side(parser: Parser, word: str) -> tuple[_Map, _Numbers, _Names]:
    dimensions: dict[str, tuple[AffineExpr, OperandRef]] = {}
    symbols: dict[str, tuple[AffineExpr, OperandRef]] = {}

    def parse_group() -> list[AffineExpr]:
        if parser.accept(word):
            own, names = parse_applied_map(parser.expect("("))
            parser.expect(")")
        else:
            own, names = parse_applied_map(parser, is_single=True)
        new_dimensions = _merged(names[: own.dimensions], dimensions, AffineExpr.dimension)
        new_symbols = _merged(names[own.dimensions :], symbols, AffineExpr.symbol)
        return [each.substitute(new_dimensions, new_symbols) for each in own.results]

    groups = parser.delimited("(", ")", parse_group)
    results = [each for group in groups for each in group]
    merged = _Map.get(len(dimensions), len(symbols), results, context=parser.context)
    names = tuple(name for _, name in (*dimensions.values(), *symbols.values()))
    return merged, tuple(map(len, groups)), names


def _merged(
    names: _Names,
    known: dict[str, tuple[AffineExpr, OperandRef]],
    make: Callable[[int], AffineExpr],
) -> list[AffineExpr]:
    return [known.setdefault(name[1], (make(len(known)), name))[0] for name in names]


def bounds_print(
    printer: Printer,
    lower: _Map,
    lower_groups: Sequence[int],
    upper: _Map,
    upper_groups: Sequence[int],
    operands: Sequence[Value],
) -> None:
    names, count = list(map(printer.name_of, operands)), lower.dimensions + lower.symbols
    printer.write(_side_text(lower, lower_groups, names[:count], "max"))
    printer.write(f" to {_side_text(upper, upper_groups, names[count:], 'min')}")


def _side_text(whole: _Map, groups: Sequence[int], names: Sequence[str], word: str) -> str:
    texts, start = [], 0
    for size in groups:
        results, start = whole.results[start : start + size], start + size
        own = _Map.get(whole.dimensions, whole.symbols, results, context=whole.context)
        text = applied_map_text(own, names)
        texts.append(text if size == 1 else f"{word}({text})")
    return f"({', '.join(texts)})"
