import json
from pathlib import Path

import pytest

import irdef
from irdef.fmt import format_spec

IR, PYTHON, BOTH, NEITHER = {"ir"}, {"python"}, {"ir", "python"}, set()
ROOT = Path(__file__).parents[2]
SPEC = """
dialect d { hooks ".hooks"; }
profile fast; profile wide;
enum Mode: i32 { up, down }
interface type Sized;
type box {
  implements Sized;
  param item: AnyInteger; param tags: List<i32>; param size: int = 1;
  fn twice(n: int) -> int = 2 * n;
  format "`<` $item `[` $tags `]` (`,` $size^)? `>`";
}
attr info { param a: int; param b: int = 0; format "`<` struct(params) `>`"; }
table Legal(t) { (i8); (i16) when wide; }
op add {
  traits Pure, SameOperandsAndResultType;
  operand lhs: i8 | i16; operand rhs: i8 | i16; result out: i8 | i16;
  attr mode: Mode = up;
  attr bias: I64Attr where self >= 0;
  require bias < 100;
  validate lhs.type in Legal;
  format "$lhs `,` $rhs `by` $bias oilist(`mode` $mode) attr-dict `:` type($out)";
}
op open { operand box: !box; result r: tensor<4xf32>; format "$box attr-dict `:` type($box)"; }
op pack { operand first: i32; operand rest: Variadic<f32>; attr note: Optional<StrAttr>; }
"""
CHANGES = [
    # Additions, widening, and other words for the same thing.
    (NEITHER, "op pack {", "op extra; /// Now with docs.\nop pack {"),
    (NEITHER, "up, down", "up, down, nearest"),
    (NEITHER, "i8 | i16", "AnyInteger"),
    (NEITHER, "i8 | i16", "SignlessIntOfWidths<16, 8>"),
    (NEITHER, "List<i32>", "List<AnyType>"),
    (NEITHER, "Variadic<f32>", "Variadic<FloatLike>"),
    (NEITHER, "self >= 0", "self > -5"),
    (NEITHER, "bias < 100", "not 99 < bias"),
    (NEITHER, "bias < 100", "bias < 200 and bias >= 0"),
    (NEITHER, "require bias < 100;", ""),
    (NEITHER, "Pure, SameOperandsAndResultType", "Commutative, AllTypesMatch<out, rhs, lhs>"),
    (NEITHER, "(i16) when wide;", "(i16); (i32) when wide;"),
    (NEITHER, "type($out)", "type($lhs)"),
    (NEITHER, "$lhs `,` $rhs", "operands `` "),
    (NEITHER, "attr mode:", "attr exact: UnitAttr; attr n: I64Attr = 1; require n > 0; attr mode:"),
    (NEITHER, "attr mode:", "attr x: Optional<I64Attr>; attr mode:", "$mode", "$mode | `x` $x"),
    (NEITHER, "attr mode:", "attr x: UnitAttr; attr mode:", "`by`", "(`x` $x^)? `by`"),
    (NEITHER, "!box;", "!box; operand m: Optional<i1>;", "$box a", "(`if` $m^)? $box a"),
    (NEITHER, "param b: int = 0;", "param b: int = 0; param c: Optional<string>;"),
    (NEITHER, "Optional<StrAttr>;", 'Optional<StrAttr>; format "$first `[` $rest `]` attr-dict";'),
    # Stored IR only.
    (IR, "i8 | i16", "i8 | i32"),
    (IR, "List<i32>", "List<i64>"),
    (IR, "item: AnyInteger", "item: AnySignlessInteger"),
    (IR, "tensor<4xf32>", "tensor<8xf32>"),
    (IR, "self >= 0", "self > 0"),
    (IR, "bias < 100", "bias < 99"),
    (IR, "(i8);", "(i8) when fast;"),
    (IR, "op add {", "op plus as AddOp {"),
    (IR, "`by`", "`with`"),
    (IR, "$lhs `,` $rhs", "$rhs `,` $lhs"),
    (IR, "oilist(`mode` $mode)", ""),
    (IR, "box: !box", "box: AnyType"),  # its name was left out
    (IR, "type($box)", "qualified(type($box))"),
    (IR, 'format "$box attr-dict `:` type($box)";', ""),
    (IR, "up, down", 'up, down "dn"'),
    (IR, "up, down", "up, down = 5"),
    (IR, "Mode: i32", "Mode: i64"),
    (IR, "traits Pure,", "traits Terminator, Pure,"),
    (IR, "attr note:", "operand m: Optional<i1>; attr note:"),  # the sizes are now stored
    # Python callers only.
    (PYTHON, "op add {", "op add as PlusOp {"),
    (PYTHON, "lhs", "left"),
    (PYTHON, "Mode", "Rounding"),
    (PYTHON, "up, down", 'up, lower "down"'),
    (PYTHON, "twice(n: int)", "twice(n: int, m: int)"),
    (PYTHON, "profile fast;", ""),
    (PYTHON, "implements Sized;", ""),
    (PYTHON, "note: Optional<StrAttr>", "note: Optional<AnyAttr>"),
    (PYTHON, "where self >= 0;", "where self >= 0 = 0;", "`by` $bias", "(`by` $bias^)?"),
    (PYTHON, "param b: int = 0;", "param c: int = 0; param b: int = 0;"),
    # Both.
    (BOTH, "dialect d", "dialect e"),
    (BOTH, "op open", "op unbox"),
    (BOTH, "up, down", "up"),
    (BOTH, "Mode = up", "Mode = down"),
    (BOTH, "size: int = 1", "size: int = 2"),
    (BOTH, "note: Optional<StrAttr>", "note: StrAttr"),
    (BOTH, "attr note: Optional<StrAttr>;", ""),
    (BOTH, "attr note:", "attr n: I64Attr; attr note:"),
    (BOTH, "param a:", "param z:"),
    (BOTH, "rest: Variadic<f32>", "rest: f32"),
    (BOTH, "operand lhs: i8 | i16; operand rhs:", "operand rhs: i8 | i16; operand lhs:"),
]  # fmt: skip


@pytest.fixture
def compare(tmp_path, run_irdef):
    def run(old, new, *flags):
        (tmp_path / "old.irdef").write_text(old)
        (tmp_path / "new.irdef").write_text(new)
        done = run_irdef(
            "breaking", "old.irdef", "new.irdef", "--format=json", *flags, cwd=tmp_path
        )
        return done.returncode, json.loads(done.stdout)

    return run


@pytest.mark.parametrize("change", CHANGES, ids=lambda change: f"{change[1]} -> {change[2]}")
def test_what_a_change_breaks(compare, change):
    expected, *edits = change
    new = SPEC
    for before, after in zip(edits[::2], edits[1::2], strict=True):
        assert before in new
        new = new.replace(before, after)
    status, found = compare(SPEC, new)
    assert {each["code"].removeprefix("breaks-") for each in found} == expected, found
    assert status == bool(expected)


def test_a_new_hook_is_a_warning(compare):
    new = SPEC.replace("op pack {", "op pack { hook verify;")
    status, (finding,) = compare(SPEC, new)
    assert (status, finding["severity"]) == (0, "warning")
    assert compare(SPEC, new, "--strict")[0] == 1


def test_a_spec_with_errors_is_reported(compare):
    status, (finding,) = compare(SPEC, "dialect d")
    assert (status, finding["code"], finding["file"]) == (1, "syntax", "new.irdef")


@pytest.mark.parametrize(
    "path",
    [*ROOT.glob("examples/*/*.irdef"), *Path(irdef.__file__).parent.glob("dialects/[!b]*.irdef")],
    ids=lambda path: path.stem,
)
def test_no_spec_breaks_itself(compare, path):
    text = path.read_text(encoding="utf-8")
    assert compare(text, format_spec(text), "-I", ROOT / "examples/acc_tensor") == (0, [])


def test_a_large_table_may_grow_but_not_shrink(compare):
    rows = "".join(f"(i{n}, i{n + 1});" for n in range(1, 300))
    spec = f"""dialect d; table T(a, b) {{ {rows} }}
        op a {{ operand x: AnyType; operand y: AnyType; require (x.type, y.type) in T; }}"""
    assert compare(spec, spec.replace("(i9, i10);", "(i9, i10 | i11); (f32, f32);"))[0] == 0
    assert compare(spec, spec.replace("(i9, i10);", ""))[0] == 1


@pytest.mark.parametrize(
    ("edits", "status", "expected"),
    [
        ({}, 0, []),
        ({"base": "op kept;"}, 1, ["`base.gone` is gone", "`GoneOp` is gone"]),
        ({"base": "op kept; op gone; op added;"}, 0, []),
        ({"middle": ""}, 0, ["loading `top` no longer loads `base`"]),
        ({"middle": "", "top": "import middle; import base;"}, 0, []),
    ],
)
def test_imported_specs_are_compared_too(tmp_path, run_irdef, edits, status, expected):
    old = {"top": "import middle;", "middle": "import base;", "base": "op kept; op gone;"}
    for folder, specs in (("old", old), ("new", old | edits)):
        (tmp_path / folder).mkdir()
        for name, text in specs.items():
            (tmp_path / folder / f"{name}.irdef").write_text(f"dialect {name}; {text}")
    done = run_irdef("breaking", "old/top.irdef", "new/top.irdef", "--format=json", cwd=tmp_path)
    messages = [each["message"] for each in json.loads(done.stdout)]
    assert (done.returncode, len(messages)) == (status, len(expected)), messages
    assert all(any(part in message for message in messages) for part in expected)
