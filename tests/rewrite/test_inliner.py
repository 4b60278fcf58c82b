"""Inlining."""

import shutil
import subprocess

import pytest

import irdef
from irdef.dialects import arith, cf, func, memref, scf
from irdef.rewrite import inline
from irdef.runtime import CallSiteLoc, Context

SQUARE = """func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32 loc("square")
  return %0 : i32
}"""
BRANCHES = """func.func private @pick(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  "my.touch"() : () -> ()
  return %x : i32
^no:
  %0 = "my.other"() : () -> i32
  return %0 : i32
}"""
NESTED = f"""{SQUARE}
func.func private @fourth(%x: i32) -> i32 {{
  %0 = call @square(%x) : (i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}}
func.func @main(%x: i32, %n: index) -> i32 {{
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {{
    "my.touch"() : () -> ()
    scf.yield %a : i32
  }}
  %f = constant @fourth : (i32) -> i32
  %1 = call @fourth(%x) : (i32) -> i32 loc("main")
  return %1 : i32
}}"""
IN_BLOCKS = f"""{BRANCHES}
func.func @main(%c: i1, %x: i32) -> i32 {{
  %0 = call @pick(%c, %x) : (i1, i32) -> i32
  %1 = arith.addi %0, %x : i32
  return %1 : i32
}}"""
CALLER = "func.func @g() { call @f() : () -> () return }"


def inlined(text, *dialects):
    context = Context(func, arith, cf, scf, memref, *dialects, allow_unregistered=True)
    module = context.parse(text)
    inline(module)
    module.verify()
    return module


def names(module):
    return [each.sym_name for each in module.walk(func.FuncOp)]


def test_calls_go_at_any_depth_and_so_do_their_functions():
    module = inlined(NESTED)
    assert names(module) == ["main"] and not list(module.walk(func.CallOp))
    first, second = module.walk(arith.MulIOp)
    assert second.lhs is first.result
    assert isinstance(first.location, CallSiteLoc) and str(first.location.caller) == 'loc("main")'
    assert str(first.location.callee.callee) == 'loc("square")'


def test_several_blocks_are_joined_after_the_call():
    module = inlined(IN_BLOCKS)
    [add] = module.walk(arith.AddIOp)
    assert names(module) == ["main"] and len(add.lhs.owner.predecessors) == 2


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="MLIR is not installed")
@pytest.mark.parametrize("text", [NESTED, IN_BLOCKS])
def test_the_result_is_that_of_mlir(text):
    text = text.replace('"my.touch"() : () -> ()', "").replace(
        '"my.other"() : () -> i32', "arith.muli %x, %x : i32"
    )
    done = subprocess.run(["mlir-opt-22", "--inline"], input=text, text=True, capture_output=True)
    assert str(inlined(text)).strip() == done.stdout.strip()


@pytest.mark.parametrize(
    "text",
    [
        f"func.func private @f() {{ return }} {CALLER.replace('@f()', '@f() {no_inline}')}",
        f"func.func private @f() attributes {{no_inline}} {{ return }} {CALLER}",
        f"func.func private @f() {CALLER}",
        f"func.func private @f() {{ call @f() : () -> () return }} {CALLER}",
        f"func.func private @f() {{ call @g() : () -> () return }} {CALLER}",
        f'func.func private @f() {{ "my.exit"() : () -> () }} {CALLER}',
        f"""{BRANCHES} func.func @main(%c: i1, %x: i32) {{
          scf.if %c {{ func.call @pick(%c, %x) : (i1, i32) -> i32 }}
          return
        }}""",
    ],
)
def test_what_cannot_be_inlined_stays(text):
    module = inlined(text)
    assert len(names(module)) == 2 and len(list(module.walk(func.CallOp))) == text.count("call @")


def test_only_functions_are_removed():
    text = f'{SQUARE} memref.global "private" @g : memref<i32> {{my.init = @square}}'
    assert names(inlined(text)) == ["square"]


def test_any_dialect_and_the_rules_of_its_ops(tmp_path):
    (tmp_path / "own.irdef").write_text("""dialect own;
        op def { traits FunctionLike<body>, IsolatedFromAbove; region body;
          format "symbol signature($body) attr-dict-with-keyword $body"; }
        op give { traits Terminator; operand xs: Variadic<AnyType>;
          format "$xs `:` type($xs) attr-dict"; }
        op top { traits HasParent<def>; format "attr-dict"; }
        op run { traits CallLike<to, xs>; attr to: SymbolRef<def>; operand xs: Variadic<i32>;
          result ys: Variadic<i32>; format "$to `(` $xs `)` `:` type($ys) attr-dict"; }""")
    own = irdef.load(tmp_path / "own.irdef")
    module = inlined(
        """
        own.def private @plain(%x: i32) -> i32 { own.give %x : i32 }
        own.def private @picky(%x: i32) -> i32 { own.top own.give %x : i32 }
        func.func @main(%x: i32) -> i32 {
          %0 = own.run @plain(%x) : i32
          %1 = own.run @picky(%0) : i32
          return %1 : i32
        }""",
        own,
    )
    [call] = module.walk(own.RunOp)
    assert call.to == "picky" and call.xs[0].owner is call.parent_block


def test_a_long_chain_needs_no_stack():
    links = (
        f"func.func private @f{n}() {{ call @f{n + 1}() : () -> () return }}" for n in range(1500)
    )
    main = CALLER.replace("@g", "@main").replace("@f(", "@f0(")
    text = " ".join([main, *links, "func.func private @f1500()"])
    assert names(inlined(text)) == ["main", "f1500"]
