"""irdef's own specs are parsed a declaration at a time, to the same tree as any other."""

import attrs
import pytest

from irdef.diagnostics import Span
from irdef.parser import read, read_standard, tree
from irdef.resolver import PRELUDE, bundled_specs


def plain(value):
    match value:
        case Span():
            return value.start, value.end
        case tree.Node():
            return type(value), plain(attrs.astuple(value, recurse=False))
        case tuple():
            return [plain(each) for each in value]
    return value


def contents(spec):
    headings = tuple((heading.keyword, heading.name) for heading in spec.headings)
    return plain((headings, spec.declarations, spec.comments))


@pytest.mark.parametrize("path", [PRELUDE, *bundled_specs()], ids=lambda p: p.stem)
def test_the_parts_are_those_of_the_whole(path):
    whole, findings = read(path)
    assert findings == []
    assert contents(read_standard(path)) == contents(whole)


def test_a_declaration_is_parsed_once_and_only_when_asked_for(tmp_path):
    path = tmp_path / "d.irdef"
    path.write_text("op sound;\nop broken { operand; }\n")
    sound, broken = read_standard(path).headings
    assert sound.declaration() is sound.declaration()
    with pytest.raises(ValueError, match=r"d\.irdef:2: expected a name"):
        broken.declaration()
