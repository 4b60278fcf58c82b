"""Diagnostics, fixes, formatting and the outline, and the positions in all of them."""

import subprocess
import sys

import pytest

LIB = "dialect lib;\nconstraint Small = i8;\n"
APP = "dialect app;\nimport lib;\nop a { operand x: Small; }\n"
UNUSED = "dialect a;\nconstraint Spare = i8;\n"


def codes(editor, name):
    return [each.code for each in editor.diagnostics(name)]


def test_findings_follow_the_buffer_and_not_the_file(editor):
    editor.save("a.irdef", "dialect a;\n")
    editor.type("a.irdef", "dialect a;\nop b { operand x: AnyTyp; }\n")
    (finding,) = editor.wait_for("a.irdef")
    assert finding.code == "unknown-name"
    assert editor.marked(editor.uri("a.irdef"), finding.range) == "op b { operand x: «AnyTyp»; }"
    editor.type("a.irdef", editor.fixes("a.irdef", "Any‸Typ")["Use `AnyType`"]["a.irdef"])
    assert not editor.wait_for("a.irdef")


def test_an_open_import_stands_for_its_file_until_it_is_closed(editor):
    editor.save("lib.irdef", LIB)
    editor.type("app.irdef", APP)
    assert not editor.wait_for("app.irdef")
    editor.type("lib.irdef", "dialect lib;")
    assert [each.code for each in editor.wait_for("app.irdef")] == ["unknown-name"]
    editor.close("lib.irdef")
    assert not editor.wait_for("app.irdef")


def test_an_error_in_an_import_shows_on_the_import(editor):
    editor.save("lib.irdef", LIB + "op b { operand x: Nope; }")
    editor.type("app.irdef", APP)
    (finding,) = editor.diagnostics("app.irdef")
    assert editor.marked(editor.uri("app.irdef"), finding.range) == "import «lib»;"
    assert finding.related_information[0].location.uri == editor.uri("lib.irdef")


def test_what_only_an_importer_uses_is_not_unused(editor):
    editor.type("lib.irdef", LIB)
    assert codes(editor, "lib.irdef") == ["unused-definition"]
    editor.save("app.irdef", APP)
    assert codes(editor, "lib.irdef") == []


def test_settings_come_from_the_nearest_pyproject(editor):
    editor.save("vendor/lib.irdef", LIB)
    editor.type("app.irdef", APP + "constraint Spare = i8;")
    assert codes(editor, "app.irdef") == ["unknown-import"]
    editor.save("pyproject.toml", '[tool.irdef]\ninclude = ["vendor"]')
    assert codes(editor, "app.irdef") == ["unused-definition"]
    editor.save("pyproject.toml", '[tool.irdef]\ninclude=["vendor"]\ndisable=["unused-definition"]')
    assert codes(editor, "app.irdef") == []


@pytest.mark.parametrize("setting", ['enable = ["nope"]', "nope = 1", "nope"])
def test_bad_settings_are_reported_and_the_spec_is_still_checked(editor, setting):
    editor.save("pyproject.toml", f"[tool.irdef]\n{setting}")
    editor.type("a.irdef", UNUSED)
    unused, problem = editor.diagnostics("a.irdef")
    assert unused.code == "unused-definition"
    assert "nope" in problem.message or "not valid TOML" in problem.message


def test_a_buffer_that_has_no_file(editor):
    editor.type("untitled:Untitled-1", UNUSED)
    assert codes(editor, "untitled:Untitled-1") == ["unused-definition"]


def check_positions(editor, bom, line_end):
    lines = ['dialect a; op b { require "😀é\u2028" == "", "😀"; operand x: i32;', "// 😀"]
    text = bom + line_end.join([*lines, 'require "😀" != "" and x.type == i32; }'])
    editor.type("a.irdef", text)
    assert editor.definition("a.irdef", "and ‸x")[0].endswith("operand «x»: i32;")
    assert editor.rename("a.irdef", "operand x‸", "yy") == {"a.irdef": text.replace(" x", " yy")}
    formatted = editor.formatted("a.irdef")
    assert formatted.startswith(f"{bom}dialect a;{line_end}")
    assert formatted.count("\n") == formatted.count(line_end) > 4
    editor.type("a.irdef", text.replace("x: i32", "x: i3z"))
    assert editor.fixes("a.irdef", "i3‸z")["Use `i32`"] == {"a.irdef": text}


@pytest.mark.parametrize(("bom", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_positions_count_utf16_units(editor, bom, line_end):
    check_positions(editor, bom, line_end)


def test_another_encoding_and_include_folder(start_editor, tmp_path):
    (tmp_path / "vendor").mkdir()
    editor = start_editor(tmp_path, "-I", "vendor", encoding="utf-8")
    try:
        check_positions(editor, "\ufeff", "\n")
        editor.save("vendor/lib.irdef", "\ufeff" + LIB.replace("\n", " "))
        editor.type("app.irdef", APP)
        assert editor.definition("app.irdef", "‸Small") == ["dialect lib; constraint «Small» = i8;"]
    finally:
        editor.stop()


def test_a_spec_that_does_not_parse_is_not_formatted_but_has_an_outline(editor):
    text = "dialect a;\nenum E { one }\nop   b {\n  operand x: i32;\n  result\n"
    editor.type("a.irdef", text)
    assert editor.formatted("a.irdef") == text
    assert [
        (each.detail, each.name, [child.name for child in each.children])
        for each in editor.outline("a.irdef")
    ] == [("dialect", "a", []), ("enum", "E", ["one"]), ("op", "b", ["x"])]


def test_without_the_extra_the_command_says_what_to_install():
    code = "import sys, irdef.cli; sys.modules['pygls'] = None; sys.exit(irdef.cli.main(['lsp']))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "pygls: run `pip install " in done.stderr and "[lsp]" in done.stderr
