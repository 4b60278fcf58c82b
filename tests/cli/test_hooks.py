"""Hooks as a project has them: beside the generated module, and passing no `context=`."""

import pytest

SPEC = """
dialect d { hooks ".d_hooks"; }
directive Width(t: AnyType);
type t { param inner: AnyType; hook verify; format "`<` custom<Width>($inner) `>`"; }
op x { result r: !t; hook verify; format "attr-dict `:` type($r)"; }
"""
HOOKS = """
from irdef.dialects.builtin import IntegerType
from irdef.runtime import VerifyError

def width_parse(parser):
    return IntegerType.get(parser.integer())

def width_print(printer, t):
    printer.write(str(IntegerType.get(t.width).width))

def t_type_verify(t):
    if not isinstance(t.inner, IntegerType):
        raise VerifyError("needs an integer")

def x_op_verify(op):
    assert IntegerType.get(1).context is op.context
"""


@pytest.fixture(autouse=True)
def spec(project):
    project("pyproject.toml", '[tool.irdef]\noutput = "pkg"\n')
    project("d.irdef", SPEC)


@pytest.mark.parametrize("command", ["sample d.irdef", "doc d.irdef", "opt --spec d.irdef"])
def test_commands_run_the_hooks_in_the_output_folder(project, run_irdef, command):
    project("pkg/d_hooks.py", HOOKS)
    done = run_irdef(*command.split(), stdin="%0 = d.x : <7>")
    assert (done.returncode, done.stderr) == (0, "")
    assert "%0 = d.x : <" in done.stdout


def test_missing_hooks_are_named_by_their_file(run_irdef, tmp_path):
    message = run_irdef("sample", "d.irdef").stderr
    assert f"write {tmp_path / 'd_hooks.py'} or {tmp_path / 'pkg' / 'd_hooks.py'}, with" in message
    assert "_irdef_" not in message
