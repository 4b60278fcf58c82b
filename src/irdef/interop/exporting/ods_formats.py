"""A checked format as ODS's `assemblyFormat`."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping

from irdef.diagnostics.phrases import one_line
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, EnumSpelling, EnumStyle, ItemSpelling
from irdef.model.definitions import Field, Role
from irdef.model.naming import class_name
from irdef.model.scalars import scalar_name

from . import ods_constraints, tablegen
from .losses import InexpressibleError
from .ods_file import OdsFile

_LACKS: Mapping[type, str] = {
    f.Either: "`either`, except as an optional group",
    f.When: "`when`",
    f.Derived: "`let`",
    f.Repeat: "repetition",
    f.Whitespace: "the spacing of a fragment that is used as `custom`",
}


def assembly_format(format_: f.Format, file: OdsFile) -> str:
    text = _sequence(format_.elements, file)
    elements = [e for e in f.flatten(format_.elements) if not isinstance(e, f.Infer | f.Whitespace)]
    for element, after in itertools.pairwise(elements):
        match element, after:
            case f.Types(_, Field(arity=Arity.VARIADIC | Arity.OPTIONAL) | Role()), f.Literal(
                _, ")"
            ):
                message = "MLIR cannot read this list of types when it is empty, before a `)`"
                file.losses.add(element.span, message, "put it in an optional group")
    for element in elements:
        if isinstance(element, f.Custom):
            name = class_name(element.directive.name)
            message = f"the hooks of `custom<{element.directive.name}>` are left out"
            file.losses.add(element.span, message, f"write `parse{name}` and `print{name}` in C++")
    return tablegen.string(text)


def _sequence(elements: Iterable[f.Element], file: OdsFile, anchor: f.Element | None = None) -> str:
    words = (_element(each, file) + ("^" if each is anchor else "") for each in elements)
    return " ".join(filter(None, words))


def _variable(field: Field) -> str:
    return f"${tablegen.field_name(field)}"


def _target(target: Field | Role) -> str:
    return _variable(target) if isinstance(target, Field) else f"{target.value}s"


def _element(element: f.Element, file: OdsFile) -> str:
    match element:
        case f.Literal(_, text) if text != "/":
            return f"`{text}`"
        case f.Whitespace(_, text, None):
            return "`\\n`" if text == "\n" else f"`{text}`"
        case f.Slot(shows_terminator=False, payload=None, is_inline=False):
            return _slot(element, file)
        case f.Flag(_, field) | f.SymbolName(_, field, None):
            return _variable(field)
        case f.Every(_, role):
            return _target(role)
        case f.Types(_, target, is_qualified, f.Parentheses.NEVER):
            types = f"type({_target(target)})"
            return f"qualified({types})" if is_qualified else types
        case f.FunctionalType(_, inputs, results):
            return f"functional-type({_target(inputs.target)}, {_target(results.target)})"
        case f.AttrDict(_, has_keyword, (), False, False):
            return "attr-dict-with-keyword" if has_keyword else "attr-dict"
        case f.PropDict():
            return "prop-dict"
        case f.Custom(_, directive, arguments):
            listed = ", ".join(map(_argument, arguments))
            return f"custom<{class_name(directive.name)}>({listed})"
        case f.Group():
            return _group(element, file)
        case f.Oilist(_, clauses):
            _refuse_default_types(each for clause in clauses for each in clause)
            return f"oilist({' | '.join(_sequence(clause, file) for clause in clauses)})"
        case f.Params(_, slots, is_struct):
            if is_struct:
                return f"struct({', '.join(_variable(slot.field) for slot in slots)})"
            return " `,` ".join(_slot(slot, file) for slot in slots)
        case f.Dimensions(_, field, has_trailing_x):
            if has_trailing_x:
                return f"custom<DimensionsAndX>({_variable(field)}) ``"
            return f"custom<Dimensions>({_variable(field)})"
        case f.Either(_, (f.Alternative(then, (anchor,), ()), f.Alternative(otherwise, ()))) if (
            isinstance(then[0], f.Literal) and anchor in then
        ):
            return _group(f.Group(element.span, then, otherwise, anchor, False), file)
        case f.Repeat(_, (f.Slot() as whole,), items, body, (f.Literal(_, ","),)) if (
            body == items
            and whole.field.role is Role.OPERAND
            and whole.field.arity is Arity.VARIADIC
        ):
            return _slot(whole, file)
        case f.Infer():
            return ""
    raise InexpressibleError(_LACKS.get(type(element)) or f"`{one_line(element.span)}`")


def _argument(argument: f.Slot | f.Types | f.Ref) -> str:
    if isinstance(argument, f.Ref):
        return f"ref({_argument(argument.element)})"
    if isinstance(argument, f.Types):
        return f"type({_target(argument.target)})"
    if argument.field.role is Role.ARGUMENT:
        raise InexpressibleError(f"the region argument `{argument.field.name}`")
    if not argument.field.is_stored:
        raise InexpressibleError(f"the local `{argument.field.name}`")
    return _variable(argument.field)


def _slot(slot: f.Slot, file: OdsFile) -> str:
    field, spelling = slot.field, slot.spelling
    name = _argument(slot)
    if field.arity is Arity.MIXED and field.companion:
        if field.bits != 64:
            raise InexpressibleError(f"the list `{field.name}` of 32-bit integers and values")
        file.includes.add("mlir/Interfaces/ViewLikeInterface.td")
        return f"custom<DynamicIndexList>({name}, {_variable(field.companion)})"
    if isinstance(spelling, EnumSpelling) and spelling.style is EnumStyle.QUOTED:
        raise InexpressibleError(f"the quotes around `{field.name}`")
    if isinstance(spelling, ItemSpelling) and spelling.is_literal:
        raise InexpressibleError(f"`literal`, for `{field.name}`")
    is_full = isinstance(spelling, ItemSpelling) and (
        spelling.value_type is None or scalar_name(spelling.value_type) is not None
    )
    is_attribute = field.role is Role.ATTRIBUTE
    if is_attribute and not is_full and not ods_constraints.standard_base(field.constraint, file):
        raise InexpressibleError(f"the short spelling of `{field.constraint.text}`")
    if is_attribute:
        ods_constraints.report_quotes(field, spelling, file)
    ref = k.sole_class(field.constraint.kind)
    can_be_stripped = ref and not (ref.is_builtin or ref.is_abstract)
    if isinstance(spelling, ItemSpelling) and can_be_stripped and not spelling.stripped:
        return f"qualified({name})"
    return name


def _refuse_default_types(elements: Iterable[f.Element]) -> None:
    for each in elements:
        target = each.target if isinstance(each, f.Types) else None
        if isinstance(target, Field) and target.arity is Arity.ONE:
            raise InexpressibleError(f"a type of `{target.name}` that may be left out")


def _group(group: f.Group, file: OdsFile) -> str:
    _refuse_default_types(group.then + group.otherwise)
    for field in f.fields_spelled(group.then + group.otherwise):
        if field.role is Role.PARAMETER and field.is_required:
            raise InexpressibleError(f"an optional group for `{field.name}`, which has no default")
    branches = [group.then, group.otherwise] if group.otherwise else [group.then]
    wanted = group.anchor
    if isinstance(wanted, f.Fragment) and len(f.fields_spelled(wanted.elements)) == 1:
        wanted = next((each for each in wanted.elements if isinstance(each, f.Slot)), wanted)
    anchor = next((each for b in branches for each in b if each == wanted), None)
    if anchor is None:
        raise InexpressibleError("an anchor inside a directive")
    return ":".join(f"({_sequence(branch, file, anchor)})" for branch in branches) + "?"


def dimension_directives(format_: f.Format) -> list[str]:
    """The static members behind `dims(...)`."""
    lines = []
    used = {e.has_trailing_x for e in f.flatten(format_.elements) if isinstance(e, f.Dimensions)}
    for has_x in sorted(used):
        name = "DimensionsAndX" if has_x else "Dimensions"
        lines += [
            f"static ::mlir::ParseResult parse{name}(",
            "    ::mlir::AsmParser &parser, ::llvm::SmallVectorImpl<int64_t> &sizes) {",
            f"  return parser.parseDimensionList(sizes, true, {str(has_x).lower()});",
            "}",
            f"static void print{name}(",
            "    ::mlir::AsmPrinter &printer, ::llvm::ArrayRef<int64_t> sizes) {",
            "  printer.printDimensionList(sizes);",
            *(["  if (!sizes.empty()) printer << 'x';"] if has_x else []),
            "}",
        ]
    return lines
