"""Large data: in hex, left out of text, and kept out of messages."""

import random
import tracemalloc

import pytest

from irdef.dialects import arith, builtin
from irdef.runtime import Block, Context, IRError

DIGITS = random.Random(0).randbytes(1_000_000).hex().upper()
TYPE = "tensor<250000xf32>"
LARGE = f'dense<"0x{DIGITS}"> : {TYPE}'
BLOB = f"""%1 = arith.constant dense_resource<w> : {TYPE}
{{-# dialect_resources: {{builtin: {{w: "0x04000000{DIGITS}"}}}} #-}}"""
MIXED = """
module attributes {
  t.list = dense<[1, 2, 3]> : tensor<3xi32>, t.splat = dense<1> : tensor<9xi32>,
  t.text = dense<["a", "b", "c"]> : tensor<3x!t.s>, t.none = dense<> : tensor<0xi8>,
  t.one = sparse<[[0]], [5]> : tensor<9xi32>, t.two = sparse<[[0], [1]], [5, 6]> : tensor<9xi32>,
  t.array = array<i32: 1, 2, 3, 4>, t.inner = tensor<2xf32, dense<[1, 2]> : tensor<2xi8>>,
  t.w = dense_resource<w> : tensor<4xi8>, t.v = dense_resource<v> : tensor<1xi8>,
  t.map = affine_map<(d0) -> (d0)>
} {
  memref.global @g : memref<3xi8> = dense<[1, 2, 3]>
}
{-#
  dialect_resources: {builtin: {w: "0x0100000001020304", v: "0x0100000001"}},
  external_resources: {tool: {a: true, b: "seventeen letters"}, other: {c: "0x0100000001"}}
#-}"""


@pytest.mark.parametrize(
    ("digits", "count", "values"),
    [
        ("0501", 9, [1, 0, 1, 0, 0, 0, 0, 0, 1]),
        ("010001000000000001", 9, [1, 0, 1, 0, 0, 0, 0, 0, 1]),
        ("01FF00", 3, [1, 1, 0]),
        ("01", 3, [1, 0, 0]),
        ("01", 9, [1] * 9),
        ("FF", 9, [1] * 9),
        ("00", 9, [0] * 9),
        ("02", 1, [1]),
    ],
)
def test_one_bit_elements_packed_or_a_byte_each(digits, count, values):
    attribute = Context().parse_attribute(f'dense<"0x{digits}"> : tensor<{count}xi1>')
    assert list(attribute.integers()) == values


def test_one_bit_elements_of_neither_length():
    with pytest.raises(IRError, match="a bit or a byte"):
        Context().parse_attribute('dense<"0x010001"> : tensor<9xi1>')


def test_a_string_may_look_like_hex():
    context = Context(allow_unregistered=True)
    assert context.parse_attribute('dense<"0xab"> : tensor<!t.s>').values == ("0xab",)


def test_large_data_prints_whole_wherever_it_stands(run_irdef):
    other = LARGE.replace(DIGITS, DIGITS[::-1])
    text = f"%0 = arith.constant {{t.a = [{other}, {{b = {LARGE}}}]}} {LARGE}\n{BLOB}"
    printed = Context(arith).parse(text).to_text(debug_info=True)
    assert (printed.count(f'"0x{DIGITS}"'), printed.count(other)) == (2, 1)
    assert printed.count(f'w: "0x04000000{DIGITS}"') == 1
    is_same = run_irdef("opt", "--mlir-print-debuginfo", stdin=printed).stdout == printed + "\n"
    assert is_same


@pytest.mark.parametrize("text", [f"%0 = arith.constant {LARGE}", BLOB], ids=["dense", "blob"])
def test_large_data_is_seldom_copied(run_irdef, tmp_path, text):
    (tmp_path / "in.mlir").write_text(text)
    arguments = "opt", tmp_path / "in.mlir", "-o", tmp_path / "out.mlir"
    run_irdef(*arguments)  # so that imports do not count
    tracemalloc.start()
    try:
        assert run_irdef(*arguments).returncode == 0
        assert tracemalloc.get_traced_memory()[1] < 3.5 * len(text)
    finally:
        tracemalloc.stop()


def test_only_repeated_data_passes_the_size_limit(monkeypatch):
    monkeypatch.setattr("irdef.runtime._uniqued.MAX_EXPANDED_SIZE", 1000)
    generic = f'%0 = "arith.constant"() <{{value = {LARGE}}}> : () -> {TYPE}'
    weights = Context(arith).parse(generic).body.entry.first.value
    assert len(weights.data) == 1_000_000
    with pytest.raises(IRError, match="size limit"):
        builtin.ArrayAttr.get([weights, weights])


def test_limits_of_to_text():
    module = Context(arith).parse(f"%0 = arith.constant {LARGE}\n{BLOB}")
    short = module.to_text(large_elements_limit=249_999, large_resource_limit=2_000_011)
    assert f"dense_resource<__elided__> : {TYPE}" in short and len(short) < 200
    whole = module.to_text(large_elements_limit=250_000, large_resource_limit=2_000_012)
    assert whole.count(DIGITS) == 2
    with pytest.raises(IRError, match="negative"):
        module.to_text(large_elements_limit=-1)


@pytest.mark.parametrize(("elements", "characters"), [(0, 0), (1, 4), (2, 14), (3, 19), (9, 20)])
def test_limits_as_in_mlir(run_irdef, mlir_opt, elements, characters):
    flags = (
        "--allow-unregistered-dialect",
        f"--mlir-elide-elementsattrs-if-larger={elements}",
        f"--mlir-elide-resource-strings-if-larger={characters}",
    )
    assert run_irdef("opt", *flags, stdin=MIXED).stdout == mlir_opt(MIXED, *flags).stdout != ""


def test_a_limit_is_a_count(run_irdef):
    done = run_irdef("opt", "--mlir-elide-elementsattrs-if-larger=-1")
    assert done.returncode == 2 and "invalid count" in done.stderr


@pytest.mark.parametrize(
    "text", [LARGE, f'"{DIGITS}"', f"array<i8: {'1, ' * 9999}1>"], ids=["dense", "string", "array"]
)
def test_reprs_and_messages_are_short(text):
    context = Context(arith, allow_unregistered=True)
    attribute = context.parse_attribute(text)
    op = context.parse(f'%0 = "t.x"() {{a = {text}}} : () -> tensor<f32, {text}>').body.entry.first
    parts = attribute, op, op.attributes, op.results[0], Block(op.results[0].type).arguments
    assert max(len(repr(part)) for part in parts) < 2_100
    for wrong in (
        f'%0 = "arith.constant"() <{{value = {text}}}> : () -> i8',
        f"#a = {text}\nmodule {{}} loc(#a)",
        f"module attributes {{a = distinct[0]<{text}>, b = distinct[0]<1>}} {{}}",
    ):
        with pytest.raises(IRError) as caught:
            context.parse(wrong)
        assert max(len(str(caught.value)), len(repr(caught.value))) < 2_200
