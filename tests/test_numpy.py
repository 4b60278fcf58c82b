"""NumPy arrays to and from attributes."""

import json
import sys

import ml_dtypes
import numpy as np
import pytest

import irdef
from irdef.dialects import arith, builtin
from irdef.runtime import Context, IRError

Dense = builtin.DenseElementsAttr
ELEMENTS = {
    **{f"i{width}": f"int{width}" for width in (2, 4, 8, 16, 32, 64)},
    **{f"ui{width}": f"uint{width}" for width in (2, 4, 8, 16, 32, 64)},
    **{f"f{width}": f"float{width}" for width in (16, 32, 64)},
    "bf16": "bfloat16",
    "f8E3M4": "float8_e3m4",
    "f8E4M3": "float8_e4m3",
    "f8E4M3B11FNUZ": "float8_e4m3b11fnuz",
    "f8E4M3FN": "float8_e4m3fn",
    "f8E4M3FNUZ": "float8_e4m3fnuz",
    "f8E5M2": "float8_e5m2",
    "f8E5M2FNUZ": "float8_e5m2fnuz",
    "f8E8M0FNU": "float8_e8m0fnu",
    "f6E2M3FN": "float6_e2m3fn",
    "f6E3M2FN": "float6_e3m2fn",
    "f4E2M1FN": "float4_e2m1fn",
}


@pytest.fixture(scope="module")
def d(tmp_path_factory):
    spec = tmp_path_factory.mktemp("spec") / "d.irdef"
    spec.write_text("""
        dialect d;
        attr table { param shape: List<int>; param values: DenseElementsAttr; }
        op x {
          attr dense: Optional<F32ElementsAttr>; attr any: Optional<AnyAttr>;
          attr sizes: Optional<DenseI64ArrayAttr>; attr list: Optional<ArrayAttr>;
        }""")
    return irdef.load(spec)


@pytest.fixture(autouse=True)
def ctx(d):
    with Context(d, arith) as context:
        yield context


def check(attribute, array):
    """Both ways, between an attribute read from text and an array that NumPy made."""
    got = attribute.to_numpy()
    assert (got.dtype, got.shape, got.tolist()) == (array.dtype, array.shape, array.tolist())
    assert not got.flags.writeable
    assert type(attribute).from_numpy(array) is attribute


@pytest.mark.parametrize("element", ELEMENTS)
def test_each_element_type(ctx, element):
    values = {"i": [-2, 1], "u": [3, 1]}.get(element[0], [0.5, 2.0])
    array = np.array(values, getattr(ml_dtypes, ELEMENTS[element], ELEMENTS[element]))
    check(ctx.parse_attribute(f"dense<{values}> : tensor<2x{element}>"), array)


@pytest.mark.parametrize(
    ("text", "array"),
    [
        ("[true, false]> : tensor<2xi1", np.array([7, 0], np.uint8).view(bool)),
        ("[true, false]> : tensor<2xui1", np.array([1, 0], ml_dtypes.uint1)),
        ("[true, false]> : tensor<2xsi1", np.array([-1, 0], ml_dtypes.int1)),
        ("[-1, 2]> : tensor<2xi4", np.array([-1, 2], np.int8).view(ml_dtypes.int4)),
        ("(1.0, 2.0)> : tensor<complex<f16>", np.array(1 + 2j, ml_dtypes.complex32)),
        ("(1.0, 2.0)> : tensor<complex<bf16>", np.array(1 + 2j, ml_dtypes.bcomplex32)),
        ("(1.0, 2.0)> : tensor<complex<f32>", np.array(1 + 2j, np.complex64)),
        ("(1.0, 2.0)> : tensor<2xcomplex<f64>", np.full(2, 1 + 2j)),
        ("> : tensor<2x0xf32", np.zeros((2, 0), np.float32)),
        ("[[0, 2], [1, 3]]> : tensor<2x2xi64", np.arange(4).reshape(2, 2).T),
        ("[4, 2, 0]> : tensor<3xi64", np.arange(5)[::-2]),
        ("[[0, 1], [0, 1]]> : tensor<2x2xi64", np.broadcast_to(np.arange(2), (2, 2))),
    ],
)
def test_layouts(ctx, text, array):
    check(ctx.parse_attribute(f"dense<{text}>"), array)


@pytest.mark.parametrize("dtype", ["i4", "f8", "c8"])
def test_byte_order(dtype):
    assert Dense.from_numpy(np.array([1, 2], f">{dtype}")).to_numpy().tolist() == [1, 2]


def test_long_doubles():
    array = np.array([1.5, 1], np.longdouble) / 3
    attribute = Dense.from_numpy(array)
    assert attribute.floats()[0] == 0.5
    check(attribute, array)
    check(Dense.from_numpy(array * 1j), array * 1j)


def test_reading_copies_nothing_and_writing_copies():
    array = np.arange(6.0).reshape(2, 3)
    attribute = Dense.from_numpy(array)
    array[0, 0] = 9
    view = np.asarray(attribute)
    assert view[0, 0] == 0 and np.shares_memory(view, np.frombuffer(attribute.data))
    assert np.array(attribute).flags.writeable
    assert np.asarray(attribute, np.int8).tolist() == [[0, 1, 2], [3, 4, 5]]


def test_a_splat_is_never_written_out(ctx):
    ones = ctx.parse_attribute("dense<1.0> : tensor<1000000x1000000xf32>")
    assert ones.to_numpy()[-1, -1] == 1 and Dense.from_numpy(ones.to_numpy()) is ones
    assert ctx.parse_attribute("dense<1> : tensor<0xi8>").to_numpy().shape == (0,)


@pytest.mark.parametrize(
    ("type_", "dtype"),
    [("vector<2xindex>", "int64"), ("tensor<2xsi8>", "int8"), ("tensor<2xbf16>", "bfloat16")],
)
def test_a_type_of_ones_own(ctx, type_, dtype):
    array = np.array([1, 2], dtype)
    attribute = Dense.get(array, ctx.parse_type(type_))
    assert str(attribute.type) == type_ and attribute.to_numpy().tobytes() == array.tobytes()
    assert attribute.to_numpy().dtype == array.dtype


def test_dense_arrays(ctx):
    check(ctx.parse_attribute("array<i32: 1, -2>"), np.array([1, -2], np.int32))
    check(ctx.parse_attribute("array<i1: true, false>"), np.array([True, False]))
    check(ctx.parse_attribute("array<i64>"), np.array([], np.int64))
    check(ctx.parse_attribute("array<f32: 1.5>"), np.array([1.5], np.float32))
    check(ctx.parse_attribute("array<f64>"), np.array([]))
    nan = np.array([0x7F800001], np.uint32).view(np.float32)
    assert np.asarray(builtin.DenseFloatArrayAttr.from_numpy(nan)).tobytes() == nan.tobytes()


def test_resources(ctx):
    module, array = ctx.parse(""), np.array([[1, 2]], np.int16)
    module.attributes["t.w"] = builtin.DenseResourceAttr.from_numpy(array, "w")
    assert 'w: "0x0200000001000200"' in str(module)
    again = ctx.parse(str(module)).attributes["t.w"]
    assert np.asarray(again).tolist() == [[1, 2]]
    assert np.shares_memory(again.to_numpy(), np.frombuffer(again.resource.data, np.uint8))
    again.resource.data = b"\1\0"
    with pytest.raises(IRError, match="takes 4 byte"):
        again.to_numpy()


def test_constructors_and_setters(ctx, d):
    array = np.array([1, 2], np.float32)
    dense = Dense.from_numpy(array)
    op = d.XOp(dense=array, any=array, sizes=np.arange(2), list=np.arange(2))
    assert op.dense is op.any is arith.ConstantOp(array).value is dense
    assert (op.sizes, str(op.list_attr)) == ((0, 1), "[0, 1]")
    op.dense = array + 1
    assert op.dense.floats() == (2, 3)
    table = d.TableAttr.get(np.array([2]), array)
    assert (table.shape, table.values) == ((2,), dense)
    other = Context()
    assert Dense.from_numpy(array, context=other).context is other


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda c: Dense.from_numpy(np.array(["a"])), "no element type"),
        (lambda c: Dense.from_numpy([[1], [1, 2]]), "is no array"),
        (lambda c: Dense.from_numpy(np.ma.array([1, 2], mask=[0, 1])), "masked"),
        (lambda c: Dense.get(np.ones(2, "i4"), c.parse_type("tensor<2xf32>")), "of int32"),
        (lambda c: Dense.get(np.ones(1), c.parse_type("tensor<2xf64>")), "1 item"),
        (lambda c: Dense.get(np.ones((1, 2)), c.parse_type("tensor<2x1xf64>")), "shape"),
        (lambda c: builtin.DenseArrayAttr.from_numpy(np.ones(2)), "no integer"),
        (lambda c: builtin.DenseFloatArrayAttr.from_numpy(np.eye(2)), "one dimension"),
        (lambda c: c.parse_attribute("dense<1> : tensor<i24>").to_numpy(), "no type for"),
        (lambda c: c.parse_attribute("dense_resource<w> : tensor<i8>").to_numpy(), "no data"),
    ],
)
def test_refusals(ctx, use, message):
    with pytest.raises(IRError, match=message):
        use(ctx)


@pytest.mark.parametrize("missing", ["numpy", "ml_dtypes"])
@pytest.mark.parametrize(
    ("origin", "advice"),
    [
        ({}, 'pip install ".[numpy]"` in a clone'),
        ({"url": "file:///src/irdef"}, "pip install 'irdef[numpy] @ file:///src/irdef'"),
    ],
)
def test_without_the_extra(ctx, monkeypatch, tmp_path, missing, origin, advice):
    installed = tmp_path / "irdef-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: irdef\nVersion: 1\n")
    (installed / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ImportError, match=f"needs {missing}") as caught:
        ctx.parse_attribute("dense<1.0> : tensor<bf16>").to_numpy()
    assert advice in str(caught.value)
