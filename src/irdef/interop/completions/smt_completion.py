"""The bit-vectors of `smt`, which have two spellings."""

from __future__ import annotations

from . import smt


def bit_vector_attr_canonical(attr: smt.BitVectorAttr) -> smt.BitVectorAttr:
    width = attr.type.width
    if attr.value >> (width - 1) != 1:
        return attr
    return smt.BitVectorAttr.get(type=attr.type, value=attr.value - (1 << width))
