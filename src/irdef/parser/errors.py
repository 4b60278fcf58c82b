"""Says why a parser stopped, in the author's words, with a fix where one is plain."""

from __future__ import annotations

import difflib
import re

from irdef.diagnostics import Edit, Fix

from .cursor import Cursor, StatementError
from .literals import TYPE_LITERAL_HELP

DECLARATION_WORDS = (
    "dialect", "import", "op", "type", "attr", "enum", "flags", "constraint", "template", "trait",
    "interface", "implement", "fn", "hook", "directive", "table", "profile", "pattern",
    "extend", "fragment",
)  # fmt: skip
ITEM_WORDS = (
    "operand", "result", "attr", "param", "region", "successor", "traits", "implements", "effects",
    "require", "validate", "default", "name", "format", "fn", "hook", "hooks", "alias", "spelled",
    "wrap", "unwrap", "let", "local", "version",
    "meaning", "poison", "undefined", "either_zero",
)  # fmt: skip

_STATEMENTS = {
    "declaration": "a declaration, such as `op`, `type` or `attr`",
    "item": "a statement, such as `operand`, `param` or `format`",
    "case": "the name of a case",
    "row": "a row, such as `(i32, f32);`",
}
_TERMINALS = {
    "NAME": "a name",
    "DOTTED": "a name",
    "DIGIT_FIRST": "a name",
    "DASHED": "a name",
    "MEMBER": "a name",
    "GLOB": "a name",
    "NUMBER": "a number",
    "STRING": "a string",
    "FORMAT_TEXT": "a string",
    "NAME_KEYWORD": "`name`",
    "_HOOK_FN": "`fn`",
    "_HOOK_BUILDER": "`builder`",
    "$END": "the end of the format",
}
_CLOSERS = frozenset({"SEMICOLON", "COMMA", "RPAR", "RSQB", "RBRACE", "LBRACE", "MORETHAN", "$END"})
_SEPARATORS = _CLOSERS | {"EQUAL", "COLON", "_ARROW", "_ELSE"}

ODS_LET = (
    "`let name = value;` only names a value for what follows it in the same braces; for what ODS "
    'sets that way, write `operand x: i32;`, `result y: i32;`, `format "...";` or a `///` '
    "description"
)
_ODS_HABITS = {
    "def": "a definition starts with what it defines: `op add { ... }`, `type ptr { ... }`",
    "let": ODS_LET,
    "class": "what ops share goes in a template: `template Binary<T> { ... }`",
    "include": "to use another dialect, write `import name;`; the standard traits need no import",
    "arguments": "declare each on its own: `operand x: i32;`, `attr y: I64Attr;`",
    "results": "declare each on its own: `result x: i32;`",
    "parameters": "declare each on its own: `param x: int;`",
    "assemblyFormat": 'write `format "...";`',
    "summary": "describe a definition in `///` lines above it",
    "description": "describe a definition in `///` lines above it",
}
_RESPELLINGS = {"&&": "and", "||": "or", "=": "==", "===": "==", "=>": "->"}

_FOUND = re.compile(r'[\w$]+|"""|//|/\*|->|[-+*/&|<>=!]=|&&|\|\||<<|>>|\*\*|[\s\S]|')
_STRING = re.compile(r'f?(?:"""|"(?:[^"\\\n]|\\[\s\S])*+("?))')
_CLOSED_LONG_STRING = re.compile(r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"""')
_DIVISION = re.compile(r"[ \t]*(//)[^\n]*;[ \t]*(?://[^\n]*)?$", re.MULTILINE)
_OPERATOR = re.compile(r"&&|\|\||===|=>|=(?!=)")


def found_at(text: str, start: int) -> str:
    match = _FOUND.match(text, start)
    return match[0] if match else ""


def explain(cursor: Cursor) -> StatementError:
    expected = cursor.expected()
    for cause in (_open_string, _division, _foreign_operator, _first_word, _dangling_operator):
        if error := cause(cursor, expected):
            return error
    start = cursor.next_start
    found = found_at(cursor.text, start)
    span = cursor.span(start, start + len(found)) if found else cursor.span(cursor.end, cursor.end)
    message = f"expected {_describe_expected(cursor, expected)}, found {_describe(cursor, found)}"
    fix = None
    if keyword := misspelt_keyword(cursor, expected):
        fix = Fix.unsafe(f"write `{keyword[1]}`", Edit(span, keyword[1]))
    elif cursor.last is None and found in (";", "}", ","):
        fix = Fix.unsafe(f"remove the `{found}`", Edit(span, ""))
    elif closer := _missing_closer(cursor, expected, found):
        fix = Fix.unsafe(f"add `{closer}`", Edit(cursor.span(cursor.end, cursor.end), closer))
    is_let = cursor.rule == "item" and cursor.tokens[:1] == ["let"]
    advice = _advice(cursor, expected, found) or (ODS_LET if is_let else None)
    return StatementError(span, message, help=advice, fix=fix)


def misspelt_keyword(cursor: Cursor, expected: set[str]) -> tuple[str, str] | None:
    """The terminal and text of the keyword that the next word was probably meant to be."""
    found = found_at(cursor.text, cursor.next_start)
    if cursor.last is None and found in (*DECLARATION_WORDS, *ITEM_WORDS, *_ODS_HABITS):
        is_plural_slip = found.rstrip("s") in ("trait", "implement") and cursor.rule == "item"
        if not is_plural_slip:
            return None
    spelled = {_spell(cursor, terminal): terminal for terminal in sorted(expected)}
    keywords = {text[1:-1]: name for text, name in spelled.items() if text[1:-1].isalpha()}
    close = difflib.get_close_matches(found[:40].lower(), keywords, n=1, cutoff=0.7)
    return (keywords[close[0]], close[0]) if close and close[0] != found else None


def is_division(cursor: Cursor, expected: set[str]) -> bool:
    return "PLUS" in expected and _DIVISION.match(cursor.text, cursor.end) is not None


def _division(cursor: Cursor, expected: set[str]) -> StatementError | None:
    if not is_division(cursor, expected):
        return None
    start = cursor.text.index("//", cursor.end)
    return StatementError(
        cursor.span(start, start + 2),
        "`//` opens a comment, which hides the rest of this statement",
        help="to divide and round down, write `floordiv(a, b)`",
    )


def _open_string(cursor: Cursor, expected: set[str]) -> StatementError | None:
    start = cursor.next_start
    string = _STRING.match(cursor.text, start)
    if not string or string[1] or _CLOSED_LONG_STRING.match(cursor.text, string.end() - 3):
        return None
    if string[1] is None:
        return StatementError(cursor.span(*string.span()), 'this `"""` is never closed')
    end = start + len(string[0].rstrip().removesuffix(";"))
    return StatementError(
        cursor.span(start, end),
        "this string is never closed",
        help='a string of several lines goes between `"""`',
        fix=Fix.unsafe("close it", Edit(cursor.span(end, end), '"')),
    )


def _foreign_operator(cursor: Cursor, expected: set[str]) -> StatementError | None:
    """`&&` and its kin, whose first half may have been read already."""
    if cursor.rule == "format":
        return None
    starts = [cursor.next_start] if "PLUS" in expected else []
    if cursor.last in ("&", "|", "==", "=") and cursor.next_start == cursor.end:
        starts.append(cursor.end - len(cursor.last))
    for start in starts:
        operator = _OPERATOR.match(cursor.text, start)
        if operator and operator.end() > cursor.end:
            span, ours = cursor.span(*operator.span()), _RESPELLINGS[operator[0]]
            fix = Fix.unsafe(f"write `{ours}`", Edit(span, ours))
            return StatementError(span, f"`{operator[0]}` is not an operator", fix=fix)
    return None


def _first_word(cursor: Cursor, expected: set[str]) -> StatementError | None:
    """A statement that is spelt well, but in the wrong place."""
    word = found_at(cursor.text, cursor.start)
    if cursor.last is not None or misspelt_keyword(cursor, expected):
        return None
    span = cursor.span(cursor.start, cursor.start + len(word))
    if cursor.rule == "declaration" and word in ITEM_WORDS:
        return StatementError(span, f"`{word}` belongs between the braces of a definition")
    if cursor.rule == "item" and word in DECLARATION_WORDS:
        return StatementError(span, f"`{word}` belongs at the top level, outside any braces")
    return None


def _dangling_operator(cursor: Cursor, expected: set[str]) -> StatementError | None:
    """The lexer reads `>` as an operator only if an operand follows it."""
    start = cursor.next_start
    found = found_at(cursor.text, start)
    if found not in (">", ">>") or "PLUS" not in expected:
        return None
    span = cursor.span(start, start + len(found))
    return StatementError(span, f"expected an expression after `{found}`")


def _missing_closer(cursor: Cursor, expected: set[str], found: str) -> str | None:
    if cursor.rule == "format" and "QMARK" in expected:
        return "?"
    if found in ("", ";", "{", "}") or (found == "=" and "MORETHAN" in expected):
        for terminal, closer in ("RPAR", ")"), ("RSQB", "]"), ("MORETHAN", ">"), ("RBRACE", "}"):
            if terminal in expected and "QMARK" not in expected:
                return closer
    return None


def _advice(cursor: Cursor, expected: set[str], found: str) -> str | None:
    if not found.isascii() and found.isalnum():
        return "a name is made of ASCII letters, digits and `_`"
    if cursor.rule == "format":
        if "QMARK" in expected:
            return "a group is written `(...)?`; parentheses that the IR holds go between backticks"
        if "LITERAL" in expected and found not in ("", "$", "^", '"', "\\"):
            return "punctuation that the IR holds goes between backticks"
        return None
    if cursor.last is None and found in _ODS_HABITS:
        return _ODS_HABITS[found]
    if found in ("/*", "#"):
        return "a comment starts with `//`"
    if "GLOB" in expected and found in ("!", "#", '"'):
        return "write the name as it is declared, with no sigil or quotes: `extend type ptr`"
    if cursor.last == "extend":
        return "write `extend op NAME`; to replace a constraint or a `fn`, declare it again"
    if cursor.last == "import":
        return "an import names a dialect, not a file: `import arith;`"
    if found == "'":
        return "a string goes between double quotes"
    if found == "!" and "NOT" in expected:
        return "to negate, write `not`"
    if found.startswith("$"):
        return "`$` marks a field only inside a format"
    if cursor.rule == "interpolation":
        return "in an f-string, `{` opens an expression; for a brace, write `{{`"
    if re.search(r"<(?:[\d?*]+x?)+$", cursor.text[max(cursor.end - 20, 0) : cursor.end]):
        return TYPE_LITERAL_HELP
    return None


def _describe_expected(cursor: Cursor, expected: set[str]) -> str:
    if cursor.last is None and cursor.rule in _STATEMENTS:
        return _STATEMENTS[cursor.rule]
    if "LITERAL" in expected:
        wholes, rest = ["a literal", "a `$variable`", "a directive"], expected & {"RPAR"}
    elif "F_STRING" in expected:
        wholes, rest = ["an expression"], expected & _CLOSERS
    elif "TYPE_LITERAL" in expected:
        wholes, rest = ["a name, a type or a constraint"], set()
    elif expected & {"AND", "PIPE"}:
        wholes, rest = [], expected & _SEPARATORS or expected
    else:
        wholes, rest = [], expected - {"_FORMERLY"}  # which is rarely what is missing
    words = wholes + sorted({_spell(cursor, terminal) for terminal in rest})
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _spell(cursor: Cursor, terminal: str) -> str:
    if terminal in _TERMINALS:
        return _TERMINALS[terminal]
    pattern = cursor.grammar.get_terminal(terminal).pattern
    if pattern.type == "str":
        return f"`{pattern.value}`"
    keyword = terminal.lstrip("_").lower()
    return f"`{keyword}`" if re.fullmatch(pattern.to_regexp(), keyword) else "an operator"


def _describe(cursor: Cursor, found: str) -> str:
    if not found:
        whole = {"format": "format", "interpolation": "string"}.get(cursor.rule, "file")
        return f"the end of the {whole}"
    if found[0] == '"':
        return "a string"
    if found == "`":
        return "a backtick"
    if not found.isprintable():
        return f"the character U+{ord(found[0]):04X}"
    return f"`{found[:40]}...`" if len(found) > 40 else f"`{found}`"
