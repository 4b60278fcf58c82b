"""`gpu.func`, whose body takes buffers that are not part of its signature."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irdef.dialects import builtin, gpu
from irdef.runtime import Argument, Attribute, Parser, Printer, Value, VerifyError

_Entries = Mapping[str, Attribute]
_SPELLED = (
    "sym_name", "function_type", "arg_attrs", "res_attrs", "workgroup_attributions",
    "workgroup_attrib_attrs", "private_attrib_attrs",
)  # fmt: skip


def gpu_func_op_parse(parser: Parser) -> gpu.GPUFuncOp:
    context, name, start = parser.context, parser.symbol_name(), parser.position
    signature = parser.signature()
    if len(signature.arguments) != len(signature.inputs):
        raise parser.error("each argument of a `gpu.func` needs a name, as in `%a: i32`", start)
    shared, own = _parse_buffers(parser, "workgroup"), _parse_buffers(parser, "private")
    type_ = builtin.FunctionType.get(signature.inputs, signature.results, context=context)
    i64 = builtin.IntegerType.get(64, context=context)
    attributes: dict[str, Attribute] = {
        "sym_name": builtin.StringAttr.get(name, context=context),
        "function_type": builtin.TypeAttr.get(type_),
        "workgroup_attributions": builtin.IntegerAttr.get(len(shared), i64),
    }
    for key, dictionaries in (
        ("arg_attrs", signature.input_attributes),
        ("res_attrs", signature.result_attributes),
        ("workgroup_attrib_attrs", [each.attributes for each in shared]),
        ("private_attrib_attrs", [each.attributes for each in own]),
    ):
        if any(dictionaries):
            items = (tuple(each.items()) for each in dictionaries)
            attributes[key] = builtin.ArrayAttr.get(
                [builtin.DictionaryAttr.get(each, context=context) for each in items]
            )
    if parser.accept("kernel"):
        attributes["gpu.kernel"] = builtin.UnitAttr.get(context=context)
    parser.attr_dict(attributes, keyword=True)
    body = parser.region((*signature.arguments, *shared, *own))
    return parser.create(gpu.GPUFuncOp, (), (), attributes, regions=(body,))


def _parse_buffers(parser: Parser, word: str) -> Sequence[Argument]:
    if not parser.accept(word):
        return ()
    return parser.delimited("(", ")", lambda: parser.argument(typed=True, attributes=True))


def gpu_func_op_print(printer: Printer, op: gpu.GPUFuncOp) -> None:
    type_ = op.function_type
    printer.write(f" {printer.symbol_text(op.sym_name)}")
    attributes = _entries(op.arg_attrs), _entries(op.res_attrs)
    printer.signature(type_.inputs, type_.results, op.body, *attributes)
    _print_buffers(printer, "workgroup", op.workgroup_buffers, _entries(op.workgroup_attrib_attrs))
    _print_buffers(printer, "private", op.private_buffers, _entries(op.private_attrib_attrs))
    printer.write(" kernel" * op.is_kernel)
    printer.attr_dict(op.attributes, (*_SPELLED, *["gpu.kernel"] * op.is_kernel), keyword=True)
    printer.write(" ")
    printer.region(op.body, entry_arguments=False)


def _entries(dictionaries: Sequence[builtin.DictionaryAttr] | None) -> list[_Entries]:
    return [dict(each.entries) for each in dictionaries or ()]


def _print_buffers(
    printer: Printer, word: str, buffers: Sequence[Value], attributes: Sequence[_Entries]
) -> None:
    if any(attributes[len(buffers) :]):
        raise VerifyError(f"it has attributes for a `{word}` buffer that it lacks")
    for position, buffer in enumerate(buffers):
        printer.write(", " if position else f" {word}(")
        printer.write(f"{printer.name_of(buffer)} : {printer.text_of(buffer.type)}")
        printer.attr_dict(attributes[position] if position < len(attributes) else {})
    printer.write(")" if buffers else "")
