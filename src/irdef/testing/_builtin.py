"""Everyday builtin types and attributes, whose rules are hooks that the search cannot read."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from irdef.dialects import builtin
from irdef.runtime import Attribute, Type

if TYPE_CHECKING:
    from ._search import Search

# What stands for `AnyType` and `AnyAttr`, with the commoner ones repeated.
SCALARS = ("integer", "integer", "float", "float", "index")
TYPES = (*SCALARS, *SCALARS, "ranked_tensor", "vector", "memref")
ODD_TYPES = ("complex", "tuple", "function", "none", "unranked_tensor", "unranked_memref")
ATTRIBUTES = ("integer", "integer", "float", "string")
ODD_ATTRIBUTES = ("array", "unit", "type", "dictionary", "dense_elements", "affine_map")
# These stand for data or dialects that a sample does not have.
NEVER = ("opaque", "dense_resource", "sparse_elements", "dense_strings", "distinct")

_INTEGERS = ("i32", "i32", "i64", "i16", "i8", "i1")
_FLOATS = ("f32", "f32", "f64", "f16", "bf16")


def parameters(cls: type, search: Search) -> dict[str, Any] | None:
    """Parameters for a builtin class, or None if any that its spec admits will do."""
    choice, parse = search.random.choice, search.catalog.context.parse_type
    rank = choice((0, 1, 2, 3) if search.is_wild else (1, 1, 2))
    sizes = tuple(choice((2, 3, 4, 8)) for _ in range(rank))
    shape = tuple(None if search.chance(0.2) else size for size in sizes)
    is_odd = search.is_wild and search.chance(0.25)
    element = parse(choice(_INTEGERS + _FLOATS))
    match cls:
        case builtin.IntegerType:
            sign = choice(list(builtin.Signedness)) if is_odd else builtin.Signedness.SIGNLESS
            return {"width": int(choice(_INTEGERS)[1:]), "signedness": sign}
        case builtin.FloatType:
            usual = builtin.FloatFormat[choice(_FLOATS).upper()]
            return {"format": choice(list(builtin.FloatFormat)) if is_odd else usual}
        case builtin.ComplexType:
            return {"element_type": parse(choice(_FLOATS))}
        case builtin.UnrankedTensorType | builtin.UnrankedMemRefType:
            return {"element_type": element}
        case builtin.RankedTensorType:
            return {"shape": shape, "element_type": element}
        case builtin.MemRefType:
            space = search.catalog.context.parse_attribute("1") if is_odd else None
            return {"shape": shape, "element_type": element, "memory_space": space}
        case builtin.VectorType:
            return {"shape": sizes, "element_type": element, "scalable": (is_odd,)}
        case builtin.IntegerAttr:
            return {"value": search.integer(), "type": parse(choice(("i32", "i64", "index")))}
        case builtin.FloatAttr:
            return {"value": search.real(), "type": parse(choice(_FLOATS))}
        case builtin.StringAttr:
            return {"value": search.word()}
        case builtin.SymbolRefAttr:
            return {"root": search.symbol()}
        case builtin.DictionaryAttr:
            return {"entries": (("test.note", builtin.UnitAttr.get(context=element.context)),)}
        case builtin.DenseArrayAttr:
            return {"values": sizes, "element_type": parse("i64")}
        case builtin.DenseFloatArrayAttr:
            return {"values": (search.real(),), "element_type": parse("f32")}
        case builtin.DenseElementsAttr:
            return {"type": builtin.RankedTensorType.get(sizes[:2], element)}
        case builtin.AffineMapAttr:
            results = tuple(map(builtin.AffineExpr.dimension, range(rank)))
            return {"dimensions": rank, "symbols": 0, "results": results}
        case builtin.IntegerSetAttr:
            tests = (builtin.AffineExpr.dimension(0),)
            return {"dimensions": 1, "symbols": 0, "constraints": tests, "equalities": (False,)}
    return None


def make(cls: Any, given: dict[str, Any], search: Search) -> Type | Attribute:
    """Like `get`, but the parameters that depend on others are made to fit those."""
    match cls:
        case builtin.VectorType:
            rank = len(given["shape"])
            given["scalable"] = (*given["scalable"], *[False] * rank)[:rank]
        case builtin.MemRefType if isinstance(given.get("layout"), builtin.StridedLayoutAttr):
            strides = (*given["layout"].strides, *[1] * len(given["shape"]))[: len(given["shape"])]
            given["layout"] = builtin.StridedLayoutAttr.get(strides, context=search.catalog.context)
        case builtin.IntegerAttr if getattr(given["type"], "width", 64) == 1:
            given["value"] %= 2
        case builtin.FloatAttr | builtin.DenseFloatArrayAttr:
            given["exact_bits"] = None
        case builtin.DenseElementsAttr:
            return _elements(given["type"], search)
    made: Type | Attribute = cls.get(**given, context=search.catalog.context)
    return made


def _elements(type_: Any, search: Search) -> Attribute:
    count = math.prod(size or 0 for size in type_.shape)
    count = count if count <= 4 else 1  # a splat
    element = type_.element_type
    if isinstance(element, builtin.ComplexType):
        count, element = 2 * count, element.element_type
    if isinstance(element, builtin.FloatType):
        return builtin.DenseElementsAttr.of_floats([search.real() for _ in range(count)], type_)
    bits = [search.random.randrange(2) for _ in range(count)]
    return builtin.DenseElementsAttr.of_integers(bits, type_)
