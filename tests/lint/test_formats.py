import pytest

import irdef
from irdef.dialects import func
from irdef.runtime import Context

PRELUDE = """
enum Mode: i32 { fast, slow }
flags Bits: i32 { none = 0, p = 1, q = 2 }
attr info { param n: int; format "`<` $n `>`"; }
attr open { param ns: Separated<int>; format "`of` $ns"; }
op uses { attr m: Mode; attr b: Bits; }
op nop { format "attr-dict"; }
"""
X, XS = "operand x: Optional<i32>;", "operand xs: Variadic<i32>;"
PQ = "attr p: Optional<I64Attr>; attr q: Optional<I64Attr>;"
FOLLOWERS = [
    '%r = "t.op"() : () -> i32',
    '%r:2 = "t.op"() : () -> (i32, i32)',
    '%r, %s, %t, %u, %v, %w = "t.op"() : () -> (i1, i1, i1, i1, i1, i1)',
    '"t.op"() : () -> ()',
    "d.nop",
    "",
]


def op(fields, format_):
    return f'{PRELUDE}op o {{ {fields} format "{format_}"; }}'


@pytest.mark.parametrize(
    ("fields", "format_", "texts"),
    [
        (f"{XS} operand y: i32;", "$xs `,` $y attr-dict", [", %a", " %a, %b", " %a, %b, %a {k}"]),
        (
            f"operand a: i32; {X} operand c: i32;",
            "$a (`,` $x^)? `,` $c attr-dict",
            [" %a, %b", " %a, %b {k}", " %a, %b, %a"],
        ),
        (PQ, "(`,` `p` $p^)? (`,` `q` $q^)? attr-dict", ["", ", p 1", ", q 2", ", p 1, q 2"]),
        (X, "attr-dict ($x^)?", ["", " %a"]),
        (XS, "attr-dict ($xs^ `:` type($xs))?", ["", " %a : i32", " %a, %b : i32, i32"]),
        ("attr s: Optional<StrAttr>;", "attr-dict ($s^)?", ["", ' "t.op"']),
        (
            "attr m: Optional<Mode>;",
            "($m^)? `fast` attr-dict",
            [" fast", " fast fast", " slow fast"],
        ),
        (
            "attr a: Optional<AnyAttr>;",
            "($a^)? `unit` attr-dict",
            [" unit", " unit unit", " [] unit"],
        ),
        ("attr v: Optional<I64Attr>;", "$v attr-dict", ["", " -1"]),
        (
            "attr v: Optional<AnyAttr>; attr ty: TypeAttr;",
            "(`(` $v^ `)`)? `:` $ty attr-dict",
            [" : i32", '("a") : i32'],
        ),
        ("attr a: Optional<#info>;", "($a^)? attr-dict", ["", " <1>"]),
        ("attr a: #info; result r: AnyType;", "$a `:` type($r) attr-dict", [" <1> : i32"]),
        ("attr a: APIntAttr; result r: AnyType;", "$a `:` type($r) attr-dict", [" 1 : i8 : i32"]),
        (f"{PQ} {X}", "oilist(`p` $p | `,` $q) `,` $x `q` attr-dict", [", q", ", 1, %a q"]),
        (X, "attr-dict `{` $x `}`", ["{}", "{%a}", " {k}{%a}"]),
        (
            f"{X} operand y: Optional<i32>; require (x is None) == (y is None);",
            "($x^ `to` $y)? attr-dict",
            ["", " %a to %b"],
        ),
        (
            f"{XS} operand ys: Variadic<i32>; traits SameVariadicOperandSize;",
            "$xs `to` $ys attr-dict",
            [" to", " %a to %b"],
        ),
        (
            "region rs: Variadic<AnyRegion>; require len(rs) > 0;",
            "$rs attr-dict",
            [" {\n} {k}"],
        ),
    ],
)
def test_sound_formats_lint_clean_and_round_trip(findings, tmp_path, fields, format_, texts):
    assert [each for each in findings(op(fields, format_)) if "format" in each.code.value] == []
    context = Context(irdef.load(tmp_path / "d.irdef"), func, allow_unregistered=True)
    for text in texts:
        for follower in FOLLOWERS:
            source = (
                f'"t.wrap"() ({{\n^bb0(%a: i32, %b: i32):\nd.o{text}\n{follower}\n}}) : () -> ()'
            )
            printed = str(context.parse(source)).replace("%arg0", "%a").replace("%arg1", "%b")
            assert f"d.o{text}\n".replace(" ", "") in printed.replace(" ", "")


def test_a_terminator_may_end_in_what_an_op_begins_with(codes):
    fields = "traits Terminator; operand xs: Variadic<AnyType>;"
    assert codes(op(fields, "attr-dict ($xs^ `:` type($xs))?")) == []


@pytest.mark.parametrize(
    ("fields", "format_", "witness", "culprit"),
    [
        (f"{XS} operand ys: Variadic<i32>;", "$xs $ys attr-dict", "`d.o %ys1`", "$xs"),
        ("region r;", "attr-dict $r", "`d.o { }`", "attr-dict"),
        ("attr a: DictionaryAttr;", "attr-dict $a", "`d.o {a = true}`", "attr-dict"),
        ("attr a: AnyAttr; result r: AnyType;", "$a `:` type($r) attr-dict", '"a" : i32`', "$a"),
        ("attr a: SymbolRefAttr;", "$a `:` `:` attr-dict", "`d.o @a : :`", "$a"),
        ("attr u: UnitAttr;", "attr-dict (`return` $u^)?", "`d.o` before `return`", "(`return`"),
        (f"{X} result r: AnyType;", "type($r) `<` $x `>` attr-dict", "!other.type<>", "`<`"),
        ("operand x: i32;", "$x `` `->` attr-dict", "`d.o %x->`", "`->`"),
        ("attr a: #open; attr n: I64Attr;", "$a `,` $n attr-dict", "`d.o of 1, 1`", "$ns"),
    ],
)
def test_ambiguous_formats_have_a_witness(findings, fields, format_, witness, culprit):
    (finding,) = (each for each in findings(op(fields, format_)) if "format" in each.code.value)
    assert (finding.code.value, finding.severity.value) == ("ambiguous-format", "error")
    assert witness in finding.message
    assert finding.primary.span.text.startswith(culprit)
    assert finding.help


@pytest.mark.parametrize(
    ("body", "code", "witness"),
    [
        (
            'param a: Optional<int>; param b: Optional<int>; format "`<` params `>`";',
            "ambiguous-format",
            "`!d.t<1>`",
        ),
        ('param a: int; format "$a `-`";', "ambiguous-format", "`!d<t 1 ->`"),
        ('param a: int; format "`<` $a `)` `>`";', "ambiguous-format", "`!d.t<1)>`"),
        ('param a: Optional<Separated<int>>; format "`<` $a `>`";', "ambiguous-format", "<>`"),
        (
            'param a: int = 0; param b: int = 0; format "(`<` $a^ `,` $b `>`)?";',
            "lossy-format",
            "`b` and yet print `!d.t`",
        ),
    ],
)
def test_formats_of_types(findings, body, code, witness):
    (finding,) = findings(f"type t {{ {body} }}")
    assert finding.code.value == code
    assert witness in finding.message


def test_text_that_goes_on_after_its_brackets_is_wrapped(codes, tmp_path):
    assert codes('type t { param a: int; param b: int; format "`<` $a `>` `<` $b `>`"; }') == []
    context = Context(irdef.load(tmp_path / "d.irdef"))
    assert str(context.parse_type("!d<t<1><2>>")) == "!d<t<1> <2>>"


def test_a_hook_has_the_benefit_of_the_doubt(codes):
    spec = f"""
        dialect d {{ hooks "d_hooks"; }}
        directive Tail(n: int);
        op o {{ {XS} attr n: I64Attr; format "$xs custom<Tail>($n) attr-dict"; }}
    """
    assert codes(spec) == []


def test_a_suppressed_format_still_generates(codes, tmp_path):
    spec = """
        op o {
          region body;
          // irdef: allow(ambiguous-format) the syntax is fixed elsewhere
          format "attr-dict $body";
        }
    """
    assert codes(spec) == []
    assert "d.o {k} {" in str(Context(irdef.load(tmp_path / "d.irdef")).parse("d.o {k} {}"))
