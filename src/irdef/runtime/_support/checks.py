"""The checks of a class of op, one function for each phase of the verifier.

Most read only types and attributes, so a context remembers which combinations of those passed.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import repeat
from typing import TYPE_CHECKING, Any

from .._errors import VerifyError
from .layout import Layout
from .rules import checker
from .schema import Schema, check_values

if TYPE_CHECKING:
    from .op import Op

Check = Callable[[Any], None]

_MOST_REMEMBERED = 16384
_FEWEST_WORTH_A_KEY = 3  # rules of the phase `verify`; fewer take less time than their key


def local_check(cls: type[Op]) -> Check:
    """Counts, constraints and local rules."""
    schema, rules = cls._SCHEMA, cls._LOCAL_RULES
    steps: list[Check] = [_refuse_former_names] if cls._FORMERLY else []
    steps.append(_fields_check(schema))
    check = _in_turn([*steps, checker(cls, rules)] if rules else steps)
    has_constraints = schema.attributes or schema.operands.restricted or schema.results.restricted
    if "Symbol" in cls.TRAITS or not (rules or has_constraints):  # a symbol's name seldom recurs
        return check
    always = [rule for rule in rules if rule.reads_values]
    return _remembering(_signature, check, checker(cls, always) if always else None)


def later_check(cls: type[Op], phase: str, hook: Check | None) -> Check | None:
    """The rules of a phase, and then its hook. None if there is nothing to do."""
    schema = cls._SCHEMA  # which defines the accessors that rules read
    is_first = phase == "verify"
    phases = (phase, "verify_types") if is_first else (phase,)
    rules = [rule for rule in cls.RULES if rule.phase in phases]
    always = [rule for rule in rules if rule.phase == phase]
    steps: list[Check] = []
    if is_first and schema.structure:
        steps.append(_structure_check(schema))
    if len(rules) - len(always) >= _FEWEST_WORTH_A_KEY and "Symbol" not in cls.TRAITS:
        rest = checker(cls, always) if always else None
        steps.append(_remembering(_signature_with_regions, checker(cls, rules), rest))
    elif rules:
        steps.append(checker(cls, rules))
    steps += [hook] if hook else []
    return _in_turn(steps) if steps else None


def _fields_check(schema: Schema) -> Check:
    """The counts of an op's parts, and the constraints on its attributes and values."""
    operands, results, _, _ = layouts = schema.layouts.values()
    is_sized = any(layout.sizes for layout in layouts)
    known: dict[tuple[int, ...], list[Any]] = {}

    def check(op: Op) -> None:
        attributes = op._attributes
        counts = len(op._operands), len(op._results), len(op._regions), len(op._successors)
        if (cuts := known.get(counts)) is None:
            cuts = [*map(Layout.cuts, layouts, counts, repeat(attributes))]
            if not is_sized:
                known[counts] = cuts
        if attributes or schema.needs_attributes:
            schema.check_attributes(attributes)
        if operands.restricted:
            check_values(operands, op._operands, cuts[0], attributes)
        if results.restricted:
            check_values(results, op._results, cuts[1], attributes)

    return check


def _structure_check(schema: Schema) -> Check:
    """The constraints on an op's regions and successors."""

    def check(op: Op) -> None:
        for get, field in schema.structure:
            for item in (get(op),) if field.arity == "one" else get(op):
                if not field.constraint.test(item):
                    raise field.mismatch(item)

    return check


def _in_turn(steps: list[Check]) -> Check:
    def check(op: Op) -> None:
        for step in steps:
            step(op)

    vars(check)["steps"] = tuple(steps)  # for the verifier to call itself
    return check if len(steps) > 1 else steps[0]


def _remembering(key_of: Callable[[Op], list[object]], whole: Check, rest: Check | None) -> Check:
    """Once an op has passed the `whole`, one with the same key needs only the `rest`."""

    def check(op: Op) -> None:
        key, passed = tuple(key_of(op)), op._context._passed
        if key not in passed:
            whole(op)
            if len(passed) >= _MOST_REMEMBERED:
                passed.clear()
            passed.add(key)
        elif rest:
            rest(op)

    return check


def _signature(op: Op) -> list[object]:
    key: list[object] = [type(op), len(op._regions), len(op._successors)]
    for value in op._operands:
        key.append(value._type)
    key.append(None)
    for result in op._results:
        key.append(result._type)
    if attributes := op._attributes:
        key += attributes
        key += attributes.values()
    return key


def _signature_with_regions(op: Op) -> list[object]:
    """Also how many blocks each has, and the types of its arguments."""
    key = _signature(op)
    key.append(None)
    for region in op._regions:
        key.append(region._length)
        for argument in region.arguments:
            key.append(argument._type)
    return key


def _refuse_former_names(op: Op) -> None:
    """Such an attribute would read back under the new name."""
    for old, new in op._FORMERLY.items():
        if old in op._attributes:
            raise VerifyError(f"cannot hold `{old}`, which is now called `{new}`")
