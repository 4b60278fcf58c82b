"""A pattern in a spec changes no more than it says."""

import subprocess
import sys

import pytest

from irdef import dialects
from irdef.rewrite import (
    ConversionTarget,
    PassManager,
    apply_patterns,
    canonicalize,
    convert,
    patterns_of,
)
from irdef.runtime import Context

SPEC = """
dialect q;
op ext { traits Pure; operand x: AnyInteger; result r: AnyInteger; default r.type = i32; }
op copy { traits Pure; operand x: AnyType; result r: AnyType; }
op size { traits Pure; operand x: AnyType; result r: AnyInteger; default r.type = i32; }
op many { traits Pure; operand x: AnyType; result r: Variadic<AnyType>; }
op fixed { traits Pure; operand x: AnyType; result r: i32; }
op trunc { traits Pure; operand x: AnyType; result r: AnyInteger; }
pattern Trunc = copy(x) -> trunc(x);
pattern Twice = ext(ext(x)) -> ext(x);
pattern Copy = copy(x) -> x;
pattern Size = copy(x) -> size(x);
pattern Many = copy(x) -> many(x);
pattern Fixed = copy(x) -> fixed(x);

template Floats {
  attr a: Optional<F32Attr>; attr b: F32Attr = 1.0; attr c: Optional<F32Attr> = 2.0;
  attr wide: Optional<FloatAttrOf<f128>>; attr double: Optional<F64Attr>;
  attr list: Optional<F32ArrayAttr>; attr dense: Optional<DenseF32ArrayAttr>;
}
op old: Floats;
op new: Floats;
op one { attr c: F32Attr; }
pattern Move = old(a = a, b = b, c = c, wide = w, list = l, dense = d)
  -> new(a = a, b = b, c = c, wide = w, list = l, dense = d);
pattern Default = old(c = c) -> one(c);
pattern Narrowed = old(a = a) -> one(a) if a is not None;
pattern First = old(dense = d) -> one(d[0]) if d is not None;
pattern Double = old(b = b) -> one(b * 2.0);
pattern Minus = old(a = -0.0) -> new();
pattern Zero = old(b = 0) -> new();
pattern Tenth = old(b = 0.1) -> new();
pattern Two = old(c = 2.0) -> new();
pattern Wide = old(wide = 1.0) -> new();
pattern List = old(list = [0.0, 0.1]) -> new();
pattern Dense = old(dense = [-0.0]) -> new();
pattern Same = old(a = x, b = x) -> new();
pattern Across = old(b = x, double = x) -> new();
pattern Lists = old(list = x, dense = x) -> new();
pattern If = old(b = x) -> new() if x == 0.0;
pattern In = old(b = x) -> new() if x in [0.0, 1.0];
pattern Unless = old(b = x) -> new() if x != 0.0;

op row { attr items: DenseF32ArrayAttr; }
pattern Pair = row([x, x]) -> new();
pattern Item = row([_, 0]) -> new();
pattern Row = row([0.1, 1]) -> new();
"""
NAN, NEARLY_ONE = "0x7FA00001", "0x3FFF0000000000000000000000000001 : f128"


@pytest.fixture(scope="module")
def q(load_spec):
    return load_spec(SPEC)


def parsed(q, name, text):
    module = Context(q, loader=dialects.find, allow_unregistered=True).parse(text)
    return module, [each for each in patterns_of(q) if each.name == name]


def last_op(q, name, text):
    module, patterns = parsed(q, name, text)
    apply_patterns(module, patterns)
    module.verify()
    return module.body.entry.last


def chain(op, *types):
    text = f'%0 = "x.in"() : () -> {types[0]}\n'
    for n, (before, after) in enumerate(zip(types, types[1:], strict=False)):
        text += f'%{n + 1} = "q.{op}"(%{n}) : ({before}) -> {after}\n'
    return text + f'"x.out"(%{len(types) - 1}) : ({types[-1]}) -> ()'


@pytest.mark.parametrize(
    ("name", "op", "types", "maker"),
    [
        ("Twice", "ext", ["i8", "i16", "i64"], "q.ext"),
        ("Copy", "copy", ["i8", "i8"], "x.in"),
        ("Copy", "copy", ["i8", "i16"], "q.copy"),
        ("Size", "copy", ["i8", "i64"], "q.size"),
        ("Size", "copy", ["i8", "f32"], "q.copy"),
        ("Trunc", "copy", ["i64", "i8"], "q.trunc"),
        ("Trunc", "copy", ["i64", "f32"], "q.copy"),
        ("Many", "copy", ["i8", "f32"], "q.many"),
        ("Fixed", "copy", ["i8", "i32"], "q.fixed"),
        ("Fixed", "copy", ["i8", "i64"], "q.copy"),
    ],
)
def test_the_result_keeps_its_type(q, name, op, types, maker):
    [value] = last_op(q, name, chain(op, *types)).operands
    assert (value.owner.name, str(value.type)) == (maker, types[-1])
    assert all(each.owner.name == "x.in" for each in value.owner.operands)


def test_a_conversion_casts_to_the_old_type(q):
    module, patterns = parsed(q, "Fixed", chain("copy", "i8", "i64"))
    convert(module, ConversionTarget(illegal=[q.CopyOp]), patterns)
    assert "q.fixed" in str(module) and "i32 to i64" in str(module)


def test_floats_are_passed_by_their_bits(q):
    attributes = (
        f"a = {NAN} : f32, b = 0xFFC00123 : f32, c = -0.0 : f32, wide = {NEARLY_ONE}, "
        f"list = [{NAN} : f32], dense = array<f32: {NAN}, -0.0>"
    )
    module, patterns = parsed(q, "Move", f'"q.old"() <{{{attributes}}}> : () -> ()')
    before = dict(module.body.entry.last.attributes)
    apply_patterns(module, patterns)
    after = module.body.entry.last
    assert after.name == "q.new" and dict(after.attributes) == before


@pytest.mark.parametrize(
    ("name", "attributes", "expected"),
    [
        ("Default", "", "2.000000e+00"),
        ("Narrowed", f"a = {NAN} : f32", NAN),
        ("First", "dense = array<f32: -0.0>", "-0.000000e+00"),
        ("First", f"dense = array<f32: {NAN}>", NAN),
        ("Double", "b = 1.5 : f32", "3.000000e+00"),
    ],
)
def test_a_float_arrives_whole_or_the_op_stays(q, name, attributes, expected):
    assert expected in str(last_op(q, name, f'"q.old"() <{{{attributes}}}> : () -> ()'))


@pytest.mark.parametrize(
    ("name", "form", "matching", "other"),
    [
        ("Minus", "a = %s : f32", "-0.0", "0.0"),
        ("Zero", "b = %s : f32", "0.0", "-0.0"),
        ("Tenth", "b = %s : f32", "0.1", "0.10000001"),
        ("Two", "%s", "", "c = 3.0 : f32"),
        ("Wide", "wide = %s", "1.0 : f128", NEARLY_ONE),
        ("List", "list = [%s : f32, 0.1 : f32]", "0.0", "-0.0"),
        ("Dense", "dense = array<f32: %s>", "-0.0", "0.0"),
        ("Same", "a = 0.0 : f32, b = %s : f32", "0.0", "-0.0"),
        ("Same", f"a = {NAN} : f32, b = %s : f32", NAN, "0x7FA00002"),
        ("Across", "b = 0.0 : f32, double = %s", "0.0", "-0.0"),
        ("Lists", "list = [0.0 : f32], dense = array<f32: %s>", "0.0", "-0.0"),
        ("If", "b = %s : f32", "0.0", "-0.0"),
        ("In", "b = %s : f32", "0.0", "-0.0"),
        ("Unless", "b = %s : f32", "1.0", "-0.0"),
        ("Pair", "items = array<f32: %s>", "0.0, 0.0", "0.0, -0.0"),
        ("Pair", "items = array<f32: %s>", "0x7FC00000, 0x7FC00000", f"0x7FC00000, {NAN}"),
        ("Item", "items = array<f32: 1.0, %s>", "0.0", "-0.0"),
        ("Row", "items = array<f32: %s, 1.0>", "0.1", "0.2"),
    ],
)
def test_floats_are_compared_by_their_bits(q, name, form, matching, other):
    op = "q.row" if form.startswith("items") else "q.old"
    for value, expected in ((matching, "q.new"), (other, op)):
        assert last_op(q, name, f'"{op}"() <{{{form % value}}}> : () -> ()').name == expected


def test_the_generated_code_is_typed(run_irdef, tmp_path):
    (tmp_path / "q.irdef").write_text(SPEC)
    assert run_irdef("gen", "q.irdef", "-o", "pkg", cwd=tmp_path).returncode == 0
    for tool in (["ruff", "check"], ["mypy", "--strict"]):
        command = [sys.executable, "-m", *tool, "pkg"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def test_an_op_of_the_same_name_keeps_undeclared_attributes():
    module = Context(loader=dialects.find).parse("""
      func.func @f(%x: i8) -> (i8, i1, i8, i8) {
        %two = arith.constant 2 : i8
        %ones = arith.constant -1 : i8
        %zero = arith.constant 0 : i8
        %0 = arith.addi %x, %two {t.inner} : i8
        %1 = arith.addi %0, %two overflow<nsw> {t.sum = 1} : i8
        %2 = arith.cmpi slt, %two, %x {t.test} : i8
        %3 = arith.muli %x, %ones : i8
        %4 = arith.addi %1, %3 {t.other_name} : i8
        %5 = arith.xori %x, %two : i8
        %6 = arith.xori %5, %zero {t.nothing_new} : i8
        return %1, %2, %4, %6 : i8, i1, i8, i8
      }""")
    PassManager(canonicalize).run(module)
    lines = [line.partition(" = ")[2] for line in str(module).splitlines() if "{t." in line]
    assert lines == [
        "arith.addi %arg0, %c4_i8 {t.sum = 1 : i64} : i8",
        "arith.cmpi sgt, %arg0, %c2_i8 {t.test} : i8",
    ]
