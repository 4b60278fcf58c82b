"""Plain values for attributes, defaults, and expressions with no value outside the verifier."""

import subprocess
import sys

import pytest

from irdef.dialects import builtin
from irdef.runtime import Block, Context, IRError, ValidationError, VerifyError

SPEC = """
dialect d;
profile wide;
type t { param a: I8Attr = 255; param f: F32Attr = 0.1; }
attr a { param a: I8Attr = 255; param f: F32Attr = 0.1; }
op grouped {
  attr a: I8Attr = 255;
  attr f: F32Attr = 0.1;
  attr z: Optional<F16Attr> = 0;
  attr fs: Optional<F32ArrayAttr> = [0.1];
  format "(`a` $a^)? (`f` $f^)? (`z` $z^)? (`fs` $fs^)? attr-dict";
}
op listed { attr a: I8Attr = 255; attr f: F32Attr = 0.1; format "attr-dict"; }
op spelled { attr f: F32Attr = 0.1; format "$f attr-dict"; }
op plain {
  attr byte: Optional<I8Attr>;
  attr items: Optional<ArrayAttr>;
  attr rows: Optional<DictArrayAttr>;
}
op lists {
  operand xs: Variadic<AnyType>;
  operand groups: VariadicOfVariadic<AnyType, sizes>;
  operand at: Mixed<index, static_at>;
}
op steps {
  operand at: Mixed<index, static_at>;
  attr static_at: DenseI32ArrayAttr;
  format "$at attr-dict";
}
op named { attr n: I64Attr; result r: i1; name r = f"v{floordiv(4, n)}"; format "$n attr-dict"; }
op low { operand x: AnyType; validate wide or rank(x.type) < 2; }
op narrow { validate not wide; }
"""


@pytest.fixture
def d(load_spec):
    module = load_spec(SPEC)
    with Context(module):
        yield module


def reprinted(text):
    return str(Context.current().parse(text)).splitlines()[1].strip()


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("d.grouped", "d.grouped"),
        ("d.grouped a 255 f 0.1 z 0.0 fs [0.1 : f32]", "d.grouped"),
        ("d.grouped a 1 z -0.0", "d.grouped a 1 z -0.000000e+00"),
        ("d.listed {a = -1 : i8, f = 0.1 : f32}", "d.listed"),
        ("d.spelled 0x7F800001", "d.spelled 0x7F800001"),
    ],
)
def test_a_default_is_compared_as_the_attribute_that_it_makes(d, text, printed):
    assert reprinted(text) == printed


def test_a_parameter_at_a_rounded_default_is_left_out(d):
    assert (str(d.TType.get()), str(d.AAttr.get())) == ("!d.t<>", "#d.a<>")
    assert d.TType.get(a=-1, f=0.1) is d.TType.get() is Context.current().parse_type("!d.t<>")


def test_plain_values_stand_for_the_items_of_an_array(d):
    op = d.PlainOp(items=[1, "a", [True]], rows=[{"k": 2.0}])
    assert str(op.items_attr) == '[1, "a", [true]]'
    assert str(op.rows_attr) == "[{k = 2.000000e+00 : f64}]"


@pytest.mark.parametrize(("name", "value"), [("byte", 256), ("items", 3), ("items", [None])])
def test_a_bad_value_names_its_attribute(d, name, value):
    with pytest.raises(VerifyError, match=f"`{name}` must be"):
        d.PlainOp(**{name: value})
    with pytest.raises(VerifyError, match=f"`{name}` must be"):
        setattr(d.PlainOp(), name, value)


def test_none_empties_a_list_of_operands(d):
    (x,) = Block(Context.current().parse_type("index")).arguments
    op = d.ListsOp([x], [[x]], [x, 1])
    op.xs = op.groups = op.at = None
    op.verify()
    assert (op.xs, op.groups, op.at, x.has_uses) == ((), (), (), False)


def test_a_name_with_no_value_prints_as_a_number(d):
    assert (reprinted("d.named 2"), reprinted("d.named 0")) == ("%v2 = d.named 2", "%0 = d.named 0")


def test_a_validate_rule_with_no_answer_names_the_profiles_that_allow_the_op(d):
    op = d.LowOp(*Block(Context.current().parse_type("tensor<*xf32>")).arguments)
    with pytest.raises(ValidationError, match="has no rank; it is allowed under wide"):
        op.validate([])


def test_the_module_passes_ruff_at_either_line_length(d):
    for length in (88, 100):
        options = ["--isolated", "--select=E713,I", f"--line-length={length}", d.__file__]
        done = subprocess.run(
            [sys.executable, "-m", "ruff", "check", *options], capture_output=True
        )
        assert done.returncode == 0, done.stdout


def test_a_mixed_list_can_keep_32_bit_integers(d):
    x = Block(builtin.IndexType.get()).arguments[0]
    op = d.StepsOp([7, x])
    assert op.at == (7, x)
    assert str(op.attributes["static_at"]) == "array<i32: 7, -2147483648>"
    assert reprinted("d.steps [-1, 2]") == "d.steps [-1, 2]"
    with pytest.raises(VerifyError, match="31 bits"):
        d.StepsOp([2**31])


def test_a_bit_prints_under_each_of_its_names(load_spec):
    d = load_spec("dialect d; flags F { a, b, c = b } attr t { param f: F; }")
    context = Context(d)
    assert str(context.parse_attribute("#d.t<c>")) == '#d.t<"b|c">'
    assert str(context.parse_attribute('#d.t<"b|a">')) == '#d.t<"a|b|c">'


@pytest.mark.parametrize(
    "statements", ["param t: AnyInteger;", "local t: AnyInteger = integer(n);"]
)
def test_a_let_reads_only_what_meets_its_constraint(load_spec, statements):
    format_ = 'format "`<` $t let($n = t.width) `>`";'
    d = load_spec(f"dialect d; attr r {{ param n: int; {statements} {format_} }}")
    assert Context(d).parse_attribute("#d.r<i3>").n == 3
    with pytest.raises(IRError, match="`t` must be `AnyInteger`"):
        Context(d).parse_attribute("#d.r<index>")
