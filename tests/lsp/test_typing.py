"""Whatever state a spec is in, every request gets an answer."""

import random
import re
from pathlib import Path

import pytest
from pygls.exceptions import JsonRpcException

import irdef

ROOT = Path(__file__).parents[2]
REFUSED = -32803
STEPS = 5


def ask_everything(editor, name, offset):
    for ask in editor.hover, editor.definition, editor.references, editor.complete, editor.fixes:
        ask(name, offset)
    editor.outline(name)
    editor.formatted(name)
    try:
        editor.rename(name, offset, "fresh")
    except JsonRpcException as error:
        assert error.code == REFUSED, error
    return editor.diagnostics(name)


@pytest.mark.parametrize("keeps_rest", [False, True], ids=["at the end", "in the middle"])
def test_typing_an_example(editor, keeps_rest):
    text = (ROOT / "examples/extend/extend.irdef").read_text(encoding="utf-8")
    was_broken = False
    for cut in sorted(random.Random(keeps_rest).sample(range(len(text)), STEPS)):
        rest = text[text.index("\n", cut) :] if keeps_rest else ""
        editor.type("extend.irdef", text[:cut] + rest)
        was_broken |= bool(ask_everything(editor, "extend.irdef", cut))
    editor.type("extend.irdef", text)
    assert was_broken
    assert not ask_everything(editor, "extend.irdef", len(text))


@pytest.mark.parametrize("path", ["resolver/prelude.irdef", "dialects/builtin/builtin.irdef"])
def test_the_standard_specs_can_be_opened(editor, path):
    name = str(Path(irdef.__file__).parent / path)
    text = Path(name).read_text(encoding="utf-8")
    editor.type(name, text)
    assert not editor.diagnostics(name)
    first = re.search(r"^(?:constraint|enum) (\w+)", text, re.M)
    assert first[0] in editor.hover(name, first.start(1))
