"""A pattern, as a function that gives the values to replace an op by, or None."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Hashable, Iterable, Sequence
from typing import assert_never

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import patterns as p
from irdef.model.kinds import ClassRef, ValueKind
from irdef.model.patterns import Pattern, Step, expressions_of

from .conditions import merged_ifs
from .expressions import Emitter
from .frame import Frame
from .helpers import Helpers
from .literals import string, strings, tuple_of
from .views import FunctionView

_LONGEST_JOINED = 90


def pattern_functions(helpers: Helpers, patterns: Iterable[Pattern]) -> dict[Pattern, FunctionView]:
    """Patterns that differ only in the class of their root share a function."""
    frames = {each: _written(helpers, each) for each in patterns}
    twins: dict[Hashable, list[Pattern]] = {}
    for pattern, frame in frames.items():
        twins.setdefault((pattern.root.name, *frame.lines), []).append(pattern)
    functions: dict[Pattern, FunctionView] = {}
    for group in twins.values():
        functions |= dict.fromkeys(group, _function(frames[group[0]], group))
    return {each: functions[each] for each in frames}


def _function(frame: Frame, patterns: Sequence[Pattern]) -> FunctionView:
    names, first, is_shared = frame.names, patterns[0], len(patterns) > 1
    roots = " | ".join(dict.fromkeys(names.class_(each.op) for each in patterns))
    parameters = (
        f"{_declare(frame, first.root)}: {roots}",
        f"{frame.locals.name('numbers')}: {frame.rt('Numbers')}",
    )
    name = names.private(f"Like{first.name}" if is_shared else first.name)
    return frame.finish(
        name, parameters, frame.rt("Replacement"), doc="" if is_shared else first.doc
    )


def _written(helpers: Helpers, pattern: Pattern) -> Frame:
    frame = Frame(helpers)
    root = _declare(frame, pattern.root)
    frame.context = f"{root}.context"
    frame.locals.name("numbers")
    computed = _computed(helpers, pattern)
    exprs = [pattern.replacement, *(x for step in pattern.steps for x in expressions_of(step))]
    used = {x.name for each in exprs for x in e.walk(each) if isinstance(x, e.Variable)}
    is_nested = False
    with contextlib.ExitStack() as blocks:
        for at, step in enumerate(pattern.steps):
            # No other order is tried once ops are made.
            earlier = pattern.steps[:at]
            is_making = any(isinstance(x, p.Making) for x in (*earlier, step))
            is_final = is_making and any(isinstance(x, p.AnyOrder | p.Build) for x in earlier)
            if header := _write(frame, step, is_final, computed, used):
                blocks.enter_context(frame.block(header))
                is_nested = True
        _write_return(frame, pattern)
    frame.lines = _or_none(frame.lines) if is_nested else frame.lines
    return frame


def _or_none(lines: Sequence[str]) -> list[str]:
    """One short test, which binds no name, becomes part of the `return`."""
    found = re.fullmatch(r"if (.*):\n    return (.*)", "\n".join(merged_ifs(lines)))
    if (
        found
        and len(found[0]) < _LONGEST_JOINED
        and ":=" not in found[1]
        and " if " not in found[0]
    ):
        return [f"return {found[2]} if {found[1]} else None"]
    return [*lines, "return None"]


def _write_return(frame: Frame, pattern: Pattern) -> None:
    """The op whose results are the replacement needs no name."""
    match pattern.replacement, pattern.steps[-1:]:
        case e.Member(_, made, "results"), (p.Build(variable),) if made == variable:
            call = frame.lines.pop().partition(" = ")[2]
            frame.line(f"return {call}.results")
        case _:
            frame.line(f"return {frame.code(pattern.replacement)}")


def pattern_entry(helpers: Helpers, pattern: Pattern, function: FunctionView) -> str:
    arguments = [string(pattern.name), helpers.names.class_(pattern.op), function.name]
    arguments += [f"benefit={pattern.benefit}"] if pattern.benefit != 1 else []
    if tuple(pattern.groups) != ("canonicalize",):
        arguments.append(f"groups={strings(pattern.groups)}")
    needs = [x if isinstance(x, str) else helpers.names.class_(x) for x in _needs(pattern)]
    arguments += [f"needs={tuple_of(needs)}"] if needs else []
    has_meaning = any(op.meaning and op.ref == pattern.op for op in helpers.dialect.ops)
    makes_ops = any(isinstance(step, p.Build) for step in pattern.steps)
    if has_meaning and not makes_ops and "canonicalize" in pattern.groups:
        arguments.append("folds=True")
    return f"{helpers.names.support('SpecPattern')}({', '.join(arguments)})"


def _needs(pattern: Pattern) -> list[ClassRef | str]:
    """What a driver can tell from the root's operands at a glance: classes, and code for more."""
    operands = set(pattern.operands)
    found: list[ClassRef | str] = []
    for step in pattern.steps:
        match step:
            case p.AnyOrder(variables, values) if operands.issuperset(values):
                operands.update(variables)
            case p.Producer(_, op, value) if value in operands:
                found.append(op)
            case p.IsNumber(value, e.Const(_, -1 | 0 | 1 as number)) if value in operands:
                found.append(str(int(number)))
            case p.ReadNumber(_, _, value) | p.IsNumber(value) if value in operands:
                found.append(string("constant"))
            case p.Guard(test):
                found += map(string, _needs_of(test, operands))
    return list(dict.fromkeys(found))


def _needs_of(test: e.Expr, operands: set[e.Expr]) -> list[str]:
    match test:
        case e.Logic(_, "and", tests):
            return [need for each in tests for need in _needs_of(each, operands)]
        case e.Call(_, function, arguments) if function.body:
            given: dict[e.Expr, e.Expr] = dict(zip(function.parameters, arguments, strict=True))
            return _needs_of(e.transform(function.body, lambda x: given.get(x, x)), operands)
        case e.Compare(_, "==", left, right) if left != right and operands >= {left, right}:
            return ["twins"]
        case e.Compare(_, "!=", e.Intrinsic(_, e.Primitive.CONSTANT, (value,)), e.NONE):
            return ["constant"] if value in operands else []
    return []


def _computed(helpers: Helpers, pattern: Pattern) -> set[e.Expr]:
    """The inner ops of the replacement that may fold before they are made."""
    foldable = {op.ref for op in helpers.dialect.ops if op.meaning}
    return {
        step.variable
        for step in pattern.steps
        if isinstance(step, p.Build) and step.op in foldable and step.arguments
        if not step.keywords and all(isinstance(x.kind, ValueKind) for x in step.arguments)
        if step.variable not in e.walk(pattern.replacement)
    }


def _declare(frame: Frame, variable: e.Variable) -> str:
    return frame.locals.name((e.Variable, variable.name), variable.name.partition("#")[0])


def _support_for(step: Step) -> str:
    if isinstance(step, p.ReadNumber):
        return f"{step.reading.value}_of"
    return "is_number" if isinstance(step, p.IsNumber) else "make_number"


def _write(
    frame: Frame, step: Step, is_final: bool, computed: set[e.Expr], used: set[str]
) -> str | None:
    """Gives the header of the block in which the later steps belong, if they need one."""
    emitter, names = Emitter(frame), frame.names

    def code(expr: e.Expr) -> str:
        """The variable of a computed op holds its result."""
        return frame.code(
            e.transform(
                expr, lambda x: x.base if isinstance(x, e.Member) and x.base in computed else x
            )
        )

    def support(*more: str) -> str:
        arguments = [*map(code, expressions_of(step)), *more]
        return f"{frame.locals.name('numbers')}.{_support_for(step)}({', '.join(arguments)})"

    def named(variable: e.Variable, code: str) -> str:
        return f"{_declare(frame, variable)} := {code}" if variable.name in used else code

    def compared(variable: e.Variable, code: str) -> str:
        return f"({named(variable, code)})" if variable.name in used else code

    match step:
        case p.Guard(condition) if is_final:
            frame.guard(emitter.test(fold.negate(condition)), "return None")
        case p.Guard(condition):
            return f"if {emitter.test(condition)}"
        case p.Producer(variable, op, value):
            owner = named(variable, f"{emitter.atom(value)}.owner")
            return f"if {names.python('isinstance')}({owner}, {names.class_(op)})"
        case p.AnyOrder(variables, values):
            targets = ", ".join(_declare(frame, x) if x.name in used else "_" for x in variables)
            orders = names.imported("itertools", "permutations")
            return f"for {targets} in {orders}({tuple_of(map(frame.code, values))})"
        case p.ReadNumber(variable):
            return f"if {compared(variable, support())} is not None"
        case p.IsNumber():
            return f"if {support()}"
        case p.MakeNumber(variable, _, _, homes):
            made = compared(variable, support(*(names.member(each, "dialect") for each in homes)))
            if not is_final:
                return f"if {made} is not None"
            frame.guard(f"{made} is None", "return None")
        case p.Build(variable, op, arguments, keywords):
            codes = [*map(code, arguments), *(f"{k}={code(v)}" for k, v in keywords)]
            maker = names.class_(op)
            if variable in computed:
                maker, codes = f"{frame.locals.name('numbers')}.computed", [maker, *codes]
            frame.line(f"{_declare(frame, variable)} = {maker}({', '.join(codes)})")
        case _:
            assert_never(step)
    return None
