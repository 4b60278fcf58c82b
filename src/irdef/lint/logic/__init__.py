"""Proofs about constraints and rules. What cannot be proved within a budget counts as false."""

from .outcomes import Outcome
from .solver import implies, is_impossible
from .terms import Term, conjunction, make
from .translation import Translator

__all__ = ["Outcome", "Term", "Translator", "conjunction", "implies", "is_impossible", "make"]
