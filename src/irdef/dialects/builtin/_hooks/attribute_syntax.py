"""The text of builtin attributes: which kind starts here, and the kinds that are simple."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from irdef.dialects import builtin
from irdef.runtime import Attribute, Parser, Printer, Type, VerifyError

from . import affine_syntax, dense_parser, dense_printer, number_syntax, resources, type_syntax
from .friend import Elide

_Parse = Callable[[Parser, Type | None], Attribute]
_Spell = Callable[[Printer, Any, Elide], str]


def at_attribute(parser: Parser) -> bool:
    return _parser_here(parser) is not None


def parse_attribute(parser: Parser, type_: Type | None) -> Attribute | None:
    parse = _parser_here(parser)
    return None if parse is None else parse(parser, type_)


def _parser_here(parser: Parser) -> _Parse | None:
    text, start = parser.text, parser.position
    if parse := _BY_CHARACTER.get(text[start : start + 1]):
        return None if text.startswith(("->", "{-#"), start) else parse
    word = parser.peek_keyword()
    if word in _BY_KEYWORD:
        return _parse_after_keyword
    return _parse_type if word is not None and type_syntax.names_type(word) else None


def _parse_after_keyword(parser: Parser, type_: Type | None) -> Attribute:
    return _BY_KEYWORD[parser.keyword()](parser, type_)


def _parse_type(parser: Parser, _: Type | None) -> Attribute:
    return builtin.TypeAttr.get(parser.type())


def _parse_string(parser: Parser, type_: Type | None) -> Attribute:
    value = parser.string()
    if type_ is None:
        type_ = (
            parser.type() if parser.accept(":") else builtin.NoneType.get(context=parser.context)
        )
    return builtin.StringAttr.get(value, type_)


def _parse_array(parser: Parser, _: Type | None) -> Attribute:
    elements = parser.delimited("[", "]", parser.attribute)
    return builtin.ArrayAttr.get(elements, context=parser.context)


def _parse_dictionary(parser: Parser, _: Type | None) -> Attribute:
    entries: dict[str, Attribute] = {}
    parser.attr_dict(entries)
    return builtin.DictionaryAttr.get(tuple(entries.items()), context=parser.context)


def _parse_symbol(parser: Parser, _: Type | None) -> Attribute:
    root = parser.symbol_name()
    nested = []
    end = parser.position
    while parser.accept(":") and parser.accept(":"):
        nested.append(parser.symbol_name())
        end = parser.position
    parser.advance(end)  # a lone colon belongs to what follows
    return builtin.SymbolRefAttr.get(root, nested, context=parser.context)


def _parse_distinct(parser: Parser, _: Type | None) -> Attribute:
    parser.expect("[")
    if parser.peek("-") or not parser.at_integer():
        raise parser.expected("the number of the distinct attribute")
    if (number := parser.integer()) >> 64:
        raise parser.error("the number of a distinct attribute is between 0 and 2**64 - 1")
    parser.expect("]")
    parser.expect("<")
    value = builtin.UnitAttr.get(context=parser.context) if parser.peek(">") else parser.attribute()
    parser.expect(">")
    known: dict[int, builtin.DistinctAttr] = parser.state.setdefault("builtin.distinct", {})
    if number not in known:
        known[number] = builtin.DistinctAttr.fresh(value)
    elif known[number].value is not value:
        raise VerifyError(
            f"distinct[{number}] already holds {known[number].value}; use another number"
        )
    return known[number]


_BY_CHARACTER: dict[str, _Parse] = {
    **dict.fromkeys("-0123456789", number_syntax.parse_number),
    '"': _parse_string,
    "[": _parse_array,
    "{": _parse_dictionary,
    "@": _parse_symbol,
    "(": _parse_type,
    "!": _parse_type,
}

_BY_KEYWORD: dict[str, _Parse] = {
    "true": lambda parser, _: number_syntax.boolean(True, parser.context),
    "false": lambda parser, _: number_syntax.boolean(False, parser.context),
    "unit": lambda parser, _: builtin.UnitAttr.get(context=parser.context),
    "array": number_syntax.parse_array,
    "dense": dense_parser.parse_dense,
    "sparse": dense_parser.parse_sparse,
    "dense_resource": resources.parse_reference,
    "affine_map": affine_syntax.parse_map,
    "affine_set": affine_syntax.parse_set,
    "strided": affine_syntax.parse_strided,
    "distinct": _parse_distinct,
}


def _array_text(printer: Printer, attr: builtin.ArrayAttr) -> str:
    elements = [number_syntax.short_text(printer, element) for element in attr.elements]
    return f"[{', '.join(elements)}]"


def _dictionary_text(printer: Printer, attr: builtin.DictionaryAttr) -> str:
    entries = [
        printer.keyword_or_string_text(name)
        + ("" if isinstance(value, builtin.UnitAttr) else f" = {printer.text_of(value)}")
        for name, value in attr.entries
    ]
    return f"{{{', '.join(entries)}}}"


def _distinct_text(printer: Printer, attr: builtin.DistinctAttr) -> str:
    numbers: dict[builtin.DistinctAttr, int] = printer.state.setdefault("distinct", {})
    number = numbers.setdefault(attr, len(numbers))
    printer.state.setdefault("builtin.distinct", {})[number] = attr  # as a parser keeps them
    value = "" if isinstance(attr.value, builtin.UnitAttr) else printer.text_of(attr.value)
    return f"distinct[{number}]<{value}>"


def _plain(text_of: Callable[[Printer, Any], str]) -> _Spell:
    return lambda printer, attribute, _: text_of(printer, attribute)


def _typed(text_of: Callable[[Printer, Any], str]) -> _Spell:
    """Adds the attribute's type, unless that is `none` or must be left out."""

    def spell(printer: Printer, attribute: builtin.TypedAttr, elide: Elide) -> str:
        text, type_ = text_of(printer, attribute), attribute.type
        is_bare = elide is Elide.MUST or isinstance(type_, builtin.NoneType)
        return text if is_bare else f"{text} : {printer.text_of(type_)}"

    return spell


ATTRIBUTE_SPELLERS: dict[type, _Spell] = {
    builtin.IntegerAttr: number_syntax.integer_text,
    builtin.FloatAttr: number_syntax.real_attribute_text,
    builtin.StringAttr: _typed(lambda p, a: p.string_text(a.value)),
    builtin.OpaqueAttr: _typed(lambda p, a: p._symbol_text("#", a.dialect, a.body)),
    builtin.DenseElementsAttr: _typed(dense_printer.dense_text),
    builtin.DenseStringsAttr: _typed(dense_printer.dense_text),
    builtin.SparseElementsAttr: _typed(dense_printer.sparse_text),
    builtin.DenseResourceAttr: _typed(resources.reference_text),
    builtin.UnitAttr: _plain(lambda p, a: "unit"),
    builtin.TypeAttr: _plain(lambda p, a: p.text_of(a.value)),
    builtin.ArrayAttr: _plain(_array_text),
    builtin.DictionaryAttr: _plain(_dictionary_text),
    builtin.SymbolRefAttr: _plain(lambda p, a: "::".join(map(p.symbol_text, (a.root, *a.nested)))),
    builtin.DenseArrayAttr: _plain(number_syntax.integer_array_text),
    builtin.DenseFloatArrayAttr: _plain(number_syntax.float_array_text),
    builtin.AffineMapAttr: _plain(affine_syntax.map_text),
    builtin.IntegerSetAttr: _plain(affine_syntax.set_text),
    builtin.StridedLayoutAttr: _plain(affine_syntax.strided_text),
    builtin.DistinctAttr: _plain(_distinct_text),
}
