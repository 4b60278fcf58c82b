"""Hover, definitions, references and renaming."""

import re

import pytest
from pygls.exceptions import JsonRpcException

LIB = """\
dialect lib;
/// Fits a byte.
constraint Small = i8;
flags Mode { fast, exact, both = fast | exact }
type ptr { param cell: AnyType; }
interface type Sized { fn bits -> int; }
fn twice(n: int) -> int = n * 2;
interface op Costed { fn cost(lanes: int) -> int; }
template Unary<T> {
  traits SameOperandsAndResultType;
  operand input: T;
  result output: T;
  format "$input attr-dict `:` type($input)";
}
template Spare { operand idle: i8; format "$idle attr-dict"; }
"""
APP = """\
dialect app;
import lib;
profile base;
table Sizes(of) { (i8) when base; }
trait Narrow<v> { require v.type is not Small; }
/// Flip the sign.
op neg: Unary<lib.Small> {
  implements Costed;
  fn cost(lanes: int) -> int = twice(n = lanes);
  validate input.type in Sizes;
}
op load {
  traits Narrow<value>;
  operand from: !lib.ptr;
  operand rest: Variadic<TensorOf<Small>>;
  operand more: Variadic<TensorOf<Small>>;
  attr mode: Mode = fast;
  result value: AnyType;
  require value.type == from.type.cell;
  require mode != Mode.exact and all(r.type is AnyRankedTensor for r in rest);
  effects read(from);
  name value = "loaded";
}
implement Sized for !lib.ptr { fn bits -> int = width(cell); }
pattern Twice = neg(neg(input = x)) -> x;
"""


@pytest.fixture
def editor(editor):
    editor.save("lib.irdef", LIB)
    editor.type("app.irdef", APP)
    return editor


def test_the_specs_are_sound(editor):
    assert not editor.diagnostics("app.irdef")


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("import ‸lib", "dialect «lib»;"),
        ("<li‸b.Small", "dialect «lib»;"),
        ("lib.Sm‸all", "constraint «Small» = i8;"),
        ("!lib.ptr‸", "type «ptr» {"),
        ("for !lib.p‸tr", "type «ptr» {"),
        ("width(‸cell", "param «cell»: AnyType;"),
        ("‸Unary", "template «Unary»<T>"),
        ("require ‸v.type", "trait Narrow<«v»>"),
        ("Narrow<‸value", "result «value»:"),
        ("‸input.type", "operand «input»: T;"),
        ("type.‸cell", "param «cell»"),
        ("= ‸fast", "{ «fast», "),
        ("Mode.‸exact", "fast, «exact», "),
        ("‸twice", "fn «twice»"),
        ("twice(‸n", "twice(«n»: int)"),
        ("all(‸r.", "for «r» in"),
        ("in ‸Sizes", "table «Sizes»"),
        ("when ‸base", "profile «base»"),
        ("fn ‸cost", "interface op Costed { fn «cost»"),
        ("read(‸from", "operand «from»"),
        ("-> ‸x", "input = «x»"),
        ("(‸input = ", "operand «input»"),
        ("= ‸neg(", "op «neg»"),
        ("‸TensorOf", "constraint «TensorOf»"),
    ],
)
def test_definition(editor, place, expected):
    (found,) = editor.definition("app.irdef", place)
    assert expected in found


def test_a_variable_in_a_format(editor):
    editor.type("lib.irdef", LIB)
    assert editor.definition("lib.irdef", "type(‸$input") == ["operand «input»: T;"]


def test_references_reach_specs_that_are_not_open(editor):
    editor.close("app.irdef")
    editor.save("pyproject.toml", '[tool.irdef]\ninclude = ["."]')
    editor.save("sub/app.irdef", APP)
    editor.type("lib.irdef", LIB)
    assert editor.references("lib.irdef", "param ‸cell", with_declaration=False) == [
        "require value.type == from.type.«cell»;",
        "implement Sized for !lib.ptr { fn bits -> int = width(«cell»); }",
    ]
    assert len(editor.references("lib.irdef", "‸Small")) == 5


@pytest.mark.parametrize(
    "word",
    [
        "Small",
        "input",
        "fast",
        "value",
        "cost",
        "lanes",
        "n",
        "T",
        "idle",
        "x",
        "ptr",
        "Mode",
        "neg",
    ],
)
def test_rename_changes_every_use(editor, word):
    editor.type("lib.irdef", LIB)
    texts = {"lib.irdef": LIB, "app.irdef": APP}
    expected = {name: re.sub(rf"\b{word}\b", "fresh", text) for name, text in texts.items()}
    expected = {name: text for name, text in expected.items() if text != texts[name]}
    name = next(iter(expected))
    assert editor.rename(name, expected[name].index("fresh"), "fresh") == expected


def test_rename_leaves_a_namesake_alone(editor):
    text = "dialect a; op b { operand x: i8; require all(x.type == i8 for x in [x]); }"
    editor.type("a.irdef", text)
    assert editor.prepare_rename("a.irdef", "[‸x]").endswith("[«x»]); }")
    renamed = text.replace("x:", "y:").replace("[x]", "[y]")
    assert editor.rename("a.irdef", "[‸x]", "y") == {"a.irdef": renamed}


@pytest.mark.parametrize(
    ("place", "reason"),
    [("‸TensorOf", "part of irdef"), ("‸call", "part of irdef"), ("‸a;", "named after its file")],
)
def test_some_names_cannot_be_renamed(editor, place, reason):
    text = "dialect a; import func; op b { traits HasParent<func.call>; operand x: TensorOf<i8>; }"
    editor.type("a.irdef", text)
    with pytest.raises(JsonRpcException, match=reason):
        editor.prepare_rename("a.irdef", place)
    with pytest.raises(JsonRpcException, match=reason):
        editor.rename("a.irdef", place, "fresh")


@pytest.mark.parametrize(
    ("new", "reason"), [("a b", "not a name"), ("z", "declared twice"), ("y", "something else")]
)
def test_a_new_name_must_keep_the_meaning(editor, new, reason):
    rule = "require all(y.type == x.type for y in [z]);"
    editor.type("a.irdef", f"dialect a; op b {{ operand x: i8; operand z: AnyType; {rule} }}")
    with pytest.raises(JsonRpcException, match=reason):
        editor.rename("a.irdef", "operand ‸x", new)


def test_rename_waits_for_a_syntax_error_that_hides_a_use(editor):
    editor.type("app.irdef", APP.replace("name value =", "name value"))
    with pytest.raises(JsonRpcException, match="app.irdef:22"):
        editor.rename("app.irdef", "result ‸value", "fresh")


@pytest.mark.parametrize(
    ("place", "parts"),
    [
        ("= ‸neg(", ["Flip the sign.", "class NegOp(", "def __init__(self, input: Value"]),
        ("lib.‸Small", ["constraint Small = i8;", "Fits a byte."]),
        ("result ‸value", ["value: Value\n", "from `value.type == from.type.cell`"]),
        ("read(‸from", ["from_: Value[lib.PtrType]"]),
        ("!lib.‸ptr", ["class PtrType(", "def get("]),
        ("type.‸cell", ["cell: Type"]),
        ("Mode.‸exact", ["Mode.EXACT = 2"]),
        ("‸TensorOf", ["constraint TensorOf<"]),
    ],
)
def test_hover(editor, place, parts):
    text = editor.hover("app.irdef", place)
    assert [part for part in parts if part not in text] == [], text


def test_names_work_beside_errors(editor):
    editor.type("app.irdef", APP.replace("effects read(from);", "effects read(;"))
    assert "operand from: !lib.ptr;" in editor.hover("app.irdef", "== ‸from")
    assert editor.hover("app.irdef", "eff‸ects") is None


@pytest.mark.parametrize("name", ["c#", "why?", "a%20b", "é [x]"])
def test_rename_reaches_the_whole_workspace_whatever_its_path(editor, tmp_path, name):
    editor.move(tmp_path, is_added=False)
    folder = tmp_path / name
    folder.mkdir()
    editor.move(folder, is_added=True)
    editor.save("pyproject.toml", '[tool.irdef]\ninclude = ["lib"]')
    editor.save("far/app.irdef", "dialect app; import lib; op o { operand x: Small; }")
    editor.save("lib/lib.irdef", LIB)
    editor.type("lib/lib.irdef", LIB)
    renamed = editor.rename("lib/lib.irdef", "constraint ‸Small", "Tiny")
    editor.close("lib/lib.irdef")
    editor.move(folder, is_added=False)
    editor.move(tmp_path, is_added=True)
    assert sorted(renamed) == ["app.irdef", "lib.irdef"]


def test_rename_changes_an_op_that_is_named_in_quotes(editor):
    inner = 'dialect b; op inner { traits HasParent<"a.outer">; }'
    editor.save("b.irdef", inner)
    editor.type("a.irdef", "dialect a; op outer { region body; }")
    assert editor.rename("a.irdef", "‸outer", "far")["b.irdef"] == inner.replace("outer", "far")


BASE = """dialect d;
constraint Wide = i64;
constraint Small = Wide;
op a.neg { operand x: Small; format "$x attr-dict"; }
op other;"""
MORE = """constraint Small = i8;
extend op a.* { format "`of` $x attr-dict"; }
extend op other { attr n: I64Attr; }"""


def test_names_reach_between_a_spec_and_its_extension(editor):
    editor.type("d.irdef", BASE)
    editor.type("d.extend.irdef", MORE)
    assert [*editor.diagnostics("d.irdef"), *editor.diagnostics("d.extend.irdef")] == []
    assert editor.definition("d.extend.irdef", "op ‸other") == ["op «other»;"]
    assert "operand x: Small;" in editor.hover("d.extend.irdef", "$‸x")
    assert [each.name for each in editor.outline("d.extend.irdef")] == ["Small", "a.*", "other"]
    for name, place, old in [
        ("d.extend.irdef", "$‸x", "x"),
        ("d.irdef", "op ‸other", "other"),
        ("d.irdef", "x: ‸Small", "Small"),
    ]:
        texts = {"d.irdef": BASE, "d.extend.irdef": MORE}
        wanted = {file: re.sub(rf"\b{old}\b", "fresh", text) for file, text in texts.items()}
        assert editor.rename(name, place, "fresh") == wanted
    with pytest.raises(JsonRpcException, match="that is replaced, at d.irdef:3"):
        editor.rename("d.irdef", "constraint ‸Wide", "Broad")
    editor.type("d.extend.irdef", "extend op a.* { traits Pure; }")
    with pytest.raises(JsonRpcException, match="an `extend` matches only one"):
        editor.rename("d.irdef", "op ‸other", "a.other")


def test_an_extension_is_completed_and_its_errors_show_in_the_spec(editor):
    editor.type("d.irdef", BASE)
    for text, wanted in [
        ("extend ‸", "template"),
        ("extend op ‸", "other"),
        ("extend op a.‸", "a.neg"),
        ("extend op a.* { ‸ }", "format"),
        ('extend op a.* { format "$‸"; }', "x"),
    ]:
        editor.type("d.extend.irdef", text.replace("‸", ""))
        assert wanted in editor.complete("d.extend.irdef", text)
    editor.type("d.extend.irdef", "extend op gone {}")
    assert [each.code for each in editor.diagnostics("d.extend.irdef")] == ["unmatched-extend"]
    assert [each.message for each in editor.diagnostics("d.irdef")] == [
        "`d.extend.irdef` has errors"
    ]


MEANING = """dialect a;
template Positive<held> { poison if held < 0 and strict; }
fn twice(number: int) -> int = 2 * number;
op b: Positive<input> {
  operand input: i8;
  attr strict: UnitAttr;
  result output: i8;
  meaning output = let sum = twice(input) + width(input): sum * uint(input);
  poison if output == 0;
}
"""


@pytest.mark.parametrize("word", ["input", "output", "strict", "twice", "number", "sum", "held"])
def test_rename_reaches_into_a_meaning(editor, word):
    editor.type("a.irdef", MEANING)
    expected = {"a.irdef": re.sub(rf"\b{word}\b", "fresh", MEANING)}
    assert editor.rename("a.irdef", MEANING.rindex(word), "fresh") == expected
