"""Goldens show what a change to the generator does to its output."""

import shutil
from pathlib import Path

import pytest

GOLDEN = Path(__file__).with_name("golden")


def read_tree(folder):
    return {
        path.name: path.read_text(encoding="utf-8") for path in folder.iterdir() if path.is_file()
    }


@pytest.mark.parametrize("case", sorted(GOLDEN.iterdir()), ids=lambda case: case.name)
def test_the_module_matches_its_golden(run_irdef, tmp_path, case, update_goldens):
    assert run_irdef("gen", *case.glob("*.irdef"), "-o", tmp_path).returncode == 0
    if update_goldens:
        shutil.rmtree(case / "expected", ignore_errors=True)
        shutil.copytree(tmp_path, case / "expected")
    assert read_tree(tmp_path) == read_tree(case / "expected")
