"""A pattern, as a function that gives the values to replace an op by, or None."""

from __future__ import annotations

import contextlib
from typing import assert_never

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import patterns as p
from irdef.model.patterns import Pattern, Step, expressions_of

from .annotations import sequence
from .expressions import Emitter
from .frame import Frame
from .helpers import Helpers
from .literals import string, strings, tuple_of
from .methods import answering
from .views import FunctionView


def pattern_function(helpers: Helpers, pattern: Pattern) -> FunctionView:
    frame, names = Frame(helpers), helpers.names
    root = _declare(frame, pattern.root)
    frame.context = f"{root}.context"
    computed = [each for step in pattern.steps for each in expressions_of(step)]
    if needed := sorted(set(filter(None, map(_support_for, pattern.steps)))):
        # Imported late, so that loading the dialect does not load the rewriter.
        aliases = ((each, frame.locals.name(each)) for each in needed)
        listed = (each if each == alias else f"{each} as {alias}" for each, alias in aliases)
        frame.line(f"from irdef.rewrite.support import {', '.join(listed)}")
        frame.line("")
    with (
        answering(frame, [*computed, pattern.replacement], f"pattern {pattern.name}"),
        contextlib.ExitStack() as loops,
    ):
        give_up = "return None"
        for step in pattern.steps:
            if isinstance(step, p.AnyOrder | p.Making):  # no other order once ops are made
                give_up = "continue" if isinstance(step, p.AnyOrder) else "return None"
            _write(frame, step, give_up, loops)
        frame.line(f"return {frame.code(pattern.replacement)}")
    if any(isinstance(step, p.AnyOrder) for step in pattern.steps):
        frame.line("return None")
    return frame.finish(
        names.private(pattern.name),
        [f"{root}: {names.class_(pattern.op)}"],
        f"{sequence(names.runtime('Value'), names)} | None",
        doc=pattern.doc,
    )


def pattern_entry(helpers: Helpers, pattern: Pattern, function: FunctionView) -> str:
    arguments = [string(pattern.name), helpers.names.class_(pattern.op), function.name]
    arguments += [f"benefit={pattern.benefit}"] if pattern.benefit != 1 else []
    arguments += [f"groups={strings(pattern.groups)}"] if pattern.groups else []
    return f"{helpers.names.support('SpecPattern')}({', '.join(arguments)})"


def _declare(frame: Frame, variable: e.Variable) -> str:
    return frame.locals.name((e.Variable, variable.name), variable.name.partition("#")[0])


def _support_for(step: Step) -> str:
    if isinstance(step, p.ReadNumber):
        return f"{step.reading.value}_of"
    return {p.IsNumber: "is_number", p.MakeNumber: "make_number"}.get(type(step), "")


def _write(frame: Frame, step: Step, give_up: str, loops: contextlib.ExitStack) -> None:
    emitter, names = Emitter(frame), frame.names

    def support(*more: str) -> str:
        arguments = [*map(frame.code, expressions_of(step)), *more]
        return f"{frame.locals.name(_support_for(step))}({', '.join(arguments)})"

    def assign(variable: e.Variable, code: str) -> None:
        frame.line(f"{_declare(frame, variable)} = {code}")
        frame.guard(f"{_declare(frame, variable)} is None", give_up)

    match step:
        case p.Guard(condition):
            frame.guard(emitter.test(fold.negate(condition)), give_up)
        case p.Producer(variable, op, value):
            name = _declare(frame, variable)
            frame.line(f"{name} = {emitter.atom(value)}.owner")
            frame.guard(f"not {names.python('isinstance')}({name}, {names.class_(op)})", give_up)
        case p.AnyOrder(variables, values):
            targets = ", ".join(_declare(frame, each) for each in variables)
            orders = names.imported("itertools", "permutations")
            loop = f"for {targets} in {orders}({tuple_of(map(frame.code, values))})"
            loops.enter_context(frame.block(loop))
        case p.ReadNumber(variable):
            assign(variable, support())
        case p.IsNumber():
            frame.guard(f"not {support()}", give_up)
        case p.MakeNumber(variable, _, _, homes):
            assign(variable, support(*(names.member(each, "dialect") for each in homes)))
        case p.Build(variable, op, arguments, keywords):
            codes = [*map(frame.code, arguments), *(f"{k}={frame.code(v)}" for k, v in keywords)]
            frame.line(f"{_declare(frame, variable)} = {names.class_(op)}({', '.join(codes)})")
        case _:
            assert_never(step)
