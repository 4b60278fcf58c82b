"""Lark's parsers for the two grammars, from tables that come with the package as plain data.

After a change to a grammar, `make dialects` saves them again.
"""

from __future__ import annotations

import functools
import json
import zlib
from pathlib import Path
from typing import Any

import lark
from lark.grammar import Rule
from lark.lexer import TerminalDef

_HERE = Path(__file__).parent
_STARTS = {
    "spec": ["declaration", "item", "case", "row", "interpolation", "enclosed"],
    "format": ["format"],
}

_MOST_PARENTHESES = 16  # inside each other, in an expression of a format
_GAP = r"(?:\s|\/\/[^\n]*)*+"
_INFIX = rf"(?:and|or|not\s+in|in|is|if|else|for|as|where)(?![\w$]){_GAP}"
# After a word, `[` and `(` with no space before them, and `-` with one after it, carry on from it.
_START = r'(?:[\w"?~#]|![A-Za-z_]|(?<!\w)[\[(]|-[^\s>])'
# Words such as `in` are names or operators. The two alternate, so such words are skipped in pairs.
_OPERAND = rf"{_GAP}(?:{_INFIX}{_INFIX}(?={_START}))*+(?!{_INFIX}{_START})(?:[(]|-(?!>)|{_START})"


@functools.cache
def parser_for(name: str) -> lark.Lark:
    """The parser of `name.lark`."""
    tables = json.loads(saved(name) or work_out(name))
    # JSON has no numbers as keys.
    table = tables["data"]["parser"]["parser"]
    tables["memo"], table["tokens"] = dict(tables["memo"]), dict(table["tokens"])
    table["states"] = {state: dict(actions) for state, actions in table["states"]}
    return lark.Lark.load(tables)


def save() -> None:
    for name in _STARTS:
        if not saved(name):
            _path(name).write_text(work_out(name), encoding="utf-8")


def saved(name: str) -> str | None:
    """The tables that come with the package, unless they are stale, or a merge has left two."""
    text = _path(name).read_text(encoding="utf-8")
    return text if text.startswith(f'{{"key":"{_key(name)}"') and text.count("\n") == 1 else None


def _path(name: str) -> Path:
    return _HERE / f"{name}.tables.json"


def _key(name: str) -> str:
    """What the tables depend on."""
    release = lark.__version__.rpartition(".")[0]
    return f"lark {release}, grammar {zlib.crc32(f'{_grammar(name)}{_STARTS[name]}'.encode()):08x}"


def work_out(name: str) -> str:
    """The tables, as JSON."""
    parser: Any = lark.Lark(
        _grammar(name), parser="lalr", start=_STARTS[name], propagate_positions=True
    )
    data, memo = parser.memo_serialize([TerminalDef, Rule])
    table = data["parser"]["parser"]
    table["tokens"] = [*table["tokens"].items()]
    table["states"] = [(state, [*actions.items()]) for state, actions in table["states"].items()]
    tables = {"key": _key(name), "data": data, "memo": [*memo.items()]}
    return json.dumps(tables, separators=(",", ":")) + "\n"


def _balanced(depth: int) -> str:
    inner = rf"|\((?:{_balanced(depth - 1)})?\)" if depth else ""
    return rf'(?:[^()"]|"(?:[^"\\]|\\.)*+"{inner})++'


def _grammar(name: str) -> str:
    text = (_HERE / f"{name}.lark").read_text(encoding="utf-8")
    return (
        text.replace("{{gap}}", _GAP)
        .replace("{{operand}}", _OPERAND)
        .replace("{{balanced}}", _balanced(_MOST_PARENTHESES))
    )
