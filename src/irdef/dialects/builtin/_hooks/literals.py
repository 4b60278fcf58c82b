"""Number literals. Their type comes after them, so they are read first and given a value later."""

from __future__ import annotations

import re
from binascii import a2b_hex
from io import BytesIO

from irdef.dialects import builtin
from irdef.runtime import Parser, VerifyError

from . import integers
from .floats import FORMATS
from .friend import big_integer

BOOLEANS = ("false", "true")
_UNSIGNED_NUMBER = r"0x[0-9a-fA-F]++|[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?"
_NUMBER = re.compile(_UNSIGNED_NUMBER)

# Lists of literals without comments, which can be read in bulk. They are compiled on first use.
BLANKS = r"[ \t\r\n]*+"
_SCALAR = rf"(?:-?(?:{_UNSIGNED_NUMBER})|true|false){BLANKS}"
_PAIR = rf"\({BLANKS}{_SCALAR},{BLANKS}{_SCALAR}\){BLANKS}"
PLAIN_SCALARS = rf"{_SCALAR}(?:,{BLANKS}{_SCALAR})*+"
PLAIN_PAIRS = rf"{_PAIR}(?:,{BLANKS}{_PAIR})*+"
_HEX_STEP = 1 << 17  # digits: few enough to stay in the processor's cache
_LAYOUT = str.maketrans("", "", " \t\r\n()")


def split_plain(text: str) -> list[str]:
    """The literals in a match of PLAIN_SCALARS or PLAIN_PAIRS."""
    return text.translate(_LAYOUT).split(",")


def plain_integers(literals: list[str], type_: integers.IntegerLike) -> list[int] | None:
    """The values, if all are decimals in range. Anything else is left to `integer_value`."""
    try:
        values = list(map(int, literals))
    except ValueError:
        return None
    return values if integers.all_fit(values, type_) and "-0" not in "".join(literals) else None


def read_number(parser: Parser, what: str) -> tuple[str, int]:
    """The literal with its sign, and where its digits start."""
    sign = "-" if parser.accept("-") else ""
    start = parser.position
    match = _NUMBER.match(parser.text, start)
    if match is None:
        raise parser.error(f"expected {'a number after the minus' if sign else what}")
    parser.advance(match.end())
    return sign + match[0], start


def read_scalar(parser: Parser, what: str) -> tuple[str, int]:
    """A number, `true` or `false`."""
    start = parser.position
    if parser.peek_keyword() in BOOLEANS:
        return parser.keyword(), start
    return read_number(parser, what)


def integer_value(literal: str, type_: integers.IntegerLike) -> int:
    if literal in BOOLEANS:
        if integers.width_of(type_) != 1:
            raise VerifyError(f"`{literal}` is a value of i1, not of {type_}; write a number")
        return integers.wrap(literal == "true", type_)
    if "." in literal:
        raise VerifyError(f"{type_} holds integers; drop the fraction or use a float type")
    value = big_integer(literal)
    if value == 0 and literal[0] == "-":
        raise VerifyError("an integer zero has no sign; drop the minus")
    if not integers.fits(value, type_):
        raise integers.out_of_range(type_)
    return integers.wrap(value, type_)


def float_bits(literal: str, type_: builtin.FloatType) -> int:
    """A decimal is rounded to a double first, as in MLIR. Hex gives the bits themselves."""
    format_ = FORMATS[type_.format]
    if "." in literal:
        return format_.encode(float(literal))
    if literal in BOOLEANS:
        raise VerifyError(f"`{literal}` is not a value of {type_}; write a number such as 1.0")
    if "x" not in literal:
        raise VerifyError(f"a value of {type_} needs a point: write `.0` after the digits")
    if literal[0] == "-":
        raise VerifyError("hex gives a float's bits, sign included; drop the minus")
    bits = int(literal, 16)
    if bits >> format_.width:
        raise VerifyError(f"the hex literal has more bits than the {format_.width} of {type_}")
    return bits


def accept_hex(parser: Parser) -> bytes | None:
    """Read a string of nothing but hex data, if one comes next, with no copy of its text."""
    text, start = parser.text, parser.position + len('"0x')
    if not text.startswith('"0x', parser.position) or (end := text.find('"', start)) <= start:
        return None
    data = BytesIO()
    try:
        for at in range(start, end, _HEX_STEP):
            data.write(a2b_hex(text[at : min(at + _HEX_STEP, end)]))
    except ValueError:
        return None
    parser.advance(end + 1)
    return data.getvalue()


def hex_bytes(text: str) -> bytes:
    """The bytes of a string such as `0x01FF`."""
    try:
        data = bytes.fromhex(text[2:])
    except ValueError:
        data = None
    if data is None or not text.startswith("0x") or 2 * len(data) + 2 != len(text):
        raise VerifyError('expected data as a hex string: "0x", then two digits for each byte')
    return data
