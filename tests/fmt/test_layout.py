import random
import re
from pathlib import Path

import attrs
import pytest

import irdef
from irdef.diagnostics import Source, Span
from irdef.fmt import UnreadableSpec, format_spec
from irdef.parser import parse

LAID_OUT = Path(__file__).with_name("laid_out.irdef")
SPECS = [LAID_OUT, *sorted(Path(irdef.__file__).parent.rglob("[bfp]*.irdef"))]
TOKEN = re.compile(
    r'f?"""[\s\S]*?"""|f?"(?:[^"\\\n]|\\.)*"|//.*\n|(?P<gap>\s+)|(?P<mark>[,(\[](?!\s))'
)


def shape(node):
    if attrs.has(type(node)):
        parts = (getattr(node, field.name) for field in attrs.fields(type(node)))
        return type(node), [shape(part) for part in parts if not isinstance(part, Span)]
    return [shape(each) for each in node] if isinstance(node, tuple) else node


def meaning(text):
    spec, findings = parse(Source(Path("d.irdef"), text))
    assert not findings
    return shape(spec.declarations), [comment.text.rstrip() for comment in spec.comments]


def scrambled(text, gaps, seed):
    """White space within lines is replaced, and some is added after commas and brackets."""
    choose = random.Random(seed).choice

    def change(found):
        if found["mark"] or found["gap"] == " ":
            return (found["mark"] or "") + choose(gaps)
        return found[0]

    return TOKEN.sub(change, text)


def test_the_layout_does_not_depend_on_spacing():
    text = LAID_OUT.read_text()
    assert format_spec(text) == text
    for seed in range(5):
        assert format_spec(scrambled(text, [" ", "\t", "   ", "\n"], seed)) == text


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_comments_anywhere_keep_meaning_and_settle(path):
    gaps = [" "] * 12 + [" // a\n", "\n// b\n", "\n\n/// c\n\n", " // d\n // e\n"]
    text = scrambled(path.read_text()[:8000].rpartition("\n\n")[0], gaps, seed=1)
    formatted = format_spec(text)
    assert meaning(formatted) == meaning(text)
    assert format_spec(formatted) == formatted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("\n\n// a  \n\n\n// b", "// a\n\n// b\n"),
        ("op a{}op b{traits A,B,;}op c;", "op a {}\n\nop b {\n  traits A, B;\n}\n\nop c;\n"),
        ("op a {\n\n  hook x;\n\n\n  hook y;\n\n}", "op a {\n  hook x;\n\n  hook y;\n}\n"),
        ("enum E{a,\nb=2,}", "enum E { a, b = 2 }\n"),
        ("enum E{a,// x\nb}", "enum E {\n  a,  // x\n  b,\n}\n"),
        ("enum E{a\n/// x\n,b}", "enum E {\n  a\n  /// x\n  ,\n  b,\n}\n"),
        ("fn f(a:int,)=[(a,),(a,a,),];", "fn f(a: int) = [(a,), (a, a)];\n"),
        ("fn f=not[1]+1 .x;", "fn f=not[1]+1 .x;\n"),
        ("fn f=not [1];", "fn f = not [1];\n"),
        ('op a{format """\n$a\n $b\n""";}', 'op a {\n  format """\n    $a\n     $b\n  """;\n}\n'),
        ("\ufeffop a{\r\nhook x;}", "\ufeffop a {\r\n  hook x;\r\n}\r\n"),
    ],
)
def test_small_cases(text, expected):
    assert format_spec(text) == expected
    assert format_spec(expected) == expected


def test_a_syntax_error_is_refused():
    with pytest.raises(UnreadableSpec, match="is missing here"):
        format_spec("dialect d")
