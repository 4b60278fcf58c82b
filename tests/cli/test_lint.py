import json

import pytest

BROKEN = "dialect base;\nop a { operand x: Nope; }\n"


def places(done):
    return [(each["file"], each["line"], each["code"]) for each in json.loads(done.stdout)]


def test_a_clean_spec_is_silent(project, run_irdef):
    project("d.irdef", "/// D.\ndialect d;\n")
    done = run_irdef("lint", "--strict", "d.irdef")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("format", "words"),
    [
        ("text", "--> base.irdef:2:19"),
        ("json", '"column": 19'),
        ("sarif", '"startColumn": 19'),
        ("github", "::error file=base.irdef,line=2,col=19"),
    ],
)
def test_findings_go_to_stdout(project, run_irdef, format, words):
    project("base.irdef", BROKEN)
    done = run_irdef("lint", "base.irdef", "--format", format)
    assert (done.returncode, done.stderr) == (1, "")
    assert words in done.stdout
    assert "\x1b" not in done.stdout


def test_a_folder_is_its_specs_and_each_finding_comes_once(project, run_irdef):
    base = project("specs/base.irdef", BROKEN)
    project("specs/a.irdef", "dialect a; import base;")
    project("specs/deep/b.irdef", "dialect b; import base")
    project("specs/env/pyvenv.cfg", "")
    project("specs/env/theirs.irdef", "?")
    done = run_irdef("lint", "specs", base, "-I", "specs/deep/..", "--format=json")
    assert [place for place in places(done) if place[2] in ("unknown-name", "syntax")] == [
        ("specs/base.irdef", 2, "unknown-name"),
        ("specs/deep/b.irdef", 1, "syntax"),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.irdef"], "absent.irdef: No such file"),
        (["empty"], "no .irdef file under empty"),
        ([], "name a spec"),
        (["empty", "-I", "absent"], "imports in absent"),
    ],
)
def test_nothing_to_lint_is_not_clean(project, run_irdef, arguments, cause):
    project("empty/notes.txt", "")
    done = run_irdef("lint", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_warnings_fail_only_when_strict(project, run_irdef):
    project("d.irdef", "dialect d;\nconstraint Spare = i32;\n")
    project("pyproject.toml", '[tool.irdef]\nenable = ["missing-docs"]')
    assert run_irdef("lint", ".").returncode == 0
    assert run_irdef("lint", ".", "--strict").returncode == 1
    project("pyproject.toml", '[tool.irdef]\nenable = ["missing-docs"]\nstrict = true')
    assert run_irdef("lint", ".").returncode == 1
    assert run_irdef("lint", ".", "--no-strict").returncode == 0
