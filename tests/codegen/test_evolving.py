"""A dialect that changes still reads what its earlier versions wrote."""

import json
import re

import pytest

from irdef import dialects
from irdef.rewrite import RewriteError
from irdef.runtime import Context, IRError, ParseError, VerifyError
from irdef.testing import assert_round_trips

# `«old|new»` is how the two versions differ, and `⟦...⟧` is what only the new one declares.
SPEC = """
dialect d;
enum Mode: i32 { «high|up»⟦ formerly high⟧, «low|down»⟦ formerly low formerly "lo w"⟧ = 5, flat }
flags Check { «nan|nnan»⟦ formerly nan⟧, inf }
attr «mode|way»⟦ formerly mode⟧: Mode;
attr checks: Check;
type «word|cell»⟦ formerly word, slot⟧ {
  param «size|width»⟦ formerly size⟧: int = 8;
  param tag: Optional<string>;
}
attr «info|note»⟦ formerly info⟧ {
  param «a|first»⟦ formerly a⟧: int;
  param b: !«word|cell»;
  format "`<` struct(params) `>`";
}
op «shl|shift»⟦ formerly shl, lsl⟧ {
  operand a: !«word|cell»;
  attr «amount|bits»⟦ formerly amount⟧: I64Attr⟦ = 0⟧;
  attr bias: I64Attr;
  result r: !«word|cell»;
  format "$a attr-dict `:` type($a) `->` type($r)";
}
op words {
  attr «n|count»⟦ formerly n⟧: I64Attr;
  attr «precise|exact»⟦ formerly precise⟧: UnitAttr;
  attr «how|mode»⟦ formerly how⟧: Optional<Mode>;
  attr «last|end»⟦ formerly last⟧: Optional<Mode>;
  format \"\"\"
    `«n|count»` $«n|count» (`«precise|exact»` $«precise|exact»^)? oilist(`«how|mode»` $«how|mode»)
    `[` ($«last|end»^)? `]` attr-dict
  \"\"\";
}
op props {
  attr «z|count»⟦ formerly z⟧: Prop<I64Attr>;
  attr «k|kind»⟦ formerly k⟧: Prop<Mode>;
  attr «f|flag»⟦ formerly f⟧: UnitProp;
  attr «zz|name»⟦ formerly zz⟧: StrAttr;
  attr note: #«info|note»;
  attr checks: #checks;
  attr way: #«mode|way»;
  format "prop-dict attr-dict";
}
op entries {
  attr «x|y»⟦ formerly x⟧: I64Attr;
  format "dictionary($«x|y») attr-dict";
}
op «loop|repeat»⟦ formerly loop⟧ {
  traits SingleBlockImplicitTerminator<«end|done»>, DefaultDialect<"d">;
  region body;
  format "$body attr-dict";
}
op «end|done»⟦ formerly end⟧ { traits Terminator, HasParent<«loop|repeat»>; format "attr-dict"; }
"""
IR = """
%0 = "builtin.unrealized_conversion_cast"() : () -> !d.«word|cell»<«size|width» = 4>
%1 = d.«shl|shift» %0 {«amount|bits» = 3, bias = 7} : <«size|width» = 4> -> <tag = "t">
d.«loop|repeat» {
  words «n|count» 2 «precise|exact» «how|mode» «low|down» [«high|up»]
  «loop|repeat» {}
}
d.props <{«z|count» = 4, «k|kind» = 5 : i32, «f|flag», «zz|name» = "s",
  checks = #d.checks<«nan|nnan» | inf>,
  note = #d.«info|note»<«a|first» = 1, b = <«size|width» = 2>>, way = #d<«mode|way» <«low|down»>>}>
d.entries {«x|y» = 1, other = {amount = tuple<!d.«word|cell»<>>}}
"""


def version(text, is_new):
    text = re.sub("«(.*?)\\|(.*?)»", r"\2" if is_new else r"\1", text)
    return re.sub("⟦(.*?)⟧", r"\1" if is_new else "", text)


OLD, NEW = version(SPEC, False), version(SPEC, True)


@pytest.fixture(scope="module")
def old(load_spec):
    return Context(load_spec(OLD))


@pytest.fixture(scope="module")
def new(load_spec):
    return load_spec(NEW)


@pytest.fixture
def command(tmp_path, run_irdef):
    """Gives the exit status and the findings, for specs given as texts."""

    def run(name, *specs):
        paths = [tmp_path / f"{number}.irdef" for number in range(len(specs))]
        for path, text in zip(paths, specs, strict=True):
            path.write_text(text)
        done = run_irdef(name, *paths, "--format=json")
        return done.returncode, json.loads(done.stdout)

    return run


FORMS = {
    "custom": str,
    "generic": lambda module: module.to_text(generic=True),
    "bytecode": lambda module: module.to_bytecode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("is_lazy", [False, True])
def test_old_names_are_read_and_new_ones_written(old, new, form, is_lazy):
    stored = FORMS[form](old.parse(version(IR, False)))
    context = Context(loader={"d": new}.get) if is_lazy else Context(new)
    text = str(context.parse(stored))
    assert text == str(Context(new).parse(version(IR, True)))
    assert "d.shift %0 {bias = 7 : i64, bits = 3 : i64}" in text
    assert "count 2 exact mode down" in text
    assert "{amount = tuple<!d.cell<>>}" in text  # only an op's own dictionary is renamed


def test_every_former_name_is_read(new):
    context = Context(new)
    assert str(context.parse_type("!d.slot<>")) == "!d.cell<>"
    assert str(context.parse_attribute('#d.mode<"lo w">')) == "#d.way<down>"


@pytest.mark.parametrize(
    "text",
    [
        "d.lsl %0 {amount = 1, bits = 0, bias = 1} : <> -> <>",
        '"d.shl"(%0) <{amount = 1, bits = 2, bias = 1}> : (!d.cell<>) -> !d.cell<>',
        '"d.shl"(%0) <{amount = 1, bias = 1}> {bits = 2} : (!d.cell<>) -> !d.cell<>',
        '"d.shl"(%0) <{bits = 1, bias = 1}> {amount = 2} : (!d.cell<>) -> !d.cell<>',
        "d.words count 1 [] {n = 2}",
        "d.words count 1 how up mode down []",
        "d.props <{z = 1, count = 2}>",
        "d.entries {x = 1, y = 2}",
        "d.entries {y = !d.cell<size = 1, width = 2>}",
    ],
)
def test_both_names_are_an_error(new, text):
    value = '%0 = "builtin.unrealized_conversion_cast"() : () -> !d.cell<>\n'
    with pytest.raises(IRError, match=r"twice|both"):
        Context(new).parse(value + text)


def test_an_attribute_with_a_former_name_does_not_verify(new):
    module = Context(new).parse("d.entries {y = 1}")
    next(module.walk(new.EntriesOp)).attributes["x"] = 2
    with pytest.raises(VerifyError, match="`x`, which is now called `y`"):
        module.verify()


def test_syntax_hooks_and_kept_text(load_spec):
    spec = """
        dialect d { hooks ".hooks"; }
        type kept formerly kept_before: KeptAsWritten;
        op o { attr bits formerly amount: I64Attr = 0; hook syntax; }
    """
    hooks = """
        from . import d

        def o_op_parse(parser):
            attributes = {}
            parser.attr_dict(attributes)
            return parser.create(d.OOp, (), (), attributes)

        def o_op_print(printer, op):
            printer.attr_dict(op.attributes)
    """
    context = Context(load_spec(spec, {"hooks.py": hooks}))
    assert "d.o {bits = 3 : i64}" in str(context.parse("d.o {amount = 3}"))
    assert str(context.parse_type("!d.kept_before<a b>")) == "!d.kept<a b>"
    for value in (0, 1):
        with pytest.raises(VerifyError, match="twice"):
            context.parse(f"d.o {{amount = 3, bits = {value}}}")


def test_a_dictionary_of_cases(load_spec):
    d = load_spec("""
        dialect d; enum M { up formerly high }
        op o { attr mode formerly how: M; format "attr-dict-with-enums"; }
    """)
    assert "d.o {mode = up}" in str(Context(d).parse("d.o {how = high}"))
    with pytest.raises(VerifyError, match="twice"):
        Context(d).parse("d.o {how = up, mode = up}")


def test_the_round_trip_check_covers_old_keywords(command):
    spec = """dialect d; enum E { x, y }
        op o { attr a formerly %s: UnitAttr; attr e: Optional<E>;
        format "(`a` $a^)? ($e^)? attr-dict"; }"""
    assert command("lint", spec % "z") == (0, [])
    assert "ambiguous-format" in [each["code"] for each in command("lint", spec % "x")[1]]


def test_an_extension_adds_former_names_and_keeps_them(load_spec):
    spec = "dialect d; op o formerly a { attr x formerly w: I32Attr; }"
    extension = "extend op o formerly b { attr x formerly v: I64Attr; }"
    context = Context(load_spec(spec, {"spec.extend.irdef": extension}))
    for op, name in ("aw", "bv"):
        assert '"d.o"() <{x = 1 : i64}>' in str(
            context.parse(f'"d.{op}"() <{{{name} = 1}}> : () -> ()')
        )


@pytest.mark.parametrize(
    ("code", "spec"),
    [
        ("duplicate-name", "op a formerly a;"),
        ("duplicate-name", "op a formerly b; op b;"),
        ("duplicate-name", "type a formerly c; type b formerly c;"),
        ("duplicate-name", "op a; op b; extend op * formerly c {}"),
        ("duplicate-name", "op o { attr a formerly b: I64Attr; attr b: I64Attr; }"),
        ("duplicate-name", "template T { attr a formerly b: I64Attr; } op o: T { operand b: i1; }"),
        ("duplicate-name", "op o { attr a formerly operandSegmentSizes: I64Attr; }"),
        ("duplicate-name", "type t { param a formerly c, c: int; }"),
        ("duplicate-name", 'enum E { a formerly x, b "x" }'),
        ("invalid-value", 'flags F { a formerly "x|y" }'),
        ("invalid-value", "extend dialect d { version 0; }"),
        ("misplaced", "template T {} extend template T formerly U {}"),
        ("misplaced", "op o { version 1; }"),
        ("unmatched-extend", "op a formerly b; extend op b {}"),
        ("missing-upgrade", "op a { traits Retired; }"),
    ],
)
def test_faults_of_a_spec(command, code, spec):
    assert code in [each["code"] for each in command("lint", f"dialect d; {spec}")[1]]


def test_the_new_words_are_still_names(load_spec):
    d = load_spec("""
        dialect d;
        trait Retired;
        enum E { formerly, version formerly old }
        type formerly { param formerly: int; param version: E = formerly; }
        op formerly formerly version as Formerly { traits Retired; attr formerly formerly was: E; }
        op other as Other formerly another { operand formerly: !formerly; region version; }
    """)
    module = Context(d).parse('"d.version"() <{was = 0 : i32}> : () -> ()')
    assert next(module.walk(d.Formerly)).formerly is d.E(0)


def test_fmt_doc_and_export(tmp_path, run_irdef):
    (tmp_path / "d.irdef").write_text(
        'dialect d{version  2;}enum E{a  formerly"x y"formerly z=1}'
        "op o  formerly a,b{traits Retired;attr x formerly y,z:E;region r formerly s(i:i1);}"
    )
    assert run_irdef("fmt", "d.irdef", cwd=tmp_path).returncode == 0
    text = (tmp_path / "d.irdef").read_text()
    lines = ["  version 2;", 'enum E { a formerly "x y" formerly z = 1 }', "op o formerly a, b {"]
    lines += ["  attr x formerly y, z: E;", "  region r formerly s(i: i1);"]
    assert set(lines) <= set(text.split("\n")), text
    page = run_irdef("doc", "d.irdef", "--no-examples", cwd=tmp_path).stdout
    for part in ("Version 2.", "Formerly: `d.a`, `d.b`.", "(formerly `x y`, `z`)", "is retired"):
        assert part in page
    for target in ("ods", "irdl"):
        report = run_irdef("export", "d.irdef", "--to", target, cwd=tmp_path).stderr
        for part in ("version of `d`", "`d.b`, a former", "`y`, a former", "`x y`, a", "retired"):
            assert part in report


# Upgrades

UPGRADES = """
dialect d { version 3; }
template Unary { traits Pure; operand x: i32; result r: i32; format "$x attr-dict"; }
op source { result r: i32; format "attr-dict"; }
op add { traits Pure; operand x: i32; operand y: i32; result r: i32; format "operands attr-dict"; }
op neg: Unary;
op double: Unary, Retired;
op quadruple: Unary, Retired;
op wrap: Unary, Retired;
op unwrap: Unary, Retired;
op scale: Unary, Retired { attr by: I64Attr; }
pattern Double in upgrade = double(x) -> add(x, x);
pattern Quadruple in upgrade = quadruple(x) -> double(double(x));
pattern Unwrap in upgrade = unwrap(wrap(x)) -> x;
pattern Scale in upgrade = scale(x, by = -1) -> neg(x);
pattern Other in canonicalize = neg(neg(x)) -> x;
"""


@pytest.fixture(scope="module")
def upgrades(load_spec):
    return load_spec(UPGRADES)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("%1 = d.quadruple %0", "add add"),
        ("%1 = d.wrap %0 %2 = d.unwrap %1", ""),
        ("%1 = d.scale %0 {by = -1} %2 = d.neg %1", "neg neg"),  # nothing else is simplified
    ],
)
def test_retired_ops_are_replaced(upgrades, text, names):
    module = Context(loader={"d": upgrades}.get).parse(f"%0 = d.source {text}")
    assert [op.name[2:] for op in module.walk() if op.parent] == ["source", *names.split()]


def test_upgrades_keep_users_and_locations(load_spec, upgrades):
    older = Context(load_spec(UPGRADES.replace(", Retired", "").replace(" in upgrade", "")))
    data = older.parse('%0 = d.source %1 = d.double %0 loc("here") %2 = d.neg %1').to_bytecode()
    [neg] = Context(upgrades).parse(data).walk(upgrades.NegOp)
    assert (neg.x.owner.name, str(neg.x.owner.location)) == ("d.add", 'loc("here")')


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        (
            "%1 = d.scale %0 {by = 2}",
            IRError,
            "'d.scale' is retired, and does not match 'Scale'",
        ),
        ("%1 = d.wrap %0", IRError, "'d.wrap' is retired, and no pattern"),
        ('%1 = "d.double"() : () -> i32', VerifyError, "'d.double'"),
        ('%1 = "d.wrap"() : () -> i32 %2 = d.unwrap %1', VerifyError, "'d.wrap'"),
        ("%1 = d.wrap %2 %2 = d.unwrap %1", IRError, "is retired"),
    ],
)
def test_what_cannot_be_upgraded(upgrades, text, error, message):
    with pytest.raises(error, match=message) as caught:
        Context(upgrades).parse(f"%0 = d.source\n{text}")
    assert caught.value.location.line == 2


def test_an_upgrade_reads_and_makes_constants(load_spec):
    d = load_spec("""
        dialect d; import arith;
        op shl { traits Retired; operand x: i32; operand n: i32; result r: i32; }
        pattern Shl in upgrade = shl(x, int(n)) -> arith.muli(x, 2 ** n);
    """)
    text = """func.func @f(%x: i32) { %n = arith.constant 3 : i32
        "d.shl"(%x, %n) : (i32, i32) -> i32  return }"""
    upgraded = str(Context(d, loader=dialects.find).parse(text))
    assert "arith.muli %arg0, %c8_i32" in upgraded and "%c3_i32" not in upgraded


def test_an_upgrade_that_never_ends(load_spec):
    d = load_spec(UPGRADES + "pattern Again in upgrade = neg(x) -> neg(neg(x));")
    with pytest.raises(IRError, match="'Again' leads back"):
        Context(d).parse("%0 = d.source %1 = d.neg %0")


def test_a_long_chain_is_not_taken_for_a_loop(upgrades):
    lines = [f"%{n + 1} = d.quadruple %{n}" for n in range(1500)]
    module = Context(upgrades).parse("\n".join(["%0 = d.source", *lines]))
    assert len(list(module.walk(upgrades.AddOp))) == 3000


def test_retired_ops_are_sampled_and_round_trip(tmp_path):
    (tmp_path / "d.irdef").write_text(UPGRADES)
    assert_round_trips(tmp_path / "d.irdef", count=1)


# Versions and layouts

VERSIONED = "dialect d { %s } type t; op o { attr a: I64Attr; }"
OUTER = "dialect outer; type box { param inner: AnyType; }"
SAMPLE = '"d.o"() <{a = 1}> : () -> ()'


@pytest.mark.parametrize("text", [SAMPLE, "module attributes {o.a = !outer.box<!d.t>} {}"])
def test_an_older_dialect_refuses_a_newer_file(load_spec, text):
    outer = load_spec(OUTER)
    none, two, ten = (load_spec(VERSIONED % each) for each in ("", "version 2;", "version 10;"))
    for writer in (none, two, ten):
        assert Context(ten, outer).parse(Context(writer, outer).parse(text).to_bytecode())
    data = Context(ten, outer).parse(text).to_bytecode()
    for reader, own in ((two, "is version 2"), (none, "states no version")):
        with pytest.raises(ParseError, match=f"version 10 of the dialect 'd', .* {own}"):
            Context(outer, loader={"d": reader}.get).parse(data)
    assert Context(two).parse(Context(ten).parse("module {}").to_bytecode())
    with pytest.raises(ParseError, match="version of 'd' is malformed"):
        Context(ten, outer).parse(data.replace(b"dialect d 10", b"dialect d 1x"))


def test_bytecode_outlives_new_attributes_and_defaults(load_spec):
    spec = "dialect d; op o { attr m: I64Attr%s; attr z: Prop<I64Attr>; %s }"
    data = Context(load_spec(spec % ("", ""))).parse('"d.o"() <{m = 1, z = 2}> : () -> ()')
    d = load_spec(spec % (" = 9", "attr a: I64Attr = 5; attr n: Optional<StrAttr>;"))
    [op] = Context(d).parse(data.to_bytecode()).walk(d.OOp)
    assert (op.a, op.m, op.n, op.z) == (5, 1, None, 2)


def test_a_renaming_that_is_not_declared_is_refused_in_bytecode(load_spec):
    data = Context(load_spec(VERSIONED % "")).parse(SAMPLE).to_bytecode()
    with pytest.raises(ParseError, match="no property 'a'"):
        Context(load_spec("dialect d; op o { attr b: I64Attr = 0; }")).parse(data)


def without_notes(module):
    """Notes are trusted only in a file that names irdef as its producer."""
    return module.to_bytecode().replace(b"irdef\0", b"other\0", 1)


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize(
    ("fields", "values"),
    [
        ("attr «a|z»⟦ formerly a⟧: I64Attr; attr m: StrAttr;", '«a|z» = 1, m = "s"'),
        ("attr «a|z»⟦ formerly a⟧: I64Attr; attr m: Optional<StrAttr>;", "«a|z» = 1"),
        ("attr «a|z»⟦ formerly a⟧: I64Attr; attr m: I64Attr;", "«a|z» = 1, m = 1"),
        ("attr «a|b»⟦ formerly a⟧: I64Attr; attr m: I64Attr;", "«a|b» = 1, m = 2"),
        ("attr «a|z»⟦ formerly a⟧: Prop<I64Attr>; attr m: I64Attr;", "«a|z» = 1, m = 2"),
    ],
)
def test_the_order_of_renamed_properties_is_inferred(load_spec, fields, values, is_new):
    spec, text = f"dialect d; op o {{ {fields} }}", f'"d.o"() <{{{values}}}> : () -> ()'
    writer, reader = (Context(load_spec(version(spec, each))) for each in (is_new, True))
    data = without_notes(writer.parse(version(text, is_new)))
    assert str(reader.parse(data)) == str(reader.parse(version(text, True)))


@pytest.mark.parametrize(
    ("fields", "values"),
    [
        ("attr «a|z»⟦ formerly a⟧: I64Attr; attr m: I64Attr;", "a = 1, m = 2"),
        ("attr «a|z»⟦ formerly a⟧: Optional<I64Attr>; attr m: Optional<I64Attr>;", "a = 1"),
        ("".join(f"attr «a{i}|z{i}»⟦ formerly a{i}⟧: UnitAttr;" for i in range(40)), "a0"),
    ],
)
def test_renamed_properties_are_never_swapped(load_spec, fields, values):
    spec = f"dialect d; op o {{ {fields} }}"
    old, new = (Context(load_spec(version(spec, each))) for each in (False, True))
    stored = old.parse(f'"d.o"() <{{{values}}}> : () -> ()')
    assert str(new.parse(stored.to_bytecode())) == str(new.parse(str(stored)))
    with pytest.raises(ParseError, match=r"cannot tell which property of 'd\.o' is which"):
        new.parse(without_notes(stored))


def test_mlir_ignores_the_notes(load_spec, mlir_opt, tmp_path):
    context = Context(load_spec("dialect d { version 2; } op o;"), loader=dialects.find)
    data = context.parse('"d.o"() : () -> () %0 = arith.constant 7 : i32').to_bytecode()
    assert b"dialect d 2" in data and b"op arith.constant value:" in data
    (tmp_path / "a.mlirbc").write_bytes(data)
    done = mlir_opt("", "--allow-unregistered-dialect", tmp_path / "a.mlirbc")
    assert '"d.o"()' in done.stdout and "arith.constant 7 : i32" in done.stdout, done.stderr


# irdef breaking


def breaks_ir(findings):
    return [each for each in findings if each["code"] == "breaks-ir"]


def test_breaking_accepts_what_formerly_covers(command):
    status, found = command("breaking", OLD, NEW)
    assert (status, breaks_ir(found)) == (0, [])
    assert any("`ShlOp` is now `ShiftOp`" in each["message"] for each in found)


@pytest.mark.parametrize("clause", sorted(set(re.findall("⟦( formerly .*?)⟧", SPEC))))
def test_breaking_misses_each_formerly(command, clause):
    without = version(SPEC.replace(f"⟦{clause}⟧", ""), True)
    for before in (OLD, NEW):
        status, found = command("breaking", before, without)
        assert status == 1 and breaks_ir(found)


@pytest.mark.parametrize(
    ("spec", "mended"),
    [
        ("op «shl|shift» { operand a: i32; } ⟦op other { region r; }⟧", "shift formerly shl {"),
        ("type «word|cell»⟦ formerly slot⟧;", "cell formerly word formerly slot;"),
        ("op o { attr «amount|bits»: I64Attr⟦ = 0⟧; }", "bits formerly amount:"),
        ("type t { param «a|b»: int = 0; }", "b formerly a:"),
        ('op o { operand «a|b»: i1; format "`«a|b»` $«a|b» attr-dict"; }', "b formerly a:"),
        ('enum E { a "«x y|z»" } op o { attr e: E; }', 'a "z" formerly "x y" }'),
    ],
)
def test_breaking_offers_a_formerly(tmp_path, command, spec, mended):
    before, after = (version(f"dialect d; {spec}", is_new) for is_new in (False, True))
    [finding] = breaks_ir(command("breaking", before, after)[1])
    assert "formerly" in finding["help"]
    [edit] = finding["fix"]["edits"]
    column = edit["column"] - 1
    after = after[:column] + edit["text"] + after[column:]
    assert mended in after
    assert command("breaking", before, after)[0] == 0


def test_breaking_follows_a_renamed_parameter_into_rules(command):
    spec = """dialect d; type «t|u»⟦ formerly t⟧ { param «a|b»⟦ formerly a⟧: int; }
        type other { param b: int; }
        op o { operand x: !«t|u»; operand y: !other; require x.type.«a|b» > y.type.b; }"""
    before, after = version(spec, False), version(spec, True)
    assert command("breaking", before, after)[0] == 0
    assert breaks_ir(command("breaking", before, after.replace(" > ", " < "))[1])


RETIRING = "dialect d { version %s; } op o { %s operand x: i1; attr n: I64Attr; result r: i1; } %s"
LIVE = RETIRING % (1, "", "")
TOTAL = RETIRING % (2, "traits Retired;", "pattern P in upgrade = o(x, n = _) -> x;")
PARTIAL = TOTAL.replace("n = _", "n = 1")
MOVING = "dialect d; op n { operand y: AnyInteger; attr k: I64Attr; } op o { %s operand x: i1; } %s"
MOVED = MOVING % ("traits Retired;", "pattern P in upgrade = o(x) -> n(x, k = 1);")
DECODED = """dialect d; type t { traits Bytecode<0, from(f)>; param a: int; }
    fn f(a: int) -> !t = !t(%s);"""
ENCODED = "dialect d; type t { traits Bytecode<0>; %s }"


@pytest.mark.parametrize(
    ("before", "after", "severities"),
    [
        (LIVE, TOTAL, []),
        (LIVE, PARTIAL, ["warning"]),
        (TOTAL, PARTIAL, ["warning", "warning"]),
        (PARTIAL, PARTIAL, []),
        (TOTAL, RETIRING % (2, "traits Retired;", ""), ["error", "warning"]),
        (TOTAL, LIVE, ["error", "warning"]),  # its version, and its upgrade
        (MOVING % ("", ""), MOVED, []),
        (MOVED, MOVED.replace("op n ", "op m formerly n ").replace("-> n(", "-> m("), []),
        (MOVED, MOVED.replace("k = 1", "k = 2"), ["warning"]),
        (MOVING % ("", ""), MOVED.replace("y: AnyInteger", "y: i8"), ["error", "warning"]),
        (MOVING % ("", ""), MOVING % ("", "pattern P in upgrade = n(y, 1) -> o(y);"), ["warning"]),
        (LIVE, LIVE.replace("attr n:", "attr n formerly m:"), ["warning"]),
        (DECODED % "a", DECODED % "a", []),
        (DECODED % "a", DECODED % "a + 1", ["error"]),
        (ENCODED % "param a: int = 0;", ENCODED % "param b formerly a: int = 0;", []),
        (ENCODED % "param a: int = 0;", ENCODED % "param a: int = 0; param b: int = 0;", ["error"]),
    ],
)
def test_breaking_on_upgrades_versions_and_encodings(command, before, after, severities):
    found = breaks_ir(command("breaking", before, after)[1])
    assert sorted(each["severity"] for each in found) == severities, found


def test_an_upgrade_keeps_undeclared_attributes(load_spec):
    context = Context(load_spec(MOVED), allow_unregistered=True)
    module = context.parse('%0 = "x.y"() : () -> i1 "d.o"(%0) {my.tag, k = 9} : (i1) -> ()')
    assert '"d.n"(%0) <{k = 1 : i64}> {my.tag} :' in str(module)


def test_an_upgrade_that_cannot_build_its_op_names_the_stored_one(load_spec):
    context = Context(load_spec(MOVED.replace("y: AnyInteger", "y: i8")), allow_unregistered=True)
    with pytest.raises(
        RewriteError, match="in.mlir:2:1: error: the upgrade 'P' fails on 'd.o': 'd.n'"
    ):
        context.parse('%0 = "x.y"() : () -> i1\n"d.o"(%0) : (i1) -> ()', "in.mlir")
