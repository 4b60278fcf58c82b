"""Terms: the constraints that fields, parameters and `is` tests are written with."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

import attrs

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import one_line
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import (
    Arity,
    Constraint,
    EnumSpelling,
    EnumStyle,
    ItemSpelling,
    Plain,
    Unprefixed,
    View,
)
from irdef.model.kinds import Scalar
from irdef.parser import tree

from .. import bodies
from ..queries import Term
from ..scope import Scope, split_application
from ..symbols import Sort, Symbol
from . import cases, checking, combinators, construction, refinements, standard, views
from .coercion import describe

MAX_SIZE = 5_000  # tests in one constraint, once every name in it is written out


UNKNOWN = Constraint(Scalar.UNKNOWN, e.TRUE, "unknown")
ANY_TYPE = combinators.of_kind(k.ANY_TYPE, "AnyType", ItemSpelling(k.Category.TYPE))
ANY_ATTRIBUTE = combinators.of_kind(k.ANY_ATTRIBUTE, "AnyAttr", ItemSpelling(k.Category.ATTRIBUTE))

_ATOMS = {
    constraint.text: constraint
    for constraint in (
        ANY_TYPE,
        ANY_ATTRIBUTE,
        combinators.of_kind(k.LOCATION, "LocationAttr", ItemSpelling(k.Category.ATTRIBUTE)),
        combinators.of_kind(k.ANY_OP, "AnyOp"),
        combinators.of_kind(k.ANY_VALUE, "Value"),
        combinators.of_kind(Scalar.INT, "int", Plain.INT),
        combinators.of_kind(Scalar.SIZE, "Size", Plain.SIZE),
        combinators.of_kind(Scalar.FLOAT, "float", Plain.FLOAT),
        combinators.of_kind(Scalar.BOOL, "bool", Plain.BOOL),
        combinators.of_kind(Scalar.STRING, "string", Plain.STRING),
        combinators.of_kind(Scalar.STRING, "symbol", Plain.SYMBOL),
        combinators.of_kind(Scalar.BYTES, "bytes"),
        combinators.of_kind(Scalar.MIXED, "IntOrValue"),
        combinators.of_kind(Scalar.REGION, "Region"),
        combinators.of_kind(Scalar.BLOCK, "Block"),
    )
}
_ARITIES = {
    "Optional": Arity.OPTIONAL,
    "OptionalAttr": Arity.OPTIONAL,
    "Variadic": Arity.VARIADIC,
    "VariadicRegion": Arity.VARIADIC,
    "VariadicSuccessor": Arity.VARIADIC,
    "VariadicOfVariadic": Arity.GROUPS,
    "Mixed": Arity.MIXED,
}
_CONTAINERS = (
    "List",
    "Separated",
    "Tuple",
    "Value",
    "SelfType",
    "SymbolRef",
    "Unquoted",
    "Prop",
    "Discardable",
    "Bare",
    "Unprefixed",
)
_NAMED_SORTS = (Sort.CONSTRAINT, Sort.ENUM, Sort.INTERFACE, Sort.FOREIGN)


def constraint(node: tree.Expr, scope: Scope) -> Constraint:
    """A term where no field is declared, so `Optional<T>` is a value that may be None."""
    found = term(node, scope)
    if found.arity is Arity.OPTIONAL:
        return combinators.optional(found.constraint)
    if found.arity is not Arity.ONE or found.is_self_type:
        scope.error(
            Code.MISPLACED,
            f"`{one_line(node.span)}` can only be the whole constraint of a field",
            node.span,
            help=None if found.is_self_type else "for a list, write `List<...>`",
        )
        return UNKNOWN
    return found.constraint


def term(node: tree.Expr, scope: Scope) -> Term:
    target, inner = scope.follow(node)
    if target is None or not inner.may_read(target):
        return Term(UNKNOWN)
    found = _term(target, inner)
    if found.constraint.size > MAX_SIZE:
        message = f"written out, this constraint is past the limit of {MAX_SIZE:,} tests"
        scope.error(Code.LIMIT, message, node.span, help="move part of it into a `fn`")
        return Term(UNKNOWN)
    return found


def _term(node: tree.Expr, scope: Scope) -> Term:
    head, arguments = split_application(node)
    match head:
        case tree.Name():
            return _name(head, arguments, node, scope)
        case tree.SigilName() if not arguments:
            symbol = construction.find_item(head, scope)
            return Term(_instance(symbol) if symbol else UNKNOWN)
        case tree.Binary(_, "|" | "&" as operator, left, right):
            combine = combinators.any_of if operator == "|" else combinators.all_of
            return Term(_combined(combine, [left, right], node, scope))
        case tree.ListOf(_, items) if items:
            return Term(_combined(combinators.any_of, items, node, scope))
        case tree.Where(_, base, condition):
            found = term(base, scope)
            confined = refinements.where(found.constraint, condition, scope.closed())
            return attrs.evolve(found, constraint=confined)
    return Term(_exactly(node, scope))


def _exactly(node: tree.Expr, scope: Scope) -> Constraint:
    value = checking.check(node, scope.closed())
    return combinators.exactly(value, one_line(node.span))


def _combined(
    combine: Callable[[Sequence[Constraint]], Constraint | None],
    nodes: Sequence[tree.Expr],
    whole: tree.Expr,
    scope: Scope,
) -> Constraint:
    parts = []
    for node in nodes:
        parts.append(constraint(node, scope))
        if scope.expanding and parts[-1].kind is Scalar.UNKNOWN:
            break  # or an expansion that doubles at each level would be followed to its end
    if any(part.kind is Scalar.UNKNOWN for part in parts):
        return UNKNOWN
    if combined := combine(parts):
        return combined
    kinds = " and ".join(dict.fromkeys(describe(part.kind) for part in parts))
    scope.error(Code.WRONG_KIND, f"one constraint cannot be on {kinds}", whole.span)
    return UNKNOWN


def _name(name: tree.Name, arguments: Sequence[tree.Expr], node: tree.Expr, scope: Scope) -> Term:
    symbol = scope.module.find(Sort.CONSTRAINT, name.text)
    if symbol and symbol.sort in _NAMED_SORTS:
        scope.refer(name.span, symbol)
        return _symbol(symbol, arguments, node, scope)
    if not arguments and name.text in _ATOMS:
        return Term(_ATOMS[name.text])
    if name.text in _ARITIES or name.text in _CONTAINERS:
        return _wrapper(name, arguments, node, scope)
    if not arguments and (
        standard.scalar_type(scope.world, name.text)
        or name.text in checking.CONSTANTS
        or cases.is_case_path(name.text, scope)
    ):
        return Term(_exactly(name, scope))
    if not arguments and (op := scope.module.find(Sort.OP, name.text)):
        scope.refer(name.span, op)
        return Term(_instance(op))
    if name.text in _ATOMS or name.text in scope.generics:
        scope.error(Code.WRONG_ARGUMENTS, f"`{name.text}` takes no arguments", node.span)
    elif name.text.split(".")[0] in (*scope.fields, *scope.variables):
        message = f"`{name.text}` is a value, but a constraint belongs here"
        scope.error(Code.WRONG_KIND, message, name.span, help="to compare two values, use `==`")
    else:
        also = [*_ATOMS, *_ARITIES, *_CONTAINERS, *standard.COMMON_SCALARS, *scope.generics]
        ops = scope.module.symbols[Sort.OP]
        scope.report_unknown(name, *_NAMED_SORTS, also=itertools.chain(also, ops))
    return Term(UNKNOWN)


def _symbol(symbol: Symbol, arguments: Sequence[tree.Expr], node: tree.Expr, scope: Scope) -> Term:
    if symbol.sort is Sort.CONSTRAINT and (arguments or symbol.declaration.generics):
        return _applied(symbol, arguments, node, scope)
    if arguments:
        scope.error(Code.WRONG_ARGUMENTS, f"`{symbol.name.text}` takes no arguments", node.span)
    if symbol.sort is Sort.CONSTRAINT:
        return scope.ask.term(symbol)
    if symbol.sort is Sort.ENUM:
        return Term(cases.constraint_of(symbol))
    return Term(_instance(symbol))


def _applied(symbol: Symbol, arguments: Sequence[tree.Expr], node: tree.Expr, scope: Scope) -> Term:
    """Outside any generic, one text has one meaning in a spec, so it is worked out once."""
    is_shared = not scope.generics and not scope.world.index  # an index needs every use
    known = scope.module.applied_constraints if is_shared else {}
    key, errors = node.span.text, scope.world.report.count
    if key in known:
        return known[key]
    inner = scope.expand(symbol, node.span, arguments)
    text = f"{symbol.name.text}<{', '.join(scope.written(a) for a in arguments)}>"
    found = declared(symbol, inner, text) if inner else Term(UNKNOWN)
    if scope.world.report.count == errors and found.companion is None:
        known[key] = found
    return found


def resolve_named(symbol: Symbol) -> Term:
    return declared(symbol, Scope(symbol.module), symbol.name.text)


def _instance(symbol: Symbol) -> Constraint:
    ask = symbol.ask
    ref = ask.ref(symbol)
    is_own = symbol.sort in (Sort.TYPE, Sort.ATTRIBUTE)
    kind = k.Instance((ref,))
    constraint = combinators.of_kind(kind, str(ref) if is_own else symbol.name.text)
    if not is_own:
        return constraint
    if symbol.sort is Sort.ATTRIBUTE and bodies.enum_base(symbol.declaration, Scope(symbol.module)):
        value = ask.fields(symbol).get("value")
        if value is None or len(ask.fields(symbol)) > 1:
            return constraint
        wrap = standard.construct(symbol, {"value": e.Subject(value.kind)})
        view = View(value.kind, e.Member(value.kind, e.Subject(kind), "value"), wrap)
        return attrs.evolve(constraint, view=view)
    if next(ask.body(symbol).each(tree.Field), None) is None:
        return attrs.evolve(constraint, fixed=standard.construct(symbol, {}))
    return constraint


def declared(symbol: Symbol, scope: Scope, text: str) -> Term:
    declaration: tree.Constraint = symbol.declaration
    found = term(declaration.term, scope)
    viewed = views.with_settings(found.constraint, declaration.body, scope)
    return attrs.evolve(found, constraint=attrs.evolve(viewed, text=text))


def _wrapper(
    name: tree.Name, arguments: Sequence[tree.Expr], node: tree.Expr, scope: Scope
) -> Term:
    arity = _ARITIES.get(name.text)
    has_companion = arity in (Arity.GROUPS, Arity.MIXED)
    companion = scope.follow(arguments[-1])[0] if has_companion and arguments else None
    is_well_formed = len(arguments) == 1 + has_companion or (name.text == "Tuple" and arguments)
    is_well_formed = is_well_formed or (name.text, len(arguments)) == ("Unprefixed", 2)
    if not is_well_formed or (has_companion and not isinstance(companion, tree.Name | None)):
        shape = "T, name_for_an_attribute" if has_companion else "T"
        scope.error(Code.WRONG_ARGUMENTS, f"this is written `{name.text}<{shape}>`", node.span)
        return Term(UNKNOWN)
    inner = constraint(arguments[0], scope)
    if inner.kind is Scalar.UNKNOWN:
        return Term(UNKNOWN, arity or Arity.ONE)
    if isinstance(inner.kind, k.OptionalKind) and (
        arity or name.text in ("SelfType", "Prop", "Discardable")
    ):
        scope.error(Code.MISPLACED, f"`{name.text}` cannot hold an `Optional`", node.span)
        return Term(UNKNOWN)
    if arity:
        return Term(inner, arity, companion if isinstance(companion, tree.Name) else None)
    if name.text == "Tuple":
        return Term(combinators.tuple_of([constraint(argument, scope) for argument in arguments]))
    if name.text == "Unquoted":
        return Term(_unquoted(inner, arguments[0].span, scope))
    if name.text == "Prop":
        return Term(attrs.evolve(inner, is_property=True))
    if name.text == "Discardable":
        return Term(attrs.evolve(inner, is_discardable=True))
    if name.text == "Bare":
        return Term(_bare(inner, arguments[0].span, scope))
    if name.text in ("List", "Separated"):
        return Term(combinators.list_of(inner, is_bracketed=name.text == "List"))
    wanted = k.ANY_OP if name.text == "SymbolRef" else k.ANY_TYPE
    if not k.fits(inner.kind, wanted):
        message = f"`{name.text}` takes {describe(wanted)}, not `{inner.text}`"
        scope.error(Code.WRONG_KIND, message, arguments[0].span)
        return Term(UNKNOWN)
    if name.text == "SymbolRef":
        return Term(
            attrs.evolve(standard.constraint(scope.world, "FlatSymbolRefAttr"), target=inner)
        )
    if name.text == "Unprefixed":
        return Term(_unprefixed(inner, arguments[1:], scope))
    if name.text == "Value":
        return Term(combinators.value_of(inner))
    return Term(inner, is_self_type=True)


def _unprefixed(types: Constraint, rest: Sequence[tree.Expr], scope: Scope) -> Constraint:
    only = constraint(rest[0], scope) if rest else None
    if only and not k.fits(only.kind, k.ANY_TYPE):
        message = f"the second argument of `Unprefixed` picks types, and `{only.text}` does not"
        scope.error(Code.WRONG_KIND, message, rest[0].span)
        return UNKNOWN
    unprefixed = Unprefixed(scope.module.home.name, only)
    return attrs.evolve(types, spelling=ItemSpelling(k.Category.TYPE, unprefixed=unprefixed))


def _bare(maps: Constraint, span: Span, scope: Scope) -> Constraint:
    if not k.fits(maps.kind, standard.constraint(scope.world, "AffineMapAttr").kind):
        scope.error(Code.WRONG_KIND, f"`Bare` takes affine maps, not `{maps.text}`", span)
        return UNKNOWN
    return attrs.evolve(maps, spelling=Plain.MAP)


def _unquoted(flags: Constraint, span: Span, scope: Scope) -> Constraint:
    enum = cases.enum_for(flags.kind, scope.world)
    if enum is None or enum.separator is None:
        scope.error(Code.WRONG_KIND, f"`Unquoted` takes flags, not `{flags.text}`", span)
        return UNKNOWN
    return attrs.evolve(flags, spelling=EnumSpelling(enum, EnumStyle.BARE))
