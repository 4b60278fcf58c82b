"""Nothing is lost: metadata, the elements of splats, NaN payloads, and unloaded dialects."""

import struct

import pytest

import irdef
from irdef.dialects import arith, builtin, memref
from irdef.runtime import Context, IRError

TAIL = '\n{-# external_resources: { tool: { key: "%s" } } #-}'
BLOB = """"x.a"() {a = dense_resource<w> : tensor<1xi8>} : () -> ()
{-# dialect_resources: { builtin: { w: "0x01000000%s" } } #-}"""


@pytest.fixture
def ctx():
    return Context(arith, memref, allow_unregistered=True)


def test_metadata_stays_with_its_module(ctx):
    one, plain, two = (ctx.parse(text) for text in ("module {}" + TAIL % "1st", "", TAIL % "2nd"))
    assert ["1st" in str(each) for each in (one, one.clone(), plain, two)] == [1, 1, 0, 0]
    assert "2nd" not in str(one)
    plain.regions[0].entry.append(one)
    plain.regions[0].entry.append(two)
    text = str(plain)
    assert 'key: "1st",\n      key: "2nd"' in text
    assert str(ctx.parse(text)) == text


def test_a_moved_op_takes_its_blob_along(ctx):
    one, two = ctx.parse(BLOB % "AA"), ctx.parse(BLOB % "BB" + TAIL % "2nd")
    two.regions[0].entry.first.move_after(one.regions[0].entry.first)
    again = ctx.parse(str(one)).regions[0].entry.operations
    assert [op.attributes["a"].resource.data for op in again] == [b"\xaa", b"\xbb"]
    assert "2nd" not in str(one)
    assert "0x01" not in str(two)


def test_a_splat_gives_every_element(ctx):
    threes = ctx.parse_attribute("dense<[3, 3, 3]> : tensor<3xi32>").integers()
    assert threes == (3, 3, 3) == tuple(threes)
    assert threes != (3,)
    assert hash(threes) == hash((3, 3, 3))
    assert ctx.parse_attribute("dense<3> : tensor<0xi32>").integers() == ()
    assert ctx.parse_attribute('dense<"a"> : tensor<2x!x.s>').strings() == ("a", "a")
    with pytest.raises(IndexError):
        threes[3]


def test_a_splat_is_not_spelled_out(ctx):
    huge = ctx.parse_attribute("dense<(1.0, 2.0)> : tensor<1000000x1000000xcomplex<f32>>")
    values = huge.floats()
    assert (len(values), values[-1], values[1:4]) == (2 * 10**12, 2.0, (2.0, 1.0, 2.0))
    assert (len(values[1::2]), values[1::2][10**11]) == (10**12, 2.0)
    assert 3.0 not in values
    assert values == huge.floats()
    assert builtin.DenseElementsAttr.of_floats(values, huge.type) is huge


@pytest.mark.parametrize(
    ("element", "data"),
    [("i4", b"\x64"), ("i1", b"\2"), ("ui12", b"\0\x10"), ("f4E2M1FN", b"\x10"), ("i0", b"\1")],
)
def test_raw_elements_must_fit(ctx, element, data):
    with pytest.raises(IRError, match="must be 0"):
        builtin.DenseElementsAttr.get(data, ctx.parse_type(f"tensor<1x{element}>"))


def test_padding_in_hex_text_is_no_part_of_the_value(ctx):
    plain = ctx.parse_attribute("dense<[-2, 1]> : tensor<2xi4>")
    assert ctx.parse_attribute('dense<"0xFE01"> : tensor<2xi4>') is plain


@pytest.mark.parametrize(
    ("bits", "name"),
    [
        ("0x7FA00001", "f32"),
        ("0xFFC00002", "f32"),
        ("0x7C01", "f16"),
        ("0xFF81", "bf16"),
        ("0x7FF0000000000001", "f64"),
        ("0x7D", "f8E5M2"),
    ],
)
def test_a_nan_keeps_its_payload_as_a_python_float(ctx, bits, name):
    one = ctx.parse_attribute(f"{bits} : {name}")
    assert str(builtin.FloatAttr.get(one.value, one.type)) == f"{bits} : {name}"
    dense = ctx.parse_attribute(f"dense<[{bits}, 1.0]> : tensor<2x{name}>")
    assert builtin.DenseElementsAttr.of_floats(dense.floats(), dense.type) is dense
    array = ctx.parse_attribute(f"array<{name}: {bits}>")
    assert builtin.DenseFloatArrayAttr.get(array.values, one.type) is array


def test_a_payload_that_does_not_fit_leaves_a_nan(ctx):
    (low,) = struct.unpack(">d", bytes.fromhex("7FF0000000000001"))
    assert builtin.FloatAttr.get(low, ctx.parse_type("f32")).bits == 0x7FC00000


@pytest.mark.parametrize(
    "text",
    [
        "memref<4xf32, #far.space<local>>",
        "memref<*x!far.t, #far.space>",
        "memref<4xf32, strided<[1]>, #far.space>",
        "memref<4xf32, #far.layout, #far.space>",
        "memref<4xf32, #far.layout, 1>",
        "memref<4xf32, #far.layout, 0>",
        "vector<4x!far.t>",
    ],
)
def test_an_unloaded_dialect_may_implement_builtin_interfaces(ctx, text):
    assert str(ctx.parse_type(text)) == text


def test_an_unloaded_dialect_may_have_elements(ctx):
    ctx.parse("%0 = arith.constant #far.elements : tensor<2xi8>")
    assert "= #far.e\n" in str(ctx.parse("memref.global @g : memref<2xi8> = #far.e"))
    with pytest.raises(IRError):
        ctx.parse("%0 = arith.constant #far.elements : i8")


def test_an_unloaded_dialect_may_implement_the_interfaces_of_a_spec(tmp_path):
    (tmp_path / "d.irdef").write_text("""dialect d;
        interface type Pointer;
        interface attr Tag;
        interface type Sized { param size: int; }
        type box { param item: Pointer; }
        op make {
          attr tag: Optional<Tag>; result r: Pointer;
          format "(`tag` $tag^)? attr-dict `as` type($r)";
        }
        op cast { attr tag: Tag; result r: AnyType; format "attr-dict $tag `:` type($r)"; }
        op many { result rs: Variadic<TensorOf<Pointer | f32>>; }
        op rule { result r: AnyType; require r.type is Pointer; }
        op other { result r: AnyType; require r.type is not Pointer; }
        op sized { result r: Sized; require r.type.size > 0; }""")
    d = irdef.load(tmp_path / "d.irdef")
    ctx = Context(d, allow_unregistered=True)
    text = """%0 = d.make tag #far.tag<1> as !far.t
        "d.many"() : () -> tensor<2x!far.t>
        "d.cast"() <{tag = #far.tag}> : () -> i8
        "d.rule"() : () -> !far.t
        "d.other"() : () -> !far.t
        "x.a"() : () -> !d.box<!far.t>"""
    module = ctx.parse(text)
    assert str(ctx.parse(str(module))) == str(module)
    make = next(module.walk(d.MakeOp))
    assert d.MakeOp(r_type=make.r.type, tag=make.tag).tag is make.tag
    for bad in ('"d.rule"() : () -> i8', '"d.make"() : () -> i8', '"d.sized"() : () -> !far.t'):
        with pytest.raises(IRError):
            ctx.parse(bad)
