"""The methods through which the runtime learns of an op's results, successors and effects."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import fold
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Const, Expr
from irdef.model.naming import hook_name
from irdef.model.partiality import is_partial
from irdef.model.subjects import field_ref

from .annotations import sequence
from .frame import Frame
from .helpers import Helpers
from .meanings import meaning_methods
from .methods import call_hook, call_own_hook, owner_parameter
from .views import FunctionView


def protocol_methods(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    semantics = _effects, _fold, _run, meaning_methods
    for methods in (_verifiers, _result_names, _argument_names, *semantics):
        yield from methods(helpers, op)


def _verifiers(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    for hook in ("verify", "verify_regions", "verify_symbols"):
        if hook in op.hooks:
            frame = Frame(helpers)
            frame.line(call_own_hook(frame, op.ref, hook))
            yield frame.finish(f"_{hook}", ["self"])


def _result_names(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    frame, names = Frame(helpers, context="self.context"), helpers.names
    if "result_names" in op.hooks:
        frame.line(f"return {call_own_hook(frame, op.ref, 'result_names', 'Sequence[str | None]')}")
    elif op.result_names and not fixed_names(op):
        results = op.having(Role.RESULT)
        items = (_group_name(frame, field, op.result_names.get(field)) for field in results)
        frame.line(f"return [{', '.join(items)}]")
    if frame.lines:
        returns = sequence(f"{names.python('str')} | None", names)
        yield frame.finish("_result_names", ["self"], returns)


def _argument_names(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if not op.argument_names:
        return
    frame, names = Frame(helpers, context="self.context"), helpers.names
    entries = (
        "**" + frame.call("named", frame.code(fold.listed(field_ref(field))), frame.code(name))
        for field, name in op.argument_names.items()
    )
    frame.line(f"return {{{', '.join(entries)}}}")
    returns = f"{names.python('dict')}[{names.runtime('Value')}, {names.python('str')}]"
    yield frame.finish("_argument_names", ["self"], returns)


def fixed_names(op: Op) -> list[str]:
    """The names of the results, if those are the same for every op."""
    results = op.having(Role.RESULT)
    names = [op.result_names.get(each) for each in results if each.arity is Arity.ONE]
    texts = [each.value for each in names if isinstance(each, Const)]
    return list(map(str, texts)) if len(texts) == len(results) and all(texts) else []


def _group_name(frame: Frame, field: Field, name: Expr | None) -> str:
    """Only the first of a variadic's results is named, so that they print as `%sizes:2`."""
    code = frame.code(name) if name else "None"
    if name and is_partial(name):  # valid IR must print, so a name with no value gives a number
        code = f'{frame.call("attempt", f"lambda: {code}")} or ""'
    if field.arity is Arity.ONE:
        return code
    count = f"{frame.names.python('len')}({frame.code(fold.listed(field_ref(field)))})"
    return f"*[{code}, *[None] * {count}][:-1]"


def _effects(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if op.effects is None and "effects" not in op.hooks:
        return
    frame, names = Frame(helpers, context="self.context"), helpers.names
    effect, items = names.runtime("Effect"), []
    for each in op.effects or ():
        kind = f"{names.runtime('EffectKind')}.{each.kind.upper()}"
        if each.values:
            items.append(f"*{frame.call('effects_on', kind, frame.code(each.values))}")
        elif each.target is None:
            items.append(f"{effect}({kind})")
        elif each.target.arity is Arity.ONE:
            items.append(f"{effect}({kind}, {frame.value(each.target)})")
        else:
            values = frame.code(fold.listed(field_ref(each.target)))
            items.append(f"*{frame.call('effects_on', kind, values)}")
    if "effects" in op.hooks:
        items.append(f"*{call_own_hook(frame, op.ref, 'effects', 'Sequence[Effect]')}")
    frame.line(f"return ({', '.join(items)}{',' * (len(items) == 1)})")
    yield frame.finish("_effects", ["self"], f"{names.python('tuple')}[{effect}, ...]")


def _fold(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if "fold" not in op.hooks:
        return
    frame, results = Frame(helpers, ["constants"]), op.having(Role.RESULT)
    is_single = [field.arity for field in results] == [Arity.ONE]

    result = "Attribute | Value" if is_single else "Sequence[Attribute | Value]"
    parameters = [owner_parameter(op.ref), "constants: Sequence[Attribute | None]"]
    call = call_hook(frame, op.ref, "fold", ["self", "constants"], parameters, f"{result} | None")
    frame.line(f"return {call}")
    returns = frame.rt("Folded" if is_single else "FoldedResults")
    yield frame.finish("_fold", ["self", f"constants: {frame.rt('Constants')}"], returns)


def _run(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if op.run_hook is None:
        return
    frame, is_own = Frame(helpers), op.run_hook == hook_name(op.ref.python_name, "run")
    owner = owner_parameter(op.ref) if is_own else "op: Operation"
    function = helpers.hook(op.run_hook, f"({owner}, machine: Machine) -> Step")
    frame.line(f"return {function}(self, machine)")
    machine = f"machine: {helpers.names.typing('Any')}"  # its class would load the interpreter
    yield frame.finish("_run", ["self", machine], frame.rt("Step"))
