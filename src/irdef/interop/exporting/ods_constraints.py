"""Constraints under ODS's own names where it has them, and as C++ predicates elsewhere."""

from __future__ import annotations

import re

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, Constraint, EnumSpelling, ItemSpelling, Spelling
from irdef.model.definitions import Field, Item, Op, Role
from irdef.model.expr import Expr
from irdef.model.partiality import needs_context
from irdef.model.scalars import scalar_name

from . import parameters, tablegen
from .catalog import conjuncts
from .cpp_code import Code, builtin_class, cpp_class
from .losses import InexpressibleError
from .ods_file import OdsFile

# The prelude's names that mean the same in ODS.
_TYPES = re.compile(
    r"Any(Type|(Signless|Signed|Unsigned)?Integer|SignlessIntegerOrIndex|Float|Complex|Tuple|Shaped"
    r"|(Ranked|StaticShape|Non0Ranked)?Tensor|(Fixed|Scalable)?VectorOfAnyRank|VectorOfNonZeroRank"
    r"|(Unranked|RankedOrUnranked|StaticShape|Non0Ranked|Strided)?MemRef|I(1|8|16|32|64))"
    r"|FunctionType"
)
_ATTRIBUTES = re.compile(
    r"(Any|Unit|Bool|APInt|Index|(Any|S|U)?I(1|8|16|32|64)|F(32|64)|Str|SymbolName|(Flat)?SymbolRef"
    r"|Type|Dictionary|AffineMap|IntegerSet|Elements|(Index|I32|I64|F32|F64|AnyInt)Elements"
    r"|(Dict|(Flat)?SymbolRef|AffineMap|[IF](32|64)|Bool|Str|Type|Dense(Bool|I8|I16|[IF]32|[IF]64))?"
    r"Array)Attr|TypeAttrOf<FunctionType>"
)
_PROPERTIES = {
    "I32Attr": "I32Prop",
    "I64Attr": "I64Prop",
    "BoolAttr": "BoolProp",
    "StrAttr": "StringProp",
}
_OTHER_NAMES = {
    "AnyVector": "AnyVectorOfAnyRank",
    "TypedAttr": "TypedAttrInterface",
    "TypedAttrInterface": "TypedAttrInterface",
}
_SCALARS = re.compile(r"[SU]?I(1|8|16|32|64)|I128|B?F16|T?F32|F(64|80|128)|F[468]E\w+")
_CONTAINERS = {
    "AnyTensor": "TensorOf",
    "AnyRankedTensor": "RankedTensorOf",
    "AnyStaticShapeTensor": "StaticShapeTensorOf",
    "AnyVectorOfAnyRank": "VectorOfAnyRankOf",
    "AnyVectorOfNonZeroRank": "VectorOfNonZeroRankOf",
    "AnyMemRef": "MemRefOf",
    "AnyUnrankedMemRef": "UnrankedMemRefOf",
}
_SHORT = 60  # a longer constraint gets a name
_SELF_CONTEXT = "$_self.getContext()"
_BUILDER_CONTEXT = "$_builder.getContext()"


def _is_standard(constraint: Constraint, names: re.Pattern[str], file: OdsFile) -> bool:
    return bool(names.fullmatch(constraint.text)) and constraint.text not in file.own_names


def _defined_item(constraint: Constraint) -> k.ClassRef | None:
    """The type or attribute of a dialect, if the constraint admits just all of those."""
    ref = k.sole_class(constraint.kind)
    is_plain = isinstance(constraint.test, e.IsA)
    return ref if ref and is_plain and not (ref.is_builtin or ref.is_abstract) else None


def _predicate(
    constraint: Constraint, field: Field, file: OdsFile, subject: str = "$_self"
) -> str | None:
    try:
        test = file.translator(_SELF_CONTEXT, field.span).meets(Code(subject), constraint).holds
    except InexpressibleError as reason:
        message = f"`{constraint.text}` has no C++ predicate, because of {reason}"
        file.losses.add(field.span, message, "the exported constraint admits more")
        return None
    # mlir-tblgen puts this test outside the dialect's namespace.
    owner, home = f"{file.prefix}Dialect::", tablegen.namespace(file.dialect.name)
    test = re.sub(rf'"[^"]*"|\b({owner})', lambda m: f"{home}::{owner}" if m[1] else m[0], test)
    return f"CPred<{tablegen.code(test)}>"


def _class_predicate(constraint: Constraint, field: Field, file: OdsFile) -> str:
    """A predicate that holds at least for the class, on which accessors rely."""
    ref = k.sole_class(constraint.kind)
    widest = f"::llvm::isa<{cpp_class(ref)}>($_self)" if ref and not ref.is_abstract else "true"
    return _predicate(constraint, field, file) or f"CPred<{tablegen.code(widest)}>"


def is_buildable(field: Field, file: OdsFile) -> bool:
    return _builder(field.constraint, field, file) is not None


def _builder(constraint: Constraint, field: Field, file: OdsFile) -> str | None:
    try:
        fixed = constraint.fixed
        return file.translator(_BUILDER_CONTEXT, field.span)(fixed).text if fixed else None
    except InexpressibleError:
        return None


def _type_constraint(constraint: Constraint, field: Field, file: OdsFile) -> str:
    if name := scalar_name(constraint.fixed):
        return _scalar(name)
    if _is_standard(constraint, _TYPES, file):
        return constraint.text
    if constraint.text == "AnyVector" and constraint.text not in file.own_names:
        return _OTHER_NAMES[constraint.text]
    if (ref := _defined_item(constraint)) and not constraint.fixed:
        return file.name_of(ref)
    stripped = isinstance(constraint.spelling, ItemSpelling) and constraint.spelling.stripped
    if not (stripped or constraint.fixed) and (composed := _composed(constraint, field, file)):
        is_named = constraint.text.isidentifier() or len(composed) > _SHORT
        return file.helper(constraint.text, "Constraint", composed, {}) if is_named else composed
    if stripped:
        file.name_of(stripped)
    class_ = cpp_class(stripped) if stripped else builtin_class(constraint.kind) or "::mlir::Type"
    test, builder = _class_predicate(constraint, field, file), _builder(constraint, field, file)
    parent = f"Type<{test}, {tablegen.summary(constraint.text)}, {tablegen.string(class_)}>"
    settings = {"builderCall": tablegen.code(builder) if builder else ""}
    return file.helper(constraint.text, "Constraint", parent, settings)


def _scalar(name: str) -> str:
    spelled = {"index": "Index", "none": "NoneType"}.get(name, name.upper())
    sign, _, width = spelled.partition("I")
    return spelled if _SCALARS.fullmatch(spelled) or name.isalpha() else f"{sign}I<{width}>"


def _value_type(constraint: Constraint) -> str:
    """The type that the op's syntax leaves out."""
    wrap = constraint.view and constraint.view.wrap
    if not isinstance(wrap, e.Construct) or not wrap.ref.is_builtin:
        return ""
    name = scalar_name(dict(zip(wrap.names, wrap.arguments, strict=True)).get("type"))
    return _scalar(name) if name else "NoneType" if wrap.ref.name == "builtin.string" else ""


def _alternatives(constraint: Constraint) -> list[Constraint]:
    test = constraint.test
    if isinstance(test, e.Logic) and test.operator == "or":
        parts = [p.constraint for p in test.operands if isinstance(p, e.Satisfies)]
        if len(parts) == len(test.operands):
            return [each for part in parts for each in _alternatives(part)]
    return [constraint]


def _composed(constraint: Constraint, field: Field, file: OdsFile) -> str | None:
    def listed(whole: Constraint) -> str:
        return ", ".join(_type_constraint(each, field, file) for each in _alternatives(whole))

    if len(_alternatives(constraint)) > 1:
        return f"AnyTypeOf<[{listed(constraint)}]>"
    match conjuncts(constraint.test):
        case (
            e.Satisfies(_, e.Subject(), base),
            e.Satisfies(_, e.Member(_, e.Subject(), "element_type"), element),
        ) if base.text in _CONTAINERS and base.text not in file.own_names:
            return f"{_CONTAINERS[base.text]}<[{listed(element)}]>"
    return None


def value(field: Field, file: OdsFile) -> str:
    single = _type_constraint(field.constraint, field, file)
    if field.arity is Arity.GROUPS and field.companion:
        return f'VariadicOfVariadic<{single}, "{tablegen.field_name(field.companion)}">'
    if field.arity is Arity.ONE:
        return single
    return f"{'Optional' if field.arity is Arity.OPTIONAL else 'Variadic'}<{single}>"


def standard_base(constraint: Constraint, file: OdsFile) -> Constraint | None:
    """The constraint of ODS's own that this one is or narrows, with the same value and syntax."""
    view, test = constraint.view, conjuncts(constraint.test)[0]
    is_enum = view and isinstance(view.spelling, EnumSpelling) and isinstance(test, e.IsA)
    is_named = constraint.text in _OTHER_NAMES and constraint.text not in file.own_names
    if is_enum or is_named or constraint.target or _defined_item(constraint):
        return constraint
    if _is_standard(constraint, _ATTRIBUTES, file):
        return constraint
    if isinstance(test, e.Satisfies) and isinstance(test.subject, e.Subject):
        inner = test.constraint.view
        if (view and (view.unwrap, view.spelling)) == (inner and (inner.unwrap, inner.spelling)):
            return standard_base(test.constraint, file)
    return None


def _base_of(field: Field, file: OdsFile) -> Constraint | None:
    """A plain value's default becomes a C++ default argument, where no context is at hand."""
    if field.constraint.view and field.default and needs_context(field.default):
        return None
    base = standard_base(field.constraint, file)
    cannot_build = base and field.default and base.text.endswith("SymbolRefArrayAttr")  # in ODS
    return None if cannot_build else base


def _attribute_constraint(field: Field, file: OdsFile) -> str:
    constraint = field.constraint
    base, summary = _base_of(field, file), tablegen.summary(constraint.text)
    if base is None:
        ref = k.sole_class(constraint.kind)
        if ref and not (ref.is_builtin or ref.is_abstract):
            file.name_of(ref)
        is_known = ref and (ref.is_builtin or not ref.is_abstract)
        class_ = cpp_class(ref) if ref and is_known else "::mlir::Attribute"
        settings = {
            "storageType": tablegen.string(class_),
            "returnType": tablegen.string(class_),
            "convertFromStorage": '"$_self"',
            "constBuilderCall": '"$0"',
            "valueType": _value_type(constraint),
        }
        parent = f"Attr<{_class_predicate(constraint, field, file)}, {summary}>"
        return file.helper(constraint.text, "Constraint", parent, settings)
    if base.view and isinstance(base.view.spelling, EnumSpelling):
        name = file.name_of(base.view.spelling.enum.ref)
    elif ref := _defined_item(base):
        name = file.name_of(ref)
    else:
        name = "FlatSymbolRefAttr" if base.target else _OTHER_NAMES.get(base.text, base.text)
    if name == "TypedAttrInterface":
        file.includes.add("mlir/IR/BuiltinAttributeInterfaces.td")
    if base is constraint or (test := _predicate(constraint, field, file)) is None:
        return name
    confinement = file.helper(
        constraint.text, "Constraint", f"AttrConstraint<{test}, {summary}>", {}
    )
    return f"ConfinedAttr<{name}, [{confinement}]>"


def _default(field: Field, default: Expr, file: OdsFile) -> str:
    """The C++ that the attribute's `constBuilderCall` takes."""
    cpp, view = file.translator(_BUILDER_CONTEXT, field.span), field.constraint.view
    base = _base_of(field, file)
    item = file.items.get(ref) if (ref := k.sole_class(field.constraint.kind)) else None
    takes_value = base and not (item and not item.ref.is_builtin and not is_enum(item))
    if view and not takes_value:
        if view.wrap is None:
            raise InexpressibleError("a constraint without `wrap`")
        return cpp(e.with_subject(view.wrap, default)).text
    if view and isinstance(default, e.Items):
        return f"{{{', '.join(cpp(each).text for each in default.items)}}}"
    return cpp(default).text


def is_enum(item: Item) -> bool:
    """Whether ODS's `EnumAttr` fits: an attribute whose one parameter is a case, named `value`."""
    if item.ref.category is k.Category.TYPE or len(item.fields) != 1:
        return False
    [field] = item.fields
    is_case = parameters.is_bare_enum(field.constraint.spelling)
    return is_case and field.name == "value" and field.is_required


def report_quotes(field: Field, spelling: Spelling | None, file: OdsFile) -> None:
    """ODS leaves the quotes off a set of flags only in an `EnumAttr`."""
    if parameters.is_bare_enum(spelling):
        message = f"`{field.name}` is no longer `Unquoted`: MLIR puts several flags in quotes"
        file.losses.add(field.span, message)


def _default_of(field: Field, file: OdsFile) -> str | None:
    if field.default is None:
        return None
    try:
        return _default(field, field.default, file)
    except InexpressibleError as reason:
        file.losses.add(
            field.span, f"the default of `{field.name}` is left out: C++ lacks {reason}"
        )
        return None


def _property(field: Field, op: Op, file: OdsFile) -> str | None:
    """The C++ of a rule reads attributes, so only a property that nothing reads can stay one."""
    view, text = field.constraint.view, field.constraint.text
    if field.is_unit_property:
        single = "UnitProp"
    elif view and isinstance(view.spelling, EnumSpelling) and text == view.spelling.enum.ref.name:
        single = f"EnumProp<{file.name_of(view.spelling.enum.ref)}>"
    else:
        single = "" if text in file.own_names else _PROPERTIES.get(text, "")
    roots = [*(rule.condition for rule in op.rules), *op.default_types.values()]
    nodes = (node for root in roots for node in e.walk(root))
    is_read = any(isinstance(node, e.FieldRef) and node.field is field for node in nodes)
    elements = f.flatten(op.format.elements) if op.format else [f.PropDict(op.span)]
    has_place = field in f.fields_spelled(elements) or f.PropDict(op.span) in elements
    if is_read or not single or not has_place:
        why = (
            "a rule reads it" if is_read
            else "the format has no place for it" if single
            else f"ODS has no property like `{text}`"
        )  # fmt: skip
        file.losses.add(field.span, f"the property `{field.name}` becomes an attribute: {why}")
        return None
    default = _default_of(field, file)
    return f"DefaultValuedProp<{single}, {tablegen.string(default)}>" if default else single


def attribute(field: Field, op: Op, file: OdsFile) -> str:
    if field.constraint.is_property and (single := _property(field, op, file)):
        return single
    if field.constraint.is_discardable:
        file.losses.add(field.span, f"`{field.name}` is no longer `Discardable`")
    single = _attribute_constraint(field, file)
    if default := _default_of(field, file):
        wrapper = "DefaultValuedAttr" if field.arity is Arity.ONE else "DefaultValuedOptionalAttr"
        return f"{wrapper}<{single}, {tablegen.string(default)}>"
    return single if field.is_required or field.arity is Arity.FLAG else f"OptionalAttr<{single}>"


def region_or_successor(field: Field, file: OdsFile) -> str:
    constraint, noun = field.constraint, field.role.value.title()
    if isinstance(constraint.test, e.IsA):
        single = f"Any{noun}"
    elif re.fullmatch(r"(Min|Max)?SizedRegion<\d+>", constraint.text):
        single = constraint.text
    else:
        subject = "(&$_self)" if field.role is Role.REGION else "$_self"
        test = _predicate(constraint, field, file, subject) or 'CPred<"true">'
        parent = f"{noun}<{test}, {tablegen.summary(constraint.text)}>"
        single = file.helper(constraint.text, "Constraint", parent, {})
    return single if field.arity is Arity.ONE else f"Variadic{noun}<{single}>"
