import json
import subprocess
import sys
import tomllib

import pytest


@pytest.mark.parametrize("name", ["quantum", "my-gates", "async", "math", "func"])
def test_a_new_project_lints_generates_and_passes_its_tests(run_irdef, tmp_path, name):
    assert run_irdef("init", name, cwd=tmp_path).returncode == 0
    project = tmp_path / name
    for command in (["lint", "--strict"], ["fmt", "--check"], ["gen", "--check"], ["gen"]):
        done = run_irdef(*command, cwd=project)
        assert (done.returncode, done.stdout + done.stderr) == (0, "")
    assert "irdef gen --check" in (project / ".github/workflows/ci.yml").read_text()
    if name != "quantum":
        tests = subprocess.run(
            [sys.executable, "-m", "pytest", "-q"], cwd=project, capture_output=True, text=True
        )
        assert "2 passed" in tests.stdout, tests.stdout


def test_it_fills_an_existing_folder_but_overwrites_nothing(run_irdef, tmp_path):
    project = tmp_path / "gates"
    project.mkdir()
    (project / "README.md").write_text("mine")
    done = run_irdef("init", project)
    assert (done.returncode, "README.md exists already" in done.stderr) == (2, True)
    assert [(each.name, each.read_text()) for each in project.iterdir()] == [("README.md", "mine")]
    (project / "README.md").rename(project / "NOTES.md")
    assert run_irdef("init", ".", cwd=project).returncode == 0
    assert (project / "gates.irdef").is_file()


def test_a_failure_leaves_nothing_behind(run_irdef, tmp_path):
    (tmp_path / "gates").mkdir()
    (tmp_path / "gates" / "tests").write_text("a file in a folder's way")
    assert run_irdef("init", tmp_path / "gates").returncode == 2
    assert [each.name for each in (tmp_path / "gates").iterdir()] == ["tests"]


@pytest.mark.parametrize("name", ["9lives", "a.b", "builtin", "caf\u00e9", 'a"b'])
def test_a_name_that_no_dialect_can_have_is_refused(run_irdef, tmp_path, name):
    done = run_irdef("init", name, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "cannot name a dialect" in done.stderr


@pytest.mark.parametrize(
    ("origin", "dependencies"),
    [
        (None, []),
        ({"url": "file:///src/irdef", "dir_info": {}}, ["irdef @ file:///src/irdef"]),
        (
            {
                "url": "https://example.org/tools",
                "vcs_info": {"vcs": "git", "commit_id": "abc"},
                "subdirectory": "irdef",
            },
            ["irdef @ git+https://example.org/tools@abc#subdirectory=irdef"],
        ),
    ],
)
def test_irdef_is_never_asked_for_by_name(run_irdef, tmp_path, monkeypatch, origin, dependencies):
    installed = tmp_path / "irdef-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: irdef\nVersion: 1\n")
    if origin:
        (installed / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    done = run_irdef("init", tmp_path / "gates")
    project = tomllib.loads((tmp_path / "gates/pyproject.toml").read_text())["project"]
    assert project["dependencies"] == dependencies
    assert ("irdef @ URL" in done.stderr) == (origin is None)
