"""Specs that import a bundled dialect."""

import pytest

from irdef import dialects
from irdef.resolver import Resolver


def test_an_include_folder_does_not_change_what_a_bundled_dialect_imports(tmp_path):
    (tmp_path / "arith.irdef").write_text("dialect arith;")
    (tmp_path / "mine.irdef").write_text("dialect mine; import math;")
    (math,) = Resolver([tmp_path]).resolve(tmp_path / "mine.irdef").dialect.imports
    assert [(each.name, each.is_bundled) for each in math.imports] == [("arith", True)]


def test_a_misspelled_import_is_offered_the_bundled_name(tmp_path):
    (tmp_path / "mine.irdef").write_text("dialect mine; import memerf;")
    (finding,) = Resolver().resolve(tmp_path / "mine.irdef").diagnostics
    assert "`memref`" in repr(finding.fix)


@pytest.mark.parametrize("name", ["", ".", "Arith", "_folding", "__init__.py", "../dialects/arith"])
def test_only_a_dialect_is_found(name):
    assert dialects.find(name) is None
