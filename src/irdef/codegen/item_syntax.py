"""`_parse` and `_print` of a type or an attribute."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.grammar import Question
from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.definitions import Field, Item
from irdef.model.kinds import Kind
from irdef.model.spacing import Spacing

from .annotations import HOOK_NAMES, annotation
from .frame import Frame
from .helpers import Helpers
from .literals import string, strings, tuple_of
from .methods import call_hook, owner_parameter
from .parsing import ParseWriter, optional_parts
from .printing import PrintWriter, any_of
from .views import FunctionView


def syntax_methods(helpers: Helpers, item: Item) -> list[FunctionView]:
    has_hook = "syntax" in item.hooks
    if not has_hook and not (item.format and (item.format.elements or item.fields)):
        return []
    elements = item.format.elements if item.format else ()
    names, is_attribute = helpers.names, item.ref.category is k.Category.ATTRIBUTE
    reading = Frame(helpers, ["type_"], context="parser.context")
    writing = Frame(helpers, context="self.context")
    if has_hook:
        _forward(reading, writing, item)
    else:
        _ItemParser(reading, item).write(elements)
        printer = _ItemPrinter(writing, Spacing(is_op=False))
        printer.sequence(elements)
        printer.flush()
    parameters = ["cls", f"parser: {names.runtime('Parser')}"]
    parameters += [f"type_: {names.runtime('Type')} | None"] if is_attribute else []
    methods = [
        reading.finish("_parse", parameters, item.ref.python_name, [names.python("classmethod")])
    ]
    if writing.lines:
        methods.append(writing.finish("_print", ["self", f"printer: {names.runtime('Printer')}"]))
    return methods


def _own_type(frame: Frame, field: Field) -> str:
    """With no ` : type` after it, an attribute's type is its default, or missing."""
    if field.default:
        return f"type_ or {frame.code(field.default)}"
    frame.guard("type_ is None", 'raise parser.error("this attribute needs a type: add `: type`")')
    return "type_"


def _forward(reading: Frame, writing: Frame, item: Item) -> None:
    arguments, parameters = ["parser"], ["parser: Parser"]
    if item.self_type:
        own_type = _own_type(reading, item.self_type)
        reading.subject, kind = own_type, item.self_type.kind
        arguments.append(
            own_type if kind == k.ANY_TYPE else reading.code(e.Narrow(kind, e.Subject(kind)))
        )
        parameters.append(f"type_: {annotation(kind, HOOK_NAMES)}")
    parsed = call_hook(
        reading, item.ref, "parse", arguments, parameters, HOOK_NAMES.class_(item.ref)
    )
    reading.line(f"return {parsed}")
    parameters = ["printer: Printer", owner_parameter(item.ref)]
    writing.line(call_hook(writing, item.ref, "print", ["printer", "self"], parameters, "None"))


class _ItemParser(ParseWriter):
    def __init__(self, frame: Frame, item: Item) -> None:
        super().__init__(frame, item)
        self.item = item

    def local(self, field: Field) -> str:
        return self.frame.locals.name(field, field.python_name)

    def write(self, elements: Sequence[f.Element]) -> None:
        frame, item = self.frame, self.item
        structs = [
            each for each in f.flatten(elements) if isinstance(each, f.Params) and each.is_struct
        ]
        loose = f.fields_spelled([*optional_parts(elements), *structs])
        for field in item.fields:
            if field is not item.self_type and (field in loose or not field.is_required):
                is_list = isinstance(field.kind, k.ListKind)
                initial = (
                    frame.code(field.default) if field.default else "()" if is_list else "None"
                )
                frame.line(f"{self.local(field)}: {frame.names.typing('Any')} = {initial}")
        self.sequence(elements)
        values = [
            _own_type(frame, each) if each is item.self_type else self.local(each)
            for each in item.fields
        ]
        frame.line(f"return {frame.call('unique', 'cls', tuple_of(values), frame.context)}")

    def _read(self, slot: f.Slot) -> None:
        assert slot.spelling is not None
        value = self.value(slot.spelling, slot.field.constraint.kind, slot)
        self.frame.line(f"{self.local(slot.field)} = {value}")

    def element(self, element: f.Element, is_present: bool) -> None:
        frame = self.frame
        match element:
            case f.Slot() if is_present or element.field.is_required:
                self._read(element)
            case f.Slot():
                with frame.block(f"if {self.is_next(element)}"):
                    self._read(element)
            case f.Dimensions(_, field, has_trailing_x):
                arguments = "" if has_trailing_x else "trailing_x=False"
                frame.line(f"{self.local(field)} = parser.dimensions({arguments})")
            case f.Params(_, slots, True) if slots:
                self._struct(slots)
            case f.Params(_, slots, _):
                self._in_order(slots)

    def _struct(self, slots: Sequence[f.Slot]) -> None:
        frame, key = self.frame, self.frame.locals.name("key")
        required = [slot.field.name for slot in slots if slot.field.is_required]
        optional = [slot.field.name for slot in slots if not slot.field.is_required]
        keys = frame.call(
            "struct_keys", "parser", strings(required), *([strings(optional)] if optional else [])
        )
        with frame.block(f"for {key} in {keys}"):
            for position, slot in enumerate(slots):
                with frame.block(
                    f"{'elif' if position else 'if'} {key} == {string(slot.field.name)}"
                ):
                    self._read(slot)

    def _in_order(self, slots: Sequence[f.Slot]) -> None:
        """Commas stand between the parameters that are there."""
        frame = self.frame
        if all(slot.field.is_required for slot in slots):
            for position, slot in enumerate(slots):
                if position:
                    frame.line('parser.expect(",")')
                self._read(slot)
            return
        start = frame.locals.name("start")
        if not slots[0].field.is_required:
            frame.line(f"{start} = parser.position")
        has_begun = False  # even if with an empty list, which leaves the position as it was
        for slot in slots:
            if slot.field.is_required:
                if has_begun:
                    frame.line('parser.expect(",")')
                elif slot is not slots[0]:
                    frame.guard(f"parser.position != {start}", 'parser.expect(",")')
                self._read(slot)
                has_begun = True
                continue
            at_value = f"lambda: {self.at(self.lookahead.of_element(slot).tokens)}"
            is_next = frame.call("at_parameter", "parser", "None" if has_begun else start, at_value)
            other = self.ahead(slot, Question.PRESENT)
            with frame.block(f"if not {other} and {is_next}" if other else f"if {is_next}"):
                self._read(slot)

    def custom_input(self, element: f.Slot | f.Types, kind: Kind) -> str:
        return self.local(f.fields_spelled([element])[0])

    def custom_output(self, element: f.Slot | f.Types, kind: Kind, value: str) -> None:
        self.frame.line(f"{self.custom_input(element, kind)} = {value}")


class _ItemPrinter(PrintWriter):
    def _is_left_out(self, field: Field) -> str | None:
        return None if field.is_required or field in self.present else self.is_set(field)

    def _slot(self, slot: f.Slot) -> None:
        assert slot.spelling is not None
        self.value(slot.spelling, self.frame.value(slot.field))

    def element(self, element: f.Element) -> None:
        match element:
            case f.Slot(_, field):
                with self.when(self._is_left_out(field)):
                    self.space()
                    self._slot(element)
            case f.Dimensions(_, field, has_trailing_x):
                self.space()
                arguments = "" if has_trailing_x else ", trailing_x=False"
                self.put(f"printer.dimensions_text({self.frame.value(field)}{arguments})")
                self.spacing.after_dimensions(has_trailing_x)
            case f.Params(_, slots, is_struct) if slots:
                self._parameters(slots, is_struct)

    def _parameters(self, slots: Sequence[f.Slot], is_struct: bool) -> None:
        conditions = [self._is_left_out(slot.field) for slot in slots]
        if self.spacing.before_value():
            with self.when(None if None in conditions else any_of(filter(None, conditions))):
                self.text(" ")
        for position, (slot, condition) in enumerate(zip(slots, conditions, strict=True)):
            earlier = conditions[:position]
            with self.when(condition):
                if earlier:
                    with self.when(None if None in earlier else any_of(filter(None, earlier))):
                        self.text(", ")
                if is_struct:
                    self.text(f"{slot.field.name} = ")
                self._slot(slot)

    def presences(self, element: f.Element) -> Sequence[str]:
        fields = f.fields_spelled([element])
        return [
            self.is_set(each)
            for each in fields
            if not each.is_required or isinstance(each.kind, k.ListKind)
        ]

    def custom_argument(self, element: f.Slot | f.Types, kind: Kind) -> str:
        return self.frame.value(f.fields_spelled([element])[0])
