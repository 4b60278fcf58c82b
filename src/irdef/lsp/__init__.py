"""The language server behind `irdef lsp`. It has no Python interface for users."""

from .project import Project, Settings
from .server import serve

__all__ = ["Project", "Settings", "serve"]
