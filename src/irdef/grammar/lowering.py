"""From a format to the core. This is the one place that says what each directive looks like."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import assert_never

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, Plain
from irdef.model.definitions import Concrete, Field, Op, Role, Segments

from . import core as c
from . import routines
from .core import Aspect, Node, Nodes, Part
from .spacing import Spacing


def lower(owner: Concrete) -> Nodes:
    assert owner.format is not None
    return _Lowering(owner, owner.format.elements).sequence(owner.format.elements)


def optional_fields(owner: Concrete, parts: Iterable[Part]) -> c.Present:
    """The fields of some parts that may have nothing to print."""

    def is_optional(field: Field, aspect: Aspect) -> bool:
        if field.role is Role.PARAMETER and isinstance(field.kind, k.ListKind):
            return True
        if aspect is Aspect.TYPES and isinstance(owner, Op) and field in owner.default_types:
            return True
        return not field.is_required or field.role is Role.REGION

    fields = (each for p in parts for each in p.fields(owner) if is_optional(each, p.aspect))
    return tuple(dict.fromkeys(each for each in fields if each.role is not Role.ARGUMENT))


def _present_in(owner: Concrete, nodes: Nodes) -> c.Present:
    """The fields of which some nodes print nothing unless one is there."""
    repeated = (part.target for node in nodes if isinstance(node, c.Repeat) for part in node.parts)
    lists = (each for each in repeated if isinstance(each, Field))
    return tuple(dict.fromkeys((*optional_fields(owner, c.parts_in(nodes)), *lists)))


def _part(element: f.Slot | f.Types) -> Part:
    if isinstance(element, f.Slot):
        return Part(element.field)
    return Part(element.target, Aspect.TYPES)


class _Lowering:
    def __init__(self, owner: Concrete, elements: Sequence[f.Element]) -> None:
        self.owner = owner
        self.elements = elements
        self.spacing = Spacing(is_op=isinstance(owner, Op))
        self.conditions: dict[int, c.Present] = {}  # under which each element prints anything
        self.barred: tuple[str, ...] = ()
        self.former = owner.former_keywords()

    def sequence(self, elements: Iterable[f.Element], sure: f.Element | None = None) -> Nodes:
        """`sure` is the element that a group or a clause is there for."""
        nodes: list[Node] = []
        for element in elements:
            lowered = self._element(element, element is sure)
            self.conditions[id(element)] = _present_in(self.owner, lowered)
            nodes += lowered
        return tuple(nodes)

    def _space(self, element: f.Element) -> Nodes:
        return (c.Space(element),) if self.spacing.before_value() else ()

    def _element(self, element: f.Element, is_sure: bool) -> Nodes:
        owner = self.owner
        match element:
            case f.Literal(_, text):
                space: Nodes = (c.Space(element),) if self.spacing.before_literal(text) else ()
                return *space, c.Token(element, text, self.former.get(text, ()))
            case f.Whitespace(edge=f.Edge.START):
                space = self._space(element)
                self.spacing.after_whitespace("")
                return space
            case f.Whitespace(edge=f.Edge.END):
                self.spacing.before_value()
                return ()
            case f.Whitespace(_, text):
                self.spacing.after_whitespace(text)
                return (c.Space(element, text),) if text else ()
            case f.Slot():
                return self._slot(element, is_sure)
            case f.Every(_, role):
                return *self._space(element), _list(c.Value(element, Part(role)))
            case f.Types():
                return *self._space(element), self._types(element)
            case f.FunctionalType(_, inputs, results):
                parts = _part(inputs), _part(results)
                return *self._space(element), routines.function_type(element, owner, *parts)
            case f.AttrDict(is_stray=True):
                return (self._dictionary(element),)
            case f.AttrDict() | f.PropDict():
                self.spacing.after_dictionary()
                return (self._dictionary(element),)
            case f.Custom():
                return *self._space(element), _hook(element)
            case f.Group():
                return (self._group(element),)
            case f.Oilist(_, clauses):
                return (c.Clauses(element, tuple(map(self._clause, clauses)), has_commas=False),)
            case f.Flag(_, field):
                return (c.Assign(element, Part(field), e.TRUE),)
            case f.Params():
                return self._parameters(element)
            case f.Dimensions(_, _, has_trailing_x):
                space = self._space(element)
                self.spacing.after_dimensions(has_trailing_x)
                return *space, routines.dimensions(element)
            case f.SymbolName(_, name, visibility):
                self.barred = (visibility.name,) if visibility else ()
                before = (routines.visibility(element, visibility),) if visibility else ()
                return *self._space(element), *before, c.Value(element, Part(name), Plain.SYMBOL)
            case f.Signature():
                self.spacing.before_value()  # it needs no space, but what follows does
                return (routines.signature(element),)
            case f.Entries():
                return *self._space(element), routines.entries(element)
            case f.CallType():
                return *self._space(element), routines.call_type(element, self.owner)
            case f.Affine():
                return *self._space(element), routines.affine(element)
            case f.Fragment(_, elements):
                return self.sequence(elements)
            case f.When(_, condition):
                return (c.Check(element, c.Condition(tests=(condition,))),)
            case f.Derived(_, target, value, is_checked, is_each):
                assign = c.Assign(element, _part(target), value, is_each)
                return *[c.Check(element, c.Condition(tests=(assign,)))] * is_checked, assign
            case f.Either():
                return self._either(element)
            case f.Repeat():
                return (self._repeat(element),)
            case f.Infer(_, steps):
                return (c.Infer(element, steps),)
            case _:
                assert_never(element)

    def _slot(self, slot: f.Slot, is_sure: bool) -> Nodes:
        field, space = slot.field, self._space(slot)
        if slot.payload is not None:
            return *space, routines.payload(slot, slot.payload)
        shows_terminator = slot.shows_terminator or bool(field.item_of)
        value = c.Value(slot, Part(field), slot.spelling, shows_terminator, slot.is_inline)
        if field.role is Role.PARAMETER and not (field.is_required or is_sure):
            return (c.Choice(slot, c.Condition((field,)), (*space, value)),)
        if (
            field.role is Role.PARAMETER
            or field.kind is k.Scalar.MIXED
            or (is_sure and field.arity in _AT_MOST_ONE)
        ):
            return *space, value
        if field.arity is Arity.MIXED:
            return *space, _list(value, ("[", "]"))
        return *space, _by_arity(value, field)

    def _types(self, element: f.Types) -> Node:
        field, part = element.target, _part(element)
        if element.parentheses is not f.Parentheses.NEVER:
            return routines.type_list(element, self.owner, part)
        if not isinstance(field, Field):
            return _list(c.Value(element, part))
        is_stripped = field.arity is Arity.ONE and not element.is_qualified
        spelling = field.constraint.spelling if is_stripped else None
        return _by_arity(c.Value(element, part, spelling), field)

    def _group(self, group: f.Group) -> Node:
        before = self.spacing.state
        then = self.sequence(group.then, group.anchor)
        self.spacing.after_branch(before)
        otherwise = self.sequence(group.otherwise, group.anchor)
        present = self._present([group.anchor])
        condition = c.Condition(absent=present) if group.is_inverted else c.Condition(present)
        # A list that is not printed is empty, which an attribute has to be told.
        lists = (part for node in then if isinstance(node, c.Repeat) for part in node.parts)
        for part in () if group.is_inverted else lists:
            if (
                part.role is Role.ATTRIBUTE
                and (field := part.target) in present
                and isinstance(field, Field)
                and field.is_required
            ):
                otherwise += (c.Assign(group, part, e.Items(field.kind, ())),)
        return c.Choice(group, condition, then, otherwise)

    def _present(self, anchors: Iterable[f.Element]) -> c.Present:
        inner = (e for a in anchors for e in (a.elements if isinstance(a, f.Fragment) else [a]))
        return tuple(dict.fromkeys(field for each in inner for field in self.conditions[id(each)]))

    def _either(self, either: f.Either) -> Nodes:
        before, ends = self.spacing.state, []
        branches: list[tuple[c.Condition, Nodes]] = []
        for each in either.alternatives:
            self.spacing.state = before
            nodes = self.sequence(
                each.elements, each.anchors[0] if len(each.anchors) == 1 else None
            )
            tests = (test for n in nodes if isinstance(n, c.Check) for test in n.condition.tests)
            condition = c.Condition(self._present(each.anchors), each.absent, tuple(tests))
            branches.append((condition, tuple(n for n in nodes if not isinstance(n, c.Check))))
            ends.append(self.spacing.state)
        self.spacing.state = next((end for end in ends if end != before), before)
        *earlier, (last, rest) = branches
        # If an earlier one is for when a field is there, the last need not ask whether it is.
        known = {field for condition, _ in earlier for field in condition.opposite.absent}
        last = last._replace(absent=tuple(field for field in last.absent if field not in known))
        rest = (*[c.Check(either, last)] * any(last), *rest)
        for condition, nodes in reversed(earlier):
            rest = (c.Choice(either, condition, nodes, rest),)
        return rest

    def _repeat(self, repeat: f.Repeat) -> Node:
        body = self.sequence(repeat.body)
        after = self.spacing.state
        separator = self.sequence(repeat.separator)
        # Whether a space comes first depends on what came before: the separator, or what opens it.
        again, self.spacing.state = self.sequence(repeat.body), after
        has_own_space = isinstance(repeat.body[0], f.Whitespace) and not repeat.body[0].edge
        first, later = (() if has_own_space else _leading_space(each) for each in (body, again))
        match body, separator, later:
            case (c.Value(part=item, spelling=None),), (c.Token(text=","),), (c.Space(),) if (
                item.role in _LISTED
            ):
                return _list(c.Value(repeat, _part(repeat.lists[0])))
        parts, items = (tuple(map(_part, each)) for each in (repeat.lists, repeat.items))
        return c.Repeat(repeat, parts, items, first, body[len(first) :], (*separator, *later))

    def _clause(self, clause: Sequence[f.Element]) -> c.Clause:
        parts = [each for each in clause if not isinstance(each, f.Literal | f.Whitespace)]
        subjects = {_part(p).target if isinstance(p, f.Slot | f.Types) else id(p) for p in parts}
        key = self.sequence(clause[:1])
        body = self.sequence(clause[1:], parts[0] if len(subjects) == 1 else None)
        return c.Clause(clause[0], _present_in(self.owner, body), key, body)

    def _parameters(self, element: f.Params) -> Nodes:
        if not element.slots:
            return ()
        clauses = (
            c.Clause(
                slot,
                None if slot.field.is_required else (slot.field,),
                (c.Token(element, slot.field.name, slot.field.formerly), *_equals(element))
                * element.is_struct,
                (c.Value(slot, Part(slot.field), slot.spelling),),
            )
            for slot in element.slots
        )
        return (c.Clauses(element, tuple(clauses), True, self.spacing.before_value()),)

    def _dictionary(self, element: f.AttrDict | f.PropDict) -> Node:
        op, every = self.owner, f.flatten(self.elements)
        assert isinstance(op, Op)
        if isinstance(element, f.AttrDict) and element.is_stray:
            return c.Dictionary(element, False, False, True, (), (), self.barred, (), False, True)
        # Sizes follow from the text, unless that has all the fields of a role in one list.
        wholes = {each.role for each in every if isinstance(each, f.Every)}
        wholes |= {
            Role.RESULT
            for each in every
            if isinstance(each, f.Types) and each.target is Role.RESULT
        }
        sizes = {
            role: f"{role.value}SegmentSizes"
            for role in (Role.OPERAND, Role.RESULT)
            if op.segments[role] is Segments.SIZED
        }
        derived = [each for each in op.fields if each in op.derived and Role.OPERAND not in wholes]
        spelled = {*f.fields_spelled(self.elements), *derived}
        left = (each for each in op.having(Role.ATTRIBUTE) if each not in spelled)
        needed = (
            *(each.name for each in left if each.is_positional),
            *(sizes[role] for role in sizes if role in wholes),
        )
        is_properties = isinstance(element, f.PropDict)
        has_declared = is_properties == any(isinstance(each, f.PropDict) for each in every)
        return c.Dictionary(
            element,
            is_properties,
            has_keyword=isinstance(element, f.AttrDict) and element.has_keyword,
            has_declared=has_declared,
            implied=(*(sizes[r] for r in sizes if r not in wholes), *(d.name for d in derived)),
            needed=needed if has_declared else (),
            barred=() if is_properties else self.barred,
            enums=element.enums if isinstance(element, f.AttrDict) else (),
            shows_defaults=isinstance(element, f.AttrDict) and element.shows_defaults,
        )


_LISTED = (
    Role.OPERAND,
    Role.RESULT,
    Role.ARGUMENT,
    Role.SUCCESSOR,
)  # that have a list of their own
_AT_MOST_ONE = (Arity.OPTIONAL, Arity.FLAG)


def _by_arity(value: c.Value, field: Field) -> Node:
    if field.arity is Arity.ONE:
        return value
    if field.arity in _AT_MOST_ONE:
        return c.Choice(value.element, c.Condition((field,)), (value,))
    if field.arity is Arity.GROUPS:
        return c.Listed(value.element, value.part, _list(value, ("(", ")")))
    return _list(value)


def _list(value: c.Value, brackets: tuple[str, str] | None = None) -> c.Listed:
    return c.Listed(value.element, value.part, value, brackets)


def _leading_space(nodes: Nodes) -> Nodes:
    return nodes[:1] if nodes and isinstance(nodes[0], c.Space) else ()


def _equals(element: f.Element) -> Nodes:
    return c.Space(element), c.Token(element, "="), c.Space(element)


def _hook(custom: f.Custom) -> Node:
    arguments = (
        c.HookArgument(_part(each.element), parameter.kind, is_input=True)
        if isinstance(each, f.Ref)
        else c.HookArgument(_part(each), parameter.kind, is_input=False)
        for each, parameter in zip(custom.arguments, custom.directive.parameters, strict=True)
    )
    return c.Hook(custom, custom.directive, tuple(arguments))
