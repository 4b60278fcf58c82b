import pytest

OPS = """
op a { operand x: i32; attr n: I64Attr; attr scale: F32Attr = 1.0; result r: i32; }
op b { operand x: i32; attr scale: F32Attr = 1.0; result r: i32; }
op c { operand x: i32; result r: AnyType; }
"""


@pytest.mark.parametrize(
    ("pattern", "dropped"),
    [
        ("a(x) -> b(x)", ["n", "scale"]),
        ("a(x, n, scale = s) -> b(x, scale = s)", ["n"]),
        ("a(x, 0) -> b(x)", ["scale"]),
        ("a(x, 0, scale = 1.0) -> x", []),
        ("a(x, n, scale = s) -> x if n == 0 and s > 0.0", []),
        ("a(x, _, scale = _) -> x", []),
        ("b(b(x, scale = s), scale = s) -> x", []),
        ("b(b(x), scale = s) -> b(x, scale = s)", ["scale"]),
        ("c(y @ b(b(_))) -> y", []),
        ("c(y @ b(x)) -> c(x, r_type = y.type) if y != x", ["scale"]),
    ],
)
def test_dropped_attribute(findings, pattern, dropped):
    found = findings(f"{OPS} pattern P = {pattern};")
    assert [each.code.value for each in found] == ["dropped-attribute"] * len(dropped)
    assert sorted(each.message.split("`")[3] for each in found) == dropped
