from pathlib import Path

import irdef
from irdef.lint import lint
from irdef.runtime import Context
from irdef.testing import assert_round_trips

FAR = Path(__file__).with_name("far.irdef")


def test_each_sort_of_list_looks_ahead():
    assert lint([FAR]) == []
    assert_round_trips(FAR, count=20)


def test_a_label_that_opens_the_next_block_is_no_successor():
    text = '"t.wrap"() ({\nfar.labels\n^a:\nfar.labels ^a, ^b\n^b:\nfar.labels ^a\n}) : () -> ()'
    module = Context(irdef.load(FAR), allow_unregistered=True).parse(text)
    ops = [op for op in module.walk() if op.name == "far.labels"]
    assert [len(op.successors) for op in ops] == [0, 2, 1]


def test_an_empty_prop_dict_still_parts_two_tokens(tmp_path):
    spec = tmp_path / "d.irdef"
    spec.write_text('dialect d; op o { operand x: i1; format "$x `` prop-dict `fast` attr-dict"; }')
    assert lint([spec]) == []
    assert_round_trips(spec)
