"""Passes assume nothing that a spec does not say."""

import pytest

from irdef import dialects
from irdef.rewrite import canonicalize, constant_of, cse, symbol_dce
from irdef.runtime import Context, EffectKind

SPEC = """
dialect a { hooks ".a_hooks"; }
template Unary { traits Pure; operand x: i32; result r: i32; format "$x attr-dict"; }
op bump: Unary { effects write; }
op hooked: Unary { hook effects; }
op peek: Unary { effects read; }
op flush: Unary { traits Idempotent; effects write; }
op tick { traits Pure, ConstantLike; attr value: I32Attr; result r: i32; effects write;
  format "$value attr-dict"; }
op group { traits RecursiveMemoryEffects, NoTerminator; region body; format "$body attr-dict"; }
op apply { traits Pure, Involution, NoTerminator; operand x: i32; result r: i32;
  region bodies: Variadic<AnyRegion>; }
op table { traits SymbolTable, NoTerminator; region body; format "$body attr-dict"; }

template Of { traits Pure, ConstantLike; attr t: TypeAttr; result r: i64; format "$t attr-dict"; }
op sizeof: Of;
op alignof: Of;
op number { traits Pure, ConstantLike; attr value: AnyAttr; attr scale: Optional<I64Attr>;
  result r: AnyType; }

constraint Name = symbol where self != "";
type ref { param name: symbol; }
type named { param name: Name; }
type maybe { param name: Optional<symbol>; }
type usual { param name: symbol = "p"; format "(`<` $name^ `>`)?"; }
type pairs { param all: List<Tuple<List<string>, Optional<List<symbol>>>>; hook syntax; }
type label { param text: string; }
attr refs { param names: List<List<symbol>>; }
"""
HOOKS = """
from irdef.runtime import Effect, EffectKind
from . import a

def hooked_op_effects(op):
    return [Effect(EffectKind.WRITE)]

def pairs_type_parse(parser):
    return a.PairsType.get([((), None), ((), ("p",))], context=parser.context)

def pairs_type_print(printer, type_):
    pass
"""
BOTH = pytest.mark.parametrize("run", [cse, canonicalize], ids=lambda each: each.name)


@pytest.fixture(scope="module")
def parse(load_spec):
    a = load_spec(SPEC, {"a_hooks.py": HOOKS})
    return Context(a, loader=dialects.find, allow_unregistered=True).parse


@pytest.fixture
def after(parse):
    def text_after(run, body):
        module = parse(f"func.func @f(%x: i32) {{\n{body}\nreturn }}")
        run(module)
        module.verify()
        return str(module)

    return text_after


@BOTH
@pytest.mark.parametrize("op", ["a.bump %x", "a.hooked %x", "a.tick 1"])
@pytest.mark.parametrize("around", ["%s", "a.group { a.group { %s } }"])
def test_a_declared_effect_outweighs_pure(after, run, op, around):
    name = op.split()[0]
    assert after(run, around % f"%0 = {op} %1 = {op}").count(name) == 2


def test_a_pure_op_reports_its_declared_effects(parse):
    module = parse("func.func @f(%x: i32) { a.group { %0 = a.bump %x } return }")
    for op in list(module.walk())[2:4]:
        assert [each.kind for each in op.memory_effects()] == [EffectKind.WRITE]


def test_a_pure_op_that_reads_does_not_merge_across_a_write(after):
    body = '%0 = a.peek %x %1 = a.peek %x %w = a.bump %x %2 = a.peek %x "x.use"(%0, %1, %2)'
    assert after(cse, body + " : (i32, i32, i32) -> ()").count("a.peek") == 2


def test_a_trait_folds_away_no_effect_or_region(after):
    assert after(canonicalize, "%0 = a.flush %x %1 = a.flush %0").count("a.flush") == 2
    body = """%0 = "a.apply"(%x) ({ "x.a"() : () -> () }) : (i32) -> i32
        %1 = "a.apply"(%0) ({ "x.b"() : () -> () }) : (i32) -> i32 "x.use"(%1) : (i32) -> ()"""
    assert after(canonicalize, body).count("a.apply") == 2


def test_ops_with_more_or_fewer_regions_stay_apart(after):
    body = """%0 = "a.apply"(%x) ({ "x.a"() : () -> () }) : (i32) -> i32
        %1 = "a.apply"(%x) : (i32) -> i32 "x.use"(%0, %1) : (i32, i32) -> ()"""
    assert after(cse, body).count("a.apply") == 2


@BOTH
@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("a.sizeof f80", "a.alignof f80", 2),
        ("a.sizeof f80", "a.sizeof f80 {x.note}", 2),
        ('a.sizeof f80 loc("here")', 'a.sizeof f80 loc("there")', 1),
        (
            '"a.number"() <{value = 1}> : () -> i64',
            '"a.number"() <{value = 1, scale = 2}> : () -> i64',
            2,
        ),
    ],
)
def test_only_the_same_constants_merge(after, run, first, second, count):
    body = f'%0 = {first} %1 = {second} "x.use"(%0, %1) : (i64, i64) -> ()'
    assert after(run, body).count(" = a.") + after(run, body).count(' = "a.') == count


@BOTH
def test_a_constant_stays_in_the_table_that_gives_it_its_meaning(after, run):
    inner = '%%%d = "a.number"() <{value = @g}> : () -> i64 "x.use"(%%%d) : (i64) -> ()'
    text = after(run, f"{inner % (0, 0)} a.table {{ {inner % (1, 1)} }}")
    assert "a.number" in text.partition("a.table")[2]


@pytest.mark.parametrize(
    ("value", "type_", "is_known"),
    [
        ("-1 : i32", "i32", True),
        ('"text"', '!a.label<"s">', True),
        ("@g", "i32", True),
        ("-1 : i8", "i32", False),
        ("1.0 : f32", "i32", False),
        ("1 : i64", "index", False),
        ("dense<[1, 2]> : tensor<2xi32>", "tensor<3xi32>", False),
    ],
)
def test_a_constant_has_the_type_of_its_value(parse, value, type_, is_known):
    op = parse(f'%0 = "a.number"() <{{value = {value}}}> : () -> {type_}').body.entry.first
    assert constant_of(op.r) is (op.value if is_known else None)


@pytest.mark.parametrize(
    ("value", "type_", "use", "kept"),
    [
        ("-1 : i8", "i32", '%1 = arith.muli %0, %0 : i32 "x.use"(%1) : (i32) -> ()', "arith.muli"),
        ("2 : i8", "i1", 'scf.if %0 { "x.use"() : () -> () }', "scf.if"),
        (
            "0 : i8",
            "index",
            'scf.forall (%i) = (%0) to (4) step (1) { "x.a"() : () -> () }',
            "(%0)",
        ),
    ],
)
def test_bundled_dialects_read_no_attribute_of_another_type(after, value, type_, use, kept):
    body = f'%0 = "a.number"() <{{value = {value}}}> : () -> {type_} {use}'
    assert kept in after(canonicalize, body)


def survives(parse, text):
    module = parse(f"func.func private @p()\n{text}")
    symbol_dce(module)
    return "func.func private @p" in str(module)


@pytest.mark.parametrize(
    "type_",
    [
        "!a.ref<@p>",
        "!a.named<@p>",
        "!a.maybe<name = @p>",
        "!a.usual",
        "!a.pairs",
        "tuple<i1, (i1) -> !a.ref<@p>>",
        "tensor<2xi1, #a.refs<[[], [@q, @p]]>>",
        "memref<2xi1, {home = @p}>",
        "!far.ref<1, @p>",
        '!far.ref<@"\\70">',
        "tensor<2xi1, #far.ref<[@p::@inner]>>",
    ],
)
@pytest.mark.parametrize(
    "place",
    [
        '%%0 = "x.make"() : () -> (%s)',
        '"x.hold"() ({ ^bb0: "x.a"() : () -> () ^bb1(%%0: %s): "x.a"() : () -> () }) : () -> ()',
        '"x.note"() <{a = [{b = %s}]}> : () -> ()',
        "func.func @main(%%0: %s) { return }",
    ],
)
def test_a_symbol_that_a_type_names_lives(parse, type_, place):
    assert survives(parse, place % type_)


@pytest.mark.parametrize(
    "text",
    [
        '%0 = "x.make"() : () -> !a.label<"p">',
        '%0 = "x.make"() : () -> !far.ref<p, @pp, @q::@p>',
        '"x.note"() {a = "@p"} : () -> ()',
        "func.func private @dead(!a.ref<@p>)",
    ],
)
def test_other_text_keeps_no_symbol(parse, text):
    assert not survives(parse, text)


def test_an_unloaded_dialect_may_name_a_nested_symbol(parse):
    module = parse("""module @m attributes {sym_visibility = "private"} { func.func private @q() }
        "x.note"() {a = #far.ref<@m :: @q>} : () -> ()""")
    symbol_dce(module)
    assert "private @q" in str(module)
