"""Seeded properties of the whole compiler."""

import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import irdef
from irdef.codegen import generate_module
from irdef.resolver import Resolver
from irdef.runtime import Block, Context, IRError

specs = runpy.run_path(str(Path(__file__).with_name("random_specs.py")))


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_a_mutated_spec_gives_findings_or_a_module(tmp_path, seed):
    path = tmp_path / "mutant.irdef"
    path.write_text(specs["mutant"](random.Random(seed)), encoding="utf-8")
    resolved = Resolver(specs["INCLUDE"]).resolve(path)
    if resolved.dialect:
        assert compile(generate_module(resolved.dialect), "mutant.py", "exec")
    else:
        assert resolved.diagnostics


@pytest.fixture(scope="module")
def random_rules(tmp_path_factory):
    """A spec with the ops, out of some random ones, that the resolver accepts."""
    path = tmp_path_factory.mktemp("random") / "rules.irdef"
    ops = [specs["random_op"](random.Random(seed), f"o{seed}") for seed in range(40)]
    path.write_text(specs["HEADER"] + "".join(ops))
    places = [finding.primary.span.start for finding in Resolver().resolve(path).diagnostics]
    refused = {path.read_text()[:place].count("op o") - 1 for place in places}
    assert len(refused) < len(ops) / 2
    path.write_text(specs["HEADER"] + "".join(op for i, op in enumerate(ops) if i not in refused))
    return path


def test_no_rule_lets_a_python_exception_out(random_rules):
    module, draw = irdef.load(random_rules), random.Random(0).choice
    ctx = Context(module)
    choices = (
        ["i0", "f32", "tensor<*xi1>", "!random.ref<target = i1, sizes = [?]>"],
        ["tensor<f32>", "tensor<?x0xi8>", "tensor<3x3xindex>"],
        ["!random.ref<target = tensor<2xi8>, space = 0, sizes = []>"],
        ["i8", "f16"],
        ["vector<2xi8>", "memref<*xf32>"],
    )
    outcomes = set()
    for cls in module.dialect.ops * 10:
        *singles, shaped = Block(*(ctx.parse_type(draw(each)) for each in choices)).arguments
        number, numbers = draw([0, 1, -1, 40, 2**62]), draw([[], [0], [2, -1, 2**62]])
        try:
            op = cls(*singles, draw([[], [shaped]]), number, numbers, m=draw([None, 0]))
            op.verify()
            op.extra()
            op.validate([])
            outcomes.add("valid")
        except IRError:
            outcomes.add("refused")
    assert outcomes == {"valid", "refused"}


def test_random_rules_pass_mypy(run_irdef, random_rules):
    folder = random_rules.parent
    assert run_irdef("gen", random_rules, "-o", folder / "pkg").returncode == 0
    command = [sys.executable, "-m", "mypy", "--strict", "pkg"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
