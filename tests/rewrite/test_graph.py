import re

TEXT = r"""
func.func @"a \"b\" \\ é"(%x: i32, %c: i1) -> i32 {
  %0 = arith.addi %x, %x : i32
  cf.cond_br %c, ^out(%0 : i32), ^out(%x : i32)
^out(%r: i32):
  return %r : i32
}
"""


def test_the_graph_has_data_and_control_flow(run_irdef):
    done = run_irdef("opt", "--view-op-graph", stdin=TEXT)
    assert done.stdout == run_irdef("opt", stdin=TEXT).stdout
    bare = re.sub(r'"(\\.|[^"\\])*"', '""', done.stderr)
    assert bare.startswith("digraph") and bare.count("{") == bare.count("}")
    assert '"' not in bare.replace('""', "")
    names = dict(re.findall(r'^(n\d+) \[.*?label="([^\\"]*)', done.stderr, re.MULTILINE))
    edges = re.findall(r"^(n\d+) -> (n\d+) \[(\w+)", done.stderr, re.MULTILINE)
    assert sorted((names[a], names[b], kind) for a, b, kind in edges) == [
        ("argument 0", "arith.addi", "label"),
        ("argument 0", "arith.addi", "label"),
        ("argument 0", "cf.cond_br", "label"),
        ("argument 0", "func.return", "label"),
        ("argument 1", "cf.cond_br", "label"),
        ("arith.addi", "cf.cond_br", "label"),
        ("cf.cond_br", "^bb1", "style"),
        ("cf.cond_br", "^bb1", "style"),
    ]
