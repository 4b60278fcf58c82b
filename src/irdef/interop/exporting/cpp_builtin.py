"""MLIR's C++ for the builtin dialect and for the prelude's functions on types."""

from __future__ import annotations

from collections.abc import Mapping

from irdef.model import kinds as k
from irdef.model.kinds import ClassRef, Kind, Scalar

from . import tablegen
from .catalog import FLOATS
from .cpp_code import Code, cpp_class, fill
from .cpp_numbers import COUNT
from .losses import InexpressibleError

_SHAPED = "::llvm::cast<::mlir::ShapedType>({0})"
_IS_SHAPED = "::llvm::isa<::mlir::ShapedType>({0})"
_IS_RANKED = f"({_IS_SHAPED} && {_SHAPED}.hasRank())"
_RANK = f"{_SHAPED}.getRank()"
_ARRAY = "::llvm::cast<::mlir::DenseArrayAttr>({0})"
_HOLDS_FLOATS = f"::llvm::isa<::mlir::FloatType>({_ARRAY}.getElementType())"

# Each with the condition under which it has a value.
FUNCTIONS: Mapping[str, tuple[str, str | None]] = {
    "element": (f"({_IS_SHAPED} ? {_SHAPED}.getElementType() : ::mlir::Type({{0}}))", None),
    "shape": (f"::llvm::to_vector_of<int64_t>({_SHAPED}.getShape())", _IS_RANKED),
    "rank": (_RANK, _IS_RANKED),
    "dim": (
        f"{_SHAPED}.getDimSize({{1}} < 0 ? {{1}} + {_RANK} : {{1}})",
        f"({_IS_RANKED} && -{_RANK} <= {{1}} && {{1}} < {_RANK})",
    ),
    "width": ("int64_t({0}.getIntOrFloatBitWidth())", "{0}.isIntOrFloat()"),
    "compatible_shapes": ("::mlir::succeeded(::mlir::verifyCompatibleShapes({0}))", None),
    "with_element": (
        f"({_IS_SHAPED} ? ::mlir::Type({_SHAPED}.cloneWith(std::nullopt, {{1}}))"
        " : ::mlir::Type({1}))",
        None,
    ),
}

# The functions and members whose values are small.
BITS = {"width": 26, "rank": COUNT, "dimensions": COUNT, "symbols": COUNT}

_EXTRA_TESTS = {
    "RankedType": f"{_SHAPED}.hasRank()",
    "DenseArrayAttr": f"!{_HOLDS_FLOATS}",
    "DenseFloatArrayAttr": _HOLDS_FLOATS,
}
_OF_SHAPED = {"element_type": f"{_SHAPED}.getElementType()", "shape": f"{_SHAPED}.getShape()"}
# `@` is the subject, cast to its class.
_MEMBERS = {
    "IntegerType.width": "int64_t(@.getWidth())",
    "IntegerType.signedness": "@.getSignedness()",
    "FloatType.width": "int64_t(@.getWidth())",
    "ComplexType.element_type": "@.getElementType()",
    "FunctionType.inputs": "@.getInputs()",
    "FunctionType.results": "@.getResults()",
    "TupleType.types": "@.getTypes()",
    "VectorType.scalable": "@.getScalableDims()",
    "RankedTensorType.encoding": "@.getEncoding()",
    "MemRefType.memory_space": "@.getMemorySpace()",
    "UnrankedMemRefType.memory_space": "@.getMemorySpace()",
    "BaseMemRefType.memory_space": "@.getMemorySpace()",
    "FloatAttr.value": "@.getValueAsDouble()",
    "StringAttr.value": "@.getValue()",
    "TypeAttr.value": "@.getValue()",
    "ArrayAttr.elements": "@.getValue()",
    "SymbolRefAttr.root": "@.getRootReference().getValue()",
    "SymbolRefAttr.nested": (
        "::llvm::map_to_vector(@.getNestedReferences(), [](auto s) {{ return s.getValue(); }})"
    ),
    "DenseArrayAttr.element_type": "@.getElementType()",
    "DenseFloatArrayAttr.element_type": "@.getElementType()",
    "AffineMapAttr.dimensions": "int64_t(@.getValue().getNumDims())",
    "AffineMapAttr.symbols": "int64_t(@.getValue().getNumSymbols())",
    "AffineMapAttr.is_identity": "@.getValue().isIdentity()",
    "AffineMapAttr.is_permutation": "@.getValue().isPermutation()",
}
_STRUCTURE: Mapping[tuple[Kind, str], str] = {
    (Scalar.REGION, "arguments"): "::mlir::ValueRange({0}->getArguments())",
    (Scalar.BLOCK, "arguments"): "::mlir::ValueRange({0}->getArguments())",
    (k.ANY_OP, "operands"): "{0}->getOperands()",
    (k.ANY_OP, "results"): "{0}->getResults()",
    (k.ANY_OP, "successors"): "{0}->getSuccessors()",
    (k.ANY_OP, "regions"): "::llvm::to_vector(::llvm::make_pointer_range({0}->getRegions()))",
}
_SIZES = (
    "::llvm::all_of({0}, [](int64_t n) {{ return n >= 0 || ::mlir::ShapedType::isDynamic(n); }})"
)
# By class and by the parameters that are given. `@` is the context.
_CONSTRUCTORS: Mapping[str, tuple[str, str | None]] = {
    "IntegerType(width)": ("get(@, {0})", "uint64_t({0}) <= ::mlir::IntegerType::kMaxWidth"),
    "IntegerType(width, signedness)": (
        "get(@, {0}, {1})",
        "uint64_t({0}) <= ::mlir::IntegerType::kMaxWidth",
    ),
    "ComplexType(element_type)": ("get({0})", "{0}.isIntOrFloat()"),
    "FunctionType(inputs, results)": ("get(@, {0}, {1})", None),
    "TupleType(types)": ("get(@, {0})", None),
    "RankedTensorType(shape, element_type)": (
        "get({0}, {1})",
        f"({_SIZES} && ::mlir::TensorType::isValidElementType({{1}}))",
    ),
    "UnrankedTensorType(element_type)": ("get({0})", "::mlir::TensorType::isValidElementType({0})"),
    "MemRefType(shape, element_type)": (
        "get({0}, {1})",
        f"({_SIZES} && ::mlir::MemRefType::isValidElementType({{1}}))",
    ),
    **{
        f"VectorType(shape, element_type{scalable})": (
            f"get({{0}}, {{1}}{scalable and ', {2}'})",
            "(::llvm::all_of({0}, [](int64_t n) {{ return n > 0; }})"
            " && ::mlir::VectorType::isValidElementType({1}))",
        )
        for scalable in ("", ", scalable")
    },
    "IntegerAttr(value, type)": (
        "get({1}, {0})",
        "[](int64_t n, ::mlir::Type t) {{ if (!t.isInteger()) return t.isIndex();"
        " unsigned w = t.getIntOrFloatBitWidth();"
        " return (!t.isUnsignedInteger() && ::llvm::isIntN(w, n))"
        " || (!t.isSignedInteger() && n >= 0 && ::llvm::isUIntN(w, n)); }}({0}, {1})",
    ),
    "FloatAttr(value, type)": ("get({1}, {0})", None),
    "StringAttr(value)": ("get(@, {0})", None),
    "SymbolRefAttr(root)": ("get(@, {0})", None),
    "TypeAttr(value)": ("get({0})", None),
    "ArrayAttr(elements)": ("get(@, {0})", None),
    "UnitAttr()": ("get(@)", None),
}


def is_instance(subject: Code, ref: ClassRef) -> Code:
    if ref.home is None:
        return fill("true", subject)
    if ref.category is k.Category.OP and not ref.is_abstract:
        return fill(
            f"({{0}}->getName().getStringRef() == {tablegen.cpp_string(ref.name)})", subject
        )
    test = f"::llvm::isa<{cpp_class(ref)}>({{0}})"
    extra = _EXTRA_TESTS.get(ref.python_name) if ref.is_builtin else None
    return fill(f"({test} && {extra})" if extra else test, subject)


def is_scalar(subject: Code, name: str) -> Code:
    sign, _, width = name.partition("i")
    if width.isdigit():
        word = {"": "Signless", "s": "Signed", "u": "Unsigned"}[sign]
        return fill(f"{{0}}.is{word}Integer({width})", subject)
    return fill(f"::llvm::isa<{_scalar_class(name)}>({{0}})", subject)


def scalar(name: str, context: str) -> Code:
    sign, _, width = name.partition("i")
    if not width.isdigit():
        return Code(f"{_scalar_class(name)}::get({context})")
    word = {"": "", "s": ", ::mlir::IntegerType::Signed", "u": ", ::mlir::IntegerType::Unsigned"}
    return Code(f"::mlir::IntegerType::get({context}, {width}{word[sign]})")


def _scalar_class(name: str) -> str:
    return f"::mlir::{FLOATS.get(name, name.title())}Type"


def member(base: Code, kind: Kind, name: str) -> Code:
    refs = kind.classes if isinstance(kind, k.Instance) else ()
    owner = k.ANY_OP if k.category_of(kind) is k.Category.OP else kind
    template = _STRUCTURE.get((owner, name))
    if refs and all(derives_from(ref, "ShapedType") for ref in refs):
        template = _OF_SHAPED.get(name)
    if refs and name == "type" and all(_is_typed(ref) for ref in refs):
        template = "::llvm::cast<::mlir::TypedAttr>({0}).getType()"
    ref = k.sole_class(kind)
    if ref and ref.is_builtin and (own := _MEMBERS.get(f"{ref.python_name}.{name}")):
        template = own.replace("@", f"::llvm::cast<{cpp_class(ref)}>({{0}})")
    if template is None:
        raise InexpressibleError(f"the member `{name}` of `{kind}`")
    return fill(template, base, bits=BITS.get(name, 64))


def derives_from(ref: ClassRef, interface: str) -> bool:
    return any(each.is_builtin and each.python_name == interface for each in (ref, *ref.interfaces))


def _is_typed(ref: ClassRef) -> bool:
    return derives_from(ref, "TypedAttr")


def constructor(ref: ClassRef, names: tuple[str, ...]) -> tuple[str, str | None]:
    found = _CONSTRUCTORS.get(f"{ref.python_name}({', '.join(names)})")
    if found is None:
        raise InexpressibleError(f"the making of this `{ref}`")
    return f"{cpp_class(ref)}::{found[0]}", found[1]
