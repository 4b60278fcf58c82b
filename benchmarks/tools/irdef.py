"""irdef, through its public API but for printing."""

from __future__ import annotations

from irdef import dialects, interpreter, rewrite
from irdef.dialects import arith, builtin, func
from irdef.runtime import Block, Context, InsertionPoint, Operation, Region, Value
from irdef.runtime._text import print_op


def context() -> Context:
    return Context(func, arith, allow_unregistered=True, loader=dialects.find)


def parse(context: Context, text: str) -> Operation:
    return context.parse(text, verify=False)


def show(module: Operation) -> str:
    """Only print, as xDSL's printer does. `to_text` would verify first."""
    return print_op(module)


def count(module: Operation) -> int:
    return sum(1 for _ in module.walk())


def cse(module: Operation) -> Operation:
    rewrite.cse(module)
    return module


def canonicalize(module: Operation) -> Operation:
    rewrite.canonicalize(module)
    return module


def run(module: Operation) -> tuple[object, ...]:
    return interpreter.run(module, "main")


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
