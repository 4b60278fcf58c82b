"""The one layout of specs."""

from .layout import UnreadableSpec, format_spec

__all__ = ["UnreadableSpec", "format_spec"]
