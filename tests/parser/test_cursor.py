"""Our loop over Lark's tables gives the trees that Lark's own does."""

from pathlib import Path

import lark
import pytest

import irdef
from irdef.parser import read, tree
from irdef.parser.cursor import Branch, Cursor
from irdef.parser.outline import children
from irdef.parser.tables import grammar_text

SPECS = [
    *Path(irdef.__file__).parent.rglob("*.irdef"),
    *Path(__file__).parents[2].glob("examples/*/*.irdef"),
]


def ours(node):
    if isinstance(node, Branch):
        return node.name, [ours(child) for child in node.children]
    return node and (node.terminal, node.text)


def larks(node):
    if isinstance(node, lark.Tree):
        return node.data, [larks(child) for child in node.children]
    return node and (node.type, node.value)


def statements(path):
    """Each with its rule, from its first token on."""
    for declaration in read(path)[0].declarations:
        yield "declaration", declaration.span
        for item in children(declaration):
            if isinstance(item, tree.Format):
                yield "format", item.text_span
            if not isinstance(item, tree.Case):
                yield "row" if isinstance(item, tree.Row) else "item", item.span


@pytest.mark.parametrize(
    ("grammar", "rules"), [("spec", ["declaration", "item", "row"]), ("format", ["format"])]
)
def test_the_trees_are_the_same(grammar, rules):
    parser = lark.Lark(grammar_text(grammar), parser="lalr", start=rules)
    chosen = [(rule, span) for path in SPECS for rule, span in statements(path) if rule in rules]
    assert len(chosen) > 50
    for rule, span in chosen:
        cursor = Cursor(rule, span, span.text)
        root = cursor.run()[-1]
        assert ours(root) == larks(parser.parse(span.text[: cursor.end], rule))
