"""xDSL, through its public API."""

from __future__ import annotations

import io

from xdsl.context import Context
from xdsl.dialects import arith, builtin, func, get_all_dialects
from xdsl.interpreter import Interpreter
from xdsl.interpreters import register_implementations
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.transforms.common_subexpression_elimination import CommonSubexpressionElimination


def context() -> Context:
    made = Context(allow_unregistered=True)
    for name, factory in get_all_dialects().items():
        made.register_dialect(name, factory)
    return made


def parse(context: Context, text: str) -> Operation:
    return Parser(context, text).parse_module()


def show(module: Operation) -> str:
    stream = io.StringIO()
    Printer(stream).print_op(module)
    return stream.getvalue()


def count(module: Operation) -> int:
    return sum(1 for _ in module.walk())


def cse(module: builtin.ModuleOp) -> Operation:
    CommonSubexpressionElimination().apply(context(), module)
    return module


def run(module: builtin.ModuleOp) -> tuple[object, ...]:
    """What `xdsl-run` does once it has parsed."""
    module.verify()
    interpreter = Interpreter(module)
    register_implementations(interpreter, context())
    return interpreter.call_op("main", ())


def build(context: Context, rounds: int) -> Operation:
    """The IR of `inputs.built`."""
    i32 = builtin.i32
    body = Block(arg_types=[i32])
    value: SSAValue = body.args[0]
    for number in range(rounds):
        constant = arith.ConstantOp(builtin.IntegerAttr(number % 100, i32))
        total = arith.AddiOp(value, constant.result)
        product = arith.MuliOp(total.result, value)
        body.add_ops((constant, total, product))
        value = product.result
    body.add_op(func.ReturnOp(value))
    return builtin.ModuleOp([func.FuncOp("built", ([i32], [i32]), Region(body))])
