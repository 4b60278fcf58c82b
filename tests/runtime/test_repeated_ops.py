"""What is remembered of earlier text or ops never leaks into a later one that differs."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import irdef
from benchmarks.inputs import workload
from irdef import dialects, rewrite
from irdef.dialects import arith, builtin, func
from irdef.dialects.builtin._hooks import number_syntax, type_syntax
from irdef.resolver import bundled_spec
from irdef.runtime import Block, Context, InsertionPoint, IRError, IRMapping, VerifyError
from irdef.runtime._support import checks, constructor, implied
from irdef.runtime._text import (
    _location_syntax,
    _op_writing,
    _operations,
    _parser,
    _signatures,
    _stand_ins,
)
from irdef.testing import Sampler

EXAMPLES = Path(__file__).parents[2] / "examples"
MATCHERS = (
    (_signatures, "_plain_argument"),
    (_location_syntax, "_plain_location"),
    (_location_syntax, "_plain_definition"),
    (_parser, "_alias_spelling"),
    (_parser, "_attribute_spelling"),
    (_parser, "_function_type_spelling"),
    (number_syntax, "_typed_number"),
    (type_syntax, "_plain_shaped"),
)


@pytest.fixture(scope="module")
def boxes(tmp_path_factory):
    spec = tmp_path_factory.mktemp("boxes") / "d.irdef"
    spec.write_text("""
        dialect d;
        op box {
          operand a: AnyType; operand b: AnyType; result r: AnyType; region body: AnyRegion;
          fn wanted -> List<AnyType> = [r.type];
          fn is_twice -> bool = a == b;
          require len(body.blocks) == 1;
          require len(body.arguments) == 1;
          require types(body.arguments) == self.wanted;
          require self.is_twice;
        }""")
    module = irdef.load(spec)
    assert [rule.phase for rule in module.BoxOp.RULES] == ["verify_types"] * 3 + ["verify"]
    return module


def bundled():
    return Context(allow_unregistered=True, loader=dialects.find)


def outcome(text, context):
    try:
        module = context.parse(text)
    except IRError as error:
        return str(error)
    uses = [[str(user.location) for user in r.users] for op in module.walk() for r in op.results]
    return module.to_text(), module.to_text(generic=True), module.to_text(debug_info=True), uses


def assert_as_general(texts, context=bundled):
    quick = [outcome(text, context()) for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        for module, name in MATCHERS:
            patch.setattr(module, name, lambda text, position: None)
        patch.setattr(_operations, "read_line", lambda parser, parse, *_: parse(parser))
        patch.setattr(_op_writing, "print_line", lambda printer, op, write: write(op, printer))
        patch.setattr(_stand_ins, "identities_in", lambda printer: 1)  # so it prints all again
        patch.setattr(checks, "_MOST_REMEMBERED", 0)  # so only the last verdict is kept
        patch.setattr(implied, "_recipe", lambda *_: None)
        for text, result in zip(texts, quick, strict=True):
            assert result == outcome(text, context()), text
    return quick


def thrice(text):
    """Every op comes again, in a module of its own."""
    return f"module {{\n{text}\n}}\n" * 3


def function(*lines):
    body = "\n".join(lines)
    return f"func.func @f(%a: i32, %b: i32, %x: f32, %y: f32) {{\n{body}\nreturn\n}}"


def test_the_workload():
    assert_as_general([workload(1000)])


@pytest.mark.parametrize(
    "spec", [EXAMPLES / "tour/tour.irdef", *map(bundled_spec, ("memref", "affine"))]
)
def test_samples(spec):
    sampler = Sampler(spec, include=[EXAMPLES / "acc_tensor"])
    modules = [module for name in sampler.op_names for module in sampler.modules(name, 1)]
    texts = [
        thrice(module.to_text(generic=generic, local_scope=True))
        for module in modules
        for generic in (False, True)
    ]
    assert not any(
        isinstance(each, str) for each in assert_as_general(texts, lambda: sampler.context)
    )


def test_the_corpus(corpus):
    texts = [case["expected"] for case in corpus("core")]
    assert_as_general([thrice(text) for text in texts[::3] if not re.search(r"(?m)^[#!{]", text)])


ADD = "arith.addi %a, %b : i32"


@pytest.mark.parametrize(
    "lines",
    [
        (f"%0 = {ADD}", "%1 = arith.addi %a, %x : i32", f"%2 = {ADD}"),
        (f"%0 = {ADD}", f"%0 = {ADD}", f"%2 = {ADD}"),
        (f"%0 = {ADD}", "%1 = arith.addi %a, %2 : i32", f"%2 = {ADD}", f"%3 = {ADD}"),
        (f"%0 = {ADD}", "%1 = arith.addi %a#0, %b#1 : i32", f"%2 = {ADD}"),
        ("%0 = arith.addi %a #0, %b : i32", "%1 = arith.addi %a#0 #0, %b : i32", f"%2 = {ADD}"),
        (f"%0 = {ADD}", f"%1 = {ADD}", 'loc("below")', f"%2 = {ADD}"),
        (f'%0 = {ADD} loc("one")', f'%1 = {ADD} loc("one")', f"%2 = {ADD}"),
        (f"%0 =  {ADD}", f"%1 =  {ADD}", f"%2 = {ADD}"),
        (f"%0 = {ADD}", ADD, ADD, f"%2 = {ADD}"),
        ("%0 = arith.negf %x : f32 // %x", "%1 = arith.negf %y : f32 // %x", f"%2 = {ADD}"),
        (
            '%0 = arith.negf %x {n = "%x"} : f32',
            '%1 = arith.negf %y {n = "%y"} : f32',
            '%2 = arith.negf %x {n = "%y"} : f32',
            f"%3 = {ADD}",
        ),
        (
            "%c = arith.constant true",
            'cf.assert %c, "m"',
            '%0 = cf.assert %c, "m"',
            f"%1 = {ADD}",
        ),
        (f"%0 = {ADD}", "%1 = arith.addi %a,%b : i32", "%2 = arith.addi %b,%a : i32", "%3 = "),
        (
            "%m = memref.alloc() : memref<2xi32>",
            "%i = arith.constant 0 : index",
            "memref.store %a, %m[%i] : memref<2xi32>",
            "memref.store %b, %m[%i] : memref<2xi32>",
            "memref.store %x, %m[%i] : memref<2xi32>",
            f"%0 = {ADD}",
        ),
        *(
            (f"%0 = arith.constant {number}", f"%1 = {ADD}")
            for number in (
                *("-0 : i32", "-00 : i32", "007 : i32", "4294967295 : i32", "4294967296 : i32"),
                *("1.5 : i32", "1 : f32", "1. : f32", "-0.0 : f32", "1.0e+99 : f32", "1 : i32x"),
                *("0x10 : i32", "1 : i32<", "1 : i32->", "1 :  i32", "1.0e-50 : f32"),
            )
        ),
        *(
            ("cf.br ^next(%a, %x : i32, f32)", f"^next{arguments}:")
            for arguments in (
                *("(%c: i32, %d: f32)", "(%c: i32,%d: f32)", "(%c: i32, %c: f32)"),
                *("(%c: i32, (%d: f32)", "(%c: i32, %d: f32,)", '(%c: i32 loc("c"), %d: f32)'),
                *("(%c: i32, %d: f64)", ", %c: i32, %d: f32)"),
            )
        ),
        (f"%0 = {ADD}\r", f"%1 = {ADD}\r", f"%2 = {ADD}\r"),
    ],
)
def test_lines_that_only_look_alike(lines):
    assert_as_general([function(*lines)])


NAMES = ("%a", "%b", "%x", "%i", "%j", "%m", "%t", "%p#0", "%p#1", "%p #1", "%p#01", "%late")
LINES = (
    "= arith.addi $, $ : i32",
    "= arith.addi $, $ : index",
    "= arith.select $, $, $ : i32",
    "= affine.load %m[$ + $] : memref<4xi32>",
    "= affine.apply #map($)[$]",
    "memref.store $, %m[$] : memref<4xi32>",
    "= linalg.fill ins($ : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>",
    "linalg.add ins(%m, %m : memref<4xi32>, memref<4xi32>) outs(%m : memref<4xi32>)",
    '= "other.op"($, $) <{p = #map}> {n = [1, array<i8: 2>]} : (i32, i32) -> vector<2x4xi32>',
    '"other.op"($) {n = "$", d = distinct[0]<1>} : (i32) -> ()',
    '"other.op"() <{b = distinct[1]<>}> {a = distinct[2]<>} : () -> ()',
    "= arith.constant dense_resource<blob> : tensor<4xi32>",
    "= tensor.empty($) : tensor<?x4xi32>",
    "= builtin.unrealized_conversion_cast to memref<4xi32, #layout>",
    "gpu.barrier",
)
ENDS = ("",) * 6 + (" // %a", "\n{n}", "\r", " loc(#early)", " loc(#late)", ' loc("f":1:2)')
ODD_ENDS = (" loc(#map)", " loc(#none)", ' loc("f":1:4294967296)', "\nloc(fused[#early])", " %a")


@st.composite
def like_lines(draw):
    """Mostly valid: a line comes again with other names, most of them of the same types."""
    lines = []
    for line in draw(st.lists(st.sampled_from(LINES), min_size=1, max_size=2)) * 4:
        fitting = ("%a", "%b", "%p#0", "%p#1") if re.search(r"[ (]i32", line) else ("%i", "%j")
        is_odd = draw(st.integers(0, 15)) == 7
        while "$" in line:
            pool = ("%i", "%j") if "[$]" in line and line.count("$") == 1 else fitting
            line = line.replace("$", draw(st.sampled_from(NAMES if is_odd else pool)), 1)
        end = draw(st.sampled_from(ENDS + ODD_ENDS * is_odd))
        lines.append(f"%{len(lines)} " * (line[0] == "=") + line + end)
    return lines


@settings(max_examples=150, derandomize=True, deadline=None)
@given(like_lines())
def test_like_lines_read_and_print_as_any_others(lines):
    body = "\n".join(lines)
    assert_as_general([
        f"""#map = affine_map<(d0)[s0] -> (d0 + s0)>
        #layout = affine_map<(d0) -> (d0 + 1)>
        #early = loc("early":3:4)
        func.func @f(%a: i32, %b: i32 loc(#early), %x: f32 loc("x":5:6), %i: index loc(#late),
                     %j: index, %m: memref<4xi32>, %t: tensor<4xi32>) {{
          %p:2 = "other.pair"() : () -> (i32, i32)
          {body}
          return
        }}
        #late = loc("late":7:8)"""
    ])  # fmt: skip


def test_a_syntax_that_reads_names_is_run_for_each_op(load_spec):
    spec = load_spec("""
        dialect d;
        op label {
          operand a: i32; attr tag: StrAttr;
          format "$a attr-dict let($tag = ssa_name(a))";
        }""")
    module = Context(spec, func).parse(function(*["d.label %a", "d.label %b"] * 2))
    assert [op.tag for op in module.walk(spec.LabelOp)] == ["a", "b"] * 2


def test_a_short_name_means_an_op_only_in_its_own_dialect():
    call = "call @g() : () -> ()\nfunc.call @g() : () -> ()\n" * 2
    inner = f"scf.execute_region {{\n{call}scf.yield\n}}"
    texts = [
        "func.func private @g()\n" + function(call, each)
        for each in (inner, inner.replace("\ncall", "\nfunc.call"))
    ]
    unknown, (text, *_) = assert_as_general(texts)
    assert "unknown op 'call'" in unknown
    assert re.findall(r"\S*call", text) == ["call"] * 4 + ["func.call"] * 4


def test_an_alias_of_a_location_reaches_each_op():
    lines = (f"%{number} = {ADD} loc(#late)" for number in range(3))
    module = bundled().parse(function(*lines) + '\n#late = loc("late")')
    assert [str(op.location) for op in module.walk(arith.AddIOp)] == ['loc("late")'] * 3


def test_a_rule_that_tells_values_apart_runs_for_each_op(load_spec):
    spec = load_spec("""
        dialect d;
        op pair {
          operand a: i32; operand b: i32; result r: i32;
          require a != b, "two values";
          format "$a `,` $b attr-dict";
        }""")
    with Context(spec, func) as context:
        with pytest.raises(VerifyError, match="two values"):
            context.parse(
                function("%0 = d.pair %a, %b", "%1 = d.pair %a, %a", "%2 = d.pair %b, %a")
            )
        a, b = Block(*[builtin.IntegerType.get(32)] * 2).arguments
        spec.PairOp(a, b)
        with pytest.raises(VerifyError, match="two values"):
            spec.PairOp(a, a)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["i32", "f32"]),
            st.sampled_from(["%a", "%a", "%b"]),
            st.sampled_from(["", "%p: i32", "%p: i32", "%p: f32", "%p: i32, %q: i32"]),
            st.sampled_from(["", "", "", "^next:"]),
        ),
        min_size=2,
        max_size=4,
    )
)
def test_a_verdict_on_regions_holds_only_for_the_same_types(boxes, ops):
    def verdict(context, type_, second, arguments, more):
        body = f'^entry({arguments}): "other.end"() : () -> ()'
        body += f' {more} "other.end"() : () -> ()' * bool(more)
        line = f'%0 = "d.box"(%a, {second}) ({{ {body} }}) : (i32, i32) -> {type_}'
        return outcome(function(line), context)

    def fresh():
        return Context(boxes, func, allow_unregistered=True)

    shared = fresh()
    assert [verdict(shared, *op) for op in ops] == [verdict(fresh(), *op) for op in ops]


def test_changing_one_op_leaves_those_like_it():
    module = bundled().parse(function(*(f"%{number} = {ADD}" for number in range(5))))
    ops = list(module.walk(arith.AddIOp))
    ops[3].overflow_flags = arith.IntegerOverflowFlags.NSW
    assert str(module).count("overflow<nsw>") == 1
    ops[2].attributes["overflowFlags"] = "text"
    with pytest.raises(VerifyError, match="overflowFlags"):
        module.verify()


def _retype_result(op, x):
    op.result.set_type(builtin.IndexType.get())


def _retype_operand(op, x):
    op.lhs.set_type(x.type)


def _replace_operand(op, x):
    op.lhs.replace_all_uses_with(x)


def _assign_operand(op, x):
    op.rhs = x


def _assign_operands(op, x):
    op.operands = [x]


def _add_successor(op, x):
    op.successors = [Block()]


def _clone_with_other_operands(op, x):
    mapping = IRMapping()
    mapping.map(op.lhs, x)
    InsertionPoint.after(op).insert(op.clone(mapping))


@pytest.mark.parametrize(
    "change",
    [
        _retype_result,
        _retype_operand,
        _replace_operand,
        _assign_operand,
        _assign_operands,
        _add_successor,
        _clone_with_other_operands,
    ],
)
def test_a_changed_op_is_checked_again(change):
    with bundled() as context:
        lines = (f"%{number} = arith.addi %c{number}, %b : i32" for number in range(5))
        sources = (f'%c{number} = "other.value"() : () -> i32' for number in range(5))
        module = context.parse(function(*sources, *lines))
        op = list(module.walk(arith.AddIOp))[2]
        change(op, op.parent_block.arguments[2])
    with pytest.raises(VerifyError, match="arith.addi"):
        module.verify()
    assert '"arith.addi"' in str(module)


def test_a_type_cannot_change_unnoticed():
    module = bundled().parse(function(f"%0 = {ADD}"))
    (op,) = module.walk(arith.AddIOp)
    for value in (op.lhs, op.result):
        with pytest.raises(AttributeError, match="set_type"):
            value.type = op.parent_block.arguments[2].type
        assert str(value.type) == "i32"


@pytest.mark.parametrize("is_operand", [True, False])
def test_a_rollback_reaches_values_that_cross_the_root(is_operand):
    lines = ("%0 = scf.execute_region -> i32 {", f"%1 = {ADD}", "scf.yield %1 : i32", "}")
    module = bundled().parse(function(*lines))
    (add,), before = module.walk(arith.AddIOp), str(module)
    root, wide = add.parent, module.context.parse_type("i64")

    def retype_and_refuse(op):
        (add.lhs if is_operand else root.results[0]).set_type(wide)
        return False

    target = rewrite.ConversionTarget()
    target.allow(arith.AddIOp, when=retype_and_refuse)
    with pytest.raises(rewrite.ConversionError):
        rewrite.convert(root, target, [])
    assert str(module) == before


@pytest.mark.parametrize("has_extra_result", [False, True])
def test_an_op_prints_beside_one_that_cannot_name_its_results(has_extra_result):
    module = bundled().parse(function("%c = arith.constant 1 : i32", f"%0 = {ADD}"))
    (constant,), (add,) = module.walk(arith.ConstantOp), module.walk(arith.AddIOp)
    if has_extra_result:
        with InsertionPoint.before(add):
            add.create(arith.ConstantOp, (), [add.lhs.type] * 2, constant.attributes)
    else:
        del constant.attributes["value"]
    assert str(add) == "%1 = arith.addi %arg0, %arg1 : i32"


def test_a_commutative_op_prints_its_types_in_their_new_order(load_spec):
    spec = load_spec("""
        dialect d;
        op mix {
          traits Commutative;
          operand a: AnyType; operand b: AnyType; result r: i32;
          format "$a `,` $b attr-dict `:` type($a) `,` type($b)";
        }""")
    module = Context(spec, func, arith).parse(
        function(
            "%c = arith.constant 1 : i32",
            "%0 = d.mix %a, %x : i32, f32",
            "%1 = d.mix %c, %x : i32, f32",
            "%2 = d.mix %b, %x : i32, f32",
        )
    )
    rewrite.canonicalize(module)
    assert re.findall(r"d\.mix .* : (.*)", str(module)) == ["i32, f32", "f32, i32", "i32, f32"]


def test_a_misplaced_branch_is_reported_before_the_faults_above_it():
    lines = ('%0 = "arith.addi"(%a, %x) : (i32, f32) -> i32', '"other.jump"()[^on] : () -> ()')
    assert "must end its block" in outcome(function(*lines, f"%1 = {ADD}", "^on:"), bundled())


def test_a_constructor_checks_what_differs_from_its_last_call():
    with Context(arith):
        foreign = Block(builtin.IntegerType.get(32)).arguments[0]
    with Context(arith):
        block = Block(builtin.IntegerType.get(32), builtin.IndexType.get())
        a, index = block.arguments
        with InsertionPoint(block):
            first, second = arith.AddIOp(a, a), arith.AddIOp(a, a)
            assert list(block.operations) == [first, second] and a.users == (first, second)
            second.erase()
            for wrong in (index, foreign, second.result, first, None):
                with pytest.raises(IRError):
                    arith.AddIOp(a, wrong)
            with pytest.raises(IRError):
                arith.AddIOp(a, a, loc="here")
            assert list(block.operations) == [first]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.data())
def test_a_plain_constructor_does_what_the_general_one_does(data):
    def built(cls, *arguments):
        try:
            op = cls(*arguments)
        except IRError as error:
            return str(error)
        return op.operands, dict(op.attributes), [each.type for each in op.results]

    with Context(arith):
        foreign = builtin.IntegerType.get(32)
    with Context(arith) as context:
        types = [*map(context.parse_type, ("i32", "i64", "f32", "vector<2xi32>")), foreign]
        values = [Block(each).arguments[0] for each in types]
        value, type_ = st.sampled_from([*values, None]), st.sampled_from([*types, None, 1])
        constant = st.sampled_from([context.parse_attribute("1 : i32"), 1, 1.5, "a", [1], None])
        call = data.draw(
            st.tuples(st.sampled_from([arith.AddIOp, arith.MulUIExtendedOp]), value, value)
            | st.tuples(st.just(arith.CmpIOp), st.integers(0, 11), value, value)
            | st.tuples(st.just(lambda a, b: arith.ExtSIOp(a, out_type=b)), value, type_)
            | st.tuples(st.just(arith.ConstantOp), constant)
        )
        quick = [built(*call), built(*call)]
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(constructor, "fill_plain", lambda *_: False)
            assert quick == [built(*call)] * 2


def test_a_constructor_tells_equal_arguments_apart(load_spec):
    spec = load_spec("dialect d; op note { operand a: i32; attr value: AnyAttr; }")
    with Context(spec):
        (a,) = Block(builtin.IntegerType.get(32)).arguments
        made = [str(spec.NoteOp(a, value).value) for value in (1, True, 1.0, 1, [1])]
    assert made == ["1 : i64", "true", "1.000000e+00 : f64", "1 : i64", "[1]"]


@pytest.mark.parametrize(
    ("branch", "is_valid"), [("cf.br ^one", True), ("cf.cond_br %c, ^one, ^two", False)]
)
def test_an_earlier_block_is_in_sight_only_if_it_dominates(branch, is_valid):
    lines = ("%c = arith.constant true", branch, "^one:", f"%0 = {ADD}", "cf.br ^two", "^two:")
    result = outcome(function(*lines, "%1 = arith.addi %0, %0 : i32"), bundled())
    assert ("does not dominate" not in result) == is_valid
