"""Operands, results, attributes, regions, successors and parameters."""

from __future__ import annotations

import attrs

from irdef.diagnostics import Code
from irdef.diagnostics.phrases import one_line, suggest
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Arity, EnumSpelling, EnumStyle
from irdef.model.definitions import Field, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind
from irdef.model.naming import ITEM_MEMBERS, OP_MEMBERS, member_name
from irdef.parser import tree

from .. import bodies
from ..expressions import cases, checking, combinators, standard
from ..expressions.coercion import coerce
from ..queries import Fields, Term
from ..scope import Scope, standalone
from ..symbols import Symbol, duplicate
from .field_terms import ROLE_KINDS, checked_default, checked_term, is_unit

MAX_FIELDS = 256

_Entry = tuple[tree.Field, Scope]

_ROLES = {
    "operand": Role.OPERAND,
    "result": Role.RESULT,
    "attr": Role.ATTRIBUTE,
    "region": Role.REGION,
    "successor": Role.SUCCESSOR,
    "param": Role.PARAMETER,
}
SEGMENT_ATTRIBUTES = ("operandSegmentSizes", "resultSegmentSizes")


def resolve_fields(symbol: Symbol) -> Fields:
    found = Fields(_enum_value(symbol))
    add_fields(found, symbol.ask.body(symbol))
    return found


def on_its_own(symbol: Symbol) -> tuple[bodies.Body, Fields]:
    """The statements and the fields of a template or a trait, without an op that uses it."""
    body, found = bodies.Body(symbol.declaration.keyword, is_whole=False), Fields()
    body.add_definition(symbol.declaration, standalone(symbol))
    add_fields(found, body)
    return body, found


def trait_attributes(trait: Symbol) -> dict[str, Kind]:
    return {name: field.kind for name, field in on_its_own(trait)[1].by_name.items()}


def field_names(symbol: Symbol) -> list[str]:
    names = list(_enum_value(symbol))
    for node, _ in symbol.ask.body(symbol).each(tree.Field):
        names += (node.name.text, *(argument.name.text for argument in node.arguments or ()))
    return names


def _enum_value(symbol: Symbol) -> dict[str, Field]:
    is_attribute = symbol.declaration.keyword == "attr"
    base = is_attribute and bodies.enum_base(symbol.declaration, Scope(symbol.module))
    if not base:
        return {}
    Scope(symbol.module).refer(symbol.declaration.bases[0].span, base)
    spelling = EnumSpelling(base.ask.enum(base), EnumStyle.BARE)
    constraint = attrs.evolve(cases.constraint_of(base), spelling=spelling)
    span = symbol.declaration.bases[0].span
    return {"value": Field(Role.PARAMETER, "value", "value", Arity.ONE, constraint, span)}


def add_fields(found: Fields, body: bodies.Body) -> None:
    entries = _without_overridden(list(body.each(tree.Field)))
    if len(entries) > MAX_FIELDS:
        node, scope = entries[MAX_FIELDS]
        message = f"with this one, a definition is past the limit of {MAX_FIELDS} fields"
        scope.error(Code.LIMIT, message, node.name.span, help="gather some in a list")
        entries, body.is_whole = entries[:MAX_FIELDS], False
    resolved = [(node, scope, _term(node, scope)) for node, scope in entries]
    defaults = (
        scope.follow(node.target)[0] for node, scope in body.each(tree.Assignment, "default")
    )
    computed = {target.text for target in defaults if isinstance(target, tree.Name)}
    for node, scope, term in resolved:
        role = _ROLES[node.role]
        keeps_name = (
            node.name.text == f"{role.value}s"
            and term.arity is Arity.VARIADIC
            and sum(other.role == node.role for other, _ in entries) == 1
        )
        new = _field(role, node, term, scope, keeps_name)
        if role is Role.ATTRIBUTE and new.name in computed:
            new = attrs.evolve(new, is_computed=True)
        _add(found, new, node.name, scope)
    # Operands come first, so that a successor forwards the finished field.
    for node, scope, term in sorted(resolved, key=lambda entry: entry[0].role != "operand"):
        field = found.by_name.get(node.name.text)
        if field and field.span == scope.site(node.name.span):
            _add_companions(found, field, node, term, scope)
    for node, scope in entries:
        region = found.by_name.get(node.name.text)
        if node.arguments is not None and region:
            _add_arguments(found, region, node, scope.but(is_partial=not body.is_whole))


def _without_overridden(entries: list[_Entry]) -> list[_Entry]:
    """A trait brings a field only where the op lacks it."""
    taken = {node.name.text for node, scope in entries if not scope.in_trait}
    kept = []
    for node, scope in entries:
        if not scope.in_trait or node.name.text not in taken:
            taken.add(node.name.text)
            kept.append((node, scope))
    return kept


def _add(found: Fields, field: Field, name: tree.Name, scope: Scope) -> None:
    scope.declare(field, name)
    first = found.by_name.setdefault(field.name, field)
    if first is not field:
        scope.world.report.add(duplicate(field.role.value, name, first.span))
    elif field.name in SEGMENT_ATTRIBUTES:
        message = f"`{field.name}` is kept for you wherever it is needed"
        scope.error(Code.DUPLICATE_NAME, message, name.span, help="remove this field")


def _term(node: tree.Field, scope: Scope) -> Term:
    role = _ROLES[node.role]
    is_bare = isinstance(node.term, tree.Name) and node.term.text == "Variadic"
    if node.term is None or (is_bare and role in (Role.REGION, Role.SUCCESSOR)):
        kind = ROLE_KINDS[role]
        return Term(combinators.of_kind(kind, str(kind)), Arity.VARIADIC if is_bare else Arity.ONE)
    term = checked_term(role, node.term, scope)
    is_own_type = bodies.is_self_type(node) and node.name.text == "type"
    if term.is_self_type and not (is_own_type and role is Role.PARAMETER):
        message = "an attribute's own type is declared as `param type: SelfType<...>;`"
        scope.error(Code.MISPLACED, message, node.span)
    return term


def _field(role: Role, node: tree.Field, term: Term, scope: Scope, keeps_name: bool) -> Field:
    name, arity, constraint = node.name.text, term.arity, term.constraint
    reserved = ITEM_MEMBERS if role is Role.PARAMETER else OP_MEMBERS
    if role is Role.ATTRIBUTE and is_unit(constraint):
        arity = Arity.FLAG
    python_name = name if keeps_name else member_name(name, reserved)
    span = scope.site(node.name.span)
    field = Field(
        role, name, python_name, arity, constraint, span, node.doc, formerly=node.formerly
    )
    is_list = role is Role.OPERAND and arity in (Arity.VARIADIC, Arity.GROUPS)
    if is_list and isinstance(node.default, tree.ListOf) and not node.default.items:
        return attrs.evolve(field, is_empty_by_default=True)
    default = checked_default(field, node.default, scope) if node.default else None
    if default and role is Role.PARAMETER:
        arity = Arity.ONE  # with a default it is never absent
    return attrs.evolve(field, arity=arity, default=default)


def _add_companions(
    found: Fields, field: Field, node: tree.Field, term: Term, scope: Scope
) -> None:
    if term.companion:
        found.by_name[field.name] = _with_integers(found, field, term.companion, scope)
    elif node.forwarded and (companion := _forwarded(found, field, node.forwarded, scope)):
        found.by_name[field.name] = attrs.evolve(field, companion=companion)


def _with_integers(found: Fields, operand: Field, name: tree.Name, scope: Scope) -> Field:
    declared = found.by_name.get(name.text)
    constraint = standard.constraint(scope.world, "DenseI32ArrayAttr")
    is_wide = operand.arity is Arity.MIXED and not (declared and declared.constraint == constraint)
    if is_wide:
        constraint = standard.constraint(scope.world, "DenseI64ArrayAttr")
    python_name = member_name(name.text, OP_MEMBERS)
    field = Field(Role.ATTRIBUTE, name.text, python_name, Arity.ONE, constraint, name.span)
    if declared and declared.constraint == constraint and declared not in found.derived:
        field = declared  # as ODS would have it
        scope.refer(name.span, field)
    else:
        _add(found, field, name, scope)
    found.derived.add(field)
    return attrs.evolve(operand, companion=field, bits=64 if is_wide else 32)


def _forwarded(found: Fields, successor: Field, name: tree.Name, scope: Scope) -> Field | None:
    operands = {n: field for n, field in found.by_name.items() if field.role is Role.OPERAND}
    operand = operands.get(name.text)
    scope.refer(name.span, operand)
    if operand is None:
        scope.offer(name.span, "field", operands)
        fix = suggest(name.span, name.text, operands)
        scope.error(
            Code.UNKNOWN_NAME, f"there is no operand named `{name.text}`", name.span, fix=fix
        )
        return None
    is_many = successor.arity is Arity.VARIADIC
    if is_many != (operand.arity is Arity.GROUPS) or operand.arity is Arity.MIXED:
        wanted = "`VariadicOfVariadic`, with a group for each" if is_many else "one list of values"
        message = f"what `{successor.name}` forwards must be {wanted}"
        scope.error(Code.TYPE_MISMATCH, message, name.span)
    return operand


def _add_arguments(found: Fields, region: Field, node: tree.Field, scope: Scope) -> None:
    if region.role is not Role.REGION or region.arity is not Arity.ONE:
        scope.error(Code.MISPLACED, "only a single region can declare arguments", node.span)
        return
    found.entry_regions.append(region)
    visible = {
        n: f
        for n, f in found.by_name.items()
        if f.role in (Role.OPERAND, Role.RESULT, Role.ATTRIBUTE)
    }
    open_list = ""
    for argument in node.arguments or ():
        written, count = _without_count(argument.term, scope.but(fields=visible))
        term, types = _argument(written, scope.but(fields=visible))
        name = argument.name.text
        span, python_name = scope.site(argument.name.span), member_name(name, OP_MEMBERS)
        field = Field(
            Role.ARGUMENT, name, python_name, term.arity, term.constraint, span, companion=region
        )
        _add(found, field, argument.name, scope)
        if types:
            found.argument_types[field] = types
        if count := fold.length(types) if types and term.arity is Arity.VARIADIC else count:
            found.argument_counts[field] = count
        if term.arity is Arity.VARIADIC and open_list:
            message = f"nothing tells where `{open_list}` ends and this list of arguments starts"
            hint = f"give `{open_list}` its types, as `types(inits)`, or a length: `Variadic<T, n>`"
            scope.error(Code.MISPLACED, message, argument.span, help=hint)
        if term.arity is Arity.VARIADIC and not count:
            open_list = name


def _without_count(node: tree.Expr, scope: Scope) -> tuple[tree.Expr, Expr | None]:
    """`Variadic<T>` and `n`, from `Variadic<T, n>`."""
    match node:
        case tree.Apply(_, tree.Name(_, "Variadic"), (item, count)):
            return attrs.evolve(node, arguments=(item,)), checking.expect(
                count, scope, k.Scalar.INT
            )
    return node, None


def _argument(node: tree.Expr, scope: Scope) -> tuple[Term, Expr | None]:
    """A region's argument has a constraint, or an expression for its type or types."""
    is_path = (
        isinstance(node, tree.Name) and node.text.split(".")[0] in scope.fields and "." in node.text
    )
    if not is_path and not (isinstance(node, tree.Call) and isinstance(node.callee, tree.Name)):
        term = checked_term(Role.ARGUMENT, node, scope)
        return term, term.constraint.fixed if term.arity is Arity.ONE else None
    types = checking.check(node, scope)
    is_list = isinstance(types.kind, k.ListKind)
    types = coerce(types, k.ListKind(k.ANY_TYPE) if is_list else k.ANY_TYPE, node.span, scope)
    kind = fold.item_kind(types.kind) if is_list else types.kind
    constraint = combinators.of_kind(
        kind if isinstance(kind, k.Instance) else k.ANY_TYPE, one_line(node.span)
    )
    return Term(constraint, Arity.VARIADIC if is_list else Arity.ONE), types
