"""Formats as grammars: how far a parser must look ahead, and where no lookahead is enough.

A format becomes a tree of all that its printer can write (`nodes`, `lowering`), marked with each
answer that its parser must then give. `lookahead` finds the texts on which a choice needs more
than one token, for the generated parser, and `faults` those that it would still misread.
"""

from .faults import MOST_STEPS, Fault, Problem, Witness, faults_of
from .grammars import Grammars
from .nodes import OutOfStepsError, Question

__all__ = [
    "MOST_STEPS",
    "Fault",
    "Grammars",
    "OutOfStepsError",
    "Problem",
    "Question",
    "Witness",
    "faults_of",
]
