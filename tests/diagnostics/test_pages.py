"""On each page, the `fails` example has that finding and no other, and the next one has none."""

import json
import re
import shlex
from pathlib import Path

import pytest

from irdef.diagnostics import Code, summary_of
from irdef.diagnostics.explanations import PAGES

EXAMPLE = re.compile(r"^```irdef(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


@pytest.mark.parametrize("code", [code.value for code in Code])
def test_examples(code, tmp_path, run_irdef):
    command, outcomes = ["lint"], []
    for words, text in EXAMPLE.findall((PAGES / f"{code}.md").read_text(encoding="utf-8")):
        options = dict(word.partition("=")[::2] for word in shlex.split(words))
        path = tmp_path / ("old.irdef" if "old" in options else "toy.irdef")
        path.write_text(text, encoding=options.get("encoding", "utf-8"))
        if "old" in options:
            command = ["breaking", path]
            continue
        if "prove" in options:
            command = ["prove", "--limit=500000", f"--types={options['prove']}"]
        if "export" in options:
            done = run_irdef("export", path, "--to", options["export"])
            outcomes.append(set(re.findall(r"^\w+\[(.*?)\]", done.stderr, re.MULTILINE)))
            continue
        flags = ["--enable", options["enable"]] if "enable" in options else []
        done = run_irdef(*command, path, "--format=json", *flags, cwd=tmp_path)
        outcomes.append({finding["code"] for finding in json.loads(done.stdout)})
    assert outcomes == [{code}, set()]


def test_each_page_has_a_code_and_a_line_in_the_manual():
    assert {page.stem for page in PAGES.iterdir()} == {code.value for code in Code}
    manual = (Path(__file__).parents[2] / "docs/lint.md").read_text(encoding="utf-8")
    assert [code for code in Code if f"(findings/{code.value}.md)" not in manual] == []


def test_explain(run_irdef):
    page = run_irdef("explain", "not-buildable").stdout
    assert page.startswith("# not-buildable\n")
    assert "fails=" not in page
    assert summary_of(Code.SYNTAX) in run_irdef("explain").stdout
    done = run_irdef("explain", "not-buildabel")
    assert (done.returncode, done.stdout) == (2, "")
    assert "did you mean `not-buildable`" in done.stderr
