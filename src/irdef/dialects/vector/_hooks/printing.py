"""`vector.print`, which needs no NumPy for a scalar."""

from __future__ import annotations

from typing import Any

from irdef.dialects import builtin, vector
from irdef.dialects._running.shapes import element_type
from irdef.interpreter import POISON, Machine, Step, number_text

_ENDS = {"NO_PUNCTUATION": "", "NEWLINE": "\n", "COMMA": ", ", "OPEN": "( ", "CLOSE": " )"}


def print_op_run(op: vector.PrintOp, machine: Machine) -> Step:
    end = _ENDS[op.punctuation.name] if op.string_literal is None else op.string_literal
    if op.source is None:
        return lambda source: machine.write(end)
    is_index = isinstance(element_type(op.source.type), builtin.IndexType)

    def text(value: Any) -> str:
        return number_text(value % 2**64 if is_index and value is not POISON else value)

    if not isinstance(op.source.type, builtin.VectorType):
        return lambda source: machine.write(text(source) + end)

    from irdef.interpreter.arrays import scalar_at

    def rows(array: Any) -> str:
        items = (
            map(rows, array)
            if array.ndim > 1
            else (text(scalar_at(array, i)) for i in range(len(array)))
        )
        return f"( {', '.join(items)} )"

    return lambda source: machine.write(rows(source.reshape(source.shape or 1)) + end)
