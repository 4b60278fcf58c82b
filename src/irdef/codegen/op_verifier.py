"""The methods that verify and validate an op."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model.definitions import PARTS, Op, Phase, Role, Segments

from . import checks
from .frame import Frame
from .helpers import Helpers, profiles_parameter
from .methods import call_own_hook
from .op_frames import (
    MethodFrame,
    layout_of,
    needs_splitting,
    slot_of,
)
from .views import FunctionView

_LATER_PHASES = {
    Phase.STRUCTURE: "verify",
    Phase.REGIONS: "verify_regions",
    Phase.SYMBOLS: "verify_symbols",
}


def verifying_methods(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    yield _check(helpers, op)
    yield from _later_checks(helpers, op)
    yield from _violations(helpers, op)


def _check(helpers: Helpers, op: Op) -> FunctionView:
    frame = MethodFrame(helpers, op)
    _check_counts(frame, op)
    for role in PARTS:
        if needs_splitting(op, role):
            frame.line(f"self.{layout_of(role)}.split(self.{slot_of(role)}, self._attributes)")
    for field in op.having(Role.ATTRIBUTE):
        checks.check_attribute(frame, field, "self._attributes")
    start = len(frame.lines)
    for field in op.having(Role.OPERAND) + op.having(Role.RESULT):
        checks.check_field(frame, field)
    for rule in op.rules:
        if rule.phase is Phase.LOCAL:
            checks.check_rule(frame, rule)
    for field in op.having(Role.OPERAND):
        if field.companion and field not in frame.fetched:
            # Reading it is what checks that the operands and the integers agree.
            frame.lines.insert(start, f"_ = self.{field.python_name}")
    frame.fetch(start)
    if not frame.lines:
        frame.line("pass")
    return frame.finish("_check", ["self"])


def _check_counts(frame: Frame, op: Op) -> None:
    counts = {role: len(op.having(role)) for role in PARTS if op.segments[role] is Segments.FIXED}
    length = frame.names.python("len")
    wrong = (
        f"{length}(self.{slot_of(role)}) != {count}" if count else f"self.{slot_of(role)}"
        for role, count in counts.items()
    )
    if counts:
        wanted = (f"{role.value}s={count}" for role, count in counts.items())
        frame.guard(" or ".join(wrong), f"raise {frame.call('wrong_counts', 'self', *wanted)}")


def _later_checks(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    for phase, hook in _LATER_PHASES.items():
        frame = MethodFrame(helpers, op)
        if phase is Phase.STRUCTURE:
            for field in op.having(Role.REGION) + op.having(Role.SUCCESSOR):
                checks.check_field(frame, field)
        for rule in op.rules:
            if rule.phase is phase:
                checks.check_rule(frame, rule)
        if hook in op.hooks:
            frame.line(call_own_hook(frame, op.ref, hook))
        frame.fetch()
        if frame.lines:
            yield frame.finish(f"_{hook}", ["self"])


def _violations(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if validations := [rule for rule in op.rules if rule.phase is Phase.VALIDATE]:
        frame, names = MethodFrame(helpers, op), helpers.names
        profiles = profiles_parameter(frame)
        for rule in validations:
            checks.yield_violations(frame, rule)
        frame.fetch()
        yield frame.finish(
            "_violations", ["self", profiles], f"{names.typing('Iterator')}[{names.python('str')}]"
        )
