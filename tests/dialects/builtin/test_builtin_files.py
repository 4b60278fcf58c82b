"""What shows only in a whole file: aliases, resources, size and depth."""

import random
import textwrap

import pytest

from irdef.dialects import builtin
from irdef.runtime import Dialect, ParseError

ALIASED = """\
#distinct = distinct[0]<1 : i64>
#map = affine_map<(d0) -> (d0 + 1)>
#set = affine_set<(d0) : (d0 >= 0)>
#distinct1 = distinct[1]<#distinct>
module {
  "x.op"() {a = #distinct1, b = distinct[2]<>, c = memref<4xf32, #map>, d = #set} : () -> ()
}
"""

RESOURCES = """\
module {
  "x.op"() {a = dense_resource<z> : tensor<i32>, b = dense_resource<"a b"> : tensor<i8>} : () -> ()
  "x.op"() {a = dense_resource<elided> : tensor<1xi32>} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      z: "0x0400000001000000",
      "a b": "0x08000000AB"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      "a blob": "0x0400000001",
      empty: "0x00000000",
      note: "line\\0A"
    }
  }
#-}
"""


def op(attribute):
    return f'"x.op"() {{a = {attribute}}} : () -> ()'


@pytest.mark.parametrize("text", [ALIASED, RESOURCES])
def test_file_prints_unchanged(ctx, text):
    assert str(ctx.parse(text)).rstrip() == text.rstrip()
    assert str(ctx.parse(text)).rstrip() == text.rstrip()  # the first reading leaves no trace


@pytest.mark.parametrize("text", [ALIASED, RESOURCES])
def test_mlir_prints_the_file_unchanged(run_mlir, text):
    assert run_mlir(text).stdout.rstrip() == text.rstrip()


def test_a_long_tuple_gets_an_alias(ctx):
    assert str(ctx.parse(op(f"tuple<{', '.join(['i1'] * 17)}>"))).startswith("!tuple = ")
    assert str(ctx.parse(op(f"tuple<{', '.join(['i1'] * 16)}>"))).startswith("module")


def test_a_resource_holds_its_blob(ctx):
    first = ctx.parse(RESOURCES).regions[0].entry.first
    resource = first.attributes["b"].resource
    assert (resource.name, resource.alignment, resource.data) == ("a b", 8, b"\xab")


def test_resources_that_share_a_name_are_told_apart(ctx):
    module, type_ = ctx.parse(""), ctx.parse_type("tensor<1xi8>")
    module.attributes["x.all"] = [
        builtin.DenseResourceAttr.get(builtin.Resource("w", data), type_) for data in (b"1", b"2")
    ]
    assert textwrap.indent('w: "0x0100000031",\nw_1: "0x0100000032"', " " * 6) in str(module)


@pytest.mark.parametrize(
    "marked",
    [
        "‸other: {}",
        'dialect_resources: { ‸other: { a: "0x01000000" } }',
        'dialect_resources: { loaded: { ‸a: "0x01000000" } }',
        "dialect_resources: { builtin: { a: ‸true } }",
        'dialect_resources: { builtin: { a: ‸"0x0100" } }',
        'dialect_resources: { builtin: { a: ‸"0x03000000ab" } }',
        'dialect_resources: { builtin: { a: ‸"0x00000000ab" } }',
        'dialect_resources: { builtin: { a: "0x01000000ab", ‸a: "0x01000000cd" } }',
        "external_resources: { tool: { a: ‸1 } }",
    ],
)
def test_bad_resources_are_refused(ctx, marked):
    ctx.load(Dialect("loaded"))
    with pytest.raises(ParseError, match=f":1:{marked.index('‸') + 5}: error"):
        ctx.parse("{-# " + marked.replace("‸", "") + " #-}")


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("0x3FFB999999999999999999999999999A : f128", None),
        ("sparse<[[1, 1], [1, 1]], [1, 2]> : tensor<2x2xi32>", None),
        ("sparse<[[]], 1> : tensor<i32>", None),
        ("array<index: 1>", None),
        ("tensor<4xf32, array<i32: 1>>", None),
        ("dense<[(true,false), (false,true)]> : tensor<2xcomplex<i1>>", None),
        ("dense<0> : tensor<2xi0>", None),
        ("affine_map<() -> (-9223372036854775807 - 1)>", None),
        ("affine_map<(d0) -> (d0 + 9223372036854775807 + 1)>", None),
        (
            "affine_map<(d0) -> (d0 + ((d0 floordiv 4) * 4 - 1))>",
            "affine_map<(d0) -> (d0 + (d0 floordiv 4) * 4 - 1)>",
        ),
        ("1.0e400 : f4E2M1FN", "6.000000e+00 : f4E2M1FN"),
    ],
)
def test_what_mlir_garbles_is_kept(ctx, text, printed):
    assert str(ctx.parse_attribute(text)) == (printed or text)


@pytest.mark.parametrize(
    "text",
    [
        "dense<[(1, 2), (3, 4)]> : tensor<2xi32>",
        "memref<4xf32, strided<[2]>, strided<[1]>>",
        "-1.0 : f8E8M0FNU",
    ],
)
def test_what_mlir_drops_is_refused(ctx, text):
    with pytest.raises(ParseError):
        ctx.parse_attribute(text)


def test_large_dense_data_reads_as_numbers_and_as_hex(ctx):
    data = random.Random(0).randbytes(100_000)
    type_ = f"tensor<{len(data)}xui8>"
    attr = ctx.parse_attribute(f"dense<{list(data)}> : {type_}")
    assert attr.data == data
    assert str(attr) == f'dense<"0x{data.hex().upper()}"> : {type_}'
    assert ctx.parse_attribute(str(attr)) is attr


def test_huge_integers_keep_their_digits(ctx):
    digits = "7" * 5000
    for text in (f"{digits} : i20000", f"dense<[-{digits}, 1]> : tensor<2xi20000>"):
        assert str(ctx.parse_attribute(text)) == text


NESTINGS = [
    lambda n: "[" * n + "]" * n,
    lambda n: "tuple<" * n + ">" * n,
    lambda n: "{a = " * n + "{}" + "}" * n,
    lambda n: "(" * n + "i1" + ") -> i1" * n,
    lambda n: "memref<" * n + "i1" + ">" * n,
    lambda n: "tensor<i1, " * n + "unit" + ">" * n,
    lambda n: f"dense<{'[' * n}1, 2{']' * n}> : tensor<{'1x' * (n - 1)}2xi8>",
    lambda n: f"affine_map<(d0) -> ({'(' * n}d0{' floordiv 2)' * n} floordiv 2)>",
    lambda n: f"affine_map<(d0, d1) -> (d0{' + d1 + d0' * (n // 2)})>",
]


@pytest.mark.parametrize("nest", NESTINGS)
def test_deep_nesting_prints(ctx, nest):
    assert str(ctx.parse_attribute(nest(400))) == nest(400)


@pytest.mark.parametrize("nest", NESTINGS)
def test_nesting_past_the_limit_is_refused(ctx, nest):
    with pytest.raises(ParseError, match="limit"):
        ctx.parse_attribute(nest(50_000))
