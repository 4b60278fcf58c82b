"""Regions that a spec describes."""

from pathlib import Path

import pytest

import irdef
from irdef.cli import main
from irdef.dialects import arith, builtin, func
from irdef.rewrite import PassManager
from irdef.runtime import Block, Context, InsertionPoint, IRError, VerifyError
from irdef.testing import assert_round_trips

SPEC = Path(__file__).with_name("specs") / "implied.irdef"
d = irdef.load(SPEC)


def parsed(line, element="f32"):
    text = f"func.func @f(%x: T, %n: i32) -> T {{\n{line}\nreturn %r : T\n}}"
    return Context(d, func).parse(text.replace("T", f"vector<2x{element}>"))


def names(op):
    return [each.name for each in op.body.walk()]


@pytest.mark.parametrize(("element", "name"), [("f32", "arith.addf"), ("i32", "arith.addi")])
def test_the_parser_makes_the_region_and_the_printer_leaves_it_out(element, name):
    module = parsed("%r = implied.twice %x : T", element)
    (op,) = module.walk(d.TwiceOp)
    assert names(op) == [name, "implied.yield"]
    assert op.body.entry.first.location == op.location == op.a.location
    assert f"implied.twice %arg0 : vector<2x{element}>\n" in str(module)


def test_another_region_is_printed():
    module = parsed("%y = implied.twice %x : T\n%r = implied.four_times %y : T")
    assert " as {" not in str(module)
    for op in (*module.walk(d.TwiceOp), *module.walk(d.FourTimesOp)):
        op.body.entry.last.value = op.a
    text = str(module)
    assert '"implied.twice"(%arg0) ({' in text
    assert " as {" in text
    assert str(module.context.parse(text)) == text


def test_passes_keep_a_region_implied_and_patterns_make_one():
    module = parsed(
        "%y = implied.twice %x : T\n%r = implied.twice %y : T\nimplied.offset %n, 3 : i32"
    )
    PassManager.parse("canonicalize,cse").run(module)
    (op,) = module.walk(d.FourTimesOp)
    assert names(op) == ["arith.addf", "arith.addf", "implied.yield"]
    assert names(next(module.walk(d.OffsetOp))) == ["arith.addi", "implied.yield"]
    assert "implied.four_times %arg0 : vector<2xf32>\n" in str(module)
    assert "implied.offset %arg1, 3 : i32" in str(module)


def test_the_constructor_makes_the_region_or_leaves_no_trace():
    with Context(d):
        block = Block(builtin.IntegerType.get(32), builtin.IndexType.get())
        good, bad = block.arguments
        with InsertionPoint(block):
            op = d.OffsetOp(good, 3)
            with pytest.raises(VerifyError, match="the region `body` cannot be made"):
                d.OffsetOp(bad, 3)
    assert names(op) == ["arith.constant", "arith.addi", "implied.yield"]
    assert "implied.offset" in str(op)
    assert list(block.operations) == [op]
    assert (len(good.users), len(bad.users)) == (2, 0)


@pytest.mark.parametrize("payload", ["arith.mulf", "arith.subf {fastmath = #arith.fastmath<fast>}"])
def test_the_text_names_the_payload(payload):
    module = parsed(f"%r = implied.apply %x with {payload} : T")
    (op,) = module.walk(d.ApplyOp)
    assert names(op) == [payload.split()[0], "implied.yield"]
    assert f"with {payload} : vector" in str(module)
    with InsertionPoint.before_terminator(op.body.entry):
        arith.NegFOp(op.a)
    assert '"implied.apply"' in str(module)


def test_a_payload_must_be_a_known_op():
    with pytest.raises(IRError, match="arith.nothing"):
        parsed("%r = implied.apply %x with arith.nothing : T")


def test_samples_read_back():
    assert_round_trips(SPEC, d)


HEAD = "dialect d;\nop end { traits Terminator; }\nfn last() = end();\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("region r; default r = end();", "must declare the types of its arguments"),
        ("region r(); default r = 1;", "this makes no op"),
        ("region r(); default r = end(1);", "takes 0 arguments by position"),
        (
            "region r(); region s; default r = end() if s.blocks else [];",
            "comes from its arguments",
        ),
        ("region r(); default r = o();", "in terms of itself"),
        ("require len(end()) == 0;", "`d.end` is an op, and none can be made here"),
        ("require len(last()) == 0;", "`last` makes ops, and none can be made here"),
        ('region r(); format "`a` payload($r) attr-dict";', "not a region with a payload"),
        ('region r(); default r = payload(r, [], []); format "attr-dict";', "drops the region"),
        (
            'region r(); default r = payload(r, [], []); format "payload($r) attr-dict";',
            "put a literal before it",
        ),
    ],
)
def test_mistakes(tmp_path, capsys, body, message):
    (spec := tmp_path / "d.irdef").write_text(f"{HEAD}op o {{ {body} }}")
    assert main(["lint", str(spec)]) == 1
    assert message in "".join(capsys.readouterr())


def test_the_other_tools_know_of_it(tmp_path, capsys):
    (new := tmp_path / "implied.irdef").write_text(SPEC.read_text().replace(".addi(a", ".muli(a"))
    for arguments, wanted in [
        (["breaking", SPEC, new], "`implied.twice` implies another region `body`"),
        (["doc", SPEC], "Unless it is given, `body` is"),
        (["export", "--to", "ods", SPEC], "the implied region `body` of `implied.twice` is left"),
    ]:
        main(list(map(str, arguments)))
        assert wanted in "".join(capsys.readouterr())


VISIT = """%a, %b = "test.op"() : () -> (i8, memref<i8>)
implied.visit %a, %b : i8, memref<i8> {
^bb0(%p: i1, %q: i8, %r: memref<i8>):
}"""


def test_what_else_may_depend_on_the_op():
    module = Context(d, allow_unregistered=True).parse(VISIT)
    (op,) = module.walk(d.VisitOp)
    assert (op.count, d.VisitOp(op.xs[:1]).count, d.VisitOp(op.xs, count=0).count) == (4, 3, 0)
    assert [effect.value for effect in op.memory_effects()] == [op.xs[1]]
    assert "memref<i8> {\n  ^bb0(%arg0: i1, %x: i8, %x_0: memref<i8>):" in str(module)
    op.count = 0
    assert " of 0 {" in str(module)
    generic = module.to_text(generic=True)
    assert "{implied.count = 2 : i8}" in generic
    assert str(module.context.parse(generic)) == str(module)
