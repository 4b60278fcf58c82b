"""`Unquoted` and `Provisional`, which imported specs use."""

import re

import pytest

SPEC = """
dialect d;
flags Checks { none = 0, bounds, overflow }
attr plain: Checks;
attr named { param in_attr: Unquoted<Checks>; }
type single { param value: Unquoted<Checks>; }
type pair { traits Provisional; param n: int; param in_type: Unquoted<Checks>; }
op a { attr in_op: Unquoted<Checks>; attr quoted: Checks; format "$in_op `,` $quoted attr-dict"; }
"""


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "d.irdef").write_text(SPEC)
    return tmp_path / "d.irdef"


def test_the_quotes_that_ods_adds_are_reported(export, spec):
    names = re.findall(r"`(\w+)` is no longer `Unquoted`", export(spec, "ods").stderr)
    assert names == ["in_attr", "value", "in_type", "in_op"]


def test_unquoted_flags_do_not_make_an_enum_attribute(export, spec):
    parents = dict(re.findall(r"def D_(\w+(?:Type|Attr)) : (\w+)", export(spec, "ods").stdout))
    assert parents == {
        "PlainAttr": "EnumAttr",
        "NamedAttr": "AttrDef",
        "SingleType": "TypeDef",
        "PairType": "TypeDef",
    }


@pytest.mark.parametrize("target", ["ods", "irdl"])
def test_provisional_changes_nothing(export, spec, target):
    marked = export(spec, target).stdout
    spec.write_text(SPEC.replace("traits Provisional;", ""))
    assert marked == export(spec, target).stdout


def test_mlir_tblgen_accepts_it(export, generate, spec):
    spec.with_suffix(".td").write_text(export(spec, "ods").stdout)
    generate(spec.with_suffix(".td"), ["typedef-defs", "attrdef-defs", "op-defs"])
