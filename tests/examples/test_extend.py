"""Each construct beyond the core language."""

import shutil
from pathlib import Path

import pytest

import irdef
from irdef.dialects import builtin, func
from irdef.runtime import Block, Context, Effect, EffectKind, IRError, VerifyError

FOLDER = Path(__file__).parents[2] / "examples" / "extend"
extend = irdef.load(FOLDER / "extend.irdef")

PROGRAM = (FOLDER / "extend.mlir").read_text(encoding="utf-8")


@pytest.fixture
def ctx():
    with Context(extend) as context:
        yield context


@pytest.fixture
def module(ctx):
    return ctx.parse(PROGRAM)


def first(module, kind):
    return next(module.walk(kind))


def test_the_program_reads_back_in_both_forms(ctx, module):
    assert str(module).rstrip() == PROGRAM.rstrip()
    assert str(ctx.parse(module.to_text(generic=True))).rstrip() == PROGRAM.rstrip()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("residue<5>", "residue<6>", "6 is not prime"),
        ("residue<5> : i32", "residue<5> : i4", "Wide"),
        ("residue<5> : i32", "residue<5> : f32", "IntegerType"),
        ("residue<5> : i32", "residue<5>", "needs a type"),
        ("[0 to 8]", "[30 to 40]", "bits 30..40 do not fit i32"),
        ("[3] : i32 to i16", "[0 to 20] : i32 to i16", "too narrow"),
        ("invoke @outside", "invoke @nowhere", "@nowhere"),
        (
            "invoke @outside(%arg3) : (!grid)",
            "invoke @outside(%arg1) : (index)",
            "the function takes",
        ),
        ("private @outside", "@outside", "cannot be public"),
        ("@main", "@outside", "outside"),
        ("array<i32: 2, 0>", "array<i32: 1, 1>", "must match the arguments of `arms`"),
        ("array<i32: 2, 0>", "array<i32: 3, 0>", "adds up to 3"),
        ("%arg6 = %lit7 : i32, i32", "%arg6 = %lit7 : i32", "type"),
    ],
)
def test_a_broken_program_is_refused(ctx, old, new, message):
    with pytest.raises(IRError, match=message):
        ctx.parse(PROGRAM.replace(old, new))


def test_interfaces(ctx, module):
    grid = ctx.parse_type("!extend.grid<2x3xi16>")
    assert isinstance(grid, extend.Sized)
    assert (grid.bits(), grid.is_empty()) == (96, False)
    assert [op.cost(3) for op in module.walk(extend.Costed)] == [3, 0]
    assert extend.Costed.of(first(module, extend.StoreOp)) is None


def test_an_interface_for_another_dialects_op_holds_where_it_is_loaded(ctx):
    text = "func.func @f(%a: i1) { func.call @f(%a) : (i1) -> () return }"
    assert extend.Costed.of(first(ctx.parse(text), func.CallOp)).cost(5) == 5
    assert extend.Costed.of(first(Context(func).parse(text), func.CallOp)) is None


def test_builders_and_default_types(ctx):
    (word,) = Block(ctx.parse_type("i32")).arguments
    assert str(extend.PickOp(word, 4, 12).result.type) == "i8"
    assert extend.PickOp(word, 4, 12, result_type=word.type).result.type is word.type
    top = extend.PickOp.top_bit(word)
    assert (top.low, top.high) == (31, 32)
    with pytest.raises(VerifyError, match="do not fit"):
        extend.PickOp(word, 12, 4)


def test_mixed_indices_and_effects(module):
    store = first(module, extend.StoreOp)
    index = store.at[1]
    assert store.at == (0, index)
    assert store.memory_effects() == (Effect(EffectKind.WRITE, store.target),)
    store.at = [index, index, -3]
    assert "%arg2[%arg1, %arg1, -3]" in str(module)
    assert first(module, extend.PickOp).memory_effects() == ()
    assert first(module, extend.InvokeOp).memory_effects() is None


def test_the_constructor_makes_the_entry_block(ctx):
    count, seed = Block(ctx.parse_type("index"), ctx.parse_type("f32")).arguments
    sweep = extend.SweepOp(count, [seed])
    assert sweep.body.arguments == (sweep.step, *sweep.carried)
    assert [each.type for each in sweep.body.arguments] == [count.type, seed.type]


def test_symbols_calls_and_branches(module):
    invoke, fork = first(module, extend.InvokeOp), first(module, extend.ForkOp)
    assert isinstance(invoke, builtin.CallOpInterface)
    assert invoke.called_function.sym_name == invoke.callee == "outside"
    assert [fork.successor_operands(i) for i in (0, 1)] == list(fork.passed) == [fork.operands, ()]


def test_a_hook_function_is_part_of_the_module():
    assert [n for n in range(10) if extend.is_prime(n)] == [2, 3, 5, 7]


def test_loading_names_each_missing_hook_with_its_signature(tmp_path):
    shutil.copy(FOLDER / "extend.irdef", tmp_path)
    hooks = (FOLDER / "extend_hooks.py").read_text()
    (tmp_path / "extend_hooks.py").write_text(hooks.replace("def span_", "def gone_"))
    with pytest.raises(IRError) as caught:
        Context(irdef.load(tmp_path / "extend.irdef"))
    assert "def span_parse(parser: Parser) -> tuple[int, int]" in str(caught.value)
    assert "def span_print(printer: Printer, low: int, high: int) -> None" in str(caught.value)


def test_linting_and_generating_never_run_the_hooks(run_irdef, tmp_path):
    shutil.copy(FOLDER / "extend.irdef", tmp_path)
    (tmp_path / "extend_hooks.py").write_text("raise SystemExit('the hooks ran')")
    assert run_irdef("lint", tmp_path).returncode == 0
    assert run_irdef("gen", tmp_path / "extend.irdef", "-o", tmp_path).returncode == 0
