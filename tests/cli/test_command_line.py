"""What all commands share: usage, configuration, the terminal, and how they end."""

import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

import irdef
from irdef.cli import lint

LINT = [sys.executable, "-m", "irdef", "lint", "d.irdef"]


def test_version(run_irdef):
    done = run_irdef("--version", process=True)
    assert (done.returncode, done.stdout) == (0, f"irdef {irdef.__version__}\n")


@pytest.mark.parametrize(
    "arguments", [[], ["nope"], ["lint", "--nope"], ["gen", "-o"], ["gen", "a"]]
)
def test_wrong_usage(project, run_irdef, arguments):
    done = run_irdef(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert "error: " in done.stderr


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import irdef.runtime", {"lark", "jinja2", "attrs", "attr"}),
        ("from irdef.cli import main; main(['opt', '-h'])", {"lark", "jinja2", "attrs"}),
        ("from irdef.cli import main; main(['lint', '-h'])", {"jinja2", "irdef.runtime"}),
    ],
)
def test_only_what_is_used_is_imported(code, unwanted):
    script = f"{code}; import sys; print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert unwanted.isdisjoint(output.splitlines()[-1].split())


def test_defaults_come_from_the_nearest_table_and_are_relative_to_it(project, run_irdef):
    project("lib/base.irdef", "dialect base;")
    project("specs/user.irdef", "dialect user; import base;")
    project("deep/pyproject.toml", "another project's, and broken")
    project(
        "pyproject.toml",
        '[tool.irdef]\ninclude = ["lib"]\nspecs = ["specs/user.irdef"]\n'
        'output = "pkg"\nformat = "json"\n',
    )
    assert run_irdef("gen", cwd="deep").returncode == 0
    assert Path("pkg/user.py").exists()
    assert run_irdef("lint", cwd="deep").stdout.startswith("[")
    assert run_irdef("lint", "--format=sarif", cwd="deep").stdout.startswith("{")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('include = "lib"', "must be a list of paths"),
        ("output = 1", "must be a path"),
        ('format = "xml"', "must be one of"),
        ('strict = "yes"', "must be true or false"),
        ("includes = []", "no setting `includes`"),
        ("include = [", "not valid TOML"),
    ],
)
def test_bad_configuration(project, run_irdef, table, cause):
    project("pyproject.toml", f"[tool.irdef]\n{table}\n")
    done = run_irdef("lint", ".")
    assert done.returncode == 2
    assert "pyproject.toml" in done.stderr and cause in done.stderr


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(project, no_color, is_coloured):
    project("d.irdef", "dialect d")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
        subprocess.run(LINT, stdout=terminal, env=environment)
        shown = screen.read(4096)
    assert b"error[syntax]" in shown
    assert (b"\x1b[" in shown) == is_coloured


def test_a_closed_pipe_ends_quietly(project):
    project("d.irdef", "dialect d")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run(LINT, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_output_in_a_narrow_encoding(project):
    project("d.irdef", "dialect 語;")
    done = subprocess.run(
        LINT, env={**os.environ, "PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (1, b"")
    assert "語".encode() in done.stdout


def test_a_bug_is_one_line_unless_more_is_asked_for(project, run_irdef, monkeypatch):
    monkeypatch.setattr(lint, "run", lambda args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_irdef("lint")
    monkeypatch.delenv("IRDEF_TRACEBACK")
    done = run_irdef("lint")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "a bug in irdef" in done.stderr


def test_a_spec_that_does_not_load_is_a_finding(project, run_irdef):
    project("d.irdef", "dialect d")
    done = run_irdef("opt", "--spec", "d.irdef")
    assert (done.returncode, done.stdout) == (1, "")
    assert "error[syntax]" in done.stderr
