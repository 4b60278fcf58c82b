"""The LALR tables of the two grammars. Lark works them out, and they are kept as plain data.

Running them in `cursor` is quicker than Lark's own loop, and needs no import of Lark.
"""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Any, NamedTuple

from .cache import cached

_STARTS = {"spec": ["declaration", "item", "case", "row", "interpolation"], "format": ["format"]}

_GAP = r"(?:\s|\/\/[^\n]*)*+"
_INFIX = rf"(?:and|or|not\s+in|in|is|if|else|for|as|where)(?![\w$]){_GAP}"
# After a word, `[` and `(` with no space before them, and `-` with one after it, carry on from it.
_START = r'(?:[\w"?~#]|![A-Za-z_]|(?<!\w)[\[(]|-[^\s>])'
# Words such as `in` are names or operators. The two alternate, so such words are skipped in pairs.
_OPERAND = rf"{_GAP}(?:{_INFIX}{_INFIX}(?={_START}))*+(?!{_INFIX}{_START})(?:[(]|-(?!>)|{_START})"


class Reduction(NamedTuple):
    rule: str
    name: str  # of the branch that it makes
    size: int
    children: list[int | None]  # the symbols to keep, with None for each `[part]` left out
    spliced: list[int]  # the symbols of `_rules`, which give their own children
    is_inline: bool  # a `?rule`, for which a sole child stands


class Tables:
    def __init__(self, data: dict[str, Any]) -> None:
        # For each state and symbol: the next state, or `~index` of a reduction.
        self.actions: list[dict[str, int]] = data["actions"]
        self.reductions = [Reduction(*each) for each in data["reductions"]]
        self.starts: dict[str, int] = data["starts"]
        self.ends: dict[str, int] = data["ends"]
        self.patterns: dict[str, str] = data["patterns"]  # of the terminals, the strongest first
        self.literals: dict[str, str] = data["literals"]  # the terminals that are plain text
        self.blank = re.compile(f"(?:{data['blank']})?+")
        self.lexer = functools.cache(self._lexer)

    def _lexer(self, state: int) -> re.Pattern[str]:
        """Finds only the terminals that may come next, so that no word is reserved."""
        names = (name for name in self.patterns if name in self.actions[state])
        terminals = "|".join(f"(?P<{name}>{self.patterns[name]})" for name in names)
        return re.compile(f"{self.blank.pattern}(?:{terminals or '(?!)'})")


def grammar_text(name: str) -> str:
    grammar = Path(__file__).with_name(f"{name}.lark").read_text(encoding="utf-8")
    return grammar.replace("{{gap}}", _GAP).replace("{{operand}}", _OPERAND)


@functools.cache
def tables_for(name: str) -> Tables:
    """The tables of `name.lark`."""
    grammar = grammar_text(name)
    inputs = grammar.encode() + Path(__file__).read_bytes()
    return Tables(cached(name, inputs, lambda: _compile(grammar, _STARTS[name])))


def _compile(grammar: str, starts: list[str]) -> dict[str, Any]:
    import lark

    parser = lark.Lark(grammar, parser="lalr", start=starts)
    table: Any = parser.parse_interactive("", starts[0]).parser_state.parse_conf.parse_table
    numbers = {rule: ~index for index, rule in enumerate(parser.rules)}
    terminals = sorted(
        parser.terminals,
        key=lambda t: (-t.priority, -t.pattern.max_width, -len(t.pattern.value), t.name),
    )
    return {
        "actions": [
            {symbol: numbers.get(to, to) for symbol, (_, to) in table.states[state].items()}
            for state in range(len(table.states))
        ],
        "reductions": list(map(_reduction, parser.rules)),
        "starts": table.start_states,
        "ends": table.end_states,
        "patterns": {each.name: each.pattern.to_regexp() for each in terminals},
        "literals": {t.name: t.pattern.value for t in terminals if t.pattern.type == "str"},
        "blank": parser.get_terminal("BLANK").pattern.to_regexp(),
    }


def _reduction(rule: Any) -> Reduction:
    """Shapes the tree as Lark's documentation says for `?rule`, `_rule`, `!rule` and `[part]`."""
    symbols, options = rule.expansion, rule.options
    children: list[int | None] = []
    positions = iter(range(len(symbols)))
    for is_left_out in options.empty_indices or [False] * len(symbols):
        if is_left_out:
            children.append(None)
            continue
        symbol = symbols[position := next(positions)]
        if options.keep_all_tokens or not (symbol.is_term and symbol.filter_out):
            children.append(position)
    spliced = [i for i, each in enumerate(symbols) if not each.is_term and each.name[0] == "_"]
    name, is_inline = rule.origin.name, options.expand1 and not rule.alias
    return Reduction(name, rule.alias or name, len(symbols), children, spliced, is_inline)
