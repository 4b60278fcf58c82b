import pytest

LIB = "dialect lib; enum Order { up } op add { result r: i8; }"
HEAD = """\
dialect a;
import lib;
/// Fits a byte.
constraint Small = i8;
enum Mode { fast, exact }
type ptr { param cell: AnyType; }
directive Span(low: int);
op neg { operand x: i8; result y: i8; }
"""
OP = "op b {\n  operand lhs: !ptr;\n  attr mode: Mode;\n  result out: AnyType;\n  "


def complete(editor, text):
    editor.save("lib.irdef", LIB)
    editor.type("a.irdef", HEAD + text.replace("‸", ""))
    return editor.complete("a.irdef", len(HEAD) + text.index("‸"))


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("‸", "op constraint", "operand"),
        ("type t {\n  pa‸", "param format", "operand op"),
        ("import ‸", "func", "Small"),
        (OP + "operand z: ‸\n}", "Small AnyType Variadic i32", "Pure"),
        (OP + "operand z: Variadic<TensorOf<Sm‸", "Small", "Pure"),
        (OP + "operand z: !‸;\n}", "ptr builtin.tuple", "Small"),
        (OP + "attr z: lib.‸\n}", "lib.Order", "Small"),
        (OP + "traits Pure, ‸\n}", "Commutative", "Small"),
        (OP + "hook ‸\n}", "verify fold", "alias"),
        (OP + "effects read(‸\n}", "lhs out", "mode"),
        (OP + "require ‸\n}", "lhs rank len", "x"),
        (OP + "require len([lhs.type.‸\n}", "cell", "lhs"),
        (OP + "require mode == ‸;\n}", "fast exact", "x"),
        (OP + "require mode == Mode.‸;\n}", "fast exact", "lhs"),
        (OP + 'require true, f"not {‸\n}', "lhs", "x"),
        (OP + 'format "$‸";\n}', "lhs mode", "attr-dict"),
        (OP + 'format "`(` type($l‸', "lhs out", "x"),
        (OP + 'format """\n    (`x` $‸\n  """;\n}', "lhs", "x"),
        (OP + 'format "$lhs ‸";\n}', "attr-dict functional-type", "struct"),
        (OP + 'format "$lhs attr-d‸";\n}', "attr-dict", "struct"),
        (OP + 'format "custom<‸\n}', "Span", "Small"),
        (OP + 'require (;\n  format "$‸";\n}', "lhs", "x"),
        ('type t { param n: int; format "‸" }', "struct params", "attr-dict"),
        ('template T { operand v: i8; format "$‸"; }', "v", "x"),
        ("op shift ‸", "formerly", "op"),
        (OP + "attr bits ‸", "formerly", "Small"),
        ("op shift formerly shl, lsl {\n  ‸", "operand format", "version"),
        ("op o { attr a formerly b: ‸", "Small", "formerly"),
        ("extend dialect a { ‸", "version hooks", "operand"),
        ("pattern P = ‸", "neg lib.add", "Small"),
        ("pattern P = neg(lib.‸", "lib.add", "neg"),
    ],
)
def test_what_is_offered(editor, text, wanted, unwanted):
    offered = complete(editor, text).keys()
    assert offered >= {*wanted.split()}
    assert not offered & {*unwanted.split()}


@pytest.mark.parametrize("text", ["// ‸", OP + 'format "`‸', OP + 'require true, "‸', "op ‸"])
def test_nothing_is_offered_in_prose_or_for_a_new_name(editor, text):
    assert complete(editor, text) == {}


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ('format "$l', "lhs", 'format "$lhs'),
        ('format "attr-d', "attr-dict", 'format "attr-dict'),
        ("operand z: !builtin.t", "builtin.tuple", "operand z: !builtin.tuple"),
    ],
)
def test_an_item_replaces_what_was_typed_of_it(editor, typed, label, result):
    edit = complete(editor, f"{OP}{typed}‸")[label].text_edit
    assert editor.edited(editor.uri("a.irdef"), [edit]) == HEAD + OP + result


def test_an_item_has_its_docs(editor):
    assert complete(editor, OP + "operand z: ‸")["Small"].documentation.value == "Fits a byte."
