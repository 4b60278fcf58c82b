"""The short cuts for an op that is like an earlier one give what the general code gives."""

import re
from pathlib import Path

import pytest

from benchmarks.inputs import workload
from irdef import dialects
from irdef.dialects import arith, builtin, func
from irdef.runtime import Block, Context, InsertionPoint, IRError, VerifyError
from irdef.runtime._text import Printer, _lines
from irdef.testing import Sampler

EXAMPLES = Path(__file__).parents[2] / "examples"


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
        patch.setattr(_lines, "_line", lambda text, position: None)
        patch.setattr(Printer, "_template", lambda printer, op: ())
        for text, result in zip(texts, quick, strict=True):
            assert result == outcome(text, context()), text
    return quick


def thrice(text):
    """Every op comes again, in a module of its own."""
    return f"module {{\n{text}\n}}\n" * 3


def function(*lines):
    body = "\n".join(lines)
    return f"func.func @f(%a: i32, %b: i32, %x: f32, %y: f32) {{\n{body}\nreturn\n}}"


@pytest.mark.parametrize("generic", [False, True])
def test_the_workload(generic, monkeypatch):
    repeated = []
    original = _lines.add_uses
    monkeypatch.setattr(_lines, "add_uses", lambda *use: repeated.append(original(*use)))
    assert_as_general([workload(1000, generic)])
    assert len(repeated) > 300


@pytest.mark.parametrize(
    "spec", [EXAMPLES / "tour/tour.irdef", Path(arith.__file__).with_name("memref.irdef")]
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
        (f"%0 = {ADD}\r", f"%1 = {ADD}\r", f"%2 = {ADD}\r"),
    ],
)
def test_lines_that_only_look_alike(lines):
    assert_as_general([function(*lines)])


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


def test_changing_one_op_leaves_those_like_it():
    module = bundled().parse(function(*(f"%{number} = {ADD}" for number in range(5))))
    ops = list(module.walk(arith.AddIOp))
    ops[3].overflow_flags = arith.IntegerOverflowFlags.NSW
    assert str(module).count("overflow<nsw>") == 1
    ops[2].attributes["overflowFlags"] = "text"
    with pytest.raises(VerifyError, match="overflowFlags"):
        module.verify()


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
