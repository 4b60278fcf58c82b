"""irdef, through its public API but for printing."""

from __future__ import annotations

from pathlib import Path

import irdef
from irdef import dialects, rewrite
from irdef.dialects import arith, builtin, cf, func, scf
from irdef.runtime import Block, Context, InsertionPoint, Operation, Region, Value
from irdef.runtime._text import print_op

KEEPS_VERDICTS = True  # so verifying the same IR again would be quicker
_EXAMPLES = Path(__file__).parent.parent.parent / "examples"


def context() -> Context:
    return Context(func, arith, cf, scf)


def open_context() -> Context:
    return Context(allow_unregistered=True, loader=dialects.find)


def tour_context() -> Context:
    tour = irdef.load(_EXAMPLES / "tour" / "tour.irdef", include=[_EXAMPLES / "acc_tensor"])
    return Context(func, tour)


def parse(context: Context, text: str) -> Operation:
    return context.parse(text, verify=False)


def show(module: Operation) -> str:
    """Only print, as xDSL's printer does. `to_text` would verify first."""
    return print_op(module)


def verify_and_show(module: Operation) -> str:
    return module.to_text()


def count(module: Operation) -> int:
    return sum(1 for _ in module.walk())


def cse(module: Operation) -> Operation:
    rewrite.cse(module)
    return module


def canonicalize(module: Operation) -> Operation:
    rewrite.canonicalize(module)
    return module


def build(context: Context, rounds: int) -> Operation:
    """The IR of `inputs.built`."""
    with context:
        i32 = builtin.IntegerType.get(32)
        body = Block(i32)
        value: Value = body.arguments[0]
        with InsertionPoint(body):
            for number in range(rounds):
                constant = arith.ConstantOp(builtin.IntegerAttr.get(number % 100, i32)).result
                value = arith.MulIOp(arith.AddIOp(value, constant).result, value).result
            func.ReturnOp([value])
        module = builtin.ModuleOp()
        with InsertionPoint(module.body.entry):
            func.FuncOp("built", builtin.FunctionType.get([i32], [i32]), body=Region(body))
        return module
