import json
from pathlib import Path
from textwrap import dedent

import attrs

from irdef.diagnostics import (
    Code,
    Diagnostic,
    Edit,
    Fix,
    Label,
    Severity,
    Source,
    Span,
    render_github,
    render_json,
    render_sarif,
    render_text,
)

MAIN = Source(Path("a b,c.irdef"), "op a {\n  operand x: Foo;\n\n  result y: i1;\n}\n")
OTHER = Source(Path("lib/b.irdef"), "constraint Food = i1;")


def span(source, text):
    start = source.text.index(text)
    return Span(source, start, start + len(text))


def finding(place, message="wrong", **details):
    return Diagnostic(Code.SYNTAX, message, Label(place), **details)


FULL = Diagnostic(
    Code.UNKNOWN_NAME,
    "no `Foo`",
    Label(span(MAIN, "Foo"), "used here"),
    (Label(span(OTHER, "Food"), "this is close"), Label(span(MAIN, "y"), "and here")),
    help="declare it",
    fix=Fix.unsafe("use `Food`", Edit(span(MAIN, "Foo"), "Food")),
)


def test_text_shows_labels_across_files_and_the_edited_line():
    assert render_text([FULL]) == dedent("""\
        error[unknown-name]: no `Foo`
         --> a b,c.irdef:2:14
          |
        2 |   operand x: Foo;
          |              ^^^ used here
        ...
        4 |   result y: i1;
          |          - and here
          |
         ::: lib/b.irdef:1:12
          |
        1 | constraint Food = i1;
          |            ---- this is close
          |
          = help: declare it
          = fix: use `Food`
          |
        2 |   operand x: Food;
          |              ~~~~

    """)


def test_text_marks_both_ends_of_a_span_of_several_lines():
    whole = Diagnostic(Code.CYCLE, "m", Label(Span(MAIN, 0, len(MAIN.text) - 1), "all this"))
    assert render_text([whole]).splitlines()[3:8] == [
        "1 | op a {",
        "  | ^^^^^^",
        "...",
        "5 | }",
        "  | ^ all this",
    ]


def test_text_shows_several_edits_on_one_line():
    fix = Fix.safe("mend", Edit(span(OTHER, " = i1"), ""), Edit(Span(OTHER, 0, 0), "my "))
    text = render_text([finding(span(MAIN, "x"), fix=fix)])
    assert text.endswith(" ::: lib/b.irdef:1:1\n  |\n1 | my constraint Food;\n  | +++\n\n")


def test_underlines_allow_for_tabs_wide_characters_and_accents():
    source = Source(Path("a"), "\t日本e\u0301 語x")
    *_, line, underline, _ = render_text([finding(span(source, "語x"))]).splitlines()
    assert line == "1 |     日本e\u0301 語x"
    assert underline == "  | " + " " * (4 + 4 + 1 + 1) + "^^^"


def test_the_end_of_a_file_can_be_marked():
    for text, line in ("", 1), ("a\n", 2):
        end = Span(Source(Path("a"), text), len(text), len(text))
        assert render_text([finding(end)]).endswith(f"{line} |\n  | ^\n\n")


def test_a_long_line_is_cut_down_to_the_mark():
    source = Source(Path("a"), "a" * 5000 + "X" + "b" * 5000)
    fix = Fix.safe("mend", Edit(span(source, "X"), "Y"))
    lines = render_text([finding(span(source, "X"), fix=fix)]).splitlines()
    assert max(map(len, lines)) < 120
    assert lines[3].index("X") == lines[4].index("^")
    assert lines[-3].index("Y") == lines[-2].index("~")


def test_only_our_colours_reach_the_terminal():
    source = Source(Path("a"), "\x1b[2J x")
    sly = finding(span(source, "x"), "\x1b[2J")
    assert "\x1b" not in render_text([sly])
    assert "\x1b[1;31merror" in render_text([sly], colour=True)
    assert "\x1b[2J" not in render_text([sly], colour=True)


def test_json():
    place = {"file": "a b,c.irdef", "line": 2, "column": 14, "end_line": 2, "end_column": 17}
    (result,) = json.loads(render_json([FULL]))
    assert [(each["file"], each["line"]) for each in result.pop("related")] == [
        ("lib/b.irdef", 1),
        ("a b,c.irdef", 4),
    ]
    assert result == {
        "code": "unknown-name",
        "severity": "error",
        "message": "no `Foo`",
        **place,
        "label": "used here",
        "help": "declare it",
        "fix": {"message": "use `Food`", "safe": False, "edits": [{"text": "Food", **place}]},
    }
    assert json.loads(render_json([])) == []


def test_sarif():
    log = json.loads(render_sarif([FULL], "1.2"))
    (run,) = log["runs"]
    (result,) = run["results"]
    region = {"startLine": 2, "startColumn": 14, "endLine": 2, "endColumn": 17}
    assert log["version"] == "2.1.0"
    (rule,) = run["tool"]["driver"]["rules"]
    assert rule["id"] == result["ruleId"] == "unknown-name"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b%2Cc.irdef"},
        "region": region,
    }
    assert len(result["relatedLocations"]) == 2
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "Food"}}
    ]


def test_sarif_messages_hold_no_placeholders_or_links():
    log = json.loads(render_sarif([finding(span(MAIN, "x"), "{0} [a](b)")], "1"))
    assert log["runs"][0]["results"][0]["message"]["text"] == r"{{0}} \[a\](b)"


def test_github_annotations_are_one_escaped_line_each():
    warning = attrs.evolve(FULL, severity=Severity.WARNING, message="100%\n::error::x", fix=None)
    assert render_github([warning]) == (
        "::warning file=a b%2Cc.irdef,line=2,col=14,endColumn=17,endLine=2,"
        "title=irdef unknown-name::100%25%0A::error::x%0Ahelp: declare it\n"
    )


def test_services_get_paths_relative_to_the_working_folder():
    here = finding(Span(Source(Path.cwd() / "specs" / "a.irdef", "a\nb"), 0, 3))
    assert render_github([here]).startswith("::error file=specs/a.irdef,line=1,endLine=2,")
    assert '"uri": "specs/a.irdef"' in render_sarif([here], "1")
