"""The syntax and the effects of `transform` that a spec cannot state."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.runtime import (
    Attribute,
    Effect,
    EffectKind,
    OperandRef,
    Operation,
    Parser,
    Printer,
    Type,
    Value,
    VerifyError,
)

from . import transform

_DYNAMIC = -(1 << 63)  # among the integers, it stands for the next value


def sequence_op_operands_parse(
    parser: Parser,
) -> tuple[OperandRef | None, Type | None, Sequence[OperandRef], Sequence[Type]]:
    if not parser.at_operand():
        return None, None, (), ()
    root, *more = parser.operands()
    parser.expect(":")
    is_bracketed = parser.accept("(")
    root_type, *more_types = parser.separated(parser.type)
    if is_bracketed:
        parser.expect(")")
    return root, root_type, more, more_types


def sequence_op_operands_print(
    printer: Printer,
    root: Value | None,
    root_type: Type | None,
    more: Sequence[Value],
    more_types: Sequence[Type],
) -> None:
    if root is not None:
        types = printer.types_of([root, *more])
        printer.write(f"{printer.names_of([root, *more])} : {f'({types})' if more else types}")


def _sizes(parser: Parser, may_scale: bool) -> tuple[list[OperandRef], list[int], list[bool]]:
    values: list[OperandRef] = []
    scalable: list[bool] = []

    def size() -> int:
        scalable.append(may_scale and parser.accept("["))
        if parser.at_operand():
            values.append(parser.operand())
            integer = _DYNAMIC
        else:
            integer = parser.integer()
        if scalable[-1]:
            parser.expect("]")
        return integer

    return values, list(parser.delimited("[", "]", size)), scalable


def dynamic_index_list_parse(parser: Parser) -> tuple[list[OperandRef], list[int]]:
    return _sizes(parser, may_scale=False)[:2]


def dynamic_index_list_print(
    printer: Printer, values: Sequence[Value], integers: Sequence[int]
) -> None:
    dynamic_index_list2_print(printer, values, integers, ())


def dynamic_index_list2_parse(parser: Parser) -> tuple[list[OperandRef], list[int], list[bool]]:
    return _sizes(parser, may_scale=True)


def dynamic_index_list2_print(
    printer: Printer, values: Sequence[Value], integers: Sequence[int], scalable: Sequence[bool]
) -> None:
    if integers.count(_DYNAMIC) != len(values) or len(scalable) not in (0, len(integers)):
        raise VerifyError("the parts of a list of sizes do not agree in length")
    names = map(printer.name_of, values)
    texts = [next(names) if each == _DYNAMIC else str(each) for each in integers]
    texts = [f"[{text}]" if scalable and scalable[i] else text for i, text in enumerate(texts)]
    printer.write(f"[{', '.join(texts)}]")


def apply_registered_pass_options_parse(
    parser: Parser,
) -> tuple[builtin.DictionaryAttr, list[OperandRef]]:
    values: list[OperandRef] = []
    options: dict[str, Attribute] = {}

    def setting() -> Attribute:
        if parser.peek("["):
            with parser.nested():
                return builtin.ArrayAttr.get(parser.delimited("[", "]", setting))
        if not parser.at_operand():
            return parser.attribute()
        values.append(parser.operand())
        position = builtin.IntegerAttr.get(len(values) - 1, builtin.IntegerType.get(64))
        return transform.ParamOperandAttr.get(position)

    def option() -> None:
        start, key = parser.position, parser.keyword_or_string()
        if key in options:
            raise parser.error(f"the option '{key}' is given twice", start)
        parser.expect("=")
        options[key] = setting()

    parser.delimited("{", "}", option)
    return builtin.DictionaryAttr.get(sorted(options.items())), values


def apply_registered_pass_options_print(
    printer: Printer, options: builtin.DictionaryAttr, values: Sequence[Value]
) -> None:
    def text(setting: Attribute) -> str:
        if isinstance(setting, builtin.ArrayAttr):
            return f"[{', '.join(map(text, setting.elements))}]"
        if not isinstance(setting, transform.ParamOperandAttr):
            return printer.text_of(setting)
        if not 0 <= setting.index.value < len(values):
            raise VerifyError("an option names an operand that is not there")
        return printer.name_of(values[setting.index.value])

    entries = (f"{printer.string_text(key)} = {text(each)}" for key, each in options.entries)
    printer.write(f"{{{', '.join(entries)}}}")


def foreach_match_op_result_names(op: Operation) -> list[str]:
    return ["updated_root", *["yielded"] * (len(op.results) - 1)]


def _changes(op: Operation) -> bool:
    """Whether it changes the payload. What `print` writes to is no part of that."""
    effects = () if op.name == "transform.print" else op.memory_effects() or ()
    return any(kind is EffectKind.WRITE and value not in op.results for kind, value in effects)


def foreach_op_effects(op: Operation) -> list[Effect]:
    inside = (each for block in op.regions[0].blocks for each in block.operations)
    return [Effect(EffectKind.WRITE)] if any(map(_changes, inside)) else []


def sequence_op_effects(op: Operation) -> list[Effect]:
    """At the top, where it has no operand, even the handles that are made inside count."""
    if op.operands:
        return foreach_op_effects(op)
    inside = (each for block in op.regions[0].blocks for each in block.operations)
    return [effect for each in inside for effect in each.memory_effects() or ()]


with_pdl_patterns_op_effects = sequence_op_effects
