"""Syntax errors: their words, their fixes, and what is read after them."""

import re
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irdef.diagnostics import Source, Span, render_text
from irdef.parser import parse, tree

SAMPLE = '''\
/// A sample.
dialect d { hooks ".h"; }
import func;
constraint Wide<T> = T | tensor<4x?xf32> where width(self) >= 0x8;
flags F: i32 separator ", " { none = 0, a "+", b = a | none }
table T(from, to) { (i1, Wide<i8>) when p; }
op a.b as A: Base<[1, -2]> {
  operand in: Optional<!ptr where self.space > 0>;
  attr k: I64Attr = 1.5;
  region body(i: index): SizedRegion<1>;
  require all(x is not None for x in xs[1:] if not x), f"{in.type} \\n {{";
  hook fn bits() -> int;
  format """(`(` $in^ `)`):(`x`)? oilist(`k` $k | `j` custom<C>($k)) attr-dict""";
}
pattern P in g benefit 2 = r @ a.b(x, k = 0) -> x if r.type == x.type;
'''


def parsed(text):
    return parse(Source(Path("d.irdef"), text))


def fixed(text, fix):
    for edit in sorted(fix.edits, key=lambda edit: -edit.span.start):
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    return text


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("dialect d\nop a {}", "dialect d;\nop a {}"),
        ("op a { region r }", "op a { region r; }"),
        ("op a { region r // why\n region s; }", "op a { region r; // why\n region s; }"),
        ("op a\n  region r;\n}", "op a {\n  region r;\n}"),
        ("op a {\n  region r;\nop b {}", "op a {\n  region r;\n}\nop b {}"),
        ("op a {\n  region r;\n", "op a {\n  region r;\n}\n"),
        ("op a {};", "op a {}"),
        ("enum E { a b }", "enum E { a, b }"),
        ("enum E { a\nop b {}", "enum E { a}\nop b {}"),
        ("op a { opernad x: i1; }", "op a { operand x: i1; }"),
        ("op a { trait Pure; }", "op a { traits Pure; }"),
        ("Op a {}", "op a {}"),
        ("constraint A = B wher c;", "constraint A = B where c;"),
        ("op a { attr x: O<A; }", "op a { attr x: O<A>; }"),
        ("op a { require f(a; }", "op a { require f(a); }"),
        ("op a { require a && b; }", "op a { require a and b; }"),
        ("op a { require a || b; }", "op a { require a or b; }"),
        ("op a { require a = b; }", "op a { require a == b; }"),
        ('op a { require a, "\\d"; }', 'op a { require a, "\\\\d"; }'),
        ('op a { require a, f"}"; }', 'op a { require a, f"}}"; }'),
        ('op a {\n  format "$a;\n  region r;\n}', 'op a {\n  format "$a";\n  region r;\n}'),
        ('op a { format "`( $a `)`"; }', 'op a { format "`(` $a `)`"; }'),
        ('op a { format "`(` $a `)"; }', 'op a { format "`(` $a `)`"; }'),
        ('op a { format "($a^) $b"; }', 'op a { format "($a^)? $b"; }'),
    ],
)
def test_one_slip_gives_one_finding_whose_fix_mends_it(broken, mended):
    _, (finding,) = parsed(broken)
    assert fixed(broken, finding.fix) == mended
    assert parsed(mended)[1] == []


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("op a { operand x i32; }", "i32", "expected `:`, found `i32`"),
        ("op a { operand : i32; }", ":", "expected a name"),
        ("op a { operand x: ; }", ";", "a type or a constraint"),
        ("op a { require a + ; }", ";", "expected an expression"),
        ("op a { require a > ; }", ">", "expected an expression after `>`"),
        ("op a { require a if b; }", ";", "expected `else`"),
        ("op a {\n require a // 2 == 1;\n}", "//", "floordiv"),
        ("op a { require 'a'; }", "'", "double quotes"),
        ("op a { require f(a = 1, 2); }", "2", "without a name"),
        ('op a { require f"{a b}"; }', "b", "expected `}`"),
        ('op a { require "\\ud800"; }', "\\ud800", "not a character"),
        ("op a { require 0b2; }", "0b2", "not a number"),
        ("op a { require 1e999; }", "1e999", "too large"),
        ("op a { operand x: memref<4xf32>; }", "4xf32", "other types go by name"),
        ("op a { operand x: vector<?xf32>; }", "?", "positive"),
        ("op a { operand x: tensor<[4]xf32>; }", "4", "only a vector"),
        ("op a { operand x: tensor<1x*xf32>; }", "*", "whole shape"),
        ("op a { operand é: i1; }", "é", "ASCII"),
        ("op a { \x00 }", "\x00", "U+0000"),
        ('op a { format "$a, $b"; }', ",", "between backticks"),
        ('op a { format """ $a; }', '"""', "never closed"),
        ("op a { type b {} }", "type", "top level"),
        ("operand x: i1;", "operand", "between the braces"),
        ("pattern P = a(x) x;", "x", "expected `->`, found"),
        ("opa {}", "opa", "expected a declaration"),
        ("/* a; b */ op a {}", "/*", "starts with `//`"),
        ('import "a.irdef";', '"', "names a dialect"),
        ('def A : Op<"a"> { let b = 1; let c = 2; }', "def", "`op add { ... }`"),
        ("op a { let arguments = (ins I32:$a); }", "I32", "`operand x: i32;`"),
    ],
)
def test_message(text, place, words):
    _, findings = parsed(text)
    assert findings[0].primary.span.text == place
    assert words in f"{findings[0].message} {findings[0].help}"
    assert len(findings) == 1


def test_one_run_reports_every_error_and_keeps_the_rest():
    spec, findings = parsed(
        "constraint Lost = ;\n"
        "op part {\n  operand x i1;\n  region kept;\n  require (;\n}\n"
        'op whole {\n  format "$";\n  region r\n}\n'
        "enum Gone { a = , b, 3 }\n"
        "interface op 1 { region ; }\n"
        "hook fn lost(;\n"
        "op last {}\n"
    )
    lines = [spec.source.position(finding.primary.span.start)[0] for finding in findings]
    assert lines == [1, 3, 5, 8, 9, 11, 11, 12, 12, 13]
    assert spec.lost_names >= {"Lost", "Gone", "lost"}
    part, whole, last = spec.declarations
    assert (part.is_whole, [field.name.text for field in part.body]) == (False, ["kept"])
    assert (whole.is_whole, whole.body[0].elements, last.name.text) == (True, None, "last")


NESTINGS = {
    "parentheses": lambda n: f"require {'(' * n}a{')' * n};",
    "negations": lambda n: f"require {'not ' * n}a;",
    "sums": lambda n: f"require a{' + a' * n};",
    "members": lambda n: f"require a{'.a' * n};",
    "conditionals": lambda n: f"require {'a if a else ' * n}a;",
    "strings": lambda n: f'require {"-" * (n // 2)}f"{{{"-" * (n - 1 - n // 2)}a}}";',
    "terms": lambda n: f"attr x: {'A<' * n}a{'>' * n};",
    "wheres": lambda n: f"attr x: A{' where a' * n};",
    "groups": lambda n: f'format "{"(" * n}$a^{")?" * n}";',
    "directives": lambda n: f'format "{"type(" * n}$a{")" * n}";',
}


@pytest.mark.parametrize("nest", NESTINGS.values(), ids=NESTINGS)
def test_nesting_is_limited(nest):
    assert parsed(f"op a {{ {nest(100)} }}")[1] == []
    for depth in 101, 2000:
        _, (finding,) = parsed(f"op a {{ {nest(depth)} }}")
        assert finding.code.value == "limit"


@pytest.mark.parametrize("operator", ["|", "&", "and", "or"])
def test_long_flat_chains_are_shallow_and_in_order(operator):
    names = [f"a{i}" for i in range(900)]
    spec, findings = parsed(f"fn f = {f' {operator} '.join(names)};")

    def leaves(node, depth):
        assert depth <= 10
        if isinstance(node, tree.Name):
            return [node.text]
        return leaves(node.left, depth + 1) + leaves(node.right, depth + 1)

    assert (findings, leaves(spec.declarations[0].body, 0)) == ([], names)


@pytest.mark.parametrize("template", ["{}", "0x{}", "tensor<{}xi1>"])
def test_digits_are_limited(template):
    assert parsed(f"fn f = {template.format('9' * 1000)};")[1] == []
    _, (finding,) = parsed(f"fn f = {template.format('9' * 1001)};")
    assert finding.code.value == "limit"


PIECES = re.findall(r"\s+|\w+|.", SAMPLE)
STRANGERS = ['"""', "//", "/*", "\\", "\x00", "é", "\u2028", "let ", "def ", "٣", ""]
MUTATION = st.tuples(
    st.integers(0, len(PIECES)), st.integers(0, 4), st.sampled_from(sorted({*PIECES, *STRANGERS}))
)


def spans_in(value):
    if isinstance(value, Span):
        yield value
    elif isinstance(value, tuple | list):
        for each in value:
            yield from spans_in(each)
    elif attrs.has(type(value)):
        yield from spans_in(attrs.astuple(value, recurse=False))


def test_the_sample_is_clean():
    assert parsed(SAMPLE)[1] == []


@settings(max_examples=300)
@given(st.lists(MUTATION, min_size=1, max_size=4), st.none() | st.integers(0, len(SAMPLE)))
def test_any_mutation_ends_in_located_findings_in_plain_words(mutations, cut):
    pieces = list(PIECES)
    for start, length, piece in mutations:
        pieces[start : start + length] = [piece]
    text = "".join(pieces)[:cut]
    spec, findings = parsed(text)
    for span in spans_in([spec, findings]):
        assert 0 <= span.start <= span.end <= len(text)
    for finding in findings:
        assert not re.search(r"[A-Z_]{4}|\$END", finding.message.partition("found")[0])
    assert render_text(findings).count("--> d.irdef:") == len(findings)
    if spec.lost_names or not all(getattr(each, "is_whole", True) for each in spec.declarations):
        assert findings
