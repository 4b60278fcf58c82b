"""Turns dialects that are defined in MLIR's ODS into specs."""

from .notes import Gap, Note
from .output import Imported, import_dumps
from .tablegen import InvalidInput, MissingTool, read_dumps

__all__ = ["Gap", "Imported", "InvalidInput", "MissingTool", "Note", "import_dumps", "read_dumps"]
