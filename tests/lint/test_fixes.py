import pytest

from irdef.diagnostics import Code, Diagnostic, Edit, Fix, Label, Source, Span
from irdef.lint import fix

SPEC = """\ufeff// Café.\r
dialect   d;
table T(a) {\r
\t(i8 | i16);\r
%s}\r
%sop a {  // stays\r
\toperand x: AnyType; result r: AnyType; result s: AnyType;
\trequire x.type in T;\r
\tformat "$x%s";\r
}"""


def test_fixes_repeat_and_change_nothing_else(tmp_path, run_irdef):
    path = tmp_path / "d.irdef"
    path.write_bytes((SPEC % ("\t(i8);\r\n", "// irdef: allow(dead-row) why\r\n", "")).encode())
    done = run_irdef("lint", "--fix", "--strict", path)
    assert (done.returncode, done.stdout) == (0, "")
    types = " attr-dict `:` type($x) `,` type($r) `,` type($s)"
    assert path.read_bytes().decode() == SPEC % ("", "", types)


def test_guesses_and_imports_are_left_alone(tmp_path, run_irdef):
    texts = {
        tmp_path / "d.irdef": "dialect d; import base; op a { operand x: AnyIntger; }",
        tmp_path / "base.irdef": 'dialect base; op b { result r: AnyType; format "attr-dict"; }',
    }
    for path, text in texts.items():
        path.write_text(text)
    done = run_irdef("lint", "--fix", tmp_path / "d.irdef")
    assert done.returncode == 1
    assert {path: path.read_text() for path in texts} == texts


@pytest.mark.parametrize(
    "afterwards", [[Code.SYNTAX], [Code.NOT_BUILDABLE] * 2, [Code.NOT_BUILDABLE]]
)
def test_a_fix_that_does_not_help_is_dropped(tmp_path, afterwards):
    path = tmp_path / "d.irdef"

    def check(texts):
        span = Span(Source(path, texts[path]), 0, 0)
        offer = Fix.safe("add", Edit(span, "+"))
        codes = afterwards if "+" in texts[path] else [Code.NOT_BUILDABLE]
        return [Diagnostic(code, "wrong", Label(span), fix=offer) for code in codes]

    assert fix({path: "text"}, check) == {path: "text"}
