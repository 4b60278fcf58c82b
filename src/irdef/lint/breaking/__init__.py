"""Changes between two versions of a spec that break its stored IR or its Python callers."""

from .compare import breaking_changes

__all__ = ["breaking_changes"]
