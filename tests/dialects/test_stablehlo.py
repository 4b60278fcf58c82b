"""Building and transforming StableHLO, and real models from JAX."""

import pytest

from irdef import dialects, rewrite
from irdef.dialects import builtin, chlo, func, stablehlo
from irdef.runtime import Block, Context, InsertionPoint, VerifyError

QUANTIZED = "!quant.uniform<i8:f32:{}, {{5.000000e-01,2.500000e-01}}>"


@pytest.fixture
def ctx():
    with Context(stablehlo, chlo, func) as context:
        yield context


@pytest.fixture
def values(ctx):
    return lambda *types: Block(*(ctx.parse_type(f"tensor<{each}>") for each in types)).arguments


def convolution(x, kernel):
    layouts = x.type.context.parse_attribute("#stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>")
    return stablehlo.ConvolutionOp(x, kernel, layouts, 1, 1, window_strides=[2], padding=[[1, 2]])


def gather(table, rows):
    numbers = stablehlo.GatherDimensionNumbersAttr.get([1], [0], [], [], [0], 1)
    return stablehlo.GatherOp(table, rows, numbers, [1, 3])


def dot(a, b):
    return stablehlo.DotGeneralOp(a, b, stablehlo.DotDimensionNumbersAttr.get([0], [0], [2], [1]))


@pytest.mark.parametrize(
    ("make", "given", "inferred"),
    [
        (stablehlo.AddOp, ["2x?xf32", "?x3xf32"], ["2x3xf32"]),
        (stablehlo.AbsOp, ["2xcomplex<f32>"], ["2xf32"]),
        (dot, ["8x2x3xf32", "8x3x?xf32"], ["8x2x?xf32"]),
        (convolution, ["1x8x2xf32", "3x2x4xf32"], ["4x1x5xf32"]),
        (gather, ["9x3xf32", "5x1xi32"], ["5x3xf32"]),
        (lambda x: stablehlo.SliceOp(x, [1], [8], [3]), ["9xi8"], ["3xi8"]),
        (lambda x, y: stablehlo.PadOp(x, y, [1], [0], [2]), ["3xi8", "i8"], ["8xi8"]),
        (
            lambda *parts: stablehlo.ConcatenateOp(parts, 0),
            ["?xf32, #stablehlo.bounds<4>", "2xf32"],
            ["?xf32, #stablehlo.bounds<6>"],
        ),
        (
            lambda x: stablehlo.TransposeOp(x, [1, 0]),
            [f"3x2x{QUANTIZED.format(1)}"],
            [f"2x3x{QUANTIZED.format(0)}"],
        ),
        (lambda x, y: stablehlo.ReduceOp([x], [y], [0]), ["2x3xf16", "f32"], ["3xf32"]),
        (lambda x, y: stablehlo.ReduceWindowOp([x], [y], [2]), ["5xf32", "f32"], ["4xf32"]),
        (lambda *xs: stablehlo.SortOp(xs), ["2xf32", "2xi32"], ["2xf32", "2xi32"]),
        (chlo.BroadcastAddOp, ["2x1xf32", "3xf32"], ["2x3xf32"]),
        (lambda x: chlo.TopKOp(x, 2), ["4x9xf32"], ["4x2xf32", "4x2xi32"]),
    ],
)
def test_a_constructor_infers_the_result_types(values, make, given, inferred):
    results = make(*values(*given)).results
    assert [str(each.type) for each in results] == [f"tensor<{each}>" for each in inferred]


@pytest.mark.parametrize(
    ("make", "given", "words"),
    [
        (lambda x: stablehlo.TransposeOp(x, [5, 5, 5]), ["2x3x4xf32"], "`permutation` must name"),
        (dot, ["8x2x3xf32", "8x4x5xf32"], "contracting dimensions must have the same sizes"),
        (convolution, ["1x8xf32", "3x2x4xf32"], "one rank"),
        (stablehlo.AddOp, ["2xf32", "2xi32"], "fit each other"),
        (chlo.BroadcastAddOp, ["2xf32", "3xf32"], "cannot be stretched"),
    ],
)
def test_a_constructor_refuses_with_the_rule_that_is_broken(values, make, given, words):
    with pytest.raises(VerifyError, match=words):
        make(*values(*given))


def test_a_reduction_has_its_block_and_prints_in_short(ctx):
    module = ctx.parse("func.func @f(%x: tensor<2x3xf32>, %zero: tensor<f32>) { return }")
    [function] = module.walk(func.FuncOp)
    x, zero = function.body.arguments
    with InsertionPoint.at_start(function.body.entry):
        total = stablehlo.ReduceOp([x], [zero], [1])
    with InsertionPoint(total.body.entry):
        step = stablehlo.AddOp(*total.arguments)
        stablehlo.ReturnOp([step.result])
    module.verify()
    assert "applies stablehlo.add across dimensions = [1]" in str(module)
    step.attributes["note"] = builtin.UnitAttr.get()
    assert "stablehlo.add %arg2, %arg3 {note}" in str(module)


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("#stablehlo.type_extensions<bounds = [?, 3]>", "#stablehlo.bounds<?, 3>"),
        (
            "#stablehlo.gather<index_vector_dim = 0, offset_dims = [1],>",
            "#stablehlo.gather<offset_dims = [1]>",
        ),
        (
            "#stablehlo.conv<raw input_feature_dimension = 1, kernel_input_feature_dimension = 1,"
            " output_batch_dimension = 1>",
            "#stablehlo.conv<[b, f]x[o, i]->[f, b]>",
        ),
        ("#stablehlo.conv<raw input_batch_dimension = 7>",) * 2,
    ],
)
def test_other_spellings_of_attributes(ctx, written, printed):
    assert str(ctx.parse_attribute(written)) == printed


def test_the_parts_of_a_window_are_read_in_any_order(ctx):
    module = ctx.parse("""
        func.func @f(%x: tensor<1x3x1xf32>) {
          stablehlo.convolution(%x, %x) dim_numbers = [b, 0, f]x[i, 0, o]->[b, 0, f],
            window = {reverse = [1], stride = [2],} {batch_group_count = 1, feature_group_count = 1}
            : (tensor<1x3x1xf32>, tensor<1x3x1xf32>) -> tensor<1x1x1xf32>
          return
        }
    """)
    assert "window = {stride = [2], reverse = [true]}" in str(module)


EFFECTS = """
func.func @f(%x: tensor<f32>, %y: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
  %0 = stablehlo.add %x, %y : tensor<f32>
  %1 = stablehlo.add %x, %y : tensor<f32>
  %2 = stablehlo.add %y, %x : tensor<f32>
  stablehlo.custom_call @pure() {has_side_effect = false} : () -> ()
  stablehlo.custom_call @unknown() : () -> ()
  return %0, %1, %2 : tensor<f32>, tensor<f32>, tensor<f32>
}
"""


def test_cse_keeps_effects_and_the_order_of_operands(ctx):
    module = ctx.parse(EFFECTS)
    rewrite.cse(module)
    assert len(list(module.walk(stablehlo.AddOp))) == 2
    assert [op.call_target_name for op in module.walk(stablehlo.CustomCallOp)] == ["unknown"]


def mask(ctx):
    bits = [i % 3 == 0 for i in range(200)]
    return builtin.DenseElementsAttr.of_integers(bits, ctx.parse_type("tensor<200xi1>"))


@pytest.mark.parametrize("generic", [False, True])
def test_many_booleans_print_as_a_list(ctx, generic):
    assert "dense<[true, false, false, " in stablehlo.ConstantOp(mask(ctx)).to_text(generic=generic)


def test_jaxlib_reads_many_booleans_and_prints_what_irdef_reads(ctx, jaxlib):
    [op] = ctx.parse(jaxlib(str(stablehlo.ConstantOp(mask(ctx))))).walk(stablehlo.ConstantOp)
    assert op.value is mask(ctx)


def model():
    """Sorts, loops, branches, gathers, convolves and pools, and so does its gradient."""
    import jax
    import numpy as np
    from jax import lax
    from jax import numpy as jnp

    def loss(kernel, image, rows):
        y = lax.conv(image, kernel, (1, 1), "SAME")
        y = lax.reduce_window(y, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID")
        y = jnp.where(np.arange(128).reshape(y.shape) % 3 == 0, lax.erf(y), jnp.sort(y))
        y = y.reshape(8, 16)[rows]
        y = lax.fori_loop(0, 3, lambda _, y: jnp.tanh(jax.nn.softmax(y @ y.T) @ y), y)
        return lax.cond(jnp.argmax(y) > 3, jnp.sum, jnp.max, y)

    random = np.random.default_rng(0)
    floats = [random.standard_normal(shape, np.float32) for shape in [(8, 3, 3, 3), (1, 3, 8, 8)]]
    return jax.jit(jax.grad(loss)), [*floats, np.array([1, 5, 1], np.int32)]


def test_a_model_prints_as_in_jaxlib_and_keeps_its_numbers(jaxlib, run_irdef):
    import jax.extend
    import numpy as np

    function, arguments = model()
    text = function.lower(*arguments).as_text(debug_info=True)
    assert jaxlib(str(Context(loader=dialects.find).parse(text))) == jaxlib(text)
    assert jaxlib(run_irdef("opt", "--cse", stdin=text).stdout) == jaxlib(text, passes="cse")

    passes = "--inline", "--canonicalize", "--cse"
    done = run_irdef("opt", *passes, "--mlir-print-debuginfo", stdin=text)
    assert "call @" in text and "call @" not in done.stdout
    backend = jax.extend.backend.get_backend("cpu")
    program = backend.compile_and_load(done.stdout, backend.devices()[:1])
    [gradient] = program.execute([jax.numpy.asarray(each) for each in arguments])
    assert np.any(gradient)
    np.testing.assert_allclose(gradient, function(*arguments), rtol=1e-4, atol=1e-6)
