"""The `RULES` of each class. A rule, or a trait's run of them, that recurs is a constant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from irdef.model import expr as e
from irdef.model.constraint import Arity
from irdef.model.definitions import Item, Op, Phase, Rule
from irdef.model.expr import Expr
from irdef.model.partiality import profile_sets
from irdef.model.phases import goes_by_types, reads_values
from irdef.model.subjects import shown_fields

from .formulas import Formula
from .helpers import Helpers
from .literals import string, strings, tuple_of
from .unloaded import admitting_unloaded

_TEXT_OR_NAME = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.?\w+=?""")
_PHASES = {
    Phase.STRUCTURE: "verify",
    Phase.REGIONS: "verify_regions",
    Phase.SYMBOLS: "verify_symbols",
}
_UNTITLED = {"Rule": "require", "Validation": "validate"}


class _Written(NamedTuple):
    """Rules of one shape differ only in their titles and in the names of their fields."""

    title: str
    maker: str
    arguments: str
    fields: tuple[str, ...]
    shape: Hashable
    name: str  # for a constant


_Run = tuple[_Written, ...]  # the rules of a trait, or one of a class's own


def op_rules(helpers: Helpers, ops: Iterable[Op]) -> dict[Op, list[str]]:
    """Each op's line, if it has rules."""
    runs = {op: _runs(helpers, op) for op in ops}
    writer = _Writer(helpers, [run for each in runs.values() for run in each])
    return {op: _table(helpers, list(map(writer.run, own))) for op, own in runs.items()}


def item_rules(helpers: Helpers, item: Item) -> list[str]:
    """These are written out, since the class comes before any constant."""
    rules = (_written(helpers, each, item) for each in item.rules)
    return _table(helpers, [_made(helpers, each, True) for each in rules])


def _table(helpers: Helpers, codes: Sequence[str]) -> list[str]:
    return [f"RULES = {_call(helpers, 'rules', *codes)}"] if codes else []


def _call(helpers: Helpers, function: str, *arguments: str) -> str:
    return f"{helpers.names.support(function)}({', '.join(arguments)})"


def _made(helpers: Helpers, rule: _Written, needs_title: bool) -> str:
    if (needs_title and rule.title) or rule.maker not in _UNTITLED:
        return _call(helpers, rule.maker, string(rule.title), rule.arguments)
    return _call(helpers, _UNTITLED[rule.maker], rule.arguments)


class _Writer:
    def __init__(self, helpers: Helpers, runs: Sequence[_Run]) -> None:
        self._helpers = helpers
        self._uses = Counter(runs)
        self._shapes = Counter(rule.shape for run in self._uses for rule in run)
        self._firsts: dict[Hashable, _Written] = {}

    def run(self, run: _Run) -> str:
        first, *others = run
        if others:
            rules = (self._rule(each, False) for each in run)
            code = _call(self._helpers, "trait", string(first.title), *rules)
        else:
            code = self._rule(first, True)
        if self._uses[run] == 1 or code.isidentifier():
            return code
        return self._helpers.named(first.title if others else first.name, code)

    def _rule(self, rule: _Written, needs_title: bool) -> str:
        if self._shapes[rule.shape] == 1:
            return _made(self._helpers, rule, needs_title)
        first = self._firsts.setdefault(rule.shape, rule)
        name = self._helpers.named(first.name, _made(self._helpers, first, True))
        changes = list(map(string, rule.fields)) if rule.fields != first.fields else []
        changes += [f"title={string(rule.title)}"] * (needs_title and rule.title != first.title)
        return f"{name}.on({', '.join(changes)})" if changes else name


def _runs(helpers: Helpers, op: Op) -> list[_Run]:
    groups = groupby(op.rules, lambda each: each.trait or each)
    return [tuple(_written(helpers, each, op) for each in rules) for _, rules in groups]


def rule_frame(helpers: Helpers, rule: Rule) -> Formula:
    parts = rule.condition, *_shown(rule).values(), rule.message or e.NONE
    return Formula(helpers, parts)


def _shown(rule: Rule) -> dict[str, Expr]:
    """The runtime shows the fields themselves, and a block's arguments if there is no title."""
    known = {name for name, _ in shown_fields(rule.condition)}
    if not rule.title:
        single = (each for each in e.fields_in(rule.condition) if each.arity is Arity.ONE)
        known |= {f"types({each.name}.arguments)" for each in single}
    return {name: value for name, value in rule.shown if name not in known}


def _sides(rule: Rule) -> tuple[Expr, ...]:
    """Those of an equation whose failure shows them."""
    match rule.condition:
        case e.Compare(_, "==", left, right) if rule.title.count(" == ") == 1 and _shown(rule):
            return () if rule.phase is Phase.VALIDATE else (left, right)
    return ()


def _written(helpers: Helpers, rule: Rule, owner: Op | Item) -> _Written:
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
    elif isinstance(owner, Op) and not is_validation and reads_values(rule.condition):
        arguments.append("reads_values=True")
    if choices := profile_sets(rule.condition):
        arguments.append(f"choices={tuple_of(map(strings, choices))}")
    maker = "Validation" if is_validation else "Equation" if sides else "Rule"
    code, fields = ", ".join(arguments), tuple(field.python_name for field in frame.fields)
    shape = maker, _by_position(code, fields), rule.title if sides else ""  # which names the sides
    words = str(rule.message.value) if isinstance(rule.message, e.Const) else rule.title
    name = rule.trait.partition("<")[0] if rule.trait else words
    return _Written(rule.title, maker, code, fields, shape, name or "rule")


def _by_position(code: str, fields: Sequence[str]) -> str:
    return _TEXT_OR_NAME.sub(lambda x: f"${fields.index(x[0])}" if x[0] in fields else x[0], code)
