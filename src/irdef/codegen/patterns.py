"""A pattern, as a function that gives the values to replace an op by, or None."""

from __future__ import annotations

from irdef.model import expr as e
from irdef.model import fold
from irdef.model.patterns import Build, Guard, Pattern, Producer, Step, expressions_of

from .annotations import sequence
from .checks import answering
from .expressions import Emitter
from .frame import Frame
from .helpers import Helpers
from .literals import string, strings
from .views import FunctionView


def pattern_function(helpers: Helpers, pattern: Pattern) -> FunctionView:
    frame, names = Frame(helpers), helpers.names
    root = _declare(frame, pattern.root)
    frame.context = f"{root}._context"
    computed = [each for step in pattern.steps for each in expressions_of(step)]
    with answering(frame, [*computed, pattern.replacement], f"pattern {pattern.name}"):
        for step in pattern.steps:
            _write(frame, step)
        frame.line(f"return {frame.code(pattern.replacement)}")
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


def _write(frame: Frame, step: Step) -> None:
    emitter = Emitter(frame)
    match step:
        case Guard(condition):
            frame.guard(emitter.test(fold.negate(condition)), "return None")
        case Producer(variable, op, value):
            name, isinstance_ = _declare(frame, variable), frame.names.python("isinstance")
            frame.line(f"{name} = {emitter.atom(value)}.owner")
            frame.guard(f"not {isinstance_}({name}, {frame.names.class_(op)})", "return None")
        case Build(variable, op, arguments, keywords):
            codes = [*map(frame.code, arguments), *(f"{k}={frame.code(v)}" for k, v in keywords)]
            call = f"{frame.names.class_(op)}({', '.join(codes)})"
            frame.line(f"{_declare(frame, variable)} = {call}")
