"""The second region of `wasmssa.if`."""

from __future__ import annotations

from irdef.runtime import Parser, Printer, Region


def else_region_parse(parser: Parser) -> Region:
    if not (parser.at_string() or parser.peek_keyword()):
        return Region()
    start = parser.position
    if parser.keyword_or_string().strip() != "else":
        raise parser.error("expected 'else'", start)
    return parser.region()


def else_region_print(printer: Printer, body: Region) -> None:
    if body.blocks:
        printer.write('"else "')
        printer.region(body)
