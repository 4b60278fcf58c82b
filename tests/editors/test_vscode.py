"""The extension's files, and both highlighters' keywords against the parser's."""

import json
import re
from pathlib import Path

import pytest
from pygments.token import Token

from irdef._pygments import SpecLexer

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors/vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_text())
(DECLARED,) = MANIFEST["contributes"]["grammars"]
GRAMMAR = json.loads((EXTENSION / DECLARED["path"]).read_text())
KEYWORDS = set(re.findall(r'"(\w+)" WORD_END', (ROOT / "src/irdef/parser/spec.lark").read_text()))


def rules(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from rules(child)


def test_the_manifest_names_what_is_there():
    (language,) = MANIFEST["contributes"]["languages"]
    assert json.loads((EXTENSION / language["configuration"]).read_text())["comments"]
    assert (EXTENSION / MANIFEST["main"]).is_file()
    assert DECLARED["scopeName"] == GRAMMAR["scopeName"]


def test_patterns_compile_and_includes_exist():
    for rule in rules(GRAMMAR):
        for key, groups in (
            ("match", "captures"),
            ("begin", "beginCaptures"),
            ("end", "endCaptures"),
        ):
            if key in rule:
                assert re.compile(rule[key]).groups == len(rule.get(groups, ())), rule[key]
        if "include" in rule:
            assert rule["include"][1:] in GRAMMAR["repository"]


def test_the_grammar_has_exactly_the_parsers_keywords():
    words = set()
    for rule in rules(GRAMMAR):
        scope = rule.get("beginCaptures", {}).get("1", rule).get("name", "")
        if scope.startswith(("keyword.other", "keyword.control")):
            pattern = re.sub(r"\\.", " ", rule.get("match") or rule.get("begin", ""))
            words.update(re.findall("[a-z_]+", pattern))
    assert words == KEYWORDS


@pytest.mark.parametrize("word", sorted(KEYWORDS))
def test_the_pygments_lexer_knows_each_keyword(word):
    kind, _ = next(SpecLexer().get_tokens(f"{word} x;"))
    assert kind in Token.Keyword or kind is Token.Operator.Word
