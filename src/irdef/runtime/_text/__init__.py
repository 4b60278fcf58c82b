"""MLIR's text: the parser and the printer. Each is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Argument",
    "OperandRef",
    "Parser",
    "Printer",
    "parse_attribute",
    "parse_call_signature",
    "parse_module",
    "parse_signature",
    "parse_type",
    "print_item",
    "print_op",
    "print_pieces",
]

if TYPE_CHECKING:
    from ._parser import OperandRef, Parser
    from ._printer import Printer
    from ._reading import parse_attribute, parse_module, parse_type
    from ._signatures import Argument, parse_call_signature, parse_signature
    from ._writing import print_item, print_op, print_pieces
else:
    _HOMES = {
        "OperandRef": "_parser",
        "Parser": "_parser",
        "Printer": "_printer",
        "parse_attribute": "_reading",
        "parse_module": "_reading",
        "parse_type": "_reading",
        "Argument": "_signatures",
        "parse_call_signature": "_signatures",
        "parse_signature": "_signatures",
        "print_item": "_writing",
        "print_op": "_writing",
        "print_pieces": "_writing",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        found = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return found
