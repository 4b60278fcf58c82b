"""Runs IR, by each op's meaning or its `hook run`. Hooks that need NumPy also use `.arrays`."""

from ._calling import run
from ._compiler import Body, Step, broadcasting
from ._machine import Machine
from ._meanings import array_function, scalar_function
from ._memory import MemRef
from ._utilities import number_text
from ._values import POISON, AssertionFailure, RunError, UndefinedBehavior, dtype_of, value_of

__all__ = [
    "POISON",
    "AssertionFailure",
    "Body",
    "Machine",
    "MemRef",
    "RunError",
    "Step",
    "UndefinedBehavior",
    "array_function",
    "broadcasting",
    "dtype_of",
    "number_text",
    "run",
    "scalar_function",
    "value_of",
]
