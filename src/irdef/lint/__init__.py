"""Findings that do not stop generation, their fixes, and changes that break a dialect's users."""

from .fixes import fix
from .rule import Target
from .run import check, lint
from .selection import ROUND_TRIP_RULES, RULES, select

__all__ = ["ROUND_TRIP_RULES", "RULES", "Target", "check", "fix", "lint", "select"]
