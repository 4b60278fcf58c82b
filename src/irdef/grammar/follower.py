"""What can come after an op."""

from __future__ import annotations

import functools

from irdef.model.format import TokenClass

from .nodes import Either, Node, Nodes, Space, Text, closed
from .tokens import Atom, Mark
from .values import SPACE


@functools.lru_cache(maxsize=16)
def follower(is_terminator: bool, names: tuple[str, ...]) -> Node:
    """`names` are those of ops that its format may take for a word."""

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
