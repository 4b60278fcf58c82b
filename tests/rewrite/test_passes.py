"""The standard passes, against MLIR's where it is installed."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from irdef import dialects
from irdef.dialects import arith, func, scf
from irdef.rewrite import canonicalize, cse, reconcile_unrealized_casts, symbol_dce
from irdef.runtime import Block, Context, InsertionPoint

CASES = Path(__file__).parent / "cases"
WORKLOAD = Path(__file__).parents[2] / "benchmarks" / "workload.py"
tangled = runpy.run_path(str(CASES.with_name("tangled_programs.py")))["program"]
EXACT = [cse, reconcile_unrealized_casts, symbol_dce]
MARKER = "// -----\n"
FLAGS = ("--allow-unregistered-dialect", "--split-input-file")


@pytest.mark.parametrize("pass_", EXACT, ids=lambda each: each.name)
def test_goldens(run_irdef, pass_):
    done = run_irdef("opt", CASES / f"{pass_.name}.mlir", f"--{pass_.name}", *FLAGS)
    assert done.stdout == (CASES / f"{pass_.name}.out.mlir").read_text(), done.stderr


@pytest.mark.parametrize("pass_", EXACT, ids=lambda each: each.name)
def test_the_goldens_are_what_mlir_prints(mlir_opt, pass_):
    done = mlir_opt((CASES / f"{pass_.name}.mlir").read_text(), f"--{pass_.name}", *FLAGS)
    assert done.stdout == (CASES / f"{pass_.name}.out.mlir").read_text(), done.stderr


def test_cse_of_the_workload_is_mlirs(run_irdef, mlir_opt):
    text = subprocess.check_output([sys.executable, WORKLOAD, "5000"], text=True)
    assert run_irdef("opt", "--cse", stdin=text).stdout == mlir_opt(text, "--cse").stdout


def test_cse_of_tangled_programs_is_mlirs(ctx, mlir_opt):
    text = "".join(map(tangled, range(100)))
    module = ctx.parse(text)
    cse(module)
    assert str(module).strip() == mlir_opt(text, "--cse", *FLAGS).stdout.strip()


def test_canonicalizing_tangled_programs_leaves_nothing_to_do(ctx):
    module = ctx.parse("".join(map(tangled, range(100))))
    canonicalize(module)
    module.verify()
    once = str(module)
    canonicalize(module)
    assert str(module) == once


def test_an_if_that_yields_its_own_result_in_a_graph_stays(ctx):
    module = ctx.parse("""%c = "my.flag"() : () -> i1
        %0 = scf.if %c -> i32 { scf.yield %0 : i32 } else { scf.yield %0 : i32 }
        "my.use"(%0) : (i32) -> ()""")
    before = str(module)
    canonicalize(module)
    assert str(module) == before


def test_a_constant_of_a_dead_region_goes_with_it(function, lines):
    module = function("""%dead = scf.execute_region -> i32 {
          %0 = t.number 1
          scf.yield %0 : i32
        }
        return %x : i32""")
    canonicalize(module)
    assert lines(module) == ["return %arg0 : i32"]


@pytest.mark.parametrize("count", [3, 1500])
def test_cse_goes_by_dominance_among_few_blocks_and_many(t, function, count):
    diamond = """^top{0}:
        %top{0} = t.sub %x, %y
        t.set %cell, %top{0}
        cf.cond_br %c, ^side{0}, ^top{1}
      ^side{0}:
        %side{0} = t.sub %y, %x
        t.set %cell, %side{0}
        cf.br ^top{1}
    """
    module = function(f"""%cell = t.cell
        %c = "my.flag"() : () -> i1
        cf.br ^top0
        {"".join(diamond.format(n, n + 1) for n in range(count))}
      ^top{count}:
        return %x : i32""")
    cse(module)
    module.verify()
    assert len(list(module.walk(t.SubOp))) == 1 + count


def test_the_canonical_corpus_is_valid_for_mlir(corpus, mlir_opt):
    outputs = []
    for case in corpus("core"):
        module = Context(loader=dialects.find, allow_unregistered=True).parse(case["input"])
        canonicalize(module)
        outputs.append(f"{module}\n")
    done = mlir_opt(MARKER.join(outputs), *FLAGS)
    assert done.returncode == 0, done.stderr


def test_cse_of_the_corpus_is_mlirs(corpus, mlir_opt, run_irdef):
    text = f"\n{MARKER}".join(case["input"] for case in corpus("core"))
    ours = run_irdef("opt", "--cse", *FLAGS, stdin=text).stdout
    assert ours.split(MARKER) == mlir_opt(text, "--cse", *FLAGS).stdout.split(MARKER)


def test_cse_goes_by_the_effects_and_traits_of_any_dialect(function, lines):
    module = function("""%c = t.cell
        %d = t.cell
        %a = t.get %c
        t.group { %unused = t.get %d }
        %b = t.get %c
        t.group { t.set %d, %a }
        %e = t.get %c
        %f = t.add %b, %e
        %g = t.add %e, %a
        %0 = t.sub %f, %g
        return %0 : i32""")
    cse(module)
    assert lines(module) == [
        "%0 = t.cell", "%1 = t.cell", "%2 = t.get %0", "t.group {", "t.set %1, %2", "}",
        "%3 = t.get %0", "%4 = t.add %2, %3", "%5 = t.sub %4, %4", "return %5 : i32",
    ]  # fmt: skip


def test_symbols_used_inside_unregistered_ops_are_kept(ctx):
    module = ctx.parse("""func.func private @kept()
        func.func private @lost()
        "my.box"() ({ "my.use"() <{callee = @kept}> : () -> () }) : () -> ()""")
    symbol_dce(module)
    assert [each.sym_name for each in module.walk(func.FuncOp)] == ["kept"]


@pytest.mark.parametrize("pass_", [canonicalize, *EXACT], ids=lambda each: each.name)
def test_depth_costs_no_stack(t, ctx, pass_):
    module = ctx.parse("%c = t.cell")
    block, cell = module.body.entry, next(module.walk(t.CellOp)).result
    for _ in range(1500):
        with InsertionPoint(block):
            number = t.NumberOp(1).result
            block = t.GroupOp().body.entry
    with InsertionPoint(block):
        t.SetOp(cell, number)
    pass_(module)
    module.verify()
    assert len(list(module.walk(t.GroupOp))) == 1500


def test_cse_works_on_a_detached_op_that_uses_outer_values(ctx):
    bound = Block(ctx.parse_type("index")).arguments[0]
    loop = scf.ForOp(bound, bound, bound, [bound])
    with InsertionPoint(loop.body.entry):
        twins = [arith.MulIOp(bound, loop.induction_variable).result for _ in range(2)]
        total = arith.SubIOp(*twins)
        scf.YieldOp(total.results)
    cse(loop)
    assert total.lhs is total.rhs
