"""One rule serves the verifier, the parser and the constructor."""

from pathlib import Path

import pytest

import irdef
from irdef.dialects import func
from irdef.runtime import Block, Context, VerifyError

rules = irdef.load(Path(__file__).with_name("specs") / "rules.irdef")


@pytest.fixture
def ctx():
    with Context(rules, func) as context:
        yield context


def parsed(ctx, types, line):
    arguments = ", ".join(f"%{name}: {each}" for name, each in zip("abc", types, strict=False))
    module = ctx.parse(f"func.func @f({arguments}) {{ {line} return }}")
    return next(module.walk(func.FuncOp)).body.entry.first


INFERRED = [
    (["i8"], "rules.widen %a : i8", lambda a: rules.WidenOp(a), ["i16"]),
    (
        ["tensor<2x?xi1>", "vector<3xf32>"],
        "rules.mix %a, %b : tensor<2x?xi1>, vector<3xf32>",
        rules.MixOp,
        ["tensor<2x?xf32>"],
    ),
    (
        ["tensor<2x3xi1>", "tensor<2x4xi1>"],
        "rules.concat(%a, %b) {axis = 1} : tensor<2x3xi1>, tensor<2x4xi1>",
        lambda *parts: rules.ConcatOp(parts, axis=1),
        ["tensor<2x7xi1>"],
    ),
    (
        ["tensor<?xi1>", "tensor<4xi1>"],
        "rules.concat(%a, %b) : tensor<?xi1>, tensor<4xi1>",
        lambda *parts: rules.ConcatOp(parts),
        ["tensor<?xi1>"],
    ),
    (
        ["!rules.ref<target = i1>"],
        "rules.deref(%a) : !rules.ref<target = i1>",
        lambda a: rules.DerefOp([a]),
        ["i1"],
    ),
    (
        ["i1", "!rules.ref<target = i1>"],
        "rules.store(%a) (%b) : !rules.ref<target = i1>",
        lambda a, b: rules.StoreOp([a], [b]),
        [],
    ),
    (
        ["i1"],
        "rules.wrap %a {space = 2} : i1",
        lambda a: rules.WrapOp(a, space=2),
        ["!rules.ref<target = i1, space = 2>"] * 2,
    ),
    (
        ["tuple<i1, i8, f32>"],
        "rules.split %a : tuple<i1, i8, f32>",
        rules.SplitOp,
        ["i1", "i8", "f32"],
    ),
    (
        ["!rules.ref<target = i8>"],
        "rules.guarded %a : !rules.ref<target = i8>",
        rules.GuardedOp,
        ["i8"],
    ),
    (["i16", "i16"], "rules.same(%a), %b : i16", lambda a, b: rules.SameOp([a], y=b), ["i16"]),
    (["f32"], "rules.same(), %a : f32", lambda a: rules.SameOp([], y=a), ["f32"]),
    (
        ["i8"],
        "rules.backwards %a : <target = i8>",
        lambda a: rules.BackwardsOp(a, r_type=rules.RefType.get(a.type)),
        ["!rules.ref<target = i8>"],
    ),
]


@pytest.mark.parametrize(("types", "line", "build", "results"), INFERRED)
def test_the_parser_and_the_constructor_infer_alike(ctx, types, line, build, results):
    for op in (parsed(ctx, types, line), build(*Block(*map(ctx.parse_type, types)).arguments)):
        assert [str(result.type) for result in op.results] == results


@pytest.mark.parametrize(
    ("types", "line", "words"),
    [
        (["f32"], "rules.widen %a : f32", ["operand `x`", "AnyInteger", "f32"]),
        (["i16000000"], "rules.widen %a : i16000000", ["Widens<x, r>", "i16000000"]),
        ([], "rules.concat() :", ["there must be a part"]),
        (
            ["tensor<2x2xi1>", "tensor<2xi1>"],
            "rules.concat(%a, %b) {axis = 1} : tensor<2x2xi1>, tensor<2xi1>",
            ["tensor<2xi1> has no dimension 1"],
        ),
        (["i1"], "rules.deref(%a) : i1", ["operand `refs`"]),
        (["tuple<>"], "rules.split %a : tuple<>", ["`head` cannot be inferred", "tuple<>"]),
        (["i1"], "rules.guarded %a : i1", ["it needs a reference", "x.type is i1"]),
        (["i1"], "rules.backwards %a : !rules.ref<target = i1, space = 1>", ["result `r`"]),
        (["i0"], "rules.same(%a) : i0", ["operand `xs`"]),
        (["i8"], '%0 = "rules.widen"(%a) : (i8) -> i8', ["r.type is i8"]),
    ],
)
def test_a_failure_names_the_op_the_rule_and_the_values(ctx, types, line, words):
    with pytest.raises(VerifyError) as caught:
        parsed(ctx, types, line)
    assert all(word in str(caught.value) for word in ["'rules.", *words]), caught.value


def test_arithmetic_that_has_no_answer_breaks_its_rule(ctx):
    rules.NumbersOp(1, [3, 2, 4])
    for n, numbers in [(5, [1]), (-1, [2]), (1, [2**62]), (-(2**63), [1])]:
        with pytest.raises(VerifyError, match=r"xs\[n\]"):
            rules.NumbersOp(n, numbers)
    with pytest.raises(VerifyError, match="mean"):
        rules.NumbersOp(0, [1], reals=[])


def test_properties_and_computed_aliases(ctx):
    inner = rules.RefType.get(ctx.parse_type("i1"), 3)
    assert (inner.depth, rules.RefType.get(inner).depth) == (1, 2)
    assert str(ctx.parse(f"func.func private @f({inner})")).startswith("!shared = !rules.ref<")


def test_a_default_type_may_read_where_an_operand_comes_from(tmp_path):
    (tmp_path / "d.irdef").write_text("""
        dialect d;
        op size { attr n: I64Attr; result r: index; }
        op make {
          operand n: index;
          result r: AnyTensor;
          let source = n.defining_op;
          default r.type = tensor([source.n if source is size else ?], i8);
          require source is None or source is size | FunctionOpInterface;
        }
    """)
    d = irdef.load(tmp_path / "d.irdef")
    with Context(d):
        known = d.SizeOp(3).r
        [unknown] = Block(known.type).arguments
        made = [d.MakeOp(known), d.MakeOp(unknown)]
        assert [str(op.r.type) for op in made] == ["tensor<3xi8>", "tensor<?xi8>"]
        block = Block()
        for op in known.owner, made[0]:
            block.append(op)
        made[0].verify()
