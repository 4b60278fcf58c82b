"""An op's `_print`."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, ItemSpelling
from irdef.model.definitions import Field, Op, Role
from irdef.model.kinds import Kind
from irdef.model.naming import attribute_name
from irdef.model.partiality import is_partial
from irdef.model.spacing import Spacing
from irdef.model.subjects import field_ref, types_of_field

from .expressions import Emitter
from .helpers import Helpers
from .literals import string, strings
from .op_elision import elided_attributes
from .op_frames import MethodFrame, slot_of
from .op_parser import takes_value
from .precedence import Level
from .printing import PrintWriter, any_of


class OpPrinter(PrintWriter):
    frame: MethodFrame

    def __init__(self, helpers: Helpers, op: Op, elements: Sequence[f.Element]) -> None:
        super().__init__(MethodFrame(helpers, op), Spacing(is_op=True))
        self.op = op
        self.elements = elements
        self._with_named_arguments = _regions_with_named_arguments(elements)

    def write(self) -> None:
        self.sequence(self.elements)
        self.flush()
        self.frame.fetch()

    def element(self, element: f.Element) -> None:
        match element:
            case f.Infer() | f.Flag():
                pass
            case f.AttrDict() | f.PropDict():
                self._dictionary(element)
                self.spacing.after_dictionary()
            case f.Oilist(_, clauses):
                for clause in clauses:
                    self._clause(clause)
            case f.Signature():
                self._signature(element)
            case _:
                self.space()
                self._spaced(element)

    def _spaced(self, element: f.Element) -> None:
        frame = self.frame
        match element:
            case f.Slot(_, Field(role=Role.ATTRIBUTE)):
                self._attribute(element)
            case f.Slot(_, field):
                self._field(field, element.shows_terminator)
            case f.Every(_, Role.REGION):
                self._regions("self._regions")
            case f.Every(_, Role.OPERAND):
                self.put("printer.names_of(self._operands)")
            case f.Every():
                self._labels("self._successors")
            case f.Types():
                self._types(element)
            case f.FunctionalType(_, inputs, results):
                halves = ", ".join(map(self._type_list, (inputs, results)))
                self.put(f"printer.function_type_text({halves})")
            case f.SymbolName(_, name, visibility):
                if visibility:
                    with self.when(self.is_set(visibility)):
                        self.put(frame.value(visibility))
                        self.text(" ")
                self.put(f"printer.symbol_text({frame.value(name)})")
            case f.Bind(_, arguments, operands):
                both = (frame.code(fold.listed(field_ref(each))) for each in (arguments, operands))
                self.statement(frame.call("print_arguments", "printer", *both))

    def _attribute(self, slot: f.Slot) -> None:
        field, spelling, frame = slot.field, slot.spelling, self.frame
        assert spelling is not None
        raw = f"self.{attribute_name(field.name)}"
        is_raw = isinstance(spelling, ItemSpelling) and (
            field.constraint.view or field.arity is Arity.FLAG
        )
        code = raw if is_raw else frame.value(field)
        condition = None
        if field.arity is not Arity.ONE and field not in self.present:
            condition = self.is_set(field) if field.default or not is_raw else f"{raw} is not None"
        if is_raw and field.default and field not in self.present:  # the op may not store it
            code = self._attribute_or_default(field)
        elif is_raw and field in self.present:
            code = frame.call("known", raw)
        with self.when(condition):
            self.value(spelling, code)

    def _field(self, field: Field, shows_terminator: bool) -> None:
        frame, value = self.frame, self.frame.value(field)
        is_one = field.arity is Arity.ONE
        if field.role is Role.REGION and is_one:
            self._region(field, value, shows_terminator)
        elif field.role is Role.REGION:
            self._regions(value, shows_terminator)
        elif field.role is Role.SUCCESSOR and is_one:
            self.put(f"printer.label_of({value})")
        elif field.role is Role.SUCCESSOR:
            self._labels(value)
        elif field.role is Role.ARGUMENT:
            self.statement(
                frame.call("print_arguments", "printer", f"({value},)" if is_one else value)
            )
        elif field.arity is Arity.MIXED:
            self.put(frame.call("mixed_text", "printer", value))
        elif field.arity is Arity.GROUPS:
            self._groups("names_of", value)
        elif field.arity is Arity.VARIADIC:
            self.put(f"printer.names_of({value})")
        else:
            with self.when(None if is_one or field in self.present else self.is_set(field)):
                self.put(f"printer.name_of({value})")

    def _labels(self, blocks: str) -> None:
        self.put(f'", ".join({self.frame.names.python("map")}(printer.label_of, {blocks}))')

    def _groups(self, method: str, groups: str) -> None:
        group = self.frame.locals.name("group")
        self.put(f'", ".join(f"({{printer.{method}({group})}})" for {group} in {groups})')

    def _region(self, field: Field | None, region: str, shows_terminator: bool) -> None:
        op, arguments = self.op, [region]
        if field in self._with_named_arguments:
            arguments.append("entry_arguments=False")
        if op.implicit_terminator and not shows_terminator:
            arguments.append(f"terminators={self.frame.call('shows_terminator', region)}")
        self.statement(f"printer.region({', '.join(arguments)})")

    def _regions(self, regions: str, shows_terminator: bool = False) -> None:
        position, region = self.frame.locals.name("position"), self.frame.locals.name("region")
        with self.block(
            f"for {position}, {region} in {self.frame.names.python('enumerate')}({regions})"
        ):
            with self.when(position):
                self.text(", ")
            self._region(None, region, shows_terminator)

    def _values(self, element: f.Types) -> str:
        target = element.target
        if isinstance(target, Role):
            return f"self.{slot_of(target)}"
        return self.frame.code(fold.listed(field_ref(target)))

    def _type_list(self, element: f.Types) -> str:
        if isinstance(element.target, Role):
            return self.frame.call("types", self._values(element))
        return self.frame.code(fold.types_of(fold.listed(field_ref(element.target))))

    def _types(self, element: f.Types) -> None:
        field = element.target
        if element.parentheses is f.Parentheses.UNLESS_SINGLE:
            self.put(self.frame.call("type_list_text", "printer", self._values(element)))
        elif element.parentheses is f.Parentheses.ALWAYS:
            self.text("(")
            self.put(f"printer.types_of({self._values(element)})")
            self.text(")")
        elif isinstance(field, Field) and field.arity is Arity.GROUPS:
            self._groups("types_of", self.frame.value(field))
        elif isinstance(field, Field) and field.arity is Arity.ONE:
            spelling = None if element.is_qualified else field.constraint.spelling
            self.value(spelling or ItemSpelling(k.Category.TYPE), f"{self.frame.value(field)}.type")
        else:
            self.put(f"printer.types_of({self._values(element)})")

    def _clause(self, clause: Sequence[f.Element]) -> None:
        conditions = dict.fromkeys(c for each in clause for c in self.presences(each))
        slots = [each.field for each in clause if isinstance(each, f.Slot)]
        outer = self.present
        with self.block(f"if {any_of(conditions)}"):
            self.present = outer | {
                each for each in slots if list(conditions) == self._is_there(each)
            }
            self.sequence(clause)
        self.present = outer

    def _signature(self, element: f.Signature) -> None:
        frame = self.frame
        function_type = frame.value(element.function_type)
        entries = (
            frame.call("entries", frame.value(field))
            for field in (element.argument_attributes, element.result_attributes)
        )
        arguments = [
            f"{function_type}.inputs",
            f"{function_type}.results",
            frame.value(element.region),
            *entries,
        ]
        self.statement(f"printer.signature({', '.join(arguments)})")
        self.spacing.before_value()  # it needs no space, but what follows does

    def _default_attribute(self, field: Field) -> str:
        assert field.default
        return self.frame.helpers.stored(field, self.frame.code(field.default), self.frame)

    def _attribute_or_default(self, field: Field) -> str:
        stored = f"self.{attribute_name(field.name)} or {self._default_attribute(field)}"
        return self.frame.call("known", stored)

    def is_set(self, field: Field) -> str:
        if not _may_round_default(field):
            return super().is_set(field)
        return f"self.{attribute_name(field.name)} not in (None, {self._default_attribute(field)})"

    def _is_there(self, field: Field) -> list[str]:
        if field.role is Role.REGION and field.arity is Arity.ONE:
            return [self.frame.call("blocks", self.frame.value(field))]
        return [] if field.is_required else [self.is_set(field)]

    def presences(self, element: f.Element) -> Sequence[str]:
        match element:
            case f.Types(_, Role() as role):
                return [f"self.{slot_of(role)}"]
            case f.Types(_, Field() as field) if field.arity is Arity.ONE:
                default = self.op.default_types.get(field)
                if default is None:
                    return []
                code = Emitter(self.frame).code(default, Level.BIT_OR)
                if is_partial(default):
                    code = self.frame.call("attempt", f"lambda: {code}")
                return [f"{self.frame.code(types_of_field(field))} is not {code}"]
            case (
                f.Types(_, Field() as field)
                | f.Slot(_, field)
                | f.Flag(_, field)
                | f.Bind(_, _, field)
            ):
                return self._is_there(field)
            case f.FunctionalType() | f.Custom() | f.Group() | f.Oilist():
                inner = (
                    each
                    for each in f.flatten([element])
                    if isinstance(each, f.Slot | f.Types | f.Flag | f.Bind)
                )
                return [condition for each in inner for condition in self.presences(each)]
        return []

    def _dictionary(self, element: f.AttrDict | f.PropDict) -> None:
        if isinstance(element, f.PropDict):
            shown = self._shown_properties()
            self.statement(f"printer.prop_dict(self._attributes, {shown}, space=True)")
            return
        has_prop_dict = any(isinstance(each, f.PropDict) for each in self.elements)
        arguments = ["self._attributes"]
        if elided := "self.PROPERTIES" if has_prop_dict else self._elided():
            arguments.append(elided)
        if element.has_keyword:
            arguments.append("keyword=True")
        self.statement(f"printer.attr_dict({', '.join(arguments)})")

    def _shown_properties(self) -> str:
        elided, name = self._elided(), self.frame.locals.name("name")
        if elided is None:
            return "self.PROPERTIES"
        return f"[{name} for {name} in self.PROPERTIES if {name} not in {elided}]"

    def _elided(self) -> str | None:
        """Code for the names that a dictionary leaves out, if there can be any."""
        always, sometimes = elided_attributes(self, self.op, self.elements)
        if not sometimes:
            return strings(always) if always else None
        frame, python = self.frame, self.frame.names.python
        elided = frame.locals.name("elided")
        annotation = "" if always else f": {python('list')}[{python('str')}]"
        self.statement(f"{elided}{annotation} = [{', '.join(map(string, always))}]")
        for name, condition in sometimes.items():
            frame.guard(condition, f"{elided}.append({string(name)})")
        return elided

    def custom_argument(self, element: f.Slot | f.Types, kind: Kind) -> str:
        frame = self.frame
        if isinstance(element, f.Slot):
            field = element.field
            if field.role is not Role.ATTRIBUTE or takes_value(field, kind):
                return frame.value(field)
            if field.default and field.arity is Arity.ONE:
                stored = self._attribute_or_default(field)
                return frame.call("narrow", stored, *map(frame.names.class_, _classes(field)))
            return f"self.{attribute_name(field.name)}"
        target = element.target
        if isinstance(target, Field) and target.arity in (Arity.ONE, Arity.OPTIONAL):
            value = frame.value(target)
            return (
                f"{value}.type"
                if target.arity is Arity.ONE
                else f"None if {value} is None else {value}.type"
            )
        return self._type_list(element)


def _regions_with_named_arguments(elements: Sequence[f.Element]) -> set[Field | None]:
    """The regions whose entry block's arguments the format spells outside the braces."""
    named = {each.companion for each in f.fields_spelled(elements) if each.role is Role.ARGUMENT}
    return named | {each.region for each in elements if isinstance(each, f.Signature)}


def _may_round_default(field: Field) -> bool:
    """Whether the default may read back as another number: 0.1 as an f32, or 255 as an i8."""
    view, default = field.constraint.view, field.default
    if default is None or view is None or view.wrap is None:
        return False
    if isinstance(default, e.Const) and default.value in range(128):
        return default.kind is k.Scalar.FLOAT
    return k.holds(view.kind, k.Scalar.FLOAT) or k.holds(view.kind, k.Scalar.INT)


def _classes(field: Field) -> tuple[k.ClassRef, ...]:
    kind = field.constraint.kind
    return kind.classes if isinstance(kind, k.Instance) else ()
