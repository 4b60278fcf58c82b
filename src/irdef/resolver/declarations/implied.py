"""The rules that follow from how an op's fields are declared."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics.phrases import counted
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Role, Rule
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Scalar
from irdef.model.phases import phase_of
from irdef.model.subjects import field_ref, shown_fields, types_of_field

from ..expressions.combinators import satisfies
from ..expressions.terms import ANY_TYPE
from ..queries import Fields

_VALUES = k.ListKind(k.ANY_VALUE)


def implied_rules(found: Fields, this: Expr) -> Iterator[Rule]:
    for field in found.by_name.values():
        if field.role is Role.ATTRIBUTE and field.constraint.target:
            yield _symbol_rule(field, this)
        elif field.role is Role.SUCCESSOR and field.companion:
            yield _forwarding_rule(field, field.companion)
    for region in found.entry_regions:
        yield from _argument_rules(region, found)


def _rule(field: Field, condition: Expr, text: str, *shown: tuple[str, Expr]) -> Rule:
    values = dict((*shown_fields(condition), *shown))
    message = e.Const(Scalar.STRING, text)
    return Rule(condition, "", message, phase_of(condition), tuple(values.items()), field.span)


def _symbol_rule(field: Field, this: Expr) -> Rule:
    name, target = field_ref(field), field.constraint.target or field.constraint
    is_optional = isinstance(name.kind, k.OptionalKind)
    present = e.Narrow(Scalar.STRING, name, is_proven=True) if is_optional else name
    test = satisfies(e.Intrinsic(k.ANY_OP, Primitive.LOOKUP, (this, present)), target)
    if is_optional:
        test = fold.logic("or", [fold.compare("==", name, e.NONE), test])
    return _rule(field, test, f"`{field.name}` must name a `{target.text}`")


def _argument_types(block: Expr) -> Expr:
    return fold.types_of(e.Member(_VALUES, block, "arguments"))


def _forwarding_rule(successor: Field, operand: Field) -> Rule:
    blocks, values = field_ref(successor), field_ref(operand)
    passed, wanted = fold.types_of(fold.listed(values)), _argument_types(blocks)
    if successor.arity is Arity.VARIADIC:
        group, block = e.Variable(_VALUES, "group"), e.Variable(Scalar.BLOCK, "block")
        kind = k.ListKind(wanted.kind)
        passed = e.Comprehension(kind, fold.types_of(group), (group,), values)
        wanted = e.Comprehension(kind, _argument_types(block), (block,), blocks)
    text = f"`{operand.name}` must match the arguments of `{successor.name}`"
    shown = (f"types({successor.name}.arguments)", wanted)
    return _rule(successor, fold.compare("==", passed, wanted), text, shown)


def _argument_rules(region: Field, found: Fields) -> Iterator[Rule]:
    arguments = [
        f for f in found.by_name.values() if f.role is Role.ARGUMENT and f.companion is region
    ]
    singles = sum(argument.arity is Arity.ONE for argument in arguments)
    is_exact = singles == len(arguments)
    actual = e.Member(_VALUES, field_ref(region), "arguments")
    count = fold.compare("==" if is_exact else ">=", fold.length(actual), fold.integer(singles))
    if is_exact or singles:
        text = (
            f"`{region.name}` takes {'' if is_exact else 'at least '}{counted(singles, 'argument')}"
        )
        yield _rule(region, count, text, (f"types({region.name}.arguments)", fold.types_of(actual)))
    for argument in arguments:
        types, constraint = types_of_field(argument), argument.constraint
        if (length := found.argument_counts.get(argument)) and argument not in found.argument_types:
            test = fold.compare("==", fold.length(types), length)
            yield _rule(
                argument, test, f"`{region.name}` has too few arguments for `{argument.name}`"
            )
        if (wanted := found.argument_types.get(argument)) and wanted != constraint.fixed:
            test = fold.compare("==", types, wanted)
        elif constraint.test == ANY_TYPE.test:
            continue
        elif argument.arity is Arity.ONE:
            test = satisfies(types, constraint)
        else:
            each = e.Variable(constraint.kind, "type")
            tests = e.Comprehension(
                k.ListKind(Scalar.BOOL), satisfies(each, constraint), (each,), types
            )
            test = e.Intrinsic(Scalar.BOOL, Primitive.ALL, (tests,))
        yield _rule(
            argument, test, f"the region argument `{argument.name}` must be `{constraint.text}`"
        )
