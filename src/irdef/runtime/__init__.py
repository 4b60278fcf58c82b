"""The IR: contexts, types, attributes, values, ops, their text and their verifier."""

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
from ._text import Argument, OperandRef, Parser, Printer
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
