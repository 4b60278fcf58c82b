"""The grammars of a dialect's formats, each made once, and only when it is asked for."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from typing import NamedTuple

from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import ItemSpelling, ListSpelling, Spelling
from irdef.model.definitions import Dialect, Item, Op
from irdef.model.kinds import Kind

from . import core as c
from .follower import follower
from .lookahead import Exceptions, exceptions_of
from .lowering import lower
from .nodes import Condition, Nodes, Question, Text, printed
from .openings import Openings
from .texts import Loss, Texts, words_of
from .tokens import Mark, spelled
from .values import MOST_DEPTH, Values

# A module or a function may hold any op, and there these go without their dialect's name.
_BUNDLED_OPS = "module unrealized_conversion_cast func return call call_indirect constant"
_MOST_SPECIMENS = 8  # of the dialects' own types, or attributes, that one constraint admits


class Grammar(NamedTuple):
    nodes: Nodes  # the last is what follows the format
    exceptions: Exceptions
    losses: Sequence[Loss]


class Grammars:
    def __init__(self, dialect: Dialect) -> None:
        dialects = dialect.with_imports()[::-1]
        self.items = {item.ref: item for d in dialects for item in d.types + d.attributes}
        self.core_of: Callable[[Op | Item], c.Nodes] = functools.cache(lower)
        self.openings = Openings(self.items, self.core_of)
        defaults = {op.default_dialect for d in dialects for op in d.ops}
        ops = [
            (d, name)
            for d in dialects
            for op in d.ops
            if op.format or "syntax" in op.hooks
            for name in op.names
        ]
        self._full_names = {name for _, name in ops}
        self._short_names = {name.partition(".")[2] for d, name in ops if d.name in defaults}
        self._short_names.update(_BUNDLED_OPS.split())
        self._bodies: dict[Item, str] = {}
        self.admitted: Callable[[Kind], list[Item]] = functools.cache(self._admitted)
        self._of_item = functools.cache(self._item_grammar)
        self._of_op = functools.lru_cache(maxsize=1)(self._op_grammar)  # each is large
        self._exceptions: dict[Op | Item, Exceptions] = {}
        self.sound: set[Op | Item] = set()  # whose formats were searched, and have no fault

    def of(self, owner: Op | Item) -> Grammar:
        grammar = self._of_op(owner) if isinstance(owner, Op) else self._of_item(owner)
        self._exceptions[owner] = grammar.exceptions
        return grammar

    def exceptions(self, owner: Op | Item, node: Hashable, question: Question) -> list[str]:
        """The texts for which a parser must answer no, though their first token says yes."""
        found = self._exceptions[owner] if owner in self._exceptions else self.of(owner).exceptions
        return [spelled(each) for each in found.get((node, question), ())]

    def last_words(self, op: Op) -> list[str]:
        """Keywords that an op's parser may take at its end, though they name an op unknown here."""
        core = self.core_of(op) if op.format else ()
        last = takewhile(lambda each: self.openings.of([each]).may_be_empty, core[::-1])
        words = words_of(list(last), self.openings)
        return sorted(word for word in words if word not in self._short_names)

    def outruns_proof(self, owner: Op | Item, depth: int = MOST_DEPTH) -> bool:
        """Whether stripped formats with open ends nest deeper than a grammar follows them."""
        items = [
            self.items[ref]
            for field in owner.fields
            if (ref := _stripped_class(field.constraint.spelling)) and ref in self.items
        ]
        return any(
            not depth or self.outruns_proof(item, depth - 1)
            for item in dict.fromkeys(items)
            if item.format and not self.is_closed(item)
        )

    def _texts(self, owner: Op | Item) -> Texts:
        assert owner.format is not None
        words = words_of(self.core_of(owner), self.openings)
        return Texts(owner, Values(self, f.Whitespace(owner.format.span, ""), words))

    def _op_grammar(self, op: Op) -> Grammar:
        texts = self._texts(op)
        words = texts.values.words
        names = tuple(w for w in words if w in self._short_names or w in self._full_names)
        name = Text((op.ref.name,), None, None)
        nodes = name, *texts.of(self.core_of(op)), follower("Terminator" in op.traits, names)
        return Grammar(nodes, exceptions_of(nodes, self._short_names), texts.losses)

    def _item_grammar(self, item: Item) -> Grammar:
        texts = self._texts(item)
        name = Text((item.ref.name.partition(".")[2],), None, None)
        nodes = name, *texts.of(self.core_of(item)), Text(("",), Mark.END, None)
        return Grammar(nodes, exceptions_of(nodes, ()), texts.losses)

    def body_of(self, item: Item, values: Values) -> tuple[Nodes, Condition | None]:
        """An item's stripped text and, unless it is so always, when that is not empty."""
        texts, core = Texts(item, values), self.core_of(item)
        return texts.of(core), texts.filled(core)

    def plainest_body(self, item: Item) -> str:
        if item not in self._bodies:
            self._bodies[item] = "<...>"  # for a hook's text, and for an item inside itself
            if item.format:
                nodes = self._texts(item).of(self.core_of(item))
                self._bodies[item] = "".join(text for text, _ in printed(nodes, {}))
        return self._bodies[item]

    def is_closed(self, item: Item) -> bool:
        """Whether an item's parser never looks past its closing bracket."""
        last = next(reversed(self.core_of(item)), None) if item.format else None
        if not isinstance(last, c.Token) or last.text not in (">", ")", "]", "}"):
            return False
        phrases = (each for some in self.of(item).exceptions.values() for each in some)
        return not any(Mark.END in each for each in phrases)

    def _admitted(self, kind: Kind) -> list[Item]:
        """Enough of the dialects' own classes of a kind to stand for them all."""
        if not isinstance(kind, k.Instance) or kind in (k.ANY_TYPE, k.ANY_ATTRIBUTE):
            return []  # an opaque one stands for any dialect's
        refs = list(kind.classes)
        if any(ref.is_abstract for ref in refs):
            found = [ref for ref in self.items if any(map(ref.derives_from, kind.classes))]
            refs = found[:_MOST_SPECIMENS]
        return [self.items[ref] for ref in refs if ref in self.items and not ref.is_builtin]


@functools.lru_cache(maxsize=1)
def grammars_of(dialect: Dialect) -> Grammars:
    """The round-trip check and the generator share their work."""
    return Grammars(dialect)


def _stripped_class(spelling: Spelling | None) -> k.ClassRef | None:
    while isinstance(spelling, ListSpelling):
        spelling = spelling.item
    return spelling.stripped if isinstance(spelling, ItemSpelling) else None
