"""Formats as grammars.

A format is lowered once (`lowering`) to a small `core`, from which the generator writes its parser
and its printer. `openings` gives the tokens that each piece can begin with. `texts` unfolds the
core into a tree of all that it can print (`nodes`), marked with each answer that the parser must
then give. In that tree, `lookahead` finds the texts on which a choice needs more than one token,
and `faults` those that the parser would still misread.
"""

from .faults import MOST_STEPS, Fault, Problem, Witness, faults_of
from .grammars import Grammars, grammars_of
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
    "grammars_of",
]
