"""The functions of MLIR's runner libraries, which a program declares and calls to print."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Callable, Sequence
from typing import Any

from irdef.dialects import builtin

from ._compiler import Body
from ._memory import MemRef
from ._values import ARRAY_TYPES, POISON, RunError

_PUNCTUATION = {"printOpen": "( ", "printClose": " )", "printComma": ", ", "printNewline": "\n"}
_NUMBER = re.compile(r"print([IU]64|B?F16|F32|F64)")
_ELEMENT = r"(I8|I16|I32|I64|Ind|B?F16|F32|F64|C32|C64)"
_PRINT = re.compile(rf"printMemref(Shape|\dd)?{_ELEMENT}")
_VERIFY = re.compile(rf"verifyMemRef{_ELEMENT}")
_SHAPED = (builtin.BaseMemRefType, *ARRAY_TYPES)
_SCALAR = (builtin.IntegerType, builtin.IndexType, builtin.FloatType)
_TOLERANCES = {"float32": 1e-6, "float64": 1e-12}


def number_text(value: Any) -> str:
    """A scalar as MLIR's runner prints it, which for a float is C's `%g`."""
    if value is POISON:
        return "poison"
    if isinstance(value, complex):
        return f"({number_text(value.real)},{number_text(value.imag)})"
    if isinstance(value, int):
        return str(int(value))
    return "-nan" if math.isnan(value) and math.copysign(1, value) < 0 else f"{value:g}"


def utility(name: str, type_: builtin.FunctionType, write: Callable[[str], object]) -> Body:
    """The body of a function that has none in the IR."""
    short = name.removeprefix("_mlir_ciface_")

    def declared(inputs: Sequence[Any], results: int = 0) -> None:
        fits = len(inputs) == len(type_.inputs) and len(type_.results) == results
        if not fits or not all(map(isinstance, type_.inputs, inputs)):
            raise RunError(f"the runner's @{name} does not have the type {type_}")

    def printing(text: Callable[..., str], *inputs: Any) -> Body:
        def body(*arguments: Any) -> Sequence[Any]:
            write(text(*arguments))
            return ()

        declared(inputs)
        return body

    if short in _PUNCTUATION:
        return printing(lambda: _PUNCTUATION[short])
    if short == "printU64":
        return printing(lambda n: number_text(n if n is POISON else n % 2**64), _SCALAR)
    if _NUMBER.fullmatch(short):
        return printing(number_text, _SCALAR)
    if found := _PRINT.fullmatch(short):
        return printing(lambda value: _memref_text(value, *found.groups()), _SHAPED)
    if _VERIFY.fullmatch(short):
        declared([_SHAPED, _SHAPED], 1)
        return lambda actual, expected: [_differences(actual, expected)]
    if short == "printFlops":  # the runner's goes to stderr, and is no part of the output
        return printing(lambda _: "", _SCALAR)
    if short in ("rtclock", "nanoTime"):
        declared([], 1)
        return lambda: [time.time() if short == "rtclock" else time.time_ns()]
    raise RunError(f"@{name} has no body, and is none of the runner's utilities")


def _as_memref(value: Any) -> tuple[Sequence[int], Sequence[int], int, Callable[..., Any]]:
    """The sizes, the strides, the offset, and what loads an element."""
    if isinstance(value, MemRef):
        return value.shape, value.strides, value.offset, value.load
    from .arrays import scalar_at

    strides = [math.prod(value.shape[axis + 1 :]) for axis in range(value.ndim)]
    return value.shape, strides, 0, lambda index: scalar_at(value, index)


def _memref_text(value: Any, variant: str | None, element: str) -> str:
    shape, strides, offset, load = _as_memref(value)
    kind = "Memref" if variant and variant != "Shape" else "Unranked Memref"
    # The address is always 0, so that a run prints the same each time.
    head = f"{kind} base@ = 0x0 rank = {len(shape)} offset = {offset}"
    head += f" sizes = {list(shape)} strides = {list(strides)}"

    def text(index: tuple[int, ...]) -> str:
        if len(index) < len(shape):
            gap = ", " + "\n" * (len(index) + 1 < len(shape)) + " " * (len(index) + 1)
            return f"[{gap.join([text((*index, i)) for i in range(shape[len(index)])])}]"
        item = load(index)
        if element == "I8" and isinstance(item, int):  # C++ prints it as a character
            return bytes([item % 256]).decode(errors="surrogateescape")
        return number_text(item % 2**64 if element == "Ind" and item is not POISON else item)

    if variant == "Shape":
        return f"{head}\n"
    return f"{head} data = \n{text(()) if shape else f'[{text(())}]'}\n"


def _differences(actual: Any, expected: Any) -> int:
    """How many elements differ, or -1 if the shapes do."""
    from .arrays import defined, np

    a, b = (defined(x.read() if isinstance(x, MemRef) else x) for x in (actual, expected))
    if a.shape != b.shape:
        return -1
    if a.dtype.name not in _TOLERANCES:
        return int((a != b).sum())
    is_near = abs(a - b) <= _TOLERANCES[a.dtype.name] * abs(b)
    return int((~(is_near & np.isfinite(a) & np.isfinite(b))).sum())
