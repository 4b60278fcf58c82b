"""A Pygments lexer for specs. Pygments finds it by its entry point, under the alias `irdef`."""

from __future__ import annotations

from collections.abc import Callable

from pygments.lexer import RegexLexer, bygroups, default, include
from pygments.token import (
    Comment,
    Keyword,
    Name,
    Number,
    Operator,
    Punctuation,
    String,
    Whitespace,
)

from irdef.parser.errors import DECLARATION_WORDS, ITEM_WORDS

_groups: Callable[..., object] = bygroups  # its stub has no annotations

_NAME = r"[\w$]+(?:\.[\w$]+)*"
_GLOB = r"[\w$.*]+"
_SCALAR = r"(?:[su]?i\d+|[bt]?f\d+(?:E\dM\d\w*)?|index|none)"
_INFIX = r"(?:and|or|not|in|is|if|else|for|as|where|when|benefit|separator|formerly)"
_DEFINERS = "op|type|attr|enum|flags|constraint|template|trait|table|directive|fragment|pattern"
_STATEMENTS = "|".join(DECLARATION_WORDS + ITEM_WORDS)


class SpecLexer(RegexLexer):
    """No word is reserved, so one is a keyword only where a statement starts."""

    name = "irdef"
    aliases = ["irdef"]
    filenames = ["*.irdef"]

    tokens = {
        "blank": [
            (r"\s+", Whitespace),
            (r"///(?!/).*", String.Doc),
            (r"//.*", Comment.Single),
        ],
        "root": [
            include("blank"),
            (r"[{};]", Punctuation),
            (r"(format)(\s*)(\"\"\")", _groups(Keyword, Whitespace, String), "long format"),
            (r"(format)(\s*)(\")", _groups(Keyword, Whitespace, String), "format"),
            (r"(?:interface|hook)(?=\s+(?:op|type|attr|fn|class|builder)\s+\w)", Keyword),
            (
                rf"(extend)(\s+)(\w+)(\s+)({_GLOB}(?:\s*,\s*{_GLOB})*)",
                _groups(Keyword, Whitespace, Keyword, Whitespace, Name.Class),
                "statement",
            ),
            (
                r"(operand|result|attr|param|region|successor)(\s+)(\w+)(?=\s*[:(])",
                _groups(Keyword, Whitespace, Name.Variable),
                "statement",
            ),
            (
                rf"(dialect|import)(\s+)({_NAME})",
                _groups(Keyword.Namespace, Whitespace, Name.Namespace),
                "statement",
            ),
            (
                rf"(fn|builder)(\s+)({_NAME})",
                _groups(Keyword, Whitespace, Name.Function),
                "statement",
            ),
            (
                rf"({_DEFINERS}|class)(\s+)({_NAME})",
                _groups(Keyword, Whitespace, Name.Class),
                "statement",
            ),
            (rf"(?:{_STATEMENTS})\b(?!\s*[,=}}])", Keyword, "statement"),
            default("statement"),
        ],
        "statement": [(r"[{};]", Punctuation, "#pop"), include("expression")],
        "expression": [
            include("blank"),
            (r'f"""', String, "long f-string"),
            (r'f"', String, "f-string"),
            (r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*(?:""")?|"(?:[^"\\\n]|\\[\s\S])*"?', String),
            (rf"[!#]{_NAME}", Name.Class),
            (r"(\.)([\w$]+)", _groups(Punctuation, Name)),
            (r"0[xXbB]\w+|(?:(?:\d+|[?*]|\[\d+\])x)+", Number),
            (r"\d[\d_]*(?:\.[\d_]*)?(?:[eE][+-]?\d+)?", Number),
            (rf"{_INFIX}\b", Operator.Word),
            (r"(?:true|false|True|False|None)\b", Keyword.Constant),
            (r"self\b", Name.Builtin.Pseudo),
            (rf"{_SCALAR}\b|(?:tensor|vector|complex)(?=<)", Keyword.Type),
            (r"[A-Z][\w$]*", Name.Class),
            (r"[\w$]+(?=\()", Name.Function),
            (r"[\w$]+", Name),
            (r"[-+*/%&|^~<>=!?@]+", Operator),
            (r".", Punctuation),
        ],
        "f-string": [(r'"|$', String, "#pop"), include("f-string text")],
        "long f-string": [(r'"""', String, "#pop"), include("f-string text"), (r'["\n]', String)],
        "f-string text": [
            (r"\{\{|\}\}|\\[\s\S]", String.Escape),
            (r"\{", String.Interpol, "interpolation"),
            (r'[^"{\\\n]+', String),
        ],
        "interpolation": [(r'\}|(?=")', String.Interpol, "#pop"), include("expression")],
        "format": [(r'"|$', String, "#pop"), include("element")],
        "long format": [(r'"""', String, "#pop"), include("element")],
        "element": [
            (r"[^\S\n]+|\n", Whitespace),
            (r'`[^`"\n]*`', String),
            (r"\$\w+", Name.Variable),
            (r"[A-Z]\w*", Name.Class),
            (r"[\w-]+", Name.Builtin),
            (r"[?^|]", Operator),
            (r".", Punctuation),
        ],
    }
