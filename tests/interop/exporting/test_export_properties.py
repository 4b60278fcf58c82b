"""Properties that are not attributes, through ODS and back."""

SPEC = """
dialect d;
enum Mode { up, down }
op step {
  attr mode: Prop<Mode> = up;
  attr by: Prop<I64Attr>;
  attr on: UnitProp;
  attr limit: Prop<I32Attr>;
  require limit > 0;
  format "$mode $by $limit prop-dict attr-dict";
}
"""


def test_mlir_tblgen_accepts_them(export, generate, tmp_path):
    (tmp_path / "d.irdef").write_text(SPEC)
    exported = export(tmp_path / "d.irdef", "ods")
    assert "I64Prop:$by" in exported.stdout
    assert "UnitProp:$on" in exported.stdout
    assert "`limit` becomes an attribute: a rule reads it" in exported.stderr
    (tmp_path / "d.td").write_text(exported.stdout)
    generate(tmp_path / "d.td", ["op-defs"])
