"""What a custom form cannot hold prints in the generic one, and nothing else does."""

import pytest

import irdef
from irdef.cli import main
from irdef.dialects import cf, func, scf
from irdef.runtime import Context, IRError, equivalent

SPEC = """dialect d;
op fill {
  operand low: Optional<index>;
  operand high: Optional<index>;
  // irdef: allow(lossy-format) for the test
  format "(`from` $low^ `to` $high)? attr-dict `done`";
}
op stop { attr flag: UnitAttr; format "attr-dict (`return` $flag^)?"; }
op scope { traits NoTerminator; region body; format "$body attr-dict"; }
op single { traits NoTerminator, SingleBlock; region body; format "$body attr-dict"; }
op maybe { traits NoTerminator, SingleBlock; region body; format "(`do` $body^)? attr-dict"; }
op nest { traits NoTerminator; region body; format "attr-dict $body"; }
op floats { attr a: DenseFloatArrayAttrOf<f128>; format "$a attr-dict"; }
constraint Number = #builtin.integer {
  unwrap self.value;
  wrap #builtin.integer(self, i64);
  spelled int;
}
op number { attr n: Number; format "$n attr-dict"; }
op level { attr n: Number = 1; format "attr-dict"; }
type range { param low: Optional<int>; param high: Optional<int>;
  format "`<` (`from` $low^ `to` $high)? `>`"; }
attr list { param items: ArrayAttr; format "`<` $items `>`"; }
attr typed { param type: AnyType; param value: #list; format "$value `:` $type"; }
"""
FILL = '"d.fill"(%i) <{operandSegmentSizes = array<i32: '
OTHER = '"x.op"() : () -> ()'


@pytest.fixture(scope="module")
def ctx(tmp_path_factory):
    path = tmp_path_factory.mktemp("read_back") / "d.irdef"
    path.write_text(SPEC)
    return Context(irdef.load(path), cf, func, scf, allow_unregistered=True)


def printed(ctx, body, **options):
    module = ctx.parse(f"func.func @f(%i: index, %c: i1) {{\n{body}\nreturn\n}}")
    text = module.to_text(**options)
    assert ctx.parse(text).to_text(generic=True) == module.to_text(generic=True)
    return text


@pytest.mark.parametrize("debug_info", [False, True])
@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (FILL + "0, 1>}> : (index) -> ()", '"d.fill"(%arg0)'),
        (FILL + "1, 0>}> : (index) -> ()", "d.fill from %arg0 to"),
        ("d.fill from %i to %i done", "d.fill from %arg0 to %arg0 done"),
        ("d.fill {a = distinct[0]<>, b = affine_map<() -> ()>} done", "d.fill {a = distinct"),
        ("d.fill {a = dense_resource<w> : tensor<1xi8>} done", "d.fill {a = dense_resource<w>"),
        ('"d.stop"() : () -> ()\n' + OTHER, " d.stop"),
        ('"d.scope"() ({\n^bb0:\n}) : () -> ()', '"d.scope"'),
        ('"d.scope"() ({\n^bb0(%a: i1):\n}) : () -> ()', "d.scope {"),
        ("d.scope {}", "d.scope {"),
        ("d.single {}", "d.single {"),
        ('"d.single"() ({}) : () -> ()', '"d.single"'),
        ("d.maybe", " d.maybe"),
        ("d.maybe do {}", "d.maybe do {"),
        ("scf.if %c {}", "scf.if %arg1 {"),
        ('"d.nest"() ({}) : () -> ()', '"d.nest"'),
        (f'"d.nest"() ({{{OTHER}}}) {{a}} : () -> ()', "d.nest {a} {"),
        ('"d.floats"() <{a = array<f128: 0x3FFF0000000000000000000000000001>}> : () -> ()', '"d.f'),
        ("d.floats [1.5]", "d.floats [1.5"),
        ('"d.number"() <{n = 1 : i8}> : () -> ()', '"d.number"'),
        ("d.number 1", "d.number 1"),
        ('"d.level"() <{n = 1 : i8}> : () -> ()', "1 : i8"),
    ],
)
def test_the_form_that_holds_the_op(ctx, body, shown, debug_info):
    assert shown in printed(ctx, body, debug_info=debug_info)


def test_the_next_op_decides(ctx):
    text = printed(ctx, '"d.stop"() : () -> ()\n' * 3000)
    assert (text.count("d.stop\n"), text.count('"d.stop"')) == (2999, 1)


def test_nested_ops_are_tried_once_each(ctx):
    text = printed(ctx, '"d.nest"() ({\n' * 900 + "}) : () -> ()\n" * 900)
    assert text.count("d.nest") == 900


def test_trying_leaves_the_ir_alone(ctx):
    module = ctx.parse("func.func @f(%i: index) {\nd.fill from %i to %i done\nreturn\n}")
    assert equivalent(ctx.parse(str(module)), module)
    assert len(list(next(module.walk(func.FuncOp)).body.arguments[0].uses)) == 2


def test_a_type_that_would_change_is_not_printed(ctx):
    whole = ctx.parse_type("!d.range<from 1 to 2>")
    assert str(whole) == "!d.range<from 1 to 2>"
    half = type(whole).get(None, 2, context=ctx)
    with pytest.raises(IRError, match="would not read back"):
        str(half)
    assert repr(half) == "RangeType(None, 2)"


def test_an_attribute_may_end_in_its_type(ctx):
    typed = ctx.parse_attribute("#d.typed<[1]> : f32")
    assert typed is ctx.parse_attribute("#d<typed<[1]> : f32>")
    assert ctx.parse_attribute("#d.typed<[" * 40 + "]> : f32" * 40).type is typed.type
    with pytest.raises(IRError, match="expected ':'"):
        ctx.parse_attribute("#d.typed<[1]>")


@pytest.mark.parametrize(("type_", "shown"), [("vector", " cf.switch"), ("tensor", '"cf.switch"')])
def test_a_hook_may_decline(ctx, type_, shown):
    properties = (
        f"case_operand_segments = array<i32: 0>, case_values = dense<1> : {type_}<1xi1>,"
        " operandSegmentSizes = array<i32: 1, 0, 0>"
    )
    assert shown in printed(ctx, f'"cf.switch"(%c)[^a, ^a] <{{{properties}}}> : (i1) -> ()\n^a:')


def test_gen_warns_of_findings_suppressed_or_not(tmp_path, capsys):
    (tmp_path / "d.irdef").write_text(SPEC)
    assert main(["gen", str(tmp_path / "d.irdef"), "-o", str(tmp_path / "out")]) == 0
    shown = capsys.readouterr().err
    assert "warning" in shown
    assert "`!d.range` can have `high`" in shown
    assert "d.fill" in shown
    assert (tmp_path / "out" / "d.py").exists()


def loaded(folder, name, body):
    (folder / f"{name}.irdef").write_text(f"dialect {name}; {body}")
    return irdef.load(folder / f"{name}.irdef")


def test_a_keyword_does_not_take_the_name_of_a_foreign_op(tmp_path):
    a = loaded(tmp_path, "a", 'op go { attr flag: UnitAttr; format "attr-dict (`sync` $flag^)?"; }')
    host = """op sync { format "attr-dict"; }
        op host { traits NoTerminator, DefaultDialect<b>; region r; format "$r attr-dict"; }"""
    ctx = Context(a, loaded(tmp_path, "b", host))
    module = ctx.parse("b.host { b.sync b.sync a.go b.sync b.sync }")
    assert str(module).split()[4:9] == ["sync", "sync", "a.go", "b.sync", "sync"]
    assert equivalent(ctx.parse(str(module)), module)


def test_stripped_formats_may_nest_deeper_than_the_proof(tmp_path):
    spec = 'attr a0 { param x: int; param y: Optional<int>; format "`<` $x `>` (`,` $y^)?"; }'
    for level in range(4):
        spec += f'attr a{level + 1} {{ param p: #a{level}; format "`<` `>` $p"; }}'
    spec += 'op o { attr a: #a4; attr n: I64Attr; format "$a `,` $n attr-dict"; }'
    d = loaded(tmp_path, "deep", spec)
    with Context(d) as ctx:
        value = d.A4Attr.get(d.A3Attr.get(d.A2Attr.get(d.A1Attr.get(d.A0Attr.get(1)))))
        module = ctx.parse("")
        module.regions[0].entry.append(d.OOp(a=value, n=2))
    assert equivalent(ctx.parse(str(module)), module)
    assert '"deep.o"' in str(module)
