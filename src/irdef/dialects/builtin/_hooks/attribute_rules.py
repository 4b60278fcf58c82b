"""Which builtin attributes are well formed, and the one stored form of each."""

from __future__ import annotations

import itertools

from irdef.dialects import builtin
from irdef.runtime import Attribute, VerifyError

from . import integers
from .floats import FORMATS, as_float, identical
from .friend import to_bytes
from .type_rules import check_dialect_name

_identities = itertools.count()


def integer_attr_verify(attr: builtin.IntegerAttr) -> None:
    if not integers.fits(attr.value, attr.type):
        raise integers.out_of_range(attr.type)


def integer_attr_canonical(attr: builtin.IntegerAttr) -> builtin.IntegerAttr:
    value = integers.wrap(attr.value, attr.type)
    if value == attr.value and type(attr.value) is int:
        return attr
    return builtin.IntegerAttr.get(value, attr.type)


def float_attr_verify(attr: builtin.FloatAttr) -> None:
    if attr.exact_bits is not None:
        check_bits(attr.exact_bits, attr.type)


def float_attr_canonical(attr: builtin.FloatAttr) -> builtin.FloatAttr:
    format_ = FORMATS[attr.type.format]
    if attr.exact_bits is None:
        value, bits = format_.round(attr.value), None
        if value == attr.value != 0:
            return attr
    else:
        value, bits = format_.split(attr.exact_bits)
    if bits == attr.exact_bits and identical(value, attr.value):
        return attr
    return builtin.FloatAttr.get(value, attr.type, bits)


def float_attr_bits(attr: builtin.FloatAttr) -> int:
    if attr.exact_bits is not None:
        return attr.exact_bits
    return FORMATS[attr.type.format].encode(attr.value)


def float_attr_from_bits(bits: int, type: builtin.FloatType) -> builtin.FloatAttr:
    return builtin.FloatAttr.get(0.0, type, bits)


def check_bits(bits: int, type_: builtin.FloatType) -> None:
    if bits >> type_.width:
        raise VerifyError(f"these are not the bits of an {type_}, which has {type_.width}")


def dictionary_attr_verify(attr: builtin.DictionaryAttr) -> None:
    seen: set[str] = set()
    for name, _ in attr.entries:
        if not name:
            raise VerifyError("each entry of a dictionary needs a name")
        if name in seen:
            raise VerifyError(f"the dictionary has two entries named {name!r}; drop one")
        seen.add(name)


def dictionary_attr_canonical(attr: builtin.DictionaryAttr) -> builtin.DictionaryAttr:
    entries = sorted(attr.entries, key=lambda entry: to_bytes(entry[0]))
    if tuple(entries) == attr.entries:
        return attr
    return builtin.DictionaryAttr.get(entries)


def dictionary_attr_lookup(attr: builtin.DictionaryAttr, name: str) -> Attribute | None:
    return next((value for key, value in attr.entries if key == name), None)


def dense_array_attr_verify(attr: builtin.DenseArrayAttr) -> None:
    check_array_element(attr.element_type)
    if not integers.all_fit(attr.values, attr.element_type):
        raise integers.out_of_range(attr.element_type)


def dense_array_attr_canonical(attr: builtin.DenseArrayAttr) -> builtin.DenseArrayAttr:
    values, element = attr.values, attr.element_type
    extremes = (min(values), max(values)) if values else ()
    if bool not in map(type, values) and all(integers.wrap(n, element) == n for n in extremes):
        return attr
    return builtin.DenseArrayAttr.get([integers.wrap(value, element) for value in values], element)


def dense_float_array_attr_verify(attr: builtin.DenseFloatArrayAttr) -> None:
    check_array_element(attr.element_type)
    if attr.exact_bits is not None:
        if len(attr.exact_bits) != len(attr.values):
            raise VerifyError("`exact_bits` needs one entry for each value")
        for bits in attr.exact_bits:
            check_bits(bits, attr.element_type)


def dense_float_array_attr_canonical(
    attr: builtin.DenseFloatArrayAttr,
) -> builtin.DenseFloatArrayAttr:
    format_ = FORMATS[attr.element_type.format]
    bits = attr.exact_bits
    if bits is None:
        values = [format_.round(as_float(value)) for value in attr.values]
    else:
        values = [format_.decode(each) for each in bits]
        if bits == tuple(map(format_.encode, values)):
            bits = None
    if bits is attr.exact_bits and all(map(identical, values, attr.values)):
        return attr
    return builtin.DenseFloatArrayAttr.get(values, attr.element_type, bits)


def check_array_element(element: integers.IntegerLike | builtin.FloatType) -> None:
    if isinstance(element, builtin.IndexType) or element.width == 1:
        return
    if element.width % 8:
        raise VerifyError(
            f"an array's elements are one bit or whole bytes wide, and {element} is neither;"
            " use `dense<...>`"
        )


def distinct_attr_alias(attr: builtin.DistinctAttr) -> str | None:
    return None if isinstance(attr.value, builtin.UnitAttr) else "distinct"


def distinct_attr_fresh(value: Attribute) -> builtin.DistinctAttr:
    return builtin.DistinctAttr.get(next(_identities), value)


def opaque_attr_verify(attr: builtin.OpaqueAttr) -> None:
    check_dialect_name(attr.dialect)
