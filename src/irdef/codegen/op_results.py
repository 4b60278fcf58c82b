"""The methods that tell the runtime about an op's results: their classes and their names."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Expr
from irdef.model.partiality import is_partial
from irdef.model.subjects import field_ref

from .annotations import sequence
from .frame import Frame
from .helpers import Helpers
from .literals import tuple_of
from .methods import call_own_hook
from .op_frames import MethodFrame
from .views import FunctionView


def result_methods(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    yield from _result_classes(helpers, op)
    yield from _result_names(helpers, op)


def _per_result(frame: Frame, op: Op, entries: list[str]) -> str:
    """A list with one entry for each result, from one for each field."""
    length = frame.names.python("len")
    items = (
        entry
        if field.arity is Arity.ONE
        else f"*[{entry}] * {length}({frame.code(fold.listed(field_ref(field)))})"
        for field, entry in zip(op.having(Role.RESULT), entries, strict=True)
    )
    return f"[{', '.join(items)}]"


def _result_classes(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    kinds = [field.constraint.kind for field in op.having(Role.RESULT)]
    if all(kind == k.ANY_TYPE for kind in kinds):
        return
    frame, names = Frame(helpers, ["index"]), helpers.names
    entries = [
        tuple_of(map(names.class_, kind.classes)) for kind in kinds if isinstance(kind, k.Instance)
    ]
    returns = f"{names.python('tuple')}[{names.python('type')}, ...]"
    if len(set(entries)) == 1:
        frame.line(f"return {entries[0]}")
    else:
        classes = frame.locals.fresh("classes")
        frame.line(f"{classes}: {sequence(returns, names)} = {_per_result(frame, op, entries)}")
        frame.line(f"return {classes}[index]")
    yield frame.finish("_result_classes", ["self", f"index: {names.python('int')}"], returns)


def _result_names(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    frame = MethodFrame(helpers, op)
    if "result_names" in op.hooks:
        frame.line(f"return {call_own_hook(frame, op.ref, 'result_names', 'Sequence[str | None]')}")
    elif op.result_names:
        results = op.having(Role.RESULT)
        names = (_group_name(frame, field, op.result_names.get(field)) for field in results)
        frame.line(f"return [{', '.join(names)}]")
    if frame.lines:
        frame.fetch()
        yield frame.finish(
            "_result_names",
            ["self"],
            sequence(f"{helpers.names.python('str')} | None", helpers.names),
        )


def _group_name(frame: Frame, field: Field, name: Expr | None) -> str:
    """Only the first of a variadic's results is named, so that they print as `%sizes:2`."""
    code = frame.code(name) if name else "None"
    if name and is_partial(name):  # valid IR must print, so a name with no value gives a number
        code = f'{frame.call("attempt", f"lambda: {code}")} or ""'
    if field.arity is Arity.ONE:
        return code
    count = f"{frame.names.python('len')}({frame.code(fold.listed(field_ref(field)))})"
    return f"*[{code}, *[None] * {count}][:-1]"
