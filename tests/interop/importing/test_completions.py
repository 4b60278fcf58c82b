"""With its completion, each of MLIR's dialects prints `completed/NAME.mlir` as mlir-opt does."""

from pathlib import Path

import pytest

INPUTS = sorted(Path(__file__).with_name("completed").glob("*.mlir"))
FORMS = [(), ("--mlir-print-op-generic",), ("--cse",)]


@pytest.mark.parametrize("path", INPUTS, ids=lambda path: path.stem)
def test_it_prints_as_in_mlir_opt(path, tblgen, mlir_opt, run_irdef, tmp_path):
    done = run_irdef("import", "--mlir", path.stem, "--tblgen", tblgen, "-o", tmp_path)
    assert done.returncode == 0, done.stderr
    text = path.read_text(encoding="utf-8")
    for flags in FORMS:
        expected = mlir_opt(text, *flags)
        assert expected.returncode == 0, expected.stderr
        # What mlir-opt prints must read back too.
        for source in text, expected.stdout:
            printed = run_irdef("opt", "-I", tmp_path, *flags, stdin=source)
            assert printed.stderr + printed.stdout == mlir_opt(source, *flags).stdout
