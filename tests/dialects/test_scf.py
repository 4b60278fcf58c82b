"""Building scf from Python. Its text and its rules are in cases/."""

import pytest

from irdef import dialects
from irdef.dialects import builtin, func, scf
from irdef.runtime import Context, InsertionPoint, VerifyError

HOST = "func.func @f(%n: index, %c: i1, %x: f32, %t: tensor<4xf32>) { return }"


@pytest.fixture
def values():
    """The arguments of a function that new ops go into, and which must verify afterwards."""
    with Context(scf, func) as context:
        module = context.parse(HOST)
        [function] = module.walk(func.FuncOp)
        with InsertionPoint.before_terminator(function.body.entry):
            yield function.body.arguments
        assert str(context.parse(str(module))) == str(module)


def types(values):
    return [value.type for value in values]


def test_for_infers_its_results_and_makes_its_block(values):
    n, _, x, _ = values
    loop = scf.ForOp(n, n, n, [x])
    with InsertionPoint(loop.body.entry):
        scf.YieldOp(loop.iter_args)
    assert loop.induction_variable.type is n.type
    assert types(loop.results) == types(loop.iter_args) == [x.type]


def test_for_refuses_bounds_of_two_types(values):
    n, c, _, _ = values
    with pytest.raises(VerifyError, match="must be equal"):
        scf.ForOp(n, c, n, [])


def test_while_makes_both_blocks(values):
    n, c, x, _ = values
    loop = scf.WhileOp([x], results_types=[n.type])
    loop.before.entry.append(detached(scf.ConditionOp(c, [n])))
    loop.after.entry.append(detached(scf.YieldOp([x])))
    assert types(loop.before_arguments + loop.after_arguments) == [x.type, n.type]


def detached(op):
    op.detach()
    return op


def test_branches_come_with_the_blocks_that_are_asked_for(values):
    n, c, x, _ = values
    ops = (
        scf.IfOp(c),
        scf.IfOp.with_else(c, [x.type]),
        scf.IndexSwitchOp.with_blocks(n, [1, 5], [x.type]),
        scf.ExecuteRegionOp(),
    )
    assert [sum(len(region.blocks) for region in op.regions) for op in ops] == [1, 2, 3, 1]
    for op in ops:
        for block in (block for region in op.regions for block in region.blocks):
            with InsertionPoint(block):
                scf.YieldOp([x] * len(op.results))


def test_parallel_and_its_reduction(values):
    n, _, x, _ = values
    loop = scf.ParallelOp([n, n], [n, n], [n, n], [x])
    with InsertionPoint(loop.body.entry):
        [combine] = scf.ReduceOp.with_blocks([x]).reductions
    with InsertionPoint(combine.entry):
        scf.ReduceReturnOp(combine.arguments[1])
    assert types(loop.induction_variables) == [n.type, n.type]
    assert types(loop.results) == [x.type]


def test_forall_takes_integers_and_values_as_bounds(values):
    n, _, _, t = values
    loop = scf.ForallOp([0, 0], [n, 4], [1, 1], [t])
    with InsertionPoint(loop.body.entry):
        scf.ForallInParallelOp()
    assert loop.upper_bounds == (n, 4)
    assert all(isinstance(each.type, builtin.IndexType) for each in loop.induction_variables)
    assert types(loop.shared_outs) == types(loop.results) == [t.type]


def test_a_terminator_that_may_be_left_out_keeps_its_attributes():
    text = """func.func @f(%c: i1) {
      scf.if %c { scf.yield {a} }
      scf.forall () in () { scf.forall.in_parallel {} {b} }
      return
    }"""
    printed = str(Context(loader=dialects.find).parse(text))
    assert "scf.yield {a}" in printed and "} {b}" in printed


def test_mlir_reads_loops_that_are_printed_with_locations(mlir_opt):
    text = "func.func @f(%n: index) { scf.for %i = %n to %n step %n {} return }"
    run = mlir_opt(Context(scf, func).parse(text).to_text(debug_info=True))
    assert run.returncode == 0, run.stderr


def test_parallel_refuses_an_initial_value_that_its_syntax_could_not_spell(values):
    n, _, x, _ = values
    loop = scf.ParallelOp([n], [n], [n], [x])
    with InsertionPoint(loop.body.entry):
        [combine] = scf.ReduceOp.with_blocks([x]).reductions
    with InsertionPoint(combine.entry):
        scf.ReduceReturnOp(x)
    loop.inits = [n]
    with pytest.raises(VerifyError, match="an initial value of each type"):
        loop.verify()
    loop.inits = [x]
