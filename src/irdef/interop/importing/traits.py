"""An op's traits, rules and effects."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import attrs

from irdef.model.naming import class_name

from . import arithmetic, effects
from .catalog import cpp_path, flattened
from .constraints import Constraints
from .draft import Definition, Line, cpp_text, quoted
from .fields import Field
from .formulas import TRUE, Level, Text, written
from .meaning import VALUE, VALUES
from .notes import Gap, Note, Untranslatable
from .records import Record
from .scope import is_standard, mnemonic

_MATCHING = (
    "AllTypesMatch", "AllElementTypesMatch", "AllShapesMatch", "AllRanksMatch",
    "AllElementCountsMatch",
)  # fmt: skip
_NAMESPACES = (("mlir",), ("mlir", "OpTrait"))


@attrs.define
class Traits:
    op: Record
    fields: Sequence[Field]
    constraints: Constraints
    names: list[str] = attrs.Factory(list)
    interfaces: list[str] = attrs.Factory(list)  # those that are left in C++
    uses: list[Line] = attrs.Factory(list)  # of traits with arguments
    rules: list[Line] = attrs.Factory(list)
    ties: list[list[str]] = attrs.Factory(list)  # fields whose types follow from each other

    _shapeless: set[str] = attrs.Factory(set)  # the fields whose shapes may be hidden in text

    def read(self) -> None:
        self._shapeless = {
            field.ods_name for field in self.fields if self.constraints.hides_shape(field.record)
        }
        for trait in dict.fromkeys(flattened(self.op.records("traits"))):
            if trait.is_a("PredTrait"):
                self._rule(trait)
            elif trait.is_a("SideEffectsTraitBase"):
                continue
            elif trait.is_a("Interface"):
                self._interface(trait.text("cppInterfaceName"))
            else:
                self._native(trait.text("trait"), trait.text("cppNamespace"))
        self.names, lines = effects.settled(self.op, self.fields, self.names)
        self.rules += lines
        if "SymbolOpInterface" in self.interfaces:  # a symbol is needed, whatever it does
            self.names = [name for name in self.names if name not in ("Pure", "NoMemoryEffect")]
        if "RegionKindInterface" in self.interfaces:
            self._region_kind()
        if any("SingleBlock" in line.code for line in self.uses):
            self.names = [name for name in self.names if name != "SingleBlock"]
        self._default_dialect()

    @property
    def _own_methods(self) -> str:
        """Text that names each method that the op defines by hand."""
        overridden = (each.texts("alwaysOverriddenMethods") for each in self.op.records("traits"))
        return self.op.extra_code + str(list(overridden))

    def _region_kind(self) -> None:
        """Where C++ says which regions are graphs, any with one block may be."""
        regions = [field.term.text for field in self.fields if field.role == "region"]
        is_single = set(regions) == {"SizedRegion<1>"} or any(
            "SingleBlock" in each for each in (*self.names, *(line.code for line in self.uses))
        )
        kinds = set(re.findall(r"RegionKind::(\w+)", self.op.extra_code))
        if "HasOnlyGraphRegion" in self.names:
            self.interfaces.remove("RegionKindInterface")
        elif kinds == {"Graph"} or (is_single and kinds != {"SSACFG"}):
            self.names.append("HasOnlyGraphRegion")

    def _default_dialect(self) -> None:
        """C++ gives the name, which is all but always that of the op's own dialect."""
        code = self._own_methods
        if "getDefaultDialect" in code and "OpAsmOpInterface" in self.interfaces:
            found = re.search(r'getDefaultDialect\(\)\s*\{\s*return\s*("\w+")', code)
            own = self.constraints.scope.dialect
            self.names.append(f"DefaultDialect<{found[1] if found else own}>")

    def _interface(self, name: str) -> None:
        symbol = next((field for field in self.fields if field.name == "sym_name"), None)
        if (
            name == "SymbolOpInterface"
            and symbol
            and symbol.term.text in ("SymbolNameAttr", "StrAttr")
            and not re.search(r"canDiscardOnUseEmpty|getVisibility", self._own_methods)
        ):
            self.names.append("Symbol")
        elif name not in effects.INTERFACES:
            self.interfaces.append(name)

    def _native(self, cpp: str, namespace: str) -> None:
        path, _, arguments = cpp.partition("<")
        name = path.rpartition("::")[2]
        if name in ("HasParent", "SingleBlockImplicitTerminator"):
            self._naming_ops(name, arguments.rpartition(">")[0].split(","))
            return
        stem = re.sub(r"^(Is|Has(?=Recursive))|ImplTrait$", "", name)
        # A dialect's own trait may share a name with one of the prelude's, and mean something else.
        is_mlirs = cpp_path(f"{namespace}::{path}")[:-1] in _NAMESPACES
        if (
            is_mlirs
            and stem not in ("Pure", "NoMemoryEffect")
            and is_standard(stem)
            and not arguments
        ):
            self.names.append(stem)
            if stem in ("SameOperandsAndResultType", "SameTypeOperands"):
                roles = ("operand", "result") if "Result" in stem else ("operand",)
                self.ties.append([each.name for each in self.fields if each.role in roles])
            return

        def write(claimed: str) -> Definition:
            note = Note(Gap.TRAIT, "a trait in C++; whatever it checks is not checked")
            return Definition(claimed, Line(f"trait {claimed};", note))

        self.names.append(self.constraints.scope.declare(("trait", name), class_name(name), write))

    def _naming_ops(self, trait: str, classes: Sequence[str]) -> None:
        scope, weaker = self.constraints.scope, "traits SingleBlock;" * (trait != "HasParent")

        def fallback(reason: str) -> Line:
            message = f"not checked: {trait}<{cpp_text(', '.join(classes))}> ({reason})"
            return Line(weaker, Note(Gap.RULE, message))

        names = []
        for cpp_class in classes:
            entry = scope.catalog.find(cpp_class, scope.dialect)
            if entry and entry.sort == "op":
                is_own = entry.dialect == scope.dialect
                names.append(mnemonic(entry) if is_own else scope.reference(entry).text)
            elif re.fullmatch(r"\s*(::)?(mlir::)?ModuleOp\s*", cpp_class):
                names.append("builtin.module")
            else:
                self.uses.append(fallback("these files define no such op"))
                return
        self.uses.append(Line(f"traits {trait}<{', '.join(names)}>;", fallback=fallback))

    def _rule(self, trait: Record) -> None:
        summary = cpp_text(trait.text("summary"))
        is_equation = trait.is_a("TypesMatchWith") and self._is_equation(trait)
        code = (
            trait.text("transformer")
            if is_equation
            else self.constraints.code(trait["predicate"], False)
        )

        def fallback(reason: str) -> Line:
            reason = f" ({reason})" if reason else ""
            return Line(note=Note(Gap.RULE, f"not checked: {summary}: {cpp_text(code)}{reason}"))

        here = {field.ods_name: field.name for field in self.fields}
        names = [here.get(name, name) for name in trait.texts("values")]
        values = {field.name for field in self.fields if field.is_value}
        if trait.is_a("AllTypesMatch"):
            self.ties.append(names)
        elif any(
            name in self._shapeless and (name in names or f"${name}" in code) for name in here
        ):
            self.rules.append(fallback("it looks into a type that is kept as written"))
            return
        matching = next(filter(trait.is_a, _MATCHING), None)
        # Between lists, ODS compares place by place, where the trait would want one type for all.
        lists = {field.name for field in self.fields if field.is_variadic}
        is_by_place = matching == "AllTypesMatch" and lists.issuperset(names)
        if matching and names and values.issuperset(names) and not is_by_place:
            self.uses.append(Line(f"traits {matching}<{', '.join(names)}>;", fallback=fallback))
            return
        note = None
        try:
            if is_equation:
                condition, note = self._transformed(trait)
            elif trait.is_a("AllTypesMatch"):
                first, *others = map(self._type_of, map(self._field, trait.texts("values")))
                condition = " and ".join(f"{other} == {first}" for other in others) or "True"
            else:
                formula = self.constraints.condition(trait["predicate"], self._variables())
                if formula == TRUE:
                    return
                condition = written(formula).text
        except Untranslatable:
            self.rules.append(fallback(""))
            return
        for field in self.fields:  # a cast to what the constraint says already
            cast = f"({field.name}.type as {field.term.item or field.term})"
            condition = condition.replace(cast, f"{field.name}.type")
        self.rules.append(Line(f"require {condition}, {quoted(summary)};", note, fallback))

    def _field(self, name: str) -> Field:
        for field in self.fields:
            if field.ods_name == name:
                return field
        raise Untranslatable

    def _type_of(self, field: Field) -> Text:
        is_unwrapped = re.match(
            r"(Any)?(\w*[IF]\d+|Index|Integer|Float|APInt|Bool|Str)Attr", field.term.text
        )
        if field.role == "attr" and is_unwrapped:  # its name stands for the Python value
            value_type = field.record.record("valueType")
            built = value_type and self.constraints.built(value_type)
            return built or Text(f'(attribute("{field.name}") as TypedAttr).type')
        return Text(f"types({field.name})" if field.is_variadic else f"{field.name}.type")

    def _is_equation(self, trait: Record) -> bool:
        """Whether a `TypesMatchWith` compares by equality: it may have another comparator."""
        predicate = trait.record("predicate")
        getters = "|".join(class_name(trait.text(side)) for side in ("lhs", "rhs"))
        usual = rf"[\s(]*(!get({getters})\(\)\s*\|\|\s*)*(::)?(std::equal_to<>\(\)|llvm::equal)\("
        return not predicate or bool(re.match(usual, self.constraints.code(predicate, False)))

    def _transformed(self, trait: Record) -> tuple[str, Note | None]:
        source, target = self._field(trait.text("lhs")), self._field(trait.text("rhs"))
        self.ties.append([source.name, target.name])
        code, note = trait.text("transformer"), None
        try:
            value = self.constraints.value(code, {"$_self": self._type_of(source)})
        except Untranslatable:
            # Many dialects keep a helper of their own for the result type of a comparison.
            is_helper = re.fullmatch(r"[\w:]+\(\$_self\)", code.strip())
            signs = (r"\bi1\b|I1(?!\d)", r"(?i)same ?shape|equivalent")
            if not is_helper or not all(re.search(s, trait.text("summary") + code) for s in signs):
                raise
            value = Text(f"with_element({self._type_of(source)}, i1)")
            note = Note(Gap.DIFFERENCE, f"{cpp_text(code)} is taken to give `i1` in the same shape")
        guards = [f"{each.name} is None or " for each in (target, source) if each.is_optional]
        return f"{''.join(guards)}{self._type_of(target)} == {value.at(Level.UNION)}", note

    def _variables(self) -> dict[str, Text]:
        """The ways in which C++ names the op's fields."""
        variables = {}
        for field in self.fields:
            item = (VALUES if field.is_variadic else VALUE) if field.is_value else None
            getter = f"get{class_name(field.ods_name)}()"
            variables[f"${field.ods_name}"] = variables[getter] = Text(field.name, item=item)
            if field.role == "attr":  # the getter of an `I32Attr` gives a `uint32_t`
                returns = field.record.text("returnType") or field.record.text("interfaceType")
                returns = re.sub(r".*optional<(.*)>\s*", r"\1", returns)
                is_float = re.search(r"APFloat|float|double", returns)
                held = arithmetic.typed(Text(field.name), "double" if is_float else "int64_t")
                variables[getter] = arithmetic.converted(held, returns)
            if field.is_optional:
                test = "" if field.is_flag else " is not None"
                presence = Text(field.name + test, Level.COMPARISON)
                variables[f"{field.name}?"] = variables[f"{variables[getter]}?"] = presence
        for role in ("operand", "result"):
            peers = [field for field in self.fields if field.role == role]
            is_fixed = not any(field.arity for field in peers)
            count = str(len(peers)) if is_fixed else f"len({role}s)"
            variables[f"getNum{role.title()}s()"] = arithmetic.returned(
                "getNumResults", Text(count)
            )
            for number, field in enumerate(peers):
                is_placed = not any(each.arity for each in peers[: number + 1])
                text = field.name if is_placed else f"{role}s[{number}]"
                variables[f"get{role.title()}({number})"] = Text(text, item=VALUE)
        return variables


def trait_lines(traits: Traits) -> Iterator[Line]:
    names = list(dict.fromkeys(traits.names))

    def fallback(reason: str) -> Line:
        return Line(note=Note(Gap.RULE, f"not checked: {', '.join(names)} ({reason})"))

    if names:
        yield Line(f"traits {', '.join(names)};", fallback=fallback)
    yield from traits.uses
