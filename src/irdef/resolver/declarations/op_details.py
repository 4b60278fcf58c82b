"""What an op says besides its fields, rules and format."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from irdef.diagnostics import Code
from irdef.diagnostics.phrases import article, listing, one_line, suggest
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Effect, Field, ImpliedRegion, Phase, Role
from irdef.model.expr import Expr
from irdef.model.inference import reads_results_by_type
from irdef.model.kinds import ClassRef, Scalar
from irdef.model.partiality import is_constant
from irdef.model.phases import phase_of
from irdef.model.reach import is_payload, makes_ops, reachable
from irdef.parser import tree

from .. import bodies
from ..expressions import checking, terms
from ..expressions.coercion import coerce
from ..scope import Scope
from ..symbols import Symbol
from . import functions

_EFFECTS = ("read", "write", "allocate", "free")


def default_types(symbol: Symbol) -> dict[Field, Expr]:
    defaults = {}
    for node, scope in assignments(symbol, "default"):
        target = node.target
        if _names(target, scope, Role.REGION, Role.ATTRIBUTE) or _listed_by(target):
            continue
        if not isinstance(target, tree.Member) or target.name.text != "type":
            hint = "an attribute's default goes after its constraint: `attr n: I64Attr = 1;`"
            scope.error(
                Code.MISPLACED,
                "this is written `default value.type = ...;` or `default region = ...;`",
                target.span,
                help=hint,
            )
            continue
        field = target_field(target.base, scope, Role.OPERAND, Role.RESULT)
        value = checking.expect(node.value, scope, k.ANY_TYPE)
        if field and field.arity is not Arity.ONE:
            scope.error(Code.MISPLACED, "only a single value has a default type", target.span)
        elif field and _is_computable(field, value, node, scope):
            defaults[field] = value
    return defaults


def default_attributes(symbol: Symbol, given: Collection[Field]) -> dict[Field, Expr]:
    """`given` are the results whose types a constructor is always told."""
    defaults: dict[Field, Expr] = {}
    for node, scope in assignments(symbol, "default"):
        is_attribute = _names(node.target, scope, Role.ATTRIBUTE)
        if not is_attribute or not (field := target_field(node.target, scope, Role.ATTRIBUTE)):
            continue
        value = checking.expect(node.value, scope, field.kind)
        unknown = (
            each not in given
            if each.role is Role.RESULT
            else each.is_computed and each not in defaults
            for each in e.fields_in(value)
        )
        if field.arity is not Arity.ONE:
            message = f"`{field.name}` may be absent, so it cannot have a computed default"
            scope.error(Code.MISPLACED, message, node.target.span)
        elif phase_of(value) is not Phase.LOCAL or not reads_results_by_type(value) or any(unknown):
            message = "an attribute's default is computed from operands and other attributes"
            hint = "it may also read earlier defaults, and result types that are never inferred"
            scope.error(Code.MISPLACED, message, node.value.span, help=hint)
        else:
            defaults[field] = value
    return defaults


def implied_regions(symbol: Symbol) -> dict[Field, ImpliedRegion]:
    found, layout = {}, symbol.ask.layout(symbol)
    for node, scope in assignments(symbol, "default"):
        region = _names(node.target, scope, Role.REGION) and target_field(
            node.target, scope, Role.REGION
        )
        if not region:
            continue
        errors = scope.world.report.count
        ops = checking.check(node.value, scope.but(is_building=True))
        implied = ImpliedRegion(ops, node.value.span, any(map(is_payload, reachable(ops))))
        arguments = (each for each in scope.fields.values() if each.companion is region)
        if region not in layout.entry_regions or {*arguments} - {*layout.argument_types}:
            message = f"to be implied, `{region.name}` must declare the types of its arguments"
            hint = f"write `region {region.name}(a: x.type)`, or `{region.name}()` for none"
            scope.error(Code.MISPLACED, message, node.target.span, help=hint)
        elif scope.world.report.count == errors and ops != e.UNKNOWN:
            _check_implied(symbol, region, implied, scope)
        found[region] = implied
    return found


def _check_implied(symbol: Symbol, region: Field, implied: ImpliedRegion, scope: Scope) -> None:
    ops, span, methods = implied.ops, implied.span, functions.methods_of(symbol, "fn")
    constants = {each.python_name for each in methods if each.body and is_constant(each.body)}

    def without_own(node: Expr) -> Expr:
        field = node.field if isinstance(node, e.FieldRef) else None
        is_own = field and (field.companion is region or (field is region and implied.has_payload))
        is_method = (
            isinstance(node, e.Member) and node.base == scope.this and node.python_name in constants
        )
        return e.Variable(node.kind, "own") if is_own or is_method else node

    if not makes_ops(ops):
        hint = "write its last op as a call, as in `yield([arith.addi(a, b)])`"
        scope.error(Code.MISPLACED, "this makes no op", span, help=hint)
    elif not reads_results_by_type(e.transform(ops, without_own)):
        hint = "read no region, only the types of results, and only methods that are constant"
        message = "an implied region comes from its arguments, operands, attributes and types"
        scope.error(Code.MISPLACED, message, span, help=hint)


def _names(node: tree.Expr, scope: Scope, *roles: Role) -> bool:
    target, _ = scope.follow(node)
    field = scope.fields.get(target.text) if isinstance(target, tree.Name) else None
    return field is not None and field.role in roles


def default_lists(symbol: Symbol) -> dict[Field, Expr]:
    """`default types(xs) = ...;`, which only the constructor reads."""
    defaults = {}
    for node, scope in assignments(symbol, "default"):
        if not (target := _listed_by(node.target)):
            continue
        field = target_field(target, scope, Role.RESULT, Role.ARGUMENT)
        value = checking.expect(node.value, scope, k.ListKind(k.ANY_TYPE))
        if field and field.arity is not Arity.VARIADIC:
            scope.error(Code.MISPLACED, "only a variadic has a list of types", node.target.span)
        elif field and _is_computable(field, value, node, scope):
            defaults[field] = value
    return defaults


def _listed_by(target: tree.Expr) -> tree.Expr | None:
    """The `xs` of `types(xs)`."""
    if isinstance(target, tree.Call) and one_line(target.callee.span) == "types":
        return target.arguments[0] if len(target.arguments) == 1 else None
    return None


def _is_computable(field: Field, value: Expr, node: tree.Assignment, scope: Scope) -> bool:
    # A constructor has its operands, so it can also see where they come from.
    latest = Phase.STRUCTURE if field.role is Role.RESULT else Phase.LOCAL
    is_local = phase_of(value) <= latest and reads_results_by_type(value)
    if not is_local or field in e.fields_in(value):
        message = "a default type is computed from attributes and the types of other values"
        scope.error(Code.MISPLACED, message, node.value.span)
        return False
    return True


def value_names(symbol: Symbol) -> dict[Field, Expr]:
    """Of results and region arguments. A list of arguments may have a name for each."""
    names = {}
    for node, scope in assignments(symbol, "name"):
        field = target_field(node.target, scope, Role.RESULT, Role.ARGUMENT)
        value = checking.check(node.value, scope)
        is_listed = field and field.role is Role.ARGUMENT and isinstance(value.kind, k.ListKind)
        kind = k.ListKind(Scalar.STRING) if is_listed else k.OptionalKind(Scalar.STRING)
        value = coerce(value, kind, node.value.span, scope)
        if field:
            names[field] = value
    return names


def effects(symbol: Symbol) -> tuple[Effect, ...] | None:
    found: list[Effect] = []
    for node, outer in symbol.ask.body(symbol).listed("effects"):
        scope = outer.inside(symbol)
        head, targets = (node.callee, node.arguments) if isinstance(node, tree.Call) else (node, ())
        kind = one_line(head.span)
        if kind not in _EFFECTS:
            scope.offer(head.span, "effect", _EFFECTS)
            hint, fix = f"the effects are {listing(_EFFECTS)}", suggest(head.span, kind, _EFFECTS)
            scope.error(
                Code.UNKNOWN_NAME, f"`{kind}` is not an effect", head.span, help=hint, fix=fix
            )
        found += [_effect(kind, target, scope) for target in targets] or [Effect(kind, None)]
    return tuple(found) or None


def _effect(kind: str, node: tree.Expr, scope: Scope) -> Effect:
    named = scope.follow(node)[0]
    is_role = isinstance(named, tree.Name) and named.text in {"operands", "results"} - {
        *scope.fields
    }
    if isinstance(named, tree.Name | None) and not is_role:
        return Effect(kind, target_field(node, scope, Role.OPERAND, Role.RESULT))
    values = checking.expect(node, scope, k.ListKind(k.ANY_VALUE))
    return Effect(kind, None, values, one_line(node.span))


def implicit_terminator(body: bodies.Body) -> ClassRef | None:
    use = body.standard_trait("SingleBlockImplicitTerminator")
    if use is None:
        return None
    node, scope = argument_of(use)
    if node is None:
        return None
    if isinstance(node, tree.Constant):
        scope.error(
            Code.WRONG_KIND, "name the op without quotes, and import its dialect", node.span
        )
        return None
    kind = terms.constraint(node, scope).kind
    ref = k.sole_class(kind)
    if ref and ref.category is k.Category.OP and not ref.is_abstract:
        needed = [
            each.name
            for each in scope.ask.fields(scope.world.classes[ref]).values()
            if each.is_required and each.role is not Role.REGION
        ]
        if needed:
            message = (
                f"`{ref.name}` cannot be implicit, since it cannot do without {listing(needed)}"
            )
            scope.error(Code.INVALID_VALUE, message, node.span, help="use `SingleBlock` and a rule")
        return ref
    if k.category_of(kind) is k.Category.OP:
        scope.error(Code.WRONG_KIND, "an implicit terminator is one op", node.span)
    return None


def default_dialect(body: bodies.Body) -> str | None:
    use = body.standard_trait("DefaultDialect")
    if use is None:
        return None
    node, scope = argument_of(use)
    if isinstance(node, tree.Constant):
        return str(node.value)
    if node is None:
        return None
    name, known = one_line(node.span), ["builtin", scope.module.home.name, *scope.module.imports]
    if name not in known and not scope.module.has_failed_import:
        hint = f'import it, or write `"{name}"` in quotes'
        fix = suggest(node.span, name, known)
        scope.error(
            Code.UNKNOWN_NAME, f"there is no dialect named `{name}`", node.span, help=hint, fix=fix
        )
    return name


def target_field(node: tree.Expr, scope: Scope, *roles: Role) -> Field | None:
    target, inner = scope.follow(node)
    span = (target or node).span
    name = one_line(span)
    choices = {n: field for n, field in scope.fields.items() if field.role in roles}
    scope.refer(span, choices.get(name))
    scope.offer(node.span, "field", choices)
    if name not in choices and not scope.is_partial:
        nouns = " or ".join(role.value for role in roles)
        code = Code.WRONG_KIND if name in scope.fields else Code.UNKNOWN_NAME
        inner.error(
            code, f"`{name}` is not {article(nouns)}", span, fix=suggest(span, name, choices)
        )
    return choices.get(name)


def assignments(symbol: Symbol, keyword: str) -> Iterator[tuple[tree.Assignment, Scope]]:
    by_target: dict[str, list[tuple[tree.Assignment, Scope]]] = {}
    for node, scope in symbol.ask.body(symbol).each(tree.Assignment, keyword):
        by_target.setdefault(_target_text(node.target, scope), []).append((node, scope))
    for target, entries in by_target.items():
        if chosen := bodies.nearest(entries, f"`{keyword} {target}`"):
            yield chosen[0], chosen[1].inside(symbol)


def _target_text(target: tree.Expr, scope: Scope) -> str:
    """With the field that a generic stands for, so that a trait can be used for several."""
    if isinstance(target, tree.Member):
        return f"{_target_text(target.base, scope)}.{target.name.text}"
    if listed := _listed_by(target):
        return f"types({_target_text(listed, scope)})"
    return one_line((scope.follow(target)[0] or target).span)


def argument_of(use: bodies.TraitUse) -> tuple[tree.Expr | None, Scope]:
    generic: tree.Generic = use.symbol.declaration.generics[0]
    return use.scope.follow(generic.name)
