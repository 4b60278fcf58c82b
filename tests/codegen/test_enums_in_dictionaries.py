"""`attr-dict-with-enums` spells an op's enums as bare cases."""

import pytest

import irdef
from irdef.runtime import Context, IRError

SPEC = """
dialect d;
enum Mode { fast, exact, half "1/2" }
flags Checks separator ", " { none = 0, bounds, overflow }
attr mode: Mode { format "`<` $value `>`"; }
op run {
  attr mode: #mode = fast;
  attr checks: Optional<Checks>;
  format "attr-dict-with-enums";
}
"""


@pytest.fixture(scope="module")
def ctx(tmp_path_factory):
    path = tmp_path_factory.mktemp("enums") / "d.irdef"
    path.write_text(SPEC, encoding="utf-8")
    return Context(irdef.load(path))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("{mode = fast}", ""),
        ("{mode = #d.mode<exact>}", "{mode = exact}"),
        ('{z = #d.mode<fast>, mode = "1/2", a}', '{a = unit, mode = "1/2", z = #d.mode<fast>}'),
        ("{checks = 3 : i32}", '{checks = "bounds, overflow"}'),
    ],
)
def test_a_case_stands_for_its_attribute(ctx, written, printed):
    first, second = ctx.parse(f"d.run {written}\nd.run {printed}").body.entry.operations
    assert first.to_text().strip() == f"d.run {printed}".strip()
    assert first.attributes == second.attributes


@pytest.mark.parametrize(
    ("written", "words"),
    [("{mode = slow}", "a case of Mode"), ("{mode = fast, mode = exact}", "twice")],
)
def test_a_wrong_entry_is_refused(ctx, written, words):
    with pytest.raises(IRError, match=words):
        ctx.parse(f"d.run {written}")
