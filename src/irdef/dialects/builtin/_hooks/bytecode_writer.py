"""Encodes builtin's types and attributes. What it leaves out goes as text."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.runtime import (
    Attribute,
    CallSiteLoc,
    FileLineColLoc,
    FusedLoc,
    Location,
    NameLoc,
    Type,
)
from irdef.runtime._bytecode._declared import UNKNOWN_SIZE
from irdef.runtime._bytecode._encoder import Encoder
from irdef.runtime._bytecode._format import UnencodableError

from . import dense, integers
from .affine import affine_dim
from .bytecode_codes import FLOAT_CODES, SIGNEDNESSES, AttributeCode, TypeCode
from .dense_printer import pack_bits
from .floats import FORMATS
from .resources import listed


def write_item(e: Encoder, item: Type | Attribute) -> None:
    if isinstance(item, Location):
        _location(e, item)
    elif isinstance(item, Type):
        _type(e, item)
    elif isinstance(item, builtin.ElementsAttr):
        _elements(e, item)
    else:
        _attribute(e, item)


def _open(e: Encoder, code: int, *items: Type | Attribute | None) -> None:
    """The code, and those of the first few parts that are there."""
    e.unsigned(code)
    for item in items:
        if item is not None:
            e.item(item)


def _name(text: str) -> Attribute:
    return builtin.StringAttr.get(text)


def _shaped(e: Encoder, type_: builtin.RankedType) -> None:
    e.repeated(e.signed, [UNKNOWN_SIZE if size is None else size for size in type_.shape])
    e.item(type_.element_type)


def _type(e: Encoder, type_: Type) -> None:
    match type_:
        case builtin.IntegerType():
            _open(e, TypeCode.INTEGER)
            e.unsigned(type_.width << 2 | SIGNEDNESSES.index(type_.signedness))
        case builtin.FloatType() if type_.format in FLOAT_CODES:
            _open(e, FLOAT_CODES[type_.format])
        case builtin.IndexType():
            _open(e, TypeCode.INDEX)
        case builtin.NoneType():
            _open(e, TypeCode.NONE)
        case builtin.ComplexType():
            _open(e, TypeCode.COMPLEX, type_.element_type)
        case builtin.FunctionType():
            _open(e, TypeCode.FUNCTION)
            e.repeated(e.item, type_.inputs)
            e.repeated(e.item, type_.results)
        case builtin.TupleType():
            _open(e, TypeCode.TUPLE)
            e.repeated(e.item, type_.types)
        case builtin.RankedTensorType(encoding=encoding):
            _open(e, TypeCode.ENCODED_TENSOR if encoding else TypeCode.TENSOR, encoding)
            _shaped(e, type_)
        case builtin.UnrankedTensorType():
            _open(e, TypeCode.UNRANKED_TENSOR, type_.element_type)
        case builtin.VectorType():
            _open(e, TypeCode.SCALABLE_VECTOR if any(type_.scalable) else TypeCode.VECTOR)
            if any(type_.scalable):
                e.repeated(e.byte, type_.scalable)
            _shaped(e, type_)
        case builtin.MemRefType(memory_space=space):
            _open(e, TypeCode.MEMREF_IN_SPACE if space else TypeCode.MEMREF, space)
            _shaped(e, type_)
            dimensions = list(map(affine_dim, range(len(type_.shape))))
            e.item(type_.layout or builtin.AffineMapAttr.get(len(dimensions), 0, dimensions))
        case builtin.UnrankedMemRefType(memory_space=space):
            code = TypeCode.UNRANKED_MEMREF_IN_SPACE if space else TypeCode.UNRANKED_MEMREF
            _open(e, code, space, type_.element_type)
        case _:
            raise UnencodableError


def _location(e: Encoder, location: Location) -> None:
    match location:
        case FileLineColLoc(parameters=(file, line, column, *end)) if end == [line, column]:
            _open(e, AttributeCode.POINT, _name(file))
            e.unsigned(line)
            e.unsigned(column)
        case FileLineColLoc():
            _open(e, AttributeCode.RANGE, _name(location.file))
            e.repeated(e.unsigned, location.parameters[1:])
        case NameLoc():
            _open(e, AttributeCode.NAME, _name(location.name), location.child)
        case CallSiteLoc():
            _open(e, AttributeCode.CALL_SITE, location.callee, location.caller)
        case FusedLoc(metadata=metadata):
            _open(e, AttributeCode.FUSED_WITH_METADATA if metadata else AttributeCode.FUSED)
            e.repeated(e.item, location.locations)
            if metadata:
                e.item(metadata)
        case _:
            _open(e, AttributeCode.UNKNOWN)


def _bits(e: Encoder, value: int, width: int) -> None:
    value = value % (1 << width) if value < 0 else value
    if width <= 8:
        e.byte(value)
        return
    data = value.to_bytes((value.bit_length() + 63) // 64 * 8 or 8, "little")
    starts = range(0, len(data), 8)
    words = [int.from_bytes(data[at : at + 8], "little", signed=True) for at in starts]
    if width <= 64:
        e.signed(words[0])
    else:
        e.repeated(e.signed, words)


def _dense_array(e: Encoder, element: dense.Scalar, bits: Sequence[int]) -> None:
    _open(e, AttributeCode.DENSE_ARRAY, element)
    e.unsigned(len(bits))
    e.blob(dense.pack(bits, dense.scalar_size(element)))


def _attribute(e: Encoder, attr: Attribute) -> None:
    """A distinct attribute goes as text, whose number ties it to its uses in other texts."""
    match attr:
        case builtin.StringAttr():
            is_typed = not isinstance(attr.type, builtin.NoneType)
            _open(e, AttributeCode.TYPED_STRING if is_typed else AttributeCode.STRING)
            e.string(attr.value)
            if is_typed:
                e.item(attr.type)
        case builtin.IntegerAttr():
            _open(e, AttributeCode.INTEGER, attr.type)
            _bits(e, attr.value, integers.width_of(attr.type))
        case builtin.FloatAttr():
            _open(e, AttributeCode.FLOAT, attr.type)
            _bits(e, attr.bits, attr.type.width)
        case builtin.ArrayAttr():
            _open(e, AttributeCode.ARRAY)
            e.repeated(e.item, attr.elements)
        case builtin.DictionaryAttr():
            _open(e, AttributeCode.DICTIONARY)
            e.unsigned(len(attr.entries))
            for name, value in attr.entries:
                e.item(_name(name))
                e.item(value)
        case builtin.SymbolRefAttr(nested=nested):
            _open(
                e, AttributeCode.SYMBOL if nested else AttributeCode.FLAT_SYMBOL, _name(attr.root)
            )
            if nested:
                e.repeated(e.item, [builtin.SymbolRefAttr.get(name) for name in nested])
        case builtin.TypeAttr():
            _open(e, AttributeCode.TYPE, attr.value)
        case builtin.UnitAttr():
            _open(e, AttributeCode.UNIT)
        case builtin.DenseArrayAttr() if width := integers.width_of(attr.element_type):
            _dense_array(e, attr.element_type, [each % (1 << width) for each in attr.values])
        case builtin.DenseFloatArrayAttr():
            encode = FORMATS[attr.element_type.format].encode
            _dense_array(e, attr.element_type, attr.exact_bits or list(map(encode, attr.values)))
        case _:
            raise UnencodableError


def _elements(e: Encoder, attr: Attribute) -> None:
    match attr:
        case builtin.DenseElementsAttr():
            _open(e, AttributeCode.DENSE_ELEMENTS, attr.type)
            e.blob(_raw(attr))
        case builtin.DenseStringsAttr():
            _open(e, AttributeCode.DENSE_STRINGS, attr.type)
            e.unsigned(len(attr.values) == 1)
            for value in attr.values:
                e.string(value)
        case builtin.SparseElementsAttr():
            _open(e, AttributeCode.SPARSE_ELEMENTS, attr.type, attr.indices, attr.values)
        case builtin.DenseResourceAttr():
            _open(e, AttributeCode.DENSE_RESOURCE, attr.type)
            e.unsigned(listed(e.tables.printer, attr.resource)[0])
        case _:
            raise UnencodableError


def _raw(attr: builtin.DenseElementsAttr) -> bytes:
    scalar = dense.scalar_of(attr.type.element_type)
    if isinstance(scalar, builtin.IntegerType) and not scalar.width:
        raise UnencodableError
    if not attr.data or not dense.is_one_bit(attr.type.element_type):
        return attr.data
    return bytes([255 * attr.data[0]]) if attr.is_splat else pack_bits(attr.data)
