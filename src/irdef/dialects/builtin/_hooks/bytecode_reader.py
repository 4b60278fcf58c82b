"""Decodes builtin's types and attributes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from irdef.dialects import builtin
from irdef.runtime import (
    Attribute,
    CallSiteLoc,
    FileLineColLoc,
    FusedLoc,
    NameLoc,
    Type,
    UnknownLoc,
    VerifyError,
)
from irdef.runtime._bytecode._declared import UNKNOWN_SIZE
from irdef.runtime._bytecode._decoder import Decoder

from . import dense, integers
from .bytecode_codes import FLOATS, SIGNEDNESSES, AttributeCode, TypeCode
from .dense_parser import from_raw

T = TypeVar("T")


def read_type(d: Decoder) -> Type:
    if (code := d.unsigned()) in FLOATS:
        return builtin.FloatType.get(FLOATS[code])
    return _reader(_TYPES, code, "type")(d)


def read_attribute(d: Decoder) -> Attribute:
    return _reader(_ATTRIBUTES, d.unsigned(), "attribute")(d)


def read_point(d: Decoder) -> tuple[str, int, int] | None:
    file = d.attribute() if d.unsigned() == AttributeCode.POINT else None
    if not isinstance(file, builtin.StringAttr):
        return None
    return file.value, d.unsigned(), d.unsigned()


def _reader(readers: dict[int, T], code: int, noun: str) -> T:
    if code not in readers:
        raise VerifyError(
            f"the dialect 'builtin' has no {noun} with the code {code}; the file is corrupt, or"
            " from a later MLIR"
        )
    return readers[code]


def _checked(item: Any, kind: type[T]) -> T:
    if not isinstance(item, kind):
        raise VerifyError(f"expected a {kind.__name__}, but got a '{item.NAME}'")
    return item


def _ranked(d: Decoder) -> builtin.RankedType:
    if not isinstance(type_ := d.type(), builtin.RankedType):
        raise VerifyError(f"expected a type with a shape, but got a '{type_.NAME}'")
    return type_


def _name(d: Decoder) -> str:
    return _checked(d.attribute(), builtin.StringAttr).value


def _shape(d: Decoder) -> list[int | None]:
    return [None if size == UNKNOWN_SIZE else size for size in d.repeated(d.signed)]


def _integer_type(d: Decoder) -> Type:
    width, signedness = divmod(d.unsigned(), 4)
    return builtin.IntegerType.get(width, d.one_of(SIGNEDNESSES, "signedness", signedness))


def _memref(d: Decoder, space: Attribute | None = None) -> Type:
    return builtin.MemRefType.get(_shape(d), d.type(), d.attribute(), space)


def _tensor(d: Decoder, encoding: Attribute | None = None) -> Type:
    return builtin.RankedTensorType.get(_shape(d), d.type(), encoding)


def _unranked_memref(d: Decoder, space: Attribute | None = None) -> Type:
    return builtin.UnrankedMemRefType.get(d.type(), space)


def _vector(d: Decoder, scalable: list[bool]) -> Type:
    return builtin.VectorType.get(_shape(d), d.type(), scalable)


_TYPES: dict[int, Callable[[Decoder], Type]] = {
    TypeCode.INTEGER: _integer_type,
    TypeCode.INDEX: lambda _: builtin.IndexType.get(),
    TypeCode.FUNCTION: lambda d: builtin.FunctionType.get(d.repeated(d.type), d.repeated(d.type)),
    TypeCode.COMPLEX: lambda d: builtin.ComplexType.get(d.type()),
    TypeCode.MEMREF: _memref,
    TypeCode.MEMREF_IN_SPACE: lambda d: _memref(d, d.attribute()),
    TypeCode.NONE: lambda _: builtin.NoneType.get(),
    TypeCode.TENSOR: _tensor,
    TypeCode.ENCODED_TENSOR: lambda d: _tensor(d, d.attribute()),
    TypeCode.TUPLE: lambda d: builtin.TupleType.get(d.repeated(d.type)),
    TypeCode.UNRANKED_MEMREF: _unranked_memref,
    TypeCode.UNRANKED_MEMREF_IN_SPACE: lambda d: _unranked_memref(d, d.attribute()),
    TypeCode.UNRANKED_TENSOR: lambda d: builtin.UnrankedTensorType.get(d.type()),
    TypeCode.VECTOR: lambda d: _vector(d, []),
    TypeCode.SCALABLE_VECTOR: lambda d: _vector(d, d.repeated(d.boolean)),
}


def _bits(d: Decoder, width: int) -> int:
    """A byte, a number, or a list of words, whichever is the first to hold the width."""
    if width <= 8:
        return d.byte()
    words = [d.signed()] if width <= 64 else d.repeated(d.signed)
    return int.from_bytes(dense.pack([word % 2**64 for word in words], 8), "little")


def _integer(d: Decoder) -> Attribute:
    type_ = d.type()
    if not isinstance(type_, builtin.IndexType):
        type_ = _checked(type_, builtin.IntegerType)
    return builtin.IntegerAttr.get(integers.wrap(_bits(d, integers.width_of(type_)), type_), type_)


def _float(d: Decoder) -> Attribute:
    type_ = _checked(d.type(), builtin.FloatType)
    return builtin.FloatAttr.from_bits(_bits(d, type_.width) % (1 << type_.width), type_)


def _symbol(d: Decoder) -> Attribute:
    root = _name(d)
    nested = [_checked(each, builtin.SymbolRefAttr) for each in d.repeated(d.attribute)]
    if any(each.nested for each in nested):
        raise VerifyError("each part of a symbol's path must be a single name")
    return builtin.SymbolRefAttr.get(root, [each.root for each in nested])


def _range(d: Decoder) -> Attribute:
    file, numbers = _name(d), d.repeated(d.unsigned)
    if len(numbers) > 4:
        raise VerifyError("a range in a file has at most four numbers")
    if len(numbers) == 3:
        numbers.insert(2, numbers[0])
    line, column, *end = numbers if len(numbers) > 1 else [*numbers, 0, 0][:2]
    return FileLineColLoc.get(file, line, column, *end)


def _dense_resource(d: Decoder) -> Attribute:
    type_ = d.type()
    return builtin.DenseResourceAttr.get(d.one_of(d.tables.resources, "resource"), type_)


def _dense_array(d: Decoder) -> Attribute:
    element, count, data = d.type(), d.unsigned(), d.blob()
    scalar = dense.scalar_of(element)
    if scalar is None or scalar is not element or len(data) != count * dense.scalar_size(scalar):
        raise VerifyError(f"{len(data)} byte(s) are not an array of {count} '{element.NAME}'")
    bits = dense.unpack(data, scalar)
    if isinstance(scalar, builtin.FloatType):
        return builtin.DenseFloatArrayAttr.get([0.0] * count, scalar, bits)
    return builtin.DenseArrayAttr.get([integers.wrap(each, scalar) for each in bits], scalar)


def _dense_elements(d: Decoder) -> Attribute:
    type_, data = _ranked(d), d.blob()
    if (scalar := dense.scalar_of(type_.element_type)) is None:
        raise VerifyError(f"the elements of {type_} are not numbers")
    if isinstance(scalar, builtin.IntegerType) and not scalar.width and not data:
        data = bytes(dense.element_size(type_) if dense.element_count(type_) else 0)
    return builtin.DenseElementsAttr.get(data and from_raw(data, type_, scalar), type_)


def _dense_strings(d: Decoder) -> Attribute:
    type_ = _ranked(d)
    count = 1 if d.unsigned() else dense.element_count(type_)
    return builtin.DenseStringsAttr.get(d.repeated(d.string, count), type_)


def _sparse_elements(d: Decoder) -> Attribute:
    type_ = _ranked(d)
    return builtin.SparseElementsAttr.get(d.attribute(), d.attribute(), type_)


_ATTRIBUTES: dict[int, Callable[[Decoder], Attribute]] = {
    AttributeCode.ARRAY: lambda d: builtin.ArrayAttr.get(d.repeated(d.attribute)),
    AttributeCode.DICTIONARY: lambda d: builtin.DictionaryAttr.get(
        d.repeated(lambda: (_name(d), d.attribute()))
    ),
    AttributeCode.STRING: lambda d: builtin.StringAttr.get(d.string()),
    AttributeCode.TYPED_STRING: lambda d: builtin.StringAttr.get(d.string(), d.type()),
    AttributeCode.FLAT_SYMBOL: lambda d: builtin.SymbolRefAttr.get(_name(d)),
    AttributeCode.SYMBOL: _symbol,
    AttributeCode.TYPE: lambda d: builtin.TypeAttr.get(d.type()),
    AttributeCode.UNIT: lambda _: builtin.UnitAttr.get(),
    AttributeCode.INTEGER: _integer,
    AttributeCode.FLOAT: _float,
    AttributeCode.CALL_SITE: lambda d: CallSiteLoc.get(d.location(), d.location()),
    AttributeCode.POINT: lambda d: FileLineColLoc.get(_name(d), d.unsigned(), d.unsigned()),
    AttributeCode.FUSED: lambda d: FusedLoc.get(d.repeated(d.location)),
    AttributeCode.FUSED_WITH_METADATA: lambda d: FusedLoc.get(
        d.repeated(d.location), d.attribute()
    ),
    AttributeCode.NAME: lambda d: NameLoc.get(_name(d), d.location()),
    AttributeCode.UNKNOWN: lambda _: UnknownLoc.get(),
    AttributeCode.DENSE_RESOURCE: _dense_resource,
    AttributeCode.DENSE_ARRAY: _dense_array,
    AttributeCode.DENSE_ELEMENTS: _dense_elements,
    AttributeCode.DENSE_STRINGS: _dense_strings,
    AttributeCode.SPARSE_ELEMENTS: _sparse_elements,
    AttributeCode.DISTINCT: lambda d: builtin.DistinctAttr.fresh(d.attribute()),
    AttributeCode.RANGE: _range,
}
