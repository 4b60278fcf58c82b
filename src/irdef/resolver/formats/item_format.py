"""The format of a type or an attribute."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from irdef.diagnostics import Code, Label, Span
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import ListSpelling
from irdef.model.definitions import Field
from irdef.model.kinds import Kind, Scalar
from irdef.parser import tree

from ..scope import Scope
from ..symbols import Symbol
from .reader import FormatReader


class ItemFormatReader(FormatReader):
    DIRECTIVES = ("params", "struct", "qualified", "dims")

    def __init__(self, owner: Symbol, self_type: Field | None, scope: Scope) -> None:
        super().__init__(owner, scope)
        self.self_type = self_type
        self.parameters = [field for field in self.fields.values() if field is not self_type]

    def read(self, node: tree.Format) -> f.Format | None:
        if node.elements is None:
            return None
        elements = _with_dimensions_closed(self.elements(node.elements))
        self.check_width(node.text_span)
        self.check_locals(self.spelled)
        missing = [field for field in self.parameters if field not in self.spelled]
        for field in missing if self.is_sound else ():
            self.scope.error(
                Code.MISSING_FROM_FORMAT,
                f"the format of `{self.owner}` drops the parameter `{field.name}`",
                node.text_span,
                see=[Label(field.span, "declared here")],
                help=f"add `${field.name}`",
            )
        return f.Format(elements, node.text_span)

    def default(self, span: Span) -> f.Format:
        """`<a, b>`, or `<a = 1, b = 2>` if any may be left out."""
        slots = []
        for field in self.parameters:
            slot = self.plain_slot(field, field.span, is_qualified=False)
            if isinstance(slot.spelling, ListSpelling) and len(self.parameters) > 1:
                slot = attrs.evolve(slot, spelling=attrs.evolve(slot.spelling, is_bracketed=True))
            slots.append(slot)
            self.spelled[field] = span
        self.check_width(span)
        params = f.Params(
            span, tuple(slots), not all(field.is_required for field in self.parameters)
        )
        return f.Format((f.Literal(span, "<"), params, f.Literal(span, ">")) if slots else (), span)

    def derived_target(self, node: tree.Element) -> f.Slot | f.Types | None:
        if isinstance(node, tree.Variable) and self.self_type and node.name == "type":
            self.mark(self.self_type, "`type`", node.span)
            return f.Slot(node.span, self.self_type)
        return super().derived_target(node)

    def _claim(self, field: Field, span: Span) -> None:
        self.mark(field, f"`{field.name}`", span)
        if field is self.self_type:
            self.invalid(
                "an attribute's own type is printed after it, as ` : type`", span, "remove it"
            )
        elif self.is_optional_here(field) and not _may_be_left_out(field):
            hint = "make it `Optional<...>`, give it a default, or move it out of the group"
            self.invalid(
                f"`{field.name}` would have no value when its group is left out", span, hint
            )

    def variable(self, field: Field, span: Span, is_qualified: bool) -> f.Slot:
        self._claim(field, span)
        return self.plain_slot(field, span, is_qualified)

    def directive(self, node: tree.Directive) -> f.Element | None:
        name = node.name.text
        if name == "params":
            if self.arguments(node) is None:
                return None
            slots = (self.variable(field, node.span, False) for field in self.parameters)
            return f.Params(node.span, tuple(slots), is_struct=False)
        if name == "struct":
            return self._struct(node)
        inner = self.arguments(node, "$parameter")
        field = inner and self.field(inner[0])
        if not field:
            return None
        if name == "qualified":
            return self.variable(field, node.span, is_qualified=True)
        self._claim(field, node.span)
        if not k.fits(field.kind, k.ListKind(Scalar.SIZE)):
            self.invalid(f"`dims` takes a `Shape`, not `{field.constraint.text}`", node.span)
        return f.Dimensions(node.span, field, has_trailing_x=True)

    def _struct(self, node: tree.Directive) -> f.Element | None:
        slots: list[f.Slot] = []
        for child in node.arguments or ():
            element = self.element(child)
            if isinstance(element, f.Slot) or (
                isinstance(element, f.Params) and not element.is_struct
            ):
                slots += element.slots if isinstance(element, f.Params) else [element]
            elif element:
                self.invalid("`struct` takes `params`, or variables such as `$name`", child.span)
        if not node.arguments:
            self.invalid(
                "this directive is written `struct(params)` or `struct($a, $b)`", node.span
            )
        return f.Params(node.span, tuple(slots), is_struct=True)

    def may_leave_out(self, field: Field, is_type: bool) -> bool:
        return _may_be_left_out(field)

    def can_be_absent(self, element: f.Element) -> bool:
        return any(map(_may_be_left_out, f.fields_spelled([element]))) and not isinstance(
            element, f.Group | f.Derived | f.Either
        )

    def argument(self, node: tree.Element, is_ref: bool) -> f.Slot | None:
        field = self.field(node)
        if field and not is_ref:
            self._claim(field, node.span)
        return f.Slot(node.span, field) if field else None

    def argument_kinds(self, element: f.Slot | f.Types) -> list[Kind]:
        return [field.kind for field in f.fields_spelled([element])]


def _may_be_left_out(field: Field) -> bool:
    return (
        not field.is_required or isinstance(field.kind, k.ListKind) or field.kind is Scalar.UNKNOWN
    )


def _with_dimensions_closed(elements: Sequence[f.Element]) -> tuple[f.Element, ...]:
    """Sizes end in an `x` only where a parameter follows at once, as in `4x?xf32`."""
    closed = list(elements)
    for position, element in enumerate(elements):
        if isinstance(element, f.Dimensions):
            is_followed = any(isinstance(after, f.Slot) for after in elements[position + 1 :][:1])
            closed[position] = attrs.evolve(element, has_trailing_x=is_followed)
        elif isinstance(element, f.Group):
            then, otherwise = map(_with_dimensions_closed, (element.then, element.otherwise))
            same = (each for each in then + otherwise if each.span is element.anchor.span)
            anchor = next(same, element.anchor)
            closed[position] = attrs.evolve(element, then=then, otherwise=otherwise, anchor=anchor)
        elif isinstance(element, f.Either):
            each_closed = (
                attrs.evolve(a, elements=_with_dimensions_closed(a.elements))
                for a in element.alternatives
            )
            closed[position] = attrs.evolve(element, alternatives=tuple(each_closed))
    return tuple(closed)
