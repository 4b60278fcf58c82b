"""Build, print, parse and verify IR with the generated `acc_tensor` module. Run `make example`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from pkg import acc_tensor

from irdef.dialects import builtin, func
from irdef.runtime import (
    Block,
    Context,
    Dialect,
    DialectNotLoadedError,
    InsertionPoint,
    IRError,
    IRMapping,
    NotRegisteredError,
    Region,
)

WINDOW = "!acc_tensor.tensor<i32, i32, i32>"


def build_and_read_back() -> None:
    """Build a function, print it, and parse that text again."""
    with Context(acc_tensor, func) as ctx:
        i32 = builtin.IntegerType.get(32)
        window = acc_tensor.TensorType.get(i32, i32, i32)

        body = Block()
        a, b = body.add_argument(window), body.add_argument(window)
        with InsertionPoint(body):
            total = acc_tensor.SumOp(a, b)  # the result's type is inferred
            func.ReturnOp([total.res])

        module = builtin.ModuleOp()
        with InsertionPoint(module.body.entry):
            signature = builtin.FunctionType.get([window, window], [window])
            func.FuncOp("sum", signature, body=Region(body))

        module.verify()
        print(module)
        assert str(ctx.parse(str(module))) == str(module)


def a_type_that_is_not_buildable() -> None:
    """Leave every type out of the format, and lint says which to put back."""
    spec = Path(__file__).with_name("acc_tensor.irdef").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        broken = Path(folder, "acc_tensor.irdef")
        broken.write_text(spec.replace(" `:` type($res)", ""), encoding="utf-8")
        sys.stdout.flush()
        subprocess.run([sys.executable, "-m", "irdef", "lint", broken.name], cwd=folder)


def not_loaded_or_not_registered() -> None:
    """Two different mistakes get two different errors."""
    try:
        Context().parse_type(WINDOW)
    except DialectNotLoadedError as error:
        print(f"DialectNotLoadedError: {error.message}")

    by_hand = Dialect("acc_tensor", ops=[acc_tensor.SumOp])  # forgets the type
    try:
        Context(by_hand).parse_type(WINDOW)
    except NotRegisteredError as error:
        print(f"NotRegisteredError: {error.message}")


def types_inside_types() -> None:
    """`walk` and `replace` need no code from a dialect's author."""
    with Context(acc_tensor) as ctx:
        nested = ctx.parse_type("tuple<!acc_tensor.tensor<() -> i8, i32, (i32) -> ()>>")
        print("found:", ", ".join(map(str, nested.walk(builtin.FunctionType))))

        i32, i64 = builtin.IntegerType.get(32), builtin.IntegerType.get(64)
        print("widened:", nested.replace(lambda part: i64 if part is i32 else None))


def values_that_know_their_types() -> None:
    """mypy follows `total.res.type.addr` with no cast. Changes of type are checked."""
    with Context(acc_tensor) as ctx:
        block = Block(ctx.parse_type(WINDOW))
        window = block.arguments[0].cast(acc_tensor.TensorType)
        total = block.append(acc_tensor.SumOp(window, window))
        print("addresses are", total.res.type.addr)

        try:
            total.res.set_type(builtin.IndexType.get())
        except IRError as error:
            print("refused:", error.message)

        mapping = IRMapping()  # deals in plain values, so one may stand for one of another type
        mapping.map(total.res, block.add_argument(builtin.IndexType.get()))
        print("mapped to a value of type", mapping.lookup(total.res).type)


if __name__ == "__main__":
    for section in (
        build_and_read_back,
        a_type_that_is_not_buildable,
        not_loaded_or_not_registered,
        types_inside_types,
        values_that_know_their_types,
    ):
        print(f"\n// {section.__doc__}\n")
        section()
