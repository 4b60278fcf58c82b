"""MLIR's text: the parser and the printer."""

from ._parser import OperandRef, Parser
from ._printer import Printer
from ._reading import parse_attribute, parse_module, parse_type
from ._signatures import Argument
from ._writing import print_item, print_op

__all__ = [
    "Argument",
    "OperandRef",
    "Parser",
    "Printer",
    "parse_attribute",
    "parse_module",
    "parse_type",
    "print_item",
    "print_op",
]
