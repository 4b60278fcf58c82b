"""The grammar of one value: a number, an enum's case, a list, a type or an attribute."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import (
    Arity,
    Constraint,
    EnumSpelling,
    EnumStyle,
    ItemSpelling,
    ListSpelling,
    Plain,
    Spelling,
)
from irdef.model.definitions import Field, Item, Role
from irdef.model.format import KEYWORD, TokenClass
from irdef.model.kinds import Kind
from irdef.model.scalars import scalar_name

from . import core as c
from . import specimens
from .nodes import (
    MOST_ITEMS,
    Answer,
    Condition,
    Decision,
    Either,
    Has,
    If,
    Later,
    Node,
    Nodes,
    Question,
    Space,
    Text,
    chosen,
    closed,
)
from .tokens import Atom, Mark, Phrase, is_scalar_type, phrases

if TYPE_CHECKING:
    from .grammars import Grammars

SPACE = Space()
MOST_DEPTH = 3  # of stripped formats inside each other
_FITS_AFTER_DOT = re.compile(r"[A-Za-z][A-Za-z0-9._]*+(?:<.*>)?", re.DOTALL).fullmatch


class Values(NamedTuple):
    """Makes the nodes for the values of one element."""

    grammars: Grammars
    element: f.Element  # of the outermost format
    words: tuple[str, ...]  # that the outermost format tests for, and a free name may also be
    inside: tuple[Item, ...] = ()  # the stripped formats that this is in, outermost first
    within: Hashable = None  # the use of a stripped format, or the item of a list, that this is in
    leaders: Mapping[Field | Role, Field] = {}  # of parallel lists, the one that has the length
    unprinted: str | None = None  # the spelling of a default that is left out

    def text(self, *spellings: str, kind: Atom | None = None) -> Text:
        if self.unprinted in spellings:
            spellings = tuple(each for each in spellings if each != self.unprinted) or spellings
        return Text(spellings, kind, self.element)

    def unknown(self, text: str = "...") -> Text:
        return self.text(text, kind=Mark.UNKNOWN)

    def simple(self, kind: Atom) -> Text:
        return self.text(*specimens.SIMPLE[kind], kind=kind)

    def comma(self) -> Nodes:
        return self.text(","), SPACE

    def there(self, fields: Iterable[Field]) -> Condition:
        return tuple((Has(self.leaders.get(f, f), 1, self.within), True) for f in fields)

    def decision(
        self, node: Hashable, element: f.Element, question: Question, tests: Sequence[Phrase]
    ) -> Decision:
        inside = self.inside[-1] if self.inside else None
        return Decision(node, element, question, tuple(tests), inside)

    def stop(self, *tests: Phrase) -> Answer:
        """The value before ends here, though its reader would go on with any of these."""
        return Answer(self.decision(id(self.element), self.element, Question.SUFFIX, tests), False)

    def joined(
        self,
        fields: Sequence[Field],
        item: Callable[[Field, str], Nodes],
        first: Decision | None = None,
        more: Decision | None = None,
        separator: Nodes | None = None,
    ) -> Nodes:
        """The items of some fields as one list. `item` is also given its number, if it has one."""

        def answer(decision: Decision | None, is_yes: bool) -> Nodes:
            return (Answer(decision, is_yes),) if decision else ()

        def after(earlier: Sequence[Field], then: Nodes, otherwise: Nodes) -> Nodes:
            if any(map(_is_single, earlier)):
                return then
            return (If(self.there(earlier), then, otherwise),) if earlier else otherwise

        nodes: list[Node] = []
        comma = (*answer(more, True), *(self.comma() if separator is None else separator))
        for position, field in enumerate(fields):
            opening = after(fields[:position], comma, answer(first, True))
            if _is_single(field):
                nodes += *opening, *item(field, "")
                continue
            tail: Nodes = ()
            is_optional = field.is_value and field.arity is Arity.OPTIONAL
            for count in range(1 if is_optional else MOST_ITEMS, 0, -1):
                entry = (*(comma if count > 1 else opening), *item(field, str(count)))
                tail = (If(((Has(field, count, self.within), True),), (*entry, *tail)),)
            nodes += tail
        return (*nodes, *after(fields, answer(more, False), answer(first, False)))

    def repeated(
        self, has: Callable[[int], Has], item: Callable[[int], Nodes], more: Decision | None = None
    ) -> Nodes:
        """One or more items, with commas between."""
        tail: Nodes = (Answer(more, False),) if more else ()
        for count in range(MOST_ITEMS, 1, -1):
            tail = (chosen(more, ((has(count), True),), (*self.comma(), *item(count), *tail)),)
        return (*item(1), *tail)

    def of_value(self, value: c.Value, field: Field, first: Has | None) -> Nodes:
        """`first` is what says that a list is not empty."""
        view, spelling = field.constraint.view, value.spelling
        assert spelling is not None
        is_raw = view is None or isinstance(spelling, ItemSpelling)
        kind = view.kind if view and not is_raw else field.constraint.kind
        if isinstance(spelling, ListSpelling):
            return self._list(spelling, kind, field, first, value)
        return self.of(spelling, kind, field)

    def of(self, spelling: Spelling, kind: Kind, field: Field) -> Nodes:
        match spelling:
            case Plain.MAP:
                return self.bare_map()
            case Plain():
                return (self._plain(spelling),)
            case EnumSpelling():
                return self._case(spelling)
            case ListSpelling():
                return self._list(spelling, kind, field, None, None)
        constraint = field.constraint if kind == field.constraint.kind else None
        if spelling.stripped:
            return self._stripped(self.grammars.items[spelling.stripped])
        if spelling.unprefixed:
            short = self._unprefixed(spelling.unprefixed.dialect)
            return _one_of([self.type(kind, constraint), *short])
        if spelling.category is k.Category.TYPE:
            return self.type(kind, constraint)
        return (Later(lambda: self.attribute(kind, constraint, spelling)),)

    def bare_map(self) -> Nodes:
        return self.text("("), self.unknown("d0) -> (d0"), self.text(")")

    def _plain(self, spelling: Plain) -> Text | Either:
        match spelling:
            case Plain.INT:
                return self.simple(TokenClass.INTEGER)
            case Plain.SIZE:
                return Either(((self.simple(TokenClass.INTEGER),), (self.text("?"),)))
            case Plain.FLOAT:
                return self.text(*specimens.reals(None), kind=TokenClass.REAL)
            case Plain.BOOL:
                return self.text("true", "false")
        return self.simple(TokenClass.STRING if spelling is Plain.STRING else Mark.SYMBOL)

    def _case(self, spelling: EnumSpelling) -> Nodes:
        enum, separator = spelling.enum, spelling.enum.separator
        quotes_sets = separator and spelling.style is EnumStyle.OP_ATTRIBUTE
        words: list[str] = []
        strings: list[str] = []
        for case in enum.cases:
            is_set = quotes_sets and case.value.bit_count() != 1
            is_quoted = is_set or spelling.style is EnumStyle.QUOTED
            for text in case.spellings:
                (words if KEYWORD.fullmatch(text) and not is_quoted else strings).append(text)
        flags = [case for case in enum.cases if separator and case.value.bit_count() == 1]
        named = {case.value for case in enum.cases}
        pair = next(
            ((a, b) for a in flags for b in flags if a is not b and a.value | b.value not in named),
            None,
        )
        strings += [""] if separator and 0 not in named else []
        options: list[Nodes] = [(self.text(*words),)] if words else []
        is_bare = separator and spelling.style is EnumStyle.BARE
        if pair and separator and is_bare:
            rest = self.text(separator.strip()), self.unknown(pair[1].spelling)
            options.append((self.text(*(case.spelling for case in flags)), *rest))
        elif pair and separator:
            strings.append(separator.join(case.spelling for case in pair))
        if strings:
            options.append((self.text(f'"{strings[0]}"', kind=TokenClass.STRING),))
        stop = (self.stop((separator.strip(),)),) if separator and is_bare else ()
        return (Either(tuple(options or [(self.unknown(),)])), *stop)

    def _list(
        self,
        spelling: ListSpelling,
        kind: Kind,
        field: Field,
        first: Has | None,
        value: c.Value | None,
    ) -> Nodes:
        """The parser can look further ahead for a value's own list, but not for one inside it."""
        item_kind, key = kind.item if isinstance(kind, k.ListKind) else kind, object()
        filled = ((first or Has(field, 1, key), True),)

        is_nested = isinstance(spelling.item, ListSpelling) and spelling.item.is_bracketed

        def item(count: int) -> Nodes:
            """Between brackets, the first item has every fault that the others have."""
            is_same = is_nested and count > 1
            return (Later(lambda: self.of(spelling.item, item_kind, field), lambda: is_same),)

        def items(more: Decision | None) -> Nodes:
            return self.repeated(lambda count: Has(field, count, key), item, more)

        if spelling.is_bracketed:
            return self.text("["), If(filled, items(None)), self.text("]")
        tests = phrases(self.grammars.openings.of_spelling(spelling.item, item_kind).tokens)
        if value:
            opening = self.decision(value, value.element, Question.FIRST, tests)
            more = self.decision(value, value.element, Question.MORE, [(",",)])
        else:
            opening, more = self.stop(*tests).decision, self.stop((",",)).decision
        return (chosen(opening, filled, items(more)),)

    def _stripped(self, item: Item) -> Nodes:
        """As the runtime prints it: in full where it has an alias, or else would print nothing."""
        if item.format is None or len(self.inside) >= MOST_DEPTH:
            return (self.unknown("<...>"),)
        inner = self._replace(inside=(*self.inside, item), within=object(), unprinted=None)

        def make() -> Nodes:
            body, filled = self.grammars.body_of(item, inner)
            return body if filled is None else (If(filled, body, (self._in_full(item),)),)

        body = Later(make, lambda: self.grammars.is_closed(item))
        alias = _alias(item)
        return (Either(((body,), (self._sigil(item, alias),))) if alias else body,)

    def _unprefixed(self, dialect: str) -> list[Nodes]:
        """Each is a word, and any `<...>` after it."""
        words = list(self.grammars.openings.unprefixed(dialect))
        rest = Either(((self.stop(("<",)),), (self.text("<"), self.unknown("...>"))))
        return [(self.text(*words), rest)] if words else []

    def _sigil(self, item: Item, *spellings: str) -> Text:
        is_type = item.ref.category is k.Category.TYPE
        return self.text(*spellings, kind=Mark.NAMED_TYPE if is_type else "#")

    def _in_full(self, item: Item) -> Text:
        body = item.ref.name.partition(".")[2] + self.grammars.plainest_body(item)
        return self._sigil(item, body.join(wrapping(item, body)), *filter(None, [_alias(item)]))

    def type(
        self, kind: Kind, constraint: Constraint | None = None, has_functions: bool = True
    ) -> Nodes:
        return (Later(lambda: self._type(kind, constraint, has_functions)),)

    def _type(self, kind: Kind, constraint: Constraint | None, has_functions: bool) -> Nodes:
        names = list(specimens.scalar_names(constraint)) if constraint else []
        options: list[Nodes] = []
        if not names:
            for name in specimens.builtin_classes(kind):
                if name == "builtin.function":
                    options += [self._function()] if has_functions else []
                    continue
                names.append(specimens.TYPES[name])
                names += (word for word in self.words if _scalar_class(word) == name)
            for item in self.grammars.admitted(kind):
                names += self._in_full(item).spellings
            names += _builtin_aliases(kind)
        if names:
            options.insert(0, (self.text(*names, kind=Mark.NAMED_TYPE),))
        return _one_of(options) or (self.unknown(),)

    def _function(self) -> Nodes:
        inputs = closed(lambda: self.type(k.ANY_TYPE))
        result = self.text("i32", "!other.type", kind=Mark.NAMED_TYPE)
        arrow = SPACE, self.text("->"), SPACE
        more = Either(((), (self.text(","), self.unknown(" i32"))))
        return self.text("("), Either(((), (inputs, more))), self.text(")"), *arrow, result

    def attribute(
        self, kind: Kind, constraint: Constraint | None = None, spelling: ItemSpelling | None = None
    ) -> Nodes:
        options: list[Nodes] = []
        for name in specimens.builtin_classes(kind):
            if spelling and spelling.value_type:
                options.append(self._untyped(name, scalar_name(spelling.value_type)))
            else:
                options += self._builtin_attributes(name, constraint)
        for item in self.grammars.admitted(kind):
            options += self._own_attributes(item)
        if aliases := _builtin_aliases(kind):
            options.append((self.text(*aliases, kind="#"),))
        if kind == k.ANY_ATTRIBUTE:
            options.append((self.text("loc(unknown)", kind="loc"),))
        return _one_of(options) or (self.unknown(),)

    def _untyped(self, name: str, type_name: str | None) -> Nodes:
        match name:
            case "builtin.integer":
                return (self._plain(Plain.BOOL if type_name == "i1" else Plain.INT),)
            case "builtin.float":
                return (self.text(*specimens.reals(type_name), kind=TokenClass.REAL),)
            case "builtin.string":
                return (self.simple(TokenClass.STRING),)
        return (self.unknown(),)

    def _builtin_attributes(self, name: str, constraint: Constraint | None) -> list[Nodes]:
        colon, untyped = (SPACE, self.text(":"), SPACE), self.stop((":",))
        typed = (*colon, self.text("i32", kind=Mark.NAMED_TYPE))
        match name:
            case "builtin.integer":
                return [(self.simple(TokenClass.INTEGER), *typed), (self._plain(Plain.BOOL),)]
            case "builtin.float":
                return [(self._plain(Plain.FLOAT), *colon, self.text("f64", kind=Mark.NAMED_TYPE))]
            case "builtin.string":
                string = self.simple(TokenClass.STRING)
                if constraint and constraint.view and constraint.view.wrap:
                    return [(string, untyped)]
                return [(string, untyped), (self.simple(TokenClass.STRING), *typed)]
            case "builtin.type":
                held = specimens.member_constraint(constraint, "value")
                return [self.type(held.kind if held else k.ANY_TYPE, held)]
            case "builtin.symbol_ref":
                root, nested = self.simple(Mark.SYMBOL), (self.text(":"), self.unknown(":@b"))
                is_flat = constraint and constraint.view
                rest = () if is_flat else (Either(((), nested)),)
                return [(root, *rest, self.stop((":", ":")))]
            case "builtin.array":
                first = closed(lambda: self.attribute(k.ANY_ATTRIBUTE))
                rest = (Either(((), (self.text(","), self.unknown(" 1")))),)
                items = Either(((), (self.simple(TokenClass.INTEGER), *rest), (first, *rest)))
                return [(self.text("["), items, self.text("]"))]
            case "builtin.dictionary":
                return [(self.text("{"), self.text("}")), self.dictionary()]
            case "builtin.opaque":
                return [(self.text("#other.attribute", kind="#"), untyped)]
        kind, text = specimens.ATTRIBUTES[name]
        return [(self.text(text, kind=kind),)]

    def _own_attributes(self, item: Item) -> list[Nodes]:
        if item.self_type is None:
            return [(self._in_full(item),)]
        own = item.self_type.constraint
        typed = self._in_full(item), SPACE, self.text(":"), SPACE, *self.type(own.kind, own)
        scalars = specimens.scalar_names(own)
        if "none" in scalars if scalars else "builtin.none" in specimens.builtin_classes(own.kind):
            return [typed, (self._in_full(item), self.stop((":",)))]
        return [typed]

    def dictionary(self) -> Nodes:
        """One that is not empty."""
        return self.text("{"), Later(self._entries), self.text("}")

    def _entries(self) -> Nodes:
        key = Either(
            (
                (self.text("a", *self.words, kind=Mark.WORD),),
                (self.text('"1"', kind=TokenClass.STRING),),
            )
        )
        rest = Either(
            (
                (),
                (SPACE, self.text("="), self.unknown(" true")),
                (self.text(","), self.unknown(" z")),
            )
        )
        return key, rest


def wrapping(item: Item, body: str) -> tuple[str, str]:
    """What stands before and after an item's mnemonic and the text of its format."""
    prefix = str(item.ref).partition(".")[0]
    return (f"{prefix}.", "") if _FITS_AFTER_DOT(body) else (f"{prefix}<", ">")


def _is_single(field: Field) -> bool:
    return field.arity is Arity.ONE and field.role not in (Role.ATTRIBUTE, Role.PARAMETER)


def _one_of(options: Sequence[Nodes]) -> Nodes:
    return (Either(tuple(options)),) if len(options) > 1 else next(iter(options), ())


def _builtin_aliases(kind: Kind) -> list[str]:
    return list(filter(None, map(specimens.ALIASES.get, specimens.builtin_classes(kind))))


def _alias(item: Item) -> str | None:
    return f"{str(item.ref)[0]}alias" if item.alias or "alias" in item.hooks else None


def _scalar_class(word: str) -> str | None:
    if not is_scalar_type(word) or word in ("index", "none"):
        return None
    return "builtin.integer" if word[0] in "isu" else "builtin.float"
