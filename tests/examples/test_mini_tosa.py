import itertools
from pathlib import Path

import pytest

import irdef
from irdef.runtime import Block, Context, IRError, ValidationError, VerifyError

FOLDER = Path(__file__).parents[2] / "examples" / "mini_tosa"
ELEMENTS = ["i1", "i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f8E4M3FN", "f8E5M2"]
EVERY_PROFILE = ["pro_int", "pro_fp", "bf16", "fp8e4m3", "fp8e5m2"]
mini_tosa = irdef.load(FOLDER / "mini_tosa.irdef")


def cast(source, target, shapes=("4x", "4x")):
    ctx = Context(mini_tosa)
    one, other = (
        ctx.parse_type(f"tensor<{s}{e}>") for s, e in zip(shapes, (source, target), strict=True)
    )
    return mini_tosa.CastOp(Block(one).arguments[0], output_type=other)


def is_legal(op, profiles):
    try:
        op.validate(profiles)
    except ValidationError:
        return False
    return True


@pytest.mark.parametrize(
    ("profiles", "count"), [([], 0), (["pro_int"], 12), (["pro_fp"], 14), (EVERY_PROFILE, 46)]
)
def test_all_casts_verify_and_some_validate(profiles, count):
    casts = [cast(*pair) for pair in itertools.product(ELEMENTS, repeat=2)]
    for op in casts:
        op.verify()
    assert sum(is_legal(op, profiles) for op in casts) == count


def test_a_quantized_element_counts_as_its_storage():
    assert is_legal(cast("!mini_tosa.quant<i8, 0.5>", "i32"), ["pro_int"])
    assert not is_legal(cast("!mini_tosa.quant<i64, 0.5>", "i32"), EVERY_PROFILE)


def test_shapes_need_only_be_compatible():
    cast("i8", "i1", ("?x2x", "3x?x")).verify()
    cast("i8", "i1", ("*x", "3x")).verify()
    for shapes in (("2x", "3x"), ("2x", "2x1x")):
        with pytest.raises(VerifyError, match="SameOperandsAndResultShape"):
            cast("i8", "i1", shapes)


def test_every_violation_is_reported_with_what_would_allow_it(run_irdef):
    arguments = ["opt", "--spec", "mini_tosa.irdef", "casts.mlir"]
    assert run_irdef(*arguments, cwd=FOLDER).returncode == 0
    done = run_irdef(*arguments, "--validate=pro_int", cwd=FOLDER)
    errors = [line for line in done.stderr.splitlines() if "error:" in line]
    assert done.returncode == 1
    assert [line.split(":")[1] for line in errors] == ["3", "4"]
    assert errors[0].endswith("allowed under pro_fp + fp8e5m2")
    assert errors[1].endswith("allowed under pro_fp")


def test_no_profile_allows_some_casts():
    with pytest.raises(ValidationError, match="i64.*no profile allows it"):
        cast("i64", "i8").validate(EVERY_PROFILE)


def test_an_unknown_profile_is_an_error():
    with pytest.raises(IRError, match="pro_itn"):
        cast("i8", "i32").validate(["pro_itn"])
