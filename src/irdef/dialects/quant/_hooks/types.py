"""The syntax of quantized types, and what their scales need to know of float formats."""

from __future__ import annotations

import re

from irdef.dialects import builtin, quant
from irdef.dialects.builtin._hooks.floats import FORMATS
from irdef.runtime import Parser, Printer, VerifyError

_Pair = tuple[float, int]


def _full_range(width: int, is_signed: bool) -> tuple[int, int]:
    least = -(2 ** (width - 1)) if is_signed else 0
    return least, least + 2**width - 1


def _parse_storage(parser: Parser) -> tuple[builtin.IntegerType, bool, int, int]:
    start = parser.expect("<").position
    if unsigned := re.fullmatch(r"u(\d{1,7})", parser.peek_keyword() or ""):
        parser.keyword()
        storage, is_signed = builtin.IntegerType.get(int(unsigned[1])), False
    else:
        storage = parser.type_of(builtin.IntegerType)
        is_signed = storage.signedness is not builtin.Signedness.UNSIGNED
    if not 1 <= storage.width <= 32:
        raise parser.error("a storage type is between 1 and 32 bits wide", start)
    if not parser.accept("<"):
        return storage, is_signed, *_full_range(storage.width, is_signed)
    bounds = parser.integer(), parser.expect(":").integer()
    parser.expect(">")
    return storage, is_signed, *bounds


def _storage_text(type_: quant.AnyQuantizedType | quant.UniformQuantizedType) -> str:
    width, low, high = type_.storage_type.width, type_.storage_type_min, type_.storage_type_max
    bounds = "" if (low, high) == _full_range(width, type_.is_signed) else f"<{low}:{high}>"
    return f"<{'i' if type_.is_signed else 'u'}{width}{bounds}"


def any_quantized_type_parse(parser: Parser) -> quant.AnyQuantizedType:
    storage = _parse_storage(parser)
    expressed = parser.type_of(builtin.FloatType) if parser.accept(":") else None
    parser.expect(">")
    return quant.AnyQuantizedType.get(*storage, expressed)


def any_quantized_type_print(printer: Printer, type_: quant.AnyQuantizedType) -> None:
    expressed = f":{printer.text_of(type_.expressed_type)}" if type_.expressed_type else ""
    printer.write(f"{_storage_text(type_)}{expressed}>")


def _parse_pair(parser: Parser) -> _Pair:
    return parser.real(), parser.integer() if parser.accept(":") else 0


def _parse_grid(parser: Parser, pairs: list[_Pair]) -> tuple[int, ...]:
    """Add the pairs in some nested braces, and give their shape."""
    if not parser.peek("{"):
        pairs.append(_parse_pair(parser))
        return ()
    start = parser.position
    with parser.nested():
        shapes = parser.delimited("{", "}", lambda: _parse_grid(parser, pairs))
    if len(set(shapes)) != 1:
        raise parser.error("braces must hold one or more parts of the same shape", start)
    return len(shapes), *shapes[0]


def uniform_quantized_type_parse(parser: Parser) -> quant.UniformQuantizedType:
    storage = _parse_storage(parser)
    expressed = parser.expect(":").type_of(builtin.FloatType)
    axis = sizes = None
    if parser.accept(":"):
        if parser.peek("{"):
            sizes = parser.delimited(
                "{", "}", lambda: (parser.integer(), parser.expect(":").integer())
            )
        else:
            axis = parser.integer()
    pairs: list[_Pair] = []
    start = parser.expect(",").position
    grid = _parse_grid(parser, pairs)
    if not grid if sizes is not None else len(grid) != (axis is not None):
        wanted = "one scale" if axis is None and sizes is None else "scales in braces"
        raise parser.error(f"expected {wanted}", start)
    parser.expect(">")
    scales, zero_points = zip(*pairs, strict=True)
    grid = () if sizes is None else grid
    return quant.UniformQuantizedType.get(
        *storage, expressed, scales, zero_points, axis, grid, sizes or ()
    )


def uniform_quantized_type_print(printer: Printer, type_: quant.UniformQuantizedType) -> None:
    def scale_text(scale: float) -> str:
        if type_.grid:
            return printer.untyped_text_of(builtin.FloatAttr.get(scale, type_.expressed_type))
        return printer.real_text(scale)

    pairs = zip(type_.scales, type_.zero_points, strict=True)
    texts = [scale_text(scale) + (f":{zero}" if zero else "") for scale, zero in pairs]
    for size in reversed(type_.grid):
        texts = [f"{{{', '.join(texts[at : at + size])}}}" for at in range(0, len(texts), size)]
    printer.write(f"{_storage_text(type_)}:{printer.text_of(type_.expressed_type)}")
    if type_.quantized_dimension is not None:
        printer.write(f":{type_.quantized_dimension}, {{{','.join(texts)}}}>")
    elif type_.grid:
        sizes = ", ".join(f"{axis}:{size}" for axis, size in type_.block_sizes)
        printer.write(f":{{{sizes}}}, {texts[0]}>")
    else:
        printer.write(f", {texts[0]}>")


def uniform_quantized_type_verify(type_: quant.UniformQuantizedType) -> None:
    format_ = FORMATS[type_.expressed_type.format]
    least = format_.decode(0) or format_.decode(1)
    for scale in type_.scales:
        if scale < least or scale > format_.decode(format_.largest):
            raise VerifyError(f"the scale {scale} is not a positive {type_.expressed_type}")


def uniform_quantized_type_canonical(
    type_: quant.UniformQuantizedType,
) -> quant.UniformQuantizedType:
    """With blocks, the scales are values of the expressed type, and the zero points wrap."""
    if not type_.grid:
        return type_
    format_, half = FORMATS[type_.expressed_type.format], 2 ** (type_.storage_type.width - 1)
    scales = tuple(map(format_.round, type_.scales))
    zero_points = tuple((zero + half) % (2 * half) - half for zero in type_.zero_points)
    if zero_points == type_.zero_points and repr(scales) == repr(type_.scales):  # NaNs too
        return type_
    storage = type_.storage_type, type_.is_signed, type_.storage_type_min, type_.storage_type_max
    return quant.UniformQuantizedType.get(
        *storage, type_.expressed_type, scales, zero_points, None, type_.grid, type_.block_sizes
    )
