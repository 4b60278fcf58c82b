"""The parser's tables come with the package, so no run reads or writes a cache."""

import os
import subprocess
import sys

import pytest

from irdef.parser import tables


@pytest.mark.parametrize("name", ["spec", "format"])
def test_the_saved_tables_are_current(name):
    assert tables.saved(name), "run `make dialects`"


def test_stale_tables_are_worked_out_again(monkeypatch, tmp_path):
    (tmp_path / "stale").write_text('{"key": ""}')
    monkeypatch.setattr(tables, "_path", lambda name: tmp_path / "stale")
    assert tables.parser_for.__wrapped__("format").parse("$a `,`").children


def test_a_command_keeps_no_cache(tmp_path):
    (tmp_path / "d.irdef").write_text('dialect d; op a { format "attr-dict"; }')
    places = dict.fromkeys(["XDG_CACHE_HOME", "HOME", "TMPDIR"], str(tmp_path))
    command = [sys.executable, "-m", "irdef", "lint", "d.irdef"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | places, check=True)
    assert os.listdir(tmp_path) == ["d.irdef"]
