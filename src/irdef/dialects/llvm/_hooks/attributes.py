"""What llvm's attributes need from Python."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irdef.dialects import builtin, llvm
from irdef.runtime import Attribute, Operation, Parser, Printer, VerifyError

# The parts of a data layout. Only their form is checked, not the numbers in them.
_LAYOUT_PART = re.compile(
    r"[eE]|m:[elomxwa]|[SPAG]\d+|F[in]\d+|n\d+(:\d+)*|ni(:\d+)+|s.*"
    r"|[ifv]\d+(:\d+){1,2}|a0?(:\d+){1,2}|p[a-z]*\d*(\(\w+\))?(:\d+){2,4}"
)


def verify_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name != "llvm.data_layout":
        return
    if not isinstance(value, builtin.StringAttr):
        raise VerifyError(f"needs a string as its '{name}', but has {value}")
    for part in value.value.split("-") if value.value else ():
        if not _LAYOUT_PART.fullmatch(part):
            raise VerifyError(f"has {part!r} in its '{name}', which is no part of a data layout")


def steps_parse(parser: Parser) -> Sequence[llvm.DIExpressionElemAttr]:
    if parser.peek("]"):
        return ()
    return parser.separated(lambda: parser.attribute_of(llvm.DIExpressionElemAttr))


def steps_print(printer: Printer, steps: Sequence[llvm.DIExpressionElemAttr]) -> None:
    printer.write(", ".join(printer.stripped_text_of(step).lstrip() for step in steps))


def di_expression_elem_attr_canonical(
    step: llvm.DIExpressionElemAttr,
) -> llvm.DIExpressionElemAttr:
    """An encoding that is given as a number is the same as one that is named."""
    is_convert = step.opcode is llvm.DIOperation.DW_OP_LLVM_CONVERT and step.encoding is None
    if not is_convert or len(step.arguments) < 2 or step.arguments[-1] not in [*llvm.DIEncoding]:
        return step
    *arguments, number = step.arguments
    encoding = llvm.DIEncoding(number)
    return llvm.DIExpressionElemAttr.get(step.opcode, arguments, encoding, context=step.context)
