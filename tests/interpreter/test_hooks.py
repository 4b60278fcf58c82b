"""A dialect of one's own runs beside the bundled ones, and a pass on it can be checked."""

import pytest

import irdef
from irdef.dialects import arith
from irdef.interpreter import UndefinedBehavior, run
from irdef.runtime import Context, IRError
from irdef.testing import assert_same_behavior

SPEC = """
dialect d { hooks ".d_hooks"; }
type bag;
template Counting { operand bag: !bag; result count: i32; hook run<counting>; }
op size: Counting;
op total: Counting;
op broken: Counting { hook run; }
op pack {
  traits AttrSizedOperandSegments;
  operand items: Variadic<i32>;
  operand extra: Optional<i32>;
  result bag: !bag;
  hook run;
}
op each { operand bag: !bag; result out: !bag; region body: SizedRegion<1>; hook run; }
op give { traits Terminator, ReturnLike; operand value: i32; }
op twice { operand x: i32; result y: i32; meaning y = 2 * x; }
"""
HOOKS = """
from irdef.interpreter import UndefinedBehavior

def counting_run(op, machine):
    return len if op.name == "d.size" else sum

def broken_op_run(op, machine):
    return lambda bag: bag["key"]

def pack_op_run(op, machine):
    def run(items, extra):
        if extra == 0:
            raise UndefinedBehavior("no extra is 0")
        return [*items, *[extra] * (extra is not None)]
    return run

def each_op_run(op, machine):
    return lambda bag, body: [body(item)[0] for item in bag]
"""
PROGRAM = """
func.func @main(%a: i32, %b: i32) -> (i32, i32) {
  %bag = "d.pack"(%a, %a, %b) <{operandSegmentSizes = array<i32: 2, 1>}> : (i32, i32, i32) -> !d.bag
  %new = "d.each"(%bag) ({
  ^bb0(%x: i32):
    %y = "d.twice"(%x) : (i32) -> i32
    %z = arith.addi %y, %a : i32
    "d.give"(%z) : (i32) -> ()
  }) : (!d.bag) -> !d.bag
  %size = "d.size"(%new) : (!d.bag) -> i32
  %total = "d.total"(%new) : (!d.bag) -> i32
  return %size, %total : i32, i32
}
"""


@pytest.fixture(scope="module")
def d(load_spec):
    return load_spec(SPEC, {"d_hooks.py": HOOKS})


def test_hooks_and_meanings_run_beside_bundled_ops(d, parse):
    assert run(parse(PROGRAM, d), "main", 1, 10) == (3, 27)


def test_a_hook_reports_undefined_behaviour_at_its_op(d, parse):
    with pytest.raises(UndefinedBehavior, match="in.mlir:3:10: .*'d.pack'.*no extra is 0"):
        run(parse(PROGRAM, d), "main", 1, 0)


def test_a_fault_in_a_hook_stays_what_it_is(d, parse):
    with pytest.raises(TypeError) as caught:
        run(parse(PROGRAM.replace("d.size", "d.broken"), d), "main", 1, 1)
    assert "while running 'd.broken'" in caught.value.__notes__[0]


def test_a_missing_hook_is_named_with_its_signature(load_spec):
    with pytest.raises(IRError, match=r"counting_run\(op: Operation, machine: Machine\) -> Step"):
        Context(load_spec(SPEC, {"d_hooks.py": HOOKS.replace("counting_run", "other")}))


def test_a_shared_hook_needs_a_plain_name(load_spec):
    with pytest.raises(irdef.SpecError, match="in lower case"):
        load_spec(SPEC.replace("run<counting>", "run<Counting>"))


BEFORE = """
func.func @f(%x: i8, %y: i8, %m: memref<?xi8>) -> i8 {
  %product = arith.muli %x, %y : i8
  %quotient = arith.divui %product, %y : i8
  %sum = arith.addi %x, %y overflow<nsw> : i8
  %same = arith.subi %sum, %y : i8
  affine.store %same, %m[0] : memref<?xi8>
  return %quotient : i8
}
"""


def forward(kind, pick):
    """A pass that replaces each op of a kind by the value that `pick` gives."""

    def change(module):
        for op in module.walk(kind):
            op.result.replace_all_uses_with(pick(op))

    return change


@pytest.mark.parametrize(
    "passes",
    ["builtin.module(canonicalize, cse)", forward(arith.SubIOp, lambda op: op.lhs.owner.lhs)],
)
def test_a_right_pass_is_accepted_and_the_module_is_left_alone(passes, parse):
    module = parse(BEFORE)
    assert_same_behavior(module, passes)
    assert str(module) == str(parse(BEFORE))


@pytest.mark.parametrize(
    ("passes", "message"),
    [
        (forward(arith.DivUIOp, lambda op: op.lhs.owner.lhs), r"@f\(.* : i8.*result 1 was"),
        (forward(arith.SubIOp, lambda op: op.rhs), "argument 3 was dense<"),
        (
            lambda m: next(m.walk(arith.DivUIOp)).set_operand(1, next(m.walk(arith.MulIOp)).lhs),
            "was|ran before",
        ),
    ],
)
def test_a_wrong_pass_is_shown_with_its_input(passes, message, parse):
    with pytest.raises(AssertionError, match=message):
        assert_same_behavior(parse(BEFORE), passes)


def test_floats_are_compared_exactly_or_within_a_tolerance(parse):
    module = parse("""
    func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
      %near = arith.constant dense<1.000001> : tensor<3xf32>
      %y = arith.mulf %x, %near : tensor<3xf32>
      return %y : tensor<3xf32>
    }""")
    passes = forward(arith.MulFOp, lambda op: op.lhs)
    assert_same_behavior(module, passes, tolerance=1e-5)
    with pytest.raises(AssertionError, match="result 1"):
        assert_same_behavior(module, passes)


def test_a_check_that_ran_nothing_does_not_pass(parse):
    with pytest.raises(AssertionError, match="on no input.*reached"):
        assert_same_behavior(parse("func.func @f() { ub.unreachable }"), lambda module: None)
