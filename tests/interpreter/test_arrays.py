"""Ops on whole tensors give what NumPy gives."""

import math

import numpy as np
import pytest

from irdef.interpreter import UndefinedBehavior, run

NAMES = {"float32": "f32", "float64": "f64", "int32": "i32", "int8": "i8", "uint8": "ui8"}
NAMES |= {"bool": "i1", "complex64": "complex<f32>", "int64": "i64"}


def type_of(array):
    return f"tensor<{''.join(f'{n}x' for n in array.shape)}{NAMES[array.dtype.name]}>"


def numbers(*shape):
    return np.random.default_rng(shape).standard_normal(shape).astype(np.float32)


def i32(value):
    return np.array(value, np.int32)


def f32(value):
    return np.array(value, np.float32)


@pytest.fixture
def check(parse):
    """`body` makes `%r` of `%a`, `%b`, ... Their types are `$r`, `$a`, and so on; `$$` has all."""

    def compare(body, expected, *inputs):
        expected, inputs = np.asarray(expected), dict(zip("abcdef", inputs, strict=False))
        head = ", ".join(f"%{name}: ${name}" for name in inputs)
        text = f"func.func @main({head}) -> $r {{ {body}\n return %r : $r }}"
        text = text.replace("$$", f"({', '.join(f'${name}' for name in inputs)}) -> $r")
        for name, array in {**inputs, "r": expected}.items():
            text = text.replace(f"${name}", type_of(array))
        [result] = run(parse(text), "main", *inputs.values())
        assert (result.shape, result.dtype) == (expected.shape, expected.dtype)
        tolerance = 1e-4 if expected.dtype.kind in "fc" else 0
        np.testing.assert_allclose(result, expected, rtol=tolerance, atol=tolerance)

    return compare


def generic(maps, kinds, body, element="f32"):
    maps = ", ".join(f"affine_map<({', '.join('ijk'[: len(kinds)])}) -> ({m})>" for m in maps)
    kinds = ", ".join('"parallel"' if kind == "p" else '"reduction"' for kind in kinds)
    return f"""%r = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
      ins(%a, %b : $a, $b) outs(%c : $c) {{ ^bb0(%x: {element}, %y: {element}, %z: {element}):
      {body}  linalg.yield %w : {element} }} -> $c"""


def named(name):
    return f"%r = linalg.{name} ins(%a, %b : $a, $b) outs(%c : $c) -> $c"


def test_large_products(check):
    a, b, c = numbers(3, 90, 80), numbers(3, 80, 70), numbers(3, 90, 70)
    check(named("batch_matmul"), c + a @ b, a, b, c)
    check(named("batch_reduce_matmul"), c[0] + (a @ b).sum(0), a, b, c[0])
    a, b = (numbers(110, 110) * 40).astype(np.int8), (numbers(110, 111) * 40).astype(np.int8)
    check(named("matmul"), a @ b + 1, a, b, np.ones_like(b))
    check(named("matmul"), i32(a) @ i32(b) + i32(b), a, b, i32(b))


def test_a_large_convolution(check):
    image, kernel = numbers(2, 8, 34, 34), numbers(9, 8, 3, 3)
    windows = np.lib.stride_tricks.sliding_window_view(image, (3, 3), (2, 3))
    expected = np.einsum("nchwij,fcij->nfhw", windows, kernel)
    check(named("conv_2d_nchw_fchw"), expected, image, kernel, np.zeros_like(expected))


def test_a_large_reduction_goes_in_blocks(check):
    a, b, c = numbers(170, 171), numbers(171, 172), numbers(172, 170) + 9
    body = "%s = arith.addf %x, %y : f32  %w = arith.minnumf %z, %s : f32"
    expected = np.minimum((a[:, :, None] + b).min(1).T, c)
    check(generic(["i, k", "k, j", "j, i"], "ppr", body), expected, a, b, c)


def test_a_reduction_that_depends_on_its_order(check):
    a, b = np.arange(6, dtype=np.int32).reshape(2, 3), i32([10, 10, 10])
    body = "%s = arith.muli %z, %y : i32  %w = arith.addi %s, %x : i32"
    check(generic(["i, j", "j", "i"], "pr", body, "i32"), i32([12, 345]), a, b, i32([0, 0]))
    check(generic(["i, j", "j", ""], "rr", body, "i32"), i32(12345), a, b, i32(0))
    expected = i32([0, 13, 24, 5])
    check(generic(["i, j", "j", "i + j"], "pr", body, "i32"), expected, a, b, i32([0] * 4))


def test_an_empty_loop_leaves_the_output(check):
    check(named("matvec"), f32([1, 2]), numbers(2, 0), numbers(0), f32([1, 2]))


def test_a_lookup_in_a_body_is_checked(check):
    body = "%i = arith.index_cast %x : i32 to index  %w = tensor.extract %b[%i] : $b"
    with pytest.raises(UndefinedBehavior, match="tensor.extract.*index -1"):
        check(generic(["i"] * 3, "p", body, "i32"), i32([0, 0]), *[i32([1, -1])] * 3)


X, PLACES = numbers(3, 4), i32([[2], [0], [2]])
PACKED = np.pad(X, [(0, 1), (0, 0)], constant_values=7).reshape(2, 2, 4).transpose(2, 0, 1)
TILES = "outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %b : $a -> $b"
SWAPPED = X.copy()
SWAPPED[[2, 0]] = X[:2]


@pytest.mark.parametrize(
    "case",
    [
        (
            "%r = linalg.softmax dimension(1) ins(%a : $a) outs(%a : $a) -> $a",
            np.exp(X) / np.exp(X).sum(1)[:, None],
            X,
        ),
        (
            f"%p = arith.constant 7.0 : f32 %r = linalg.pack %a padding_value(%p : f32) {TILES}",
            PACKED,
            X,
            PACKED * 0,
        ),
        (f"%r = linalg.unpack %a {TILES}", X, PACKED, X * 0),
        (
            "%r = tensor.gather %a[%b] gather_dims([1]) : $$",
            X[:, PLACES].transpose(1, 0, 2),
            X,
            PLACES,
        ),
        (
            "%r = tensor.scatter %a into %b[%c] scatter_dims([0]) unique : $$",
            SWAPPED,
            X[:2],
            X,
            PLACES[:2],
        ),
        ("%r = tensor.bitcast %a : $a to $r", X.view(np.int32), X),
        (
            """%z = ub.poison : f32  %o = index.constant 0
          %s = arith.constant dense<1.0> : vector<3xf32>
          %v = vector.transfer_read %a[%o, %o], %z : $a, vector<3x4xf32>
          %w, %t = vector.scan <add>, %v, %s {inclusive = false, reduction_dim = 1}
            : vector<3x4xf32>, vector<3xf32>
          %r = vector.transfer_write %w, %a[%o, %o] : vector<3x4xf32>, $a""",
            1 + X.cumsum(1) - X,
            X,
        ),
    ],
    ids=lambda case: case[0].split()[2],
)
def test_an_op_on_tensors(case, check):
    check(*case)


def test_deallocation_frees_what_is_owned_and_not_retained(parse):
    text = """
    func.func @main(%own: i1, %read_first: i1) -> i1 {
      %a = memref.alloc() : memref<i8>
      %b = memref.alloc() : memref<i8>
      %kept = bufferization.dealloc (%a, %a, %b : memref<i8>, memref<i8>, memref<i8>)
        if (%own, %own, %own) retain (%b : memref<i8>)
      %m = arith.select %read_first, %a, %b : memref<i8>
      %x = memref.load %m[] : memref<i8>
      return %kept : i1
    }"""
    assert run(parse(text), "main", True, False) == (1,)
    assert run(parse(text), "main", False, True) == (0,)
    with pytest.raises(UndefinedBehavior, match="freed"):
        run(parse(text), "main", True, True)


def region(op, element="f32"):
    t = f"tensor<{element}>"
    return (
        f"{{ ^bb0(%x: {t}, %y: {t}): %z = stablehlo.{op} %x, %y : {t}  stablehlo.return %z : {t} }}"
    )


T, LOW = "tensor<f32>", np.tril(numbers(3, 3)) + 3 * np.eye(3, dtype=np.float32)
GREATER = f"""{{ ^bb0(%x: {T}, %y: {T}REST):
  %z = stablehlo.compare GT, %x, %y : ({T}, {T}) -> tensor<i1>
  stablehlo.return %z : tensor<i1> }}"""
EDGE, BY = i32([7, -7, 5, -(2**31)]), i32([2, 2, 0, -1])
STABLEHLO = [
    ("divide %a, %b : $a", i32([3, -3, -1, -(2**31)]), EDGE, BY),
    ("remainder %a, %b : $a", i32([1, -1, 5, 0]), EDGE, BY),
    ("power %a, %b : $a", i32([49, 49, 1, 0]), EDGE, BY),
    ("shift_right_arithmetic %a, %b : $a", i32([1, -2, 5, -1]), EDGE, BY),
    ("shift_right_logical %a, %b : $a", i32([1, 2**30 - 2, 5, 0]), EDGE, BY),
    ("count_leading_zeros %a : $a", i32([30, 30, 32, 0]), BY),
    ("round_nearest_afz %a : $a", f32([1, -3, 0]), f32([0.5, -2.5, 0.49999997])),
    ("clamp %a, %b, %c : $$", X.clip(0, 1), f32(0), X, f32(1)),
    ("convert %a : $$", np.uint8([0, 255, 0, 1]), f32([-5, 1e9, np.nan, 1.9])),
    ("bitcast_convert %a : $$", EDGE.view(np.uint8).reshape(4, 4), EDGE),
    ("reduce_precision %a, format = e5m1 : $a", f32([1.5, np.inf, 0]), f32([1.4, 1e6, 1e-6])),
    ("compare LT, %a, %b, TOTALORDER : $$", [True, True], f32([-0.0, 1]), f32([0, np.nan])),
    ("compare LT, %a, %b, UNSIGNED : $$", [False, False, False, True], EDGE, BY),
    ("iota dim = 0 : $r", f32([[0, 0], [1, 1]])),
    ("broadcast_in_dim %a, dims = [2, 0] : $$", np.stack([X.T, X.T], 1), X),
    (
        "pad %a, %b, low = [-1], high = [2], interior = [1] : $$",
        i32([9, 2, 9, 0, 9, -1, 9, 9]),
        BY,
        i32(9),
    ),
    ("slice %a [1:3, 0:4:3] : $$", X[1:, ::3], X),
    ("reverse %a, dims = [1] : $a", X[:, ::-1], X),
    ("dynamic_slice %a, %b, %c, sizes = [2, 2] : $$", X[1:, :2], X, i32(5), i32(-1)),
    ("dynamic_update_slice %a, %b, %c : $$", i32([7, -7, 0, 1]), EDGE, i32([0, 1]), i32(3)),
    (
        "dot_general %a, %b, batching_dims = [1] x [1], contracting_dims = [0] x [0] : $$",
        (X * X).sum(0),
        X,
        X,
    ),
    ("fft %a, type = RFFT, length = [4] : $$", np.fft.rfft(X).astype(np.complex64), X),
    ("cholesky %a, lower = true : $a", LOW, LOW @ LOW.T),
    (
        "reduce(%a init: %b) applies stablehlo.maximum across dimensions = [0] : $$",
        X.max(0).clip(0.5),
        X,
        f32(0.5),
    ),
    (
        """convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, 0, f],
      window = {stride = [2], pad = [[1, 0]]}
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : $$""",
        f32([[[1, 5], [23, 607]]]),
        f32([[[1, 2, 3], [5, 6, 7]]]),
        f32([[[10, 1]], [[100, 1]]]),
    ),
]
GENERIC = [
    (
        """gather"(%a, %b) <{slice_sizes = array<i64: 2, 1>, dimension_numbers =
        #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map =
        [1], index_vector_dim = 1>}>""",
        X[:2, [3, 0, 3]],
        X,
        PLACES * 2,
    ),
    (
        f"""scatter"(%a, %b, %c) <{{scatter_dimension_numbers =
        #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0],
        index_vector_dim = 1>}}> ({region("add", "i32")})""",
        i32([2, 8, 8, -1]),
        BY,
        i32([[1], [3], [1]]),
        i32([[1, 2], [3, 4], [5, 6]]),
    ),
    (
        f"""reduce_window"(%a, %b) <{{window_dimensions = array<i64: 2, 2>, window_strides =
        array<i64: 1, 2>}}> ({region("add")})""",
        (X[:2] + X[1:]).reshape(2, 2, 2).sum(2),
        X,
        f32(0),
    ),
    (
        f"""reduce_window"(%a, %b) <{{window_dimensions = array<i64: 1, 4>, padding = dense<[[0,
        0], [0, 3]]> : tensor<2x2xi64>}}> ({region("add")})""",
        X[:, ::-1].cumsum(1)[:, ::-1],
        X,
        f32(0),
    ),
    (
        f"""select_and_scatter"(%a, %b, %c) <{{window_dimensions = array<i64: 2>}}>
        ({GREATER.replace("REST", "")}, {region("add")})""",
        f32([0, 30, 0, 40]),
        f32([1, 5, 2, 3]),
        f32([10, 20, 40]),
        f32(0),
    ),
    (
        f'sort"(%a) <{{dimension = 0 : i64}}> ({GREATER.replace("REST", "")})',
        -np.sort(-numbers(13, 2), 0),
        numbers(13, 2),
    ),
    (f'map"(%a, %b) <{{dimensions = array<i64: 0, 1>}}> ({region("multiply")})', X * X, X, X),
    (
        """triangular_solve"(%a, %b) <{left_side = false, lower = true, unit_diagonal = false,
        transpose_a = #stablehlo<transpose TRANSPOSE>}>""",
        X.T,
        LOW,
        X.T @ LOW.T,
    ),
    (
        """case"(%a) ({ stablehlo.return %a : $a }, { %n = stablehlo.negate %a : $a
        stablehlo.return %n : $a })""",
        i32(4),
        i32(-4),
    ),
]
CHLO = [
    ("erf_inv %a : $a -> $a", f32([0.3, -2, np.inf]), f32([math.erf(0.3), math.erf(-2), 1])),
    ("lgamma %a : $a -> $a", f32([math.log(24), np.inf]), f32([5, -1])),
    ("digamma %a : $a -> $a", f32([-0.5772157, 0.0364900]), f32([1, -0.5])),
    ("zeta %a, %b : $a, $b -> $a", f32([math.pi**2 / 6]), f32([2]), f32([1])),
    ("polygamma %a, %b : $a, $b -> $a", f32([math.pi**2 / 2]), f32([1]), f32([0.5])),
    ("bessel_i1e %a : $a -> $a", f32([0.2079104, -0.0719163]), f32([1, -30])),
    ("broadcast_add %a, %b {broadcast_dimensions = array<i64: 0>} : $$", X + X[:, :1], X, X[:, 0]),
]


@pytest.mark.parametrize(
    "case",
    [
        *((f"%r = stablehlo.{text}", *rest) for text, *rest in STABLEHLO),
        *((f'%r = "stablehlo.{text} : $$', *rest) for text, *rest in GENERIC),
        *((f"%r = chlo.{text}", *rest) for text, *rest in CHLO),
    ],
    ids=lambda case: case[0].split()[2].strip('"').partition('"')[0],
)
def test_an_op_of_a_model(case, check):
    check(*case)


def test_sorting_is_stable_and_top_k_takes_the_first(check):
    keys, order = numbers(50).round(), np.arange(50, dtype=np.int32)
    comparator = GREATER.replace("REST", ", %u: tensor<i32>, %v: tensor<i32>")
    expected = i32(np.argsort(-keys, kind="stable"))
    check(
        f'%k, %r = "stablehlo.sort"(%a, %b) ({comparator}) : ($a, $b) -> ($a, $b)',
        expected,
        keys,
        order,
    )
    check("%k, %r = chlo.top_k(%a, k = 9) : $a -> (tensor<9xf32>, $r)", expected[:9], keys)


def test_a_loop_and_a_region_that_must_go_element_by_element(check):
    body = """
    %r = stablehlo.reduce(%a init: %b) across dimensions = [1] : $$ reducer(%x: $b, %y: $b) {
      %big = stablehlo.while(%v = %y) : $b cond {
        %less = stablehlo.compare LT, %v, %x : ($b, $b) -> tensor<i1>
        stablehlo.return %less : tensor<i1>
      } do { stablehlo.return %x : $b }
      stablehlo.return %big : $b
    }"""
    check(body, X.max(1), X, f32(-9))


def test_a_fused_multiply_add_rounds_once(parse):
    text = "func.func @main(%a: $, %b: $) -> $ { %r = vector.fma %a, %a, %b : $ return %r : $ }"
    module, tie = parse(text.replace("$", "vector<2xf32>")), 1 + 2**-12
    [result] = run(module, "main", [tie, tie], [2**-60, -(2**-60)])
    assert result.tolist() == [1 + 2**-11 + 2**-23, 1 + 2**-11]
