"""Turns dialects that are defined in MLIR's ODS into specs."""

from .mlir import Installation, roots, unbundled
from .notes import Gap, Note
from .output import Imported, import_dumps
from .records import Dump
from .tablegen import InvalidInput, MissingTool, read_dumps

__all__ = [
    "Dump", "Gap", "Imported", "Installation", "InvalidInput", "MissingTool", "Note",
    "import_dumps", "read_dumps", "roots", "unbundled",
]  # fmt: skip
