"""Types and attributes."""

from __future__ import annotations

import contextlib
import re

from irdef.model.naming import class_name

from . import enums, formats, hooks, terms
from .catalog import Entry, flattened
from .constraints import Constraints
from .draft import Definition, Line, cpp_text, doc_of
from .formulas import Text
from .notes import Gap, Note, Untranslatable
from .records import Record
from .scope import Scope, mnemonic, parameter_names

_SCALARS = {
    "bool": "bool",
    "int": "SInt<32>",
    "unsigned": "UInt<32>",
    "unsigned int": "UInt<32>",
    "size_t": "UInt<64>",
    "APInt": "int",
    "APFloat": "float",
    "float": "float",
    "double": "float",
    "StringRef": "string",
    "std::string": "string",
    "AffineMap": "AffineMapAttr",
}
_STANDARD_SYNTAX = ("EnumParameter", "StringRefParameter", "APFloatParameter")


def head(entry: Entry, scope: Scope) -> str:
    name, python = mnemonic(entry), scope.names[entry]
    alias = f" as {python}" * (python != class_name(name, entry.sort.title()))
    return f"{entry.sort} {name}{alias}"


def definition(entry: Entry, constraints: Constraints) -> Definition:
    record, scope = entry.record, constraints.scope
    first, body = head(entry, scope), []
    names = parameter_names(record)
    interfaces = [_interface(each, scope) for each in scope.catalog.interfaces_of(record)]
    interfaces.append(_shaped_interface(record))
    if any(interfaces):
        listed = ", ".join(dict.fromkeys(filter(None, interfaces)))

        def fallback(reason: str) -> Line:
            return Line(note=Note(Gap.DIFFERENCE, f"it does not implement {listed} ({reason})"))

        body.append(Line(f"implements {listed};", fallback=fallback))
    if record.is_a("EnumAttr"):
        first += f": {scope.reference_to(record['enum'])}"
    for name, parameter in () if record.is_a("EnumAttr") else record.entries("parameters"):
        is_shape = name == "shape" and _shaped_interface(record)
        line = Line("param shape: Shape;")
        body.append(line if is_shape else _parameter(names[name], parameter, constraints))
    if record.number("genVerifyDecl"):
        body.append(hooks.verifier(scope.dialect, scope.names[entry]))
    body += _syntax(entry, scope)
    if any(line.note and line.note.gap is not Gap.DEFAULT for line in body):
        body.insert(0, Line("traits Provisional;"))
    if record.number("genMnemonicAlias"):
        body.append(Line(f'alias "{mnemonic(entry)}";'))
    left = ["builders"] * bool(record.records("builders"))
    left += ["methods"] * bool(record.text("extraClassDeclaration").strip())
    left += (
        trait.text("cppInterfaceName") or trait.text("trait") or trait.text("summary")
        for trait in flattened(record.records("traits"))
        if not trait.is_a("Interface") or not _interface(scope.catalog.entry(trait), scope)
    )
    if left:
        body.append(Line(note=Note(Gap.CODE, f"left in C++: {', '.join(dict.fromkeys(left))}")))
    subject = f"{'!' if entry.sort == 'type' else '#'}{scope.dialect}.{mnemonic(entry)}"
    return Definition(subject, Line(first), body, doc_of(record))


def _shaped_interface(record: Record) -> str | None:
    names = parameter_names(record)
    if names.get("elementType") != "element_type":
        return None
    return "RankedType" if "shape" in names else "ShapedType"


def _interface(entry: Entry, scope: Scope) -> str | None:
    standard = {
        "MemRefElementTypeInterface": "MemRefElement",
        "VectorElementTypeInterface": "VectorElement",
        "MemRefLayoutAttrInterface": "MemRefLayout",
    }
    try:
        return standard.get(entry.cpp_name[-1]) or scope.reference(entry).text
    except Untranslatable:
        return None


def _syntax(entry: Entry, scope: Scope) -> list[Line]:
    record = entry.record
    parameters = [each for _, each in record.entries("parameters")]
    renamed = parameter_names(record)
    has_type = any(_is_self_type(each) for each in parameters)

    def by_hand(gap: Gap, why: str) -> Line:
        note = Note(gap, f"{why}, so irdef's default syntax stands in")
        return hooks.syntax(scope.dialect, scope.names[entry], note, has_type)

    text = formats.tidied(record.text("assemblyFormat"))
    text = formats.renamed(text, renamed)
    if not text and _shaped_interface(record) and [*renamed][:2] == ["shape", "elementType"]:
        others = "".join(f"(`,` ${name}^)? " for name in [*renamed][2:])
        note = Note(Gap.PARSER, "its syntax is written in C++, so that of a tensor stands in")
        line = hooks.syntax(scope.dialect, scope.names[entry], note)
        line.code = formats.statement(f"`<` dims($shape) $element_type {others}`>`")
        line.fallback = lambda _: by_hand(Gap.PARSER, "its syntax is written in C++")
        return [line]
    if not record.text("mnemonic"):
        return [by_hand(Gap.PARSER, "ODS gives it no mnemonic and it is named after its class")]
    if not text:
        is_custom = parameters or record.number("hasCustomAssemblyFormat")
        return [by_hand(Gap.PARSER, "its syntax is written in C++")] if is_custom else []
    lines = []
    if names := formats.directives(text):
        plain = re.sub(r"custom<\w+>\((\$\w+)\)", r"\1", text)
        if formats.directives(plain):
            return [by_hand(Gap.DIRECTIVE, f"its format, {text}, needs {', '.join(names)}")]
        message = f"a plain parameter stands in for {', '.join(names)}"
        lines, text = [Line(note=Note(Gap.DIRECTIVE, message))], plain

    def fallback(reason: str) -> Line:
        return by_hand(Gap.FORMAT, f"its format, {text}, is refused: {reason}")

    return [*lines, Line(formats.statement(text), fallback=fallback)]


def _is_self_type(parameter: Record | str) -> bool:
    return isinstance(parameter, Record) and parameter.is_a("AttributeSelfTypeParameter")


def _parameter(name: str, parameter: Record | str, constraints: Constraints) -> Line:
    record = parameter if isinstance(parameter, Record) else None
    cpp_type = cpp_text(record.text("cppType") if record else str(parameter))
    default = cpp_text(record.text("defaultValue")) if record else ""

    def any_attribute(reason: str) -> Line:
        kind = "Optional<AnyAttr>" if default else "AnyAttr"
        message = f"`{name}` holds an attribute in place of the C++ type {cpp_type}{reason}"
        return Line(f"param {name}: {kind};", Note(Gap.DIFFERENCE, message))

    try:
        if record and record.is_a("Constraint"):
            kind = constraints.term(record).text
        else:
            kind = _kind(cpp_type, constraints.scope)
    except Untranslatable:
        if not _is_self_type(parameter):
            return any_attribute("")
        kind = "AnyType"
    if _is_self_type(parameter):
        name, kind = "type", f"SelfType<{kind}>"

    def without_default(reason: str) -> Line:
        message = f"`{name}` is optional in place of its default, {default}{reason}"
        optional = kind if kind.startswith(("Optional<", "SelfType<")) else f"Optional<{kind}>"
        return Line(f"param {name}: {optional};", Note(Gap.DEFAULT, message))

    note = None
    if (
        record
        and (record.text("parser") or record.text("printer"))
        and not record.is_a(*_STANDARD_SYNTAX)
    ):
        note = Note(Gap.PARSER, f"`{name}` has a parser or printer in C++; the usual ones stand in")
    if not default:
        return Line(f"param {name}: {kind};", note, lambda why: any_attribute(f" ({why})"))
    try:
        value = _default(default, kind, cpp_type, constraints)
    except Untranslatable:
        return without_default("")
    if value is None and not kind.startswith("Optional<"):
        kind = f"Optional<{kind}>"
    code = f"param {name}: {kind}{f' = {value}' if value else ''};"
    return Line(code, note, lambda why: without_default(f" ({why})"))


def _kind(cpp_type: str, scope: Scope) -> str:
    cpp_type = cpp_type.removeprefix("const ").strip(" &")
    if found := re.fullmatch(
        r"(ArrayRef|SmallVector|std::vector|std::optional)<(.*?)(, ?\d+)?>", cpp_type
    ):
        wrapper = "Optional" if found[1] == "std::optional" else "Separated"
        return f"{wrapper}<{_kind(found[2], scope)}>"
    if found := re.fullmatch(r"(?:std::)?(u?)int(\d+)_t", cpp_type):
        return f"{'U' if found[1] else 'S'}Int<{found[2]}>"
    return _SCALARS.get(cpp_type) or terms.argument(scope.class_term(cpp_type))


def _default(code: str, kind: str, cpp_type: str, constraints: Constraints) -> Text | None:
    """None if the parameter is null by default."""
    if code in ("nullptr", "std::nullopt"):
        return None
    if not re.fullmatch(r"[\w:<> ]*(\(\)|\{\})", code):
        return short_case(constraints.value(code))
    entry = constraints.scope.catalog.find(cpp_type, constraints.scope.dialect)
    if entry and entry.sort == "enum" and cpp_type.endswith(entry.cpp_name[-1]) and "<" not in kind:
        with contextlib.suppress(Untranslatable):  # zero may be no case, and so stand for none
            return Text(enums.case_for(entry.record, ""))
    zeros = {"Separated": "[]", "SInt": "0", "UInt": "0", "int": "0", "bool": "False"}
    zero = (zeros | {"string": '""', "float": "0.0"}).get(kind.partition("<")[0])
    return Text(zero) if zero else None


def short_case(value: Text) -> Text:
    """Where an enum is expected, a case goes by its own name."""
    found = re.fullmatch(r"(?:\w+\.)?[A-Z]\w*\.(\w+)", value.text)
    return Text(found[1]) if found else value
