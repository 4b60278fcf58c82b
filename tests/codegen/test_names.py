"""No name, doc comment or message of a user's can break the generated code."""

import subprocess
import sys
from pathlib import Path

import pytest

import irdef
from irdef.dialects import builtin
from irdef.runtime import Block, Context, VerifyError

SPECS = Path(__file__).with_name("specs")
EXAMPLES = Path(__file__).parents[2] / "examples"
names = irdef.load(SPECS / "names.irdef")


def test_reserved_names_gain_an_underscore_and_keep_their_spelling_in_ir():
    with Context(names) as ctx:
        (word,) = Block(ctx.parse_type("i32")).arguments
        op = names.Operation(
            word, [word], word, 5, loc_="here", fast_math=True, rt=names.Value.FROM
        )
        assert (op.name, op.name_, op.operands_, op.parent_) == (
            "async.vector.print",
            word,
            (word,),
            None,
        )
        assert (op.self_, op.from_, op.len, op.in_.type, op.loc_attr.value) == (
            word,
            5,
            3,
            word.type,
            "here",
        )
        assert {"fastMath", "from", "loc"} <= set(op.attributes)
        assert op.property("a", [1]) == "a"
        assert (
            names.IfOp([], word.type, 2, 2, results_types=[word.type]).results[0].type is word.type
        )
        assert names.IfAttr.get(1, get_="g").parameters == (1, False, "g")
        assert [each.name for each in names.Value] == ["NONE", "FROM", "READ_ONLY", "F8E4M3FN"]


def test_names_that_look_like_digits_gain_an_underscore():
    with Context(names) as ctx:
        assert [each.name for each in names.I_] == ["I_", "O_", "L"]
        type_ = ctx.parse_type("!async.digits<i>")
        assert type_ is names.DigitsType.get(l_=names.I_.I_)
        (value,) = Block(type_).arguments
        op = names.DigitsOp(l_=value)
        assert (op.l_, op.o, op.i) == (value, names.I_.O_, None)


@pytest.mark.parametrize(("width", "message"), [(1, "узко"), (64, "太宽"), (3, "formerly")])
def test_any_message_can_name_a_shared_rule(width, message):
    with Context(names), pytest.raises(VerifyError, match=message):
        names.RenamedOp(Block(builtin.IntegerType.get(width)).arguments[0]).verify()


def test_text_stays_text():
    assert names.__doc__.startswith(
        'Ends a docstring? """ No: \\" \\\\ \\N{DASH} {braces} é \u202e'
    )
    assert names.TensorType.__doc__ == "'''"
    with Context(names):
        assert names.IfAttr.get(1).get_ == "\"\\\n'"
        with pytest.raises(VerifyError) as caught:
            names.TensorType.get(builtin.IndexType.get(), -1, [])
    assert '""" -1 \\ { } \'\n' in str(caught.value)


@pytest.mark.parametrize("checker", ["mypy", "pyright", "ruff"])
def test_generated_modules_are_clean(run_irdef, tmp_path, checker):
    pytest.importorskip(checker)
    specs = [*SPECS.glob("*.irdef"), *EXAMPLES.glob("*/*.irdef")]
    package = tmp_path / "pkg"
    assert run_irdef("gen", *specs, "-I", EXAMPLES / "acc_tensor", "-o", package).returncode == 0
    generated = list(package.glob("*.py"))
    assert package / "async_.py" in generated
    assert not any("noqa" in each.read_text() or "ignore" in each.read_text() for each in generated)
    for hooks in (each for spec in specs for each in spec.parent.glob("*_hooks.py")):
        (package / hooks.name).write_bytes(hooks.read_bytes())
    arguments = {
        "mypy": ["--strict", "pkg"],
        "pyright": ["--pythonpath", sys.executable, "pkg"],
        "ruff": ["check", "--isolated", *generated],
    }
    command = [sys.executable, "-m", checker, *arguments[checker]]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_module_of_another_interface_version_says_what_to_do(run_irdef, tmp_path):
    run_irdef("gen", EXAMPLES / "acc_tensor" / "acc_tensor.irdef", "-o", tmp_path)
    source = (tmp_path / "acc_tensor.py").read_text().replace("version(2)", "version(99)")
    with pytest.raises(irdef.runtime.IRError, match="upgrade irdef"):
        exec(source, {})
