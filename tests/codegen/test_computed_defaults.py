"""`default a = ...;` for an attribute that has no constant default."""

import pytest

import irdef
from irdef.cli import main
from irdef.runtime import Context, IRError

SPEC = """
dialect d;
op read {
  attr flags: BoolArrayAttr;
  attr bits: I64Attr;
  operand extra: Optional<AnyType>;
  result r: AnyType;
  default bits = width(r.type);
  default flags = [False] * bits;
  require extra is None or extra.type == integer(bits);
  format "($extra^)? attr-dict `:` type($r)";
}
op show {
  operand x: Optional<i1>;
  attr level: I64Attr = 1;
  default level = 1 if x is None else fail("it is printed");
  format "($x^)? attr-dict";
}
"""


@pytest.fixture(scope="module")
def d(tmp_path_factory):
    path = tmp_path_factory.mktemp("defaults") / "d.irdef"
    path.write_text(SPEC, encoding="utf-8")
    return irdef.load(path)


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("d.read {bits = 2, flags = [false, false]} : i2", "d.read : i2"),
        ("d.read %0 {bits = 1} : index", "d.read %0 {bits = 1 : i64} : index"),
        ("d.read {flags = []} : i2", "d.read {flags = []} : i2"),
        ("d.show {level = 1}", "d.show"),
        ("d.show %0", "d.show %0 {level = 1 : i64}"),
    ],
)
def test_only_a_default_that_has_a_value_is_left_out(d, written, printed):
    assert f"{printed}\n" in str(Context(d).parse(f"%0 = d.read : i1\n{written}"))


def test_the_constructor_computes_one_from_another(d):
    with Context(d) as ctx:
        i2, index = ctx.parse_type("i2"), ctx.parse_type("index")
        assert d.ReadOp(r_type=i2).flags == (False, False)
        assert d.ReadOp(r_type=index, bits=1).flags == (False,)
        with pytest.raises(IRError, match="index has no width"):
            d.ReadOp(r_type=index)


@pytest.mark.parametrize(
    ("text", "message"),
    [("d.read : index", "index has no width"), ('"d.read"() <{flags = []}> : () -> i2', "`bits`")],
)
def test_refuses(d, text, message):
    with pytest.raises(IRError, match=message):
        Context(d).parse(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("width(r.type)", "len(flags)"),
        ("r: AnyType", "r: i8"),
        ("I64Attr = 1", "Optional<I64Attr>"),
    ],
)
def test_what_cannot_be_computed_is_reported(tmp_path, capsys, old, new):
    (path := tmp_path / "d.irdef").write_text(SPEC.replace(old, new), encoding="utf-8")
    main(["lint", str(path)])
    assert "error[misplaced]" in "".join(capsys.readouterr())
