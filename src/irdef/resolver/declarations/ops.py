"""Ops."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irdef.diagnostics import Code, Span
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import PARTS, Field, Op, Phase, Role, Rule, Segments
from irdef.model.equations import Equation, equations_of
from irdef.model.expr import Expr
from irdef.model.format import Format
from irdef.model.inference import Planner, plan_construction
from irdef.model.kinds import Scalar
from irdef.model.phases import phase_of
from irdef.parser import tree

from .. import bodies
from ..expressions import checking
from ..formats.op_format import OpFormatReader
from ..formats.op_parsing import ParsePlan
from ..scope import Scope
from ..symbols import Module, Sort, Symbol
from . import functions, history, hooks, interfaces, items, op_details, rules
from .implied import implied_rules
from .meanings import meaning_of


def resolve_op(symbol: Symbol) -> Op:
    ask = symbol.ask
    body, ref = ask.body(symbol), ask.ref(symbol)
    found = ask.layout(symbol)
    every = tuple(found.by_name.values())
    declared = hooks.declared_hooks(body, ref.python_name, symbol.module)
    implied = list(implied_rules(found, e.This(k.Instance((ref,)))))
    op_rules = (*implied, *rules.resolve_rules(body, lambda scope: scope.inside(symbol)))
    equations = equations_of(every, op_rules)
    default_types = op_details.default_types(symbol)
    default_lists, names = op_details.default_lists(symbol), op_details.value_names(symbol)
    defaults = default_types | _having(Role.RESULT, default_lists)
    given_results, construction = plan_construction(every, equations, op_rules, defaults)
    computed = op_details.default_attributes(symbol, {*given_results} - {*default_types})
    defaults = default_types | {each: computed[each] for each in computed if each.is_required}
    _check_variadics(every, Scope(symbol.module))
    traits = _traits(body, symbol.module, declared)
    op = Op(
        ref=ref,
        fields=every,
        interfaces=interfaces.base_classes(symbol),
        methods=functions.methods_of(symbol, "fn"),
        span=symbol.name.span,
        doc=symbol.declaration.doc or next((str(t.declaration.doc) for t in _templates(body)), ""),
        rules=op_rules,
        builders=functions.methods_of(symbol, "builder"),
        hooks=declared,
        formerly=history.former_names(symbol),
        format=_format(symbol, "syntax" in declared, equations, op_rules, defaults),
        traits=tuple(sorted(traits)),
        trait_spans=traits,
        templates=tuple(each.name.text for each in _templates(body)),
        has_own_format=any(not scope.is_shared for _, scope in body.each(tree.Format)),
        segments={role: _segments(role, every, body) for role in PARTS},
        derived=frozenset(found.derived),
        default_types=default_types,
        default_lists=default_lists,
        argument_types=found.argument_types,
        argument_counts=found.argument_counts,
        entry_regions=tuple(found.entry_regions),
        implied_regions=ask.implied_regions(symbol),
        given_results=given_results,
        construction=construction,
        result_names=_having(Role.RESULT, names),
        argument_names=_having(Role.ARGUMENT, names),
        default_attributes=computed,
        effects=op_details.effects(symbol),
        implicit_terminator=op_details.implicit_terminator(body),
        default_dialect=op_details.default_dialect(body),
        demanded=interfaces.demanded(symbol),
        meaning=meaning_of(symbol),
        run_hook=hooks.run_hook(body, ref.python_name, symbol.module),
    )
    interfaces.check_conformance(symbol, (*op.fields, *op.methods))
    return op


def _having(role: Role, values: Mapping[Field, Expr]) -> dict[Field, Expr]:
    return {field: value for field, value in values.items() if field.role is role}


def _traits(body: bodies.Body, module: Module, hooked: frozenset[str]) -> dict[str, Span]:
    uses = (use for use in reversed(body.traits.values()) if use.symbol.sort is Sort.TRAIT)
    traits = {use.symbol.full_name: use.scope.expanding[0][1] for use in uses}
    if module.is_first_import and "effects" not in hooked and not any(body.listed("effects")):
        # It dropped effects that are written in C++ without a word, and kept this trait.
        traits.pop("RecursiveMemoryEffects", None)
    return traits


def _templates(body: bodies.Body) -> list[Symbol]:
    return [use.symbol for use in body.traits.values() if use.symbol.sort is Sort.TEMPLATE]


def _format(
    symbol: Symbol,
    has_hook: bool,
    equations: Sequence[Equation],
    op_rules: Sequence[Rule],
    defaults: Mapping[Field, Expr],
) -> Format | None:
    written = items.written_format(symbol, has_hook)
    if "-" in symbol.name.text and (written or has_hook):
        message = "IR has a name with a dash only in quotes, so this op has only the generic form"
        Scope(symbol.module).error(Code.MISPLACED, message, symbol.name.span)
    if written is None or written[0].elements is None:
        return None
    node, scope = written
    found = symbol.ask.layout(symbol)
    # The parser may meet a value before the op that gives it.
    defaults = {f: t for f, t in defaults.items() if phase_of(t) is Phase.LOCAL}
    default_types = {each: defaults[each] for each in defaults if each.is_value}
    reader = OpFormatReader(symbol, found, default_types, scope)
    elements = reader.read(node.elements or (), node.text_span)
    has_broken_rule = any(
        part.kind is Scalar.UNKNOWN or part == checking.UNKNOWN_TRUTH
        for rule in op_rules
        for part in e.walk(rule.condition)
    )
    if not reader.is_readable or has_broken_rule:
        return None
    planner = Planner(equations, op_rules, is_parser=True)
    return ParsePlan(elements, planner, defaults, found.argument_types, scope).complete(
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
