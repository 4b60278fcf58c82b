"""An op's `_parse`."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.grammar import Question
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, ItemSpelling
from irdef.model.definitions import Field, Op, Role, Segments
from irdef.model.format import TokenClass
from irdef.model.kinds import Kind
from irdef.model.lookahead import OPENERS

from .checks import answering, check_attribute, check_each, check_one, is_checked
from .helpers import Helpers
from .literals import string, tuple_of
from .op_constructor import stored_defaults
from .op_frames import MakingFrame, attribute_value, groups, joined, layout_of, stem
from .parsing import ParseWriter, optional_parts


class OpParser(ParseWriter):
    frame: MakingFrame

    def __init__(self, helpers: Helpers, op: Op, elements: Sequence[f.Element]) -> None:
        super().__init__(MakingFrame(helpers, op, (), "parser.context"), op)
        self.op = op
        self.elements = elements
        self.spelled = f.fields_spelled(elements)
        self.has_read_dictionary = False
        self.signature: str | None = None
        self.visibility: str | None = None
        self.late: list[Field] = []  # lists whose integers are empty if the text leaves them out
        self.wholes: list[tuple[Role, bool, str]] = []  # lists to share out: role, of types?, local

    def write(self) -> None:
        frame, op = self.frame, self.op
        frame.line(f"{frame.attributes}: {frame.helpers.attributes_type()} = {{}}")
        self._declare(optional_parts(self.elements))
        *elements, last = self.elements
        self.sequence(elements)
        self._record(Role.OPERAND)
        for whole in self.wholes:
            self._share_out(*whole)
        self.element(last, is_present=False)
        self._record(Role.RESULT)
        operands, results = op.having(Role.OPERAND), op.having(Role.RESULT)
        attributes = frame.attributes
        arguments = [
            "cls",
            joined(operands, map(frame.operand_items, operands)),
            joined(results, map(frame.type_local, results)),
            f"cls._with_defaults({attributes}, parser.context)"
            if stored_defaults(op)
            else attributes,
        ]
        for role in (Role.SUCCESSOR, Role.REGION):
            if fields := op.having(role):
                arguments.append(f"{role.value}s={joined(fields, map(self._local, fields))}")
        frame.line(f"return parser.create({', '.join(arguments)})")

    def _local(self, field: Field) -> str:
        if field.role is Role.OPERAND:
            return self.frame.ref_local(field)
        return self.frame.locals.name(field, field.python_name)

    def _declare(self, elements: Sequence[f.Element]) -> None:
        """Give a value to the variables that the text may leave without one."""
        frame, initial = self.frame, {}
        for field in f.fields_spelled(elements):
            if field.role is Role.REGION and field.arity is Arity.ONE:
                initial[self._local(field)] = f"{frame.names.runtime('Region')}()"
            elif field.role is not Role.ATTRIBUTE:
                initial[self._local(field)] = "None" if field.arity is Arity.ONE else "()"
        for element in elements:
            if isinstance(element, f.Types):
                is_one = isinstance(element.target, Field) and element.target.arity is Arity.ONE
                initial[self._types_local(element)] = "None" if is_one else "()"
        for local, value in initial.items():
            frame.line(f"{local}: {frame.names.typing('Any')} = {value}")
        for field in f.fields_spelled(elements):
            if field.arity in (Arity.GROUPS, Arity.MIXED):
                self.late.append(field)

    def _types_local(self, element: f.Types) -> str:
        if isinstance(element.target, Field):
            return self.frame.type_local(element.target)
        local = self.frame.locals.name((element.target, "types"), f"{element.target.value}_types")
        if (element.target, True, local) not in self.wholes:
            self.wholes.append((element.target, True, local))
        return local

    def _store(self, field: Field, attribute: str, may_be_none: bool = False) -> None:
        frame = self.frame
        if self.has_read_dictionary or may_be_none:
            frame.line(frame.call("put", "parser", frame.attributes, string(field.name), attribute))
        else:
            frame.line(f"{frame.attributes}[{string(field.name)}] = {attribute}")

    def _store_value(self, field: Field, value: str, may_be_none: bool = False) -> None:
        self._store(field, self.frame.helpers.stored(field, value, self.frame), may_be_none)

    def element(self, element: f.Element, is_present: bool) -> None:
        frame = self.frame
        match element:
            case f.Slot(_, Field(role=Role.ATTRIBUTE)):
                self._attribute(element, is_present)
            case f.Slot(_, field):
                self._field(element, field, is_present)
            case f.Flag(_, field):
                self._store_value(field, "True")
            case f.Every(_, role):
                local = frame.locals.fresh(f"all_{role.value}s")
                frame.line(f"{local} = {self._items(element, role)}")
                self.wholes.insert(0, (role, False, local))
            case f.Types():
                frame.line(f"{self._types_local(element)} = {self._types(element)}")
            case f.FunctionalType(_, inputs, results):
                self._functional_type(inputs, results)
            case f.AttrDict(_, has_keyword):
                keyword = ", keyword=True" * has_keyword
                self._dictionary(element, f"parser.attr_dict({frame.attributes}{keyword})")
                self._refuse_late_visibility()
            case f.PropDict():
                self._dictionary(element, f"parser.prop_dict({frame.attributes}, cls.PROPERTIES)")
            case f.Oilist(_, clauses):
                self._oilist(clauses)
            case f.SymbolName(_, name, visibility):
                if visibility:
                    local = self.visibility = frame.locals.fresh("visibility")
                    frame.line(f"{local} = {frame.call('parse_visibility', 'parser')}")
                    self._store_value(visibility, local, may_be_none=True)
                self._store_value(name, "parser.symbol_name()")
            case f.Signature():
                self._signature(element)
            case f.Bind(_, arguments, operands) if operands.arity is Arity.ONE:
                self._field(element, arguments, is_present)
                frame.line('parser.expect("=")')
                self._field(element, operands, is_present)
            case f.Bind(_, arguments, operands):
                targets = f"{self._local(arguments)}, {self._local(operands)}"
                code = frame.call(
                    "parse_bindings", "parser", *self.exceptions(element, Question.MORE)
                )
                frame.line(f"{targets} = {self._unless_other(element, code, '((), ())')}")
            case f.Infer(_, steps):
                frame.run(steps)

    def _refuse_late_visibility(self) -> None:
        if self.visibility:
            frame = self.frame
            message = string("its visibility goes before its name, not among its attributes")
            frame.guard(
                f'{self.visibility} is None and "sym_visibility" in {frame.attributes}',
                f"raise {frame.names.runtime('VerifyError')}({message})",
            )

    def _dictionary(self, element: f.Element, code: str) -> None:
        if other := self.ahead(element, Question.PRESENT):
            self.frame.guard(f"not {other}", code)
        else:
            self.frame.line(code)
        self.has_read_dictionary = True

    def _unless_other(self, element: f.Element, code: str, empty: str) -> str:
        other = self.ahead(element, Question.FIRST)
        return f"{empty} if {other} else {code}" if other else code

    def _items(self, element: f.Element, role: Role) -> str:
        """Operands, arguments, successors or regions, any number of them."""
        frame = self.frame
        plain = (
            frame.call("parse_arguments", "parser")
            if role is Role.ARGUMENT
            else f"parser.{role.value}s()"
        )
        code = self.listed(element, f"parser.{role.name.lower()}", [OPENERS[role]], plain)
        if role is not Role.REGION:
            return code
        each = frame.locals.name("region")
        completed, source = self._completed(each), code if code == plain else f"({code})"
        loop = f"{frame.names.python('tuple')}({completed} for {each} in {source})"
        return code if completed == each else loop

    def _groups(self, element: f.Element, reader: str) -> str:
        until = self.exceptions(element, Question.MORE)
        code = self.frame.call("parse_groups", "parser", reader, *until)
        return self._unless_other(element, code, "()")

    def _attribute(self, slot: f.Slot, is_present: bool) -> None:
        field, spelling = slot.field, slot.spelling
        assert spelling is not None
        view = field.constraint.view
        is_value = view is not None and not isinstance(spelling, ItemSpelling)
        code = self.value(spelling, view.kind if view and is_value else field.constraint.kind, slot)
        if is_value:
            code = self.frame.helpers.stored(field, code, self.frame)
        if is_present or field.arity is Arity.ONE:
            self._store(field, code)
        else:
            with self.frame.block(f"if {self.is_next(slot)}"):
                self._store(field, code)

    def _field(self, element: f.Element, field: Field, is_present: bool) -> None:
        frame, local, is_one = self.frame, self._local(field), field.arity is Arity.ONE
        if field.role is Role.OPERAND and field.companion:
            integers = frame.locals.fresh(stem(field.companion))
            if field.arity is Arity.MIXED:
                code = frame.call("parse_mixed", "parser")
            else:
                code = frame.call("ungroup", self._groups(element, "parser.operands"))
            frame.line(f"{local}, {integers} = {code}")
            self._store_value(field.companion, integers)
        elif field.role is Role.REGION and is_one:
            self._region(field)
        elif is_one:
            frame.line(f"{local} = parser.{field.role.name.lower()}()")
        elif field.arity is Arity.OPTIONAL and field.role is Role.OPERAND:
            is_next = self.refined("parser.at_operand()", element, Question.FIRST)
            frame.line(
                f"{local} = (parser.operand(),)" + f" if {is_next} else ()" * (not is_present)
            )
        else:
            frame.line(f"{local} = {self._items(element, field.role)}")

    def _completed(self, region: str) -> str:
        """A region with the block, and the terminator, that its text may leave out."""
        frame, terminator = self.frame, self.op.implicit_terminator
        if terminator:
            return frame.call("with_terminator", "parser", region, frame.names.class_(terminator))
        return frame.call("with_block", region) if "SingleBlock" in self.op.traits else region

    def _region(self, field: Field) -> None:
        frame, op, local = self.frame, self.op, self._local(field)
        arguments = [
            each
            for each in op.having(Role.ARGUMENT)
            if each.companion is field and each in self.spelled
        ]
        code = "parser.region()"
        if arguments:
            values = [op.argument_types[each] for each in arguments]
            typed = frame.locals.fresh(f"{stem(field)}_arguments")
            names = joined(arguments, map(self._local, arguments))
            types = joined(arguments, map(frame.code, values))
            with answering(frame, values, f"region {field.name}"):
                frame.line(f"{typed} = {frame.call('typed_arguments', names, types)}")
            code = f"parser.region({typed})"
        elif self.signature and any(
            isinstance(s, f.Signature) and s.region is field for s in self.elements
        ):
            code = frame.call("function_body", "parser", f"{self.signature}.arguments")
        frame.line(f"{local} = {self._completed(code)}")

    def _types(self, element: f.Types) -> str:
        field, frame = element.target, self.frame
        if element.parentheses is not f.Parentheses.NEVER:
            return frame.call("parse_type_list", "parser")
        if isinstance(field, Field) and field.arity is Arity.GROUPS:
            return frame.call("flatten", self._groups(element, "parser.types"))
        if isinstance(field, Field) and field.arity is Arity.OPTIONAL:
            is_next = self.refined("parser.at_type()", element, Question.FIRST)
            return f"(parser.type(),) if {is_next} else ()"
        if not isinstance(field, Field) or field.arity is not Arity.ONE:
            return self.listed(element, "parser.type", [TokenClass.TYPE], "parser.types()")
        wanted = k.sole_class(field.constraint.kind)
        if wanted and wanted.is_builtin:  # as in MLIR, another class is refused where it stands
            words = string(f"{field.role.value} `{field.name}`"), string(field.constraint.text)
            return frame.call("parse_type_of", "parser", frame.names.class_(wanted), *words)
        spelling = field.constraint.spelling
        if element.is_qualified or spelling is None:
            return "parser.type()"
        return self.value(spelling, field.constraint.kind)

    def _functional_type(self, *halves: f.Types) -> None:
        frame, singles, targets = self.frame, [], []
        for half in halves:
            field = half.target
            if isinstance(field, Field) and field.arity is Arity.ONE:
                targets.append(frame.locals.fresh(f"{stem(field)}_types"))
                singles.append((field, targets[-1]))
            else:
                targets.append(self._types_local(half))
        frame.line(f"{', '.join(targets)} = parser.function_type()")
        for field, types in singles:
            only = frame.call("only_type", types, string(f"`{field.name}`"))
            frame.line(f"{frame.type_local(field)} = {only}")

    def _oilist(self, clauses: Sequence[Sequence[f.Element]]) -> None:
        frame, key = self.frame, self.frame.locals.fresh("clause")
        openers = [string(each[0].text) for each in clauses if isinstance(each[0], f.Literal)]
        others = [
            phrase for each in clauses for phrase in self.exceptions(each[0], Question.PRESENT)
        ]
        unless = [f"unless={tuple_of(others)}"] if others else []
        with frame.block(f"for {key} in {frame.call('clause_keys', 'parser', *openers, *unless)}"):
            for position, (opener, clause) in enumerate(zip(openers, clauses, strict=True)):
                # A sole field is why the clause is there.
                parts = [e for e in clause if not isinstance(e, f.Literal | f.Whitespace)]
                sole = parts[0] if len({_subject(each) for each in parts}) == 1 else None
                with frame.block(f"{'elif' if position else 'if'} {key} == {opener}"):
                    self.sequence(clause[1:], sole)

    def _signature(self, element: f.Signature) -> None:
        frame = self.frame
        signature = self.signature = frame.locals.fresh("signature")
        frame.line(f"{signature} = parser.signature()")
        function_type = k.sole_class(element.function_type.kind)
        assert function_type is not None
        arguments = f"{signature}.inputs, {signature}.results, context=parser.context"
        self._store_value(
            element.function_type, f"{frame.names.class_(function_type)}.get({arguments})"
        )
        for field, part in (
            (element.argument_attributes, "input"),
            (element.result_attributes, "result"),
        ):
            self._store(
                field, frame.call("dictionaries", "parser", f"{signature}.{part}_attributes"), True
            )

    def _is_whole(self, role: Role) -> bool:
        return any(
            each is role and is_typed == (role is Role.RESULT) for each, is_typed, _ in self.wholes
        )

    def _record(self, role: Role) -> None:
        """Keep the sizes that the text gave by listing the fields apart."""
        frame, fields = self.frame, self.op.having(role)
        if role is Role.OPERAND:
            for field in self.late:
                assert field.companion is not None
                empty = frame.helpers.stored(field.companion, "()", frame)
                frame.line(
                    f"{frame.attributes}.setdefault({string(field.companion.name)}, {empty})"
                )
        if self.op.segments[role] in (Segments.SIZED, Segments.EQUAL) and not self._is_whole(role):
            items = groups(
                fields, map(frame.ref_local if role is Role.OPERAND else frame.type_local, fields)
            )
            record = f"cls.{layout_of(role)}.record({items}, {frame.attributes}, parser.context)"
            frame.line(f"{frame.attributes} = {record}")

    def _share_out(self, role: Role, is_typed: bool, whole: str) -> None:
        frame, fields = self.frame, self.op.having(role)
        locals_ = [frame.type_local(each) if is_typed else self._local(each) for each in fields]
        if [each.arity for each in fields] == [Arity.VARIADIC] and self.op.segments[
            role
        ] is not Segments.SIZED:
            frame.line(f"{locals_[0]} = {whole}")
            return
        split = f"cls.{layout_of(role)}.split({whole}, {frame.attributes})"
        frame.line(f"{groups(fields, locals_)} = {split}" if fields else split)

    def custom_input(self, element: f.Slot | f.Types, kind: Kind) -> str:
        frame = self.frame
        field = element.field if isinstance(element, f.Slot) else element.target
        if isinstance(element, f.Slot) and element.field.role is Role.ATTRIBUTE:
            field = element.field
            attribute = check_attribute(frame, field, frame.attributes)
            return (
                frame.code(attribute_value(frame, field, attribute))
                if takes_value(field, kind)
                else attribute
            )
        local = (
            self._local(element.field)
            if isinstance(element, f.Slot)
            else self._types_local(element)
        )
        if isinstance(element, f.Types) and isinstance(field, Field) and is_checked(field):
            # The hook may rely on the class that its parameter declares.
            check = check_one if field.arity is Arity.ONE else check_each
            check(frame, field, local)
        return (
            frame.call("sole", local)
            if isinstance(field, Field) and field.arity is Arity.OPTIONAL
            else local
        )

    def custom_output(self, element: f.Slot | f.Types, kind: Kind, value: str) -> None:
        frame = self.frame
        field = element.field if isinstance(element, f.Slot) else element.target
        if isinstance(field, Field) and field.role is Role.ATTRIBUTE:
            self._store_value(field, value, may_be_none=True)
            return
        local = (
            self._local(element.field)
            if isinstance(element, f.Slot)
            else self._types_local(element)
        )
        arity = field.arity if isinstance(field, Field) else Arity.VARIADIC
        if isinstance(element, f.Slot) and arity is Arity.GROUPS and element.field.companion:
            sizes = frame.locals.fresh(stem(element.field.companion))
            frame.line(f"{local}, {sizes} = {frame.call('ungroup', value)}")
            self._store_value(element.field.companion, sizes)
        elif arity is Arity.ONE:
            frame.line(f"{local} = {value}")
        else:
            items = frame.call("listed" if arity is Arity.OPTIONAL else "sequence", value)
            frame.line(f"{local} = {items}")


def _subject(element: f.Element) -> object:
    if isinstance(element, f.Types):
        return element.target
    return element.field if isinstance(element, f.Slot) else id(element)


def takes_value(field: Field, kind: Kind) -> bool:
    """Whether a custom directive deals in an attribute's Python value, not in the attribute."""
    view = field.constraint.view
    return k.fits(field.kind, kind) and (view is None or view.wrap is not None)
