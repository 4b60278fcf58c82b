"""Findings that do not stop generation, their fixes, and changes that break a dialect's users."""

from .run import lint
from .selection import RULES, select

__all__ = ["RULES", "lint", "select"]
