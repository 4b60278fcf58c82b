"""From a format to its grammar: what ops, types and attributes have in common.

This follows the generated printer for the text, and the generated parser for the choices.
"""

from __future__ import annotations

import abc
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Role
from irdef.model.lookahead import KEYWORD, Lookahead
from irdef.model.spacing import Spacing

from .nodes import Choice, Condition, Has, Node, Nodes, Picks, Question, Space, chosen
from .specimens import scalar_text
from .tokens import phrases
from .values import SPACE, Values


class Loss(NamedTuple):
    """With these picks a field has a value, but its element is in a part that is not printed."""

    field: Field
    element: f.Element
    group: f.Group
    picks: Picks


class Lowering(abc.ABC):
    def __init__(self, values: Values, spacing: Spacing) -> None:
        self.outer = values
        self.spacing = spacing
        self.lookahead = values.grammars.lookahead
        self.losses: list[Loss] = []
        self._guards: list[tuple[f.Group, Condition, bool]] = []  # and whether that holds here

    def values(self, element: f.Element) -> Values:
        return self.outer if self.outer.inside else self.outer._replace(element=element)

    def choice(self, element: f.Element, question: Question, *tokens: f.Token) -> Choice:
        return self.outer.choice(element, question, phrases(tokens))

    def presence_choice(self, element: f.Element) -> Choice:
        return self.choice(element, Question.PRESENT, *self.lookahead.of_element(element).tokens)

    def is_anchor(self, slot: f.Slot) -> bool:
        return bool(self._guards) and self._guards[-1][0].anchor is slot

    def value(self, slot: f.Slot, within: object = None) -> Nodes:
        """An attribute or a parameter that is printed."""
        field, values = slot.field, self.values(slot)
        is_kept = field.role is Role.ATTRIBUTE and field.arity is Arity.ONE
        if field.default and (self.is_anchor(slot) or not is_kept):
            values = values._replace(unprinted=scalar_text(field.default))
        is_absent_if_empty = (field.is_required and not is_kept) or (
            isinstance(field.default, e.Items) and not field.default.items
        )
        return values.of_slot(slot, Has(field, 1, within) if is_absent_if_empty else None)

    def optional(self, slot: f.Slot, condition: Condition, nodes: Nodes) -> Nodes:
        """The parser does not ask again for the anchor of the group that it is in."""
        if self.is_anchor(slot):
            return nodes
        return (chosen(self.presence_choice(slot), condition, nodes),)

    def space(self) -> Nodes:
        return (SPACE,) if self.spacing.before_value() else ()

    def sequence(self, elements: Iterable[f.Element]) -> Nodes:
        nodes: list[Node] = []
        for element in elements:
            match element:
                case f.Literal(_, text):
                    nodes += [SPACE] if self.spacing.before_literal(text) else []
                    nodes.append(self.values(element).text(text))
                case f.Whitespace(_, text):
                    self.spacing.after_whitespace(text)
                    nodes += [Space(text)] if text else []
                case f.Group():
                    nodes.append(self._group(element))
                case f.Oilist():
                    nodes += self.element(element)
                case f.Custom():
                    self._note_losses(element)
                    nodes += *self.space(), self.values(element).unknown()
                case _:
                    self._note_losses(element)
                    nodes += self.element(element)
        return tuple(nodes)

    def _group(self, group: f.Group) -> Node:
        condition, before = self.presence(group.anchor), self.spacing.state
        self._guards.append((group, condition, not group.is_inverted))
        then = self.sequence(group.then)
        self.spacing.after_branch(before)
        self._guards[-1] = group, condition, group.is_inverted
        otherwise = self.sequence(group.otherwise)
        self._guards.pop()
        choice, first = (
            None,
            next(each for each in group.then if not isinstance(each, f.Whitespace)),
        )
        if not isinstance(first, f.Custom):
            start = self.lookahead.of_sequence(group.then, group.anchor)
            choice = self.choice(group, Question.PRESENT, *start.tokens)
        node = chosen(choice, condition, then, otherwise)
        if group.is_inverted:
            return attrs.evolve(node, then=node.otherwise, otherwise=node.then)
        return node

    def _note_losses(self, element: f.Element) -> None:
        for has, _ in self.presence(element) if self._guards else ():
            for group, condition, holds in self._guards if self.can_lose(has.field) else ():
                if holds and (has, True) in condition:
                    continue
                for facts in [condition] if holds else [(each,) for each in condition]:
                    picks: Picks = {**{each: not holds for each, _ in facts}, has: True}
                    self.losses.append(Loss(has.field, element, group, picks))

    @abc.abstractmethod
    def element(self, element: f.Element) -> Nodes: ...

    @abc.abstractmethod
    def presence(self, element: f.Element) -> Condition:
        """That the element has something to print."""

    @abc.abstractmethod
    def can_lose(self, field: Field) -> bool: ...


def any_present(fields: Iterable[Field]) -> Condition:
    return tuple((Has(field), True) for field in dict.fromkeys(fields))


def words_of(elements: Sequence[f.Element], lookahead: Lookahead) -> tuple[str, ...]:
    """The keywords that a format's parser may test for."""
    found: dict[f.Token, None] = {}
    for element in f.flatten(elements):
        if isinstance(element, f.Literal | f.Params | f.Types | f.AttrDict) or (
            isinstance(element, f.Slot) and element.spelling
        ):
            found.update(dict.fromkeys(lookahead.of_element(element).tokens))
    return tuple(each for each in found if isinstance(each, str) and KEYWORD.fullmatch(each))
