"""The pass manager, pipelines, and their flags in `irdef opt`."""

import subprocess
import sys

import pytest

from irdef.dialects import func
from irdef.rewrite import PassManager, PipelineError, define_pass
from irdef.runtime import IRError, VerifyError

TEXT = """
func.func private @a()
module { func.func private @b() }
func.func private @c()
"""
PASSES = '''
from irdef.dialects import func
from irdef.rewrite import cse, define_pass

@define_pass("rename")
def rename(op, *, to="100% new"):
    """Rename 100% of the functions."""
    next(op.walk(func.FuncOp)).sym_name = to

@define_pass("crash")
def crash(op):
    {}["key"]
'''


@pytest.fixture
def note():
    @define_pass("note")
    def note(op, *, label="", count=0, is_loud=False):
        note.calls.append((op.sym_name, label, count, is_loud))

    note.calls = []
    return note


def test_nesting_and_options(ctx, note):
    pipeline = """builtin.module(func.func(note{label="x, (y)" count=2 is-loud}), builtin.module(),
        any(func.func(note)), note{is-loud=false})"""
    timings = PassManager.parse(pipeline, [note]).run(ctx.parse(TEXT))
    assert note.calls == [
        ("a", "x, (y)", 2, True),
        ("c", "x, (y)", 2, True),
        ("b", "", 0, False),
        (None, "", 0, False),
    ]
    assert [name for name, _ in timings] == ["note"] * 3


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("tile{x=1 y={2, 3}}", "tile{x=1 y={2, 3}}"),
        ("{ a b }", "a b"),
        ("{{a b}}", "{a b}"),
        ("{a}{b}", "{a}{b}"),
        ('{"a b" c}', '"a b" c'),
        ('a"b c"d', 'a"b c"d'),
        ('"a"b', '"a"b'),
        ("'a } b'", "a } b"),
        ("it's", "it's"),
        ("a=[1,2]", "a=[1,2]"),
        ("{}", ""),
    ],
)
def test_an_option_may_hold_braces_and_quotes(ctx, note, written, value):
    manager = PassManager.parse(f"func.func(note {{ label={written} count=0x10 }}, cse)", [note])
    manager.run(ctx.parse("func.func private @a()").regions[0].entry.operations[0])
    assert note.calls == [("a", value, 16, False)]


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("cse,csee", "no pass named 'csee'"),
        ("builtin.module(cse", "lacks the `\\)`"),
        ("cse)", "expected `,`"),
        ("cse cse", "expected `,`"),
        ("cse,,cse", "expected the name"),
        ("note{count=1", "lacks the `}`"),
        ("note{colour=red}", "no option 'colour'; it has: label"),
        ("canonicalize{upward=1}", "no option 'upward'; it has: max-rewrites"),
        ("note{count=many}", "takes int values"),
        ("func.func(cse)", "is for 'func.func', but is run on 'builtin.module'"),
        ("builtin.module(func.func(symbol-dce))", "needs a symbol table"),
    ],
)
def test_bad_pipelines(ctx, note, pipeline, message):
    with pytest.raises(PipelineError, match=message):
        PassManager.parse(pipeline, [note]).run(ctx.parse(TEXT))


def test_an_option_needs_a_default():
    with pytest.raises(PipelineError, match="the option 'depth' of 'dig' needs a default"):
        define_pass("dig")(lambda op, *, width=1, depth: None)


def test_a_misspelt_anchor_is_refused(ctx):
    with pytest.raises(IRError, match="did you mean 'func.func'"):
        PassManager.parse("builtin.module(func.fnuc(cse))").run(ctx.parse(TEXT))


def test_a_pass_that_breaks_the_ir_is_named_and_ends_the_run(ctx, note):
    @define_pass("clash")
    def clash(op):
        next(op.walk(func.FuncOp)).sym_name = "c"

    with pytest.raises(VerifyError, match="already defined.*after the pass 'clash'"):
        PassManager(clash, note).run(ctx.parse(TEXT))
    assert not note.calls


def test_dumps_and_timings_go_to_stderr_in_the_order_of_the_flags(run_irdef):
    flags = ["--cse", "-symbol-dce", "--cse", "--mlir-print-ir-after-all", "--mlir-timing"]
    done = run_irdef("opt", *flags, stdin="func.func private @a()")
    assert done.stdout == "module {\n}\n\n"
    dumps, _, report = done.stderr.partition("  seconds")
    assert [part.split()[0] for part in dumps.split("After")[1:]] == ["CSE", "SymbolDCE", "CSE"]
    assert dumps.count("@a") == 1
    steps = [line.split()[-1] for line in report.splitlines()[1:]]
    assert steps == ["parse", "cse", "symbol-dce", "cse", "print", "total"]


@pytest.mark.parametrize(
    ("flags", "status", "text"),
    [
        (["--load", "mine.py", "--rename"], 0, '@"100% new"'),
        (["--load=mine", "--pass-pipeline=builtin.module(rename{to=z},cse)"], 0, "@z"),
        (["--load=mine", "--help"], 0, "Rename 100% of the functions."),
        (["--load=mine", "--crash"], 1, "KeyError: 'key', at "),
        (["--load=absent.py"], 2, "no such file"),
        (["--load=absent"], 2, "No module named 'absent'"),
        (["--pass-pipeline=rename"], 2, "no pass named 'rename'"),
        (["--pass-pipeline=cse", "--cse"], 2, "put --cse in the --pass-pipeline"),
    ],
)
def test_own_passes(run_irdef, tmp_path, flags, status, text):
    (tmp_path / "mine.py").write_text(PASSES)
    done = run_irdef("opt", *flags, stdin=TEXT, cwd=tmp_path, process=True)
    assert done.returncode == status and text in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


def test_rewriting_is_not_imported_until_a_pass_runs():
    program = """
import sys
from irdef.cli import main
from irdef.dialects import arith, cf, func, index, math, memref, scf, tensor
from irdef.runtime import Context
Context(arith, cf, func, index, math, memref, scf, tensor)
assert main(["opt"]) == 0 and "irdef.rewrite" not in sys.modules
"""
    done = subprocess.run(
        [sys.executable, "-c", program], input=TEXT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
