"""`inline($region)`: one op between braces, whose results the terminator passes on unseen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._errors import VerifyError
from .syntax import with_terminator

if TYPE_CHECKING:
    from .._region import Region
    from .._text import Parser, Printer
    from .op import Op


def parse_inline(parser: Parser, terminator: type[Op]) -> Region:
    region = parser.region()
    last = region._last and region._last._last
    block = with_terminator(parser, region, terminator).entry
    if last is not None and last is block._first and last._next is not None:
        last._next.operands = last._results
    return region


def print_inline(printer: Printer, region: Region, terminator: type[Op]) -> None:
    blocks = list(region.blocks)
    ops = list(blocks[0].operations) if len(blocks) == 1 and not region.arguments else []
    match ops:
        case [only] if isinstance(only, terminator):
            pass
        case [only, end] if isinstance(end, terminator) and end._operands == only._results:
            if end._attributes or end._results or end._regions:
                raise VerifyError("the custom form would lose part of the terminator")
        case _:
            raise VerifyError("the custom form holds one op, whose results are passed on")
    printer._inline_operation(only)
