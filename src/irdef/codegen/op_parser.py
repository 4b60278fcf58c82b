"""An op's `_parse`.

A variable holds a single field's item, or else its list of them: for an operand, names that are
not yet resolved. Types are in flat lists. Attributes go straight into their dictionary.
"""

from __future__ import annotations

import contextlib
import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import assert_never

from irdef.grammar import Question
from irdef.grammar import core as c
from irdef.grammar.core import Aspect, Part
from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, ItemSpelling
from irdef.model.definitions import Field, Op, Role, Segments
from irdef.model.partiality import is_partial
from irdef.model.subjects import shown_fields

from .constraints import constraint_of
from .helpers import Helpers
from .literals import string, strings, tuple_of
from .methods import answering
from .names import declared_name
from .parsing import Form, ParseWriter, derivation, stem
from .rules import rule_frame

_OPERANDS = re.compile(  # several, with commas between
    r'^( *)\w+ = (parser\S*)\.operand\(\)(?:\n\1\w+ = parser\.expect\(","\)\.operand\(\))+$',
    re.MULTILINE,
)


class OpParser(ParseWriter):
    owner: Op

    def __init__(self, helpers: Helpers, op: Op) -> None:
        super().__init__(helpers, op)
        self.attributes = self.locals.name("attributes")
        self.spelled = c.parts_in(self.core)
        self.may_be_given = False  # an attribute, by a dictionary that was read before
        self.typed: set[Field | Role] = set()  # whose types some text before this point gives
        self.is_deriving = False
        self.read_later = set(_fields_read(op, self.core))
        self.wholes: list[Part] = []  # that are yet to be shared out among their fields

    def write(self) -> None:
        op = self.owner
        if not _opens_attributes(self.core):
            self.line(f"{self.attributes}: {self.helpers.attributes_type()} = {{}}")
        checked = (step.field for step in _steps(self.core) if isinstance(step, f.CheckField))
        self.loose |= {self.types(each) or "" for each in checked if _is_narrow(each)}
        self.loose |= {self.variable(p) for p in self.spelled if p.role is Role.PARAMETER}
        self.declare(c.unsure_parts(self.core))
        self.sequence(self.core)
        names, is_fixed = Part(Role.OPERAND), op.segments[Role.OPERAND] is Segments.FIXED
        stays_whole = is_fixed and {names, Part(Role.OPERAND, Aspect.TYPES)} <= {*self.wholes}
        split = (each for each in self.wholes if each.aspect is Aspect.ITSELF)
        self._split(*(each for each in split if each != names or not stays_whole))
        arguments = [
            self.variable(names) if stays_whole else self._fields(Role.OPERAND),
            self._operand_types(),
            self._result_types(),
            self.attributes,
        ]
        for role in (Role.SUCCESSOR, Role.REGION):
            if op.having(role):
                for field in op.having(role):
                    if field in op.implied_regions and {Part(field), Part(role)}.isdisjoint(
                        self.spelled
                    ):
                        self.line(
                            f"{self.variable(Part(field))} = {self.names.runtime('Region')}()"
                        )
                arguments.append(f"{role.value}s={self._joined(map(Part, op.having(role)))}")
        self.line(f"return {self.call('parsed', 'parser', 'cls', *arguments)}")
        self.lines = _OPERANDS.sub(self._at_once, "\n".join(self.lines)).split("\n")

    def _at_once(self, run: re.Match[str]) -> str:
        names = re.findall(r"(\w+) = ", run[0])
        targets = f"({', '.join(names)})" if len(", ".join(names)) > 60 else ", ".join(names)
        return f"{run[1]}{targets} = {self.call('parse_operands', run[2], str(len(names)))}"

    # Variables

    def variable(self, part: Part) -> str:
        target = part.target
        if isinstance(target, Role):
            fields = self.owner.having(target)
            if [each.arity for each in fields] == [Arity.VARIADIC]:
                return self.variable(Part(fields[0], part.aspect))
            return self.locals.name(part, f"all_{stem(part).removesuffix('s')}s")
        if part.aspect is Aspect.ARGUMENTS:
            return self.locals.name(part, "arguments")
        is_type = part.aspect is Aspect.TYPES and target.arity is Arity.ONE
        return self.locals.name(part, stem(part)[: -1 if is_type else None])

    def declare(self, parts: Iterable[Part]) -> None:
        initial = {}
        for part in parts:
            if part.role is Role.REGION and _is_one(part):
                initial[self.variable(part)] = f"{self.names.runtime('Region')}()"
            elif part.role is Role.PARAMETER and isinstance(part.target, Field):
                initial[self.variable(part)] = (
                    "()" if isinstance(part.target.kind, k.ListKind) else "None"
                )
            elif part.role is not Role.ATTRIBUTE:
                initial[self.variable(part)] = "None" if _is_one(part) else "()"
        self.loose.difference_update(initial)
        for value in dict.fromkeys(initial.values()):
            names = [local for local in initial if initial[local] == value]
            if value == "()" or (value == "None" and names[1:]):
                for line in textwrap.wrap(" ".join(names), 64, break_long_words=False):
                    self.line(
                        " = ".join([*line.split(), self.rt("EMPTY" if value == "()" else "ABSENT")])
                    )
                continue
            self.loose.update(names)
            for local in names:
                self.assign(local, value)

    def _fields(self, role: Role) -> str:
        return tuple_of(self.variable(Part(each)) for each in self.owner.having(role))

    def _joined(self, parts: Iterable[Part]) -> str:
        return tuple_of("*" * (not _is_one(each)) + self.variable(each) for each in parts)

    def _operand_types(self) -> str:
        op, whole = self.owner, Part(Role.OPERAND, Aspect.TYPES)
        if whole in self.wholes and op.segments[Role.OPERAND] is Segments.FIXED:
            return self.variable(whole)
        self._split(*[whole] * (whole in self.wholes))
        return tuple_of(self.variable(Part(each, Aspect.TYPES)) for each in op.having(Role.OPERAND))

    def _result_types(self) -> str:
        op, whole = self.owner, Part(Role.RESULT, Aspect.TYPES)
        parts = [Part(each, Aspect.TYPES) for each in op.having(Role.RESULT)]
        if whole in self.wholes:
            return self.variable(whole)
        if op.segments[Role.RESULT] in (Segments.FIXED, Segments.ONE_VARIADIC):
            return self._joined(parts)
        fields = tuple_of(map(self.variable, parts))
        return self.call("result_types", "parser", "cls", fields, self.attributes)

    def _split(self, *wholes: Part) -> None:
        """Share out some of the lists that were read whole, names before types."""
        for whole in sorted(wholes, key=lambda each: each.aspect is Aspect.TYPES):
            self.wholes = [each for each in self.wholes if each != whole]
            aspect = whole.aspect
            fields = [self.variable(Part(each, aspect)) for each in self.owner.having(whole.role)]
            if fields == [self.variable(whole)]:
                continue
            if whole == Part(Role.OPERAND, Aspect.TYPES):
                arguments = self._fields(Role.OPERAND), self.variable(whole)
                code = self.call("split_types", "parser", "cls", *arguments)
            else:
                arguments = self.variable(whole), self.attributes
                code = self.call("split", "cls", string(whole.role.value), *arguments)
            self.loose.difference_update(fields)
            self.line(f"[{', '.join(fields)}] = {code}" if fields else code)

    def target(self, part: Part, form: Form) -> str | None:
        field = part.target
        self.typed.update(part.fields(self.owner) if part.aspect is Aspect.TYPES else ())
        if part.role is Role.ATTRIBUTE:
            return None
        if isinstance(field, Role):
            self.wholes += [part] * (part not in self.wholes)
        elif part.aspect is not Aspect.ARGUMENTS and _adapter(part, field, form):
            return None
        return self.variable(part)

    def store(self, part: Part, code: str, form: Form) -> None:
        field = part.target
        if (local := self.target(part, form)) or isinstance(field, Role):
            self.assign(local or "", code)
        elif field.role is not Role.ATTRIBUTE:
            adapter = _adapter(part, field, form)
            if adapter == "only_type":
                code = self.call(adapter, code, string(f"`{field.name}`"))
            else:
                code = f"({code},)" if adapter == "tuple" else self.call(adapter, code)
            self.assign(self.variable(part), code)
        elif form is Form.STORED and not self.may_be_given:
            self.line(f"{self.attributes}[{string(field.name)}] = {code}")
        else:
            self.line(self.call("put", "parser", self.attributes, self._declared(field), code))

    # How expressions reach the fields

    def types(self, field: Field) -> str | None:
        if not field.is_value:
            return None
        types, fixed = self.variable(Part(field, Aspect.TYPES)), field.constraint.fixed
        if not self.is_deriving:
            return types
        if fixed and field not in self.typed:
            return self._for_each(field, self.code(fixed))
        return self.call("checked", self._declared(field), types) if _is_narrow(field) else types

    def counted(self, field: Field) -> str | None:
        return self.variable(
            Part(field, Aspect.TYPES if field.role is Role.RESULT else Aspect.ITSELF)
        )

    def ssa_name(self, field: Field) -> str:
        if field.role is not Role.RESULT:
            return self.call("written_name", self.variable(Part(field)))
        results = self.owner.having(Role.RESULT)
        position = results.index(field)
        is_late = any(each.arity is not Arity.ONE for each in results[:position])
        return self.call("result_name", "parser", str(position - len(results) * is_late))

    def _for_each(self, field: Field, type_: str) -> str:
        if field.arity is Arity.ONE:
            return type_
        return self.call("for_each", self._declared(field), self.variable(Part(field)), type_)

    def _declared(self, field: Field) -> str:
        """The runtime's object for a field."""
        if field.is_stored:
            return f"cls.{declared_name(field)}"
        arguments = [constraint_of(self.helpers, field)]
        arguments += [] if field.arity is Arity.ONE else [string(field.arity.name.lower())]
        arguments.append(f"name={string(field.name)}")
        return self.helpers.named(f"{field.name} local", self.call("operand", *arguments))

    def value(self, field: Field) -> str:
        if field.role is Role.ATTRIBUTE:
            return self.call("given", "parser", self.attributes, self._declared(field))
        if field.role is Role.RESULT:
            return self.call("stand_in", self._declared(field), self.types(field) or "")
        if field.role is not Role.OPERAND:
            return self.variable(Part(field))
        is_fixed = self.is_deriving and field.constraint.fixed and field not in self.typed
        types = self.code(field.constraint.fixed or e.NONE) if is_fixed else self.types(field)
        items = self.variable(Part(field)), types or ""
        return self.call("resolve", "parser", self._declared(field), *items)

    def hook_input(self, argument: c.HookArgument) -> str:
        part, field = argument.part, argument.part.target
        if isinstance(field, Role):
            return self.variable(part)
        if field.role is Role.ATTRIBUTE:
            method = "given" if argument.takes_value else "given_attribute"
            return self.call(method, "parser", self.attributes, self._declared(field))
        local = self.variable(part)
        if part.aspect is Aspect.TYPES and _is_narrow(field):
            local = self.call(
                "checked", self._declared(field), local
            )  # the hook may rely on its class
        return self.call("sole", local) if field.arity is Arity.OPTIONAL else local

    # Values

    def read(self, node: c.Value) -> str:
        part, field = node.part, node.part.target
        if node.is_inline and (terminator := self.owner.implicit_terminator):
            return self.call("parse_inline", "parser", self.names.class_(terminator))
        if part.role is Role.REGION:
            is_repeated = isinstance(field, Field) and field.item_of  # and so taken as written
            return "parser.region()" if is_repeated else self._completed(self._region(field))
        if node.spelling and any(map(e.fields_in, _literal_types([node]))):
            with self._deriving():
                return super().read(node)
        if part.aspect is Aspect.TYPES and isinstance(field, Field) and _is_one(part):
            wanted = k.sole_class(field.constraint.kind)
            if (
                wanted and wanted.is_builtin and not field.item_of
            ):  # as in MLIR, another class is refused where it stands
                return self.call("parse_type_of", "parser", self._declared(field))
        return super().read(node)

    def _completed(self, region: str) -> str:
        """A region with the block, and the terminator, that its text may leave out."""
        if terminator := self.owner.implicit_terminator:
            return self.call("with_terminator", "parser", region, self.names.class_(terminator))
        return self.call("with_block", region) if "SingleBlock" in self.owner.traits else region

    def _region(self, field: Field | Role) -> str:
        op = self.owner
        if isinstance(field, Role):
            return "parser.region()"
        if (signature := Part(field, Aspect.ARGUMENTS)) in self.spelled:
            return self.call("function_body", "parser", self.variable(signature))
        arguments = [each for each in op.arguments_of(field) if Part(each) in self.spelled]
        if not arguments:
            return "parser.region()"
        inferred = {a: op.argument_types[a] for a in arguments if a not in self.typed}
        values = list(inferred.values())
        codes = (
            self.code(inferred[a]) if a in inferred else self.types(a) or "" for a in arguments
        )
        pairs = (
            tuple_of([self.variable(Part(a)), code])
            for a, code in zip(arguments, codes, strict=True)
        )
        typed = self.call("typed_arguments", *pairs)
        if any(map(is_partial, values)):
            with answering(self, values, f"region {field.name}"):
                self.line(f"{self.locals.name('arguments')} = {typed}")
            typed = self.locals.name("arguments")
        return f"parser.region({typed})"

    # Nodes

    def sequence(self, nodes: Iterable[c.Node]) -> None:
        for node in nodes:
            super().sequence([node])
            if not self.wholes:
                continue
            # Where other text gives the same types field by field, the variables must agree.
            by_field = {
                p.role
                for p in self.spelled
                if p.aspect is Aspect.TYPES and isinstance(p.target, Field)
            }
            self._split(
                *(p for p in self.wholes if p.aspect is Aspect.TYPES and p.role in by_field)
            )

    @contextlib.contextmanager
    def _deriving(self) -> Iterator[None]:
        """An expression of the format reads types before the parser has inferred or checked any."""
        self._split(*self.wholes)
        self.is_deriving = True
        yield
        self.is_deriving = False

    def derive(self, node: c.Assign) -> None:
        part, field = node.part, node.part.target
        is_list = part.aspect is Aspect.TYPES and not _is_one(part)
        if not (e.fields_in(node.value) or is_list or part.role is Role.OPERAND):
            return super().derive(node)
        with self._deriving():
            code = self.code(node.value)
        if isinstance(field, Field) and node.is_each:
            code = self._for_each(field, code)
        elif part == Part(field) and part.role is Role.OPERAND and e.fields_in(node.value):
            code = self.call("names", "parser", code)
        with answering(self, [node.value], derivation(node)):
            if is_list and isinstance(field, Field):
                self.typed.add(field)
                self.assign(self.variable(part), code)
            else:
                self.store(part, code, Form.ACCESSOR)

    def _node(self, node: c.Node) -> None:
        if not isinstance(node.element, f.Entries) or not isinstance(node, c.Routine):
            return super()._node(node)
        lists = self.helpers.cases_by_name(node.element.slots)
        self.line(self.call("parse_entries", "parser", "cls", self.attributes, lists))
        self.may_be_given = True

    def own_node(self, node: c.Dictionary | c.Infer) -> None:
        if isinstance(node, c.Dictionary):
            return self._dictionary(node)
        if not all(isinstance(step, f.Resolve) for step in node.steps) or node is not self.core[-1]:
            self._split(*self.wholes)
        for step in node.steps:
            self._step(step)

    def _dictionary(self, node: c.Dictionary) -> None:
        arguments = self.attributes + ", keyword=True" * node.has_keyword
        barred = [f"barred={strings(node.barred)}"] * bool(node.barred)
        is_special = any(each.constraint.is_property or each.formerly for each in self.owner.fields)
        if node.is_properties:
            code = f"parser.prop_dict({arguments}, cls.PROPERTIES)"
        elif node.enums:
            enums = self.helpers.cases_by_name(node.enums)
            code = self.call("parse_with_enums", "parser", "cls", arguments, enums, *barred)
        elif barred or is_special:
            code = self.call("parse_dictionary", "parser", arguments, *barred)
        else:
            code = f"parser.attr_dict({arguments})"
        condition = self.unless_other(node, Question.PRESENT)
        if node is _opens_attributes(self.core):
            code = self.call("parse_attributes", "parser", *["keyword=True"] * node.has_keyword)
            code = f"{self.attributes} = {code}" + f" if {condition} else {{}}" * bool(condition)
            condition = None
        self.guard(condition, code) if condition else self.line(code)
        self.may_be_given = True

    def _step(self, step: f.Step) -> None:
        match step:
            case f.CheckField(field):
                if (types := self.types(field)) and _is_checked(field):
                    self.line(self.call("checked", self._declared(field), types))
            case f.CheckRule(rule):
                frame = rule_frame(self.helpers, rule)
                arguments = ["cls", *map(self.value, frame.fields)]
                arguments += [self.context] * frame.needs_context
                position = self.owner.rules.index(rule)
                self.line(f"cls.RULES[{position}].require({', '.join(arguments)})")
            case f.SetType(field, value, reason) if field.role is Role.ATTRIBUTE:
                with (
                    self.block(f"if {string(field.name)} not in {self.attributes}"),
                    answering(self, [value], reason),
                ):
                    self.store(Part(field), self.code(value), Form.ACCESSOR)
            case f.SetType():
                self._set_type(step)
            case f.Resolve():
                pass
            case _:
                assert_never(step)

    def _set_type(self, step: f.SetType) -> None:
        field, part = step.field, Part(step.field, Aspect.TYPES)
        code = self.code(step.value)
        is_read = field in self.read_later
        if step.is_each and is_read:
            code = self._for_each(field, code)
        if step.is_each and is_partial(step.value) and field.role is Role.OPERAND:
            code = (
                f"({code}) if {self.counted(field)} else ()"  # the rule says nothing of no values
            )
        is_short = code.isidentifier() or not (is_read or is_partial(step.value) or len(code) > 48)
        if is_short and not step.is_default and self.variable(part) not in self.loose:
            self.locals.bind(part, code)
            return
        self.typed.add(field)
        local, message = self.variable(part), f"the type of `{field.name}` cannot be inferred"
        with (
            self.block(f"if {local} is None") if step.is_default else contextlib.nullcontext(),
            answering(self, [step.value], step.reason, shown_fields(step.value), message),
        ):
            self.assign(local, code)


def _fields_read(op: Op, core: c.Nodes) -> Iterator[Field]:
    """The fields that the parser's expressions and checks read."""
    values = [*op.argument_types.values(), *_literal_types(c.walk(core))]
    values += (node.value for node in c.walk(core) if isinstance(node, c.Assign))
    for step in _steps(core):
        if isinstance(step, f.CheckField):
            yield step.field
        elif isinstance(step, f.SetType):
            values.append(step.value)
    yield from (field for value in values for field in e.fields_in(value))


def _literal_types(nodes: Iterable[c.Node]) -> Iterator[e.Expr]:
    spellings = (node.spelling for node in nodes if isinstance(node, c.Value))
    return (s.value_type for s in spellings if isinstance(s, ItemSpelling) and s.value_type)


def _opens_attributes(core: c.Nodes) -> c.Dictionary | None:
    """The dictionary, if the parser has no use for attributes before it."""
    for node in core:
        if isinstance(node, c.Dictionary):
            return None if node.is_properties or node.enums else node
        has_steps = any(isinstance(each, c.Infer | c.Hook | c.Assign) for each in c.walk([node]))
        if has_steps or any(part.role is Role.ATTRIBUTE for part in c.parts_in([node])):
            return None
    return None


def _steps(core: c.Nodes) -> Iterator[f.Step]:
    return (step for node in c.walk(core) if isinstance(node, c.Infer) for step in node.steps)


def _is_one(part: Part) -> bool:
    return isinstance(part.target, Field) and part.target.arity is Arity.ONE


def _is_narrow(field: Field) -> bool:
    return field.is_value and field.constraint.kind != k.ANY_TYPE


def _is_checked(field: Field) -> bool:
    return _is_narrow(field) or not isinstance(field.constraint.test, e.IsA)


def _adapter(part: Part, field: Field, form: Form) -> str:
    """What brings a value in some form into that of its variable."""
    if field.role is Role.PARAMETER or field.kind is k.Scalar.MIXED:
        return ""
    if field.arity is Arity.ONE:
        return "only_type" if form is Form.LIST else ""
    if field.arity is Arity.OPTIONAL and form is not Form.LIST:
        return "listed" if form is Form.ACCESSOR else "tuple"
    if form is Form.ACCESSOR:
        return "sequence"
    return "flatten" if field.arity is Arity.GROUPS and part.aspect is Aspect.TYPES else ""
