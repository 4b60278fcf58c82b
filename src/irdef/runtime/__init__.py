"""The IR: contexts, types, attributes, values, ops, their text and their verifier."""

from typing import TYPE_CHECKING

from . import _text
from ._block import Block
from ._context import Context
from ._dialect import Dialect
from ._effects import Effect, EffectKind
from ._equivalence import equivalent
from ._errors import (
    DialectNotLoadedError,
    IRError,
    NotRegisteredError,
    ParseError,
    ValidationError,
    VerifyError,
)
from ._insertion import InsertionPoint
from ._interfaces import OpInterface
from ._locations import CallSiteLoc, FileLineColLoc, FusedLoc, Location, NameLoc, UnknownLoc
from ._mapping import IRMapping
from ._operation import Operation, UnregisteredOp
from ._region import Region
from ._symbols import SymbolTable
from ._uniqued import Attribute, AttributeLike, Type
from ._values import BlockArgument, OpResult, Use, Value

__all__ = [
    "Argument",
    "Attribute",
    "AttributeLike",
    "Block",
    "BlockArgument",
    "CallSiteLoc",
    "Context",
    "Dialect",
    "DialectNotLoadedError",
    "Effect",
    "EffectKind",
    "FileLineColLoc",
    "FusedLoc",
    "IRError",
    "IRMapping",
    "InsertionPoint",
    "Location",
    "NameLoc",
    "NotRegisteredError",
    "OpInterface",
    "OpResult",
    "OperandRef",
    "Operation",
    "ParseError",
    "Parser",
    "Printer",
    "Region",
    "SymbolTable",
    "Type",
    "UnknownLoc",
    "UnregisteredOp",
    "Use",
    "ValidationError",
    "Value",
    "VerifyError",
    "equivalent",
]

if TYPE_CHECKING:
    from ._text import Argument, OperandRef, Parser, Printer
else:

    def __getattr__(name: str) -> object:
        # A program that only builds and changes IR starts without the parser and the printer.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_text, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
