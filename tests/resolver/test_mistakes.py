"""Each mistake in a spec is one located finding, with a suggestion where one is near."""

from pathlib import Path

import pytest

from irdef.resolver import Resolver

# A line has the code, the spec with the finding's place between « and », and words of the finding.
MISTAKES = Path(__file__).with_name("mistakes.txt").read_text(encoding="utf-8")
CASES = [line.split(" | ") for line in MISTAKES.strip().splitlines()]


def findings(tmp_path, text):
    path = tmp_path / "d.irdef"
    path.write_text(f"dialect d;\n{text}", encoding="utf-8")
    return Resolver().resolve(path).diagnostics


@pytest.mark.parametrize(("code", "marked", "words"), CASES, ids=[case[1] for case in CASES])
def test_a_mistake_is_one_finding_at_its_place(tmp_path, code, marked, words):
    text = marked.replace("¦", "|")
    (finding,) = findings(tmp_path, text.replace("«", "").replace("»", ""))
    span = finding.primary.span
    line = span.source.text
    assert f"{line[: span.start]}«{span.text}»{line[span.end :]}" == f"dialect d;\n{text}"
    assert finding.code.value == code
    fix = finding.fix.message if finding.fix else ""
    assert words in f"{finding.message} {finding.help} {fix} {finding.secondary}"


def test_one_run_reports_every_mistake(tmp_path):
    text = """
        type t { param x: Nothing; }
        op a { operand x i1; result r: !missing; }
        op b { traits Nope; operand x: !t; }
        op c { operand x: AnyType; format "$x"; }
    """
    codes = [finding.code.value for finding in findings(tmp_path, text)]
    assert codes == [
        "unknown-name",
        "syntax",
        "unknown-name",
        "unknown-name",
        "missing-from-format",
        "not-buildable",
    ]


def test_a_duplicate_shows_both_places(tmp_path):
    (finding,) = findings(tmp_path, "op a;\nop a;")
    spans = [finding.secondary[0].span, finding.primary.span]
    assert [span.source.position(span.start)[0] for span in spans] == [2, 3]


def test_the_order_of_declarations_does_not_matter(tmp_path):
    text = "op a: T { traits HasParent<b>; } op b; template T { operand x: C; }"
    text += "constraint C = !t; type t;"
    assert findings(tmp_path, text) == ()


@pytest.mark.parametrize(
    "text",
    [
        "constraint C0 = i1;"
        + "".join(f"constraint C{n + 1} = (C{n} & i1) | (C{n} & i8);" for n in range(40)),
        "constraint C0<T> = T;"
        + "".join(f"constraint C{n + 1}<T> = C{n}<T | i1> & C{n}<T | i8>;" for n in range(40))
        + "op a { operand x: C40<f32>; }",
        "trait T0<a>;"
        + "".join(f"trait T{n + 1}<a> {{ traits T{n}<[a]>, T{n}<[a, a]>; }}" for n in range(40))
        + "op a { traits T40<1>; }",
        "".join(f"fn f{n}() -> int = f{n + 1}();" for n in range(2000)) + "fn f2000() -> int = 1;",
    ],
    ids=["constraints that double", "generics that double", "traits that double", "a long chain"],
)
def test_what_would_grow_without_bound_is_refused(tmp_path, text):
    assert {finding.code.value for finding in findings(tmp_path, text)} == {"limit"}
