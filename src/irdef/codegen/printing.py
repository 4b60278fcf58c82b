"""From the core of a format to the statements that print it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from irdef.grammar import core as c
from irdef.grammar.core import Aspect, Part
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import (
    Arity,
    EnumSpelling,
    ItemSpelling,
    ListSpelling,
    Plain,
    Spelling,
    Unprefixed,
)
from irdef.model.definitions import Field, Item, Op, Role
from irdef.model.kinds import Scalar
from irdef.model.naming import attribute_name, hook_name, member_name
from irdef.model.partiality import is_partial
from irdef.model.subjects import field_ref

from .annotations import HOOK_NAMES, annotation
from .conditions import all_of, any_of, as_argument, negated
from .expressions import Emitter
from .helpers import Helpers
from .literals import string
from .methods import answering
from .parsing import stem
from .precedence import Level
from .writing import Run, Writer, conditional

_WRITERS = {
    Plain.FLOAT: "real_text",
    Plain.STRING: "string_text",
    Plain.SYMBOL: "symbol_text",
}


class PrintWriter(Writer):
    def __init__(self, helpers: Helpers, owner: Op | Item) -> None:
        super().__init__(helpers, context="self.context")
        self.owner = owner
        self.core = helpers.grammars.core_of(owner)
        self.spelled = c.parts_in(self.core)
        self._implied = owner.implied_regions if isinstance(owner, Op) else {}
        repeats = (each for each in c.walk(self.core) if isinstance(each, c.Repeat))
        self._repeated = {part.target for each in repeats for part in each.parts}
        self.current: dict[Field | Role, str] = {}  # the item of each list that this is inside

    def write(self) -> None:
        for field in self._implied:
            if {Part(field), Part(Role.REGION)} & {*self.spelled}:
                self.statement(self.call("require_block", self.value(field)))
            else:
                self.statement(self.call("require_implied", self.value(field)))
        fields = (
            f for node in c.walk(self.core) for p in c.own_parts(node) for f in p.fields(self.owner)
        )
        with answering(self, (field.source for field in fields if field.source), "format"):
            self.sequence(self.core)
            self.flush()

    def value(self, field: Field) -> str:
        if field.item_of:
            return self.locals.name(field.item_of, field.python_name)
        if field.source is None:
            return super().value(field)
        # The op's rules say what class its type has, which a type checker cannot know.
        return (
            self.call("unchecked", self.code(field.source))
            if field.role is Role.OPERAND
            and field.constraint.kind != k.ANY_TYPE
            and not field.constraint.fixed
            else Emitter(self).atom(field.source)
        )

    def sequence(self, nodes: Iterable[c.Node]) -> None:
        for node in nodes:
            self._node(node)

    def _node(self, node: c.Node) -> None:
        match node:
            case c.Space(_, "\n"):
                self.statement("printer.newline()")
            case c.Token(_, text) | c.Space(_, text):
                self.text(text)
            case c.Value():
                self._value(node)
            case c.Choice() if e.FALSE in node.condition.tests:  # a spelling that is only read
                self.sequence(node.otherwise)
            case c.Choice():
                then, otherwise = self._run(node.then), self._run(node.otherwise)
                self.choose(self._holds(node.condition), then, otherwise)
            case c.Listed():
                self._listed(node)
            case c.Check(_, condition):
                self.put(self.call("provided", self._holds(condition)))
            case c.Repeat():
                self._repeat(node)
            case c.Clauses():
                self._clauses(node)
            case c.Dictionary(is_stray=True):
                pass
            case c.Dictionary():
                self._dictionary(node)
            case c.Routine(f.Entries(_, slots)):
                lists, names = self.helpers.cases_by_name(slots), (s.field.name for s in slots)
                self.put(self.call("entries_text", "self", lists, *map(string, names)))
            case c.Routine(_, name, parts):
                arguments = *map(self._whole, parts), *map(repr, node.options)
                self.put(self.call(f"{name}_text", *arguments))
            case c.Hook():
                self._hook(node)
            case c.Assign() | c.Infer():
                pass
            case _:
                assert_never(node)

    def _run(self, nodes: Iterable[c.Node]) -> Run:
        return self.recorded(lambda: self.sequence(nodes))

    # Conditions

    def _is_set(self, field: Field) -> str:
        """The condition that a field holds something to print."""
        value, default = self.value(field), field.default
        if field in self._implied and not self._implied[field].has_payload:
            return f"not {self.call('is_implied', value)}"
        if field.role is Role.REGION and field.arity is Arity.ONE:
            return self.call("blocks", value)
        if isinstance(self.owner, Op) and field in self.owner.default_types:
            wanted = self.owner.default_types[field]
            code = Emitter(self).code(wanted, Level.BIT_OR)
            code = self.call("attempt", f"lambda: {code}") if is_partial(wanted) else code
            return f"{value}.type is not {code}"
        if default is None:
            may_be_none = field.arity is Arity.OPTIONAL and field not in self._repeated
            if may_be_none:
                return f"{value} is not None"
            # In an `or`, mypy would want a computed list to be like the one before it.
            is_made = field.source and e.Comprehension in map(type, e.walk(field.source))
            return f"{self.names.python('bool')}({as_argument(value)})" if is_made else value
        if field.role is Role.ATTRIBUTE:
            is_set = self.call("is_set", "self", string(field.name))
            return all_of([is_set, value]) if field in self._repeated else is_set
        if isinstance(default, e.Const) and default.kind is Scalar.BOOL:
            return f"not {value}" if default.value else value
        if k.holds(field.kind, Scalar.FLOAT):
            return self.call("differs", value, self.code(default))
        is_none = isinstance(default, e.Const) and default.value is None
        return (
            f"{value} {'is not' if is_none else '!='} {Emitter(self).code(default, Level.BIT_OR)}"
        )

    def _any_set(self, fields: c.Present) -> str:
        return any_of(map(self._is_set, fields))

    def _holds(self, condition: c.Condition) -> str:
        present = [self._any_set(condition.present)] if condition.present else []
        absent = [negated(self._any_set(condition.absent))] if condition.absent else []
        return all_of([*present, *absent, *map(self._test, condition.tests)])

    def _test(self, test: e.Expr | c.Assign) -> str:
        """One that has no value does not hold."""
        value = test.value if isinstance(test, c.Assign) else test
        code = self._has(test) if isinstance(test, c.Assign) else Emitter(self).test(test, Level.OR)
        return self.call("attempt", f"lambda: {code}") if _may_fail(value) else code

    def _has(self, assign: c.Assign) -> str:
        (field, aspect), value = assign.part, Emitter(self).code(assign.value, Level.BIT_OR)
        if aspect is Aspect.TYPES and assign.is_each:
            return self.call("all_have", self._flat(field), value)
        if aspect is Aspect.TYPES and isinstance(field, Field) and field.arity is Arity.ONE:
            return f"{self.value(field)}.type is {value}"
        if isinstance(field, Field) and field.role is Role.ATTRIBUTE:
            return self.call("stands_for", "self", string(field.name), value)
        return f"not {self.call('differs', self._whole(assign.part), value)}"

    def _clauses(self, node: c.Clauses) -> None:
        def any_there(clauses: Sequence[c.Clause]) -> str | None:
            if any(each.condition is None for each in clauses):
                return None
            return self._any_set(tuple(f for each in clauses for f in each.condition or ()))

        def when(condition: str | None, run: Run) -> None:
            self.choose(condition, run) if condition else self.play(run)

        def word(text: str) -> Run:
            return self.recorded(lambda: self.text(text))

        if node.has_space:
            when(any_there(node.clauses), word(" "))
        runs = [(any_there([each]), self._run(each.key + each.body)) for each in node.clauses]
        if node.has_commas and runs[0][0] and not any(run.lines for _, run in runs):
            codes = (conditional(test, run.code) if test else run.code for test, run in runs)
            return self.put(self.call("present", *codes), depth=1)
        for position, (condition, run) in enumerate(runs):

            def clause(position: int = position, run: Run = run) -> None:
                if position and node.has_commas:
                    when(any_there(node.clauses[:position]), word(", "))
                self.play(run)

            when(condition, self.recorded(clause))

    # Values

    def _items(self, target: Field | Role) -> str:
        """Code for the current item of a list, or else for all that the target holds."""
        if target in self.current:
            return self.current[target]
        return f"self.{target.value}s" if isinstance(target, Role) else self.value(target)

    def _flat(self, target: Field | Role) -> str:
        if isinstance(target, Role) or target in self.current:
            return self._items(target)
        if target.arity is Arity.MIXED:
            return f"{self.call('unmix', self.value(target))}[0]"
        return self.code(fold.listed(field_ref(target)))

    def _whole(self, part: Part) -> str:
        """What a routine takes."""
        if part.aspect is Aspect.TYPES:
            field = part.target
            if isinstance(field, Field) and field.arity is Arity.ONE:
                return f"({self.value(field)}.type,)"
            return self.call("types", self._flat(field))
        return self._items(part.target)

    def _stored(self, field: Field) -> str:
        """An attribute itself, even if the op leaves it to its default."""
        if field.is_required:
            return f"self.{attribute_name(field.name)}"
        return self.call("attribute_of", "self", string(field.name))

    def _value(self, node: c.Value) -> None:
        if node.part.role is Role.REGION:
            self._region(node)
        elif isinstance(node.spelling, ListSpelling) and node.spelling.is_bracketed:
            self.text("[")
            self.put(self._joined(node.spelling.item, self._items(node.part.target)))
            self.text("]")
        else:
            self.put(self._value_piece(node))

    def _value_piece(self, node: c.Value) -> str:
        (field, aspect), spelling = node.part, node.spelling
        item = self._items(field)
        if isinstance(field, Field) and field.source and field.arity is Arity.OPTIONAL:
            item = self.call("known", as_argument(item))
        if aspect is Aspect.TYPES:
            return self.piece(spelling or ItemSpelling(k.Category.TYPE), f"{item}.type")
        if isinstance(field, Field) and spelling:
            if field.role is Role.ATTRIBUTE and isinstance(spelling, ItemSpelling):
                item = self._stored(field)
            if isinstance(spelling, ItemSpelling) and spelling.value_type and spelling.is_literal:
                return self.call("literal", item, self.code(spelling.value_type))
            return self.piece(spelling, item)
        return item

    def _joined(self, item: Spelling, code: str) -> str:
        each = self.locals.fresh("item")
        piece = self.piece(item, each)
        pieces = f"{piece} for {each} in {code}"
        if isinstance(item, ListSpelling):
            # Python 3.14 compiles `tuple(x for ...)` twice, which is exponential when nested.
            return f"(*({pieces}),)"
        return code if piece == each else f"{self.names.python('tuple')}({pieces})"

    def piece(self, spelling: Spelling, code: str) -> str:
        argument = as_argument(code)
        match spelling:
            case Plain.INT:
                return code
            case Plain.BOOL:
                return f'"true" if {code} else "false"'
            case Plain.SIZE:
                return self.call("size_text", argument)
            case Plain.MAP:
                return self.call("bare_map_text", argument)
            case Plain():
                return f"printer.{_WRITERS[spelling]}({argument})"
            case EnumSpelling(enum, style):
                return f"{self.helpers.cases(enum)}.{style.value}_text({argument})"
            case ListSpelling(item, is_bracketed):
                joined = self._joined(item, code)
                return f'["[", {joined}, "]"]' if is_bracketed else joined
            case ItemSpelling(_, stripped, value_type, unprefixed):
                if unprefixed:
                    return self._unprefixed(unprefixed, code)
                form = "stripped" if stripped else "untyped" if value_type else ""
                return self.call(form, argument) if form else code
            case _:
                assert_never(spelling)

    def _unprefixed(self, spelling: Unprefixed, code: str) -> str:
        short = self.call("unprefixed", code, string(spelling.dialect))
        if spelling.only is None:
            return short
        self.subject = code
        test = self.code(e.Satisfies(Scalar.BOOL, e.Subject(k.ANY_TYPE), spelling.only))
        return f"{short} if {test} else {code}"

    def _region(self, node: c.Value) -> None:
        op, field = self.owner, node.part.target
        assert isinstance(op, Op)
        arguments = [region := self._items(field)]
        if node.is_inline and op.implicit_terminator:
            terminator = self.names.class_(op.implicit_terminator)
            return self.statement(self.call("print_inline", "printer", region, terminator))
        named = map(Part, op.arguments_of(field)) if isinstance(field, Field) else ()
        if any(each in self.spelled for each in (*named, Part(field, Aspect.ARGUMENTS))):
            arguments.append("entry_arguments=False")
        if op.implicit_terminator and not node.shows_terminator:
            arguments.append(f"terminators={self.call('shows_terminator', region)}")
        self.put(self.call("body", *arguments) if arguments[1:] else region)

    # Lists

    @contextlib.contextmanager
    def _inside(self, node: c.Listed) -> Iterator[tuple[str, str]]:
        """Gives the variable of a loop over the list, and what it runs over."""
        outer, name = self.current, stem(Part(node.part.target))
        variable = self.locals.fresh(name[:-1] if name[1:].endswith("s") else f"each_{name}")
        items, self.current = self._items(node.part.target), outer | {node.part.target: variable}
        yield variable, items
        self.current = outer

    def _listed(self, node: c.Listed) -> None:
        opening, closing = node.brackets or ("", "")
        self.text(opening)
        if piece := self._list_piece(node):
            self.put(piece)
        else:
            with (
                self._inside(node) as (variable, items),
                self.branch(f"for {variable} in {self.call('separated', 'printer', items)}"),
            ):
                self._node(node.item)
        self.text(closing)

    def _list_piece(self, node: c.Listed) -> str | None:
        """A list of plain values."""
        if not isinstance(node.item, c.Value) or node.part.role is Role.REGION:
            return None
        field, aspect = node.part
        if aspect is Aspect.TYPES:
            return self.call("types", self._flat(field))
        return self._items(field)

    def _repeat(self, node: c.Repeat) -> None:
        fields = list(
            dict.fromkeys(field for part in node.items for field in part.fields(self.owner))
        )
        lists = (as_argument(self.value(each.item_of)) for each in fields if each.item_of)
        opening, separator = map(_constant_text, (node.opening, node.separator))
        position = (
            "_" if opening == separator else self.locals.name(("position", self._depth), "position")
        )
        variables = ", ".join([position, *map(self.value, fields)])
        with self.branch(f"for {variables} in {self.call('parallel', *lists)}"):
            if opening == separator:
                self.sequence(node.opening)
            elif "\n" not in separator:
                self.put(f"{string(separator)} if {position} else {string(opening)}")
            else:
                with self.branch(f"if {position}"):
                    self.sequence(node.separator)
                if opening:
                    with self.branch("else"):
                        self.sequence(node.opening)
            self.sequence(node.body)

    # The rest

    def _dictionary(self, node: c.Dictionary) -> None:
        elided = list(map(string, node.implied))
        for field in self.owner.having(Role.ATTRIBUTE):
            # ODS would drop an attribute whose group is left out. Here the dictionary keeps it.
            condition = self._spells(self.core, field)
            if condition is not None and field.name not in node.implied:
                elided.append(all_of([condition, string(field.name)]))
        if not node.has_declared:
            elided = ["*self.PROPERTIES"]
        elided += ["keyword=True"] * node.has_keyword
        function = "prop_dict" if node.is_properties else "attr_dict"
        if node.shows_defaults:
            function = "attr_dict_with_defaults"
        if node.enums:
            function = "attr_dict_with_enums"
            elided.insert(0, self.helpers.cases_by_name(node.enums))
        self.put(self.call(function, "self", *elided))

    def _spells(self, nodes: Iterable[c.Node], field: Field) -> str | None:
        """The condition that some nodes spell an attribute that is set: empty if they always do."""
        for node in nodes:
            if Part(field) not in c.parts_in([node]):
                continue
            if isinstance(node, c.Clauses):
                clause = next(each for each in node.clauses if Part(field) in c.parts_in(each.body))
                node = c.Choice(
                    node.element, c.Condition(clause.condition or (field,)), clause.body
                )
            if isinstance(node, c.Repeat) and field.arity is Arity.OPTIONAL and not field.default:
                return self.value(field)  # an empty list would read back as none
            if not isinstance(node, c.Choice):
                return ""
            then, otherwise = self._spells(node.then, field), self._spells(node.otherwise, field)
            if then == otherwise:
                return then
            if (
                node.condition == c.Condition(node.condition.present)
                and field in node.condition.present
            ):
                may_be_skipped = field.is_required or (field.default and field in self._repeated)
                return all_of([self._holds(node.condition), then]) if may_be_skipped else then
            if node.condition == c.Condition(absent=(field,)):
                return otherwise
            holds = self._holds(node.condition)
            both = ((holds, then), (negated(holds), otherwise))
            return any_of(all_of(each) for each in both if each[1] is not None)
        return None

    def _hook(self, node: c.Hook) -> None:
        directive = node.directive
        parameters = [
            f"{member_name(p.name)}: {annotation(p.kind, HOOK_NAMES)}" for p in directive.parameters
        ]
        signature = f"({', '.join(['printer: Printer', *parameters])}) -> None"
        hook = self.helpers.hook(hook_name(directive.name, "print"), signature)
        self.statement(f"{hook}({', '.join(['printer', *map(self._argument, node.arguments)])})")

    def _argument(self, argument: c.HookArgument) -> str:
        field, aspect = argument.part
        if isinstance(field, Role):
            return self._whole(argument.part)
        value = self.value(field)
        if aspect is Aspect.TYPES:
            if field.arity is Arity.OPTIONAL:
                return f"None if {value} is None else {value}.type"
            return f"{value}.type" if field.arity is Arity.ONE else self._whole(argument.part)
        if field.role is not Role.ATTRIBUTE or argument.takes_value:
            return value
        return (
            self._stored(field)
            if field.arity is Arity.ONE
            else f"self.{attribute_name(field.name)}"
        )


def _may_fail(value: e.Expr) -> bool:
    sources = (field.source for field in e.fields_in(value) if field.source)
    return is_partial(value) or any(map(_may_fail, sources))


def _constant_text(nodes: c.Nodes) -> str:
    return "".join(node.text for node in nodes if isinstance(node, c.Token | c.Space))
