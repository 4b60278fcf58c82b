"""The hooks of irdef's completion of `ml_program`."""

from __future__ import annotations

from irdef.runtime import Parser, Printer, Type

from . import ml_program


def extern_attr_parse(parser: Parser, type_: Type) -> ml_program.ExternAttr:
    if parser.accept("<"):  # as in MLIR, only a type after a colon counts
        parser.type()
        parser.expect(">")
    return ml_program.ExternAttr.get(type=type_, context=parser.context)


def extern_attr_print(printer: Printer, item: ml_program.ExternAttr) -> None:
    """Its name and its type say everything."""
