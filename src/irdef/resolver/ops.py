"""Ops."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from irdef.diagnostics import Code
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Effect, Field, Op, Phase, Role, Rule, Segments
from irdef.model.expr import Expr
from irdef.model.format import Format
from irdef.model.kinds import ClassRef, Scalar
from irdef.parser import tree

from . import (
    bodies,
    classes,
    expressions,
    fields,
    functions,
    hooks,
    interfaces,
    items,
    rules,
    terms,
)
from .equations import Equation, equations_of
from .implied import implied_rules
from .inference import Planner, plan_construction, reads_results_by_type
from .op_format import OpFormatReader
from .op_parsing import ParsePlan
from .report import article, listing, one_line, suggest
from .scope import Scope
from .symbols import Sort, Symbol

_EFFECTS = ("read", "write", "allocate", "free")


def op_of(symbol: Symbol) -> Op:
    body, ref = bodies.body_of(symbol), classes.ref_of(symbol)
    found = fields.resolved_fields(symbol)
    every = tuple(found.by_name.values())
    declared = hooks.declared_hooks(body, ref.python_name, symbol.module)
    implied = list(implied_rules(found, e.This(k.Instance((ref,)))))
    op_rules = (*implied, *rules.resolve_rules(body, partial(classes.inside, symbol)))
    equations = equations_of(every, op_rules)
    default_types = _default_types(symbol)
    given_results, construction = plan_construction(every, equations, op_rules, default_types)
    _check_variadics(every, Scope(symbol.module))
    op = Op(
        ref=ref,
        fields=every,
        interfaces=interfaces.base_classes(symbol),
        methods=functions.methods_of(symbol, "fn"),
        span=symbol.name.span,
        doc=symbol.declaration.doc or _template_doc(body),
        rules=op_rules,
        builders=functions.methods_of(symbol, "builder"),
        hooks=declared,
        format=_format(symbol, "syntax" in declared, equations, op_rules, default_types),
        traits=tuple(
            sorted(
                {u.symbol.full_name for u in body.traits.values() if u.symbol.sort is Sort.TRAIT}
            )
        ),
        segments={role: _segments(role, every, body) for role in (Role.OPERAND, Role.RESULT)},
        derived=frozenset(found.derived),
        default_types=default_types,
        argument_types=found.argument_types,
        entry_regions=tuple(found.entry_regions),
        given_results=given_results,
        construction=construction,
        result_names=_result_names(symbol),
        effects=_effects(symbol),
        implicit_terminator=_implicit_terminator(body),
        default_dialect=_default_dialect(body),
    )
    interfaces.check_conformance(symbol, (*op.fields, *op.methods))
    return op


def _template_doc(body: bodies.Body) -> str:
    templates = (use.symbol for use in body.traits.values() if use.symbol.sort is Sort.TEMPLATE)
    return next((str(template.declaration.doc) for template in templates), "")


def _format(
    symbol: Symbol,
    has_hook: bool,
    equations: Sequence[Equation],
    op_rules: Sequence[Rule],
    default_types: Mapping[Field, Expr],
) -> Format | None:
    written = items.written_format(symbol, has_hook)
    if written is None or written[0].elements is None:
        return None
    node, scope = written
    found = fields.resolved_fields(symbol)
    reader = OpFormatReader(symbol, found, default_types, scope)
    elements = reader.read(node.elements or (), node.text_span)
    has_broken_rule = any(
        part.kind is Scalar.UNKNOWN or part == expressions.UNKNOWN_TRUTH
        for rule in op_rules
        for part in e.walk(rule.condition)
    )
    if not reader.is_readable or has_broken_rule:
        return None
    planner = Planner(equations, op_rules, is_parser=True)
    return ParsePlan(elements, planner, default_types, found.argument_types, scope).complete(
        node.text_span
    )


def _check_variadics(every: Sequence[Field], scope: Scope) -> None:
    for role in (Role.REGION, Role.SUCCESSOR):
        variadic = [field for field in every if field.role is role and field.arity is not Arity.ONE]
        for field in variadic[1:]:
            scope.error(
                Code.MISPLACED, f"an op can have only one variadic {role.value}", field.span
            )


def _segments(role: Role, every: Sequence[Field], body: bodies.Body) -> Segments:
    varying = sum(field.role is role and field.arity is not Arity.ONE for field in every)
    noun = role.value.title()
    if body.standard_trait(f"AttrSized{noun}Segments"):
        return Segments.SIZED
    if varying < 2:
        return Segments.ONE_VARIADIC if varying else Segments.FIXED
    return Segments.EQUAL if body.standard_trait(f"SameVariadic{noun}Size") else Segments.SIZED


def _field(node: tree.Expr, scope: Scope, *roles: Role) -> Field | None:
    target, inner = scope.follow(node)
    name = one_line((target or node).span)
    choices = {n: field for n, field in scope.fields.items() if field.role in roles}
    scope.refer((target or node).span, choices.get(name))
    scope.offer(node.span, "field", choices)
    if name not in choices and not scope.is_partial:
        nouns = " or ".join(role.value for role in roles)
        code = Code.WRONG_KIND if name in scope.fields else Code.UNKNOWN_NAME
        span = (target or node).span
        inner.error(
            code, f"`{name}` is not {article(nouns)}", span, fix=suggest(span, name, choices)
        )
    return choices.get(name)


def _assignments(symbol: Symbol, keyword: str) -> Iterator[tuple[tree.Assignment, Scope]]:
    by_target: dict[str, list[tuple[tree.Assignment, Scope]]] = {}
    for node, scope in bodies.body_of(symbol).each(tree.Assignment, keyword):
        by_target.setdefault(one_line(node.target.span), []).append((node, scope))
    for target, entries in by_target.items():
        if chosen := bodies.nearest(entries, f"`{keyword} {target}`"):
            yield chosen[0], classes.inside(symbol, chosen[1])


def _default_types(symbol: Symbol) -> dict[Field, Expr]:
    defaults = {}
    for node, scope in _assignments(symbol, "default"):
        target = node.target
        if not isinstance(target, tree.Member) or target.name.text != "type":
            hint = "an attribute's default goes after its constraint: `attr n: I64Attr = 1;`"
            scope.error(
                Code.MISPLACED,
                "this is written `default value.type = ...;`",
                target.span,
                help=hint,
            )
            continue
        field = _field(target.base, scope, Role.OPERAND, Role.RESULT)
        value = expressions.expect(node.value, scope, k.ANY_TYPE)
        is_local = rules.phase_of(value) is Phase.LOCAL and reads_results_by_type(value)
        if field and field.arity is not Arity.ONE:
            scope.error(Code.MISPLACED, "only a single value has a default type", target.span)
        elif not is_local or field in e.fields_in(value):
            message = "a default type is computed from attributes and the types of other values"
            scope.error(Code.MISPLACED, message, node.value.span)
        elif field:
            defaults[field] = value
    return defaults


def _result_names(symbol: Symbol) -> dict[Field, Expr]:
    names = {}
    for node, scope in _assignments(symbol, "name"):
        field = _field(node.target, scope, Role.RESULT)
        value = expressions.expect(node.value, scope, k.OptionalKind(Scalar.STRING))
        if field:
            names[field] = value
    return names


def _effects(symbol: Symbol) -> tuple[Effect, ...] | None:
    effects: list[Effect] = []
    for node, outer in bodies.body_of(symbol).listed("effects"):
        scope = classes.inside(symbol, outer)
        head, targets = (node.callee, node.arguments) if isinstance(node, tree.Call) else (node, ())
        kind = one_line(head.span)
        if kind not in _EFFECTS:
            scope.offer(head.span, "effect", _EFFECTS)
            hint, fix = f"the effects are {listing(_EFFECTS)}", suggest(head.span, kind, _EFFECTS)
            scope.error(
                Code.UNKNOWN_NAME, f"`{kind}` is not an effect", head.span, help=hint, fix=fix
            )
        chosen = [_field(target, scope, Role.OPERAND, Role.RESULT) for target in targets]
        effects += (Effect(kind, field) for field in chosen or [None])
    return tuple(effects) or None


def _argument_of(use: bodies.TraitUse) -> tuple[tree.Expr | None, Scope]:
    generic: tree.Generic = use.symbol.declaration.generics[0]
    return use.scope.follow(generic.name)


def _implicit_terminator(body: bodies.Body) -> ClassRef | None:
    use = body.standard_trait("SingleBlockImplicitTerminator")
    node, scope = _argument_of(use) if use else (None, None)
    if node is None or scope is None:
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
            for each in fields.fields_of(scope.world.classes[ref]).values()
            if each.is_required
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


def _default_dialect(body: bodies.Body) -> str | None:
    use = body.standard_trait("DefaultDialect")
    node, scope = _argument_of(use) if use else (None, None)
    if isinstance(node, tree.Constant):
        return str(node.value)
    if node is None or scope is None:
        return None
    name, known = one_line(node.span), ["builtin", scope.module.home.name, *scope.module.imports]
    if name not in known and not scope.module.has_failed_import:
        hint = f'import it, or write `"{name}"` in quotes'
        fix = suggest(node.span, name, known)
        scope.error(
            Code.UNKNOWN_NAME, f"there is no dialect named `{name}`", node.span, help=hint, fix=fix
        )
    return name
