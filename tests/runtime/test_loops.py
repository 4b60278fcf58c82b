"""Loops that change the IR that they go over, or print each op of it."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irdef.dialects import arith, builtin, func, scf
from irdef.rewrite import cse
from irdef.runtime import Block, Context, InsertionPoint, Operation, Region

MOVES = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=6, max_size=6)
QUICK = settings(derandomize=True, max_examples=60, deadline=None)


def holders(count):
    block = Block()
    with Context(allow_unregistered=True), InsertionPoint(block):
        return block, [Operation.create("x.a", regions=[Region(Block())]) for _ in range(count)]


@QUICK
@given(MOVES, st.sampled_from([iter, reversed]))
def test_a_loop_meets_each_op_once_whatever_it_moves(moves, direction):
    block, ops = holders(6)
    met = []
    for op, (moved, to) in zip(direction(block.operations), [*moves, (0, 0)], strict=False):
        met.append(op)
        ops[moved].move_after(ops[to])
    assert sorted(met, key=ops.index) == ops


def test_a_loop_may_move_its_block():
    blocks = [Block() for _ in range(3)]
    region, met = Region(*blocks), []
    for block in islice(region.blocks, 9):
        met.append(block)
        block.detach()
        region.append(block)
    assert met == blocks


def test_a_loop_stays_in_a_block_that_it_splits():
    block, ops = holders(4)
    met = []
    for op in block.operations:
        met.append(op)
        if op is ops[1]:
            block.split_before(ops[2])
    assert met == ops[:2]


def test_a_walk_may_move_its_op_into_a_later_one():
    block, ops = holders(3)
    met = []
    for op in block.walk():
        met.append(op)
        if op is not ops[2]:
            op.detach()
            ops[2].regions[0].entry.append(op)
    assert met == ops


TEXT = """
func.func @f(%a: i32, %c: i1) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  %2 = arith.constant 1 : i32
  scf.if %c {
    %3 = arith.addi %0, %2 : i32
  }
  "x.end"(%1, %2) : (i32, i32) -> ()
}"""


def append_a_like_op(ops, body):
    with InsertionPoint(body):
        arith.AddIOp(ops[2].lhs, ops[2].lhs)


CHANGES = {
    "erase": lambda ops, body: (ops[3].result.replace_all_uses_with(ops[2].result), ops[3].erase()),
    "move": lambda ops, body: ops[3].move_before(ops[2]),
    "break dominance": lambda ops, body: ops[2].move_after(ops[5]),
    "append": append_a_like_op,
    "attribute": lambda ops, body: ops[4].attributes.update(
        value=builtin.IntegerAttr.get(7, ops[4].result.type)
    ),
    "add argument": lambda ops, body: ops[6].set_operand(0, body.add_argument(ops[4].result.type)),
    "add block": lambda ops, body: body.parent.insert(0, Block(ops[4].result.type)),
    "split": lambda ops, body: body.split_before(ops[4]),
    "pass": lambda ops, body: cse(ops[0]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_printing_an_op_sees_a_change(change):
    texts = []
    for prints_first in (True, False):
        module = Context(arith, func, scf, allow_unregistered=True).parse(TEXT)
        ops = list(module.walk())
        body = ops[1].body.entry
        arith.AddIOp(body.arguments[0], body.arguments[0]).erase()
        if prints_first:
            list(map(str, ops))
        CHANGES[change](ops, body)
        texts.append(list(map(str, module.walk())))
    assert texts[0] == texts[1]


def test_printing_each_op_names_each_once(monkeypatch):
    lines = "".join(f"%{n} = arith.constant {n} : i32\n" for n in range(50))
    module = Context(arith, func).parse(f"func.func @f() {{\n{lines}return\n}}")
    named, names = [], arith.ConstantOp._result_names
    monkeypatch.setattr(arith.ConstantOp, "_result_names", lambda op: named.append(op) or names(op))
    texts = [str(op) for op in module.walk(arith.ConstantOp)]
    assert texts == [f"%c{n}_i32 = arith.constant {n} : i32" for n in range(50)]
    assert len(named) == 50
