from pathlib import Path

import pytest
from pygments.token import Token

from irdef._pygments import SpecLexer

ROOT = Path(__file__).parents[1]
SPECS = sorted([*ROOT.glob("examples/**/*.irdef"), *ROOT.glob("src/**/*.irdef")])


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_every_spec_is_lexed_whole(path):
    text = path.read_text(encoding="utf-8")
    tokens = list(SpecLexer(stripnl=False).get_tokens(text))
    assert "".join(part for _, part in tokens) == text
    assert Token.Error not in dict(tokens)


@pytest.mark.parametrize(
    ("text", "word", "kinds"),
    [
        ("op a { result result: i32; }", "result", [Token.Keyword, Token.Name.Variable]),
        ("require result.type == x;", "result", [Token.Name]),
        ("enum E { default, b }", "default", [Token.Name]),
        ('format "`<` $x"; op b;', "$x", [Token.Name.Variable]),
        ('format "$x\nop b;', "op", [Token.Keyword]),
        ('require a, f"{len(x)} // no";', "len", [Token.Name.Function]),
        ("operand x: tensor<4x?xf32>;", "f32", [Token.Keyword.Type]),
        ("require x == 0x1F;", "0x1F", [Token.Number]),
        ("/// Text\nop a;", "/// Text", [Token.String.Doc]),
    ],
)
def test_a_word_is_coloured_by_its_place(text, word, kinds):
    assert [kind for kind, part in SpecLexer().get_tokens(text) if part == word] == kinds
