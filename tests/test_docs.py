"""The examples of the README and the manual hold.

Each page has a folder of its own, with a copy of `examples/`. In this order:

- a block with `title="name"` is written to that file, or with `later`, when its turn comes;
- a block with `from="path"` quotes that file, a paragraph at a time;
- a `console run` block's `$ irdef` commands print what it shows, given the tool that it `needs`;
- an `irdef` block lints clean, or with `fails="code"` has that finding; a fragment gets a dialect;
- the `python` blocks without a title run as one program.

Those programs, and the `python` blocks with a title, also pass `mypy --strict` and pyright.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^( *)(`{3,})(\w*)([^\n]*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    line: int
    language: str
    options: dict[str, str]
    text: str


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    for fence in FENCE.finditer(text):
        options = dict(word.partition("=")[::2] for word in shlex.split(fence[4]))
        line = text.count("\n", 0, fence.start(5)) + 1
        yield Block(line, fence[3], options, textwrap.dedent(fence[5]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, run_irdef):
    blocks = list(blocks_of(page))
    if tools := missing_tools(blocks):
        pytest.skip(f"{tools[0]} is not installed")
    if (ROOT / "examples").exists():
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for block in blocks:
        if "title" in block.options and "later" not in block.options:
            write_file(block, tmp_path)
        if source := block.options.get("from"):
            words = " ".join((ROOT / source).read_text(encoding="utf-8").split())
            for paragraph in block.text.split("\n\n"):
                assert " ".join(paragraph.split()) in words, f"at line {block.line}"
    for block in blocks:
        if "later" in block.options:
            write_file(block, tmp_path)
        if block.language == "console" and "run" in block.options:
            check_commands(block, tmp_path, run_irdef)
        elif block.language == "irdef":
            check_spec(block, tmp_path, run_irdef)
    check_program(program_of(blocks), tmp_path)


@pytest.mark.parametrize("name", ["builtin.md", "runtime.md"])
def test_the_examples_are_found(name):
    blocks = blocks_of(ROOT / "docs" / name)
    assert any(block.language == "python" and not block.options for block in blocks)


def missing_tools(blocks):
    tools = filter(None, (block.options.get("needs") for block in blocks))
    return [tool for tool in tools if not shutil.which(tool)]


def write_file(block, folder):
    path = folder / block.options["title"]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block.text, encoding="utf-8")


def check_commands(block, folder, run_irdef):
    for command, shown in re.findall(
        r"^\$ irdef (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE
    ):
        done = run_irdef(*shlex.split(command), cwd=folder)
        assert (done.stdout + done.stderr).rstrip() == shown.rstrip(), f"at line {block.line}"


def check_spec(block, folder, run_irdef):
    name = block.options.get("title")
    if name is None:
        name = f"line_{block.line}.irdef"
        is_whole = re.search(r"^dialect\b", block.text, re.MULTILINE)
        text = block.text if is_whole else f"dialect example;\n{block.text}"
        (folder / name).write_text(text, encoding="utf-8")
    done = run_irdef("lint", name, "--format=json", cwd=folder)
    if code := block.options.get("fails"):
        assert code in [each["code"] for each in json.loads(done.stdout)], f"at line {block.line}"
    else:
        assert done.returncode == 0, f"at line {block.line}: {done.stdout}{done.stderr}"


def program_of(blocks):
    lines = []
    for block in blocks:
        if block.language == "python" and "title" not in block.options:
            # Each line keeps its number on the page, for tracebacks and type errors.
            lines += [""] * (block.line - 1 - len(lines)) + block.text.splitlines()
    return "\n".join(lines)


def check_program(program, folder):
    if program:
        (folder / "page.py").write_text(program, encoding="utf-8")
        done = subprocess.run(
            [sys.executable, "page.py"], cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr


def write_python_of(page, folder, run_irdef):
    """The page's Python, with the generated modules that it imports. Hooks need a package."""
    blocks = list(blocks_of(page))
    if missing_tools(blocks):
        return
    for block in blocks:
        if "title" in block.options:
            is_relative = block.language == "python" and "from ." in block.text
            write_file(block, folder / "hooks" if is_relative else folder)
    for block in blocks:
        commands = re.findall(r"^\$ irdef ((?:gen|import) .*)", block.text, re.MULTILINE)
        names = re.findall(r"^from \. import (\w+)", block.text, re.MULTILINE)
        for command in [*commands, *(f"gen {name}.irdef -o hooks" for name in names)]:
            run_irdef(*shlex.split(command), cwd=folder)
    if program := program_of(blocks):
        (folder / f"{page.stem.replace('-', '_')}_md.py").write_text(program, encoding="utf-8")


@pytest.fixture(scope="module")
def python_examples(tmp_path_factory, run_irdef):
    folder = tmp_path_factory.mktemp("examples")
    shutil.copytree(ROOT / "examples", folder / "examples")
    for page in PAGES:
        write_python_of(page, folder, run_irdef)
    return [*folder.glob("*.py"), *folder.glob("hooks/*.py")]


@pytest.mark.parametrize("checker", ["mypy", "pyright"])
def test_python_examples_type_check(python_examples, checker):
    pytest.importorskip(checker)
    assert {"runtime_md.py", "calc_hooks.py"} <= {path.name for path in python_examples}
    flags = {"mypy": ["--strict"], "pyright": ["--pythonpath", sys.executable]}
    command = [sys.executable, "-m", checker, *flags[checker], *python_examples]
    done = subprocess.run(command, cwd=python_examples[0].parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_nothing_says_to_install_irdef_by_name():
    """It is not on PyPI, where the name could fetch someone else's package."""
    others = ("editors/vscode/*.md", "editors/vscode/*.js", "src/**/*.py", "src/**/*.jinja")
    paths = [*PAGES, *(path for pattern in others for path in ROOT.glob(pattern))]
    assert [path for path in paths if re.search(rb"pipx? install\W+irdef", path.read_bytes())] == []
