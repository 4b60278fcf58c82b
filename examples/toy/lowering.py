"""From Toy's ops to loops over buffers, in func, arith, scf and memref."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from irdef.dialects import arith, builtin, func, memref, scf
from irdef.rewrite import (
    ConversionRewriter,
    ConversionTarget,
    TypeConverter,
    conversion,
    convert,
    define_pass,
    retype,
)
from irdef.runtime import InsertionPoint, Operation, SymbolTable, Type, Value

from . import toy

# From MLIR's libmlir_c_runner_utils.
_PRINTERS = {"printF64": "(f64) -> ()", "printComma": "() -> ()", "printNewline": "() -> ()"}


@define_pass("lower-toy", dialects=[arith, func, memref, scf])
def lower_toy(module: Operation) -> None:
    """Lower the toy dialect to loops over buffers."""
    types = TypeConverter(tensor_to_memref)
    target = ConversionTarget(legal=[arith, memref, scf], illegal=[toy])
    target.allow(func, when=types.is_legal)
    patterns = [lower_constant, lower_elementwise, lower_matmul, lower_transpose, lower_reshape]
    patterns += [lower_print, retype(func.FuncOp, func.CallOp, func.ReturnOp)]
    convert(module, target, patterns, types, full=True)
    symbols = SymbolTable(module)
    for name, signature in _PRINTERS.items():
        if symbols.get(name) is None:
            type_ = builtin.TypeAttr.get(module.context.parse_type(signature))
            symbols.insert(func.FuncOp(name, type_, sym_visibility="private"))


def tensor_to_memref(type_: Type) -> Type | None:
    if isinstance(type_, builtin.RankedTensorType):
        return builtin.MemRefType.get(type_.shape, type_.element_type)
    return None


@conversion
def lower_transpose(
    op: toy.TransposeOp, adaptor: toy.TransposeOp.Adaptor, rewriter: ConversionRewriter
) -> bool:
    result = allocate(op.result, rewriter)
    with loops(shape_of(result)) as (row, column):
        memref.StoreOp(load(adaptor.input, column, row), result, [row, column])
    rewriter.replace(op, result)
    return True


@conversion
def lower_constant(op: toy.ConstantOp, adaptor: object, rewriter: ConversionRewriter) -> bool:
    result = allocate(op.result, rewriter)
    rows, columns = shape_of(result)
    numbers = op.value.floats()
    for position in range(rows * columns):
        place = [index(each) for each in divmod(position, columns)]
        memref.StoreOp(real(numbers[position]), result, place)
    rewriter.replace(op, result)
    return True


@conversion
def lower_elementwise(
    op: toy.AddOp | toy.MulOp,
    adaptor: toy.AddOp.Adaptor | toy.MulOp.Adaptor,
    rewriter: ConversionRewriter,
) -> bool:
    scalar_op = arith.AddFOp if isinstance(op, toy.AddOp) else arith.MulFOp
    result = allocate(op.result, rewriter)
    with loops(shape_of(result)) as place:
        element = scalar_op(load(adaptor.lhs, *place), load(adaptor.rhs, *place))
        memref.StoreOp(element.result, result, place)
    rewriter.replace(op, result)
    return True


@conversion
def lower_matmul(
    op: toy.MatmulOp, adaptor: toy.MatmulOp.Adaptor, rewriter: ConversionRewriter
) -> bool:
    result = allocate(op.result, rewriter)
    with loops(shape_of(result)) as (row, column):
        total = scf.ForOp(index(0), index(shape_of(op.lhs)[1]), index(1), [real(0.0)])
        with InsertionPoint(total.body.entry):
            k = total.induction_variable
            product = arith.MulFOp(load(adaptor.lhs, row, k), load(adaptor.rhs, k, column))
            scf.YieldOp(arith.AddFOp(total.iter_args[0], product.result).results)
        memref.StoreOp(total.results[0], result, [row, column])
    rewriter.replace(op, result)
    return True


@conversion
def lower_reshape(
    op: toy.ReshapeOp, adaptor: toy.ReshapeOp.Adaptor, rewriter: ConversionRewriter
) -> bool:
    result = allocate(op.result, rewriter)
    rows, columns = shape_of(result)
    with loops([rows * columns]) as (position,):
        element = load(adaptor.input, *place_of(position, adaptor.input))
        memref.StoreOp(element, result, place_of(position, result))
    rewriter.replace(op, result)
    return True


@conversion
def lower_print(
    op: toy.PrintOp, adaptor: toy.PrintOp.Adaptor, rewriter: ConversionRewriter
) -> bool:
    rows, columns = shape_of(op.input)
    with loops([rows]) as (row,):
        for column in range(columns):
            if column:
                func.CallOp("printComma", [])
            func.CallOp("printF64", [load(adaptor.input, row, index(column))])
        func.CallOp("printNewline", [])
    rewriter.erase(op)
    return True


@contextmanager
def loops(sizes: Sequence[int]) -> Iterator[list[Value]]:
    """The ops made inside `with` go into a nest of loops, one for each size."""
    loop = scf.ForOp(index(0), index(sizes[0]), index(1), [])
    with InsertionPoint(loop.body.entry):
        if len(sizes) == 1:
            yield [loop.induction_variable]
        else:
            with loops(sizes[1:]) as inner:
                yield [loop.induction_variable, *inner]
        scf.YieldOp([])


def shape_of(matrix: Value) -> list[int]:
    return [size or 0 for size in matrix.cast(builtin.RankedType).type.shape]


def place_of(position: Value, matrix: Value) -> list[Value]:
    """The row and the column of an element, when they are counted row by row."""
    columns = index(shape_of(matrix)[1])
    return [arith.DivUIOp(position, columns).result, arith.RemUIOp(position, columns).result]


def allocate(matrix: Value, rewriter: ConversionRewriter) -> Value:
    return memref.AllocOp([], [], memref_type=rewriter.types.convert(matrix.type)).memref


def load(buffer: Value, *place: Value) -> Value:
    return memref.LoadOp(buffer, place).result


def index(number: int) -> Value:
    return arith.ConstantOp(builtin.IntegerAttr.get(number, builtin.IndexType.get())).result


def real(number: float) -> Value:
    f64 = builtin.FloatType.get(builtin.FloatFormat.F64)
    return arith.ConstantOp(builtin.FloatAttr.get(number, f64)).result
