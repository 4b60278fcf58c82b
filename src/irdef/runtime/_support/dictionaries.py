"""The pieces that print an op's attributes, apart from those that its format spells."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._errors import VerifyError
from .._properties import Namesake
from .._text._spelling import keyword_or_string_text, to_bytes
from .op_syntax import is_set

if TYPE_CHECKING:
    from .._text import Printer
    from .cases import Cases
    from .op import Op
    from .pieces import Later


def _hidden(op: Op, elided: tuple[object, ...]) -> tuple[Any, ...]:
    for field in op._SCHEMA.elidable:
        if field.name not in elided and not is_set(op, field.name):
            elided += (field.name,)
    return elided


def attr_dict(op: Op, *elided: object, keyword: bool = False) -> Later | str:
    """The attributes that are not `elided`, and not at their defaults."""
    for name in op._attributes:
        if name not in elided:
            break
    else:
        return ""
    hidden: Any = _hidden(op, elided) if op._SCHEMA.elidable else elided
    for plain in op._PLAIN_PROPERTIES:
        key = Namesake(plain) if plain in op._LISTED_PROPERTIES else plain
        if key in op._attributes and key not in hidden:
            raise VerifyError(f"only the generic form tells its two `{plain}` apart")
    return lambda printer: printer.attr_dict(op._attributes, hidden, keyword)


def attr_dict_with_defaults(op: Op, *elided: Any) -> Later:
    return lambda printer: printer.attr_dict(op._attributes, elided)


def attr_dict_with_enums(op: Op, enums: dict[str, Cases[Any]], *elided: object) -> Later:
    """Every entry has a value, even `unit`, since MLIR's parsers of such dictionaries need one."""

    def entry(printer: Printer, name: str) -> str:
        attribute = op._attributes[name]
        if name in enums:
            case = op._SCHEMA.attributes[name].value_of(attribute, op._context)
            text = enums[name].parameter_text(case)
        else:
            text = printer.text_of(attribute)
        return f"{keyword_or_string_text(name)} = {text}"

    def write(printer: Printer) -> None:
        if names := sorted(op._attributes.keys() - _hidden(op, elided), key=to_bytes):
            printer.write(f" {{{', '.join([entry(printer, name) for name in names])}}}")

    return write


def prop_dict(op: Op, *elided: object) -> Later:
    hidden = _hidden(op, elided)
    names = [name for name in op.PROPERTIES if name not in hidden]
    return lambda printer: printer.prop_dict(op._attributes, names, space=True)
