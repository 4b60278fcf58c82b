"""Break long lines of generated Python at their outermost brackets."""

from __future__ import annotations

import functools
import re
import textwrap
from collections.abc import Iterable, Sequence

INDENT = "    "
WIDTH = 100
_IMPORT_WIDTH = 88  # ruff's default; with a longer line length, it leaves a split import alone

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_TOKEN = re.compile(
    rf"{_STRING}|[][(){{}}]|, | (?:for|if|else|or|and|is|not in|==|=|\|) |\blambda\b|:"
)
_LAMBDA = re.compile(r"(?:\w+=)?lambda[^:]*: ")
_TABLE = re.compile(r"(_[\w, ]+ = [\w.]+\(lambda(?: context)?: [\[{])(.*)([]}]\))")
_STRUCT = re.compile(r'(_parse.*: \["<", \w+\.Struct\(\{)([^{}]*)(\}\), [^{}]*)')
_KEY = re.compile(rf"(?:{_STRING}): ")
_WIDEST_HANG = 52  # further to the right, too little fits beside an opening bracket
_SHORT_HEAD = 24  # after which items of several lines are lined up too
_DEEPEST = 80  # further to the right, breaking a line gains nothing
_LEAD = re.compile(r"(if |elif |while |return |from \S+ import )(.*?)(:?)")
_WEAKEST_FIRST = ((" if ", " else "), (" or ",), (" and ",), (" == ", " is ", " not in "), (" | ",))


@functools.lru_cache(maxsize=2048)  # ops share many lines
def statement(line: str, depth: int) -> str:
    code = line.lstrip(" ")
    margin = INDENT * depth + line[: len(line) - len(code)]
    return "\n".join(_statement(code, margin)) if code else ""


def statements(lines: Iterable[str], depth: int) -> str:
    return "".join([f"{statement(line, depth)}\n" for line in lines])


def filled_import(module: str, names: Iterable[str]) -> str:
    """With as many names on each line as fit, where isort would have one."""
    line = f"from {module} import {(listed := ', '.join(names))}"
    return line if len(INDENT + line) <= _IMPORT_WIDTH else f"from {module} import ({listed})"


def _statement(code: str, margin: str) -> list[str]:
    is_for_isort = code.startswith("from ") and not code.endswith(")")
    if len(margin) + len(code) <= (_IMPORT_WIDTH if is_for_isort else WIDTH):
        return [margin + code]
    if table := _STRUCT.fullmatch(code) or _TABLE.fullmatch(code):
        *lines, last = _inside(table[2], margin + INDENT)
        if len(last := last.removesuffix(",") + table[3]) <= WIDTH:
            return [margin + table[1], *lines, last]
    lead = _LEAD.fullmatch(code)
    head, value, tail = lead.groups() if lead else ("", "", "")
    if equals := next((token for token in _outermost(code) if token[0] == " = "), None):
        head, value, tail = code[: equals.end()], code[equals.end() :], ""
    if is_for_isort:
        return [
            f"{margin}{head}(",
            *(f"{margin}{INDENT}{n}," for n in value.split(", ")),
            f"{margin})",
        ]
    below = [f"{margin}{head}(", *_inside(value, margin + INDENT), f"{margin}){tail}"]
    if has_outermost(value, "if", "or", "and"):
        if tail:  # a condition goes further in than the block under it
            first, *others = _inside(value, margin + 2 * INDENT)
            lines = [f"{margin}{head}({first.lstrip()}", *others]
            lines[-1] += f"){tail}"
            return below if _overflows(lines) or first.endswith("(") else lines
        return _beside(f"{margin}{head}(", value, ")", below)
    lines = _at_brackets(code, margin)
    return below if equals and _overflows(lines) and not _overflows(below) else lines


def _beside(head: str, value: str, rest: str, below: list[str]) -> list[str]:
    """A value lined up after its opening bracket, unless it is shorter below that."""
    if len(head) > _WIDEST_HANG:
        return below
    lines = _inside(value, " " * len(head))
    lines[0] = head + lines[0].lstrip()
    lines[-1] = lines[-1].removesuffix("" if value.endswith(",") else ",") + rest
    is_full = len(lines[-1]) >= WIDTH  # a comma may follow
    return below if is_full or _overflows(lines) or len(lines) > len(below) else lines


def _overflows(lines: Iterable[str]) -> bool:
    return any(len(line) > WIDTH for line in lines)


def has_outermost(code: str, *words: str) -> bool:
    return any(token[0].strip() in words for token in _outermost(code))


def in_parentheses(code: str) -> str:
    """What stands in them, if one pair holds all of the code."""
    is_held = code.startswith("(") and code.endswith(")") and len(_outermost(code)) == 2
    return code[1:-1] if is_held else ""


@functools.lru_cache(maxsize=4096)  # each layout that is tried asks again
def _outermost(code: str) -> Sequence[re.Match[str]]:
    found = []
    depth, is_in_parameters = 0, False
    for token in _TOKEN.finditer(code):
        depth -= token[0] in ")]}"
        if depth == 0 and token[0] in ("lambda", ":"):
            is_in_parameters = token[0] == "lambda"
        elif depth == 0 and not is_in_parameters:
            found.append(token)
        depth += token[0] in "([{"
    return found


def _at_brackets(code: str, margin: str) -> list[str]:
    """Put what is inside the widest pair of brackets on lines of its own."""
    if len(margin) + len(code) <= WIDTH:
        return [margin + code]
    brackets = [token for token in _outermost(code) if token[0] in "()[]{}"]
    pairs = list(zip(brackets[::2], brackets[1::2], strict=True))
    pairs = pairs[:1] if code.startswith("def ") else pairs
    is_call = pairs[1:] and pairs[-2][1].end() == pairs[-1][0].start() and pairs[-2][1][0] == "]"
    pairs = pairs[-1:] if is_call and len(margin) + pairs[-1][0].end() <= WIDTH else pairs
    opening, closing = max(pairs, key=lambda p: p[1].start() - p[0].end(), default=(None, None))
    text = max(
        (t for t in _outermost(code) if t[0][0] in "\"'"), key=lambda t: len(t[0]), default=None
    )
    width = closing.start() - opening.end() if opening and closing else 0
    if text and len(text[0]) > max(width, len(code) // 2) and code[: text.start()][-1:] != "f":
        return _in_pieces(code, text, margin)
    if opening is None or closing is None or not width:
        return [margin + code]
    rest = code[closing.start() :]
    if lines := _hanging(
        margin + code[: opening.end()], code[opening.end() : closing.start()], rest
    ):
        return lines
    inner = _inside(code[opening.end() : closing.start()], margin + INDENT)
    # What stands before or after the brackets may be too long for one line as well.
    *before, head = _at_brackets(code[: opening.start()] + " ", margin)
    first, *after = _at_brackets(f" {rest[1:]}", margin)
    ending = rest[0] + first[len(margin) + 1 :]
    last = inner[-1] if code[closing.start() - 1] == "," else inner[-1].removesuffix(",")
    # The header of a block ends on a line of its own, which sets it apart from the body.
    if not code.endswith(":") and len(last + ending) < WIDTH:
        inner[-1] = last + ending
    else:
        inner.append(margin + ending)
    below = [*before, head[:-1] + opening[0], *inner, *after]
    if opening.end() > _SHORT_HEAD or code.startswith("def "):
        return below
    inside = code[opening.end() : closing.start()]
    return _beside(margin + code[: opening.end()], inside, rest, below)


def _hanging(head: str, inside: str, rest: str) -> list[str]:
    """The items lined up after the opening bracket, if each then fits on a line."""
    if len(head) > _WIDEST_HANG or any(token[0] == " for " for token in _outermost(inside)):
        return []
    *items, last = _items(inside)
    pieces = [*(f"{item}," for item in items), last + rest]
    if any(len(head) + len(piece) >= WIDTH for piece in pieces):
        return []
    lines = [head + pieces[0]]
    for piece in pieces[1:]:
        if len(lines[-1]) + len(piece) + 1 < WIDTH:
            lines[-1] += f" {piece}"
        else:
            lines.append(" " * len(head) + piece)
    return lines


def _items(code: str) -> list[str]:
    commas = [token for token in _outermost(code) if token[0] == ", "]
    starts, ends = [0, *(c.end() for c in commas)], [*(c.start() for c in commas), len(code)]
    return [code[start:end] for start, end in zip(starts, ends, strict=True)]


def _in_pieces(code: str, text: re.Match[str], margin: str) -> list[str]:
    """Cut a string after some of its spaces."""
    quote, inner = text[0][0], margin + INDENT
    room = max(WIDTH - len(inner) - 3, 20)
    pieces = re.findall(rf".{{1,{room}}}(?: |$)|\S+ ?", text[0][1:-1])
    if not text.start():  # an item, whose pieces after the first are indented
        lines = [f"{inner if i else margin}{quote}{x}{quote}" for i, x in enumerate(pieces)]
        return [*lines[:-1], lines[-1] + code[text.end() :]]
    lines = [f"{inner}{quote}{piece}{quote}" for piece in pieces]
    return [f"{margin}{code[: text.start()]}(", *lines, f"{margin}){code[text.end() :]}"]


def _inside(code: str, margin: str) -> list[str]:
    fits = len(margin) + len(code) < WIDTH  # a comma may follow
    return [margin + code] if fits or len(margin) > _DEEPEST else list(_broken(code, margin))


@functools.lru_cache(maxsize=4096)  # or trying two layouts at each level would be exponential
def _broken(code: str, margin: str) -> Sequence[str]:
    tokens = _outermost(code)
    words = [token[0] for token in tokens]
    if " for " in words:
        cuts = [t for t in tokens[words.index(" for ") :] if t[0] in (" for ", " if ")]
        return _pieces(code, cuts, margin)
    if ", " in words:
        return _filled(_items(code), margin)
    if head := _LAMBDA.match(code):
        below = [margin + head[0].rstrip(), *_inside(code[head.end() :], margin + INDENT)]
        if len(below[0]) > WIDTH:
            below[:1] = textwrap.wrap(below[0], WIDTH, subsequent_indent=margin + 2 * INDENT)
        has_operator = any(word in group for word in words for group in _WEAKEST_FIRST)
        bracketed = f"{head[0]}({code[head.end() :]})" if has_operator else code
        choices = [below, _at_brackets(bracketed, margin)]
        return min(choices, key=lambda lines: (_overflows(lines), len(lines)))
    if key := _KEY.match(code):
        lines = _at_brackets(code, margin)
        below = [margin + key[0].rstrip(), *_inside(code[key.end() :], margin + INDENT)]
        return below if _overflows(lines) else lines
    for group in _WEAKEST_FIRST:
        if cuts := [token for token in tokens if token[0] in group]:
            if len(cuts) == 2 and code.endswith(' else ""'):  # which is no real alternative
                return _pieces(code, cuts, margin, fill=True)
            return _pieces(code, cuts, margin, fill=" if " not in group)
    return _at_brackets(code, margin)


def _pieces(code: str, cuts: list[re.Match[str]], margin: str, fill: bool = False) -> list[str]:
    starts = [0, *(cut.start() + 1 for cut in cuts)]
    pieces = (code[a:b].rstrip() for a, b in zip(starts, [*starts[1:], len(code)], strict=True))
    lines: list[str] = []
    has_room = False
    for piece in pieces:
        if has_room and len(lines[-1]) + len(piece) + 1 < WIDTH:
            lines[-1] += f" {piece}"
            continue
        own = (_at_brackets if piece.startswith("for ") else _inside)(piece, margin)
        lines += own
        has_room = fill and len(own) == 1
    return lines


def _filled(items: Iterable[str], margin: str) -> list[str]:
    """As many items on each line as fit. One that needs several lines has those to itself."""
    lines: list[str] = []
    has_room = False
    for item in items:
        if has_room and len(lines[-1]) + len(item) + 2 <= WIDTH:
            lines[-1] += f" {item},"
            continue
        *leading, last = _inside(item, margin)
        if leading and re.fullmatch(_STRING, item):  # or it would look as if a comma were missing
            first, *others = (line.lstrip() for line in (*leading, f"{last})"))
            *leading, last = f"{margin}({first}", *(f"{margin} {line}" for line in others)
        own = [*leading, f"{last},"]
        if len(last) >= WIDTH:  # no room for the comma
            body = last.lstrip()
            own[-1:] = _at_brackets(f"{body},", last.removesuffix(body))
        lines += own
        has_room = len(own) == 1
    return lines
