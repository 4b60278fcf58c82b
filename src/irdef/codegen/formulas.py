"""Rules, and the other lambdas over the fields of an op, a type or an attribute."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from irdef.model import expr as e
from irdef.model.definitions import Field, Item, Op, Phase, Rule
from irdef.model.expr import Expr
from irdef.model.partiality import needs_context, profile_sets
from irdef.model.phases import goes_by_types, reads_values
from irdef.model.subjects import shown_fields

from .frame import Frame
from .helpers import Helpers
from .literals import string, strings, tuple_of
from .unloaded import admitting_unloaded

_TEXT_OR_NAME = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.?\w+=?""")
_PHASES = {
    Phase.STRUCTURE: "verify",
    Phase.REGIONS: "verify_regions",
    Phase.SYMBOLS: "verify_symbols",
}


class Formula(Frame):
    """Lambdas whose parameters name what some expressions read: `self`, fields and `context`."""

    def __init__(self, helpers: Helpers, exprs: Iterable[Expr]) -> None:
        exprs = list(exprs)
        self.fields = list(dict.fromkeys(field for each in exprs for field in e.fields_in(each)))
        self.needs_context = any(map(needs_context, exprs))
        has_self = any(isinstance(node, e.This) for each in exprs for node in e.walk(each))
        names = [field.python_name for field in self.fields]
        self.parameters = ["self"] * has_self + names + ["context"] * self.needs_context
        super().__init__(helpers, self.parameters)

    def value(self, field: Field) -> str:
        return field.python_name

    def function(self, code: str) -> str:
        return f"lambda {', '.join(self.parameters)}".rstrip() + f": {code}"


def formula(helpers: Helpers, value: Expr) -> str:
    frame = Formula(helpers, [value])
    return frame.function(frame.code(value))


def rule_frame(helpers: Helpers, rule: Rule) -> Formula:
    parts = rule.condition, *_shown(rule).values(), rule.message or e.NONE
    return Formula(helpers, parts)


def _shown(rule: Rule) -> dict[str, Expr]:
    """The runtime shows the fields themselves."""
    known = dict(shown_fields(rule.condition))
    return {name: value for name, value in rule.shown if name not in known}


def _sides(rule: Rule) -> tuple[Expr, ...]:
    """Those of an equation whose failure shows them."""
    match rule.condition:
        case e.Compare(_, "==", left, right) if rule.title.count(" == ") == 1 and _shown(rule):
            return () if rule.phase is Phase.VALIDATE else (left, right)
    return ()


def _rule(helpers: Helpers, rule: Rule, owner: Op | Item) -> str:
    is_op = isinstance(owner, Op)
    frame, is_validation = rule_frame(helpers, rule), rule.phase is Phase.VALIDATE
    if is_validation:
        frame.parameters.insert(0, frame.locals.name("profiles"))
    sides, holds = _sides(rule), admitting_unloaded(rule.condition, helpers.dialect)
    condition = tuple_of(map(frame.code, sides)) if sides else frame.code(holds)
    arguments = [frame.function(condition)]
    if rule.message:
        message = frame.code(rule.message)
        arguments.append(message if isinstance(rule.message, e.Const) else frame.function(message))
    if (shown := _shown(rule)) and not sides:
        entries = ", ".join(f"{string(name)}: {frame.code(each)}" for name, each in shown.items())
        arguments.append(f"shows={frame.function(f'{{{entries}}}')}")
    is_structural = rule.phase is Phase.STRUCTURE
    if is_structural and isinstance(owner, Op) and goes_by_types(owner, holds):
        arguments.append('phase="verify_types"')
    elif rule.phase in _PHASES:
        arguments.append(f"phase={string(_PHASES[rule.phase])}")
    elif is_op and not is_validation and reads_values(rule.condition):
        arguments.append("reads_values=True")
    if choices := profile_sets(rule.condition):
        arguments.append(f"choices={tuple_of(map(strings, choices))}")
    maker = "Validation" if is_validation else "Equation" if sides else "Rule"
    code = frame.call(maker, string(rule.title), *arguments)
    if not is_op or not (rule.trait or helpers.rule_uses[rule.span] > 1):
        return code
    if code not in helpers.made:
        fields = [field.python_name for field in frame.fields]
        shape = Rule, _by_position(frame.call(maker, *arguments), fields)
        if (first := helpers.made.get(shape)) and not sides:
            code = f"{first}.on({', '.join(map(string, [rule.title, *fields]))})"
        name = helpers.named(rule.trait or rule.title or "rule", code)
        helpers.made.setdefault(shape, name)
    return helpers.made[code]


def _by_position(code: str, fields: Sequence[str]) -> str:
    """Rules that differ only in the names of their fields give the same text."""
    return _TEXT_OR_NAME.sub(lambda x: f"${fields.index(x[0])}" if x[0] in fields else x[0], code)


def rules_table(helpers: Helpers, owner: Op | Item) -> list[str]:
    codes = [_rule(helpers, rule, owner) for rule in owner.rules]
    return [f"RULES = {helpers.names.support('rules')}({', '.join(codes)})"] if codes else []
