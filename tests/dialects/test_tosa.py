"""`tosa`: the shapes that constructors infer, and what a target allows."""

from pathlib import Path

import pytest

from irdef import dialects
from irdef.dialects import builtin, func, tosa
from irdef.rewrite import canonicalize
from irdef.runtime import Context, InsertionPoint, IRError, ValidationError, VerifyError

SEPARATOR = "// -----\n"
VALID = Path(__file__).with_name("cases") / "tosa.valid.mlir"
CASES = VALID.read_text(encoding="utf-8").split(SEPARATOR)
PROFILES = ["pro_int", "pro_fp"]
EXTENSIONS = ["int16", "int4", "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable", "controlflow"]
EXTENSIONS += ["doubleround", "inexactround", "dynamic", "mxfp", "int64", "shape"]


@pytest.fixture
def ctx():
    with Context(func, tosa, loader=dialects.find) as context:
        yield context


def start_of(ctx, *types):
    arguments = ", ".join(f"%a{i}: tensor<{each}>" for i, each in enumerate(types))
    module = ctx.parse(f"func.func @f({arguments}) {{ return }}")
    [function] = module.walk(func.FuncOp)
    return module, function.body.arguments, InsertionPoint.at_start(function.body.entry)


def test_constructors_infer_the_types_of_the_cases(ctx):
    needs_a_type = tosa.CastOp, tosa.CastToBlockScaledOp, tosa.CustomOp, tosa.VariableReadOp
    takes_a_list = tosa.ConcatOp, tosa.ConcatShapeOp
    built = set()
    for case in (each for each in CASES if "quant" not in each):
        for op in ctx.parse(case).walk():
            if op.results and not op.regions and not isinstance(op, needs_a_type):
                operands = [op.operands] if isinstance(op, takes_a_list) else op.operands
                twin = type(op)(*operands, **op.attributes)
                assert [r.type for r in twin.results] == [r.type for r in op.results], op
                built.add(type(op))
    assert len(built) == len(dialects.find("tosa").ops) - 9


def test_unknown_sizes_spread(ctx):
    module, (x, weight, bias, zero, any_), start = start_of(
        ctx, "?x9x?x3xf32", "4x3x3x3xf32", "4xf32", "1xf32", "*xf32"
    )
    with start:
        windows = {"pad": [0] * 4, "stride": [2, 2], "dilation": [1, 1]}
        y = tosa.Conv2DOp(x, weight, bias, zero, zero, **windows, acc_type=zero.type.element_type)
        flat = tosa.ReshapeOp(y.output, tosa.ConstShapeOp([-1, 16]).output)
        computed = tosa.TileOp(bias, tosa.DimOp(x, 0).output)
        ops = y, flat, computed, tosa.AddOp(x, any_), tosa.TransposeOp(any_, [1, 0])
    module.verify()
    shapes = [str(op.output.type).removeprefix("tensor<").removesuffix("xf32>") for op in ops]
    assert shapes == ["?x4x?x4", "?x16", "?", "*", "?x?"]


def test_a_constructor_refuses_shapes_that_do_not_fit(ctx):
    _, (a, b), _ = start_of(ctx, "2xf32", "3xf32")
    with pytest.raises(VerifyError, match="broadcast"):
        tosa.AddOp(a, b)


def test_control_flow_is_built_with_its_blocks(ctx):
    module, (flag,), start = start_of(ctx, "i1")
    with start:
        loop = tosa.WhileOp([flag])
        branch = tosa.IfOp(flag, loop.output_list, output_list_types=[flag.type])
    for region in (*loop.regions, *branch.regions):
        region.entry.append(tosa.YieldOp(region.arguments))
    module.verify()
    module.validate(["controlflow"])
    assert builtin.LoopLikeOpInterface.of(loop).yielded_values == loop.body_graph.arguments


def test_canonicalize_keeps_the_constants_that_are_used(ctx):
    [case] = (each for each in CASES if "@quantized" in each)
    module = ctx.parse(case)
    [product] = module.walk(tosa.MatMulOp)
    with InsertionPoint.before_terminator(product.parent_block):
        tosa.CustomOp("keep", "test", "", product.results)
    canonicalize(module)
    module.verify()
    names = [op.name.removeprefix("tosa.") for op in module.walk() if "tosa" in op.name]
    assert names == ["const", "const", "matmul", "custom"]


@pytest.mark.parametrize(
    ("type_", "needed"),
    [
        ("2xf16", ["pro_fp"]),
        ("2xbf16", ["pro_fp", "bf16"]),
        ("2xi64", ["pro_int", "int64", "v1_1_draft"]),
        ("?xi32", ["pro_int", "v1_1_draft"]),
        ("1x1x1x1x1x1x1xi32", ["pro_int", "level_none"]),
        ("536870912xi32", ["pro_int", "level_none"]),
    ],
)
def test_a_target_needs_each_profile_and_verify_needs_none(ctx, type_, needed):
    module, (x,), start = start_of(ctx, type_)
    with start:
        tosa.AbsOp(x)
    module.verify()
    module.validate(needed)
    for missing in needed:
        with pytest.raises(ValidationError):
            module.validate(set(needed) - {missing})


def is_legal(module, target):
    try:
        module.validate(target)
    except ValidationError:
        return False
    return True


def variants(ctx):
    """The cases, and those with other elements that still verify."""
    swaps = [("f32", each) for each in ("f32", "bf16", "f8E5M2", "i16", "i64")] + [("xi8", "xi16")]
    for text in sorted({case.replace(old, new) for case in CASES for old, new in swaps}):
        try:
            yield text, ctx.parse(text)
        except IRError:
            continue


def test_verdicts_agree_with_mlir(ctx, mlir_opt):
    texts, modules = zip(*variants(ctx), strict=True)
    for profiles, extensions in (
        (PROFILES, EXTENSIONS),
        (PROFILES[:1], EXTENSIONS[::2]),
        (PROFILES[1:], EXTENSIONS[1::2]),
    ):
        options = f"profiles={','.join(profiles)} extensions={','.join(extensions)}"
        run = mlir_opt(
            SEPARATOR.join(texts),
            "--split-input-file",
            f"--tosa-attach-target={options} specification_version=1.1.draft",
            "--tosa-validate=strict-op-spec-alignment",
        )
        verdicts = [bool(each.strip()) for each in run.stdout.split(SEPARATOR)]
        ours = [is_legal(each, [*profiles, *extensions, "v1_1_draft"]) for each in modules]
        assert [text for text, a, b in zip(texts, ours, verdicts, strict=True) if a != b] == []
        assert set(verdicts) == {True, False}
