"""A bundled dialect needs only its folder, and is generated again only when it is out of date."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import irdef

FILES = {
    "base/base.irdef": "dialect base;\ntype cell {}",
    "top/top.irdef": """dialect top { hooks "._hooks"; } import base;
        op get { result out: !base.cell; hook verify, fold; }""",
    "top/_hooks/rules.py": "def get_op_verify(op): print('verified')",
    "top/_hooks/folds.py": "get_op_fold = lambda op, constants: None",
}


@pytest.fixture
def dialects(tmp_path):
    """The folder of dialects in a copy of irdef, with builtin and two new ones."""
    ignored = shutil.ignore_patterns(".stamp")
    shutil.copytree(Path(irdef.__file__).parent, tmp_path / "irdef", ignore=ignored)
    folder = tmp_path / "irdef/dialects"
    for dialect in {spec.parent for spec in folder.glob("*/*.irdef")}:
        if dialect.name != "builtin":
            shutil.rmtree(dialect)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def python(dialects, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=dialects.parents[1], capture_output=True, text=True)


def generate(dialects):
    done = python(dialects, "-m", "irdef._bundling")
    assert done.returncode == 0, done.stderr
    return [line.rpartition(".")[2] for line in done.stdout.splitlines()]


def test_a_new_folder_is_a_dialect_whose_hooks_load_when_used(dialects):
    generate(dialects)
    code = """if True:
        import sys, irdef.dialects, irdef.runtime
        context = irdef.runtime.Context(loader=irdef.dialects.find)
        context.parse('%0 = "top.get"() : () -> !base.cell')
        print([name.rpartition(".")[2] for name in sys.modules if "top._hooks." in name])"""
    done = python(dialects, "-c", code)
    assert done.stdout.splitlines() == ["verified", "['rules']"], done.stderr


def test_only_what_is_out_of_date_is_generated(dialects):
    def after_editing(name, comment="#"):
        with (dialects / name).open("a") as file:
            file.write(f"\n{comment} edited\n")
        return generate(dialects)

    assert generate(dialects) == ["base", "builtin", "top"]
    assert after_editing("../runtime/__init__.py") == []
    assert after_editing("top/_hooks/rules.py") == ["top"]
    assert after_editing("base/base.irdef", "//") == ["base", "top"]
    assert after_editing("base/__init__.py") == ["base"]
    assert after_editing("../codegen/__init__.py") == ["base", "builtin", "top"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("base/base.irdef", "dialect base; op o { operand x: Nothing; }", "base.irdef:1:"),
        ("top/_hooks/more.py", "def get_op_fold(op, constants): ...", "`get_op_fold` too"),
    ],
)
def test_a_mistake_stops_the_build(dialects, name, text, message):
    (dialects / name).write_text(text)
    done = python(dialects, "-m", "irdef._bundling")
    assert done.returncode == 1 and message in done.stderr and "Traceback" not in done.stderr
