import collections

import pytest

from irdef.codegen import generate_module
from irdef.grammar import grammars, specimens
from irdef.model import kinds
from irdef.resolver import Resolver, bundled_spec

from . import composed_trial, trial


def resolved(name):
    return Resolver().resolve(bundled_spec(name)).dialect


@pytest.mark.parametrize("seed", range(2))
def test_clean_formats_round_trip_and_witnesses_fail(seed, tmp_path):
    found = list(trial.verdicts(seed, tmp_path))
    assert [each for each in found if each[0].startswith("WRONG")] == []
    tally = collections.Counter(verdict for verdict, _ in found)
    assert tally["clean"] > 40
    assert tally["refused"] > 5


def test_clean_formats_with_alternatives_and_repetition_round_trip(tmp_path):
    found = list(composed_trial.verdicts(0, tmp_path))
    assert [each for each in found if each[0].startswith("WRONG")] == []
    tally = collections.Counter(verdict for verdict, _ in found)
    assert tally["clean"] > 25
    assert tally["refused"] > 5


def test_one_token_costs_nothing():
    assert "ahead(" not in generate_module(resolved("math"))


def test_the_analysis_knows_all_of_builtin():
    builtin = resolved("builtin")
    refs = [each.ref for each in builtin.types + builtin.attributes]
    bases = [each.ref for each in builtin.interfaces]
    for base in (*bases, *kinds.ANY_TYPE.classes, *kinds.ANY_ATTRIBUTE.classes):
        members = {ref.name for ref in refs if ref.derives_from(base)}
        assert set(specimens.builtin_classes(kinds.Instance((base,)))) == members
    items = builtin.types + builtin.attributes
    assert {i.ref.name for i in items if i.alias or "alias" in i.hooks} == set(specimens.ALIASES)
    names = {op.ref.name.partition(".")[2] for op in builtin.ops + resolved("func").ops}
    assert set(grammars._BUNDLED_OPS.split()) == names
