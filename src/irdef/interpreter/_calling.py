"""The way into a run: finding the function, and taking Python's values in and out."""

from __future__ import annotations

import numbers
import operator
import sys
from collections.abc import Sequence
from typing import Any, TextIO

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks import integers
from irdef.runtime import Attribute, Operation, SymbolTable, Type

from ._machine import Machine
from ._memory import MemRef
from ._values import NUMBER_TYPES, POISON, RunError, dtype_of, fits, value_of


def run(
    module: Operation,
    name: str,
    *arguments: Any,
    output: TextIO | None = None,
    max_steps: int | None = None,
) -> tuple[Any, ...]:
    """Verify a module, run its function `name`, and give the results.

    An argument is a number, an array or an attribute. An array that is passed for a memref gets
    what the function wrote there. What the program prints goes to `output`, or else to stdout.
    `max_steps` limits how often blocks are entered.
    """
    if not isinstance(module, Operation):
        raise RunError(f"expected a module, but got {type(module).__name__}")
    module.verify()
    function, type_ = find_function(module, name)
    if len(arguments) != len(type_.inputs):
        message = f"@{name} takes {len(type_.inputs)} argument(s), but is given {len(arguments)}"
        raise RunError(message, function.location)
    values: list[Any] = []
    memories: dict[tuple[int, Type], MemRef] = {}  # an array that is passed twice is one memory
    for number, (given, wanted) in enumerate(zip(arguments, type_.inputs, strict=True), 1):
        try:
            value = memories.get((id(given), wanted)) or _taken(given, wanted)
        except (RunError, TypeError, ValueError, OverflowError) as error:
            message = f"argument {number} of @{name} is no {wanted}: {error}"
            raise RunError(message, function.location) from None
        if isinstance(value, MemRef) and _is_writable(given):
            memories[id(given), wanted] = value
        values.append(value)
    machine = Machine((output or sys.stdout).write, max_steps)
    try:
        with module.context, machine._running():
            results = tuple(map(_given, machine.function(function)(values), type_.results))
        for given, value in zip(arguments, values, strict=True):
            if isinstance(value, MemRef) and _is_writable(given) and value.is_live:
                given[...] = value.read()
    except RunError as error:
        error.location = error.location or function.location
        raise
    return results


def find_function(module: Operation, name: str) -> tuple[Operation, builtin.FunctionType]:
    op = SymbolTable.lookup(module, name)
    if op is None or not isinstance(function := op, builtin.FunctionOpInterface):
        known = [f"@{each.sym_name}" for each in functions_of(module)]
        there = f"; it has {', '.join(known[:8])}{', ...' * (len(known) > 8)}" if known else ""
        raise RunError(f"the module has no function @{name}{there}")
    return op, function.function_type


def functions_of(module: Operation) -> list[builtin.FunctionOpInterface]:
    """Those directly inside it that have a body."""
    ops = (op for region in module.regions for block in region.blocks for op in block.operations)
    found = (op for op in ops if isinstance(op, builtin.FunctionOpInterface))
    return [each for each in found if each.function_body.blocks]


def _is_writable(given: Any) -> bool:
    return bool(getattr(getattr(given, "flags", None), "writeable", False))


def _taken(given: Any, type_: Type) -> Any:
    if isinstance(given, Attribute):
        own = getattr(given, "type", type_)
        element = type_.element_type if isinstance(type_, builtin.ShapedType) else type_
        is_alike = own is type_ or getattr(own, "element_type", None) is element
        if not is_alike:
            raise TypeError(f"its type is {own}")
        given = value_of(given, type_)
    if isinstance(type_, builtin.TupleType):
        return tuple([_taken(*pair) for pair in zip(given, type_.types, strict=True)])
    if isinstance(type_, builtin.BaseMemRefType):
        return _memref(given, type_)
    if isinstance(type_, builtin.ShapedType):
        return _array(given, type_.element_type, getattr(type_, "shape", None))
    return _scalar(given, type_)


def _scalar(given: Any, type_: Type) -> Any:
    if given is POISON:
        return given
    if getattr(given, "shape", None) == () and isinstance(type_, NUMBER_TYPES):
        given = given.item()
    if isinstance(type_, builtin.IntegerType | builtin.IndexType):
        if not integers.fits(given := operator.index(given), type_):
            raise ValueError(f"{given} is out of its range")
        return integers.wrap(given, type_)
    if isinstance(type_, builtin.FloatType):
        if not isinstance(given, numbers.Real):
            raise TypeError(f"it is a {type(given).__name__}")
        return builtin.FloatAttr.get(float(given), type_).value
    if isinstance(type_, builtin.ComplexType):
        if not isinstance(given, numbers.Complex):
            raise TypeError(f"it is a {type(given).__name__}")
        return complex(*(_scalar(part, type_.element_type) for part in (given.real, given.imag)))
    return given  # of a type that only its dialect's hooks know


def _array(given: Any, element: Type, shape: Sequence[Any] | None) -> Any:
    from .arrays import masked, np, wrapped

    array, dtype = np.asarray(given), dtype_of(element)
    if shape is not None and not fits(array.shape, shape):
        raise ValueError(f"its shape is {list(array.shape)}")
    if isinstance(element, builtin.IntegerType | builtin.IndexType) and array.size:
        is_integer = array.dtype.kind in "biuO" or "int" in array.dtype.name
        if not is_integer:
            raise TypeError(f"its elements are {array.dtype}")
        array = array if array.dtype.kind in "biuO" else array.astype(np.int8)
        for end in (array.min(), array.max()):
            _scalar(end, element)
    elif array.dtype.kind in "OSUMm" or (array.dtype.kind == "c" and dtype.kind != "c"):
        raise TypeError(f"its elements are {array.dtype}")
    with np.errstate(all="ignore"):
        array = wrapped(array, element) if array.size else array.astype(dtype)
    view = array.view()
    view.flags.writeable = False
    return masked(view, np.ma.getmask(given))


def _memref(given: Any, type_: builtin.BaseMemRefType) -> MemRef:
    from .arrays import np

    element: Type = type_.element_type
    shape, lanes = getattr(type_, "shape", None), getattr(element, "shape", ())
    scalar = element.element_type if isinstance(element, builtin.VectorType) else element
    array = _array(given, scalar, None if shape is None else (*shape, *lanes))
    if _is_writable(given) and not np.can_cast(array.dtype, given.dtype):
        raise TypeError(f"what is written there is {array.dtype}, and this has {given.dtype}")
    memref = MemRef.of_type(type_, array.shape[: array.ndim - len(lanes)], kind="argument")
    memref.write(array)
    return memref


def _given(value: Any, type_: Type) -> Any:
    """An array is a copy, since it may be a view of a constant or of an argument."""
    if isinstance(value, MemRef):
        return value.read()
    if isinstance(type_, builtin.TupleType) and value is not POISON:
        return tuple(map(_given, value, type_.types))
    return value.copy() if isinstance(type_, builtin.ShapedType) and value is not POISON else value
