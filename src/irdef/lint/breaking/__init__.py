"""Changes between two versions of a spec that break its stored IR or its Python callers."""

from .compare import breaking_changes
from .renaming import renamed_classes

__all__ = ["breaking_changes", "renamed_classes"]
