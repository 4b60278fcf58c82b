import pytest

ALLOW = "// irdef: allow(missing-docs) it is private"
DOCUMENTED = "/// D.\ndialect d;\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("op a;", ["missing-docs"]),
        (f"{ALLOW}\nop a;", []),
        (f"{ALLOW}\n// More on why.\n\nop a;", []),
        (f"op a;  {ALLOW}", []),
        (f"op a {{  {ALLOW}\n  traits Pure;\n}}", []),
        (f"op a {{\n  traits Pure;\n}}  {ALLOW}", []),
        (f"{ALLOW}\nop a;\nop b;", ["missing-docs"]),
        (f"op a;\n{ALLOW}", ["missing-docs", "unused-suppression"]),
        (f"op a {{\n  {ALLOW}\n  traits Pure;\n}}", ["missing-docs", "unused-suppression"]),
        (f"{ALLOW}\n/// A.\nop a;", ["unused-suppression"]),
        (f"{ALLOW}\n{ALLOW}\nop a;", ["unused-suppression"]),
        ("// irdef: allow(missing-docs)\nop a;", ["invalid-suppression"]),
        ("// irdef: allow(missing-doc) x\nop a;", ["invalid-suppression", "missing-docs"]),
        ("// irdef: allow() x\n/// A.\nop a;", ["invalid-suppression"]),
        ("// irdef: allow(syntax) x\n/// A.\nop a;", ["invalid-suppression"]),
        ("// irdef: allow(unknown-name) x\nop a { operand x: Nope; }", ["unknown-name"]),
        (f'op a {{ require 1 < 2, "{ALLOW}"; }}', ["missing-docs"]),
    ],
)
def test_what_a_comment_covers(codes, text, expected):
    assert codes(DOCUMENTED + text, enable=["missing-docs"]) == expected


def test_one_on_the_dialect_covers_the_file(codes):
    assert codes(f"{ALLOW}\ndialect d;\nop a;\nop b;", enable=["missing-docs"]) == []


def test_one_for_a_rule_that_is_off_is_not_unused(codes):
    assert codes(f"{ALLOW}\n/// A.\nop a;") == []
