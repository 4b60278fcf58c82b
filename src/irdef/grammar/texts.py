"""From the core to a tree of all that it can print, marked with the parser's right answers."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, assert_never

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Item, Op, Role
from irdef.model.format import KEYWORD, TokenClass

from . import core as c
from .lowering import optional_fields
from .nodes import (
    Answer,
    Condition,
    Decision,
    Either,
    Has,
    If,
    Node,
    Nodes,
    Picks,
    Question,
    Space,
)
from .openings import OPENERS, Openings
from .specimens import scalar_text
from .tokens import Mark, phrases
from .values import SPACE, Values


class Loss(NamedTuple):
    """With these picks a field has a value, but its element is in a part that is not printed."""

    field: Field
    element: f.Element
    group: f.Element
    picks: Picks


class _At(NamedTuple):
    """Where in the core a node stands."""

    guards: tuple[tuple[c.Choice, Condition, bool], ...] = ()  # and whether each holds here
    field: Field | None = None  # of the current item, in a list of all the fields of a role
    number: str = ""  # of the current item, in each list around it


class Texts:
    def __init__(self, owner: Op | Item, values: Values) -> None:
        self.owner = owner
        repeats = (n for n in c.walk(values.grammars.core_of(owner)) if isinstance(n, c.Repeat))
        leaders = {
            part.target: each.parts[0].fields(owner)[0] for each in repeats for part in each.parts
        }
        self.values = values._replace(leaders=leaders)
        self.openings = values.grammars.openings
        self.losses: list[Loss] = []

    def of(self, nodes: Iterable[c.Node], at: _At | None = None) -> Nodes:
        return tuple(text for node in nodes for text in self._node(node, at or _At()))

    def filled(self, nodes: Iterable[c.Node]) -> Condition | None:
        """That some nodes print anything. None if they always do."""
        fields: list[Field] = []
        for node in nodes:
            if isinstance(node, c.Choice) and not node.otherwise and node.condition.opposite.absent:
                fields += node.condition.present
            elif isinstance(node, c.Choice) or not self.openings.of([node]).may_be_empty:
                return None
            else:
                fields += optional_fields(self.owner, c.parts_in([node]))
        return self.values.there(fields)

    def _values(self, element: f.Element, at: _At) -> Values:
        outer = self.values
        within = (outer.within, at.number) if at.number else outer.within
        return outer._replace(element=outer.element if outer.inside else element, within=within)

    def _decision(
        self, node: c.Node | c.Clause, question: Question, tokens: Sequence[f.Token], *before: str
    ) -> Decision:
        return self.values.decision(node, node.element, question, phrases(tuple(tokens), *before))

    def _node(self, node: c.Node, at: _At) -> Nodes:
        values = self._values(node.element, at)
        if at.guards:
            self._note_losses(node, values, at)
        match node:
            case c.Token():  # what an earlier version printed must read back too
                return (values.text(*node.spellings),)
            case c.Space(_, text):
                return (Space(text),)
            case c.Value():
                return self._value(node, values, at)
            case c.Choice():
                return (self._choice(node, values, at),)
            case c.Listed():
                return self._listed(node, values, at)
            case c.Repeat():
                return self._repeat(node, values, at)
            case c.Clauses():
                return (self._parameters if node.has_commas else self._oilist)(node, values, at)
            case c.Dictionary():
                return self._dictionary(node, values)
            case c.Routine():
                return node.texts(values)
            case c.Hook():
                return (values.unknown(),)
            case c.Assign() | c.Check() | c.Infer():
                return ()
            case _:
                assert_never(node)

    def _note_losses(self, node: c.Node, values: Values, at: _At) -> None:
        parts = (node.part,) if isinstance(node, c.Listed) else c.own_parts(node)
        fields = optional_fields(self.owner, parts)
        # The dictionary shows an attribute whose group is left out.
        for has, _ in values.there(each for each in fields if each.role is not Role.ATTRIBUTE):
            for choice, condition, holds in at.guards:
                if (holds and (has, True) in condition) or isinstance(choice.element, f.Either):
                    continue
                for facts in [condition] if holds else [(each,) for each in condition]:
                    picks: Picks = {**{each: not holds for each, _ in facts}, has: True}
                    self.losses.append(Loss(has.field, node.element, choice.element, picks))

    def _value(self, value: c.Value, values: Values, at: _At) -> Nodes:
        field = value.part.target if isinstance(value.part.target, Field) else at.field
        assert field is not None
        kind = field.constraint.kind
        if value.part.aspect is c.Aspect.TYPES:
            if value.spelling:
                return values.of(value.spelling, kind, field)
            return values.type(kind, field.constraint)
        if value.spelling:
            return self._spelled(value, field, values, at)
        if field.role is Role.REGION:
            return values.text("{"), values.unknown("\n"), values.text("}")
        name = field.name + at.number if KEYWORD.fullmatch(field.name) else "value"
        sigil = "^" if field.role is Role.SUCCESSOR else "%"
        text = values.text(sigil + name, kind=OPENERS[field.role])
        if field.arity is Arity.MIXED:
            return (Either(((text,), (values.simple(TokenClass.INTEGER),))),)
        return (text,)

    def _spelled(self, value: c.Value, field: Field, values: Values, at: _At) -> Nodes:
        is_kept = field.role is Role.ATTRIBUTE and field.arity is Arity.ONE
        is_anchor = any(
            holds and [has.field for has, _ in facts] == [field] for _, facts, holds in at.guards
        )
        if field.default and (is_anchor or not is_kept):
            values = values._replace(unprinted=scalar_text(field.default))
        is_absent_if_empty = (field.is_required and not is_kept) or (
            isinstance(field.default, e.Items) and not field.default.items
        )
        first = Has(field, 1, values.within) if is_absent_if_empty else None
        return values.of_value(value, field, first)

    def _choice(self, choice: c.Choice, values: Values, at: _At) -> Node:
        def branch(nodes: c.Nodes, known: c.Condition) -> Nodes:
            facts = ((known.present, True), (known.absent, False))
            guards = ((choice, values.there(fields), holds) for fields, holds in facts if fields)
            return self.of(nodes, at._replace(guards=(*at.guards, *guards)))

        condition = choice.condition
        yes, no = branch(choice.then, condition), branch(choice.otherwise, condition.opposite)
        if not choice.hook:
            decision = self._decision(choice, Question.PRESENT, self.openings.of_choice(choice))
            yes, no = (Answer(decision, True), *yes), (Answer(decision, False), *no)
        if condition.tests:  # of which nothing is known
            yes = (Either((no, yes)),)
        if condition.absent:
            yes = (If(values.there(condition.absent), no, yes),)
        return If(values.there(condition.present), yes, no) if condition.present else yes[0]

    def _listed(self, listed: c.Listed, values: Values, at: _At) -> Nodes:
        def item(field: Field, number: str) -> Nodes:
            return self.of([listed.item], _At((), field, f"{at.number}_{number}".strip("_")))

        fields = listed.part.fields(self.owner)
        if listed.brackets:
            opening, closing = map(values.text, listed.brackets)
            return opening, *values.joined(fields, item), closing
        first = self._decision(listed, Question.FIRST, self.openings.of([listed.item]).tokens)
        return values.joined(fields, item, first, self._decision(listed, Question.MORE, [","]))

    def _repeat(self, repeat: c.Repeat, values: Values, at: _At) -> Nodes:
        def item(field: Field, number: str) -> Nodes:
            nodes = (*repeat.opening, *repeat.body) if number == "1" else repeat.body
            return self.of(nodes, _At((), None, f"{at.number}_{number}".strip("_")))

        tokens = self.openings.of(repeat.body).tokens
        first = self._decision(repeat, Question.FIRST, tokens)
        again = repeat.token.spellings if repeat.token else tokens
        more = self._decision(repeat, Question.MORE, again)
        fields, separator = repeat.parts[0].fields(self.owner), self.of(repeat.separator, at)
        return values.joined(fields, item, first, more, separator)

    def _oilist(self, node: c.Clauses, values: Values, at: _At) -> Nodes:
        """The parser takes clauses in any order, so it must refuse each after the last."""
        nodes: list[Node] = []
        ends: list[Node] = []
        for clause in node.clauses:
            decision = self._decision(clause, Question.PRESENT, clause.token.spellings)
            texts = self.of(clause.key + clause.body, at)
            nodes.append(If(values.there(clause.condition or ()), (Answer(decision, True), *texts)))
            ends.append(Answer(decision, False))
        return (*nodes, *ends)

    def _parameters(self, node: c.Clauses, values: Values, at: _At) -> Nodes:
        """Commas stand between the clauses that are there."""

        def after_any(clauses: Sequence[c.Clause], then: Nodes, otherwise: Nodes = ()) -> Nodes:
            if any(each.condition is None for each in clauses):
                return then
            there = values.there(field for each in clauses for field in each.condition or ())
            return (If(there, then, otherwise),) if clauses else otherwise

        nodes: list[Node] = [*after_any(node.clauses, (SPACE,) * node.has_space)]
        for position, clause in enumerate(node.clauses):
            earlier = node.clauses[:position]
            entry = (*after_any(earlier, values.comma()), *self.of(clause.key + clause.body, at))
            if clause.condition is None:
                nodes += entry
            elif clause.key:
                nodes.append(If(values.there(clause.condition), entry))
            else:
                tokens = self.openings.of(clause.body).tokens
                first = self._decision(clause, Question.PRESENT, tokens)
                later = self._decision(clause, Question.PRESENT, tokens, ",")
                yes, no = (
                    after_any(earlier, (Answer(later, is_yes),), (Answer(first, is_yes),))
                    for is_yes in (True, False)
                )
                nodes.append(If(values.there(clause.condition), (*yes, *entry), no))
        optional = [field for each in node.clauses for field in each.condition or ()]
        if node.clauses[0].key and optional:
            stops = (values.stop((",", Mark.WORD, "=")),), (values.stop((Mark.WORD, "=")),)
            is_short = tuple((has, False) for has, _ in values.there(optional))
            nodes.append(If(is_short, after_any(node.clauses, *stops)))
        return tuple(nodes)

    def _dictionary(self, node: c.Dictionary, values: Values) -> Nodes:
        entries = values.dictionary()
        if node.needed:
            key = values.text(*node.needed, *values.words, kind=Mark.WORD)
            entries = values.text("{"), key, SPACE, values.text("="), values.unknown(" ...}")
        if node.is_properties:
            nodes: Nodes = SPACE, values.text("<"), *entries, values.text(">")
            decision = self._decision(node, Question.PRESENT, ["{"], "<")
        else:
            nodes = SPACE, *(values.text("attributes"), SPACE) * node.has_keyword, *entries
            decision = self._decision(node, Question.PRESENT, self.openings.of([node]).tokens)
        present: Nodes = (Answer(decision, True), *nodes)
        # After `prop-dict`, a space is printed even if nothing else is.
        absent: Nodes = (Answer(decision, False), *(SPACE,) * node.is_properties)
        has_none = not (node.needed or self.owner.having(Role.ATTRIBUTE))
        if node.is_stray or (node.is_properties and has_none):
            return absent
        return present if node.needed else (Either((absent, present)),)


def words_of(nodes: Iterable[c.Node], openings: Openings) -> tuple[str, ...]:
    """The keywords that a format's parser may test for."""
    leaves = (each for each in c.walk(nodes) if isinstance(each, c.Token | c.Value | c.Dictionary))
    found: dict[Hashable, None] = dict.fromkeys(t for n in leaves for t in openings.of([n]).tokens)
    return tuple(each for each in found if isinstance(each, str) and KEYWORD.fullmatch(each))
