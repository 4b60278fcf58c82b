"""How strings, names and integers are spelled in IR text, in both directions."""

from __future__ import annotations

from .._errors import VerifyError

# Rewritten in this order, the escapes of a string become Python's, which decode in bulk.
_ESCAPES = (("\\\\", r"\5C"), (r"\"", '"'), (r"\n", "\n"), (r"\t", "\t"), ("\\", r"\x"))
_BYTE_TEXTS = [
    "\\\\" if byte == 92 else chr(byte) if 32 <= byte < 127 and byte != 34 else f"\\{byte:02X}"
    for byte in range(256)
]
# The interpreter's limit on int/str conversion can be set as low as 640 digits.
_SAFE_DIGITS = 600
_SAFE_BITS = 1990


def to_bytes(text: str) -> bytes:
    """The bytes that `text` stands for; MLIR also sorts names by them."""
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError as error:
        lone = text[error.start]
        raise VerifyError(f"a string cannot hold the lone surrogate {lone!a}; drop it") from None


def string_text(value: str) -> str:
    """A string literal."""
    if not (value.isascii() and value.isprintable()) or '"' in value or "\\" in value:
        value = to_bytes(value).decode("latin-1").translate(_BYTE_TEXTS)
    return f'"{value}"'


def string_value(body: str) -> str:
    """What the text between the quotes of a well-formed string literal means."""
    if "\\" not in body:
        return body
    for escape, replacement in _ESCAPES:
        body = body.replace(escape, replacement)
    data = to_bytes(body).decode("unicode_escape").encode("latin-1")
    return data.decode("utf-8", "surrogateescape")


def keyword_or_string_text(value: str) -> str:
    """`value` bare if it reads as one word, else quoted."""
    if value.isidentifier() and value.isascii():
        return value
    plain = value[:1] + value[1:].replace("$", "_").replace(".", "_")
    return value if plain.isascii() and plain.isidentifier() else string_text(value)


def integer_text(value: int) -> str:
    """The decimal digits of an integer of any size."""
    if value.bit_length() <= _SAFE_BITS:
        return f"{value:d}"
    import decimal  # slow to import and rarely needed; it multiplies in less than quadratic time

    def convert(part: int) -> decimal.Decimal:
        half = part.bit_length() // 2
        if half < _SAFE_BITS:
            return decimal.Decimal(part)
        high = part >> half
        return convert(high) * decimal.Decimal(2) ** half + convert(part - (high << half))

    with decimal.localcontext(decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)):
        return str(convert(value))


def integer_value(digits: str) -> int:
    """The value of an unsigned decimal or `0x` literal of any length."""
    if digits[1:2] == "x":
        return int(digits, 16)
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return integer_value(digits[:-half]) * scale + integer_value(digits[-half:])


def identifier_text(name: str, punctuation: str) -> str:
    """Make a suggested name fit to follow a sigil; `punctuation` is what it may hold."""
    if name.isascii() and (name.isidentifier() or name.replace("-", "_").isidentifier()):
        return name
    text = "".join(
        char
        if char in punctuation or (char.isascii() and char.isalnum())
        else ("_" if char == " " else f"{ord(char):X}")
        for char in to_bytes(name).decode("latin-1")
    )
    first = name[0]
    starts_well = first in punctuation or first == " " or (first.isascii() and first.isalpha())
    return text if starts_well else f"_{text}"
