"""Text that is refused. `§` marks the place of the error, which is also MLIR's."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irdef.runtime import Context, DialectNotLoadedError, IRError, NotRegisteredError, ParseError

OP = '"x.a"() : () -> ()'
VALUE = '"x.v"() : () -> i32'


def region(body):
    return f'"x.r"() ({{\n{body}\n}}) : () -> ()'


def attribute(text):
    return f'"x.a"() {{a = {text}}} : () -> ()'


CASES = [
    ("§$", "unexpected character '$'"),
    ("§é", "unexpected character"),
    (attribute('"open§\n'), "not closed"),
    (attribute('"a§\\q"'), "unknown escape"),
    (attribute("@§1"), "starts with a letter"),
    (attribute(".§."), "'...'"),
    ('"x.a"(§% a) : (i1) -> ()', "a name right after '%'"),
    ('"x.a"()§ // no type\n\n"x.b"() : () -> ()', "expected ':'"),
    ('"é.a"(§ ]', "expected ')'"),
    ('§""() : () -> ()', "cannot be empty"),
    (f"{OP}§ 42", "expected an op"),
    (f"{OP}§\ni32", "expected an op"),
    ("§x.custom", "generic form"),
    ('"x.a"() : §i32', "a function type"),
    ('"x.a"() : §(i32) -> ()', "0 operand(s), but its type lists 1"),
    ('"x.a"(%a,§ ) : () -> ()', "expected an operand"),
    (f"§%a = {OP}", "has no results"),
    (f"§%a, %b = {VALUE}", "has 1 result, but the left side names 2"),
    (f"%a:§0 = {VALUE}", "at least 1"),
    (f"%a:§ = {VALUE}", "the number of results"),
    (f"%a,§ = {VALUE}", "the name of a result"),
    (f"%a§ {VALUE}", "expected '='"),
    (f"%a = {VALUE}\n§%a = {VALUE}", "'%a' is already defined"),
    (f"%a = {VALUE}\n" + region(f"^b(§%a: i1):\n{OP}"), "'%a' is already defined"),
    (f'%a = {VALUE}\n"x.u"(§%a) : (i1) -> ()', "used as 'i1' here"),
    (f'%a = {VALUE}\n"x.u"(§%a#1) : (i32) -> ()', "no result #1"),
    (f'"x.u"(%a) : (i1) -> ()\n§%a = {VALUE}', "defined as 'i32' here"),
    ('"x.u"(%a, §%a) : (i1, i2) -> ()', "used as 'i2' here"),
    ('"x.u"(§%b, %a) : (i1, i1) -> ()', "'%b' is not defined"),
    (region(f"%a = {VALUE}") + '\n"x.u"(§%a) : (i32) -> ()', "'%a' is not defined"),
    (region('"x.b"()[§^gone] : () -> ()'), "no block '^gone'"),
    (region(f"^a:\n{OP}\n§^a:\n{OP}"), "already has a block '^a'"),
    (region(f"^a§\n{OP}"), "expected ':'"),
    ('"builtin.module"()§[^a] : () -> ()', "not a terminator"),
    ('"x.a"() {a, §a} : () -> ()', "'a' is given twice"),
    ('"x.a"() {§"" = 1} : () -> ()', "cannot be empty"),
    ('"x.a"() {§1} : () -> ()', "the name of an attribute"),
    (attribute("#gone§"), "'#gone' is not defined"),
    (attribute("!gone§"), "'!gone' is not defined"),
    (attribute("#x.a§<(]>"), "'(' in this type or attribute is never closed"),
    (attribute('#x.a<[§"s">'), "'[' in this type or attribute is never closed"),
    (attribute("!builtin.§integer"), "without the dialect's name"),
    ("#a = 1\n§#a = 2", "already defined"),
    ("§!a.b = i1", "cannot have a '.'"),
    ("!a§ i1", "expected '='"),
    (f"{OP} loc(§#gone)", "'#gone' is not defined"),
    (f"{OP} loc(§#one)\n#one = 1", "expected a location"),
    (f"{OP} loc(§1)", "expected a location"),
    (f'{OP} loc("f":§)', "a line or column number"),
    (f'{OP} loc(callsite("a"§ "b"))', "expected 'at'"),
    (f'{OP} loc(fused["a"§)', "expected ',' or ']'"),
]


def place_of(marked):
    before = marked.partition("§")[0]
    return before.count("\n") + 1, len(before.rpartition("\n")[2].encode()) + 1


def parse(text):
    return Context(allow_unregistered=True).parse(text)


@pytest.mark.parametrize(("marked", "words"), CASES)
def test_refused_at_its_place(marked, words):
    with pytest.raises(ParseError) as caught:
        parse(marked.replace("§", ""))
    assert (caught.value.location.line, caught.value.location.column) == place_of(marked)
    assert words in caught.value.message


def test_mlir_refuses_at_the_same_places(mlir_opt):
    text = "".join(f"{marked}\n// -----\n" for marked, _ in CASES)
    result = mlir_opt(text.replace("§", ""), "--allow-unregistered-dialect", "--split-input-file")
    reported = set(re.findall(r"<stdin>:(\d+):(\d+): error", result.stderr))
    pieces = text.split("§")
    for index, (marked, _) in enumerate(CASES, 1):
        assert tuple(map(str, place_of("".join(pieces[:index])))) in reported, marked


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('"builtin.module"() <{typo = 1}> ({^b:}) : () -> ()', "has no property 'typo'"),
        ('"builtin.module"() <1> ({^b:}) : () -> ()', "takes a dictionary"),
        ('"builtin.module"() <{sym_name = "a"}> ({^b:}) {sym_name = "b"} : () -> ()', "keep one"),
    ],
)
def test_properties_are_never_dropped(text, words):
    with pytest.raises(IRError, match=f"1:1: error: 'builtin.module' op .*{words}"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "error", "column"),
    [
        (OP, DialectNotLoadedError, 1),
        ("!t = !x.t", DialectNotLoadedError, 9),
        ("#a = #x<a>", DialectNotLoadedError, 9),
        (" builtin.modul {}", NotRegisteredError, 2),
    ],
)
def test_registration_errors_have_a_place(text, error, column):
    with pytest.raises(error, match=f"<string>:1:{column}: error"):
        Context().parse(text)


@pytest.mark.parametrize("method", ["parse_type", "parse_attribute"])
@pytest.mark.parametrize("text", ["", "i32 i32"])
def test_a_lone_item_is_the_whole_text(method, text):
    with pytest.raises(ParseError):
        getattr(Context(), method)(text)


WHOLE = """\
#m = affine_map<(d0) -> (d0)>
%r:2 = "x.a"() <{p = [1, "s"]}> ({
^a(%x: !x.t<"q"> loc("f":1:2)):
  "x.b"(%x)[^b] {m = #m, d = dense<[1]> : tensor<1xi8>} : (!x.t<"q">) -> () loc(#l)
^b: // comment
  module @m { "x.c"() : () -> () }
}) : () -> (i1, tuple<f32>)
#l = loc(fused["a", callsite("b" at "c")])
"""


def test_every_cut_inside_an_op_is_refused():
    for end in range(WHOLE.index("%r") + 1, WHOLE.index("\n#l")):
        with pytest.raises(IRError) as caught:
            parse(WHOLE[:end])
        assert caught.value.location is not None


@settings(max_examples=300)
@given(
    st.integers(0, len(WHOLE)),
    st.integers(0, 6),
    st.text('%^#!@"\\<>(){}[]:,=-x0 \n\0é', max_size=3),
)
def test_an_edit_is_refused_or_round_trips(start, length, insert):
    try:
        printed = str(parse(WHOLE[:start] + insert + WHOLE[start + length :]))
    except IRError as error:
        assert error.location is not None
    else:
        assert str(parse(printed)) == printed
