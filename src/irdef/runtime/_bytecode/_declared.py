"""The binary encodings that a spec declares, with the trait `Bytecode`."""

from __future__ import annotations

from struct import Struct
from typing import TYPE_CHECKING, Any

from .._errors import VerifyError
from .._support.errors import UNDEFINED
from ._format import UnencodableError

if TYPE_CHECKING:
    from .._dialect import Dialect
    from .._uniqued import Attribute, Form, Type
    from ._decoder import Decoder
    from ._encoder import Encoder

UNKNOWN_SIZE = -(2**63)
_FLOAT, _INTEGER = Struct("d"), Struct("q")


def read(decoder: Decoder, dialect: Dialect, is_type: bool) -> Type | Attribute:
    start, code = decoder.position, decoder.unsigned()
    classes: tuple[Any, ...] = dialect.types if is_type else dialect.attributes
    for cls in classes:
        for own, forms, make in cls._encodings():
            if own != code:
                continue
            values = {name: _read(decoder, form) for name, form in forms.items()}
            try:
                context = decoder.tables.context
                made: Type | Attribute = (
                    make(*values.values(), context) if make else cls.get(**values, context=context)
                )
            except VerifyError:
                raise
            except UNDEFINED:
                raise decoder.corrupt(f"these are not the parts of a '{cls.NAME}'", start) from None
            return made
    raise decoder.error(
        f"the dialect '{dialect.name}' has no {'type' if is_type else 'attribute'} with the code"
        f" {code}; declare it with the trait `Bytecode`, or have the file's producer write text",
        start,
    )


def _read(decoder: Decoder, form: Form) -> Any:
    if isinstance(form, type):
        return _case(decoder, form, decoder.unsigned())
    match form:
        case "size":
            size = decoder.signed()
            return None if size == UNKNOWN_SIZE else size
        case "float":
            return _FLOAT.unpack(_INTEGER.pack(decoder.signed()))[0]
        case "optional unsigned":
            number, is_there = decoder.flagged()
            return number if is_there else None
        case "optional attribute":
            return decoder.optional_attribute()
        case str():
            return getattr(decoder, form)()
    word, inner = form
    if word == "list":
        return tuple(decoder.repeated(lambda: _read(decoder, inner)))
    if word == "optional":
        number = decoder.unsigned()
        return _case(decoder, inner, number) if number else None
    return _read(decoder, inner) if decoder.boolean() else () if _is_list(inner) else None


def _case(decoder: Decoder, enum: Any, number: int) -> object:
    try:
        return enum(number)
    except ValueError:
        raise decoder.error(f"{enum.__name__} has no case with the value {number}") from None


def _is_list(form: Form) -> bool:
    return isinstance(form, tuple) and form[0] == "list"


def write(encoder: Encoder, item: Type | Attribute) -> None:
    """An encoding that a function decodes is only read."""
    for code, forms, make in item._encodings():
        values = {name: getattr(item, name, None) for name in forms}
        cls: Any = type(item)
        if make or (len(values) < len(item.parameters) and cls.get(**values) is not item):
            continue
        encoder.unsigned(code)
        for name, form in forms.items():
            _write(encoder, form, values[name])
        return
    raise UnencodableError


def _write(encoder: Encoder, form: Form, value: Any) -> None:
    if isinstance(form, type):
        return encoder.unsigned(value.value)
    match form:
        case "size":
            return encoder.signed(UNKNOWN_SIZE if value is None else value)
        case "float":
            return encoder.signed(_INTEGER.unpack(_FLOAT.pack(value))[0])
        case "optional unsigned":
            return encoder.flagged(value or 0, value is not None)
        case "optional attribute":
            return encoder.optional_attribute(value)
        case str():
            method = {"boolean": "byte", "type": "item", "attribute": "item"}.get(form, form)
            getattr(encoder, method)(value)
            return None
    word, inner = form
    if word == "list":
        return encoder.repeated(lambda each: _write(encoder, inner, each), value)
    if word == "optional":
        if value is not None and not value.value:  # it would read back as None
            raise UnencodableError
        return encoder.unsigned(0 if value is None else value.value)
    is_there = bool(value) if _is_list(inner) else value is not None
    encoder.byte(is_there)
    return _write(encoder, inner, value) if is_there else None
