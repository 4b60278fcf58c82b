"""From the core of a format to the statements that read it."""

from __future__ import annotations

import abc
import enum
import re
from collections.abc import Hashable, Iterable, Sequence
from typing import assert_never

from irdef.grammar import Question
from irdef.grammar import core as c
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import (
    Arity,
    EnumSpelling,
    EnumStyle,
    ItemSpelling,
    ListSpelling,
    Plain,
    Spelling,
)
from irdef.model.definitions import Field, Item, Op, Role
from irdef.model.format import Token, TokenClass
from irdef.model.kinds import Kind
from irdef.model.naming import hook_name, member_name

from .annotations import HOOK_NAMES, annotation
from .conditions import all_of, common_ending, negated
from .frame import Frame
from .helpers import Helpers
from .literals import mapping, string, strings, tuple_of
from .methods import answering

_READERS = {
    Plain.INT: "integer",
    Plain.FLOAT: "real",
    Plain.BOOL: "boolean",
    Plain.STRING: "string",
    Plain.SYMBOL: "symbol_name",
}
_MOST_SEPARATE_KEYWORDS = 2
_EXPECT = re.compile(r'( *)(parser(?:\.expect\("[^"]*"\))+)')
_FIRST_USE = re.compile(r"((?:[^=(]+ = )?\(?(?:[\w.]+\()?)parser(?!.* if )")
_LONGEST_CHAIN = 92
_LONGEST_TARGETS = 60


class Form(enum.Enum):
    """How some code gives a part."""

    ITEM = enum.auto()  # its one item: for an attribute, its Python value
    STORED = enum.auto()  # the same, but an attribute itself
    LIST = enum.auto()  # a list of its items, however many it has
    ACCESSOR = enum.auto()  # as its accessor would


class ParseWriter(Frame, abc.ABC):
    """What ops, types and attributes have in common. A subclass says where values are kept."""

    def __init__(self, helpers: Helpers, owner: Op | Item) -> None:
        super().__init__(helpers, ["type_"], "parser.context")
        self.owner = owner
        self.core = helpers.grammars.core_of(owner)
        self.openings = helpers.grammars.openings
        self.loose: set[str] = set()  # the variables that a type checker is told nothing about

    @abc.abstractmethod
    def store(self, part: c.Part, code: str, form: Form) -> None: ...

    @abc.abstractmethod
    def variable(self, part: c.Part) -> str: ...

    @abc.abstractmethod
    def declare(self, parts: Iterable[c.Part]) -> None:
        """Give a value to the variables that the text may leave without one."""

    @abc.abstractmethod
    def hook_input(self, argument: c.HookArgument) -> str: ...

    @abc.abstractmethod
    def own_node(self, node: c.Dictionary | c.Infer) -> None: ...

    def assign(self, local: str, code: str) -> None:
        self.line(
            f"{local}: {self.names.typing('Any')} = {code}"
            if local in self.loose
            else f"{local} = {code}"
        )
        self.loose.discard(local)

    def line(self, code: str) -> None:
        """Chain a statement to an `expect` just before it, if it reads from the parser at once."""
        before = _EXPECT.fullmatch(self.lines[-1]) if self.lines else None
        use = _FIRST_USE.match(code)
        super().line(code)
        if before and use and self.lines[-1] == before[1] + code:
            chained = f"{before[1]}{use[1]}{before[2]}{code[use.end() :]}"
            if len(chained) <= _LONGEST_CHAIN:
                self.lines[-2:] = [chained]

    # Looking ahead

    def _exceptions(self, node: Hashable, question: Question) -> list[str]:
        """The phrases that open like a part of the format, but belong to a later one."""
        return list(map(string, self.helpers.grammars.exceptions(self.owner, node, question)))

    def unless_other(self, node: Hashable, question: Question) -> str | None:
        """The condition that no such phrase comes next. Mostly there is none."""
        phrases = self._exceptions(node, question)
        return f"not {self.call('ahead', 'parser', *phrases)}" if phrases else None

    def _at(self, tokens: Iterable[Token]) -> str:
        """The condition that one of these tokens comes next."""
        distinct = list(dict.fromkeys(tokens))
        words = [each for each in distinct if isinstance(each, str) and each[0].isalpha()]
        is_many = len(words) > _MOST_SEPARATE_KEYWORDS
        tests = [
            f"parser.at_{each.value}()"
            if isinstance(each, TokenClass)
            else f"parser.peek({string(each)})"
            for each in distinct
            if not (is_many and each in words)
        ]
        if is_many:
            tests.insert(0, f"parser.peek_keyword() in ({', '.join(map(string, words))})")
        return " or ".join(tests) or "False"

    # Values

    def _listed(self, node: Hashable, item: str, tokens: Iterable[Token], plain: str = "") -> str:
        """Code that reads a list. `plain` does so too, where one token settles each choice."""
        until = self._exceptions(node, Question.MORE)
        other = self.unless_other(node, Question.FIRST)
        if plain and not until and not other:
            return plain
        function = reader(item)
        items = self.call("separated_until", "parser", function, *until)
        items = items if until else f"parser.separated({function})"
        return f"{items} if {all_of([self._at(tokens), other])} else ()"

    def _spelled(self, spelling: Spelling, kind: Kind, node: c.Value | None = None) -> str:
        match spelling:
            case Plain.SIZE:
                return self.call("parse_size", "parser")
            case Plain.MAP:
                return self.call("parse_bare_map", "parser")
            case Plain():
                return f"parser.{_READERS[spelling]}()"
            case EnumSpelling(cases, style):
                method = "parse_bare" if style is EnumStyle.BARE else "parse"
                return f"{self.helpers.cases(cases)}.{method}(parser)"
            case ListSpelling(item, is_bracketed):
                item_kind = kind.item if isinstance(kind, k.ListKind) else kind
                code = self._spelled(item, item_kind)
                if is_bracketed:
                    return f'parser.delimited("[", "]", {reader(code)})'
                return self._listed(node, code, self.openings.of_spelling(item, item_kind).tokens)
            case ItemSpelling(category, stripped, value_type, unprefixed):
                if unprefixed:
                    return f"parser.unprefixed_type({string(unprefixed.dialect)})"
                if stripped:
                    return f"parser.{category.value}_of({self.names.class_(stripped)})"
                return f"parser.{category.value}({self.code(value_type) if value_type else ''})"
            case _:
                assert_never(spelling)

    def read(self, node: c.Value) -> str:
        """Code that reads one value."""
        field, spelling = node.part.target, node.spelling
        if isinstance(field, Field) and spelling:
            view = None if isinstance(spelling, ItemSpelling) else field.constraint.view
            is_viewed = view and field.role is Role.ATTRIBUTE
            return self._spelled(
                spelling, view.kind if view and is_viewed else field.constraint.kind, node
            )
        if node.part.aspect is c.Aspect.TYPES:
            return "parser.type()"
        if isinstance(field, Field) and field.arity is Arity.MIXED:
            return self.call("parse_index", "parser")
        return f"parser.{node.part.role.name.lower()}()"

    def _items(self, node: c.Listed) -> str:
        item = self.read(node.item) if isinstance(node.item, c.Value) else self._items(node.item)
        if node.brackets:
            return f"parser.delimited({', '.join(map(string, node.brackets))}, {reader(item)})"
        has_plural = re.fullmatch(r"parser\.(operand|type|region|successor)\(\)", item)
        plural = f"{item[:-2]}s()" if has_plural else ""
        return self._listed(node, item, self.openings.of([node.item]).tokens, plural)

    # Nodes

    def sequence(self, nodes: Iterable[c.Node]) -> None:
        for node in nodes:
            self._node(node)

    def _node(self, node: c.Node) -> None:
        match node:
            case c.Token(_, text, former):
                expect = f"parser.expect({string(text)})"
                if former:
                    self.guard(negated(_accepts(former)), expect)
                else:
                    self.line(expect)
            case c.Space() | c.Check():
                pass
            case c.Value(_, part, spelling):
                is_stored = isinstance(spelling, ItemSpelling)
                self.store(part, self.read(node), Form.STORED if is_stored else Form.ITEM)
            case c.Choice():
                self._choice(node)
            case c.Listed():
                self.store(node.part, self._items(node), Form.LIST)
            case c.Repeat():
                self._repeat(node)
            case c.Clauses(_, clauses):
                if not node.has_commas:
                    self._oilist(clauses)
                else:
                    (self._struct if clauses[0].key else self._in_order)(clauses)
            case c.Routine(_, name, parts):
                call = self.call(f"parse_{name}", "parser", *map(repr, node.options))
                self._share_out(parts, call, Form.ACCESSOR if name == "payload" else Form.LIST)
            case c.Hook():
                self._hook(node)
            case c.Assign():
                for field in e.fields_in(node.value):
                    self._admit(field)
                self.derive(node)
            case c.Dictionary() | c.Infer():
                self.own_node(node)
            case _:
                assert_never(node)

    def _admit(self, field: Field) -> None:
        """Any type or attribute was read, but an expression counts on the constraint."""
        spelling = field.constraint.spelling
        while isinstance(spelling, ListSpelling):
            spelling = spelling.item
        is_open = isinstance(spelling, ItemSpelling) and not spelling.stripped
        is_any = any(k.holds(field.kind, each) for each in (k.ANY_TYPE, k.ANY_ATTRIBUTE))
        if field.role is not Role.PARAMETER or not is_open or is_any:
            return
        self.subject = value = self.value(field)
        test = e.Satisfies(k.Scalar.BOOL, e.Subject(field.constraint.kind), field.constraint)
        is_there = f"{value} is not None" if field.arity is Arity.OPTIONAL else None
        message = string(f"`{field.name}` must be `{field.constraint.text}`")
        self.guard(
            all_of([is_there, self.code(fold.negate(test))]), f"raise parser.error({message})"
        )

    def derive(self, node: c.Assign) -> None:
        with answering(self, [node.value], derivation(node)):
            self.store(node.part, self.code(node.value), Form.ACCESSOR)

    def _share_out(self, parts: Sequence[c.Part], code: str, form: Form) -> None:
        """Store what some code gives: a value for each part."""
        if len(parts) == 1:
            return self.store(parts[0], code, form)
        results = [
            self.target(part, form) or self.locals.fresh(f"{stem(part)}_read") for part in parts
        ]
        targets = ", ".join(results)
        targets = f"({targets})" if len(targets) > _LONGEST_TARGETS else targets
        self.line(f"{targets} = {code}" if results else code)
        for part, result in zip(parts, results, strict=True):
            if not self.target(part, form):
                self.store(part, result, form)

    def target(self, part: c.Part, form: Form) -> str | None:
        """The variable that takes a value in this form as it is, if there is one."""
        return None

    def _choice(self, node: c.Choice) -> None:
        first, *rest = (each for each in node.then if not isinstance(each, c.Space | c.Check))
        otherwise = [each for each in node.otherwise if not isinstance(each, c.Space | c.Check)]
        other = self.unless_other(node, Question.PRESENT)
        if node.hook and not rest and not otherwise:
            return self._node(first)
        if node.hook:
            start = self.locals.name("start")
            self.line(f"{start} = parser.position")
            self._node(first)
            condition = f"parser.position != {start}"
        elif isinstance(first, c.Token):
            condition = all_of([other, _accepts(first.spellings)])
        else:
            rest.insert(0, first)
            condition = all_of([self._at(self.openings.of_choice(node)), other])
        if not (rest or otherwise or other) and isinstance(first, c.Token) and not first.former:
            return self.line(condition)
        then, else_ = self._lines(rest), self._lines(otherwise)
        ending = common_ending(then, else_)
        self.branches(condition, then[: len(then) - len(ending)], else_[: len(else_) - len(ending)])
        self.extend(ending)

    def _lines(self, nodes: Iterable[c.Node]) -> list[str]:
        with self.apart() as lines:
            self.sequence(nodes)
        return lines

    def _repeat(self, node: c.Repeat) -> None:
        lists = [self.locals.fresh(f"{stem(part)}_list") for part in node.parts]
        for each in lists:
            self.line(f"{each}: {self.names.python('list')}[{self.names.typing('Any')}] = []")
        at_item = self._at(self.openings.of(node.body).tokens)
        first = all_of([at_item, self.unless_other(node, Question.FIRST)])
        other = self.unless_other(node, Question.MORE)
        more = all_of([other, _accepts(node.token.spellings) if node.token else at_item])
        is_same = {first, more} <= {all_of([at_item, other]), all_of([other, at_item])}
        with self.block(f"while {first if is_same else f'{more} if {lists[0]} else {first}'}"):
            self.declare(c.unsure_parts(node.body))
            self.sequence(node.body)
            for each, item in zip(lists, node.items, strict=True):
                self.line(f"{each}.append({self.variable(item)})")
        for part, each in zip(node.parts, lists, strict=True):
            field, items = part.target, f"{self.names.python('tuple')}({each})"
            assert isinstance(field, Field)
            is_absent_if_empty = field.arity is Arity.OPTIONAL and field.default is None
            self.store(part, f"{items} or None" if is_absent_if_empty else items, Form.LIST)

    def _keyed(self, keys: str, clauses: Sequence[c.Clause]) -> None:
        key = self.locals.fresh("key")
        with self.block(f"for {key} in {keys}"):
            for position, clause in enumerate(clauses):
                with self.block(f"{'elif' if position else 'if'} {key} == {string(clause.word)}"):
                    self.sequence(clause.body)

    def _oilist(self, clauses: Sequence[c.Clause]) -> None:
        words = (string(each.word) for each in clauses)
        others = [p for each in clauses for p in self._exceptions(each, Question.PRESENT)]
        unless = [f"unless={tuple_of(others)}"] if others else []
        self._keyed(
            self.call("clause_keys", "parser", *words, *unless, *_formerly(clauses)), clauses
        )

    def _struct(self, clauses: Sequence[c.Clause]) -> None:
        required = [each.word for each in clauses if each.condition is None]
        optional = [each.word for each in clauses if each.condition is not None]
        words = map(strings, [required, optional] if optional else [required])
        self._keyed(self.call("struct_keys", "parser", *words, *_formerly(clauses)), clauses)

    def _in_order(self, clauses: Sequence[c.Clause]) -> None:
        """Commas stand between the clauses that are there."""
        start = self.locals.name("start")
        if clauses[0].condition is not None:
            self.line(f"{start} = parser.position")
        has_begun = False  # even if with an empty list, which leaves the position as it was
        for clause in clauses:
            if clause.condition is None:
                if has_begun:
                    self.line('parser.expect(",")')
                elif clause is not clauses[0]:
                    self.guard(f"parser.position != {start}", 'parser.expect(",")')
                self.sequence(clause.body)
                has_begun = True
                continue
            at_value = f"lambda: {self._at(self.openings.of(clause.body).tokens)}"
            is_next = self.call("at_parameter", "parser", "None" if has_begun else start, at_value)
            with self.block(f"if {all_of([self.unless_other(clause, Question.PRESENT), is_next])}"):
                self.sequence(clause.body)

    def _hook(self, node: c.Hook) -> None:
        hook = self.helpers.hook(hook_name(node.directive.name, "parse"), _signature(node))
        inputs = (self.hook_input(each) for each in node.arguments if each.is_input)
        call = f"{hook}({', '.join(['parser', *inputs])})"
        self._share_out(c.own_parts(node), call, Form.ACCESSOR)


def derivation(node: c.Assign) -> str:
    """What an error calls it."""
    target = node.part.target
    name = f"${target.name}" if isinstance(target, Field) else f"{target.value}s"
    return (
        f"let(type({name}) = ...)" if node.part.aspect is c.Aspect.TYPES else f"let({name} = ...)"
    )


def stem(part: c.Part) -> str:
    """What to name a variable after."""
    target = part.target
    name = target.python_name.rstrip("_") if isinstance(target, Field) else target.value
    return f"{name}_types" if part.aspect is c.Aspect.TYPES else name


def reader(code: str) -> str:
    return code[:-2] if code.endswith("()") and code.count("(") == 1 else f"lambda: {code}"


def _accepts(spellings: Sequence[str]) -> str:
    return " or ".join(f"parser.accept({string(each)})" for each in spellings)


def _formerly(clauses: Sequence[c.Clause]) -> list[str]:
    former = [(word, each.word) for each in clauses for word in each.token.former]
    return [f"formerly={mapping(former)}"] if former else []


def _signature(node: c.Hook) -> str:
    inputs, outputs = ["parser: Parser"], []
    for argument, parameter in zip(node.arguments, node.directive.parameters, strict=True):
        kind = annotation(parameter.kind, HOOK_NAMES)
        kind = re.sub(r"\bValue(\[[^]]*\])?", "OperandRef", kind)
        if argument.is_input:
            inputs.append(f"{member_name(parameter.name)}: {kind}")
        else:
            outputs.append(kind)
    returns = f"tuple[{', '.join(outputs)}]" if len(outputs) > 1 else (*outputs, "None")[0]
    return f"({', '.join(inputs)}) -> {returns}"
