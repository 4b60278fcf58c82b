import html
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize("name", ["tour", "mini_tosa"])
def test_golden(name, run_irdef, update_goldens):
    done = run_irdef("doc", EXAMPLES / name / f"{name}.irdef", "-I", EXAMPLES / "acc_tensor")
    assert (done.returncode, done.stderr) == (0, "")
    golden = Path(__file__).with_name(f"{name}.md")
    if update_goldens:
        golden.write_text(done.stdout, encoding="utf-8")
    assert done.stdout == golden.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp; <!-- more",
        "a | b *c* _d_ snake_case ~~e~~ [f](g) ![h](i) \\| j",
        "# no heading",
        "1. no list",
        "---",
        "> an odd ` tick",
    ],
)
def test_text_stays_text(text, tmp_path, run_irdef):
    message = text.replace("\\", "\\\\")
    (tmp_path / "d.irdef").write_text(f"""
        dialect d;
        /// {text}
        op x {{
          /// {text}
          operand a: i1 | i8;
          require a.type == i1, "{message}";
        }}
    """)
    page = MARKDOWN.render(run_irdef("doc", tmp_path / "d.irdef").stdout)
    escaped = html.escape(text)
    assert f"<p>{escaped}</p>" in page
    assert f"<td><code>i1 | i8</code></td>\n<td>{escaped}</td>" in page
    assert f"<li>{escaped.lower()}" in page.lower()


def test_code_and_bullets_are_kept_and_an_open_fence_is_closed(tmp_path, run_irdef):
    (tmp_path / "d.irdef").write_text("""
        dialect d;
        /// Takes `a<b>`:
        /// - one
        /// - two
        /// ```text
        /// <left open>
        op x {}
    """)
    page = MARKDOWN.render(run_irdef("doc", tmp_path / "d.irdef").stdout)
    assert "<code>a&lt;b&gt;</code>" in page and "<li>two</li>" in page
    assert "&lt;left open&gt;\n</code></pre>" in page and "<p>Example:</p>" in page


def test_syntax_is_shown_as_written_unless_it_is_the_default(tmp_path, run_irdef):
    (tmp_path / "d.irdef").write_text(
        'dialect d; type t { param n: int; } op x { format "`(` `)` attr-dict"; }'
    )
    page = run_irdef("doc", tmp_path / "d.irdef").stdout
    assert page.count("Syntax:") == 1 and "\n`d.x` `(` `)` attr-dict\n" in page


def test_without_examples_no_hook_is_imported(tmp_path, run_irdef):
    (tmp_path / "d.irdef").write_text('dialect d { hooks ".d_hooks"; } op x { hook verify; }')
    (tmp_path / "d_hooks.py").write_text("raise SystemExit(9)")
    done = run_irdef("doc", tmp_path / "d.irdef", "--no-examples")
    assert done.returncode == 0 and "`d.x`" in done.stdout and "Example" not in done.stdout


def test_an_op_with_no_sample_is_still_described(tmp_path, run_irdef):
    (tmp_path / "d.irdef").write_text("dialect d; op x { attr n: I64Attr; require n > n + 1; }")
    done = run_irdef("doc", tmp_path / "d.irdef")
    assert done.returncode == 0 and "cannot sample 'd.x'" in done.stderr
    assert "`n` is greater than (`n` plus `1`)" in done.stdout
