"""An op's operands, attributes, results, regions and successors."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

import attrs

from irdef.model.naming import OP_MEMBERS, attribute_name, member_name, type_argument_name

from . import enums, terms
from .constraints import Constraints
from .draft import Line, cpp_text
from .formulas import Text
from .items import short_case
from .notes import Gap, Note, Untranslatable
from .records import Record

_PROPERTIES = {
    **{"bool": "BoolAttr", "StringRef": "StrAttr", "float": "F32Attr", "double": "F64Attr"},
    **{f"{u}int{bits}_t": f"I{bits}Attr" for u in ("", "u") for bits in (8, 16, 32, 64)},
}
_USUAL_CONVERSION = "convertToAttribute($_ctxt, $_storage)"


@attrs.define
class Field:
    role: str  # the keyword that declares it
    name: str
    ods_name: str
    record: Record  # its constraint, less any wrapper that gives the arity
    arity: str = ""  # the wrapper in a spec, with `{}` for the constraint
    doc: str = ""
    effects: tuple[Record, ...] = ()
    decorators: tuple[str, ...] = ()  # those that are not effects
    term: Text = Text("AnyType")
    has_own_syntax: bool = False  # a property that C++ prints
    keyword: str = ""  # of an enum property that is printed as `keyword<case>`

    @property
    def is_value(self) -> bool:
        return self.role in ("operand", "result")

    @property
    def is_flag(self) -> bool:
        return self.term.text in ("UnitAttr", "UnitProp")

    @property
    def is_optional(self) -> bool:
        return self.arity.startswith("Optional")

    @property
    def is_variadic(self) -> bool:
        return bool(self.arity) and not self.is_optional


def fields_of(op: Record, constraints: Constraints) -> list[Field]:
    found = [
        _field(role, name, record)
        for role in ("argument", "result", "region", "successor")
        for name, record in op.entries(f"{role}s")
        if isinstance(record, Record)
    ]
    # Only an attribute's name is in the IR, so it is the others that give way in Python.
    attributes = [field.name for field in found if field.role == "attr"]
    taken = {*map(_python_name, attributes), *map(attribute_name, attributes)}
    taken |= {  # the constructor's arguments for the types of results
        type_argument_name(field.name, field.is_variadic)
        for field in found
        if field.role == "result" and field.name and not constraints.built(field.record)
    }
    for field in sorted(found, key=lambda each: not each.name):
        if not field.name:
            peers = [each for each in found if each.role == field.role]
            number = next(i for i, each in enumerate(peers) if each is field)
            field.name = field.role + (str(number) if len(peers) > 1 else "s" * field.is_variadic)
        while field.role != "attr" and _python_name(field.name) in taken:
            field.name = f"{field.name.rstrip('_')}_{field.role}"
        taken.add(_python_name(field.name))
    return found


def _python_name(name: str) -> str:
    return member_name(name, OP_MEMBERS)


def _field(role: str, name: str, record: Record) -> Field:
    doc, marks = "", []
    while record.is_a("OpVariable"):
        doc = record.text("summary")
        marks += record.records("decorators")
        record = record["constraint"]
    if role == "argument":
        role = "operand" if record.is_a("TypeConstraint") else "attr"
    arity = ""
    if record.is_a("VariadicOfVariadic"):
        arity = f"VariadicOfVariadic<{{}}, {record.text('segmentAttrName')}>"
    elif record.is_a("Variadic", "VariadicRegion", "VariadicSuccessor"):
        arity = "Variadic<{}>"
    elif record.is_a("Optional") or record.number("isOptional"):
        arity = "Optional<{}>"
    while record.is_a("Variadic", "Optional") and (base := record.record("baseType")):
        record = base
    effects = tuple(each for each in marks if each.is_a("SideEffect"))
    others = tuple(each.name for each in marks if each not in effects)
    return Field(role, name, name, record, arity, doc, effects, others)


def lines(field: Field, constraints: Constraints) -> Iterator[Line]:
    start = f"{field.role} {field.name}"
    if field.role == "successor":
        predicate = field.record.record("predicate")
        is_any = not predicate or constraints.code(predicate).strip("() ") == "true"
        note = None if is_any else constraints.refused(field.record, "on a successor")
        yield Line(f"{start}{': Variadic' * field.is_variadic};", note)
        return
    is_property = False
    if field.record.is_a("Property"):
        field.term, notes = _property(field, constraints)
        is_property = not field.is_flag
        yield from (Line(note=note) for note in notes)

    def declared(term: Text, default: str = "") -> str:
        has_arity = field.arity and not field.is_flag
        text = field.arity.format(terms.argument(term)) if has_arity else term.text
        text = f"Prop<{terms.argument(term)}>" if is_property and not has_arity else text
        doc = f"/// {cpp_text(field.doc)}\n" if field.doc.strip() else ""
        return f"{doc}{start}: {text}{f' = {default}' if default else ''};"

    def anything(reason: str) -> Line:
        term = {"attr": "AnyAttr", "region": "AnyRegion"}.get(field.role, "AnyType")
        return Line(declared(Text(term)), constraints.refused(field.record, reason))

    code = "" if field.is_flag else cpp_text(field.record.text("defaultValue"))

    def without_default(reason: str) -> Line:
        field.arity = "Optional<{}>"
        note = Note(
            Gap.DEFAULT, f"`{field.name}` is optional in place of its default, {code}{reason}"
        )
        return Line(declared(field.term), note, anything)

    if code == "std::nullopt" and field.record.is_a("Property"):
        code = "{}"  # the generic form has a list of one value or none
    if not code or code in ("nullptr", "std::nullopt"):
        field.arity = "Optional<{}>" if code else field.arity
        yield Line(declared(field.term), fallback=anything)
        return
    try:
        default = _default(code, field, constraints)
        field.arity = field.arity if default else "Optional<{}>"
        yield Line(declared(field.term, default), fallback=lambda why: without_default(f" ({why})"))
    except Untranslatable:
        yield without_default("")


def _default(code: str, field: Field, constraints: Constraints) -> str:
    """The Python value, or the attribute where there is none. Empty for C++'s null."""
    record = field.record
    while base := record.record("baseAttr"):
        record = base
    value = constraints.value(code)
    if enum := record if record.is_a("EnumInfo", "EnumAttrInfo") else record.record("enum"):
        return enums.case_for(enum, "") if code == "{}" else short_case(value).text
    if code == "{}" and field.term.text == "DictionaryAttr":
        return "#builtin.dictionary([])"
    with contextlib.suppress(Untranslatable):
        built = constraints.value(record.text("constBuilderCall"), {"$0": value})
        if built.item and not (code == "{}" and "$0" in record.text("constBuilderCall")):
            return built.text
    returns = cpp_text(record.text("returnType") or record.text("interfaceType"))
    if code == "{}" and returns == cpp_text(record.text("storageType")) != "ArrayAttr":
        return ""
    if field.term.text == "BoolAttr":
        return {"0": "False", "1": "True", "[]": "False"}.get(value.text, value.text)
    if re.fullmatch(r"bool|u?int\d+_t", returns):
        return {"False": "0", "True": "1", "[]": "0"}.get(value.text, value.text)
    return '""' if code == "{}" and returns == "StringRef" else value.text


def _property(field: Field, constraints: Constraints) -> tuple[Text, list[Note]]:
    """A property becomes the attribute that stands for it in the generic form."""
    record = field.record
    while record.is_a("DefaultValuedProp", "ConfinedProp") and record.record("baseProperty"):
        record = record["baseProperty"]
    notes = []
    predicate = field.record.record("predicate")
    is_of_enum = record.has("enum") and predicate == record.record("predicate")
    if predicate and not is_of_enum and constraints.code(predicate, False).strip("() ") != "true":
        notes.append(Note(Gap.PREDICATE, f"the predicate on `{field.name}` is not checked"))
    cpp_type = cpp_text(record.text("interfaceType"))
    if record.is_a("OptionalProp", "ArrayProp") and not record.is_a("IntArrayProp"):
        field.has_own_syntax = True
        message = f"`{field.name}` holds any array in place of a property of C++ type {cpp_type}"
        return Text("ArrayAttr"), [*notes, Note(Gap.DIFFERENCE, message)]
    if "UnitAttr" in record.text("convertToAttribute"):
        return Text("UnitProp"), notes
    if enum := record.record("enum"):
        if record.number("storeInCustomAttribute"):
            field.has_own_syntax = True
            return constraints.term(record["attrForm"]), notes
        field.keyword, term = record.text("mnemonic"), constraints.term(enum)
        is_bare = enum.is_a("BitEnumBase") and not enum.number("printBitEnumQuoted")
        return Text(f"Unquoted<{term}>") if is_bare else term, notes
    found = re.fullmatch(r"ArrayRef<int(8|16|32|64)_t>", cpp_type)
    if found and record.is_a("IntArrayProp"):
        return Text(f"DenseI{found[1]}ArrayAttr"), notes
    if cpp_type in _PROPERTIES and _USUAL_CONVERSION in record.text("convertToAttribute"):
        field.has_own_syntax = not record.is_a("IntProp", "_cls_StringProp") and (
            "FieldParser" not in record.text("parser")
        )
        return Text(_PROPERTIES[cpp_type]), notes
    field.has_own_syntax = True
    message = f"`{field.name}` holds any attribute in place of a property of C++ type {cpp_type}"
    return Text("AnyAttr"), [*notes, Note(Gap.DIFFERENCE, message)]
