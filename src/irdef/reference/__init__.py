"""A dialect's reference, in Markdown."""

from .page import reference

__all__ = ["reference"]
