"""The IR that a pattern matches: its ops, in each order of their operands, and at each type."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model import patterns as p
from irdef.model.constraint import Constraint
from irdef.model.definitions import Field, Op, Phase, Role, Rule
from irdef.model.equations import equations_of
from irdef.model.expr import Expr
from irdef.model.subjects import typed_field

from .expressions import Evaluator, Scope
from .logic import NoValueError, UntranslatableError
from .paths import Path
from .types import Universe, element_of, layout_of
from .values import Definitions, Item, Operation

MOST_CASES = 20_000
TOO_MANY_CASES = f"it has more than {MOST_CASES:,} cases, which fewer types may mend"
_SHAPED = re.compile("vector|tensor|shaped|ranked", re.IGNORECASE)

T = TypeVar("T")
Slot = tuple[str, Field]  # an operand or a result of the op in a variable
Signature = Mapping[Field, Item]


@attrs.define
class Source:
    """Matched ops, of which some slots hold one value."""

    ops: dict[str, Op]
    variables: dict[str, Slot] = attrs.Factory(dict)
    tests: list[p.Step] = attrs.Factory(list)  # the steps that say nothing of its shape
    _same: dict[Slot, Slot] = attrs.Factory(dict)

    def slot(self, value: Expr) -> Slot | None:
        match e.bare(value):
            case e.Variable(_, name):
                return self.variables.get(name)
            case e.Member(_, e.Variable(_, owner), name) if owner in self.ops:
                fields = (each for each in self.ops[owner].fields if each.python_name == name)
                return next(((owner, each) for each in fields if each.is_value), None)
        return None

    def value(self, slot: Slot) -> Slot:
        """The one slot that stands for its value. For a result, that is the result."""
        while slot in self._same:
            slot = self._same[slot]
        return slot

    def join(self, *slots: Slot) -> None:
        first, second = sorted(map(self.value, slots), key=lambda x: x[1].role is not Role.RESULT)
        if first != second:
            if second[1].role is Role.RESULT:
                raise UntranslatableError("it matches one value as two ops")
            self._same[second] = first


def sources_of(pattern: p.Pattern, classes: Definitions) -> Iterator[Source]:
    counts = [len(each.values) for each in pattern.steps if isinstance(each, p.AnyOrder)]
    for orders in itertools.product(*(itertools.permutations(range(n)) for n in counts)):
        source, order = Source({pattern.root.name: op_of(pattern.op, classes)}), iter(orders)
        for step in pattern.steps:
            match step:
                case p.AnyOrder(variables, values):
                    slots = [_slot(source, values[at]) for at in next(order)]
                    source.variables.update(zip((x.name for x in variables), slots, strict=True))
                case p.Producer(variable, ref, value):
                    op = source.ops[variable.name] = op_of(ref, classes)
                    source.join(_slot(source, value), (variable.name, op.having(Role.RESULT)[0]))
                case p.Guard(e.Compare(_, "==", a, b)) if source.slot(a) and source.slot(b):
                    source.join(_slot(source, a), _slot(source, b))
                case _:
                    source.tests.append(step)
        yield source


def _slot(source: Source, value: Expr) -> Slot:
    if slot := source.slot(value):
        return slot
    raise UntranslatableError("it matches an op that is no operand")


def op_of(ref: k.ClassRef, classes: Definitions) -> Op:
    op = classes.get(ref)
    if not (isinstance(op, Op) and op.meaning):
        raise UntranslatableError(f"`{ref}` has no meaning")
    if op.effects:
        raise UntranslatableError(f"`{ref}` has memory effects, which its meaning leaves out")
    return op


@functools.lru_cache(maxsize=256)
def local_rules(op: Op, of_types: bool) -> list[Rule]:
    """Those that read nothing but types, or else the others that need no IR around the op."""
    rules = (each for each in op.rules if each.phase is Phase.LOCAL)
    return [each for each in rules if _reads_only_types(each.condition) == of_types]


def _reads_only_types(expr: Expr) -> bool:
    if typed_field(expr):
        return True
    is_other = isinstance(expr, e.FieldRef | e.This | e.Profile)
    return not is_other and all(map(_reads_only_types, e.children(expr)))


class Typer:
    """Finds the types at which ops are valid."""

    def __init__(self, universe: Universe, classes: Definitions) -> None:
        self.universe = universe
        self._evaluator = Evaluator(classes, Path())
        self._signatures: dict[tuple[Op, tuple[Item, ...], bool], list[Signature]] = {}
        self._holds: dict[tuple[object, ...], bool] = {}
        self._rules: dict[Op, list[tuple[Expr, list[Field]]]] = {}

    def typings(self, source: Source, more: Sequence[Item], shapes: bool) -> list[dict[Slot, Item]]:
        """`more` has scalars to try besides those of the universe, and `shapes` asks for many."""
        found: list[dict[Slot, Item]] = [{}]
        for name, op in source.ops.items():
            found = _limited(
                extended
                for known in found
                for signature in self._of_op(op, tuple(more), shapes)
                if (extended := _extended(known, source, name, signature))
            )
        return found

    def named_in(self, exprs: Sequence[Expr]) -> list[Item]:
        """The scalar types that these name and the universe lacks."""
        found: dict[Item, None] = {}
        for node in _reached(exprs):
            if isinstance(node, e.Construct) and _is_closed_scalar(node):
                found[self._evaluator.value(node, Scope())] = None
            elif isinstance(node, e.Logic) and (type_ := self._tested_by(node)):
                found[type_] = None
        return [each for each in found if each not in self.universe.scalars and _is_number(each)]

    def _tested_by(self, test: e.Logic) -> Item | None:
        """A constraint tests for a scalar type by its parameters."""
        wanted = {}
        for each in e.children(test):
            match each:
                case e.Compare(_, "==", e.Member(_, _, name), e.Const() | e.EnumCase() as value):
                    wanted[name] = self._evaluator.value(value, Scope())
        match wanted:
            case {"width": width, "signedness": sign}:
                return self.universe.type("integer", width, sign)
            case {"format": format_}:
                return self.universe.type("float", format_)
        return None

    def is_valid(self, op: Op, types: Signature) -> bool:
        """As far as the types that are given tell."""
        if op not in self._rules:
            tests = (each.condition for each in local_rules(op, of_types=True))
            self._rules[op] = [(each, e.fields_in(each)) for each in tests]
        if not all(self._admits(field.constraint, type_) for field, type_ in types.items()):
            return False
        for test, fields in self._rules[op]:
            if all(each in types for each in fields):
                if (key := (test, *map(types.get, fields))) not in self._holds:
                    scope = Scope(Operation.of_types(op, types))
                    self._holds[key] = self._evaluator.holds(test, scope)
                if not self._holds[key]:
                    return False
        return True

    def _admits(self, constraint: Constraint, type_: Item) -> bool:
        if (key := (constraint, type_)) not in self._holds:
            self._holds[key] = self._evaluator.admits(constraint, type_)
        return self._holds[key]

    def _of_op(self, op: Op, more: tuple[Item, ...], shapes: bool) -> list[Signature]:
        if (op, more, shapes) not in self._signatures:
            fields = [*op.having(Role.OPERAND), *op.having(Role.RESULT)]
            equations = equations_of(op.fields, local_rules(op, of_types=True))
            found: list[Signature] = [{}]
            for field in fields:
                values = [x for each in equations if each.field is field for x in each.values]
                candidates = self._candidates(field.constraint, more, shapes)
                found = _limited(
                    types
                    for known in found
                    for type_ in self._implied(op, known, values) or candidates
                    if self.is_valid(op, types := {**known, field: type_})
                )
            self._signatures[op, more, shapes] = found
        return self._signatures[op, more, shapes]

    def _implied(self, op: Op, known: Signature, values: Sequence[Expr]) -> list[Item]:
        for value in values:
            if all(each in known for each in e.fields_in(value)):
                try:
                    type_: Any = self._evaluator.value(value, Scope(Operation.of_types(op, known)))
                except NoValueError:
                    continue
                return [type_]
        return []

    def _candidates(self, constraint: Constraint, more: Sequence[Item], shapes: bool) -> list[Item]:
        """Each scalar or, where that is not allowed, the first container of it that is."""
        found: list[Item] = []
        for scalar in (*self.universe.scalars, *more):
            forms = itertools.chain([scalar], self.universe.containers(scalar))
            found += itertools.islice((x for x in forms if self._admits(constraint, x)), 1)
        if shapes:
            firsts: dict[k.ClassRef, Item] = {}
            for each in map(element_of, found):
                firsts.setdefault(each.ref, each)
            found += (x for each in firsts.values() for x in self.universe.shapes(each))
        return list(dict.fromkeys([*found, *self.universe.vectors]))


def _reached(exprs: Sequence[Expr]) -> Iterator[Expr]:
    """Their nodes, and those of what they name. `element` is alike for every shape."""
    pending, seen = [node for each in exprs for node in e.walk(each)], set()
    while pending:
        if (node := pending.pop()) in seen:
            continue
        seen.add(node)
        yield node
        if isinstance(node, e.Satisfies):
            pending += e.walk(node.constraint.test)
        elif isinstance(node, e.Call) and node.function.body and node.function.name != "element":
            pending += e.walk(node.function.body)


def tells_shapes_apart(exprs: Sequence[Expr]) -> bool:
    return any(map(_asks_for_shape, _reached(exprs)))


def _asks_for_shape(node: Expr) -> bool:
    match node:
        case e.IsA(_, _, k.Instance(classes)):
            return any(_SHAPED.search(each.name) for each in classes)
        case e.Member(_, _, "shape"):
            return True
    return False


def _limited(cases: Iterable[T]) -> list[T]:
    found = list(itertools.islice(cases, MOST_CASES + 1))
    if len(found) > MOST_CASES:
        raise UntranslatableError(TOO_MANY_CASES)
    return found


def _extended(
    known: Mapping[Slot, Item], source: Source, name: str, signature: Signature
) -> dict[Slot, Item] | None:
    types = dict(known)
    for field, type_ in signature.items():
        if types.setdefault(source.value((name, field)), type_) != type_:
            return None
    return types


def _is_closed_scalar(node: e.Construct) -> bool:
    is_scalar = node.ref.name in ("builtin.integer", "builtin.float", "builtin.index")
    is_closed = all(isinstance(each, e.Const | e.EnumCase) for each in node.arguments)
    return is_scalar and is_closed and node.ref.category is k.Category.TYPE


def _is_number(type_: Item) -> bool:
    try:
        return bool(layout_of(type_))
    except UntranslatableError:
        return False
