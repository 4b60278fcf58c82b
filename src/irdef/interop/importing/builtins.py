"""What the C++ classes and methods of MLIR's builtin dialect are in a spec."""

from __future__ import annotations

import re

from .formulas import Level, Text

_CLASSES = {
    "Type": "AnyType",
    "IntegerType": "AnyInteger",
    "IndexType": "index",
    "FloatType": "AnyFloat",
    "NoneType": "none",
    "BFloat16Type": "bf16",
    "FloatTF32Type": "tf32",
    "ComplexType": "AnyComplex",
    "FunctionType": "FunctionType",
    "TupleType": "AnyTuple",
    "OpaqueType": "!builtin.opaque",
    "ShapedType": "AnyShaped",
    "TensorType": "AnyTensor",
    "RankedTensorType": "AnyRankedTensor",
    "UnrankedTensorType": "AnyUnrankedTensor",
    "VectorType": "AnyVectorOfAnyRank",
    "FixedVectorType": "AnyFixedVectorOfAnyRank",
    "ScalableVectorType": "AnyScalableVectorOfAnyRank",
    "BaseMemRefType": "AnyRankedOrUnrankedMemRef",
    "MemRefType": "AnyMemRef",
    "UnrankedMemRefType": "AnyUnrankedMemRef",
    "Attribute": "AnyAttr",
    "TypedAttr": "TypedAttr",
    "UnitAttr": "UnitAttr",
    "BoolAttr": "BoolAttr",
    "IntegerAttr": "#builtin.integer",
    "FloatAttr": "#builtin.float",
    "StringAttr": "StrAttr",
    "TypeAttr": "TypeAttr",
    "ArrayAttr": "ArrayAttr",
    "DictionaryAttr": "DictionaryAttr",
    "SymbolRefAttr": "SymbolRefAttr",
    "FlatSymbolRefAttr": "FlatSymbolRefAttr",
    "AffineMapAttr": "AffineMapAttr",
    "IntegerSetAttr": "IntegerSetAttr",
    "StridedLayoutAttr": "#builtin.strided_layout",
    "MemRefLayoutAttrInterface": "MemRefLayout",
    "DistinctAttr": "#builtin.distinct",
    "ElementsAttr": "ElementsAttr",
    "DenseElementsAttr": "DenseElementsAttr",
    "DenseIntOrFPElementsAttr": "DenseElementsAttr",
    "DenseIntElementsAttr": "ElementsAttrOf<AnyInteger | index>",
    "DenseFPElementsAttr": "ElementsAttrOf<AnyFloat>",
    "DenseStringElementsAttr": "#builtin.dense_strings",
    "DenseResourceElementsAttr": "#builtin.dense_resource",
    "SparseElementsAttr": "#builtin.sparse_elements",
    "DenseArrayAttr": "#builtin.dense_array",
}

# `{0}` is the object. A method of a class that has no entry of its own is looked up under "".
METHODS = {
    ("", "getElementType"): "element({0})",
    ("", "getElementTypeBitWidth"): "width(element({0}))",
    ("", "getShape"): "shape({0})",
    ("", "getRank"): "rank({0})",
    ("", "getDimSize"): "dim({0}, {1})",
    ("", "getNumElements"): "num_elements({0})",
    ("", "getNumDynamicDims"): "dynamic_dims({0})",
    ("", "hasRank"): "has_rank({0})",
    ("", "hasStaticShape"): "is_static({0})",
    ("", "getWidth"): "width({0})",
    ("", "getIntOrFloatBitWidth"): "width({0})",
    ("", "getScalableDims"): "({0} as AnyVectorOfAnyRank).scalable",
    ("", "allDimsScalable"): "all(({0} as AnyVectorOfAnyRank).scalable)",
    ("", "isScalable"): "any(({0} as AnyVectorOfAnyRank).scalable)",
    ("", "getInputs"): "({0} as FunctionType).inputs",
    ("", "getResults"): "({0} as FunctionType).results",
    ("", "getNumInputs"): "len(({0} as FunctionType).inputs)",
    ("", "getNumResults"): "len(({0} as FunctionType).results)",
    ("", "getType"): "({0} as TypedAttr).type",
    ("", "size"): "len({0})",
    ("", "front"): "{0}[0]",
    ("", "back"): "{0}[-1]",
    ("", "drop_front"): "{0}[1:]",
    ("", "drop_back"): "{0}[:-1]",
    **{("", name): "{0}" for name in ("getSExtValue", "str", "asArrayRef")},
    ("AnyComplex", "getElementType"): "({0} as AnyComplex).element_type",
    ("AnyTuple", "getTypes"): "({0} as AnyTuple).types",
    ("AnyTuple", "size"): "len(({0} as AnyTuple).types)",
    ("#builtin.float", "getValue"): "({0} as #builtin.float).value",
    ("#builtin.float", "getValueAsDouble"): "({0} as #builtin.float).value",
    ("StrAttr", "getValue"): "({0} as #builtin.string).value",
    ("TypeAttr", "getValue"): "({0} as #builtin.type).value",
    **{
        ("#builtin.integer", name): "({0} as #builtin.integer).value"
        for name in ("getValue", "getInt", "getSInt", "getUInt")
    },
    ("AffineMapAttr", "getValue"): "({0} as AffineMapAttr)",
    ("", "getNumDims"): "{0}.dimensions",
    ("", "getNumSymbols"): "{0}.symbols",
    ("", "isIdentity"): "{0}.is_identity",
    ("", "isPermutation"): "{0}.is_permutation",
}

COMPARISONS = {
    "isNegative": "{0} < 0",
    "isNonNegative": "{0} >= 0",
    "isStrictlyPositive": "{0} > 0",
    "isZero": "{0} == 0",
    "isOne": "{0} == 1",
    "empty": "len({0}) == 0",
    "isPowerOf2": "0 == {0} & ({0} - 1) < {0}",
    "isStrided": "({0} as AnyMemRef).strides_and_offset() is not None",
}

_TYPE_TESTS = {
    "isInteger": "AnyInteger",
    "isSignlessInteger": "AnySignlessInteger",
    "isSignedInteger": "AnySignedInteger",
    "isUnsignedInteger": "AnyUnsignedInteger",
    "isIndex": "index",
    "isFloat": "AnyFloat",
    "isSignlessIntOrIndex": "AnySignlessIntegerOrIndex",
    "isSignlessIntOrFloat": "AnySignlessInteger | AnyFloat",
    "isSignlessIntOrIndexOrFloat": "AnySignlessIntegerOrIndex | AnyFloat",
    "isIntOrIndex": "AnyInteger | index",
    "isIntOrFloat": "AnyInteger | AnyFloat",
    "isIntOrIndexOrFloat": "AnyInteger | index | AnyFloat",
}
_SIZED_TESTS = {
    "isInteger": "AnyI<{}>",
    "isSignlessInteger": "i{}",
    "isSignedInteger": "si{}",
    "isUnsignedInteger": "ui{}",
    "isFloat": "FloatOfWidths<{}>",
}


def class_term(name: str) -> Text | None:
    """The constraint that `isa<name>` tests for."""
    name = name.removeprefix("::").removeprefix("mlir::")
    if name in _CLASSES:
        return Text(_CLASSES[name])
    if re.fullmatch(r"Dense(Bool|I8|I16|I32|I64|F32|F64)ArrayAttr", name):
        return Text(name)
    found = re.fullmatch(r"Float(\d+(E\d\w+)?)Type", name)
    return Text(f"f{found[1]}") if found else None


def type_test(method: str, arguments: list[Text]) -> Text | None:
    """The constraint that a method such as `isSignlessInteger(8)` tests for."""
    if arguments:
        pattern = _SIZED_TESTS.get(method)
        return Text(pattern.format(*arguments)) if pattern and arguments[0].text.isdigit() else None
    if term := _TYPE_TESTS.get(method):
        return Text(term, Level.UNION if "|" in term else Level.ATOM)
    found = re.fullmatch(r"is([BT]?F)(\d+\w*)", method)
    return Text(found[1].lower() + found[2]) if found else None


def members(value: Text) -> Text:
    """What C++ iterates over, given an array attribute or a list."""
    if value.item == "ArrayAttr":
        return Text(f"({value} as #builtin.array).elements")
    if value.item and re.fullmatch(r"Dense\w+ArrayAttr|#builtin.dense_array", value.item):
        holder = "dense_float_array" if value.item.startswith("DenseF") else "dense_array"
        return Text(f"({value} as #builtin.{holder}).values")
    return value
