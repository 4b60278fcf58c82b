"""Proves with Z3 that a pattern's replacement refines its source, by the meanings of their ops.

Importing it needs the extra `irdef[prove]`.
"""

from .examples import Example, Input, Made, Step
from .proofs import Proof, Prover
from .types import DEFAULT_TYPES
from .values import Item

__all__ = ["DEFAULT_TYPES", "Example", "Input", "Item", "Made", "Proof", "Prover", "Step"]
