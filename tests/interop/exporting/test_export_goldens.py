"""What is exported, and what is said to be lost. These need no MLIR."""

import re
from pathlib import Path

import pytest

GOLDEN = Path(__file__).parent / "golden"


def warnings(done):
    return re.findall(r"^warning\[lost-in-export\]: (.*)$", done.stderr, re.MULTILINE)


@pytest.mark.parametrize(("target", "suffix"), [("ods", "td"), ("irdl", "irdl")])
@pytest.mark.parametrize("name", ["acc_tensor", "tour", "kinds", "shared"])
def test_golden(name, target, suffix, export, update_goldens):
    done = export(name, target)
    made = {
        GOLDEN / f"{name}.{suffix}": done.stdout,
        GOLDEN / f"{name}.{suffix}.warnings": "".join(f"{each}\n" for each in warnings(done)),
    }
    for path, text in made.items():
        if update_goldens:
            path.write_text(text, encoding="utf-8")
        assert text == path.read_text(encoding="utf-8")


def test_what_needs_python_is_declared_and_reported(export):
    done = export("extend", "ods")
    assert "// The verifier must check: is_prime(value)" in done.stdout
    assert "let hasFolder = 1;" in done.stdout
    lost = "\n".join(warnings(done))
    for thing in (
        "the hook `is_prime`",
        "the alias of `!extend.grid`",
        "the format of `extend.sweep`",
        "the function `top_bit`",
        "the pattern `WholePick`",
        "the `verify` hook of `extend.pick`",
    ):
        assert thing in lost


def test_a_validate_rule_is_not_made_a_verifier(export):
    done = export("mini_tosa", "ods")
    assert "PredOpTrait" not in done.stdout
    assert "hasVerifier" not in done.stdout
    assert ["ODS has no profiles" in each for each in warnings(done)] == [True]


def test_inference_that_needs_a_hook_is_declared(export, tmp_path):
    path = tmp_path / "d.irdef"
    path.write_text("""
        dialect d { hooks ".d_hooks"; }
        hook fn wider(t: AnyType) -> AnyType;
        op grow {
          operand x: AnyType;
          result r: AnyType;
          require r.type == wider(x.type);
          format "$x attr-dict `:` type($x)";
        }
    """)
    text = export(path, "ods").stdout
    assert "InferTypeOpAdaptor" in text
    assert "// inferReturnTypes must follow: r.type == wider(x.type)" in text


def test_each_function_is_written_once(export, tmp_path):
    functions = "".join(f"fn f{n + 1}(x: int) -> int = f{n}(x) + f{n}(x + 1);" for n in range(30))
    path = tmp_path / "d.irdef"
    path.write_text(
        f"dialect d; fn f0(x: int) -> int = x; {functions} op a {{ attr n: I64Attr;"
        " require f30(n) > 0; }"
    )
    text = export(path, "ods").stdout
    assert "hasVerifier" not in text and len(text) < 20_000
    assert text.count("DDialect::f30(int64_t x) {") == 1


@pytest.mark.parametrize("name", ["tour", "kinds", "shared", "extend", "quant", "scf", "tosa"])
def test_lines_are_short(name, export):
    assert max(map(len, export(name, "ods").stdout.splitlines())) <= 120


@pytest.mark.parametrize(
    ("text", "target", "status", "message"),
    [
        ("dialect d; op a { operand x: Nothing; }", "ods", 1, "error[unknown-name]"),
        ("dialect Big;", "irdl", 1, "cannot export a dialect named `Big`"),
        ("dialect d;", "cpp", 2, "invalid choice"),
    ],
)
def test_refusals_print_nothing(text, target, status, message, run_irdef, tmp_path):
    (tmp_path / "d.irdef").write_text(text)
    done = run_irdef("export", tmp_path / "d.irdef", "--to", target)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
