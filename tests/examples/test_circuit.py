"""Names as data, in a dialect with no Python of its own."""

from pathlib import Path

import pytest

import irdef
from irdef.runtime import Context, VerifyError, equivalent
from irdef.testing import assert_round_trips

FOLDER = Path(__file__).parents[2] / "examples" / "circuit"
circuit = irdef.load(FOLDER / "circuit.irdef")

PROGRAM = (FOLDER / "adder.mlir").read_text(encoding="utf-8")


def test_the_program_reads_back_in_both_forms():
    context = Context(circuit)
    module = context.parse(PROGRAM)
    assert str(module).rstrip() == PROGRAM.rstrip()
    assert str(context.parse(module.to_text(generic=True))).rstrip() == PROGRAM.rstrip()


def test_names_become_attributes():
    module = Context(circuit).parse(PROGRAM)
    assert [wire.label for wire in module.walk(circuit.WireOp)] == ["partial", "partial"]
    assert [*module.walk(circuit.ModuleOp)][1].input_names == ("a", "b", "carry in")


@pytest.mark.parametrize("name", ["x", "a", "", "7", "arg0", "two words", "é"])
def test_any_name_reads_back(name):
    context = Context(circuit)
    module = context.parse(PROGRAM)
    next(module.walk(circuit.WireOp)).label = name
    assert '"circuit.wire"' not in str(module)
    assert equivalent(context.parse(str(module)), module)


def test_an_instance_must_name_the_ports():
    with pytest.raises(VerifyError, match="the ports must be those of the module"):
        Context(circuit).parse(PROGRAM.replace('"b" = %b', '"c" = %b'))


def test_samples_read_back():
    assert_round_trips(FOLDER / "circuit.irdef")
