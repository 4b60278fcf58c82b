"""The grammar of an op's format, and of what can follow the op."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role, Segments
from irdef.model.format import TokenClass
from irdef.model.lookahead import KEYWORD, OPENERS
from irdef.model.spacing import Spacing

from .lowering import Lowering, any_present
from .nodes import (
    MOST_ITEMS,
    Answer,
    Choice,
    Condition,
    Either,
    Has,
    If,
    Node,
    Nodes,
    Question,
    Space,
    Text,
    chosen,
    closed,
)
from .tokens import Atom, Mark
from .values import SPACE, Values

_Item = Callable[[Field, str], Nodes]  # one of a field's items, given a name for it


class OpLowering(Lowering):
    def __init__(self, values: Values, op: Op, elements: Sequence[f.Element]) -> None:
        super().__init__(values, Spacing(is_op=True))
        self.op = op
        self.elements = elements

    def can_lose(self, field: Field) -> bool:
        return field.role is not Role.ATTRIBUTE  # the dictionary shows it instead

    def presence(self, element: f.Element) -> Condition:
        fields: list[Field] = []
        for each in f.flatten([element]):
            match each:
                case f.Types():
                    typed = self._typed(each)
                    fields += (e for e in typed if not e.is_required or e in self.op.default_types)
                case f.Slot(_, field) | f.Flag(_, field) | f.Bind(_, _, field):
                    fields += [field] if not field.is_required or field.role is Role.REGION else []
        return any_present(fields)

    def _typed(self, element: f.Types) -> Sequence[Field]:
        target = element.target
        return (target,) if isinstance(target, Field) else self.op.having(target)

    def element(self, element: f.Element) -> Nodes:
        match element:
            case f.Infer() | f.Flag():
                return ()
            case f.AttrDict() | f.PropDict():
                self.spacing.after_dictionary()
                return self._dictionary(element)
            case f.Oilist(_, clauses):
                return self._oilist(clauses)
            case f.Signature():
                self.spacing.before_value()
                return _signature(self.values(element))
        return (*self.space(), *self._spaced(element, self.values(element)))

    def _spaced(self, element: f.Element, values: Values) -> Nodes:
        item = functools.partial(self._item, values)
        match element:
            case f.Slot(_, Field(role=Role.ATTRIBUTE) as field):
                nodes = self.value(element)
                if field.arity is Arity.ONE:
                    return nodes
                return self.optional(element, any_present([field]), nodes)
            case f.Slot(_, Field(arity=Arity.MIXED) as field):
                number = (values.simple(TokenClass.INTEGER),)
                items = _joined(values, [field], lambda *a: (Either((item(*a), number)),))
                return values.text("["), *items, values.text("]")
            case f.Slot(_, field):
                return self._field(element, field, item, OPENERS[field.role])
            case f.Every(_, role):
                return self._list(element, self.op.having(role), item, OPENERS[role])
            case f.Types():
                return self._types(element, values)
            case f.FunctionalType(_, inputs, results):
                arrow = SPACE, values.text("->"), SPACE
                inner = _tuple(values, self._typed(inputs))
                return *inner, *arrow, *_bare_if_single(values, self._typed(results))
            case f.SymbolName(_, _, visibility):
                words = (values.text("private", "public", "nested"), SPACE)
                before = (If(any_present([visibility]), words),) if visibility else ()
                return *before, values.simple(Mark.SYMBOL)
            case f.Bind(_, arguments, operands):

                def binding(field: Field, name: str) -> Nodes:
                    argument = item(arguments, arguments.name + name.removeprefix(field.name))
                    return *argument, SPACE, values.text("="), SPACE, *item(field, name)

                return self._field(element, operands, binding, TokenClass.OPERAND)
        raise AssertionError(element)

    def _item(self, values: Values, field: Field, name: str) -> Nodes:
        if field.role is Role.REGION:
            return values.text("{"), values.unknown("\n"), values.text("}")
        sigil = "^" if field.role is Role.SUCCESSOR else "%"
        name = name if KEYWORD.fullmatch(name) else "value"
        return (values.text(sigil + name, kind=OPENERS[field.role]),)

    def _field(self, element: f.Element, field: Field, item: _Item, opener: f.Token) -> Nodes:
        values = self.values(element)
        if field.arity is Arity.ONE:
            return item(field, field.name)
        if field.arity is Arity.OPTIONAL:
            choice = self.choice(element, Question.FIRST, opener)
            return (chosen(choice, any_present([field]), item(field, field.name)),)
        if field.arity is not Arity.GROUPS:
            return self._list(element, [field], item, opener)

        def group(field: Field, name: str) -> Nodes:
            items = values.repeated(
                lambda count: Has(field, count, name), lambda n: item(field, f"{name}_{n}")
            )
            return values.text("("), If(((Has(field, 1, name), True),), items), values.text(")")

        return self._list(element, [field], group, "(")

    def _list(
        self, element: f.Element, fields: Sequence[Field], item: _Item, opener: f.Token
    ) -> Nodes:
        first = self.choice(element, Question.FIRST, opener)
        more = self.choice(element, Question.MORE, ",")
        return _joined(self.values(element), fields, item, first, more)

    def _types(self, element: f.Types, values: Values) -> Nodes:
        field, item = element.target, functools.partial(_type, values)
        if element.parentheses is f.Parentheses.ALWAYS:
            return _tuple(values, self._typed(element))
        if element.parentheses is f.Parentheses.UNLESS_SINGLE:
            return _bare_if_single(values, self._typed(element))
        if not isinstance(field, Field):
            return self._list(element, self._typed(element), item, TokenClass.TYPE)
        spelling = field.constraint.spelling
        if field.arity is Arity.ONE and spelling and not element.is_qualified:
            return values.of(spelling, field.constraint.kind, field)
        return self._field(element, field, item, TokenClass.TYPE)

    def _oilist(self, clauses: Sequence[Sequence[f.Element]]) -> Nodes:
        """The parser takes clauses in any order, so it must refuse each after the last."""
        nodes: list[Node] = []
        ends: list[Node] = []
        for clause in clauses:
            choice = self.presence_choice(clause[0])
            condition = tuple(fact for each in clause for fact in self.presence(each))
            nodes.append(If(condition, (Answer(choice, True), *self.sequence(clause))))
            ends.append(Answer(choice, False))
        return (*nodes, *ends)

    def _dictionary(self, element: f.AttrDict | f.PropDict) -> Nodes:
        values, op = self.values(element), self.op
        spelled = {*f.fields_spelled(self.elements), *op.derived}
        left = [e for e in op.having(Role.ATTRIBUTE) if e not in spelled]
        names = [each.name for each in left if each.is_required] + self._shown_sizes()
        has_own = any(isinstance(each, f.PropDict) for each in self.elements)
        is_sure = bool(names) and has_own == isinstance(element, f.PropDict)
        entries = values.dictionary()
        if is_sure:
            key = values.text(*names, *values.words, kind=Mark.WORD)
            entries = values.text("{"), key, SPACE, values.text("="), values.unknown(" ...}")
        if isinstance(element, f.PropDict):
            nodes: Nodes = SPACE, values.text("<"), *entries, values.text(">")
            choice = values.choice(element, Question.PRESENT, [("<", "{")])
        else:
            nodes = SPACE, *(values.text("attributes"), SPACE) * element.has_keyword, *entries
            choice = self.presence_choice(element)
        present: Nodes = (Answer(choice, True), *nodes)
        absent: Nodes = (Answer(choice, False),)
        if isinstance(element, f.PropDict):
            absent += (SPACE,)  # which is printed even with nothing after it
        if isinstance(element, f.PropDict) and not (names or op.having(Role.ATTRIBUTE)):
            return absent
        return present if is_sure else (Either((absent, present)),)

    def _shown_sizes(self) -> list[str]:
        """The sizes that the text does not give by listing the fields apart."""
        wholes = {
            each.role if isinstance(each, f.Every) else Role.RESULT
            for each in f.flatten(self.elements)
            if isinstance(each, f.Every)
            or (isinstance(each, f.Types) and each.target is Role.RESULT)
        }
        return [
            f"{role.value}SegmentSizes"
            for role in (Role.OPERAND, Role.RESULT)
            if role in wholes and self.op.segments[role] is Segments.SIZED
        ]


def _joined(
    values: Values,
    fields: Sequence[Field],
    item: _Item,
    first: Choice | None = None,
    more: Choice | None = None,
) -> Nodes:
    """The items of some fields as one list."""

    def answer(choice: Choice | None, is_yes: bool) -> Nodes:
        return (Answer(choice, is_yes),) if choice else ()

    def after(earlier: Sequence[Field], then: Nodes, otherwise: Nodes) -> Nodes:
        if any(each.arity is Arity.ONE for each in earlier):
            return then
        return (If(any_present(earlier), then, otherwise),) if earlier else otherwise

    nodes: list[Node] = []
    comma = (*answer(more, True), *values.comma())
    for position, field in enumerate(fields):
        opening = after(fields[:position], comma, answer(first, True))
        if field.arity is Arity.ONE:
            nodes += *opening, *item(field, field.name)
            continue
        tail: Nodes = ()
        for count in range(1 if field.arity is Arity.OPTIONAL else MOST_ITEMS, 0, -1):
            entry = (*(comma if count > 1 else opening), *item(field, f"{field.name}{count}"))
            tail = (If(((Has(field, count), True),), (*entry, *tail)),)
        nodes += tail
    return (*nodes, *after(fields, answer(more, False), answer(first, False)))


def _type(values: Values, field: Field, _name: str) -> Nodes:
    return values.type(field.constraint.kind, field.constraint)


def _tuple(values: Values, fields: Sequence[Field]) -> Nodes:
    """The parentheses settle every choice inside, so that is made only if it is looked into."""
    inner = closed(lambda: _joined(values, fields, functools.partial(_type, values)))
    return values.text("("), inner, values.text(")")


def _bare_if_single(values: Values, fields: Sequence[Field]) -> Nodes:
    def bare(field: Field) -> Nodes:
        kind = field.constraint.kind
        if str(kind) == "!builtin.function":
            return listed
        return values.type(kind, field.constraint, has_functions=False)

    listed = _tuple(values, fields)
    single = [each for each in fields if each.arity is Arity.ONE]
    others = [each for each in fields if each.arity is not Arity.ONE]
    if single:
        return listed if len(single) > 1 else (If(any_present(others), listed, bare(single[0])),)
    nodes = listed
    for position, field in reversed(list(enumerate(others))):
        several = any_present(others[position + 1 :])
        several += ((Has(field, 2), True),) if field.arity is not Arity.OPTIONAL else ()
        nodes = (If(any_present([field]), (If(several, listed, bare(field)),), nodes),)
    return nodes


def _signature(values: Values) -> Nodes:
    named = values.text("%arg0", kind=TokenClass.OPERAND), values.unknown(": i32")
    inputs = Either(((), (*values.type(k.ANY_TYPE), values.unknown("")), named))
    arrow = SPACE, values.text("->"), SPACE
    results = Either(
        (
            (values.stop(("->",)),),
            (*arrow, *values.type(k.ANY_TYPE, has_functions=False)),
            (*arrow, values.text("("), values.unknown("i32, i32"), values.text(")")),
        )
    )
    return values.text("("), inputs, values.text(")"), results


@functools.lru_cache(maxsize=16)
def follower(is_terminator: bool, names: tuple[str, ...]) -> Node:
    """What can come after an op. `names` are those of ops that its format may take for a word."""

    def line(opening: str, *tokens: str | tuple[str, Atom], rest: str = "") -> Nodes:
        texts = (
            Text((each,), None, None) if isinstance(each, str) else Text(each[:1], each[1], None)
            for each in tokens
        )
        spaced = (
            node
            for text in texts
            for node in ((SPACE, text, SPACE) if text.spellings == ("=",) else (text,))
        )
        first = Space(" " if opening == "loc" else "\n"), Text((opening,), Mark.NEXT, None)
        return *first, *spaced, Text((rest,), Mark.UNKNOWN, None)

    options: list[Nodes] = [(SPACE, Text(("",), Mark.NEXT, None)), line("}")]
    if is_terminator:
        options += line("^next", ":"), line("^next", "(", rest="%arg0: i32):")
    else:
        value, number = ("%more", TokenClass.OPERAND), ("2", TokenClass.INTEGER)
        one, two = (f'"other.op"() : () -> {types}' for types in ("i32", "(i32, i32)"))
        options += (
            line("%next", "=", rest=one),
            line("%next", ":", number, "=", rest=two),
            line("%next", ",", value, "=", rest=two),
            line('"other.op"', "(", ")", rest=" : () -> ()"),
            *(line(name) for name in ("other.op", *names)),
        )
    every = Either((*options, line("loc", "(", rest="unknown)")))
    return closed(lambda: (every,))
