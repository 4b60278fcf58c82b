"""Put into an op's format the steps that give its parser the types that the format leaves out."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence, Set

from irdef.diagnostics import Code, Label, Span
from irdef.model import expr as e
from irdef.model import format as f
from irdef.model.definitions import Field, Role
from irdef.model.expr import Expr
from irdef.model.inference import Planner

from ..scope import Scope
from .unbuildable import report_unbuildable


class ParsePlan:
    def __init__(
        self,
        elements: Sequence[f.Element],
        planner: Planner,
        defaults: Mapping[Field, Expr],
        argument_types: Mapping[Field, Expr],
        scope: Scope,
    ) -> None:
        self.elements = elements
        self.planner = planner
        self.argument_types = argument_types
        self.scope = scope
        self.fields = list(scope.fields.values())
        self.values = [each for each in self.fields if each.role in (Role.OPERAND, Role.RESULT)]
        self.typed = _typed_fields(elements, self.values)
        optional = [each for each in elements if isinstance(each, f.Group | f.Oilist | f.Either)]
        # A default counts only where the format can also spell another type.
        maybe_typed = _typed_fields(optional, self.values)
        left = {*self.fields} - {*self.values, *f.fields_spelled(elements)}  # to the dictionary
        self.defaults = {each: defaults[each] for each in defaults if each in maybe_typed | left}

    def complete(self, text: Span) -> f.Format:
        planned: list[f.Element] = []
        bound = [each for each in f.fields_spelled(self.elements) if each.role is Role.ARGUMENT]
        for position, element in enumerate(self.elements):
            regions = f.fields_spelled([element]) if bound else []
            is_every = isinstance(element, f.Every) and element.role is Role.REGION
            if arguments := [each for each in bound if each.companion in regions or is_every]:
                self._type_arguments(arguments, self.elements[:position], element)
                planned.append(f.Infer(element.span, self.planner.take_steps()))
            planned.append(element)
        self._settle(set(self.fields), self.typed, is_last=True)
        if unknown := [each for each in self.values if each not in self.planner.known]:
            report_unbuildable(unknown, self.planner, self.elements, text, self.scope)
        return f.Format((*planned, f.Infer(text, self.planner.take_steps())), text)

    def _settle(self, parsed: Set[Field], typed: Set[Field], is_last: bool = False) -> None:
        """Learn all that can be known once some fields and some types have been parsed."""
        ready = {each for each in self.values if each.role is Role.RESULT or each in parsed}
        read = (ready & typed) | {each for each in parsed if each.role is Role.ATTRIBUTE}
        for field in self.fields:
            if field in read and field not in self.defaults:
                self.planner.learn(field)
        wanted = ready - self.typed
        defaults = {each: v for each, v in self.defaults.items() if each in read}
        self.planner.settle(wanted)
        while self.planner.apply_default(defaults):
            self.planner.settle(wanted)
        for field in defaults:
            if field not in self.planner.known and is_last:
                noun = "default type" if field.is_value else "default"
                message = f"the {noun} of `{field.name}` depends on a type that the parser lacks"
                self.scope.error(Code.NOT_BUILDABLE, message, field.span)
                self.planner.learn(field)

    def _type_arguments(
        self, arguments: Sequence[Field], before: Sequence[f.Element], region: f.Element
    ) -> None:
        parsed = f.fields_spelled(before)
        if any(isinstance(element, f.AttrDict) and not element.is_stray for element in before):
            spelled = f.fields_spelled(self.elements)
            parsed += (
                each for each in self.fields if each.role is Role.ATTRIBUTE and each not in spelled
            )
        targets = {each.target for each in f.flatten(before) if isinstance(each, f.Types)}
        self._settle(set(parsed), {each for each in self.values if each in targets})
        for argument in arguments:
            if argument in targets or not (types := self.argument_types.get(argument)):
                continue  # the format spells its type, or was told that it must
            if self.planner.can_compute(types):
                self.planner.guard(types, None)
                continue
            missing = [each for each in e.fields_in(types) if each not in self.planner.known]
            name = missing[0].name if missing else argument.name
            self.scope.error(
                Code.NOT_BUILDABLE,
                f"the parser needs the type of `{argument.name}` before it reads the region",
                region.span,
                see=[Label(argument.span, f"that type depends on `{name}`")],
                help=f"spell `{name}` and its type earlier in the format",
            )


def _typed_fields(elements: Collection[f.Element], fields: Collection[Field]) -> set[Field]:
    """The fields whose types the elements spell."""
    targets = {element.target for element in f.flatten(elements) if isinstance(element, f.Types)}
    return {field for field in fields if field in targets or field.role in targets}
