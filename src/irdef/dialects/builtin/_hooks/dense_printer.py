"""Writing `dense<...>` and `sparse<...>`."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.runtime import Printer

from . import dense, integers
from .float_text import float_text
from .floats import FORMATS
from .literals import BOOLEANS

_MOST_SPELLED_ELEMENTS = 100  # more are written as a hex string
_ELIDED = "dense_resource<__elided__>"
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")


def dense_text(printer: Printer, attr: builtin.DenseElementsAttr | builtin.DenseStringsAttr) -> str:
    if _is_too_large(printer, attr):
        return _ELIDED
    return f"dense<{_literal_text(printer, attr)}>"


def sparse_text(printer: Printer, attr: builtin.SparseElementsAttr) -> str:
    indices, values = attr.indices, attr.values
    if _is_too_large(printer, indices) or _is_too_large(printer, values):
        return _ELIDED
    shape = dense.static_shape(indices.type)
    if shape[0] == 0:
        return "sparse<>"
    items = _number_texts(printer, indices)
    if 0 in shape:
        where = f"[{', '.join(['[]'] * shape[0])}]"
    elif len(items) == 1 and _is_splat(values):
        where = items[0]
    elif len(items) == 1:
        # A lone number would be read as one index, too few for the values.
        where = _nest(items * dense.element_count(indices.type), shape)
    else:
        where = _nest(items, shape)
    return f"sparse<{where}, {_literal_text(printer, values)}>"


def _is_too_large(
    printer: Printer, attr: builtin.DenseElementsAttr | builtin.DenseStringsAttr
) -> bool:
    return dense.element_count(attr.type) > printer._most_elements and not _is_splat(attr)


def _is_splat(attr: builtin.DenseElementsAttr | builtin.DenseStringsAttr) -> bool:
    return len(attr.values) == 1 if isinstance(attr, builtin.DenseStringsAttr) else attr.is_splat


def _literal_text(
    printer: Printer, attr: builtin.DenseElementsAttr | builtin.DenseStringsAttr
) -> str:
    if isinstance(attr, builtin.DenseStringsAttr):
        items = [printer.string_text(value) for value in attr.values]
    elif _prints_as_hex(printer, attr):
        data = pack_bits(attr.data) if dense.is_one_bit(attr.type.element_type) else attr.data
        return f'"0x{printer._hex_digits(data)}"'
    else:
        items = _number_texts(printer, attr)
    return _nest(items, dense.static_shape(attr.type)) if len(items) > 1 else "".join(items)


def _prints_as_hex(printer: Printer, attr: builtin.DenseElementsAttr) -> bool:
    if printer._lists_booleans and dense.is_one_bit(attr.type.element_type):
        return False
    return len(attr.data) > _MOST_SPELLED_ELEMENTS * dense.element_size(attr.type)


def pack_bits(data: bytes) -> bytes:
    return int(data.translate(_TO_DIGITS)[::-1], 2).to_bytes((len(data) + 7) // 8, "little")


def _number_texts(printer: Printer, attr: builtin.DenseElementsAttr) -> list[str]:
    scalar = dense.scalar_of(attr.type.element_type)
    assert scalar is not None
    if isinstance(scalar, builtin.FloatType):
        format_ = FORMATS[scalar.format]
        numbers = map(format_.split, dense.unpack(attr.data, scalar))
        texts = [float_text(value, format_, bits) for value, bits in numbers]
    elif integers.width_of(scalar) == 1:
        texts = [BOOLEANS[value != 0] for value in dense.stored_integers(attr)]
    else:
        is_short = integers.width_of(scalar) <= 64
        texts = list(map(str if is_short else printer.integer_text, dense.stored_integers(attr)))
    if isinstance(attr.type.element_type, builtin.ComplexType):
        return [f"({re},{im})" for re, im in zip(texts[::2], texts[1::2], strict=True)]
    return texts


def _nest(items: list[str], shape: Sequence[int]) -> str:
    for size in shape[:0:-1]:
        starts = range(0, len(items), size)
        items = [f"[{', '.join(items[start : start + size])}]" for start in starts]
    return f"[{', '.join(items)}]"
