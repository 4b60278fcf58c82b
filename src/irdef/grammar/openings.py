"""The tokens that the parts of a format can begin with."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import assert_never

from irdef.model import kinds as k
from irdef.model.constraint import Arity, EnumSpelling, ItemSpelling, ListSpelling, Plain, Spelling
from irdef.model.definitions import Field, Item, Role
from irdef.model.format import KEYWORD, Token, TokenClass
from irdef.model.kinds import ClassRef, Kind

from . import core as c
from .core import Start

_PLAIN: dict[Plain, tuple[Token, ...]] = {
    Plain.INT: (TokenClass.INTEGER,),
    Plain.SIZE: (TokenClass.INTEGER, "?"),
    Plain.FLOAT: (TokenClass.REAL,),
    Plain.BOOL: ("true", "false"),
    Plain.STRING: (TokenClass.STRING,),
    Plain.SYMBOL: ("@",),
    Plain.MAP: ("(",),
}
_BUILTIN_ATTRIBUTES: dict[str, tuple[Token, ...]] = {
    "builtin.integer": (TokenClass.INTEGER, "true", "false"),
    "builtin.float": (TokenClass.REAL,),
    "builtin.string": (TokenClass.STRING,),
    "builtin.unit": ("unit",),
    "builtin.type": (TokenClass.TYPE,),
    "builtin.array": ("[",),
    "builtin.dictionary": ("{",),
    "builtin.symbol_ref": ("@",),
    "builtin.dense_array": ("array",),
    "builtin.dense_float_array": ("array",),
    "builtin.dense_elements": ("dense",),
    "builtin.affine_map": ("affine_map",),
    "builtin.integer_set": ("affine_set",),
}
OPENERS: dict[Role, Token] = {
    Role.OPERAND: TokenClass.OPERAND,
    Role.ARGUMENT: TokenClass.OPERAND,
    Role.REGION: "{",
    Role.SUCCESSOR: TokenClass.SUCCESSOR,
}


class Openings:
    def __init__(self, items: Mapping[ClassRef, Item], core_of: Callable[[Item], c.Nodes]) -> None:
        self._items = items
        self._core_of = core_of
        self._openers: dict[ClassRef, tuple[Token, ...] | None] = {}  # None while worked out
        self._met_cycle = False
        self._depth = 0

    def of_choice(self, choice: c.Choice) -> tuple[Token, ...]:
        """The tokens at which the parser takes `then`."""
        return self.of(choice.then, choice.condition.present).tokens

    def of(self, nodes: Iterable[c.Node], present: c.Present = ()) -> Start:
        """`present` is known to hold, as a group's condition does inside the group."""
        tokens: dict[Token, None] = {}
        for node in nodes:
            start = self._of_node(node)
            tokens.update(dict.fromkeys(start.tokens))
            if not start.may_be_empty or (start.tokens and present and _spells(node, present)):
                return Start(tuple(tokens))
        return Start(tuple(tokens), may_be_empty=True)

    def _of_node(self, node: c.Node) -> Start:
        match node:
            case c.Token():
                return Start(node.spellings)
            case c.Value(_, part, spelling):
                return self._of_value(part, spelling)
            case c.Choice():
                otherwise = self.of(node.otherwise, node.condition.opposite.present)
                return Start(self.of_choice(node) + otherwise.tokens, otherwise.may_be_empty)
            case c.Listed(_, _, item, brackets):
                return Start(brackets[:1]) if brackets else Start(self.of([item]).tokens, True)
            case c.Repeat():
                return Start(self.of(node.body).tokens, may_be_empty=True)
            case c.Clauses(_, clauses):
                return self._of_clauses(clauses)
            case c.Dictionary():
                word = "<" if node.is_properties else "attributes" if node.has_keyword else "{"
                return Start((word,), may_be_empty=True)
            case c.Routine():
                return node.start
            case c.Hook():
                return Start(())  # only its hook knows
            case c.Space() | c.Assign() | c.Check() | c.Infer():
                return Start((), may_be_empty=True)
            case _:
                assert_never(node)

    def _of_value(self, part: c.Part, spelling: Spelling | None) -> Start:
        field = part.target
        if spelling and isinstance(field, Field):
            return self.of_spelling(spelling, field.constraint.kind)
        if part.aspect is c.Aspect.TYPES:
            return Start((TokenClass.TYPE,))
        is_mixed = isinstance(field, Field) and field.arity is Arity.MIXED
        return Start((OPENERS[part.role], *[TokenClass.INTEGER] * is_mixed))

    def _of_clauses(self, clauses: Sequence[c.Clause]) -> Start:
        if clauses[0].key:
            is_optional = all(each.condition is not None for each in clauses)
            return Start(tuple(w for each in clauses for w in each.token.spellings), is_optional)
        tokens: tuple[Token, ...] = ()
        for clause in clauses:
            start = self.of(clause.body)
            tokens += start.tokens
            if clause.condition is None and not start.may_be_empty:
                return Start(tokens)
        return Start(tokens, may_be_empty=True)

    def of_spelling(self, spelling: Spelling, kind: Kind) -> Start:
        match spelling:
            case Plain():
                return Start(_PLAIN[spelling])
            case ListSpelling(item, is_bracketed):
                item_kind = kind.item if isinstance(kind, k.ListKind) else kind
                return (
                    Start(("[",))
                    if is_bracketed
                    else Start(self.of_spelling(item, item_kind).tokens, True)
                )
            case EnumSpelling(enum):
                words = (word for case in enum.cases for word in case.spellings)
                return Start((*filter(KEYWORD.fullmatch, words), TokenClass.STRING))
        return Start(tuple(dict.fromkeys(self._of_item(spelling, kind))))

    def _of_item(self, spelling: ItemSpelling, kind: Kind) -> tuple[Token, ...]:
        is_type = spelling.category is k.Category.TYPE
        if spelling.stripped:
            return ("!" if is_type else "#", *self._of_stripped(spelling.stripped))
        if spelling.unprefixed:
            return (TokenClass.TYPE, *self.unprefixed(spelling.unprefixed.dialect))
        refs = kind.classes if isinstance(kind, k.Instance) else ()
        if not refs or any(ref.is_abstract or (ref.is_builtin and is_type) for ref in refs):
            return (TokenClass.TYPE if is_type else TokenClass.ATTRIBUTE,)
        if is_type:
            return ("!",)
        builtin = (ref for ref in refs if ref.is_builtin)
        tokens = [
            t for ref in builtin for t in _BUILTIN_ATTRIBUTES.get(ref.name, (TokenClass.ATTRIBUTE,))
        ]
        return (*tokens, "#")  # any attribute may have an alias

    def unprefixed(self, dialect: str) -> dict[str, Item]:
        """The types of a dialect, by their names without its prefix."""
        return {
            name.removeprefix(f"{dialect}."): item
            for ref, item in self._items.items()
            if ref.category is k.Category.TYPE and ref.name.startswith(f"{dialect}.")
            for name in item.names
        }

    def _of_stripped(self, ref: ClassRef) -> tuple[Token, ...]:
        item = self._items[ref]
        if item.format is None:
            return ("<",)  # what a syntax hook is expected to open with
        if ref not in self._openers:
            self._openers[ref] = None
            self._depth += 1
            self._openers[ref] = self.of(self._core_of(item)).tokens
            self._depth -= 1
        tokens = self._openers[ref]
        self._met_cycle |= tokens is None
        if self._met_cycle and not self._depth:  # the inner ones lack what the outer one adds
            self._openers, self._met_cycle = {}, False
        return tokens or ()


def _spells(node: c.Node, present: c.Present) -> bool:
    """Whether a node prints something if any of these fields is there."""
    if isinstance(node, c.Choice):
        return node.condition == c.Condition(node.condition.present) and set(present) <= set(
            node.condition.present
        )
    targets = {part.target for part in c.parts_in([node])}
    return all(each in targets or each.role in targets for each in present)
