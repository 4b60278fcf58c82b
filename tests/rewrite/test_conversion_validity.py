"""A conversion leaves valid IR, or leaves the IR alone."""

import random
import runpy
from pathlib import Path

import pytest

from irdef import dialects
from irdef.dialects import arith, builtin, cf, func, memref, scf
from irdef.rewrite import (
    ConversionError,
    ConversionTarget,
    TypeConverter,
    conversion,
    convert,
    retype,
)
from irdef.runtime import Context, Operation

SPEC = """
dialect u;
op jump { traits Terminator; operand values: Variadic<AnyType>; successor next(values); }
op narrow_jump { traits Terminator; operand values: Variadic<i32>; successor next(values); }
op vague_jump { traits Terminator; operand values: Variadic<AnyType>; successor next; }
op scope { result results: Variadic<AnyType>; region body; }
op leave { traits Terminator, ReturnLike; operand values: Variadic<AnyType>; }
op table { attr size: I32Attr; attr data: AnyAttr; result result: AnyType; }
op narrow { result result: i32; }
"""
tangled = runpy.run_path(str(Path(__file__).with_name("tangled_programs.py")))["program"]
FUNCTIONS = ["func.func", "func.return"]


@pytest.fixture(scope="module")
def u(load_spec):
    return load_spec(SPEC, {})


@pytest.fixture
def ctx(u):
    with Context(
        u, arith, cf, func, memref, scf, loader=dialects.find, allow_unregistered=True
    ) as c:
        yield c


def retyped(module, ops, old="i32", new="i64", legal=()):
    """Retype these ops, and leave all others as they are. `legal` ones may keep old types."""
    old, new = module.context.parse_type(old), module.context.parse_type(new)
    types = TypeConverter(lambda type_: new if type_ is old else None)
    target = ConversionTarget()
    target.allow(*[name for name in ops if name not in legal], when=types.is_legal)
    convert(module, target, [retype(*ops)], types)
    module.verify()
    return str(module)


def passed_and_taken(module):
    for op in module.walk():
        for index, block in enumerate(op.successors):
            passed = op.successor_operands(index)
            passed = op.operands if passed is None else passed
            yield [str(v.type) for v in passed], [str(v.type) for v in block.arguments]


BRANCHES = {
    "cf.br": "cf.br ^next(%x : i32)",
    "cf.cond_br": "%c = arith.constant true\ncf.cond_br %c, ^next(%x : i32), ^next(%y : i32)",
    "cf.switch": "cf.switch %x : i32, [default: ^next(%x : i32), -3: ^next(%y : i32)]",
    **{
        name: f'"{name}"(%x)[^next] : (i32) -> ()'
        for name in ("u.jump", "u.narrow_jump", "u.vague_jump", "my.jump")
    },
}


@pytest.mark.parametrize("name", BRANCHES)
@pytest.mark.parametrize("converted", ["block", "branch", "both"])
def test_branches_agree_with_their_blocks(function, name, converted):
    module = function(f"{BRANCHES[name]}\n^next(%b: i32):\nreturn %b : i32")
    ops = {"block": FUNCTIONS, "branch": [name], "both": [*FUNCTIONS, name]}[converted]
    text = retyped(module, ops, legal=["u.narrow_jump"])
    is_held = name == "u.narrow_jump" or (converted == "block" and "vague" in name)
    expected = ["i32" if is_held or (converted, name) == ("block", "my.jump") else "i64"]
    edges = list(passed_and_taken(module))
    assert edges and all(passed == taken == expected for passed, taken in edges)
    assert converted != "both" or is_held or "i32" not in text.replace("array<i32", "")


def test_unknown_branches_that_differ_cannot_share_a_block(function):
    module = function("""
        "my.a"(%x)[^next] : (i32) -> ()
        ^next(%b: i32):
        "my.b"(%b)[^next] : (i32) -> ()""")
    with pytest.raises(ConversionError, match="another branch needs with other types"):
        retyped(module, ["my.a"])


def test_the_result_of_a_branch_is_cast_where_it_is_used(function):
    module = function('%r = "my.try"()[^next] : () -> i32\n^next:\nreturn %r : i32')
    assert "i64 to i32\n    return" in retyped(module, ["my.try"])


CALLS = """
func.func private @g(i32) -> i32
func.func @f(%x: i32) -> i32 {
  %g = func.constant @g : (i32) -> i32
  %a = func.call_indirect %g(%x) : (i32) -> i32
  %b = func.call @g(%a) : (i32) -> i32
  return %b : i32
}"""


def test_calls_and_returns_follow_their_functions(ctx):
    text = retyped(ctx.parse(CALLS), ["func.func"])
    assert "constant @g : (i64) -> i64" in text and "call @g(%3) : (i64) -> i64" in text
    assert "return %4 : i64" in text


@pytest.mark.parametrize("name", ["func.call", "func.return", "func.constant"])
def test_a_function_keeps_its_signature_whatever_its_users_do(ctx, name):
    module = ctx.parse(CALLS)
    before = str(module)
    assert retyped(module, [name], legal=[name]) == before
    with pytest.raises(ConversionError, match=f"'{name}' op .* must agree with"):
        retyped(module, [name])
    assert str(module) == before


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("u.scope", '%r = "u.scope"() ({ "u.leave"(%x) : (i32) -> () }) : () -> i32'),
        (
            "scf.while",
            """%c = arith.constant true
            %r = scf.while (%a = %x) : (i32) -> i32 { scf.condition(%c) %a : i32 }
            do { ^bb0(%b: i32): scf.yield %b : i32 }""",
        ),
        (
            "scf.parallel",
            """%i = arith.constant 1 : index
            %r = scf.parallel (%j) = (%i) to (%i) step (%i) init (%x) -> i32 {
              scf.reduce(%y : i32) { ^bb0(%a: i32, %b: i32): scf.reduce.return %a : i32 }
            }""",
        ),
    ],
)
def test_terminators_follow_the_op_around_them(function, name, body):
    module = function(f"{body}\nreturn %r : i32")
    retyped(module, [name])
    (holder,) = (op for op in module.walk() if op.name == name)
    ends = [op for op in holder.walk() if op.has_trait("Terminator")]
    assert {str(end.operands[-1].type) for end in ends} == {"i64"}


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("i32", "i64", "-5 : i32", "-5 : i64"),
        ("i64", "i8", "-128 : i64", "-128 : i8"),
        ("i64", "i8", "128 : i64", None),
        ("i64", "i32", "4294967296 : i64", None),
        ("ui8", "i8", "200 : ui8", "-56 : i8"),
        ("i8", "ui8", "-1 : i8", None),
        ("i1", "i8", "true", "1 : i8"),
        ("index", "i32", "7 : index", "7 : i32"),
        ("i32", "f32", "7 : i32", "7.0 : f32"),
        ("i32", "f32", "16777217 : i32", None),
        ("f32", "i32", "1.5 : f32", None),
        ("f64", "f32", "0.1 : f64", "0.1 : f32"),
        ("f32", "f64", "-0.0 : f32", "-0.0 : f64"),
        ("f32", "f16", "0x7FC00001 : f32", "0x7E00 : f16"),
        ("f32", "f16", "0xFF800000 : f32", "0xFC00 : f16"),
        ("f32", "f16", "1.0e10 : f32", None),
        ("f32", "f16", "1.0e-12 : f32", None),
        ("f32", "f4E2M1FN", "6.0 : f32", "6.0 : f4E2M1FN"),
        ("f32", "f4E2M1FN", "100.0 : f32", None),
        ("f128", "f80", "0x3FFF0000000000000000000000000001 : f128", None),
        ("i32", "i64", "dense<[1, -2]> : tensor<2xi32>", "dense<[1, -2]> : tensor<2xi64>"),
        ("i32", "i8", "dense<[1, 300]> : tensor<2xi32>", None),
        ("i32", "i8", "dense<> : tensor<0xi32>", "dense<> : tensor<0xi8>"),
        (
            "f32",
            "f64",
            "dense<2.> : tensor<99999999999xf32>",
            "dense<2.> : tensor<99999999999xf64>",
        ),
        (
            "f32",
            "f64",
            "dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>",
            "dense<(1.0, 2.0)> : tensor<2xcomplex<f64>>",
        ),
        ("i64", "i8", "sparse<[[1]], [5]> : tensor<2xi64>", "sparse<[[1]], [5]> : tensor<2xi8>"),
        ("i32", "i64", "dense_resource<blob> : tensor<2xi32>", None),
        ("i32", "i64", "[1 : i32, {a = [i32, 2 : i32]}]", "[1, {a = [i64, 2]}]"),
        ("f32", "f64", "array<f32: 1.5>", "array<f64: 1.5>"),
        ("i32", "i64", "array<i32: 1, 0>", "array<i32: 1, 0>"),
        ("i32", "i64", "memref<i32, 1 : i32>", "memref<i64, 1 : i32>"),
    ],
)
@pytest.mark.parametrize("name", ["u.table", "my.table"])
def test_data_keeps_its_value_in_the_new_type(ctx, name, old, new, before, after):
    size = "size = 1000 : i32, " * (name == "u.table")
    module = ctx.parse(f'%0 = "{name}"() <{{{size}data = {before}}}> : () -> {old}')
    if after is None:
        with pytest.raises(ConversionError, match="declined .the attribute `data`"):
            retyped(module, [name], old, new)
    else:
        expected = ctx.parse(f'%0 = "{name}"() <{{{size}data = {after}}}> : () -> {new}')
        assert retyped(module, [name], old, new) == str(expected)


def test_attributes_whose_types_the_op_fixes_stay(ctx):
    text = """
    memref.global @g : memref<2xT> = dense<[1, 2]> {alignment = 8589934592 : i64}
    func.func @f(%m: memref<?xT>, %i: index) -> i1 {
      %v = memref.subview %m[%i] [1] [1] : memref<?xT> to memref<1xT, strided<[1], offset: ?>>
      %a = arith.constant 5 : T
      %c = arith.cmpi slt, %a, %a : T
      return %c : i1
    }"""
    module = ctx.parse(text.replace("T", "i64"))
    names = {op.name for op in module.walk()} - {"builtin.module"}
    assert retyped(module, names, "i64", "i32") == str(ctx.parse(text.replace("T", "i32")))


def test_an_op_that_cannot_have_the_new_type_is_reported(ctx):
    with pytest.raises(ConversionError, match="'retype' declined .*i32"):
        retyped(ctx.parse('%0 = "u.narrow"() : () -> i32'), ["u.narrow"], new="f32")


def test_a_pattern_that_leaves_invalid_ir_is_undone(function):
    @conversion
    def mix(op: arith.AddIOp, adaptor, rewriter):
        rewriter.replace(op, Operation.create(arith.SubIOp, [op.lhs], [op.lhs.type]))
        return True

    module = function("%0 = arith.addi %x, %y : i32\nreturn %0 : i32")
    before = str(module)
    with pytest.raises(ConversionError, match="f.mlir:2:6: error: 'arith.subi' op is not valid"):
        convert(module, ConversionTarget(illegal=[arith.AddIOp]), [mix])
    assert str(module) == before


def test_a_new_call_may_wait_for_its_callee_but_an_old_one_may_not_lose_it(ctx):
    @conversion(on="my.print")
    def call(op, adaptor, rewriter):
        rewriter.replace(op, func.CallOp("print", []))
        return True

    @conversion
    def drop(op: func.FuncOp, adaptor, rewriter):
        rewriter.erase(op)
        return True

    text = 'func.func @f() { "my.print"() : () -> ()\nreturn }'
    target, module = ConversionTarget(illegal=["my"]), ctx.parse(text)
    target.allow(func.FuncOp, when=lambda op: op.sym_name == "f")
    convert(module, target, [call, drop])
    assert "func.call" in str(module)
    with pytest.raises(ConversionError, match="no symbol @print"):
        convert(ctx.parse(f"func.func private @print()\n{text}"), target, [call, drop])


@pytest.mark.parametrize("seed", range(40))
def test_any_choice_of_ops_converts_to_valid_ir(ctx, seed):
    module = ctx.parse(tangled(seed))
    before, rng = str(module), random.Random(seed)
    names = sorted({op.name for op in module.walk()} - {"builtin.module"})
    chosen = rng.sample(names, rng.randrange(1, len(names)))
    try:
        retyped(module, chosen)
    except ConversionError as error:
        # Only a terminator can be asked for what the op around it rules out.
        ends = {op.name for op, _ in error.violations}
        assert ends <= {"func.return", "scf.yield"} and str(module) == before
        retyped(module, chosen, legal=["func.return", "scf.yield"])
    assert all(passed == taken for passed, taken in passed_and_taken(module))
    retyped(module, names)
    retyped(module, [*names, builtin.UnrealizedConversionCastOp.NAME])
    assert "i32" not in str(module).replace("array<i32", "")
