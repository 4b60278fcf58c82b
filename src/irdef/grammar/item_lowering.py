"""The grammar of a type's or an attribute's format."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.definitions import Field
from irdef.model.format import TokenClass
from irdef.model.spacing import Spacing

from .lowering import Lowering, any_present
from .nodes import Answer, Condition, Either, If, Node, Nodes, Question
from .tokens import Mark, phrases
from .values import SPACE, Values


class ItemLowering(Lowering):
    def __init__(self, values: Values) -> None:
        super().__init__(values, Spacing(is_op=False))
        self._use = object() if values.inside else None  # each use has parameters of its own

    def _there(self, fields: Sequence[Field]) -> Condition:
        return tuple((has._replace(within=self._use), True) for has, _ in any_present(fields))

    def presence(self, element: f.Element) -> Condition:
        fields = f.fields_spelled([element])
        return self._there(
            [each for each in fields if not each.is_required or isinstance(each.kind, k.ListKind)]
        )

    def can_lose(self, field: Field) -> bool:
        return True

    def filled(self, elements: Sequence[f.Element]) -> Condition | None:
        """That some elements print anything. None if they always do."""
        facts: Condition = ()
        for element in elements:
            if isinstance(element, f.Group) and not element.otherwise:
                facts += self.presence(element.anchor)
            elif isinstance(element, f.Group | f.Literal | f.Custom):
                return None
            elif self.lookahead.of_element(element).may_be_empty:
                facts += self.presence(element)
            else:
                return None
        return facts

    def element(self, element: f.Element) -> Nodes:
        match element:
            case f.Slot(_, field):
                nodes = (*self.space(), *self.value(element, self._use))
                if field.is_required:
                    return nodes
                return self.optional(element, self._there([field]), nodes)
            case f.Dimensions():
                return self._dimensions(element)
            case f.Params(_, slots, _) if slots:
                return self._parameters(element)
        return ()

    def _dimensions(self, element: f.Dimensions) -> Nodes:
        values, space = self.values(element), self.space()
        self.spacing.after_dimensions(element.has_trailing_x)
        size = Either(((values.text("4", kind=TokenClass.INTEGER),), (values.text("?"),)))
        stop = values.stop((TokenClass.INTEGER,), ("?",))
        if element.has_trailing_x:
            sizes: Nodes = size, values.unknown("x"), stop
        else:
            more = values.stop(("x", TokenClass.INTEGER), ("x", "?"))
            sizes = size, Either(((), (values.unknown("x4"),))), more
        return (*space, If(self._there([element.field]), sizes, (stop,)))

    def _parameters(self, element: f.Params) -> Nodes:
        """Commas stand between the parameters that are there."""
        values, fields = self.values(element), [slot.field for slot in element.slots]
        optional = [each for each in fields if not each.is_required]
        nodes: list[Node] = [*self._unless_none(fields, self.space())]
        for position, slot in enumerate(element.slots):
            earlier, field = fields[:position], slot.field
            key = (values.text(field.name), SPACE, values.text("="), SPACE) * element.is_struct
            entry = (
                *self._unless_none(earlier, values.comma()),
                *key,
                *self.value(slot, self._use),
            )
            if field.is_required:
                nodes += entry
            elif element.is_struct:
                nodes.append(If(self._there([field]), entry))
            else:
                tokens = self.lookahead.of_element(slot).tokens
                first = values.choice(slot, Question.PRESENT, phrases(tokens))
                later = values.choice(slot, Question.PRESENT, phrases(tokens, ","))
                yes, no = (
                    self._unless_none(earlier, (Answer(later, is_yes),), (Answer(first, is_yes),))
                    for is_yes in (True, False)
                )
                nodes.append(If(self._there([field]), (*yes, *entry), no))
        if element.is_struct and optional:
            stops = (values.stop((",", Mark.WORD, "=")),), (values.stop((Mark.WORD, "=")),)
            is_short = tuple((has, False) for has, _ in self._there(optional))
            nodes.append(If(is_short, self._unless_none(fields, *stops)))
        return tuple(nodes)

    def _unless_none(self, fields: Sequence[Field], then: Nodes, otherwise: Nodes = ()) -> Nodes:
        if any(each.is_required for each in fields):
            return then
        return (If(self._there(fields), then, otherwise),) if fields else otherwise
