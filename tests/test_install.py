"""Installed outside the checkout, irdef has all its files and does its main job."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
# The build backend and the dependencies are this environment's, so no registry is needed.
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]

SPEC = """
dialect acc;
type window { param step: AnyType; format "`<` $step `>`"; }
op sum {
  traits Pure, SameOperandsAndResultType;
  operand x: !window;
  result y: !window;
  format "$x attr-dict `:` type($y)";
}
"""
PROGRAM = """
import irdef
from irdef.dialects import builtin, index
from irdef.runtime import Block, Context
from pkg import acc

with Context(acc, index):
    window = acc.WindowType.get(builtin.IntegerType.get(32))
    print(acc.SumOp(Block().add_argument(window)).y.type)
print(irdef.__file__)
"""


def run(*command, cwd, **variables):
    environment = {**os.environ, **variables}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(project):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", "dist", ".", cwd=project)
    (built,) = project.glob("dist/*.whl")
    return built


def sdist(project):
    run(sys.executable, "-m", "hatchling", "build", "--target", "sdist", cwd=project)
    (built,) = project.glob("dist/*.tar.gz")
    return built


def repository(project):
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for arguments in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]:
        run(*git, *arguments, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.fixture
def project(tmp_path):
    """As a fresh clone is, without generated modules. Two dialects keep the build short."""
    project = tmp_path / "project"
    shutil.copytree(ROOT / "src", project / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for folder in {spec.parent for spec in project.glob("src/irdef/dialects/*/*.irdef")}:
        for generated in [*folder.rglob("__init__.py"), *folder.glob(".stamp")]:
            generated.unlink()
        if folder.name not in ("builtin", "index"):
            shutil.rmtree(folder)
    shutil.rmtree(project / "src/irdef/dialects/_prelude")
    shutil.copytree(ROOT / "docs", project / "docs", symlinks=True)
    for file in filter(Path.is_file, ROOT.iterdir()):
        if file.name != ".git":  # a file in a linked work tree
            shutil.copy(file, project)
    return project


@pytest.mark.parametrize("package", [wheel, sdist, repository])
def test_gen_works_once_installed(package, project, tmp_path):
    site = tmp_path / "site"
    sources = [path.relative_to(project / "src") for path in (project / "src").rglob("*.*")]
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, package(project), cwd=tmp_path)
    assert [path for path in sources if not (site / path).exists()] == []
    assert list(site.rglob(".stamp")) == []

    (tmp_path / "acc.irdef").write_text(SPEC)
    outside = {"cwd": tmp_path, "PYTHONPATH": str(site)}
    run(site / "bin/irdef", "gen", "acc.irdef", "-o", "pkg/", **outside)
    output = run(sys.executable, "-c", PROGRAM, **outside)
    assert output.splitlines() == ["!acc.window<i32>", str(site / "irdef/__init__.py")]


def test_an_editable_install_generates_in_the_checkout(project, tmp_path):
    site = tmp_path / "site"
    run(*PIP, "install", *OFFLINE, "--target", site, "--editable", project, cwd=tmp_path)
    code = f"""import site; site.addsitedir({str(site)!r})
from irdef.dialects import index; print(index.AddOp.NAME, index.__file__)"""
    module = project / "src/irdef/dialects/index/__init__.py"
    assert run(sys.executable, "-S", "-c", code, cwd=tmp_path) == f"index.add {module}\n"
