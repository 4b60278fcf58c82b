"""The main job, and the four troubles that the example shows."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import irdef
from irdef.dialects import builtin, func
from irdef.runtime import (
    Block,
    Context,
    Dialect,
    DialectNotLoadedError,
    InsertionPoint,
    IRError,
    IRMapping,
    NotRegisteredError,
)

FOLDER = Path(__file__).parents[2] / "examples" / "acc_tensor"
SPEC = (FOLDER / "acc_tensor.irdef").read_text(encoding="utf-8")
WINDOW = "!acc_tensor.tensor<i32, i32, i32>"
SUM = f"""\
module {{
  func.func @sum(%arg0: {WINDOW}, %arg1: {WINDOW}) -> {WINDOW} {{
    %0 = acc_tensor.sum %arg0, %arg1 : <i32, i32, i32>
    %1 = acc_tensor.sum %0, %arg1 {{note = "x"}} : <i32, i32, i32>
    return %1 : {WINDOW}
  }}
}}"""


@pytest.fixture(scope="module")
def acc_tensor():
    return irdef.load(FOLDER / "acc_tensor.irdef")


@pytest.fixture(scope="module")
def generated(run_irdef, tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    assert run_irdef("gen", FOLDER / "acc_tensor.irdef", "-o", folder / "pkg").returncode == 0
    return folder


def run_python(folder, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(folder), "MYPYPATH": str(folder)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_example_runs(generated):
    done = run_python(generated, FOLDER / "main.py")
    assert done.returncode == 0, done.stderr
    for text in (
        "%0 = acc_tensor.sum %arg0, %arg1 : <i32, i32, i32>",
        "error[not-buildable]",
        "DialectNotLoadedError",
        "NotRegisteredError",
        "found: () -> i8, (i32) -> ()",
        "addresses are i32",
    ):
        assert text in done.stdout


def test_a_generated_module_needs_none_of_the_compilers_libraries(generated):
    program = """
        import sys
        from irdef.runtime import Context
        from pkg import acc_tensor
        Context(acc_tensor).parse_type("!acc_tensor.tensor<i1, i1, i1>")
        print(sorted({"lark", "jinja2", "attr", "attrs"} & set(sys.modules)))
    """
    assert run_python(generated, "-c", textwrap.dedent(program)).stdout == "[]\n"


def test_a_function_reads_back_in_both_forms(acc_tensor):
    ctx = Context(acc_tensor, func)
    generic = ctx.parse(SUM).to_text(generic=True)
    assert f'"acc_tensor.sum"(%0, %arg1) {{note = "x"}} : ({WINDOW}, {WINDOW})' in generic
    assert str(ctx.parse(generic)).rstrip("\n") == SUM


def test_with_no_type_in_the_format_there_is_one_error_with_the_edit(run_irdef, tmp_path):
    (tmp_path / "s.irdef").write_text(SPEC.replace(" `:` type($res)", ""))
    assert len(json.loads(run_irdef("lint", tmp_path, "--format", "json").stdout)) == 1
    report = run_irdef("lint", tmp_path).stdout
    for text in (
        "`SameOperandsAndResultType` ties `input1`, `input2` and `res`",
        "none of their types is in the format",
        "any one is enough",
        'format "$input1 `,` $input2 attr-dict `:` type($res)";',
    ):
        assert text in report


@pytest.mark.parametrize("name", ["input1", "input2", "res"])
def test_any_one_type_is_enough(load_spec, name):
    ctx = Context(load_spec(SPEC.replace("type($res)", f"type(${name})")), func)
    assert str(ctx.parse(SUM)).rstrip("\n") == SUM


def test_a_result_that_admits_one_type_needs_none(load_spec):
    d = load_spec(
        'dialect d; type token; op t { result a: !token; result b: i1; format "attr-dict"; }'
    )
    (op,) = Context(d).parse("%0:2 = d.t").walk(d.TOp)
    assert [str(result.type) for result in op.results] == ["!d.token", "i1"]


USES = {
    "parse a type": lambda d, ctx: ctx.parse_type("!d.t"),
    "parse an attribute": lambda d, ctx: ctx.parse_attribute("#d.a"),
    "parse an op": lambda d, ctx: ctx.parse("d.o"),
    "parse a generic op": lambda d, ctx: ctx.parse('"d.o"() : () -> ()'),
    "build a type": lambda d, ctx: d.TType.get(context=ctx),
    "build an attribute": lambda d, ctx: d.AAttr.get(context=ctx),
    "build an op": lambda d, ctx: d.OOp(context=ctx),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_not_loaded_and_not_registered_are_told_apart(load_spec, use):
    d = load_spec('dialect d; type t; attr a; op o { format "attr-dict"; }')
    with pytest.raises(DialectNotLoadedError, match="Context"):
        use(d, Context())
    with pytest.raises(NotRegisteredError, match="Dialect"):
        use(d, Context(Dialect("d")))
    assert use(d, Context(d)) is not None


def test_walk_and_replace_cross_dialects(acc_tensor):
    ctx = Context(acc_tensor)
    nested = ctx.parse_type("tuple<!acc_tensor.tensor<() -> i8, tensor<2xi8, [(i8) -> ()]>, i32>>")
    assert list(map(str, nested.walk(builtin.FunctionType))) == ["() -> i8", "(i8) -> ()"]
    i8, i1 = ctx.parse_type("i8"), ctx.parse_type("i1")
    replaced = nested.replace(lambda part: i1 if part is i8 else None)
    assert replaced is ctx.parse_type(str(nested).replace("i8", "i1"))
    assert next(nested.walk(acc_tensor.TensorType)).parameters[2] is ctx.parse_type("i32")


def test_casts_and_changes_of_type_are_checked(acc_tensor):
    with Context(acc_tensor) as ctx:
        block = Block(ctx.parse_type(WINDOW), ctx.parse_type("i8"))
        window, byte = block.arguments
        with InsertionPoint(block):
            total = acc_tensor.SumOp(window, window)
            with pytest.raises(IRError, match="input2"):
                acc_tensor.SumOp(window, byte)
    assert (list(block.operations), byte.has_uses) == ([total], False)
    assert window.cast(acc_tensor.TensorType) is window
    with pytest.raises(IRError):
        byte.cast(acc_tensor.TensorType)
    with pytest.raises(IRError):
        total.res.set_type(byte.type)
    mapping = IRMapping()
    mapping.map(total.res, byte)
    assert mapping.lookup(total.res) is byte


def test_mypy_follows_a_values_type(generated):
    (generated / "user.py").write_text(
        "from pkg import acc_tensor\n"
        "def f(op: acc_tensor.SumOp) -> None:\n"
        "    reveal_type(op.res)\n"
        "    op.res.type.addr\n"
        "    op.res.type.width\n"
    )
    report = run_python(generated, "-m", "mypy", "--strict", "user.py", FOLDER / "main.py").stdout
    assert "Value[pkg.acc_tensor.TensorType]" in report
    assert 'user.py:5: error: "TensorType" has no attribute "width"' in report
    assert "Found 1 error" in report
