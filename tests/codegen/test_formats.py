"""Each element of the format language prints as ODS would have it, and reads back."""

import math
from pathlib import Path

import pytest

import irdef
from irdef.dialects import builtin, func
from irdef.runtime import Block, Context, IRError, VerifyError

forms = irdef.load(Path(__file__).with_name("specs") / "forms.irdef")
ARGUMENTS = "%arg0: i32, %arg1: i1, %arg2: !forms.quiet, %arg3: !forms.quiet<n = 2>"


@pytest.fixture
def ctx():
    with Context(forms, func) as context:
        yield context


def printed(ctx, body, ending="return"):
    """The lines of a function's body, which are the same after a trip through the generic form."""
    module = ctx.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\n{ending}\n}}")
    text = str(module)
    assert str(ctx.parse(module.to_text(generic=True))) == str(ctx.parse(text)) == text
    lines = text.rstrip().splitlines()[2 : -3 if ending else -2]
    return "\n".join(line.removeprefix("    ") for line in lines)


@pytest.mark.parametrize(
    "line",
    [
        'forms.enums "+", a',
        'forms.enums "a-b", "" or top',
        'forms.enums top, "ab" wrap<nsw, nuw>',
        'forms.enums zero, "ab|c|high" wrap<nuw> or "+"',
        "forms.enums zero, high",
        "forms.stripped and #forms.typed<1> : i8, %arg2 <0> : !forms.quiet",
        "forms.stripped <255> and #forms.typed<1>, %arg3 <0> : <n = 2>",
        'forms.values true 1.500000e+00 "a\\22b", @"a b" @c [1, -2] [3] (i1) -> i8',
        'forms.values false 0x7FC00000 "", @a @"9" [] [] i1 {z}',
        "forms.defaults",
        'forms.defaults stored -9223372036854775808 unstored -0.000000e+00 list [0] {hidden = ""}',
        "forms.lists[ : ] -> ()",
        "%0:2 = forms.lists[%arg0, %arg1 : i32, i1] groups (), (%arg1) : (), (i1) -> (i8) and f32",
        "forms.even() %arg1() : ()",
        "%0:2 = forms.even(%arg0) %arg1(%arg0) : (i8, i16)",
        "%0 = forms.whole(%arg0, %arg1) <{n = 1 : i64, operandSegmentSizes = array<i32: 1, 0, 1>}>"
        " {z} : (i32, i1) -> i8",
        "forms.regions({\n})",
        "forms.regions attributes {z}({\n}, {\n^bb0(%arg4: i1):\n})",
    ],
)
def test_an_op_prints_as_it_was_written(ctx, line):
    assert printed(ctx, line) == line


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ('forms.enums "zero", "b | a" wrap #forms.wrap<none>', 'forms.enums zero, "ab"'),
        ("forms.defaults stored 1 unstored 0.0 list []", "forms.defaults"),
        ('forms.defaults {stored = 2, hidden = "h"}', "forms.defaults stored 2"),
        (
            "forms.stripped #forms.info<1> and #forms.typed<1>, %arg3 #forms.info<2> : <n = 2>",
            "forms.stripped <1> and #forms.typed<1>, %arg3 <2> : <n = 2>",
        ),
        ('forms.branches fast note "n" slow', 'forms.branches fast note "n" slow\n'),
        ('forms.branches careful quick attributes {note = "n"}', None),
    ],
)
def test_other_spellings_and_attributes_whose_group_is_left_out(ctx, written, normal):
    assert printed(ctx, written).split() == (normal or written).split()


def test_successors_and_custom_directives(ctx):
    body = (
        "forms.switch ^bb1[^bb2, ^bb1]\n"
        "^bb1: forms.everywhere ^bb2, ^bb3\n"
        "^bb2: forms.custom %arg0 as i32 if %arg1 then 10 [1, 2] {\n} ^bb3\n"
        "^bb3: forms.custom %arg0 as i32 0 [] {\n} ^bb4\n"
        "^bb4: forms.switch ^bb4[]"
    )
    text = printed(ctx, body, ending="")
    assert all(line.rpartition(": ")[2] in text for line in body.splitlines())
    custom = next(ctx.parse(f"func.func @f({ARGUMENTS}) {{ {body} }}").walk(forms.CustomOp))
    assert (custom.n, custom.more) == (10, (11, 12))


@pytest.mark.parametrize(
    "text",
    [
        '!forms.all<-1, 2.500000e+00, true, "\\0A", @"a b", "+", "a|c", ?, [[]], <i1>, 3 : i64>',
        '!forms.all<0, 0xFFF8000000000001, false, "", @a, top, ab, 4, [], <i1>, 0 : i64>',
        "!forms.quiet",
        "!forms.quiet<scale = -0.000000e+00>",
        "!forms.quiet<n = 1" + "0" * 5000 + ">",
        "!forms.ordered<1>",
        '!forms.ordered<1, "y">',
        '!forms.ordered<1, <i1>, "y">',
        "!forms.listed<[] () plain>",
        "!forms.listed<[0x?x4] (i1, () -> ()) mode zero>",
    ],
    ids=lambda text: text[:40],
)
def test_a_type_prints_as_it_was_written(ctx, text):
    assert str(ctx.parse_type(text)) == text


@pytest.mark.parametrize(
    "text",
    ["#forms.wrap<none>", "#forms.wrap<nsw, nuw>", '#forms<sign "a-b">', "#forms.typed<1> : i8"],
)
def test_an_attribute_prints_as_it_was_written(ctx, text):
    assert str(ctx.parse_attribute(text)) == text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("forms.enums minus, a", "a case of Sign"),
        ('forms.enums zero, "a|d"', "a case of Bits"),
        ('"forms.enums"() <{sign = 7 : i8, bits = 0 : i32}> : () -> ()', "attribute `sign`"),
        ('"forms.enums"() <{sign = 0 : i8, bits = 8 : i32}> : () -> ()', "attribute `bits`"),
        ('"forms.enums"() <{sign = 0 : i8}> : () -> ()', "`bits` is missing"),
        ('"forms.defaults"() <{other = 1}> : () -> ()', "other"),
        ("forms.defaults stored 2 {stored = 3}", "twice"),
        ("forms.defaults stored 18446744073709551616", "i64"),
        ("forms.stripped and #forms.typed<1>, %arg2 <256> : !forms.quiet", "UInt<8>"),
        ("forms.even(%arg0, %arg0) %arg1() : ()", "one length"),
        ("%0 = forms.even() %arg1() : (i8)", "one length"),
        ("forms.lists[%arg0 : ] -> ()", "type"),
        ("forms.lists[ : ] {operandSegmentSizes = array<i32: 1, 0>} -> ()", "operandSegmentSizes"),
        ("%0 = forms.whole(%arg0) <{n = 1}> : (i32) -> i8", "operandSegmentSizes"),
        ("%0 = builtin.unrealized_conversion_cast to !forms.quiet<n = 1, n = 2>", "twice"),
        ("%0 = builtin.unrealized_conversion_cast to !forms.ordered<1,>", "expected"),
    ],
)
def test_bad_text_is_refused_at_its_place(ctx, line, message):
    with pytest.raises(IRError, match=message) as caught:
        printed(ctx, line)
    assert caught.value.location.line == 2


def test_equal_lists_store_no_sizes(ctx):
    word, bit = Block(ctx.parse_type("i32"), ctx.parse_type("i1")).arguments
    op = forms.EvenOp([word], bit, [word], x_types=[bit.type], y_types=[word.type])
    assert (dict(op.attributes), op.mid, op.y[0].type) == ({}, bit, word.type)
    with pytest.raises(VerifyError, match="one length"):
        op.a = []
    assert list(op.operands) == [word, bit, word]


def test_groups_and_results_keep_their_sizes(ctx):
    (word,) = Block(ctx.parse_type("i32")).arguments
    op = forms.ListsOp([], [[word], []], last_type=word.type)
    op.groups = [[], [word, word], [word]]
    op.verify()
    assert (op.groups, op.group_sizes, op.outs) == (((), (word, word), (word,)), (0, 2, 1), ())
    assert str(op.attributes["resultSegmentSizes"]) == "array<i32: 0, 1>"


def test_a_default_is_stored_unless_it_is_optional(ctx):
    op = forms.DefaultsOp()
    assert sorted(op.attributes) == ["hidden", "list", "stored"]
    assert (op.stored, op.unstored, op.unstored_attr, op.list) == (1, 0.0, None, ())
    op.stored = None
    assert (op.stored, str(op).strip()) == (1, "forms.defaults")


def test_parameters_are_never_merged(ctx):
    other_nan = builtin.FloatAttr.from_bits(0x7FF8000000000001, ctx.parse_type("f64")).value
    scales = [0.0, -0.0, math.nan, other_nan, 1.0]
    assert len({forms.QuietType.get(scale=each) for each in scales * 2}) == len(scales)
    assert forms.QuietType.get(1, 1) is forms.QuietType.get(1, 1.0)
    for wrong in (True, 1.0, "1", None, [1], {}):
        with pytest.raises(VerifyError):
            forms.QuietType.get(wrong)


def test_two_dialects_may_each_have_an_enum_of_one_name(load_spec):
    one, other = (
        load_spec(
            f"dialect {name}; flags Flags {{ {name} }} op o {{ attr f: Flags; "
            'format "$f attr-dict"; }'
        )
        for name in "ab"
    )
    assert "a.o a\n  b.o b" in str(Context(one, other).parse("a.o a b.o b"))


def test_a_directive_is_given_only_types_that_meet_their_constraint(tmp_path):
    (tmp_path / "wide.irdef").write_text("""
        dialect wide { hooks ".wide_hooks"; }
        directive Width(t: AnyInteger | AnyFloat);
        op number {
          result r: AnyInteger | AnyFloat;
          format "type($r) custom<Width>(ref(type($r))) attr-dict";
        }
    """)
    (tmp_path / "wide_hooks.py").write_text(
        "def width_parse(parser, t): assert parser.integer() == t.width\n"
        "def width_print(printer, t): printer.write(str(t.width))\n"
    )
    context = Context(irdef.load(tmp_path / "wide.irdef"))
    assert "wide.number f16 16" in str(context.parse("%0 = wide.number f16 16"))
    with pytest.raises(VerifyError, match=r"result `r` must be .* but is index"):
        context.parse("%0 = wide.number index 64")
