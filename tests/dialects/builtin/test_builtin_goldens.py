"""The cases of valid.txt and invalid.txt, and a check that MLIR agrees with those files."""

import re
from pathlib import Path

import pytest

from irdef.runtime import ParseError

BEFORE, AFTER = '"x.op"() {a = ', "} : () -> ()"


def cases(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("# ")]


VALID = [(line.split("  =>  ")[0], line.split("  =>  ")[-1]) for line in cases("valid.txt")]
INVALID = [(line.replace("‸", ""), line.index("‸")) for line in cases("invalid.txt")]


@pytest.mark.parametrize(("text", "printed"), VALID)
def test_prints(ctx, text, printed):
    assert str(ctx.parse_attribute(text)) == printed
    assert str(ctx.parse_attribute(printed)) == printed


@pytest.mark.parametrize(("text", "offset"), INVALID)
def test_is_refused_at_its_place(ctx, text, offset):
    with pytest.raises(ParseError) as caught:
        ctx.parse(BEFORE + text + AFTER, "input")
    assert str(caught.value).startswith(f"input:1:{len(BEFORE) + offset + 1}: error: ")


def chunks(rows):
    return "\n// -----\n".join(BEFORE + text + AFTER for text, _ in rows)


def test_mlir_prints_the_same(run_mlir):
    output = run_mlir(chunks(VALID), "--split-input-file", "--mlir-print-local-scope").stdout
    found = re.findall(f"{re.escape(BEFORE)}(.*){re.escape(AFTER)}", output)
    assert found == [printed for _, printed in VALID]


def test_mlir_refuses_at_the_same_places(run_mlir):
    errors = run_mlir(chunks(INVALID), "--split-input-file").stderr
    first_columns = {}
    for place, column in re.findall(r"<stdin>:(.*?):(\d+): error: ", errors):
        first_columns.setdefault(place, int(column))
    assert list(first_columns.values()) == [len(BEFORE) + offset + 1 for _, offset in INVALID]
