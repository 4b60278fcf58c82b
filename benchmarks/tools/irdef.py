"""irdef, through its public API but for printing."""

from __future__ import annotations

from typing import Any

from irdef import dialects, interpreter, rewrite
from irdef.dialects import arith, builtin, func
from irdef.runtime import Block, Context, InsertionPoint, Operation, Region, UnregisteredOp, Value
from irdef.runtime._text import print_op


def context() -> Context:
    return Context(func, arith, allow_unregistered=True, loader=dialects.find)


def parse(context: Context, text: str) -> Operation:
    return context.parse(text, verify=False)


def show(module: Operation) -> str:
    """Only print, as xDSL's printer does. `to_text` would verify first."""
    with module.context:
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


def rebuild(op: Operation, made: dict[Any, Any] | None = None) -> Operation:
    """Make the same IR again, op by op. A use that comes before its definition is mended last."""
    is_root, made = made is None, {} if made is None else made
    regions = []
    for region in op.regions:
        for block in region.blocks:
            made[block] = Block(*[each.type for each in block.arguments])
            made.update(zip(block.arguments, made[block].arguments, strict=True))
        regions.append(Region(*[made[block] for block in region.blocks]))
        for block in region.blocks:
            for inner in block.operations:
                made[block].append(rebuild(inner, made))
    copy = Operation.create(
        op.name,
        [made.get(each, each) for each in op.operands],
        [each.type for each in op.results],
        op.attributes,
        [made[each] for each in op.successors],
        regions,
        context=op.context,
    )
    if isinstance(op, UnregisteredOp) and isinstance(copy, UnregisteredOp):
        copy.properties = op.properties
    made.update(zip(op.results, copy.results, strict=True))
    for each in copy.walk() if is_root else ():
        if any(value in made for value in each.operands):
            each.operands = [made.get(value, value) for value in each.operands]
    return copy
