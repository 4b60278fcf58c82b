"""The methods, builders and hooks that a spec declares."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.definitions import Function
from irdef.model.kinds import ClassRef, Scalar
from irdef.model.naming import hook_name, member_name
from irdef.model.partiality import is_partial, needs_context

from .annotations import HOOK_NAMES, annotation
from .frame import Frame
from .helpers import Helpers, write_result
from .literals import string
from .views import FunctionView

_PLAIN = (Scalar.INT, Scalar.FLOAT, Scalar.BOOL, Scalar.STRING, Scalar.BYTES)


def answering(
    frame: Frame,
    parts: Iterable[e.Expr],
    rule: str,
    shown: Iterable[tuple[str, e.Expr]] = (),
    message: str = "",
) -> contextlib.AbstractContextManager[None]:
    """A block whose expressions may have no value: that is then reported with its rule."""
    if not any(map(is_partial, parts)):
        return contextlib.nullcontext()
    values = (f"{string(name)}: {frame.code(v)}" for name, v in shown if not is_partial(v))
    details = [f"{{{', '.join(values)}}}", string(message)] if message else []
    return frame.block(f"with {frame.call('answering', string(rule), *details)}")


def owner_parameter(ref: ClassRef) -> str:
    name = {k.Category.OP: "op", k.Category.TYPE: "type_"}.get(ref.category, "attr")
    return f"{name}: {HOOK_NAMES.class_(ref)}"


def call_hook(
    frame: Frame,
    owner: ClassRef,
    hook: str,
    arguments: Sequence[str],
    parameters: Sequence[str],
    returns: str,
) -> str:
    """A call of one of a class's hooks. `parameters` and `returns` are for its author to read."""
    signature = f"({', '.join(parameters)}) -> {returns}"
    function = frame.helpers.hook(hook_name(owner.python_name, hook), signature)
    return f"{function}({', '.join(arguments)})"


def call_own_hook(frame: Frame, owner: ClassRef, hook: str, returns: str = "None") -> str:
    return call_hook(frame, owner, hook, ["self"], [owner_parameter(owner)], returns)


def function_view(
    helpers: Helpers, function: Function, owner: ClassRef | None, this: str | None = "self"
) -> FunctionView:
    """A method; with no `this`, a builder; with no owner either, a function of the module."""
    names = [member_name(parameter.name) for parameter in function.parameters]
    frame = Frame(helpers, names, this=this or "")
    if owner and this:
        is_mixin = k.is_op_interface(k.Instance((owner,)))
        subject = frame.call("op_of", this) if is_mixin and _makes_items(function) else this
        frame.context = f"{subject}.context"
    pairs = list(zip(names, function.parameters, strict=True))
    for name, parameter in pairs:
        frame.locals.bind((e.Variable, parameter.name), name)
        if function.body and isinstance(parameter.kind, k.ListKind):
            frame.line(f"{name} = {frame.call('sequence', name)}")
    takes_context = bool(owner and not this and function.is_hook) and all(
        _is_plain(each.kind) for _, each in pairs
    )
    if takes_context:
        with frame.block("if context is not None"), frame.block("with context"):
            _forward(frame, function, owner, names)
    if function.is_hook:
        _forward(frame, function, owner, names)
    elif function.body:
        with answering(frame, [function.body], f"fn {function.name}"):
            write_result(frame, function.body)
    else:
        frame.line(f"raise {helpers.names.python('NotImplementedError')}")
    decorators = [helpers.names.python("property")] if function.is_property else []
    decorators += [helpers.names.python("staticmethod")] if owner and not this else []
    parameters = [f"{name}: {frame.annotation(parameter.kind)}" for name, parameter in pairs]
    if takes_context:
        parameters += ["*", f"context: {helpers.names.runtime('Context')} | None = None"]
    returns = frame.annotation(function.returns)
    return frame.finish(
        function.python_name, ["self"] * bool(this) + parameters, returns, decorators, function.doc
    )


def _is_plain(kind: k.Kind) -> bool:
    """Whether values of this kind cannot tell a builder its context."""
    return kind in _PLAIN or k.category_of(kind) is k.Category.FOREIGN


def _makes_items(function: Function) -> bool:
    return function.body is not None and needs_context(function.body)


def _forward(
    frame: Frame, function: Function, owner: ClassRef | None, names: Sequence[str]
) -> None:
    kinds = (annotation(parameter.kind, HOOK_NAMES) for parameter in function.parameters)
    parameters = [f"{name}: {kind}" for name, kind in zip(names, kinds, strict=True)]
    returns = annotation(function.returns, HOOK_NAMES)
    given = [
        frame.call("frozen", name) if isinstance(parameter.kind, k.ListKind) else name
        for name, parameter in zip(names, function.parameters, strict=True)
    ]
    if owner is None:
        hook = frame.helpers.hook(function.python_name, f"({', '.join(parameters)}) -> {returns}")
        call = f"{hook}({', '.join(given)})"
    elif frame.this:
        call = call_hook(
            frame,
            owner,
            function.python_name,
            [frame.this, *given],
            [owner_parameter(owner), *parameters],
            returns,
        )
    else:
        call = call_hook(frame, owner, function.python_name, given, parameters, returns)
    if isinstance(function.returns, k.ListKind):
        call = frame.call("frozen", call)
    frame.line(call if function.returns is Scalar.NONE else f"return {call}")


def declared_methods(
    helpers: Helpers,
    owner: ClassRef,
    methods: Sequence[Function],
    builders: Sequence[Function] = (),
) -> list[FunctionView]:
    return [
        *(function_view(helpers, builder, owner, this=None) for builder in builders),
        *(function_view(helpers, method, owner) for method in methods),
    ]
