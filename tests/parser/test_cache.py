"""The cache of the parser's tables saves time, and can never fail a run."""

import os
import subprocess
import sys

PARSE = """
import pathlib
from irdef.diagnostics import Source
from irdef.parser import parse
spec, findings = parse(Source(pathlib.Path("d"), 'op a { format "$a"; }'))
print(spec.declarations[0].body[0].elements[0].name, findings)
"""


def parse_with_cache_in(folder):
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder)}
    done = subprocess.run([sys.executable, "-c", PARSE], env=environment, capture_output=True)
    assert (done.stdout.split(), done.stderr) == ([b"a", b"[]"], b"")


def test_sound_tables_are_reused_and_others_replaced(tmp_path):
    parse_with_cache_in(tmp_path)
    format_tables, spec_tables = sorted((tmp_path / "irdef").iterdir())
    untouched = spec_tables.stat().st_mtime_ns

    damaged = format_tables.read_bytes()[:-9]
    format_tables.write_bytes(damaged)
    parse_with_cache_in(tmp_path)
    assert format_tables.read_bytes() != damaged

    format_tables.chmod(0o666)
    parse_with_cache_in(tmp_path)
    assert format_tables.stat().st_mode & 0o777 == 0o600
    assert spec_tables.stat().st_mtime_ns == untouched


def test_a_folder_that_others_can_write_is_passed_over(tmp_path):
    folder = tmp_path / "irdef"
    folder.mkdir()
    folder.chmod(0o777)
    parse_with_cache_in(tmp_path)
    assert list(folder.iterdir()) == []


def test_a_cache_that_cannot_be_written_is_passed_over(tmp_path):
    (tmp_path / "file").touch()
    parse_with_cache_in(tmp_path / "file")
