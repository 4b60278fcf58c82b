"""Which builtin types are well formed, and the one stored form of each."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.runtime import Attribute, Location, Type, VerifyError

from .floats import FORMATS
from .integers import INT64_MAX

_LONGEST_UNALIASED_TUPLE = 16
_SCALARS = (builtin.IntegerType, builtin.IndexType, builtin.FloatType)
_TENSOR_ELEMENTS = (*_SCALARS, builtin.ComplexType, builtin.VectorType, builtin.OpaqueType)
_MEMREF_ELEMENTS = (
    *_SCALARS,
    builtin.ComplexType,
    builtin.VectorType,
    builtin.BaseMemRefType,
)
_MEMORY_SPACES = (
    builtin.IntegerAttr,
    builtin.StringAttr,
    builtin.DictionaryAttr,
    builtin.OpaqueAttr,
)


def float_type_width(type_: builtin.FloatType) -> int:
    return FORMATS[type_.format].width


def complex_type_verify(type_: builtin.ComplexType) -> None:
    if not isinstance(type_.element_type, (builtin.IntegerType, builtin.FloatType)):
        raise VerifyError(
            f"a complex number is made of integers or floats, not {type_.element_type}"
        )


def tuple_type_alias(type_: builtin.TupleType) -> str | None:
    return "tuple" if len(type_.types) > _LONGEST_UNALIASED_TUPLE else None


def ranked_tensor_type_verify(type_: builtin.RankedTensorType) -> None:
    _check_sizes(type_.shape)
    check_tensor_element(type_.element_type)
    if isinstance(type_.encoding, builtin.VerifiableTensorEncoding):
        fault = type_.encoding.encoding_fault(type_.shape, type_.element_type)
        if fault is not None:
            raise VerifyError(fault)


def unranked_tensor_type_verify(type_: builtin.UnrankedTensorType) -> None:
    check_tensor_element(type_.element_type)


def check_tensor_element(element: Type) -> None:
    if not isinstance(element, _TENSOR_ELEMENTS) and element.NAME.startswith("builtin."):
        raise VerifyError(
            f"a tensor holds numbers, vectors or another dialect's types, not {element}"
        )


def vector_type_verify(type_: builtin.VectorType) -> None:
    if not (
        isinstance(type_.element_type, _SCALARS) or builtin.VectorElement.of(type_.element_type)
    ):
        raise VerifyError(f"a vector holds integers, indices or floats, not {type_.element_type}")
    if not all(type_.shape):
        raise VerifyError("each size of a vector must be known, and at least 1")
    _check_sizes(type_.shape)
    if type_.scalable and len(type_.scalable) != len(type_.shape):
        raise VerifyError("`scalable` needs one flag for each dimension, or none at all")


def vector_type_canonical(type_: builtin.VectorType) -> builtin.VectorType:
    if len(type_.scalable) == len(type_.shape):
        return type_
    return builtin.VectorType.get(type_.shape, type_.element_type, (False,) * len(type_.shape))


def mem_ref_type_verify(type_: builtin.MemRefType) -> None:
    _check_sizes(type_.shape)
    check_memref_element(type_.element_type)
    layout, rank = type_.layout, len(type_.shape)
    if isinstance(layout, builtin.AffineMapAttr) and layout.dimensions != rank:
        raise VerifyError(
            f"the layout of a memref of rank {rank} needs as many dimensions,"
            f" not {layout.dimensions}"
        )
    if isinstance(layout, builtin.StridedLayoutAttr) and len(layout.strides) != rank:
        raise VerifyError(
            f"the layout of a memref of rank {rank} needs as many strides,"
            f" not {len(layout.strides)}"
        )
    _check_memory_space(type_.memory_space)


def mem_ref_type_canonical(type_: builtin.MemRefType) -> builtin.MemRefType:
    layout, space = type_.layout, _without_default(type_.memory_space)
    if isinstance(layout, builtin.AffineMapAttr) and layout.is_identity:
        layout = None
    if layout is type_.layout and space is type_.memory_space:
        return type_
    return builtin.MemRefType.get(type_.shape, type_.element_type, layout, space)


def unranked_mem_ref_type_verify(type_: builtin.UnrankedMemRefType) -> None:
    check_memref_element(type_.element_type)
    _check_memory_space(type_.memory_space)


def unranked_mem_ref_type_canonical(
    type_: builtin.UnrankedMemRefType,
) -> builtin.UnrankedMemRefType:
    if _without_default(type_.memory_space) is type_.memory_space:
        return type_
    return builtin.UnrankedMemRefType.get(type_.element_type, None)


def check_memref_element(element: Type) -> None:
    if not (isinstance(element, _MEMREF_ELEMENTS) or builtin.MemRefElement.of(element)):
        raise VerifyError(
            "a memref holds numbers, vectors, memrefs or types that implement MemRefElement,"
            f" not {element}"
        )


def _check_memory_space(space: Attribute | None) -> None:
    if space is None or isinstance(space, _MEMORY_SPACES):
        return
    if isinstance(space, Location) or space.NAME.startswith("builtin."):
        raise VerifyError(
            "a memory space is an integer, a string, a dictionary or an attribute of another"
            f" dialect, not {space}"
        )


def _without_default(space: Attribute | None) -> Attribute | None:
    return None if isinstance(space, builtin.IntegerAttr) and space.value == 0 else space


def _check_sizes(shape: Sequence[int | None]) -> None:
    for size in shape:
        if size is not None and not 0 <= size <= INT64_MAX:
            raise VerifyError("a size is between 0 and 2**63 - 1, or None if it is unknown")


def opaque_type_verify(type_: builtin.OpaqueType) -> None:
    check_dialect_name(type_.dialect)


def check_dialect_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_$]*", name):
        raise VerifyError(f"{name!r} cannot name a dialect; use letters, digits, `_` and `$`")
