"""An op's equations as the traits from which ODS infers types."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

import attrs

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Expr
from irdef.model.subjects import typed_field, types_of_field

from . import tablegen
from .catalog import tied_fields, values_of
from .cpp import Translator
from .cpp_body import Body
from .cpp_code import Code, every, unwrapped
from .losses import InexpressibleError
from .ods_constraints import is_buildable
from .ods_file import OdsFile

_EACH = (
    "[](::mlir::Type one, ::mlir::TypeRange all) { return ::llvm::count(all, one) =="
    " int64_t(all.size()); }"
)


def reader(field: Field, owner: str = "") -> Code:
    """What an op stores for a field, through the accessors of the op or of its adaptor."""
    call = f"{owner}{tablegen.getter(field)}"
    if field.role is Role.ATTRIBUTE:
        stored = f"{call}Attr()"
        if owner:  # the parser leaves what `attr-dict` held outside the properties
            name = tablegen.cpp_string(tablegen.field_name(field))
            loose = f"({owner}getAttributes() ? {owner}getAttributes().get({name}) : nullptr)"
            stored = f"({stored} ? ::mlir::Attribute({stored}) : {loose})"
        if field.is_required or (field.arity is Arity.ONE and not owner):
            return Code(stored)
        return Code(stored, presence=f"bool({stored})")
    if field.role is Role.ARGUMENT or (owner and field.role is not Role.OPERAND):
        raise InexpressibleError(f"the {field.role.value} `{field.name}`")
    if field.role is Role.REGION:
        if field.arity is Arity.ONE:
            return Code(f"(&{call}())")
        return Code(f"::llvm::to_vector(::llvm::make_pointer_range({call}()))")
    return Code(f"{call}()", presence=f"bool({call}())" if field.arity is Arity.OPTIONAL else None)


class Inference:
    """The traits of one op that tie types together, and what ODS can work out from them."""

    def __init__(self, op: Op, file: OdsFile) -> None:
        self._op = op
        self._file = file
        self._ties: list[Sequence[Field]] = []
        self._sources: dict[Field, list[Field]] = {}
        self.definition: list[str] = []  # of `inferReturnTypes`
        self.notes: list[str] = []

    def note_tie(self, fields: Sequence[Field]) -> None:
        self._ties.append(fields)

    def trait_for(self, condition: Expr, summary: str) -> str | None:
        """`AllTypesMatch` or `TypesMatchWith`, if one says just what the condition does."""
        tied = tied_fields(condition)
        if tied and all(field.arity is Arity.ONE for field in tied):
            self.note_tie(tied)
            names = ", ".join(f'"{tablegen.field_name(field)}"' for field in tied)
            return f"AllTypesMatch<[{names}]>"
        if not isinstance(condition, e.Compare) or condition.operator != "==":
            return None
        for side, value in (condition.left, condition.right), (condition.right, condition.left):
            field = typed_field(side)
            if field and field.role is not Role.ARGUMENT and field.arity is not Arity.OPTIONAL:
                try:
                    return self._match(field, value, summary, is_exact=True)
                except InexpressibleError:
                    continue
        return None

    def _match(self, field: Field, value: Expr, summary: str, is_exact: bool) -> str:
        used = e.fields_in(value)
        source = used[0] if len(used) == 1 else None
        if source is None or source.role not in (Role.OPERAND, Role.RESULT) or source is field:
            raise InexpressibleError(
                f"a way to infer the type of `{field.name}` other than from one value's"
            )
        lack = InexpressibleError(f"a way to infer the type of `{field.name}` from `{source.name}`")
        is_list = isinstance(value.kind, k.ListKind)
        if source.arity not in (Arity.ONE, Arity.VARIADIC) or field.arity is Arity.GROUPS:
            raise lack
        if is_list and field.arity is not Arity.VARIADIC:
            raise lack
        if source.arity is Arity.VARIADIC and not is_list and field.role is Role.RESULT:
            raise lack  # mlir-tblgen would infer it from the first of them alone
        bound = {types_of_field(source): Code("$_self")}
        code = attrs.evolve(self._file.translator("$_ctxt", field.span), bound=bound)(value)
        text = code.text
        if code.guards:
            if is_exact or is_list or source.arity is not Arity.ONE:
                raise lack
            # Any type will do where there is none: the op's rule refuses it.
            text = f"({every(code.guards)} ? ::mlir::Type({text}) : ::mlir::Type($_self))"
        names = f'"{tablegen.field_name(source)}", "{tablegen.field_name(field)}"'
        arguments = f"{summary}, {names}, {tablegen.code(text)}"
        self._sources.setdefault(field, []).append(source)
        if is_list:
            return f"RangedTypesMatchWith<{arguments}>"
        if field.arity is Arity.OPTIONAL:
            return f"OptionalTypesMatchWith<{arguments}>"
        comparator = "" if field.arity is Arity.ONE else f", {tablegen.code(_EACH)}"
        return f"TypesMatchWith<{arguments}{comparator}>"

    def _follows(self, field: Field, known: Sequence[Field]) -> bool:
        """ODS's parser takes one step from a type that it has read."""
        if field.role is Role.RESULT and field.arity is not Arity.ONE:
            return any(each in known for each in self._sources.get(field, ()))
        partners = [each for tie in self._ties if field in tie for each in tie]
        sources = [each for each in partners if each.arity is Arity.ONE]
        sources += self._sources.get(field, ())
        return is_buildable(field, self._file) or any(s in known for s in sources)

    def for_format(self, format_: f.Format) -> list[str]:
        """The further traits that let ODS's parser do without the types that a format omits."""
        elements = list(f.flatten(format_.elements))
        targets = [each.target for each in elements if isinstance(each, f.Types)]
        typed = [v for v in values_of(self._op) if v in targets or v.role in targets]
        values = _solved(s for each in elements if isinstance(each, f.Infer) for s in each.steps)
        has_result_types = any(each.role is Role.RESULT for each in typed)
        missing = [v for v in values_of(self._op) if v not in typed and not self._follows(v, typed)]
        traits = []
        for field in missing:
            if field.role is Role.RESULT and not has_result_types and not self._op.given_results:
                continue  # `for_results` sees to it
            if field not in values or field in self._op.default_types:
                raise InexpressibleError(f"a default for the type of `{field.name}`")
            summary = tablegen.summary(f"the type of {field.name} is the inferred one")
            traits.append(self._match(field, values[field], summary, is_exact=False))
        if any(not self._follows(each, typed) for each in missing):
            traits += self.for_results(is_needed=True)
        return traits

    def for_results(self, is_needed: bool = False) -> list[str]:
        """`inferReturnTypes`, where irdef's constructor infers more than the traits say."""
        op = self._op
        results, operands = op.having(Role.RESULT), op.having(Role.OPERAND)
        if op.given_results or self.definition or self.notes:
            return []
        if not is_needed and (op.default_types or all(self._follows(r, operands) for r in results)):
            return []
        try:
            self.definition = self._infer_return_types()
        except InexpressibleError as reason:
            if not is_needed:
                return []
            message = f"the result types of `{op.ref.name}` are not inferred, because of {reason}"
            self._file.losses.add(
                op.span, message, "`inferReturnTypes` is declared: write it in C++"
            )
            steps = (step for step in op.construction if isinstance(step, f.SetType))
            self.notes = [f"inferReturnTypes must follow: {step.reason}" for step in steps]
        self._file.includes.add("mlir/Interfaces/InferTypeOpInterface.td")
        return ["InferTypeOpAdaptor"]

    def _infer_return_types(self) -> list[str]:
        values = _solved(self._op.construction)
        body = Body()

        @functools.cache
        def read(field: Field) -> Code:
            code = reader(field, "adaptor.")
            if field.role is not Role.ATTRIBUTE:
                return code
            name = body.fresh(f"{field.name} attr")
            body.add(f"::mlir::Attribute {name} = {unwrapped(code.text)};")
            is_there = f"bool({name})"
            return Code(name, presence=is_there) if code.presence else Code(name, (is_there,))

        cpp = attrs.evolve(self._file.translator("context", self._op.span), read=read)
        for result in self._op.having(Role.RESULT):
            if result not in values:
                raise InexpressibleError(f"the result `{result.name}`")
            code = cpp(values[result])
            body.checked(Code("", tuple(_checks(values[result], cpp))))
            text = unwrapped(body.checked(code).text)
            if isinstance(values[result].kind, k.ListKind):
                body.add(f"::llvm::append_range(types, {text});")
            else:
                body.add(f"types.push_back({text});")
        lines = body.lines("return fail();")
        if body.is_partial:
            error = '::mlir::emitOptionalError(location, "cannot infer the result types")'
            lines.insert(0, f"  auto fail = [&] {{ return {error}; }};")
        return [
            "::llvm::LogicalResult $cppClass::inferReturnTypes(",
            "    ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,",
            "    Adaptor adaptor, ::llvm::SmallVectorImpl<::mlir::Type> &types) {",
            *lines,
            "  return ::mlir::success();",
            "}",
        ]


def _checks(value: Expr, cpp: Translator) -> Iterable[str]:
    """Inference runs before the verifier, and a cast must not meet the wrong class."""
    for field in e.fields_in(value):
        if field.role is Role.ATTRIBUTE:
            stored = cpp.read(field)
            test = cpp.meets(Code(stored.text, stored.guards), field.constraint).holds
            yield f"(!{stored.presence} || {test})" if stored.presence else test
        else:
            kind, types = field.constraint.kind, types_of_field(field)
            if field.arity is Arity.ONE:
                yield cpp(e.IsA(k.Scalar.BOOL, types, kind)).holds
            elif kind != k.ANY_TYPE:
                each = e.Variable(kind, "type")
                tests = e.Comprehension(
                    types.kind, e.IsA(k.Scalar.BOOL, each, kind), (each,), types
                )
                yield cpp(e.Intrinsic(k.Scalar.BOOL, e.Primitive.ALL, (tests,))).holds


def _solved(steps: Iterable[f.Step]) -> dict[Field, Expr]:
    """Each inferred type, in terms of those that are given."""
    values: dict[Field, Expr] = {}

    def replace(node: Expr) -> Expr:
        field = typed_field(node) if isinstance(node, e.Intrinsic) else None
        value = values.get(field) if field else None
        if value is None or isinstance(value.kind, k.ListKind) != isinstance(node.kind, k.ListKind):
            return node
        return value if k.fits(value.kind, node.kind) else e.Narrow(node.kind, value)

    for step in steps:
        if isinstance(step, f.SetType) and not step.is_default:
            values[step.field] = e.transform(step.value, replace)
    return values
