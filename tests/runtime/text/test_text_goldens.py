"""golden/input.mlir in each way of printing. The other files there are what MLIR prints."""

from pathlib import Path

import pytest

GOLDEN = Path(__file__).parent / "golden"
INPUT = (GOLDEN / "input.mlir").read_text(encoding="utf-8")
COMMON = ("--allow-unregistered-dialect", "--split-input-file")
STYLES = {
    "custom": (),
    "generic": ("--mlir-print-op-generic",),
    "locations": ("--mlir-print-debuginfo",),
    "local": ("--mlir-print-debuginfo", "--mlir-print-local-scope"),
}


def expected(style):
    return (GOLDEN / f"{style}.mlir").read_text(encoding="utf-8")


@pytest.mark.parametrize("style", STYLES)
def test_prints_the_golden(run_irdef, style):
    result = run_irdef("opt", *COMMON, *STYLES[style], stdin=INPUT)
    assert (result.stderr, result.stdout) == ("", expected(style))


@pytest.mark.parametrize("style", STYLES)
def test_mlir_prints_the_golden(mlir_opt, style):
    assert mlir_opt(INPUT, *COMMON, *STYLES[style]).stdout == expected(style)


@pytest.mark.parametrize("style", ["custom", "generic", "locations"])
def test_output_reads_back_unchanged(run_irdef, style):
    assert run_irdef("opt", *COMMON, *STYLES[style], stdin=expected(style)).stdout == expected(
        style
    )
