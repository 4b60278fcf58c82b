"""Findings that do not stop generation, their fixes, and changes that break a dialect's users."""

from .fixes import fix
from .rule import Target
from .run import lint
from .selection import RULES, select

__all__ = ["RULES", "Target", "fix", "lint", "select"]
