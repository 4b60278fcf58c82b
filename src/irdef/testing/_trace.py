"""Evaluates an expression to a `Ref`, which can also be asked for another value."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, assert_never

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.definitions import Function
from irdef.model.reach import is_worth_remembering
from irdef.runtime import support

from . import _operators, _primitives, _refs
from ._drafts import Draft, DraftBlock, DraftRegion
from ._refs import Opaque, Ref, Stuck, Undefined

if TYPE_CHECKING:
    from ._search import Search

_MAX_RECURSION = 16  # past this, a rule is left to the verifier
_DRAFTS = (Draft, DraftBlock, DraftRegion)


class Env(NamedTuple):
    search: Search
    this: Any = None
    subject: Ref = Ref(None)
    variables: Mapping[str, Ref] = {}
    depth: int = 0  # of recursive calls


def judge(condition: e.Expr, env: Env) -> Ref:
    """A condition with no answer is not met."""
    try:
        return trace(condition, env)
    except Undefined as undefined:
        repair = undefined.repair
        return Ref(False, lambda _: repair())


def call(function: Function, arguments: Sequence[Ref], env: Env) -> Ref:
    if function.body is None:
        raise Opaque
    names = (parameter.name for parameter in function.parameters)
    return trace(function.body, env._replace(variables=dict(zip(names, arguments, strict=True))))


def trace(expr: e.Expr, env: Env) -> Ref:
    match expr:
        case e.Const():
            return Ref(expr.value)
        case e.Variable():
            return env.variables[expr.name]
        case e.Subject():
            return env.subject
        case e.This():
            return Ref(env.this)
        case e.FieldRef():
            return env.search.parts.field(env.this, expr.field, expr.is_raw)
        case e.EnumCase():
            return Ref(env.search.catalog.python(expr.enum.ref)[expr.case.python_name])
        case e.Text():
            return Ref(support.text(*(trace(part, env).value for part in expr.parts)))
        case e.StoredCase():
            return _stored_case(expr, env)
        case e.Member():
            return _member(expr, env)
        case e.Call():
            return _call(expr, env)
        case e.Construct():
            return _construct(expr, env)
        case e.Intrinsic():
            return _intrinsic(expr, env)
        case e.Unary():
            return _unary(expr, env)
        case e.Logic():
            return _logic(expr, env)
        case e.Binary():
            return _binary(expr, env)
        case e.Compare():
            return _compare(expr, env)
        case e.IsA():
            return _is_a(expr, env)
        case e.Satisfies():
            return _satisfies(expr, env)
        case e.Narrow():
            return _narrow(expr, env)
        case e.Conditional():
            return _conditional(expr, env)
        case e.Items():
            return _items(expr, env)
        case e.Comprehension():
            return _comprehension(expr, env)
        case e.Index():
            return _index(expr, env)
        case e.Slice():
            return _slice(expr, env)
        case e.Let(_, target, value, body):
            variables = {**env.variables, target.name: trace(value, env)}
            return trace(body, env._replace(variables=variables))
        case e.Recursion() if env.depth < _MAX_RECURSION:
            env.search.fuel.spend()
            arguments = [trace(each, env) for each in expr.arguments]
            return call(expr.function, arguments, env._replace(depth=env.depth + 1))
        case e.Profile() | e.Spread() | e.Recursion() | e.Build():
            raise Opaque
    assert_never(expr)


def _stored_case(expr: e.StoredCase, env: Env) -> Ref:
    stored, enum = trace(expr.stored, env), expr.enum
    cls = env.search.catalog.python(enum.ref)
    cases = support.Cases(cls, *cls.__members__, width=enum.width, separator=enum.separator or "")
    return Ref(cases.find(stored.value), lambda case: case is not None and stored.put(int(case)))


def _member(expr: e.Member, env: Env) -> Ref:
    base, name, search = trace(expr.base, env), expr.python_name, env.search
    arguments = [trace(argument, env) for argument in expr.arguments or ()]
    if isinstance(base.value, _DRAFTS) or k.category_of(expr.base.kind) is k.Category.OP:
        return search.parts.member(base, name, arguments)
    model = search.catalog.models.get(type(base.value))
    if model and any(field.python_name == name for field in model.fields):
        return Ref(
            getattr(base.value, name),
            lambda new: base.put(search.with_parameter(base.value, name, new)),
        )

    def read(owner: object, *values: object) -> object:
        interfaces = map(search.catalog.python, k.open_interfaces(expr.base.kind))
        member = getattr(support.adapted(owner, *interfaces), name)
        return member if expr.arguments is None else member(*values)

    kinds = [each.kind for each in e.children(expr)]
    return _operators.blind(read, [base, *arguments], kinds, search)


@functools.lru_cache(maxsize=512)
def _makes_maps(function: Function) -> bool:
    """Such a function is slow to trace, and seldom run backwards."""
    parts = (each.kind for each in function.parameters)
    has_types = any(k.holds(kind, k.ANY_TYPE) for kind in parts)
    return (
        isinstance(function.returns, k.ListKind)
        and not has_types
        and is_worth_remembering(function)
    )


def _call(expr: e.Call, env: Env) -> Ref:
    function, arguments = expr.function, [trace(each, env) for each in expr.arguments]
    if function.body and _makes_maps(function):
        known, key = env.search.catalog.maps, (function, *[each.value for each in arguments])
        if key not in known:
            known[key] = call(function, arguments, env).value
        return Ref(known[key])
    if function.body:
        return call(function, arguments, env)
    hook = env.search.catalog.member(function.home, function.python_name)
    return _operators.blind(hook, arguments, [each.kind for each in expr.arguments], env.search)


def _construct(expr: e.Construct, env: Env) -> Ref:
    catalog = env.search.catalog
    cls, arguments = catalog.python(expr.ref), [trace(each, env) for each in expr.arguments]

    def make(*values: object) -> object:
        return cls.get(**dict(zip(expr.names, values, strict=True)), context=catalog.context)

    def write(wanted: object) -> bool:
        return isinstance(wanted, cls) and _refs.put_each(
            arguments, (getattr(wanted, name) for name in expr.names)
        )

    made = _operators.blind(make, arguments, [each.kind for each in expr.arguments], env.search)
    return Ref(made.value, write)


def _intrinsic(expr: e.Intrinsic, env: Env) -> Ref:
    return _primitives.apply(expr, [trace(each, env) for each in expr.arguments], env.search)


def _unary(expr: e.Unary, env: Env) -> Ref:
    operand = trace(expr.operand, env)
    inverses: dict[str, Callable[[Any], Any]] = {
        "not": operator.not_, "-": operator.neg, "~": operator.invert,
    }  # fmt: skip
    flip = inverses[expr.operator]
    if operand.value is None:
        raise Undefined(lambda: operand.put(1))
    return Ref(flip(operand.value), lambda new: new is not None and operand.put(flip(new)))


def _logic(expr: e.Logic, env: Env) -> Ref:
    decisive = expr.operator == "or"
    passed: list[Ref] = []
    for operand in expr.operands:
        try:
            verdict = trace(operand, env)
        except Undefined as undefined:
            raise _or_else(undefined, passed, decisive) from None
        if bool(verdict.value) is decisive:
            return Ref(decisive, verdict.put)
        passed.append(verdict)
    return Ref(not decisive, lambda new: _put_any(env.search.shuffled(passed), new))


def _put_any(choices: Sequence[Ref], wanted: object) -> bool:
    for choice in choices:
        try:
            if choice.put(wanted):
                return True
        except Stuck:
            if choice is choices[-1]:
                raise
    return False


def _or_else(undefined: Undefined, guards: Sequence[Ref], wanted: bool) -> Undefined:
    """What has no value can also be avoided, by changing a test that led to it."""
    return Undefined(lambda: undefined.repair() or _put_any(guards, wanted))


def _binary(expr: e.Binary, env: Env) -> Ref:
    return _operators.binary(expr, trace(expr.left, env), trace(expr.right, env), env.search)


def _compare(expr: e.Compare, env: Env) -> Ref:
    return _operators.compare(expr, trace(expr.left, env), trace(expr.right, env), env.search)


def _is_a(expr: e.IsA, env: Env) -> Ref:
    subject, search = trace(e.bare(expr.subject), env), env.search

    def write(wanted: bool) -> bool:
        if not wanted and isinstance(subject.value, Draft):
            return False  # just any op would be out of place
        kind = expr.wanted if wanted else e.bare(expr.subject).kind
        return subject.put(search.of_kind(kind, like=subject.value))

    return Ref(search.is_a(subject.value, expr.wanted), write)


def _satisfies(expr: e.Satisfies, env: Env) -> Ref:
    subject, constraint, search = trace(e.bare(expr.subject), env), expr.constraint, env.search
    inside = Env(search, subject=subject)
    if isinstance(subject.value, _DRAFTS) or k.category_of(constraint.kind) is k.Category.OP:
        return judge(constraint.test, inside)

    def write(wanted: bool) -> bool:
        if wanted:
            return subject.put(search.mended(subject.value, constraint))
        other = search.other(subject.value, e.bare(expr.subject).kind)
        return (
            subject.put(other) if search.chance(0.5) else judge(constraint.test, inside).put(False)
        )

    return Ref(search.meets(subject.value, constraint), write)


def _narrow(expr: e.Narrow, env: Env) -> Ref:
    value, search = trace(expr.value, env), env.search
    if not search.is_a(value.value, expr.kind):
        raise Undefined(lambda: value.put(search.of_kind(expr.kind, like=value.value)))
    return value


def _conditional(expr: e.Conditional, env: Env) -> Ref:
    test = trace(expr.condition, env)
    try:
        taken = trace(expr.then if test.value else expr.otherwise, env)
    except Undefined as undefined:
        raise _or_else(undefined, [test], not test.value) from None
    return Ref(taken.value, lambda new: taken.put(new) or test.put(not test.value))


def _items(expr: e.Items, env: Env) -> Ref:
    parts = [
        (trace(each.items, env), True) if isinstance(each, e.Spread) else (trace(each, env), False)
        for each in expr.items
    ]
    return _primitives.joined(parts, env.search)


def _comprehension(expr: e.Comprehension, env: Env) -> Ref:
    source, search = trace(expr.source, env), env.search
    search.fuel.spend(len(source.value) // 4)
    kept: list[Ref] = []
    tests: list[Ref] = []
    for member in _refs.members(source):
        bound = _refs.members(member) if len(expr.targets) > 1 else [member]
        names = zip((target.name for target in expr.targets), bound, strict=True)
        inside = env._replace(variables={**env.variables, **dict(names)})
        tests.append(trace(expr.condition, inside) if expr.condition else Ref(True))
        if tests[-1].value:
            kept.append(trace(expr.item, inside))

    def write(wanted: Sequence[object]) -> bool:
        extra = len(wanted) - len(kept)
        if not extra:
            return _refs.put_each(kept, wanted)
        return _put_any(search.shuffled(tests), extra > 0) or source.put(
            search.resized(source.value, len(source.value) + extra, expr.source.kind)
        )

    return Ref(tuple(each.value for each in kept), write)


def _index(expr: e.Index, env: Env) -> Ref:
    base, index, search = trace(expr.base, env), trace(expr.index, env), env.search
    size, position = len(base.value), index.value
    if -size <= position < size:
        return _refs.item(base, position % size)
    needed = max(position + 1, -position)
    raise Undefined(
        lambda: (
            (size > 0 and index.put(search.random.randrange(size)))
            or base.put(search.resized(base.value, needed, expr.base.kind))
        )
    )


def _slice(expr: e.Slice, env: Env) -> Ref:
    start, stop = (trace(end, env).value if end else None for end in (expr.start, expr.stop))
    return _refs.run(trace(expr.base, env), start, stop)
