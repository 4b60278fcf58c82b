"""`irdef opt -I DIR` loads a spec when the input first uses its dialect."""

import pytest

SPECS = {
    "base.irdef": "dialect base; type t;",
    "top.irdef": """dialect top { hooks ".top_hooks"; } import base;
        op make { result r: !base.t; hook verify; format "`a` attr-dict"; }""",
    "top_hooks.py": "from . import top\ndef make_op_verify(op): assert isinstance(op, top.MakeOp)",
    "broken.irdef": "dialect broken; op x { operand y: Lost; }",
}
TEXT = "%0 = builtin.unrealized_conversion_cast to !base.t\n%1 = top.make a"


@pytest.fixture
def opt(run_irdef, tmp_path):
    for name, text in SPECS.items():
        (tmp_path / name).write_text(text)

    def run(text, *flags):
        (tmp_path / "in.mlir").write_bytes(text if isinstance(text, bytes) else text.encode())
        done = run_irdef("opt", "-I", tmp_path, tmp_path / "in.mlir", *flags)
        return done.stdout + done.stderr

    return run


def test_only_the_specs_that_are_used_are_read(opt):
    assert "%1 = top.make a" in opt(TEXT)
    assert "Lost" in opt('"broken.x"() : () -> ()')


def test_bytecode_loads_them_too(opt, tmp_path):
    assert opt(TEXT, "--emit-bytecode", "-o", tmp_path / "out") == ""
    assert "%1 = top.make a" in opt((tmp_path / "out").read_bytes())


def test_they_mix_with_a_spec_that_is_named(opt, tmp_path):
    assert "%1 = top.make a" in opt(TEXT, "--spec", tmp_path / "base.irdef")


def test_a_kept_module_follows_its_spec_and_its_extension(opt, tmp_path):
    assert opt(TEXT) == opt(TEXT)
    (tmp_path / "top.extend.irdef").write_text('extend op make { format "`b` attr-dict"; }')
    assert "%0 = top.make b" in opt("%0 = top.make b")
    assert len(list(tmp_path.glob("__pycache__/irdef_*"))) == 1


@pytest.mark.parametrize(
    ("first", "is_used"), [("", False), ("// Imported in part by irdef, which keeps", True)]
)
def test_a_bundled_dialect_yields_only_to_one_that_serves_other_specs(
    opt, tmp_path, first, is_used
):
    (tmp_path / "ub.irdef").write_text(f"{first}\ndialect ub; type mine;")
    assert ("error" not in opt("func.func private @f(!ub.mine)")) == is_used


def test_a_folder_that_can_keep_nothing_still_serves(opt, tmp_path):
    (tmp_path / "__pycache__").touch()
    assert "%1 = top.make a" in opt(TEXT)


@pytest.mark.parametrize("flags", [[], ["--allow-unregistered-dialect"]])
def test_the_error_for_a_dialect_of_mlir_gives_the_command(opt, flags):
    assert "irdef import --mlir spirv -o DIR" in opt("spirv.Return", *flags)
    assert "--mlir" not in opt("mine.Return", *flags)
