"""Evaluates the spec's expressions where some numbers and conditions are unknown.

What is known is a Python value. Where control depends on an unknown, the path forks.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, assert_never

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Constraint
from irdef.model.definitions import Class, Enum, Field, Function, Role
from irdef.model.expr import Expr
from irdef.model.meaning import Operator
from irdef.model.primitives import Primitive

from . import arithmetic, numbers
from .arithmetic import equal, plain
from .logic import Condition, NoValueError, UntranslatableError, all_of, any_of, not_
from .paths import Path
from .types import layout_of
from .values import Definitions, Item, Named, Opaque, Operation, Value

_DEEPEST = 40  # calls within calls
_LONGEST = 4096  # of a list that is computed


@attrs.frozen
class Scope:
    this: Any = None
    subject: Any = None
    variables: Mapping[str, Any] = attrs.Factory(dict)
    depth: int = 0

    def binding(self, targets: Sequence[e.Variable], values: Sequence[Any]) -> Scope:
        bound = dict(zip((each.name for each in targets), values, strict=True))
        return Scope(self.this, self.subject, {**self.variables, **bound}, self.depth)


class Evaluator:
    def __init__(self, classes: Definitions, path: Path) -> None:
        self.classes, self.path = classes, path
        self.facts: dict[tuple[object, ...], Any] = {}  # what was chosen of the IR around values

    def holds(self, condition: Expr, scope: Scope) -> Condition:
        """As the verifier has it: what has no value does not hold."""
        try:
            return self.value(condition, scope)
        except NoValueError:
            return False

    def admits(self, constraint: Constraint, subject: Any) -> Condition:
        return self.holds(constraint.test, Scope(subject=subject))

    def enum_of(self, kind: k.Kind) -> Enum | None:
        found = self.classes.get(ref) if (ref := k.sole_class(kind)) else None
        return found if isinstance(found, Enum) else None

    def value(self, expr: Expr, scope: Scope) -> Any:
        def of(part: Expr) -> Any:
            return self.value(part, scope)

        match expr:
            case e.Subject():
                return scope.subject
            case e.Variable(_, name):
                return scope.variables[name]
            case e.Const(_, value):
                return value
            case e.IsA(_, subject, wanted):
                return _is_a(of(subject), subject.kind, wanted)
            case e.Satisfies(_, subject, constraint):
                return self.value(constraint.test, Scope(subject=of(subject)))
            case e.Logic(_, word, (*first, last)):
                for each in first:
                    if self.path.decide(of(each)) == (word == "or"):
                        return word == "or"
                return of(last)
            case e.Conditional(_, test, then, otherwise):
                return of(then if self.path.decide(of(test)) else otherwise)
            case e.Narrow(kind, inner):
                if not _is_a(value := of(inner), inner.kind, kind):
                    raise NoValueError
                return value
            case e.FieldRef(_, field, is_raw):
                return _field(scope.this, field, is_raw)
            case e.Member(_, base, name, arguments):
                return self._member(of(base), name, [*map(of, arguments or ())], scope)
            case e.Intrinsic(_, Primitive.FAIL):
                raise NoValueError
            case e.Intrinsic(_, primitive, arguments):
                return self._intrinsic(primitive, [*map(of, arguments)])
            case e.Compare(_, word, left, right):
                return self._compare(word, of(left), of(right), right.kind)
            case e.Call() | e.Recursion():
                return self._call(expr.function, None, [*map(of, expr.arguments)], scope)
            case e.EnumCase(_, _, case):
                return Named(case)
            case e.StoredCase(_, enum, stored):
                return self._stored_case(enum, of(stored))
            case e.Construct(_, ref, parameters=fields):
                given = (of(each) if each else None for each in expr.values().values())
                return arithmetic.canonical(Item(ref, fields, tuple(given)), self.path)
            case e.Unary(_, "not", operand):
                return not_(of(operand))
            case e.Unary(_, word, operand):
                return arithmetic.unary(word, of(operand))
            case e.Binary(k.ListKind(), _, left, right):
                return of(left) * _length(of(right))
            case e.Binary(_, word, left, right):
                return arithmetic.binary(word, of(left), of(right), self.path)
            case e.Items(_, items):
                return tuple(x for each in items for x in self._spread(each, scope))
            case e.Comprehension():
                return tuple(self._comprehension(expr, scope))
            case e.Let(_, target, bound, body):
                return self.value(body, scope.binding([target], [of(bound)]))
            case e.Index(_, base, index):
                return _computed(lambda a, b: a[b], of(base), _known(of(index)))
            case e.Slice(_, base, start, stop):
                return of(base)[slice(*(x and _known(of(x)) for x in (start, stop)))]
            case e.This():
                return scope.this
            case e.Profile():
                return self._chosen(("profile", expr.name), (True, False))
            case e.Text() | e.Spread() | e.Build() | e.Logic():
                raise UntranslatableError("it computes a text")
        assert_never(expr)

    def _spread(self, item: Expr, scope: Scope) -> Sequence[Any]:
        if isinstance(item, e.Spread):
            return tuple(self.value(item.items, scope))
        return [self.value(item, scope)]

    def _comprehension(self, loop: e.Comprehension, scope: Scope) -> Iterator[Any]:
        for each in self.value(loop.source, scope):
            inner = scope.binding(loop.targets, each if len(loop.targets) > 1 else [each])
            if not loop.condition or self.path.decide(self.value(loop.condition, inner)):
                yield self.value(loop.item, inner)

    def _call(self, function: Function, this: Any, arguments: list[Any], outer: Scope) -> Any:
        if function.body is None:
            raise UntranslatableError(f"it calls the hook `{function.name}`")
        if outer.depth > _DEEPEST:
            raise UntranslatableError(f"`{function.name}` may recurse too deeply")
        scope = Scope(this, depth=outer.depth + 1).binding(function.parameters, arguments)
        return self.value(function.body, scope)

    def _member(self, base: Any, name: str, arguments: list[Any], scope: Scope) -> Any:
        model: Class | Enum | None = None
        if isinstance(base, Item):
            if base.has(name):
                return base.get(name)
            if (base.ref.name, name) == ("builtin.float", "width"):
                return arithmetic.width_of(layout_of(base))
            model = self.classes.get(base.ref)
        elif isinstance(base, Operation):
            model = base.model
            for field in model.fields:
                if field.python_name == name:
                    return _field(base, field, is_raw=False)
            if name in ("operands", "results"):
                return base.having(Role.OPERAND if name == "operands" else Role.RESULT)
            if name == "name":
                return model.ref.name
        for method in model.methods if isinstance(model, Class) else ():
            if method.python_name == name:
                return self._call(method, base, arguments, scope)
        owner = f" of {base.what}" if isinstance(base, Opaque) else ""
        raise UntranslatableError(f"it reads `.{name}`{owner}")

    def _compare(self, word: str, left: Any, right: Any, kind: k.Kind) -> Condition:
        if word in ("!=", "not in"):
            return not_(self._compare("==" if word == "!=" else "in", left, right, kind))
        if word == "==":
            return self._equal(left, right)
        if word != "in":
            return arithmetic.ordered(word, left, right)
        if isinstance(right, tuple):
            return any_of(self._equal(left, each) for each in right)
        if k.is_enum(kind):
            return equal(arithmetic.binary("&", left, right, self.path), left)
        if isinstance(left, Opaque):
            left.refuse()
        return _computed(lambda a, b: a in b, left, right)

    def _equal(self, left: Any, right: Any) -> Condition:
        if isinstance(left, tuple) and isinstance(right, tuple):
            return len(left) == len(right) and all_of(map(self._equal, left, right))
        if isinstance(left, Value) and isinstance(right, Value):
            if left is right or left.type != right.type:
                return left is right
            return self._chosen(("same", *sorted((left, right), key=id)), (False, True))
        return equal(left, right)

    def _chosen(self, fact: tuple[object, ...], options: Sequence[Any]) -> Any:
        if fact not in self.facts:
            self.facts[fact] = self.path.choose(options)
        return self.facts[fact]

    def _stored_case(self, enum: Enum, number: Any) -> Any:
        if enum.separator is None:
            found = (each for each in enum.cases if self.path.decide(equal(number, each.value)))
            return next(map(Named, found), None)
        stored = arithmetic.binary("&", number, (1 << enum.width) - 1, self.path)
        others = arithmetic.binary("&", stored, ~all_flags(enum), self.path)
        return stored if self.path.decide(equal(others, 0)) else None

    def _intrinsic(self, primitive: Primitive, arguments: list[Any]) -> Any:
        first = arguments[0]
        match primitive:
            case Primitive.TYPE_OF:
                return first.type
            case Primitive.SAME:
                return all_of(self._equal(first[0], each) for each in first[1:])
            case Primitive.DISTINCT:
                pairs = ((a, b) for at, a in enumerate(first) for b in first[:at])
                return not_(any_of(self._equal(*pair) for pair in pairs))
            case Primitive.SUM | Primitive.PRODUCT:
                word, start = ("+", 0) if primitive is Primitive.SUM else ("*", 1)
                combine = functools.partial(arithmetic.binary, word, path=self.path)
                return functools.reduce(combine, first, start)
            case Primitive.MIN | Primitive.MAX:
                return self._extreme(primitive, first if len(arguments) == 1 else arguments)
            case Primitive.TO_INT:
                return arithmetic.to_int(first, self.path)
            case Primitive.CONSTANT:
                return self._chosen(("constant", first), (None, Opaque("a value's `.constant`")))
            case Primitive.HAS_ONE_USE:
                return self._chosen(("one use", first), (False, True))
            case Primitive.ATTRIBUTE if isinstance(first, Operation):
                for field, stored in first.stored.items():
                    if field.name == arguments[1]:
                        return stored
            case _ if primitive in _OF_ANY:
                return _computed(_OF_ANY[primitive], *arguments)
            case _ if primitive in _OF_KNOWN:
                return _computed(_OF_KNOWN[primitive], *map(_known, arguments))
        spelling = primitive.value.spelling.partition("(")[0] or primitive.name.lower()
        raise UntranslatableError(f"it uses `{spelling}`")

    def _extreme(self, primitive: Primitive, items: Sequence[Any]) -> Any:
        if not items:
            raise NoValueError
        word, found = "<" if primitive is Primitive.MIN else ">", items[0]
        for each in items[1:]:
            found = each if self.path.decide(arithmetic.ordered(word, each, found)) else found
        return found


def all_flags(enum: Enum) -> int:
    return functools.reduce(int.__or__, (each.value for each in enum.cases), 0)


def _field(owner: Any, field: Field, is_raw: bool) -> Any:
    if isinstance(owner, Item):
        return owner.get(field.python_name)
    return (owner.values if field.is_value else owner.stored if is_raw else owner.attributes)[field]


def _is_a(value: Any, kind: k.Kind, wanted: k.Kind) -> bool:
    if isinstance(wanted, k.OptionalKind):
        return value is None or _is_a(value, kind, wanted.item)
    if value is None:
        return wanted in (k.Scalar.NONE, k.Scalar.SIZE)
    if isinstance(value, Item | Operation):
        ref = value.ref if isinstance(value, Item) else value.model.ref
        if not isinstance(wanted, k.Instance):
            return False
        if any(map(ref.derives_from, wanted.classes)):
            return True
        for interface in (each for each in wanted.classes if each.is_open and not each.is_builtin):
            raise UntranslatableError(f"it asks for `{interface}`, which any dialect may implement")
        return False
    if isinstance(value, Opaque) and not k.fits(kind, k.optional(wanted)):
        value.refuse()
    if isinstance(value, Value):
        return isinstance(wanted, k.ValueKind) and _is_a(value.type, k.ANY_TYPE, wanted.type)
    return k.is_enum(wanted) or isinstance(value, Opaque) or not isinstance(wanted, k.Instance)


def _known(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_known, value))
    if not (value is None or isinstance(value, int | float | str | Item)):
        raise UntranslatableError("a list depends on a number that is not known")
    return value


def _length(value: Any) -> int:
    if abs(length := int(_known(value))) > _LONGEST:
        raise UntranslatableError(f"a list has more than {_LONGEST:,} items")
    return length


def _computed(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except (ArithmeticError, LookupError, ValueError):
        raise NoValueError from None


_OF_ANY: dict[Primitive, Callable[..., Any]] = {
    Primitive.LISTED: lambda item: () if item is None else (item,),
    Primitive.FLATTEN: lambda groups: tuple(x for each in groups for x in each),
    Primitive.LEN: len,
    Primitive.TRUTH: lambda x: not_(equal(x, 0)) if arithmetic.is_number(x) else bool(x),
    Primitive.ALL: all_of,
    Primitive.ANY: any_of,
    Primitive.REVERSED: lambda items: items[::-1],
    Primitive.ZIP: lambda *lists: tuple(zip(*lists, strict=True)),
    Primitive.RANGE: lambda *bounds: tuple(range(*map(_length, bounds))),
    Primitive.TYPES_OF: lambda values: tuple(each.type for each in values),
    Primitive.ABS: lambda x: (
        math.fabs(x) if isinstance(x, float) else plain(numbers.apply(Operator.ABS, [x]))
    ),
    Primitive.BIT_LENGTH: lambda x: plain(numbers.apply(Operator.BIT_LENGTH, [x])),
    Primitive.TO_FLOAT: arithmetic.to_float,
    Primitive.DIFFERS: arithmetic.differs,
    Primitive.HAS_TRAIT: lambda op, name: name in op.model.traits,
}
_OF_KNOWN: dict[Primitive, Callable[..., Any]] = {
    Primitive.SORTED: lambda items: tuple(sorted(items)),
    Primitive.INDEX_OF: tuple.index,
    Primitive.COUNT: tuple.count,
    Primitive.STARTS_WITH: str.startswith,
}
