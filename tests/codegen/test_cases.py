"""Faults that dialect authors have met in ODS and xDSL: a small spec each, with IR for it."""

import json
from pathlib import Path

import pytest

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(run_irdef, tmp_path, case):
    spec = tmp_path / "d.irdef"
    spec.write_text(case["spec"] or "dialect d;")
    assert run_irdef("lint", spec).returncode == ("lint" in case)
    if "lint" in case:
        return
    opt = ["opt", "--spec", spec, "--allow-unregistered-dialect"]
    done = run_irdef(*opt, stdin=case["ir"])
    assert done.returncode == ("rejects" in case), done.stderr
    assert [text for text in case.get("prints", []) if text not in done.stdout] == []
    assert run_irdef(*opt, stdin=done.stdout).stdout == done.stdout or "rejects" in case
