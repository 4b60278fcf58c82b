"""The lists of named constraints in `irdl`, and its optional bodies."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.runtime import Block, OperandRef, Parser, Printer, Region, Value, VerifyError

from . import irdl


def single_block_region_parse(parser: Parser) -> Region:
    body = parser.region() if parser.peek("{") else Region()
    return body if body.blocks else Region(Block())


def single_block_region_print(printer: Printer, body: Region) -> None:
    if body.entry.operations:
        printer.region(body)


def _parse(
    parser: Parser, allowed: Sequence[irdl.Variadicity]
) -> tuple[list[OperandRef], list[str], irdl.VariadicityArrayAttr]:
    names: list[str] = []
    kinds: list[irdl.VariadicityAttr] = []

    def item() -> OperandRef:
        names.append(parser.keyword())
        parser.expect(":")
        spelled = (each for each in allowed if parser.accept(each.name.lower()))
        kinds.append(irdl.VariadicityAttr.get(next(spelled, irdl.Variadicity.SINGLE)))
        return parser.operand()

    return [*parser.delimited("(", ")", item)], names, irdl.VariadicityArrayAttr.get(kinds)


def _print(
    printer: Printer, values: Sequence[Value], names: Sequence[str], words: Sequence[str]
) -> None:
    are_words = all(printer.keyword_or_string_text(name) == name for name in names)
    if not (are_words and len(values) == len(names) == len(words)):
        raise VerifyError("each constraint needs a name that is a bare word")
    items = zip(names, words, map(printer.name_of, values), strict=True)
    printer.write(f"({', '.join(f'{name}: {word}{value}' for name, word, value in items)})")


def named_value_list_parse(parser: Parser) -> tuple[list[OperandRef], list[str]]:
    return _parse(parser, ())[:2]


def named_value_list_print(printer: Printer, values: Sequence[Value], names: Sequence[str]) -> None:
    _print(printer, values, names, [""] * len(values))


def named_value_list_with_variadicity_parse(
    parser: Parser,
) -> tuple[list[OperandRef], list[str], irdl.VariadicityArrayAttr]:
    return _parse(parser, [*irdl.Variadicity])


def named_value_list_with_variadicity_print(
    printer: Printer,
    values: Sequence[Value],
    names: Sequence[str],
    kinds: irdl.VariadicityArrayAttr,
) -> None:
    cases = (each.value for each in kinds.value)
    words = ["" if each is irdl.Variadicity.SINGLE else f"{each.name.lower()} " for each in cases]
    _print(printer, values, names, words)
