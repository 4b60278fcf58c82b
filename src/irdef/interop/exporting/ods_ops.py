"""An op as an ODS record."""

from __future__ import annotations

import attrs

from irdef.diagnostics import Span
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Phase, Role, Rule, Segments
from irdef.model.expr import Expr, Primitive
from irdef.model.subjects import field_ref

from . import ods_constraints, tablegen
from .catalog import tied_fields, values_of
from .cpp import Translator
from .cpp_body import predicate
from .cpp_builtin import derives_from
from .cpp_code import DYNAMIC, Code
from .losses import InexpressibleError
from .ods_file import OdsFile
from .ods_formats import assembly_format
from .ods_inference import Inference, reader
from .ods_interfaces import standard_interfaces
from .ods_methods import Methods, report_interfaces

_SIDE_EFFECTS = "mlir/Interfaces/SideEffectInterfaces.td"
_INFERENCE = "mlir/Interfaces/InferTypeOpInterface.td"
# The prelude's traits that ODS has too, by the file that defines them.
_STANDARD_BY_FILE = {
    "mlir/IR/OpBase.td": """
        AffineScope AutomaticAllocationScope Commutative ConstantLike Elementwise Idempotent
        Involution IsolatedFromAbove MemRefsNormalizable NoRegionArguments NoTerminator
        ResultsAreFloatLike
        ResultsBroadcastableShape SameOperandsAndResultElementType SameOperandsAndResultShape
        SameOperandsElementType SameOperandsShape SameTypeOperands Scalarizable SingleBlock
        Tensorizable Terminator Vectorizable ElementwiseMappable
    """,
    _SIDE_EFFECTS: """
        Pure NoMemoryEffect AlwaysSpeculatable RecursivelySpeculatable RecursiveMemoryEffects
    """,
    _INFERENCE: "SameOperandsAndResultType SameOperandsAndResultRank",
    "mlir/Interfaces/ControlFlowInterfaces.td": "ReturnLike",
    "mlir/IR/RegionKindInterface.td": "HasOnlyGraphRegion GraphRegionNoTerminator",
    "mlir/IR/SymbolInterfaces.td": "Symbol SymbolTable",
}
_STANDARD = {name: file for file, names in _STANDARD_BY_FILE.items() for name in names.split()}
_IMPLIED = {
    "Pure": ("NoMemoryEffect", "AlwaysSpeculatable"),
    "ElementwiseMappable": ("Elementwise", "Scalarizable", "Vectorizable", "Tensorizable"),
    "GraphRegionNoTerminator": ("NoTerminator", "SingleBlock", "HasOnlyGraphRegion"),
    "SingleBlockImplicitTerminator": ("SingleBlock",),
}
# The prelude's other traits, of which the rules and the fields say all, or another warning tells.
_SPELLED_OUT = """
    AllTypesMatch AllElementTypesMatch AllShapesMatch AllRanksMatch AllElementCountsMatch HasParent
    ParentOneOf SameVariadicOperandSize SameVariadicResultSize AttrSizedOperandSegments
    AttrSizedResultSegments DefaultDialect SingleBlockImplicitTerminator FunctionLike CallLike
    IndexesInto GivesDynamicSizes Slice Regroups Caches Retired ResultsAreBoolLike
    ResultsAreSignlessIntegerLike
"""
_ADVICE = {
    "KeepsConstants": "give the dialect a `DialectFoldInterface` with `shouldMaterializeInto`",
    "KeepsOps": "MLIR's `cse` may replace the ops inside it by ops outside",
    "KeepsOperandOrder": "`Commutative` is dropped too, since MLIR would reorder the operands",
}
_SHORT = 90  # a longer trait gets a name
_EFFECTS = {"read": "MemRead", "write": "MemWrite", "allocate": "MemAlloc", "free": "MemFree"}
_EFFECTLESS = {"Pure", "NoMemoryEffect", "AlwaysSpeculatable"}
_EMPTY_BUILDER = "[OpBuilder<(ins), [{ /* as an implicit terminator */ }]>]"
_VERIFIERS = frozenset({"verify", "verify_regions", "syntax", "fold"})


class OpRecord:
    def __init__(self, op: Op, file: OdsFile) -> None:
        self._op = op
        self._file = file
        self._inference = Inference(op, file)
        self._interfaces = standard_interfaces(op)
        self._notes: list[str] = []
        self._members: list[str] = []
        self._verifiers = {"verify", "verify_regions"} & op.hooks
        # MLIR takes declared effects to be all there are. An op that declares none may do anything.
        is_computed = any(each.values for each in op.effects or ())
        self._has_known_effects = "effects" not in op.hooks and not is_computed
        self._effects = (op.effects or ()) if self._has_known_effects else ()

    def record(self) -> tablegen.Record:
        op, file = self._op, self._file
        traits = [*self._standard_traits(), *self._structure_traits(), *self._rule_traits()]
        syntax = self._syntax(traits)
        traits += self._inference.for_results()
        covered = frozenset(name for each in self._interfaces for name in each.covers)
        methods = Methods(op, file, self._translator, covered)
        traits += [*(each.name for each in self._interfaces), *methods.traits]
        file.includes.update(each.file for each in self._interfaces)
        self._members += (line for each in self._interfaces for line in each.members)
        self._members += methods.declarations
        self._report_losses()
        ins = [each for each in op.fields if each.role in (Role.OPERAND, Role.ATTRIBUTE)]
        definition = [*self._inference.definition, *methods.definitions]
        settings = {
            **tablegen.documentation(op.doc),
            "arguments": self._dag("ins", ins),
            "results": self._dag("outs", list(op.having(Role.RESULT))),
            "regions": self._dag("region", list(op.having(Role.REGION))),
            "successors": self._dag("successor", list(op.having(Role.SUCCESSOR))),
            **syntax,
            "builders": _EMPTY_BUILDER if self._is_made_implicitly() else "",
            "extraClassDeclaration": tablegen.block(self._members) if self._members else "",
            "extraClassDefinition": tablegen.block(definition) if definition else "",
            "hasFolder": "1" if "fold" in op.hooks else "",
            "hasVerifier": "1" if "verify" in self._verifiers else "",
            "hasRegionVerifier": "1" if "verify_regions" in self._verifiers else "",
        }
        name = tablegen.record_name(op.ref)
        opening = f"Op<{file.prefix}_Dialect, {tablegen.string(tablegen.mnemonic(op.ref))}"
        used = len(f"def {name} : ")
        parent = tablegen.listed(f"{opening}, [", traits, "]>", used) if traits else f"{opening}>"
        return tablegen.Record(name, parent, settings, [*self._inference.notes, *self._notes])

    def _is_made_implicitly(self) -> bool:
        """ODS gives a builder without arguments only to an op without values."""
        ends = (each.implicit_terminator for each in self._file.dialect.ops)
        return self._op.ref in ends and any(values_of(self._op))

    def _dag(self, operator: str, fields: list[Field]) -> str:
        declared = [f"{self._constraint(each)}:${tablegen.field_name(each)}" for each in fields]
        return tablegen.dag(operator, declared)

    def _constraint(self, field: Field) -> str:
        if field.role in (Role.REGION, Role.SUCCESSOR):
            return ods_constraints.region_or_successor(field, self._file)
        if field.is_value:
            text = ods_constraints.value(field, self._file)
        else:
            text = ods_constraints.attribute(field, self._op, self._file)
        effects = self._effects_on(field)
        if effects or field.doc:
            wrapper = "Res" if field.role is Role.RESULT else "Arg"
            listed = f", [{effects}]" if effects else ""
            return f"{wrapper}<{text}, {tablegen.string(field.doc)}{listed}>"
        return text

    def _effects_on(self, target: Field | None) -> str:
        effects = [_EFFECTS[each.kind] for each in self._effects if each.target is target]
        if effects:
            self._file.includes.add(_SIDE_EFFECTS)
        return ", ".join(effects)

    def _standard_traits(self) -> list[str]:
        op = self._op
        untrue = _EFFECTLESS if self._effects else set()
        if not self._has_known_effects:
            untrue = {*_EFFECTLESS, "RecursiveMemoryEffects", "RecursivelySpeculatable"}
        traits = [name for name in op.traits if name not in untrue]
        if "KeepsOperandOrder" in traits and "Commutative" in traits:
            traits.remove("Commutative")
        implied = {each for name in traits for each in _IMPLIED.get(name, ())}
        names = [name for name in traits if name in _STANDARD and name not in implied]
        if dropped := [name for name in op.traits if name in untrue]:
            message = f"`{op.ref.name}` loses {', '.join(dropped)}, which would hide its effects"
            self._file.losses.add(op.span, message)
        self._file.includes.update(_STANDARD[name] for name in names)
        if "SameOperandsAndResultType" in names:
            self._inference.note_tie(list(values_of(op)))
        if "SameTypeOperands" in names:
            self._inference.note_tie(op.having(Role.OPERAND))
        if "Symbol" in names and any(x.name == "sym_name" and not x.is_required for x in op.fields):
            self._members.append("bool isOptionalSymbol() { return true; }")
        # A few of ODS's traits are checked to come after those that they build on.
        return sorted(names, key=lambda name: name in ("Idempotent", "Involution", "ReturnLike"))

    def _structure_traits(self) -> list[str]:
        op, traits = self._op, []
        for role, segments in op.segments.items():
            noun = role.value.title()
            varying = sum(field.arity is not Arity.ONE for field in op.having(role))
            if segments is Segments.EQUAL:
                traits.append(f"SameVariadic{noun}Size")
            elif segments is Segments.SIZED and varying:
                traits.append(f"AttrSized{noun}Segments")
        if op.implicit_terminator:
            self._file.name_of(op.implicit_terminator)
            terminator = tablegen.cpp_name(op.implicit_terminator)
            traits.append(f'SingleBlockImplicitTerminator<"{terminator}">')
        if effects := self._effects_on(None):
            traits.append(f"MemoryEffects<[{effects}]>")
        if op.default_dialect is not None:
            name = tablegen.cpp_string(op.default_dialect)
            self._members.append(
                f"static ::llvm::StringRef getDefaultDialect() {{ return {name}; }}"
            )
        self._name_results()
        if op.default_dialect is not None or op.result_names:
            self._file.includes.add("mlir/IR/OpAsmInterface.td")
            traits.append("OpAsmOpInterface")
        return traits

    def _name_results(self) -> None:
        calls = []
        for field, name in self._op.result_names.items():
            if isinstance(name, e.Const) and isinstance(name.value, str) and field.is_required:
                calls.append(
                    f"  name({tablegen.getter(field)}(), {tablegen.cpp_string(name.value)});"
                )
            else:
                self._file.losses.add(
                    field.span, f"the name that `{field.name}` prints with is left out"
                )
        for field in self._op.argument_names:
            self._file.losses.add(
                field.span, f"the name that `{field.name}` prints with is left out"
            )
        if calls:
            self._members += [
                "void getAsmResultNames(::mlir::OpAsmSetValueNameFn name) {",
                *calls,
                "}",
            ]

    def _is_standard(self, rule: Rule) -> bool:
        name = (rule.trait or "").partition("<")[0]
        if name == "SameOperandsAndResultType" and tied_fields(rule.condition):
            # MLIR's trait lets `?` match a size.
            kinds = (field.constraint.kind for field in values_of(self._op))
            refs = [ref for kind in kinds if isinstance(kind, k.Instance) for ref in kind.classes]
            return not any(ref.is_abstract or derives_from(ref, "ShapedType") for ref in refs)
        if name == "FunctionLike":
            return any(each.name == "FunctionOpInterface" for each in self._interfaces)
        return name in self._op.traits and (name in _STANDARD or name in _IMPLIED)

    def _rule_traits(self) -> list[str]:
        op, file = self._op, self._file
        traits = [_mixed_trait(field) for field in op.fields if field.arity is Arity.MIXED]
        for rule in op.rules:
            if rule.phase is Phase.VALIDATE:
                file.losses.add_validation(rule)
                self._notes.append(f"Not checked: validate {rule.text}")
            elif not self._is_standard(rule):
                try:
                    traits.append(self._trait_for(rule))
                except InexpressibleError as reason:
                    self._notes.append(file.left_to_verifier(rule, op.ref.name, reason))
                    self._verifiers.add(
                        "verify_regions" if rule.phase is Phase.REGIONS else "verify"
                    )
        return list(dict.fromkeys(traits))

    def _translator(self, span: Span) -> Translator:
        cpp = self._file.translator("getContext()", span)
        return attrs.evolve(cpp, read=self._read, this="getOperation()")

    def _trait_for(self, rule: Rule) -> str:
        if standard := self._parent_trait(rule.condition) or _matching_trait(rule):
            return standard
        summary = self._file.complaint(rule)
        trait = self._inference.trait_for(rule.condition, tablegen.pasted(summary))
        trait = trait or _predicate_trait(
            summary, predicate(self._translator(rule.span), rule.condition)
        )
        if len(trait) <= _SHORT:
            return trait
        words = (rule.trait or "").partition("<")[0].rpartition(".")[2] or summary
        return self._file.helper(words, "Rule", trait, {})

    def _read(self, field: Field) -> Code:
        region = field.companion
        if field.role is not Role.ARGUMENT or region is None:
            return reader(field)
        siblings = [each for each in self._op.having(Role.ARGUMENT) if each.companion is region]
        before = siblings[: siblings.index(field)]
        after = len(siblings) - len(before) - 1
        every: Expr = e.Member(k.ListKind(k.ANY_VALUE), field_ref(region), "arguments")
        if field.arity is Arity.ONE:
            is_fixed = all(each.arity is Arity.ONE for each in before)
            part: Expr = e.Index(
                field.kind, every, fold.integer(len(before) if is_fixed else -after - 1)
            )
        else:
            stop = fold.integer(-after) if after else None
            part = e.Slice(every.kind, every, fold.integer(len(before)), stop)
        return attrs.evolve(self._file.translator(None, field.span), read=reader)(part)

    def _parent_trait(self, condition: Expr) -> str | None:
        match condition:
            case e.Satisfies(_, e.Intrinsic(_, Primitive.PARENT, (e.This(),)), parent) if (
                isinstance(parent.test, e.IsA)
            ):
                refs = parent.kind.classes if isinstance(parent.kind, k.Instance) else ()
                home = self._file.dialect.home
                if refs and all(ref.home == home and not ref.is_abstract for ref in refs):
                    names = ", ".join(f'"{tablegen.cpp_name(ref)}"' for ref in refs)
                    return f"ParentOneOf<[{names}]>" if refs[1:] else f"HasParent<{names}>"
        return None

    def _syntax(self, traits: list[str]) -> dict[str, str]:
        op = self._op
        if op.format is None:
            return {"hasCustomAssemblyFormat": "1" if "syntax" in op.hooks else ""}
        try:
            elements = f.flatten(op.format.elements)
            spells_all = f.Every(op.span, Role.REGION) in elements
            for region in () if spells_all else op.implied_regions:
                if region not in f.fields_spelled(elements):
                    raise InexpressibleError(f"a way to leave out the region `{region.name}`")
            further = self._inference.for_format(op.format)
            text = assembly_format(op.format, self._file)
        except InexpressibleError as reason:
            message = f"the format of `{op.ref.name}` is left out: ODS lacks {reason}"
            self._file.losses.add(op.format.span, message, "the op has only the generic form")
            self._notes.append(f"Its syntax in the spec: {' '.join(op.format.span.text.split())}")
            return {}
        traits += further
        return {"assemblyFormat": text}

    def _report_losses(self) -> None:
        op, losses = self._op, self._file.losses
        losses.add_python_parts(op, _VERIFIERS | {"effects"}, has_methods=True)
        if not self._has_known_effects:
            message = f"`{op.ref.name}` has an `effects` hook, so MLIR is told of no effect"
            losses.add(op.span, f"{message} and assumes any", "implement `MemoryEffectOpInterface`")
        for trait in op.traits:
            if "." in trait:
                losses.add(
                    op.span,
                    f"`{op.ref.name}` keeps only what the trait `{trait}` says, not its name",
                )
            elif trait not in _STANDARD and trait not in _SPELLED_OUT.split():
                message = f"`{op.ref.name}` loses `{trait}`, which MLIR lacks"
                losses.add(op.trait_spans.get(trait, op.span), message, _ADVICE.get(trait))
        for hook in sorted(op.hooks & _VERIFIERS):
            message = f"the `{hook}` hook of `{op.ref.name}` is only declared"
            losses.add(op.span, message, "write it in C++")
        kept = frozenset(each.name for each in self._interfaces)
        report_interfaces(op, self._file, kept)
        for field in op.having(Role.SUCCESSOR):
            if field.companion and "BranchOpInterface" not in kept:
                message = (
                    f"passes are not told that `{field.companion.name}` flows to `{field.name}`"
                )
                losses.add(field.span, message, "implement `BranchOpInterface`")
        for field in op.having(Role.ATTRIBUTE):
            if (name := tablegen.field_name(field)) != field.name:
                message = f"the attribute `{field.name}` becomes `{name}`"
                losses.add(field.span, f"{message}, since C++ has a use for that name")


def _matching_trait(rule: Rule) -> str | None:
    """ODS's traits of these names take single values, and cast their types without a test."""
    name, fields = (rule.trait or "").partition("<")[0], e.fields_in(rule.condition)
    are_single = all(x.arity is Arity.ONE and x.role in (Role.OPERAND, Role.RESULT) for x in fields)
    kinds = (field.constraint.kind for field in fields)
    are_ranked = all(
        isinstance(kind, k.Instance) and all(derives_from(c, "RankedType") for c in kind.classes)
        for kind in kinds
    )
    fits = {"AllElementTypesMatch": True, "AllShapesMatch": are_ranked, "AllRanksMatch": are_ranked}
    names = ", ".join(f'"{tablegen.field_name(field)}"' for field in fields)
    is_whole = len(fields) == (rule.trait or "").count(",") + 1 > 1
    return f"{name}<[{names}]>" if is_whole and are_single and fits.get(name) else None


def _mixed_trait(field: Field) -> str:
    integers = f"{tablegen.getter(field.companion or field)}()"
    gap = DYNAMIC if field.bits == 64 else "INT32_MIN"
    test = f"size_t(::llvm::count({integers}, {gap})) == {tablegen.getter(field)}().size()"
    return _predicate_trait(f"{field.name} has a value for each dynamic entry", test)


def _predicate_trait(summary: str, test: str) -> str:
    return f"PredOpTrait<{tablegen.pasted(summary)}, CPred<{tablegen.code(test)}>>"
