"""The ways to combine two numbers, each by the meaning of an op of `arith`."""

from __future__ import annotations

import math
from typing import Any

from irdef.dialects import builtin
from irdef.interpreter import RunError, Step, array_function, scalar_function
from irdef.runtime import Block, InsertionPoint, Operation, Type

_ALIASES = {"maxs": "maxsi", "maxu": "maxui", "mins": "minsi", "minu": "minui"}


def arith_name(kind: str, element: Type) -> str:
    """For the name of a case of `AtomicRMWKind` or of `CombiningKind`."""
    kind = kind.lower().rstrip("_")
    if kind in ("add", "mul", "and", "or", "xor"):
        kind += "f" if isinstance(element, builtin.FloatType) else "i"
    return f"arith.{_ALIASES.get(kind, kind)}"


def meaning(name: str, *types: Type, of_arrays: bool = True) -> Step:
    """What an op computes, given the element types of its operands and then that of its result."""
    block = Block(*types[:-1])
    with InsertionPoint(block):
        op = Operation.create(name, block.arguments, types[-1:])
    function = array_function(op) if of_arrays else scalar_function(op)
    if function is None:
        raise RunError(f"'{name}' has no meaning for {types[0]}")
    return function


def identity(name: str, element: Type) -> Any:
    """The number that changes nothing under an op."""
    if isinstance(element, builtin.FloatType):
        if "num" in name:
            return math.nan
        return {"add": 0.0, "mul": 1.0, "max": -math.inf, "min": math.inf}[name[6:9]]
    width = element.width if isinstance(element, builtin.IntegerType) else 64
    half = (1 << width) >> 1
    values = {"muli": 1, "andi": -1, "minui": -1, "maxsi": -half, "minsi": half - 1}
    value = values.get(name.removeprefix("arith."), 0)
    return value & 1 if width == 1 else value
