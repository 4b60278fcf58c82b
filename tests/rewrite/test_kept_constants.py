"""The trait `KeepsConstants`."""

from irdef.rewrite import canonicalize

BODY = """
%one = t.number 1
%cell = t.cell
t.set %cell, %one
t.HOLDER {
  t.set %cell, %x
  t.group {
    %same = t.number 1
    %two = t.add %one, %same
    t.set %cell, %two
    t.set %cell, %same
  }
}
return %x : i32
"""


def numbers_by_parent(module):
    canonicalize(module)
    module.verify()
    return sorted((op.parent.name, op.value) for op in module.walk() if op.name == "t.number")


def test_constants_leave_an_ordinary_region(function):
    found = numbers_by_parent(function(BODY.replace("HOLDER", "group")))
    assert found == [("func.func", 1), ("func.func", 2)]


def test_written_and_folded_constants_rise_no_further_than_the_op(function):
    found = numbers_by_parent(function(BODY.replace("HOLDER", "launch")))
    assert found == [("func.func", 1), ("t.launch", 1), ("t.launch", 2)]


def test_export_reports_it(tmp_path, run_irdef):
    path = tmp_path / "d.irdef"
    path.write_text("dialect d; op launch { traits KeepsConstants; region body; }")
    assert "shouldMaterializeInto" in run_irdef("export", path, "--to", "ods").stderr
    assert "loses KeepsConstants" in run_irdef("export", path, "--to", "irdl").stderr
