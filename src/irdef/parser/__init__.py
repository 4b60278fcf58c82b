"""Spec text to a syntax tree, with spans and comments kept."""

from . import tree
from .reader import parse, read, read_standard

__all__ = ["parse", "read", "read_standard", "tree"]
