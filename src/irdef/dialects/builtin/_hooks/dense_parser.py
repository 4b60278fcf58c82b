"""Reading `dense<...>` and `sparse<...>`."""

from __future__ import annotations

import bisect
import re
from collections.abc import Callable
from contextlib import suppress

from irdef.dialects import builtin
from irdef.runtime import Parser, Type, VerifyError

from . import dense, integers
from .literals import (
    BLANKS,
    PLAIN_PAIRS,
    PLAIN_SCALARS,
    accept_hex,
    float_bits,
    hex_bytes,
    integer_value,
    plain_integers,
    read_scalar,
    split_plain,
)
from .number_syntax import i64

_PLAIN_ROW = rf"\[{BLANKS}(?:({PLAIN_SCALARS})|({PLAIN_PAIRS}))\]"
_FROM_BYTES = b"\0" + b"\1" * 255
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class _Literal:
    """Nested lists of elements. They are kept as text, because their type is written after them."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.tokens: list[str] = []  # a string is its value after a `"`
        self.pairs = 0
        self.strings = 0
        self._runs: list[tuple[int, int]] = []  # the first token of a run, and its offset
        self._match_row = re.compile(_PLAIN_ROW).match
        self.shape = self._read()

    def _read(self) -> tuple[int, ...]:
        parser = self.parser
        if row := self._match_row(parser.text, parser.position):
            # Nearly all data is such rows, and they are read in bulk.
            tokens = split_plain(row[1] or row[2])
            pairs = len(tokens) // 2 if row[2] else 0
            self._runs.append((len(self.tokens), row.start() + 1))
            self.tokens += tokens
            self.pairs += pairs
            parser.advance(row.end())
            return (pairs or len(tokens),)
        if not parser.peek("["):
            self._read_element()
            return ()
        shapes: list[tuple[int, ...]] = []

        def read_item() -> None:
            shapes.append(self._read())
            if shapes[-1] != shapes[0]:
                raise parser.error("the items of this list differ in shape; make them alike")

        with parser.nested():
            parser.delimited("[", "]", read_item)
        return (len(shapes), *shapes[0]) if shapes else (0,)

    def _read_element(self) -> None:
        parser = self.parser
        if not parser.accept("("):
            self._read_token()
            return
        self._read_token()
        parser.expect(",")
        self._read_token()
        parser.expect(")")
        self.pairs += 1

    def _read_token(self) -> None:
        start = self.parser.position
        if self.parser.at_string():
            token = '"' + self.parser.string()
            self.strings += 1
        else:
            token, start = read_scalar(self.parser, "a number, `true`, `false` or a string")
        self._runs.append((len(self.tokens), start))
        self.tokens.append(token)

    def _offset_of(self, index: int) -> int:
        first, offset = self._runs[bisect.bisect(self._runs, index, key=lambda run: run[0]) - 1]
        text = self.parser.text
        for _ in range(index - first):
            offset = text.index(",", offset) + 1
        while text[offset] in " \t\r\n(-":
            offset += 1
        return offset

    def attribute(
        self, type_: builtin.RankedType, may_be_hex: bool = True
    ) -> builtin.DenseElementsAttr | builtin.DenseStringsAttr:
        if self.shape and self.shape != type_.shape:
            raise VerifyError(f"the elements have the shape {list(self.shape)}, unlike {type_}")
        scalar = dense.scalar_of(type_.element_type)
        if scalar is None:
            if self.pairs or self.strings != len(self.tokens):
                raise VerifyError(f"elements of {type_.element_type} are written as strings")
            return builtin.DenseStringsAttr.get([token[1:] for token in self.tokens], type_)
        if may_be_hex and self.strings and not self.shape and not self.pairs:
            return builtin.DenseElementsAttr.get(self._hex_data(type_, scalar), type_)
        if isinstance(type_.element_type, builtin.ComplexType):
            if 2 * self.pairs != len(self.tokens):
                raise VerifyError("write each complex element as a pair: `(real, imaginary)`")
        elif self.pairs:
            raise VerifyError(f"a pair is a complex number, and {type_} holds none")
        return builtin.DenseElementsAttr.get(self._data(scalar), type_)

    def _hex_data(self, type_: builtin.RankedType, scalar: dense.Scalar) -> bytes:
        try:
            data = hex_bytes(self.tokens[0][1:])
        except VerifyError as error:
            raise self.parser.error(error.message, self._offset_of(0)) from None
        return from_raw(data, type_, scalar)

    def _data(self, scalar: dense.Scalar) -> bytes:
        """Plain decimals are converted in bulk. Anything else, wrong or right, goes one by one."""
        tokens = self.tokens
        if isinstance(scalar, builtin.FloatType):
            if not self.strings and "".join(tokens).count(".") == len(tokens):
                with suppress(VerifyError):
                    return dense.pack_floats(list(map(float, tokens)), scalar)
            bits = self._convert(lambda token: float_bits(token, scalar))
            return dense.pack(bits, dense.scalar_size(scalar))
        integer: integers.IntegerLike = scalar
        values = plain_integers(tokens, integer)
        if values is None:
            values = self._convert(lambda token: integer_value(token, integer))
        return dense.pack_fitting(values, integer)

    def _convert(self, convert: Callable[[str], int]) -> list[int]:
        values: dict[str, int] = {}
        for index, token in enumerate(self.tokens):
            if token not in values:
                try:
                    if token[0] == '"':
                        raise VerifyError("expected a number, not a string")
                    values[token] = convert(token)
                except VerifyError as error:
                    raise self.parser.error(error.message, self._offset_of(index)) from None
        return [values[token] for token in self.tokens]


def from_raw(data: bytes, type_: builtin.RankedType, scalar: dense.Scalar) -> bytes:
    if dense.is_one_bit(type_.element_type):
        return _unpack_bits(data, type_)
    return dense.without_padding(data, scalar)  # MLIR too reads past it


def _unpack_bits(data: bytes, type_: builtin.RankedType) -> bytes:
    """MLIR 22 packs eight one-bit elements in a byte, the first in the lowest bit. Later versions
    give each a byte, or one byte to all. Where the length fits both, MLIR 22 decides."""
    count = dense.element_count(type_)
    is_packed = len(data) == (count + 7) // 8 and count > 1 and data not in (b"\x00", b"\xff")
    if not is_packed:
        if len(data) not in (1, count):
            raise VerifyError(
                f"{type_} takes a bit or a byte for each element, not {len(data)} byte(s) in all"
            )
        return data.translate(_FROM_BYTES)
    digits = f"{int.from_bytes(data, 'little'):0{count}b}"
    return digits[::-1][:count].encode().translate(_FROM_DIGITS)


def parse_dense(parser: Parser, type_: Type | None) -> builtin.ElementsAttr:
    parser.expect("<")
    start = parser.position
    data = accept_hex(parser)
    literal = None if data or parser.peek(">") else _Literal(parser)
    parser.expect(">")
    ranked = _parse_static_type(parser, type_)
    if not data:
        return _nothing(ranked) if literal is None else literal.attribute(ranked)
    if (scalar := dense.scalar_of(ranked.element_type)) is None:  # a string that only looks so
        string = parser.text[start + 1 : parser.text.index('"', start + 1)]
        return builtin.DenseStringsAttr.get([string], ranked)
    return builtin.DenseElementsAttr.get(from_raw(data, ranked, scalar), ranked)


def parse_sparse(parser: Parser, type_: Type | None) -> builtin.ElementsAttr:
    parser.expect("<")
    literals = None
    if not parser.peek(">"):
        first = _Literal(parser)
        parser.expect(",")
        literals = first, _Literal(parser)
    parser.expect(">")
    ranked = _parse_static_type(parser, type_)
    rank, element, index = len(ranked.shape), ranked.element_type, i64(parser.context)
    tensor = builtin.RankedTensorType.get
    if literals is None:
        indices, values = _nothing(tensor((0, rank), index)), _nothing(tensor((0,), element))
    else:
        where, what = literals
        indices = where.attribute(tensor(where.shape or (1, rank), index), may_be_hex=False)
        values = what.attribute(tensor(what.shape or indices.type.shape[:1], element))
    assert isinstance(indices, builtin.DenseElementsAttr)
    return builtin.SparseElementsAttr.get(indices, values, ranked)


def _nothing(type_: builtin.RankedType) -> builtin.DenseElementsAttr | builtin.DenseStringsAttr:
    if dense.element_count(type_):
        raise VerifyError(f"{type_} is not empty; give its elements")
    if dense.scalar_of(type_.element_type) is None:
        return builtin.DenseStringsAttr.get((), type_)
    return builtin.DenseElementsAttr.get(b"", type_)


def _parse_static_type(parser: Parser, type_: Type | None) -> builtin.RankedType:
    if type_ is None:
        if not parser.accept(":"):
            raise parser.expected("`:` and the type of the elements")
        type_ = parser.type()
    if not isinstance(type_, builtin.RankedType) or None in type_.shape:
        raise VerifyError(f"elements need a shaped type whose sizes are all known, not {type_}")
    return type_
