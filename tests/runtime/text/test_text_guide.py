import re
from pathlib import Path

import pytest

from irdef.runtime import Context, ParseError

GUIDE = (Path(__file__).parents[3] / "docs" / "syntax-hooks.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}[^\n]*\n(.*?)```", GUIDE, re.DOTALL)[1]


def test_the_example_parses_and_prints(load_spec):
    context = Context(load_spec(example("irdef"), files={"music_hooks.py": example("python")}))
    assert str(context.parse_attribute("#music.meter<3 / 4>")) == "#music.meter<3/4>"
    with pytest.raises(ParseError, match="1:16: error: the unit must be a power of two"):
        context.parse_attribute("#music.meter<3/5>")
