"""The tokens that the parts of a format can begin with."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import format as f
from . import kinds as k
from .constraint import Arity, EnumSpelling, ItemSpelling, ListSpelling, Plain, Spelling
from .definitions import Field, Item, Role
from .format import Token, TokenClass
from .kinds import ClassRef, Kind

KEYWORD = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*")

_PLAIN: dict[Plain, tuple[Token, ...]] = {
    Plain.INT: (TokenClass.INTEGER,),
    Plain.SIZE: (TokenClass.INTEGER, "?"),
    Plain.FLOAT: (TokenClass.REAL,),
    Plain.BOOL: ("true", "false"),
    Plain.STRING: (TokenClass.STRING,),
    Plain.SYMBOL: ("@",),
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


class Start(NamedTuple):
    tokens: tuple[Token, ...]
    may_be_empty: bool = False


class Lookahead:
    def __init__(self, items: Mapping[ClassRef, Item]) -> None:
        self._items = items
        self._openers: dict[ClassRef, tuple[Token, ...] | None] = {}  # None while worked out
        self._met_cycle = False
        self._depth = 0

    def of_sequence(self, elements: Sequence[f.Element], present: f.Element | None = None) -> Start:
        """`present` is known to print something, as a group's anchor is inside its group."""
        tokens: dict[Token, None] = {}
        for element in elements:
            start = self.of_element(element)
            tokens.update(dict.fromkeys(start.tokens))
            if not start.may_be_empty or (element is present and start.tokens):
                return Start(tuple(tokens))
        return Start(tuple(tokens), may_be_empty=True)

    def of_element(self, element: f.Element) -> Start:
        match element:
            case f.Literal(_, text):
                return Start((text,))
            case f.Slot(_, field, spelling):
                return self._of_slot(field, spelling)
            case f.Every(_, role):
                return Start((OPENERS[role],), may_be_empty=True)
            case f.Types():
                return self._of_types(element)
            case f.FunctionalType() | f.Signature():
                return Start(("(",))
            case f.AttrDict(_, has_keyword):
                return Start(("attributes" if has_keyword else "{",), may_be_empty=True)
            case f.PropDict():
                return Start(("<",), may_be_empty=True)
            case f.Group():
                then = self.of_sequence(element.then, element.anchor)
                otherwise = self.of_sequence(element.otherwise, element.anchor)
                return Start(then.tokens + otherwise.tokens, otherwise.may_be_empty)
            case f.Oilist(_, clauses):
                return Start(tuple(t for c in clauses for t in self.of_sequence(c).tokens), True)
            case f.Params(_, slots, is_struct):
                if not is_struct:
                    return self.of_sequence(slots)
                names = tuple(slot.field.name for slot in slots)
                return Start(names, not any(slot.field.is_required for slot in slots))
            case f.Dimensions():
                return Start(_PLAIN[Plain.SIZE], may_be_empty=True)
            case f.SymbolName():
                return Start(("@", "public", "private", "nested"))
            case f.Bind(_, _, operands):
                return Start((TokenClass.OPERAND,), operands.arity is not Arity.ONE)
            case f.Custom():
                return Start(())  # only its hook knows
        return Start((), may_be_empty=True)

    def _of_slot(self, field: Field, spelling: Spelling | None) -> Start:
        if spelling:
            start = self.of_spelling(spelling, field.constraint.kind)
            is_left_out = (
                field.arity is not Arity.ONE
                if field.role is Role.ATTRIBUTE
                else not field.is_required
            )
            return Start(start.tokens, start.may_be_empty or is_left_out)
        if field.arity is Arity.MIXED:
            return Start(("[",))
        token = "(" if field.arity is Arity.GROUPS else OPENERS[field.role]
        return Start((token,), field.arity is not Arity.ONE)

    def _of_types(self, element: f.Types) -> Start:
        field = element.target
        if element.parentheses is not f.Parentheses.NEVER:
            return Start(("(", TokenClass.TYPE))
        if not isinstance(field, Field) or field.arity is not Arity.ONE:
            is_grouped = isinstance(field, Field) and field.arity is Arity.GROUPS
            return Start(("(" if is_grouped else TokenClass.TYPE,), may_be_empty=True)
        spelling = field.constraint.spelling
        if element.is_qualified or spelling is None:
            return Start((TokenClass.TYPE,))
        return self.of_spelling(spelling, field.constraint.kind)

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
                words = (case.spelling for case in enum.cases if KEYWORD.fullmatch(case.spelling))
                return Start((*words, TokenClass.STRING))
        return Start(tuple(dict.fromkeys(self._of_item(spelling, kind))))

    def _of_item(self, spelling: ItemSpelling, kind: Kind) -> tuple[Token, ...]:
        is_type = spelling.category is k.Category.TYPE
        if spelling.stripped:
            return ("!" if is_type else "#", *self._of_stripped(spelling.stripped))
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

    def _of_stripped(self, ref: ClassRef) -> tuple[Token, ...]:
        item = self._items[ref]
        if item.format is None:
            return ("<",)  # what a syntax hook is expected to open with
        if ref not in self._openers:
            self._openers[ref] = None
            self._depth += 1
            self._openers[ref] = self.of_sequence(item.format.elements).tokens
            self._depth -= 1
        tokens = self._openers[ref]
        self._met_cycle |= tokens is None
        if self._met_cycle and not self._depth:  # the inner ones lack what the outer one adds
            self._openers, self._met_cycle = {}, False
        return tokens or ()
