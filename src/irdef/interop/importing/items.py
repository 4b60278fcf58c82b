"""Types and attributes."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Sequence

from irdef.model.naming import class_name

from . import enums, formats, hooks, kept, terms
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
    "AffineMap": "Bare<AffineMapAttr>",
}


def head(entry: Entry, scope: Scope) -> str:
    name, python = mnemonic(entry), scope.names[entry]
    alias = f" as {python}" * (python != class_name(name, entry.sort.title()))
    return f"{entry.sort} {name}{alias}"


def definition(entry: Entry, constraints: Constraints) -> Definition:
    record, scope = entry.record, constraints.scope
    subject = f"{'!' if entry.sort == 'type' else '#'}{scope.dialect}.{mnemonic(entry)}"
    if not record.text("mnemonic"):
        message = "ODS does not say how IR names it, so it is kept as written"
        start = f"// Use the name that IR has for it.\n{head(entry, scope)};"
        return Definition(subject, Line(note=Note(Gap.PARSER, message, start)))
    interfaces = [_interface(each, scope) for each in scope.catalog.interfaces_of(record)]
    shared = _implements(interfaces)
    if record.number("genVerifyDecl"):
        shared.append(hooks.verifier(scope.dialect, scope.names[entry]))
    if record.number("genMnemonicAlias"):
        shared.append(Line(f'alias "{mnemonic(entry)}";'))
    shared += _other_code(record, scope)
    first = Line(head(entry, scope))
    names = parameter_names(record)
    text = formats.renamed(formats.tidied(record.text("assemblyFormat")), names)
    parameters = _implements([_shaped_interface(record)])
    made = Definition(subject, first, [], doc_of(record))

    def keep(gap: Gap, why: str) -> Line:
        """Gives up the parameters and the format, but leaves them as a start."""
        is_typed = kept.is_typed(record)
        start = [each.code for each in parameters if each.code]
        start.append(formats.statement(text) if text else "hook syntax;")
        note = Note(gap, f"kept as written, since {why}", "\n".join(start))
        line = hooks.syntax(scope.dialect, scope.names[entry], note, is_typed)
        line.code = "traits KeptAsWritten;" + "\nparam type: SelfType<AnyType> = none;" * is_typed
        first.code, made.body = head(entry, scope), [line, *shared]
        return Line()

    reason = kept.reason(record)
    if record.is_a("EnumAttr"):
        first.code += f": {scope.reference_to(record['enum'])}"
    for name, parameter in () if record.is_a("EnumAttr") else record.entries("parameters"):
        if name == "shape" and _shaped_interface(record):
            parameters.append(Line("param shape: Shape;"))
            continue
        try:
            is_qualified = f"qualified(${names[name]})" in (text or "")
            parameters.append(_parameter(names[name], parameter, is_qualified, constraints, keep))
        except Untranslatable:
            why = f"`{name}` has the C++ type {_cpp_type(parameter)}"
            reason = reason or (Gap.PARSER, why)
    if reason:
        keep(*reason)
        return made
    made.body = [*parameters, *shared]
    if text:

        def refused(why: str) -> Line:
            return keep(Gap.FORMAT, f"its format, {text}, is refused: {why}")

        made.body.insert(len(parameters), Line(formats.statement(text), fallback=refused))
    if record.number("genVerifyDecl"):
        made.body.insert(0, Line("traits Provisional;"))
    return made


def _implements(interfaces: Sequence[str | None]) -> list[Line]:
    listed = ", ".join(dict.fromkeys(filter(None, interfaces)))

    def fallback(reason: str) -> Line:
        return Line(note=Note(Gap.DIFFERENCE, f"it does not implement {listed} ({reason})"))

    return [Line(f"implements {listed};", fallback=fallback)] if listed else []


def _other_code(record: Record, scope: Scope) -> list[Line]:
    left = ["builders"] * bool(record.records("builders"))
    left += ["methods"] * bool(record.extra_code)
    left += ["storage"] * (record.has("genStorageClass") and not record.number("genStorageClass"))
    left += (
        trait.text("cppInterfaceName") or trait.text("trait") or trait.text("summary")
        for trait in flattened(record.records("traits"))
        if not trait.is_a("Interface") or not _interface(scope.catalog.entry(trait), scope)
    )
    message = f"left in C++: {', '.join(dict.fromkeys(left))}"
    return [Line(note=Note(Gap.CODE, message))] if left else []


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
        "DeviceMappingAttrInterface": "scf.DeviceMapping",
        "DeviceMaskingAttrInterface": "scf.DeviceMask",
    }
    name = standard.get(entry.cpp_name[-1])
    if name and "." in name:
        bundled = name.partition(".")[0]
        if not scope.project.bundled(bundled):
            return None
        scope.imports.add(bundled)
    try:
        return name or scope.reference(entry).text
    except Untranslatable:
        return None


def _is_self_type(parameter: Record | str) -> bool:
    return isinstance(parameter, Record) and parameter.is_a("AttributeSelfTypeParameter")


def _cpp_type(parameter: Record | str) -> str:
    return cpp_text(parameter.text("cppType") if isinstance(parameter, Record) else parameter)


def _parameter(
    name: str,
    parameter: Record | str,
    is_qualified: bool,
    constraints: Constraints,
    keep: Callable[[Gap, str], Line],
) -> Line:
    record = parameter if isinstance(parameter, Record) else None
    cpp_type = _cpp_type(parameter)
    default = cpp_text(record.text("defaultValue")) if record else ""

    def refused(reason: str) -> Line:
        return keep(Gap.FORMAT, f"its parameter `{name}` is refused: {reason}")

    try:
        if record and record.is_a("Constraint"):
            kind = constraints.term(record).text
        else:
            kind = _kind(cpp_type, constraints.scope)
    except Untranslatable:
        if not _is_self_type(parameter):
            raise
        kind = "AnyType"
    if _is_self_type(parameter):
        name, kind = "type", f"SelfType<{kind}>"
    elif not is_qualified:  # MLIR then spells a dense array as `[1, 2]`
        kind = re.sub(r"\bDenseI(\d+)ArrayAttr\b", r"List<SInt<\1>>", kind)
        kind = kind.replace("DenseBoolArrayAttr", "List<bool>")

    def without_default(reason: str) -> Line:
        message = f"`{name}` is optional in place of its default, {default}{reason}"
        optional = kind if kind.startswith(("Optional<", "SelfType<")) else f"Optional<{kind}>"
        return Line(f"param {name}: {optional};", Note(Gap.DEFAULT, message), refused)

    if not default:
        return Line(f"param {name}: {kind};", fallback=refused)
    try:
        value = _default(default, kind, cpp_type, constraints)
    except Untranslatable:
        return without_default("")
    if value is None and not kind.startswith("Optional<"):
        kind = f"Optional<{kind}>"
    code = f"param {name}: {kind}{f' = {value}' if value else ''};"
    return Line(code, fallback=lambda why: without_default(f" ({why})"))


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
