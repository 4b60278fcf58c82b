"""Spec text to a syntax tree, with spans and comments kept."""

from . import tree
from .reader import parse, read

__all__ = ["parse", "read", "tree"]
