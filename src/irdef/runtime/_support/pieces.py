"""What a generated printer writes."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from .._block import Block
from .._errors import VerifyError
from .._region import Region
from .._uniqued import Attribute, Type
from .._values import BlockArgument, OpResult

if TYPE_CHECKING:
    from .._text import Printer

P = ParamSpec("P")

Later = Callable[["Printer"], None]
"""A piece that writes itself when its turn comes, since the order of use numbers aliases."""


def write(printer: Printer, *pieces: Any) -> None:
    """Write text as it is, and an integer, a type, an attribute or a part of an op as IR spells it.

    A list stands for its pieces one after the other, and any other sequence has commas.
    """
    put = printer.write
    for piece in pieces:
        kind = type(piece)
        if kind is str:
            put(piece)
        elif kind is FunctionType:
            piece(printer)
        elif kind is OpResult or kind is BlockArgument:
            put(printer.name_of(piece))
        elif kind is list:
            write(printer, *piece)
        elif kind is tuple:
            comma = ""
            for each in piece:
                if type(each) is OpResult or type(each) is BlockArgument:
                    put(comma + printer.name_of(each))
                elif isinstance(each, Type):
                    put(comma + (printer._texts.get(each) or printer.text_of(each)))
                else:
                    write(printer, comma, each)
                comma = ", "
        elif isinstance(piece, (Type, Attribute)):
            put(printer._texts.get(piece) or printer.text_of(piece))
        elif kind is Region:
            printer.region(piece)
        elif kind is Block:
            put(printer.label_of(piece))
        elif isinstance(piece, int):
            put(printer.integer_text(piece))
        elif callable(piece):
            piece(printer)
        elif piece is None:
            raise unfit()
        elif piece:
            write(printer, tuple(piece))


def unfit() -> VerifyError:
    """A printer raises this to get the generic form."""
    return VerifyError("its format cannot hold it")


def provided(condition: object) -> str:
    """No text, where the format holds the op only on a condition."""
    if not condition:
        raise unfit()
    return ""


def later(text: Callable[Concatenate[Printer, P], str]) -> Callable[P, Later]:
    return lambda *args, **kwargs: lambda printer: printer.write(text(printer, *args, **kwargs))


def size_text(size: int | None) -> int | str:
    return "?" if size is None else size


def present(*pieces: object) -> tuple[object, ...]:
    """Those that are not empty text, to be written with commas."""
    return tuple([each for each in pieces if each != ""])


def stripped(item: Type | Attribute) -> Later:
    return lambda printer: printer.write(printer.stripped_text_of(item))


def untyped(attribute: Attribute) -> Later:
    return lambda printer: printer.write(printer.untyped_text_of(attribute))


def unprefixed(type_: Type, dialect: str) -> Later:
    return lambda printer: printer.write(printer.unprefixed_text_of(type_, dialect))


def literal(attribute: Attribute, type_: Type) -> Later:
    if getattr(attribute, "type", type_) is not type_:
        raise unfit()
    return untyped(attribute)


def body(region: Region, entry_arguments: bool = True, terminators: bool = True) -> Later:
    return lambda printer: printer.region(region, entry_arguments, terminators)
