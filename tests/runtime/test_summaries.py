"""What a debugger shows."""

from irdef.dialects import arith, func
from irdef.runtime import Block, Context, InsertionPoint, Operation

TEXT = """func.func @f(%x: i32) {
  %0 = arith.cmpi eq, %x, %x : i32
  return
}"""


def test_each_object_says_what_and_where_it_is():
    compare = next(Context(arith, func).parse(TEXT, "f.mlir").walk(arith.CmpIOp))
    block = compare.parent_block
    line = "<op 'arith.cmpi' {predicate = 0 : i64} : (i32, i32) -> (i1) at f.mlir:2:8>"
    assert repr(compare) == line
    assert repr(compare.lhs) == "<block argument #0 in 'func.func': i32>"
    assert repr(block) == "<block(i32) of 2 ops in 'func.func'>"
    assert repr(block.parent) == "<region of 1 block in 'func.func'>"
    assert repr(InsertionPoint.before(compare)) == f"<insertion point before {line}>"
    assert repr(InsertionPoint(Block())) == "<insertion point at the end of <block() of 0 ops>>"
    compare.erase()
    assert repr(compare) == "<erased op 'arith.cmpi'>"


def test_a_large_invalid_op_takes_one_short_line():
    with Context(arith) as ctx:
        block = Block(*[ctx.parse_type("i32")] * 1000)
        op = Operation.create(arith.AddIOp, block.arguments, attributes={"a": "x\n" * 1000})
    assert len(repr(op)) < 250 and "\n" not in repr(op)
    assert len(repr(block)) < 120
