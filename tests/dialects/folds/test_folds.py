"""Each fold and canonical form, with no need of MLIR."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from irdef import dialects
from irdef.dialects import func, scf
from irdef.rewrite import apply_patterns, canonicalize, constant_of, pattern
from irdef.runtime import Context, InsertionPoint, Operation, SymbolTable

HERE = Path(__file__).parent
LINES = [line for line in (HERE / "values.txt").read_text().splitlines() if "=>" in line]
OPERAND = re.compile(r"\b[xy]\b|dense<.*?>|-?\b\d[\w.]*")
NAMES = ["arith", "index", "cf", "scf", "tensor", "memref"]


def function_with(op):
    """A function that hands the results of one line's op to an unknown op."""
    head, types = op.split(" : ")
    type_, constants = re.split(" to |, ", types)[0], []

    def operand(match):
        if match[0] in "xy":
            return f"%{match[0]}"
        constants.append(f"%c{len(constants)} = arith.constant {match[0]} : {type_}\n")
        return f"%c{len(constants) - 1}"

    head = OPERAND.sub(operand, head)
    if not op.startswith("index."):
        head = f"arith.{head} : {types}"
    elif " to " in types:
        head = f"{head} : {types}"
    return f"func.func @f(%x: {type_}, %y: {type_}) {{\n{''.join(constants)}{head}\nreturn }}"


@pytest.mark.parametrize("line", LINES)
def test_values(line):
    source, expected = line.split(" => ")
    context = Context(loader=dialects.find, allow_unregistered=True)
    module = context.parse(function_with(source))
    [end] = module.walk(func.ReturnOp)
    op, x = end.previous_op, end.parent_block.arguments[0]
    with InsertionPoint.before(end):
        user = Operation.create("test.use", op.results)
    canonicalize(module)
    module.verify()
    if expected == "stays":
        assert user.operands == op.results
        return
    literals = [expected] if "dense" in expected else expected.split(", ")
    for value, literal in zip(user.operands, literals, strict=True):
        if literal == "x":
            assert value is x
        else:
            typed = literal if literal in ("true", "false") else f"{literal} : {value.type}"
            assert constant_of(value) is context.parse_attribute(typed)


@pytest.mark.parametrize("name", NAMES)
def test_goldens(name, run_irdef, update_goldens):
    source, golden = HERE / "cases" / f"{name}.mlir", HERE / "cases" / f"{name}.out.mlir"
    done = run_irdef("opt", source, "--canonicalize", "--allow-unregistered-dialect")
    assert done.returncode == 0, done.stderr
    if update_goldens:
        golden.write_text(done.stdout)
    assert done.stdout == golden.read_text()


@pytest.mark.parametrize("name", NAMES)
def test_mlir_reads_the_goldens(name, mlir_opt):
    text = (HERE / "cases" / f"{name}.out.mlir").read_text()
    assert mlir_opt(text, "--allow-unregistered-dialect").stdout == text


def test_a_rewrite_loads_arith_if_it_needs_it():
    module = Context(func, scf).parse("""func.func @f(%c: i1, %a: f32, %b: f32) -> f32 {
        %0 = scf.if %c -> f32 { scf.yield %a : f32 } else { scf.yield %b : f32 }
        return %0 : f32 }""")
    canonicalize(module)
    assert "arith.select %arg0, %arg1, %arg2" in str(module)


def test_loading_the_dialects_imports_no_rewriting():
    code = f"""import sys, irdef.dialects, irdef.runtime
irdef.runtime.Context(*map(irdef.dialects.find, {NAMES}))
print([name for name in sys.modules if "rewrite" in name or "_folding" in name])"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("name", NAMES)
def test_every_declared_fold_exists(name):
    hooks = importlib.import_module(f"irdef.dialects.{name}._hooks")
    source = Path(hooks.__file__).parent.with_name("__init__.py").read_text()
    called = set(re.findall(r"\bhooks\.(\w+)\(", source))
    assert called and all(callable(getattr(hooks, each)) for each in called)


def test_a_pattern_sees_what_has_since_changed_in_another_function():
    @pattern
    def call_of_constant(op: func.CallOp, rewriter):
        callee = SymbolTable.lookup(op, op.callee)
        source = callee.body.entry.last.operands[0]
        if constant_of(source) is not None:
            rewriter.replace(op, InsertionPoint.before(op).insert(source.owner.clone()))
        return constant_of(source) is not None

    chain = "func.func @f{}() -> i8 {{ %0 = call @f{}() : () -> i8  return %0 : i8 }}"
    last = "func.func @f4() -> i8 { %0 = arith.constant 7 : i8  return %0 : i8 }"
    text = "".join(chain.format(n, n + 1) for n in range(4)) + last
    module = Context(loader=dialects.find).parse(text)
    apply_patterns(module, [call_of_constant])
    assert list(module.walk(func.CallOp)) == []
