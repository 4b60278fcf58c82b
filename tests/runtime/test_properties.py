"""Properties that are not attributes."""

import pytest

from irdef.runtime import Context, IRError

SPEC = """
dialect d;
flags Wrap separator ", " { none = 0, nsw, nuw }
attr wrap: Wrap { format "`<` $value `>`"; }
flags Other { first }
attr other: Other { format "`<` $value `>`"; }
op step {
  attr wrap: Prop<Unquoted<Wrap>> = none;
  attr by: Prop<I64Attr> = 1;
  format "(`wrap` `<` $wrap^ `>` $by)? attr-dict";
}
op listed { attr on: UnitProp; format "attr-dict"; }
"""


@pytest.fixture(scope="module")
def d(load_spec):
    return load_spec(SPEC)


def only_op(d, text):
    module = Context(d).parse(text)
    module.verify()
    return next(iter(module.body.entry.operations))


@pytest.mark.parametrize(
    ("text", "custom", "generic"),
    [
        ("d.step", "d.step", "<{by = 1 : i64, wrap = 0 : i32}>"),
        ('d.step wrap<nsw> 2 {wrap = "x"}', None, '<{by = 2 : i64, wrap = 1 : i32}> {wrap = "x"}'),
        ("d.step {wrap = 1 : i32}", None, "<{by = 1 : i64, wrap = 0 : i32}> {wrap = 1 : i32}"),
        ('"d.step"() {by = 2} : () -> ()', "d.step {by = 2 : i64}", "{by = 2 : i64} :"),
        ('"d.step"() <{wrap = #d.wrap<nuw>}> : () -> ()', "d.step wrap<nuw> 1", "wrap = 2 : i32"),
        ('"d.step"() <{wrap = 3}> : () -> ()', "d.step wrap<nsw, nuw> 1", "wrap = 3 : i32"),
        ('"d.step"() <{by = 2 : i64, wrap = 0 : i32}> : () -> ()', None, "by = 2"),
        ("d.listed {on}", None, "<{on}> :"),
        ('"d.listed"() <{on = false}> {on} : () -> ()', None, "<{on = false}> {on}"),
    ],
)
def test_text(d, text, custom, generic):
    op = only_op(d, text)
    assert op.to_text().strip() == (custom or text)
    assert generic in op.to_text(generic=True)
    for form in (op.to_text(), op.to_text(generic=True)):
        assert only_op(d, form).to_text(generic=True) == op.to_text(generic=True)


def test_a_namesake_leaves_the_property_alone(d):
    op = only_op(d, 'd.step wrap<nsw> 1 {wrap = "x"}')
    assert op.wrap is d.Wrap.NSW
    op.wrap = d.Wrap.NUW
    assert op.clone().to_text().strip() == 'd.step wrap<nuw> 1 {wrap = "x"}'


@pytest.mark.parametrize("value", ["8", '"nsw"', "1.0", "#d.other<first>"])
def test_other_values_are_refused(d, value):
    with pytest.raises(IRError, match="wrap"):
        only_op(d, f'"d.step"() <{{wrap = {value}}}> : () -> ()')


def test_export_keeps_what_ods_can_say(run_irdef, tmp_path):
    (tmp_path / "d.irdef").write_text(SPEC)
    exported = run_irdef("export", "--to", "ods", tmp_path / "d.irdef")
    assert 'DefaultValuedProp<I64Prop, "1">:$by' in exported.stdout
    assert "DefaultValuedProp<EnumProp<D_Wrap>" in exported.stdout
    assert "`on` becomes an attribute: the format has no place" in exported.stderr
