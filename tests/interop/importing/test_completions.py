"""With its completion, each of MLIR's dialects prints `completed/NAME.mlir` as mlir-opt does."""

from pathlib import Path

import pytest

INPUTS = sorted(Path(__file__).with_name("completed").glob("*.mlir"))
FORMS = [(), ("--mlir-print-op-generic",), ("--cse",)]


@pytest.mark.parametrize("path", INPUTS, ids=lambda path: path.stem)
def test_it_prints_as_in_mlir_opt(path, tblgen, mlir_opt, run_irdef, tmp_path):
    done = run_irdef("import", "--mlir", path.stem, "--tblgen", tblgen, "-o", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "do not fit this version" not in (tmp_path / f"{path.stem}.report.md").read_text("utf-8")
    text = path.read_text(encoding="utf-8")
    for flags in FORMS:
        expected = mlir_opt(text, *flags)
        assert expected.returncode == 0, expected.stderr
        # What it prints must read back too, even where it refuses that, as for a graph's type.
        again = mlir_opt(expected.stdout, *flags).stdout or expected.stdout
        for source, wanted in (text, expected.stdout), (expected.stdout, again):
            printed = run_irdef("opt", "-I", tmp_path, *flags, stdin=source)
            assert printed.stderr + printed.stdout == wanted
