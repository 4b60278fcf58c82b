"""What well-formed specs parse to."""

from pathlib import Path

import attrs
import pytest

from irdef.diagnostics import Source
from irdef.parser import parse, read, tree

WORDS = (
    "in if not for is op type hook as where self tensor and or else fn builder when f format name"
    " result class vector complex benefit separator custom oilist"
)


def spec_of(text):
    spec, findings = parse(Source(Path("d.irdef"), text))
    assert [finding.message for finding in findings] == []
    return spec


def item(text):
    (statement,) = spec_of(f"op a {{ {text} }}").declarations[0].body
    return statement


def show(node):
    """A node as nested text, without spans and without what is absent."""
    match node:
        case tree.Name():
            return node.text
        case tree.Constant():
            return repr(node.value)
        case tree.Binary():
            return f"({show(node.left)} {node.operator} {show(node.right)})"
        case tree.Node():
            fields = (f.name for f in attrs.fields(type(node)) if "span" not in f.name)
            values = (getattr(node, name) for name in fields if name not in ("anchor", "is_whole"))
            parts = (show(value) for value in values if value not in (None, False, "", ()))
            return f"{type(node).__name__}({' '.join(parts)}){'^' * getattr(node, 'anchor', 0)}"
        case tuple():
            return f"[{' '.join(map(show, node))}]"
    return str(node)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b * c - d", "((a + (b * c)) - d)"),
        ("a | b ^ c & d << e", "(a | (b ^ (c & (d << e))))"),
        ("a >> 1 > -b", "Compare([(a >> 1) Unary(- b)] [>])"),
        ("-a ** b ** c", "Unary(- (a ** (b ** c)))"),
        ("a or b and not c", "(a or (b and Unary(not c)))"),
        ("a or b or c", "((a or b) or c)"),
        ("0 <= a < b not in c", "Compare([0 a b c] [<= < not in])"),
        ("a>(b)", "Compare([a b] [>])"),
        ("a>[b]", "Compare([a ListOf([b])] [>])"),
        ("a > // why\n b", "Compare([a b] [>])"),
        ("a if b else c if d else e", "Conditional(b a Conditional(d c e))"),
        ("x is not A | !b and y", "(Is(x (A | SigilName(! b)) True) and y)"),
        ("x is A<B<C>> or y", "(Is(x Apply(A [Apply(B [C])])) or y)"),
        ("x is A<B where b > 0> and y", "(Is(x Apply(A [Where(B Compare([b 0] [>]))])) and y)"),
        ("(x as A).width", "Member(As(x A) width)"),
        ("x[0][1:][:-1][:]", "Slice(Slice(Slice(Index(x 0) 1) Unary(- 1)))"),
        ("[*a, ?,]", "ListOf([Unary(* a) Dynamic()])"),
        ("((), (a,), (a))", "TupleOf([TupleOf() TupleOf([a]) a])"),
        ("[a for a, b in c if d]", "Comprehension(a [a b] c d)"),
        ("all(a for (a, b) in c)", "Call(all [Comprehension(a [a b] c)])"),
        ("!ptr(f32, space = 3)", "Call(SigilName(! ptr) [f32] [Keyword(space 3)])"),
        ("[0x1e+5, 0b1_1, 1_000, 007, 1.5e-3, 1e3]", "ListOf([(30 + 5) 3 1000 7 0.0015 1000.0])"),
        (r'"a\n\"\\\x41\u00e9\0 // b"', repr('a\n"\\Aé\0 // b')),
        ('"""a\n"b" c"""', repr('a\n"b" c')),
        ('""', "''"),
        (r'f"{{{a.b}}}\t{c[1:]}"', "FString([{ Member(a b) }\t Slice(c 1)])"),
        ('f"""{g("}")}"""', "FString([Call(g ['}'])])"),
        ("tensor<4x?xf32>", "TypeLiteral(tensor [4 None] [False False] f32)"),
        ("vector<2x[4]xindex>", "TypeLiteral(vector [2 4] [False True] index)"),
        ("tensor<*xcomplex<f32>>", "TypeLiteral(tensor TypeLiteral(complex f32))"),
        ("tensor < 4", "Compare([tensor 4] [<])"),
        ("not in and x", "(Unary(not in) and x)"),
        ("not in not in xs", "Unary(not Compare([in xs] [not in]))"),
        ("not(a)", "Unary(not a)"),
    ],
)
def test_expression(text, expected):
    condition = item(f"require {text};").condition
    assert show(condition) == expected
    assert condition.span.text == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a.B$c.2d", "a.B$c.2d"),
        ("A | B & (C | D)", "(A | (B & (C | D)))"),
        ("List<List<int>>", "Apply(List [Apply(List [int])])"),
        ("O<A where self > 0>", "Apply(O [Where(A Compare([self 0] [>]))])"),
        ("O<P<A where a >> 1>>", "Apply(O [Apply(P [Where(A (a >> 1))])])"),
        ("O<A where a> where b", "Where(Apply(O [Where(A a)]) b)"),
        ("A | B where a where b", "Where(Where((A | B) a) b)"),
        ('S<[1, -2], -0.5, "s", []>', "Apply(S [ListOf([1 -2]) -0.5 's' ListOf()])"),
        ("#a.b<f(x + 1)>", "Apply(SigilName(# a.b) [Call(f [(x + 1)])])"),
        ("O<tensor<f32>>", "Apply(O [TypeLiteral(tensor f32)])"),
    ],
)
def test_term(text, expected):
    assert show(item(f"attr x: {text};").term) == expected
    assert item(f"attr x: {text} = 1;").term.span.text == text


@pytest.mark.parametrize("term", ["O<T>", "O<P<T>>", "O<f(1)>", "O<tensor<1xi1>>"])
def test_default_may_touch_the_closing_angle(term):
    field = item(f"attr x: {term}= 1;")
    assert (field.term.span.text, field.default.value) == (term, 1)


def test_ranked_and_unranked_literals_differ():
    assert item("attr x: tensor<f32>;").term.shape == ()
    assert item("attr x: tensor<*xf32>;").term.shape is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dialect d;", "Definition(dialect d)"),
        ("op a.B as C: D<T>, E {}", "Definition(op a.B C [Apply(D [T]) E])"),
        ("trait A<T, *U> {}", "Definition(trait A [Generic(T) Generic(U True)])"),
        ("interface attr A {}", "Definition(interface attr A)"),
        ("hook class A;", "Definition(hook class A)"),
        ("constraint A<T>= T { spelled B; }", "Constraint(A [Generic(T)] T [Setting(spelled B)])"),
        ('enum E: i8 { a "+" = 1, b, }', "Enum(E i8 [Case(a '+' 1) Case(b)])"),
        ('flags F separator "|" {}', "Enum(F True '|')"),
        ("table T(a, b) { (A, B) when p, q; }", "Table(T [a b] [Row([A B] [p q])])"),
        ("fn f(a: A) -> B = a;", "Function(f [Parameter(a A)] B a)"),
        ("directive D(a: A,);", "DirectiveDefinition(D [Parameter(a A)])"),
        ("implement I for d.a { hook fn f; }", "Implement(I d.a [Function(f True)])"),
        (
            "pattern P in g, h benefit 2 = r @ d.2x(s @ a$b()) -> s if r;",
            "Pattern(P [g h] 2 Bind(r Call(Member(d 2x) [Bind(s Call(a$b))])) s r)",
        ),
    ],
)
def test_declaration(text, expected):
    (declaration,) = spec_of(f" {text} ").declarations
    assert (show(declaration), declaration.span.text) == (expected, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("region body(i: index): A;", "Field(region body A [Parameter(i index)])"),
        ("successor next(values);", "Field(successor next values)"),
        ("hook fn, builder, alias;", "Listing(hook [fn builder alias])"),
        ("hook builder b(a: A);", "Function(b [Parameter(a A)] True True)"),
        ('validate a, "why";', "Rule(validate a 'why')"),
        ("default r.type = t;", "Assignment(default Member(r type) t)"),
        ('name name = "n";', "Assignment(name name 'n')"),
        ('hooks ".h";', "Setting(hooks '.h')"),
    ],
)
def test_statement(text, expected):
    statement = item(text)
    assert (show(statement), statement.span.text) == (expected, text)


def test_a_function_without_parentheses_is_a_property():
    assert item("fn f -> int;").parameters is None
    assert item("fn f() -> int;").parameters == ()


@pytest.mark.parametrize("word", WORDS.split())
def test_no_word_is_reserved(word):
    template = """
        profile W; enum W: W { W, W = W } table W(W, W) { (W, W) when W, W; }
        fn W(W: W) -> W = W; pattern W in W = W @ W.W(W, W = W) -> W if W;
        op W as W: W, A<W> {
          operand W: W where W where W; attr W: O<W where W > W> = W; region W(W: W);
          require W, f"{W}{W.W}"; require W.type == W and W or W; require W[0] + 1 > W[1];
          require W in W; require W not in W; require not W; require not W.W; require 1 > W - 1;
          require W is W; require W is not W; require (W as W).W; require W if W else W;
          require [W for W, W in W if W]; default W.W = W; traits W, W; hook W, W;
          format "$W `W` type($W) ($W^)? custom<W>($W)";
        }
    """
    expected = (
        show(spec_of(template).declarations).replace("W", word).replace(f"{word}here", "Where")
    )
    assert show(spec_of(template.replace("W", word)).declarations) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "[]"),
        ("`(` $a^ `` attr-dict", "[Literal(() Variable(a)^ Literal() Directive(attr-dict)]"),
        (r"`\n` `\\n` ` `", "[Literal(\n) Literal(\n) Literal( )]"),
        ("attr-dict ($a^)?", "[Directive(attr-dict) Group([Variable(a)^])]"),
        ("attr-dict($a^)?", "[Directive(attr-dict) Group([Variable(a)^])]"),
        ("type ($a)^", "[Directive(type [Variable(a)])^]"),
        ("($a^):(`b`)?", "[Group([Variable(a)^] [Literal(b)])]"),
        ("custom<A>($a, ref($b))", "[Custom(A [Variable(a) Directive(ref [Variable(b)])])]"),
        ("oilist (`a` $a | `|`)", "[Oilist([[Literal(a) Variable(a)] [Literal(|)]])]"),
    ],
)
def test_format(text, expected):
    statement = item(f'format "{text}";')
    assert (show(statement.elements), statement.text_span.text) == (expected, text)


def test_spans_in_strings_point_into_the_file():
    (group,) = item('format """\n  (`a` type($x)^)?\n""";').elements
    assert [element.span.text for element in group.then] == ["`a`", "type($x)"]
    assert item(r'require f"\t{a + b}";').condition.parts[1].span.text == "a + b"


def test_spans_of_chains_hold_their_parentheses():
    condition = item("require (a) or (b) or (c);").condition
    assert (condition.span.text, condition.left.span.text) == ("(a) or (b) or (c)", "(a) or (b)")


def test_comments():
    spec = spec_of(
        "/// One.\n///\n///   Two.\n// aside\nenum E {\n  /// Case.\n  a, /// trailing\n  b\n}\n"
        '//// rule\ntable T(a) {\n  /// Row.\n  ("// no");\n}\nop a {\n  /// Field.\n  region r;\n}'
    )
    enum, table, op = spec.declarations
    assert enum.doc == "One.\n\n  Two."
    assert [(case.doc, case.span.text) for case in enum.cases] == [("Case.", "a"), ("", "b")]
    assert (table.doc, table.rows[0].doc, op.body[0].doc) == ("", "Row.", "Field.")
    assert [comment.text for comment in spec.comments] == [
        *("/// One.", "///", "///   Two.", "// aside", "/// Case.", "/// trailing", "//// rule"),
        *("/// Row.", "/// Field."),
    ]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_bom_and_line_ends_make_no_difference(tmp_path, line_end):
    text = "/// Café.\ndialect d;\n"
    path = tmp_path / "d.irdef"
    path.write_bytes(b"\xef\xbb\xbf" + text.encode().replace(b"\n", line_end))
    spec, findings = read(path)
    assert (spec.source.text, spec.declarations[0].doc, findings) == (text, "Café.", [])


def test_bytes_that_are_not_utf8_are_located(tmp_path):
    path = tmp_path / "d.irdef"
    path.write_bytes(b"\xef\xbb\xbfdialect d;\r\n// \xc3\xa9\xe9\r\n")
    spec, (finding,) = read(path)
    assert (spec.declarations, finding.code.value) == ((), "encoding")
    assert spec.source.position(finding.primary.span.start) == (2, 5)
    assert "0xE9" in finding.message


def test_a_missing_file_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        read(tmp_path / "absent.irdef")
