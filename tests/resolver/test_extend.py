"""`extend`, and the file beside a spec that holds its extensions."""

import json
from pathlib import Path

import pytest

import irdef
from irdef.fmt import format_spec
from irdef.resolver import Resolver
from irdef.runtime import Context, IRError

SPEC = """\
dialect d;

constraint Operand = AnyType;

template Unary<T> {
  /// What goes in.
  operand a: T;
  operand b: i1;
  format "$a `,` $b attr-dict `:` type($a)";
}

op aten.neg: Unary<Operand>;
op aten.nn.abs: Unary<Operand>;

op other {
  operand a: AnyType;
  attr n: I64Attr = 1;
  fn cost() -> int = 1;
  format "$a attr-dict `:` type($a)";
}

type cell { param n: int; }
attr tag { param n: int; }
type kept { traits KeptAsWritten; }
attr kept { traits KeptAsWritten; param type: SelfType<AnyType> = none; }
"""
SHARED = 'extend op aten.* { format "operands attr-dict `:` type(operands)"; }'
VALUES = '%0:3 = "x.values"() : () -> (f32, i1, i32)\n'


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(extension, spec=SPEC, **others):
        for name, text in {"d": spec, "d.extend": extension, **others}.items():
            Path(f"{name}.irdef").write_text(text, encoding="utf-8", newline="")

    return write


def read(text, name="d.irdef"):
    """The last op, as it is printed."""
    module = Context(irdef.load(name), allow_unregistered=True).parse(VALUES + text)
    module.verify()
    return module.to_text().splitlines()[-2].strip()


@pytest.fixture
def findings(run_irdef):
    def findings(*paths):
        return json.loads(run_irdef("lint", *(paths or ["d.irdef"]), "--format=json").stdout)

    return findings


def holding(thing):
    return f'"x.hold"() {{a = {thing}}} : () -> ()'


NEG, ABS = "d.aten.neg %0#0, %0#1 : f32", "d.aten.nn.abs %0#0, %0#1 : f32"
OTHER = "d.other %0#0 : f32"


@pytest.mark.parametrize(
    ("extension", "accepted", "refused"),
    [
        (SHARED, [f"{NEG}, i1", f"{ABS}, i1", OTHER], [NEG]),
        (f"\ufeff// é\r\n{SHARED}\r\n", [f"{NEG}, i1"], [NEG]),
        ("extend op *.neg, other { require a.type is AnyInteger; }", [ABS], [NEG, OTHER]),
        ("extend op aten.neg { operand a: AnyInteger; }", [ABS], [NEG]),
        ("extend op aten.neg { operand a: AnyFloat; }", [NEG], []),
        ("extend op other { attr m: I64Attr; }", ["d.other %0#0 {m = 1 : i64} : f32"], [OTHER]),
        ("constraint Operand = AnyInteger;", [OTHER], [NEG, ABS]),
        ("extend template Unary { require a.type is T & AnyInteger; }", [OTHER], [NEG, ABS]),
        (
            'extend template Unary { format "$b `of` $a attr-dict `:` type($a)"; }',
            ["d.aten.neg %0#1 of %0#0 : f32"],
            [NEG],
        ),
        (
            'template Unary<T> { operand x: T; format "$x attr-dict `:` type($x)"; }',
            ["d.aten.neg %0#0 : f32"],
            [NEG],
        ),
        (
            'template Bare { format "`(` $a `)` attr-dict type($a)"; } extend op other: Bare;',
            ["d.other(%0#0) f32"],
            [OTHER],
        ),
        (
            f'extend op aten.neg {{ format "$b $a attr-dict `:` type($a)"; }} {SHARED}',
            ["d.aten.neg %0#1 %0#0 : f32", f"{ABS}, i1"],
            [f"{NEG}, i1"],
        ),
        (
            'extend type cell { format "`<` `n` $n `>`"; } extend attr tag { require n > 0; }',
            [holding("!d.cell<n 1>"), holding("#d.tag<1>")],
            [holding("!d.cell<1>"), holding("#d.tag<0>")],
        ),
        ("type fresh; op new { attr t: TypeAttr; }", [holding("!d.fresh")], []),
        (
            'extend type kept { param n: int; format "`<` $n `>`"; }',
            [holding("!d.kept<1>"), holding("#d.kept<any thing>")],
            [holding("!d.kept<any thing>")],
        ),
        (
            "extend attr kept { param n: int; }",
            [holding("#d.kept<1> : i32")],
            [holding("#d.kept<any thing>")],
        ),
        ('extend type kept { require kept_text != "<no>"; }', [holding("!d.kept<a b>")], []),
    ],
)
def test_what_an_extension_changes(write, findings, extension, accepted, refused):
    write(extension)
    assert findings() == []
    assert [read(text) for text in accepted] == accepted
    for text in refused:
        with pytest.raises(IRError):
            read(text)


def test_methods_defaults_traits_and_effects(write, run_irdef):
    write(
        "extend op other { fn cost() -> int = n + 1; attr n: I64Attr = 5; effects read; }"
        "extend op aten.neg { traits Pure; operand a: f32; }"
    )
    text = f"{VALUES}{OTHER}\n{NEG}\n{ABS}"
    module = Context(irdef.load("d.irdef"), allow_unregistered=True).parse(text)
    assert [op.cost() for op in module.walk() if op.NAME == "d.other"] == [6]
    done = run_irdef("opt", "--spec=d.irdef", "--allow-unregistered-dialect", "--cse", stdin=text)
    assert [each for each in (OTHER, NEG, ABS) if each in done.stdout] == [ABS]
    assert "What goes in" in run_irdef("doc", "d.irdef").stdout.split("aten.nn.abs")[0]


def test_hooks_are_added_and_a_format_replaces_one(write, findings):
    Path("mine.py").write_text(
        "from irdef.runtime import VerifyError\n"
        "def o_op_verify(op): raise VerifyError('by the hook')\n"
    )
    spec = 'dialect d { hooks ".gone"; } template T { hook syntax, verify; } op o: T; op p;'
    write('extend dialect d { hooks ".mine"; } extend op o { format "`x` attr-dict"; }', spec)
    assert findings() == []
    with pytest.raises(IRError, match="by the hook"):
        read("d.o x")


def test_it_applies_wherever_the_spec_is_read(write, run_irdef):
    write("", user="dialect user; import d;")
    Path("old").mkdir()
    Path("old/d.irdef").write_text(SPEC)
    assert run_irdef("gen", "user.irdef", "-o", "pkg").returncode == 0
    assert (read(NEG), read(NEG, "user.irdef")) == (NEG, NEG)
    write('import e; extend op aten.neg { require a.type is E, "ints only"; }', e=E)
    for name in "d.irdef", "user.irdef", "d.extend.irdef":
        with pytest.raises(IRError, match="ints only"):
            read(NEG, name)
    assert "out of date" in run_irdef("gen", "user.irdef", "-o", "pkg", "--check").stderr
    assert run_irdef("gen", *Path().glob("*.irdef"), "-o", "pkg").returncode == 0
    assert "nts only" in run_irdef("doc", "d.irdef").stdout
    assert "ints only" in run_irdef("export", "d.irdef", "--to=ods").stdout
    assert "breaks-ir" in run_irdef("breaking", "old/d.irdef", "d.irdef").stdout
    assert run_irdef("sample", "d.irdef", "--op=d.aten.neg").returncode == 0


E = "dialect e; constraint E = AnyInteger;"


@pytest.mark.parametrize(
    ("extension", "code", "place", "advice"),
    [
        ("extend op othr {}", "unmatched-extend", "othr", "use `other`"),
        ("extend op other, x* {}", "unmatched-extend", "x*", "any run of characters"),
        ("extend op d.aten.* {}", "unmatched-extend", "d.aten.*", "use `aten.*`"),
        ("extend op cell {}", "unmatched-extend", "cell", "is a type"),
        ("import arith; extend op arith.addi {}", "unmatched-extend", "arith.addi", "beside"),
        ("extend type !cell {}", "syntax", "!", "no sigil"),
        ("extend constraint Operand = i1;", "syntax", "constraint", "declare it again"),
        ("extend op other { require a.type is; }", "syntax", ";", "expected"),
        ("op other { traits Pure; }", "duplicate-name", "other", "add `extend`"),
        ("dialect d;", "misplaced", "d", "extend dialect d"),
        ("extend op other { param p: int; }", "misplaced", "param p: int;", "it can hold"),
        ("extend op * { require b.type == i1; }", "unknown-name", "b", "as it applies to this"),
        ("extend template Unary { require c; }", "unknown-name", "c", "in this use"),
        ("extend op other { hook verify; }", "missing-hooks", "verify", "extend dialect d"),
        ("extend op other { operand z: i1; }", "missing-from-format", "z", "d.irdef"),
        ("extend op other { attr a: I64Attr; }", "invalid-format", "other", "d.irdef"),
        ("constraint Operand = I64Attr;", "wrong-kind", "Operand", "d.irdef"),
        (
            'extend op other { format "attr-dict"; format "attr-dict"; }',
            "duplicate-name",
            'format "attr-dict";',
            "twice",
        ),
    ],
)
def test_a_mistake_points_at_the_extension(write, findings, extension, code, place, advice):
    write(extension)
    found = findings()
    assert {each["file"] for each in found} == {"d.extend.irdef"}
    first = next((each for each in found if each["code"] == code), None)
    assert first, found
    assert extension[first["column"] - 1 : first["end_column"] - 1] == place
    assert advice in json.dumps(first)
    assert findings(".") == findings("d.extend.irdef") == found


def test_a_mistake_for_many_ops_is_reported_once(write, findings):
    write('extend op aten.* { format "$a attr-dict type($a)"; }')
    assert [f["message"] for f in findings()] == ["the format of `aten.neg` drops the operand `b`"]


def test_a_finished_type_may_stay_provisional(write):
    for more in "", "traits Provisional;":
        write(f"extend type kept {{ param n: int; {more} }}")
        kept = Resolver().resolve(Path("d.irdef")).dialect.types[-1]
        assert ([each.name for each in kept.fields], kept.is_provisional) == (["n"], bool(more))


def test_a_mistake_of_the_spec_stays_there(write, findings):
    write(SHARED + "extend op lost {}", SPEC + "op bad { operand x: Nope; } op lost<;")
    assert {each["file"] for each in findings()} == {"d.irdef"}


def test_an_extension_without_its_spec(write, findings):
    write("", **{"arith.extend": "extend op addi {}"})
    assert [each["code"] for each in findings("arith.extend.irdef")] == ["missing-dialect"]


def test_a_link_to_a_spec_is_extended(write):
    write(SHARED)
    Path("far").mkdir()
    Path("far/d.irdef").symlink_to("../d.irdef")
    assert read(f"{NEG}, i1", "far/d.irdef") == f"{NEG}, i1"


def test_lint_asks_for_no_edit_to_what_is_replaced(write, findings):
    spec = """dialect d;
    constraint Small = i1;
    op o {
      operand a: Small;
      // irdef: allow(redundant-type) as upstream prints it
      format "$a attr-dict `:` type($a)";
    }"""
    extension = 'extend op o { operand a: i8;\nformat "$a attr-dict type($a)"; }'
    write(extension, spec)
    assert [(f["code"], f["file"]) for f in findings()] == [("redundant-type", "d.extend.irdef")]
    write(f"// irdef: allow(redundant-type) mine\n{extension}", spec)
    assert findings() == []


def test_a_rule_blames_the_extension_only_for_what_it_causes(write, findings):
    spec = 'dialect d; op o { operand a: AnyType; format "$a attr-dict `:` type($a)"; }'
    write("extend op o { operand a: i8; }", spec)
    assert [(f["code"], f["file"]) for f in findings()] == [("redundant-type", "d.extend.irdef")]
    write("// irdef: allow(redundant-type) as upstream\nextend op o { operand a: i8; }", spec)
    assert findings() == []
    write("extend op o { traits Pure; }", spec.replace("AnyType", "i8"))
    assert [(f["code"], f["file"]) for f in findings()] == [("redundant-type", "d.irdef")]


def test_a_fix_leaves_shared_text_and_the_spec_alone(write, run_irdef):
    extension = 'extend op aten.* { format "$a $b"; } extend op other { result r: AnyType; }'
    write(extension)
    assert run_irdef("lint", ".", "--fix").returncode == 1
    assert [Path(name).read_text() for name in ("d.irdef", "d.extend.irdef")] == [SPEC, extension]


def test_layout():
    tidy = "extend op aten.*, *_like: T<i1> {\n  traits Pure;\n}\n\nextend type * {}\n"
    assert format_spec("extend  op aten.* ,*_like :T<i1>{traits Pure;}extend type*{ }") == tidy


UNWRITTEN = """dialect d;
directive Both;
op pair { operand a: f32; operand b: i1; format "custom<Both>($a, $b) `(` `)` attr-dict"; }
"""


@pytest.mark.parametrize(
    ("extension", "printed"),
    [
        ("", '"d.pair"(%0#0, %0#1) : (f32, i1) -> ()'),
        ('fragment Both(x, y) { format "`[` $x `,` $y `]`"; }', "d.pair [%0#0, %0#1]()"),
    ],
)
def test_a_format_waits_for_its_directive(write, extension, printed):
    write(extension, UNWRITTEN)
    context = Context(irdef.load("d.irdef"), allow_unregistered=True)
    assert printed in str(context.parse(VALUES + '"d.pair"(%0#0, %0#1) : (f32, i1) -> ()'))


def test_a_type_cannot_wait_for_a_directive(write):
    write("", UNWRITTEN + 'type t { param n: int; format "custom<Both>($n)"; }')
    with pytest.raises(irdef.SpecError, match="not written yet"):
        irdef.load("d.irdef")
