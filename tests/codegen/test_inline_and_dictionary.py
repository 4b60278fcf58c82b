"""The directives `inline` and `dictionary`."""

import pytest

import irdef
from irdef.cli import main
from irdef.runtime import Context, IRError

SPEC = """
dialect d;
enum Way { up, down }
attr way: Way { format "`<` $value `>`"; }
constraint Ways = #builtin.array where all(a is #way for a in self.elements) {
  unwrap [(a as #way).value for a in self.elements];
  wrap #builtin.array([#way(each) for each in self]);
}
op walk {
  attr ways: Ways;
  attr pace: I64Attr = 1;
  result r: i8;
  format "dictionary($ways, $pace) `now` attr-dict";
}
op end {
  traits Terminator;
  operand values: Variadic<i8>;
  format "($values^)? attr-dict";
}
op once {
  traits SingleBlockImplicitTerminator<end>, DefaultDialect<d>;
  region body();
  format "inline($body) attr-dict";
}
"""
WALK = 'walk {pace = 1 : i64, ways = ["up"]} now'


@pytest.fixture(scope="module")
def ctx(tmp_path_factory):
    path = tmp_path_factory.mktemp("inline") / "d.irdef"
    path.write_text(SPEC, encoding="utf-8")
    return Context(irdef.load(path))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ('d.walk {ways = ["up"]} now', f"%0 = d.{WALK}"),
        ("#a = {ways = [#d.way<up>], note}\nd.walk #a now", f"%0 = d.{WALK} {{note}}"),
        ("d.walk {ways = []} now {pace = 2}", "%0 = d.walk {pace = 2 : i64, ways = []} now"),
        (f"d.once {{ %0 = {WALK} end %0 }}", f"d.once {{ {WALK} }}"),
        ("d.once {}", "d.once { end }"),
        (f"d.once {{ {WALK} end }}", '"d.once"() ({'),
        (f"d.once {{ {WALK} {WALK} }}", '"d.once"() ({'),
        (f"d.once {{ %0 = {WALK} end %0 {{note}} }}", '"d.once"() ({'),
    ],
)
def test_prints_and_reads_back(ctx, written, printed):
    module = ctx.parse(written)
    assert str(module).splitlines()[1].strip() == printed
    assert ctx.parse(str(module)).to_text(generic=True) == module.to_text(generic=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d.walk 1 now", "expected a dictionary"),
        ('d.walk {ways = ["left"]} now', "a case of Way"),
        ("d.walk {ways = [1]} now", "`ways`"),
        ("d.walk {} now", "`ways`"),
        ("d.walk {ways = [], note} now {note}", "given twice"),
    ],
)
def test_refuses(ctx, text, message):
    with pytest.raises(IRError, match=message):
        ctx.parse(text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("I64Attr = 1", "Optional<I64Attr>", "attributes that are always there"),
        ("SingleBlockImplicitTerminator<end>, ", "", "needs an implicit terminator"),
        ("body()", "body(x: i8)", "has no arguments"),
    ],
)
def test_a_misuse_is_reported(tmp_path, capsys, old, new, message):
    (path := tmp_path / "d.irdef").write_text(SPEC.replace(old, new), encoding="utf-8")
    main(["lint", str(path)])
    assert message in "".join(capsys.readouterr())
