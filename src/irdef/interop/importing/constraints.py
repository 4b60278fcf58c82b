"""The constraints of ODS, as terms."""

from __future__ import annotations

import re
from collections.abc import Mapping

import attrs

from irdef.model.naming import snake_case

from . import cpp, enums, kept, terms
from .draft import Definition, Line, cpp_text, doc_of
from .formulas import SELF, TRUE, Formula, Is, Junction, Level, Text, conjuncts, join
from .meaning import MEETS, Meaning
from .notes import Gap, Note, Untranslatable
from .records import Record
from .scope import Scope, is_standard

_SCALAR = re.compile(r"([SU]?I|[BT]?F)(\d+)(E\d\w+)?")
_TYPED_ARRAYS = re.compile(r"(I32|I64|Index|F32|F64|Bool|Str|Type|FlatSymbolRef)Attr")


@attrs.define
class Constraints:
    scope: Scope
    _records: dict[str, Record] = attrs.Factory(dict)
    _terms: dict[Record, Text] = attrs.Factory(dict)

    def class_term(self, cpp_name: str) -> Text:
        return self.scope.class_term(cpp_name)

    def case(self, cpp_name: str) -> Text:
        return self.scope.case(cpp_name)

    def parameter(self, item: str, getter: str) -> tuple[str, str]:
        return self.scope.parameter(item, getter)

    def is_kept(self, item: str) -> bool:
        return item in self.scope.items and bool(kept.reason(self.scope.items[item].record))

    def hides_shape(self, record: Record) -> bool:
        """Whether a constraint admits a shaped type that is kept as written."""
        predicate = record.record("predicate")
        code = self.code(predicate, uses_names=False) if predicate else ""
        classes = (n for each in re.findall(r"isa<([^<>]*)>", code) for n in each.split(","))
        entries = (self.scope.catalog.find(name, self.scope.dialect) for name in classes)
        return any(entry and kept.hides_shape(entry.record) for entry in entries)

    def admits_dynamic_sizes(self, record: Record) -> bool:
        if record.is_a("TypeDef") and not record.name.startswith("Builtin_"):  # whatever its name
            return any("Shaped" in each.name for each in record.records("traits"))
        predicate = record.record("predicate")
        code = self.code(predicate, uses_names=False) if predicate else "true"
        return bool(re.search(r"Tensor|MemRef|isa<[\w:]*Shaped|ValueSemantics|^\W*true\W*$", code))

    def constraint(self, record_name: str) -> Text:
        return self.term(self._records[record_name])

    def value(self, code: str, variables: Mapping[str, Text] | None = None) -> Text:
        return Meaning(self, variables or {}).value(cpp.parse(code))

    def condition(self, predicate: Record, variables: Mapping[str, Text]) -> Formula:
        return Meaning(self, variables).condition(cpp.parse(self.code(predicate)))

    def code(self, predicate: Record, uses_names: bool = True, is_whole: bool = True) -> str:
        """The C++ that TableGen would make, but with a call for each named constraint in it."""
        named = self.scope.catalog.constraint_with(predicate)
        if uses_names and named and not is_whole and not named.is_core:
            self._records[named.name] = named
            return f"{MEETS}{named.name}($_self)"
        if predicate.is_a("CPred"):
            return predicate.text("predExpr")
        parts = [self.code(each, uses_names, False) for each in predicate.records("children")]
        if predicate.is_a("SubstLeaves"):
            return parts[0].replace(predicate.text("pattern"), predicate.text("replacement"))
        if predicate.is_a("Concat"):
            return f"({predicate.text('prefix')}{parts[0]}{predicate.text('suffix')})"
        if predicate.is_a("Neg"):
            return f"!({parts[0]})"
        operator, neutral = (" || ", "false") if predicate.is_a("Or") else (" && ", "true")
        return f"({operator.join(parts) or neutral})"

    def term(self, record: Record) -> Text:
        """A constraint on types, attributes or regions. One with a name is declared by it."""
        if record not in self._terms:
            self._terms[record] = self._term(record)
        return self._terms[record]

    def _term(self, record: Record) -> Text:
        try:
            if record.is_a("AttrOrTypeDef", "EnumInfo", "EnumAttrInfo"):
                return self.scope.reference_to(record)
        except Untranslatable:
            pass  # its predicate says the same, and gets a stand-in
        if record.is_core and (found := _SCALAR.fullmatch(record.name)):
            return Text(found[1].lower() + found[2] + (found[3] or ""))
        if record.is_core and is_standard(record.name):
            return Text("index" if record.name == "Index" else record.name)
        term = self._written_out(record)
        is_short = term.level is Level.ATOM and "<" not in term.text
        if record.is_anonymous or is_short:
            return term
        anything = "AnyAttr" if record.is_a("Attr") else "AnyType"

        def write(name: str) -> Definition:
            def fallback(reason: str) -> Line:
                code = f"constraint {name} = {anything};"
                return Line(code, attrs.evolve(self.refused(record, reason), start=code))

            line = Line(f"constraint {name} = {term};", fallback=fallback)
            return Definition(name, line, doc=doc_of(record).partition("\n")[0])

        return Text(self.scope.declare((record.name, term), record.name, write), item=term.item)

    def refused(self, record: Record, reason: str) -> Note:
        predicate = record.record("predicate")
        code = cpp_text(self.code(predicate, uses_names=False)) if predicate else record.name
        return Note(Gap.PREDICATE, f"accepts anything, in place of {code} ({reason})")

    def _written_out(self, record: Record) -> Text:
        predicate = record.record("predicate")
        if record.is_a("RegionConstraint"):
            return terms.region_term(self._formula(predicate, "Region"))
        if not record.is_a("Attr"):
            formula = self._formula(predicate, "AnyType")
            if (seen := self._unseen(formula)) != formula:
                message = "only the class of a type that is kept as written is checked"
                self.scope.declare(message, "kept", lambda _: _remark(self.scope, message))
            return terms.type_term(seen)
        if element := record.record("elementAttr"):
            inner = terms.argument(self.term(element))
            if _TYPED_ARRAYS.fullmatch(inner):
                return Text(inner.replace("Attr", "ArrayAttr"))
            if element.is_a("EnumInfo", "EnumAttrInfo"):
                inner = terms.argument(enums.attribute_class(element))
            return Text(f"TypedArrayAttr<{inner}>")
        if (base := record.record("baseAttr")) and predicate:
            if predicate == base.record("predicate"):
                return self.term(base)
            parts = predicate.records("children")
            if predicate.is_a("And") and parts[:1] == [base.record("predicate")]:
                formulas = (self._formula(each, "AnyAttr") for each in parts[1:])
                conditions = [part for formula in formulas for part in conjuncts(formula)]
                if base.is_a("EnumInfo", "EnumAttrInfo"):
                    return terms.confined_enum(self.term(base), conditions)
                return terms.confined_attribute(self.term(base), conditions)
        term = terms.attribute_term(self._formula(predicate, "AnyAttr"))
        return self._with_value_type(record, term)

    def _unseen(self, formula: Formula) -> Formula:
        """A shaped type that is kept as written passes whatever else is asked of it."""
        if not isinstance(formula, Junction):
            return formula
        for part in conjuncts(formula):
            if isinstance(part, Is) and part.subject == "self":
                entry = self.scope.items.get(part.term.text)
                if entry and kept.hides_shape(entry.record):
                    return part
        return join(formula.word, map(self._unseen, formula.parts))

    def _with_value_type(self, record: Record, term: Text) -> Text:
        """A number whose type ODS can build is spelled without it."""
        value_type = record.record("valueType")
        built = value_type and self.built(value_type)
        found = re.match(r"AnyIntegerAttrOf<\w+>|#builtin\.(integer|float)", term.text)
        if not built or not found:
            return term
        family = "Float" if found[1] == "float" else "Integer"
        name = f"{built.text.upper().replace('INDEX', 'Index')}Attr"
        typed = name if is_standard(name) else f"{family}AttrOf<{built}>"
        if found[0] == term.text:
            return Text(typed)
        return Text(f"{typed} & {term.at(Level.INTERSECTION)}", Level.INTERSECTION)

    def built(self, record: Record) -> Text | None:
        """The one type that ODS builds for a constraint."""
        try:
            return self.value(code) if (code := record.text("builderCall")) else None
        except Untranslatable:
            return None

    def _formula(self, predicate: Record | None, subject: str) -> Formula:
        def stand_in(node: cpp.Node, is_negated: bool, error: Untranslatable) -> str:
            return self._stand_in(node, is_negated, error, subject)

        meaning = Meaning(self, {"$_self": SELF}, stand_in)
        return meaning.condition(cpp.parse(self.code(predicate))) if predicate else TRUE

    def _stand_in(
        self, node: cpp.Node, is_negated: bool, error: Untranslatable, subject: str
    ) -> str:
        code = re.sub(r"\belementType\b", "$_self", cpp_text(node.source)).replace(MEETS, "")
        code = f"!({code})" if is_negated else code
        words = re.findall(r"(\w+)>?\(|\b(\d+)$", re.sub(r"\w*cast<[^>]*>", "", node.source))
        stem = snake_case("_".join(a or b for a, b in words[:3]) or "condition")
        stem = (
            stem
            if stem.startswith(("is", "has"))
            else f"{'is' if 'isa<' in code else 'check'}_{stem}"
        )

        body, accepted = "True", "anything"
        if error.among and re.fullmatch(r"isa<[\w:]+>\(\$_self\)", code):
            sigil, dialect = error.among
            body = f'value is {sigil}builtin.opaque and value.dialect == "{dialect}"'
            accepted = f"whatever of `{dialect}` has no definition"

        def write(name: str) -> Definition:
            signature = f"fn {name}(value: {subject}) -> bool"
            python = {"AnyType": "Type", "AnyAttr": "Attribute"}.get(subject, subject)
            line = Line(
                f"{signature} = {body};",
                Note(
                    error.gap, f"accepts {accepted}, in place of {code}", f"{signature} = {body};"
                ),
                stub=f"def {name}(value: {python}) -> bool:\n    return True",
            )
            return Definition(name, line)

        return self.scope.declare((code, subject), "not_" * is_negated + stem, write)


def _remark(scope: Scope, message: str) -> Definition:
    return Definition(scope.dialect, Line(note=Note(Gap.DIFFERENCE, message)))
