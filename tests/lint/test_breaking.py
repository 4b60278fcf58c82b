import json
from pathlib import Path

import pytest

from irdef.fmt import format_spec
from irdef.resolver import bundled_specs

IR, PYTHON, BOTH, NEITHER = {"ir"}, {"python"}, {"ir", "python"}, set()
MAYBE = {"maybe ir"}  # a warning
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
    (MAYBE, "attr mode:", "attr exact: UnitAttr; attr n: I64Attr = 1; require n > 0; attr mode:"),
    (MAYBE, "attr mode:", "attr x: Optional<I64Attr>; attr mode:", "$mode", "$mode | `x` $x"),
    (MAYBE, "attr mode:", "attr x: UnitAttr; attr mode:", "`by`", "(`x` $x^)? `by`"),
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
    assert verdicts(found) == expected, found
    assert status == bool(expected - MAYBE)


def verdicts(found):
    return {
        "maybe " * (each["severity"] == "warning") + each["code"].removeprefix("breaks-")
        for each in found
    }


METHOD = """type t { param a: int; fn cell -> AnyType = integer(self.bits); %s }
    op o { operand x: !t; result r: AnyType; require r.type == x.type.cell; }"""
SIZED = """interface type Sized { fn bits -> int; fn is_big -> bool = self.bits > %s; }
    type t { param a: int; implements Sized; fn bits -> int = a; }
    op o { operand x: Sized where %s self.is_big; }"""
MARKED = "interface type Mark; type t { %s } op o { operand x: AnyType; require x.type %s Mark; }"
VIEW = """constraint A = #builtin.integer where self.type == i64 {
    unwrap self.value %s; wrap #builtin.integer(self %s, i64); %s }
    op o { attr a: A; format "$a attr-dict"; }"""
FLAGS = 'flags F { a, b } op o { attr f: %s; format "$f attr-dict"; }'
ATTR = "op o { attr n: %s; }"
WHERE = "op o { result r: AnyType where %s; }"
REGION = 'op o { traits NoTerminator %s; region body; format "$body attr-dict-with-keyword"; }'
ARGUMENTS = 'op o { region body(%s); format "$i `,` $j $body attr-dict-with-keyword"; }'
TRAIT = 'op a { traits %s; } op b { require has_trait(parent, "Pure"); }'
CASES = """enum E { %s }
    op o { attr e: Optional<E>; attr u: UnitAttr; format "($e^)? (`to` $u^)? attr-dict"; }"""
LAST = 'op o { attr u: UnitAttr; %s format "attr-dict `x` %s"; }'
NESTED = "enum E { %s } type t { param e: Optional<List<E>>; }"
HELPER = "fn %s(n: int) -> bool = n > %s; op o { attr n: I64Attr; require %s(n); }"
MADE = """type t { param a: int; %s format "`<` struct(params) `>`"; }
    op o { result r: AnyType; require r.type == !t(1); }"""
MEANINGS = [
    (False, MADE, "", "param b: int = 0;"),
    (True, METHOD, "fn bits -> int = a;", "fn bits -> int = a * 8;"),
    (False, METHOD, "fn bits -> int = a; fn b -> int = 1;", "fn b -> int = 2; fn bits -> int = a;"),
    (True, SIZED, (8, ""), (9, "")),
    (False, SIZED, (8, ""), (7, "")),
    (True, SIZED, (8, "not"), (7, "not")),
    (False, SIZED.replace("is_big", "%s"), ("is_big", 8, "", "is_big"), ("big", 8, "", "big")),
    (False, METHOD.replace("param a", "param %s"), ("a", "fn bits -> int = a;"),
        ("b", "fn bits -> int = b;")),
    (True, MARKED, ("implements Mark;", "is"), ("", "is")),
    (False, MARKED, ("", "is"), ("implements Mark;", "is")),
    (True, MARKED, ("", "is not"), ("implements Mark;", "is not")),
    (True, VIEW, ("", "", "spelled int;"), ("", "- 1", "spelled int;")),
    (True, VIEW, ("", "", ""), ("+ 1", "- 1", "")),
    (True, VIEW, ("", "", ""), ("", "", "spelled int;")),
    (True, FLAGS, "Unquoted<F>", "F"),
    (True, ATTR, "I64Attr", "Prop<I64Attr>"),
    (False, FLAGS, "F", "Unquoted<F>"),
    (True, ATTR, "Optional<I64Attr>", "I64Attr = 4"),
    (True, ATTR, "Optional<I64Attr>", "Optional<I64Attr> = 4"),
    (True, ATTR, "F32Attr = 0.0", "F32Attr = -0.0"),
    (False, ATTR, "F32Attr = 1.0", "F32Attr = 1"),
    (True, ATTR, "AnyAttr", "LocationAttr"),
    (False, ATTR, "I64Attr; require n > 0", "I64Attr where self > 0"),
    (True, ATTR, "Optional<I64Attr> = 1; require n > 0", "Optional<I64Attr> = 1; require n > 1"),
    (True, WHERE, "self is index or width(self) > 8", "width(self) > 8 or self is index"),
    (False, WHERE, "width(self) > 8 or self is index", "self is index or width(self) > 8"),
    (True, WHERE, "True", "rank(self) > 1 or rank(self) <= 1"),
    (True, REGION, "", ", HasOnlyGraphRegion"),
    (True, REGION, ", IsolatedFromAbove", ""),
    (True, REGION, ", SingleBlock", ""),
    (True, REGION, "", ", DefaultDialect<d>"),
    (True, ARGUMENTS, "i: i32, j: i32", "j: i32, i: i32"),
    (True, TRAIT, "Pure", "Commutative"),
    (False, TRAIT, "Commutative", "Pure"),
    (True, CASES, "a", "a, to"),
    (False, CASES, "a", "a, b"),
    (True, LAST, ("", ""), ("", "(`return` $u^)?")),
    (False, LAST, ("", ""), ("", "(`fast` $u^)?")),
    (True, NESTED, "a, b", "a"),
    (False, HELPER, ("f", 1, "f"), ("g", 0, "g")),
    (True, HELPER, ("f", 1, "f"), ("f", 2, "f")),
]  # fmt: skip


@pytest.mark.parametrize(
    ("breaks", "spec", "old", "new"), MEANINGS, ids=lambda each: f"{each}"[:24]
)
def test_what_stored_ir_depends_on(compare, breaks, spec, old, new):
    _, found = compare(f"dialect d; {spec % old}", f"dialect d; {spec % new}")
    assert verdicts(found) - PYTHON == (IR if breaks else NEITHER), found


def write_versions(folder, old, edits):
    for name, files in (("old", old), ("new", old | edits)):
        (folder / name).mkdir()
        for file, text in files.items():
            (folder / name / file).write_text(text)


def test_a_method_is_followed_across_imports(tmp_path, run_irdef):
    base = "dialect base; type t { param a: int; fn bits -> int = %s; }"
    top = "dialect top; import base; op o { operand x: !base.t where self.bits == 8; }"
    write_versions(tmp_path, {"top.irdef": top, "base.irdef": base % "a"}, {"base.irdef": base % 4})
    done = run_irdef("breaking", "old/top.irdef", "new/top.irdef", cwd=tmp_path)
    assert done.returncode == 1
    assert "`bits` of `!base.t` gives other answers" in done.stdout


def test_an_import_with_no_old_copy_cannot_be_compared(tmp_path, compare):
    (tmp_path / "base.irdef").write_text("dialect base;")
    status, (finding,) = compare(*["dialect top; import base;"] * 2)
    assert (status, finding["code"]) == (1, "breaks-ir")
    assert "cannot tell" in finding["message"]


@pytest.mark.parametrize(
    ("body", "expected"), [('"""Docs."""\n  pass  # so', NEITHER), ("assert op.operands", MAYBE)]
)
def test_the_code_of_hooks_is_compared(tmp_path, run_irdef, body, expected):
    spec, code = 'dialect d { hooks ".h"; } op o { hook verify; }', "def o_op_verify(op):\n  %s"
    write_versions(tmp_path, {"d.irdef": spec, "h.py": code % "pass"}, {"h.py": code % body})
    done = run_irdef("breaking", "old/d.irdef", "new/d.irdef", "--format=json", cwd=tmp_path)
    assert verdicts(json.loads(done.stdout)) == expected


@pytest.mark.parametrize("hook", ["verify", "verify_regions", "verify_symbols"])
def test_a_new_hook_is_a_warning(compare, hook):
    new = SPEC.replace("op pack {", f"op pack {{ hook {hook};")
    status, (finding,) = compare(SPEC, new)
    assert (status, finding["severity"]) == (0, "warning")
    assert compare(SPEC, new, "--strict")[0] == 1


def test_a_spec_with_errors_is_reported(compare):
    status, (finding,) = compare(SPEC, "dialect d")
    assert (status, finding["code"], finding["file"]) == (1, "syntax", "new.irdef")


@pytest.mark.parametrize(
    "path",
    [*ROOT.glob("examples/*/*.irdef"), *(s for s in bundled_specs() if s.stem != "builtin")],
    ids=lambda path: path.stem,
)
def test_no_spec_breaks_itself(tmp_path, run_irdef, path):
    imports = [*ROOT.glob("examples/acc_tensor/*.irdef")]
    old = {each.name: each.read_text(encoding="utf-8") for each in (*imports, path)}
    write_versions(tmp_path, old, {path.name: format_spec(old[path.name])})
    done = run_irdef("breaking", f"old/{path.name}", f"new/{path.name}", "--strict", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "")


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
