"""The meaning of an op, as a Python function of its operands."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from irdef._meaning.integers import OPERATORS
from irdef._meaning.terms import Computation, Node, computation_of, remembered
from irdef.runtime import Operation

from . import _meaning_floats as floats
from ._values import POISON, UndefinedBehavior

_INLINE = {
    "add": "{} + {}", "sub": "{} - {}", "mul": "{} * {}", "neg": "-{}", "floordiv": "{} // {}",
    "mod": "{} % {}", "eq": "{} == {}", "lt": "{} < {}", "le": "{} <= {}", "not": "not {}",
    "bit_and": "{} & {}", "bit_or": "{} | {}", "bit_xor": "{} ^ {}", "shl": "{} << {}",
    "shr": "{} >> {}", "choose": "{1} if {0} else {2}", "f.add": "{} + {}", "f.sub": "{} - {}",
    "f.mul": "{} * {}", "f.neg": "-{}", "f.eq": "{} == {}", "f.lt": "{} < {}", "f.le": "{} <= {}",
    "c.re": "{}.real", "c.im": "{}.imag",
}  # fmt: skip


def scalar_function(op: Operation) -> Callable[..., Any] | None:
    """For one element of each operand. It gives a tuple if the op has several results."""
    return remembered(op, function_at) if hasattr(op, "_meaning") else None


def array_function(op: Operation) -> Callable[..., Any] | None:
    """The same for NumPy arrays, which broadcast. The elements that are poison are masked."""
    if not hasattr(op, "_meaning"):
        return None
    from ._meaning_arrays import on_arrays  # NumPy is an extra

    return remembered(op, on_arrays)


class _PoisonError(Exception):
    pass


def _read(value: Any) -> Any:
    if value is POISON:
        raise _PoisonError
    return value


def function_at(op: Operation, index_width: int = 64) -> Callable[..., Any] | None:
    computation = computation_of(op, index_width)
    if computation is None or not floats.fit_python(computation):
        return None
    source, names = _Source(), [f"x{at}" for at in range(len(op.operands))]
    lines = [f"def run({', '.join(names)}):"]
    if names:
        careful = source.constant(_with_poison(computation, names))
        lines.append(f"if {' or '.join(f'{each} is POISON' for each in names)}:")
        lines.append(f"  return {careful}({', '.join(names)})")
    for test, message in computation.undefined:
        lines.append(f"if {source.code(test)}: raise UndefinedBehavior({source.constant(message)})")
    for test in computation.poison:
        lines.append(f"if {source.code(test)}: return {', '.join(['POISON'] * len(op.results))}")
    lines.append(f"return {', '.join(map(source.result, computation.results))}")
    exec("\n  ".join(lines), source.globals)
    function: Callable[..., Any] = source.globals["run"]
    return function


def _with_poison(computation: Computation, names: list[str]) -> Callable[..., Any]:
    """Some operand is poison, which matters only if it is read. That is rare, so this is lazy."""
    source = _Source("_read({})")
    made: dict[Node, Callable[..., Any]] = {}

    def value(node: Node, operands: tuple[Any, ...]) -> Any:
        if node not in made:
            made[node] = eval(f"lambda {', '.join(names)}: {source.result(node)}", source.globals)
        try:
            return made[node](*operands)
        except _PoisonError:
            return POISON

    def run(*operands: Any) -> Any:
        for test, message in computation.undefined:
            if (holds := value(test, operands)) is POISON:
                raise UndefinedBehavior(f"with a poison operand, this may happen: {message}")
            if holds:
                raise UndefinedBehavior(message)
        is_poison = any(value(test, operands) != 0 for test in computation.poison)
        results = [POISON if is_poison else value(each, operands) for each in computation.results]
        return results[0] if len(results) == 1 else tuple(results)

    return run


class _Source:
    """Python expressions for nodes. Nothing of a spec is written into them but integers."""

    def __init__(self, operand: str = "{}") -> None:
        self._operand = operand
        self.globals: dict[str, Any] = {
            "POISON": POISON,
            "UndefinedBehavior": UndefinedBehavior,
            "_read": _read,
        }

    def constant(self, value: Any) -> str:
        self.globals[name := f"k{len(self.globals)}"] = value
        return name

    def result(self, node: Node) -> str:
        return f"(1 if {self.code(node)} else 0)" if node.sort == "bool" else self.code(node)

    def code(self, node: Node) -> str:
        if node.name == "operand":
            return self._operand.format(f"x{node.detail}")
        if node.name == "number":
            return f"({node.detail:#x})" if node.is_integer else self.constant(node.detail)
        parts = list(map(self.code, node.arguments))
        if node.name in ("signed", "unsigned"):
            half = 1 << node.arguments[1].detail - 1
            if node.name == "unsigned":
                return f"({parts[0]} & {2 * half - 1:#x})"
            return f"(({parts[0]} + {half:#x} & {2 * half - 1:#x}) - {half:#x})"
        if node.name in _INLINE:
            code = f"({_INLINE[node.name].format(*parts)})"
        else:
            function = OPERATORS.get(node.name) or floats.function_of(node)
            code = f"{self.constant(function)}({', '.join(parts)})"
        rounding = floats.rounding_of(node)
        return f"{self.constant(rounding)}({code})" if rounding else code
