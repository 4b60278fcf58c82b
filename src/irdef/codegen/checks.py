"""The statements that check constraints and rules."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator

import attrs

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Role, Rule
from irdef.model.expr import Expr
from irdef.model.kinds import Scalar
from irdef.model.naming import attribute_name
from irdef.model.partiality import is_partial, profile_sets

from .expressions import Emitter
from .frame import Frame
from .literals import string, strings, tuple_of
from .unloaded import with_benefit_of_doubt

_ALWAYS_MET = (k.ANY_TYPE, Scalar.REGION, Scalar.BLOCK)


def _failure(frame: Frame, field: Field, subject: str) -> str:
    """The condition that `subject` fails the field's constraint."""
    outer, frame.subject = frame.subject, subject
    test = e.Satisfies(Scalar.BOOL, e.Subject(field.constraint.kind), field.constraint)
    code = frame.code(fold.negate(with_benefit_of_doubt(test, frame.helpers.dialect)))
    frame.subject = outer
    return code


def is_checked(field: Field) -> bool:
    test = field.constraint.test
    is_ir = field.role not in (Role.ATTRIBUTE, Role.PARAMETER)
    return not (is_ir and isinstance(test, e.IsA) and test.wanted in _ALWAYS_MET)


def check_one(frame: Frame, field: Field, subject: str, optional: str | None = None) -> None:
    """Check one item of a field: its type, if it is a value. It passes if `optional` is None."""
    condition = _failure(frame, field, subject)
    what = string(f"{field.role.value} `{field.name}`")
    error = frame.call("mismatch", what, string(field.constraint.text), subject)
    frame.guard(
        f"{optional} is not None and {condition}" if optional else condition, f"raise {error}"
    )


def check_each(frame: Frame, field: Field, items: str, suffix: str = "") -> None:
    item = frame.locals.name(
        (field, "item"),
        field.python_name.removesuffix("s") if field.python_name[1:].endswith("s") else "each",
    )
    with frame.block(f"for {item} in {items}"):
        check_one(frame, field, item + suffix)


def check_field(frame: Frame, field: Field) -> None:
    """Check an operand, result, region or successor."""
    if not is_checked(field):
        return
    suffix = ".type" if field.is_value else ""
    if types := frame.types(field):
        check = check_one if field.arity is Arity.ONE else check_each
        check(frame, field, types)
    elif field.arity in (Arity.ONE, Arity.OPTIONAL):
        value = frame.value(field)
        check_one(frame, field, value + suffix, value if field.arity is Arity.OPTIONAL else None)
    else:
        check_each(frame, field, frame.code(fold.listed(e.FieldRef(field.kind, field))), suffix)


def check_attribute(frame: Frame, field: Field, attributes: str) -> str:
    """Fetch an attribute into a variable, check it, and give the variable's name."""
    local = frame.locals.fresh(attribute_name(field.name))
    frame.line(f"{local}: {frame.names.typing('Any')} = {attributes}.get({string(field.name)})")
    check_one(frame, field, local, None if field.is_required else local)
    return local


def _values(frame: Frame, shown: Iterable[tuple[str, Expr]]) -> str:
    return f"{{{', '.join(f'{string(name)}: {frame.code(value)}' for name, value in shown)}}}"


@contextlib.contextmanager
def answering(
    frame: Frame,
    parts: Iterable[Expr],
    rule: str,
    shown: Iterable[tuple[str, Expr]] = (),
    message: str = "",
) -> Iterator[None]:
    """Statements whose expressions may have no value: that is then reported with its rule."""
    if not any(map(is_partial, parts)):
        yield
        return
    with frame.block("try"):
        yield
    error = frame.locals.name("error")
    with frame.block(f"except {frame.rt('UNDEFINED')} as {error}"):
        values = _values(frame, (each for each in shown if not is_partial(each[1])))
        arguments = [string(rule), error, values, *([string(message)] if message else [])]
        frame.line(f"raise {frame.call('undefined', *arguments)} from {error}")


def _broken(frame: Frame, rule: Rule) -> str:
    message = [frame.code(rule.message)] if rule.message else []
    if rule.message and is_partial(rule.message):
        message = [f'{frame.call("attempt", f"lambda: {message[0]}")} or ""']
    return frame.call("broken", string(rule.title), _values(frame, rule.shown), *message)


def _plain_message(rule: Rule) -> str:
    return str(rule.message.value) if isinstance(rule.message, e.Const) else ""


def check_rule(frame: Frame, rule: Rule) -> None:
    rule = attrs.evolve(
        rule, condition=with_benefit_of_doubt(rule.condition, frame.helpers.dialect)
    )
    failure = fold.negate(rule.condition)
    if is_partial(rule.condition):
        holds = frame.locals.name("holds")
        with answering(frame, [rule.condition], rule.title, rule.shown, _plain_message(rule)):
            frame.line(f"{holds} = {frame.code(rule.condition)}")
        frame.guard(f"not {holds}", f"raise {_broken(frame, rule)}")
    elif failure == e.TRUE:
        frame.line(f"raise {_broken(frame, rule)}")
    else:
        frame.guard(Emitter(frame).test(failure), f"raise {_broken(frame, rule)}")


def yield_violations(frame: Frame, rule: Rule) -> None:
    profiles = frame.locals.name("profiles")
    choices = tuple_of(map(strings, profile_sets(rule.condition)))
    holds = f"lambda {profiles}: {frame.code(rule.condition)}"
    violations = frame.call(
        "violations", holds, profiles, choices, f"lambda: {_broken(frame, rule)}"
    )
    if not is_partial(rule.condition):
        frame.line(f"yield from {violations}")
        return
    with frame.block("try"):
        frame.line(f"yield from {violations}")
    error = frame.locals.name("error")
    with frame.block(f"except {frame.rt('UNDEFINED')} as {error}"):
        values = _values(frame, (each for each in rule.shown if not is_partial(each[1])))
        frame.line(f"yield {frame.call('undefined', string(rule.title), error, values)}.message")
