"""Dialect conversion."""

import pytest

from irdef.dialects import arith, builtin, cf, func, scf
from irdef.rewrite import (
    ConversionError,
    ConversionTarget,
    RewriteError,
    TypeConverter,
    conversion,
    convert,
    pattern,
    retype,
)
from irdef.runtime import InsertionPoint, IRError

PROGRAM = """
func.func private @g(tuple<i32, (i32) -> f32>)
func.func @f(%x: i32, %c: i1) -> i32 {
  cf.br ^early
^late(%z: i32):
  %w = t.sub %z, %a
  %r = func.call @f(%w, %c) : (i32, i1) -> i32
  return %r : i32
^early:
  %a = t.sub %x, %x
  %b = scf.if %c -> i32 {
    %d = t.sub %a, %x
    scf.yield %d : i32
  } else {
    scf.yield %x : i32
  }
  cf.cond_br %c, ^late(%a : i32), ^late(%b : i32)
}
"""
STRUCTURE = (
    func.FuncOp,
    func.CallOp,
    func.ReturnOp,
    cf.BranchOp,
    cf.CondBranchOp,
    scf.IfOp,
    scf.YieldOp,
)


def widen(type_):
    return builtin.IntegerType.get(64) if type_ is builtin.IntegerType.get(32) else None


@conversion(on="t.sub")
def lower_sub(op, adaptor, rewriter):
    rewriter.replace(op, arith.SubIOp(adaptor.lhs, adaptor.rhs))
    return True


def widening(t):
    types = TypeConverter(widen)
    target = ConversionTarget(legal=[arith], illegal=[t])
    target.allow(*STRUCTURE, when=types.is_legal)
    return target, types


def state(module):
    ops = list(module.walk())
    values = [value for op in ops for value in op.operands]
    uses = [sorted((id(user), index) for user, index in value.uses) for value in values]
    return module.to_text(debug_info=True), ops, values, uses


def test_types_are_converted_everywhere_and_no_cast_is_left(t, ctx):
    module = ctx.parse(PROGRAM)
    target, types = widening(t)
    convert(module, target, [lower_sub, retype(*STRUCTURE)], types, full=True)
    module.verify()
    lowered = PROGRAM.replace("i32", "i64").splitlines()
    lowered = [f"{x.replace('t.sub', 'arith.subi')} : i64" if "t.sub" in x else x for x in lowered]
    assert str(module) == str(ctx.parse("\n".join(lowered)))


def test_the_converter_reaches_nested_types_but_not_those_of_constants(ctx):
    nested = ctx.parse_type("tuple<memref<2xi32, 1 : i32>, () -> i32>")
    assert str(TypeConverter(widen).convert(nested)) == "tuple<memref<2xi64, 1 : i32>, () -> i64>"
    with pytest.raises(RewriteError, match="a type or None"):
        TypeConverter(lambda type_: "i64").convert(nested)


def test_casts_stay_where_types_meet(t, function, lines):
    module = function("%a = t.sub %x, %x\n%0 = t.sub %a, %a\nreturn %0 : i32")
    convert(module, ConversionTarget(illegal=[t.SubOp]), [lower_sub], TypeConverter(widen))
    assert lines(module) == [
        "%0 = builtin.unrealized_conversion_cast %arg0 : i32 to i64",
        "%1 = arith.subi %0, %0 : i64",
        "%2 = arith.subi %1, %1 : i64",
        "%3 = builtin.unrealized_conversion_cast %2 : i64 to i32",
        "return %3 : i32",
    ]


def test_casts_can_be_made_real_or_forbidden(t, function, lines):
    def resize(value, type_):
        make = arith.ExtSIOp if type_.width > value.type.width else arith.TruncIOp
        return make(value, out_type=type_).out

    module = function("%0 = t.sub %x, %y\nreturn %0 : i32")
    target = ConversionTarget(illegal=["t", builtin.UnrealizedConversionCastOp])
    with pytest.raises(ConversionError, match="i64 is still needed as i32"):
        convert(module, target, [lower_sub], TypeConverter(widen))
    convert(module, target, [lower_sub], TypeConverter(widen, materialize=resize))
    names = [line.split()[2] for line in lines(module)[:-1]]
    assert names == ["arith.extsi", "arith.extsi", "arith.subi", "arith.trunci"]


def test_new_ops_are_converted_in_turn_and_plain_patterns_take_part(t, function, lines):
    @pattern(on=t.NegOp)
    def expand(op, rewriter):
        rewriter.replace(op, t.SubOp(t.SubOp(op.input, op.input).result, op.input))
        return True

    module = function("%0 = t.neg %x\nreturn %0 : i32")
    convert(module, ConversionTarget(illegal=[t]), [lower_sub, expand])
    assert [line.split()[2] for line in lines(module)[:-1]] == ["arith.subi"] * 2


def test_a_failure_names_every_op_left_and_why(t, function):
    @conversion(on=t.NegOp)
    def picky(op, adaptor, rewriter):
        return rewriter.decline("it is negative")

    @conversion(on=t.SubOp)
    def detour(op, adaptor, rewriter):
        rewriter.replace(op, t.AbsOp(adaptor.lhs))
        return True

    module = function('%a = t.neg %x\n%0 = t.sub %a, %y\n"my.op"() : () -> ()\nreturn %0 : i32')
    target = ConversionTarget(legal=[func], illegal=[t])
    with pytest.raises(ConversionError) as caught:
        convert(module, target, [picky, detour], full=True)
    assert str(caught.value).splitlines() == [
        "f.mlir:2:6: error: 't.neg' op is left unconverted: 'picky' declined (it is negative)",
        "f.mlir:3:6: error: 't.abs' op is left unconverted: "
        "made by 'detour', and no pattern is on it",
        "f.mlir:4:1: error: 'my.op' op is left unconverted: no pattern is on it",
    ]


@pytest.mark.parametrize("crashes", [False, True])
def test_a_failure_leaves_the_same_objects_as_they_were(t, ctx, crashes):
    @conversion(on=scf.IfOp, benefit=2)
    def wreck(op, adaptor, rewriter):
        block, branch = op.parent_block, op.then_region.entry
        op.parent.attributes["my.mark"] = 1
        block.add_argument(op.condition.type)
        values = branch.terminator.operands
        rewriter.erase(branch.terminator)
        rewriter.inline_block(branch, InsertionPoint.before(op))
        rewriter.inline_region(op.else_region, block)
        block.split_before(op)
        stray.append(t.NegOp(values[0]))
        rewriter.replace(op, stray[0])
        if crashes:
            raise KeyError("oops")
        return True

    module, stray = ctx.parse(PROGRAM), []
    before = state(module)
    target, types = widening(t)
    with pytest.raises(KeyError if crashes else ConversionError):
        convert(module, target, [lower_sub, wreck, retype(*STRUCTURE)], types)
    module.verify()
    assert state(module) == before
    with pytest.raises(IRError, match="was erased"):
        stray[0].clone()
    convert(module, target, [lower_sub, retype(*STRUCTURE)], types, full=True)
    module.verify()


def test_a_pattern_that_never_finishes_is_named(t, function):
    @conversion(on=t.SubOp)
    def again(op, adaptor, rewriter):
        rewriter.replace(op, t.SubOp(t.SubOp(op.lhs, op.rhs).result, op.rhs))
        return True

    module = function("%0 = t.sub %x, %y\nreturn %0 : i32")
    before = state(module)
    with pytest.raises(RewriteError, match="'again' keeps applying"):
        convert(module, ConversionTarget(illegal=[t]), [again])
    assert state(module) == before


def test_an_adaptor_shares_out_segments(t, ctx):
    seen = []

    @conversion
    def look(op: cf.CondBranchOp, adaptor: cf.CondBranchOp.Adaptor, rewriter):
        values = [adaptor.condition, *adaptor.false_dest_operands]
        seen.extend(str(value.type) for value in values)
        return False

    module = ctx.parse(PROGRAM)
    before = str(module)
    convert(module, ConversionTarget(), [look], TypeConverter(widen))
    assert seen == ["i1", "i64"] and str(module) == before


def test_a_target_takes_one_dialect_or_op_without_a_list(t, ctx):
    for illegal in "t", "t.sub", t, t.dialect, t.SubOp:
        with pytest.raises(ConversionError, match="'t.sub' op is left unconverted"):
            convert(ctx.parse(PROGRAM), ConversionTarget(illegal=illegal), [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((ConversionTarget(illegal=["t.subb"]), []), "did you mean 't.sub'"),
        ((ConversionTarget(), [retype("func.fnuc")]), "did you mean 'func.func'"),
        (([arith], []), "expected a ConversionTarget, but got list"),
        ((ConversionTarget(), [], widen), "expected a TypeConverter or None, but got function"),
    ],
)
def test_wrong_arguments_are_refused(ctx, arguments, message):
    with pytest.raises(IRError, match=message):
        convert(ctx.parse(PROGRAM), *arguments)
