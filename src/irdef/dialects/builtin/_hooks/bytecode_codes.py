"""The numbers that open the binary encodings of builtin's types and attributes."""

from enum import IntEnum, auto

from irdef.dialects.builtin import FloatFormat, Signedness

SIGNEDNESSES = (Signedness.SIGNLESS, Signedness.SIGNED, Signedness.UNSIGNED)


class TypeCode(IntEnum):
    INTEGER = 0
    INDEX = auto()
    FUNCTION = auto()
    COMPLEX = 9
    MEMREF = auto()
    MEMREF_IN_SPACE = auto()
    NONE = auto()
    TENSOR = auto()
    ENCODED_TENSOR = auto()
    TUPLE = auto()
    UNRANKED_MEMREF = auto()
    UNRANKED_MEMREF_IN_SPACE = auto()
    UNRANKED_TENSOR = auto()
    VECTOR = auto()
    SCALABLE_VECTOR = auto()


FLOAT_CODES = {
    FloatFormat.BF16: 3,
    FloatFormat.F16: 4,
    FloatFormat.F32: 5,
    FloatFormat.F64: 6,
    FloatFormat.F80: 7,
    FloatFormat.F128: 8,
}
# MLIR 22 has these as text. Later versions, such as jaxlib's, number them from 21.
_LATER_FLOATS = (
    "tf32 f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f4E2M1FN f6E2M3FN"
    " f6E3M2FN f8E8M0FNU"
)
FLOATS = {code: format_ for format_, code in FLOAT_CODES.items()} | {
    code: FloatFormat[name.upper()] for code, name in enumerate(_LATER_FLOATS.split(), 21)
}


class AttributeCode(IntEnum):
    ARRAY = 0
    DICTIONARY = auto()
    STRING = auto()
    TYPED_STRING = auto()
    FLAT_SYMBOL = auto()
    SYMBOL = auto()
    TYPE = auto()
    UNIT = auto()
    INTEGER = auto()
    FLOAT = auto()
    CALL_SITE = auto()
    POINT = auto()
    FUSED = auto()
    FUSED_WITH_METADATA = auto()
    NAME = auto()
    UNKNOWN = auto()
    DENSE_RESOURCE = auto()
    DENSE_ARRAY = auto()
    DENSE_ELEMENTS = auto()
    DENSE_STRINGS = auto()
    SPARSE_ELEMENTS = auto()
    DISTINCT = auto()
    RANGE = auto()
